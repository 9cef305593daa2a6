//! Reads the nodes that carry a weapon, and turns two such readings into its motion.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};
use godot::classes::Skeleton3D;
use godot::obj::WithBaseField;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use melee_core::geometry::Pose;
use melee_core::trace::{Chain, ClipMotion, ClipPath, Link, Segment};

use super::MeleeWeapon;
use super::jumps::{Jumps, own_motion};
use crate::animation::{Carriers, ClipPaths, bone_of, remote_offset};
use crate::support::{NodeRef, ToGlam, amount, velocity_of};

/// Which node a joint is, and what it hangs from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub node: NodeRef<Node3D>,
    pub parent: NodeRef<Node3D>,
    /// For a bone attachment: the skeleton and the bone.
    pub bone: Option<(NodeRef<Skeleton3D>, i32)>,
    /// Its parent here is a remote transform that places it.
    pub remote: bool,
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
    pub(super) parent: Option<usize>,
    pub(super) transform: Affine3A,
    pub(super) global: Affine3A,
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
    /// Metres a second that the wielder may move beyond `carried`, the metres that the kit moved it in this step.
    pub(super) speed: f32,
    pub(super) carried: Vec3,
}

impl Posture {
    pub fn read(weapon: &MeleeWeapon, scale: f32) -> Self {
        let node = weapon.base().clone();
        let wielder = weapon.holder().in_tree().filter(|_| weapon.is_carried());
        let carriers = &wielder.as_ref().map(|wielder| Carriers::under(wielder)).unwrap_or_default();
        let mut posture = Self {
            joints: Vec::with_capacity(8),
            weapon: 0,
            blade: None,
            wielder: None,
            scale,
            resets: weapon.resets,
            speed: 0.0,
            carried: Vec3::ZERO,
        };
        if let Some(wielder) = wielder {
            if let Some(parent) = wielder.get_parent_node_3d() {
                let joint = posture.push(
                    Place { node: (&parent).into(), parent: NodeRef::default(), bone: None, remote: false },
                    None,
                    false,
                );
                posture.place(joint, parent.get_global_transform().glam(), true);
            }
            posture.wielder = Some(posture.add(&wielder, &Carriers::default()));
        }
        posture.weapon = posture.add(&node, carriers);
        if let Some(tip) = weapon.blade_tip.in_tree() {
            let base = weapon.blade_base.in_tree().map_or(posture.weapon, |base| posture.add(&base, carriers));
            posture.blade = Some((base, posture.add(&tip, carriers)));
        }
        posture.measure(weapon);
        posture
    }

