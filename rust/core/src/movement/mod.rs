//! Walking, jumping and turning, among scenery and other fighters. Up is +Y.

mod crowd;
mod detail;
mod facing;
mod front;
mod hull;
mod locomotion;
mod motor;
mod platform;
mod scenery;
mod slide;
mod speedometer;
mod tuning;

pub use crowd::{Crowd, Member, Neighbours};
pub use detail::DetailLevel;
pub use facing::Facing;
pub use front::Front;
use glam::Vec3;
pub use hull::Hull;
pub use locomotion::{Gait, Locomotion};
pub use motor::{Motor, MotorEvents};
pub use platform::{OnLeave, Platform};
pub use scenery::{Cast, FloorPlacement, Scenery, SceneryContact, Support};
pub use slide::{Bump, Ground, Obstacle, Rules, Touching};
pub use tuning::{Steering, Tuning};

/// The horizontal part of a vector.
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A vector from outside, made safe to compute with. One that is not finite counts as zero.
pub fn bounded(vector: Vec3, limit: f32) -> Vec3 {
    if vector.is_finite() { vector.as_dvec3().clamp_length_max(limit.into()).as_vec3() } else { Vec3::ZERO }
}
