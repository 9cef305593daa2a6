//! Asks the engine what is near a sweep, and reads those colliders' shapes and motion.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::*;
use godot::prelude::*;
use melee_core::geometry::{Bounds, Pose, Solid, Stroke};

use super::movers::{Movers, QUERY_MARGIN};
use super::shapes::ShapeCache;
use crate::support::{Recast, ToEngine, ToGlam};

const MAX_RESULTS: usize = 64;
/// Query boxes have half sizes from 0.5 m to 2 km, each √2 times the last.
const BOX_SIZES: i32 = 25;

/// A body or an area near a sweep.
pub struct Collider {
    pub node: Gd<Node>,
    pub layer: u32,
    rid: Rid,
    is_area: bool,
    /// The shapes that the query found, or `None` for all of them.
    shapes: Option<BTreeSet<i32>>,
}

/// Whether a collider is part of the level rather than something that walks or rolls in it.
pub fn is_scenery(node: &Gd<Node>) -> bool {
    node.recast::<StaticBody3D>().is_some() || node.recast::<CollisionObject3D>().is_none()
}

/// Made before any sweep needs them: with threaded physics, a new size takes a tick to apply.
struct Queries {
    boxes: Vec<Gd<BoxShape3D>>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
}

pub struct Colliders {
    queries: Queries,
    pub shapes: ShapeCache,
}

impl Default for Colliders {
    fn default() -> Self {
        let cube = |index| {
            let mut cube = BoxShape3D::new_gd();
            cube.set_size(Vector3::splat(2f32.sqrt().powi(index)));
            cube
        };
        let mut shape = PhysicsShapeQueryParameters3D::new_gd();
        shape.set_collide_with_areas(true);
        Self { queries: Queries { boxes: (0..BOX_SIZES).map(cube).collect(), shape }, shapes: ShapeCache::default() }
    }
}

impl Colliders {
    /// Everything on `mask` that may have met `region` in this step.
    ///
    /// The query is centred on `hilt`, because Jolt overlooks triangles whose backs face the centre.
    pub fn near(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        movers: &Movers,
        region: Bounds,
        hilt: Vec3,
        mask: u32,
    ) -> Vec<Collider> {
        self.near_except(space, movers, region, hilt, mask, Array::new())
    }

    /// The same, sparing the engine the work of reporting `excluded`. Some of those may still come.
    pub fn near_except(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        movers: &Movers,
        region: Bounds,
        hilt: Vec3,
        mask: u32,
        mut excluded: Array<Rid>,
    ) -> Vec<Collider> {
        let half_size = (region.max - hilt).max(hilt - region.min).max_element() + QUERY_MARGIN;
        let size = (((half_size * 2.0).log2() * 2.0).ceil() as i32).clamp(0, BOX_SIZES - 1);
        let query = &mut self.queries.shape;
        query.set_shape_rid(self.queries.boxes[size as usize].get_rid());
        query.set_transform(Transform3D::new(Basis::IDENTITY, hilt.engine()));
        query.set_collision_mask(mask);

        let mut found: BTreeMap<u64, Collider> = BTreeMap::new();
        loop {
            query.set_exclude(&excluded);
            let results = space.intersect_shape_ex(&*query).max_results(MAX_RESULTS as i32).done();
            // Jolt gives a result for each triangle. A full list is asked for again without its colliders.
            let full = results.len() >= MAX_RESULTS;
            for result in results.iter_shared() {
                let field = |key: &str| result.get(key).unwrap_or_default();
                let Ok(rid) = field("rid").try_to::<Rid>() else { continue };
                if full && !excluded.contains(rid) {
                    excluded.push(rid);
                }
                let Ok(node) = field("collider").try_to::<Gd<Node>>() else { continue };
                if node.recast::<SoftBody3D>().is_none() {
                    let collider = found.entry(rid.to_u64()).or_insert_with(|| Collider::new(node, rid));
                    collider.shapes.take_if(|_| full);
                    collider.shapes.iter_mut().for_each(|shapes| shapes.extend(field("shape").try_to::<i32>()));
                }
            }
            if !full {
                break;
            }
        }
        for node in movers.loose_near(region).filter(|node| node.get_collision_layer() & mask != 0 && is_in_space(node))
        {
            let rid = node.get_rid();
            found.entry(rid.to_u64()).or_insert_with(|| Collider::new(node.upcast(), rid)).shapes = None;
        }
        found.into_values().collect()
    }

