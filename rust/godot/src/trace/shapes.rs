//! Turns the physics server's shapes into the core's.

use std::collections::HashMap;
use std::sync::Arc;

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{ConcavePolygonShape3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;
use melee_core::geometry::{Shape, Solid, Terrain, TriangleMesh};

use crate::support::ToGlam;

fn field<T: FromGodot>(data: &Variant, key: &str) -> Option<T> {
    data.try_to::<AnyDictionary>().ok()?.get(key)?.try_to_relaxed().ok()
}

/// `None` for a shape that is not convex, and for a separation ray, which queries never find.
pub fn convex(shape: Rid) -> Option<Shape> {
    let server = PhysicsServer3D::singleton();
    let data = || server.shape_get_data(shape);
    let round =
        |make: fn(f32, f32) -> Shape, data: Variant| Some(make(field(&data, "radius")?, field(&data, "height")?));
    match server.shape_get_type(shape) {
        ShapeType::SPHERE => Some(Shape::sphere(data().try_to().ok()?)),
        ShapeType::BOX => Some(Shape::cuboid(data().try_to::<Vector3>().ok()?.glam())),
        ShapeType::CAPSULE => round(Shape::capsule, data()),
        ShapeType::CYLINDER => round(Shape::cylinder, data()),
        ShapeType::CONVEX_POLYGON => {
            Shape::hull(data().try_to::<PackedVector3Array>().ok()?.as_slice().iter().map(|point| point.glam()))
        }
        _ => None,
    }
}

pub fn is_convex(shape: &Shape3D) -> bool {
    convex(shape.get_rid()).is_some()
}

enum Source {
    Faces(PackedVector3Array),
    Heights(usize, PackedFloat32Array),
}

impl Source {
    /// Arrays are copied on write, so one that is held and has not moved has not changed.
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Faces(a), Self::Faces(b)) => std::ptr::eq(a.as_slice(), b.as_slice()) || a == b,
            (Self::Heights(width, a), Self::Heights(other, b)) => {
                width == other && (std::ptr::eq(a.as_slice(), b.as_slice()) || a == b)
            }
            _ => false,
        }
    }

    fn solid(&self) -> Option<Solid> {
        Some(match self {
            Self::Faces(faces) => {
                let triangles =
                    faces.as_slice().chunks_exact(3).map(|face| [face[0].glam(), face[1].glam(), face[2].glam()]);
                Solid::Mesh(Arc::new(TriangleMesh::new(triangles)?))
            }
            Self::Heights(width, heights) => Solid::Terrain(Arc::new(Terrain::new(*width, heights.to_vec())?)),
        })
    }
}

struct Indexed {
    source: Source,
    solid: Option<Solid>,
    /// The collider that last used it.
    owner: InstanceId,
}

/// Keeps the index of each triangle shape for as long as its collider lives.
#[derive(Default)]
pub struct ShapeCache(HashMap<Rid, Indexed>);

impl ShapeCache {
    /// `resource` is the shape as a node holds it. Godot Physics copies a mesh whenever it is asked
    /// for one, and a resource does not.
    pub fn read(
        &mut self,
        shape: Rid,
        owner: InstanceId,
        resource: impl FnOnce() -> Option<Gd<Shape3D>>,
    ) -> Option<Shape> {
        let server = PhysicsServer3D::singleton();
        let source = match server.shape_get_type(shape) {
            ShapeType::CONCAVE_POLYGON => {
                let held = resource()
                    .and_then(|shape| shape.try_cast::<ConcavePolygonShape3D>().ok())
                    .map(|shape| shape.get_faces());
                Source::Faces(held.or_else(|| field(&server.shape_get_data(shape), "faces"))?)
            }
            ShapeType::HEIGHTMAP => {
                let data = server.shape_get_data(shape);
                Source::Heights(field::<u32>(&data, "width")? as usize, field(&data, "heights")?)
            }
            ShapeType::WORLD_BOUNDARY => {
                let plane = server.shape_get_data(shape).try_to::<Plane>().ok()?;
                return Shape::half_space(plane.normal.glam(), plane.d);
            }
            _ => return convex(shape),
        };
        let solid = match self.0.get(&shape).filter(|known| known.source.is_same(&source)) {
            Some(known) => known.solid.clone(),
            None => source.solid(),
        };
        Some(Shape::new(self.0.entry(shape).insert_entry(Indexed { source, solid, owner }).get().solid.clone()?))
    }

    pub fn prune(&mut self) {
        self.0.retain(|_, indexed| indexed.owner.lookup_validity());
    }
}
