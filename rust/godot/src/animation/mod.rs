//! Reads what mixers play, and the paths that their clips give to nodes and bones.

mod observer;
mod paths;
mod player;
mod tracks;
mod tree;
mod weights;

pub use observer::{Layer, Observers, Playback, SharedObserver};
pub use paths::{ClipPaths, PathCache};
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
