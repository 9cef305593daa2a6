//! What a blow does to a body: shoves, launches and throws against walls, each weaker than the last.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Body, Hit};
use crate::defence::{Reaction, ReactionKind, ReactionTuning};
use crate::id::Id;
use crate::movement::{Obstacle, flat};

/// The share of its first force below which a juggle is over, and the victim drops.
const SPENT: f32 = 0.25;
/// What a blow that names no reaction does to a launched fighter.
const PLAIN: ReactionTuning = ReactionTuning {
    kind: ReactionKind::Flinch,
    turn: 0.0,
    height: 0.0,
    hang_time: 0.4,
    down_time: 0.5,
    wall_damage: 0.0,
    breaks_poise: false,
};
/// Metres from which a fall would be as fast as a knockdown throws a launched fighter down.
const SPIKE: f32 = 6.0;

/// Lasts until the body has control again.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Juggle {
    /// The share of their force that launches and wall impacts have lost.
    lost: f32,
    slam: Option<Slam>,
    /// A blow has it hang in the air.
    hangs: bool,
}

/// What comes of it if a body that has been thrown meets a wall.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Slam {
    pub attacker: Option<Id>,
    pub direction: Vec3,
    pub damage: f32,
    pub down_time: f32,
}

/// How a body takes a reaction.
#[derive(Clone, Copy)]
pub(super) struct Fall {
    pub reaction: Reaction,
    pub down_time: f32,
    pub hang_time: f32,
}

impl Body {
    /// Sets it in motion. `current` is what it reels from already. `None` if it is past reacting.
    pub(super) fn take_force(&mut self, hit: &Hit, reaction: Reaction, current: Option<Reaction>) -> Option<Fall> {
        let (tuning, body) = (hit.blow.reaction.unwrap_or(PLAIN), &self.setup.tuning);
        let is_in_air = !self.motor.is_on_floor() && reaction == Reaction::Knockdown;
        let flies = reaction == Reaction::Launch || current == Some(Reaction::Launch) || is_in_air;
        let (force, slams) = (1.0 - self.juggle.lost, tuning.kind == ReactionKind::WallImpact);
        if flies || slams {
            (force >= SPENT).then_some(())?;
            self.juggle.lost = 1.0 - force * body.juggle_decay.min(0.95);
        }
        // A push of the window's own choosing may be gentler than the body's throw.
        let least = if hit.blow.reaction.is_some() && hit.knockback > 0.0 { 0.0 } else { body.knockback_speed };
        let direction = -flat(hit.blow.source.unwrap_or_default()).normalize_or_zero().rotate_y(tuning.turn);
        self.motor.knock(direction * reaction.shove(hit.knockback, least));
        let down_time = tuning.down_time * if slams { force } else { 1.0 };
        let slam = Slam { attacker: hit.attacker, direction, damage: tuning.wall_damage, down_time };
        self.juggle.slam = (slams && matches!(reaction, Reaction::Knockback(_)) && !flies).then_some(slam);
        let (height, hang_time) = match reaction {
            _ if !flies => return Some(Fall { reaction, down_time, hang_time: 0.0 }),
            Reaction::Knockdown => (-SPIKE, 0.0),
            Reaction::Launch => (tuning.height * force, tuning.hang_time * force),
            _ => (0.0, tuning.hang_time * force),
        };
        self.motor.launch(height, hang_time);
        self.juggle.hangs = true;
        Some(Fall { reaction: Reaction::Launch, down_time, hang_time })
    }

    /// Notes what it reels from in a new step. Returns its slam if its last move has met a wall.
    pub(super) fn follow_juggle(&mut self, reaction: Option<Reaction>) -> Option<Slam> {
        match reaction {
            None => _ = std::mem::take(&mut self.juggle).hangs.then(|| self.motor.stop_hanging()),
            Some(Reaction::Knockback(_)) => {}
            Some(_) => self.juggle.slam = None,
        }
        self.juggle.slam.take_if(|slam| {
            let mut walls = self.bumps.iter().filter(|bump| matches!(bump.obstacle, Obstacle::Scenery(_)));
            walls.any(|wall| wall.normal.dot(slam.direction) < -0.6)
        })
    }
}
