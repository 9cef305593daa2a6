//! The resolve stage: applies and announces what the sweeps found, in order of time.

use std::collections::HashMap;

use godot::prelude::*;
use melee_core::defence::Outcome;
use melee_core::trace::Strike;

use super::contacts::{Kind, SAME_TIME, Touch};
use super::debug::Drawn;
use super::{AttackTraceNotify, MeleeWeapon};
use crate::animation::{Playback, SharedObserver};
use crate::defence::{CombatHit, deliver};
use crate::support::{NodeRef, ToEngine, amount, id_of};
use crate::world::{Step, World};

pub struct Found {
    pub touch: Touch,
    pub weapon: NodeRef<MeleeWeapon>,
    pub strike: Strike,
    pub interval: Option<f64>,
    /// The time on the window's own clock.
    pub age: f64,
    pub clip_time: Option<f64>,
    pub drawn: Option<Drawn>,
}

pub enum Happening {
    Began,
    Touched(Box<Found>),
    Ticked,
    Ended,
}

pub struct Event {
    /// A fraction of the step.
    pub time: f32,
    pub window: NodeRef<AttackTraceNotify>,
    pub opening: u32,
    pub happening: Happening,
}

#[derive(Default)]
pub struct Timeline {
    pub events: Vec<Event>,
    /// What each window's mixer was playing when it was swept.
    pub playbacks: HashMap<InstanceId, (SharedObserver, Playback)>,
}

/// Any handler may call or free anything, so every event looks its nodes up afresh, and no borrow
/// outlives a statement that runs a script.
pub fn resolve(world: &World, step: Step, mut timeline: Timeline) {
    let rank = |event: &Event| match event.happening {
        Happening::Began => 0,
        Happening::Touched(_) => 1,
        Happening::Ticked => 2,
        Happening::Ended => 3,
    };
    let order = |event: &Event| (event.window.id(), event.opening, rank(event));
    timeline.events.sort_by(|a, b| a.time.total_cmp(&b.time).then_with(|| order(a).cmp(&order(b))));
    let mut resolver = Resolver { world, step, playbacks: timeline.playbacks, fallen: HashMap::new() };
    for event in timeline.events {
        let set_resolving =
            |resolving| event.window.get().map(|mut window| window.bind_mut().tracker.resolving = resolving);
        set_resolving(true);
        resolver.announce(&event);
        set_resolving(false);
    }
    world.traces.debug.borrow_mut().draw(step.delta);
}

struct Resolver<'a> {
    world: &'a World,
    step: Step,
    playbacks: HashMap<InstanceId, (SharedObserver, Playback)>,
    /// When in this step a blade killed each of these vitals.
    fallen: HashMap<InstanceId, f32>,
}

