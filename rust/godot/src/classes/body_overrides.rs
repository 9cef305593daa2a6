//! `CharacterBody3D`'s own methods know only of `move_and_slide`, so these take their place.

use crate::glue::report;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::body::CombatCharacterBody;
use crate::glue::{Handle, ToEngine, ToGlam, exists};

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// Whether the last move ended on the floor.
    #[func]
    pub fn is_on_floor(&self) -> bool {
        self.motor().is_on_floor()
    }

    /// Whether the last move met a wall or another fighter.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.motor().touching.wall.is_some()
    }

    /// Whether the last move met a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.motor().touching.ceiling
    }

    /// Whether the last move met the floor and nothing else.
    #[func]
    fn is_on_floor_only(&self) -> bool {
        self.is_on_floor() && !self.is_on_wall() && !self.is_on_ceiling()
    }

    /// Whether the last move met a wall and nothing else.
    #[func]
    fn is_on_wall_only(&self) -> bool {
        self.is_on_wall() && !self.is_on_floor() && !self.is_on_ceiling()
    }

    /// Whether the last move met a ceiling and nothing else.
    #[func]
    fn is_on_ceiling_only(&self) -> bool {
        self.is_on_ceiling() && !self.is_on_floor() && !self.is_on_wall()
    }

    /// The floor's normal, or zero in the air.
    #[func]
    fn get_floor_normal(&self) -> Vector3 {
        self.motor().touching.floor.map_or(Vector3::ZERO, |floor| floor.normal.engine())
    }

    /// The normal of the wall that the last move met, or zero.
    #[func]
    fn get_wall_normal(&self) -> Vector3 {
        self.motor().touching.wall.unwrap_or_default().engine()
    }

    /// Radians between the floor's normal and `up_direction`, or 0 in the air.
    #[func]
    fn get_floor_angle(&self, #[opt(default = Vector3::UP)] up_direction: Vector3) -> f32 {
        let both = self.motor().touching.floor.zip(up_direction.glam().try_normalize());
        both.map_or(0.0, |(floor, up)| floor.normal.cross(up).length().atan2(floor.normal.dot(up)))
    }

    /// The velocity of the floor under it.
    #[func]
    fn get_platform_velocity(&self) -> Vector3 {
        self.motor().platform.map_or(Vector3::ZERO, |platform| platform.velocity.engine())
    }

    /// Radians a second at which the floor under it turns about +Y.
    #[func]
    fn get_platform_angular_velocity(&self) -> Vector3 {
        Vector3::UP * self.motor().platform.map_or(0.0, |platform| platform.spin)
    }

    /// How fast it really moved in the last step, with slopes, platforms, knocks and lunges, but not teleports.
    #[func]
    fn get_real_velocity(&self) -> Vector3 {
        self.motor().real_velocity.engine()
    }

    /// Metres that it moved in the last step, but for teleports.
    #[func]
    fn get_position_delta(&self) -> Vector3 {
        self.motor().position_delta.engine()
    }

    /// Metres that the last move took it.
    #[func]
    fn get_last_motion(&self) -> Vector3 {
        self.motor().last_motion.engine()
    }

    /// Lets it pass through `body`, which may be another fighter.
    #[func]
    fn add_collision_exception_with(&mut self, body: Option<Gd<Node>>) {
        if let Some(body) = self.accept_exception(body) {
            self.seat.edit(|own| own.setup.exceptions.push(body.id()));
            self.base_mut().add_collision_exception_with(&body);
        }
    }

    /// Undoes [method add_collision_exception_with].
    #[func]
    fn remove_collision_exception_with(&mut self, body: Option<Gd<Node>>) {
        if let Some(body) = self.accept_exception(body) {
            self.base_mut().remove_collision_exception_with(&body);
        }
    }
}

impl CombatCharacterBody {
    /// Checks the argument, and forgets it along with any exception that has been freed.
    fn accept_exception(&mut self, body: Option<Gd<Node>>) -> Option<Gd<PhysicsBody3D>> {
        let Some(body) = body.and_then(|body| body.try_cast::<PhysicsBody3D>().ok()) else {
            report(&self.base(), "a collision exception needs a body. Pass a PhysicsBody3D.");
            return None;
        };
        self.seat.edit(|own| own.setup.exceptions.retain(|id| *id != body.id() && exists(*id)));
        self.seat.edit_fight(|sim, _| sim.forget_crowd());
        Some(body)
    }
}
