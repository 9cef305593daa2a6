//! From playheads and live poses to the strokes of a weapon, and who they may hit.

mod fade;
mod flight;
mod hit_list;
mod jumps;
mod keys;
mod link;
mod path;
mod playback;
mod playhead;
mod rig_pose;
mod rules;
mod striker;
mod vicinity;
mod window;

pub use fade::{Share, Take, mix, shares};
pub use flight::{Flier, Flight, Jumps};
pub use hit_list::{HitList, Strike};
pub use jumps::{Course, FlightLeg, Passage, StepMotion, is_alike};
pub use keys::TrackKeys;
pub use link::{Chain, ClipMotion, Link};
pub use path::ClipPath;
pub use playback::{Audience, Layer, Playback};
pub use playhead::{ClipRange, Entry, Looping, Playhead, Sample, Segment, Travel};
pub use rig_pose::{Followed, Joint, RigMotion, RigPose};
pub use rules::{Barrier, is_shielded, is_wall};
pub use striker::{Form, Striker, TrailStroke};
pub use vicinity::Vicinity;
pub use window::{Span, WindowClock, WindowEvent};
