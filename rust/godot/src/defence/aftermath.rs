//! What a hit does to the two fighters' actions and motion.

use glam::Vec3;
use godot::prelude::*;
use melee_core::defence::{Outcome, Reaction, Verdict};

use super::CombatHit;
use crate::combo::SharedFighter;
use crate::support::{Recast, ToGlam, amount};
use crate::world::World;

/// The longest hit-stop, in seconds.
const MAX_HIT_STOP: f32 = 5.0;

/// Runs no script. `at` is a fraction of the step.
pub fn apply(world: &World, hit: &CombatHit, verdict: Verdict, at: f32) {
    let victim = world.fighters.get(hit.target.id());
    let attacker = world.fighters.get(hit.attacker.id()).filter(|_| hit.direct && hit.attacker != hit.target);
    if let Some(victim) = &victim {
        let mut victim = victim.borrow_mut();
        match verdict.reaction {
            _ if verdict.outcome == Outcome::Killed => victim.die(world, at),
            Some(reaction) => victim.react(world, reaction, at),
            None => {}
        }
        if let Some(mut body) = victim.parts.body.in_tree() {
            let shove = |reaction: Reaction| reaction.shove(amount(hit.knockback), amount(body.bind().knockback_speed));
            let push = verdict.reaction.map_or(0.0, shove);
            body.bind_mut().knock(-hit.source().with_y(0.0).normalize_or_zero() * push);
        }
    }
    if let (Outcome::Parried, Some(attacker), Some(victim)) = (verdict.outcome, &attacker, &victim) {
        let poise_damage = victim.borrow().defender(1.0).guard.parry_poise_damage;
        let vitals = hit.attacker.id().and_then(|attacker| world.lives.of(attacker));
        if poise_damage > 0.0 && vitals.is_none_or(|life| life.edit(|vitals| vitals.shake(poise_damage))) {
            attacker.borrow_mut().react(world, Reaction::Recoil, at);
        }
    }
    // Only a body can be frozen: any other fighter's mixer and motion are its user's.
    let has_body = |fighter: &&SharedFighter| fighter.borrow().parts.body.id().is_some();
    for fighter in victim.iter().chain(&attacker).filter(has_body) {
        fighter.borrow_mut().actor.hit_stop(amount(hit.hit_stop_time).min(MAX_HIT_STOP));
    }
}

impl CombatHit {
    /// Whether it comes from anywhere, and so can be guarded against.
    pub(super) fn has_source(&self) -> bool {
        self.direction != Vector3::ZERO || self.attacker != self.target && self.attacker.get().is_some()
    }

    /// From the target toward where the hit came from: a direct attacker, or else back along its way.
    pub(super) fn source(&self) -> Vec3 {
        let place = |node: crate::support::NodeRef<Node>| {
            Some(node.in_tree()?.recast::<Node3D>()?.get_global_position().glam())
        };
        let attacker = place(self.attacker).zip(place(self.target)).map(|(attacker, target)| attacker - target);
        let along = (-self.direction.glam()).try_normalize();
        if self.direct { attacker.or(along) } else { along.or(attacker) }
            .filter(|source| source.is_finite())
            .unwrap_or_default()
    }
}
