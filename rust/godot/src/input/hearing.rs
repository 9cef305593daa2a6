//! Follows each input event through the engine's passes, and takes those that are meant for the fighter.

use glam::Vec2;
use godot::classes::{InputEvent, InputEventMouseMotion};
use godot::global::{Key, MouseButton};
use godot::prelude::*;

use super::CombatPlayerInput;
use super::bindings::{Control, InputReading, Source};
use super::devices::Pass;
use super::mouse::Capture;
use super::ui::{UiClaim, UnderPointer};
use crate::glue::amount;

/// The event that is going round.
#[derive(Default)]
pub struct Hearing {
    /// What it says, if it has arrived and is yet to be seen.
    arrived: Option<InputReading>,
    /// It is a motion of the mouse that has arrived and is yet to be seen.
    moved: bool,
    claim: UiClaim,
    /// It is not the fighter's: it came while the player had no control, or has been used up.
    spent: bool,
}

impl CombatPlayerInput {
    pub(super) fn hear(&mut self, event: &Gd<InputEvent>, pass: Pass) {
        let Some(world) = self.membership.world() else { return };
        let at_desk = self.use_keyboard_and_mouse && self.is_active();
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
            let moved = motion.get_screen_relative();
            let heard = std::mem::replace(&mut self.pilot.hearing.moved, pass == Pass::Arrived);
            let is_new = pass == Pass::Arrived || pass == Pass::Seen && !heard;
            // A captured mouse sits in the middle of the screen, where a HUD would swallow its motion.
            if at_desk && is_new && moved.is_finite() && self.pilot.capture.is_looking() {
                self.pilot.mouse_travel += moved.x;
                self.turn(&world, Vec2::new(moved.x, moved.y) * amount(self.mouse_sensitivity));
            }
            return;
        }
        let Some(reading) = InputReading::of(event) else { return };
        if pass != Pass::Unhandled {
            self.begin_hearing(event, &reading, pass);
        }
        let is_free = pass == Pass::Unhandled && !self.pilot.hearing.spent && !self.pilot.hearing.claim.holds();
        if at_desk && event.is_pressed() && self.wants_mouse(&world) {
            match reading.source {
                Source::Key(Key::ESCAPE) if !self.pilot.hearing.spent && pass != Pass::Unhandled => {
                    self.with_capture(|it| it.give_back(Capture::Freed))
                }
                Source::Mouse(MouseButton::LEFT | MouseButton::RIGHT | MouseButton::MIDDLE)
                    if is_free && self.with_capture(Capture::click) =>
                {
                    self.pilot.hearing.spent = true;
                    return;
                }
                _ => {}
            }
        }
        let mine = match (&reading.source, reading.gamepad) {
            (Source::Action(_), _) => self.is_active(),
            (_, Some(device)) => {
                self.is_active() && self.use_gamepad && (self.gamepad_device < 0 || self.gamepad_device == device)
            }
            (_, None) => at_desk,
        };
        let layout = self.layout();
        if self.devices.take(&layout, event, &reading, mine && is_free) {
            self.pilot.gamepad = reading.gamepad;
        }
        // Here as well as in ticks, since a flick can come and go between two.
        self.watch_stick(self.devices.stick(&layout, Control::Look).x);
    }

    /// A click is about to go to the UI, where `cover` lies under it.
    pub(super) fn hear_click(&mut self, event: &Gd<InputEvent>, cover: UnderPointer) {
        match cover {
            UnderPointer::Widget => self.pilot.hearing.spent = true,
            UnderPointer::View => self.hear(event, Pass::Unhandled),
            UnderPointer::Ornament if self.pilot.capture.is_looking() => self.hear(event, Pass::Unhandled),
            UnderPointer::Ornament | UnderPointer::Nothing => {}
        }
    }

    /// Notes how things stand before the game has had the event, which may unpause it or close a menu.
    fn begin_hearing(&mut self, event: &Gd<InputEvent>, reading: &InputReading, pass: Pass) {
        let known = self.pilot.hearing.arrived.take().is_some_and(|arrived| pass == Pass::Seen && arrived == *reading);
        if !known {
            let window = self.base().get_window().filter(|_| reading.value != 0.0);
            self.pilot.hearing = Hearing {
                arrived: (pass == Pass::Arrived).then(|| reading.clone()),
                moved: false,
                claim: window.map(|window| UiClaim::on(event, &window)).unwrap_or_default(),
                spent: !self.is_active(),
            };
        }
    }
}
