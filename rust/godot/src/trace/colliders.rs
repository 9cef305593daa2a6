//! Asks the engine what is near a sweep, and reads those colliders' shapes and motion.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::*;
use godot::prelude::*;
use melee_core::geometry::{Bounds, Pose, Solid, Stroke};
use melee_core::trace::Strike;

use super::MeleeWeapon;
use super::movers::{Movers, QUERY_MARGIN};
use super::shapes::ShapeCache;
use crate::support::{NodeRef, Recast, ToEngine, ToGlam, look_up};

const MAX_RESULTS: usize = 64;
/// Query boxes have half sizes from 0.5 m to 2 km, each √2 times the last.
const BOX_SIZES: i32 = 25;

/// A body or an area near a sweep.
pub struct Collider {
    pub node: Gd<Node>,
    pub rid: Rid,
    /// The shapes that the query found, or `None` for all of them.
    pub shapes: Option<BTreeSet<i32>>,
}

/// The colliders that cannot matter to a weapon for the rest of a strike, and so are left out of its queries.
#[derive(Default)]
pub struct Ignored {
    key: Option<Key>,
    rids: Array<Rid>,
}

/// What decides which colliders are ignored.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    strike: Strike,
    repeats: bool,
    holder: NodeRef<Node3D>,
    resets: u32,
    debug_draw: bool,
    bounces: bool,
}

impl Ignored {
    pub fn during(&mut self, strike: Strike, repeats: bool, weapon: &MeleeWeapon) -> &mut Array<Rid> {
        let MeleeWeapon { resets, debug_draw, bounce_off_walls: bounces, .. } = *weapon;
        let key = Some(Key { strike, repeats, holder: weapon.holder(), resets, debug_draw, bounces });
        if std::mem::replace(&mut self.key, key) != key {
            self.rids.clear();
        }
        &mut self.rids
    }

    pub fn forget(&mut self) {
        self.key = None;
    }
}

/// Whether a collider is part of the level rather than something that walks or rolls in it.
pub fn is_scenery(node: &Gd<Node>) -> bool {
    node.recast::<StaticBody3D>().is_some() || node.recast::<CollisionObject3D>().is_none()
}

/// Made before any sweep needs them: with threaded physics, a new size takes a tick to apply.
struct Queries {
    boxes: Vec<Gd<BoxShape3D>>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
    /// The box and the mask that `shape` has, and whether it excludes anything.
    set_up: (Option<(usize, u32)>, bool),
    /// The keys of a result: its rid, its collider's id and its shape.
    keys: [Variant; 3],
}

pub struct Colliders {
    queries: Queries,
    pub shapes: ShapeCache,
    /// Queries made so far.
    pub asked: u64,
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
        let keys = ["rid", "collider_id", "shape"].map(|key| key.to_variant());
        Self {
            queries: Queries { boxes: (0..BOX_SIZES).map(cube).collect(), shape, set_up: (None, false), keys },
            shapes: ShapeCache::default(),
            asked: 0,
        }
    }
}

