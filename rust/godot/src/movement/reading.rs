//! How a move reads a body's node, and writes its result back.

use glam::Vec3;
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use melee_core::movement::{Facing, Member, Motor, OnLeave, Rules, Tuning};

use super::CombatCharacterBody;
use super::hull::Hull;
use super::legs::Legs;
use super::scenery::Probe;
use crate::support::{NodeRef, ToEngine, ToGlam, amount, id_of};

/// Steps between readings of the shapes and areas, which give no sign when they change.
const HULL_STEPS: u32 = 16;
/// Steps before the physics server can be trusted to know a new body's gravity.
const NEW_STEPS: u32 = 2;
/// Metres beyond which a teleport is not interpolated.
const LEAP: f32 = 1.0;

/// The node as it was before a move.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub probe: Probe,
    pub rules: Rules,
    transform: Transform3D,
    velocity: Vector3,
    facing: Vec3,
    /// Metres by which it was moved from outside.
    pub displaced: Vec3,
    pub push_force: f32,
}

impl Reading {
    /// Gives the node the motor's result. Scripts may run, so the caller holds no borrow.
    pub fn apply(&self, body: NodeRef<CombatCharacterBody>, motor: &Motor) {
        if let Some(mut node) = (motor.velocity.engine() != self.velocity).then(|| body.in_tree()).flatten() {
            node.set_velocity(motor.velocity.engine());
        }
        let transform =
            Transform3D::new(turned(self.transform.basis, self.facing, motor.facing.now), motor.position.engine());
        if let Some(mut node) = (transform != self.transform && transform.is_finite()).then(|| body.in_tree()).flatten()
        {
            node.set_global_transform(transform);
        }
        if let Some(mut node) = (self.displaced.length() > LEAP).then(|| body.in_tree()).flatten() {
            node.reset_physics_interpolation();
        }
    }
}

/// Turns a basis about +Y. Rounding is kept from adding up to a change of scale.
pub(super) fn turned(basis: Basis, from: Vec3, to: Vec3) -> Basis {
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

impl Legs {
    pub(super) fn grow_older(&mut self) {
        self.age = self.age.wrapping_add(1);
        if self.age.is_multiple_of(HULL_STEPS) {
            self.hull = Hull::default();
        }
    }

    /// Godot Physics works out a body's gravity only in a step for which it was given a transform.
    pub(super) fn refresh_gravity(&self, reading: &Reading) {
        let due = self.age <= NEW_STEPS || self.age.is_multiple_of(HULL_STEPS);
        if due && self.motor.position_delta == Vec3::ZERO {
            let transform = reading.transform.to_variant();
            PhysicsServer3D::singleton().body_set_state(reading.probe.rid, BodyState::TRANSFORM, &transform);
        }
    }
}

impl CombatCharacterBody {
    /// Reads the node into the motor. None if its transform cannot be moved.
    pub(super) fn read(&self, node: &CharacterBody3D, legs: &mut Legs) -> Option<Reading> {
        let transform = node.get_global_transform();
        if !transform.is_finite() || transform.basis.determinant().abs() < 1e-12 {
            return None;
        }
        let velocity = node.get_velocity();
        if !velocity.is_finite() || !self.move_intent.is_finite() {
            let problem = "velocity or move_intent is not finite, so it counts as zero. Check the script that sets it.";
            legs.complaint.raise(node, problem);
        }
        if legs.hull.radius == 0.0 {
            legs.hull = Hull::of(node, transform.basis);
            legs.reach = (transform.basis * legs.hull.base).length() + legs.hull.height.max(legs.hull.radius);
        }
        let facing = self.facing_of(transform.basis, &legs.motor);
        let displaced = legs.motor.observe(transform.origin.glam(), facing, velocity.glam());
        legs.displaced += displaced.as_dvec3();
        let margin = amount(node.get_safe_margin()).clamp(1e-4, 1.0);
        // By name, since the typed getter panics on a number that is not in the enum.
        let on_leave = legs.on_leave_name.get_or_init(|| "platform_on_leave".into());
        let rules = Rules {
            floor_max_angle: amount(node.get_floor_max_angle()).min(std::f32::consts::FRAC_PI_2),
            snap_length: amount(node.get_floor_snap_length()).min(100.0),
            step_offset: amount(self.step_offset).min(100.0),
            margin,
            sole: (transform.basis * legs.hull.base).y,
            radius: legs.hull.radius,
            on_leave: match node.get(on_leave).try_to() {
                Ok(PlatformOnLeave::ADD_VELOCITY) => OnLeave::Keep,
                Ok(PlatformOnLeave::ADD_UPWARD_VELOCITY) => OnLeave::KeepUnlessDownward,
                _ => OnLeave::Drop,
            },
        };
        let (mask, platform_layers) = (node.get_collision_mask(), node.get_platform_floor_layers());
        let push_force = amount(self.push_force);
        let probe = Probe {
            rid: node.get_rid(),
            basis: transform.basis,
            margin,
            mask,
            platform_layers,
            pushes: push_force > 0.0,
        };
        Some(Reading { probe, rules, transform, velocity, facing, displaced, push_force })
    }

    /// Its place in the crowd when it is at `transform`, if it has one.
    pub(super) fn member(&self, node: &Gd<Self>, legs: &Legs, transform: Transform3D, stride: Vec3) -> Option<Member> {
        let known = legs.hull;
        let hull = if known.radius > 0.0 { known } else { Hull::of(node, transform.basis) };
        (legs.steering.solid && hull.radius > 0.0 && transform.is_finite()).then(|| Member {
            id: id_of(node.instance_id_unchecked()),
            feet: (transform * hull.base).glam(),
            radius: hull.radius,
            height: hull.height,
            layer: node.get_collision_layer(),
            mask: node.get_collision_mask(),
            stride,
            yields: self.moves_itself(legs),
            on_floor: legs.motor.is_on_floor(),
        })
    }

    pub(super) fn moves_itself(&self, legs: &Legs) -> bool {
        self.auto_move && !legs.steering.frozen
    }

    /// The metres that it means to move in this step.
    pub(super) fn plan(&self, node: &CharacterBody3D, legs: &mut Legs, delta: f32) -> Vec3 {
        let gravity = if legs.age < NEW_STEPS { project_gravity() } else { node.get_gravity() };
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
        legs.motor.plan(&tuning, &legs.steering, self.move_intent.glam(), gravity, delta)
    }
}

fn project_gravity() -> Vector3 {
    let settings = ProjectSettings::singleton();
    let direction: Vector3 = settings.get_setting("physics/3d/default_gravity_vector").try_to().unwrap_or_default();
    direction * settings.get_setting("physics/3d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default()
}
