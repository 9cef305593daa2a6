use std::cell::RefCell;

use crate::glue::choices;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationLibrary, AnimationMixer, CharacterBody3D, ICharacterBody3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::movement::{Front, Locomotion, Tuning};
use melee_core::sim::{Body, Intent, Seat};

use super::body_actions::CombatCharacterBodyAction;
use super::body_collisions::Collisions;
use super::combat_move::CombatMove;
use super::hit::CombatHit;
use super::inspector::inspect;
use super::status::CombatStatus;
use super::warnings::warnings;
use super::weapon::MeleeWeapon;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, keep_unsaved, look_up, may_pause, name_of, string_name};
use crate::world::Membership;

/// A fighter. Players and enemies are the same body, driven through [member move_intent] and [method request].
#[derive(GodotClass)]
#[class(tool, init, base = CharacterBody3D)]
pub struct CombatCharacterBody {
    /// The way that the model looks when the body is not rotated.
    #[export(enum = (MinusZ = 1, PlusZ = 2))]
    #[init(val = CombatCharacterBody::FRONT_MINUS_Z)]
    #[var(get, set)]
    pub front: CombatCharacterBodyFront,
    /// The weapon in hand. Left empty, it starts as the first that has a moveset. Setting it to null
    /// in a running game puts the weapon away.
    #[export]
    #[var(get, set)]
    weapon: PhantomVar<Option<Gd<MeleeWeapon>>>,
    /// Where [method pick_up] puts a weapon. Left empty, it is where the first weapon is.
    #[export]
    pub weapon_socket: NodeRef<Node3D>,

