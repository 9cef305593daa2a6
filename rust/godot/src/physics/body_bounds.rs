//! Measures a body's shapes.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConvexPolygonShape3D, CylinderShape3D, SeparationRayShape3D,
    Shape3D, SphereShape3D,
};
use godot::prelude::*;
use melee_core::geometry::Bounds;

use crate::glue::ToGlam;

/// The box round a body's shapes, in its own space.
pub fn bounds_of(body: &CollisionObject3D) -> Option<Aabb> {
    let owners = body.get_shape_owners();
    let owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    let boxes = owners.filter(|owner| !body.is_shape_owner_disabled(*owner)).flat_map(|owner| {
        let shapes = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(move |index| body.shape_owner_get_shape(owner, index));
        shapes.filter_map(bounds).map(move |bounds| body.shape_owner_get_transform(owner) * bounds)
    });
    boxes.filter(|bounds| bounds.is_finite()).map(Aabb::abs).reduce(Aabb::merge)
}

fn bounds(shape: Gd<Shape3D>) -> Option<Aabb> {
    let centred = |size: Vector3| Some(Aabb::new(-size / 2.0, size));
    let round = |radius: f32, height: f32| centred(Vector3::new(2.0 * radius, height, 2.0 * radius));
    match_class! { shape,
        capsule @ CapsuleShape3D => round(capsule.get_radius(), capsule.get_height()),
        cylinder @ CylinderShape3D => round(cylinder.get_radius(), cylinder.get_height()),
        sphere @ SphereShape3D => round(sphere.get_radius(), 2.0 * sphere.get_radius()),
        cuboid @ BoxShape3D => centred(cuboid.get_size()),
        ray @ SeparationRayShape3D => Some(Aabb::new(Vector3::ZERO, Vector3::BACK * ray.get_length())),
        convex @ ConvexPolygonShape3D => {
            convex.get_points().as_slice().iter().map(|point| Aabb::new(*point, Vector3::ZERO)).reduce(Aabb::merge)
        },
        // The engine keeps this mesh, so a large shape is measured once.
        mut other => Some(other.get_debug_mesh()?.get_aabb()),
    }
}

pub fn to_bounds(aabb: Aabb) -> Bounds {
    Bounds { min: aabb.position.glam(), max: aabb.end().glam() }
}
