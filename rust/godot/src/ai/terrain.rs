//! The core's `Terrain`, answered by the physics server.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use glam::Vec3;
use godot::classes::{
    PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsTestMotionParameters3D,
};
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{KeepOut, Terrain};

use super::navigation::Navigation;
use super::node_of;
use crate::combo::SharedFighter;
use crate::support::{ToEngine, ToGlam, holds};
use crate::targeting::open_space;
use crate::world::World;

/// The queries of one world, which leave its fighters out.
pub struct Probes {
    ray: Gd<PhysicsRayQueryParameters3D>,
    motion: Gd<PhysicsTestMotionParameters3D>,
    /// The list of fighters that `bodies` was made from.
    listed: Option<Weak<[SharedFighter]>>,
    bodies: Array<Rid>,
    /// Of a ray's result: where, which way, and what.
    keys: [Variant; 3],
}

impl Probes {
    fn new() -> Self {
        Self {
            ray: PhysicsRayQueryParameters3D::new_gd(),
            motion: PhysicsTestMotionParameters3D::new_gd(),
            listed: None,
            bodies: Array::new(),
            keys: ["position", "normal", "collider"].map(|key| key.to_variant()),
        }
    }

    fn leave_out(&mut self, fighters: &Rc<[SharedFighter]>) {
        let list = Rc::downgrade(fighters);
        if self.listed.as_ref().is_none_or(|known| !known.ptr_eq(&list)) {
            let bodies = fighters.iter().filter_map(|fighter| fighter.borrow().parts.body.get());
            (self.bodies, self.listed) = (bodies.map(|body| body.get_rid()).collect(), Some(list));
            self.ray.set_exclude(&self.bodies);
            self.motion.set_exclude_bodies(&self.bodies);
        }
    }
}

/// A world's level, for as long as no script runs.
pub struct Level<'a> {
    space: RefCell<Gd<PhysicsDirectSpaceState3D>>,
    probes: &'a RefCell<Probes>,
    keep_outs: Vec<KeepOut>,
}

impl<'a> Level<'a> {
    /// `None` while physics is busy on its own thread.
    pub fn open(world: &'a World, navigation: Option<&Navigation>) -> Option<Self> {
        let space = open_space(world)?.into();
        let probes = world.enemies.probes.get_or_init(|| Probes::new().into());
        probes.borrow_mut().leave_out(&world.fighters.all());
        Some(Self { space, probes, keep_outs: world.enemies.keep_outs.borrow_mut().read(world, navigation) })
    }

    pub fn space(&self) -> Gd<PhysicsDirectSpaceState3D> {
        self.space.borrow().clone()
    }

    pub fn fighters(&self) -> Array<Rid> {
        self.probes.borrow().bodies.clone()
    }

    /// The level as a body meets it. `sole` is the height of its feet above its origin.
    pub fn around(&self, body: Gd<PhysicsBody3D>, sole: f32) -> Surroundings<'_> {
        self.probes.borrow_mut().ray.set_collision_mask(body.get_collision_mask());
        Surroundings { level: self, body, sole }
    }

    fn cast(&self, from: Vec3, to: Vec3) -> Option<VarDictionary> {
        if !(1e-4..1e6).contains(&from.distance(to)) {
            return None;
        }
        let ray = &mut self.probes.borrow_mut().ray;
        ray.set_from(from.engine());
        ray.set_to(to.engine());
        Some(self.space.borrow_mut().intersect_ray(&*ray)).filter(|hit| !hit.is_empty())
    }
}

pub struct Surroundings<'a> {
    level: &'a Level<'a>,
    body: Gd<PhysicsBody3D>,
    sole: f32,
}

impl Terrain for Surroundings<'_> {
    fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let hit = self.level.cast(from, to)?;
        let [position, normal, _] = &self.level.probes.borrow().keys;
        let vector = |key: &Variant| Some(hit.get(key)?.try_to::<Vector3>().ok()?.glam());
        vector(position).zip(vector(normal))
    }

    fn sees(&self, from: Vec3, to: Vec3, spared: Option<Id>) -> bool {
        self.level.cast(from, to).is_none_or(|hit| {
            let collider = hit.get(&self.level.probes.borrow().keys[2]).and_then(|it| it.try_to::<Gd<Node>>().ok());
            collider
                .zip(spared.and_then(node_of))
                .is_some_and(|(it, spared)| holds(&spared, &it) || holds(&it, &spared))
        })
    }

    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        let mut server = PhysicsServer3D::singleton();
        if !(from.is_finite() && to.is_finite()) || server.body_get_space(self.body.get_rid()).is_invalid() {
            return false;
        }
        let motion = &mut self.level.probes.borrow_mut().motion;
        motion.set_from(Transform3D::new(self.body.get_global_basis(), (from - Vec3::Y * self.sole).engine()));
        motion.set_motion((to - from).engine());
        !server.body_test_motion(self.body.get_rid(), &*motion)
    }

    fn keep_outs(&self) -> &[KeepOut] {
        &self.level.keep_outs
    }
}
