//! Finds the trails and feedback nodes that serve a weapon or a fighter.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;

use crate::support::{NodeRef, ancestors, lineage};
use crate::targeting::fighter_above;
use crate::trace::MeleeWeapon;

/// Nodes by their host: the weapon above them, or else the fighter, or else their parent. Each
/// serves its host and all that is under it.
pub struct Hosts<T>(RefCell<BTreeMap<InstanceId, Vec<NodeRef<T>>>>);

impl<T> Default for Hosts<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Inherits<Node>> Hosts<T> {
    /// Returns the host.
    pub fn add(&self, node: &Gd<T>) -> Option<InstanceId> {
        let plain = node.clone().upcast::<Node>();
        let weapon = ancestors(node).find(|above| above.clone().try_cast::<MeleeWeapon>().is_ok());
        let host = weapon.or_else(|| fighter_above(&plain).map(Gd::upcast)).or_else(|| plain.get_parent())?;
        self.0.borrow_mut().entry(host.instance_id()).or_default().push(node.into());
        Some(host.instance_id())
    }

    pub fn remove(&self, host: InstanceId, node: InstanceId) {
        let mut hosts = self.0.borrow_mut();
        let guests = hosts.entry(host).or_default();
        guests.retain(|guest| guest.id() != Some(node));
        if guests.is_empty() {
            hosts.remove(&host);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn any(&self) -> Option<Gd<T>> {
        self.0.borrow().values().next()?.first()?.get()
    }

    /// The nodes that serve `node`, by host, nearest first.
    pub fn serving<N: Inherits<Node>>(&self, node: &Gd<N>) -> Vec<Vec<Gd<T>>> {
        let hosts = self.0.borrow();
        let guests = lineage(node).filter_map(|host| hosts.get(&host.instance_id()));
        guests.map(|guests| guests.iter().filter_map(NodeRef::get).collect()).collect()
    }
}
