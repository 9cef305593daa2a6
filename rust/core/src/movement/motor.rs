//! All of one fighter's running movement state, and its step: `observe`, `stand`, `plan`, `travel`, `finish`.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::locomotion::Outcome;
use super::slide::{Slide, deflect};
use super::{
    Facing, Gait, Locomotion, Neighbours, Platform, Rules, Scenery, Steering, Touching, Tuning, bounded, flat,
};

/// Metres a second, and metres a move, beyond which a value is cut down.
const LIMIT: f32 = 1e4;
/// Seconds between looks at the ground while standing still.
const REST: f32 = 0.1;
/// A knock carries a fighter its velocity times this many seconds.
const KNOCK_TIME: f32 = 0.125;
/// Metres a second below which a fighter that is not steered counts as standing.
const STANDING: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub position: Vec3,
    /// From walking, jumping and gravity. Knocks, platforms and `Steering::displacement` are not in it.
    pub velocity: Vec3,
    pub facing: Facing,
    pub touching: Touching,
    pub platform: Option<Platform>,
    pub gait: Gait,
    /// Metres moved in the last step, by any cause but a teleport.
    pub position_delta: Vec3,
    pub real_velocity: Vec3,
    /// Metres moved by the last move.
    pub last_motion: Vec3,
    /// How fast it was falling when it last landed.
    pub landing_speed: f32,
    pub wants_sprint: bool,
    /// Whether it sprinted in the last step.
    pub sprinting: bool,
    /// What is left of knocks, in metres a second.
    push: Vec3,
    /// Seconds since a press of jump that is still waiting.
    jump_pressed: Option<f32>,
    /// Seconds since it had ground to jump from, unless it has used that.
    since_floor: Option<f32>,
    /// False until it has looked for the ground where it was put.
    placed: bool,
    /// Seconds for which standing still needs no cast.
    rest: f32,
    tally: Tally,
}

/// What has happened since the last step ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    moved: Vec3,
    carried: Vec3,
    /// Whether it meant to walk. None if it was only moved from outside.
    walked: Option<bool>,
    jumped: bool,
    /// Metres a second to take off after the move.
    braking: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    pub jumped: bool,
    pub landed: bool,
    /// The previous state and the current one.
    pub changed: Option<(Locomotion, Locomotion)>,
}

impl Motor {
    pub fn wants_to_jump(&self) -> bool {
        self.jump_pressed.is_some()
    }

    pub fn press_jump(&mut self) {
        self.jump_pressed = Some(0.0);
    }

    /// Takes off at a velocity, as a jump does.
    pub fn leap(&mut self, velocity: Vec3) {
        (self.velocity, self.tally.jumped) = (bounded(velocity, LIMIT), true);
    }

    /// Adds a push that dies away. Its vertical part is a launch.
    pub fn knock(&mut self, velocity: Vec3) {
        let velocity = bounded(velocity, LIMIT);
        self.push = bounded(self.push + flat(velocity), LIMIT);
        self.velocity.y += velocity.y;
    }

    pub fn is_on_floor(&self) -> bool {
        self.touching.floor.is_some()
    }

    /// Takes what the engine holds, which scripts may have changed. Returns the metres of any teleport.
    pub fn observe(&mut self, position: Vec3, facing: Vec3, velocity: Vec3) -> f32 {
        let distance = std::mem::replace(&mut self.position, position).distance(position);
        self.facing.observe(facing);
        self.velocity = bounded(velocity, LIMIT);
        if distance <= 1e-4 + 1e-6 * position.abs().max_element() {
            return 0.0;
        }
        self.placed = false;
        self.platform = None;
        distance
    }

