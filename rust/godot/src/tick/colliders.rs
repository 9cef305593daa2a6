//! Answers the simulation's questions about what blades and locks meet.

use std::cell::RefCell;

use glam::{Affine3A, Vec3};
use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;
use indexmap::IndexMap;
use melee_core::defence::Outcome;
use melee_core::geometry::{Bounds, Convex, Pose, Shape, Stroke};
use melee_core::id::Id;
use melee_core::sim::{Collider, ColliderRole, ColliderSize, Colliders, NearQuery, Zone};
use melee_core::trace::{Barrier, TrailStroke};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::classes::{ColliderKind, ColliderKinds, CombatHurtbox, MeleeWeapon, WeaponRigs};
use crate::glue::{Handle, amount, frame_of, lineage, look_up};
use crate::physics::{Holder, NearBody, Rays, ShapeCache, ShapeQueries};
use crate::view::{DebugView, Feel};
use crate::world::World;

/// What the sweeps have learnt of the colliders since scripts last ran.
#[derive(Default)]
pub(super) struct ColliderCache {
    space: RefCell<Option<Gd<PhysicsDirectSpaceState3D>>>,
    barriers: RefCell<FxHashMap<u64, Option<Barrier>>>,
    scenery: RefCell<FxHashMap<u64, Option<Bounds>>>,
}

/// The colliders that are followed, in the order in which they are asked about. Reading a list in order misses the
/// processor's cache far less than a look-up for each.
#[derive(Default)]
struct FollowedNodes(RefCell<Vec<Gd<Node3D>>>);

impl ColliderCache {
    pub fn forget(world: &World) {
        let cache = world.part::<Self>();
        cache.space.take();
        cache.barriers.borrow_mut().clear();
        cache.scenery.borrow_mut().clear();
        world.part::<RefCell<ShapeCache>>().borrow_mut().forget_readings();
    }

    /// `None` while the space cannot be asked.
    fn ask<T>(&self, world: &World, question: impl FnOnce(&mut PhysicsDirectSpaceState3D) -> T) -> Option<T> {
        let space = &mut *self.space.borrow_mut();
        *space = space.take().or_else(|| world.space()?.get_direct_space_state());
        space.as_deref_mut().map(question)
    }
}

impl World {
    /// What a body is to a weapon. `None` for a soft body, and for one without a node.
    fn collider(&self, weapon: Id, body: NearBody) -> Option<Collider> {
        let NearBody { node, handle, shapes: found, is_loose } = body;
        let method = self.part::<WeaponRigs>().hit_method(weapon).unwrap_or(MeleeWeapon::DEFAULT_HIT_METHOD.into());
        let ColliderKind { receiver, is_obstacle, is_trigger, is_hurtbox, is_area, own } =
            ColliderKinds::of(self, node, &method)?;
        let scale = || Some(amount(look_up::<CombatHurtbox>(node)?.bind().damage_scale));
        let zone = if is_trigger {
            Zone::Trigger
        } else {
            is_hurtbox.then(scale).flatten().map_or(Zone::Whole, Zone::Hurtbox)
        };
        let (server, rid) = (PhysicsServer3D::singleton(), Rid::new(handle));
        let layer = if is_area { server.area_get_collision_layer(rid) } else { server.body_get_collision_layer(rid) };
        let role = ColliderRole { receiver, layer, is_obstacle, zone, is_node: own == Some(rid) };
        Some(Collider { node, handle, role, found, is_loose })
    }
}

impl Colliders for World {
    fn colliders_near(&self, query: &NearQuery) -> Vec<Collider> {
        let queries = self.part::<RefCell<ShapeQueries>>();
        let found = self.part::<ColliderCache>().ask(self, |space| queries.borrow_mut().near(space, query));
        found.into_iter().flat_map(IndexMap::into_values).filter_map(|body| self.collider(query.weapon, body)).collect()
    }

