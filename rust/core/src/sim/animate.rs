//! The animate phase: picks each fighter's clip.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Arena, Body, Fighter, Host, Presence, Showing, Simulation};
use crate::action::{Action, Actor, Clip, ClipCue, GaitClip, Phase, Run, Stride, Takes, Tilt, heading};
use crate::defence::Side;
use crate::id::{Id, Name};
use crate::movement::{Locomotion, flat};
use crate::trace::{Playback, Playhead};

/// Seconds that a mixer of the game's gets to begin a clip.
const START_TIME: f32 = 0.5;
/// Seconds of cross-fade into an attack on such a mixer.
const LENT_BLEND: f32 = 0.05;

/// What a fighter's mixer shows.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Display {
    pub cue: Option<ClipCue>,
    pub takes: Takes,
    /// The serial of the action that the cue is for, or `None` for locomotion.
    serial: Option<u32>,
    /// The action as it was in the last step, and whether its clip had ended.
    last: (Phase, bool),
    heading: Side,
    count: u32,
    lent: Option<Lent>,
    /// The clip of an attack that is over, for as long as a mixer of the game's plays on with it.
    pub abandoned: Option<Name>,
}

/// An attack on a mixer of the game's.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Lent {
    take: u32,
    /// Where it was last seen, once it has begun.
    position: Option<f64>,
    age: f32,
}

/// How far a fighter and its target reach below and above their origins, for one attack.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Heights {
    of: (u32, Id),
    spans: Option<[[f32; 2]; 2]>,
}

impl Display {
    /// Whether the action is the one of the last step.
    pub fn has_shown(&self, action: &Action) -> bool {
        self.last.0 == action.phase() && self.serial == action.run().map(|run| run.serial)
    }

    /// The action that it shows goes on under another serial.
    pub fn renumber(&mut self, from: u32, to: u32) {
        self.serial = self.serial.map(|serial| if serial == from { to } else { serial });
    }

    pub fn forget_mixer(&mut self) {
        (self.takes, self.lent, self.abandoned) = Default::default();
    }

    /// Where a mixer of the game's has the current attack. `None` if the game has played something else.
    pub fn clock(&mut self, actor: &Actor, playback: Option<&Playback>, delta: f32) -> Option<f64> {
        let shown = actor.action().attack().is_some_and(|run| Some(run.serial) == self.serial);
        let Some((lent, cue)) = self.lent.as_mut().zip(self.cue.as_ref()).filter(|_| shown) else { return Some(0.0) };
        let (playhead, length) = (playback?.playhead(&cue.clip), cue.length);
        lent.age += delta;
        let early = f64::from(lent.age + delta) * cue.rate.max(1.0) * 2.0;
        let played_out = playhead.and_then(|it| it.segments().last()).is_some_and(|last| last.to >= length - 1e-4);
        let position = match (playhead.and_then(Playhead::position), lent.position) {
            (_, Some(last)) if last >= length => length,
            // A position from far on belongs to the last time that this clip was played.
            (Some(position), None) if position <= early => position,
            (Some(position), Some(last)) if position >= last => position,
            // It has looped.
            (Some(_), Some(_)) => length,
            (None, Some(_)) if played_out => length,
            (_, None) if lent.age < START_TIME => return Some(0.0),
            _ => return None,
        };
        Some(*lent.position.insert(position))
    }

    /// Makes `clip` the cue, from its start if it is not the cue already.
    fn select(&mut self, clip: &Clip, action: &Action, serial: Option<u32>, looping: bool, blend: f32) -> &mut ClipCue {
        let same =
            self.serial == serial && (serial.is_some() || self.cue.as_ref().is_some_and(|it| it.clip == clip.name));
        self.count = self.count.wrapping_add(u32::from(!same || self.cue.is_none()));
        let (angle, legs) =
            self.cue.take_if(|_| !same).map(|last| (last.tilt.at(last.time), last.legs)).unwrap_or_default();
        self.serial = serial;
        self.cue.get_or_insert_with(|| ClipCue {
            clip: clip.name.clone(),
            take: self.count,
            length: clip.length,
            looping,
            blend: blend.into(),
            from: 0.0,
            time: 0.0,
            rate: 1.0,
            tilt: Tilt::new(angle, action.attack().map(|run| &*run.definition)),
            carriage: None,
            legs,
        })
    }

