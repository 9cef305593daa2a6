//! Rays and spheres that only the level stops. Fighters and loose props never do.

use glam::Vec3;
use godot::classes::*;
use godot::prelude::*;

use crate::defence::Receiver;
use crate::support::{ToEngine, ToGlam, holds};
use crate::trace::{MeleeWeapon, is_scenery};
use crate::world::World;

/// How many bodies one cast looks past before it counts the way as clear.
const MAX_PASSED: usize = 256;
/// How far short of a wall a cast without a ball stops.
const BARE_MARGIN: f32 = 0.1;

pub fn is_threaded() -> bool {
    ProjectSettings::singleton().get_setting_with_override("physics/3d/run_on_separate_thread").booleanize()
}

/// Whether physics is at work on its own thread, and cannot be asked.
pub fn is_physics_busy() -> bool {
    !Engine::singleton().is_in_physics_frame() && is_threaded()
}

/// The physics space, unless physics is busy on its own thread.
pub fn open_space(world: &World) -> Option<Gd<PhysicsDirectSpaceState3D>> {
    if is_physics_busy() {
        return None;
    }
    world.space()?.get_direct_space_state()
}

pub struct Scenery<'a> {
    world: &'a World,
    space: Gd<PhysicsDirectSpaceState3D>,
    mask: u32,
    /// Nothing under this node is in the way.
    spared: Gd<Node3D>,
    passed: Array<Rid>,
}

impl<'a> Scenery<'a> {
    pub fn open(world: &'a World, mask: u32, spared: Gd<Node3D>) -> Option<Self> {
        let passed = spared.clone().try_cast::<CollisionObject3D>().iter().map(|body| body.get_rid()).collect();
        Some(Self { world, space: open_space(world)?, mask, spared, passed })
    }

    /// The first wall between two points: its node, if it has one, and where it is met.
    pub fn ray(&mut self, from: Vec3, to: Vec3) -> Option<(Option<Gd<Node>>, Vec3)> {
        if !is_castable(from, to) {
            return None;
        }
        let mut query = PhysicsRayQueryParameters3D::create(from.engine(), to.engine())?;
        query.set_collision_mask(self.mask);
        while self.passed.len() < MAX_PASSED {
            query.set_exclude(&self.passed);
            let result = self.space.intersect_ray(&query);
            let position = result.get("position")?.try_to::<Vector3>().ok()?;
            if !self.pass(&result) {
                return Some((collider(&result), position.glam()));
            }
        }
        None
    }

    /// The share of the way between two points that a ball travels before it meets a wall. Without
    /// a ball, only the ray is cast.
    pub fn roll(&mut self, ball: Option<&Gd<SphereShape3D>>, from: Vec3, to: Vec3) -> f32 {
        if !is_castable(from, to) {
            return 1.0;
        }
        let radius = ball.map_or(BARE_MARGIN, |ball| ball.get_radius());
        // A cast overlooks a wall that the ball starts in, and a ray does not.
        let short_of = |(_, at): (_, Vec3)| (at.distance(from) - radius).max(0.0) / from.distance(to);
        let by_ray = self.ray(from, to).map_or(1.0, short_of);
        let Some(ball) = ball else { return by_ray };
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(ball);
        query.set_collision_mask(self.mask);
        let place = |at: Vec3| Transform3D::new(Basis::IDENTITY, at.engine());
        while self.passed.len() < MAX_PASSED {
            query.set_exclude(&self.passed);
            query.set_transform(place(from));
            query.set_motion((to - from).engine());
            query.set_margin(0.0);
            let [free @ ..1.0, touching] = *self.space.cast_motion(&query).as_slice() else { break };
            // A cast does not say what stopped it.
            query.set_transform(place(from.lerp(to, touching)));
            query.set_motion(Vector3::ZERO);
            query.set_margin(0.02);
            let known = self.passed.len();
            for result in self.space.intersect_shape(&query).iter_shared() {
                self.pass(&result);
            }
            if self.passed.len() == known {
                return free.min(by_ray);
            }
        }
        by_ray
    }

    /// Leaves a query's result out of later ones, unless it is a wall.
    fn pass(&mut self, result: &AnyDictionary) -> bool {
        let method = StringName::from(MeleeWeapon::DEFAULT_HIT_METHOD);
        let is_wall = collider(result).is_none_or(|node| {
            is_scenery(&node)
                && !holds(&self.spared, &node)
                && Receiver::find(Some(self.world), &node, &method).is_silent()
        });
        let rid = result.get("rid").and_then(|rid| rid.try_to::<Rid>().ok()).filter(|_| !is_wall);
        rid.inspect(|rid| self.passed.push(*rid)).is_some()
    }
}

fn collider(result: &AnyDictionary) -> Option<Gd<Node>> {
    result.get("collider")?.try_to().ok()
}

fn is_castable(from: Vec3, to: Vec3) -> bool {
    (1e-4..1e6).contains(&from.distance(to))
}
