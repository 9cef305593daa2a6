//! Finds the scenery that moves, so that only the fighters near it have to look out for it.

use std::collections::VecDeque;

use godot::classes::{AnimatableBody3D, CollisionObject3D, CsgShape3D, Engine, RigidBody3D, StaticBody3D};
use godot::prelude::*;
use melee_core::geometry::Bounds;
use melee_core::id::Id;
use rustc_hash::FxHashSet;

use super::{bounds_of, to_bounds};
use crate::glue::{Handle, in_tree};

/// How many of the bodies that are not expected to move are looked at in a tick.
const PATROL: usize = 32;
/// Ticks for which the engine may still be catching up with a move.
const LAG: u32 = 3;
/// Ticks after which a body that has stopped is no longer expected to move.
const STOPPED: u32 = 120;
/// Metres round a moving body within which fighters look out.
const MARGIN: f32 = 0.3;

struct Machine {
    id: Id,
    frame: Option<Transform3D>,
    /// Round its shapes, in its own space. It is measured whenever the body starts to move.
    bounds: Option<Aabb>,
    /// Where it was, and may be next.
    region: Aabb,
    /// Ticks since it last moved.
    still_for: u32,
    made_to_move: bool,
}

#[derive(Default)]
pub struct Machinery {
    known: FxHashSet<Id>,
    /// Looked at in every tick.
    watched: Vec<Machine>,
    /// Looked at in turn.
    dormant: VecDeque<Machine>,
    regions: Vec<Aabb>,
    tick: u64,
}

impl Machinery {
    /// A node has entered the world.
    pub fn notice(&mut self, node: &Gd<Node>) {
        let Ok(node) = node.clone().try_cast::<Node3D>() else { return };
        let solid = node.clone().try_cast::<StaticBody3D>().is_ok()
            || node.clone().try_cast::<RigidBody3D>().is_ok()
            || node.clone().try_cast::<CsgShape3D>().is_ok();
        if solid && self.known.insert(node.id()) {
            let made_to_move = node.clone().try_cast::<AnimatableBody3D>().is_ok();
            let (id, region) = (node.id(), Aabb::default());
            let part = Machine { id, frame: None, bounds: None, region, still_for: STOPPED, made_to_move };
            if made_to_move { self.watched.push(part) } else { self.dormant.push_back(part) }
        }
    }

    /// Looks once in a physics tick, so that a repeated step finds the same.
    fn look(&mut self) {
        let tick = Engine::singleton().get_physics_frames();
        if std::mem::replace(&mut self.tick, tick) == tick {
            return;
        }
        let mut parts = std::mem::take(&mut self.watched);
        parts.extend(self.dormant.drain(..PATROL.min(self.dormant.len())));
        self.regions.clear();
        for mut part in parts {
            if part.look().is_none() {
                self.known.remove(&part.id);
                continue;
            }
            self.regions.extend((part.still_for < LAG).then_some(part.region));
            if part.made_to_move || part.still_for < STOPPED {
                self.watched.push(part)
            } else {
                self.dormant.push_back(part)
            }
        }
    }

    /// Where scenery has just been, and may be next.
    pub fn regions(&mut self) -> Vec<Bounds> {
        self.look();
        self.regions.iter().copied().map(to_bounds).collect()
    }
}

impl Machine {
    /// None once it has left the tree.
    fn look(&mut self) -> Option<()> {
        let node = in_tree::<Node3D>(self.id)?;
        let now = node.get_global_transform();
        // A loose rigid body collides with fighters by itself.
        let loose = || node.recast::<RigidBody3D>().is_some_and(|body| !body.is_freeze_enabled());
        let Some(before) = self.frame.replace(now).filter(|before| *before != now && now.is_finite() && !loose())
        else {
            self.still_for = self.still_for.saturating_add(1);
            return Some(());
        };
        if self.still_for >= LAG {
            let of_csg =
                || node.recast::<CsgShape3D>().filter(|csg| csg.is_using_collision()).map(|csg| csg.get_aabb());
            self.bounds = node.recast::<CollisionObject3D>().map_or_else(of_csg, |body| bounds_of(&body));
        }
        if let Some(bounds) = self.bounds {
            let (from, to) = (before * bounds, now * bounds);
            let speed = from.position.distance_to(to.position).max(from.end().distance_to(to.end()));
            (self.region, self.still_for) = (from.merge(to).grow(MARGIN + speed), 0);
        }
        Some(())
    }
}
