use std::cell::Cell;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

/// The editor resumes a game that it had suspended. Godot 4.3's API has no name for it.
const UNSUSPENDED: NodeNotification = NodeNotification::Unknown(9004);

/// Whether a node is in the tree and not paused. In a crowd, asking each node costs more than its work.
#[derive(Default)]
pub struct Pulse(Cell<bool>);

impl Pulse {
    /// The node passes on every notification.
    pub fn note(&self, node: &Node, what: impl Into<i32>) {
        match NodeNotification::from(what.into()) {
            NodeNotification::EXIT_TREE => self.0.set(false),
            NodeNotification::ENTER_TREE | NodeNotification::PAUSED | NodeNotification::UNPAUSED | UNSUSPENDED => {
                self.0.set(node.is_inside_tree() && node.can_process())
            }
            _ => {}
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.get()
    }
}
