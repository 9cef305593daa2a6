//! The controls, and the keys and buttons that work them when the project has no action for them.

use godot::classes::*;
use godot::global::{JoyAxis, JoyButton, Key, MouseButton};
use godot::prelude::*;

/// Something that the player can do.
#[derive(Clone, PartialEq)]
pub enum Control {
    Move(StickSide),
    Look(StickSide),
    Lock,
    Unlock,
    /// Passed to the fighter by this name.
    Request(StringName),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StickSide {
    Left,
    Right,
    Up,
    Down,
}

/// A key, a button or a whole axis.
#[derive(Clone, PartialEq)]
pub enum Source {
    Key(Key),
    Mouse(MouseButton),
    Button(JoyButton),
    Axis(JoyAxis),
    /// An `InputEventAction`, from a script or a touch button.
    Action(StringName),
}

/// A source, and the way that it has to move.
pub type InputBinding = (Source, f32);

/// What an event says of its source.
#[derive(Clone, PartialEq)]
pub struct InputReading {
    pub source: Source,
    pub gamepad: Option<i32>,
    pub value: f32,
}

impl InputReading {
    pub fn of(event: &Gd<InputEvent>) -> Option<Self> {
        let pressed = f32::from(u8::from(event.is_pressed()));
        let pad = Some(event.get_device());
        let (source, gamepad, value) = match_class! { event.clone(),
            key @ InputEventKey => {
                let physical = key.get_physical_keycode();
                (Source::Key(if physical == Key::NONE { key.get_keycode() } else { physical }), None, pressed)
            },
            mouse @ InputEventMouseButton => (Source::Mouse(mouse.get_button_index()), None, pressed),
            button @ InputEventJoypadButton => (Source::Button(button.get_button_index()), pad, pressed),
            axis @ InputEventJoypadMotion => (Source::Axis(axis.get_axis()), pad, axis.get_axis_value()),
            action @ InputEventAction => (Source::Action(action.get_action()), None, pressed),
            _ => return None,
        };
        value.is_finite().then_some(Self { source, gamepad, value })
    }

    /// How hard it works a control that has these default bindings, or `None` if it is not among them.
    pub fn strength(&self, bindings: &[InputBinding]) -> Option<f32> {
        bindings.iter().find(|(source, _)| *source == self.source).map(|(_, way)| (self.value * way).clamp(0.0, 1.0))
    }
}

pub fn defaults(control: &Control) -> Vec<InputBinding> {
    let key = |key| (Source::Key(key), 1.0);
    let click = |button| (Source::Mouse(button), 1.0);
    let button = |button| (Source::Button(button), 1.0);
    let axis = |axis, way| (Source::Axis(axis), way);
    match control {
        Control::Move(StickSide::Left) => vec![key(Key::A), axis(JoyAxis::LEFT_X, -1.0)],
        Control::Move(StickSide::Right) => vec![key(Key::D), axis(JoyAxis::LEFT_X, 1.0)],
        Control::Move(StickSide::Up) => vec![key(Key::W), axis(JoyAxis::LEFT_Y, -1.0)],
        Control::Move(StickSide::Down) => vec![key(Key::S), axis(JoyAxis::LEFT_Y, 1.0)],
        Control::Look(StickSide::Left) => vec![key(Key::LEFT), axis(JoyAxis::RIGHT_X, -1.0)],
        Control::Look(StickSide::Right) => vec![key(Key::RIGHT), axis(JoyAxis::RIGHT_X, 1.0)],
        Control::Look(StickSide::Up) => vec![key(Key::UP), axis(JoyAxis::RIGHT_Y, -1.0)],
        Control::Look(StickSide::Down) => vec![key(Key::DOWN), axis(JoyAxis::RIGHT_Y, 1.0)],
        Control::Lock => vec![key(Key::TAB), click(MouseButton::MIDDLE), button(JoyButton::RIGHT_STICK)],
        Control::Unlock => vec![key(Key::X), button(JoyButton::DPAD_DOWN)],
        Control::Request(name) => match name.to_string().as_str() {
            "light" => vec![click(MouseButton::LEFT), button(JoyButton::X), button(JoyButton::RIGHT_SHOULDER)],
            "heavy" => vec![key(Key::E), button(JoyButton::Y), axis(JoyAxis::TRIGGER_RIGHT, 1.0)],
            "guard" => {
                vec![click(MouseButton::RIGHT), button(JoyButton::LEFT_SHOULDER), axis(JoyAxis::TRIGGER_LEFT, 1.0)]
            }
            "dodge" => vec![key(Key::Q), button(JoyButton::B)],
            "jump" => vec![key(Key::SPACE), button(JoyButton::A)],
            "sprint" => vec![key(Key::SHIFT), button(JoyButton::LEFT_STICK)],
            "next_weapon" => vec![key(Key::R), button(JoyButton::DPAD_RIGHT)],
            "sheathe" => vec![key(Key::Z), button(JoyButton::DPAD_LEFT)],
            _ => Vec::new(),
        },
    }
}
