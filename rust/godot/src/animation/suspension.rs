//! Keeps a mixer from advancing by itself, and changes nothing that a scene saves.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use smallvec::SmallVec;

use crate::glue::{Handle, NodeRef};

/// It ends when it is dropped. A tree's own player is held too, or its autoplay would pose the model after the tree.
pub struct Suspension(SmallVec<[NodeRef<AnimationMixer>; 2]>);

impl Suspension {
    pub fn of(mixer: &Gd<AnimationMixer>) -> Self {
        let player =
            mixer.recast::<AnimationTree>().and_then(|tree| tree.get_node_or_null(&tree.get_animation_player()));
        let suspension = Self(
            std::iter::once(mixer.clone()).chain(player.and_then(|it| it.recast())).map(|it| (&it).into()).collect(),
        );
        suspension.renew();
        suspension
    }

    /// A mixer that is played or made active starts again.
    pub fn renew(&self) {
        for mut mixer in self.0.iter().filter_map(NodeRef::get) {
            let mixer = &mut *mixer;
            mixer.set_process_internal(false);
            mixer.set_physics_process_internal(false);
        }
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        for mut mixer in self.0.iter().filter_map(NodeRef::get) {
            let runs = mixer.is_active() && mixer.recast::<AnimationPlayer>().is_none_or(|player| player.is_playing());
            let mode = mixer.get_callback_mode_process();
            mixer.set_process_internal(runs && mode == CallbackMode::IDLE);
            mixer.set_physics_process_internal(runs && mode == CallbackMode::PHYSICS);
        }
    }
}
