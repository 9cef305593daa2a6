//! The resolve stage: applies and announces what the sweeps found, in order of time.

use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use melee_core::defence::{Outcome, Reaction};
use melee_core::trace::Strike;

use super::contacts::{Kind, SAME_TIME, Touch};
use super::debug::Drawn;
use super::hold::Launch;
use super::tracker::{Control, Progress, SharedTracker, Tracker};
use super::{AttackTraceNotify, MeleeWeapon};
use crate::animation::{Playback, SharedObserver};
use crate::combo::{CombatMove, SharedFighter};
use crate::defence::{CombatHit, deliver};

use crate::support::{NodeRef, Recast, ToEngine, amount, id_of};
use crate::world::{Step, World};

pub struct Found {
    pub touch: Touch,
    pub weapon: NodeRef<MeleeWeapon>,
    pub strike: Strike,
    pub interval: Option<f64>,
    /// The time on the window's own clock.
    pub age: f64,
    pub clip_time: Option<f64>,
    /// What the wielder was doing when it struck, or launched the weapon.
    pub launch: Launch,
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
    pub source: Rc<Source>,
    pub opening: u32,
    pub happening: Happening,
}

/// A window as it was when it was swept.
pub struct Source {
    window: NodeRef<AttackTraceNotify>,
    tracker: SharedTracker,
    /// The clip that it follows, and what the mixer was playing.
    clip: Option<(StringName, SharedObserver, Playback)>,
}

impl Source {
    pub fn of(window: &AttackTraceNotify, tracker: &Tracker, progress: &Progress) -> Self {
        let clip = progress.clip.clone().filter(|_| tracker.control == Control::Clip && !progress.events.is_empty());
        let clip = clip.map(|(observer, clip)| (clip, observer.clone(), observer.borrow().playback()));
        Self { window: tracker.window, tracker: window.tracker.clone(), clip }
    }
}

/// Any handler may call or free anything, so every event looks its nodes up afresh, and no borrow
/// outlives a statement that runs a script.
pub fn resolve(world: &World, step: Step, mut timeline: Vec<Event>) {
    let rank = |event: &Event| match event.happening {
        Happening::Began => 0,
        Happening::Touched(_) => 1,
        Happening::Ticked => 2,
        Happening::Ended => 3,
    };
    let order = |event: &Event| (event.source.window.id(), event.opening, rank(event));
    timeline.sort_by(|a, b| a.time.total_cmp(&b.time).then_with(|| order(a).cmp(&order(b))));
    let mut resolver = Resolver { world, step, fallen: HashMap::new() };
    for event in timeline {
        event.source.tracker.borrow_mut().resolving = true;
        resolver.announce(&event);
        event.source.tracker.borrow_mut().resolving = false;
    }
    world.traces.debug.borrow_mut().draw(step.delta);
}

struct Resolver<'a> {
    world: &'a World,
    step: Step,
    /// When in this step a blade killed each of these vitals.
    fallen: HashMap<InstanceId, f32>,
}

