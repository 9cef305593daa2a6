use godot::classes::notify::Node3DNotification;
use godot::classes::{CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use melee_core::movement::{Locomotion, Motor, Steering, Tuning};

use super::moving::Presence;
use crate::support::report;
use crate::world::Membership;

/// A fighter. Players and enemies are the same body, driven through [member move_intent] and [method request].
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody3D)]
pub struct CombatCharacterBody {
    /// The way that the model looks when the body is not rotated.
    #[export(enum = (MinusZ = 0, PlusZ = 1))]
    pub front: i32,

    #[export_group(name = "Movement")]
    /// The body walks, falls and turns by itself. Turn it off to move it only with [method move].
    #[export]
    #[init(val = true)]
    pub auto_move: bool,
    /// Speed at a full [member move_intent].
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.run_speed)]
    pub run_speed: f32,
    /// Speed while sprint is held.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.sprint_speed)]
    pub sprint_speed: f32,
    /// Speed while it faces a target.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.strafe_speed)]
    pub strafe_speed: f32,
    /// How quickly it gains speed and changes course on the ground.
    #[export(range = (0.0, 200.0, 0.5, or_greater, suffix = "m/s²"))]
    #[init(val = Tuning::DEFAULT.acceleration)]
    pub acceleration: f32,
    /// How quickly it stops on the ground.
    #[export(range = (0.0, 200.0, 0.5, or_greater, suffix = "m/s²"))]
    #[init(val = Tuning::DEFAULT.braking)]
    pub braking: f32,
    /// How quickly it turns.
    #[export(range = (0.0, 1800.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[init(val = Tuning::DEFAULT.turn_rate)]
    pub turn_rate: f32,
    /// The highest step that it walks up, and follows down.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    pub step_offset: f32,

    #[export_group(name = "Jumping")]
    /// How high a jump goes, whatever the gravity. At 0 it cannot jump.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.jump_height)]
    pub jump_height: f32,
    /// Multiplies the gravity of the project and of areas. More makes a jump quicker.
    #[export(range = (0.0, 5.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub gravity_scale: f32,
    /// The share of [member acceleration] that it has in the air.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Tuning::DEFAULT.air_control)]
    pub air_control: f32,
    /// How long after walking off an edge it can still jump.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.coyote_time)]
    pub coyote_time: f32,
    /// How long a press of jump waits for the ground.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_buffer)]
    pub jump_buffer: f32,
    /// Gravity adds no speed beyond this.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.max_fall_speed)]
    pub max_fall_speed: f32,

    /// Where to walk, in world space. Its length, up to 1, is the share of full speed. It holds until changed.
    #[var]
    pub move_intent: Vector3,
    /// What the legs are doing: one of the `LOCOMOTION_` constants.
    #[var(get, no_set)]
    locomotion: PhantomVar<i32>,

    /// Written before each step's movement.
    pub steering: Steering,
    pub motor: Motor,
    pub(super) presence: Presence,
    pub membership: Membership,
    base: Base<CharacterBody3D>,
}

#[godot_api]
impl CombatCharacterBody {
    /// [method move] met a wall or another fighter.
    #[constant]
    pub const COLLISION_SIDES: i32 = 1;
    /// [method move] met a ceiling.
    #[constant]
    pub const COLLISION_UP: i32 = 2;
    /// [method move] ended on the floor.
    #[constant]
    pub const COLLISION_DOWN: i32 = 4;

    /// The model looks along -Z, as Godot's cameras do.
    #[constant]
    pub const FRONT_MINUS_Z: i32 = 0;
    /// The model looks along +Z, as most glTF models do.
    #[constant]
    pub const FRONT_PLUS_Z: i32 = 1;

    /// Standing on the floor.
    #[constant]
    const LOCOMOTION_IDLE: i32 = Locomotion::Idle as i32;
    /// Walking, running or sprinting on the floor.
    #[constant]
    const LOCOMOTION_RUN: i32 = Locomotion::Run as i32;
    /// Rising in a jump, until its clip ends or the apex.
    #[constant]
    const LOCOMOTION_JUMP_IN: i32 = Locomotion::JumpIn as i32;
    /// In the air otherwise.
    #[constant]
    const LOCOMOTION_FALL: i32 = Locomotion::Fall as i32;
    /// Back on the floor, until the landing clip ends or it moves.
    #[constant]
    const LOCOMOTION_LANDING: i32 = Locomotion::Landing as i32;

    /// [member locomotion] changed.
    #[signal]
    fn locomotion_changed(previous: i32, current: i32);
    /// It jumped.
    #[signal]
    fn jumped();
    /// It came down on the floor. [method get_landing_speed] says how hard.
    #[signal]
    fn landed();

    /// Presses an action: `&"jump"` or `&"sprint"`.
    #[func]
    fn request(&mut self, action: StringName) {
        match action.to_string().as_str() {
            "jump" => self.press_jump(),
            "sprint" => self.set_sprinting(true),
            _ => report(&self.base(), &format!("there is no action \"{action}\". Request \"jump\" or \"sprint\".")),
        }
    }

    /// Lets go of an action that is held.
    #[func]
    fn release(&mut self, action: StringName) {
        if action == "sprint" {
            self.set_sprinting(false);
        }
    }

    #[func]
    fn get_locomotion(&self) -> i32 {
        self.motor.gait.state as i32
    }
}

#[godot_api]
impl ICharacterBody3D for CombatCharacterBody {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    world.bodies.add(&this);
                    self.enter_traffic(&world);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.bodies.remove(self.base().instance_id());
                    self.leave_traffic(&world);
                }
            }
            _ => {}
        }
    }
}
