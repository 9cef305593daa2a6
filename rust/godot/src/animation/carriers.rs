//! What each node hangs from: a bone, a `RemoteTransform3D`, or its parent.

use glam::{Affine3A, Vec3};
use godot::classes::{BoneAttachment3D, RemoteTransform3D, Skeleton3D};
use godot::prelude::*;

use crate::glue::{Handle, ToGlam, descendants, holds};

/// Attachments can be wired in a ring.
const LONGEST_CHAIN: usize = 4096;

/// The remote transforms under one fighter, each with the node that it places.
#[derive(Default)]
pub struct Carriers(Vec<(Gd<RemoteTransform3D>, Gd<Node3D>)>);

impl Carriers {
    pub fn under(root: &Node) -> Self {
        Self(
            descendants::<RemoteTransform3D>(root)
                .into_iter()
                .filter_map(|remote| Some((remote.clone(), placed_by(&remote)?)))
                .collect(),
        )
    }

    pub fn remote_of(&self, node: &Gd<Node3D>) -> Option<&Gd<RemoteTransform3D>> {
        self.0.iter().find(|it| it.1 == *node).map(|it| &it.0)
    }

    /// The skeleton, the remote transform or the parent that moves a node.
    pub fn of(&self, node: &Gd<Node3D>) -> Option<Gd<Node3D>> {
        let remote = || self.remote_of(node)?.recast();
        let parent = || node.get_parent().filter(|_| !node.is_set_as_top_level())?.recast();
        bone_of(node).and_then(|(skeleton, _)| skeleton.recast()).or_else(remote).or_else(parent)
    }

    /// The node, then what it hangs from, and so on out.
    pub fn chain(&self, node: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node3D>> {
        std::iter::successors(Some(node.clone()), |node| self.of(node)).take(LONGEST_CHAIN)
    }
}

/// The node that a remote transform keeps at its own place.
pub fn placed_by(remote: &Gd<RemoteTransform3D>) -> Option<Gd<Node3D>> {
    let whole = remote.get_use_global_coordinates() && remote.get_update_position() && remote.get_update_rotation();
    remote.get_node_or_null(&remote.get_remote_node()).filter(|node| whole && !holds(node, remote))?.recast()
}

/// Where a remote transform puts its node, in its own space. The node itself gets there only after the step.
pub fn remote_offset(remote: &RemoteTransform3D, node: &Node3D) -> Affine3A {
    if remote.get_update_scale() || !remote.is_inside_tree() || !node.is_inside_tree() {
        return Affine3A::IDENTITY;
    }
    let ratio = node.get_global_basis().get_scale().glam() / remote.get_global_basis().get_scale().glam();
    Affine3A::from_scale(if ratio.is_finite() { ratio } else { Vec3::ONE })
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
