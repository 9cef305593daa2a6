//! The one way in for every hit: propose it, check again, apply it, announce it.

use std::cell::Cell;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use melee_core::defence::{Defender, Outcome, Pool, Vitals};

use super::receiver::Way;
use super::{CombatHit, CombatVitals, Receiver, aftermath, vitals_of};
use crate::support::{Recast, amount, lineage, report};
use crate::world::World;

/// How many hits may be delivered from the handlers of one another.
const MAX_DEPTH: u32 = 32;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// A chain has gone too deep, and the rest of it is dropped. Otherwise one that forks would never end.
    static RUNAWAY: Cell<bool> = const { Cell::new(false) };
}

/// `at` is the fraction of the step at which a traced hit happened. It runs scripts, so the caller
/// holds no borrow.
pub fn deliver(world: Option<&World>, hit: &Gd<CombatHit>, receiver: &Receiver, at: Option<f32>) -> Outcome {
    let mut hit = hit.clone();
    let depth = DEPTH.replace(DEPTH.get() + 1);
    scopeguard::defer! {
        DEPTH.set(depth);
        RUNAWAY.set(RUNAWAY.get() && depth > 0);
    }
    let outcome = if depth < MAX_DEPTH && !RUNAWAY.get() {
        let mut is_new = true;
        let outcome = propose_and_apply(world, &mut hit, receiver, at, &mut is_new);
        set_result(&mut hit, outcome);
        world.filter(|_| is_new).inspect(|world| crate::feel::notice_hit(world, &hit));
        world.and_then(|world| crate::ai::notice_hit(world, &hit.bind()));
        world.inspect(|world| world.emit("hit_resolved", &[hit.to_variant()]));
        outcome
    } else {
        if let Some(target) = receiver.node.get().filter(|_| !RUNAWAY.replace(true)) {
            report(
                &target,
                "hits keep causing hits, so the rest were dropped. Tag the hits that your handler delivers, and have it skip those.",
            );
        }
        Outcome::Vetoed
    };
    set_result(&mut hit, outcome);
    if let Some(world) = world.filter(|_| outcome.landed()) {
        crate::targeting::notice_hit(world, &hit);
    }
    outcome
}

fn set_result(hit: &mut Gd<CombatHit>, outcome: Outcome) {
    if hit.bind().result != outcome {
        hit.bind_mut().result = outcome;
    }
}

/// `is_new` is cleared for a hit that a restore has taken back before, whose push and sparks have been seen.
fn propose_and_apply(
    world: Option<&World>,
    hit: &mut Gd<CombatHit>,
    receiver: &Receiver,
    at: Option<f32>,
    is_new: &mut bool,
) -> Outcome {
    {
        let mut hit = hit.bind_mut();
        hit.target = receiver.node;
        (hit.result, hit.damage_dealt) = (Outcome::Pending, 0.0);
        if let (0, Some(attacker)) = (hit.team, hit.attacker.get()) {
            let world = world.filter(|_| attacker.is_inside_tree());
            hit.team = lineage(&attacker)
                .find_map(|node| vitals_of(world, &node))
                .map_or(0, |vitals| vitals.bind().life.get().team);
        }
    }
    let fighter = world.and_then(|world| world.fighters.get(receiver.node.id()));
    let life = receiver.vitals().map(|vitals| vitals.bind().life.clone());
    let defender = || fighter.as_ref().map(|fighter| fighter.borrow().defender(at.unwrap_or(1.0))).unwrap_or_default();
    // A target that keeps its own health is judged as if it could not die.
    let state = || match life.as_ref().filter(|_| receiver.vitals().is_some()) {
        Some(life) => life.get(),
        None => Vitals { health: Pool::full(f32::MAX), ..Vitals::default() },
    };
    if let Some(refusal) = refusal(&hit.bind(), receiver, &defender(), &state()) {
        return refusal;
    }
    world.inspect(|world| world.emit("hit_proposed", &[hit.to_variant()]));
    let (defender, before) = (defender(), state());
    let mut after = before;
    let verdict = {
        let mut hit = hit.bind_mut();
        if let Some(refusal) = refusal(&hit, receiver, &defender, &before) {
            return refusal;
        }
        let verdict = defender.judge(&mut after, &hit.blow());
        let life = life.as_ref().filter(|_| receiver.vitals().is_some());
        life.map(|life| life.replace(after));
        (hit.result, hit.damage_dealt) = (verdict.outcome, life.map_or(0.0, |_| verdict.dealt));
        *is_new = world.is_none_or(|world| world.is_new_hit(hit.window.id().or(hit.attacker.id()), hit.target.id()));
        if *is_new {
            push(&hit);
        }
        world.inspect(|world| aftermath::apply(world, &hit, verdict, at.unwrap_or(-1.0)));
        verdict
    };

    let guard = fighter.map(|fighter| fighter.borrow().parts.guard).unwrap_or_default();
    let arguments = [hit.to_variant()];
    match (verdict.outcome, &receiver.way) {
        (Outcome::Blocked, _) => guard.emit("blocked", &arguments),
        (Outcome::Parried, _) => guard.emit("parried", &arguments),
        (Outcome::GuardBroken, _) => guard.emit("broken", &arguments),
        (_, Way::Vitals(vitals)) => CombatVitals::announce(*vitals, &before, &after, Some(hit)),
        // The engine logs whatever goes wrong inside a script.
        (_, Way::Method(method)) => _ = receiver.node.get().map(|mut target| target.try_call(method, &arguments)),
        (_, Way::Silent) => {}
    }
    verdict.outcome
}

fn refusal(hit: &CombatHit, receiver: &Receiver, defender: &Defender, vitals: &Vitals) -> Option<Outcome> {
    if hit.result == Outcome::Vetoed {
        Some(Outcome::Vetoed)
    } else if receiver.node.get().is_none() {
        Some(Outcome::NoTarget)
    } else {
        defender.refusal(vitals, &hit.blow())
    }
}

fn push(hit: &CombatHit) {
    let impulse = hit.direction * amount(hit.knockback);
    let body = || [hit.collider, hit.target].into_iter().find_map(|node| node.in_tree()?.recast::<RigidBody3D>());
    if let Some(mut body) = (impulse.is_finite() && impulse != Vector3::ZERO).then(body).flatten() {
        let touched = hit.collider.id().is_some() && hit.position.is_finite();
        let offset = if touched { hit.position - body.get_global_position() } else { Vector3::ZERO };
        body.apply_impulse_ex(impulse).position(offset).done();
    }
}
