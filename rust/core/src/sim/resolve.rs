//! The resolve phase: applies and announces what the sweeps found, in order of time.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::contacts::{SAME_TIME, Touch, TouchKind};
use super::online::{HeldBlow, Rebound};
use super::window::WindowControl;
use super::{Arena, Event, Hit, HitEvent, Host, Launch, Simulation, WindowSetup, WindowState, deliver};
use crate::defence::{Blow, Outcome, Reaction};
use crate::id::Id;
use crate::trace::Strike;

pub(super) struct Found {
    pub touch: Touch,
    pub weapon: Id,
    pub strike: Strike,
    pub interval: Option<f64>,
    /// The time on the window's own clock.
    pub age: f64,
    pub clip_time: Option<f64>,
    /// What the wielder was doing when it struck, or launched the weapon.
    pub launch: Launch,
    /// The sweep in the debug view.
    pub drawing: Option<u64>,
}

pub(super) enum Happening {
    Began,
    Touched(Box<Found>),
    /// With the other weapon's touch.
    Clashed(Box<Found>, Box<WindowMoment>),
    Ticked,
    Ended,
}

/// Something that a window did within a step.
pub(super) struct WindowMoment {
    /// A fraction of the step.
    pub time: f32,
    pub window: Id,
    /// Where the window was in its table.
    pub place: usize,
    /// The mixer that it follows, and that one's count of interruptions when it was swept.
    pub mixer: Option<(Id, u32)>,
    pub opening: u32,
    pub happening: Happening,
}

impl WindowMoment {
    /// Targets that one window touches at once come in the order of their places along X, Y and Z.
    fn compare(&self, other: &Self) -> Ordering {
        let order = |moment: &Self| {
            let (rank, touch) = match &moment.happening {
                Happening::Began => (0, None),
                Happening::Touched(found) | Happening::Clashed(found, _) => (1, Some(&found.touch)),
                Happening::Ticked => (2, None),
                Happening::Ended => (3, None),
            };
            ((moment.place, moment.opening, rank), touch.map(|it| it.contact.point).unwrap_or_default().to_array())
        };
        self.time.total_cmp(&other.time).then_with(|| {
            let (own, other) = (order(self), order(other));
            own.0
                .cmp(&other.0)
                .then_with(|| own.1.iter().zip(other.1).fold(Ordering::Equal, |all, (a, b)| all.then(a.total_cmp(&b))))
        })
    }
}

/// What is to be done about a moment, as things stand when its turn comes.
enum Ruling {
    Begin,
    End,
    Proceed,
}

/// When in this step a blade killed each target.
pub(super) type Fallen = FxHashMap<Id, f32>;

impl Simulation {
    fn rule_on(&mut self, moment: &WindowMoment, fallen: &Fallen) -> Option<Ruling> {
        let window = self.windows.get(&moment.window)?;
        let begins = matches!(moment.happening, Happening::Began);
        (window.announced == (!begins).then_some(moment.opening)).then_some(())?;
        let ruling = match moment.happening {
            _ if self.is_cut_off(window, moment, fallen) => Ruling::End,
            Happening::Began if self.is_for_this_move(window) => Ruling::Begin,
            Happening::Began | Happening::Ended => Ruling::End,
            _ => Ruling::Proceed,
        };
        let window = &mut self.windows[&moment.window];
        window.announced = if matches!(ruling, Ruling::Begin) { Some(moment.opening) } else { window.announced };
        window.setup.resolving = true;
        Some(ruling)
    }

    pub(super) fn is_open_for(&self, moment: &WindowMoment, fallen: &Fallen) -> bool {
        let window = self.windows.get(&moment.window).filter(|it| it.announced == Some(moment.opening));
        window.is_some_and(|window| !self.is_cut_off(window, moment, fallen))
    }

    fn is_for_this_move(&self, window: &WindowState) -> bool {
        let WindowSetup { tuning, links, .. } = &window.setup;
        let current = || self.fighters.get(&links.fighter()?)?.actor.action().run();
        tuning.move_name.is_empty()
            || window.control != WindowControl::Clip
            || current().is_some_and(|run| tuning.serves(&run.definition.name))
    }