    /// The clip for a body's legs. A `dash` is a velocity that shows as a run.
    fn gait<'a>(&mut self, body: &'a Body, dash: Option<Vec3>, is_acting: bool) -> Option<(GaitClip<'a>, f64)> {
        let (clips, tuning, mut motor) = (body.setup.clips.as_ref()?, &body.setup.tuning.movement, &body.motor);
        let (velocity, strafing) = (dash.unwrap_or(flat(motor.velocity)), body.steering.strafing);
        self.heading = if strafing || is_acting || body.looking.is_some() {
            heading(self.heading, motor.facing.now, velocity)
        } else {
            Side::Front
        };
        let slow = velocity.length() < tuning.strafe_speed * 1.1 && (is_acting || body.intent.length() < 0.6);
        let mut dashing = dash.map(|_| *motor);
        if let Some(dashing) = &mut dashing {
            dashing.gait.state = Locomotion::Run;
            motor = dashing;
        }
        let gait = clips.of_gait(motor, tuning, self.heading, slow || strafing);
        Some((gait, (gait.rate(velocity.length()) * body.steering.pace).into()))
    }

    /// What the legs of a body that is in an action are to show. They go on from a gait that is showing.
    fn stride(&mut self, id: Id, body: &Body, host: &dyn Host) -> Option<Stride> {
        (body.steering.walk > 0.0 && body.motor.gait.state == Locomotion::Run).then_some(())?;
        let (gait, rate) = self.gait(body, None, true)?;
        let shown = self.cue.as_ref().filter(|cue| self.serial.is_none() && cue.clip == *gait.name);
        let (time, weight) = shown.map_or((0.0, 0.0), |cue| (cue.time, 1.0));
        Some(Stride {
            clip: gait.name.clone(),
            length: host.clip_length(id, gait.name, false)?,
            time,
            rate,
            moved: 0.0,
            weight,
        })
    }
}

/// The next step of a clip that was `shown` up to a time. It waits for a clock that has gone back. A reaction that is
/// heard of late hurries after its clock from the start, and an attack is where its blade has to be.
fn eased(shown: f64, run: &Run, action: &Action) -> (f64, f64) {
    const HURRY: f64 = 2.5;
    const MOST_BEHIND: f64 = 0.4;
    let from = shown.max(run.from - MOST_BEHIND);
    let step = (run.time - run.from).max(if run.is_over() { 0.02 } else { 0.0 });
    let hurries = matches!(action.phase(), Phase::Stagger | Phase::Dead | Phase::Guard);
    (from, if hurries { run.time.min(from + step * HURRY) } else { run.time }.max(from))
}

impl Body {
    /// A gait's mean rate over the next seconds, against its rate now.
    fn gathering(&self, gait: &GaitClip, seconds: f32) -> f32 {
        const SAMPLES: u8 = 8;
        let rate =
            |time| gait.rate(self.motor.speed_in(time, &self.setup.tuning.movement, &self.steering, self.intent));
        let times =
            (0..SAMPLES).map(|index| seconds * self.steering.pace * (f32::from(index) + 0.5) / f32::from(SAMPLES));
        Some(times.map(rate).sum::<f32>() / f32::from(SAMPLES) / rate(0.0)).filter(|it| it.is_finite()).unwrap_or(1.0)
    }
}

impl Fighter {
    pub fn has_clip(&self) -> bool {
        self.display.takes.last().is_some()
    }

    /// What it shows, if a frame that is drawn between two steps may show that further on.
    pub fn smooth_takes(&self) -> Option<&Takes> {
        let is_near = self.running_body()?.detail.level() == 0;
        Some(&self.display.takes).filter(|_| is_near && !self.setup.model.unseen && !self.actor.is_stopped())
    }

    /// With `eases`, the action's clock may jump, and the clip does not.
    fn choose_clip(&mut self, id: Id, tilt: Option<f32>, eases: bool, host: &dyn Host) {
        let action = self.setup.foreseen.as_ref().map_or(self.actor.action(), |it| &it.0);
        let (display, Some(body)) = (&mut self.display, &self.body) else { return };
        let tuning = &body.setup.tuning;
        let last = std::mem::replace(&mut display.last, (action.phase(), action.run().is_some_and(Run::is_over)));
        // A roll would tumble through a first-person view, and go sideways. So that dodge shows as a run.
        let dash = match action {
            Action::Dodge { direction, .. } if body.looking.is_some() => Some(direction * tuning.movement.run_speed),
            _ => None,
        };
        if let Some(run) = action.run().filter(|run| !run.definition.clip.name.is_empty() && dash.is_none()) {
            let blend = if action.loops() { tuning.locomotion_blend } else { tuning.action_blend_in };
            let stride = display.stride(id, body, host);
            let cue = display.select(&run.definition.clip, action, Some(run.serial), action.loops(), blend);
            cue.legs.play(stride, self.actor.delta() + body.detail.lag());
            cue.tilt.to = tilt.unwrap_or(cue.tilt.to);
            (cue.from, cue.time) = if eases { eased(cue.time, run, action) } else { (run.from, run.time) };
            cue.rate = run.rate;
            return;
        }
        // With no clip of its own, death holds the pose and a guard that is hit stays a guard.
        if action.phase() == Phase::Dead || action.phase() == Phase::Guard && !action.loops() {
            return display.cue.iter_mut().for_each(|cue| (cue.from, cue.rate) = (cue.time, 0.0));
        }
        let Some((gait, rate)) = display.gait(body, dash, false) else { return };
        if !display.cue.as_ref().is_some_and(|cue| display.serial.is_none() && cue.clip == *gait.name) {
            let Some(length) = host.clip_length(id, gait.name, true) else {
                (display.cue, display.serial) = (None, None);
                return;
            };
            let blend = match last {
                (Phase::Free, _) => tuning.locomotion_blend,
                (Phase::Recovery, false) => tuning.walk_off_blend,
                _ => tuning.action_blend_out,
            };
            // A fade lasts for some seconds of its clip at the present rate, and that may well rise meanwhile.
            let blend = blend * if dash.is_some() { 1.0 } else { body.gathering(&gait, blend) };
            display.select(&Clip { name: gait.name.clone(), length }, action, None, gait.looping, blend);
        }
        if let Some(cue) = &mut display.cue {
            cue.rate = rate;
            cue.legs.play(None, self.actor.delta() + body.detail.lag());
            cue.play(self.actor.delta() + body.detail.lag());
        }
    }

