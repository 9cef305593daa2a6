//! Rays and spheres that only the level stops. Fighters and loose props never do.

use glam::Vec3;
use godot::classes::*;
use godot::prelude::*;
use melee_core::view::is_thin;

use super::wall_kinds::counts_as_wall;
use crate::glue::{ToEngine, ToGlam, entry, holds};
use crate::physics::open_space;
use crate::world::World;

/// How many bodies one cast looks past before it counts the way as clear.
const MAX_PASSED: usize = 256;
/// How many thin things one cast goes through.
const MAX_THIN: usize = 24;
/// How far short of a wall a cast without a ball stops.
const BARE_MARGIN: f32 = 0.1;

pub struct Wall {
    pub node: Option<Gd<Node>>,
    pub point: Vec3,
    normal: Vec3,
}

pub struct Walls<'a> {
    world: &'a World,
    space: Gd<PhysicsDirectSpaceState3D>,
    mask: u32,
    /// Nothing under this node is in the way.
    spared: Gd<Node3D>,
    passed: Array<Rid>,
}

impl<'a> Walls<'a> {
    pub fn open(world: &'a World, mask: u32, spared: Gd<Node3D>) -> Option<Self> {
        let passed = spared.clone().try_cast::<CollisionObject3D>().iter().map(|body| body.get_rid()).collect();
        Some(Self { world, space: open_space(world)?, mask, spared, passed })
    }

    /// The first wall between two points.
    pub fn ray(&mut self, from: Vec3, to: Vec3) -> Option<Wall> {
        if !is_castable(from, to) {
            return None;
        }
        let mut query = PhysicsRayQueryParameters3D::create(from.engine(), to.engine())?;
        query.set_collision_mask(self.mask);
        while self.passed.len() < MAX_PASSED {
            query.set_exclude(&self.passed);
            let result = self.space.intersect_ray(&query);
            let point = entry::<Vector3>(&result, "position")?.glam();
            if !self.pass(&result) {
                // A ray that starts on a surface gets no normal.
                let normal = entry::<Vector3>(&result, "normal")?.glam().normalize_or(from - to);
                return Some(Wall { node: entry(&result, "collider"), point, normal });
            }
        }
        None
    }

    /// The share of the way between two points that a ball travels before it meets a wall. It goes through what is
    /// thin. Without a ball, only the ray is cast.
    pub fn roll(&mut self, ball: Option<&Gd<SphereShape3D>>, from: Vec3, to: Vec3) -> f32 {
        if !is_castable(from, to) {
            return 1.0;
        }
        let (radius, length) = (ball.map_or(BARE_MARGIN, |ball| ball.get_radius()), from.distance(to));
        // A cast overlooks a wall that the ball starts in, and a ray does not.
        let by_ray = self.broad_wall(from, to).map_or(length, |at| (at.distance(from) - radius).max(0.0));
        let Some(mut query) = ball.map(|ball| self.query(ball)) else { return by_ray / length };
        let mut gone = 0.0;
        for _ in 0..MAX_THIN {
            let start = from.move_towards(to, gone);
            let Some((free, wall)) = self.cast(&mut query, start, to) else { break };
            gone += free;
            // Godot Physics finds no point on what the ball barely grazes.
            if wall.is_some_and(|(point, normal)| !self.is_thin(point, normal)) {
                return gone.min(by_ray) / length;
            }
            // Right through it: from inside a railing, the next bar is met side on and looks like a wall.
            gone += 2.0 * radius + BARE_MARGIN;
            if gone >= by_ray {
                break;
            }
        }
        by_ray / length
    }

    /// Whether a ball touches no scenery, however thin.
    pub fn has_room(&mut self, ball: &Gd<SphereShape3D>, at: Vec3) -> bool {
        let mut query = self.query(ball);
        query.set_transform(place(at));
        while self.passed.len() < MAX_PASSED {
            query.set_exclude(&self.passed);
            let Some(result) = self.space.intersect_shape_ex(&query).max_results(1).done().get(0) else { break };
            if !self.pass(&result) {
                return false;
            }
        }
        true
    }

    fn broad_wall(&mut self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let mut wall = self.ray(from, to)?;
        for _ in 0..MAX_THIN {
            if !self.is_thin(wall.point, wall.normal) {
                break;
            }
            wall = self.ray(wall.point.move_towards(to, 0.02), to)?;
        }
        Some(wall.point)
    }

    fn is_thin(&mut self, point: Vec3, normal: Vec3) -> bool {
        is_thin(point, normal, |from, to| self.ray(from, to).is_some())
    }

    fn query(&self, ball: &Gd<SphereShape3D>) -> Gd<PhysicsShapeQueryParameters3D> {
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(ball);
        query.set_collision_mask(self.mask);
        query
    }

    /// The metres that a ball goes before it meets scenery, and the point and normal there if the engine finds them.
    fn cast(
        &mut self,
        query: &mut Gd<PhysicsShapeQueryParameters3D>,
        from: Vec3,
        to: Vec3,
    ) -> Option<(f32, Option<(Vec3, Vec3)>)> {
        while self.passed.len() < MAX_PASSED && is_castable(from, to) {
            query.set_exclude(&self.passed);
            query.set_transform(place(from));
            query.set_motion((to - from).engine());
            query.set_margin(0.0);
            let [free @ ..1.0, touching] = *self.space.cast_motion(&*query).as_slice() else { break };
            // A cast does not say what stopped it.
            query.set_transform(place(from.lerp(to, touching)));
            query.set_motion(Vector3::ZERO);
            query.set_margin(0.02);
            let known = self.passed.len();
            for result in self.space.intersect_shape(&*query).iter_shared() {
                self.pass(&result);
            }
            if self.passed.len() == known {
                let point = entry(&self.space.get_rest_info(&*query), "point").map(Vector3::glam);
                let wall = point.map(|point| (point, from.lerp(to, touching) - point));
                return Some((free * from.distance(to), wall));
            }
        }
        None
    }

    /// Leaves a query's result out of later ones, unless it is a wall.
    fn pass(&mut self, result: &VarDictionary) -> bool {
        let is_wall = entry::<Gd<Node>>(result, "collider")
            .is_none_or(|node| !holds(&self.spared, &node) && counts_as_wall(self.world, &node));
        let rid = entry::<Rid>(result, "rid").filter(|_| !is_wall);
        rid.inspect(|rid| self.passed.push(*rid)).is_some()
    }
}

fn place(at: Vec3) -> Transform3D {
    Transform3D::new(Basis::IDENTITY, at.engine())
}

fn is_castable(from: Vec3, to: Vec3) -> bool {
    (1e-4..1e6).contains(&from.distance(to))
}
