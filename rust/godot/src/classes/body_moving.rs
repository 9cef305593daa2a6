//! The body's movement methods.

use glam::Vec3;
use godot::classes::PhysicsServer3D;
use godot::prelude::*;
use melee_core::movement::{Facing, Motor};
use melee_core::sim::Nodes;

use super::body::CombatCharacterBody;
use crate::glue::report;
use crate::glue::{Handle, ToEngine, ToGlam};

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// Collides and slides by `displacement` metres at once, over steps and down stairs, and returns the `COLLISION_`
    /// flags of what it met. It can be called several times a tick, and leaves `velocity` alone. A displacement
    /// shorter than `min_distance` does nothing and returns 0.
    #[func(gd_self, rename = move)]
    fn move_by(this: Gd<Self>, displacement: Vector3, #[opt(default = 0.0001)] min_distance: f32) -> i32 {
        let world = this.bind().membership.world();
        let problem = match world {
            _ if !displacement.is_finite() => format!("move() cannot go by {displacement}. Pass a finite vector."),
            None => "move() needs a running scene tree. Add the body to it first.".to_owned(),
            Some(_) if this.bind().is_out_of_space() => {
                "move() cannot move a disabled body. Change its process_mode or its disable_mode.".to_owned()
            }
            Some(_) if displacement.length() < min_distance => return 0,
            Some(world) => {
                let touching = world.arena().displace(this.id(), displacement.glam(), world.tick_length());
                return (i32::from(touching.wall.is_some()) * Self::COLLISION_SIDES)
                    | (i32::from(touching.ceiling) * Self::COLLISION_UP)
                    | (i32::from(touching.floor.is_some()) * Self::COLLISION_DOWN);
            }
        };
        report(this.upcast_ref(), &problem);
        0
    }

    /// The way that it looks, as a horizontal unit vector in world space. It follows [member front].
    #[func]
    pub(super) fn get_facing(&self) -> Vector3 {
        self.seat.read(|body| body.facing(&self.placement().glam())).engine()
    }

    /// Turns at once to look along `direction`, in world space. One with no horizontal part changes nothing.
    #[func(gd_self)]
    pub fn face(this: Gd<Self>, direction: Vector3) {
        if !direction.is_finite() {
            return report(this.upcast_ref(), &format!("face() cannot look along {direction}. Pass a finite vector."));
        }
        let Some(direction) = Facing::level(direction.glam()) else { return };
        let frame = this.bind().placement().glam();
        let transform = this.bind().seat.edit(|body| body.face(frame, direction)).engine();
        let mut node = this.upcast::<Node3D>();
        if node.is_inside_tree() { node.set_global_transform(transform) } else { node.set_transform(transform) }
    }

    /// Shoves it. The horizontal part of `velocity` dies away over an eighth of its length in metres, and the vertical
    /// part launches it.
    #[func(rename = knock)]
    fn knock_by(&mut self, velocity: Vector3) {
        if velocity.is_finite() {
            let own = self.base().get_velocity().glam();
            let velocity = self.seat.edit(|body| body.knock(own, velocity.glam()));
            self.base_mut().set_velocity(velocity.engine());
        } else {
            report(&self.base(), &format!("knock() cannot push by {velocity}. Pass a finite vector."));
        }
    }

    /// Whether sprint is held, allowed, and has a direction.
    #[func]
    pub fn is_sprinting(&self) -> bool {
        self.motor().sprinting
    }

    /// Metres a second at which it was falling when it last landed.
    #[func]
    fn get_landing_speed(&self) -> f32 {
        self.motor().landing_speed
    }
}

impl CombatCharacterBody {
    pub fn motor(&self) -> Motor {
        self.seat.read(|body| body.motor)
    }

    pub fn facing(&self) -> Vec3 {
        let ahead = self.resolved_front().along(self.placement().basis.col_c().glam());
        Facing::level(ahead).unwrap_or(Vec3::NEG_Z)
    }

    pub(super) fn is_out_of_space(&self) -> bool {
        let node = self.base();
        !node.can_process() && PhysicsServer3D::singleton().body_get_space(node.get_rid()).is_invalid()
    }

    fn placement(&self) -> Transform3D {
        let node = self.base();
        if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() }
    }
}
