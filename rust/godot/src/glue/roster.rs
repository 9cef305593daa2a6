use std::cell::RefCell;

use godot::prelude::*;
use melee_core::id::{Id, Table};

use super::{Handle, NodeRef};

/// Some nodes of one class, in the order in which they came.
pub struct Roster<T>(RefCell<Table<NodeRef<T>>>);

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: GodotClass> Roster<T> {
    pub fn add(&self, node: &Gd<T>) {
        self.0.borrow_mut().insert(node.id(), node.into());
    }

    pub fn remove(&self, node: Id) {
        self.0.borrow_mut().swap_remove(&node);
    }

    /// A copy of the list, so that scripts may run while it is walked.
    pub fn handles(&self) -> Vec<NodeRef<T>> {
        self.0.borrow().values().copied().collect()
    }

    /// `visit` must not run a script.
    pub fn each(&self, visit: impl FnMut(Gd<T>)) {
        self.0.borrow().values().filter_map(NodeRef::get).for_each(visit);
    }
}