impl Resolver<'_> {
    fn announce(&mut self, event: &Event) {
        let source = &event.source;
        let Some(window) = source.window.in_tree() else { return };
        let announced = source.tracker.borrow().announced;
        match &event.happening {
            Happening::Began if announced.is_some() => {}
            Happening::Began if self.is_cut_off(source, event.time) || !self.is_for_this_move(&window.bind()) => {
                AttackTraceNotify::end(&window)
            }
            Happening::Began => {
                source.tracker.borrow_mut().announced = Some(event.opening);
                AttackTraceNotify::announce_began(&window);
            }
            _ if announced != Some(event.opening) => {}
            _ if self.is_cut_off(source, event.time) => AttackTraceNotify::end(&window),
            Happening::Touched(found) => _ = self.touch(window, &source.tracker, found),
            Happening::Ticked => source.window.emit("ticked", &[]),
            Happening::Ended => AttackTraceNotify::end(&window),
        }
    }

    fn fighter_of(&self, tracker: &Tracker) -> Option<SharedFighter> {
        let binding = &tracker.binding;
        self.world.fighters.get(binding.wielder.id().or_else(|| binding.weapons.first()?.id()))
    }

    fn is_for_this_move(&self, window: &AttackTraceNotify) -> bool {
        let tracker = window.tracker.borrow();
        let current = || Some(StringName::from(&self.fighter_of(&tracker)?.borrow().actor.action().run()?.tuning.name));
        window.move_name.is_empty()
            || tracker.control != Control::Clip
            || current().is_some_and(|name| window.serves(&name))
    }

    /// Whether the wielder has died or been staggered, its weapons are off, or a handler has changed its
    /// clip. Blows at the same time trade.
    fn is_cut_off(&self, source: &Source, time: f32) -> bool {
        let tracker = source.tracker.borrow();
        let fallen = tracker.binding.fallen(self.world);
        let dead = fallen.is_some_and(|vitals| self.fallen.get(&vitals).is_none_or(|fell| time > fell + SAME_TIME));
        let left = source.clip.as_ref().is_some_and(|(clip, observer, playback)| {
            let has_left = |fighter: SharedFighter| fighter.borrow().has_left(clip, time - SAME_TIME);
            observer.borrow().playback() != *playback
                || tracker.control == Control::Clip && self.fighter_of(&tracker).is_some_and(has_left)
        });
        dead || left || !tracker.binding.is_armed()
    }

    fn touch(&mut self, window: Gd<AttackTraceNotify>, tracker: &SharedTracker, found: &Found) -> Option<()> {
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
        let ready = tracker
            .borrow()
            .hits
            .ready_at(id, found.strike, found.interval)
            .is_some_and(|ready| ready <= found.age + 1e-5);
        let hit = self.describe(&window, &weapon.bind(), found, damage_scale, id);
        match kind {
            Kind::Spared(reason) => _ = note(Err(reason)),
            Kind::Obstacle { bounces } if ready || *bounces => {
                tracker.borrow_mut().hits.record(id, found.strike, found.age);
                note(Ok(Outcome::Obstacle));
                let fighter = self.fighter_of(&tracker.borrow());
                if let Some(fighter) =
                    fighter.filter(|fighter| *bounces && fighter.borrow().actor.action().attack().is_some())
                {
                    fighter.borrow_mut().react(self.world, Reaction::Recoil, contact.time);
                }
                crate::feel::notice_hit(self.world, &hit);
                found.weapon.emit("obstacle_hit", vslice![hit]);
                self.world.emit("hit_resolved", vslice![hit]);
                let still_open = tracker.borrow().announced == Some(found.strike.opening);
                AttackTraceNotify::end(&handle.get().filter(|_| *bounces && still_open)?);
            }
            Kind::Target { receiver, .. } if ready => {
                let vitals = receiver.vitals().map(|vitals| vitals.instance_id());
                let outcome = deliver(Some(self.world), &hit, receiver, Some(contact.time));
                note(Ok(outcome));
                if outcome.spends_strike() {
                    tracker.borrow_mut().hits.record(id, found.strike, found.age);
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
        hit.attacker = weapon.holder().get().and_then(|holder| holder.recast()).into();
        (hit.target, hit.collider) = (found.touch.collider, found.touch.collider);
        (hit.weapon, hit.window) = (found.weapon, node.into());
        (hit.position, hit.normal, hit.direction) =
            (contact.point.engine(), contact.normal.engine(), contact.direction.engine());
        hit.time = self.step.time + f64::from(contact.time * self.step.delta);
        hit.clip_time = found.clip_time.unwrap_or(-1.0);
        hit.strike_index = if found.interval.is_some() {
            window.tracker.borrow().hits.count(target, found.strike)
        } else {
            found.strike.index
        };
        hit.damage = amount(window.damage)
            * amount(weapon.damage_scale)
            * damage_scale
            * found.launch.attack.map_or(1.0, |attack| attack.1);
        hit.attack = found.launch.attack.and_then(|attack| CombatMove::from_source(attack.0));
        (hit.unblockable, hit.unparryable, hit.undodgeable) =
            (window.unblockable, window.unparryable, window.undodgeable);
        hit.direct = weapon.is_carried();
        hit.team = found.launch.team;
        hit.hit_stop_time = weapon.body().filter(|_| hit.direct).map_or(0.0, |body| body.bind().hit_stop_time);
        (hit.knockback, hit.poise_damage) = (amount(window.knockback), amount(window.poise_damage));
        hit.tags = window.tags.clone();
        hit.friendly_fire = weapon.friendly_fire;
        hit.result =
            if matches!(found.touch.kind, Kind::Obstacle { .. }) { Outcome::Obstacle } else { Outcome::Pending };
        drop(hit);
        made
    }
}
