//! Plays one humanoid's motion on another.
//!
//! Joints take their turns from a T pose, so neither rig's rest pose nor the roll of its bones matters. Legs then reach
//! for where the feet were, and a free hand for the other's weapon.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use super::figure::arc;
use super::{BodyJoint, BodySide, Humanoid, Part};
use crate::authoring::model::Motion;
use crate::geometry::Pose;

/// A figure's joints in one frame: each one's turn from the neutral pose, and its place.
struct Posture<'a> {
    figure: &'a Humanoid,
    joints: BTreeMap<BodyJoint, (Quat, Vec3)>,
}

impl<'a> Posture<'a> {
    fn read(figure: &'a Humanoid, pose: &[Affine3A]) -> Self {
        let of = |bone: usize| {
            (
                Pose::from(pose[bone]).rotation * Pose::from(figure.neutral[bone]).rotation.inverse(),
                pose[bone].translation.into(),
            )
        };
        Self { figure, joints: figure.joints.iter().map(|(joint, bone)| (*joint, of(*bone))).collect() }
    }

    /// As a mirror shows it. Its figure is taken to be the same on both sides.
    fn mirrored(self) -> Self {
        let image = |joint: &BodyJoint| {
            let (turn, place) = self.joints[&self.figure.nearest(joint.mirrored())];
            (*joint, (Quat::from_xyzw(turn.x, -turn.y, -turn.z, turn.w), place.with_x(-place.x)))
        };
        Self { figure: self.figure, joints: self.joints.keys().map(image).collect() }
    }

    /// The turns of another, with its hips at the origin.
    fn copy(figure: &'a Humanoid, source: &Self) -> Self {
        let turn = |joint: BodyJoint| {
            // A finger that the source lacks does as its last one does.
            let own = match joint {
                BodyJoint::Finger(side, finger @ 1.., bone) => (1..=finger)
                    .rev()
                    .map(|it| BodyJoint::Finger(side, it, bone))
                    .find(|it| source.joints.contains_key(it)),
                _ => None,
            };
            let from = own.unwrap_or(source.figure.nearest(joint));
            let is_alike = std::mem::discriminant(&from) == std::mem::discriminant(&joint);
            let bend = figure.bend(if is_alike { joint } else { figure.nearest(from) });
            (source.joints[&from].0 * source.figure.bend(from) * bend.inverse()).normalize()
        };
        let mut posture =
            Self { figure, joints: figure.joints.keys().map(|joint| (*joint, (turn(*joint), Vec3::ZERO))).collect() };
        posture.connect();
        posture
    }

    /// Puts each joint where its parent's turn has it.
    fn connect(&mut self) {
        for joint in self.figure.joints.keys().filter(|joint| **joint != BodyJoint::HIPS) {
            let parent = self.figure.nearest(joint.parent().unwrap_or(BodyJoint::HIPS));
            let place = self.carry(parent).transform_point3(self.figure.place(*joint));
            self.joints.entry(*joint).and_modify(|it| it.1 = place);
        }
    }

    /// What takes a point that a joint carries from the neutral pose to this one.
    fn carry(&self, joint: BodyJoint) -> Affine3A {
        let (turn, place) = self.joints[&joint];
        Affine3A::from_rotation_translation(turn, place - turn * self.figure.place(joint))
    }

    fn place(&self, side: BodySide, part: Part) -> Vec3 {
        self.joints[&BodyJoint::Limb(side, part)].1
    }

    fn seat(&self) -> Vec3 {
        self.place(BodySide::Left, Part::UpperLeg).midpoint(self.place(BodySide::Right, Part::UpperLeg))
    }

    fn shift(&mut self, by: Vec3) {
        self.joints.values_mut().for_each(|joint| joint.1 += by);
    }

    fn grip(&self, side: BodySide) -> Affine3A {
        self.carry(BodyJoint::Limb(side, Part::Hand)) * self.figure.grip(side, Humanoid::SLANT)
    }

