use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;

use crate::support::NodeRef;

/// The nodes of one class in a world, in an order that does not depend on the tree's.
pub struct Roster<T>(RefCell<BTreeMap<InstanceId, NodeRef<T>>>);

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: GodotClass> Roster<T> {
    pub fn add(&self, node: &Gd<T>) {
        self.0.borrow_mut().insert(node.instance_id(), node.into());
    }

    pub fn remove(&self, node: InstanceId) {
        self.0.borrow_mut().remove(&node);
    }

    pub fn get(&self, node: InstanceId) -> Option<Gd<T>> {
        self.0.borrow().get(&node)?.get()
    }

    /// A copy of the list, so that scripts may run while it is walked.
    pub fn handles(&self) -> Vec<NodeRef<T>> {
        let mut all = Vec::new();
        self.each(|node| all.push((&node).into()));
        all
    }

    /// `visit` must not run a script.
    pub fn each(&self, visit: impl FnMut(Gd<T>)) {
        self.0.borrow().values().filter_map(NodeRef::get).for_each(visit);
    }
}
