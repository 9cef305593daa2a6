//! Reads the nodes that carry a weapon, and turns two such readings into its motion.

use glam::{Affine3A, Vec3};
use godot::classes::Skeleton3D;
use godot::obj::WithBaseField;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use melee_core::geometry::Pose;
use melee_core::trace::{Chain, ClipMotion, Link, Segment, is_teleport};

use super::MeleeWeapon;
use crate::animation::{ClipPaths, bone_of};
use crate::support::{NodeRef, Recast, ToGlam, amount, holds, velocity_of};

/// Which node a joint is, and what it hangs from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub node: NodeRef<Node3D>,
    pub parent: NodeRef<Node3D>,
    /// For a bone attachment: the skeleton and the bone.
    pub bone: Option<(NodeRef<Skeleton3D>, i32)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Joint {
    pub place: Place,
    /// Whether `transform` is the node's own, which a clip may set.
    pub is_local: bool,
    /// The size of a unit of `transform`.
    pub metres_per_unit: f32,
    /// Metres from here to the weapon's far end.
    pub reach: f32,
    /// Comes before this joint.
    parent: Option<usize>,
    transform: Affine3A,
    global: Affine3A,
}

/// A weapon and everything that carries it, at one moment.
#[derive(Clone, Serialize, Deserialize)]
pub struct Posture {
    pub joints: Vec<Joint>,
    pub weapon: usize,
    /// The base and the tip.
    pub blade: Option<(usize, usize)>,
    /// Set when the wielder carries the weapon.
    pub wielder: Option<usize>,
    /// The window's `shape_scale`.
    pub scale: f32,
    pub resets: u32,
    speed: f32,
}

impl Posture {
    pub fn read(weapon: &MeleeWeapon, scale: f32) -> Self {
        let node = weapon.base().clone();
        let wielder = weapon.holder().in_tree().filter(|wielder| holds(wielder, &node));
        let mut posture = Self {
            joints: Vec::with_capacity(8),
            weapon: 0,
            blade: None,
            wielder: None,
            scale,
            resets: weapon.resets,
            speed: 0.0,
        };
        if let Some(wielder) = wielder {
            if let Some(parent) = wielder.get_parent_node_3d() {
                let joint =
                    posture.push(Place { node: (&parent).into(), parent: NodeRef::default(), bone: None }, None, false);
                posture.place(joint, parent.get_global_transform().glam(), true);
            }
            posture.wielder = Some(posture.add(&wielder));
        }
        posture.weapon = posture.add(&node);
        if let Some(tip) = weapon.blade_tip.in_tree() {
            let base = weapon.blade_base.in_tree().map_or(posture.weapon, |base| posture.add(&base));
            posture.blade = Some((base, posture.add(&tip)));
        }
        posture.measure(weapon);
        posture
    }

    /// Works out what follows from the joints' places.
    pub fn measure(&mut self, weapon: &MeleeWeapon) {
        let wielder = self.wielder.and_then(|wielder| self.joints[wielder].place.node.id());
        self.speed = wielder.map_or(0.0, |wielder| velocity_of(wielder).length() + amount(weapon.teleport_speed));
        let far_end = self.position(self.blade.map_or(self.weapon, |blade| blade.1));
        for joint in &mut self.joints {
            joint.reach = far_end.distance(joint.global.translation.into());
        }
    }

    /// Gives a joint its transform, after its parent has had its own.
    pub fn place(&mut self, joint: usize, transform: Affine3A, global: bool) {
        let parent = self.joints[joint].parent.map(|parent| self.joints[parent].global);
        let (joint, outer) = (&mut self.joints[joint], parent.unwrap_or_default());
        joint.transform = if global && parent.is_some() { outer.inverse() * transform } else { transform };
        joint.global = outer * joint.transform;
        joint.metres_per_unit = outer.x_axis.length().max(outer.y_axis.length()).max(outer.z_axis.length());
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.joints[joint].global.translation.into()
    }

    pub fn is_like(&self, places: &[Place]) -> bool {
        self.joints.iter().map(|joint| &joint.place).eq(places)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.scale == other.scale
            && self.joints.iter().map(|joint| joint.global).eq(other.joints.iter().map(|joint| joint.global))
    }

    fn add(&mut self, node: &Gd<Node3D>) -> usize {
        self.add_with_carriers(node, &mut Vec::new())
    }

