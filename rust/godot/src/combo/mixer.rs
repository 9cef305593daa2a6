//! Finds the mixer that plays a fighter's moves.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;

use crate::movement::CombatCharacterBody;
use crate::support::{Recast, descendants};
use crate::trace::MeleeWeapon;

/// The one that a body names, or else `named`, or else the likeliest under the wielder.
pub fn find_mixer<T: Inherits<Node>>(wielder: &Gd<T>, named: Option<Gd<AnimationMixer>>) -> Option<Gd<AnimationMixer>> {
    let of_body = wielder.recast::<CombatCharacterBody>().and_then(|body| body.bind().animation_mixer.get());
    of_body.or(named).or_else(|| search(wielder.upcast_ref()))
}

/// A tree, where there is one, plays its player's clips.
pub(super) fn search(wielder: &Node) -> Option<Gd<AnimationMixer>> {
    let mixers = descendants::<AnimationMixer>(wielder);
    let tree = mixers.iter().find(|mixer| mixer.is_active() && mixer.recast::<AnimationTree>().is_some());
    // A torch or a cape may have a small player of its own.
    tree.or_else(|| mixers.iter().rev().max_by_key(|mixer| mixer.get_animation_list().len())).cloned()
}

impl MeleeWeapon {
    /// The mixer that plays its moves. The one that its fighter has found spares a search.
    pub fn mixer(&self) -> Option<Gd<AnimationMixer>> {
        let in_use = || self.fighter()?.try_borrow().ok()?.parts.mixer.get();
        find_mixer(&self.find_wielder()?, self.animation_mixer.get().or_else(in_use))
    }
}
