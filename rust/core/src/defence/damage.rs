//! Types of damage, and resistance to them.

use super::StatusTuning;
use crate::id::Name;

/// What a hit carries besides its blow, and what its target sets against that.
#[derive(Default)]
pub struct Payload {
    /// The damage is split among these by their weights.
    pub types: Vec<(Name, f32)>,
    pub statuses: Vec<StatusTuning>,
    /// The share that is stopped of each type, and of each status's build-up. Below 0 it is a weakness.
    pub resistances: Vec<(Name, f32)>,
}

impl Payload {
    /// The factor that the target's resistance puts on one type or status.
    pub fn passing(&self, name: &str) -> f32 {
        self.resistances.iter().find(|it| it.0 == name).map_or(1.0, |it| (1.0 - it.1).max(0.0))
    }

    /// The same for the whole damage.
    pub fn damage_scale(&self) -> f32 {
        let whole: f32 = self.types.iter().map(|it| it.1).sum();
        let passing = || self.types.iter().map(|(name, weight)| weight / whole * self.passing(name)).sum();
        if whole > 0.0 { passing() } else { 1.0 }
    }
}
