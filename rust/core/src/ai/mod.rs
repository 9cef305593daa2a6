//! What enemies decide, when they appear, and whose turn it is.

mod coverage;
mod crossing;
mod dice;
mod encounter;
mod fighting;
mod journey;
mod keep_out;
mod mind;
mod placing;
mod provocations;
mod quarry;
mod reflex;
mod repertoire;
mod route;
mod search;
mod senses;
mod spawning;
mod steering;
mod survivors;
mod tactics;
mod target_index;
mod terrain;
mod turns;

pub use coverage::{Band, bands_of};
pub use dice::Dice;
pub use encounter::{Encounter, EncounterStage, Wave};
pub use keep_out::KeepOut;
pub use mind::{Mind, Orders, State};
pub use placing::free_place;
pub use provocations::Provocations;
pub use repertoire::{MoveHabits, Reach};
pub use route::Corner;
pub use senses::{BrainTuning, Footwork, Myself, Senses};
pub use spawning::{Spawn, SpawnLimits, Spawning};
pub use survivors::{Roll, Survivor};
pub use tactics::Tactic;
pub use target_index::{Combatant, Swing, TargetIndex};
pub use terrain::{Physique, Terrain};
pub use turns::{TurnRules, Turns};

use crate::movement::flat;
