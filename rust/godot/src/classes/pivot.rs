//! Turns the pivot of a user's own camera toward the locked target.

use glam::Vec3;
use godot::prelude::*;
use melee_core::view::Angles;

use super::lock_on::LockOnComponent;
use crate::glue::{Clock, NodeRef, ToGlam};

/// It may run scripts, so the caller holds no borrow.
pub fn turn_pivot(lock: NodeRef<LockOnComponent>, delta: f32, clock: Clock) {
    if let Some((mut pivot, basis)) = lock.get().and_then(|lock| turned(&lock.bind(), delta, clock)) {
        pivot.set_global_basis(basis);
    }
}

fn turned(lock: &LockOnComponent, delta: f32, clock: Clock) -> Option<(Gd<Node3D>, Basis)> {
    let pivot = lock.camera_pivot.in_tree()?;
    // To look smooth, an interpolated pivot has to be turned in ticks, and any other in frames.
    if pivot.is_physics_interpolated_and_enabled() != (clock == Clock::Tick) {
        return None;
    }
    let aim = lock.aim(clock)?;
    let frame = pivot.get_global_transform();
    let view = Angles::of_axes(-frame.basis.col_c().glam(), frame.basis.col_b().glam().normalize_or(Vec3::Y));
    let next = lock.tracking()?.turn(view, aim - frame.origin.glam(), delta);
    // As a turn on top of what is there, which keeps the pivot's scale and roll.
    let turn = (next.rotation() * view.rotation().inverse()).normalize();
    let turn = turn.is_finite().then(|| Basis::from_quaternion(Quaternion::new(turn.x, turn.y, turn.z, turn.w)))?;
    Some((pivot, turn * frame.basis))
}
