//! What a hit does to its target.

mod hit;
mod vitals;

pub use hit::{Blow, Outcome};
pub use vitals::Vitals;
