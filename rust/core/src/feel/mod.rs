//! What a fight looks and feels like: the shape of a trail, and who feels which outcome.

mod cue;
mod ribbon;

pub use cue::{Cue, Jolt};
pub use ribbon::{Edge, Ribbon, Rung};
