//! Which of several enemies is meant.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::id::Id;
use crate::portable::Portable;

/// One place to lock on to. A target without lock points is its own point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub target: Id,
    pub point: Id,
}

/// Of two candidates that are equally good, the earlier is chosen.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub mark: Mark,
    /// Where the target stands. Its points share this, so they come one after another.
    pub origin: Vec3,
    pub aim: Vec3,
}

/// A camera's place and unit axes.
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub forward: Vec3,
    pub right: Vec3,
    pub orthogonal: bool,
}

impl Viewpoint {
    /// The distance from the centre of the screen, as an angle.
    fn off_centre(&self, point: Vec3) -> f32 {
        (point - self.eye).try_normalize().map_or(0.0, |way| way.angle_between(self.forward))
    }

    /// Grows from the screen's left to its right. What is behind the camera has no place there.
    fn across(&self, point: Vec3) -> Option<f32> {
        let (side, depth) = ((point - self.eye).dot(self.right), (point - self.eye).dot(self.forward));
        (depth > 0.0).then(|| if self.orthogonal { side } else { side.arctangent(depth) })
    }
}

impl Candidate {
    /// Lower is better. At a `centre_bias` of 1, only the distance from the screen's centre counts.
    pub fn cost(&self, from: Vec3, range: f32, view: &Viewpoint, centre_bias: f32) -> f32 {
        let distance = self.origin.distance(from) / range.max(f32::EPSILON);
        distance * (1.0 - centre_bias) + view.off_centre(self.origin.with_y(self.aim.y)) * centre_bias
    }
}

/// The candidates that are to one side of `aim` on the screen, closest to it first. `side` is
/// negative for the left.
pub fn beside(candidates: &[Candidate], aim: Vec3, view: &Viewpoint, side: f32) -> Vec<Candidate> {
    let start = view.across(aim).unwrap_or(0.0);
    let gap = |candidate: &Candidate| Some((view.across(candidate.aim)? - start) * side.signum());
    let mut found: Vec<_> = candidates
        .iter()
        .filter_map(|candidate| Some((gap(candidate).filter(|gap| *gap > 1e-4)?, *candidate)))
        .collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

/// How far an attack without a lock may be bent toward an enemy.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SoftAim {
    pub distance: f32,
    /// To either side, in radians.
    pub angle: f32,
}

impl SoftAim {
    /// The candidates within reach, best first. Being in line counts twice as much as being near.
    pub fn rank(&self, candidates: &[Candidate], from: Vec3, direction: Vec3) -> Vec<Candidate> {
        let flat = |way: Vec3| Vec2::new(way.x, way.z).try_normalize();
        let Some(direction) = flat(direction).filter(|_| self.distance > 0.0 && self.angle > 0.0) else {
            return Vec::new();
        };
        let cost = |candidate: &Candidate| {
            let distance = candidate.origin.distance(from) / self.distance;
            let angle = flat(candidate.origin - from).map_or(0.0, |way| way.angle_to(direction).abs()) / self.angle;
            (distance <= 1.0 && angle <= 1.0).then_some(distance + 2.0 * angle)
        };
        let mut found: Vec<_> =
            candidates.iter().filter_map(|candidate| Some((cost(candidate)?, *candidate))).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, candidate)| candidate).collect()
    }
}