    /// Finds the ground after a teleport, and catches up with a platform. Calling it again does nothing more.
    pub fn stand(&mut self, scenery: &mut impl Scenery, rules: &Rules, frozen: bool) {
        if !self.placed && !frozen {
            let mut slide = Slide::new(scenery, rules, &[], self.position, None);
            if self.velocity.y <= 0.0 {
                slide.snap(rules.snap_length);
            }
            (self.position, self.touching) = (slide.position, slide.touching);
            (self.placed, self.rest, self.since_floor) = (true, 0.0, None);
            self.board(scenery);
        }
        let Some(platform) = &mut self.platform else { return };
        let Some(support) = scenery.support(platform.body, self.position) else {
            (self.platform, self.rest) = (None, 0.0);
            return;
        };
        let Some((shift, angle)) = platform.follow(support, self.position) else { return };
        let mut rest = bounded(shift, LIMIT);
        for _ in 0..2 {
            let cast = scenery.cast_without(platform.body, self.position, rest);
            self.position += cast.travel;
            self.tally.carried += cast.travel;
            if !cast.is_blocked() {
                break;
            }
            rest = cast.contacts().fold(rest * (1.0 - cast.fraction), |rest, contact| deflect(rest, contact.normal));
        }
        if let Some(floor) = &mut self.touching.floor {
            floor.raise(shift.y);
        }
        self.facing.carry(angle);
        self.rest = self.rest.min(REST / 2.0);
    }

    /// Turns, accelerates and jumps. Returns the metres to `travel` in this step.
    pub fn plan(&mut self, tuning: &Tuning, steering: &Steering, intent: Vec3, gravity: Vec3, delta: f32) -> Vec3 {
        let intent = flat(bounded(intent, LIMIT)).clamp_length_max(1.0);
        let gravity = bounded(gravity, LIMIT);
        self.facing.steer(intent, steering.face, steering.turn_rate.unwrap_or(tuning.turn_rate) * delta);
        self.accelerate(tuning, steering, intent, delta);
        self.jump(tuning, steering, -gravity.y, delta);

        let mut stride = self.velocity * delta;
        if !self.is_on_floor() || self.velocity.y > 0.0 || gravity.y > 0.0 {
            let before = self.velocity;
            self.velocity += gravity * delta;
            self.velocity.y = self.velocity.y.max(before.y.min(-tuning.max_fall_speed));
            // The mean velocity gives the same arc at any tick rate.
            stride = (before + self.velocity) * 0.5 * delta;
        }
        let fade = (-delta / KNOCK_TIME).exp();
        stride += self.push * KNOCK_TIME * (1.0 - fade);
        self.push = if self.push.length() > STANDING { self.push * fade } else { Vec3::ZERO };
        let belt = self.platform.map_or(Vec3::ZERO, |platform| flat(platform.belt));
        bounded(stride + belt * delta + bounded(steering.displacement, LIMIT), LIMIT)
    }

    fn accelerate(&mut self, tuning: &Tuning, steering: &Steering, intent: Vec3, delta: f32) {
        let walk = if steering.walk > 0.0 { steering.walk.min(LIMIT) } else { 0.0 };
        self.sprinting = self.wants_sprint && steering.may_sprint && intent * walk != Vec3::ZERO;
        let speed = match (self.sprinting, steering.strafing) {
            (true, _) => tuning.sprint_speed,
            (false, true) => tuning.strafe_speed,
            (false, false) => tuning.run_speed,
        };
        let wish = bounded(intent * speed * walk, LIMIT);
        let now = flat(self.velocity);
        let steered = wish.length() > 1e-3;
        self.tally.walked = Some(steered || (walk > 0.0 && now.length() > STANDING));
        self.velocity += match (self.is_on_floor(), steered) {
            (true, true) => (wish - now).clamp_length_max(tuning.acceleration * delta),
            (true, false) if walk == 0.0 => -now.clamp_length_max(tuning.braking * delta),
            // Braking waits until after the move, so that a velocity written by a script is used whole.
            (true, false) => {
                self.tally.braking = tuning.braking * delta;
                Vec3::ZERO
            }
            (false, true) => {
                let change = (wish - now).clamp_length_max(tuning.acceleration * tuning.air_control * delta);
                let slope = self.touching.wall.filter(|wall| wall.y > 0.1);
                slope.map_or(change, |slope| deflect(change, flat(slope).normalize_or_zero()))
            }
            (false, false) => Vec3::ZERO,
        };
    }