    /// Bends a limb until its end is as near to `goal` as it gets. `bulge` is the way that its middle joint goes in a
    /// T pose.
    fn reach(&mut self, side: BodySide, parts: [Part; 3], goal: Vec3, bulge: Vec3) {
        let [root, middle, end] = parts.map(|part| self.place(side, part));
        let (upper, lower, first) = (root.distance(middle), middle.distance(end), BodyJoint::Limb(side, parts[0]));
        let Some(way) = (goal - root).try_normalize() else { return };
        let span = goal.distance(root).min((upper + lower) * 0.9995).max((upper - lower).abs() + upper * 0.05);
        let line = (end - root).normalize_or_zero();
        let hinge = self.joints[&first].0 * self.figure.bend(first) * bulge * upper * 0.03;
        let out = (arc(line, way) * (middle - root + hinge).reject_from_normalized(line)).normalize_or_zero();
        let along = (upper * upper - lower * lower + span * span) / (2.0 * span);
        let bent = root + way * along + out * (upper * upper - along * along).max(0.0).sqrt();
        let turns = [arc(middle - root, bent - root), arc(end - middle, root + way * span - bent)];
        for (part, turn) in parts.into_iter().zip(turns) {
            self.joints.entry(BodyJoint::Limb(side, part)).and_modify(|it| it.0 = (turn * it.0).normalize());
        }
        self.connect();
    }

    /// Where the other hand is on the weapon in the `lead` one.
    fn second_grip(&self, lead: BodySide) -> Vec3 {
        self.grip(lead).inverse().transform_point3(self.grip(lead.other()).translation.into())
    }

    /// From 0 to 1, how surely the other hand holds that weapon too.
    fn two_handedness(&self, lead: BodySide) -> f32 {
        let grip = self.second_grip(lead) / self.figure.length(Part::ARM);
        let off_shaft = grip.distance(Vec3::Y * grip.y.clamp(-0.5, 1.4));
        (2.0 - (off_shaft / 0.09).min(grip.length() / 0.36)).clamp(0.0, 1.0)
    }

    /// Puts the other hand where the source has it on that weapon, which is `scale` times as large here.
    fn join_hands(&mut self, source: &Self, lead: BodySide, scale: f32) {
        let other = lead.other();
        let on_weapon = self.grip(lead).transform_point3(source.second_grip(lead) * scale);
        let gap = (on_weapon - Vec3::from(self.grip(other).translation)) * source.two_handedness(lead);
        let goal = self.place(other, Part::Hand) + gap;
        let line = goal - self.place(other, Part::UpperArm);
        // A grip that the other arm cannot reach is drawn toward it.
        let pull = line.normalize_or_zero() * (line.length() - self.figure.length(Part::ARM) * 0.99).max(0.0);
        self.reach(lead, Part::ARM, self.place(lead, Part::Hand) - pull, Vec3::Z);
        self.reach(other, Part::ARM, goal - pull, Vec3::Z);
    }

    /// Every bone's place in its parent. `leaders` has the joint that carries each, if its parent does not.
    fn locals(&self, leaders: &[Option<BodyJoint>]) -> Vec<Pose> {
        let (rig, mut globals) = (&self.figure.rig, Vec::<Affine3A>::new());
        let local = |(index, bone): (usize, &crate::authoring::model::Bone)| {
            let outer = bone.parent.map_or(rig.frame, |parent| globals[parent]);
            let led = leaders[index]
                .map(|joint| Pose::from(outer.inverse() * self.carry(joint) * self.figure.neutral[index]));
            let local = led.map_or(bone.neutral, |led| Pose { scale: bone.neutral.scale, ..led });
            globals.push(outer * local.affine());
            local
        };
        rig.bones.iter().enumerate().map(local).collect()
    }
}

/// The joint that each bone is. A bone that has skin but hangs from no joint follows the nearest.
fn leaders(figure: &Humanoid) -> Vec<Option<BodyJoint>> {
    let own = |bone: usize| figure.joints.iter().find(|it| *it.1 == bone).map(|it| *it.0);
    let leader = |bone: usize| {
        let is_adrift = figure.rig.has_skin(bone) && figure.rig.lineage(bone).all(|it| own(it).is_none());
        let distance = |joint: &BodyJoint| figure.place(*joint).distance(figure.neutral[bone].translation.into());
        own(bone).or_else(|| {
            figure.joints.keys().copied().filter(|_| is_adrift).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        })
    };
    (0..figure.rig.bones.len()).map(leader).collect()
}