    /// Returns whether the mixer has to be told.
    fn lend(&mut self, playback: &mut Playback) -> bool {
        let (display, action) = (&mut self.display, self.actor.action());
        display.abandoned.take_if(|clip| playback.playhead(clip).is_none_or(|it| !it.is_playing()));
        let Some(run) = action.attack() else {
            let ended = display.lent.take().and(display.cue.take());
            return ended.map(|cue| display.abandoned = Some(cue.clip)).is_some();
        };
        let cue = display.select(&run.definition.clip, action, Some(run.serial), false, LENT_BLEND);
        cue.rate = run.rate;
        let take = cue.take;
        playback.setup.record_also(&run.definition.clip.name);
        display.lent = display.lent.filter(|it| it.take == take).or(Some(Lent { take, position: None, age: 0.0 }));
        display.abandoned.take_if(|clip| *clip == run.definition.clip.name);
        true
    }
}

enum Playing {
    Shown(Showing),
    /// A first-person fighter has begun a clip.
    Studied(Id),
    Lent(Id, Option<ClipCue>, f32),
}

impl Simulation {
    fn choose_clips(&mut self, delta: f32, host: &dyn Host) -> Vec<Playing> {
        let (mut all, eases) = (Vec::new(), self.local.online.is_client());
        for index in 0..self.fighters.len() {
            let Some((&id, fighter)) = self.fighters.get_index_mut(index) else { continue };
            if fighter.running_body().is_some_and(|body| !body.detail.is_resting()) {
                fighter.actor.settle();
                let tilt = fighter.setup.told_tilt.filter(|_| eases).or_else(|| self.wanted_tilt(index, id, host));
                self.fighters[index].choose_clip(id, tilt, eases, host);
                all.extend(self.fighters[index].carry_arms().then_some(Playing::Studied(id)));
                let shoots = self.run_timed_events(index, id);
                all.extend(self.plan_pose(index, id, shoots, delta, host).map(Playing::Shown));
                self.plan_rest(index, id, delta, host);
            } else if fighter.body.is_none() && !fighter.setup.absent && host.presence(id) == Presence::Running {
                fighter.actor.settle();
                let mixer = fighter.setup.model.mixer.filter(|mixer| host.is_in_scene(*mixer));
                if mixer.is_some_and(|mixer| fighter.lend(self.playbacks.entry(mixer).or_default())) {
                    self.local.audiences += u64::from(mixer.is_some_and(|it| self.playbacks[&it].setup.grown));
                    all.push(Playing::Lent(id, fighter.display.cue.clone(), fighter.actor.delta()));
                }
                self.run_timed_events(index, id);
            }
        }
        all
    }

    /// The radians upward that an attack wants, until the step in which it strikes, whose frames are already drawn.
    fn wanted_tilt(&mut self, index: usize, id: Id, host: &dyn Host) -> Option<f32> {
        let fighter = &self.fighters[index];
        let Action::Attack { run, .. } = fighter.actor.action() else { return None };
        let is_early = run.time <= run.definition.strike || run.from == 0.0;
        let body = fighter.body.as_ref().filter(|body| is_early && body.looking.is_none())?;
        let soft = fighter.soft_target.0.filter(|_| fighter.soft_target.1 == run.serial);
        let mut targets = [body.aim_target, self.lock_target_of(id).map(|it| it.target), soft].into_iter().flatten();
        let (target, position) = targets.find_map(|target| Some((target, self.seen_position(id, target, host)?)))?;
        let (of, most) = ((run.serial, target), body.setup.tuning.max_tilt);
        let measure = || Heights { of, spans: host.heights(id).zip(host.heights(target)).map(<[_; 2]>::from) };
        let heights = fighter.heights.filter(|known| known.of == of).unwrap_or_else(measure);
        let [own, other] = self.fighters[index].heights.insert(heights).spans?;
        let offset = position - host.position(id)?;
        Some(Tilt::toward(own[1] - own[0], flat(offset).length(), other.map(|it| it + offset.y - own[0]), most))
    }
}

impl Arena<'_> {
    pub(super) fn animate(self, delta: f32) {
        for playing in self.phase(|sim| sim.choose_clips(delta, self.host)) {
            match playing {
                Playing::Shown(showing) => self.host.show(&showing, delta),
                Playing::Studied(fighter) => {
                    self.host.straighten_arms(fighter);
                    self.fight.edit(|sim| sim.study_arms(fighter, self.host));
                }
                Playing::Lent(fighter, cue, delta) => self.host.lend(fighter, cue.as_ref(), delta),
            }
        }
    }
}
