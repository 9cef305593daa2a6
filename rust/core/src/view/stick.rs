//! What a stick or a mouse means.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::portable::Portable;

/// Seconds in which a mouse's recent travel fades to about a third.
const MOUSE_MEMORY: f32 = 0.12;

/// A stick's tilt, with its length rescaled to start from 0 at the dead zone's edge and end at 1.
pub fn past_dead_zone(tilt: Vec2, deadzone: f32) -> Vec2 {
    let deadzone = deadzone.min(0.95);
    tilt.normalize_or_zero() * ((tilt.length() - deadzone) / (1.0 - deadzone)).clamp(0.0, 1.0)
}

/// The way across the ground that a tilt points, under a camera at `yaw`. Its +Y is toward the player.
pub fn on_ground(tilt: Vec2, yaw: f32) -> Vec3 {
    Quat::from_rotation_y(yaw) * Vec3::new(tilt.x, 0.0, tilt.y)
}

/// Notices a quick push to one side, once for each push.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flick {
    /// The side that was last pushed, until it comes back.
    spent: f32,
    travel: f32,
}

impl Flick {
    /// Returns -1 for a flick to the left, and 1 for one to the right.
    pub fn stick(&mut self, tilt: f32) -> Option<f32> {
        if tilt * self.spent < 0.3 {
            self.spent = 0.0;
        }
        (self.spent == 0.0 && tilt.abs() >= 0.7).then(|| {
            self.spent = tilt.signum();
            self.spent
        })
    }

    /// `moved` is in units of the distance that makes a flick. A slow drift never does.
    pub fn mouse(&mut self, moved: f32, delta: f32) -> Option<f32> {
        self.travel = (self.travel * (-delta / MOUSE_MEMORY).exponential() + moved).clamp(-2.0, 2.0);
        self.stick(self.travel * 0.7)
    }
}
