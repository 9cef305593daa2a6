//! What enemies decide, when they appear, and whose turn it is.

mod census;
mod coverage;
mod crossing;
mod dice;
mod encounter;
mod fighting;
mod journey;
mod keep_out;
mod mind;
mod nap;
mod placing;
mod provocations;
mod quarry;
mod reflex;
mod route;
mod search;
mod senses;
mod spawning;
mod steering;
mod survivors;
mod tactics;
mod terrain;
mod turns;

pub use census::{Census, Figure, Swing};
pub use coverage::{Band, bands_of};
pub use dice::Dice;
pub use encounter::{Encounter, Stage, Wave};
pub use keep_out::KeepOut;
pub use mind::{Mind, Orders, State};
pub use nap::Nap;
pub use placing::free_place;
pub use provocations::Provocations;
pub use route::Corner;
pub use senses::{Footwork, Myself, Senses, Temper};
pub use spawning::{Spawn, SpawnLimits, Spawning};
pub use survivors::{Roll, Survivor};
pub use tactics::Tactic;
pub use terrain::{Physique, Terrain};
pub use turns::{Standing, TurnRules, Turns};

use crate::movement::flat;
