//! What a hit does to its target.

mod guard;
mod hit;
mod judge;
mod pool;
mod vitals;

pub use guard::{GuardTuning, ParryClock};
pub use hit::{Blow, Outcome, Reaction, Side};
pub use judge::{Defender, Stance, Verdict};
pub use pool::Pool;
pub use vitals::Vitals;
