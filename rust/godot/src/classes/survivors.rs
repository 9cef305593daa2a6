//! Takes down the living for a save file, and brings them back from one.

use glam::Vec3;
use godot::prelude::*;
use melee_core::ai::{Roll, Spawn, Survivor};
use melee_core::defence::Vitals;
use melee_core::id::Id;
use melee_core::limits::ALIVE_PER_SPAWNER;
use melee_core::movement::bounded;
use melee_core::sim::{EncounterState, SpawnerState};

use super::body::CombatCharacterBody;
use super::brain::CombatBrain;
use super::encounter::CombatEncounter;
use super::receiver::vitals_of;
use super::spawner::CombatSpawner;
use super::spawning::{Origin, make_enemy};
use super::vitals::CombatVitals;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, descendants, in_tree, look_up};
use crate::world::World;

/// Metres from the origin within which a place is saved.
pub const FARTHEST: f32 = 1e9;

/// `None` for one that is not in the tree.
fn describe(world: &World, fighter: Id, path: String) -> Option<Survivor> {
    let node = in_tree::<Node3D>(fighter).filter(|node| !node.is_queued_for_deletion())?;
    let body = node.recast::<CombatCharacterBody>();
    let facing = body.map_or_else(|| -node.get_global_basis().col_c().glam(), |body| body.bind().facing());
    Some(Survivor {
        path,
        squad: None,
        in_wave: false,
        position: bounded(node.get_global_position().glam(), FARTHEST / 2.0),
        facing: facing.with_y(0.0).normalize_or(Vec3::NEG_Z),
        vitals: world.fight.read(|sim| sim.vitals_of(fighter)),
        state: brain_in(&node).map(|brain| brain.bind().seat.read(|it| it.mind.state.clone())),
    })
}

fn brain_in(fighter: &Gd<Node3D>) -> Option<Gd<CombatBrain>> {
    descendants(fighter.upcast_ref()).into_iter().next()
}

/// Gives an enemy in the tree what a save holds of it. It runs scripts.
pub fn restore_survivor(world: &World, fighter: NodeRef<Node3D>, saved: &Survivor) -> Option<()> {
    let mut node = fighter.in_tree()?;
    let facing = node.recast::<CombatCharacterBody>().map(|body| body.bind().facing());
    let facing = facing.unwrap_or_else(|| -node.get_global_basis().col_c().glam());
    let turn = facing.with_y(0.0).engine().signed_angle_to(saved.facing.engine(), Vector3::UP);
    let basis = Basis::from_axis_angle(Vector3::UP, turn) * node.get_global_basis();
    node.set_global_transform(Some(Transform3D::new(basis, saved.position.engine())).filter(Transform3D::is_finite)?);
    fighter.in_tree()?.reset_physics_interpolation();
    if let (Some(brain), Some(state)) = (brain_in(&fighter.in_tree()?), &saved.state) {
        brain.bind().change_state(state.clone());
    }
    let node = vitals_of(Some(world), &fighter.get()?.upcast())?;
    let after = Vitals { invulnerable: node.bind().vitals().invulnerable, ..saved.vitals? };
    let before = node.bind().replace(after);
    CombatVitals::announce_health((&node).into(), &before, &after);
    Some(())
}

impl CombatSpawner {
    /// Its living enemies.
    pub(super) fn survivors(&self, path: &str) -> Vec<Survivor> {
        let (world, spawning) = (self.membership.world(), self.seat.read(|row| row.spawning.clone()));
        let encounter = self.find_encounter();
        let living = |spawn: &Spawn| {
            let world =
                world.as_ref().filter(|world| world.fight.read(|sim| sim.is_living(spawn.fighter, &***world)))?;
            let squad =
                |it: &Gd<CombatEncounter>| it.bind().seat.read(|row| *row.encounter.enemies.get(&spawn.fighter)?);
            let in_wave = encounter.as_ref().and_then(squad).is_some();
            Some(Survivor { squad: spawn.squad, in_wave, ..describe(world, spawn.fighter, String::new())? })
        };
        let all = spawning.alive.iter().filter_map(living).chain(spawning.returning.iter().cloned());
        all.map(|it| Survivor { path: path.to_owned(), ..it }).collect()
    }

