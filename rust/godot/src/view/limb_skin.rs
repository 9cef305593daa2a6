//! A skin that shows only some limbs of a mesh. The rest is shrunk to a point behind the eye.

use glam::{Affine3A, Vec3};
use godot::classes::{Skeleton3D, Skin};
use godot::prelude::*;
use melee_core::view::{OUT_OF_SIGHT, shoulder_and_elbow, sleeve};

use crate::animation::bones_to;
use crate::glue::{NodeRef, ToEngine, ToGlam, drawn_transform};

/// Not quite to nothing, which would leave a mesh without normals.
const SHRUNK: f32 = 1e-4;

pub struct LimbSkin {
    pub skin: Gd<Skin>,
    skeleton: NodeRef<Skeleton3D>,
    bone_count: i32,
    /// The binds that change with the pose, each with its bone and its own pose.
    binds: Vec<(i32, i32, Affine3A, SkinPart)>,
}

#[derive(Clone, Copy)]
enum SkinPart {
    Hidden,
    /// With the bones at its shoulder and its elbow.
    UpperArm(i32, i32),
}

impl LimbSkin {
    /// `arms` and `leg` are the bones at which those leave the trunk. `None` if the skin has no part in them.
    pub fn of(whole: &Skin, skeleton: &Gd<Skeleton3D>, arms: &[i32], leg: Option<i32>) -> Option<Self> {
        let (mut skin, mut binds, mut shows_any) = (Skin::new_gd(), Vec::new(), false);
        let (bone_count, any_bone) = (skeleton.get_bone_count(), arms.first().copied().or(leg)?);
        let joints: Vec<_> = arms.iter().map(|arm| joints_of(skeleton, *arm)).collect();
        for bind in 0..whole.get_bind_count() {
            let (name, pose) = (whole.get_bind_name(bind), whole.get_bind_pose(bind));
            let bone = if name.is_empty() { whole.get_bind_bone(bind) } else { skeleton.find_bone(&name.to_string()) };
            let way = if (0..bone_count).contains(&bone) { bones_to(skeleton, bone) } else { Vec::new() };
            let (bone, part) = match arms.iter().position(|arm| way.contains(arm)) {
                Some(arm) => {
                    (bone, joints[arm].filter(|it| !way.contains(&it.1)).map(|it| SkinPart::UpperArm(it.0, it.1)))
                }
                None if leg.is_some_and(|leg| way.contains(&leg)) => (bone, None),
                None => (any_bone, Some(SkinPart::Hidden)),
            };
            shows_any |= !matches!(part, Some(SkinPart::Hidden));
            skin.add_bind(bone, pose);
            binds.extend(part.map(|part| (bind, bone, pose.glam(), part)));
        }
        shows_any.then(|| Self { skin, skeleton: skeleton.into(), bone_count, binds })
    }

    /// Fits it to the pose. `eye` is in the world, and scaled by its height.
    pub fn fit(&mut self, eye: Affine3A) -> Option<()> {
        let skeleton = self.skeleton.in_tree().filter(|it| it.get_bone_count() == self.bone_count)?;
        let space = eye.inverse() * drawn_transform(skeleton.clone().upcast()).glam();
        let seen = |bone| space * skeleton.get_bone_global_pose(bone).glam();
        let place = |bone| Vec3::from(seen(bone).translation);
        let hide = Affine3A::from_translation(OUT_OF_SIGHT) * Affine3A::from_scale(Vec3::splat(SHRUNK));
        for &(bind, bone, pose, part) in &self.binds {
            let change = match part {
                SkinPart::Hidden => hide,
                SkinPart::UpperArm(shoulder, elbow) => sleeve(place(shoulder), place(elbow)),
            };
            let frame = seen(bone);
            let pose = Some(frame.inverse() * change * frame * pose).filter(Affine3A::is_finite);
            pose.inspect(|pose| self.skin.set_bind_pose(bind, pose.engine()));
        }
        Some(())
    }
}

/// The shoulder and the elbow on the way to an arm's farthest bone.
fn joints_of(skeleton: &Skeleton3D, arm: i32) -> Option<(i32, i32)> {
    let rest = |bone: &i32| skeleton.get_bone_global_rest(*bone).origin.glam();
    let bones = (0..skeleton.get_bone_count()).filter(|bone| bones_to(skeleton, *bone).contains(&arm));
    let tip = bones.max_by(|a, b| rest(a).distance(rest(&arm)).total_cmp(&rest(b).distance(rest(&arm))))?;
    let way: Vec<i32> = bones_to(skeleton, tip).into_iter().skip_while(|bone| *bone != arm).collect();
    let (shoulder, elbow) = shoulder_and_elbow(&way.iter().map(rest).collect::<Vec<_>>())?;
    Some((way[shoulder], way[elbow]))
}
