//! Finds what strikes in a clip, and when.

use glam::{Affine3A, Quat, Vec3};

use super::{Capsule, ModelRig, Motion};
use crate::authoring::suggest::{force, suggest_windows};

/// What hurts on one limb.
#[derive(Clone, Copy, Debug)]
pub struct Blade {
    pub bone: usize,
    /// Where its weapon sits in the neutral pose, with no scale. The weapon reaches along its +Y.
    pub grip: Affine3A,
    /// Its base and its tip, on the weapon.
    pub ends: [Vec3; 2],
    pub radius: f32,
}

impl Blade {
    /// One that runs along a capsule, away from the point that it is held by or turns about.
    pub fn along(bone: usize, capsule: Capsule, root: Vec3) -> Self {
        let [near, far] = capsule.ends;
        let (near, far) = if near.distance(root) > far.distance(root) { (far, near) } else { (near, far) };
        let way = (far - near).try_normalize().or((far - root).try_normalize()).unwrap_or(Vec3::NEG_Z);
        let origin = near - way * (near - root).dot(way);
        let grip = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, way), origin);
        Self { bone, grip, ends: [near, far].map(|end| Vec3::Y * (end - origin).dot(way)), radius: capsule.radius }
    }

    /// Where its weapon sits on its bone.
    pub fn on_bone(&self, rig: &ModelRig) -> Affine3A {
        rig.neutral()[self.bone].inverse() * self.grip
    }

    /// Its base and its tip in each frame.
    pub fn path(&self, rig: &ModelRig, poses: &[Vec<Affine3A>]) -> Vec<[Vec3; 2]> {
        let place = self.on_bone(rig);
        poses.iter().map(|pose| self.ends.map(|end| (pose[self.bone] * place).transform_point3(end))).collect()
    }
}

/// A blade's motion in one clip.
pub struct BladePath {
    pub path: Vec<[Vec3; 2]>,
    pub radius: f32,
    /// The clip times in which it hurts.
    pub windows: Vec<(f64, f64)>,
}

impl BladePath {
    pub fn of(rig: &ModelRig, motion: &Motion, blade: &Blade) -> Self {
        let path = blade.path(rig, &motion.poses(rig));
        let tips: Vec<Vec3> = path.iter().map(|[_, tip]| *tip).collect();
        Self { windows: suggest_windows(&tips, motion.length, Vec3::NEG_Z), path, radius: blade.radius }
    }
}

/// Which of some blades strikes, each with a factor that favours it. They are compared at their grips, so that a long
/// weapon in an idle hand does not outdo a kick. One that stays below `least_height` only steps.
pub fn striking_blade(rig: &ModelRig, motion: &Motion, blades: &[(Blade, f32)], least_height: f32) -> Option<usize> {
    let poses = motion.poses(rig);
    let score = |(blade, favour): &(Blade, f32)| {
        let place = blade.on_bone(rig);
        let points: Vec<Vec3> = poses.iter().map(|pose| (pose[blade.bone] * place).translation.into()).collect();
        let blows = (0..points.len() - 1).filter(|frame| points[*frame].y > least_height);
        favour * blows.map(|frame| force(&points, frame, Vec3::NEG_Z) * (-points[frame].z).max(0.0)).sum::<f32>()
    };
    let scores = blades.iter().map(score).enumerate().filter(|it| it.1 > 0.0);
    scores.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// The blade of the part of a creature that goes foremost and comes farthest to get there. `size` is in metres.
pub fn striking_bone(rig: &ModelRig, motion: &Motion, name: &str, size: f32) -> Option<Blade> {
    let (poses, neutral) = (motion.poses(rig), rig.neutral());
    let is_under = |bone: usize, group: &str| rig.lineage(bone).any(|bone| rig.words(bone).has(group));
    let hints = [
        ("bite headbutt peck gore spit", "head jaw"),
        ("tail sting", "tail sting abdomen"),
        ("claw swipe", "arm hand claw paw leg foot"),
    ];
    let words = crate::authoring::words::Words::of(name);
    let hint = hints.into_iter().find(|hint| words.has(hint.0)).map(|hint| hint.1);
    let score = |bone: usize| {
        let front =
            |pose: &Vec<Affine3A>| rig.points(pose, [bone]).iter().map(|point| -point.z).fold(f32::MIN, f32::max);
        let fronts: Vec<f32> = poses.iter().map(front).collect();
        let (peak, foremost) = fronts.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let thrust = foremost - fronts[..=peak].iter().copied().fold(f32::MAX, f32::min);
        let favour = if hint.is_some_and(|hint| is_under(bone, hint)) { size * 0.3 } else { 0.0 };
        let is_meant = !words.has("kick") || is_under(bone, "leg foot hoof");
        (thrust > size * 0.01 && is_meant).then_some((bone, foremost + thrust * 0.6 + favour))
    };
    let bones =
        (0..rig.bones.len()).filter(|bone| rig.has_skin(*bone) && !is_under(*bone, "antenna ear tongue wing eye eyes"));
    let mut scores: Vec<(usize, f32)> = bones.filter_map(score).collect();
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    // A tooth or a toe strikes along with what carries it. One that hangs from the root, as IK has it, gives way.
    let limb_of = |tip: usize| {
        let is_in_line = |it: &usize| rig.holds(tip, *it) || rig.holds(*it, tip);
        let fit = |bone: usize| Capsule::round(&rig.points(&neutral, rig.subtree(bone).filter(is_in_line)));
        rig.lineage(tip).filter_map(|bone| Some((bone, fit(bone)?))).find(|it| it.1.length() > size * 0.12)
    };
    let (bone, capsule) = scores.into_iter().find_map(|it| limb_of(it.0))?;
    let radius = capsule.radius.max(size * 0.05);
    Some(Blade::along(bone, Capsule { radius, ..capsule }, neutral[bone].translation.into()))
}
