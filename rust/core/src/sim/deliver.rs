//! The one way in for every hit: propose it, check again, apply it, announce it.

use std::cell::Cell;

use super::{Arena, Fighter, Hit, HitEvent, HitObject, Host, Receiver, Simulation, Way};
use crate::defence::{Defender, Outcome, Pool, Reaction, Verdict, Vitals};
use crate::id::Id;
use crate::movement::flat;

/// How many hits may be delivered from the handlers of one another.
const MAX_DEPTH: u32 = 32;
/// The longest hit-stop, in seconds.
const MAX_HIT_STOP: f32 = 5.0;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// A chain has gone too deep, and the rest of it is dropped. Otherwise one that forks would never end.
    static RUNAWAY: Cell<bool> = const { Cell::new(false) };
}

/// A target outside any fight has no `arena`. `at` is the fraction of the step at which a traced hit happened.
pub fn deliver(arena: Option<Arena>, object: &dyn HitObject, receiver: Receiver, at: Option<f32>) -> Outcome {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    scopeguard::defer! {
        DEPTH.set(depth);
        RUNAWAY.set(RUNAWAY.get() && depth > 0);
    }
    if depth >= MAX_DEPTH || RUNAWAY.get() {
        if !RUNAWAY.replace(true) {
            object.announce(HitEvent::RanAway { target: receiver.node });
        }
        object.settle(Outcome::Vetoed, 0.0);
        return Outcome::Vetoed;
    }
    let (verdict, new) = Delivery { arena, object, receiver, at }.run();
    // A handler may have delivered the same object elsewhere meanwhile.
    object.settle(verdict.outcome, verdict.dealt);
    if let Some(arena) = arena {
        object.announce(HitEvent::Resolved { new });
        object.settle(verdict.outcome, verdict.dealt);
        let hit = object.read();
        arena.fight.edit(|sim| {
            sim.provoke(&hit, arena.host);
            sim.engage(&hit, arena.host);
        });
    }
    verdict.outcome
}

struct Delivery<'a> {
    arena: Option<Arena<'a>>,
    object: &'a dyn HitObject,
    receiver: Receiver,
    at: Option<f32>,
}

/// A hit and its target at one moment.
struct Meeting {
    hit: Hit,
    defender: Defender,
    /// `None` for a target that keeps its own health.
    vitals: Option<Vitals>,
}

impl Delivery<'_> {
    /// Also returns whether the hit is other than the repeat of one that a restore has taken back.
    fn run(&self) -> (Verdict, bool) {
        let (object, receiver) = (self.object, self.receiver);
        let refused = |outcome| (Verdict { outcome, reaction: None, dealt: 0.0 }, true);
        let hit = object.read();
        let own_team = || self.arena?.fight.read(|sim| sim.vitals_of(sim.owner_of(hit.attacker?, self.arena?.host)?));
        let team = if hit.blow.team == 0 { own_team().map_or(0, |vitals| vitals.team) } else { hit.blow.team };
        object.aim_at(receiver.node, team);
        if let Err(refusal) = self.meet() {
            return refused(refusal);
        }
        object.announce(HitEvent::Proposed);
        let Meeting { hit, defender, vitals } = match self.meet() {
            Ok(meeting) => meeting,
            Err(refusal) => return refused(refusal),
        };
        let (before, mut after) = (vitals.unwrap_or_else(undying), vitals.unwrap_or_else(undying));
        let verdict = defender.judge(&mut after, &hit.blow);
        let verdict = Verdict { dealt: vitals.map_or(0.0, |_| verdict.dealt), ..verdict };
        self.vitals(Some(after));
        object.settle(verdict.outcome, verdict.dealt);
        let (new, guard) = self.arena.map_or((true, None), |arena| {
            arena.fight.edit(|sim| {
                sim.take_blow(&hit, verdict, self.at.unwrap_or(-1.0), arena.host);
                let new =
                    sim.local.replays.is_new([hit.window.or(hit.attacker), hit.target], sim.steps, arena.host.tick());
                (new, sim.fighters.get(&receiver.node).and_then(|it| it.setup.guard))
            })
        });
        if new {
            object.announce(HitEvent::Pushed);
        }
        if verdict.outcome.hurt() {
            object.announce(HitEvent::Taken { receiver, before, after });
        } else if let Some(guard) = guard {
            object.announce(HitEvent::Guarded { guard: guard.node, outcome: verdict.outcome });
        }
        (verdict, new)
    }

    /// The receiver's vitals, which are replaced if `with` is given.
    fn vitals(&self, with: Option<Vitals>) -> Option<Vitals> {
        let Way::Vitals(node) = self.receiver.way else { return None };
        let in_fight = |sim: &mut Simulation| {
            let row = sim.vitals.get_mut(&self.receiver.node).filter(|row| row.setup.node == node)?;
            row.vitals = with.unwrap_or(row.vitals);
            Some(row.vitals)
        };
        self.arena.and_then(|arena| arena.fight.edit(in_fight)).or_else(|| self.object.loose_vitals(node, with))
    }

    /// Fails with the reason why the hit would not even touch.
    fn meet(&self) -> Result<Meeting, Outcome> {
        let (mut hit, target) = (self.object.read(), self.receiver.node);
        if hit.outcome == Outcome::Vetoed {
            return Err(Outcome::Vetoed);
        } else if !self.object.exists(target) {
            return Err(Outcome::NoTarget);
        }
        let defender = self.arena.and_then(|Arena { fight, host }| {
            let defender =
                fight.read(|sim| Some(sim.fighters.get(&target)?.defender(target, self.at.unwrap_or(1.0), host)))?;
            hit.blow.source = hit.source(host);
            Some(defender)
        });
        let (defender, vitals) = (defender.unwrap_or_default(), self.vitals(None));
        defender.refusal(&vitals.unwrap_or_else(undying), &hit.blow).map_or(Ok(Meeting { hit, defender, vitals }), Err)
    }
}

