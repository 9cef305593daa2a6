//! Hands the trace's strokes to the trails.

use std::cell::{OnceCell, RefCell};

use glam::Vec3;
use godot::classes::ShaderMaterial;
use godot::prelude::*;
use melee_core::geometry::Stroke;

use super::hosts::Hosts;
use super::trail::CombatTrail;
use crate::support::{NodeRef, shader_material};
use crate::trace::MeleeWeapon;
use crate::world::{Roster, Step, World};

/// A weapon's motion through part of a step.
pub struct Sweep {
    /// The path of a segment along the weapon, unless the window's shape is not on the weapon.
    pub stroke: Option<Stroke>,
    /// That segment's ends on the weapon, unless they are the blade's.
    pub ends: Option<[Vec3; 2]>,
    /// How far the wielder went in the whole step.
    pub travel: Vec3,
}

#[derive(Default)]
pub struct Trails {
    pub(super) hosts: Hosts<CombatTrail>,
    /// Those that have something to draw. No others are ever visited.
    pub(super) active: Roster<CombatTrail>,
    sweeps: RefCell<Vec<(NodeRef<MeleeWeapon>, Sweep)>>,
    material: OnceCell<Gd<ShaderMaterial>>,
}

impl Trails {
    /// Runs no script.
    pub fn add_sweep(&self, weapon: NodeRef<MeleeWeapon>, sweep: impl FnOnce() -> Sweep) {
        if !self.hosts.is_empty() {
            self.sweeps.borrow_mut().push((weapon, sweep()));
        }
    }

    pub(super) fn material(&self) -> Gd<ShaderMaterial> {
        self.material.get_or_init(|| shader_material(include_str!("trail.gdshader"))).clone()
    }
}

/// Follows the trace stage. It runs no script.
pub fn step(world: &World, step: Step) {
    let trails = &world.feel.trails;
    trails.active.each(|mut trail| {
        if trail.can_process() {
            trail.bind_mut().advance(step.delta);
        }
    });
    let mut sweeps = trails.sweeps.take();
    let start = |sweep: &Sweep| sweep.stroke.as_ref().map_or(0.0, Stroke::start);
    sweeps.sort_by(|a, b| start(&a.1).total_cmp(&start(&b.1)));
    for (weapon, sweep) in sweeps {
        let Some(weapon) = weapon.get() else { continue };
        for mut trail in trails.hosts.serving(&weapon).into_iter().next().unwrap_or_default() {
            if trail.can_process() && trail.is_visible_in_tree() && trail.bind_mut().add(&weapon, &sweep, step.delta) {
                trails.active.add(&trail);
                trail.set_process_internal(true);
            }
        }
    }
}
