//! Enemies as a save file holds them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::State;
use crate::defence::Vitals;

/// A living enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survivor {
    /// From the encounter to its spawner or, for one that was placed, to itself.
    pub path: String,
    /// The wave and the squad whose scene it is.
    pub squad: Option<(usize, usize)>,
    /// Whether the wave that is on waits for it to fall.
    pub in_wave: bool,
    pub position: Vec3,
    pub facing: Vec3,
    pub vitals: Option<Vitals>,
    pub state: Option<State>,
}

/// Everyone of an encounter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub spawned: Vec<Survivor>,
    /// Those that were placed, the dead too.
    pub placed: Vec<Survivor>,
    /// The paths of those that were placed, and have left the tree.
    pub gone: Vec<String>,
}
