//! Builds physical bones that fit a fighter's meshes.

use glam::{Affine3A, Mat3, Quat, Vec3};
use godot::classes::physical_bone_3d::JointType;
use godot::classes::{ConeTwistJoint3D, PhysicalBone3D, PhysicalBoneSimulator3D, Skeleton3D};
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, Part, Trunk};
use melee_core::authoring::model::{BodyPart, body_parts};
use melee_core::geometry::Pose;

use super::body::capsule_shape;
use super::nodes::{DEFAULT_LAYER, open_instances};
use super::subject::Subject;
use crate::classes::{CombatCharacterBody, pass_through_own_bones};
use crate::glue::{Handle, ToEngine, descendants, lineage};

const MOST_BONES: usize = 16;
/// Kilograms of a fighter of the mannequin's size, and the least share of its heaviest part that any other weighs.
/// Joints between unlike masses come apart.
const MASS: f32 = 75.0;
const LIGHTEST: f32 = 0.2;

/// Returns the new node, which is under the skeleton. It and its parts have the fighter's owner, or else the fighter.
pub fn add_ragdoll(mut body: Gd<CombatCharacterBody>) -> Result<Gd<PhysicalBoneSimulator3D>, String> {
    if !descendants::<PhysicalBone3D>(body.upcast_ref()).is_empty() {
        return Err("It has physical bones already. Delete them to have new ones made.".into());
    }
    let skeleton = descendants::<Skeleton3D>(body.upcast_ref()).into_iter().max_by_key(|it| it.get_bone_count());
    let mut skeleton = skeleton.ok_or("It has no Skeleton3D, which a ragdoll needs. Give it a skinned model.")?;
    let model = lineage(&skeleton).take_while(|node| node.id() != body.id()).filter_map(|node| node.recast()).last();
    let model = model.unwrap_or_else(|| skeleton.clone().upcast());
    let subject = Subject::of(&model)?;
    let is_limp = |joint: &BodyJoint| {
        !matches!(
            joint,
            BodyJoint::Finger(..)
                | BodyJoint::Limb(_, Part::Shoulder | Part::Hand | Part::Toes)
                | BodyJoint::Trunk(Trunk::Spine | Trunk::Neck)
        )
    };
    let wanted: Option<Vec<usize>> =
        subject.figure().ok().map(|_| subject.joints.iter().filter(|it| is_limp(it.0)).map(|it| *it.1).collect());
    let mut parts = body_parts(&subject.model.rig, wanted.as_deref(), MOST_BONES);
    // Skin that hangs from no part, as a foot that was posed by IK does, would be left behind.
    let (rig, mut bones) = (&subject.model.rig, Vec::from_iter(parts.iter().map(|part| part.bone)));
    for bone in (0..rig.bones.len()).filter(|bone| rig.has_skin(*bone)) {
        if !bones.iter().any(|part| rig.holds(*part, bone) || rig.holds(bone, *part)) {
            bones.push(bone);
        }
    }
    parts = body_parts(rig, Some(&bones), MOST_BONES);
    parts.retain(|part| subject.model.targets[part.bone].skeleton().as_ref() == Some(&skeleton));
    if parts.is_empty() {
        return Err(
            "No mesh follows its skeleton, so there is nothing to fit a ragdoll to. Give it a skinned model.".into()
        );
    }
    let mut simulator = PhysicalBoneSimulator3D::new_alloc();
    simulator.set_name("Ragdoll");
    let bones: Vec<_> = parts.iter().map(|part| physical_bone(&subject, &parts, part)).collect();
    bones.iter().for_each(|bone| simulator.add_child_ex(bone).force_readable_name(true).done());
    tie_loose_bones(&subject, &parts, &bones);
    skeleton.add_child_ex(&simulator).force_readable_name(true).done();
    let owner = body.get_owner().unwrap_or_else(|| body.clone().upcast());
    open_instances(owner.clone(), &skeleton.upcast());
    simulator.set_owner(&owner);
    descendants::<Node>(&simulator).into_iter().for_each(|mut part| part.set_owner(&owner));
    body.bind_mut().use_ragdoll = true;
    pass_through_own_bones(&body);
    Ok(simulator)
}

