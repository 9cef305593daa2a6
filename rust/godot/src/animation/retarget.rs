//! What a `RetargetModifier3D` makes of one skeleton's pose on another.

use glam::{Quat, Vec3};
use godot::classes::{RetargetModifier3D, Skeleton3D, SkeletonProfile};
use godot::prelude::*;
use melee_core::geometry::Pose;

use crate::glue::{Handle, ToGlam, amount};

/// How a skeleton gets its pose from another.
pub struct Retarget {
    pub source: Gd<Skeleton3D>,
    /// Bones go to the very places of the source's, instead of taking their turns.
    pub global: bool,
    target: Gd<Skeleton3D>,
    modifier: Gd<RetargetModifier3D>,
    profile: Gd<SkeletonProfile>,
}

/// From a bone's pose on the source to its pose on the target.
#[derive(Clone, Copy, PartialEq)]
pub struct BoneMap {
    before: Quat,
    pub after: Quat,
    /// The two rests.
    source: Pose,
    target: Pose,
    motion_scale: f32,
    influence: f32,
    /// Whether it passes on position, rotation and scale.
    channels: [bool; 3],
}

impl Retarget {
    pub fn of(target: &Gd<Skeleton3D>) -> Option<Self> {
        let modifier = target.get_parent()?.recast::<RetargetModifier3D>().filter(|it| it.is_active())?;
        Some(Self {
            source: modifier.get_parent()?.recast()?,
            global: modifier.is_using_global_pose(),
            target: target.clone(),
            profile: modifier.get_profile()?,
            modifier,
        })
    }

    /// The source's bone that moves one of the target's.
    pub fn source_of(&self, bone: i32) -> Option<i32> {
        let name = self.target.get_bone_name(bone);
        Some(self.source.find_bone(&name))
            .filter(|from| *from >= 0 && self.profile.find_bone(&StringName::from(&name)) >= 0)
    }

    pub fn map(&self, from: i32, to: i32) -> BoneMap {
        let rests = |skeleton: &Skeleton3D, bone: i32| {
            let parent = Some(skeleton.get_bone_parent(bone)).filter(|parent| *parent >= 0);
            let outer = parent.map(|parent| skeleton.get_bone_global_rest(parent).glam()).unwrap_or_default();
            (Pose::from(outer).rotation, Pose::from(skeleton.get_bone_rest(bone).glam()))
        };
        let ((source_outer, source), (target_outer, target)) = (rests(&self.source, from), rests(&self.target, to));
        let it = &self.modifier;
        BoneMap {
            before: target_outer.inverse() * source_outer,
            after: (source_outer * source.rotation).inverse() * target_outer * target.rotation,
            source,
            target,
            motion_scale: self.target.get_motion_scale() / self.source.get_motion_scale(),
            influence: amount(self.modifier.get_influence()).min(1.0),
            channels: [it.is_position_enabled(), it.is_rotation_enabled(), it.is_scale_enabled()],
        }
    }
}

impl BoneMap {
    pub fn apply(&self, pose: Pose) -> Pose {
        let pose = self.source.lerp(&pose, self.influence);
        let shift: Vec3 = self.before * (pose.position - self.source.position) * self.motion_scale;
        let [moves, turns, scales] = self.channels;
        Pose {
            position: self.target.position + if moves { shift } else { Vec3::ZERO },
            rotation: if turns { (self.before * pose.rotation * self.after).normalize() } else { self.target.rotation },
            scale: if scales { pose.scale } else { self.target.scale },
        }
    }
}
