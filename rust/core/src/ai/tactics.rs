//! Which attack suits the moment.

use serde::{Deserialize, Serialize};

use super::{Figure, Myself};
use crate::Id;
use crate::combo::Situation;

/// Metres by which a blow should go into its target, since the farthest point of a swing is seldom dead ahead.
const BITE: f32 = 0.35;
/// The share of a lunge that is kept for turning, and for a target that drifts.
const SPARE: f32 = 0.25;

/// An attack as a brain sees it.
#[derive(Clone, Debug, Default)]
pub struct Tactic {
    pub source: Id,
    /// What to press for it.
    pub name: String,
    /// Metres ahead at which its blow begins and ends.
    pub near: f32,
    pub reach: f32,
    /// The metres of that which are a lunge.
    pub lunge: f32,
    /// Metres from the target's middle within which it is not used.
    pub min_distance: f32,
    pub weight: f32,
    pub cooldown: f32,
    /// It is used above the first share of health, up to the second.
    pub health: (f32, f32),
    pub stamina_cost: f32,
    pub situation: Situation,
    pub link_only: bool,
    /// The moves that chain from it.
    pub followers: Vec<Id>,
}

impl Tactic {
    /// The least and the greatest distance to a target's middle at which it lands.
    pub fn range(&self, target: &Figure) -> (f32, f32) {
        let bite = BITE.min((self.reach - self.near.max(0.0)) / 3.0);
        (
            self.min_distance.max(self.near - target.radius + bite),
            self.reach - self.lunge * SPARE + target.radius - bite,
        )
    }

    pub fn fits(&self, target: &Figure, distance: f32) -> bool {
        let (least, most) = self.range(target);
        (least..=most).contains(&distance)
    }

    /// Whether the fighter would use it at this stage of the fight.
    pub fn is_known(&self, me: &Myself) -> bool {
        self.weight > 0.0 && self.reach > 0.0 && self.health.0 < me.health && me.health <= self.health.1
    }

    /// Whether it can begin a chain from a standing start.
    pub fn is_opener(&self) -> bool {
        !self.link_only && self.situation == Situation::Always
    }
}

/// When each move may be used again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cooldowns(Vec<(Id, f64)>);

impl Cooldowns {
    pub fn allows(&self, tactic: &Tactic, me: &Myself, now: f64) -> bool {
        tactic.is_known(me)
            && tactic.stamina_cost <= me.stamina
            && !self.0.iter().any(|(source, until)| *source == tactic.source && now < *until)
    }

    pub fn start(&mut self, tactic: &Tactic, now: f64) {
        self.0.retain(|(_, until)| now < *until);
        self.0.push((tactic.source, now + f64::from(tactic.cooldown)));
    }
}
