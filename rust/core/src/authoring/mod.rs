//! Help for the person who sets a fighter up: what a model's bones and clips are, frame data and moveset files.

pub mod file;
mod frame_data;
pub mod humanoid;
pub mod model;
mod suggest;
mod words;

pub use frame_data::{FrameData, HitWindow, Problem, Stuns, frame_data};
pub use suggest::suggest_windows;
