//! What a clip does, whatever it is called.

use glam::{Affine3A, Vec3};

use super::{ModelRig, Motion};
use crate::geometry::Pose;
use crate::portable::Portable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Forward,
    Back,
    Left,
    Right,
}

/// Distances are shares of the model's size, unless they are said to be metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClipFacts {
    pub length: f64,
    /// It ends in the pose in which it began.
    pub loops: bool,
    /// Metres a second at which its body has to go for its planted feet to stay still.
    pub velocity: Vec3,
    /// Its feet keep to that whenever they are down, or its body really goes so.
    pub is_steady: bool,
    pub travel: f32,
    /// Radians that it ends turned by.
    pub turn: f32,
    pub starts_lying: bool,
    pub ends_lying: bool,
    pub is_crouched: bool,
    /// The most by which its middle rises above where it starts.
    pub rise: f32,
    /// The most by which any bone strays from where it starts.
    pub stir: f32,
}

impl ClipFacts {
    /// `centre` is the bone in the model's middle, and `size` is in metres.
    pub fn of(rig: &ModelRig, motion: &Motion, centre: usize, size: f32) -> Self {
        let (poses, neutral) = (motion.poses(rig), rig.neutral());
        let (first, last) = (&poses[0], &poses[poses.len() - 1]);
        let bones: Vec<usize> = (0..rig.bones.len()).filter(|bone| rig.has_skin(*bone) || *bone == centre).collect();
        let apart = |a: &[Affine3A], b: &[Affine3A]| {
            bones.iter().map(|bone| a[*bone].translation.distance(b[*bone].translation)).fold(0.0, f32::max) / size
        };
        let standing = rig.bounds(&neutral).max.y;
        let lies = |pose: &[Affine3A]| rig.bounds(pose).max.y < standing * 0.5;
        let heights = || poses.iter().map(|pose| pose[centre].translation.y);
        let turned = Pose::from(last[centre]).rotation * Pose::from(first[centre]).rotation.inverse() * Vec3::Z;
        let (travel, step) =
            (motion.travel_at(poses.len() - 1), poses.windows(2).map(|it| apart(&it[0], &it[1])).fold(0.0, f32::max));
        let (velocity, is_steady) = match travel {
            Vec3::ZERO => ground_velocity(rig, &poses, motion.interval() as f32, size).unwrap_or_default(),
            _ => (travel / motion.length as f32, true),
        };
        Self {
            length: motion.length,
            // Some exporters leave out the frame that repeats the first.
            loops: apart(first, last) < 0.03 + (step * 2.5).min(0.2),
            velocity,
            is_steady,
            travel: travel.length() / size,
            turn: turned.x.arctangent(turned.z).abs(),
            starts_lying: lies(first),
            ends_lying: lies(last),
            is_crouched: heights().fold(0.0, f32::max) < 0.68 * neutral[centre].translation.y,
            rise: (heights().fold(0.0, f32::max) - first[centre].translation.y.max(neutral[centre].translation.y))
                / size,
            stir: poses.iter().map(|pose| apart(first, pose)).fold(0.0, f32::max),
        }
    }

    /// `None` unless it goes more than `least` metres a second, and clearly one way.
    pub fn heading(&self, least: f32) -> Option<Heading> {
        let ways = [
            (Heading::Forward, Vec3::NEG_Z),
            (Heading::Back, Vec3::Z),
            (Heading::Left, Vec3::NEG_X),
            (Heading::Right, Vec3::X),
        ];
        let speed = Some(self.velocity.length()).filter(|speed| *speed > least)?;
        ways.into_iter().find(|(_, way)| way.dot(self.velocity) > speed * 0.85).map(|it| it.0)
    }
}

/// The velocity that undoes that of the lowest point of its soles while that is down, and whether that is steady.
fn ground_velocity(rig: &ModelRig, poses: &[Vec<Affine3A>], interval: f32, size: f32) -> Option<(Vec3, bool)> {
    let neutral = rig.neutral();
    let floor = rig.bounds(&neutral).min.y;
    let mut soles = Vec::new();
    for (index, bone) in rig.bones.iter().enumerate() {
        soles.extend(
            bone.skin
                .iter()
                .filter(|it| neutral[index].transform_point3(**it).y < floor + size * 0.02)
                .map(|it| (index, *it)),
        );
    }
    let contact = |pair: &[Vec<Affine3A>]| {
        let moves =
            soles.iter().map(|(bone, point)| [&pair[0], &pair[1]].map(|pose| pose[*bone].transform_point3(*point)));
        let [from, to] = moves.min_by(|a, b| (a[0].y + a[1].y).total_cmp(&(b[0].y + b[1].y)))?;
        Some((from.y.midpoint(to.y), (from - to).with_y(0.0) / interval))
    };
    let mut contacts: Vec<(f32, Vec3)> = poses.windows(2).filter_map(contact).collect();
    contacts.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A foot may dip through the floor for a moment, and a run is in the air for most of its time.
    let ground = contacts.get(contacts.len() / 6)?.0;
    contacts.retain(|it| it.0 < ground + size * 0.008);
    let median = |part: fn(Vec3) -> f32| {
        let mut values: Vec<f32> = contacts.iter().map(|it| part(it.1)).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied()
    };
    let velocity = Vec3::new(median(|it| it.x)?, 0.0, median(|it| it.z)?);
    let alike = contacts.iter().filter(|it| it.1.distance(velocity) < velocity.length() * 0.4).count();
    velocity.is_finite().then_some((velocity, alike * 3 > contacts.len() * 2))
}