    #[export_group(name = "Movement")]
    /// The body walks, falls and turns by itself. Turn it off to move it only with [method move].
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub auto_move: bool,
    /// Speed at a full [member move_intent].
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.run_speed)]
    #[var(set)]
    pub run_speed: f32,
    /// Speed while sprint is held.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.sprint_speed)]
    #[var(set)]
    pub sprint_speed: f32,
    /// Stamina that sprinting takes. A fighter that runs out cannot sprint until it has a quarter back.
    #[export(range = (0.0, 100.0, 1.0, or_greater, suffix = "/s"))]
    #[var(set)]
    pub sprint_stamina_cost: f32,
    /// Speed while it faces a target.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.strafe_speed)]
    #[var(set)]
    pub strafe_speed: f32,
    /// How quickly it gains speed and changes course on the ground.
    #[export(range = (0.0, 200.0, 0.5, or_greater, suffix = "m/s²"))]
    #[init(val = Tuning::DEFAULT.acceleration)]
    #[var(set)]
    pub acceleration: f32,
    /// How quickly it stops on the ground.
    #[export(range = (0.0, 200.0, 0.5, or_greater, suffix = "m/s²"))]
    #[init(val = Tuning::DEFAULT.braking)]
    #[var(set)]
    pub braking: f32,
    /// How quickly it turns.
    #[export(range = (0.0, 1800.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[init(val = Tuning::DEFAULT.turn_rate)]
    #[var(set)]
    pub turn_speed: f32,
    /// The highest step that it walks up, and follows down.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.3)]
    #[var(set)]
    pub step_offset: f32,
    /// How hard it pushes the rigid bodies that it walks into. 500 slides about 50 kg. At 0 they stop it like walls.
    #[export(range = (0.0, 2000.0, 10.0, or_greater, suffix = "N"))]
    #[var(set)]
    pub push_force: f32,

    #[export_group(name = "Jumping")]
    /// How high a jump goes, whatever the gravity. At 0 it cannot jump.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = Tuning::DEFAULT.jump_height)]
    #[var(set)]
    pub jump_height: f32,
    /// Multiplies the gravity of the project and of areas. More makes a jump quicker.
    #[export(range = (0.0, 5.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub gravity_scale: f32,
    /// The share of [member acceleration] that it has in the air.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Tuning::DEFAULT.air_control)]
    #[var(set)]
    pub air_control: f32,
    /// How long after walking off an edge it can still jump.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.coyote_time)]
    #[var(set)]
    pub coyote_time: f32,
    /// How long a press of jump waits for the ground.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[init(val = Tuning::DEFAULT.jump_buffer_time)]
    #[var(set)]
    pub jump_buffer_time: f32,
    /// Gravity adds no speed beyond this.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m/s"))]
    #[init(val = Tuning::DEFAULT.max_fall_speed)]
    #[var(set)]
    pub max_fall_speed: f32,

    #[export_group(name = "Combat")]
    /// Multiplies the speed of every attack.
    #[export(range = (0.05, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub attack_speed_scale: f32,
    /// Multiplies the speed of all that this fighter does: its actions, its walking and its falling.
    #[export(range = (0.01, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub time_scale: f32,
    /// How long both fighters freeze when this one lands a blow.
    #[export(range = (0.0, 0.3, 0.005, or_greater, suffix = "s"))]
    #[init(val = 0.06)]
    #[var(set)]
    pub hit_stop_time: f32,
    /// A hit that deals this much damage plays a knockback instead of a flinch.
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[init(val = 30.0)]
    #[var(set)]
    pub knockback_threshold: f32,
    /// The least speed at which a knockback throws it.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 6.0)]
    #[var(set)]
    pub knockback_speed: f32,
    /// What each blow that it takes in the air leaves of the next one's lift and hang time. Below a quarter, it drops.
    #[export(range = (0.0, 0.95, 0.01))]
    #[init(val = 0.85)]
    #[var(set)]
    pub juggle_decay: f32,
    /// How far it bends at the waist to strike a target that is higher or lower. At 0 its swings stay level.
    #[export(range = (0.0, 90.0, 1.0, degrees))]
    #[init(val = 35.0)]
    #[var(set)]
    pub max_tilt_degrees: f32,
    /// On death, a model with physical bones under a `PhysicalBoneSimulator3D` goes limp.
    #[export]
    #[init(val = true)]
    pub use_ragdoll: bool,

    #[export_group(name = "Dodge")]
    /// How far a dodge goes.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 3.0)]
    #[var(set)]
    pub dodge_distance: f32,
    /// When the fighter has control again, in clip seconds. At 0 it is the end of the clip.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    #[var(set)]
    pub dodge_duration: f64,
    /// When hits start to pass through, in clip seconds.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.0)]
    #[var(set)]
    pub dodge_invulnerable_start: f64,
    /// When hits hurt again, in clip seconds.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.35)]
    #[var(set)]
    pub dodge_invulnerable_end: f64,
    /// Stamina that a dodge takes.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = 15.0)]
    #[var(set)]
    pub dodge_stamina_cost: f32,
    /// How often it can dodge between two landings. It does not fall meanwhile.
    #[export(range = (0.0, 5.0, 1.0, or_greater))]
    #[var(set)]
    pub dodge_air_count: i64,
    /// A dodge that a blow meets within this time of its becoming invulnerable is perfect, and opens a counter attack.
    #[export(range = (0.0, 0.5, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    pub dodge_perfect_time: f64,
    /// What a perfect dodge gives the attacker, such as a status that slows it.
    #[export]
    #[var(set)]
    pub dodge_perfect_status: Option<Gd<CombatStatus>>,

    #[export_group(name = "Animation")]
    /// The player or tree that shows the clips. The body advances it. Left empty, it is found under the body.
    #[export]
    #[var(set)]
    pub animation_mixer: NodeRef<AnimationMixer>,
    /// More clips for the model's player, which has them under the library's `resource_name`. A reimport of the model
    /// would drop a library that only the player held.
    #[export]
    pub clip_library: Option<Gd<AnimationLibrary>>,
    /// Attacks, dodges, reactions and performances carry the body as their root bone moves.
    #[export]
    #[var(set)]
    pub use_root_motion: bool,
    /// The cross-fade between locomotion clips, and into the guard.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.1)]
    #[var(set)]
    pub locomotion_blend_time: f32,
    /// The cross-fade into an attack or another action.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.05)]
    #[var(set)]
    pub action_blend_in_time: f32,
    /// The cross-fade from an action back to locomotion.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.1)]
    #[var(set)]
    pub action_blend_out_time: f32,
    /// The cross-fade out of a recovery that the fighter walks away from.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    #[var(set)]
    pub walk_off_blend_time: f32,

    #[export_group(name = "Locomotion Clips")]
    /// Standing. Any action without a clip shows this too.
    #[export]
    #[var(set)]
    pub idle_animation: StringName,
    /// Moving at [member run_speed].
    #[export]
    #[var(set)]
    pub run_animation: StringName,
    /// Moving at [member strafe_speed], slowly or toward a target. Left empty, it runs.
    #[export]
    #[var(set)]
    pub walk_animation: StringName,
    /// Moving at [member sprint_speed]. Left empty, it runs faster.
    #[export]
    #[var(set)]
    pub sprint_animation: StringName,
    /// Backing away from a target. Left empty, it walks or runs.
    #[export]
    #[var(set)]
    pub walk_back_animation: StringName,
    /// Stepping left round a target. Left empty, it walks or runs.
    #[export]
    #[var(set)]
    pub strafe_left_animation: StringName,
    /// Stepping right round a target. Left empty, it walks or runs.
    #[export]
    #[var(set)]
    pub strafe_right_animation: StringName,
    /// Taking off. Left empty, it shows the fall.
    #[export]
    #[var(set)]
    pub jump_animation: StringName,
    /// In the air. Left empty, it holds the end of the jump.
    #[export]
    #[var(set)]
    pub fall_animation: StringName,
    /// Landing. It may be left empty.
    #[export]
    #[var(set)]
    pub landing_animation: StringName,

    #[export_group(name = "Clip Speeds", prefix = "clip_speed_")]
    /// The ground speed at which [member run_animation] keeps its planted feet still. At 0 it is [member run_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_run: f32,
    /// The ground speed at which [member walk_animation] keeps its planted feet still. At 0 it is [member strafe_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_walk: f32,
    /// The ground speed at which [member sprint_animation] keeps its planted feet still. At 0 it is [member sprint_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_sprint: f32,
    /// The ground speed at which [member walk_back_animation] keeps its planted feet still. At 0 it is [member strafe_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_walk_back: f32,
    /// The ground speed at which [member strafe_left_animation] keeps its planted feet still. At 0 it is [member strafe_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_strafe_left: f32,
    /// The ground speed at which [member strafe_right_animation] keeps its planted feet still. At 0 it is [member strafe_speed].
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m/s"))]
    #[var(set)]
    pub clip_speed_strafe_right: f32,

    #[export_group(name = "Action Clips")]
    /// Dodging. The body turns to where it goes. In first person it shows a gait instead.
    #[export]
    #[var(set)]
    pub dodge_animation: StringName,
    /// Holding the guard.
    #[export]
    #[var(set)]
    pub guard_animation: StringName,
    /// Blocking a hit. The fighter cannot act until it ends. Left empty, it shows the guard.
    #[export]
    #[var(set)]
    pub guard_hit_animation: StringName,
    /// Parrying. Left empty, it shows the block.
    #[export]
    #[var(set)]
    pub parry_animation: StringName,
    /// Helpless after a broken guard. Left empty, it shows the knockback or the hit.
    #[export]
    #[var(set)]
    pub guard_break_animation: StringName,
    /// Flinching from a hit.
    #[export]
    #[var(set)]
    pub hit_animation: StringName,
    /// Flinching from a hit from behind. Left empty, it shows the plain hit.
    #[export]
    #[var(set)]
    pub hit_back_animation: StringName,
    /// Flinching from a hit from the left. Left empty, it shows the plain hit.
    #[export]
    #[var(set)]
    pub hit_left_animation: StringName,
    /// Flinching from a hit from the right. Left empty, it shows the plain hit.
    #[export]
    #[var(set)]
    pub hit_right_animation: StringName,
    /// Thrown by a heavy hit. Left empty, it shows the hit.
    #[export]
    #[var(set)]
    pub knockback_animation: StringName,
    /// Thrown by a heavy hit from behind. Left empty, it shows the hit from behind, or else the knockback.
    #[export]
    #[var(set)]
    pub knockback_back_animation: StringName,
    /// Parried, or bounced off a wall. Left empty, it shows the knockback or the hit.
    #[export]
    #[var(set)]
    pub recoil_animation: StringName,
    /// Thrown into the air. Its last pose is held until it lands. Left empty, it shows the start of the knockdown.
    #[export]
    #[var(set)]
    pub launch_animation: StringName,
    /// Falling to the ground. Its last pose is held while it lies. Left empty, it shows the knockback or the hit.
    #[export]
    #[var(set)]
    pub knockdown_animation: StringName,
    /// Getting up from there. It may be left empty.
    #[export]
    #[var(set)]
    pub get_up_animation: StringName,
    /// Dying. Its last pose is held.
    #[export]
    #[var(set)]
    pub death_animation: StringName,

    /// Beyond this distance from every player it moves and thinks half as often, and beyond twice this a quarter.
    /// Beyond four times this it moves an eighth as often. It is animated less or not at all, and its hits stay exact.
    /// At 0 it keeps full detail.
    #[export_group(name = "Detail", prefix = "detail_")]
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[var(set)]
    pub detail_distance: f32,
    /// It counts as a player for others' detail. One with a [CombatPlayerInput] always does.
    #[export]
    #[var(set)]
    pub detail_focus: bool,
    /// It is posed as often off screen as on it, for a script that follows its bones. Hits do not need this.
    #[export]
    #[var(set)]
    pub detail_off_screen: bool,

    /// 0 in full detail, and 1 or 2 beyond [member detail_distance].
    #[var(get, no_set)]
    detail_level: PhantomVar<i32>,
    /// The fighter faces this node, strafes round it and lunges at it. It comes before a [LockOnComponent].
    #[var(get, set)]
    aim_target: PhantomVar<Option<Gd<Node3D>>>,
    /// A name of your own, which a move can set and a [CombatCondition] can ask for. It starts empty.
    #[var(get, set)]
    stance: PhantomVar<StringName>,
    /// What the fighter is doing: one of the `ACTION_` constants.
    #[var(get, no_set)]
    action: PhantomVar<CombatCharacterBodyAction>,
    /// Where to walk, in world space. Its length, up to 1, is the share of full speed. It holds until changed.
    #[var(get, set)]
    move_intent: PhantomVar<Vector3>,
    /// What the legs are doing: one of the `LOCOMOTION_` constants.
    #[var(get, no_set)]
    locomotion: PhantomVar<CombatCharacterBodyLocomotion>,

    /// A script has put its weapon away.
    pub unarmed: bool,
    /// Its ragdoll was started by its death.
    pub limp: std::cell::Cell<bool>,
    pub(super) collisions: RefCell<Collisions>,
    pub seat: Seat<Body>,
    pub membership: Membership,
    base: Base<CharacterBody3D>,
}

