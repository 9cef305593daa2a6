//! Easing a view toward a target, by the same path at any frame rate.

use std::f32::consts::{PI, TAU};

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::portable::Portable;

/// Closer than this across the ground, a target's bearing means less and less.
const BLIND_RADIUS: f32 = 0.6;

/// The share of a gap that closes in `delta` seconds.
pub fn ease(rate: f32, delta: f32) -> f32 {
    1.0 - (-rate * delta).exponential()
}

/// A view without roll, in radians. At zero it looks along -Z; positive is left and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Angles {
    pub yaw: f32,
    pub pitch: f32,
}

impl Angles {
    pub fn of(direction: Vec3) -> Self {
        Self {
            yaw: (-direction.x).arctangent(-direction.z),
            pitch: direction.y.arctangent(direction.x.hypotenuse(direction.z)),
        }
    }

    /// The view of a camera with these axes, which may look straight down.
    pub fn of_axes(forward: Vec3, up: Vec3) -> Self {
        let pitch = Self::of(forward).pitch;
        let level = if pitch.abs() < 1.5 { forward } else { up * -pitch.signum() };
        Self { yaw: Self::of(level).yaw, pitch }
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    /// The same view, with its yaw between -π and π.
    pub fn wrapped(self) -> Self {
        Self { yaw: wrap(self.yaw), ..self }
    }
}

/// How a view follows a locked target.
#[derive(Clone, Copy, Debug)]
pub struct Tracking {
    /// Per second.
    pub rate: f32,
    /// Radians per second.
    pub max_speed: f32,
    /// What to add to the target's elevation, or `None` to leave the pitch alone.
    pub pitch_offset: Option<f32>,
}

impl Tracking {
    pub fn turn(&self, view: Angles, to_target: Vec3, delta: f32) -> Angles {
        if !to_target.is_finite() {
            return view;
        }
        let goal = Angles::of(to_target);
        let sureness = (to_target.x.hypotenuse(to_target.z) / BLIND_RADIUS).min(1.0).power(2);
        let yaw = view.yaw + self.close(wrap(goal.yaw - view.yaw), self.rate * sureness, delta);
        let pitch = self.pitch_offset.map_or(view.pitch, |offset| {
            view.pitch + self.close((goal.pitch + offset).clamp(-1.4, 1.4) - view.pitch, self.rate * sureness, delta)
        });
        Angles { yaw, pitch }.wrapped()
    }

    /// Solved exactly: at the top speed while the gap is wide, and exponentially from there.
    fn close(&self, gap: f32, rate: f32, delta: f32) -> f32 {
        if rate <= 0.0 || self.max_speed <= 0.0 {
            return 0.0;
        }
        let flat_out = ((gap.abs() - self.max_speed / rate) / self.max_speed).max(0.0).min(delta);
        let covered = flat_out * self.max_speed;
        (covered + (gap.abs() - covered) * ease(rate, delta - flat_out)).copysign(gap)
    }
}

fn wrap(angle: f32) -> f32 {
    if angle.abs() <= PI { angle } else { (angle + PI).rem_euclid(TAU) - PI }
}
