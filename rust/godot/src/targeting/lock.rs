//! Changes a lock, and then tells scripts.

use godot::prelude::*;
use melee_core::targeting::{Candidate, beside};

use super::scenery::open_space;
use super::search::{Claim, Found, Quarry, Search, owner_of, points_of};
use super::{Clock, CombatLockPoint, LockOnComponent, indicator, pivot};
use crate::defence::CombatHit;
use crate::support::{NodeRef, amount, lineage};
use crate::world::World;

/// How many changes, made by the handlers of one another, are announced at once. The rest wait a step.
const MAX_ANNOUNCEMENTS: usize = 8;

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Order {
    Next,
    /// Negative for the left.
    Beside(f32),
    /// The fighter hit this, or was hit by it.
    Engage(NodeRef<Node>),
}

/// What scripts were last told.
#[derive(Default)]
pub struct Announced {
    target: NodeRef<Node3D>,
    point: NodeRef<CombatLockPoint>,
    /// A signal is being emitted. Changes made meanwhile follow it, so every handler hears them in order.
    busy: bool,
}

/// Has each side of a landed hit lock on to the other in the targeting stage. It runs no script.
pub fn notice_hit(world: &World, hit: &Gd<CombatHit>) {
    if world.targeting.lock_of.borrow().is_empty() {
        return;
    }
    let hit = hit.bind();
    for (own, other) in [(hit.attacker, hit.target), (hit.target, hit.attacker)] {
        let lock = own.get().and_then(|own| lineage(&own).find_map(|node| world.targeting.lock_of(node.instance_id())));
        if let Some(mut lock) = lock.filter(|lock| lock.can_process()) {
            let mut lock = lock.bind_mut();
            if lock.lock_on_hit && !lock.is_locked() {
                lock.orders.push(Order::Engage(other));
            }
        }
    }
}

/// Carries an order out now, or in the next step if physics is busy on its own thread.
pub fn order(mut this: Gd<LockOnComponent>, order: Order) {
    let Some(world) = this.bind().membership.world() else { return };
    if open_space(&world).is_some() {
        this.bind_mut().obey(&world, order);
        announce((&this).into());
    } else {
        this.bind_mut().orders.push(order);
    }
}

pub fn release(mut this: Gd<LockOnComponent>) {
    this.bind_mut().choose(None);
    announce((&this).into());
}

pub fn step(world: &World, this: NodeRef<LockOnComponent>, delta: f32) {
    // What a script has set is announced even if it is lost at once.
    announce(this);
    if let Some(mut lock) = this.get() {
        let mut lock = lock.bind_mut();
        world.targeting.nearby.sharing(|| {
            lock.keep(world, delta);
            for order in std::mem::take(&mut lock.orders) {
                lock.obey(world, order);
            }
        });
    }
    announce(this);
    pivot::turn(this, delta, Clock::Tick);
}

fn announce(this: NodeRef<LockOnComponent>) {
    let edit = |change: &mut dyn FnMut(&mut LockOnComponent) -> bool| {
        this.get().is_some_and(|mut lock| change(&mut lock.bind_mut()))
    };
    if !edit(&mut |lock| lock.membership.world().is_some() && !std::mem::replace(&mut lock.announced.busy, true)) {
        return;
    }
    for _ in 0..MAX_ANNOUNCEMENTS {
        indicator::show(this);
        let Some(mut lock) = this.get() else { return };
        let (previous, previous_point, current, point) = {
            let mut lock = lock.bind_mut();
            let (target, point) = lock.held.map(|held| (held.target, held.point)).unwrap_or_default();
            let told = &mut lock.announced;
            (std::mem::replace(&mut told.target, target), std::mem::replace(&mut told.point, point), target, point)
        };
        if (previous, previous_point) == (current, point) {
            break;
        }
        if previous != current {
            this.emit("target_changed", vslice![previous.get(), current.get()]);
        }
        if previous_point != point {
            this.emit("lock_point_changed", vslice![previous_point.get(), point.get()]);
        }
    }
    edit(&mut |lock| std::mem::take(&mut lock.announced.busy));
}