    /// Works out what follows from the joints' places.
    pub fn measure(&mut self, weapon: &MeleeWeapon) {
        let wielder = self.wielder.and_then(|wielder| self.joints[wielder].place.node.id());
        self.speed = wielder.map_or(0.0, |wielder| velocity_of(wielder).length() + amount(weapon.teleport_speed));
        let world = weapon.membership.world();
        self.carried = world.zip(wielder).and_then(|(world, wielder)| own_motion(&world, wielder)).unwrap_or_default();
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

    fn add(&mut self, node: &Gd<Node3D>, carriers: &Carriers) -> usize {
        self.add_with_carriers(node, carriers, &mut Vec::new())
    }

    /// Attachments can be wired in a ring, so one that has been `followed` already goes by its parent.
    fn add_with_carriers(
        &mut self,
        node: &Gd<Node3D>,
        carriers: &Carriers,
        followed: &mut Vec<NodeRef<Node3D>>,
    ) -> usize {
        let id = NodeRef::from(node);
        if let Some(known) = self.joints.iter().position(|joint| joint.place.node == id) {
            return known;
        }
        let is_new = !followed.contains(&id);
        followed.push(id);
        let bone = bone_of(node).filter(|_| is_new);
        let remote = carriers.remote_of(node).filter(|_| is_new && bone.is_none());
        let own_parent = node.get_parent_node_3d();
        let carrier = if bone.is_some() || remote.is_some() { carriers.of(node) } else { own_parent.clone() };
        let parent = carrier.as_ref().map(|carrier| self.add_with_carriers(carrier, carriers, followed));
        let global = remote.is_none() && carrier != own_parent;
        let transform = match remote {
            Some(remote) => remote_offset(remote, node),
            None if global => node.get_global_transform().glam(),
            None => node.get_transform().glam(),
        };
        let bone = bone.map(|(skeleton, bone)| ((&skeleton).into(), bone));
        let place = Place { node: id, parent: carrier.into(), bone, remote: remote.is_some() };
        let joint = self.push(place, parent, remote.is_none());
        self.place(joint, transform, global);
        joint
    }

    /// The joint of another posture that is this one.
    pub(super) fn find(&self, joint: &Joint) -> Option<&Joint> {
        self.joints.iter().find(|own| own.place == joint.place)
    }

    /// Whether a joint is another, or hangs from it.
    pub(super) fn is_under(&self, joint: usize, outer: usize) -> bool {
        std::iter::successors(Some(joint), |joint| self.joints[*joint].parent).any(|joint| joint == outer)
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
                .and_then(|path| ClipMotion::new(path, &[segment], None, &[], None, joint.reach))
                .map_or(Link::Still(joint.transform), |motion| Link::Clip(motion.into())),
        };
        Motion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }

    /// The motion from `before` to this posture, by way of the `frames` that were drawn between. Each has the mixer's
    /// count of updates.
    pub fn motion(
        &self,
        before: Option<&Self>,
        frames: &[(f32, Self)],
        jumps: &Jumps,
        clip: Option<Followed>,
    ) -> Motion<'_> {
        let link = |(index, joint): (usize, &Joint)| {
            let jump = jumps.joints.iter().find(|jump| jump.0 == index);
            let from = match jump {
                Some((_, flown)) => {
                    let outer = joint.parent.map(|parent| self.joints[parent].global).unwrap_or_default();
                    let back = Some(outer.matrix3.inverse() * Vec3A::from(*flown)).filter(|back| back.is_finite());
                    back.map(|back| Affine3A { translation: joint.transform.translation - back, ..joint.transform })
                }
                None => before.and_then(|before| before.find(joint)).map(|earlier| earlier.transform),
            };
            // A wielder moves in ticks, as its targets do.
            let frames =
                if jump.is_some() || self.wielder.is_some_and(|wielder| index <= wielder) { &[] } else { frames };
            let seen = |time: &dyn Fn(usize, f32) -> f32| -> SmallVec<[_; 4]> {
                let seen = |(number, (updates, frame)): (usize, &(f32, Self))| {
                    Some((time(number, *updates), frame.find(joint)?.transform))
                };
                frames.iter().enumerate().filter_map(seen).collect()
            };
            let followed = clip.as_ref().and_then(|clip| {
                ClipMotion::new(
                    clip.paths.get(index)?.clone()?,
                    clip.segments,
                    from.filter(|_| clip.was_shown && jump.is_none()),
                    &seen(&|_, updates| updates / clip.updates),
                    clip.shown.then_some(joint.transform),
                    joint.reach.max(0.5) / joint.metres_per_unit,
                )
            });
            let unknown = || {
                let evenly = seen(&|number, _| (number + 1) as f32 / (frames.len() + 1) as f32);
                from.map_or(Link::Still(joint.transform), |from| {
                    Link::through(from, &evenly, joint.transform, joint.place.bone.is_some())
                })
            };
            followed.map_or_else(unknown, |motion| Link::Clip(motion.into()))
        };
        Motion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }
}

/// The clip that moved a weapon in this step.
pub struct Followed<'a> {
    pub paths: &'a [Option<Arc<ClipPath>>],
    /// How often the mixer was updated.
    pub updates: f32,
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