impl Resolver<'_> {
    fn announce(&mut self, event: &Event) {
        let Some(mut window) = event.window.in_tree() else { return };
        let announced = window.bind().tracker.announced;
        match &event.happening {
            Happening::Began if announced.is_some() => {}
            Happening::Began if self.is_cut_off(&window, event.time) => AttackTraceNotify::end(&mut window),
            Happening::Began => {
                window.bind_mut().tracker.announced = Some(event.opening);
                event.window.emit("began", &[]);
            }
            _ if announced != Some(event.opening) => {}
            _ if self.is_cut_off(&window, event.time) => AttackTraceNotify::end(&mut window),
            Happening::Touched(found) => _ = self.touch(window, found),
            Happening::Ticked => event.window.emit("ticked", &[]),
            Happening::Ended => AttackTraceNotify::end(&mut window),
        }
    }

    /// Whether the wielder has died, its weapons are off, or a handler has changed its clip. Blows at
    /// the same time trade.
    fn is_cut_off(&self, window: &Gd<AttackTraceNotify>, time: f32) -> bool {
        let dead = window.bind().tracker.wielder_vitals(self.world).is_some_and(|vitals| {
            vitals.bind().is_dead() && self.fallen.get(&vitals.instance_id()).is_none_or(|fell| time > fell + SAME_TIME)
        });
        let weapons = window.bind().tracker.binding.weapons.clone();
        let disarmed =
            !weapons.is_empty() && !weapons.iter().filter_map(NodeRef::get).any(|weapon| weapon.bind().enabled);
        dead || disarmed
            || self
                .playbacks
                .get(&window.instance_id())
                .is_some_and(|(observer, playback)| observer.borrow().playback() != *playback)
    }

    fn touch(&mut self, mut window: Gd<AttackTraceNotify>, found: &Found) -> Option<()> {
        let Touch { contact, collider, kind } = &found.touch;
        let weapon = found.weapon.in_tree().filter(|weapon| weapon.bind().enabled)?;
        let handle = NodeRef::from(&window);
        let (target, damage_scale) = match kind {
            Kind::Target { receiver, damage_scale } => (receiver.node, *damage_scale),
            _ => (*collider, 1.0),
        };
        let id = id_of(target.in_tree()?.instance_id());
        let note = |outcome| {
            found.drawn.map(|drawn| self.world.traces.debug.borrow_mut().add_contact(drawn, id, contact.point, outcome))
        };
        let ready = window
            .bind()
            .tracker
            .hits
            .ready_at(id, found.strike, found.interval)
            .is_some_and(|ready| ready <= found.age + 1e-5);
        let hit = self.describe(&window, &weapon.bind(), found, damage_scale, id);
        match kind {
            Kind::Spared(reason) => _ = note(Err(reason)),
            Kind::Obstacle { bounces } if ready || *bounces => {
                window.bind_mut().tracker.hits.record(id, found.strike, found.age);
                note(Ok(Outcome::Obstacle));
                found.weapon.emit("obstacle_hit", vslice![hit]);
                let still_open =
                    |window: &Gd<AttackTraceNotify>| window.bind().tracker.announced == Some(found.strike.opening);
                AttackTraceNotify::end(&mut handle.get().filter(|window| *bounces && still_open(window))?);
            }
            Kind::Target { receiver, .. } if ready => {
                let vitals = receiver.vitals().map(|vitals| vitals.instance_id());
                let outcome = deliver(Some(self.world), &hit, receiver);
                note(Ok(outcome));
                if let Some(mut window) = handle.get().filter(|_| outcome.spends_strike()) {
                    window.bind_mut().tracker.hits.record(id, found.strike, found.age);
                }
                self.fallen.extend(vitals.filter(|_| outcome == Outcome::Killed).map(|vitals| (vitals, contact.time)));
                if outcome.landed() {
                    found.weapon.emit("hit_landed", vslice![hit]);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn describe(
        &self,
        node: &Gd<AttackTraceNotify>,
        weapon: &MeleeWeapon,
        found: &Found,
        damage_scale: f32,
        target: u64,
    ) -> Gd<CombatHit> {
        let (window, contact) = (node.bind(), found.touch.contact);
        let mut made = CombatHit::new_gd();
        let mut hit = made.bind_mut();
        hit.attacker = weapon.holder().get().map(Gd::upcast).into();
        (hit.target, hit.collider) = (found.touch.collider, found.touch.collider);
        (hit.weapon, hit.window) = (found.weapon, node.into());
        (hit.position, hit.normal, hit.direction) =
            (contact.point.engine(), contact.normal.engine(), contact.direction.engine());
        hit.time = self.step.time + f64::from(contact.time * self.step.delta);
        hit.clip_time = found.clip_time.unwrap_or(-1.0);
        hit.strike =
            if found.interval.is_some() { window.tracker.hits.count(target, found.strike) } else { found.strike.index };
        hit.damage = amount(window.damage) * amount(weapon.damage_scale) * damage_scale;
        (hit.knockback, hit.poise_damage) = (amount(window.knockback), amount(window.poise_damage));
        hit.tags = window.tags.clone();
        hit.friendly_fire = weapon.friendly_fire;
        hit.result =
            if matches!(found.touch.kind, Kind::Obstacle { .. }) { Outcome::Obstacle } else { Outcome::Pending };
        drop(hit);
        made
    }
}
