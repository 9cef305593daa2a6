//! Help for the person who sets a fighter up: guesses, frame data and moveset files.

pub mod file;
mod frame_data;
pub mod names;
mod suggest;

pub use frame_data::{FrameData, HitWindow, Problem, Stuns, frame_data};
pub use suggest::{suggest_aim, suggest_windows};
