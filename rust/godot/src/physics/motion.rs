//! The core's `Scenery`, answered by the physics server.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, CollisionObject3D, CsgShape3D, GridMap, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsTestMotionParameters3D, PhysicsTestMotionResult3D,
};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::movement::{Cast, FloorPlacement, Scenery, SceneryContact, Support};
use melee_core::sim::{Probe, Round};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::glue::{Counter, Handle, ToEngine, ToGlam, count_call, entry, exists, in_tree, look_up, phantom};
use crate::world::World;

/// One set for a whole world, so that one list leaves every fighter out of every other's tests.
pub struct MotionTests {
    server: Gd<PhysicsServer3D>,
    pub(super) motion: Gd<PhysicsTestMotionParameters3D>,
    result: Gd<PhysicsTestMotionResult3D>,
    pub(super) ray: Gd<PhysicsRayQueryParameters3D>,
    fighters: FxHashSet<Rid>,
    /// `fighters` as the queries leave them out, unless that has changed.
    listed: Option<Array<Rid>>,
    /// The bodies that have been met, each way round.
    ids: FxHashMap<Rid, Id>,
    bodies: FxHashMap<Id, Rid>,
    prune_at: usize,
    /// The last floor that was found to stand still, with its frame and the round in which that was.
    still_floor: Option<(Id, u64, Affine3A)>,
}

impl Default for MotionTests {
    fn default() -> Self {
        let mut motion = PhysicsTestMotionParameters3D::new_gd();
        motion.set_max_collisions(Cast::MAX_CONTACTS as i32);
        motion.set_recovery_as_collision_enabled(true);
        motion.set_collide_separation_ray_enabled(true);
        let (result, ray) = (PhysicsTestMotionResult3D::new_gd(), PhysicsRayQueryParameters3D::new_gd());
        let (fighters, listed, ids, bodies, prune_at, still_floor) = Default::default();
        Self {
            server: PhysicsServer3D::singleton(),
            motion,
            result,
            ray,
            fighters,
            listed,
            ids,
            bodies,
            prune_at,
            still_floor,
        }
    }
}

impl MotionTests {
    /// A fighter has come or gone.
    pub fn set_fighter(&mut self, body: Rid, is_here: bool) {
        _ = if is_here { self.fighters.insert(body) } else { self.fighters.remove(&body) };
        self.listed = None;
    }

    /// The fighters, which the queries leave out from now on.
    pub fn fighters(&mut self) -> &Array<Rid> {
        self.listed.get_or_insert_with(|| {
            let all = self.fighters.iter().copied().collect();
            self.motion.set_exclude_bodies(&all);
            self.ray.set_exclude(&all);
            all
        })
    }

    /// A body goes by its node, which a snapshot can name, unless that may have several in different places.
    pub fn id_of(&mut self, body: Rid) -> Id {
        if self.ids.len() > self.prune_at {
            self.ids.retain(|body, _| self.server.body_get_direct_state(*body).is_some());
            self.bodies.retain(|_, body| self.ids.contains_key(body));
            self.prune_at = self.ids.len() * 2 + 256;
        }
        let id = *self.ids.entry(body).or_insert_with(|| {
            let node = look_up::<Node3D>(Id(self.server.body_get_object_instance_id(body))).filter(shares_frame);
            node.map_or(phantom(body.to_u64() >> 32), |node| node.id())
        });
        self.bodies.insert(id, body);
        id
    }
}

/// Other nodes, such as terrains, put their bodies where they like.
fn shares_frame(node: &Gd<Node3D>) -> bool {
    node.recast::<CollisionObject3D>().is_some()
        || node.recast::<CsgShape3D>().is_some()
        || node.recast::<GridMap>().is_some()
}

/// The scenery as one body meets it.
pub struct Surroundings {
    tests: Rc<RefCell<MotionTests>>,
    probe: Probe,
}

impl Surroundings {
    pub fn new(world: &World, probe: Probe) -> Self {
        let tests: Rc<RefCell<MotionTests>> = world.shared_part();
        tests.borrow_mut().fighters();
        Self { tests, probe }
    }

    fn body(&self, id: Id) -> Option<Rid> {
        let met = self.tests.borrow().bodies.get(&id).copied();
        met.or_else(|| Some(look_up::<CollisionObject3D>(id)?.get_rid()))
    }
}

/// Without scale, which the engines keep in different places.
fn rigid(transform: Transform3D) -> Affine3A {
    let mut frame = transform.glam();
    let [x, y, z] = [frame.x_axis, frame.y_axis, frame.z_axis].map(Vec3A::normalize_or_zero);
    frame.matrix3 = Mat3A::from_cols(x, y, z) * x.cross(y).dot(z).signum();
    frame
}

