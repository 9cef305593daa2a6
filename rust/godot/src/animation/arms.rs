//! Finds a model's arms by its shape, and turns them about the eye of a fighter that is played in first person.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::Skeleton3D;
use godot::prelude::*;
use melee_core::action::{Carriage, own_space};
use melee_core::geometry::{Bounds, Pose};
use melee_core::id::Id;

use super::retarget::Retarget;
use super::tracks::bones_to;
use super::waist::{KNEE, Pivot, Waist};
use super::{Carriers, bone_of};
use crate::glue::{NodeRef, ToEngine, ToGlam, descendants, holds, in_tree};

/// What is farther to one side than this share of the eye's height is off the spine.
const SIDE: f32 = 0.06;
/// The share of that height within which two shoulders are level.
const LEVEL: f32 = 0.12;

/// The bones or nodes at which the arms leave the trunk.
#[derive(Default)]
pub struct Arms {
    roots: Vec<Pivot>,
    /// The weapon that it last swung, and the root of the leg that carries that, if one does.
    kick: (Option<Id>, Option<Pivot>),
    body: NodeRef<Node3D>,
    /// The way that the fighter looks, in its own space.
    front: Vec3,
    /// Each root's place and turn as the clip left them, while it is turned.
    straight: Vec<(Pivot, Vec3, Quat)>,
}

/// The arms on a skeleton, for working out a pose on paper.
pub struct Shoulders {
    pub bones: Vec<String>,
    pub hip: Option<String>,
    /// From the skeleton's space to the fighter's own.
    pub space: Affine3A,
}

/// A bone or a node at rest, in the fighter's own space.
struct RestingJoint {
    pivot: Pivot,
    parent: Option<usize>,
    place: Vec3,
}

/// A joint's place and turn under a carriage. `outer` is what it hangs from, in the fighter's own space.
pub fn carried(
    carriage: &Carriage,
    is_hip: bool,
    outer: Affine3A,
    Pose { position, rotation, .. }: Pose,
) -> (Vec3, Quat) {
    let frame = if is_hip { carriage.kick_frame(outer.transform_point3(position)) } else { carriage.frame() };
    let turn = outer.inverse() * frame * outer;
    (turn.transform_point3(position), (Pose::from(turn).rotation * rotation).normalize())
}

impl Arms {
    /// The `height` of the eye is in world metres. With no `weapon`, only a skeleton's arms are found.
    pub fn of(body: &Gd<Node3D>, weapon: Option<&Gd<Node3D>>, facing: Vec3, height: f32) -> Self {
        let inward = own_space(body.get_global_position().glam(), facing).inverse();
        let chain: Vec<_> = weapon.iter().flat_map(|it| Carriers::under(body).chain(it).collect::<Vec<_>>()).collect();
        let found = match (chain.iter().rev().find_map(bone_of), weapon) {
            (Some((skeleton, hand)), _) => on_skeleton(&skeleton, Some(hand), inward, height),
            (None, Some(weapon)) => on_nodes(body, weapon, inward, height),
            (None, None) => descendants(body).iter().find_map(|it| on_skeleton(it, None, inward, height)),
        };
        let one_limb = || Some(vec![Waist::of(body, weapon?, facing, body.get_global_position().y, height)?.joint]);
        let front = body.get_global_transform().glam().inverse().transform_vector3(facing);
        Self {
            roots: found.or_else(one_limb).unwrap_or_default(),
            kick: (None, None),
            body: body.into(),
            front,
            straight: Vec::new(),
        }
    }

    /// The roots on a skeleton, which may take its pose from the one that they were found on.
    pub fn bones_on(&self, skeleton: &Skeleton3D) -> Vec<i32> {
        self.names().iter().map(|name| skeleton.find_bone(name)).filter(|bone| *bone >= 0).collect()
    }

    /// The root of the limb that carries a weapon, unless that is an arm.
    pub fn leg_of(&self, weapon: Id) -> Option<(Gd<Skeleton3D>, i32)> {
        let (body, weapon) = (self.body.in_tree()?, in_tree(weapon)?);
        let (skeleton, foot) = Carriers::under(&body).chain(&weapon).find_map(|node| bone_of(&node))?;
        let (arms, leg) = (self.bones_on(&skeleton), bones_to(&skeleton, foot));
        let trunk = bones_to(&skeleton, *arms.first().filter(|_| !arms.iter().any(|arm| leg.contains(arm)))?);
        Some((skeleton, leg.into_iter().find(|bone| !trunk.contains(bone))?))
    }

    /// An attack swings a weapon. If that is on a foot, the leg is turned too.
    pub fn swing(&mut self, weapon: Id) {
        let hip = || {
            let ((shown, hip), (moved, _)) = (self.leg_of(weapon)?, self.roots.first()?.bone()?);
            let hip = Some(moved.find_bone(&shown.get_bone_name(hip))).filter(|hip| *hip >= 0)?;
            Some(Pivot::Bone((&moved).into(), hip))
        };
        if self.kick.0 != Some(weapon) {
            self.kick = (Some(weapon), hip());
        }
    }

    pub fn has_node(&self, node: &Gd<Node3D>) -> bool {
        self.roots.iter().any(|root| matches!(root, Pivot::Node(root) if *root == node.into()))
    }

    /// How far the pose has the shoulders from their rest, in world metres.
    pub fn stoop(&self) -> Vec3 {
        let of = |root: &Pivot| {
            let (skeleton, bone) = root.bone()?;
            let moved = skeleton.get_bone_global_pose(bone).origin - skeleton.get_bone_global_rest(bone).origin;
            Some((skeleton.get_global_basis() * moved).glam())
        };
        self.roots.iter().filter_map(of).sum::<Vec3>() / self.roots.len().max(1) as f32
    }