    /// Frees its living enemies, and counts none of them as fallen.
    pub(super) fn dismiss(&self) {
        let alive = self.seat.edit(|row| std::mem::take(&mut row.spawning.alive));
        alive.iter().filter_map(|spawn| in_tree::<Node>(spawn.root)).for_each(|mut root| root.queue_free());
        let forget =
            |row: &mut EncounterState| alive.iter().for_each(|it| _ = row.encounter.enemies.swap_remove(&it.fighter));
        if let Some(encounter) = self.find_encounter() {
            encounter.bind().seat.edit(forget);
        }
    }

    /// Makes those of a loaded save. It runs scripts.
    pub fn bring_back(world: &World, this: NodeRef<Self>) -> Option<()> {
        for _ in 0..this.get()?.bind().seat.read(|row| row.spawning.returning.len()) {
            let next = |SpawnerState { spawning, .. }: &mut SpawnerState| {
                (!spawning.returning.is_empty()).then(|| spawning.returning.remove(0))
            };
            let saved = this.in_tree()?.bind().seat.edit(next)?;
            make_enemy(world, this, saved.squad, Origin::Saved(&saved));
        }
        Some(())
    }
}

impl CombatEncounter {
    /// Each with its path from here.
    fn spawners(&self) -> Vec<(String, Gd<CombatSpawner>)> {
        let own =
            self.membership.world().map(|world| world.fight.read(|sim| sim.spawners_of(self.base().id(), &*world)));
        let own = own.into_iter().flatten().filter_map(look_up::<CombatSpawner>);
        own.map(|spawner| (self.base().get_path_to(&spawner).to_string(), spawner)).collect()
    }

    pub(super) fn roll(&self) -> Roll {
        let (placed, returning) = self.seat.read(|row| (row.encounter.placed.clone(), row.encounter.returning.clone()));
        let Some(world) = self.membership.world().filter(|_| returning.is_none()) else {
            return returning.unwrap_or_default();
        };
        let mut roll = Roll::default();
        self.spawners().into_iter().for_each(|(path, spawner)| roll.spawned.extend(spawner.bind().survivors(&path)));
        for (path, id) in placed {
            match describe(&world, id, path.clone()) {
                Some(placed) => roll.placed.push(placed),
                None => roll.gone.push(path),
            }
        }
        roll
    }

    /// Frees the living enemies of its spawners, and counts none of them as fallen.
    pub(super) fn dismiss(&self) {
        self.spawners().into_iter().for_each(|(_, spawner)| spawner.bind().dismiss());
        let Some(world) = self.membership.world() else { return };
        let mut enemies = self.seat.read(|row| row.encounter.enemies.clone());
        world.fight.read(|sim| enemies.retain(|id, _| sim.is_living(*id, &*world)));
        self.seat.edit(|row| row.encounter.enemies = enemies);
    }

    /// Makes a fighter that no spawner made one of its enemies.
    pub(super) fn enlist(&self, fighter: Gd<Node3D>) {
        let path = (self.base().is_inside_tree() && fighter.is_inside_tree())
            .then(|| self.base().get_path_to(&fighter).to_string());
        self.seat.edit(|row| row.encounter.enlist(fighter.id(), path));
    }

    /// Puts the enemies of a loaded save in place. It runs scripts.
    pub fn bring_back(world: &World, this: NodeRef<Self>) -> Option<()> {
        let roll = this.get()?.bind().seat.edit(|row| row.encounter.returning.take())?;
        for (path, spawner) in this.get()?.bind().spawners() {
            let own: Vec<_> =
                roll.spawned.iter().filter(|it| it.path == path).take(ALIVE_PER_SPAWNER).cloned().collect();
            if !own.is_empty() {
                spawner.bind().seat.edit(|row| row.spawning.returning = own);
            }
        }
        let (stay, go) =
            this.get()?.bind().seat.edit(|row| row.encounter.recall(&roll, |id| in_tree::<Node>(id).is_some()));
        go.into_iter().filter_map(in_tree::<Node>).for_each(|mut node| node.queue_free());
        stay.into_iter().for_each(|(id, saved)| _ = restore_survivor(world, NodeRef::of(id), saved));
        Some(())
    }
}
