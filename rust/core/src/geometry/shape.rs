use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::{Bounds, Convex, HeightMap, Placement, TriangleMesh};

/// Anything that can be hit, at unit size.
#[derive(Clone)]
pub enum Solid {
    Convex(Convex),
    Mesh(Arc<TriangleMesh>),
    HeightMap(Arc<HeightMap>),
    /// Everything below Y = 0.
    HalfSpace,
}

impl Solid {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Convex(convex) => convex.bounds(),
            Self::Mesh(mesh) => mesh.bounds(),
            Self::HeightMap(terrain) => terrain.bounds(),
            Self::HalfSpace => Bounds { min: Vec3::splat(-1e5), max: Vec3::new(1e5, 0.0, 1e5) },
        }
    }

    /// Visits convex parts that make up at least all of the solid within `region`, each with its
    /// frame in the solid's.
    pub(super) fn parts(&self, region: impl FnOnce() -> Bounds, mut visit: impl FnMut(&Convex, Affine3A)) {
        let triangle = |corners| visit(&Convex::Triangle(corners), Affine3A::IDENTITY);
        match self {
            Self::Mesh(mesh) => mesh.triangles(region()).for_each(triangle),
            Self::HeightMap(terrain) => terrain.triangles(region()).for_each(triangle),
            // Distances to the far corners of a floor would drown those to a blade.
            Self::Convex(Convex::Cube) | Self::HalfSpace => {
                if let Some(near) = self.bounds().intersection(region()) {
                    let frame = Affine3A::from_translation(near.centre()) * Affine3A::from_scale(near.half_size());
                    visit(&Convex::Cube, frame);
                }
            }
            Self::Convex(convex) => visit(convex, Affine3A::IDENTITY),
        }
    }
}

/// A solid with its size, in the space of whatever carries it.
#[derive(Clone)]
pub struct Shape {
    pub solid: Solid,
    pub placement: Placement,
}

impl Shape {
    pub fn new(solid: Solid) -> Self {
        Self { solid, placement: Placement { frame: Affine3A::IDENTITY, radius: 0.0 } }
    }

    fn convex(convex: Convex, frame: Affine3A, radius: f32) -> Self {
        Self { solid: Solid::Convex(convex), placement: Placement { frame, radius } }
    }

    pub fn sphere(radius: f32) -> Self {
        Self::convex(Convex::Point, Affine3A::IDENTITY, radius)
    }

    pub fn segment(from: Vec3, to: Vec3, radius: f32) -> Self {
        Self { solid: Solid::Convex(Convex::Segment), placement: Placement::capsule(from, to, radius) }
    }

    /// `height` includes the caps.
    pub fn capsule(radius: f32, height: f32) -> Self {
        let end = Vec3::Y * (height / 2.0 - radius).max(0.0);
        Self::segment(-end, end, radius)
    }

    pub fn cuboid(half_size: Vec3) -> Self {
        Self::convex(Convex::Cube, Affine3A::from_scale(half_size), 0.0)
    }

    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::convex(Convex::Cylinder, Affine3A::from_scale(Vec3::new(radius, height / 2.0, radius)), 0.0)
    }

    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let points: Arc<[Vec3]> = points.into_iter().filter(|point| point.length() < 1e7).collect();
        (!points.is_empty()).then(|| Self::convex(Convex::Hull(points), Affine3A::IDENTITY, 0.0))
    }

    /// Everything behind the plane that lies `distance` along `normal`.
    pub fn half_space(normal: Vec3, distance: f32) -> Option<Self> {
        let normal = normal.try_normalize()?;
        let frame = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, normal), normal * distance);
        Some(Self { solid: Solid::HalfSpace, placement: Placement { frame, radius: 0.0 } })
    }

    /// An upright slice of a cylinder around -Z, in two parts when one would not be convex.
    pub fn cone(angle: f32, distance: f32, height: f32) -> Vec<Self> {
        let angle = angle.clamp(0.0, TAU);
        let size = Affine3A::from_scale(Vec3::new(distance, height / 2.0, distance));
        let part =
            |half_angle, yaw| Self::convex(Convex::Sector { half_angle }, Affine3A::from_rotation_y(yaw) * size, 0.0);
        if angle <= PI {
            vec![part(angle / 2.0, 0.0)]
        } else {
            vec![part(angle / 4.0, angle / 4.0), part(angle / 4.0, -angle / 4.0)]
        }
    }

    pub fn under(mut self, parent: &Affine3A) -> Self {
        self.placement = self.placement.under(parent);
        self
    }
}
