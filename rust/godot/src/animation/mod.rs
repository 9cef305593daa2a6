//! Reads what mixers play, plays clips on them, and samples the paths that their clips give to nodes and bones.

mod carriage;
mod driver;
mod loan;
mod observer;
mod observers;
mod paths;
mod player;
mod root_motion;
mod sampler;
mod states;
mod tracks;
mod tree;
mod weights;

pub use carriage::{Carriage, bone_of};
pub use driver::{Cue, Driver, Posing, SavedDriver};
pub use loan::{Interrupted, Loan};
pub use observer::{Layer, Playback, SharedObserver};
pub use observers::Observers;
pub use paths::{ClipPaths, PathCache};
pub use root_motion::{root_motion, root_travel};
pub use states::clip_length;
pub use tree::Mask;

use godot::classes::animation::LoopMode;
use melee_core::trace::Looping;

fn looping(mode: LoopMode) -> Looping {
    match mode {
        LoopMode::LINEAR => Looping::Wrap,
        LoopMode::PINGPONG => Looping::PingPong,
        _ => Looping::Once,
    }
}
