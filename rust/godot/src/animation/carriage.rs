//! Where a clip puts a node, worked out from its tracks. It poses nothing and needs no scene tree.

use glam::Affine3A;
use godot::classes::{Animation, AnimationMixer, BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use super::tracks::{Listing, Part};
use crate::support::{Recast, holds};

pub struct Carriage {
    animation: Gd<Animation>,
    /// From the outermost inward.
    parts: Vec<Part>,
}

impl Carriage {
    /// The motion of `node` in the space of `root`, which is above it. Without a clip it stays at rest.
    pub fn new(clip: Option<(&Gd<AnimationMixer>, &StringName)>, node: &Gd<Node3D>, root: &Gd<Node3D>) -> Self {
        let clip = clip.and_then(|(mixer, name)| Some((mixer, super::animation_of(mixer, name)?)));
        let listing = clip.as_ref().map(|(mixer, animation)| (mixer, Listing::of(animation)));
        let bindings = listing.as_ref().map(|(mixer, listing)| listing.bind(mixer)).unwrap_or_default();
        let mut parts = Vec::new();
        let mut next = Some(node.clone());
        // Attachments can be wired in a ring.
        while let Some(node) = next.filter(|node| node != root && parts.len() < 4096) {
            next = match bone_of(&node) {
                Some((skeleton, bone)) => {
                    parts.extend(Part::of_bone(&skeleton, bone, &bindings).into_iter().rev());
                    Some(skeleton.upcast())
                }
                None => {
                    parts.push(Part::of_node(&node, &bindings));
                    node.get_parent().and_then(|parent| parent.recast())
                }
            };
        }
        parts.reverse();
        Self { animation: clip.map_or_else(Animation::new_gd, |clip| clip.1), parts }
    }

    pub fn at(&self, time: f64) -> Affine3A {
        self.parts.iter().fold(Affine3A::IDENTITY, |outer, part| outer * part.at(&self.animation, time))
    }
}

/// The skeleton and the bone that a node follows, if it is a bone attachment.
pub fn bone_of(node: &Gd<Node3D>) -> Option<(Gd<Skeleton3D>, i32)> {
    let attachment = node.recast::<BoneAttachment3D>().filter(|attachment| !attachment.get_override_pose())?;
    let skeleton = if attachment.get_use_external_skeleton() {
        node.get_node_or_null(&attachment.get_external_skeleton())
    } else {
        node.get_parent()
    };
    let skeleton = skeleton?.recast::<Skeleton3D>().filter(|skeleton| !holds(node, skeleton))?;
    // Outside the tree, only the name may be set.
    let bone = Some(attachment.get_bone_idx())
        .filter(|bone| *bone >= 0)
        .unwrap_or_else(|| skeleton.find_bone(&attachment.get_bone_name()));
    (0..skeleton.get_bone_count()).contains(&bone).then_some((skeleton, bone))
}
