//! Finds where a model bends to tilt a swing, and bends it there.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::Skeleton3D;
use godot::prelude::*;
use melee_core::geometry::Pose;

use super::retarget::Retarget;
use super::tracks::bones_to;
use super::{Carriers, bone_of};
use crate::glue::{NodeRef, ToGlam, descendants};

/// What reaches below this share of the fighter's height is a leg, or carries one.
pub const KNEE: f32 = 0.25;

/// The outermost bone or node that carries the weapon and no leg.
pub struct Waist {
    pub(super) joint: Pivot,
    body: NodeRef<Node3D>,
    /// The fighter's right, in its own space.
    right: Vec3,
    /// Its rotation as the clip left it, while it is bent.
    unbent: Option<Quat>,
}

#[derive(Clone, Copy)]
pub(super) enum Pivot {
    Bone(NodeRef<Skeleton3D>, i32),
    Node(NodeRef<Node3D>),
}

/// A bend at a bone, for working out a pose on paper.
#[derive(Clone)]
pub struct Bend {
    pub bone: String,
    /// In the skeleton's space.
    pub axis: Vec3,
}

/// An axis of rotation in the space of a frame.
pub fn axis_in(frame: Affine3A, axis: Vec3) -> Vec3 {
    (frame.matrix3.inverse() * axis * frame.matrix3.determinant().signum()).normalize_or(Vec3::X)
}

impl Waist {
    /// `soles` and `height` are the body's, in world metres. A kick has no waist.
    pub fn of(body: &Gd<Node3D>, weapon: &Gd<Node3D>, facing: Vec3, soles: f32, height: f32) -> Option<Self> {
        let chain: Vec<_> = Carriers::under(body).chain(weapon).take_while(|node| node != body).collect();
        let is_high = |place: Vector3| place.y > soles + height * KNEE;
        let joint = match chain.iter().rev().find_map(bone_of) {
            Some((skeleton, bone)) => bone_between(skeleton, bone, is_high)?,
            None => {
                let is_above = |node: &Gd<Node3D>| chain.contains(node) || is_high(node.get_global_position());
                let arm = |node: &&Gd<Node3D>| {
                    let parts = descendants::<Node3D>(node).into_iter().filter(|it| !weapon.is_ancestor_of(it));
                    is_high(node.get_global_position()) && parts.into_iter().all(|it| is_above(&it))
                };
                Pivot::Node(chain.iter().rev().find(arm)?.into())
            }
        };
        let right = axis_in(body.get_global_transform().glam(), facing.cross(Vec3::Y));
        Some(Self { joint, body: body.into(), right, unbent: None })
    }

    /// `None` for a node, whose bend only the live pose tells.
    pub fn as_bend(&self) -> Option<Bend> {
        let (skeleton, bone) = self.joint.bone()?;
        Some(Bend { bone: skeleton.get_bone_name(bone).to_string(), axis: self.axis(skeleton.get_global_transform())? })
    }

    /// Takes the bend back, since the next clip may have no track that does.
    pub fn straighten(&mut self) {
        self.unbent.take().map(|rotation| self.joint.turn_to(rotation));
    }

    pub fn bend(&mut self, angle: f32) -> Option<()> {
        let (outer, Pose { rotation, .. }) = self.joint.read()?;
        let bent = Some(Quat::from_axis_angle(self.axis(outer)?, angle) * rotation).filter(|it| it.is_finite())?;
        self.unbent = Some(rotation);
        self.joint.turn_to(bent)
    }

    /// The fighter's right, in a frame of the world.
    fn axis(&self, frame: Transform3D) -> Option<Vec3> {
        Some(axis_in(self.body.in_tree()?.get_global_transform().glam().inverse() * frame.glam(), self.right))
    }
}

impl Pivot {
    pub fn bone(&self) -> Option<(Gd<Skeleton3D>, i32)> {
        let Self::Bone(skeleton, bone) = *self else { return None };
        Some((skeleton.in_tree().filter(|it| bone < it.get_bone_count())?, bone))
    }

    /// The frame that it hangs from in the world, and its place and turn in that.
    pub fn read(&self) -> Option<(Transform3D, Pose)> {
        if let Self::Node(node) = self {
            let node = node.in_tree()?;
            return Some((node.get_parent_node_3d()?.get_global_transform(), node.get_transform().glam().into()));
        }
        let (skeleton, bone) = self.bone()?;
        let parent = Some(skeleton.get_bone_parent(bone)).filter(|parent| *parent >= 0);
        let outer = parent.map(|parent| skeleton.get_bone_global_pose(parent)).unwrap_or_default();
        let (position, rotation) =
            (skeleton.get_bone_pose_position(bone).glam(), skeleton.get_bone_pose_rotation(bone).glam());
        Some((skeleton.get_global_transform() * outer, Pose { position, rotation, ..Pose::IDENTITY }))
    }

    pub fn turn_to(&self, rotation: Quat) -> Option<()> {
        let rotation = Quaternion::new(rotation.x, rotation.y, rotation.z, rotation.w);
        match *self {
            Self::Bone(skeleton, bone) => {
                skeleton.get().filter(|it| bone < it.get_bone_count())?.set_bone_pose_rotation(bone, rotation)
            }
            Self::Node(node) => node.get()?.set_quaternion(rotation),
        }
        Some(())
    }
}

impl Drop for Waist {
    fn drop(&mut self) {
        self.straighten();
    }
}

/// The waist on the way to a `hand`, on the skeleton that the clips move.
fn bone_between(skeleton: Gd<Skeleton3D>, hand: i32, is_high: impl Fn(Vector3) -> bool) -> Option<Pivot> {
    let arm = bones_to(&skeleton, hand);
    if let Some(retarget) = Retarget::of(&skeleton) {
        return bone_between(
            retarget.source.clone(),
            arm.iter().rev().find_map(|bone| retarget.source_of(*bone))?,
            is_high,
        );
    }
    let place = skeleton.get_global_transform();
    let low =
        (0..skeleton.get_bone_count()).filter(|bone| !is_high(place * skeleton.get_bone_global_rest(*bone).origin));
    let legs: Vec<i32> = low.flat_map(|bone| bones_to(&skeleton, bone)).collect();
    Some(Pivot::Bone((&skeleton).into(), arm.into_iter().find(|bone| !legs.contains(bone))?))
}
