use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{Input, InputEvent};
use godot::prelude::*;

use super::CombatPlayerInput;
use super::devices::Pass;

/// Hears events for its parent, whose own input callbacks a script may replace.
#[derive(GodotClass)]
#[class(init, internal, base = Node)]
pub struct CombatInputListener {
    base: Base<Node>,
}

#[godot_api]
impl CombatInputListener {
    #[func]
    fn _on_gamepad_changed(&self, device: i32, connected: bool) {
        if let Some(mut player) = self.player().filter(|_| !connected) {
            player.bind_mut().devices.lose(Some(device));
        }
    }
}

impl CombatInputListener {
    pub fn attach(parent: &mut Node) {
        let children = parent.get_children_ex().include_internal(true).done();
        if children.iter_shared().all(|child| child.try_cast::<Self>().is_err()) {
            let mut listener = Self::new_alloc();
            listener.set_name("Listener");
            // A key that is let go during a pause has to be heard.
            listener.set_process_mode(ProcessMode::ALWAYS);
            Input::singleton().connect("joy_connection_changed", &listener.callable("_on_gamepad_changed"));
            parent.add_child_ex(&listener).internal(InternalMode::BACK).done();
        }
    }

    fn player(&self) -> Option<Gd<CombatPlayerInput>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn hear(&self, event: &Gd<InputEvent>, pass: Pass) {
        if let Some(mut player) = self.player() {
            player.bind_mut().hear(event, pass);
        }
    }
}

#[godot_api]
impl INode for CombatInputListener {
    fn input(&mut self, event: Gd<InputEvent>) {
        self.hear(&event, Pass::Seen);
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        self.hear(&event, Pass::Unhandled);
    }
}