    /// The collider's shapes, each with its motion over the step unless it is `frozen`.
    pub fn strokes(&mut self, collider: &Collider, movers: &mut Movers, frozen: bool) -> Vec<(Solid, Stroke)> {
        let server = PhysicsServer3D::singleton();
        let (rid, id) = (collider.rid, collider.node.instance_id());
        let object = collider.node.recast::<CollisionObject3D>();
        let mover = movers.get(id);
        let (before, now) = mover.as_ref().and_then(|mover| mover.frames).unwrap_or_else(|| {
            let frame = object.as_ref().map_or_else(
                || server.body_get_state(rid, BodyState::TRANSFORM).try_to().unwrap_or_default(),
                |node| node.get_global_transform(),
            );
            (frame.glam(), frame.glam())
        });
        let count = if collider.is_area { server.area_get_shape_count(rid) } else { server.body_get_shape_count(rid) };
        let mut extent = 0f32;
        let stroke = |index| {
            let (shape, frame) = if collider.is_area {
                (server.area_get_shape(rid, index), server.area_get_shape_transform(rid, index))
            } else {
                (server.body_get_shape(rid, index), server.body_get_shape_transform(rid, index))
            };
            // The node knows nothing of shapes that a script gave to the server directly.
            let owner = object.as_ref().and_then(|node| Some((node, owner_of(node, index)?)));
            if owner.is_some_and(|(node, (owner, _))| node.is_shape_owner_disabled(owner)) {
                return None;
            }
            let resource = || owner.and_then(|(node, (owner, slot))| node.shape_owner_get_shape(owner, slot));
            let shape = self.shapes.read(shape, id, resource)?.under(&frame.glam());
            let unit = shape.solid.bounds();
            let around = shape.placement.under(&Affine3A { translation: Default::default(), ..now }).bounds(unit);
            extent = extent.max(around.min.abs().max(around.max.abs()).length());
            let stroke = if frozen || before == now {
                Stroke::still(unit, shape.placement.under(if frozen { &before } else { &now }))
            } else {
                let (before, now) = (Pose::from(before), Pose::from(now));
                Stroke::follow(unit, &[0.0, 1.0], |time| shape.placement.under(&before.lerp(&now, time).affine()))
            };
            Some((shape.solid, stroke?))
        };
        let wanted = |index: &i32| collider.shapes.as_ref().is_none_or(|shapes| shapes.contains(index));
        let strokes = (0..count).filter(wanted).filter_map(stroke).collect();
        if let Some(mover) = mover.filter(|_| collider.shapes.is_none()) {
            mover.extent = Some(extent);
        }
        strokes
    }
}

impl Collider {
    fn new(node: Gd<Node>, rid: Rid) -> Self {
        let server = PhysicsServer3D::singleton();
        let is_area = node.recast::<Area3D>().is_some();
        let layer = if is_area { server.area_get_collision_layer(rid) } else { server.body_get_collision_layer(rid) };
        Self { node, layer, rid, is_area, shapes: Some(BTreeSet::new()) }
    }
}

/// A disabled node leaves its space, unless it is set to stay.
fn is_in_space(node: &Gd<CollisionObject3D>) -> bool {
    let server = PhysicsServer3D::singleton();
    let is_area = node.recast::<Area3D>().is_some();
    let space = if is_area { server.area_get_space(node.get_rid()) } else { server.body_get_space(node.get_rid()) };
    space.is_valid()
}

/// The shape owner that holds a shape, and the shape's place in it.
fn owner_of(node: &Gd<CollisionObject3D>, shape: i32) -> Option<(u32, i32)> {
    node.clone().get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()).find_map(|owner| {
        let slot = (0..node.shape_owner_get_shape_count(owner))
            .find(|slot| node.shape_owner_get_shape_index(owner, *slot) == shape)?;
        Some((owner, slot))
    })
}
