//! The stage that counts the fallen, runs the waves and spawns. Any signal's handler may free any node.

use godot::prelude::*;
use melee_core::ai::{SpawnLimits, Stage};

use super::{CombatEncounter, CombatSpawner, CombatSquad, figures, node_of};
use crate::support::{NodeRef, amount};
use crate::world::{Step, World};

pub fn direct(world: &World, step: Step) {
    if step.delta <= 0.0 {
        return;
    }
    world.enemies.turns.borrow_mut().advance(step.delta, |id| figures::standing(world, id));
    world.enemies.provocations.borrow_mut().forget_old(world.time());
    let (encounters, spawners) = (world.enemies.encounters.handles(), world.enemies.spawners.handles());
    encounters.iter().for_each(|encounter| _ = CombatEncounter::bring_back(world, *encounter));
    spawners.iter().for_each(|spawner| _ = CombatSpawner::bring_back(world, *spawner));
    for encounter in encounters {
        run_encounter(world, encounter, step.delta);
    }
    for spawner in spawners {
        clear_fallen(world, spawner, step.delta);
        run_spawner(world, spawner, step.delta);
    }
}

fn run_encounter(world: &World, this: NodeRef<CombatEncounter>, delta: f32) -> Option<()> {
    let node = this.running().filter(|node| node.bind().state.returning.is_none())?;
    if node.bind().auto_start && node.bind().state.stage == Stage::Waiting {
        CombatEncounter::start(node);
    }
    let fallen = this.get()?.bind_mut().state.count_fallen(|id| figures::living(world, id).is_some());
    CombatEncounter::announce_left(this);
    fallen.into_iter().for_each(|id| this.emit("enemy_defeated", &[node_of(id).to_variant()]));
    let waves = this.get()?.bind().wave_tunings();
    let running = || this.get().filter(|node| node.bind().state.stage == Stage::Running);
    let index = running()?.bind().state.wave;
    let counts = index.and_then(|index| waves.get(index)).map_or(&[][..], |wave| &wave.counts);
    if running()?.bind_mut().state.clear_wave(counts) {
        this.emit("wave_cleared", vslice![index.unwrap_or_default() as i64]);
    }
    if this.get()?.bind_mut().state.complete() {
        this.get()?.bind().tell_survivors();
        this.emit("completed", &[]);
        return None;
    }
    let index = running()?.bind_mut().state.begin_wave(delta, &waves)?;
    check_spawners(world, this.get()?, index);
    this.emit("wave_started", vslice![index as i64]);
    Some(())
}

pub(super) fn squads_of(encounter: &CombatEncounter, wave: usize) -> Vec<Gd<CombatSquad>> {
    encounter.all_waves().nth(wave).map_or(Vec::new(), |wave| wave.bind().all().collect())
}

fn serves(spawner: &Gd<CombatSpawner>, squad: &Gd<CombatSquad>) -> bool {
    let name = &squad.bind().spawner_name;
    name.is_empty() || *name == spawner.get_name()
}

/// A wave that nothing can spawn would wait for ever, so it is reported.
fn check_spawners(world: &World, mut encounter: Gd<CombatEncounter>, wave: usize) {
    let mut squads = squads_of(&encounter.bind(), wave);
    world.enemies.spawners.each(|mut spawner| {
        if spawner.bind_mut().find_encounter(world) == (&encounter).into() {
            squads.retain(|squad| !serves(&spawner, squad));
        }
    });
    let Some(name) = squads.first().map(|squad| squad.bind().spawner_name.clone()) else { return };
    let problem = if name.is_empty() {
        "it has waves but no spawner. Add a CombatSpawner under it.".to_owned()
    } else {
        format!("a squad asks for the spawner \"{name}\", which it does not have. Use the name of one of its spawners.")
    };
    let node = encounter.clone();
    encounter.bind_mut().complaint.raise(node.upcast_ref(), &problem);
}

fn clear_fallen(world: &World, this: NodeRef<CombatSpawner>, delta: f32) -> Option<()> {
    let mut node = this.running()?;
    let time = amount(node.bind().corpse_time);
    for corpse in node.bind_mut().state.bury(delta, time) {
        // One that was revived, or taken out of the tree for a pool, is no corpse.
        let root = node_of(corpse.root).filter(|root| root.is_inside_tree());
        if let Some(mut root) = root.filter(|_| figures::living(world, corpse.fighter).is_none()) {
            root.queue_free();
        }
    }
    let fallen = node.bind_mut().state.count_fallen(|id| figures::living(world, id).is_some());
    fallen.into_iter().for_each(|spawn| this.emit("enemy_defeated", &[node_of(spawn.root).to_variant()]));
    Some(())
}

fn run_spawner(world: &World, this: NodeRef<CombatSpawner>, delta: f32) -> Option<()> {
    let mut node = this.running().filter(|node| node.bind().enabled && node.bind().state.returning.is_empty())?;
    let encounter = node.bind_mut().find_encounter(world).get();
    if encounter
        .as_ref()
        .is_some_and(|it| it.bind().state.stage != Stage::Running || it.bind().state.returning.is_some())
    {
        return None;
    }
    let limits = node.bind().limits();
    let Some(encounter) = encounter.filter(|it| it.bind().all_waves().next().is_some()) else {
        let due = node.bind_mut().state.tick(delta, &limits);
        return due.then(|| _ = CombatSpawner::make(world, this, None, None));
    };
    let due = node.bind_mut().state.tick(delta, &SpawnLimits { total: 0, ..limits });
    let wave = encounter.bind().state.wave.filter(|_| due)?;
    let squads = squads_of(&encounter.bind(), wave);
    let counts: Vec<u32> = squads.iter().map(|squad| super::count(squad.bind().count)).collect();
    let squad = encounter.bind().state.next_squad(&counts, |squad| serves(&node, &squads[squad]))?;
    CombatSpawner::make(world, this, Some((wave, squad)), None).map(drop)
}
