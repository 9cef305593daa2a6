//! Finds the mixer that plays a fighter's moves.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;

use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, Recast, descendants};
use crate::trace::MeleeWeapon;

/// The one that a body names, or else `named`, or else the likeliest under the wielder.
pub fn find_mixer<T: Inherits<Node>>(wielder: &Gd<T>, named: Option<Gd<AnimationMixer>>) -> Option<Gd<AnimationMixer>> {
    let of_body = wielder.recast::<CombatCharacterBody>().and_then(|body| body.bind().animation_mixer.get());
    of_body.or(named).or_else(|| search(wielder.upcast_ref()))
}

/// A tree, where there is one, plays its player's clips.
fn search(wielder: &Node) -> Option<Gd<AnimationMixer>> {
    likeliest(&descendants(wielder))
}

fn likeliest(mixers: &[Gd<AnimationMixer>]) -> Option<Gd<AnimationMixer>> {
    let tree = mixers.iter().find(|mixer| mixer.is_active() && mixer.recast::<AnimationTree>().is_some());
    // A torch or a cape may have a small player of its own.
    tree.or_else(|| mixers.iter().rev().max_by_key(|mixer| (mixer.is_active(), mixer.get_animation_list().len())))
        .cloned()
}

/// What a body's last search for its mixer went by.
#[derive(Default)]
pub struct MixerSearch {
    found: NodeRef<AnimationMixer>,
    /// The trees under it, and whether each was active.
    trees: Vec<(NodeRef<AnimationMixer>, bool)>,
    /// It holds until a mixer enters the tree under the body, or the one that was found enters it anywhere.
    holds: bool,
}

impl MixerSearch {
    pub fn forget(&mut self) {
        self.holds = false;
    }

    /// The mixer that the body names, or else the likeliest under it.
    pub fn mixer(&mut self, body: &Node, named: NodeRef<AnimationMixer>) -> NodeRef<AnimationMixer> {
        if named.in_tree().is_some() {
            return named;
        }
        let is_as_it_was =
            |(tree, active): &(NodeRef<AnimationMixer>, bool)| tree.get().is_some_and(|it| it.is_active() == *active);
        let is_gone = self.found.id().is_some() && self.found.in_tree().is_none();
        if !self.holds || is_gone || !self.trees.iter().all(is_as_it_was) {
            let mixers = descendants::<AnimationMixer>(body);
            let trees = mixers.iter().filter(|mixer| mixer.recast::<AnimationTree>().is_some());
            let trees = trees.map(|tree| (tree.into(), tree.is_active())).collect();
            *self = Self { found: likeliest(&mixers).into(), trees, holds: true };
        }
        self.found
    }
}

impl MeleeWeapon {
    /// The mixer that plays its moves. The one that its fighter has found spares a search.
    pub fn mixer(&self) -> Option<Gd<AnimationMixer>> {
        let in_use = || self.fighter()?.try_borrow().ok()?.parts.mixer.get();
        find_mixer(&self.find_wielder()?, self.animation_mixer.get().or_else(in_use))
    }
}
