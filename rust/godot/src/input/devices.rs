//! Which controls a player is working, as told by input events.

use glam::Vec2;
use godot::classes::{Input, InputEvent, InputMap};
use godot::prelude::*;
use melee_core::view::Buttons;

use super::bindings::{Control, InputReading, Source, StickSide, defaults};

/// A trigger counts as pressed from the first of these, and until it falls below the second.
const PRESS: f32 = 0.5;
const LET_GO: f32 = 0.35;

/// An event has `Arrived` at the window before any node has had it, and is `Seen` in the input's own viewport. One that
/// a script pushes into a viewport skips the first. Only one that the game leaves alone comes again as `Unhandled`.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Arrived,
    Seen,
    Unhandled,
}

/// Each control, and the project's action for it if that exists.
pub type Layout = Vec<(Control, Option<StringName>)>;

#[derive(PartialEq)]
struct Wire {
    control: Control,
    source: Source,
    gamepad: Option<i32>,
}

#[derive(Default)]
pub struct Devices {
    held: Vec<(Wire, f32)>,
    /// What events hold down, whoever they are for. An action that is down without any was pressed by a script.
    physical: Vec<Wire>,
    pub buttons: Buttons<Control>,
}

impl Devices {
    /// Letting go always counts, but a press counts only if it is `mine`. Returns whether
    /// the event is working a control.
    pub fn take(&mut self, layout: &Layout, event: &Gd<InputEvent>, reading: &InputReading, mine: bool) -> bool {
        let mut used = false;
        for (control, strength) in worked(layout, event, reading) {
            let wire = || Wire { control: control.clone(), source: reading.source.clone(), gamepad: reading.gamepad };
            self.physical.retain(|other| *other != wire());
            self.physical.extend((strength > 0.0).then(wire));

            let is_axis = matches!(control, Control::Move(_) | Control::Look(_));
            let before = self.held.iter().position(|(other, _)| *other == wire()).map(|at| self.held.remove(at).1);
            let may_press = mine && (is_axis || !event.is_echo());
            let strength = if may_press { strength } else { strength.min(before.unwrap_or(0.0)) };
            let is_analogue = matches!(reading.source, Source::Axis(_));
            let floor = if before.is_some() { LET_GO } else { PRESS };
            if strength > 0.0 && (is_axis || !is_analogue || strength >= floor) {
                self.held.push((wire(), strength));
                used |= strength >= PRESS;
            }
            if !is_axis {
                self.buttons.set(control, self.strength(control) > 0.0);
            }
        }
        used
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.buttons.release_all();
    }

    /// For when the releases will never come: from one gamepad, or with `None` from any device.
    pub fn lose(&mut self, gamepad: Option<i32>) {
        let is_lost = |wire: &Wire| gamepad.is_none() || wire.gamepad == gamepad;
        self.physical.retain(|wire| !is_lost(wire));
        for (wire, _) in self.held.extract_if(.., |(wire, _)| is_lost(wire)).collect::<Vec<_>>() {
            if self.strength(&wire.control) == 0.0 {
                self.buttons.set(&wire.control, false);
            }
        }
    }

    pub fn strength(&self, control: &Control) -> f32 {
        self.held.iter().filter(|(wire, _)| wire.control == *control).fold(0.0, |most, (_, held)| held.max(most))
    }

    /// Four controls as one stick. On-screen sticks work through `Input.action_press`, which sends no event.
    pub fn stick(&self, layout: &Layout, control: fn(StickSide) -> Control) -> Vec2 {
        let [left, right, up, down] =
            [StickSide::Left, StickSide::Right, StickSide::Up, StickSide::Down].map(control).map(|control| {
                let action = layout.iter().find(|(other, _)| *other == control).and_then(|(_, action)| action.as_ref());
                match action.filter(|_| self.physical.iter().all(|wire| wire.control != control)) {
                    Some(action) => Input::singleton().get_action_raw_strength(action),
                    None => self.strength(&control),
                }
            });
        Some(Vec2::new(right - left, down - up)).filter(|tilt| tilt.is_finite()).unwrap_or_default()
    }
}

/// The controls that an event works, and how hard. A key in one of the project's actions loses its default job.
fn worked<'a>(layout: &'a Layout, event: &Gd<InputEvent>, reading: &InputReading) -> Vec<(&'a Control, f32)> {
    let by_action = |action: &StringName| match reading.source {
        Source::Axis(_) => raw_tilt(action, reading),
        _ => event.get_action_strength(action),
    };
    let own: Vec<_> = layout
        .iter()
        .filter_map(|(control, action)| Some((control, by_action(action.as_ref().filter(|it| event.is_action(*it))?))))
        .collect();
    if !own.is_empty() {
        return own;
    }
    let unbound = layout.iter().filter(|(_, action)| action.is_none());
    unbound.filter_map(|(control, _)| Some((control, reading.strength(&defaults(control))?))).collect()
}

/// How far an axis is tilted the action's way. The action's dead zone is left out, since the stick has one.
fn raw_tilt(action: &StringName, reading: &InputReading) -> f32 {
    let events = InputMap::singleton().action_get_events(action);
    let bound =
        events.iter_shared().filter_map(|event| InputReading::of(&event)).map(|it| (it.source, it.value.signum()));
    reading.strength(&bound.collect::<Vec<_>>()).unwrap_or(0.0)
}
