//! How a node's settings and its pausing reach the simulation.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

/// Writes the setters of some exports, each of which then calls the method `push`.
macro_rules! setters {
    ($class:ident, $($push:ident: $($field:ident: $kind:ty),+;)+) => {
        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {
                $($(
                    #[func]
                    pub fn [<set_ $field>](&mut self, value: $kind) {
                        self.$field = From::from(value);
                        self.$push();
                    }
                )+)+
            }

            // `#[var(set)]` looks a setter's name up here, which gdext fills in for a primary block only.
            #[expect(non_upper_case_globals)]
            impl [<__godot_ $class _Funcs>] {
                $($(pub const [<set_ $field>]: &str = stringify!([<set_ $field>]);)+)+
            }
        }
    };
}
pub(crate) use setters;

/// Whether a notification may have changed the answer of [`runs`].
pub fn may_pause(what: impl Into<i32>) -> bool {
    /// The editor resumes a game that it had suspended. The engine's API has no name for it.
    const UNSUSPENDED: NodeNotification = NodeNotification::Unknown(9004);
    matches!(NodeNotification::from(what.into()), NodeNotification::PAUSED | NodeNotification::UNPAUSED | UNSUSPENDED)
}

/// Whether a node is in the tree and not paused.
pub fn runs(node: &Node) -> bool {
    node.is_inside_tree() && node.can_process()
}
