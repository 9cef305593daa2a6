use glam::{Mat3A, Quat, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::{bounded, flat};
use crate::portable::Portable;

/// Radians too small to turn by.
const ALIGNED: f32 = 1e-4;

/// Where a fighter looks. All three are horizontal unit vectors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facing {
    pub now: Vec3,
    /// Where it is turning to.
    pub goal: Vec3,
    /// Where it last meant to move, or was pointed from outside.
    pub last_direction: Vec3,
}

impl Default for Facing {
    fn default() -> Self {
        Self::towards(Vec3::NEG_Z)
    }
}

impl Facing {
    pub fn towards(direction: Vec3) -> Self {
        Self { now: direction, goal: direction, last_direction: direction }
    }

    /// The horizontal unit vector along `direction`, if there is one.
    pub fn level(direction: Vec3) -> Option<Vec3> {
        let direction = flat(bounded(direction, 1.0));
        (direction.length_squared() > 1e-10).then(|| direction.normalize())
    }

    /// Radians about +Y from one horizontal direction to another.
    pub fn angle(from: Vec3, to: Vec3) -> f32 {
        from.cross(to).y.arctangent(from.dot(to))
    }

    /// Turns a basis about +Y, from one heading to another. Rounding is kept from adding up to a change of scale.
    pub fn turned(basis: Mat3A, from: Vec3, to: Vec3) -> Mat3A {
        if from == to {
            return basis;
        }
        let turned = Mat3A::from_rotation_y(Self::angle(from, to)) * basis;
        let up = if basis.y_axis.x == 0.0 && basis.y_axis.z == 0.0 { basis.y_axis } else { turned.y_axis };
        let even = |axis: Vec3A| {
            let ratio = up.length() / axis.length();
            if (ratio - 1.0).abs() < 1e-4 { axis * ratio } else { axis }
        };
        Mat3A::from_cols(even(turned.x_axis), up, even(turned.z_axis))
    }

    /// Takes the real facing. A turn made from outside is not undone.
    pub fn observe(&mut self, now: Vec3) {
        if now.distance(self.now) > 10.0 * ALIGNED {
            *self = Self::towards(now);
        }
        self.now = now;
    }

    /// Turns by at most `limit` radians, towards `face` or else `intent`.
    pub(super) fn steer(&mut self, intent: Vec3, face: Option<Vec3>, limit: f32) {
        let intent = Self::level(intent);
        self.last_direction = intent.unwrap_or(self.last_direction);
        self.goal = face.map_or(intent, Self::level).unwrap_or(self.goal);
        let angle = Self::angle(self.now, self.goal);
        if limit > 0.0 && angle.abs() > ALIGNED {
            self.rotate(angle.clamp(-limit, limit));
        }
    }

    /// Turns with the ground.
    pub(super) fn carry(&mut self, angle: f32) {
        let turn = Quat::from_rotation_y(angle);
        self.goal = (turn * self.goal).normalize();
        self.last_direction = (turn * self.last_direction).normalize();
        self.rotate(angle);
    }

    fn rotate(&mut self, angle: f32) {
        self.now = (Quat::from_rotation_y(angle) * self.now).normalize();
    }
}
