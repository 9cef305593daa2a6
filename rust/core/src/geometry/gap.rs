//! The distance between two convex shapes that stand still.

use glam::Vec3;
use parry3d::math::Pose;
use parry3d::query::closest_points::closest_points_segment_segment_with_locations_nD as nearest_on_segments;
use parry3d::query::gjk::{self, CsoPoint, GJKResult, VoronoiSimplex};
use parry3d::shape::SupportMap;

use super::{Convex, Placement};

#[derive(Clone, Copy)]
pub struct Placed<'a>(pub &'a Convex, pub Placement);

impl SupportMap for Placed<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        self.1.support(self.0, direction)
    }
}

impl Placed<'_> {
    pub fn root(&self) -> Vec3 {
        self.1.frame.transform_point3(self.0.root())
    }

    /// Those of a segment. A point is one with no length.
    fn ends(&self) -> Option<[Vec3; 2]> {
        let (base, along) = (self.1.frame.translation, self.1.frame.y_axis);
        match self.0 {
            Convex::Point => Some([base.into(); 2]),
            Convex::Segment => Some([base.into(), (base + along).into()]),
            _ => None,
        }
    }

    fn seen_from(mut self, origin: Vec3) -> Self {
        self.1.frame.translation -= origin.to_vec3a();
        self
    }
}

pub struct Gap {
    /// Negative when only the roundings overlap.
    pub distance: f32,
    /// Out of the target, toward the striker.
    pub normal: Vec3,
    /// On the target's surface.
    pub point: Vec3,
}

/// `None` when the shapes overlap even without their rounding.
pub fn gap(striker: Placed, target: Placed) -> Option<Gap> {
    // Measured from the striker, so that a fight far from the origin loses no further precision.
    let origin = striker.root();
    let (near, far) = (striker.seen_from(origin), target.seen_from(origin));
    let (on_striker, on_target) = match near.ends().zip(far.ends()) {
        Some((near, far)) => between_segments(near, far),
        None => between_any(near, far),
    }?;
    let normal = (on_striker - on_target).try_normalize()?;
    Some(Gap {
        distance: on_striker.distance(on_target) - striker.1.radius - target.1.radius,
        normal,
        point: origin + on_target + normal * target.1.radius,
    })
}

/// Blades and most bodies are capsules, whose nearest points need no search.
fn between_segments(a: [Vec3; 2], b: [Vec3; 2]) -> Option<(Vec3, Vec3)> {
    /// Metres within which rounding decides the normal.
    const CROSSED: f32 = 1e-5;
    let (on_a, on_b) = nearest_on_segments((&a[0], &a[1]), (&b[0], &b[1]));
    let (on_a, on_b) =
        (a[0].lerp(a[1], on_a.barycentric_coordinates()[1]), b[0].lerp(b[1], on_b.barycentric_coordinates()[1]));
    (on_a.distance(on_b) > CROSSED).then_some((on_a, on_b))
}

fn between_any(a: Placed, b: Placed) -> Option<(Vec3, Vec3)> {
    let mut simplex = VoronoiSimplex::new();
    simplex.reset(CsoPoint::from_shapes(&Pose::IDENTITY, &a, &b, b.root().normalize_or(Vec3::X)));
    match gjk::closest_points(&Pose::IDENTITY, &a, &b, f32::MAX, true, &mut simplex) {
        GJKResult::ClosestPoints(a, b, _) => Some((a, b)),
        GJKResult::Intersection => None,
        // The search ran out of iterations, and its simplex is as near as it came.
        GJKResult::NoIntersection(_) | GJKResult::Proximity(_) => Some(best_points(&mut simplex)),
    }
}

fn best_points(simplex: &mut VoronoiSimplex) -> (Vec3, Vec3) {
    simplex.project_origin_and_reduce();
    (0..=simplex.dimension()).fold((Vec3::ZERO, Vec3::ZERO), |(a, b), index| {
        let (point, weight) = (simplex.point(index), simplex.proj_coord(index));
        (a + point.orig1 * weight, b + point.orig2 * weight)
    })
}

/// The width of the empty slab between the shapes across `normal`: never more than their distance.
pub fn clearance(striker: Placed, target: Placed, normal: Vec3) -> f32 {
    let between = striker.local_support_point(-normal) - target.local_support_point(normal);
    between.dot(normal) - striker.1.radius - target.1.radius
}
