use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How a fighter gets about. Metres, seconds and radians; no field is negative.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tuning {
    pub run_speed: f32,
    pub sprint_speed: f32,
    pub strafe_speed: f32,
    pub acceleration: f32,
    pub braking: f32,
    /// The share of `acceleration` that is left in the air.
    pub air_control: f32,
    pub turn_rate: f32,
    pub jump_height: f32,
    pub coyote_time: f32,
    pub jump_buffer_time: f32,
    pub max_fall_speed: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        run_speed: 4.5,
        sprint_speed: 7.0,
        strafe_speed: 3.0,
        acceleration: 40.0,
        braking: 60.0,
        air_control: 0.3,
        turn_rate: 4.0 * std::f32::consts::PI,
        jump_height: 1.2,
        coyote_time: 0.12,
        jump_buffer_time: 0.15,
        max_fall_speed: 55.0,
    };
}

/// What the fighter's current action allows and asks of its movement, for one step. The default is free walking.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    /// The share of the normal speed that is allowed. At 0 the fighter is rooted, but can turn.
    pub walk: f32,
    /// A direction to face, in place of the direction last moved.
    pub face: Option<Vec3>,
    /// Moves at the strafing speed, unless sprinting.
    pub strafing: bool,
    /// Radians a second, in place of the tuning's. 0 stops turning, and infinity snaps.
    pub turn_rate: Option<f32>,
    /// Extra metres this step, from root motion, lunges and dodges.
    pub displacement: Vec3,
    /// That displacement, and what is left of a run, stop at the edge of a drop.
    pub keeps_footing: bool,
    pub may_jump: bool,
    pub may_sprint: bool,
    /// No motion of its own, no gravity and no timers. A platform still carries it.
    pub frozen: bool,
    /// Whether it blocks other fighters and they block it.
    pub solid: bool,
    /// The seconds of its own that pass in one of the world's.
    pub pace: f32,
    /// Seconds. At 0, Jump lasts until the apex.
    pub jump_clip: f32,
    /// Seconds. At 0 there is no Landing.
    pub landing_clip: f32,
}

impl Default for Steering {
    fn default() -> Self {
        Self {
            walk: 1.0,
            face: None,
            strafing: false,
            turn_rate: None,
            displacement: Vec3::ZERO,
            keeps_footing: false,
            may_jump: true,
            may_sprint: true,
            frozen: false,
            solid: true,
            pace: 1.0,
            jump_clip: 0.0,
            landing_clip: 0.0,
        }
    }
}
