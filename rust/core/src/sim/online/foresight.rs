//! What a client shows of its player's blows before the server has confirmed them.

use std::ops::Range;

use super::prediction::Rebound;
use crate::action::{Action, Clip, Move, Run};
use crate::defence::{Outcome, Pool, Vitals};
use crate::id::Id;
use crate::sim::resolve::Found;
use crate::sim::{Arena, Hit, HitEvent, Host, Simulation};

/// Seconds by which an effect may have been shown before its hit's step, or after it, and still stand for that hit.
const EARLY: Range<f32> = -0.5..1.5;
/// Seconds for which one is remembered, since the news of a hit may be held up by lost packets.
const MEMORY: f32 = 12.0;
/// Seconds for which a victim is shown in a finisher that the server has not been seen to begin.
const TRUST: f32 = 0.75;

/// A hit whose effects have been shown.
pub(super) struct Foreseen {
    strike: (Option<Id>, Id, u32),
    /// Of the attacker's action.
    serial: Option<u32>,
    outcome: Outcome,
    age: f32,
    is_confirmed: bool,
}

impl Simulation {
    /// What would come of a hit as things stand, if no script had a say.
    pub(super) fn guess_outcome(&self, hit: &Hit, target: Id, at: f32, host: &dyn Host) -> Outcome {
        let defender = self.fighters.get(&target).map(|it| it.defender(target, hit.collider, at, host));
        let vitals = self.vitals_of(target).unwrap_or_default();
        let mut blow = hit.blow;
        blow.source = Hit { target: Some(target), ..*hit }.source(host);
        // Nobody is shown to die on a guess.
        let health = if vitals.is_dead() { vitals.health } else { Pool::full(f32::MAX) };
        defender.unwrap_or_default().judge(&mut Vitals { health, ..vitals }, &blow).outcome
    }

    /// Whether a confirmed hit has yet to be shown. Its step was on the screen `late` seconds ago.
    pub(super) fn is_unforeseen(&mut self, hit: &Hit, late: f32) -> bool {
        let is_alike = |guess: Outcome| guess == hit.outcome || guess.hurt() && hit.outcome.hurt();
        let all = self.local.online.client.iter_mut().flat_map(|client| &mut client.foreseen);
        let mut all = all.filter(|it| EARLY.contains(&(it.age - late)));
        let strike = hit.target.map(|target| (hit.window, target, hit.strike_index));
        let known = all.find(|it| !it.is_confirmed && Some(it.strike) == strike && is_alike(it.outcome));
        known.map(|it| it.is_confirmed = true).is_none()
    }

    /// Notes a hit that is about to be shown, and returns whether it is yet to be.
    fn note_foreseen(&mut self, hit: &Hit, target: Id) -> bool {
        let serial = hit.attacker.and_then(|it| Some(self.fighters.get(&it)?.actor.action().attack()?.serial));
        let (strike, Some(client)) = ((hit.window, target, hit.strike_index), &mut self.local.online.client) else {
            return false;
        };
        let mut recent = client.foreseen.iter().filter(|it| it.age < EARLY.end);
        let is_new = serial.is_none() || recent.all(|it| (it.strike, it.serial) != (strike, serial));
        client.foreseen.extend(is_new.then_some(Foreseen {
            strike,
            serial,
            outcome: hit.outcome,
            age: 0.0,
            is_confirmed: false,
        }));
        is_new
    }

    /// The server's word on a hit has come before this screen's blade has met its target.
    pub(super) fn note_shown(&mut self, hit: &Hit) {
        if hit.target.filter(|_| hit.window.is_some()).is_some_and(|target| self.note_foreseen(hit, target)) {
            self.is_unforeseen(hit, 0.0);
        }
    }

    /// Ages what was foreseen, and keeps the victim of the player's finisher in step with the player.
    pub(super) fn look_ahead(&mut self, delta: f32, host: &dyn Host) -> Option<()> {
        let client = self.local.online.client.as_mut()?;
        client.foreseen.iter_mut().for_each(|it| it.age += delta);
        client.foreseen.retain(|it| it.age < MEMORY);
        for fighter in self.fighters.values_mut() {
            let shown = fighter.actor.action().run().map(|run| &run.definition.clip.name);
            let Some((action, trust)) = fighter.setup.foreseen.as_deref_mut() else { continue };
            let Action::Scripted { run, .. } = action else { continue };
            (run.from, run.time) = (run.time, (run.time + run.rate * f64::from(delta)).min(run.definition.clip.length));
            *trust = if shown == Some(&run.definition.clip.name) { f32::MIN_POSITIVE } else { *trust - delta };
            fighter.setup.foreseen.take_if(|it| it.1 <= 0.0);
        }
        let victim = |id: Id| {
            let own = self.fighters.get(&id)?;
            let (pair, run) = (own.pair.as_ref().filter(|it| !it.is_victim)?, own.actor.action().attack()?);
            let name = run.definition.pairing.as_ref()?.victim_clip.clone();
            let clip = Clip { length: host.clip_length(pair.other, &name, false)?, name };
            let (from, time) = (run.from.min(clip.length), run.time.min(clip.length));
            Some((pair.other, Run { definition: Move::of(clip).into(), serial: u32::MAX, from, time, rate: run.rate }))
        };
        for (id, run) in client.prediction.fighters().filter_map(victim).collect::<Vec<_>>() {
            self.fighters.get_mut(&id)?.setup.foreseen =
                Some((Action::Scripted { run, interruptible: true }, TRUST).into());
        }
        Some(())
    }
}

impl Arena<'_> {
    /// A blade has met a target on a client's screen. Only the server hurts it.
    pub(in crate::sim) fn foresee(self, hit: Hit, target: Id, found: &Found) {
        let shown = self.fight.edit(|sim| {
            let online = &sim.local.online;
            let [attacks, defends] = [hit.attacker, Some(target)].map(|id| id.is_some_and(|id| online.is_local(id)));
            let outcome = sim.guess_outcome(&hit, target, found.touch.contact.time, self.host);
            (outcome.spends_strike() || !attacks)
                .then(|| sim.spend_strike(hit.window.unwrap_or_default(), target, found))?;
            let hit = Hit { target: Some(target), outcome, ..hit };
            (attacks && outcome.landed() || defends && (outcome.landed() || outcome == Outcome::Dodged))
                .then_some(())?;
            sim.note_foreseen(&hit, target).then_some(())?;
            if attacks {
                sim.feel_own_blow(&hit, outcome);
                sim.note_jolt(hit.attacker?, Rebound::Blow(hit.into()));
            }
            sim.engage(&hit, self.host);
            Some(hit)
        });
        shown.inspect(|hit| self.host.make_hit(hit).announce(HitEvent::Foreseen));
    }
}
