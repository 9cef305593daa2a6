use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::classes::{Camera3D, Input, InputMap};
use godot::prelude::*;

use super::bindings::{Control, StickSide};
use super::devices::{Devices, Layout};
use super::intents::Pilot;
use super::listener::Listeners;
use super::players::Players;
use crate::classes::warnings;
use crate::glue::{Handle, NodeRef, accept_number};
use crate::world::Membership;

/// Drives a fighter, its camera and its lock from the keyboard, the mouse and a gamepad.
///
/// Put it under the fighter: a [CombatCharacterBody], or a node of your own with `move_intent`,
/// `request(action)` and `release(action)`. It needs no input map. Where the project has an action
/// with a name set here, that action replaces the control's default keys and buttons.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatPlayerInput {
    /// While off, everything is released and the fighter is left to scripts.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub enabled: bool,
    /// Who is driven. Left empty, it is the parent.
    #[export]
    fighter: NodeRef<Node>,
    /// The camera that movement is relative to. Left empty, it is the [CombatCamera] that follows the
    /// fighter, or else its lock's camera, or else the current one.
    #[export]
    pub camera: NodeRef<Camera3D>,

    /// Whether this player uses the keyboard and the mouse.
    #[export_group(name = "Devices")]
    #[export]
    #[init(val = true)]
    pub use_keyboard_and_mouse: bool,
    /// Whether this player uses a gamepad.
    #[export]
    #[init(val = true)]
    pub use_gamepad: bool,
    /// Which gamepad, from 0. At -1 it is any of them.
    #[export(range = (-1.0, 7.0, 1.0, or_greater))]
    #[init(val = -1)]
    pub gamepad_device: i32,
    /// The share of a stick's travel that is ignored.
    #[export(range = (0.0, 0.9, 0.01))]
    #[init(val = 0.2)]
    pub deadzone: f32,
    /// Multiplies every rumble. 0 turns it off.
    #[export(range = (0.0, 2.0, 0.05))]
    #[init(val = 1.0)]
    rumble_scale: f32,

    /// Captures the mouse to turn an orbiting or first-person [CombatCamera]. Escape frees it, and a click takes it back.
    #[export_group(name = "Looking")]
    #[export]
    #[init(val = true)]
    pub capture_mouse: bool,
    /// How far the camera turns for each pixel that the mouse moves.
    #[export(range = (0.01, 1.0, 0.01, radians_as_degrees))]
    #[init(val = 0.15f32.to_radians())]
    pub mouse_sensitivity: f32,
    /// How far the camera turns in a second, with the stick at full tilt.
    #[export(range = (30.0, 720.0, 1.0, radians_as_degrees, suffix = "°/s"))]
    #[init(val = 180f32.to_radians())]
    pub stick_sensitivity: f32,
    /// Pushing up looks down.
    #[export]
    pub invert_y: bool,

    /// The lock button ends a lock, instead of going to the next enemy.
    #[export_group(name = "Lock-On")]
    #[export]
    pub lock_toggles: bool,
    /// Holding the lock button this long ends the lock. At 0 it never does.
    #[export(range = (0.0, 2.0, 0.05, suffix = "s"))]
    #[init(val = 0.5)]
    pub unlock_hold_time: f32,
    /// How far the mouse has to move sideways, quickly, to switch targets. At 0 it never does.
    #[export(range = (0.0, 600.0, 5.0, or_greater, suffix = "px"))]
    #[init(val = 140.0)]
    pub mouse_flick_distance: f32,

    /// Goes before every action's name, as in "p2_", to give each player their own actions.
    #[export_group(name = "Actions")]
    #[export]
    action_prefix: GString,
    /// Replaces A and the left stick.
    #[export]
    #[init(val = "move_left".into())]
    move_left_action: StringName,
    /// Replaces D and the left stick.
    #[export]
    #[init(val = "move_right".into())]
    move_right_action: StringName,
    /// Replaces W and the left stick.
    #[export]
    #[init(val = "move_forward".into())]
    move_forward_action: StringName,
    /// Replaces S and the left stick.
    #[export]
    #[init(val = "move_back".into())]
    move_back_action: StringName,
    /// Replaces the left arrow and the right stick.
    #[export]
    #[init(val = "look_left".into())]
    look_left_action: StringName,
    /// Replaces the right arrow and the right stick.
    #[export]
    #[init(val = "look_right".into())]
    look_right_action: StringName,
    /// Replaces the up arrow and the right stick.
    #[export]
    #[init(val = "look_up".into())]
    look_up_action: StringName,
    /// Replaces the down arrow and the right stick.
    #[export]
    #[init(val = "look_down".into())]
    look_down_action: StringName,
    /// Replaces the left click, and the gamepad's X and right bumper.
    #[export]
    #[init(val = "attack".into())]
    light_action: StringName,
    /// Replaces E, and the gamepad's Y and right trigger.
    #[export]
    #[init(val = "heavy_attack".into())]
    heavy_action: StringName,
    /// Replaces the right click, and the gamepad's left bumper and trigger.
    #[export]
    #[init(val = "guard".into())]
    guard_action: StringName,
    /// Replaces Q, and the gamepad's B.
    #[export]
    #[init(val = "dodge".into())]
    dodge_action: StringName,
    /// Replaces Space, and the gamepad's A.
    #[export]
    #[init(val = "jump".into())]
    jump_action: StringName,
    /// Replaces Shift, and pressing the left stick.
    #[export]
    #[init(val = "sprint".into())]
    sprint_action: StringName,
    /// Replaces R, and right on the D-pad.
    #[export]
    #[init(val = "next_weapon".into())]
    next_weapon_action: StringName,
    /// Replaces Z, and left on the D-pad.
    #[export]
    #[init(val = "sheathe".into())]
    sheathe_action: StringName,
    /// Replaces Tab, the middle click, and pressing the right stick.
    #[export]
    #[init(val = "lock_on".into())]
    lock_action: StringName,
    /// Replaces X, and down on the D-pad.
    #[export]
    #[init(val = "unlock".into())]
    unlock_action: StringName,
    /// More of the project's actions, such as "kick". Each is requested of the fighter by its own name.
    #[export]
    extra_actions: PackedStringArray,

    pub(super) devices: Devices,
    pub(super) pilot: Pilot,
    pub(super) listeners: Listeners,
    pub(super) membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatPlayerInput {
    /// Shakes this player's gamepad, with a strength from 0 to 1, for some seconds. It does nothing
    /// while they are playing on the keyboard.
    #[func]
    pub fn rumble(&self, strength: f32, duration: f32) {
        if !accept_number(&self.base(), "a rumble's strength or duration", strength + duration) {
            return;
        }
        let own = Some(self.gamepad_device).filter(|device| *device >= 0 && !self.use_keyboard_and_mouse);
        let strength = (strength.max(0.0) * crate::glue::amount(self.rumble_scale)).min(1.0);
        // To the engine, a duration of 0 means for ever.
        if let Some(device) =
            own.or(self.pilot.gamepad).filter(|_| self.use_gamepad && strength > 0.0 && duration > 0.0)
        {
            Input::singleton().start_joy_vibration_ex(device, strength, strength * strength).duration(duration).done();
        }
    }

    /// The [member fighter], or the one that is driven while that is empty. It may be null.
    #[func]
    pub fn find_fighter(&self) -> Option<Gd<Node>> {
        if self.fighter.id().is_some() { self.fighter.get() } else { self.base().get_parent() }
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        if !enabled {
            self.let_go();
        }
    }
}