    /// Attachments can be wired in a ring, so one that has been `followed` already goes by its parent.
    fn add_with_carriers(&mut self, node: &Gd<Node3D>, followed: &mut Vec<NodeRef<Node3D>>) -> usize {
        let id = NodeRef::from(node);
        if let Some(known) = self.joints.iter().position(|joint| joint.place.node == id) {
            return known;
        }
        let bone = bone_of(node).filter(|_| !followed.contains(&id));
        followed.extend(bone.as_ref().map(|_| id));
        let own_parent = node.get_parent_node_3d();
        let carrier = bone.as_ref().and_then(|(skeleton, _)| skeleton.recast()).or(own_parent.clone());
        let parent = carrier.as_ref().map(|carrier| self.add_with_carriers(carrier, followed));
        let global = carrier != own_parent;
        let transform = if global { node.get_global_transform() } else { node.get_transform() };
        let place =
            Place { node: id, parent: carrier.into(), bone: bone.map(|(skeleton, bone)| ((&skeleton).into(), bone)) };
        let joint = self.push(place, parent, true);
        self.place(joint, transform.glam(), global);
        joint
    }

    fn push(&mut self, place: Place, parent: Option<usize>, is_local: bool) -> usize {
        let (transform, global) = (Affine3A::IDENTITY, Affine3A::IDENTITY);
        self.joints.push(Joint { place, is_local, metres_per_unit: 1.0, reach: 0.0, parent, transform, global });
        self.joints.len() - 1
    }

    /// The transforms of the weapon and of its blade's ends, each in its parent.
    pub fn grip(&self) -> impl Iterator<Item = Affine3A> {
        self.joints[self.weapon..].iter().map(|joint| joint.transform)
    }

    /// The motion that a stretch of a clip alone gives, for a wielder that stands unturned at the origin.
    pub fn rehearse(&self, paths: &ClipPaths, segment: Segment) -> Motion<'_> {
        let link = |(index, joint): (usize, &Joint)| match self.wielder {
            Some(wielder) if index < wielder => Link::Still(Affine3A::IDENTITY),
            Some(wielder) if index == wielder => Link::Still(Affine3A::from_scale(Pose::from(joint.global).scale)),
            _ => (paths.paths.get(index).cloned().flatten())
                .and_then(|path| ClipMotion::new(path, &[segment], None, None, joint.reach))
                .map_or(Link::Still(joint.transform), |motion| Link::Clip(motion.into())),
        };
        Motion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }

    /// The motion from `before`, `delta` seconds ago, to this posture.
    pub fn motion(&self, before: Option<&Self>, clip: Option<Followed>, delta: f32) -> Motion<'_> {
        let earlier = |joint: &Joint| before?.joints.iter().find(|earlier| earlier.place == joint.place);
        let teleported = self.wielder.filter(|&wielder| {
            let wielder = &self.joints[wielder];
            let distance =
                earlier(wielder).map_or(0.0, |earlier| earlier.global.translation.distance(wielder.global.translation));
            is_teleport(distance, self.speed.max(before.map_or(0.0, |before| before.speed)), delta, 0.0)
        });
        let link = |(index, joint): (usize, &Joint)| {
            let jumped = teleported.is_some_and(|wielder| index <= wielder);
            let from = earlier(joint).filter(|_| !jumped).map(|earlier| earlier.transform);
            let followed = clip.as_ref().and_then(|clip| {
                let path = clip.paths.paths.get(index)?.clone()?;
                let to = clip.shown.then_some(joint.transform);
                ClipMotion::new(
                    path,
                    clip.segments,
                    from.filter(|_| clip.was_shown),
                    to,
                    joint.reach.max(0.5) / joint.metres_per_unit,
                )
            });
            followed.map_or_else(
                || Link::between(from.unwrap_or(joint.transform), joint.transform, joint.place.bone.is_some()),
                |motion| Link::Clip(motion.into()),
            )
        };
        Motion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }
}

/// The clip that moved a weapon in this step.
pub struct Followed<'a> {
    pub paths: &'a ClipPaths,
    pub segments: &'a [Segment],
    /// Whether the postures before and after the step are those of its first and last clip time.
    pub was_shown: bool,
    pub shown: bool,
}

pub struct Motion<'a> {
    joints: &'a [Joint],
    links: Vec<Link>,
}

impl Motion<'_> {
    /// The joints from the outermost down to `joint`.
    pub fn route(&self, joint: usize) -> SmallVec<[usize; 12]> {
        let mut route: SmallVec<_> = std::iter::successors(Some(joint), |joint| self.joints[*joint].parent).collect();
        route.reverse();
        route
    }

    pub fn chain(&self, route: &[usize]) -> Chain {
        let mut chain = Chain::default();
        route.iter().for_each(|joint| chain.push(self.links[*joint].clone()));
        chain
    }
}
