//! Enemies: their brains, where they come from, and the fights that they belong to.

mod brain;
mod direct;
mod encounter;
mod figures;
mod navigation;
mod placing;
mod repertoire;
mod saving;
mod senses;
mod snapshot;
mod spawner;
mod survivors;
mod terrain;
mod think;
mod wave;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub use brain::CombatBrain;
pub use direct::direct;
pub use encounter::CombatEncounter;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Census, Nap, Provocations, TurnRules, Turns};
use melee_core::defence::Outcome;
pub use snapshot::{SavedEnemies, restore, save};
pub use spawner::CombatSpawner;
pub use think::think;
pub use wave::{CombatSquad, CombatWave};

use crate::defence::CombatHit;
use crate::support::{NodeRef, Pulse, ancestors, holds, id_of, lineage, object_of};
use crate::world::{Roster, World};

/// Seconds for which a place in a queue outlasts the time that its owner takes to ask again.
const GRACE: f32 = 0.5;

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
    /// One queue for each target, whichever encounters its attackers are of.
    turns: RefCell<Turns>,
    provocations: RefCell<Provocations>,
    keep_outs: RefCell<navigation::KeepOuts>,
    /// The tries that searches have left in this step.
    effort: Cell<u32>,
    probes: OnceCell<RefCell<terrain::Probes>>,
    statures: figures::Statures,
    repertoires: repertoire::Repertoires,
}

impl Enemies {
    fn brains(&self) -> Vec<NodeRef<CombatBrain>> {
        self.brains.borrow().values().map(|brain| brain.0).collect()
    }

    /// `interval` is the seconds until the attacker asks again.
    fn ask_turn(&self, attacker: Id, target: Id, rules: TurnRules, interval: f32) -> bool {
        self.turns.borrow_mut().request(attacker, target, rules, interval + GRACE)
    }
}

/// A hit provokes its target's brain, even if it does no harm.
pub fn notice_hit(world: &World, hit: &CombatHit) -> Option<()> {
    let is_felt = hit.result.landed() || matches!(hit.result, Outcome::Dodged | Outcome::Invulnerable);
    let attacker = hit.attacker.in_tree().filter(|_| is_felt && !world.enemies.brains.borrow().is_empty())?;
    let attacker = lineage(&attacker).map(|node| node.instance_id()).find(|id| world.lives.node(*id).is_some())?;
    world.enemies.provocations.borrow_mut().note(id_of(hit.target.id()?), id_of(attacker), world.time());
    Some(())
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
