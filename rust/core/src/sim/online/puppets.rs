//! Has a client's fighters stand and act as the server's frames say, for the step that its screen shows.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Vec3};

use super::portrait::{Flag, GAITS, Gear, Mood};
use super::roles::decode;
use super::server::SELDOM;
use crate::action::{Action, Gaze};
use crate::id::{Id, Table};
use crate::movement::{Facing, Hull, MotorEvents, flat};
use crate::net::{BetweenFrames, Figure, FigureField, Tracks};
use crate::sim::{Body, BodyMove, Event, Fighter, Host, Simulation};

/// A fighter that goes this many metres, and this many more for each step, between two frames was put there.
const LEAP: (f32, f32) = (1.5, 0.5);

/// What a client remembers of one fighter in the frames.
#[derive(Default)]
pub(super) struct Puppet {
    /// The node that it was last shown on.
    node: Id,
    /// Steps by which it is shown later than the rest, so that a far one too has a frame on either side.
    lag: f32,
    action: (i32, Action),
    /// With the weapon that it names.
    gear: (i32, Option<Id>),
    mind: Option<i32>,
}

/// What is left to do with no borrow.
#[derive(Default)]
pub(super) struct Aftermath {
    pub moves: Vec<(Id, BodyMove)>,
    pub events: Vec<Event>,
}

fn place_of(figure: &Figure) -> Vec3 {
    [FigureField::X, FigureField::Y, FigureField::Z].map(|field| figure.get(field)).into()
}

fn blend(moment: &BetweenFrames, field: FigureField) -> f32 {
    moment.before.get(field) + (moment.after.get(field) - moment.before.get(field)) * moment.share()
}

/// The frame whose action is under way, and the time of that.
fn acting<'a>(moment: &BetweenFrames<'a>, tick: f32) -> (&'a Figure, f32) {
    let BetweenFrames { before, after, since, until } = *moment;
    let begun = after.get(FigureField::Time) - after.get(FigureField::Rate) * until * tick;
    let is_same = before[FigureField::Serial] == after[FigureField::Serial] && before[FigureField::Action] != 0;
    match () {
        () if until == 0.0 => (after, after.get(FigureField::Time)),
        () if is_same && after[FigureField::Action] != 0 => (before, blend(moment, FigureField::Time)),
        () if after[FigureField::Action] != 0 && begun > 0.0 && since > 0.0 => (after, begun),
        () => (before, before.get(FigureField::Time) + before.get(FigureField::Rate) * since * tick),
    }
}

impl Body {
    /// Stands as it did at a moment.
    fn stand_as(
        &mut self,
        id: Id,
        moment: &BetweenFrames,
        delta: f32,
        host: &dyn Host,
    ) -> Option<(BodyMove, MotorEvents)> {
        let (reading, figure) = (host.read_body(id)?, if moment.share() < 0.5 { moment.before } else { moment.after });
        let (from, to) = (place_of(moment.before), place_of(moment.after));
        let has_leapt = from.distance(to) > LEAP.0 + LEAP.1 * (moment.since + moment.until);
        let position = if has_leapt { place_of(figure) } else { from.lerp(to, moment.share()) };
        let turn = (moment.after.get(FigureField::Yaw) - moment.before.get(FigureField::Yaw) + PI).rem_euclid(TAU) - PI;
        let facing = Vec3::NEG_Z.rotate_y(moment.before.get(FigureField::Yaw) + turn * moment.share());
        let velocity = Vec3::from(
            [FigureField::SpeedX, FigureField::SpeedY, FigureField::SpeedZ].map(|field| blend(moment, field)),
        );
        let gait = GAITS.get(figure[FigureField::Flags] as usize & 7).copied().unwrap_or_default();
        let moved = position - Vec3::from(reading.frame.translation);
        let leapt = moved.length() > LEAP.0;
        let matrix3 = Facing::turned(reading.frame.matrix3, self.facing(&reading.frame), facing);
        let events = self.motor.stand_as((position, facing, velocity), gait, Flag::OnFloor.is_set(figure), delta);
        self.motor.position_delta *= f32::from(!leapt);
        self.motor.sprinting = Flag::Sprinting.is_set(figure);
        self.intent = flat(velocity).normalize_or_zero() * if Flag::Strolling.is_set(figure) { 0.5 } else { 1.0 };
        let steering = &mut self.steering;
        (steering.strafing, steering.solid) = (Flag::Strafing.is_set(figure), Flag::Solid.is_set(figure));
        (steering.walk, steering.pace) =
            (Flag::Walks.is_set(figure).into(), (figure.get(FigureField::Pace) + 1.0).max(0.0));
        self.age = self.age.wrapping_add(1);
        if self.hull.radius == 0.0 || self.age.is_multiple_of(64) {
            self.hull = Hull::default();
            self.measure(id, &reading, host);
        }
        self.member = self.member_at(id, self.hull, &reading, position, Vec3::ZERO);
        let frame = Some(Affine3A { matrix3, translation: position.into() }).filter(|it| *it != reading.frame);
        Some((BodyMove { frame, velocity: Some(velocity).filter(|it| *it != reading.velocity), leapt }, events))
    }
}

