//! Asks the engine what is near a sweep.

use glam::Vec3;
use godot::classes::{
    Area3D, CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D,
    PhysicsServer3D, PhysicsShapeQueryParameters3D, SphereShape3D, StaticBody3D,
};
use godot::prelude::*;
use indexmap::IndexMap;
use melee_core::id::Id;
use melee_core::sim::{NearQuery, QUERY_MARGIN};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::glue::{Counter, Handle, ToEngine, ToGlam, count_call, in_tree};

const MAX_RESULTS: usize = 64;
/// The queries' spheres have radii from 0.5 m to 4 km, so many to a doubling. Jolt finds a sphere in a floor several
/// times faster than a box.
const DOUBLINGS: f32 = 13.0;
const PER_DOUBLING: f32 = 4.0;

/// Whether a collider is part of the level rather than something that walks or rolls in it.
pub fn is_scenery(node: &Gd<Node>) -> bool {
    node.recast::<StaticBody3D>().is_some() || node.recast::<CollisionObject3D>().is_none()
}

/// A body or an area that a query has found.
pub struct NearBody {
    pub node: Id,
    /// Its rid.
    pub handle: u64,
    pub shapes: SmallVec<[i32; 4]>,
    /// Its other shapes may be near too.
    pub is_loose: bool,
}

/// Made before any sweep needs them: with threaded physics, a new size takes a tick to apply.
pub struct ShapeQueries {
    spheres: Vec<Gd<SphereShape3D>>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
    point: Gd<PhysicsPointQueryParameters3D>,
    /// The sphere and the mask that `shape` has, and what it excludes.
    set_up: (Option<(usize, u32)>, Vec<u64>),
    /// The same as the engine takes it. A typed array is slow to make.
    excluded: Array<Rid>,
    /// The keys of a result: its rid, its collider's id and its shape.
    keys: [Variant; 3],
}

impl Default for ShapeQueries {
    fn default() -> Self {
        let sphere = |index: u8| {
            let mut sphere = SphereShape3D::new_gd();
            sphere.set_radius((f32::from(index) / PER_DOUBLING).exp2() / 2.0);
            sphere
        };
        let (mut shape, mut point) = (PhysicsShapeQueryParameters3D::new_gd(), PhysicsPointQueryParameters3D::new_gd());
        shape.set_collide_with_areas(true);
        point.set_collide_with_areas(true);
        let keys = ["rid", "collider_id", "shape"].map(|key| key.to_variant());
        Self {
            spheres: (0..=(DOUBLINGS * PER_DOUBLING) as u8).map(sphere).collect(),
            shape,
            point,
            set_up: Default::default(),
            excluded: Array::new(),
            keys,
        }
    }
}

