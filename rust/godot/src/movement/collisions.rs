//! The last move's collisions as the engine's own objects. Only the engine can fill those in, so each contact is
//! tested again when a script first asks.

use glam::Vec3;
use godot::classes::{KinematicCollision3D, PhysicsBody3D};
use godot::prelude::*;
use melee_core::movement::{Bump, Cast, Obstacle};

use super::CombatCharacterBody;
use crate::support::{ToEngine, ToGlam, report};
use crate::targeting::is_physics_busy;

/// Metres from which a contact is approached again, and how far beyond it the obstacle is sought.
const BACK_OFF: f32 = 0.02;
const DEPTH: f32 = 0.5;

#[derive(Default)]
pub struct Collisions {
    pub bumps: Vec<Bump>,
    answer: Option<Vec<Gd<KinematicCollision3D>>>,
    /// A script asks while physics is busy on its own thread, so the answer is made ready after each move.
    pub eager: bool,
}

impl Collisions {
    pub fn record(&mut self, bumps: Vec<Bump>) {
        (self.bumps, self.answer) = (bumps, None);
    }
}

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
    pub(super) fn slide_collisions(&self) -> Vec<Gd<KinematicCollision3D>> {
        let legs = &mut *self.legs.borrow_mut();
        if let Some(answer) = &legs.collisions.answer {
            return answer.clone();
        }
        if self.membership.world().is_none() || self.is_out_of_space() {
            return Vec::new();
        }
        if is_physics_busy() {
            legs.collisions.eager = true;
            return Vec::new();
        }
        let mut replay = Replay { body: self.to_gd().upcast(), margin: self.base().get_safe_margin() };
        let floor = legs
            .motor
            .touching
            .floor
            .and_then(|floor| replay.approach(Obstacle::Scenery(floor.body), legs.motor.position, Vec3::Y));
        let bumps = legs.collisions.bumps.iter().filter_map(|bump| {
            let as_it_was = replay.test(bump.obstacle, bump.from, bump.motion);
            let alike = as_it_was.filter(|collision| collision.get_normal().glam().dot(bump.normal) > 0.9);
            alike.or_else(|| replay.approach(bump.obstacle, bump.stop, bump.normal))
        });
        let all = floor.into_iter().chain(bumps).collect();
        legs.collisions.answer.insert(all).clone()
    }
}

struct Replay {
    body: Gd<PhysicsBody3D>,
    margin: f32,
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
        let margin = crate::support::amount(self.margin).clamp(1e-4, 1.0);
        let met = test.safe_margin(margin).max_collisions(Cast::MAX_CONTACTS as i32).done();
        let same = || match obstacle {
            Obstacle::Scenery(body) => collision.get_collider_rid().to_u64() == body,
            Obstacle::Fighter(id) => collision.get_collider_id() == id,
        };
        (met && collision.get_collision_count() > 0 && same()).then_some(collision)
    }
}