    /// Whether the wielder has died or been staggered, its weapons are off, or a handler has changed its clip. Blows
    /// at the same time trade.
    fn is_cut_off(&self, window: &WindowState, moment: &WindowMoment, fallen: &Fallen) -> bool {
        let dead =
            self.fallen(window).is_some_and(|it| fallen.get(&it).is_none_or(|fell| moment.time > fell + SAME_TIME));
        let left = moment.mixer.is_some_and(|(mixer, interruptions)| {
            let fighter = window.setup.links.fighter().and_then(|id| self.fighters.get(&id));
            self.playbacks.get(&mixer).is_some_and(|it| it.setup.interruptions != interruptions)
                || window.control == WindowControl::Clip
                    && fighter.is_some_and(|it| it.has_left(&window.setup.tuning.clip, moment.time - SAME_TIME))
        });
        dead || left || !self.is_armed(window)
    }

    /// The hit of a touch on `target` at a world `time`, and whether the strike may hit that now.
    pub(super) fn describe(
        &self,
        id: Id,
        found: &Found,
        target: Id,
        damage_scale: f32,
        time: f64,
    ) -> Option<(Hit, bool)> {
        let (window, weapon) = (self.windows.get(&id)?, self.weapons.get(&found.weapon).filter(|it| it.setup.live)?);
        let (tuning, holder, hold) = (&window.setup.tuning, weapon.setup.holder, weapon.setup.hold);
        let (Touch { contact, collider, .. }, direct) = (&found.touch, hold.is_carried());
        let move_scale = found.launch.attack.map_or(1.0, |attack| attack.1) * self.status_damage_scale(holder);
        let hit = Hit {
            attacker: holder,
            target: Some(*collider),
            collider: Some(*collider),
            weapon: Some(found.weapon),
            window: Some(id),
            attack: found.launch.attack.map(|attack| attack.0),
            position: contact.point,
            normal: contact.normal,
            direction: contact.direction,
            time,
            clip_time: found.clip_time,
            strike_index: found.interval.map_or(found.strike.index, |_| window.hits.count(target, found.strike)),
            blow: Blow {
                damage: tuning.blow.damage * weapon.setup.tuning.damage_scale * damage_scale * move_scale,
                team: found.launch.team,
                line: found.launch.line,
                friendly_fire: weapon.setup.tuning.friendly_fire,
                ..tuning.blow
            },
            knockback: tuning.knockback,
            hit_stop_time: holder
                .filter(|_| direct)
                .and_then(|it| self.body(it))
                .map_or(0.0, |it| it.setup.tuning.hit_stop_time),
            direct,
            ..Hit::default()
        };
        let ready = window.hits.ready_at(target, found.strike, found.interval);
        Some((hit, ready.is_some_and(|ready| ready <= found.age + 1e-5)))
    }

    pub(super) fn spend_strike(&mut self, window: Id, target: Id, found: &Found) {
        self.windows.get_mut(&window).into_iter().for_each(|it| it.hits.record(target, found.strike, found.age));
    }

    /// A blade meets a dodging fighter in step after step.
    fn is_first_dodge(&mut self, window: Id, target: Id, found: &Found) -> bool {
        let Some(WindowState { dodges, .. }) = self.windows.get_mut(&window) else { return false };
        dodges.keep(found.strike.opening, |_| true);
        let is_first = dodges.ready_at(target, found.strike, found.interval).is_some_and(|ready| ready <= found.age);
        is_first.then(|| dodges.record(target, found.strike, found.age)).is_some()
    }

    /// A window's weapon has bounced off a wall or another blade at a fraction of the step.
    pub(super) fn recoil(&mut self, window: Id, at: f32, host: &dyn Host) {
        let id = self
            .windows
            .get(&window)
            .and_then(|it| it.setup.links.fighter())
            .filter(|it| !self.local.online.is_puppet(*it));
        let fighter = id.and_then(|id| self.fighters.get_index_of(&id));
        id.map(|id| self.note_jolt(id, Rebound::Recoil(at)));
        if let Some(index) = fighter.filter(|index| self.fighters[*index].actor.action().attack().is_some()) {
            self.with_moves(index, host, |actor, moves| actor.react(Reaction::Recoil, moves, at));
        }
    }
}

