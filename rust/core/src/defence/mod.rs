//! What a hit does to its target.

mod damage;
mod guard;
mod hit;
mod judge;
mod pool;
mod reaction;
mod status;
mod vitals;

pub use damage::Payload;
pub use guard::{GuardTuning, Line, ParryClock};
pub use hit::{Blow, Outcome, Side};
pub use judge::{Cover, Defender, Verdict};
pub use pool::Pool;
pub use reaction::{Reaction, ReactionKind, ReactionTuning};
pub use status::{Dose, Status, StatusTuning, Statuses};
pub use vitals::Vitals;
