//! Which bone of a rig is which joint of a humanoid.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{BodyJoint, BodySide, Part, Trunk, by_name, by_shape, fingers};
use crate::authoring::model::{ModelRig, square};
use crate::geometry::Bounds;

pub(super) type Joints = BTreeMap<BodyJoint, usize>;

#[derive(Clone, Debug)]
pub struct Mapping {
    pub joints: BTreeMap<BodyJoint, usize>,
    /// It takes the rig from where it is to stand upright and face -Z.
    pub turn: Quat,
    /// Its limbs were found by their names.
    pub is_named: bool,
}

/// Why a rig is no humanoid, with as many joints as were found.
#[derive(Clone, Debug)]
pub struct Unmapped {
    /// `None` if it has all its limbs, but does not stand on two legs.
    pub missing: Option<BodyJoint>,
    pub joints: BTreeMap<BodyJoint, usize>,
}

fn first_missing(joints: &Joints) -> Option<BodyJoint> {
    let is_needed =
        |joint: &BodyJoint| matches!(joint, BodyJoint::Limb(_, part) if ![Part::Hand, Part::Foot].contains(part));
    BodyJoint::main().filter(is_needed).find(|joint| !joints.contains_key(joint))
}

impl Mapping {
    /// The `chosen` bones come before any that are found.
    pub fn of(rig: &ModelRig, chosen: &BTreeMap<BodyJoint, usize>) -> Result<Self, Unmapped> {
        let mut joints = by_name::limbs(rig);
        joints.extend(chosen);
        let is_named = first_missing(&joints).is_none();
        if !is_named && let Some(by_shape) = by_shape::limbs(rig) {
            let agrees = |joints: &Joints, found: &Joints| {
                joints.iter().filter(|(joint, bone)| found.get(joint) == Some(bone)).count()
            };
            let mirrored: Joints = by_shape.iter().map(|(joint, bone)| (joint.mirrored(), *bone)).collect();
            let mut found = if agrees(&joints, &mirrored) > agrees(&joints, &by_shape) { mirrored } else { by_shape };
            found.extend(chosen);
            if let Ok(mapping) = Self::complete(rig, found, false) {
                return Ok(mapping);
            }
        }
        Self::complete(rig, joints, is_named)
    }

    /// Stands the limbs up, and adds the joints that lie between and beyond them.
    fn complete(rig: &ModelRig, mut joints: Joints, is_named: bool) -> Result<Self, Unmapped> {
        let missing = first_missing(&joints);
        let pose = rig.neutral();
        let Some((turn, is_mirrored)) = missing.is_none().then(|| stand(rig, &pose, &joints, is_named)).flatten()
        else {
            return Err(Unmapped { missing, joints });
        };
        if is_mirrored {
            joints = joints.into_iter().map(|(joint, bone)| (joint.mirrored(), bone)).collect();
        }
        if add_trunk(rig, &pose, &mut joints).is_none() {
            return Err(Unmapped { missing: Some(BodyJoint::HIPS), joints });
        }
        for side in BodySide::BOTH {
            let arm = joints[&BodyJoint::Limb(side, Part::UpperArm)];
            let is_free = |bone: &usize| {
                !joints.values().any(|joint| *joint != arm && rig.holds(*bone, *joint) && !rig.holds(arm, *joint))
            };
            let shoulder = rig.lineage(arm).skip(1).take_while(is_free).last();
            let foot = joints.get(&BodyJoint::Limb(side, Part::Foot)).copied();
            let is_toes = |bone: &usize| rig.words(*bone).has("toe toes ball") || !is_named;
            let toes = foot.and_then(|foot| {
                rig.children(foot)
                    .filter(is_toes)
                    .max_by_key(|it| rig.subtree(*it).filter(|it| rig.has_skin(*it)).count())
            });
            let found = [(Part::Shoulder, shoulder), (Part::Toes, toes)];
            joints.extend(found.into_iter().filter_map(|(part, bone)| Some((BodyJoint::Limb(side, part), bone?))));
            let hand = joints.get(&BodyJoint::Limb(side, Part::Hand)).copied();
            joints.extend(hand.map(|hand| fingers::of_hand(rig, &pose, side, hand)).unwrap_or_default());
        }
        Ok(Self { joints, turn, is_named })
    }
}

fn middle(pose: &[Affine3A], joints: &Joints, part: Part) -> Vec3 {
    let [left, right] = BodySide::BOTH.map(|side| Vec3::from(pose[joints[&BodyJoint::Limb(side, part)]].translation));
    left.midpoint(right)
}