impl Arena<'_> {
    /// Any handler may call or free anything, so every moment is checked afresh. The step began at `time`.
    pub(super) fn resolve(self, time: f64, delta: f32, mut timeline: Vec<WindowMoment>) {
        timeline.sort_by(WindowMoment::compare);
        let mut fallen = Fallen::default();
        for moment in &timeline {
            let Some(ruling) = self.phase(|sim| sim.rule_on(moment, &fallen)) else { continue };
            let window = moment.window;
            match (ruling, &moment.happening) {
                (Ruling::Begin, _) => self.announce_began(window),
                (Ruling::End, _) => self.end_window(window),
                (_, Happening::Touched(found)) => {
                    self.touch(window, found, time + f64::from(moment.time * delta), &mut fallen)
                }
                (_, Happening::Clashed(found, answer)) => {
                    self.clash(window, found, answer, time + f64::from(moment.time * delta), &fallen);
                }
                _ => self.host.announce(Event::WindowTicked(window)),
            }
            self.fight.edit(|sim| sim.windows.get_mut(&window).into_iter().for_each(|it| it.setup.resolving = false));
        }
    }

    /// Ends a window, unless a handler has done so, or opened it anew.
    pub(super) fn end_opening(self, window: Id, opening: u32) {
        if self.fight.read(|sim| sim.windows.get(&window).is_some_and(|it| it.announced == Some(opening))) {
            self.end_window(window);
        }
    }

    fn touch(self, window: Id, found: &Found, time: f64, fallen: &mut Fallen) {
        let (Touch { contact, collider, kind }, weapon) = (&found.touch, found.weapon);
        let (target, damage_scale) = match kind {
            TouchKind::Target { receiver, damage_scale } => (receiver.node, *damage_scale),
            _ => (*collider, 1.0),
        };
        let described = self.fight.read(|sim| sim.describe(window, found, target, damage_scale, time));
        let Some((hit, ready)) = described.filter(|_| self.host.is_in_scene(target)) else { return };
        let draw = |outcome| _ = found.drawing.map(|it| self.host.draw_contact(it, target, contact.point, outcome));
        match *kind {
            TouchKind::Spared(reason) => draw(Err(reason)),
            TouchKind::Obstacle { bounces } if ready || bounces => {
                draw(Ok(Outcome::Obstacle));
                let new = self.fight.edit(|sim| {
                    sim.spend_strike(window, target, found);
                    bounces.then(|| sim.recoil(window, contact.time, self.host));
                    sim.local.replays.is_new([Some(window), Some(target)], sim.steps, self.host.tick())
                });
                let object = self.host.make_hit(&Hit { outcome: Outcome::Obstacle, ..hit });
                object.announce(HitEvent::MetObstacle { weapon, new });
                bounces.then(|| self.end_opening(window, found.strike.opening));
            }
            TouchKind::Target { .. } if ready && self.fight.read(|sim| sim.local.online.is_client()) => {
                self.foresee(hit, target, found);
            }
            TouchKind::Target { receiver, .. } if ready => {
                let blow = self.fight.edit(|sim| {
                    let (hit, opening) = (sim.roll_critical(weapon, hit), found.strike.opening);
                    let blow = sim.hold(
                        HeldBlow { hit, receiver, opening, projectile: None, step: 0 },
                        contact.time,
                        self.host,
                    );
                    blow.or_else(|| (sim.spend_strike(window, target, found), None).1)
                });
                let Some(object) = blow.map(|blow| self.host.make_hit(&blow.hit)) else { return };
                let outcome = deliver(Some(self), &*object, receiver, Some(contact.time));
                draw(Ok(outcome));
                if outcome.spends_strike() {
                    self.fight.edit(|sim| sim.spend_strike(window, target, found));
                }
                if outcome == Outcome::Dodged
                    && self.fight.edit(|sim| sim.is_first_dodge(window, target, found))
                    && self.announce_dodged(&*object, contact.time)
                {
                    // A blade that this slows would still be there when the dodge ends.
                    self.fight.edit(|sim| sim.spend_strike(window, target, found));
                }
                fallen.extend((outcome == Outcome::Killed).then_some((target, contact.time)));
                if outcome.landed() {
                    self.announce_hit(&*object, HitEvent::Landed { weapon });
                }
            }
            _ => {}
        }
    }
}
