//! Tells motion, which is swept, from teleports, which are not.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Metres a second beyond which nothing is taken to fly.
const FASTEST: f32 = 1000.0;

/// How far something went in one step, and what is known of why. All are metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepMotion {
    pub moved: Vec3,
    /// The part that the kit or the engine is known to have carried out.
    pub known: Vec3,
    /// How far it went in the step before.
    pub last: Vec3,
    /// How much more it may have moved by itself.
    pub allowance: f32,
}

/// How a weapon's carrier went in one step, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Passage {
    pub moved: Vec3,
    /// The part of that which was a teleport.
    pub jump: Vec3,
}

/// Whether two moves are much the same.
pub fn is_alike(moved: Vec3, other: Vec3) -> bool {
    moved.distance(other) < other.length() / 2.0
}

impl StepMotion {
    /// The part that was a teleport, as a weapon sees it. What moves with the weapon, on one train or in one shift
    /// of the origin, is judged as the weapon was.
    pub fn jump(&self, weapon: Passage) -> Vec3 {
        let unexplained = self.moved - self.known;
        let shared = if is_alike(unexplained, weapon.jump) { weapon.jump } else { Vec3::ZERO };
        let is_near = |moved: Vec3, other: Vec3| moved.distance(other) <= self.allowance;
        let is_motion = is_near(unexplained, shared)
            || is_near(self.moved - shared, weapon.moved - weapon.jump)
            || is_alike(self.moved - shared, self.last);
        if is_motion { shared } else { unexplained }
    }
}

/// One move of a weapon that nobody carries.
#[derive(Clone, Copy, Debug)]
pub struct FlightLeg {
    pub moved: Vec3,
    pub delta: f32,
    /// It went point first, and not toward its owner.
    pub outward: bool,
    /// It came to its owner from afar.
    pub home: bool,
}

/// How a weapon has been moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// Metres a second in the last step that was no jump.
    pub velocity: Vec3,
    /// Metres in the last step, jump or not.
    pub last: Vec3,
    /// The most metres a second at which it has flown.
    pub top_speed: f32,
    /// It has been hidden, paused or switched off since the last step, as a pool does.
    pub interrupted: bool,
}

impl Course {
    /// Whether a weapon that nobody carries was put somewhere, instead of flying there.
    pub fn is_jump(&self, leg: FlightLeg, teleport_speed: f32) -> bool {
        let distance = leg.moved.length();
        if self.interrupted && distance > 0.01 && !is_alike(leg.moved, self.velocity * leg.delta) {
            return true;
        }
        let launched = leg.outward || self.top_speed == 0.0 && !leg.home;
        let limit = teleport_speed + if launched { FASTEST } else { 2.0 * self.top_speed };
        distance > limit * leg.delta && !is_alike(leg.moved, self.last)
    }

    /// Ends a step of `delta` seconds.
    pub fn advance(&mut self, passage: Passage, delta: f32) {
        (self.last, self.interrupted) = (passage.moved, false);
        if passage.jump == Vec3::ZERO && delta > 0.0 {
            self.velocity = passage.moved / delta;
            self.top_speed = self.top_speed.max(self.velocity.length());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIFT: Vec3 = Vec3::new(256.0, 0.0, 0.0);

    #[test]
    fn only_what_nothing_explains_is_a_jump() {
        let dash = StepMotion { moved: Vec3::Z * 9.0, known: Vec3::Z * 9.0, allowance: 1.0, ..StepMotion::default() };
        assert_eq!(dash.jump(Passage::default()), Vec3::ZERO);
        assert_eq!(StepMotion { moved: dash.moved + SHIFT, ..dash }.jump(Passage::default()), SHIFT);
        assert_eq!(StepMotion { known: Vec3::ZERO, last: dash.moved, ..dash }.jump(Passage::default()), Vec3::ZERO);
    }

    #[test]
    fn a_target_shares_the_jump_of_a_weapon_that_it_moves_with() {
        for shift in [Vec3::X * 2.0, SHIFT] {
            let walker = StepMotion { moved: shift + Vec3::Z * 0.5, allowance: 5.0, ..StepMotion::default() };
            assert_eq!(walker.jump(Passage { moved: shift, jump: shift }), shift);
            assert_eq!(walker.jump(Passage { moved: shift, jump: Vec3::ZERO }), Vec3::ZERO);
        }
    }

    #[test]
    fn an_arrow_flies_at_any_speed_and_jumps_back() {
        let leg = |metres: f32| FlightLeg { moved: Vec3::X * metres, delta: 0.01, outward: false, home: false };
        let mut course = Course::default();
        assert!(!course.is_jump(leg(3.0), 30.0));
        course.advance(Passage { moved: Vec3::X * 3.0, jump: Vec3::ZERO }, 0.01);
        assert!(!course.is_jump(leg(-3.0), 30.0) && course.is_jump(leg(-9.0), 30.0));
        course.interrupted = true;
        assert!(!course.is_jump(leg(3.0), 30.0) && course.is_jump(leg(-0.2), 30.0));
    }
}