/// From an ankle to the ball of its foot, in the neutral pose.
fn ball(figure: &Humanoid, side: BodySide) -> Vec3 {
    let [foot, toes] = [Part::Foot, Part::Toes].map(|part| BodyJoint::Limb(side, part));
    let skin = figure.rig.points(&figure.neutral, figure.rig.subtree(figure.joints[&foot]));
    let by_skin = || skin.iter().map(|point| point.z).reduce(f32::min).map(|front| figure.place(foot).with_z(front));
    let ball = if figure.joints.contains_key(&toes) { Some(figure.place(toes)) } else { by_skin() };
    ball.map_or(Vec3::ZERO, |ball| ball.with_y(figure.rig.bounds(&figure.neutral).min.y) - figure.place(foot))
}

/// The motion of a right-handed `source` on `target`, whose weapons are `weapon_scale` times as large. It is mirrored
/// if the target is to `lead` with its left.
pub fn retarget(source: &Humanoid, motion: &Motion, target: &Humanoid, lead: BodySide, weapon_scale: f32) -> Motion {
    let poses = motion.poses(&source.rig);
    let postures = poses.iter().map(|pose| Posture::read(source, pose));
    let postures: Vec<Posture> = postures.map(|it| if lead == BodySide::Left { it.mirrored() } else { it }).collect();
    let scale = target.length(Part::LEG) / source.length(Part::LEG);
    let [from_sole, to_sole] = [source, target]
        .map(|it| it.place(BodyJoint::Limb(BodySide::Left, Part::Foot)).y - it.rig.bounds(&it.neutral).min.y);
    let scaled = |point: Vec3| (point - Vec3::Y * from_sole) * scale + Vec3::Y * to_sole;
    let half_width = |it: &Humanoid| {
        it.place(BodyJoint::Limb(BodySide::Left, Part::UpperLeg))
            .distance(it.place(BodyJoint::Limb(BodySide::Right, Part::UpperLeg)))
            / 2.0
    };
    let wider = half_width(target) - half_width(source) * scale;
    let is_two_handed = postures.iter().map(|it| it.two_handedness(lead)).sum::<f32>() > postures.len() as f32 * 0.25;
    let leaders = leaders(target);
    let trunk_of = |bone: usize| {
        target.rig.lineage(bone).find_map(|it| leaders[it]).filter(|it| matches!(it, BodyJoint::Trunk(_)))
    };
    let trunk = target.joints.iter().filter(|it| trunk_of(*it.1).is_some());
    let trunk: Vec<(BodyJoint, Vec<Vec3>)> =
        trunk.map(|(joint, bone)| (*joint, target.rig.points(&target.neutral, [*bone]))).collect();
    let longer = BodySide::BOTH.map(|side| ball(target, side) - ball(source, side) * scale);
    let soles = BodySide::BOTH.map(|side| {
        let joint = BodyJoint::Limb(side, Part::Foot);
        Vec::from_iter(
            target.rig.points(&target.neutral, [target.joints[&joint]]).into_iter().map(|it| it - target.place(joint)),
        )
    });
    let frame = |from: &Posture| {
        let mut posture = Posture::copy(target, from);
        posture.shift(scaled(from.seat()) - posture.seat());
        // A large head or belly rests on the ground, and not in it.
        let heights = trunk
            .iter()
            .flat_map(|(joint, skin)| skin.iter().map(|point| posture.carry(*joint).transform_point3(*point).y));
        let lift = Vec3::NEG_Y * heights.fold(0.0, f32::min);
        posture.shift(lift);
        for side in BodySide::BOTH {
            let (foot, joint) = (from.place(side, Part::Foot), BodyJoint::Limb(side, Part::Foot));
            // A raised heel turns about the ball, however long the foot is.
            let (turn, longer) = (posture.joints[&joint].0, longer[side as usize]);
            let level = arc(turn * Vec3::Y, Vec3::Y) * turn;
            let on_ball = if (turn * Vec3::NEG_Z).y < 0.0 { level * longer - turn * longer } else { Vec3::ZERO };
            let goal = scaled(foot) + side.out() * wider + on_ball;
            let sole = soles[side as usize].iter().map(|point| goal.y + (turn * *point).y).fold(0.0, f32::min);
            posture.reach(side, Part::LEG, goal - Vec3::Y * sole, Vec3::NEG_Z);
        }
        if is_two_handed {
            posture.join_hands(from, lead, weapon_scale);
        }
        posture.locals(&leaders)
    };
    Motion { length: motion.length, frames: postures.iter().map(frame).collect(), travel: Vec::new() }
}
