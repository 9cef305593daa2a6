//! Fits capsules to a model's skin, for blades, hurtboxes and ragdolls.

use glam::{Mat3, Vec3};

use super::ModelRig;
use crate::geometry::Bounds;
use crate::portable::Portable;

#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    /// The middles of its two round ends.
    pub ends: [Vec3; 2],
    pub radius: f32,
}

impl Capsule {
    /// It is as long as the points reach, and as thick as most of them. `None` for too few.
    pub fn round(points: &[Vec3]) -> Option<Self> {
        let bounds = Bounds::around(points.iter().copied());
        let middle = (points.len() >= 3).then(|| bounds.centre())?;
        let outer = |it: Vec3| Mat3::from_cols(it * it.x, it * it.y, it * it.z);
        let mean = points.iter().sum::<Vec3>() / points.len() as f32;
        let spread: Mat3 = points.iter().map(|point| outer(*point - mean)).sum();
        let longest = Vec3::AXES[bounds.half_size().max_position()];
        let axis = (0..24).fold(longest, |axis, _| (spread * axis).normalize_or(axis));
        let (side, other) = axis.any_orthonormal_pair();
        let axes = Mat3::from_cols(side, axis, other);
        let own = Bounds::around(points.iter().map(|point| axes.transpose() * (*point - middle)));
        let centre = middle + axes * own.centre();
        let mut widths: Vec<f32> =
            points.iter().map(|it| (*it - centre).reject_from_normalized(axis).length()).collect();
        widths.sort_by(f32::total_cmp);
        let radius = widths[widths.len() * 2 / 3].min(own.half_size().y);
        let half = axis * (own.half_size().y - radius);
        (radius > 0.0 && (centre + half).is_finite()).then_some(Self { ends: [centre - half, centre + half], radius })
    }

    pub fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1]) + 2.0 * self.radius
    }

    pub fn volume(&self) -> f32 {
        std::f32::consts::PI * self.radius.power(2) * (self.length() - self.radius * 2.0 / 3.0)
    }
}

/// A bone, with the skin of the lesser bones under it, in the neutral pose.
pub struct BodyPart {
    pub bone: usize,
    pub capsule: Capsule,
}

/// The parts that stand for a whole body, parents first. They are on the bones that are `wanted`, or else on at most
/// `most` that have the most to them.
pub fn body_parts(rig: &ModelRig, wanted: Option<&[usize]>, most: usize) -> Vec<BodyPart> {
    let pose = rig.neutral();
    let fit = |bones: &[usize], bone: usize| {
        let own = rig.subtree(bone).filter(|inner| rig.lineage(*inner).find(|it| bones.contains(it)) == Some(bone));
        Capsule::round(&rig.points(&pose, own))
    };
    let mut bones =
        wanted.map_or_else(|| (0..rig.bones.len()).filter(|bone| rig.has_skin(*bone)).collect(), <[usize]>::to_vec);
    bones.sort_unstable();
    // Thin limbs count by their length, or a spider would be only its belly.
    let weight = |bones: &[usize], bone| fit(bones, bone).map_or(0.0, |it| it.radius * it.length().power(2));
    let mut weights: Vec<f32> = bones.iter().map(|bone| weight(&bones, *bone)).collect();
    while wanted.is_none() && bones.len() > most {
        let Some(least) = (0..bones.len()).min_by(|a, b| weights[*a].total_cmp(&weights[*b])) else { break };
        let (gone, _) = (bones.remove(least), weights.remove(least));
        if let Some(heir) = rig.lineage(gone).find_map(|bone| bones.binary_search(&bone).ok()) {
            weights[heir] = weight(&bones, bones[heir]);
        }
    }
    bones.iter().filter_map(|&bone| Some(BodyPart { bone, capsule: fit(&bones, bone)? })).collect()
}
