//! Places that the level's maker has marked for walkers to go round.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Physique;
use crate::portable::Portable;

/// An upright prism: a circle, an outline, or both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct KeepOut {
    /// The middle of its base.
    pub centre: Vec3,
    height: f32,
    radius: f32,
    /// Level offsets from the centre.
    outline: Vec<Vec2>,
    /// How far it goes from the centre.
    extent: f32,
}

impl KeepOut {
    pub fn new(centre: Vec3, height: f32, radius: f32, outline: Vec<Vec2>) -> Self {
        let extent = outline.iter().map(|corner| corner.length()).fold(radius, f32::max);
        Self { centre, height, radius, outline, extent }
    }

    /// Whether a step goes deeper into it. It never keeps a walker from a goal that is inside.
    pub(super) fn bars(&self, from: Vec3, to: Vec3, goal: Option<Vec3>, body: &Physique) -> bool {
        let margin = body.margin();
        to.xz().distance_squared(self.centre.xz()) < (self.extent + margin).power(2)
            && (-body.height..=self.height).contains(&(to.y - self.centre.y))
            && self.gap(to) < margin.min(self.gap(from))
            && goal.is_none_or(|goal| self.gap(goal) > 0.0)
    }

    /// Level metres from its edge, negative inside.
    fn gap(&self, point: Vec3) -> f32 {
        let point = (point - self.centre).xz();
        let (mut nearest, mut inside) = (f32::INFINITY, false);
        for (a, b) in self.outline.iter().zip(self.outline.iter().cycle().skip(1)) {
            let along = ((point - a).dot(b - a) / a.distance_squared(*b).max(1e-12)).clamp(0.0, 1.0);
            nearest = nearest.min(point.distance(a.lerp(*b, along)));
            inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
        }
        let to_circle = if self.radius > 0.0 { point.length() - self.radius } else { f32::INFINITY };
        to_circle.min(if inside { -nearest } else { nearest })
    }
}
