//! The distance between two convex shapes that stand still.

use glam::Vec3;
use parry3d::math::Pose;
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
    let mut simplex = VoronoiSimplex::new();
    simplex.reset(CsoPoint::from_shapes(&Pose::IDENTITY, &near, &far, far.root().normalize_or(Vec3::X)));
    let (on_striker, on_target) = match gjk::closest_points(&Pose::IDENTITY, &near, &far, f32::MAX, true, &mut simplex)
    {
        GJKResult::ClosestPoints(a, b, _) => (a, b),
        GJKResult::Intersection => return None,
        // The search ran out of iterations, and its simplex is as near as it came.
        GJKResult::NoIntersection(_) | GJKResult::Proximity(_) => best_points(&mut simplex),
    };
    let normal = (on_striker - on_target).try_normalize()?;
    Some(Gap {
        distance: on_striker.distance(on_target) - striker.1.radius - target.1.radius,
        normal,
        point: origin + on_target + normal * target.1.radius,
    })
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
