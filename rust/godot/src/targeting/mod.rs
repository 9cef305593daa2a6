//! Lock-on, the camera and the player's input.

mod indicator;
mod lock;
mod lock_on;
mod lock_point;
mod pivot;
mod scenery;
mod search;

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;
use godot::prelude::*;
pub use lock::notice_hit;
use lock_on::LockOnComponent;
use lock_point::CombatLockPoint;

use crate::support::NodeRef;
use crate::world::{Roster, Step, World};

/// A world's share of targeting.
#[derive(Default)]
pub struct Targeting {
    locks: Roster<LockOnComponent>,
    /// By the fighter that they choose for.
    lock_of: RefCell<BTreeMap<InstanceId, NodeRef<LockOnComponent>>>,
    points: Roster<CombatLockPoint>,
}

impl Targeting {
    fn lock_of(&self, fighter: InstanceId) -> Option<Gd<LockOnComponent>> {
        self.lock_of.borrow().get(&fighter)?.get()
    }
}

/// Where the fighter's lock aims. It runs no script.
pub fn aim_of(world: &World, owner: InstanceId) -> Option<Vec3> {
    world.targeting.lock_of(owner)?.bind().held?.aim()
}

/// The fighter's locked target. It runs no script.
pub fn locked_target(world: &World, owner: InstanceId) -> Option<Gd<Node3D>> {
    world.targeting.lock_of(owner)?.bind().held?.target.in_tree()
}

/// The enemy that an attack in `direction` is meant for, if the fighter has a lock-on component and
/// no lock. It runs no script, but it searches, so ask once for each attack.
pub fn soft_target(world: &World, owner: InstanceId, direction: Vec3) -> Option<Gd<Node3D>> {
    let lock = world.targeting.lock_of(owner)?;
    let lock = lock.bind();
    lock.held.is_none().then(|| lock.soft_target(world, direction))?
}

/// The targeting stage of a step.
pub fn update(world: &World, step: Step) {
    for lock in running(&world.targeting.locks) {
        lock::step(world, lock, step.delta);
    }
}

/// Runs once for each drawn frame, before the scene's own `_process`.
pub fn draw(world: &World, delta: f32) {
    for lock in running(&world.targeting.locks) {
        pivot::turn(lock, delta, pivot::Clock::Frame);
        indicator::draw(lock, delta);
    }
}

/// The nodes that are not paused. Each is checked when its turn comes, since scripts run in between.
fn running<T: Inherits<Node>>(roster: &Roster<T>) -> impl Iterator<Item = NodeRef<T>> + use<T> {
    let mut nodes = Vec::new();
    roster.each(|node| nodes.push(NodeRef::from(&node)));
    nodes.into_iter().filter(|node| node.in_tree().is_some_and(|node| node.upcast_ref::<Node>().can_process()))
}

/// Where a node is drawn in this frame.
fn drawn(mut node: Gd<Node3D>) -> Transform3D {
    if node.is_physics_interpolated_and_enabled() && node.has_method("get_global_transform_interpolated") {
        // By name, because Godot 4.3 has neither the method nor interpolation in 3D.
        if let Ok(transform) = node.call("get_global_transform_interpolated", &[]).try_to() {
            return transform;
        }
    }
    node.get_global_transform()
}
