//! What a hit does to the fighters on both of its ends, once it has been judged.

use super::juggle::{Fall, Slam};
use super::{Event, Fighter, Hit, Host, Simulation};
use crate::defence::{Blow, Outcome, Payload, Reaction, ReactionTuning, Verdict};
use crate::id::Id;

/// The longest hit-stop, in seconds.
const MAX_HIT_STOP: f32 = 5.0;

impl Hit {
    /// One that nothing stops, and that leaves its target doing what it was.
    pub(super) fn quiet(attacker: Option<Id>, target: Id, damage: f32) -> Self {
        let blow = Blow {
            damage,
            friendly_fire: true,
            unblockable: true,
            unparryable: true,
            undodgeable: true,
            reaction: Some(ReactionTuning::default()),
            ..Blow::default()
        };
        Self { attacker, target: Some(target), blow, ..Self::default() }
    }
}

impl Fighter {
    /// Only a body can be frozen: any other fighter's mixer and motion are the game's.
    fn freeze(&mut self, hit: &Hit) {
        if self.body.is_some() {
            self.actor.hit_stop(hit.hit_stop_time.min(MAX_HIT_STOP));
        }
    }
}

impl Simulation {
    /// `at` is a fraction of the step.
    pub(super) fn take_blow(&mut self, hit: &Hit, verdict: Verdict, payload: Payload, at: f32, host: &dyn Host) {
        let place = |id: Option<Id>| self.fighters.get_index_of(&id?);
        let (victim, attacker) =
            (place(hit.target), place(hit.attacker.filter(|_| hit.direct && hit.attacker != hit.target)));
        if let Some(row) = hit.target.and_then(|target| self.vitals.get_mut(&target)) {
            self.local.news.extend(verdict.broke_posture.then_some(Event::PostureBroken(row.setup.node)));
            if verdict.outcome == Outcome::Killed {
                row.statuses.clear("");
            }
            for status in payload.statuses.iter().filter(|_| verdict.outcome == Outcome::Hit) {
                row.statuses.add(status.clone(), status.build_up * payload.passing(&status.name), hit.attacker);
            }
        }
        let fall = victim.and_then(|victim| self.stagger(victim, hit, verdict, at, host));
        if self.local.felt_by.take_if(|it| Some(*it) == hit.attacker.zip(hit.target)).is_none() {
            self.feel_own_blow(hit, verdict.outcome);
        }
        if let Some(Fighter { body, .. }) = attacker.map(|index| &mut self.fighters[index]) {
            // An attacker in the air stays up with its victim.
            let hang_time = fall.map(|fall| fall.hang_time).filter(|time| *time > 0.0);
            let flier = body.as_mut().filter(|body| !body.motor.is_on_floor());
            flier.zip(hang_time).into_iter().for_each(|(body, time)| body.motor.launch(0.0, time));
        }
        if let (Outcome::Parried, Some(attacker), Some(victim)) = (verdict.outcome, attacker, victim) {
            let shock = self.fighters[victim].setup.guard.map(|it| it.tuning).unwrap_or_default().parry_poise_damage;
            self.rebuff(attacker, shock, at, host);
        }
        victim.into_iter().for_each(|index| self.fighters[index].freeze(hit));
    }

    /// What a blow that has met its target does to a direct attacker at once.
    pub(super) fn feel_own_blow(&mut self, hit: &Hit, outcome: Outcome) {
        let attacker = hit.attacker.filter(|_| hit.direct && hit.attacker != hit.target && outcome != Outcome::Pending);
        if let Some(fighter) = attacker.and_then(|id| self.fighters.get_mut(&id)) {
            fighter.actor.note_outcome(outcome);
            fighter.freeze(hit);
        }
    }

    fn stagger(&mut self, victim: usize, hit: &Hit, verdict: Verdict, at: f32, host: &dyn Host) -> Option<Fall> {
        if verdict.outcome == Outcome::Killed {
            self.with_moves(victim, host, |actor, moves| actor.die(moves, at));
            let is_thrown = hit.blow.is_paired && hit.knockback > 0.0;
            let body = self.fighters[victim].body.as_mut().filter(|_| is_thrown);
            body.map(|body| body.take_force(hit, Reaction::Knockdown, None));
        }
        let (reaction, Fighter { body, actor, .. }) = (verdict.reaction?, &mut self.fighters[victim]);
        let fall = match body {
            Some(body) => body.take_force(hit, reaction, actor.action().reaction())?,
            None => Fall { reaction, down_time: hit.blow.reaction.map_or(0.0, |it| it.down_time), hang_time: 0.0 },
        };
        self.with_moves(victim, host, |actor, moves| actor.fall(fall.reaction, fall.down_time, moves, at));
        Some(fall)
    }

    /// A parry takes an attacker's poise, and strains its posture.
    fn rebuff(&mut self, attacker: usize, shock: f32, at: f32, host: &dyn Host) {
        let row = self.fighters.get_index(attacker).and_then(|(id, _)| self.vitals.get_mut(id));
        let reaction = match row {
            _ if shock <= 0.0 => None,
            None => Some(Reaction::Recoil),
            Some(row) => match (row.vitals.shake(shock), row.vitals.strain(shock)) {
                (_, true) => {
                    self.local.news.push(Event::PostureBroken(row.setup.node));
                    Some(Reaction::GuardBreak)
                }
                (recoils, false) => recoils.then_some(Reaction::Recoil),
            },
        };
        reaction.into_iter().for_each(|it| self.with_moves(attacker, host, |actor, moves| actor.react(it, moves, at)));
    }

    /// A body that was thrown has met a wall.
    pub(super) fn slam(&mut self, index: usize, id: Id, slam: Slam, host: &dyn Host) {
        self.with_moves(index, host, |actor, moves| actor.fall(Reaction::WallImpact, slam.down_time, moves, -1.0));
        let position = self.body(id).map(|body| body.middle() + slam.direction * body.hull.radius).unwrap_or_default();
        let hit = Hit {
            position,
            direction: slam.direction,
            normal: -slam.direction,
            ..Hit::quiet(slam.attacker, id, slam.damage)
        };
        self.local.owed_hits.push((hit, None));
    }

    /// A blow has passed through a fighter's dodge. Returns whether that was a perfect one.
    pub(super) fn note_dodged(&mut self, hit: &Hit, at: f32) -> bool {
        let Some(Fighter { actor, body: Some(body), setup, .. }) = hit.target.and_then(|id| self.fighters.get_mut(&id))
        else {
            return false;
        };
        let counter_time = setup.guard.map(|it| it.tuning).unwrap_or_default().counter_time;
        let is_perfect = actor.note_dodged(at, body.detail.owed(), body.setup.tuning.dodge.perfect_time, counter_time);
        let row = hit.attacker.filter(|_| is_perfect && hit.direct).and_then(|id| self.vitals.get_mut(&id));
        if let Some((row, status)) = row.zip(body.setup.dodge_status.as_deref()) {
            row.statuses.add(status.clone(), 1.0, hit.target);
        }
        is_perfect
    }
}
