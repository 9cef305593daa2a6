//! Enemies: their brains, where they come from, and the fights that they belong to.

mod brain;
mod direct;
mod encounter;
mod figures;
mod navigation;
mod repertoire;
mod saving;
mod snapshot;
mod spawner;
mod think;
mod wave;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub use brain::CombatBrain;
pub use direct::direct;
pub use encounter::CombatEncounter;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Census, Nap};
pub use snapshot::{SavedEnemies, restore, save};
pub use spawner::CombatSpawner;
pub use think::think;
pub use wave::{CombatSquad, CombatWave};

use crate::support::{NodeRef, Pulse, ancestors, holds, object_of};
use crate::world::Roster;

type Sleeper = (NodeRef<CombatBrain>, Rc<RefCell<Nap>>, Rc<Pulse>);

/// A world's share of enemies.
#[derive(Default)]
pub struct Enemies {
    brains: RefCell<BTreeMap<InstanceId, Sleeper>>,
    spawners: Roster<CombatSpawner>,
    encounters: Roster<CombatEncounter>,
    /// Changes whenever a node's nearest encounter may have.
    layout: Cell<u32>,
    census: RefCell<Census>,
    repertoires: repertoire::Repertoires,
}

impl Enemies {
    fn brains(&self) -> Vec<NodeRef<CombatBrain>> {
        self.brains.borrow().values().map(|brain| brain.0).collect()
    }
}

/// The encounter that a node was last found to be nearest to.
#[derive(Default)]
struct Nearest(Option<(u32, NodeRef<CombatEncounter>)>);

impl Nearest {
    /// The one above the node, or else the one that shares its closest ancestor.
    fn find(&mut self, enemies: &Enemies, node: &Gd<Node>) -> NodeRef<CombatEncounter> {
        self.0.take_if(|(layout, _)| *layout != enemies.layout.get());
        let search = || {
            let all: Vec<_> = enemies.encounters.handles().iter().filter_map(NodeRef::get).collect();
            let above = ancestors(node).find_map(|node| node.try_cast().ok());
            let beside = || ancestors(node).find_map(|node| all.iter().find(|it| holds(&node, it)).cloned());
            (enemies.layout.get(), above.or_else(beside).into())
        };
        self.0.get_or_insert_with(search).1
    }
}

fn node_of(id: Id) -> Option<Gd<Node3D>> {
    object_of(id)
}

/// A count from a setting. Negative ones are 0.
fn count(value: i64) -> u32 {
    value.clamp(0, i32::MAX.into()) as u32
}
