//! From playheads and live poses to the strokes of a weapon, and who they may hit.

mod hit_list;
mod keys;
mod link;
mod path;
mod playhead;
mod rules;
mod window;

pub use hit_list::{HitList, Strike};
pub use keys::Keys;
pub use link::{Chain, ClipMotion, Link};
pub use path::ClipPath;
pub use playhead::{ClipRange, Entry, Looping, Playhead, Sample, Segment, Travel};
pub use rules::{is_shielded, is_teleport, is_wall};
pub use window::{Span, WindowClock, WindowEvent};
