use std::f32::consts::FRAC_PI_4;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Line, ReactionTuning};
use crate::movement::Facing;

/// What the rules need to know of a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blow {
    pub damage: f32,
    pub poise_damage: f32,
    /// The attacker's team. Team 0 is nobody's teammate.
    pub team: i32,
    pub friendly_fire: bool,
    pub unblockable: bool,
    pub unparryable: bool,
    pub undodgeable: bool,
    /// It is a finisher's, and so reaches a victim that nothing else can.
    pub is_paired: bool,
    /// No resistance lessens it.
    pub is_lethal: bool,
    pub line: Line,
    /// With none, its damage decides between a flinch and a knockback.
    pub reaction: Option<ReactionTuning>,
    /// Toward where it came from, which with zero is the front. `None` for one from nowhere, such as poison.
    pub source: Option<Vec3>,
}

impl Blow {
    /// Radians from `facing` round to the blow's source, positive to the left.
    pub fn bearing(&self, facing: Vec3) -> f32 {
        Facing::angle(facing, self.source.unwrap_or(facing).with_y(0.0).normalize_or(facing))
    }
}

/// What became of a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    #[default]
    Pending = 0,
    Hit = 1,
    Killed = 2,
    SameTeam = 3,
    Invulnerable = 4,
    AlreadyDead = 5,
    Vetoed = 6,
    Obstacle = 7,
    NoTarget = 8,
    Blocked = 9,
    Parried = 10,
    GuardBroken = 11,
    Dodged = 12,
    Clashed = 13,
}

impl Outcome {
    /// Whether the blow met its target, or the target's guard.
    pub fn landed(self) -> bool {
        self.hurt() || matches!(self, Self::Blocked | Self::Parried | Self::GuardBroken)
    }

    /// Whether it got past every defence.
    pub fn hurt(self) -> bool {
        matches!(self, Self::Hit | Self::Killed)
    }

    /// Whether the strike is done with this target. A blade that is still inside a target when its
    /// invulnerability ends hits it then.
    pub fn spends_strike(self) -> bool {
        !matches!(self, Self::Invulnerable | Self::Dodged | Self::Pending)
    }
}

/// Where a blow came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Front,
    Back,
    Left,
    Right,
}

impl Side {
    /// The side at a bearing, in radians to the left of the front.
    pub fn at(bearing: f32) -> Self {
        match bearing.abs() {
            angle if angle > FRAC_PI_4 * 3.0 => Self::Back,
            angle if angle > FRAC_PI_4 && bearing > 0.0 => Self::Left,
            angle if angle > FRAC_PI_4 => Self::Right,
            _ => Self::Front,
        }
    }
}
