//! Reads what mixers play, plays clips on them, and samples the paths that their clips give to nodes and bones.

mod arms;
mod bare_skeleton;
mod blend;
mod borrowed;
mod carriers;
mod clip_sampler;
mod driven;
mod legs;
mod observer;
mod observers;
mod paths;
mod player;
mod retarget;
mod rig;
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
pub use arms::Arms;
pub use bare_skeleton::wake_skeleton_above;
pub use blend::Blend;
pub use borrowed::BorrowedMixer;
pub use carriers::{Carriers, bone_of, placed_by};
pub use clip_sampler::ClipSampler;
pub use driven::DrivenMixer;
pub use legs::Legs;
pub use observers::{forget_freed_mixers, hear_other_threads, observer_of, watch};
pub use paths::{ClipPaths, PathCache};
pub use rig::{Rig, Sockets};
pub use root_motion::root_motion;
pub use skeletons::obscurity;
pub use states::clip_length;
pub use tracks::{Listing, TrackedPart, bones_to};
pub use waist::Waist;
