//! Finds the mixer that plays a fighter's moves.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;

use super::body::CombatCharacterBody;
use super::fighter_models::FighterModels;
use super::weapon::MeleeWeapon;
use crate::glue::{Handle, descendants};

/// The one that a body names, or else `named`, or else the likeliest under the wielder.
pub fn find_mixer<T: Inherits<Node>>(wielder: &Gd<T>, named: Option<Gd<AnimationMixer>>) -> Option<Gd<AnimationMixer>> {
    let of_body = wielder.recast::<CombatCharacterBody>().and_then(|body| body.bind().animation_mixer.get());
    of_body.or(named).or_else(|| search(wielder.upcast_ref()))
}

/// A tree, where there is one, plays its player's clips.
fn search(wielder: &Node) -> Option<Gd<AnimationMixer>> {
    likeliest(&descendants(wielder))
}

pub(super) fn likeliest(mixers: &[Gd<AnimationMixer>]) -> Option<Gd<AnimationMixer>> {
    if let [only] = mixers {
        return Some(only.clone());
    }
    let tree = mixers.iter().find(|mixer| mixer.is_active() && mixer.recast::<AnimationTree>().is_some());
    // A torch or a cape may have a small player of its own.
    tree.or_else(|| mixers.iter().rev().max_by_key(|mixer| (mixer.is_active(), mixer.get_animation_list().len())))
        .cloned()
}

impl CombatCharacterBody {
    pub(super) fn lend_clips(&mut self) -> Option<()> {
        let library = self.clip_library.clone()?;
        let mut mixer = self.animation_mixer.get().or_else(|| search(&self.base()))?;
        let name = StringName::from(&library.get_name());
        // The mixer's signals may run scripts.
        let _unbound = self.base_mut();
        (!mixer.has_animation_library(&name)).then(|| _ = mixer.add_animation_library(&name, &library))
    }
}

impl MeleeWeapon {
    /// The mixer that plays its moves. The one that its fighter has found spares a search.
    pub fn mixer(&self) -> Option<Gd<AnimationMixer>> {
        let wielder = self.find_wielder()?;
        let in_use = || self.membership.world()?.part::<FighterModels>().get(wielder.id())?.mixer.get().get();
        find_mixer(&wielder, self.animation_mixer.get().or_else(in_use))
    }
}
