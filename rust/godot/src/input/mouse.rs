//! Captures the mouse for looking, and gives it back.

use godot::classes::Input;
use godot::classes::input::MouseMode;
use godot::prelude::*;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Capture {
    /// It is captured as soon as the player is in control.
    #[default]
    Due,
    Held,
    /// It was asked for, but there is no pointer to capture, as in a headless run.
    Refused,
    /// The player freed it, and a click takes it back.
    Freed,
}

impl Capture {
    pub fn update(&mut self, wanted: bool) {
        match (*self, wanted) {
            (Self::Due, true) => self.take(),
            (Self::Held | Self::Refused, false) => self.give_back(Self::Due),
            _ => {}
        }
    }

    /// Returns whether the click was spent on capturing.
    pub fn click(&mut self) -> bool {
        if is_captured() {
            return false;
        }
        self.take();
        *self == Self::Held
    }

    pub fn give_back(&mut self, then: Self) {
        if *self == Self::Held && is_captured() {
            Input::singleton().set_mouse_mode(MouseMode::VISIBLE);
        }
        *self = then;
    }

    /// A mouse that the game itself has captured looks round too.
    pub fn is_looking(self) -> bool {
        self == Self::Refused || is_captured()
    }

    fn take(&mut self) {
        Input::singleton().set_mouse_mode(MouseMode::CAPTURED);
        *self = if is_captured() { Self::Held } else { Self::Refused };
    }
}

fn is_captured() -> bool {
    Input::singleton().get_mouse_mode() == MouseMode::CAPTURED
}
