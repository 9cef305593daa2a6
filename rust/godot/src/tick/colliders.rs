//! Answers the simulation's questions about what blades and locks meet.

use std::cell::{LazyCell, RefCell};

use glam::{Affine3A, Vec3};
use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;
use melee_core::defence::Outcome;
use melee_core::geometry::{Bounds, Convex, Pose, Shape, Stroke};
use melee_core::id::Id;
use melee_core::sim::{Collider, ColliderRole, ColliderSize, Colliders, NearQuery, Zone};
use melee_core::trace::{Barrier, TrailStroke};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::classes::{ColliderKind, ColliderKinds, CombatHurtbox, MeleeWeapon, WeaponRigs};
use crate::glue::{Handle, amount, frame_of, lineage, look_up, string_name};
use crate::physics::{Holder, NearBody, Rays, ShapeCache, ShapeQueries};
use crate::view::{DebugView, Feel};
use crate::world::World;

/// What the sweeps have learnt of the colliders since scripts last ran.
#[derive(Default)]
pub(super) struct ColliderCache {
    space: RefCell<Option<Gd<PhysicsDirectSpaceState3D>>>,
    /// Each for one hit method.
    roles: RefCell<FxHashMap<u64, (StringName, Option<ColliderRole>)>>,
    barriers: RefCell<FxHashMap<u64, Option<Barrier>>>,
    scenery: RefCell<FxHashMap<u64, Option<Bounds>>>,
}

impl ColliderCache {
    pub fn forget(world: &World) {
        let cache = world.part::<Self>();
        cache.space.take();
        cache.roles.borrow_mut().clear();
        cache.barriers.borrow_mut().clear();
        cache.scenery.borrow_mut().clear();
        world.part::<RefCell<ShapeCache>>().borrow_mut().forget_readings();
    }

    fn space(&self, world: &World) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        let space = &mut *self.space.borrow_mut();
        *space = space.take().or_else(|| world.space()?.get_direct_space_state());
        space.clone()
    }

    /// `None` for a soft body, and for one without a node.
    fn collider(&self, world: &World, handle: u64, body: NearBody, method: &StringName) -> Option<Collider> {
        let roles = &mut *self.roles.borrow_mut();
        let role = roles.get(&handle).filter(|known| known.0 == *method).map(|known| known.1).unwrap_or_else(|| {
            let role = role_of(world, body.node, handle, method);
            roles.insert(handle, (method.clone(), role));
            role
        });
        Some(Collider { node: body.node, handle, role: role?, found: body.shapes, is_loose: body.is_loose })
    }
}

fn role_of(world: &World, id: Id, handle: u64, method: &StringName) -> Option<ColliderRole> {
    let ColliderKind { receiver, is_obstacle, is_trigger, is_hurtbox, is_area } = ColliderKinds::of(world, id, method)?;
    let scale = || Some(amount(look_up::<CombatHurtbox>(id)?.bind().damage_scale));
    let zone =
        if is_trigger { Zone::Trigger } else { is_hurtbox.then(scale).flatten().map_or(Zone::Whole, Zone::Hurtbox) };
    let (server, rid) = (PhysicsServer3D::singleton(), Rid::new(handle));
    let layer = if is_area { server.area_get_collision_layer(rid) } else { server.body_get_collision_layer(rid) };
    let is_node = Holder::new(id, rid).node().is_some();
    Some(ColliderRole { receiver, layer, is_obstacle, zone, is_node })
}

impl World {
    fn weapon_method(&self, weapon: Id) -> StringName {
        self.part::<WeaponRigs>()
            .with(weapon, |rig| Some(rig.hit_method.clone()))
            .unwrap_or_else(|| string_name(MeleeWeapon::DEFAULT_HIT_METHOD))
    }
}

impl Colliders for World {
    fn colliders_near(&self, query: &NearQuery) -> Vec<Collider> {
        let cache = self.part::<ColliderCache>();
        let Some(mut space) = cache.space(self) else { return Vec::new() };
        let found = self.part::<RefCell<ShapeQueries>>().borrow_mut().near(&mut space, query);
        let method = LazyCell::new(|| self.weapon_method(query.weapon));
        found.into_iter().filter_map(|(handle, body)| cache.collider(self, handle, body, &method)).collect()
    }

    fn shapes(&self, collider: &Collider, region: &dyn Fn() -> Bounds) -> SmallVec<[Shape; 2]> {
        self.part::<RefCell<ShapeCache>>().borrow_mut().shapes(collider, region)
    }

    fn collider_frame(&self, collider: &Collider) -> Affine3A {
        Holder::new(collider.node, Rid::new(collider.handle)).frame()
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
        let (cache, rays) = (self.part::<ColliderCache>(), self.part::<RefCell<Rays>>());
        let stops = |handle, node| {
            let body = NearBody { node, shapes: SmallVec::new(), is_loose: true };
            cache.collider(self, handle, body, &self.weapon_method(weapon)).is_none_or(|collider| stops(&collider))
        };
        rays.borrow_mut().first(&mut *cache.space(self)?, [from, to], mask, stops)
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
