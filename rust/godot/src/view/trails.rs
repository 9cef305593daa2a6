//! Hands the trace's strokes to the trails.

use std::cell::{OnceCell, RefCell};

use godot::classes::ShaderMaterial;
use godot::prelude::*;
use melee_core::geometry::Stroke;
use melee_core::id::Id;
use melee_core::trace::TrailStroke;

use super::hosts::Hosts;
use super::{CombatTrail, Feel};
use crate::classes::MeleeWeapon;
use crate::glue::{NodeRef, Roster, shader_material};
use crate::world::World;

#[derive(Default)]
pub struct Trails {
    pub(super) hosts: Hosts<CombatTrail>,
    /// Those that have something to draw. No others are ever visited.
    pub(super) active: Roster<CombatTrail>,
    sweeps: RefCell<Vec<(NodeRef<MeleeWeapon>, TrailStroke)>>,
    material: OnceCell<Gd<ShaderMaterial>>,
}

impl Trails {
    pub fn is_empty(&self) -> bool {
        self.hosts.is_empty()
    }

    /// Runs no script.
    pub fn add(&self, weapon: Id, stroke: TrailStroke) {
        self.sweeps.borrow_mut().push((NodeRef::of(weapon), stroke));
    }

    pub(super) fn material(&self) -> Gd<ShaderMaterial> {
        self.material.get_or_init(|| shader_material(include_str!("trail.gdshader"))).clone()
    }
}

/// Follows the trace stage. It runs no script.
pub fn step_trails(world: &World, delta: f32) {
    let trails = &world.part::<Feel>().trails;
    trails.active.each(|mut trail| {
        if trail.can_process() {
            trail.bind_mut().advance(delta);
        }
    });
    let mut sweeps = trails.sweeps.take();
    let start = |sweep: &TrailStroke| sweep.stroke.as_ref().map_or(0.0, Stroke::start);
    sweeps.sort_by(|a, b| start(&a.1).total_cmp(&start(&b.1)));
    for (weapon, sweep) in sweeps {
        let Some(weapon) = weapon.get() else { continue };
        for mut trail in trails.hosts.serving(&weapon).into_iter().next().unwrap_or_default() {
            if trail.can_process() && trail.is_visible_in_tree() && trail.bind_mut().add(&weapon, &sweep, delta) {
                trails.active.add(&trail);
                trail.set_process_internal(true);
            }
        }
    }
}
