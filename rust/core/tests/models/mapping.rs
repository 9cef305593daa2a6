use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Mapping, Part};

use crate::doll::{Doll, NAMELESS, Names, PROFILE};

const HABITS: [Names; 8] = [
    PROFILE,
    [
        "mixamorig_*Arm",
        "mixamorig_*ForeArm",
        "mixamorig_*Hand",
        "mixamorig_*UpLeg",
        "mixamorig_*Leg",
        "mixamorig_*Foot",
    ],
    ["DEF-upper_arm.#", "DEF-forearm.#", "DEF-hand.#", "DEF-thigh.#", "DEF-shin.#", "DEF-foot.#"],
    ["upperarm_#", "lowerarm_#", "hand_#", "thigh_#", "calf_#", "foot_#"],
    ["Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand", "Bip01 # Thigh", "Bip01 # Calf", "Bip01 # Foot"],
    ["J_Bip_#_UpperArm", "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg", "J_Bip_#_LowerLeg", "J_Bip_#_Foot"],
    [
        "CC_Base_#_Upperarm",
        "CC_Base_#_Forearm",
        "CC_Base_#_Hand",
        "CC_Base_#_Thigh",
        "CC_Base_#_Calf",
        "CC_Base_#_Foot",
    ],
    NAMELESS,
];

#[test]
fn a_humanoid_is_found_and_stood_up_whatever_its_names_pose_rolls_units_and_axes() {
    for seed in 0..320 {
        let mut rng = Rng::with_seed(seed);
        let turn = Quat::from_rotation_x(if rng.bool() { FRAC_PI_2 } else { 0.0 })
            * Quat::from_rotation_y(FRAC_PI_2 * f32::from(rng.u8(..4)));
        let scale = Vec3::splat(if rng.bool() { 100.0 } else { 1.0 });
        let doll = Doll {
            names: HABITS[seed as usize % HABITS.len()],
            droop: rng.f32(),
            rolls: seed,
            file: Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ZERO),
            has_hands: rng.u8(..4) > 0,
            has_helpers: rng.bool(),
            ..Doll::default()
        };
        let (rig, joints) = doll.build();
        let mapping = Mapping::of(&rig, &BTreeMap::new()).unwrap_or_else(|it| panic!("seed {seed}: {it:?}"));
        for joint in BodyJoint::main() {
            assert_eq!(mapping.joints.get(&joint), joints.get(&joint), "seed {seed}: {joint}");
        }
        assert!((mapping.turn * turn).angle_between(Quat::IDENTITY) < 0.01, "seed {seed}");
    }
}

#[test]
fn a_missing_hand_is_put_at_the_wrist() {
    let hand = BodyJoint::Limb(BodySide::Right, Part::Hand);
    let [whole, cut] = [true, false].map(|has_hands| Doll { has_hands, ..Doll::default() }.figure().place(hand));
    assert!(whole.distance(cut) < 0.05, "{whole} and {cut}");
}

#[test]
fn a_missing_forearm_is_named_and_can_be_chosen() {
    let (mut rig, joints) = Doll::default().build();
    let forearm = BodyJoint::Limb(BodySide::Left, Part::LowerArm);
    // Cut loose, it cannot be found by its place either.
    for joint in [forearm, BodyJoint::Limb(BodySide::Left, Part::Hand)] {
        let (place, bone) = (rig.neutral()[joints[&joint]], &mut rig.bones[joints[&joint]]);
        (bone.name, bone.parent, bone.neutral) = ("Thing".into(), Some(1), place.into());
    }
    assert_eq!(Mapping::of(&rig, &BTreeMap::new()).unwrap_err().missing, Some(forearm));
    let chosen = BTreeMap::from([(forearm, joints[&forearm])]);
    assert_eq!(Mapping::of(&rig, &chosen).unwrap().joints[&forearm], joints[&forearm]);
}

#[test]
fn feet_that_reach_backward_do_not_turn_a_named_model_round() {
    let file = Affine3A::from_rotation_y(std::f32::consts::PI);
    let (mut rig, joints) = Doll { file, ..Doll::default() }.build();
    for side in BodySide::BOTH {
        let foot = joints[&BodyJoint::Limb(side, Part::Foot)];
        let heel = rig.neutral()[foot].inverse().transform_point3(Vec3::NEG_Z * 0.5);
        rig.cover(foot, [heel]);
    }
    let hand = BodyJoint::Limb(BodySide::Right, Part::Hand);
    assert_eq!(Mapping::of(&rig, &BTreeMap::new()).unwrap().joints[&hand], joints[&hand]);
}