impl LockOnComponent {
    pub(super) fn hold(&mut self, quarry: Option<Quarry>) {
        self.state.set(quarry.and_then(|quarry| quarry.mark()));
        self.held = quarry;
    }

    /// Locks on to what a script chose: a target, one of its points, or nothing.
    pub(super) fn choose(&mut self, node: Option<Gd<Node3D>>) {
        self.orders.clear();
        self.hold(node.and_then(|node| self.chosen(node)));
    }

    fn chosen(&self, node: Gd<Node3D>) -> Option<Quarry> {
        let (target, points) = match node.clone().try_cast::<CombatLockPoint>() {
            Ok(point) => (owner_of(None, &point.get_parent()?, &self.hit_method)?, vec![point]),
            Err(_) => (node.clone(), points_of(None, &node, &self.hit_method)),
        };
        Quarry::all(&target, Claim::Script, points).first().map(|quarry| quarry.anchored())
    }

    fn obey(&mut self, world: &World, order: Order) {
        let Some(search) = Search::new(world, self).filter(|search| !search.fighter_is_dead()) else { return };
        let range = amount(self.max_distance);
        match order {
            Order::Next => {
                let Some(view) = self.viewpoint(world) else { return };
                let mut found = search.within(range);
                let bias = amount(self.center_bias).min(1.0);
                let cost = |candidate: &Candidate| candidate.cost(search.origin, range, &view, bias);
                found.candidates.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
                let ranked: Vec<_> = found.candidates.iter().map(|candidate| candidate.mark).collect();
                let mut state = self.state.clone();
                state.advance(&ranked, |mark| found.quarry(mark).is_some_and(|quarry| search.sees(&quarry)));
                if state.mark() != self.state.mark() {
                    self.held = state.mark().and_then(|mark| found.quarry(mark));
                    self.state = state;
                }
            }
            Order::Beside(side) => {
                let (Some(held), Some(view)) = (self.held, self.viewpoint(world)) else { return };
                let Some(aim) = held.aim() else { return };
                let mut found = search.within(range);
                found.candidates.retain(|candidate| Some(candidate.mark) != held.mark());
                found.candidates = beside(&found.candidates, aim, &view, side);
                if let Some(next) = first_in_sight(&search, &found) {
                    self.hold(Some(next));
                }
            }
            Order::Engage(other) if self.held.is_none() => {
                let quarry = other.in_tree().and_then(|other| search.accept(&other));
                self.hold(quarry);
            }
            Order::Engage(_) => {}
        }
    }

    /// Checks the lock, and replaces a target that is lost.
    fn keep(&mut self, world: &World, delta: f32) {
        let Some(held) = self.held else { return };
        let Some(search) = Search::new(world, self).filter(|search| !search.fighter_is_dead()) else {
            return self.hold(None);
        };
        let target = held.target.get().filter(|target| search.keeps(target, held.claim));
        let has_point = held.point.id().is_none() || held.point.in_tree().is_some_and(|point| point.bind().enabled);
        let mut next = None;
        match target {
            Some(_) if has_point => {
                let (in_sight, grace) = (search.sees(&held), amount(self.sight_grace_time));
                if self.state.watch(in_sight, grace, delta) {
                    return;
                }
            }
            Some(target) => {
                let points = points_of(Some(world), &target, &self.hit_method);
                next = Quarry::all(&target, held.claim, points).first().map(|quarry| quarry.anchored());
            }
            None => {}
        }
        let next = next.or_else(|| self.nearest(world));
        self.hold(next);
    }

    fn nearest(&self, world: &World) -> Option<Quarry> {
        let search = Search::new(world, self).filter(|_| self.retarget)?;
        let mut found = search.within(amount(self.max_distance));
        let distance = |candidate: &Candidate| candidate.origin.distance_squared(search.origin);
        found.candidates.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        first_in_sight(&search, &found)
    }
}

fn first_in_sight(search: &Search, found: &Found) -> Option<Quarry> {
    found.candidates.iter().filter_map(|candidate| found.quarry(candidate.mark)).find(|quarry| search.sees(quarry))
}
