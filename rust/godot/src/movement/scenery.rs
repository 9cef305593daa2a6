//! The core's `Scenery`, answered by the physics server.

use glam::Vec3;
use godot::classes::{
    PhysicsRayQueryParameters3D, PhysicsServer3D, PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use melee_core::Id;
use melee_core::movement::{Cast, Contact, Scenery, Support};

use crate::support::{ToEngine, ToGlam};

/// One set for a whole world, so that one list leaves every fighter out of every other's tests.
pub struct Queries {
    server: Gd<PhysicsServer3D>,
    motion: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// Motion tests made so far.
    pub casts: u64,
}

impl Queries {
    pub fn new() -> Self {
        let mut motion = PhysicsTestMotionParameters3D::new_gd();
        motion.set_max_collisions(Cast::MAX_CONTACTS as i32);
        motion.set_recovery_as_collision_enabled(true);
        motion.set_collide_separation_ray_enabled(true);
        let (result, ray) = (PhysicsTestMotionResult3D::new_gd(), PhysicsRayQueryParameters3D::new_gd());
        Self { server: PhysicsServer3D::singleton(), motion, result, ray, casts: 0 }
    }

    pub fn leave_out(&mut self, fighters: &Array<Rid>) {
        self.motion.set_exclude_bodies(fighters);
        self.ray.set_exclude(fighters);
    }
}

/// What the server needs to know of the body that moves.
#[derive(Clone, Copy)]
pub struct Probe {
    pub rid: Rid,
    pub basis: Basis,
    pub margin: f32,
    pub mask: u32,
    pub platform_layers: u32,
}

pub struct Surroundings<'a> {
    pub queries: &'a mut Queries,
    pub probe: Probe,
}

impl Scenery for Surroundings<'_> {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        let Queries { server, motion: test, result, casts, .. } = self.queries;
        *casts += 1;
        test.set_from(Transform3D::new(self.probe.basis, from.engine()));
        test.set_motion(motion.engine());
        test.set_margin(self.probe.margin);
        let hit = server.body_test_motion_ex(self.probe.rid, &*test).result(&*result).done();
        let travel = result.get_travel().glam();
        if !travel.is_finite() {
            return Cast::new(Vec3::ZERO, 1.0);
        }
        if !hit {
            return Cast::new(travel, 1.0);
        }
        let mut cast = Cast::new(travel, result.get_collision_safe_fraction());
        for index in 0..result.get_collision_count() {
            let Some(normal) = result.get_collision_normal_ex().collision_index(index).done().glam().try_normalize()
            else {
                continue;
            };
            let point = result.get_collision_point_ex().collision_index(index).done().glam();
            cast.touch(Contact {
                normal,
                point,
                body: result.get_collider_rid_ex().collision_index(index).done().to_u64(),
            });
        }
        cast
    }

    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast {
        let object = self.queries.server.body_get_object_instance_id(Rid::new(body));
        self.queries.motion.set_exclude_objects(&array![object.cast_signed()]);
        let cast = self.cast(from, motion);
        self.queries.motion.set_exclude_objects(&Array::new());
        cast
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Contact> {
        let Queries { server, ray, .. } = self.queries;
        ray.set_from(from.engine());
        ray.set_to(to.engine());
        ray.set_collision_mask(self.probe.mask);
        let space = server.body_get_space(self.probe.rid);
        let hit = server.space_get_direct_state(space)?.intersect_ray(&*ray);
        let vector = |key: &str| Some(hit.get(key)?.try_to::<Vector3>().ok()?.glam());
        let body = hit.get("rid")?.try_to::<Rid>().ok()?.to_u64();
        Some(Contact { normal: vector("normal")?.try_normalize()?, point: vector("position")?, body })
    }

    fn support(&mut self, body: Id, point: Vec3) -> Option<Support> {
        let (server, rid, layers) = (&mut self.queries.server, Rid::new(body), self.probe.platform_layers);
        let state = server.body_get_direct_state(rid)?;
        if layers != u32::MAX && server.body_get_collision_layer(rid) & layers == 0 {
            return None;
        }
        let frame = state.get_transform();
        let velocity = state.get_velocity_at_local_position(point.engine() - frame.origin).glam();
        Some(Support { frame: frame.glam(), velocity })
    }
}
