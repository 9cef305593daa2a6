//! What enemies decide, when they appear, and whose turn it is.

mod census;
mod dice;
mod encounter;
mod mind;
mod nap;
mod reflex;
mod route;
mod senses;
mod spawning;
mod steering;
mod tactics;
mod turns;

pub use census::{Census, Figure, Swing};
pub use dice::Dice;
pub use encounter::{Encounter, Stage, Wave};
pub use mind::{Mind, Orders, State};
pub use nap::Nap;
pub use senses::{Myself, Senses, Temper};
pub use spawning::{Spawn, SpawnLimits, Spawning};
pub use tactics::Tactic;
pub use turns::{Standing, Turns};

use crate::movement::flat;
