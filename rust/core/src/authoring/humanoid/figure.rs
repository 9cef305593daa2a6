//! A humanoid that stands in a fighter's space, and how far its neutral pose is from a T.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{BodyJoint, BodySide, Mapping, Part};
use crate::authoring::model::ModelRig;
use crate::portable::Portable;

/// The library's mannequin: metres from its wrist to its knuckles and to its fingertips, and from its shoulder to its
/// wrist.
const KNUCKLES: f32 = 0.09;
const HAND: f32 = 0.19;
const ARM: f32 = 0.55;
/// Where its palm holds a grip: metres out from the wrist, and down.
const PALM: [f32; 2] = [0.08, 0.029];

pub struct Humanoid {
    pub rig: ModelRig,
    /// Every hand and foot is here. Those that the model lacks are bones at the end of the rig.
    pub joints: BTreeMap<BodyJoint, usize>,
    pub neutral: Vec<Affine3A>,
    /// For each joint, the turn from a T pose with its palms down to the neutral pose.
    bends: BTreeMap<BodyJoint, Quat>,
    /// The sizes of its hands, against the mannequin's.
    hands: [f32; 2],
}

/// The turn that takes two directions to two others. The first of each is kept exactly.
fn aligned(from: [Vec3; 2], to: [Vec3; 2]) -> Option<Quat> {
    let frame = |[along, side]: [Vec3; 2]| {
        let along = along.try_normalize()?;
        let side = side.reject_from_normalized(along).try_normalize()?;
        Some(Quat::from_mat3(&Mat3::from_cols(along, side, along.cross(side))))
    };
    Some((frame(to)? * frame(from)?.inverse()).normalize())
}

/// The least turn from one direction to another, of any lengths.
pub(super) fn arc(from: Vec3, to: Vec3) -> Quat {
    from.try_normalize().zip(to.try_normalize()).map_or(Quat::IDENTITY, |(from, to)| Quat::from_rotation_arc(from, to))
}

impl Humanoid {
    /// Radians by which the library's weapons lean toward the knuckles.
    pub const SLANT: f32 = 0.576;

    /// The rig has been stood up.
    pub fn new(mut rig: ModelRig, Mapping { mut joints, .. }: Mapping) -> Self {
        for (side, [upper, lower, end]) in
            BodySide::BOTH.into_iter().flat_map(|side| [(side, Part::ARM), (side, Part::LEG)])
        {
            if !joints.contains_key(&BodyJoint::Limb(side, end)) {
                let [upper, lower] = [upper, lower].map(|part| joints[&BodyJoint::Limb(side, part)]);
                let point = end_of_limb(&rig, upper, lower, if end == Part::Hand { 0.68 } else { 0.85 });
                joints.insert(
                    BodyJoint::Limb(side, end),
                    rig.add_at(&BodyJoint::Limb(side, end).to_string(), lower, point),
                );
            }
        }
        let mut figure = Self { neutral: rig.neutral(), rig, joints, bends: BTreeMap::new(), hands: [1.0; 2] };
        for side in BodySide::BOTH {
            figure.bend_leg(side);
            figure.bend_arm(side);
            figure.bend_hand(side);
        }
        figure
    }

    /// Where a joint is in the neutral pose, or else the nearest above it that the figure has.
    pub fn place(&self, joint: BodyJoint) -> Vec3 {
        self.neutral[self.joints[&self.nearest(joint)]].translation.into()
    }

    pub(super) fn nearest(&self, joint: BodyJoint) -> BodyJoint {
        joint.lineage().find(|it| self.joints.contains_key(it)).unwrap_or(BodyJoint::HIPS)
    }

    pub(super) fn bend(&self, joint: BodyJoint) -> Quat {
        self.bends.get(&joint).copied().unwrap_or_default()
    }

    fn limb(&self, side: BodySide, parts: [Part; 3]) -> [Vec3; 3] {
        parts.map(|part| self.place(BodyJoint::Limb(side, part)))
    }

    /// Metres from the first joint of a limb to its last, when it is straight.
    pub fn length(&self, parts: [Part; 3]) -> f32 {
        let of = |[upper, lower, end]: [Vec3; 3]| upper.distance(lower) + lower.distance(end);
        BodySide::BOTH.into_iter().map(|side| of(self.limb(side, parts))).sum::<f32>() / 2.0
    }

    fn bend_leg(&mut self, side: BodySide) {
        let [hip, knee, ankle] = self.limb(side, Part::LEG);
        let thigh = arc(Vec3::NEG_Y, knee - hip);
        self.bends.insert(BodyJoint::Limb(side, Part::UpperLeg), thigh);
        self.bends.insert(BodyJoint::Limb(side, Part::LowerLeg), arc(knee - hip, ankle - knee) * thigh);
    }

