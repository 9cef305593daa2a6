//! Takes down the living for a save file, and brings them back from one.

use glam::Vec3;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Roll, Spawn, Survivor};
use melee_core::defence::Vitals;
use melee_core::limits::ALIVE_PER_SPAWNER;
use melee_core::movement::bounded;

use super::{CombatBrain, CombatEncounter, CombatSpawner, figures, node_of};
use crate::defence::CombatVitals;
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, Recast, ToEngine, ToGlam, descendants, id_of};
use crate::world::World;

/// Metres from the origin within which a place is saved.
pub const FARTHEST: f32 = 1e9;

/// `None` for one that is not in the tree.
fn describe(world: &World, fighter: Id, path: String) -> Option<Survivor> {
    let node = node_of(fighter).filter(|node| node.is_inside_tree() && !node.is_queued_for_deletion())?;
    let body = node.recast::<CombatCharacterBody>();
    let facing = body.map_or_else(|| -node.get_global_basis().col_c().glam(), |body| body.bind().facing());
    Some(Survivor {
        path,
        squad: None,
        in_wave: false,
        position: bounded(node.get_global_position().glam(), FARTHEST / 2.0),
        facing: facing.with_y(0.0).normalize_or(Vec3::NEG_Z),
        vitals: world.lives.state(node.instance_id()),
        state: brain_in(&node).map(|brain| brain.bind().mind.state.clone()),
    })
}

fn brain_in(fighter: &Gd<Node3D>) -> Option<Gd<CombatBrain>> {
    descendants(fighter.upcast_ref()).into_iter().next()
}

/// Gives an enemy in the tree what a save holds of it. It runs scripts.
pub fn restore(world: &World, fighter: NodeRef<Node3D>, saved: &Survivor) -> Option<()> {
    let mut node = fighter.in_tree()?;
    let facing = node.recast::<CombatCharacterBody>().map(|body| body.bind().facing());
    let facing = facing.unwrap_or_else(|| -node.get_global_basis().col_c().glam());
    let turn = facing.with_y(0.0).engine().signed_angle_to(saved.facing.engine(), Vector3::UP);
    let basis = Basis::from_axis_angle(Vector3::UP, turn) * node.get_global_basis();
    node.set_global_transform(Some(Transform3D::new(basis, saved.position.engine())).filter(Transform3D::is_finite)?);
    fighter.in_tree()?.reset_physics_interpolation();
    if let (Some(mut brain), Some(state)) = (brain_in(&fighter.in_tree()?), &saved.state) {
        brain.bind_mut().change_state(state.clone());
    }
    let (owner, vitals) = (fighter.id()?, saved.vitals?);
    let life = world.lives.of(owner)?;
    let before = life.replace(Vitals { invulnerable: life.get().invulnerable, ..vitals });
    CombatVitals::announce_health(world.lives.node(owner)?, &before, &life.get());
    Some(())
}

impl CombatSpawner {
    /// Its living enemies. `encounter` is its own, which may be borrowed.
    pub(super) fn survivors(&self, encounter: Option<&CombatEncounter>, path: &str) -> Vec<Survivor> {
        let world = self.membership.world();
        let living = |spawn: &Spawn| {
            let world = world.as_ref().filter(|world| figures::living(world, spawn.fighter).is_some())?;
            let in_wave = encounter.is_some_and(|it| it.state.enemies.get(&spawn.fighter).is_some_and(Option::is_some));
            Some(Survivor { squad: spawn.squad, in_wave, ..describe(world, spawn.fighter, String::new())? })
        };
        let all = self.state.alive.iter().filter_map(living).chain(self.state.returning.iter().cloned());
        all.map(|it| Survivor { path: path.to_owned(), ..it }).collect()
    }

    /// Frees its living enemies, and counts none of them as fallen. It returns the fighters.
    pub(super) fn dismiss(&mut self) -> Vec<Id> {
        let alive = std::mem::take(&mut self.state.alive);
        let roots = alive.iter().filter_map(|spawn| node_of(spawn.root)).filter(|root| root.is_inside_tree());
        roots.for_each(|mut root| root.queue_free());
        alive.iter().map(|spawn| spawn.fighter).collect()
    }

    /// Makes those of a loaded save. It runs scripts.
    pub(super) fn bring_back(world: &World, this: NodeRef<Self>) -> Option<()> {
        let count = this.get()?.bind().state.returning.len();
        for _ in 0..count {
            let mut node = this.in_tree().filter(|node| !node.bind().state.returning.is_empty())?;
            let saved = node.bind_mut().state.returning.remove(0);
            Self::make(world, this, saved.squad, Some(&saved));
        }
        Some(())
    }
}

impl CombatEncounter {
    /// Each with its path from here.
    fn spawners(&self) -> Vec<(String, Gd<CombatSpawner>)> {
        let Some(world) = self.membership.world() else { return Vec::new() };
        let mut own = Vec::new();
        world.enemies.spawners.each(|mut spawner| {
            if spawner.bind_mut().find_encounter(&world).id() == Some(self.base().instance_id()) {
                own.push((self.base().get_path_to(&spawner).to_string(), spawner));
            }
        });
        own
    }

    pub(super) fn roll(&self) -> Roll {
        let Some(world) = self.membership.world().filter(|_| self.state.returning.is_none()) else {
            return self.state.returning.clone().unwrap_or_default();
        };
        let mut roll = Roll::default();
        for (path, spawner) in self.spawners() {
            roll.spawned.extend(spawner.bind().survivors(Some(self), &path));
        }
        for (path, id) in &self.state.placed {
            match describe(&world, *id, path.clone()) {
                Some(placed) => roll.placed.push(placed),
                None => roll.gone.push(path.clone()),
            }
        }
        roll
    }

    /// Frees the living enemies of its spawners, and counts none of them as fallen.
    pub(super) fn dismiss(&mut self) {
        for (_, mut spawner) in self.spawners() {
            spawner.bind_mut().dismiss().iter().for_each(|id| _ = self.state.enemies.remove(id));
        }
        if let Some(world) = self.membership.world() {
            self.state.enemies.retain(|id, _| figures::living(&world, *id).is_some());
        }
    }

    /// Makes a fighter that no spawner made one of its enemies.
    pub(super) fn enlist(&mut self, fighter: Gd<Node3D>) {
        let path = (self.base().is_inside_tree() && fighter.is_inside_tree())
            .then(|| self.base().get_path_to(&fighter).to_string());
        self.state.enlist(id_of(fighter.instance_id()), path);
    }

    /// Puts the enemies of a loaded save in place. It runs scripts.
    pub(super) fn bring_back(world: &World, this: NodeRef<Self>) -> Option<()> {
        let roll = this.get()?.bind_mut().state.returning.take()?;
        for (path, mut spawner) in this.get()?.bind().spawners() {
            let own: Vec<_> =
                roll.spawned.iter().filter(|it| it.path == path).take(ALIVE_PER_SPAWNER).cloned().collect();
            if !own.is_empty() {
                spawner.bind_mut().state.returning = own;
            }
        }
        let in_tree = |id: Id| node_of(id).filter(|node| node.is_inside_tree());
        let (stay, go) = this.get()?.bind_mut().state.recall(&roll, |id| in_tree(id).is_some());
        go.into_iter().filter_map(in_tree).for_each(|mut node| node.queue_free());
        stay.into_iter().for_each(|(id, saved)| _ = restore(world, node_of(id).into(), saved));
        Some(())
    }
}