    fn shapes(&self, collider: &Collider, region: &dyn Fn() -> Bounds) -> SmallVec<[Shape; 2]> {
        self.part::<RefCell<ShapeCache>>().borrow_mut().shapes(collider, region)
    }

    fn collider_frame(&self, collider: &Collider) -> Affine3A {
        Holder::new(collider.node, Rid::new(collider.handle)).frame()
    }

    fn followed_frame(&self, nth: usize, collider: Id) -> Option<Affine3A> {
        let nodes = &mut *self.part::<FollowedNodes>().0.borrow_mut();
        match nodes.get_mut(nth) {
            Some(node) if node.id() == collider => {}
            Some(other) => *other = look_up(collider)?,
            None => nodes.push(look_up(collider)?),
        }
        nodes.get(nth).filter(|node| node.is_instance_valid()).and_then(|node| frame_of(node))
    }

    fn collider_size(&self, collider: Id) -> Option<ColliderSize> {
        self.part::<RefCell<ShapeCache>>().borrow().measure(&Holder::of(collider)?)
    }

    fn bounds_of_scenery(&self, node: Id, handle: u64) -> Option<Bounds> {
        let measure = || {
            let holder = Holder::new(node, Rid::new(handle));
            let frame = frame_of(holder.node()?.upcast_ref())?;
            Some(self.part::<RefCell<ShapeCache>>().borrow().quick_bounds(&holder)?.transformed(&frame))
        };
        *self.part::<ColliderCache>().scenery.borrow_mut().entry(handle).or_insert_with(measure)
    }

    fn body_above(&self, collider: Id) -> Option<Id> {
        Some(lineage(&look_up::<Node>(collider)?).find(|node| node.recast::<PhysicsBody3D>().is_some())?.id())
    }

    fn barrier(&self, collider: &Collider) -> Option<Barrier> {
        let measure = || {
            let holder = look_up::<PhysicalBone3D>(collider.node)
                .is_none()
                .then(|| Holder::new(collider.node, Rid::new(collider.handle)))?;
            let bounds = self.part::<RefCell<ShapeCache>>().borrow().measure(&holder)?.bounds;
            let size = bounds.half_size() * 2.0 * Pose::from(holder.frame()).scale.abs();
            Some(Barrier { size, may_fight: look_up::<CharacterBody3D>(collider.node).is_some() })
        };
        *self.part::<ColliderCache>().barriers.borrow_mut().entry(collider.handle).or_insert_with(measure)
    }

    fn is_own(&self, weapon: Id, collider: &Collider) -> bool {
        self.part::<WeaponRigs>().with(weapon, |rig| Some(rig.is_own(collider))) == Some(true)
    }

    fn ray(&self, weapon: Id, [from, to]: [Vec3; 2], mask: u32, stops: &dyn Fn(&Collider) -> bool) -> Option<Vec3> {
        let stops = |handle, node| {
            let body = NearBody { node, handle, shapes: SmallVec::new(), is_loose: true };
            self.collider(weapon, body).is_none_or(|collider| stops(&collider))
        };
        let rays = self.part::<RefCell<Rays>>();
        self.part::<ColliderCache>().ask(self, |space| rays.borrow_mut().first(space, [from, to], mask, stops))?
    }

    fn has_trails(&self) -> bool {
        !self.part::<Feel>().trails.is_empty()
    }

    fn add_trail(&self, weapon: Id, stroke: TrailStroke) {
        self.part::<Feel>().trails.add(weapon, stroke);
    }

    fn draw_sweep(&self, weapon: Id, strokes: &[(Convex, Stroke)]) -> u64 {
        look_up(weapon).map_or(0, |weapon| self.part::<RefCell<DebugView>>().borrow_mut().add_sweep(&weapon, strokes))
    }

    fn draw_contact(&self, drawing: u64, target: Id, point: Vec3, outcome: Result<Outcome, &'static str>) {
        self.part::<RefCell<DebugView>>().borrow_mut().add_contact(drawing, target, point, outcome);
    }
}