impl Scenery for Surroundings {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        count_call(Counter::MotionTests);
        let tests = &mut *self.tests.borrow_mut();
        let test = &mut *tests.motion;
        test.set_from(Affine3A { matrix3: self.probe.basis, translation: from.into() }.engine());
        test.set_motion(motion.engine());
        test.set_margin(self.probe.margin);
        let hit =
            tests.server.body_test_motion_ex(Rid::new(self.probe.handle), &tests.motion).result(&tests.result).done();
        let travel = tests.result.get_travel().glam();
        if !travel.is_finite() || !hit {
            return Cast::new(if travel.is_finite() { travel } else { Vec3::ZERO }, 1.0);
        }
        let mut cast = Cast::new(travel, tests.result.get_collision_safe_fraction());
        for index in 0..tests.result.get_collision_count() {
            let result = &tests.result;
            if let Some(normal) = result.get_collision_normal_ex().collision_index(index).done().glam().try_normalize()
            {
                let point = result.get_collision_point_ex().collision_index(index).done().glam();
                let body = result.get_collider_rid_ex().collision_index(index).done();
                cast.touch(SceneryContact { normal, point, body: tests.id_of(body) });
            }
        }
        cast
    }

    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast {
        let object = self.body(body).map_or(0, |body| self.tests.borrow().server.body_get_object_instance_id(body));
        self.tests.borrow_mut().motion.set_exclude_objects(&array![object.cast_signed()]);
        let cast = self.cast(from, motion);
        self.tests.borrow_mut().motion.set_exclude_objects(&Array::new());
        cast
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<SceneryContact> {
        let tests = &mut *self.tests.borrow_mut();
        tests.ray.set_from(from.engine());
        tests.ray.set_to(to.engine());
        tests.ray.set_collision_mask(self.probe.mask);
        let space = tests.server.body_get_space(Rid::new(self.probe.handle));
        let hit = tests.server.space_get_direct_state(space)?.intersect_ray(&tests.ray);
        let vector = |key| entry::<Vector3>(&hit, key).map(ToGlam::glam);
        let body = tests.id_of(entry(&hit, "rid")?);
        Some(SceneryContact { normal: vector("normal")?.try_normalize()?, point: vector("position")?, body })
    }

    fn support(&mut self, body: Id, point: Vec3) -> Option<Support> {
        let (Round { number, drawn }, layers) = (self.probe.round, self.probe.platform_layers);
        let known = self.tests.borrow().still_floor.filter(|it| (it.0, it.1, layers) == (body, number, u32::MAX));
        if let Some((.., frame)) = known {
            return Some(Support { frame, velocity: Vec3::ZERO, drawn });
        }
        // A CSG shape or a grid map that another process stood on tells its body only by being met.
        let rid = self
            .body(body)
            .or_else(|| exists(body).then(|| self.cast(point, Vec3::NEG_Y * 0.1)).and_then(|_| self.body(body)))?;
        let MotionTests { server, still_floor, .. } = &mut *self.tests.borrow_mut();
        let state = server.body_get_direct_state(rid)?;
        if layers != u32::MAX && server.body_get_collision_layer(rid) & layers == 0 {
            return None;
        }
        let place = state.get_transform();
        let (frame, velocity) =
            (rigid(place), state.get_velocity_at_local_position(point.engine() - place.origin).glam());
        let is_still = velocity == Vec3::ZERO && state.get_angular_velocity() == Vector3::ZERO;
        *still_floor = is_still.then_some((body, number, frame)).or(*still_floor);
        Some(Support { frame, velocity: if is_still { Vec3::ZERO } else { velocity }, drawn })
    }

    fn placement(&mut self, body: Id) -> Option<FloorPlacement> {
        let node = in_tree::<Node3D>(body)?;
        let delayed = node.recast::<AnimatableBody3D>().is_some_and(|body| body.is_sync_to_physics_enabled());
        Some(FloorPlacement { frame: rigid(node.get_global_transform()), delayed })
    }

    fn gives_way(&mut self, body: Id) -> bool {
        let is_loose =
            |body| [BodyMode::RIGID, BodyMode::RIGID_LINEAR].contains(&self.tests.borrow().server.body_get_mode(body));
        self.probe.pushes && self.body(body).is_some_and(is_loose)
    }

    fn shove(&mut self, body: Id, way: Vec3, speed: f32, most: f32) {
        let mut server = PhysicsServer3D::singleton();
        let Some((rid, state)) = self.body(body).and_then(|rid| Some((rid, server.body_get_direct_state(rid)?))) else {
            return;
        };
        let lacking = speed - state.get_linear_velocity().glam().dot(way);
        let impulse = (lacking / state.get_inverse_mass()).min(most);
        if lacking > 0.0 && impulse.is_finite() {
            self.tests.borrow_mut().still_floor = None;
            server.body_apply_central_impulse(rid, (way * impulse).engine());
        }
    }
}
