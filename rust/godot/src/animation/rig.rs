//! Reads the nodes that carry a weapon, and remembers them, so that the next reading takes little more than their
//! transforms.

use glam::Affine3A;
use godot::classes::{BoneAttachment3D, RemoteTransform3D, Skeleton3D};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::trace::{Joint, RigPose};

use super::carriers::{Carriers, bone_of, placed_by, remote_offset};
use crate::glue::{Handle, NodeRef, ToGlam};

/// The nodes that a weapon names.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sockets {
    pub weapon: NodeRef<Node3D>,
    /// Only if that carries it.
    pub wielder: NodeRef<Node3D>,
    pub base: NodeRef<Node3D>,
    pub tip: NodeRef<Node3D>,
}

/// Which node a joint is, and what it hangs from.
#[derive(Clone, Copy, PartialEq)]
pub struct JointPlace {
    pub node: NodeRef<Node3D>,
    /// For a bone attachment: the skeleton and the bone.
    pub bone: Option<(NodeRef<Skeleton3D>, i32)>,
    /// The remote transform that places it.
    remote: NodeRef<RemoteTransform3D>,
    /// Whether its joint's transform is the node's own, which a clip may set.
    pub is_local: bool,
    /// Its global transform is the one to read.
    is_global: bool,
}

/// A weapon and everything that carries it.
#[derive(Default)]
pub struct Rig {
    /// One for each joint.
    pub places: Vec<JointPlace>,
    pub pose: RigPose,
    nodes: Vec<Gd<Node3D>>,
}

impl Rig {
    /// `None` for a weapon that is not in the tree.
    pub fn read(sockets: Sockets) -> Option<Self> {
        let (weapon, wielder, mut rig) = (sockets.weapon.in_tree()?, sockets.wielder.in_tree(), Self::default());
        let carriers = &wielder.as_ref().map(|wielder| Carriers::under(wielder)).unwrap_or_default();
        if let Some(wielder) = wielder {
            if let Some(parent) = wielder.get_parent_node_3d() {
                let place = JointPlace {
                    node: (&parent).into(),
                    bone: None,
                    remote: NodeRef::default(),
                    is_local: false,
                    is_global: true,
                };
                rig.push(&parent, place, None, parent.get_global_transform().glam());
            }
            rig.pose.wielder = Some(rig.add(&wielder, &Carriers::default(), &mut Vec::new()));
        }
        rig.pose.weapon = rig.add(&weapon, carriers, &mut Vec::new());
        if let Some(tip) = sockets.tip.in_tree() {
            let base = sockets.base.in_tree().map_or(rig.pose.weapon, |base| rig.add(&base, carriers, &mut Vec::new()));
            rig.pose.blade = Some((base, rig.add(&tip, carriers, &mut Vec::new())));
        }
        rig.pose.measure();
        Some(rig)
    }

    /// Attachments can be wired in a ring, so one that has been `followed` already goes by its parent.
    fn add(&mut self, node: &Gd<Node3D>, carriers: &Carriers, followed: &mut Vec<Id>) -> usize {
        if let Some(known) = self.nodes.iter().position(|known| known.id() == node.id()) {
            return known;
        }
        let is_new = !followed.contains(&node.id());
        followed.push(node.id());
        let bone = bone_of(node).filter(|_| is_new);
        let remote = carriers.remote_of(node).filter(|_| is_new && bone.is_none());
        let own_parent = node.get_parent_node_3d();
        let carrier = if bone.is_some() || remote.is_some() { carriers.of(node) } else { own_parent.clone() };
        let parent = carrier.as_ref().map(|carrier| self.add(carrier, carriers, followed));
        let is_global = remote.is_none() && carrier != own_parent;
        let transform = match remote {
            Some(remote) => remote_offset(remote, node),
            None if is_global => node.get_global_transform().glam(),
            None => node.get_transform().glam(),
        };
        let bone = bone.map(|(skeleton, bone)| ((&skeleton).into(), bone));
        let place = JointPlace {
            node: node.into(),
            bone,
            remote: remote.cloned().into(),
            is_local: remote.is_none(),
            is_global,
        };
        self.push(node, place, parent, transform)
    }

    fn push(&mut self, node: &Gd<Node3D>, place: JointPlace, parent: Option<usize>, transform: Affine3A) -> usize {
        let nodes = (node.id(), parent.map(|parent| self.nodes[parent].id()));
        let joint = self.pose.push(nodes, place.bone.map(|bone| bone.1), parent);
        self.pose.place(joint, transform, place.is_global);
        self.places.push(place);
        self.nodes.push(node.clone());
        joint
    }

    /// Reads the transforms again. `None` if the nodes no longer hang together as they did.
    pub fn refresh(&mut self) -> Option<()> {
        let global = |node: &Gd<Node3D>| node.is_inside_tree().then(|| node.get_global_transform());
        for (joint, (place, node)) in self.places.iter().zip(&self.nodes).enumerate() {
            node.is_instance_valid().then_some(())?;
            if let Some((_, bone)) = place.bone {
                (node.recast::<BoneAttachment3D>()?.get_bone_idx() == bone).then_some(())?;
            }
            let transform = if place.remote.id().is_some() {
                placed_by(&place.remote.in_tree()?)
                    .filter(|it| it == node)
                    .map(|_| self.pose.joints[joint].transform)?
            } else {
                if place.is_global { global(node)? } else { node.get_transform() }.glam()
            };
            self.pose.place(joint, transform, place.is_global);
        }
        // What a remote transform places gets there only after the step.
        let lags = self.places.iter().any(|place| place.remote.id().is_some());
        let (base, tip) = self.pose.blade.unwrap_or((self.pose.weapon, self.pose.weapon));
        for end in std::iter::once(tip).chain((base != self.pose.weapon).then_some(base)).filter(|_| !lags) {
            let seen = global(&self.nodes[end])?.origin.glam();
            seen.abs_diff_eq(self.pose.position(end), 1e-4 + 1e-6 * seen.abs().max_element()).then_some(())?;
        }
        self.pose.measure();
        Some(())
    }

    pub fn joints(&self) -> (&[JointPlace], &[Joint]) {
        (&self.places, &self.pose.joints)
    }
}