impl ShapeQueries {
    /// Everything on the mask that may have come within reach in this step, by its rid. Some that are ignored may come too.
    pub fn near(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        query: &NearQuery,
    ) -> IndexMap<u64, NearBody, FxBuildHasher> {
        let NearQuery { reach, hilt, mask, probe, ignored, .. } = *query;
        let size = (((reach + QUERY_MARGIN) * 2.0).log2().clamp(0.0, DOUBLINGS) * PER_DOUBLING).ceil() as usize;
        if self.set_up.0.replace((size, mask)) != Some((size, mask)) {
            self.shape.set_shape_rid(self.spheres[size].get_rid());
            self.shape.set_collision_mask(mask);
        }
        self.shape.set_transform(Transform3D::new(Basis::IDENTITY, hilt.engine()));
        self.exclude(ignored);
        let mut found = IndexMap::<u64, NearBody, _>::default();
        let mut most = MAX_RESULTS;
        loop {
            count_call(Counter::ShapeQueries);
            let results = space.intersect_shape_ex(&self.shape).max_results(most as i32).done();
            let count = results.len();
            // Jolt gives a result for each triangle. A full list is asked for again without its colliders.
            let is_full = count >= most;
            let around = (probe && !is_full).then(|| {
                self.point.set_position(hilt.engine());
                self.point.set_collision_mask(mask);
                space.intersect_point(&self.point)
            });
            let [rid, node, shape] = &self.keys;
            for result in (0..count).map(|index| results.at(index)).chain(around.iter().flat_map(Array::iter_shared)) {
                let Ok(rid) = result.get_or_nil(rid).try_to::<Rid>() else { continue };
                let new = || NearBody {
                    node: Id(result.get_or_nil(node).try_to::<i64>().unwrap_or(0).cast_unsigned()),
                    handle: rid.to_u64(),
                    shapes: SmallVec::new(),
                    is_loose: false,
                };
                let body = found.entry(rid.to_u64()).or_insert_with(new);
                body.is_loose |= is_full;
                body.shapes.extend(result.get_or_nil(shape).try_to().ok().filter(|shape| !body.shapes.contains(shape)));
            }
            if !is_full {
                break;
            }
            most = MAX_RESULTS.max(found.len() * 2);
            self.exclude(&ignored.iter().chain(found.keys()).copied().collect::<Vec<_>>());
        }
        for node in query.loose.iter().filter_map(|id| in_tree::<CollisionObject3D>(*id)) {
            let rid = node.get_rid();
            if found.contains_key(&rid.to_u64())
                || !ignored.contains(&rid.to_u64()) && node.get_collision_layer() & mask != 0 && is_in_space(&node)
            {
                found
                    .entry(rid.to_u64())
                    .or_insert(NearBody {
                        node: node.id(),
                        handle: rid.to_u64(),
                        shapes: SmallVec::new(),
                        is_loose: true,
                    })
                    .is_loose = true;
            }
        }
        found
    }

    fn exclude(&mut self, bodies: &[u64]) {
        let known = &mut self.set_up.1;
        if known != bodies {
            (bodies.len()..known.len()).for_each(|_| _ = self.excluded.pop());
            for (index, body) in bodies.iter().enumerate().filter(|it| known.get(it.0) != Some(it.1)) {
                if index < known.len() {
                    self.excluded.set(index, Rid::new(*body))
                } else {
                    self.excluded.push(Rid::new(*body))
                }
            }
            bodies.clone_into(known);
            self.shape.set_exclude(&self.excluded);
        }
    }
}

/// A disabled node leaves its space, unless it is set to stay.
fn is_in_space(node: &Gd<CollisionObject3D>) -> bool {
    let (server, rid) = (PhysicsServer3D::singleton(), node.get_rid());
    if node.recast::<Area3D>().is_some() { server.area_get_space(rid) } else { server.body_get_space(rid) }.is_valid()
}

/// Casts rays that pass through some bodies.
pub struct Rays {
    query: Gd<PhysicsRayQueryParameters3D>,
    /// The keys of a result: its rid, its collider's id and its normal.
    keys: [Variant; 3],
}

impl Default for Rays {
    fn default() -> Self {
        Self {
            query: PhysicsRayQueryParameters3D::new_gd(),
            keys: ["rid", "collider_id", "normal"].map(|key| key.to_variant()),
        }
    }
}

impl Rays {
    /// The normal of the first body that `stops` the ray, which is asked with that body's rid and node.
    pub fn first(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        [from, to]: [Vec3; 2],
        mask: u32,
        stops: impl Fn(u64, Id) -> bool,
    ) -> Option<Vec3> {
        let (Self { query, keys: [rid, node, normal] }, mut passed) = (self, None);
        let settings = &mut **query;
        settings.set_from(from.engine());
        settings.set_to(to.engine());
        settings.set_collision_mask(mask);
        let found = loop {
            let result = space.intersect_ray(&*query);
            let Some(body) = result.get(&*rid).and_then(|it| it.try_to::<Rid>().ok()) else { break None };
            if stops(body.to_u64(), Id(result.get_or_nil(&*node).try_to::<i64>().unwrap_or(0).cast_unsigned())) {
                break result.get_or_nil(&*normal).try_to::<Vector3>().ok().map(ToGlam::glam);
            }
            let passed = passed.get_or_insert_with(Array::new);
            passed.push(body);
            query.set_exclude(&*passed);
        };
        passed.inspect(|_| query.set_exclude(&Array::new()));
        found
    }
}
