use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::Bounds;
use crate::portable::Portable;

/// A convex set at unit size. A [`Placement`] stretches it, puts it in the world and rounds it, so a
/// sphere is a rounded point and a capsule is a rounded segment.
#[derive(Clone, Debug)]
pub enum Convex {
    Point,
    /// From the origin to +Y.
    Segment,
    /// From -1 to 1 on each axis.
    Cube,
    /// Of radius 1, from -1 to 1 on Y.
    Cylinder,
    /// The part of the cylinder within `half_angle`, at most a right angle, of -Z.
    Sector {
        half_angle: f32,
    },
    Triangle([Vec3; 3]),
    /// At least one point.
    Hull(Arc<[Vec3]>),
}

impl Convex {
    /// The point that lies farthest along `direction`.
    pub fn support(&self, direction: Vec3) -> Vec3 {
        match self {
            Self::Point => Vec3::ZERO,
            Self::Segment if direction.y > 0.0 => Vec3::Y,
            Self::Segment => Vec3::ZERO,
            Self::Cube => direction.signum(),
            Self::Cylinder => upright(direction.xz().normalize_or_zero(), direction),
            Self::Sector { half_angle } => upright(sector_support(*half_angle, direction.xz()), direction),
            Self::Triangle(points) => farthest(points, direction),
            Self::Hull(points) => farthest(points, direction),
        }
    }

    /// The point of the set that a blow comes from: a blade's base, a cone's apex, a volume's middle.
    pub fn root(&self) -> Vec3 {
        match self {
            Self::Triangle(points) => mean(points),
            Self::Hull(points) => mean(points),
            _ => Vec3::ZERO,
        }
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Point => Bounds::around([Vec3::ZERO]),
            Self::Segment => Bounds::around([Vec3::ZERO, Vec3::Y]),
            Self::Cube | Self::Cylinder => Bounds::UNIT,
            _ => Bounds::around(Vec3::AXES.into_iter().flat_map(|axis| [self.support(axis), self.support(-axis)])),
        }
    }
}

fn upright(flat: Vec2, direction: Vec3) -> Vec3 {
    Vec3::new(flat.x, direction.y.signum(), flat.y)
}

fn sector_support(half_angle: f32, direction: Vec2) -> Vec2 {
    let direction = direction.normalize_or_zero();
    let (sin, cos) = half_angle.sine_cosine();
    let corner = Vec2::new(sin.copysign(direction.x), -cos);
    if -direction.y >= cos {
        direction
    } else if corner.dot(direction) > 0.0 {
        corner
    } else {
        Vec2::ZERO
    }
}

fn farthest(points: &[Vec3], direction: Vec3) -> Vec3 {
    let along = |a: &Vec3, b: &Vec3| a.dot(direction).total_cmp(&b.dot(direction));
    points.iter().copied().max_by(along).unwrap_or_default()
}

fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f32
}

/// Where a shape is at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// From the unit shape to the world. It may be flat.
    pub frame: Affine3A,
    /// Metres added on every side.
    pub radius: f32,
}

impl Placement {
    /// Nothing of a game lies farther out, and the squares of larger numbers overflow.
    const LIMIT: f32 = 1e7;

    /// Puts [`Convex::Segment`] between two points.
    pub fn capsule(base: Vec3, tip: Vec3, radius: f32) -> Self {
        let matrix3 = Mat3A::from_cols(Vec3A::ZERO, (tip - base).into(), Vec3A::ZERO);
        Self { frame: Affine3A { matrix3, translation: base.into() }, radius }
    }

    /// Moves every point of the shape in a straight line.
    pub fn lerp(&self, to: &Self, weight: f32) -> Self {
        let (a, b) = (&self.frame, &to.frame);
        Self {
            frame: Affine3A {
                matrix3: a.matrix3 + (b.matrix3 - a.matrix3) * weight,
                translation: a.translation + (b.translation - a.translation) * weight,
            },
            radius: self.radius + (to.radius - self.radius) * weight,
        }
    }

    /// This placement carried by `parent`. The rounding takes the mean of the parent's scale.
    pub fn under(&self, parent: &Affine3A) -> Self {
        let axes = parent.matrix3;
        let scale = (axes.x_axis.length() + axes.y_axis.length() + axes.z_axis.length()) / 3.0;
        Self { frame: *parent * self.frame, radius: self.radius * scale }
    }

    /// Grown about a point of its parent's space.
    pub fn scaled_about(&self, centre: Vec3, factor: f32) -> Self {
        let grow = Affine3A::from_translation(centre)
            * Affine3A::from_scale(Vec3::splat(factor))
            * Affine3A::from_translation(-centre);
        self.under(&grow)
    }

    /// The farthest point along `direction`, without the rounding.
    pub fn support(&self, convex: &Convex, direction: Vec3) -> Vec3 {
        self.frame.transform_point3(convex.support(self.frame.matrix3.transpose() * direction))
    }

    /// The world bounds of a unit shape whose own are `unit`.
    pub fn bounds(&self, unit: Bounds) -> Bounds {
        unit.transformed(&self.frame).grown(Vec3::splat(self.radius))
    }

    /// No point within `unit` moves farther than this on the way to `other`.
    pub fn distance(&self, other: &Self, unit: Bounds) -> f32 {
        let change = Affine3A {
            matrix3: other.frame.matrix3 - self.frame.matrix3,
            translation: other.frame.translation - self.frame.translation,
        };
        let moved = unit.transformed(&change);
        moved.min.abs().max(moved.max.abs()).length() + (other.radius - self.radius).abs()
    }

    pub(super) fn is_usable(&self) -> bool {
        (0.0..Self::LIMIT).contains(&self.radius) && self.frame.to_cols_array().iter().all(|n| n.abs() < Self::LIMIT)
    }
}
