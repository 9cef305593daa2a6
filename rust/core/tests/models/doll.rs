//! A humanoid of boxes, in the habits of different makers.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Humanoid, Mapping, Part, Trunk};
use melee_core::authoring::model::{ModelRig, Motion};
use melee_core::geometry::Pose;
use melee_core::portable::Portable;

/// The names of the upper arm, forearm, hand, thigh, shin and foot. `#` is a side's letter, and `*` its word.
pub type Names = [&'static str; 6];

pub const PROFILE: Names = ["*UpperArm", "*LowerArm", "*Hand", "*UpperLeg", "*LowerLeg", "*Foot"];
pub const NAMELESS: Names = ["Bone"; 6];

#[derive(Clone, Copy)]
pub struct Doll {
    pub names: Names,
    /// Radians by which its arms hang below a T.
    pub droop: f32,
    /// The seed of the turns that its bones have at rest.
    pub rolls: u64,
    /// From a fighter's space to its file's.
    pub file: Affine3A,
    pub legs: f32,
    pub arms: f32,
    pub has_hands: bool,
    pub has_helpers: bool,
}

impl Default for Doll {
    fn default() -> Self {
        Self {
            names: PROFILE,
            droop: 0.0,
            rolls: 0,
            file: Affine3A::IDENTITY,
            legs: 0.85,
            arms: 0.55,
            has_hands: true,
            has_helpers: false,
        }
    }
}

struct Builder {
    rig: ModelRig,
    rng: Rng,
    file: Affine3A,
}

impl Builder {
    /// A bone whose skin is a bar of some `girth` between two points.
    fn bone(&mut self, name: &str, parent: usize, [from, to]: [Vec3; 2], girth: f32) -> usize {
        let roll = Quat::from_scaled_axis(Vec3::from_array([(); 3].map(|()| self.rng.f32() * 4.0 - 2.0)));
        let place = self.file * Affine3A::from_rotation_translation(roll, from);
        let bone = self.rig.add(name, Some(parent), Pose::from(self.rig.neutral()[parent].inverse() * place));
        let (one, other) = (to - from).normalize().any_orthonormal_pair();
        let skin = [from, to].into_iter().flat_map(|end| [one, -one, other, -other].map(|way| end + way * girth));
        let to_bone = place.inverse() * self.file;
        self.rig.cover(bone, skin.filter(|_| girth > 0.0).map(|point| to_bone.transform_point3(point)));
        bone
    }
}

impl Doll {
    /// With the bone that each of its main joints is.
    pub fn build(self) -> (ModelRig, BTreeMap<BodyJoint, usize>) {
        let mut it = Builder { rig: ModelRig::default(), rng: Rng::with_seed(self.rolls), file: self.file };
        let root = it.rig.add("Model", None, Pose::IDENTITY);
        let skeleton = it.rig.add("Skeleton", Some(root), Pose::IDENTITY);
        let up = |metres: f32| Vec3::Y * (self.legs + 0.08 + metres);
        let name = |name| if self.names == NAMELESS { "Bone" } else { name };
        let hips = it.bone(name("Hips"), skeleton, [up(0.0), up(0.2)], 0.14);
        let chest = it.bone(name("Chest"), hips, [up(0.2), up(0.55)], 0.15);
        let head = it.bone(name("Head"), chest, [up(0.6), up(0.87)], 0.1);
        let mut joints = BTreeMap::from([(BodyJoint::HIPS, hips), (BodyJoint::HEAD, head)]);
        for side in BodySide::BOTH {
            let word = format!("{side:?}");
            let names = self.names.map(|name| name.replace('*', &word).replace('#', &word[..1]));
            let way = side.out() * self.droop.cosine() - Vec3::Y * self.droop.sine();
            let arm = [0.0, 0.5, 1.0, 1.33].map(|share| up(0.5) + side.out() * 0.18 + way * self.arms * share);
            let ankle = side.out() * 0.1 + Vec3::Y * 0.08;
            let [hip, knee] = [1.0, 0.5].map(|share| ankle + Vec3::Y * self.legs * share);
            let leg = [hip, knee - Vec3::Z * 0.01, ankle, ankle.with_y(0.04) - Vec3::Z * 0.2];
            for (mut parent, parts, points, names) in
                [(chest, Part::ARM, arm, &names[..3]), (hips, Part::LEG, leg, &names[3..])]
            {
                let count = if parts == Part::ARM && !self.has_hands { 2 } else { 3 };
                for index in 0..count {
                    let ends = [points[index], points[if index == count - 1 { 3 } else { index + 1 }]];
                    if self.has_helpers {
                        it.bone(&format!("IK_{}", names[index]), skeleton, ends, 0.0);
                    }
                    parent = it.bone(&names[index], parent, ends, 0.04);
                    joints.insert(BodyJoint::Limb(side, parts[index]), parent);
                    if self.has_helpers && index < 2 {
                        let inner = [0.4, 0.6].map(|share| ends[0].lerp(ends[1], share));
                        it.bone(&format!("{}_twist", names[index]), parent, inner, 0.04);
                    }
                }
            }
        }
        (it.rig, joints)
    }

    /// As Make Fighter has it, stood up.
    pub fn figure(self) -> Humanoid {
        let (mut rig, _) = self.build();
        let mapping = Mapping::of(&rig, &BTreeMap::new()).unwrap();
        rig.frame = Affine3A::from_quat(mapping.turn) * Affine3A::from_scale(Pose::from(self.file).scale.recip());
        Humanoid::new(rig, mapping)
    }
}

pub const CHEST: BodyJoint = BodyJoint::Trunk(Trunk::UpperChest);

/// A clip of a second. For each moment, `pose` gives the shift of the hips, and turns of joints in a fighter's space.
pub fn motion(figure: &Humanoid, pose: impl Fn(f32) -> (Vec3, Vec<(BodyJoint, Quat)>)) -> Motion {
    let frame = |time: f64| {
        let (shift, turns) = pose(time as f32);
        let mut locals: Vec<Pose> = figure.rig.bones.iter().map(|bone| bone.neutral).collect();
        let outer = |joint: BodyJoint| figure.neutral[figure.rig.bones[figure.joints[&joint]].parent.unwrap()];
        locals[figure.joints[&BodyJoint::HIPS]].position += outer(BodyJoint::HIPS).inverse().transform_vector3(shift);
        for (joint, turn) in turns {
            let (space, local) = (Pose::from(outer(joint)).rotation, &mut locals[figure.joints[&joint]]);
            local.rotation = space.inverse() * turn * space * local.rotation;
        }
        locals
    };
    Motion::sample(1.0, 30.0, frame)
}

/// Where a joint is in each frame.
pub fn path(figure: &Humanoid, motion: &Motion, joint: BodyJoint) -> Vec<Vec3> {
    motion.poses(&figure.rig).iter().map(|pose| pose[figure.joints[&joint]].translation.into()).collect()
}
