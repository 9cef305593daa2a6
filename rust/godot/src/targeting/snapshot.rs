//! The locks' share of a snapshot.

use melee_core::targeting::Lock;
use serde::{Deserialize, Serialize};

use super::LockOnComponent;
use super::search::Quarry;
use crate::support::NodeRef;
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub struct SavedLock(NodeRef<LockOnComponent>, Lock, Option<Quarry>);

pub fn save(world: &World) -> Vec<SavedLock> {
    let save = |handle: NodeRef<LockOnComponent>| {
        handle.get().map(|lock| SavedLock(handle, lock.bind().state.clone(), lock.bind().held))
    };
    world.targeting.locks.handles().into_iter().filter_map(save).collect()
}

/// A lock that changes by this announces it in the next step.
pub fn restore(all: Vec<SavedLock>) {
    for SavedLock(handle, state, held) in all {
        if let Some(mut lock) = handle.get() {
            let mut lock = lock.bind_mut();
            (lock.state, lock.held, lock.orders) = (state, held, Vec::new());
        }
    }
}
