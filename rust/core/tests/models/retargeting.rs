use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Humanoid, Part, retarget};
use melee_core::authoring::model::Motion;
use melee_core::portable::Portable;

use crate::doll::{CHEST, Doll, motion, path};

fn right(part: Part) -> BodyJoint {
    BodyJoint::Limb(BodySide::Right, part)
}

/// Metres by which the doll's legs get shorter. Its knees are a centimetre forward to begin with.
fn sinking(bend: f32) -> f32 {
    0.85 * (1.0 - bend.cosine()) + 0.02 * bend.sine()
}

/// It turns its chest, swings its right arm forward and sinks, with its feet where they were.
fn swing(figure: &Humanoid) -> Motion {
    motion(figure, |time| {
        let bend = time * 0.7;
        let legs = BodySide::BOTH.into_iter().flat_map(|side| {
            let turns = Part::LEG.into_iter().zip([bend, -2.0 * bend, bend]);
            turns.map(move |(part, angle)| (BodyJoint::Limb(side, part), Quat::from_rotation_x(angle)))
        });
        let upper = [(CHEST, 0.4), (right(Part::UpperArm), 1.2), (right(Part::LowerArm), 0.6)];
        let upper = upper.map(|(joint, angle)| (joint, Quat::from_rotation_y(angle * time)));
        (Vec3::NEG_Y * sinking(bend), legs.chain(upper).collect())
    })
}

fn farthest_apart(one: Vec<Vec3>, other: Vec<Vec3>) -> f32 {
    one.into_iter().zip(other).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

#[test]
fn the_same_body_moves_alike_whatever_its_pose_rolls_units_and_axes() {
    let source = Doll::default().figure();
    let file =
        Affine3A::from_scale_rotation_translation(Vec3::splat(100.0), Quat::from_rotation_x(FRAC_PI_2), Vec3::ZERO);
    for rolls in 1..20 {
        let target = Doll { droop: rolls as f32 * 0.05, rolls, file, has_helpers: true, ..Doll::default() }.figure();
        let fitted = retarget(&source, &swing(&source), &target, BodySide::Right, 1.0);
        for joint in BodyJoint::main() {
            let apart = farthest_apart(path(&source, &swing(&source), joint), path(&target, &fitted, joint));
            assert!(apart < 0.02, "{joint} of {rolls} is {apart} m off");
        }
    }
}

#[test]
fn planted_feet_stay_planted_on_legs_of_any_length() {
    let source = Doll::default().figure();
    for legs in [0.3, 0.6, 1.5] {
        let target = Doll { legs, ..Doll::default() }.figure();
        let fitted = retarget(&source, &swing(&source), &target, BodySide::Right, 1.0);
        let (foot, hips) = (right(Part::Foot), path(&target, &fitted, BodyJoint::HIPS));
        assert!(path(&target, &fitted, foot).iter().all(|it| it.distance(target.place(foot)) < 0.01), "{legs}");
        assert!((hips[0].y - hips[30].y - sinking(0.7) * legs / 0.85).abs() < 0.01, "{legs}");
    }
}

#[test]
fn a_left_lead_is_the_mirror_image() {
    let (source, target) = (Doll::default().figure(), Doll { droop: 0.7, rolls: 3, ..Doll::default() }.figure());
    let [left, right] = BodySide::BOTH.map(|lead| retarget(&source, &swing(&source), &target, lead, 1.0));
    for joint in BodyJoint::main() {
        let image = path(&target, &right, joint.mirrored()).into_iter().map(|it| it.with_x(-it.x)).collect();
        assert!(farthest_apart(path(&target, &left, joint), image) < 0.002, "{joint}");
    }
}

#[test]
fn hands_that_share_a_weapon_do_so_on_arms_of_any_length() {
    let source = Doll::default().figure();
    let clasp = motion(&source, |_| {
        let turn = |side: BodySide| (BodyJoint::Limb(side, Part::UpperArm), Quat::from_rotation_y(side.out().x * 1.82));
        (Vec3::ZERO, BodySide::BOTH.map(turn).to_vec())
    });
    let gap = |figure: &Humanoid, motion: &Motion| {
        let pose = &motion.poses(&figure.rig)[0];
        let [left, right] = BodySide::BOTH.map(|side| {
            let bone = figure.joints[&BodyJoint::Limb(side, Part::Hand)];
            (pose[bone] * figure.neutral[bone].inverse() * figure.grip(side, Humanoid::SLANT)).translation
        });
        left.distance(right)
    };
    for (arms, lead) in [(0.35, BodySide::Right), (0.9, BodySide::Right), (0.35, BodySide::Left)] {
        let target = Doll { arms, ..Doll::default() }.figure();
        let fitted = retarget(&source, &clasp, &target, lead, 1.0);
        assert!((gap(&target, &fitted) - gap(&source, &clasp)).abs() < 0.01, "{arms}");
    }
}