impl CombatPlayerInput {
    /// It is read afresh each time, so that the game can rebind its actions while it runs.
    pub(super) fn layout(&self) -> Layout {
        let request = |name: &str| Control::Request(name.into());
        let named = [
            (Control::Move(StickSide::Left), &self.move_left_action),
            (Control::Move(StickSide::Right), &self.move_right_action),
            (Control::Move(StickSide::Up), &self.move_forward_action),
            (Control::Move(StickSide::Down), &self.move_back_action),
            (Control::Look(StickSide::Left), &self.look_left_action),
            (Control::Look(StickSide::Right), &self.look_right_action),
            (Control::Look(StickSide::Up), &self.look_up_action),
            (Control::Look(StickSide::Down), &self.look_down_action),
            (request("light"), &self.light_action),
            (request("heavy"), &self.heavy_action),
            (request("guard"), &self.guard_action),
            (request("dodge"), &self.dodge_action),
            (request("jump"), &self.jump_action),
            (request("sprint"), &self.sprint_action),
            (request("next_weapon"), &self.next_weapon_action),
            (request("sheathe"), &self.sheathe_action),
            (Control::Lock, &self.lock_action),
            (Control::Unlock, &self.unlock_action),
        ];
        let extra = self.extra_actions.as_slice().iter().map(StringName::from);
        // One that a game has listed is worked by its own action alone.
        let named = named.into_iter().filter(|it| *it.1 != "sheathe" || !self.extra_actions.contains("sheathe"));
        let extra = extra.map(|name| (Control::Request(name.clone()), name));
        let map = InputMap::singleton();
        let existing = |name: StringName| {
            let name =
                if self.action_prefix.is_empty() { name } else { (&format!("{}{name}", self.action_prefix)).into() };
            map.has_action(&name).then_some(name)
        };
        let all = named.map(|(control, name)| (control, name.clone())).chain(extra);
        all.map(|(control, name)| (control, existing(name))).collect()
    }
}

#[godot_api]
impl INode for CombatPlayerInput {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    world.part::<Players>().all.add(&this);
                    if let Some(listener) = self.listeners.attach(&this) {
                        self.base_mut().add_child_ex(&listener).internal(InternalMode::BACK).done();
                    }
                }
            }
            NodeNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.part::<Players>().all.remove(self.base().id());
                    self.listeners.detach();
                    self.let_go();
                    self.devices.lose(None);
                    world.part::<Players>().farewells.borrow_mut().push(self.farewell());
                    self.pilot = Pilot::default();
                }
            }
            NodeNotification::PAUSED | NodeNotification::DISABLED => self.let_go(),
            NodeNotification::APPLICATION_FOCUS_OUT | NodeNotification::WM_WINDOW_FOCUS_OUT => {
                self.pilot.unfocused = true;
                self.let_go();
                self.devices.lose(None);
            }
            NodeNotification::APPLICATION_FOCUS_IN | NodeNotification::WM_WINDOW_FOCUS_IN => {
                self.pilot.unfocused = false;
            }
            _ => {}
        }
    }
}