choices! {
    CombatCharacterBody.Front for front {
        /// The model looks along -Z, as Godot's cameras do.
        FRONT_MINUS_Z = Front::MinusZ as i32,
        /// The model looks along +Z, as most glTF models do.
        FRONT_PLUS_Z = Front::PlusZ as i32,
    }
}

choices! {
    CombatCharacterBody.Locomotion {
        /// Standing on the floor.
        LOCOMOTION_IDLE = Locomotion::Idle as i32,
        /// Walking, running or sprinting on the floor.
        LOCOMOTION_RUN = Locomotion::Run as i32,
        /// Rising in a jump, until its clip ends or the apex.
        LOCOMOTION_JUMP = Locomotion::Jump as i32,
        /// In the air otherwise.
        LOCOMOTION_FALL = Locomotion::Fall as i32,
        /// Back on the floor, until the landing clip ends or it moves.
        LOCOMOTION_LANDING = Locomotion::Landing as i32,
    }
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

    /// [member locomotion] changed.
    #[signal]
    fn locomotion_changed(previous: CombatCharacterBodyLocomotion, current: CombatCharacterBodyLocomotion);
    /// It jumped.
    #[signal]
    fn jumped();
    /// It came down on the floor. [method get_landing_speed] says how hard.
    #[signal]
    fn landed();

    /// [member action] changed.
    #[signal]
    fn action_changed(previous: CombatCharacterBodyAction, current: CombatCharacterBodyAction);
    /// An attack began.
    #[signal]
    fn attack_started(combat_move: Gd<CombatMove>);
    /// The attack phase ended with nothing to follow it, and the recovery plays.
    #[signal]
    fn recovery_started(combat_move: Gd<CombatMove>);
    /// An attack ended, for whatever reason. It comes once after each [signal attack_started].
    #[signal]
    fn attack_finished();
    /// A hit passed through its dodge. It comes once for each strike.
    #[signal]
    fn dodged(hit: Gd<CombatHit>);
    /// A clip of [method perform] ended, or one of a draw, a boss's phase or a finisher's victim. It is not `completed` if it was interrupted.
    #[signal]
    fn performance_finished(animation: StringName, completed: bool);
    /// [member weapon] changed. Either may be null.
    #[signal]
    fn weapon_changed(previous: Option<Gd<MeleeWeapon>>, current: Option<Gd<MeleeWeapon>>);

    #[func]
    pub fn get_weapon(&self) -> Option<Gd<MeleeWeapon>> {
        look_up(self.seat.read(|body| body.wanted_weapon)?)
    }

    #[func]
    fn set_weapon(&mut self, mut weapon: Option<Gd<MeleeWeapon>>) {
        self.unarmed = weapon.is_none() && self.get_weapon().is_some() && self.seat.is_taken();
        weapon.iter_mut().for_each(|weapon| weapon.bind_mut().take_in_hand());
        self.order(Intent::Wield(weapon.map(|weapon| weapon.id())));
    }

    #[func]
    fn get_aim_target(&self) -> Option<Gd<Node3D>> {
        look_up(self.seat.read(|body| body.aim_target)?)
    }

    #[func]
    fn set_aim_target(&mut self, target: Option<Gd<Node3D>>) {
        self.order(Intent::Aim(target.map(|target| target.id())));
    }

    #[func]
    fn get_move_intent(&self) -> Vector3 {
        self.seat.read(|body| body.intent).engine()
    }

    #[func]
    fn set_move_intent(&mut self, intent: Vector3) {
        self.order(Intent::Walk(intent.glam()));
    }

    #[func]
    fn get_stance(&self) -> StringName {
        self.with_actor(|actor| Some(string_name(&actor.stance))).unwrap_or_default()
    }

    #[func]
    fn set_stance(&mut self, stance: StringName) {
        self.order(Intent::Stance(name_of(&stance)));
    }

    #[func]
    fn get_detail_level(&self) -> i32 {
        self.seat.read(|body| body.detail.level()).into()
    }

    #[func]
    fn get_action(&self) -> CombatCharacterBodyAction {
        CombatCharacterBodyAction(self.with_actor(|actor| Some(actor.action().phase())).unwrap_or_default() as i32)
    }

    #[func]
    fn get_locomotion(&self) -> CombatCharacterBodyLocomotion {
        CombatCharacterBodyLocomotion(self.motor().gait.state as i32)
    }
}

#[godot_api]
impl ICharacterBody3D for CombatCharacterBody {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
        if self.seat.is_taken() {
            keep_unsaved(property, &["velocity"]);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.lend_clips();
                self.enter();
            }
            Node3DNotification::SCENE_INSTANTIATED | Node3DNotification::CHILD_ORDER_CHANGED => _ = self.lend_clips(),
            Node3DNotification::EXIT_TREE => self.leave(),
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