    /// `None` for nodes, whose turn only the live pose tells.
    pub fn as_shoulders(&self) -> Option<Shoulders> {
        let (skeleton, _) = self.roots.first()?.bone()?;
        let hip = self.kick.1.as_ref().and_then(name_of);
        Some(Shoulders { bones: self.names(), hip, space: self.inward()? * skeleton.get_global_transform().glam() })
    }

    /// Takes the turn back, since the next clip may have no track that does.
    pub fn straighten(&mut self) {
        self.straight.drain(..).for_each(|(root, position, rotation)| _ = place(root, position, rotation));
    }

    pub fn turn(&mut self, carriage: &Carriage) -> Option<()> {
        let inward = self.inward()?;
        for (root, is_hip) in self.roots.iter().map(|root| (*root, false)).chain(self.kick.1.map(|hip| (hip, true))) {
            let (outer, pose) = root.read()?;
            let turned = carried(carriage, is_hip, inward * outer.glam(), pose);
            if turned.0.is_finite() && turned.1.is_finite() {
                self.straight.push((root, pose.position, pose.rotation));
                place(root, turned.0, turned.1);
            }
        }
        Some(())
    }

    fn names(&self) -> Vec<String> {
        self.roots.iter().filter_map(name_of).collect()
    }

    /// From the world to the fighter's own space.
    fn inward(&self) -> Option<Affine3A> {
        let frame = self.body.in_tree()?.get_global_transform().glam();
        Some(own_space(frame.translation.into(), frame.transform_vector3(self.front)).inverse())
    }
}

impl Drop for Arms {
    fn drop(&mut self) {
        self.straighten();
    }
}

fn name_of(root: &Pivot) -> Option<String> {
    root.bone().map(|(skeleton, bone)| skeleton.get_bone_name(bone).to_string())
}

fn place(root: Pivot, position: Vec3, rotation: Quat) -> Option<()> {
    root.turn_to(rotation)?;
    match root {
        Pivot::Bone(skeleton, bone) => skeleton.get()?.set_bone_pose_position(bone, position.engine()),
        Pivot::Node(node) => node.get()?.set_position(position.engine()),
    }
    Some(())
}

/// On the skeleton that the clips move. With no `hand`, it takes the end of the longest limb above the knees.
fn on_skeleton(skeleton: &Gd<Skeleton3D>, hand: Option<i32>, inward: Affine3A, height: f32) -> Option<Vec<Pivot>> {
    if let Some(retarget) = Retarget::of(skeleton) {
        let hand = hand.and_then(|hand| bones_to(skeleton, hand).iter().rev().find_map(|it| retarget.source_of(*it)));
        return on_skeleton(&retarget.source, hand, inward, height);
    }
    let space = inward * skeleton.get_global_transform().glam();
    let joint = |bone| RestingJoint {
        pivot: Pivot::Bone(skeleton.into(), bone),
        parent: usize::try_from(skeleton.get_bone_parent(bone)).ok(),
        place: space.transform_point3(skeleton.get_bone_global_rest(bone).origin.glam()),
    };
    let joints: Vec<RestingJoint> = (0..skeleton.get_bone_count()).map(joint).collect();
    let is_aside = |it: &usize| joints[*it].place.x.abs() > height * SIDE * 2.0 && joints[*it].place.y > height * KNEE;
    let farthest = || (0..joints.len()).filter(is_aside).max_by_key(|it| lineage(&joints, *it).count());
    let held =
        hand.map(|hand| hand as usize).filter(|hand| joints.get(*hand).is_some_and(|it| it.place.y > height * KNEE));
    branches(&joints, held.or_else(farthest)?, height)
}

fn on_nodes(body: &Gd<Node3D>, weapon: &Gd<Node3D>, inward: Affine3A, height: f32) -> Option<Vec<Pivot>> {
    let mut nodes = descendants::<Node3D>(body);
    nodes.retain(|node| !holds(weapon, node) && !node.is_set_as_top_level());
    let parent_of = |node: &Gd<Node3D>| nodes.iter().position(|it| Some(it) == node.get_parent_node_3d().as_ref());
    let joint = |node: &Gd<Node3D>| RestingJoint {
        pivot: Pivot::Node(node.into()),
        parent: parent_of(node),
        place: inward.transform_point3(node.get_global_position().glam()),
    };
    branches(&nodes.iter().map(joint).collect::<Vec<_>>(), parent_of(weapon)?, height)
}

fn lineage(joints: &[RestingJoint], joint: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(joint), |joint| joints[*joint].parent).take(joints.len())
}

/// The chest is the first joint above a hand that reaches out to both sides. Arms leave it level, each to one side.
fn branches(joints: &[RestingJoint], hand: usize, height: f32) -> Option<Vec<Pivot>> {
    let mut spans = vec![Bounds::EMPTY; joints.len()];
    for (index, joint) in joints.iter().enumerate() {
        lineage(joints, index).for_each(|outer| spans[outer] = spans[outer].union(Bounds::within(0.0, joint.place)));
    }
    let sides =
        |joint: usize| u8::from(spans[joint].min.x < -height * SIDE) + u8::from(spans[joint].max.x > height * SIDE);
    let arm = lineage(joints, hand).find(|joint| joints[*joint].parent.is_some_and(|parent| sides(parent) == 2))?;
    let is_arm = |(index, joint): &(usize, &RestingJoint)| {
        let is_level = (joint.place.y - joints[arm].place.y).abs() < height * LEVEL;
        *index == arm || joint.parent == joints[arm].parent && sides(*index) == 1 && is_level
    };
    Some(joints.iter().enumerate().filter(is_arm).map(|it| it.1.pivot).collect())
}
