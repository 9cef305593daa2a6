//! Reads the nodes that carry a weapon, and remembers them, so that the next reading takes little more than their
//! transforms.

use glam::Affine3A;
use godot::classes::{BoneAttachment3D, PhysicsBody3D, RemoteTransform3D, Skeleton3D};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::trace::{Joint, RigPose};

use super::carriers::{Carriers, bone_of, placed_by, remote_offset};
use crate::glue::{Handle, NodeRef, ToGlam, frame_of, peek, velocity_of};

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
    /// Each with whether it has been seen to move.
    nodes: Vec<(Gd<Node3D>, bool)>,
    /// The wielder, if it is a body that has a velocity.
    walker: Option<Id>,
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
            rig.walker = wielder.recast::<PhysicsBody3D>().map(|body| body.id());
            rig.pose.speed = velocity_of(wielder.id()).length();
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
        if let Some(known) = self.nodes.iter().position(|known| known.0.id() == node.id()) {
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
        let nodes = (node.id(), parent.map(|parent| self.nodes[parent].0.id()));
        let joint = self.pose.push(nodes, place.bone.map(|bone| bone.1), parent);
        self.pose.place(joint, transform, place.is_global);
        self.places.push(place);
        self.nodes.push((node.clone(), false));
        joint
    }

    /// Reads the transforms again. `None` if the nodes no longer hang together as they did. A rig that `goes_on` from
    /// the last step first tries the joints that have moved before, and is done if that puts the blade where it is.
    pub fn refresh(&mut self, goes_on: bool) -> Option<()> {
        // What a remote transform places gets there only after the step.
        let lags = self.places.iter().any(|place| place.remote.id().is_some());
        if lags || !goes_on || self.read_joints(false).is_none() || !self.is_in_place() {
            self.read_joints(true).filter(|()| lags || self.is_in_place())?;
        }
        self.pose.measure();
        self.pose.speed = self.walker.map_or(0.0, |walker| velocity_of(walker).length());
        Some(())
    }

    fn read_joints(&mut self, all: bool) -> Option<()> {
        let mut has_changed = all;
        for (joint, (place, (node, lively))) in self.places.iter().zip(&mut self.nodes).enumerate() {
            if !has_changed && !*lively {
                continue;
            }
            let Joint { transform: known, global: known_global, .. } = self.pose.joints[joint];
            let known = if place.is_global { known_global } else { known };
            let transform = if !all && !*lively {
                known
            } else if !node.is_instance_valid() {
                return None;
            } else if place.remote.id().is_some() {
                placed_by(&place.remote.in_tree()?).filter(|it| it == node).map(|_| known)?
            } else if place.is_global {
                frame_of(node)?
            } else {
                node.get_transform().glam()
            };
            if let Some((_, bone)) = place.bone.filter(|_| all) {
                (peek(node.id(), |it: &Gd<BoneAttachment3D>| Some(it.get_bone_idx()))? == bone).then_some(())?;
            }
            *lively |= transform != known;
            has_changed |= transform != known;
            if has_changed {
                self.pose.place(joint, transform, place.is_global);
            }
        }
        Some(())
    }

    /// Whether the joints put the blade's ends where the engine has them. A joint that is read in the world would hide
    /// a mistake in those above it, so the one that it hangs from is checked too.
    fn is_in_place(&self) -> bool {
        let (base, tip) = self.pose.blade.unwrap_or((self.pose.weapon, self.pose.weapon));
        let hidden = self.places.iter().zip(&self.pose.joints).filter(|it| it.0.is_global).filter_map(|it| it.1.parent);
        std::iter::once(tip).chain((base != self.pose.weapon).then_some(base)).chain(hidden).all(|end| {
            let (node, expected) = (&self.nodes[end].0, self.pose.joints[end].global);
            let seen = node.is_instance_valid().then(|| frame_of(node)).flatten();
            seen.is_some_and(|seen| {
                let slack = 1e-4 + 1e-6 * seen.translation.abs().max_element();
                seen.abs_diff_eq(expected, slack.max(1e-5 * seen.x_axis.length()))
            })
        })
    }

    pub fn joints(&self) -> (&[JointPlace], &[Joint]) {
        (&self.places, &self.pose.joints)
    }
}