    fn bend_arm(&mut self, side: BodySide) {
        let [shoulder, elbow, wrist] = self.limb(side, Part::ARM);
        let (upper, lower) = (elbow - shoulder, wrist - elbow);
        let plain = arc(side.out(), upper);
        // An elbow that is bent shows its hinge.
        let flexed = lower.normalize_or_zero().reject_from_normalized(upper.normalize_or_zero());
        let is_bent = flexed.length() > 0.3 && flexed.normalize().dot(plain * Vec3::NEG_Z) > 0.5;
        let arm = is_bent.then(|| aligned([side.out(), Vec3::NEG_Z], [upper, flexed])).flatten().unwrap_or(plain);
        self.bends.insert(BodyJoint::Limb(side, Part::UpperArm), arm);
        self.bends.insert(BodyJoint::Limb(side, Part::LowerArm), arc(upper, lower) * arm);
    }

    fn bend_hand(&mut self, side: BodySide) {
        let (joint, forearm) = (BodyJoint::Limb(side, Part::Hand), self.bend(BodyJoint::Limb(side, Part::LowerArm)));
        let (wrist, knuckles) = (self.place(joint), (1..5).map(|finger| BodyJoint::Finger(side, finger, 0)));
        let knuckles: Vec<Vec3> =
            knuckles.filter(|it| self.joints.contains_key(it)).map(|it| self.place(it) - wrist).collect();
        let along = knuckles.iter().sum::<Vec3>() / knuckles.len().max(1) as f32;
        let by_knuckles = || aligned([side.out(), Vec3::NEG_Z], [along, *knuckles.first()? - *knuckles.last()?]);
        let hand = by_knuckles().unwrap_or(arc(forearm * side.out(), along) * forearm);
        let skin = self.rig.points(
            &self.neutral,
            self.rig.subtree(self.joints[&BodyJoint::Limb(side, Part::LowerArm)]).chain([self.joints[&joint]]),
        );
        let by_skin = skin.into_iter().map(|point| (point - wrist).dot(hand * side.out()) / HAND).reduce(f32::max);
        let by_arm = self.length(Part::ARM) / ARM;
        let size = Some(along.length() / KNUCKLES).filter(|size| *size > 0.0).or(by_skin).unwrap_or(by_arm);
        self.hands[side as usize] = size.min(by_arm * 2.5).max(by_arm * 0.5);
        self.bends.insert(joint, hand);
        for finger in 0..5 {
            let (mut bend, mut way) = (hand, hand * side.out());
            for bone in (0..3).filter(|bone| self.joints.contains_key(&BodyJoint::Finger(side, finger, *bone))) {
                let next = self.place(BodyJoint::Finger(side, finger, bone + 1))
                    - self.place(BodyJoint::Finger(side, finger, bone));
                (bend, way) = (arc(way, next) * bend, next.try_normalize().unwrap_or(way));
                self.bends.insert(BodyJoint::Finger(side, finger, bone), bend);
            }
        }
    }

    /// Where a weapon sits in a fist in the neutral pose. It reaches along its +Y, out of the thumb's side and leaning
    /// toward the knuckles by `slant` radians, and its +Z is the edge that leads with them.
    pub fn grip(&self, side: BodySide, slant: f32) -> Affine3A {
        let (joint, out) = (BodyJoint::Limb(side, Part::Hand), side.out());
        let (sin, cos) = slant.sine_cosine();
        let (blade, edge) = (Vec3::NEG_Z * cos + out * sin, out * cos + Vec3::Z * sin);
        let palm = (out * PALM[0] - Vec3::Y * PALM[1]) * self.hands[side as usize];
        let rotation = self.bend(joint) * Quat::from_mat3(&Mat3::from_cols(blade.cross(edge), blade, edge));
        Affine3A::from_rotation_translation(rotation, self.place(joint) + self.bend(joint) * palm)
    }

    /// Has a hand turn so that what it holds along `way` goes where one of the library's weapons would.
    pub fn hold(&mut self, side: BodySide, way: Vec3) {
        let turn = arc(self.grip(side, Self::SLANT).y_axis.into(), way);
        let is_of_hand = |joint: &BodyJoint| joint.lineage().any(|it| it == BodyJoint::Limb(side, Part::Hand));
        self.bends.iter_mut().filter(|it| is_of_hand(it.0)).for_each(|(_, bend)| *bend = turn * *bend);
    }
}

/// Where a limb's last joint would be: where the bones beyond it begin, or else at a `share` of its skin's length.
fn end_of_limb(rig: &ModelRig, upper: usize, lower: usize, share: f32) -> Vec3 {
    let pose = rig.neutral();
    let [upper, joint] = [upper, lower].map(|bone| Vec3::from(pose[bone].translation));
    let beyond = rig.children(lower).map(|bone| Vec3::from(pose[bone].translation) - joint);
    let beyond: Vec<Vec3> = beyond.filter(|way| way.length() > joint.distance(upper) * 0.6).collect();
    if !beyond.is_empty() {
        return joint + beyond.iter().sum::<Vec3>() / beyond.len() as f32;
    }
    let skin = rig.points(&pose, rig.subtree(lower));
    let length = skin.iter().map(|point| point.distance(joint)).fold(0.0, f32::max);
    let far_end = skin.into_iter().filter(|point| point.distance(joint) > length * 0.6);
    let way = Some(crate::geometry::Bounds::around(far_end).centre() - joint).and_then(Vec3::try_normalize);
    joint + way.map_or(joint - upper, |way| way * length * share)
}
