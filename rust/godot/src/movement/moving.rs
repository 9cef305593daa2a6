//! The body's movement methods, and how it reads and writes its node.

use glam::Vec3;
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use melee_core::movement::{Facing, Member, Motor, OnLeave, Rules, Tuning};

use super::hull::Hull;
use super::scenery::Probe;
use super::{CombatCharacterBody, stage};
use crate::support::{Complaint, ToEngine, ToGlam, amount, id_of, report};
use crate::world::World;

/// Steps between readings of the shapes and areas, which give no sign when they change.
const HULL_STEPS: u32 = 16;
/// Steps before the physics server can be trusted to know a new body's gravity.
const NEW_STEPS: u32 = 2;
/// Metres beyond which a teleport is not interpolated.
const LEAP: f32 = 1.0;

/// What the body remembers of its node.
#[derive(Default)]
pub struct Presence {
    pub(super) hull: Hull,
    /// Steps in which it has moved since it entered the tree.
    pub(super) age: u32,
    /// The bodies that it passes through.
    pub(super) exceptions: Vec<InstanceId>,
    complaint: Complaint,
}

/// The node as it was before a move.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub probe: Probe,
    pub rules: Rules,
    transform: Transform3D,
    velocity: Vector3,
    facing: Vec3,
    teleported: bool,
}

impl Reading {
    /// Gives the node the motor's result. Scripts may run, so the caller holds no borrow.
    pub fn apply(&self, body: Gd<CombatCharacterBody>, motor: &Motor) {
        let mut node = body.upcast::<CharacterBody3D>();
        if motor.velocity.engine() != self.velocity {
            node.set_velocity(motor.velocity.engine());
        }
        let transform =
            Transform3D::new(turned(self.transform.basis, self.facing, motor.facing.now), motor.position.engine());
        if transform != self.transform && transform.is_finite() {
            node.set_global_transform(transform);
        }
        if self.teleported && node.is_instance_valid() {
            node.reset_physics_interpolation();
        }
    }
}

/// Turns a basis about +Y. Rounding is kept from adding up to a change of scale.
fn turned(basis: Basis, from: Vec3, to: Vec3) -> Basis {
    if from == to {
        return basis;
    }
    let [x, y, z] = (Basis::from_axis_angle(Vector3::UP, Facing::angle(from, to)) * basis).to_cols();
    let y = if basis.col_b().x == 0.0 && basis.col_b().z == 0.0 { basis.col_b() } else { y };
    let even = |axis: Vector3| {
        let ratio = y.length() / axis.length();
        if (ratio - 1.0).abs() < 1e-4 { axis * ratio } else { axis }
    };
    Basis::from_cols(even(x), y, even(z))
}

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
                let touching = stage::displace(&world, this, displacement.glam());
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
    fn get_facing(&self) -> Vector3 {
        self.facing().engine()
    }

    /// Turns at once to look along `direction`, in world space. One with no horizontal part changes nothing.
    #[func(gd_self)]
    pub fn face(mut this: Gd<Self>, direction: Vector3) {
        if !direction.is_finite() {
            return report(this.upcast_ref(), &format!("face() cannot look along {direction}. Pass a finite vector."));
        }
        let Some(direction) = Facing::level(direction.glam()) else { return };
        let (mut transform, facing) = (this.bind().placement(), this.bind().facing());
        transform.basis = turned(transform.basis, facing, direction);
        this.bind_mut().motor.facing = Facing::towards(direction);
        let mut node = this.upcast::<Node3D>();
        if node.is_inside_tree() { node.set_global_transform(transform) } else { node.set_transform(transform) }
    }

    /// Shoves it. The horizontal part of `velocity` dies away over an eighth of its length in metres, and the vertical
    /// part launches it.
    #[func(rename = knock)]
    fn knock_by(&mut self, velocity: Vector3) {
        if velocity.is_finite() {
            self.knock(velocity.glam());
        } else {
            report(&self.base(), &format!("knock() cannot push by {velocity}. Pass a finite vector."));
        }
    }

    /// Whether sprint is held, allowed, and has a direction.
    #[func]
    pub fn is_sprinting(&self) -> bool {
        self.motor.sprinting
    }

    /// Metres a second at which it was falling when it last landed.
    #[func]
    fn get_landing_speed(&self) -> f32 {
        self.motor.landing_speed
    }
}

impl CombatCharacterBody {
    pub fn press_jump(&mut self) {
        self.motor.press_jump();
    }

    pub fn set_sprinting(&mut self, held: bool) {
        self.motor.wants_sprint = held;
    }

    pub fn knock(&mut self, velocity: Vec3) {
        self.motor.velocity = self.base().get_velocity().glam();
        self.motor.knock(velocity);
        let velocity = self.motor.velocity.engine();
        self.base_mut().set_velocity(velocity);
    }

    pub fn facing(&self) -> Vec3 {
        self.facing_of(self.placement().basis)
    }

    /// Where it last meant to move, unless a script has turned it since.
    pub fn last_direction(&self) -> Vec3 {
        let mut facing = self.motor.facing;
        facing.observe(self.facing());
        facing.last_direction
    }

    /// Of its shapes, in world metres. 0 if it has none.
    pub fn radius(&self) -> f32 {
        let known = self.presence.hull.radius;
        if known > 0.0 { known } else { Hull::of(&self.base(), self.placement().basis).radius }
    }

    pub(super) fn enter_traffic(&mut self, world: &World) {
        (self.presence.hull, self.presence.age) = (Hull::default(), 0);
        world.traffic.borrow_mut().add(self.base().get_rid());
    }

