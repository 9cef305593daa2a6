//! From playheads and live poses to the strokes of a weapon, and who they may hit.

mod fade;
mod hit_list;
mod jumps;
mod keys;
mod link;
mod path;
mod playhead;
mod rules;
mod window;

pub use fade::{Share, Take, mix, shares};
pub use hit_list::{HitList, Strike};
pub use jumps::{Course, Leg, Passage, Stride, is_alike};
pub use keys::Keys;
pub use link::{Chain, ClipMotion, Link};
pub use path::ClipPath;
pub use playhead::{ClipRange, Entry, Looping, Playhead, Sample, Segment, Travel};
pub use rules::{Barrier, is_shielded, is_wall};
pub use window::{Span, WindowClock, WindowEvent};
