//! The core's `Scenery`, answered by the physics server.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, CollisionObject3D, CsgShape3D, GridMap, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use melee_core::Id;
use melee_core::movement::{Bump, Cast, Contact, Obstacle, Placement, Scenery, Support, flat};

use crate::support::{Recast, ToEngine, ToGlam, object_of};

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
    pub pushes: bool,
}

pub struct Surroundings<'a> {
    pub queries: &'a mut Queries,
    pub probe: Probe,
    pub drawn: [f32; 2],
}

impl Surroundings<'_> {
    /// Shoves the rigid bodies that a move of `stride` in `delta` seconds has met, up to the speed of that move.
    pub fn shove(&mut self, bumps: &[Bump], stride: Vec3, force: f32, delta: f32) {
        for (index, bump) in bumps.iter().enumerate() {
            let Obstacle::Scenery(body) = bump.obstacle else { continue };
            if bumps[..index].iter().any(|earlier| earlier.obstacle == bump.obstacle) || !self.gives_way(body) {
                continue;
            }
            let Some(state) = self.queries.server.body_get_direct_state(Rid::new(body)) else { continue };
            let way = -flat(bump.normal).normalize_or_zero();
            let lacking = (stride / delta - state.get_linear_velocity().glam()).dot(way);
            let impulse = (lacking / state.get_inverse_mass()).min(force * delta);
            if lacking > 0.0 && impulse.is_finite() {
                self.queries.server.body_apply_central_impulse(Rid::new(body), (way * impulse).engine());
            }
        }
    }
}

/// Without scale, which the engines keep in different places.
fn rigid(transform: Transform3D) -> Affine3A {
    let mut frame = transform.glam();
    let [x, y, z] = [frame.x_axis, frame.y_axis, frame.z_axis].map(Vec3A::normalize_or_zero);
    frame.matrix3 = Mat3A::from_cols(x, y, z) * x.cross(y).dot(z).signum();
    frame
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
        Some(Support { frame: rigid(frame), velocity, drawn: self.drawn })
    }

    fn placement(&mut self, body: Id) -> Option<Placement> {
        let node = object_of::<Node3D>(self.queries.server.body_get_object_instance_id(Rid::new(body)))?;
        // Other nodes, such as terrains, put their bodies where they like.
        let shares_frame = node.recast::<CollisionObject3D>().is_some()
            || node.recast::<CsgShape3D>().is_some()
            || node.recast::<GridMap>().is_some();
        let delayed = node.recast::<AnimatableBody3D>().is_some_and(|body| body.is_sync_to_physics_enabled());
        (shares_frame && node.is_inside_tree())
            .then(|| Placement { frame: rigid(node.get_global_transform()), delayed })
    }

    fn gives_way(&mut self, body: Id) -> bool {
        self.probe.pushes
            && [BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&self.queries.server.body_get_mode(Rid::new(body)))
    }
}
