//! Changes locks, and then tells scripts.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::deliver::lineage;
use super::lock_search::LockSearch;
use super::seat::row;
use super::{Arena, Event, Hit, Host, Intent, LockTarget, Simulation, Tape};
use crate::id::Id;
use crate::lock::{Candidate, Lock, SoftAim, beside};

/// How many changes, made by the handlers of one another, are announced at once. The rest wait a step.
const MAX_ANNOUNCEMENTS: usize = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum LockOrder {
    Next,
    /// Negative for the left.
    Beside(f32),
    /// The fighter hit this, or was hit by it.
    Engage(Id),
}

#[derive(Default, Serialize, Deserialize)]
pub struct LockState {
    round: Lock,
    pub held: Option<LockTarget>,
    /// What waits for the next step.
    pub orders: Vec<LockOrder>,
    #[serde(skip)]
    pub setup: LockSetup,
}

#[derive(Default)]
pub struct LockSetup {
    pub tuning: LockTuning,
    pub running: bool,
    pub fighter: Option<Id>,
    /// The target and the point that scripts were last told of.
    told: [Option<Id>; 2],
    /// They are being told. Changes made meanwhile follow, so every handler hears them in order.
    telling: bool,
}

/// Metres and seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct LockTuning {
    pub max_distance: f32,
    pub target_mask: u32,
    pub locks_on_hit: bool,
    pub retargets: bool,
    pub centre_bias: f32,
    pub needs_sight: bool,
    pub obstacle_mask: u32,
    pub sight_grace: f32,
    pub eye_height: f32,
    pub soft_aim: SoftAim,
}

row!(LockState, locks, entered: |sim: &mut Simulation, id: Id| sim.locks[&id].setup.telling = false, left: |sim: &mut Simulation, id| {
    sim.serve(id, None);
    sim.obey(id, Intent::Lock(None));
});

impl LockState {
    /// Locks on to a target or to nothing, in place of whatever was ordered.
    pub fn choose(&mut self, target: Option<LockTarget>) {
        self.orders.clear();
        self.hold(target);
    }

    pub fn fighter(&self) -> Option<Id> {
        self.setup.fighter
    }

    fn hold(&mut self, target: Option<LockTarget>) {
        self.round.set(target.map(|target| target.mark()));
        self.held = target;
    }

    fn obey(&mut self, search: &LockSearch, order: LockOrder) {
        let (range, view) = (search.tuning.max_distance, || search.host.viewpoint(search.id, search.fighter));
        match order {
            LockOrder::Next => {
                let Some(view) = view() else { return };
                let mut found = search.within(range);
                let cost =
                    |candidate: &Candidate| candidate.cost(search.origin, range, &view, search.tuning.centre_bias);
                found.candidates.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
                let (ranked, before): (Vec<_>, _) =
                    (found.candidates.iter().map(|it| it.mark).collect(), self.round.mark());
                self.round.advance(&ranked, |mark| search.target_at(&found, mark).is_some_and(|it| search.sees(&it)));
                if self.round.mark() != before {
                    self.held = self.round.mark().and_then(|mark| search.target_at(&found, mark));
                }
            }
            LockOrder::Beside(side) => {
                let Some((held, view)) = self.held.zip(view()) else { return };
                let Some(aim) = held.aim(search.host) else { return };
                let mut found = search.within(range);
                found.candidates.retain(|candidate| candidate.mark != held.mark());
                found.candidates = beside(&found.candidates, aim, &view, side);
                search.first_in_sight(&found).into_iter().for_each(|next| self.hold(Some(next)));
            }
            LockOrder::Engage(other) if self.held.is_none() => self.hold(search.accept(other)),
            LockOrder::Engage(_) => {}
        }
    }

    /// Checks the lock, and replaces a target that is lost.
    fn keep(&mut self, search: &LockSearch, delta: f32) {
        let (Some(held), host) = (self.held, search.host) else { return };
        let mut next = None;
        if search.keeps(held.target, held.claim) {
            if held.point.is_some_and(|point| !host.is_point_enabled(point)) {
                let all = LockTarget::all(held.target, held.claim, host.lock_points(search.id, held.target));
                next = all.first().map(|it| it.anchored(|target| host.middle(target)));
            } else if self.round.watch(search.sees(&held), search.tuning.sight_grace, delta) {
                return;
            }
        }
        let nearest = || {
            let mut found = search.tuning.retargets.then(|| search.within(search.tuning.max_distance))?;
            let distance = |candidate: &Candidate| candidate.origin.distance_squared(search.origin);
            found.candidates.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            search.first_in_sight(&found)
        };
        self.hold(next.or_else(nearest));
    }
}

impl Simulation {
    /// Has a lock choose for a fighter, or for none.
    pub fn serve(&mut self, id: Id, fighter: Option<Id>) {
        let Some(lock) = self.locks.get_mut(&id) else { return };
        let locks = &mut self.local.lock_of;
        if let Some(former) =
            std::mem::replace(&mut lock.setup.fighter, fighter).filter(|it| locks.get(it) == Some(&id))
        {
            locks.remove(&former);
        }
        locks.extend(fighter.map(|fighter| (fighter, id)));
    }

    pub fn lock_of(&self, fighter: Id) -> Option<Id> {
        self.local.lock_of.get(&fighter).copied()
    }

    pub(super) fn lock_target_of(&self, fighter: Id) -> Option<LockTarget> {
        self.locks.get(&self.lock_of(fighter)?)?.held
    }

