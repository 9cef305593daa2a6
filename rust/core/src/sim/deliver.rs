//! The one way in for every hit: propose it, check again, apply it, announce it.

use std::cell::Cell;

use super::{Arena, Hit, HitEvent, HitObject, Host, Receiver, Simulation, Way};
use crate::defence::{Defender, Outcome, Payload, Pool, Verdict, Vitals};
use crate::id::Id;

/// How many hits may be delivered from the handlers of one another.
const MAX_DEPTH: u32 = 32;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// A chain has gone too deep, and the rest of it is dropped. Otherwise one that forks would never end.
    static RUNAWAY: Cell<bool> = const { Cell::new(false) };
}

/// A target outside any fight has no `arena`. `at` is the fraction of the step at which a traced hit happened.
pub fn deliver(arena: Option<Arena>, object: &dyn HitObject, receiver: Receiver, at: Option<f32>) -> Outcome {
    // Only the server hurts anyone.
    if arena.is_some_and(|arena| arena.fight.read(|sim| sim.local.online.is_client())) {
        return Outcome::Pending;
    }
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
        arena.announce_hit(object, HitEvent::Resolved { new });
        object.settle(verdict.outcome, verdict.dealt);
        let hit = object.read();
        let has_news = arena.fight.edit(|sim| {
            if !hit.is_dose {
                sim.provoke(&hit, arena.host);
                sim.engage(&hit, arena.host);
            }
            !sim.local.news.is_empty()
        });
        has_news.then(|| arena.announce_news());
        if verdict.outcome == Outcome::Dodged && at.is_none() {
            arena.announce_dodged(object, 1.0);
        }
    }
    verdict.outcome
}

impl Arena<'_> {
    /// Returns whether the dodge was perfect.
    pub(super) fn announce_dodged(self, object: &dyn HitObject, at: f32) -> bool {
        let hit = object.read();
        let is_perfect = self.fight.edit(|sim| sim.note_dodged(&hit, at));
        hit.target.into_iter().for_each(|fighter| self.announce_hit(object, HitEvent::Dodged { fighter, is_perfect }));
        is_perfect
    }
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
        let refused = |outcome| (Verdict { outcome, ..Verdict::default() }, true);
        let hit = object.read();
        let own_team = || self.arena?.fight.read(|sim| sim.vitals_of(sim.owner_of(hit.attacker?, self.arena?.host)?));
        let team = if hit.blow.team == 0 { own_team().map_or(0, |vitals| vitals.team) } else { hit.blow.team };
        object.aim_at(receiver.node, team);
        if let Way::Vitals(vitals) = receiver.way
            && self.vitals(None).is_some_and(|it| it.is_mirror)
        {
            object.announce(HitEvent::Neared { vitals });
        }
        if let Err(refusal) = self.meet() {
            return refused(refusal);
        }
        object.announce(HitEvent::Proposed);
        let Meeting { hit, defender, vitals } = match self.meet() {
            Ok(meeting) => meeting,
            Err(refusal) => return refused(refusal),
        };
        let node = if let Way::Vitals(node) = receiver.way { Some(node) } else { None };
        let (before, payload) = (vitals.unwrap_or_else(undying), object.payload(node));
        let (verdict, after) = self.judge(&hit, &defender, before, &payload, node);
        let verdict = Verdict { dealt: vitals.map_or(0.0, |_| verdict.dealt), ..verdict };
        object.settle(verdict.outcome, verdict.dealt);
        let (new, guard) = self.arena.map_or((true, None), |arena| {
            arena.fight.edit(|sim| {
                sim.take_blow(&hit, verdict, payload, self.at.unwrap_or(-1.0), arena.host);
                let new = !hit.is_dose
                    && sim.local.replays.is_new(
                        [hit.window.or(hit.attacker), hit.target],
                        sim.steps,
                        arena.host.tick(),
                    );
                (new, sim.fighters.get(&receiver.node).and_then(|it| it.setup.guard))
            })
        });
        if new {
            self.announce(HitEvent::Pushed);
        }
        if verdict.outcome.hurt() {
            self.announce(HitEvent::Taken { receiver, before, after });
        } else if let Some(guard) = guard {
            node.into_iter().for_each(|vitals| self.announce(HitEvent::Chipped { vitals, before, after }));
            self.announce(HitEvent::Guarded { guard: guard.node, outcome: verdict.outcome });
        }
        (verdict, new)
    }

    fn announce(&self, event: HitEvent) {
        match self.arena {
            Some(arena) => arena.announce_hit(self.object, event),
            None => self.object.announce(event),
        }
    }

    /// Takes the hit from the receiver's vitals, and returns what that leaves of them. `node` is theirs.
    fn judge(
        &self,
        hit: &Hit,
        defender: &Defender,
        before: Vitals,
        payload: &Payload,
        node: Option<Id>,
    ) -> (Verdict, Vitals) {
        let of_statuses =
            |sim: &Simulation| Some(sim.vitals.get(&self.receiver.node)?.statuses.scale(|it| it.damage_taken_scale));
        let scale = payload.damage_scale() * self.arena.and_then(|it| it.fight.read(of_statuses)).unwrap_or(1.0);
        let (mut blow, mut after) = (hit.blow, before);
        blow.damage = (blow.damage * if blow.is_lethal { scale.max(1.0) } else { scale }).min(f32::MAX / 2.0);
        if before.is_mirror {
            after.health = undying().health;
        }
        let mut verdict = defender.judge(&mut after, &blow);
        if let Some(node) = node.filter(|_| before.is_mirror) {
            // Next to the largest health, the damage would have been rounded away.
            let damage = blow.damage * defender.share_taken(verdict);
            self.vitals(Some(Vitals { health: before.health, ..after }));
            let left = (damage > 0.0).then(|| self.object.wound(node, damage, blow.is_lethal)).flatten();
            after = self.vitals(None).unwrap_or(before);
            after.health.set(left.unwrap_or(before.health.value()));
            verdict.dealt = (before.health.value() - after.health.value()).max(0.0);
            if after.is_dead() {
                (verdict.outcome, verdict.reaction) = (Outcome::Killed, None);
            }
        }
        self.vitals(Some(after));
        (verdict, after)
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
            let defender = fight.read(|sim| {
                Some(sim.fighters.get(&target)?.defender(target, hit.collider, self.at.unwrap_or(1.0), host))
            })?;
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
        (!self.vitals.is_empty()).then(|| lineage(node, host).find(|id| self.vitals.contains_key(id)))?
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
