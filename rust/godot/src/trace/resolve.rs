//! The resolve stage: applies and announces what the sweeps found, in order of time.

use std::collections::HashMap;

use godot::prelude::*;
use melee_core::Id;
use melee_core::defence::{Outcome, Reaction};
use melee_core::trace::Strike;

use super::contacts::{Kind, SAME_TIME, Touch};
use super::debug::Drawn;
use super::tracker::Control;
use super::{AttackTraceNotify, MeleeWeapon};
use crate::animation::{Playback, SharedObserver};
use crate::combo::{CombatMove, SharedFighter};
use crate::defence::{CombatHit, deliver};
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, Recast, ToEngine, amount, holds, id_of};
use crate::world::{Step, World};
use godot::obj::WithBaseField;

pub struct Found {
    pub touch: Touch,
    pub weapon: NodeRef<MeleeWeapon>,
    pub strike: Strike,
    pub interval: Option<f64>,
    /// The time on the window's own clock.
    pub age: f64,
    pub clip_time: Option<f64>,
    /// The move that the wielder was in, and its factor on damage.
    pub attack: Option<(Id, f32)>,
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
            Happening::Began if self.is_cut_off(&window, event.time) || !self.is_for_this_move(&window.bind()) => {
                AttackTraceNotify::end(&mut window)
            }
            Happening::Began => {
                window.bind_mut().tracker.announced = Some(event.opening);
                AttackTraceNotify::announce_began(&window);
            }
            _ if announced != Some(event.opening) => {}
            _ if self.is_cut_off(&window, event.time) => AttackTraceNotify::end(&mut window),
            Happening::Touched(found) => _ = self.touch(window, found),
            Happening::Ticked => event.window.emit("ticked", &[]),
            Happening::Ended => AttackTraceNotify::end(&mut window),
        }
    }

    fn fighter_of(&self, window: &AttackTraceNotify) -> Option<SharedFighter> {
        let binding = &window.tracker.binding;
        self.world.fighters.get(binding.wielder.id().or_else(|| binding.weapons.first()?.id()))
    }

    fn is_for_this_move(&self, window: &AttackTraceNotify) -> bool {
        let current = || Some(StringName::from(&self.fighter_of(window)?.borrow().actor.action().run()?.tuning.name));
        window.move_name.is_empty()
            || window.tracker.control != Control::Clip
            || current().is_some_and(|name| window.serves(&name))
    }

    /// Whether the wielder has died or been staggered, its weapons are off, or a handler has changed its
    /// clip. Blows at the same time trade.
    fn is_cut_off(&self, window: &Gd<AttackTraceNotify>, time: f32) -> bool {
        let dead = window.bind().tracker.wielder_vitals(self.world).is_some_and(|vitals| {
            vitals.bind().is_dead() && self.fallen.get(&vitals.instance_id()).is_none_or(|fell| time > fell + SAME_TIME)
        });
        let state = window.bind();
        let left = state.tracker.control == Control::Clip
            && self
                .fighter_of(&state)
                .is_some_and(|fighter| fighter.borrow().has_left(&state.animation, time - SAME_TIME));
        dead || left
            || !state.is_armed()
            || self
                .playbacks
                .get(&window.instance_id())
                .is_some_and(|(observer, playback)| observer.borrow().playback() != *playback)
    }

    fn touch(&mut self, mut window: Gd<AttackTraceNotify>, found: &Found) -> Option<()> {
        let Touch { contact, collider, kind } = &found.touch;
        let weapon = found.weapon.in_tree().filter(|weapon| weapon.bind().is_live())?;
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
                if let Some(fighter) = self
                    .fighter_of(&window.bind())
                    .filter(|fighter| *bounces && fighter.borrow().actor.action().attack().is_some())
                {
                    fighter.borrow_mut().react(self.world, Reaction::Recoil, contact.time);
                }
                crate::feel::notice_hit(self.world, &hit);
                found.weapon.emit("obstacle_hit", vslice![hit]);
                self.world.emit("hit_resolved", vslice![hit]);
                let still_open =
                    |window: &Gd<AttackTraceNotify>| window.bind().tracker.announced == Some(found.strike.opening);
                AttackTraceNotify::end(&mut handle.get().filter(|window| *bounces && still_open(window))?);
            }
            Kind::Target { receiver, .. } if ready => {
                let vitals = receiver.vitals().map(|vitals| vitals.instance_id());
                let outcome = deliver(Some(self.world), &hit, receiver, Some(contact.time));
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
        hit.strike_index =
            if found.interval.is_some() { window.tracker.hits.count(target, found.strike) } else { found.strike.index };
        hit.damage = amount(window.damage)
            * amount(weapon.damage_scale)
            * damage_scale
            * found.attack.map_or(1.0, |attack| attack.1);
        hit.attack = found.attack.and_then(|attack| CombatMove::from_source(attack.0));
        (hit.unblockable, hit.unparryable, hit.undodgeable) =
            (window.unblockable, window.unparryable, window.undodgeable);
        let holder = weapon.holder().get();
        hit.direct = holder.as_ref().is_some_and(|holder| holds(holder, &weapon.to_gd()));
        let body = holder.and_then(|holder| holder.recast::<CombatCharacterBody>());
        hit.hit_stop_time = body.filter(|_| hit.direct).map_or(0.0, |body| body.bind().hit_stop_time);
        (hit.knockback, hit.poise_damage) = (amount(window.knockback), amount(window.poise_damage));
        hit.tags = window.tags.clone();
        hit.friendly_fire = weapon.friendly_fire;
        hit.result =
            if matches!(found.touch.kind, Kind::Obstacle { .. }) { Outcome::Obstacle } else { Outcome::Pending };
        drop(hit);
        made
    }
}
