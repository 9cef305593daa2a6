//! Melee Kit's rules and geometry, free of any engine.

pub mod ai;
pub mod authoring;
pub mod combo;
pub mod defence;
pub mod feel;
pub mod geometry;
pub mod limits;
pub mod movement;
pub mod replays;
pub mod snapshot;
pub mod targeting;
pub mod trace;

/// Names a target or a fighter for as long as it exists.
pub type Id = u64;