impl Puppet {
    fn act(
        &mut self,
        fighter: &mut Fighter,
        (figure, time): (&Figure, f32),
        delta: f32,
        action: impl FnOnce() -> Option<Action>,
    ) {
        if self.action.0 != figure[FigureField::Action] {
            self.action = (figure[FigureField::Action], action().unwrap_or_default());
        }
        let (mut action, shown) = (self.action.1.clone(), fighter.actor.action().run());
        let loops = action.loops();
        if let Some(run) = action.run_mut() {
            let end = if loops { f64::INFINITY } else { run.definition.clip.length };
            (run.serial, run.rate) =
                (figure[FigureField::Serial].cast_unsigned(), figure.get(FigureField::Rate).max(0.0).into());
            let from = shown.filter(|it| it.serial == run.serial).map(|it| it.time);
            run.time = f64::from(time).min(end).max(from.unwrap_or(0.0));
            run.from = from.unwrap_or(run.time - 3.0 * run.rate * f64::from(delta)).max(0.0);
        }
        if let (Action::Dodge { direction, .. }, Some(body)) = (&mut action, &fighter.body) {
            *direction = flat(body.motor.position_delta).normalize_or(body.motor.facing.now);
        }
        let delta = if Flag::Stopped.is_set(figure) { 0.0 } else { delta };
        fighter.actor.mimic(action, Flag::Victim.is_set(figure), delta);
        fighter.setup.told_tilt = Some(figure.get(FigureField::Tilt).clamp(-PI, PI));
    }
}

impl Simulation {
    fn wear(&mut self, id: Id, gear: Gear) -> Option<()> {
        self.arm(id, gear.weapon);
        let Fighter { actor, body, .. } = self.fighters.get_mut(&id)?;
        (actor.stance, actor.line) = (gear.stance, gear.line);
        let body = body.as_mut()?;
        body.put_away = gear.put_away;
        body.look((gear.eye_height != 0.0).then(|| Gaze { height: gear.eye_height, ..Gaze::default() }));
        Some(())
    }

    /// Nothing has changed for a client that `is_first` told.
    fn take_mood(&mut self, id: Id, now: Mood, is_first: bool, events: &mut Vec<Event>) -> Option<()> {
        let brain = self.brains.get_mut(&id)?;
        let (state, target) = (std::mem::replace(&mut brain.mind.state, now.state.clone()), brain.mind.target);
        let phase = now.phase.min(brain.setup.phases.len());
        brain.mind.target = now.target;
        if std::mem::replace(&mut brain.phase, phase) != phase {
            events.push(Event::PhaseChanged { brain: id, phase, is_restored: is_first });
        }
        events.extend((target != now.target).then_some(Event::TargetChanged {
            brain: id,
            previous: target,
            current: now.target,
        }));
        events.extend((state != now.state).then_some(Event::StateChanged {
            brain: id,
            previous: state,
            current: now.state,
        }));
        Some(())
    }

