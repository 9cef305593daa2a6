//! Turns the physics server's shapes into the core's.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{ConcavePolygonShape3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;
use melee_core::geometry::{Bounds, HeightMap, Shape, Solid, SpatialIndex, TriangleMesh};
use melee_core::id::Id;
use melee_core::sim::{Collider, ColliderSize};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::slots::{Holder, ShapeOwners, ShapeSlot};
use crate::glue::{ToGlam, entry, exists};

fn field<T: FromGodot>(data: &Variant, key: &str) -> Option<T> {
    entry(&data.try_to::<VarDictionary>().ok()?, key)
}

/// `None` for a shape that is not convex, and for a separation ray, which queries never find.
pub fn convex(shape: Rid) -> Option<Shape> {
    let server = &*PhysicsServer3D::singleton();
    let data = || server.shape_get_data(shape);
    let round = |make: fn(f32, f32) -> Shape, data: Variant| {
        let data = data.try_to::<VarDictionary>().ok()?;
        Some(make(entry(&data, "radius")?, entry(&data, "height")?))
    };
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

enum Triangles {
    Faces(PackedVector3Array),
    Heights(usize, PackedFloat32Array),
}

impl Triangles {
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
            Self::Heights(width, heights) => Solid::HeightMap(Arc::new(HeightMap::new(*width, heights.to_vec())?)),
        })
    }
}

struct Indexed {
    source: Triangles,
    solid: Option<Solid>,
    /// The collider that last used it.
    owner: Id,
}

/// Keeps the index of each triangle shape for as long as its collider lives.
#[derive(Default)]
pub struct ShapeCache {
    meshes: FxHashMap<Rid, Indexed>,
    /// The shapes that have been read since scripts last ran, by their holder and their index there.
    slots: FxHashMap<(u64, i32), Option<Shape>>,
    /// For the same time: the convex shapes, which many holders may share.
    convex: FxHashMap<Rid, Option<Shape>>,
    /// For the same time: the owners of each holder's shapes.
    owners: FxHashMap<u64, Rc<ShapeOwners>>,
    /// For the same time: where the shapes of a holder are, in its own space.
    layouts: FxHashMap<u64, SpatialIndex>,
}

impl ShapeCache {
    /// A holder with more shapes than this is searched by an index.
    const FEW: i32 = 8;

    /// Scripts may have changed any shape.
    pub fn forget_readings(&mut self) {
        self.slots.clear();
        self.convex.clear();
        self.owners.clear();
        self.layouts.clear();
    }

    pub fn prune(&mut self) {
        self.meshes.retain(|_, indexed| exists(indexed.owner));
    }

    /// `None` for a collider with no shape. It indexes no mesh.
    pub fn measure(&self, holder: &Holder) -> Option<ColliderSize> {
        let owners = holder.owners();
        let sizes = (0..holder.count()).filter_map(|index| self.size_of(&holder.slot(index, &owners)?));
        sizes.reduce(|a, b| ColliderSize { bounds: a.bounds.union(b.bounds), has_mesh: a.has_mesh || b.has_mesh })
    }

    /// In its own space. `None` unless it has few shapes, each of which is convex or a mesh that is on and indexed.
    pub fn quick_bounds(&self, holder: &Holder) -> Option<Bounds> {
        let count = Some(holder.count()).filter(|count| *count <= Self::FEW)?;
        (0..count)
            .try_fold(Bounds::EMPTY, |all, index| {
                let slot = holder.bare_slot(index);
                let of_mesh = || {
                    let slot =
                        holder.slot(index, &holder.owners()).filter(|_| self.meshes.contains_key(&slot.shape))?;
                    Some(self.size_of(&slot)?.bounds)
                };
                let of_convex = convex(slot.shape).map(|it| it.placement.under(&slot.frame).bounds(it.solid.bounds()));
                Some(all.union(of_convex.or_else(of_mesh)?))
            })
            .filter(|bounds| bounds.min.is_finite())
    }

    fn size_of(&self, slot: &ShapeSlot) -> Option<ColliderSize> {
        let (bounds, has_mesh) = match Triangles::of(slot.shape, || slot.resource.clone()) {
            Ok(source) => match (self.meshes.get(&slot.shape).filter(|known| known.source.is_same(&source)), &source) {
                (None, Triangles::Faces(faces)) => (Bounds::around(faces.as_slice().iter().map(|it| it.glam())), true),
                (known, _) => (known.map_or_else(|| source.solid(), |known| known.solid.clone())?.bounds(), true),
            },
            Err(shape) => (shape.map(|shape| shape.placement.bounds(shape.solid.bounds()))?, false),
        };
        Some(ColliderSize { bounds: bounds.transformed(&slot.frame), has_mesh })
            .filter(|size| size.bounds.min.is_finite())
    }

    /// As [`melee_core::sim::Colliders::shapes`].
    pub fn shapes(&mut self, collider: &Collider, region: &dyn Fn() -> Bounds) -> SmallVec<[Shape; 2]> {
        let (key, holder) = (collider.handle, LazyCell::new(|| Holder::new(collider.node, Rid::new(collider.handle))));
        let indices = if collider.is_loose { self.indices_near(key, &holder, region) } else { collider.found.clone() };
        let mut shapes = SmallVec::new();
        for index in indices {
            if !self.slots.contains_key(&(key, index)) {
                let shape = self.shape_at(collider, &holder, index);
                self.slots.insert((key, index), shape);
            }
            shapes.extend(self.slots[&(key, index)].clone());
        }
        shapes
    }

    fn owners(&mut self, key: u64, holder: &Holder) -> Rc<ShapeOwners> {
        self.owners.entry(key).or_insert_with(|| holder.owners().into()).clone()
    }

    fn indices_near(&mut self, key: u64, holder: &Holder, region: &dyn Fn() -> Bounds) -> SmallVec<[i32; 4]> {
        let count = holder.count();
        if count <= Self::FEW {
            return (0..count).collect();
        }
        if !self.layouts.contains_key(&key) {
            let owners = self.owners(key, holder);
            let bounds = |index| Some(self.size_of(&holder.slot(index, &owners)?)?.bounds);
            let layout = SpatialIndex::new((0..count).map(|index| bounds(index).unwrap_or(Bounds::EMPTY)));
            self.layouts.insert(key, layout);
        }
        self.layouts[&key].meeting(region()).into_iter().map(u32::cast_signed).collect()
    }

    fn shape_at(&mut self, collider: &Collider, holder: &Holder, index: i32) -> Option<Shape> {
        (index < holder.count()).then_some(())?;
        // What the query has found is switched on, so a convex shape needs nothing of its node.
        if let Some(slot) = (!collider.is_loose).then(|| holder.bare_slot(index))
            && let Some(shape) = self.convex.entry(slot.shape).or_insert_with(|| convex(slot.shape))
        {
            return Some(shape.clone().under(&slot.frame));
        }
        let slot = holder.slot(index, &self.owners(collider.handle, holder))?;
        Some(self.read(&slot, holder.id)?.under(&slot.frame))
    }

    fn read(&mut self, slot: &ShapeSlot, owner: Id) -> Option<Shape> {
        let source = match Triangles::of(slot.shape, || slot.resource.clone()) {
            Ok(source) => source,
            Err(shape) => return shape,
        };
        let solid = match self.meshes.get(&slot.shape).filter(|known| known.source.is_same(&source)) {
            Some(known) => known.solid.clone(),
            None => source.solid(),
        };
        Some(Shape::new(
            self.meshes.entry(slot.shape).insert_entry(Indexed { source, solid, owner }).get().solid.clone()?,
        ))
    }
}
