//! The enemies' share of a snapshot.

use godot::prelude::*;
use melee_core::ai::{Census, Encounter, Mind, Nap, Provocations, Spawning, Turns};
use serde::{Deserialize, Serialize};

use super::navigation::KeepOuts;
use super::{CombatBrain, CombatEncounter, CombatSpawner};
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, object_of};
use crate::world::World;

#[derive(Serialize, Deserialize)]
struct SavedBrain {
    mind: Mind,
    nap: Nap,
    driven: NodeRef<CombatCharacterBody>,
    asked: NodeRef<CombatEncounter>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedEnemies {
    brains: Vec<(NodeRef<CombatBrain>, SavedBrain)>,
    spawners: Vec<(NodeRef<CombatSpawner>, Spawning)>,
    encounters: Vec<(NodeRef<CombatEncounter>, Encounter)>,
    /// A script's `get_direction_to()` goes by these three between thoughts.
    census: Census,
    keep_outs: KeepOuts,
    effort: u32,
    turns: Turns,
    provocations: Provocations,
}

pub fn save(world: &World) -> SavedEnemies {
    fn each<T: GodotClass, S>(nodes: Vec<NodeRef<T>>, save: impl Fn(Gd<T>) -> S) -> Vec<(NodeRef<T>, S)> {
        nodes.into_iter().filter_map(|node| Some((node, save(node.get()?)))).collect()
    }
    let enemies = &world.enemies;
    SavedEnemies {
        brains: each(enemies.brains(), |brain| {
            let brain = brain.bind();
            SavedBrain { mind: brain.mind.clone(), nap: *brain.nap.borrow(), driven: brain.driven, asked: brain.asked }
        }),
        spawners: each(enemies.spawners.handles(), |spawner| spawner.bind().state.clone()),
        encounters: each(enemies.encounters.handles(), |encounter| encounter.bind().state.clone()),
        census: enemies.census.borrow().clone(),
        keep_outs: enemies.keep_outs.borrow().clone(),
        effort: enemies.effort.get(),
        turns: enemies.turns.borrow().clone(),
        provocations: enemies.provocations.borrow().clone(),
    }
}

/// What a spawner has made since is removed, because it will make that again.
pub fn restore(world: &World, saved: SavedEnemies) {
    world.enemies.census.replace(saved.census);
    world.enemies.keep_outs.replace(saved.keep_outs);
    world.enemies.effort.set(saved.effort);
    world.enemies.turns.replace(saved.turns);
    world.enemies.provocations.replace(saved.provocations);
    for (spawner, state) in saved.spawners {
        let Some(mut spawner) = spawner.get() else { continue };
        let since: Vec<_> =
            spawner.bind().state.roots().filter(|root| state.roots().all(|known| known != *root)).collect();
        spawner.bind_mut().state = state;
        for mut node in since.into_iter().filter_map(object_of::<Node>) {
            node.queue_free();
            node.get_parent().inspect(|parent| parent.clone().remove_child(&node));
        }
    }
    for (mut brain, saved) in saved.brains.into_iter().filter_map(|(brain, saved)| Some((brain.get()?, saved))) {
        let mut brain = brain.bind_mut();
        brain.nap.replace(saved.nap);
        (brain.mind, brain.driven, brain.asked) = (saved.mind, saved.driven, saved.asked);
    }
    for (mut encounter, state) in
        saved.encounters.into_iter().filter_map(|(encounter, state)| Some((encounter.get()?, state)))
    {
        encounter.bind_mut().state = state;
    }
}