/// The turn that stands it upright, and whether its feet show that left and right are the other way round. `None` if it
/// is not built to stand on its legs.
fn stand(rig: &ModelRig, pose: &[Affine3A], joints: &Joints, is_named: bool) -> Option<(Quat, bool)> {
    let place = |side, part| Vec3::from(pose[joints[&BodyJoint::Limb(side, part)]].translation);
    let (hips, shoulders) = (middle(pose, joints, Part::UpperLeg), middle(pose, joints, Part::UpperArm));
    let legs = BodySide::BOTH
        .into_iter()
        .flat_map(|side| [Part::LowerLeg, Part::Foot].map(|part| joints.get(&BodyJoint::Limb(side, part))))
        .flatten();
    let legs: Vec<usize> = legs.flat_map(|bone| rig.subtree(*bone)).collect();
    let leg_points = Some(rig.points(pose, legs.iter().copied())).filter(|skin| !skin.is_empty());
    let leg_points = leg_points.unwrap_or_else(|| legs.iter().map(|bone| pose[*bone].translation.into()).collect());
    let (back, stilts) = (
        (shoulders - hips).try_normalize()?,
        (hips - Bounds::around(leg_points.iter().copied()).centre()).try_normalize()?,
    );
    let up = (back + stilts).try_normalize().filter(|_| back.dot(stilts) > 0.75)?;
    let right = (place(BodySide::Right, Part::UpperArm) - place(BodySide::Left, Part::UpperArm)
        + place(BodySide::Right, Part::LowerLeg)
        - place(BodySide::Left, Part::LowerLeg))
    .reject_from_normalized(up)
    .try_normalize()?;
    let turn = square(Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up)))).inverse();
    let whole = rig.bounds(pose).transformed(&Affine3A::from_quat(turn));
    let (height, leg_points) = (whole.half_size().y * 2.0, Vec::from_iter(leg_points.into_iter().map(|it| turn * it)));
    let sole = Bounds::around(leg_points.iter().copied()).min.y;
    (sole < whole.min.y + height * 0.15 && (turn * hips).y > sole + height * 0.08).then_some(())?;
    // Feet reach forward from the ankles.
    let ankle = |side| {
        joints.get(&BodyJoint::Limb(side, Part::Foot)).unwrap_or(&joints[&BodyJoint::Limb(side, Part::LowerLeg)])
    };
    let ankles = BodySide::BOTH.map(|side| turn * Vec3::from(pose[*ankle(side)].translation));
    let feet = Bounds::around(leg_points.into_iter().filter(|point| point.y < sole + height * 0.04));
    let ahead = ankles[0].midpoint(ankles[1]).z - feet.centre().z;
    // Models face +Z by custom. One whose names agree with that may have a bird's feet.
    let is_customary = (turn * Vec3::Z).z < -0.5;
    let is_mirrored = match ahead / height {
        _ if is_named && is_customary => false,
        ahead if ahead.abs() > if is_named { 0.015 } else { 0.004 } => ahead < 0.0,
        _ => !is_named && (turn * Vec3::Z).z > 0.0,
    };
    Some((if is_mirrored { Quat::from_rotation_y(std::f32::consts::PI) * turn } else { turn }, is_mirrored))
}

fn add_trunk(rig: &ModelRig, pose: &[Affine3A], joints: &mut Joints) -> Option<()> {
    let [left, right] = BodySide::BOTH.map(|side| joints[&BodyJoint::Limb(side, Part::UpperArm)]);
    // Some rigs hang the arms from the neck.
    let chest = rig.lineage(rig.common_ancestor(left, right)?).find(|bone| !rig.words(*bone).has("neck"))?;
    let (seat, shoulders) = (middle(pose, joints, Part::UpperLeg), middle(pose, joints, Part::UpperArm));
    let place = |bone: usize| Vec3::from(pose[bone].translation);
    let mut back: Vec<usize> = rig.lineage(chest).collect();
    back.reverse();
    let is_at_seat = |bone: &usize| place(*bone).distance(seat) < seat.distance(shoulders) * 0.4;
    let nearest = || back.iter().copied().min_by(|a, b| place(*a).distance(seat).total_cmp(&place(*b).distance(seat)));
    // The nodes round a skeleton may happen to lie there too.
    let found = back
        .iter()
        .copied()
        .filter(is_at_seat)
        .find(|bone| rig.bones[*bone].parent.is_some_and(|it| rig.bones[it].parent.is_some()));
    let hips = joints.get(&BodyJoint::HIPS).copied().or(found).or_else(nearest)?;
    let rises =
        |bone: &usize| (place(*bone) - place(hips)).dot(shoulders - seat) > seat.distance_squared(shoulders) * 0.04;
    let spine: Vec<usize> = back.iter().copied().filter(|bone| *bone > hips && rises(bone)).collect();
    let is_limb = |bone: usize| {
        joints
            .iter()
            .any(|(joint, it)| matches!(joint, BodyJoint::Limb(..)) && (rig.holds(*it, bone) || rig.holds(bone, *it)))
    };
    let head = joints
        .get(&BodyJoint::HEAD)
        .copied()
        .or_else(|| by_name::head(rig, chest))
        .or_else(|| by_shape::head(rig, chest, is_limb));
    let neck = head.and_then(|head| {
        rig.lineage(head).skip(1).take_while(|bone| *bone != chest).last().filter(|it| rig.holds(chest, *it))
    });
    let found = [
        (Trunk::Hips, Some(hips)),
        (Trunk::Spine, spine.first().copied().filter(|_| spine.len() > 1)),
        (Trunk::Chest, spine.get(spine.len() / 2).copied().filter(|_| spine.len() > 2)),
        (Trunk::UpperChest, spine.last().copied()),
        (Trunk::Neck, neck),
        (Trunk::Head, head),
    ];
    joints.extend(found.into_iter().filter_map(|(trunk, bone)| Some((BodyJoint::Trunk(trunk), bone?))));
    Some(())
}