    fn show_puppet(
        &mut self,
        puppet: &mut Puppet,
        moment: &BetweenFrames,
        tracks: &Tracks,
        delta: f32,
        host: &dyn Host,
        outcome: &mut Aftermath,
    ) -> Option<()> {
        let (id, keys, acting) = (puppet.node, host.shared_keys(false), acting(moment, host.tick_length()));
        let word = |field| tracks.word(acting.0[field]);
        // News of a weapon that was picked up may come after the frame that has it in hand.
        let is_misarmed = self.body(id).is_some_and(|it| it.wanted_weapon != puppet.gear.1 && it.age.is_multiple_of(4));
        if puppet.gear.0 != acting.0[FigureField::Gear] || is_misarmed {
            let gear = word(FigureField::Gear).and_then(|it| decode::<Gear>(&keys, it));
            puppet.gear = (acting.0[FigureField::Gear], gear.as_ref().and_then(|it| it.weapon));
            gear.map(|gear| self.wear(id, gear));
        }
        if let Some(it) = self.vitals.get_mut(&id).map(|row| &mut row.vitals) {
            for (pool, field) in [(&mut it.stamina, FigureField::Stamina), (&mut it.posture, FigureField::Posture)] {
                pool.set(pool.max() * (1.0 - blend(moment, field)));
            }
        }
        let fighter = self.fighters.get_mut(&id)?;
        if let Some(body) = &mut fighter.body {
            let (to, events) = body.setup.running.then(|| body.stand_as(id, moment, delta, host))??;
            outcome.moves.push((id, to));
            outcome.events.extend(events.is_news().then_some(Event::Moved { body: id, events }));
            if let Some(looking) = body.looking.as_mut().filter(|_| Flag::Looking.is_set(acting.0)) {
                looking.gaze.face(body.motor.facing.now);
                looking.gaze.pitch = blend(moment, FigureField::Pitch).clamp(-PI / 2.0, PI / 2.0);
                looking.is_followed = Flag::GazeFollowed.is_set(acting.0);
            }
        }
        puppet.act(fighter, acting, delta, || decode(&keys, word(FigureField::Action)?));
        Some(())
    }

    pub(super) fn show_puppets(&mut self, delta: f32, host: &dyn Host) -> Option<Aftermath> {
        let (settings, keys, mut outcome) = (self.local.online.settings, host.shared_keys(false), Aftermath::default());
        let client = self.local.online.client.as_mut()?;
        let (tracks, mut puppets, view) =
            (std::mem::take(&mut client.tracks), std::mem::take(&mut client.puppets), client.clock.view());
        let eyes = Vec::from_iter(client.prediction.fighters().filter_map(|id| host.position(id)));
        let brains = std::cell::OnceCell::new();
        for (number, track) in &tracks.all {
            let (id, puppet) = (keys.id(track.key), puppets.entry(*number).or_default());
            if !self.fighters.contains_key(&id) && !host.is_in_scene(id) {
                continue;
            }
            if puppet.node != id || !self.local.online.is_puppet(id) {
                *puppet = Puppet { node: id, ..Puppet::default() };
            }
            let newest = place_of(track.at(u64::MAX).after);
            let is_far = !eyes.is_empty() && eyes.iter().all(|eye| eye.distance(newest) > settings.near_distance);
            puppet.lag = (puppet.lag + if is_far { 0.5 } else { -0.5 }).min(settings.steps_in(SELDOM) as f32).max(0.0);
            let moment = track.at(view.saturating_sub(puppet.lag as u64));
            if !self.local.online.is_puppet(id) {
                continue;
            }
            self.show_puppet(puppet, &moment, &tracks, delta, host, &mut outcome);
            let mind = if moment.until == 0.0 { moment.after } else { moment.before }[FigureField::Mind];
            let before = puppet.mind.replace(mind);
            if before != Some(mind)
                && let Some(mood) = tracks.word(mind).and_then(|it| decode(&keys, it))
            {
                let all = || {
                    self.brains
                        .iter()
                        .filter_map(|(id, it)| Some((self.driven_by(it, host)?, *id)))
                        .collect::<Table<Id>>()
                };
                let brain = brains.get_or_init(all).get(&id).copied();
                brain.map(|brain| self.take_mood(brain, mood, before.is_none(), &mut outcome.events));
            }
        }
        let client = self.local.online.client.as_mut()?;
        (client.tracks, client.puppets) = (tracks, puppets);
        Some(outcome)
    }
}
