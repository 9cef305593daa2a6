//! A blow at a remote player waits until that player's screen has shown it, and is judged by what they did then.

use crate::defence::Outcome;
use crate::id::Id;
use crate::sim::clashes::Swinging;
use crate::sim::{Arena, Hit, HitEvent, Host, Projectile, Receiver, Simulation, deliver};

/// Steps by which a parry or a dodge may be early or late, since the defender may have moved a little meanwhile.
const GRACE: u64 = 2;

pub struct HeldBlow {
    pub hit: Hit,
    pub receiver: Receiver,
    /// The opening of its window.
    pub opening: u32,
    /// As it was before the step in which it struck, and the seconds of that step for which it flew.
    pub projectile: Option<(Projectile, f32)>,
    /// The server's step in which it struck. [`Simulation::hold`] fills it in.
    pub step: u64,
}

impl Simulation {
    /// Hands a blow back unless it has to wait. The attacker feels it at once, as its own screen has it.
    pub(in crate::sim) fn hold(&mut self, blow: HeldBlow, at: f32, host: &dyn Host) -> Option<HeldBlow> {
        let (target, hit) = (blow.receiver.node, &blow.hit);
        let can_defend = self.fighters.contains_key(&target) && !self.local.online.is_client();
        let is_refused = || self.vitals_of(target).is_some_and(|it| it.refusal(&hit.blow).is_some());
        if self.sight_of(target).is_none() || !can_defend || is_refused() {
            return Some(blow);
        }
        let outcome = self.guess_outcome(hit, target, at, host);
        self.feel_own_blow(hit, if outcome.landed() { outcome } else { Outcome::Pending });
        let server = self.local.online.server.as_mut()?;
        server.held.push(HeldBlow { step: server.step, ..blow });
        None
    }

    /// The fraction of this step at which a blow is to be judged, if its time has come.
    fn judging_time(&self, blow: &HeldBlow) -> Option<f32> {
        let target = blow.receiver.node;
        let Some((sight, fighter)) = self.sight_of(target).zip(self.fighters.get(&target)) else { return Some(1.0) };
        let defends = |at: &f32| {
            let (cover, it) = (fighter.actor.cover(*at), &blow.hit.blow);
            cover.parrying && !it.unparryable
                || cover.dodging && !it.undodgeable
                || cover.guarding && sight.to >= blow.step
        };
        let defence = [1.0, 0.0].into_iter().find(defends).filter(|_| sight.to + GRACE >= blow.step);
        defence.or((sight.to >= blow.step + GRACE).then_some(1.0))
    }

    /// A weapon has clashed in a swing, before its blows were seen to land.
    pub(in crate::sim) fn withdraw_blows(&mut self, window: Id, opening: u32) {
        let held = self.local.online.server.iter_mut().map(|server| &mut server.held);
        held.for_each(|held| held.retain(|it| (it.hit.window, it.opening) != (Some(window), opening)));
    }

    /// The swings that a fighter's player has seen in this step.
    pub(in crate::sim) fn seen_swings(&self, fighter: Id) -> impl Iterator<Item = &Swinging> {
        let steps = self.sight_of(fighter).map_or(0..0, |sight| sight.from + 1..sight.to + 1);
        let all = self.local.online.server.iter().flat_map(|server| &server.swings);
        all.filter(move |it| steps.contains(&it.0)).flat_map(|it| &it.1)
    }

    pub(in crate::sim) fn keep_swings(&mut self, swings: Vec<Swinging>) {
        let settings = self.local.online.settings;
        let Some(server) = self.local.online.server.as_mut().filter(|_| !swings.is_empty()) else { return };
        while server.swings.pop_front_if(|it| it.0 + settings.steps_in(settings.max_rewind) < server.step).is_some() {}
        server.swings.push_back((server.step, swings));
    }
}

impl Arena<'_> {
    pub(in crate::sim) fn deliver_held_blows(self) {
        let next = |sim: &mut Simulation| {
            let mut held = sim.local.online.server.as_ref()?.held.iter().enumerate();
            let (index, at) = held.find_map(|(index, blow)| Some((index, sim.judging_time(blow)?)))?;
            Some((sim.local.online.server.as_mut()?.held.remove(index), at))
        };
        while let Some((HeldBlow { hit, receiver, projectile, .. }, at)) = self.fight.edit(next) {
            if !self.host.is_in_scene(receiver.node) {
                continue;
            }
            let object = self.host.make_hit(&hit);
            self.fight.edit(|sim| sim.local.felt_by = hit.attacker.map(|attacker| (attacker, receiver.node)));
            let outcome = deliver(Some(self), &*object, receiver, Some(at));
            self.fight.edit(|sim| sim.local.felt_by = None);
            (outcome == Outcome::Dodged).then(|| self.announce_dodged(&*object, at));
            let weapon = hit.weapon.filter(|_| outcome.landed());
            weapon.into_iter().for_each(|weapon| self.announce_hit(&*object, HitEvent::Landed { weapon }));
            if let Some((before, seconds)) = projectile {
                self.fight.edit(|sim| sim.resume_projectile(&before, receiver.node, outcome, seconds, self.host));
            }
        }
    }
}
