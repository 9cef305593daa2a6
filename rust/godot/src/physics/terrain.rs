//! The core's `Terrain`, answered by the physics server.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{Engine, PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use melee_core::ai::{KeepOut, Terrain};
use melee_core::id::Id;

use super::MotionTests;
use crate::glue::{ToEngine, ToGlam, holds, look_up};
use crate::world::World;

pub fn is_threaded() -> bool {
    ProjectSettings::singleton().get_setting_with_override("physics/3d/run_on_separate_thread").booleanize()
}

/// Whether physics is at work on its own thread, and cannot be asked.
pub fn is_physics_busy() -> bool {
    !Engine::singleton().is_in_physics_frame() && is_threaded()
}

/// The physics space, unless physics is busy on its own thread.
pub fn open_space(world: &World) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    (!is_physics_busy()).then(|| world.space()?.get_direct_space_state())?
}

/// The keys of a ray's result: where, which way, and what.
struct RayKeys([Variant; 3]);

impl Default for RayKeys {
    fn default() -> Self {
        Self(["position", "normal", "collider"].map(|key| key.to_variant()))
    }
}

/// The level as a body meets it, with the fighters left out, for as long as no script runs.
pub struct LevelTerrain {
    space: RefCell<Gd<PhysicsDirectSpaceState3D>>,
    tests: Rc<RefCell<MotionTests>>,
    keys: Rc<RayKeys>,
    body: Gd<PhysicsBody3D>,
    sole: f32,
    keep_outs: Vec<KeepOut>,
}

impl LevelTerrain {
    /// `sole` is the height of the body's feet above its origin. `None` while physics is busy on its own thread.
    pub fn open(world: &World, body: Gd<PhysicsBody3D>, sole: f32, keep_outs: Vec<KeepOut>) -> Option<Self> {
        let (space, tests): (_, Rc<RefCell<MotionTests>>) = (open_space(world)?.into(), world.shared_part());
        tests.borrow_mut().fighters();
        tests.borrow_mut().ray.set_collision_mask(body.get_collision_mask());
        Some(Self { space, tests, keys: world.shared_part(), body, sole, keep_outs })
    }

    fn cast(&self, from: Vec3, to: Vec3) -> Option<VarDictionary> {
        let ray = &mut self.tests.borrow_mut().ray;
        (1e-4..1e6).contains(&from.distance(to)).then_some(())?;
        ray.set_from(from.engine());
        ray.set_to(to.engine());
        Some(self.space.borrow_mut().intersect_ray(&*ray)).filter(|hit| !hit.is_empty())
    }
}

impl Terrain for LevelTerrain {
    fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let (hit, [position, normal, _]) = (self.cast(from, to)?, &self.keys.0);
        let vector = |key: &Variant| Some(hit.get(key)?.try_to::<Vector3>().ok()?.glam());
        vector(position).zip(vector(normal))
    }

    fn sees(&self, from: Vec3, to: Vec3, spared: Option<Id>) -> bool {
        self.cast(from, to).is_none_or(|hit| {
            let collider = hit.get(&self.keys.0[2]).and_then(|it| it.try_to::<Gd<Node>>().ok());
            collider
                .zip(spared.and_then(look_up::<Node>))
                .is_some_and(|(it, spared)| holds(&spared, &it) || holds(&it, &spared))
        })
    }

    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        let (mut server, motion) = (PhysicsServer3D::singleton(), &mut self.tests.borrow_mut().motion);
        if !(from.is_finite() && to.is_finite()) || server.body_get_space(self.body.get_rid()).is_invalid() {
            return false;
        }
        motion.set_from(Transform3D::new(self.body.get_global_basis(), (from - Vec3::Y * self.sole).engine()));
        motion.set_motion((to - from).engine());
        motion.set_margin(0.001);
        motion.set_recovery_as_collision_enabled(false);
        let is_blocked = server.body_test_motion(self.body.get_rid(), &*motion);
        motion.set_recovery_as_collision_enabled(true);
        !is_blocked
    }

    fn keep_outs(&self) -> &[KeepOut] {
        &self.keep_outs
    }
}
