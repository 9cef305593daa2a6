//! Finds the trails and feedback nodes that serve a weapon or a fighter.

use std::cell::RefCell;

use godot::prelude::*;
use melee_core::id::{Id, Table};

use crate::classes::{MeleeWeapon, fighter_above};
use crate::glue::{Handle, NodeRef, ancestors, lineage};

/// Nodes by their host: the weapon above them, or else the fighter, or else their parent. Each
/// serves its host and all that is under it.
pub struct Hosts<T>(RefCell<Table<Vec<NodeRef<T>>>>);

impl<T> Default for Hosts<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Inherits<Node>> Hosts<T> {
    /// Returns the host.
    pub fn add(&self, node: &Gd<T>) -> Option<Id> {
        let plain = node.clone().upcast::<Node>();
        let weapon = ancestors(node).find(|above| above.clone().try_cast::<MeleeWeapon>().is_ok());
        let host = weapon.or_else(|| fighter_above(&plain).map(Gd::upcast)).or_else(|| plain.get_parent())?;
        self.0.borrow_mut().entry(host.id()).or_default().push(node.into());
        Some(host.id())
    }

    pub fn remove(&self, host: Id, node: Id) {
        let mut hosts = self.0.borrow_mut();
        let guests = hosts.entry(host).or_default();
        guests.retain(|guest| guest.id() != Some(node));
        if guests.is_empty() {
            hosts.swap_remove(&host);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn any(&self) -> Option<Gd<T>> {
        self.0.borrow().values().next()?.first()?.get()
    }

    /// The nodes that serve `node`, nearest host first.
    pub fn serving<N: Inherits<Node>>(&self, node: &Gd<N>) -> Vec<Gd<T>> {
        let hosts = self.0.borrow();
        lineage(node).filter_map(|host| hosts.get(&host.id())).flatten().filter_map(NodeRef::get).collect()
    }

    /// Those of the nearest host alone.
    pub fn nearest<N: Inherits<Node>>(&self, node: &Gd<N>) -> Vec<Gd<T>> {
        let hosts = self.0.borrow();
        lineage(node).find_map(|host| hosts.get(&host.id())).into_iter().flatten().filter_map(NodeRef::get).collect()
    }
}
