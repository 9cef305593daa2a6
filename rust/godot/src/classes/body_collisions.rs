//! The last move's collisions as the engine's own objects. Only the engine can fill those in, so each contact is
//! tested again when a script first asks.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{KinematicCollision3D, PhysicsBody3D};
use godot::prelude::*;
use melee_core::movement::{Cast, Obstacle};

use super::body::CombatCharacterBody;
use crate::glue::report;
use crate::glue::{Roster, ToEngine, ToGlam};
use crate::physics::{MotionTests, is_physics_busy};

/// Metres from which a contact is approached again, and how far beyond it the obstacle is sought.
const BACK_OFF: f32 = 0.02;
const DEPTH: f32 = 0.5;

/// With the count of moves that they are for.
#[derive(Default)]
pub struct Collisions(Option<(u32, Vec<Gd<KinematicCollision3D>>)>);

/// The bodies whose scripts ask while physics is busy on its own thread. Their answers are made ready after each move.
#[derive(Default)]
pub struct EagerBodies(pub Roster<CombatCharacterBody>);

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// How many things the last move met: the floor, and then each wall, ceiling or fighter.
    #[func]
    fn get_slide_collision_count(&self) -> i32 {
        self.slide_collisions().len() as i32
    }

    /// One of the collisions that [method get_slide_collision_count] counts.
    #[func]
    fn get_slide_collision(&self, slide_idx: i64) -> Option<Gd<KinematicCollision3D>> {
        let all = self.slide_collisions();
        let found = usize::try_from(slide_idx).ok().and_then(|index| all.get(index)).cloned();
        if found.is_none() {
            let problem =
                format!("there is no slide collision {slide_idx}. Pass an index below get_slide_collision_count().");
            report(&self.base(), &problem);
        }
        found
    }

    /// The latest collision of the last move, or null.
    #[func]
    fn get_last_slide_collision(&self) -> Option<Gd<KinematicCollision3D>> {
        self.slide_collisions().pop()
    }
}

impl CombatCharacterBody {
    pub fn slide_collisions(&self) -> Vec<Gd<KinematicCollision3D>> {
        let (moves, motor, bumps) = self.seat.read(|body| (body.setup.moves, body.motor, body.bumps.clone()));
        if let Some((_, answer)) = self.collisions.borrow().0.as_ref().filter(|known| known.0 == moves) {
            return answer.clone();
        }
        let Some(world) = self.membership.world().filter(|_| !self.is_out_of_space()) else { return Vec::new() };
        if is_physics_busy() {
            world.part::<EagerBodies>().0.add(&self.to_gd());
            return Vec::new();
        }
        let mut replay =
            Replay { body: self.to_gd().upcast(), margin: self.base().get_safe_margin(), tests: world.shared_part() };
        let floor =
            motor.touching.floor.and_then(|it| replay.approach(Obstacle::Scenery(it.body), motor.position, Vec3::Y));
        let bumps = bumps.iter().filter_map(|bump| {
            let as_it_was = replay.test(bump.obstacle, bump.from, bump.motion);
            let alike = as_it_was.filter(|collision| collision.get_normal().glam().dot(bump.normal) > 0.9);
            alike.or_else(|| replay.approach(bump.obstacle, bump.stop, bump.normal))
        });
        let all = floor.into_iter().chain(bumps).collect();
        self.collisions.borrow_mut().0.insert((moves, all)).1.clone()
    }
}

struct Replay {
    body: Gd<PhysicsBody3D>,
    margin: f32,
    tests: Rc<RefCell<MotionTests>>,
}

impl Replay {
    /// Comes at an obstacle squarely and clear of the floor. It may have moved since.
    fn approach(&mut self, obstacle: Obstacle, stop: Vec3, normal: Vec3) -> Option<Gd<KinematicCollision3D>> {
        let from = stop + (normal + Vec3::Y * (1.0 - normal.y.abs())) * BACK_OFF;
        let short = self.test(obstacle, from, -normal * 2.0 * BACK_OFF);
        short.or_else(|| self.test(obstacle, from, -normal * DEPTH))
    }

    fn test(&mut self, obstacle: Obstacle, from: Vec3, motion: Vec3) -> Option<Gd<KinematicCollision3D>> {
        let from = Some(Transform3D::new(self.body.get_global_basis(), from.engine()))
            .filter(|from| from.is_finite() && from.basis.determinant().abs() > 1e-12)?;
        // One that comes from this method knows its body, which `get_local_shape()` needs.
        let way = motion.normalize_or_zero() * DEPTH;
        let own = self.body.move_and_collide_ex(way.engine()).test_only(true).recovery_as_collision(true).done();
        let collision = own.unwrap_or_else(KinematicCollision3D::new_gd);
        let test = self.body.test_move_ex(from, motion.engine()).collision(&collision).recovery_as_collision(true);
        let margin = crate::glue::amount(self.margin).clamp(1e-4, 1.0);
        let met = test.safe_margin(margin).max_collisions(Cast::MAX_CONTACTS as i32).done();
        let same = || match obstacle {
            Obstacle::Scenery(body) => self.tests.borrow_mut().id_of(collision.get_collider_rid()) == body,
            Obstacle::Fighter(id) => collision.get_collider_id() == id.0,
        };
        (met && collision.get_collision_count() > 0 && same()).then_some(collision)
    }
}
