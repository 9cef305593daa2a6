//! Reads what mixers play, plays clips on them, and samples the paths that their clips give to nodes and bones.

mod blend;
mod carriage;
mod carriers;
mod cue;
mod driver;
mod loan;
mod observer;
mod observers;
mod paths;
mod player;
mod retarget;
mod root_motion;
mod sampler;
mod skeletons;
mod states;
mod stepper;
mod suspension;
mod tracks;
mod tree;
mod waist;
mod weights;

pub use carriage::Carriage;
pub use carriers::{Carriers, bone_of, placed_by, remote_offset};
pub use cue::Cue;
pub use driver::{Driver, Posing, SavedDriver};
pub use loan::{Interrupted, Loan};
pub use observer::{Layer, Playback, SharedObserver};
pub use observers::Observers;
pub use paths::{ClipPaths, PathCache};
pub use root_motion::{root_motion, root_travel};
pub use states::clip_length;
pub use tree::Mask;
pub use waist::Waist;

use godot::classes::animation::LoopMode;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::trace::Looping;

/// Unlike the mixer's own method, it logs no error for a clip that is missing.
pub fn animation_of(mixer: &AnimationMixer, clip: &StringName) -> Option<Gd<Animation>> {
    mixer.has_animation(clip).then(|| mixer.get_animation(clip))?
}

fn looping(mode: LoopMode) -> Looping {
    match mode {
        LoopMode::LINEAR => Looping::Wrap,
        LoopMode::PINGPONG => Looping::PingPong,
        _ => Looping::Once,
    }
}
