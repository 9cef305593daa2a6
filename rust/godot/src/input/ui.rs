//! Works out whether a press is the UI's. The engine's own answer, whether the event was handled, errs both ways: a
//! crosshair handles a click that it has no use for, and a button does not handle the key that presses it.

use godot::builtin::Side;
use godot::classes::LineEdit;
use godot::classes::control::MouseFilter;
use godot::classes::display_server::Feature;
use godot::classes::window::Flags;
use godot::classes::*;
use godot::prelude::*;

use crate::glue::{NodeRef, children, descendants};

const SIDES: [Side; 4] = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM];
const NAVIGATION: [&str; 6] = ["ui_left", "ui_right", "ui_up", "ui_down", "ui_focus_next", "ui_focus_prev"];

/// The UI as an event found it.
#[derive(Clone, Copy, Default)]
pub struct UiClaim {
    claimed: bool,
    focus: NodeRef<Control>,
}

impl UiClaim {
    pub fn on(event: &Gd<InputEvent>, window: &Gd<Window>) -> Self {
        let focus = focus_in(window);
        // A click beside a popup closes it.
        let is_popup = |window: Gd<Window>| window.get_flag(Flags::POPUP) && !window.get_flag(Flags::NO_FOCUS);
        let claimed = window.get_embedded_subwindows().iter_shared().any(is_popup)
            || focus.as_ref().is_some_and(|focus| focus.can_process() && works(focus, event));
        Self { claimed, focus: focus.into() }
    }

    /// Whether the UI has a use for the event, or a menu has closed on it.
    pub fn holds(&self) -> bool {
        let is_open = |focus: Gd<Control>| focus.is_visible_in_tree() && !is_doomed(&focus);
        self.claimed || self.focus.id().is_some() && !self.focus.in_tree().is_some_and(is_open)
    }
}

fn is_doomed(control: &Gd<Control>) -> bool {
    crate::glue::lineage(control).any(|node| node.is_queued_for_deletion())
}

/// The focused control of a window, in whichever of its viewports.
fn focus_in(window: &Gd<Window>) -> Option<Gd<Control>> {
    let nested = || {
        let viewports = window.get_tree_or_null()?.get_nodes_in_group("_viewports");
        let mut nested = viewports.iter_shared().filter_map(|node| node.try_cast::<SubViewport>().ok());
        nested.find_map(|viewport| {
            viewport.gui_get_focus_owner().filter(|_| viewport.get_window().as_ref() == Some(window))
        })
    };
    window.gui_get_focus_owner().filter(|focus| !focus.is_class("SubViewportContainer")).or_else(nested)
}

/// Whether an event works the control that has the focus.
fn works(focus: &Gd<Control>, event: &Gd<InputEvent>) -> bool {
    let is = |action: &str| InputMap::singleton().has_action(action) && event.is_action(action);
    let flag = |name: &str| focus.get(name).try_to::<bool>().unwrap_or(true);
    let types = (focus.is_class("LineEdit") || focus.is_class("TextEdit")) && flag("editable") && is_editing(focus);
    let presses = focus.is_class("BaseButton") && !flag("disabled") && is("ui_accept");
    let is_menu =
        || focus.is_class("Range") || SIDES.iter().any(|side| focus.find_valid_focus_neighbor(*side).is_some());
    types && event.is_class("InputEventKey") || presses || NAVIGATION.into_iter().any(is) && is_menu()
}

/// A line of text keeps the focus after it is submitted, and takes no more keys.
fn is_editing(field: &Gd<Control>) -> bool {
    field.clone().try_cast::<LineEdit>().map_or(true, |line| line.is_editing())
}

/// What lies under a click.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum UnderPointer {
    Nothing,
    /// A container that shows a view of the game, and keeps the click from its own viewport.
    View,
    /// A crosshair, a bar or the like, which stops clicks and has no use for them.
    Ornament,
    Widget,
}

/// `point` is in the viewport's own coordinates.
pub fn cover_at(viewport: &Gd<Viewport>, point: Vector2) -> UnderPointer {
    let under = controls_at(viewport, point);
    let covers = under.iter().map(|control| match control.clone().try_cast::<SubViewportContainer>() {
        Ok(container) => cover_in(&container, point),
        Err(_) if takes_clicks(control) => UnderPointer::Widget,
        Err(_) if control.get_mouse_filter() == MouseFilter::STOP => UnderPointer::Ornament,
        Err(_) => UnderPointer::Nothing,
    });
    covers.fold(UnderPointer::Nothing, higher)
}

fn higher(a: UnderPointer, b: UnderPointer) -> UnderPointer {
    if b > a { b } else { a }
}

fn cover_in(container: &Gd<SubViewportContainer>, point: Vector2) -> UnderPointer {
    let shrink = if container.is_stretch_enabled() { container.get_stretch_shrink() } else { 1 };
    let Some(point) = local_point(container.upcast_ref(), point) else { return UnderPointer::Nothing };
    let inner = children::<SubViewport>(container.upcast_ref()).into_iter();
    inner.map(|viewport| cover_at(&viewport.upcast(), point / shrink as f32)).fold(UnderPointer::View, higher)
}

/// The controls that a click would reach.
fn controls_at(viewport: &Gd<Viewport>, point: Vector2) -> Vec<Gd<Control>> {
    let hears = |control: &Gd<Control>| control.get_mouse_filter() != MouseFilter::IGNORE;
    if DisplayServer::singleton().has_feature(Feature::MOUSE) {
        let passes = |control: &Gd<Control>| {
            control.get_parent_control().filter(|_| control.get_mouse_filter() != MouseFilter::STOP)
        };
        return std::iter::successors(viewport.gui_get_hovered_control(), passes).filter(hears).collect();
    }
    // With no pointer, the engine does not track what is hovered.
    let mut all = descendants::<Control>(viewport.upcast_ref());
    all.retain(|control| {
        let inside = |point: Vector2| Rect2::new(Vector2::ZERO, control.get_size()).contains_point(point);
        hears(control)
            && control.is_visible_in_tree()
            && control.get_viewport().as_ref() == Some(viewport)
            && local_point(control, point).is_some_and(inside)
    });
    all
}

fn local_point(control: &Control, point: Vector2) -> Option<Vector2> {
    let frame = control.get_global_transform_with_canvas();
    (frame.determinant().abs() > 1e-9).then(|| frame.affine_inverse() * point)
}

fn takes_clicks(control: &Gd<Control>) -> bool {
    // By name, since later versions have modes that this API lacks.
    let focusable = matches!(control.get("focus_mode").try_to::<i32>(), Ok(1 | 2));
    focusable
        || ["BaseButton", "Slider", "ScrollBar", "TabBar"].into_iter().any(|class| control.is_class(class))
        || control.has_method("_gui_input")
        || !control.get_signal_connection_list("gui_input").is_empty()
}