    pub(super) fn leave_traffic(&mut self, world: &World) {
        // A pooled body comes back at rest. One that is reparented in mid-air just starts its fall again.
        self.motor = Motor::default();
        self.base_mut().set_velocity(Vector3::ZERO);
        world.traffic.borrow_mut().remove(self.base().get_rid());
    }

    fn is_out_of_space(&self) -> bool {
        let node = self.base();
        !node.can_process() && PhysicsServer3D::singleton().body_get_space(node.get_rid()).is_invalid()
    }

    fn placement(&self) -> Transform3D {
        let node = self.base();
        if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() }
    }

    fn facing_of(&self, basis: Basis) -> Vec3 {
        let ahead = basis.col_c().glam() * if self.front == Self::FRONT_PLUS_Z { 1.0 } else { -1.0 };
        Facing::level(ahead).unwrap_or(self.motor.facing.now)
    }

    /// Reads the node into the motor. None if its transform cannot be moved.
    pub(super) fn read(&mut self) -> Option<Reading> {
        let node = self.base().clone();
        let transform = node.get_global_transform();
        if !transform.is_finite() || transform.basis.determinant().abs() < 1e-12 {
            return None;
        }
        let velocity = node.get_velocity();
        if !velocity.is_finite() || !self.move_intent.is_finite() {
            let problem = "velocity or move_intent is not finite, so it counts as zero. Check the script that sets it.";
            self.presence.complaint.raise(&node, problem);
        }
        if self.presence.hull.radius == 0.0 {
            self.presence.hull = Hull::of(&node, transform.basis);
        }
        let facing = self.facing_of(transform.basis);
        let teleported = self.motor.observe(transform.origin.glam(), facing, velocity.glam()) > LEAP;
        let margin = amount(node.get_safe_margin()).clamp(1e-4, 1.0);
        let rules = Rules {
            floor_max_angle: amount(node.get_floor_max_angle()).min(std::f32::consts::FRAC_PI_2),
            snap_length: amount(node.get_floor_snap_length()).min(100.0),
            step_offset: amount(self.step_offset).min(100.0),
            margin,
            sole: (transform.basis * self.presence.hull.base).y,
            on_leave: match node.get_platform_on_leave() {
                PlatformOnLeave::ADD_VELOCITY => OnLeave::Keep,
                PlatformOnLeave::ADD_UPWARD_VELOCITY => OnLeave::KeepUnlessDownward,
                _ => OnLeave::Drop,
            },
        };
        let (mask, platform_layers) = (node.get_collision_mask(), node.get_platform_floor_layers());
        let probe = Probe { rid: node.get_rid(), basis: transform.basis, margin, mask, platform_layers };
        Some(Reading { probe, rules, transform, velocity, facing, teleported })
    }

    pub(super) fn grow_older(&mut self) {
        self.presence.age = self.presence.age.wrapping_add(1);
        if self.presence.age.is_multiple_of(HULL_STEPS) {
            self.presence.hull = Hull::default();
        }
    }

    /// Godot Physics works out a body's gravity only in a step for which it was given a transform.
    pub(super) fn refresh_gravity(&self, reading: &Reading) {
        let due = self.presence.age <= NEW_STEPS || self.presence.age.is_multiple_of(HULL_STEPS);
        if due && self.motor.position_delta == Vec3::ZERO {
            let transform = reading.transform.to_variant();
            PhysicsServer3D::singleton().body_set_state(reading.probe.rid, BodyState::TRANSFORM, &transform);
        }
    }

    /// Its place in the crowd when it is at `transform`, if it has one.
    pub(super) fn member(&self, transform: Transform3D, stride: Vec3) -> Option<Member> {
        let node = self.base();
        let known = self.presence.hull;
        let hull = if known.radius > 0.0 { known } else { Hull::of(&node, transform.basis) };
        (self.steering.solid && hull.radius > 0.0 && transform.is_finite()).then(|| Member {
            id: id_of(node.instance_id()),
            feet: (transform * hull.base).glam(),
            radius: hull.radius,
            height: hull.height,
            layer: node.get_collision_layer(),
            mask: node.get_collision_mask(),
            stride,
            yields: self.moves_itself(),
            on_floor: self.motor.is_on_floor(),
        })
    }

    pub(super) fn moves_itself(&self) -> bool {
        self.auto_move && !self.steering.frozen
    }

    /// The metres that it means to move in this step.
    pub(super) fn plan(&mut self, delta: f32) -> Vec3 {
        let gravity = if self.presence.age < NEW_STEPS { project_gravity() } else { self.base().get_gravity() };
        let tuning = Tuning {
            run_speed: amount(self.run_speed),
            sprint_speed: amount(self.sprint_speed),
            strafe_speed: amount(self.strafe_speed),
            acceleration: amount(self.acceleration),
            braking: amount(self.braking),
            air_control: amount(self.air_control).min(1.0),
            turn_rate: amount(self.turn_speed),
            jump_height: amount(self.jump_height),
            coyote_time: amount(self.coyote_time),
            jump_buffer_time: amount(self.jump_buffer_time),
            max_fall_speed: amount(self.max_fall_speed),
        };
        let gravity = gravity.glam() * amount(self.gravity_scale);
        self.motor.plan(&tuning, &self.steering, self.move_intent.glam(), gravity, delta)
    }
}

fn project_gravity() -> Vector3 {
    let settings = ProjectSettings::singleton();
    let direction: Vector3 = settings.get_setting("physics/3d/default_gravity_vector").try_to().unwrap_or_default();
    direction * settings.get_setting("physics/3d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default()
}
