//! Asks the engine what is near a sweep, and reads those colliders' shapes and motion.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::*;
use godot::prelude::*;
use melee_core::geometry::{Bounds, Pose, Solid, Stroke};
use melee_core::trace::Strike;
use rustc_hash::FxHashMap;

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
    pub rids: Array<Rid>,
    /// The last sweep met no mesh, so the next does not begin inside one.
    pub clear_of_meshes: bool,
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
    pub fn during(&mut self, strike: Strike, repeats: bool, weapon: &MeleeWeapon) -> &mut Self {
        let MeleeWeapon { resets, debug_draw, bounce_off_walls: bounces, .. } = *weapon;
        let key = Some(Key { strike, repeats, holder: weapon.holder(), resets, debug_draw, bounces });
        if std::mem::replace(&mut self.key, key) != key {
            self.rids.clear();
            self.clear_of_meshes = false;
        }
        self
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
    point: Gd<PhysicsPointQueryParameters3D>,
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
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_collide_with_areas(true);
        let keys = ["rid", "collider_id", "shape"].map(|key| key.to_variant());
        Self {
            queries: Queries { boxes: (0..BOX_SIZES).map(cube).collect(), shape, point, set_up: (None, false), keys },
            shapes: ShapeCache::default(),
            asked: 0,
        }
    }
}

impl Colliders {
    /// Everything on `mask` that may have met `region` in this step. The engine is spared the work of
    /// reporting `excluded`, though some of those may still come.
    ///
    /// The query is centred on `hilt`, because Jolt overlooks triangles whose backs face the centre. A mesh that the
    /// hilt is inside is found only with `probe`.
    pub fn near(
        &mut self,
        space: &mut PhysicsDirectSpaceState3D,
        movers: &Movers,
        region: Bounds,
        hilt: Vec3,
        (mask, excluded): (u32, &Array<Rid>),
        probe: bool,
    ) -> Vec<Collider> {
        let half_size = (region.max - hilt).max(hilt - region.min).max_element() + QUERY_MARGIN;
        let size = (((half_size * 2.0).log2() * 2.0).ceil() as i32).clamp(0, BOX_SIZES - 1) as usize;
        let Queries { boxes, shape: query, point, set_up, keys: [rid_key, id_key, shape_key] } = &mut self.queries;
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
            let mut results = space.intersect_shape_ex(&*query).max_results(MAX_RESULTS as i32).done();
            // Jolt gives a result for each triangle. A full list is asked for again without its colliders.
            let full = results.len() >= MAX_RESULTS;
            if probe && !full {
                point.set_position(hilt.engine());
                point.set_collision_mask(mask);
                point.set_exclude(left_out);
                results.extend_array(&space.intersect_point(&*point));
            }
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
        for collider in movers.loose_near(region, mask).filter_map(Collider::of) {
            if found.contains_key(&collider.rid.to_u64()) || collider.is_in_space() {
                found.insert(collider.rid.to_u64(), collider);
            }
        }
        found.into_values().collect()
    }

    /// The collider's shapes, each with its motion over a step in which it went between two frames.
    pub fn strokes(&mut self, collider: &Collider, (before, now): (Affine3A, Affine3A)) -> Vec<(Solid, Stroke)> {
        let poses = (before != now).then(|| (Pose::from(before), Pose::from(now)));
        let stroke = |slot: Slot| {
            let shape =
                self.shapes.read(slot.shape, collider.node.instance_id(), || slot.resource())?.under(&slot.frame);
            let unit = shape.solid.bounds();
            let stroke = match poses {
                None => Stroke::still(unit, shape.placement.under(&now)),
                Some((before, now)) => {
                    Stroke::follow(unit, &[0.0, 1.0], |time| shape.placement.under(&before.lerp(&now, time).affine()))
                }
            };
            Some((shape.solid, stroke?))
        };
        collider.slots().into_iter().filter_map(stroke).collect()
    }
}

/// One shape of a collider.
pub struct Slot {
    pub shape: Rid,
    pub frame: Affine3A,
    /// Its node, its shape owner and its place in that. The node knows nothing of shapes that a script gave to the
    /// server directly.
    owner: Option<(Gd<CollisionObject3D>, u32, i32)>,
}

impl Slot {
    pub fn resource(&self) -> Option<Gd<Shape3D>> {
        self.owner.as_ref().and_then(|(node, owner, slot)| node.shape_owner_get_shape(*owner, *slot))
    }
}

impl Collider {
    pub fn of(node: &Gd<CollisionObject3D>) -> Option<Self> {
        Some(Self { node: node.recast()?, rid: node.get_rid(), shapes: None })
    }

    pub fn frame(&self) -> Affine3A {
        let of_server =
            || PhysicsServer3D::singleton().body_get_state(self.rid, BodyState::TRANSFORM).try_to().unwrap_or_default();
        self.node.recast::<CollisionObject3D>().map_or_else(of_server, |node| node.get_global_transform()).glam()
    }

    /// Those of its shapes that were asked for, and are switched on.
    pub fn slots(&self) -> Vec<Slot> {
        let (server, rid, is_area) = (PhysicsServer3D::singleton(), self.rid, self.is_area());
        let count = if is_area { server.area_get_shape_count(rid) } else { server.body_get_shape_count(rid) };
        let object = self.node.recast::<CollisionObject3D>();
        let owners = object.as_ref().map(owners_of).unwrap_or_default();
        let slot = |index| {
            let owner = object.clone().zip(owners.get(&index)).map(|(node, (owner, slot))| (node, *owner, *slot));
            if owner.as_ref().is_some_and(|(node, owner, _)| node.is_shape_owner_disabled(*owner)) {
                return None;
            }
            let (shape, frame) = if is_area {
                (server.area_get_shape(rid, index), server.area_get_shape_transform(rid, index))
            } else {
                (server.body_get_shape(rid, index), server.body_get_shape_transform(rid, index))
            };
            Some(Slot { shape, frame: frame.glam(), owner })
        };
        (0..count)
            .filter(|index| self.shapes.as_ref().is_none_or(|shapes| shapes.contains(index)))
            .filter_map(slot)
            .collect()
    }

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

/// For each shape's index, the shape owner that holds it and its place in that.
fn owners_of(node: &Gd<CollisionObject3D>) -> FxHashMap<i32, (u32, i32)> {
    let slots = |owner: u32| {
        (0..node.shape_owner_get_shape_count(owner))
            .map(move |slot| (node.shape_owner_get_shape_index(owner, slot), (owner, slot)))
    };
    node.clone().get_shape_owners().as_slice().iter().flat_map(|owner| slots(owner.cast_unsigned())).collect()
}
