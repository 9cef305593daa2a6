use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{Facing, Support};
use crate::Id;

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

/// The body that a fighter stands on. It is followed by its transform, so that a rider never drifts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    pub body: Id,
    /// Of the spot under the fighter.
    pub velocity: Vec3,
    /// Radians a second about +Y.
    pub spin: f32,
    frame: Affine3A,
    /// The velocity of a surface that moves while its body does not.
    pub(super) belt: Vec3,
    /// Metres and radians that it has carried the fighter in this step.
    carried: Option<(Vec3, f32)>,
}

impl Platform {
    pub(super) fn board(body: Id, support: Support) -> Self {
        Self { body, velocity: support.velocity, spin: 0.0, frame: support.frame, belt: Vec3::ZERO, carried: None }
    }

    /// How far `point` has been moved and turned since the last call, if at all.
    pub(super) fn follow(&mut self, support: Support, point: Vec3) -> Option<(Vec3, f32)> {
        let before = std::mem::replace(&mut self.frame, support.frame);
        if before == support.frame {
            self.belt = if self.carried.is_none() { support.velocity } else { Vec3::ZERO };
            return None;
        }
        let turn = support.frame.matrix3 * before.matrix3.inverse();
        let arm = point - Vec3::from(before.translation);
        let shift = Vec3::from(support.frame.translation - before.translation) + (turn * arm - arm);
        let angle = Facing::level(turn * Vec3::Z).map_or(0.0, |ahead| Facing::angle(Vec3::Z, ahead));
        let (shifted, turned) = self.carried.unwrap_or_default();
        self.belt = Vec3::ZERO;
        shift.is_finite().then(|| {
            self.carried = Some((shifted + shift, turned + angle));
            (shift, angle)
        })
    }

    pub(super) fn end_step(&mut self, delta: f32) {
        (self.velocity, self.spin) =
            self.carried.take().map_or((self.belt, 0.0), |(shift, angle)| (shift / delta, angle / delta));
    }
}
