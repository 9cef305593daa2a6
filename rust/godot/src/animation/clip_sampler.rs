//! Where a clip puts a node, worked out from its tracks. It poses nothing and needs no scene tree.

use glam::Affine3A;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;

use super::carriers::{Carriers, bone_of, remote_offset};
use super::tracks::{Listing, TrackedPart};

pub struct ClipSampler {
    animation: Gd<Animation>,
    /// From the outermost inward.
    parts: Vec<TrackedPart>,
}

impl ClipSampler {
    /// The motion of `node` in the space of `root`, which is above it. Without a clip it stays at rest.
    pub fn new(clip: Option<(&Gd<AnimationMixer>, &StringName)>, node: &Gd<Node3D>, root: &Gd<Node3D>) -> Self {
        let clip = clip.and_then(|(mixer, name)| Some((mixer, super::animation_of(mixer, name)?)));
        let listing = clip.as_ref().map(|(mixer, animation)| (mixer, Listing::of(animation)));
        let bindings = listing.as_ref().map(|(mixer, listing)| listing.bind(mixer)).unwrap_or_default();
        let mut parts = Vec::new();
        let carriers = Carriers::under(root);
        for node in carriers.chain(node).take_while(|node| node != root) {
            match (bone_of(&node), carriers.remote_of(&node)) {
                (Some((skeleton, bone)), _) => {
                    parts.extend(TrackedPart::of_bone(&skeleton, bone, &bindings).into_iter().rev())
                }
                (None, Some(remote)) => parts.push(TrackedPart::fixed(remote_offset(remote, &node).into())),
                (None, None) => parts.push(TrackedPart::of_node(&node, &bindings)),
            }
        }
        parts.reverse();
        Self { animation: clip.map_or_else(Animation::new_gd, |clip| clip.1), parts }
    }

    pub fn at(&self, time: f64) -> Affine3A {
        self.parts.iter().fold(Affine3A::IDENTITY, |outer, part| outer * part.at(&self.animation, time))
    }
}