    /// Has a fighter's lock hold something else for a moment, and returns what it held.
    pub(super) fn swap_lock(&mut self, fighter: Id, held: Option<LockTarget>) -> Option<LockTarget> {
        let lock = self.lock_of(fighter)?;
        std::mem::replace(&mut self.locks.get_mut(&lock)?.held, held)
    }

    /// The enemy that an attack in `direction` is meant for. It searches, so ask once for each attack.
    pub fn soft_target(&self, lock: Id, direction: Vec3, in_phase: bool, host: &dyn Host) -> Option<Id> {
        let search = LockSearch::new(self, lock, in_phase, host).filter(|it| it.tuning.soft_aim.distance > 0.0)?;
        /// Metres that a target may have gone since a remote player's screen showed it.
        const DRIFT: f32 = 4.0;
        let is_late = self.sight_of(search.fighter).is_some();
        let mut found = search.within(search.tuning.soft_aim.distance + if is_late { DRIFT } else { 0.0 });
        for candidate in found.candidates.iter_mut().filter(|_| is_late) {
            candidate.origin += self.parallax(search.fighter, candidate.mark.target, host);
        }
        found.candidates = search.tuning.soft_aim.rank(&found.candidates, search.origin, direction);
        Some(search.first_in_sight(&found)?.target)
    }

    /// Has each side of a landed hit lock on to the other, when the locks are next stepped.
    pub(super) fn engage(&mut self, hit: &Hit, host: &dyn Host) {
        let both = hit.attacker.zip(hit.target).filter(|_| hit.outcome.landed() && !self.local.lock_of.is_empty());
        for (own, other) in both.into_iter().flat_map(|(attacker, target)| [(attacker, target), (target, attacker)]) {
            let lock = lineage(own, host).find_map(|node| self.lock_of(node)).and_then(|id| self.locks.get_mut(&id));
            let is_free = |it: &&mut LockState| it.held.is_none_or(|held| !host.exists(held.target));
            if let Some(lock) = lock.filter(|it| it.setup.running && it.setup.tuning.locks_on_hit).filter(is_free) {
                lock.orders.push(LockOrder::Engage(other));
            }
        }
    }

    /// Carries out some orders, after checking the lock if a step of `delta` seconds has passed.
    fn run_lock(&mut self, id: Id, delta: Option<f32>, orders: Vec<LockOrder>, host: &dyn Host) {
        // Another peer's player holds what that peer says.
        let is_local = |it: &LockState| it.setup.fighter.is_none_or(|it| self.local.online.is_local(it));
        let has_work = |it: &&mut LockState| (it.held.is_some() || !orders.is_empty()) && is_local(it);
        let Some(row) = self.locks.get_mut(&id).filter(has_work) else { return };
        let mut lock = LockState { round: std::mem::take(&mut row.round), held: row.held, ..LockState::default() };
        // What goes by a camera cannot be run again, so a recording holds its result.
        let by_camera = |order: &LockOrder| !matches!(order, LockOrder::Engage(_));
        let is_playing = matches!(self.local.tape, Tape::Playing(_));
        match LockSearch::new(self, id, delta.is_some(), host).filter(|search| !self.is_dead(search.fighter)) {
            Some(search) => {
                delta.into_iter().for_each(|delta| lock.keep(&search, delta));
                orders.iter().filter(|it| !(is_playing && by_camera(it))).for_each(|order| lock.obey(&search, *order));
            }
            None if delta.is_some() => lock.hold(None),
            None => {}
        }
        if orders.iter().any(by_camera) {
            self.local.tape.admit(id, &Intent::Lock(lock.held));
        }
        let row = &mut self.locks[&id];
        (row.round, row.held) = (lock.round, lock.held);
    }
}

impl Arena<'_> {
    pub(super) fn step_locks(self, delta: f32) {
        for id in self.phase(|sim| sim.locks.keys().copied().collect::<Vec<_>>()) {
            if self.fight.read(|sim| sim.locks.get(&id).is_some_and(|it| it.setup.running)) {
                // What a script has set is announced even if it is lost at once.
                self.announce_lock(id);
                self.fight.edit(|sim| {
                    let orders = sim.locks.get_mut(&id).map(|it| std::mem::take(&mut it.orders)).unwrap_or_default();
                    sim.run_lock(id, Some(delta), orders, self.host);
                });
                self.announce_lock(id);
            }
        }
    }

    /// Carries an order out between two phases.
    pub fn order_lock(self, id: Id, order: LockOrder) {
        self.fight.edit(|sim| sim.run_lock(id, None, vec![order], self.host));
        self.announce_lock(id);
    }

    pub fn announce_lock(self, lock: Id) {
        let with_lock = |change: &mut dyn FnMut(&mut LockState)| {
            self.fight.edit(|sim| sim.locks.get_mut(&lock).map(change).is_some())
        };
        let mut was_telling = true;
        with_lock(&mut |it| was_telling = std::mem::replace(&mut it.setup.telling, true));
        if was_telling {
            return;
        }
        for _ in 0..MAX_ANNOUNCEMENTS {
            self.host.announce(Event::LockSettled(lock));
            let (mut before, mut now) = Default::default();
            with_lock(&mut |it| {
                now = [it.held.map(|held| held.target), it.held.and_then(|held| held.point)];
                before = std::mem::replace(&mut it.setup.told, now);
            });
            if before == now {
                break;
            }
            if before[0] != now[0] {
                self.host.announce(Event::LockTargetChanged { lock, previous: before[0], current: now[0] });
            }
            if before[1] != now[1] {
                self.host.announce(Event::LockPointChanged { lock, previous: before[1], current: now[1] });
            }
        }
        with_lock(&mut |it| it.setup.telling = false);
    }
}