/// A target that keeps its own health is judged as if it could not die.
fn undying() -> Vitals {
    Vitals { health: Pool::full(f32::MAX), ..Vitals::default() }
}

impl Simulation {
    /// The node or the nearest above it that has vitals.
    pub(super) fn owner_of(&self, node: Id, host: &dyn Host) -> Option<Id> {
        lineage(node, host).find(|id| self.vitals.contains_key(id))
    }

    /// What a hit does to the two fighters' actions and motion. `at` is a fraction of the step.
    fn take_blow(&mut self, hit: &Hit, verdict: Verdict, at: f32, host: &dyn Host) {
        let place = |id: Option<Id>| self.fighters.get_index_of(&id?);
        let (victim, attacker) =
            (place(hit.target), place(hit.attacker.filter(|_| hit.direct && hit.attacker != hit.target)));
        if let Some(victim) = victim {
            self.with_moves(victim, host, |actor, moves| match verdict.reaction {
                _ if verdict.outcome == Outcome::Killed => actor.die(moves, at),
                Some(reaction) => actor.react(reaction, moves, at),
                None => {}
            });
            if let Some((body, reaction)) = self.fighters[victim].body.as_mut().zip(verdict.reaction) {
                let push = reaction.shove(hit.knockback, body.setup.tuning.knockback_speed);
                body.motor.knock(-flat(hit.blow.source.unwrap_or_default()).normalize_or_zero() * push);
            }
        }
        if let (Outcome::Parried, Some(attacker), Some(victim)) = (verdict.outcome, attacker, victim) {
            let shock = self.fighters[victim].setup.guard.map(|it| it.tuning).unwrap_or_default().parry_poise_damage;
            let vitals = hit.attacker.and_then(|id| self.vitals.get_mut(&id));
            if shock > 0.0 && vitals.is_none_or(|row| row.vitals.shake(shock)) {
                self.with_moves(attacker, host, |actor, moves| actor.react(Reaction::Recoil, moves, at));
            }
        }
        for index in victim.into_iter().chain(attacker) {
            // Only a body can be frozen: any other fighter's mixer and motion are the game's.
            if let Fighter { body: Some(_), actor, .. } = &mut self.fighters[index] {
                actor.hit_stop(hit.hit_stop_time.min(MAX_HIT_STOP));
            }
        }
    }
}

/// The node, then its parent, and so on up.
pub(super) fn lineage(node: Id, host: &dyn Host) -> impl Iterator<Item = Id> {
    let mut next = Some((node, true));
    std::iter::from_fn(move || {
        let (last, is_first) = next?;
        next = if is_first { Some(last) } else { host.parent(last) }.map(|id| (id, false));
        Some(next?.0)
    })
}
