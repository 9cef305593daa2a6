//! What a blow is meant to do to a fighter, and what the fighter then does.

use serde::{Deserialize, Serialize};

use super::Side;

/// The numbers are public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ReactionKind {
    #[default]
    None,
    Flinch,
    Push,
    Launch,
    Knockdown,
    WallImpact,
}

/// Metres, seconds and radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReactionTuning {
    pub kind: ReactionKind,
    /// From straight away from the attacker, to that one's left.
    pub turn: f32,
    pub height: f32,
    pub hang_time: f32,
    /// On the ground, or against the wall.
    pub down_time: f32,
    pub wall_damage: f32,
    pub breaks_poise: bool,
}

/// What a blow makes a fighter do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reaction {
    Hit(Side),
    Knockback(Side),
    Block,
    Parry,
    GuardBreak,
    /// Its own attack was parried, or bounced off a wall.
    Recoil,
    /// It lasts until the fighter lands, and a knockdown follows.
    Launch,
    /// Getting up follows.
    Knockdown,
    GetUp,
    WallImpact,
    /// It lasts as long as a status stuns it.
    Stun,
}

impl ReactionKind {
    pub const ALL: [Self; 6] = [Self::None, Self::Flinch, Self::Push, Self::Launch, Self::Knockdown, Self::WallImpact];

    /// For a blow from some side.
    pub fn reaction(self, side: Side) -> Option<Reaction> {
        Some(match self {
            Self::None => return None,
            Self::Flinch => Reaction::Hit(side),
            Self::Push | Self::WallImpact => Reaction::Knockback(side),
            Self::Launch => Reaction::Launch,
            Self::Knockdown => Reaction::Knockdown,
        })
    }
}

impl Reaction {
    /// Seconds that it lasts for a fighter that has no clip for it.
    pub fn length(self) -> f64 {
        match self {
            Self::GuardBreak => 1.0,
            Self::Knockback(_) | Self::Recoil | Self::Knockdown => 0.6,
            Self::GetUp => 0.0,
            _ => 0.3,
        }
    }

    /// Metres a second at which a blow with this `knockback` shoves the fighter. One that throws it does so at
    /// `throw_speed` or more.
    pub fn shove(self, knockback: f32, throw_speed: f32) -> f32 {
        match self {
            Self::Knockback(_) => knockback.max(throw_speed),
            Self::Hit(_) | Self::GuardBreak | Self::Launch | Self::Knockdown => knockback,
            Self::Block => knockback / 2.0,
            Self::Parry | Self::Recoil | Self::GetUp | Self::WallImpact | Self::Stun => 0.0,
        }
    }

    /// Whether it leaves the fighter open to a finisher.
    pub fn is_helpless(self) -> bool {
        matches!(self, Self::GuardBreak | Self::WallImpact | Self::Stun)
    }

    pub fn is_down(self) -> bool {
        matches!(self, Self::Knockdown | Self::GetUp)
    }
}
