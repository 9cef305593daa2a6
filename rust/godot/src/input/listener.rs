use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Input, InputEvent, InputEventMouseButton, SubViewport};
use godot::prelude::*;

use super::CombatPlayerInput;
use super::devices::Pass;
use super::ui::cover_at;
use crate::glue::NodeRef;

/// Hears events for a player's input, whose own input callbacks a script may replace.
///
/// One is that input's child, and hears what comes to its viewport. Another is the first child of its window, which is
/// the last to hear anything, and so hears only what the whole game has left alone.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct CombatInputListener {
    player: NodeRef<CombatPlayerInput>,
    is_last: bool,
    base: Base<Node>,
}

/// An input's listeners.
#[derive(Default)]
pub struct Listeners {
    own: NodeRef<CombatInputListener>,
    last: NodeRef<CombatInputListener>,
}

impl Listeners {
    /// For an input that has entered the tree.
    pub fn attach(&mut self, player: &Gd<CombatPlayerInput>) -> Option<Gd<CombatInputListener>> {
        let handle = NodeRef::from(player);
        // The window is busy while its children enter the tree.
        crate::glue::defer(move || _ = CombatInputListener::attach_last(handle));
        let made = self.own.get().is_none().then(|| CombatInputListener::create(handle, false))?;
        Input::singleton().connect("joy_connection_changed", &made.callable("_on_gamepad_changed"));
        self.own = (&made).into();
        Some(made)
    }

    pub fn detach(&mut self) {
        if let Some(last) = std::mem::take(&mut self.last).get() {
            last.upcast::<Node>().call_deferred("free", &[]);
        }
    }
}

#[godot_api]
impl CombatInputListener {
    #[func]
    fn _on_gamepad_changed(&self, device: i32, connected: bool) {
        if let Some(mut player) = self.player.get().filter(|_| !connected) {
            player.bind_mut().devices.lose(Some(device));
        }
    }

    #[func]
    fn _on_window_input(&self, event: Option<Gd<InputEvent>>) {
        event.inspect(|event| self.hear(event, Pass::Arrived));
    }
}

impl CombatInputListener {
    fn create(player: NodeRef<CombatPlayerInput>, is_last: bool) -> Gd<Self> {
        let mut listener = Gd::from_init_fn(|base| Self { player, is_last, base });
        listener.set_name("Listener");
        // A key that is let go during a pause has to be heard.
        listener.set_process_mode(ProcessMode::ALWAYS);
        listener
    }

    fn attach_last(handle: NodeRef<CombatPlayerInput>) -> Option<()> {
        let mut player = handle.in_tree().filter(|player| player.bind().listeners.last.get().is_none())?;
        let mut window = player.get_window()?;
        let listener = Self::create(handle, true);
        player.bind_mut().listeners.last = (&listener).into();
        window.connect("window_input", &listener.callable("_on_window_input"));
        window.add_child_ex(&listener).internal(InternalMode::FRONT).done();
        Some(())
    }

    fn hear(&self, event: &Gd<InputEvent>, pass: Pass) {
        if let Some(mut player) = self.player.in_tree() {
            player.bind_mut().hear(event, pass);
        }
    }

    /// Whether it is this one that says what is unhandled. A viewport in a container is given its own share of events.
    fn has_last_word(&self, player: &Gd<CombatPlayerInput>) -> bool {
        let nested = player.get_viewport().and_then(|viewport| viewport.try_cast::<SubViewport>().ok());
        let contained =
            nested.as_ref().and_then(|it| it.get_parent()).is_some_and(|it| it.is_class("SubViewportContainer"));
        if self.is_last { !contained } else { nested.is_some() || player.bind().listeners.last.get().is_none() }
    }
}

#[godot_api]
impl INode for CombatInputListener {
    fn input(&mut self, event: Gd<InputEvent>) {
        let Some(mut player) = self.player.in_tree() else { return };
        if !self.is_last {
            self.hear(&event, Pass::Seen);
        }
        let is_final = self.is_last || player.bind().listeners.last.get().is_none();
        let click =
            event.clone().try_cast::<InputEventMouseButton>().ok().filter(|click| is_final && click.is_pressed());
        if let Some((click, viewport)) = click.zip(self.base().get_viewport()) {
            player.bind_mut().hear_click(&event, cover_at(&viewport, click.get_position()));
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.player.in_tree().is_some_and(|player| self.has_last_word(&player)) {
            self.hear(&event, Pass::Unhandled);
        }
    }
}
