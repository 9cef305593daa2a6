//! The one way in for every hit: propose it, check again, apply it, announce it.

use std::cell::Cell;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use melee_core::defence::Outcome;

use super::receiver::Way;
use super::{CombatHit, CombatVitals, Receiver, vitals_of};
use crate::support::{amount, lineage, report};
use crate::world::World;

/// How many hits may be delivered from the handlers of one another.
const MAX_DEPTH: u32 = 32;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs scripts, so the caller holds no borrow.
pub fn deliver(world: Option<&World>, hit: &Gd<CombatHit>, receiver: &Receiver) -> Outcome {
    let mut hit = hit.clone();
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let outcome = if depth < MAX_DEPTH {
        propose_and_apply(world, &mut hit, receiver)
    } else {
        if let Some(target) = receiver.node.get() {
            report(
                &target,
                "hits keep causing hits, so the last was dropped. Tag the hits that your handler delivers, and have it skip those.",
            );
        }
        Outcome::Vetoed
    };
    DEPTH.set(depth);
    hit.bind_mut().result = outcome;
    if let Some(world) = world.filter(|_| outcome.landed()) {
        crate::targeting::notice_hit(world, &hit);
    }
    outcome
}

fn propose_and_apply(world: Option<&World>, hit: &mut Gd<CombatHit>, receiver: &Receiver) -> Outcome {
    {
        let mut hit = hit.bind_mut();
        hit.target = receiver.node;
        hit.result = Outcome::Pending;
        if let (0, Some(attacker)) = (hit.team, hit.attacker.get()) {
            let world = world.filter(|_| attacker.is_inside_tree());
            hit.team = lineage(&attacker)
                .find_map(|node| vitals_of(world, &node))
                .map_or(0, |vitals| vitals.bind().state.team);
        }
    }
    if let Some(refusal) = refusal(hit, receiver) {
        return refusal;
    }
    if let Some(world) = world {
        world.object().upcast::<Object>().emit_signal("hit_proposed", &[hit.to_variant()]);
    }
    if let Some(refusal) = refusal(hit, receiver) {
        return refusal;
    }
    push(&hit.bind());
    if let Some(vitals) = receiver.vitals() {
        return CombatVitals::apply(vitals, hit);
    }
    hit.bind_mut().result = Outcome::Hit;
    if let (Way::Method(method), Some(mut target)) = (&receiver.way, receiver.node.get()) {
        // The engine has already logged whatever went wrong inside a script.
        let _ = target.try_call(method, &[hit.to_variant()]);
    }
    Outcome::Hit
}

fn refusal(hit: &Gd<CombatHit>, receiver: &Receiver) -> Option<Outcome> {
    let hit = hit.bind();
    if hit.result == Outcome::Vetoed {
        Some(Outcome::Vetoed)
    } else if receiver.node.get().is_none() {
        Some(Outcome::NoTarget)
    } else {
        receiver.vitals()?.bind().state.refusal(&hit.blow())
    }
}

fn push(hit: &CombatHit) {
    let impulse = hit.direction * amount(hit.knockback);
    let body = [hit.collider, hit.target].into_iter().find_map(|node| node.in_tree()?.try_cast::<RigidBody3D>().ok());
    if let Some(mut body) = body.filter(|_| impulse.is_finite() && impulse != Vector3::ZERO) {
        let touched = hit.collider.id().is_some() && hit.position.is_finite();
        let offset = if touched { hit.position - body.get_global_position() } else { Vector3::ZERO };
        body.apply_impulse_ex(impulse).position(offset).done();
    }
}
