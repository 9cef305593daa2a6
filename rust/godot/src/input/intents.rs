//! Turns what a player holds into a fighter's intents, and turns of its camera.

use glam::{Vec2, Vec3};
use godot::classes::Camera3D;
use godot::prelude::*;
use melee_core::view::{Angles, ButtonChange, Flick, on_ground, past_dead_zone};

use super::CombatPlayerInput;
use super::bindings::Control;
use super::hearing::Hearing;
use super::mouse::Capture;
use super::players::lock_of;
use crate::classes::LockOnComponent;
use crate::glue::{ErrorOnce, Handle, NodeRef, ToEngine, ToGlam, amount, signed, unscaled};
use crate::view::{Cameras, CombatCamera};
use crate::world::World;

/// A player's running state.
#[derive(Default)]
pub struct Pilot {
    pub unfocused: bool,
    /// The gamepad that was used last, unless the keyboard was used since.
    pub gamepad: Option<i32>,
    /// Who has been told something that must be taken back when the player lets go of them.
    driven: NodeRef<Node>,
    pub capture: Capture,
    pub hearing: Hearing,
    stick_flick: Flick,
    mouse_flick: Flick,
    /// Pixels to the right since the last tick.
    pub mouse_travel: f32,
    /// A flick that waits for the next tick.
    flicked: Option<f32>,
    /// Seconds that the lock button has been down.
    lock_held: Option<f32>,
    errors: ErrorOnce,
}

/// What one fighter is told in one tick.
#[derive(Default)]
pub struct Message {
    fighter: NodeRef<Node>,
    movement: Vec3,
    edges: Vec<ButtonChange<Control>>,
    lock: NodeRef<LockOnComponent>,
    lock_orders: Vec<fn(Gd<LockOnComponent>)>,
}

impl Message {
    /// Runs scripts, so the caller holds no borrow.
    pub fn send(self) {
        for order in self.lock_orders {
            self.lock.get().into_iter().for_each(order);
        }
        if let Some(mut fighter) = self.fighter.get() {
            fighter.set("move_intent", &self.movement.engine().to_variant());
        }
        for edge in self.edges {
            let (method, action) = match edge {
                ButtonChange::Press(Control::Request(action)) => ("request", action),
                ButtonChange::Release(Control::Request(action)) => ("release", action),
                _ => continue,
            };
            if let Some(mut fighter) = self.fighter.get().filter(|fighter| fighter.has_method(method))
                && fighter.try_call(method, &[action.to_variant()]).is_err()
                && let Some(fighter) = self.fighter.get()
            {
                crate::glue::report(&fighter, &format!("{method}() failed. It must take one StringName, the action."));
            }
        }
    }
}

impl CombatPlayerInput {
    /// The intents stage, for paused players too. It runs scripts, so the caller holds no borrow.
    pub(super) fn step(world: &World, this: NodeRef<Self>, delta: f32) {
        let Some(mut player) = this.in_tree() else { return };
        let messages = player.bind_mut().messages(world, unscaled(delta));
        messages.into_iter().flatten().for_each(Message::send);
    }

    /// Turns the camera by the stick. It is done in frames, to be as smooth as the mouse.
    pub(super) fn look(&mut self, world: &World, delta: f32) {
        if self.is_active() {
            let tilt = past_dead_zone(self.devices.stick(&self.layout(), Control::Look), amount(self.deadzone));
            // Squared, for a fine aim near the middle.
            self.turn(world, tilt * tilt.length() * amount(self.stick_sensitivity) * unscaled(delta));
        }
    }

    /// Releases everything. The fighter hears of it in the next step.
    pub(super) fn let_go(&mut self) {
        self.devices.release_all();
        self.with_capture(|it| it.update(false));
        (self.pilot.flicked, self.pilot.lock_held, self.pilot.mouse_travel) = (None, None, 0.0);
    }

    /// Takes back all that the driven fighter was told.
    pub(super) fn farewell(&mut self) -> Message {
        self.devices.buttons.release_all();
        let edges = self.devices.buttons.tick();
        Message { fighter: std::mem::take(&mut self.pilot.driven), edges, ..Message::default() }
    }

    /// Changing the mouse's mode can notify every node at once that it entered the window, this one too.
    pub(super) fn with_capture<R>(&mut self, change: impl FnOnce(&mut Capture) -> R) -> R {
        let mut capture = self.pilot.capture;
        let reentrant = self.base_mut();
        let result = change(&mut capture);
        drop(reentrant);
        self.pilot.capture = capture;
        result
    }

    pub(super) fn is_active(&self) -> bool {
        self.enabled
            && !self.pilot.unfocused
            && self.base().is_inside_tree()
            && self.base().can_process()
            && self.is_local()
    }

    /// Whether its fighter is not another peer's.
    fn is_local(&self) -> bool {
        self.membership.world().zip(self.find_fighter()).is_none_or(|(world, fighter)| world.is_local(fighter.id()))
    }

