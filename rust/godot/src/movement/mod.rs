//! The fighter's body, and the stage of a step that moves it.

mod body;
mod hull;
mod moving;
mod scenery;
mod shadows;
mod stage;

pub use body::CombatCharacterBody;
pub use stage::{Traffic, step};
