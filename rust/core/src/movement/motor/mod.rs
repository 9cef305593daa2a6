//! All of one fighter's running movement state, and its step: `observe`, `stand`, `plan`, `travel`, `finish`.

mod footing;
mod riding;
mod shift;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use self::shift::Shift;
use super::locomotion::StepEnd;
use super::platform::Carry;
use super::scenery::Lagging;
use super::slide::{Slide, deflect};
use super::{
    Bump, Facing, Gait, Ground, Locomotion, Neighbours, Obstacle, Platform, Rules, Scenery, Steering, Touching, Tuning,
    bounded, flat,
};
use crate::portable::Portable;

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
    /// From walking, jumping and gravity. On a floor it is relative to that, and in the air it includes `drift`.
    /// Knocks and `Steering::displacement` are not in it.
    pub velocity: Vec3,
    pub facing: Facing,
    pub touching: Touching,
    pub platform: Option<Platform>,
    pub gait: Gait,
    /// Metres moved in the last step, by any cause but a teleport or a shift of the level.
    pub position_delta: Vec3,
    pub real_velocity: Vec3,
    /// Metres moved by the last move.
    pub last_motion: Vec3,
    /// How fast it was falling when it last landed.
    pub landing_speed: f32,
    pub wants_sprint: bool,
    /// Whether it sprinted in the last step.
    pub sprinting: bool,
    /// The floor that it last stood on, while it is in the air.
    left: Option<Platform>,
    /// The velocity that it has kept from that floor.
    drift: Vec3,
    /// How it has been moved from outside since it last looked at its floor.
    outside: Carry,
    shift: Option<Shift>,
    /// The height of the ground under its middle, while it keeps its footing.
    footing: Option<f32>,
    /// What is left of knocks, in metres a second.
    push: Vec3,
    /// Metres that it is about to be thrown up by.
    lift: Option<f32>,
    /// Seconds for which it is yet to hang at the top of its flight.
    hang: f32,
    /// Seconds since a press of jump that is still waiting.
    jump_pressed: Option<f32>,
    /// Seconds since it had ground to jump from, unless it has used that.
    since_floor: Option<f32>,
    /// False until it has looked for the ground where it was put.
    placed: bool,
    /// Seconds for which standing still needs no cast.
    rest: f32,
    tally: Tally,
    /// Its floor has been followed from step to step, as it has not after a pause or a restore.
    #[serde(skip)]
    in_step: bool,
}

/// What has happened since the last step ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    moved: Vec3,
    carried: Vec3,
    /// The part of `carried` that was in the air, in step with the floor that it left.
    borne: Vec3,
    /// The part of the stride that must not take it off a ledge, and whether its velocity is in that.
    guarded: (Vec3, bool),
    teleported: bool,
    /// Whether it meant to walk. None if it was only moved from outside.
    walked: Option<bool>,
    jumped: bool,
    /// Metres a second to take off after the move.
    braking: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MotorEvents {
    pub jumped: bool,
    pub landed: bool,
    /// It was put somewhere else in the level.
    pub teleported: bool,
    /// The previous state and the current one.
    pub changed: Option<(Locomotion, Locomotion)>,
}

impl MotorEvents {
    /// Whether scripts are told of it.
    pub fn is_news(&self) -> bool {
        self.jumped || self.landed || self.changed.is_some()
    }
}