    fn messages(&mut self, world: &World, delta: f32) -> [Option<Message>; 2] {
        let fighter = self.find_fighter().filter(|_| self.is_active());
        let is_new = self.pilot.driven != fighter.clone().into();
        let farewell = (is_new && self.pilot.driven.id().is_some()).then(|| self.farewell());
        let Some(fighter) = fighter else {
            self.let_go();
            return [farewell, None];
        };
        if is_new && !fighter.has_method("request") {
            let this = self.to_gd();
            let problem = format!(
                "\"{}\" has no request(action), so buttons do nothing. Drive a CombatCharacterBody, or give your own body move_intent, request(action) and release(action).",
                fighter.get_name()
            );
            self.pilot.errors.raise(this.upcast_ref(), &problem);
        }
        self.pilot.driven = (&fighter).into();
        let wants_mouse = self.wants_mouse(world);
        self.with_capture(|it| it.update(wants_mouse));

        let layout = self.layout();
        let tilt = past_dead_zone(self.devices.stick(&layout, Control::Move), amount(self.deadzone));
        self.watch_stick(self.devices.stick(&layout, Control::Look).x);
        let edges = self.devices.buttons.tick();
        let lock = lock_of(world, fighter.id());
        let locked = lock.as_ref().is_some_and(|lock| lock.bind().is_locked());
        let message = Message {
            fighter: self.pilot.driven,
            movement: on_ground(tilt, self.camera_yaw(world)),
            lock: lock.into(),
            lock_orders: self.lock_orders(&edges, locked, delta),
            edges,
        };
        [farewell, Some(message)]
    }

    fn lock_orders(
        &mut self,
        edges: &[ButtonChange<Control>],
        locked: bool,
        delta: f32,
    ) -> Vec<fn(Gd<LockOnComponent>)> {
        let mut orders: Vec<fn(Gd<LockOnComponent>)> = Vec::new();
        for edge in edges {
            match edge {
                ButtonChange::Press(Control::Lock) if locked && self.lock_toggles => {
                    orders.push(LockOnComponent::unlock)
                }
                ButtonChange::Press(Control::Lock) => {
                    orders.push(LockOnComponent::lock_next);
                    // A slow press that makes the lock must not also end it.
                    self.pilot.lock_held = locked.then_some(0.0);
                }
                ButtonChange::Release(Control::Lock) => self.pilot.lock_held = None,
                ButtonChange::Press(Control::Unlock) => orders.push(LockOnComponent::unlock),
                _ => {}
            }
        }
        let limit = self.unlock_hold_time;
        if self.pilot.lock_held.take_if(|held| limit > 0.0 && *held >= limit).is_some() {
            orders.push(LockOnComponent::unlock);
        }
        self.pilot.lock_held = self.pilot.lock_held.map(|held| held + delta);

        let travel = std::mem::take(&mut self.pilot.mouse_travel) / self.mouse_flick_distance;
        let counts = travel.is_finite() && self.mouse_flick_distance > 0.0;
        let by_mouse = self.pilot.mouse_flick.mouse(if counts { travel } else { 0.0 }, delta);
        if let Some(side) = self.pilot.flicked.take().or(by_mouse).filter(|_| locked) {
            orders.push(if side < 0.0 { LockOnComponent::lock_left } else { LockOnComponent::lock_right });
        }
        orders
    }

    pub(super) fn watch_stick(&mut self, tilt: f32) {
        self.pilot.flicked = self.pilot.stick_flick.stick(tilt).or(self.pilot.flicked);
    }

    /// `by` is in radians to the right and down.
    pub(super) fn turn(&self, world: &World, by: Vec2) {
        if let Some(mut camera) = self.combat_camera(world).filter(|it| by != Vec2::ZERO && it.can_process()) {
            camera.bind_mut().orbit(-by.x, if self.invert_y { by.y } else { -by.y });
        }
    }

    pub(super) fn wants_mouse(&self, world: &World) -> bool {
        self.capture_mouse
            && self.use_keyboard_and_mouse
            && self.combat_camera(world).is_some_and(|camera| !camera.bind().is_top_down())
    }

    fn find_camera(&self, world: &World) -> Option<Gd<Camera3D>> {
        let fighter = self.find_fighter()?.id();
        let of_lock = || lock_of(world, fighter)?.bind().camera.in_tree();
        let own = self.camera.in_tree().or_else(|| Some(world.part::<Cameras>().of(fighter)?.upcast()));
        own.or_else(of_lock).or_else(|| self.base().get_viewport()?.get_camera_3d())
    }

    /// The camera to turn. Another player's, which this one only sees through, is not it.
    fn combat_camera(&self, world: &World) -> Option<Gd<CombatCamera>> {
        match self.camera.in_tree() {
            Some(camera) => camera.try_cast().ok(),
            None => world.part::<Cameras>().of(self.find_fighter()?.id()),
        }
    }

    fn camera_yaw(&self, world: &World) -> f32 {
        match self.find_camera(world).map(Gd::try_cast::<CombatCamera>) {
            Some(Ok(camera)) => camera.bind().view().yaw,
            Some(Err(camera)) => {
                let basis = camera.get_global_basis();
                signed(Angles::of_axes(-basis.col_c().glam(), basis.col_b().glam()).yaw)
            }
            None => 0.0,
        }
    }
}
