//! Turns the physics server's shapes into the core's.

use std::collections::HashMap;
use std::sync::Arc;

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{ConcavePolygonShape3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;
use melee_core::geometry::{Bounds, Shape, Solid, Terrain, TriangleMesh};

use super::colliders::Collider;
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
    /// The triangles of a shape, or else the shape itself. `resource` is the shape as a node holds it: Godot Physics
    /// copies a mesh whenever it is asked for one, and a resource does not.
    #[expect(clippy::result_large_err, reason = "the shape is the usual answer, and a box would allocate for each")]
    fn of(shape: Rid, resource: impl FnOnce() -> Option<Gd<Shape3D>>) -> Result<Self, Option<Shape>> {
        let server = PhysicsServer3D::singleton();
        let data = || server.shape_get_data(shape);
        match server.shape_get_type(shape) {
            ShapeType::CONCAVE_POLYGON => {
                let held = resource().and_then(|shape| shape.try_cast::<ConcavePolygonShape3D>().ok());
                held.map(|shape| shape.get_faces()).or_else(|| field(&data(), "faces")).map(Self::Faces).ok_or(None)
            }
            ShapeType::HEIGHTMAP => {
                let data = data();
                let both = field::<u32>(&data, "width").zip(field(&data, "heights"));
                both.map(|(width, heights)| Self::Heights(width as usize, heights)).ok_or(None)
            }
            ShapeType::WORLD_BOUNDARY => {
                Err(data().try_to::<Plane>().ok().and_then(|plane| Shape::half_space(plane.normal.glam(), plane.d)))
            }
            _ => Err(convex(shape)),
        }
    }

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

/// What a collider's shapes come to.
#[derive(Clone, Copy)]
pub struct Size {
    /// In its own space.
    pub bounds: Bounds,
    pub has_mesh: bool,
}

/// Keeps the index of each triangle shape for as long as its collider lives.
#[derive(Default)]
pub struct ShapeCache(HashMap<Rid, Indexed>);

impl ShapeCache {
    /// `None` for a collider with no shape. It indexes no mesh.
    pub fn measure(&self, collider: &Collider) -> Option<Size> {
        let sizes = collider.slots().into_iter().filter_map(|slot| {
            let (bounds, has_mesh) = match Source::of(slot.shape, || slot.resource()) {
                Ok(source) => match (self.0.get(&slot.shape).filter(|known| known.source.is_same(&source)), &source) {
                    (None, Source::Faces(faces)) => (Bounds::around(faces.as_slice().iter().map(|it| it.glam())), true),
                    (known, _) => (known.map_or_else(|| source.solid(), |known| known.solid.clone())?.bounds(), true),
                },
                Err(shape) => (shape.map(|shape| shape.placement.bounds(shape.solid.bounds()))?, false),
            };
            Some(Size { bounds: bounds.transformed(&slot.frame), has_mesh }).filter(|size| size.bounds.min.is_finite())
        });
        sizes.reduce(|a, b| Size { bounds: a.bounds.union(b.bounds), has_mesh: a.has_mesh || b.has_mesh })
    }

    pub fn read(
        &mut self,
        shape: Rid,
        owner: InstanceId,
        resource: impl FnOnce() -> Option<Gd<Shape3D>>,
    ) -> Option<Shape> {
        let source = match Source::of(shape, resource) {
            Ok(source) => source,
            Err(shape) => return shape,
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
