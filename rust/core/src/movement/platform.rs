use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::speedometer::Speedometer;
use super::{Facing, Support};
use crate::id::Id;

/// What a fighter keeps of a platform's velocity when it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnLeave {
    Keep,
    KeepUnlessDownward,
    Drop,
}

impl OnLeave {
    pub(super) fn kept(self, velocity: Vec3) -> Vec3 {
        match self {
            Self::Keep => velocity,
            Self::KeepUnlessDownward => velocity.with_y(velocity.y.max(0.0)),
            Self::Drop => Vec3::ZERO,
        }
    }
}

/// How a spot on a body has moved: metres, and radians about +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Carry {
    pub metres: Vec3,
    pub angle: f32,
}

impl Carry {
    pub fn between(before: Affine3A, after: Affine3A, spot: Vec3) -> Self {
        let mut carry = Self { metres: (after.translation - before.translation).into(), angle: 0.0 };
        if before.matrix3 != after.matrix3 {
            let turn = after.matrix3 * before.matrix3.inverse();
            let arm = spot - Vec3::from(before.translation);
            carry.metres += turn * arm - arm;
            carry.angle = Facing::level(turn * Vec3::Z).map_or(0.0, |ahead| Facing::angle(Vec3::Z, ahead));
        }
        if carry.metres.is_finite() { carry } else { Self::default() }
    }
}

/// The body that a fighter stands on. It is followed by its transform, so that a rider never drifts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    pub body: Id,
    /// Of the spot under the fighter.
    pub velocity: Vec3,
    /// Radians a second about +Y.
    pub spin: f32,
    /// Whether the body moved in the last step.
    pub moving: bool,
    pub(super) frame: Affine3A,
    /// The velocity of a surface that moves while its body does not.
    pub(super) belt: Vec3,
    /// Radians of its next turn by which the scene has already turned the fighter.
    pub(super) turned_ahead: f32,
    /// How far it has carried the fighter in this step.
    carried: Option<Carry>,
    /// It was boarded in this step, so its motion has not been measured.
    new: bool,
    speedometer: Speedometer,
    drawn: [f32; 2],
}

impl Platform {
    pub(super) fn board(body: Id, support: Support) -> Self {
        let Support { frame, velocity, drawn } = support;
        let belt = Vec3::ZERO;
        Self {
            body,
            velocity,
            spin: 0.0,
            moving: false,
            frame,
            belt,
            turned_ahead: 0.0,
            carried: None,
            new: true,
            speedometer: Speedometer::starting_at(velocity),
            drawn,
        }
    }

    /// Takes the body's state, and how much of its motion since the last call is a ride.
    pub(super) fn follow(&mut self, support: Support, ride: Carry) {
        self.drawn = support.drawn;
        if std::mem::replace(&mut self.frame, support.frame) != support.frame {
            let so_far = self.carried.unwrap_or_default();
            self.carried = Some(Carry { metres: so_far.metres + ride.metres, angle: so_far.angle + ride.angle });
            self.belt = if ride == Carry::default() { self.belt } else { Vec3::ZERO };
        } else if self.carried.is_none() && !self.new {
            self.belt = support.velocity;
        }
    }

    /// The velocity of the spot under the fighter in the step under way.
    pub(super) fn velocity_in(&self, delta: f32) -> Vec3 {
        if self.new { self.velocity } else { self.belt + self.measured(delta).velocity() }
    }

    fn measured(&self, delta: f32) -> Speedometer {
        match self.carried {
            None if self.velocity == self.belt => Speedometer::default(),
            carried => self.speedometer.after(carried.unwrap_or_default().metres, delta, self.drawn),
        }
    }

    pub(super) fn end_step(&mut self, delta: f32) {
        let speedometer = if self.new { self.speedometer } else { self.measured(delta) };
        (self.velocity, self.speedometer) = (self.velocity_in(delta), speedometer);
        self.moving = self.carried.is_some();
        (self.spin, self.new) = (self.carried.take().unwrap_or_default().angle / delta, false);
    }
}
