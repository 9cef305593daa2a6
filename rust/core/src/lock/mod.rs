//! Choosing a target, and holding it.

mod choice;
mod round;

pub use choice::{Candidate, Mark, SoftAim, Viewpoint, beside};
pub use round::Lock;