impl Colliders {
    /// Everything on `mask` that may have met `region` in this step. The engine is spared the work of
    /// reporting `excluded`, though some of those may still come.
    ///
    /// The query is centred on `hilt`, because Jolt overlooks triangles whose backs face the centre.
    pub fn near(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        movers: &Movers,
        region: Bounds,
        hilt: Vec3,
        mask: u32,
        excluded: &Array<Rid>,
    ) -> Vec<Collider> {
        let half_size = (region.max - hilt).max(hilt - region.min).max_element() + QUERY_MARGIN;
        let size = (((half_size * 2.0).log2() * 2.0).ceil() as i32).clamp(0, BOX_SIZES - 1) as usize;
        let Queries { boxes, shape: query, set_up, keys: [rid_key, id_key, shape_key] } = &mut self.queries;
        if set_up.0.replace((size, mask)) != Some((size, mask)) {
            query.set_shape_rid(boxes[size].get_rid());
            query.set_collision_mask(mask);
        }
        query.set_transform(Transform3D::new(Basis::IDENTITY, hilt.engine()));

        let mut found: BTreeMap<u64, Collider> = BTreeMap::new();
        let mut more_excluded = None;
        loop {
            let left_out = more_excluded.as_ref().unwrap_or(excluded);
            let excludes = !left_out.is_empty();
            if std::mem::replace(&mut set_up.1, excludes) || excludes {
                query.set_exclude(left_out);
            }
            self.asked += 1;
            let results = space.intersect_shape_ex(&*query).max_results(MAX_RESULTS as i32).done();
            // Jolt gives a result for each triangle. A full list is asked for again without its colliders.
            let full = results.len() >= MAX_RESULTS;
            for result in results.iter_shared() {
                let Ok(rid) = result.get_or_nil(&*rid_key).try_to::<Rid>() else { continue };
                if full {
                    let excluded = more_excluded.get_or_insert_with(|| excluded.duplicate_shallow());
                    if !excluded.contains(rid) {
                        excluded.push(rid);
                    }
                }
                let id = result.get_or_nil(&*id_key).try_to().ok().and_then(InstanceId::try_from_i64);
                let Some(node) = id.and_then(look_up::<Node>) else { continue };
                if node.recast::<SoftBody3D>().is_none() {
                    let collider =
                        found.entry(rid.to_u64()).or_insert(Collider { node, rid, shapes: Some(BTreeSet::new()) });
                    collider.shapes.take_if(|_| full);
                    let shape = result.get_or_nil(&*shape_key).try_to::<i32>().ok();
                    collider.shapes.iter_mut().for_each(|shapes| shapes.extend(shape));
                }
            }
            if !full {
                break;
            }
        }
        for node in movers.loose_near(region).filter(|node| node.get_collision_layer() & mask != 0) {
            let (rid, Some(node)) = (node.get_rid(), node.recast()) else { continue };
            let collider = Collider { node, rid, shapes: None };
            if found.contains_key(&rid.to_u64()) || collider.is_in_space() {
                found.insert(rid.to_u64(), collider);
            }
        }
        found.into_values().collect()
    }

    /// The collider's shapes, each with its motion over the step unless it is `frozen`.
    pub fn strokes(&mut self, collider: &Collider, movers: &mut Movers, frozen: bool) -> Vec<(Solid, Stroke)> {
        let server = PhysicsServer3D::singleton();
        let (rid, id, is_area) = (collider.rid, collider.node.instance_id(), collider.is_area());
        let object = collider.node.recast::<CollisionObject3D>();
        let mover = movers.get(id);
        let (before, now) = mover.as_ref().and_then(|mover| mover.frames).unwrap_or_else(|| {
            let frame = object.as_ref().map_or_else(
                || server.body_get_state(rid, BodyState::TRANSFORM).try_to().unwrap_or_default(),
                |node| node.get_global_transform(),
            );
            (frame.glam(), frame.glam())
        });
        let count = if is_area { server.area_get_shape_count(rid) } else { server.body_get_shape_count(rid) };
        let mut extent = 0f32;
        let stroke = |index| {
            let (shape, frame) = if is_area {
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
    fn is_area(&self) -> bool {
        self.node.recast::<Area3D>().is_some()
    }

    pub fn layer(&self) -> u32 {
        let server = PhysicsServer3D::singleton();
        if self.is_area() {
            server.area_get_collision_layer(self.rid)
        } else {
            server.body_get_collision_layer(self.rid)
        }
    }

    /// A disabled node leaves its space, unless it is set to stay.
    fn is_in_space(&self) -> bool {
        let server = PhysicsServer3D::singleton();
        if self.is_area() { server.area_get_space(self.rid) } else { server.body_get_space(self.rid) }.is_valid()
    }
}

/// The shape owner that holds a shape, and the shape's place in it.
fn owner_of(node: &Gd<CollisionObject3D>, shape: i32) -> Option<(u32, i32)> {
    node.clone().get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()).find_map(|owner| {
        let slot = (0..node.shape_owner_get_shape_count(owner))
            .find(|slot| node.shape_owner_get_shape_index(owner, *slot) == shape)?;
        Some((owner, slot))
    })
}