/// As much of `velocity` as `other` goes along with.
fn shared_part(velocity: Vec3, other: Vec3) -> Vec3 {
    velocity * (other.dot(velocity) / velocity.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

impl Steering {
    /// `walk`, made safe to compute with.
    fn walk_share(&self) -> f32 {
        if self.walk > 0.0 { self.walk.min(LIMIT) } else { 0.0 }
    }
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

    /// Stops it, throws it up by `height` metres, and has it hang there for some seconds. Below 0, it is thrown down as
    /// fast as it would have risen.
    pub fn launch(&mut self, height: f32, hang: f32) {
        (self.lift, self.hang) = (Some(height), hang);
    }

    pub fn stop_hanging(&mut self) {
        self.hang = 0.0;
    }

    pub fn is_rising(&self) -> bool {
        self.lift.is_some() || self.velocity.y > self.drift.y
    }

    /// Returns the gravity that is left to act on it.
    fn fly(&mut self, gravity: Vec3, delta: f32) -> Vec3 {
        if let Some(height) = self.lift.take() {
            let speed = (2.0 * (-gravity.y).max(0.0) * height.abs()).sqrt().copysign(height);
            self.velocity = bounded(self.drift + Vec3::Y * speed, LIMIT);
        }
        if self.hang <= 0.0 || self.is_rising() {
            return gravity;
        } else if self.is_on_floor() {
            self.hang = 0.0;
            return gravity;
        }
        (self.velocity.y, self.hang) = (self.drift.y, self.hang - delta);
        Vec3::ZERO
    }

    pub fn is_on_floor(&self) -> bool {
        self.touching.floor.is_some()
    }

    /// Whether it stayed where it was in its last step, faces as it means to, and nothing has set it moving since.
    pub fn is_still(&self) -> bool {
        [self.position_delta, self.velocity, self.push] == [Vec3::ZERO; 3]
            && self.facing.now.distance(self.facing.goal) < 1e-3
    }

    /// Whether its floor moves, or is about to.
    pub fn is_riding(&self) -> bool {
        self.is_shifting() || self.platform.is_some_and(|platform| platform.moving)
    }

    /// Whether its floor has any speed in the step under way.
    pub fn is_carried(&self, delta: f32) -> bool {
        self.platform.is_some_and(|platform| platform.velocity_in(delta) != Vec3::ZERO)
    }

    /// Whether it has been moved from outside, and waits for its floor to follow.
    pub fn is_shifting(&self) -> bool {
        self.shift.is_some()
    }

    /// Has it look at its surroundings in this step, even if it stands still.
    pub fn wake(&mut self) {
        self.rest = 0.0;
    }

    /// The level goes on without it.
    pub fn miss_step(&mut self) {
        self.in_step = false;
    }

    /// Takes what the engine holds, which scripts may have changed. Returns the metres that it was moved by.
    pub fn observe(&mut self, position: Vec3, facing: Vec3, velocity: Vec3) -> Vec3 {
        let moved = position - std::mem::replace(&mut self.position, position);
        if facing.distance_squared(self.facing.now) > 1e-9 {
            self.outside.angle += Facing::angle(self.facing.now, facing);
        }
        self.facing.observe(facing);
        let velocity = bounded(velocity, LIMIT);
        if flat(velocity) != flat(self.velocity) && !self.is_on_floor() {
            self.drift = shared_part(flat(self.drift), velocity).with_y(self.drift.y);
        }
        self.velocity = velocity;
        if moved.length() <= self.precision() {
            return Vec3::ZERO;
        }
        self.outside.metres += moved;
        moved
    }

    /// Metres that rounding can account for, this far from the origin.
    fn precision(&self) -> f32 {
        1e-4 + 1e-6 * self.position.abs().max_element()
    }

    /// Turns, accelerates and jumps. Returns the metres to `travel` in this step.
    pub fn plan(&mut self, tuning: &Tuning, steering: &Steering, intent: Vec3, gravity: Vec3, delta: f32) -> Vec3 {
        let intent = flat(bounded(intent, LIMIT)).clamp_length_max(1.0);
        let gravity = bounded(gravity, LIMIT);
        self.facing.steer(intent, steering.face, steering.turn_rate.unwrap_or(tuning.turn_rate) * delta);
        self.settle_drift(delta);
        self.accelerate(tuning, steering, intent, delta);
        self.jump(tuning, steering, -gravity.y, delta);
        let gravity = self.fly(gravity, delta);

        let mut stride = self.velocity * delta;
        if !self.is_on_floor() || self.velocity.y > 0.0 || gravity.y > 0.0 {
            let before = self.velocity;
            self.velocity += gravity * delta;
            self.velocity.y = self.velocity.y.max(before.y.min(-tuning.max_fall_speed));
            // The mean velocity gives the same arc at any tick rate.
            stride = (before + self.velocity) * 0.5 * delta;
        }
        let fade = (-delta / KNOCK_TIME).exponential();
        stride += self.push * KNOCK_TIME * (1.0 - fade);
        self.push = if self.push.length() > STANDING { self.push * fade } else { Vec3::ZERO };
        self.plan_footing(tuning, steering, delta);
        bounded(stride + self.belt() * delta - self.tally.borne + bounded(steering.displacement, LIMIT), LIMIT)
    }

    /// The velocity that it is steered toward.
    fn wish(&self, tuning: &Tuning, steering: &Steering, intent: Vec3) -> Vec3 {
        let speed = match (self.sprinting, steering.strafing) {
            (true, _) => tuning.sprint_speed,
            (false, true) => tuning.strafe_speed,
            (false, false) => tuning.run_speed,
        };
        bounded(intent * speed * steering.walk_share(), LIMIT)
    }

    /// Its speed over the ground some seconds on, if it is steered as it is now.
    pub fn speed_in(&self, seconds: f32, tuning: &Tuning, steering: &Steering, intent: Vec3) -> f32 {
        let (now, wish) = (flat(self.velocity), self.wish(tuning, steering, flat(intent).clamp_length_max(1.0)));
        if wish.length() > 1e-3 { now.move_towards(wish, tuning.acceleration * seconds) } else { now }.length()
    }

    fn accelerate(&mut self, tuning: &Tuning, steering: &Steering, intent: Vec3, delta: f32) {
        let walk = steering.walk_share();
        self.sprinting = self.wants_sprint && steering.may_sprint && intent * walk != Vec3::ZERO;
        let wish = self.wish(tuning, steering, intent);
        let now = flat(self.velocity - self.drift);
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
            self.velocity.y = speed + self.drift.y;
            self.tally.jumped = true;
            (self.jump_pressed, self.since_floor) = (None, None);
        }
        self.jump_pressed = self.jump_pressed.map(|time| time + delta).filter(|time| *time <= tuning.jump_buffer_time);
    }

    /// Makes a step's planned move, and takes from the velocity whatever that ran into.
    pub fn travel(
        &mut self,
        scenery: &mut dyn Scenery,
        rules: &Rules,
        near: &Neighbours,
        stride: Vec3,
        delta: f32,
    ) -> Vec<Bump> {
        self.rest -= delta;
        let still = stride == Vec3::ZERO && near.push == Vec3::ZERO && self.is_on_floor();
        if still && self.rest > 0.0 {
            self.touching = Touching { floor: self.touching.floor, ..Touching::default() };
            self.last_motion = Vec3::ZERO;
            return Vec::new();
        }
        let (platform, airborne, fall) = (self.platform, !self.is_on_floor(), -self.velocity.y);
        let stride = if still { self.slip(scenery, rules, delta) } else { stride };
        let bumps = self.slide_with_care(scenery, rules, near, stride);
        let along = self.tally.borne / delta;
        for bump in &bumps {
            if !matches!(bump.obstacle, Obstacle::Scenery(body) if !airborne && scenery.gives_way(body)) {
                self.velocity = along + deflect(self.velocity - along, bump.plane);
                self.drift = along + deflect(self.drift - along, bump.plane);
            }
            self.push = flat(deflect(self.push, bump.plane));
        }
        self.rest = if self.last_motion == Vec3::ZERO { REST } else { 0.0 };
        if self.is_on_floor() {
            if airborne {
                self.landing_speed = (fall + self.platform.map_or(0.0, |floor| floor.velocity.y)).max(0.0);
            }
            self.velocity = flat(self.velocity).move_towards(Vec3::ZERO, self.tally.braking);
        } else if let Some(platform) = platform {
            self.drift = rules.on_leave.kept(bounded(platform.velocity_in(delta), LIMIT));
            self.velocity += self.drift;
        }
        if airborne && self.is_on_floor() {
            self.velocity -= flat(self.drift);
        }
        bumps
    }

    /// Moves by a displacement from outside, and leaves the velocity alone.
    pub fn displace(
        &mut self,
        scenery: &mut dyn Scenery,
        rules: &Rules,
        near: &Neighbours,
        displacement: Vec3,
    ) -> Vec<Bump> {
        let (airborne, bumps) = (!self.is_on_floor(), self.slide(scenery, rules, near, bounded(displacement, LIMIT)));
        if airborne && self.is_on_floor() {
            self.velocity -= flat(self.drift);
        }
        self.rest = 0.0;
        bumps
    }

    /// Takes a heading, and goes as near to `place` as the scenery lets it.
    pub fn hold_at(
        &mut self,
        scenery: &mut dyn Scenery,
        rules: &Rules,
        place: Vec3,
        heading: Option<Vec3>,
    ) -> Vec<Bump> {
        let mut lagging = self.caught_up(scenery);
        let mut slide = Slide::new(&mut lagging, rules, &[], self.position, None);
        slide.fly(bounded(place - self.position, LIMIT));
        // Having slid up or round something, it may have a clear way now.
        if !slide.bumps.is_empty() {
            slide.bumps.clear();
            slide.fly(bounded(place - slide.position, LIMIT));
        }
        let Slide { position, touching, bumps, .. } = slide;
        self.arrive(scenery, position, touching);
        self.facing = heading.map_or(self.facing, Facing::towards);
        (self.placed, self.rest, self.since_floor, self.drift) = (true, 0.0, None, Vec3::ZERO);
        bumps
    }

    fn slide(&mut self, scenery: &mut dyn Scenery, rules: &Rules, near: &Neighbours, motion: Vec3) -> Vec<Bump> {
        let mut lagging = self.caught_up(scenery);
        let mut slide = Slide::new(&mut lagging, rules, &near.posts, self.position, self.touching.floor);
        if near.push != Vec3::ZERO {
            slide.part(near.push);
        }
        if motion != Vec3::ZERO || near.push == Vec3::ZERO {
            slide.go(motion);
        }
        let Slide { position, touching, bumps, .. } = slide;
        self.arrive(scenery, position, touching);
        bumps
    }

    fn arrive(&mut self, scenery: &mut dyn Scenery, position: Vec3, touching: Touching) {
        self.last_motion = position - self.position;
        self.tally.moved += self.last_motion;
        (self.position, self.touching) = (position, touching);
        self.board(scenery);
    }

    fn caught_up<'a>(&self, scenery: &'a mut dyn Scenery) -> Lagging<'a> {
        Lagging { scenery, lag: self.lag() }
    }

    /// Takes the position, the facing and the velocity that another process's motor has, in place of a step.
    pub fn stand_as(
        &mut self,
        motion: (Vec3, Vec3, Vec3),
        state: Locomotion,
        on_floor: bool,
        delta: f32,
    ) -> MotorEvents {
        let ((position, facing, velocity), before) = (motion, *self);
        let floor = on_floor.then(Ground::level);
        *self = Self { position, velocity, facing: Facing::towards(facing), ..Self::default() };
        (self.touching.floor, self.gait.state, self.position_delta) = (floor, state, position - before.position);
        self.real_velocity = self.position_delta / delta.max(1e-6);
        let landed = before.gait.is_airborne() && !self.gait.is_airborne();
        self.landing_speed = if self.gait.is_airborne() { (-velocity.y).max(0.0) } else { before.landing_speed };
        let changed = (before.gait.state != state).then_some((before.gait.state, state));
        MotorEvents { jumped: changed.is_some() && state == Locomotion::Jump, landed, teleported: false, changed }
    }

    /// Ends a step of `delta` seconds, which is above 0.
    pub fn finish(&mut self, steering: &Steering, delta: f32) -> MotorEvents {
        let tally = std::mem::take(&mut self.tally);
        self.position_delta = tally.moved + tally.carried;
        self.real_velocity = self.position_delta / delta;
        if let Some(platform) = self.platform.as_mut().or(self.left.as_mut()) {
            platform.end_step(delta);
        }
        if let Some(shift) = &mut self.shift {
            shift.end_step();
        }
        if steering.frozen {
            return MotorEvents { teleported: tally.teleported, ..MotorEvents::default() };
        }
        if tally.walked.is_none() {
            (self.jump_pressed, self.sprinting) = (None, false);
        }
        let outcome = StepEnd {
            on_floor: self.is_on_floor(),
            moving: tally.walked.unwrap_or(flat(tally.moved).length() > STANDING * delta),
            rising: if tally.walked.is_some() { self.velocity.y > self.drift.y } else { tally.moved.y > 0.0 },
            jumped: tally.jumped || (tally.walked.is_none() && tally.moved.y > 0.0 && !self.gait.is_airborne()),
        };
        let before = self.gait;
        self.gait.advance(outcome, steering, delta);
        MotorEvents {
            jumped: tally.jumped,
            teleported: tally.teleported,
            landed: before.is_airborne() && outcome.on_floor,
            changed: (before.state != self.gait.state).then_some((before.state, self.gait.state)),
        }
    }
}