    fn jump(&mut self, tuning: &Tuning, steering: &Steering, gravity: f32, delta: f32) {
        self.since_floor = match self.is_on_floor() {
            true if self.velocity.y > 0.0 => None,
            true => Some(0.0),
            false => self.since_floor.map(|time| time + delta).filter(|time| *time <= tuning.coyote_time),
        };
        let speed = (2.0 * gravity.max(0.0) * tuning.jump_height).sqrt().min(LIMIT);
        if self.jump_pressed.is_some() && self.since_floor.is_some() && steering.may_jump && speed > 0.0 {
            self.velocity.y = speed;
            self.tally.jumped = true;
            (self.jump_pressed, self.since_floor) = (None, None);
        }
        self.jump_pressed = self.jump_pressed.map(|time| time + delta).filter(|time| *time <= tuning.jump_buffer_time);
    }

    /// Makes a step's planned move, and takes from the velocity whatever that ran into.
    pub fn travel(&mut self, scenery: &mut impl Scenery, rules: &Rules, near: &Neighbours, stride: Vec3, delta: f32) {
        self.rest -= delta;
        if stride == Vec3::ZERO && near.push == Vec3::ZERO && self.is_on_floor() && self.rest > 0.0 {
            self.touching = Touching { floor: self.touching.floor, ..Touching::default() };
            self.last_motion = Vec3::ZERO;
            return;
        }
        let (platform, airborne, fall) = (self.platform, !self.is_on_floor(), -self.velocity.y);
        for plane in self.slide(scenery, rules, near, stride) {
            self.velocity = deflect(self.velocity, plane);
            self.push = flat(deflect(self.push, plane));
        }
        self.rest = if self.last_motion == Vec3::ZERO { REST } else { 0.0 };
        if self.is_on_floor() {
            self.landing_speed = if airborne { fall.max(0.0) } else { self.landing_speed };
            self.velocity = flat(self.velocity).move_towards(Vec3::ZERO, self.tally.braking);
        } else if let Some(platform) = platform {
            self.velocity += rules.on_leave.kept(bounded(platform.velocity, LIMIT));
        }
    }

    /// Moves by a displacement from outside, and leaves the velocity alone.
    pub fn displace(&mut self, scenery: &mut impl Scenery, rules: &Rules, near: &Neighbours, displacement: Vec3) {
        self.slide(scenery, rules, near, bounded(displacement, LIMIT));
        self.rest = 0.0;
    }

    fn slide(&mut self, scenery: &mut impl Scenery, rules: &Rules, near: &Neighbours, motion: Vec3) -> Vec<Vec3> {
        let mut slide = Slide::new(scenery, rules, &near.posts, self.position, self.touching.floor);
        if near.push != Vec3::ZERO {
            slide.part(near.push);
        }
        if motion != Vec3::ZERO || near.push == Vec3::ZERO {
            slide.go(motion);
        }
        let Slide { position, touching, planes, .. } = slide;
        self.last_motion = position - self.position;
        self.tally.moved += self.last_motion;
        (self.position, self.touching) = (position, touching);
        self.board(scenery);
        planes
    }

    fn board(&mut self, scenery: &mut impl Scenery) {
        let body = self.touching.floor.map(|floor| floor.body);
        if body != self.platform.map(|platform| platform.body) {
            self.platform = body.and_then(|body| Some(Platform::board(body, scenery.support(body, self.position)?)));
        }
    }

    /// Ends a step of `delta` seconds, which is above 0.
    pub fn finish(&mut self, steering: &Steering, delta: f32) -> Events {
        let tally = std::mem::take(&mut self.tally);
        self.position_delta = tally.moved + tally.carried;
        self.real_velocity = self.position_delta / delta;
        if let Some(platform) = &mut self.platform {
            platform.end_step(delta);
        }
        if steering.frozen {
            return Events::default();
        }
        if tally.walked.is_none() {
            (self.jump_pressed, self.sprinting) = (None, false);
        }
        let outcome = Outcome {
            on_floor: self.is_on_floor(),
            moving: tally.walked.unwrap_or(flat(tally.moved).length() > STANDING * delta),
            rising: if tally.walked.is_some() { self.velocity.y > 0.0 } else { tally.moved.y > 0.0 },
            jumped: tally.jumped || (tally.walked.is_none() && tally.moved.y > 0.0 && !self.gait.is_airborne()),
        };
        let before = self.gait;
        self.gait.advance(outcome, steering, delta);
        Events {
            jumped: tally.jumped,
            landed: before.is_airborne() && outcome.on_floor,
            changed: (before.state != self.gait.state).then_some((before.state, self.gait.state)),
        }
    }
}