fn physical_bone(subject: &Subject, all: &[BodyPart], part: &BodyPart) -> Gd<PhysicalBone3D> {
    let (rig, mut bone) = (&subject.model.rig, PhysicalBone3D::new_alloc());
    let (name, (mut shape, place)) = (&rig.bones[part.bone].name, capsule_shape(&part.capsule));
    let joint = rig.neutral()[part.bone];
    shape.set_name("Shape");
    bone.add_child(&shape);
    bone.set_name(&GString::from(name).validate_node_name().to_string());
    bone.set("bone_name", &name.to_variant());
    // Both offsets take the skeleton's scale out, which a physics body cannot have.
    let (offset, target) = (joint.inverse() * place, &subject.model.targets[part.bone]);
    let rest = target
        .skeleton()
        .zip(target.bone)
        .map(|(skeleton, bone)| skeleton.get_bone_global_rest(bone))
        .unwrap_or_default();
    bone.set_body_offset(offset.engine());
    bone.set_transform(rest * offset.engine());
    let volumes = || all.iter().map(|it| it.capsule.volume());
    let share = part.capsule.volume().max(volumes().fold(0.0, f32::max) * LIGHTEST) / volumes().sum::<f32>();
    bone.set_mass((MASS * subject.scale().powi(3) * share).max(0.1));
    bone.set_angular_damp(2.5);
    bone.set_linear_damp(0.1);
    bone.set_collision_layer(0);
    bone.set_collision_mask(DEFAULT_LAYER);
    if all.iter().any(|other| other.bone != part.bone && rig.holds(other.bone, part.bone)) {
        let along = Vec3::from(place.y_axis)
            * Vec3::from(place.y_axis).dot((place.translation - joint.translation).into()).signum();
        let turn = set_joint(&mut bone, subject, part.bone, along);
        let origin = place.inverse().transform_point3a(joint.translation).into();
        bone.set_joint_offset(
            Affine3A::from_rotation_translation(Pose::from(place).rotation.inverse() * turn, origin).engine(),
        );
    }
    bone
}

/// Returns the turn of the joint's axes in the fighter's space. `along` is the way that the part lies from it.
fn set_joint(node: &mut Gd<PhysicalBone3D>, subject: &Subject, bone: usize, along: Vec3) -> Quat {
    let joint = subject.figure().ok().and_then(|_| subject.joints.iter().find(|it| *it.1 == bone)).map(|it| *it.0);
    let flexes_toward = match joint {
        Some(BodyJoint::Limb(_, Part::LowerArm)) => Vec3::NEG_Z,
        Some(BodyJoint::Limb(_, Part::LowerLeg)) => Vec3::Z,
        _ => Vec3::ZERO,
    };
    // A hinge turns about its Z, and a cone lies along its X.
    let hinge = along.cross(flexes_toward).try_normalize();
    node.set_joint_type(if hinge.is_some() { JointType::HINGE } else { JointType::CONE });
    let mut limit = |name: &str, value: Variant| node.set(&format!("joint_constraints/{name}"), &value);
    if let Some(axis) = hinge {
        limit("angular_limit_enabled", true.to_variant());
        limit("angular_limit_lower", 0.0.to_variant());
        limit("angular_limit_upper", 130.0.to_variant());
        return Quat::from_mat3(&Mat3::from_cols(along, axis.cross(along), axis));
    }
    let (swing, twist) = match joint {
        Some(BodyJoint::Limb(_, Part::UpperArm)) => (85.0, 40.0),
        Some(BodyJoint::Limb(_, Part::UpperLeg)) => (50.0, 20.0),
        Some(BodyJoint::Trunk(Trunk::Head)) | None => (35.0, 20.0),
        Some(_) => (20.0, 15.0),
    };
    limit("swing_span", swing.to_variant());
    limit("twist_span", twist.to_variant());
    Quat::from_rotation_arc(Vec3::X, along)
}

/// A physical bone is joined only to one above it in the skeleton, so one that hangs from the root, as a foot that was
/// posed by IK does, gets a joint to the nearest.
fn tie_loose_bones(subject: &Subject, parts: &[BodyPart], bones: &[Gd<PhysicalBone3D>]) {
    let (rig, neutral) = (&subject.model.rig, subject.model.rig.neutral());
    let top_of = |part: &BodyPart| parts.iter().position(|other| rig.holds(other.bone, part.bone));
    let main = (0..parts.len()).max_by_key(|top| parts.iter().filter(|it| top_of(it) == Some(*top)).count());
    for (index, part) in
        parts.iter().enumerate().filter(|(index, it)| top_of(it) == Some(*index) && Some(*index) != main)
    {
        let place = Vec3::from(neutral[part.bone].translation);
        let distance = |other: &usize| {
            parts[*other].capsule.ends.map(|end| end.distance(place)).into_iter().fold(f32::MAX, f32::min)
        };
        let others = (0..parts.len()).filter(|other| top_of(&parts[*other]) == main);
        let Some(nearest) = others.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { continue };
        let (mut joint, mut bone) = (ConeTwistJoint3D::new_alloc(), bones[index].clone());
        joint.set_name("Joint");
        joint.set_position(bone.get_body_offset().affine_inverse().origin);
        joint.set_node_a(&format!("../../{}", bones[nearest].get_name()));
        joint.set_node_b("..");
        bone.add_child(&joint);
    }
}
