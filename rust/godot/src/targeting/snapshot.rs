//! The locks' share of a snapshot.

use melee_core::targeting::Lock;
use serde::{Deserialize, Serialize};

use super::LockOnComponent;
use super::lock::Order;
use super::search::Quarry;
use crate::support::NodeRef;
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub struct SavedLock(NodeRef<LockOnComponent>, Lock, Option<Quarry>, Vec<Order>);

pub fn save(world: &World) -> Vec<SavedLock> {
    let save = |handle: NodeRef<LockOnComponent>| {
        let node = handle.get()?;
        let lock = node.bind();
        Some(SavedLock(handle, lock.state.clone(), lock.held, lock.orders.clone()))
    };
    world.targeting.locks.handles().into_iter().filter_map(save).collect()
}

/// A lock that changes by this announces it in the next step.
pub fn restore(all: Vec<SavedLock>) {
    for SavedLock(handle, state, held, orders) in all {
        if let Some(mut lock) = handle.get() {
            let mut lock = lock.bind_mut();
            (lock.state, lock.held, lock.orders) = (state, held, orders);
        }
    }
}
