//! Choosing a target, turning toward it, and the player's camera and controls.

mod choice;
mod lock;
mod turn;

pub use choice::{Candidate, Mark, SoftAim, Viewpoint, beside};
pub use lock::Lock;
pub use turn::{Angles, Tracking, ease};
