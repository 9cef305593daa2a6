//! Makes one enemy for a spawner.

use glam::Vec3;
use godot::prelude::*;
use melee_core::ai::{Dice, Spawn, Survivor};
use melee_core::limits::ALIVE_PER_SPAWNER;
use melee_core::movement::flat;
use melee_core::sim::{Newcomer, SpawnerState};

use super::body::CombatCharacterBody;
use super::encounter::fighter_in;
use super::placing::{Taken, find_room};
use super::spawner::CombatSpawner;
use super::survivors::restore_survivor;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, amount, in_tree, local_under};
use crate::world::World;

/// The least seconds until a spawner that found no room tries again.
const RETRY: f32 = 0.5;

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    New,
    /// It was alive in a loaded save.
    Saved(&'a Survivor),
    /// It has this serial in a snapshot, which is about to give it its place and its state.
    Snapshot(u32),
    /// The server has made it.
    Server(&'a Newcomer),
}

/// Makes an enemy of a wave's squad or not. It runs scripts, which may free anything.
pub fn make_enemy(
    world: &World,
    this: NodeRef<CombatSpawner>,
    squad: Option<(usize, usize)>,
    origin: Origin,
) -> Option<Gd<Node3D>> {
    let edit = |change: &mut dyn FnMut(&mut SpawnerState)| this.get().map(|it| it.bind().seat.edit(change));
    match origin {
        Origin::Server(told) => edit(&mut |it| it.spawning.made = told.serial.wrapping_sub(1)),
        _ if world.is_client() => return None,
        Origin::New => edit(&mut |it| it.spawning.wait = Some(it.setup.limits.interval)),
        _ => None,
    };
    let encounter = NodeRef::from(this.get()?.bind().find_encounter());
    let of_squad =
        |(wave, squad)| encounter.get()?.bind().all_waves().nth(wave)?.bind().all().nth(squad)?.bind().scene.clone();
    let enemy = instantiate(world, this, squad.and_then(of_squad))?;
    let (root, fighter) = (NodeRef::from(&enemy), NodeRef::from(&fighter_in(&enemy)));
    let Some((mut parent, place, ahead)) =
        this.in_tree().and_then(|this| next_place(world, &this.bind(), &enemy, origin))
    else {
        enemy.free();
        return None;
    };
    let mut spawn = Spawn { root: root.id()?, fighter: fighter.id()?, serial: 0, squad };
    if let Origin::Snapshot(serial) = origin {
        spawn.serial = serial;
    } else {
        edit(&mut |it| spawn = it.spawning.add(spawn));
        let in_wave = !matches!(origin, Origin::Saved(saved) if !saved.in_wave);
        if let Some(encounter) = encounter.get() {
            encounter.bind().seat.edit(|row| row.encounter.welcome(&spawn, in_wave));
        }
    }
    world.keys.assign(spawn.root, this.id()?, "spawn", spawn.serial.into());
    enemy.clone().set_transform(place);
    if let Origin::Server(Newcomer { name, .. }) = origin
        && !name.is_empty()
    {
        enemy.clone().set_name(name.as_str());
    }
    parent.add_child_ex(&enemy).force_readable_name(true).done();
    if let Some(body) = fighter.id().and_then(in_tree) {
        CombatCharacterBody::face(body, ahead);
    }
    root.in_tree()?.reset_physics_interpolation();
    // Handlers see it as it was saved, and what they set up for a new enemy does not undo that.
    let restore = || if let Origin::Saved(saved) = origin { restore_survivor(world, fighter, saved) } else { None };
    restore();
    this.emit("enemy_spawned", &[root.get()?.to_variant()]);
    encounter.emit("enemy_spawned", &[root.get()?.to_variant()]);
    restore();
    root.get()
}

fn instantiate(world: &World, this: NodeRef<CombatSpawner>, scene: Option<Gd<PackedScene>>) -> Option<Gd<Node3D>> {
    let is_full = this.get()?.bind().seat.read(|it| it.spawning.alive.len()) >= ALIVE_PER_SPAWNER;
    let scene = scene.or_else(|| this.get()?.bind().scene.clone()).filter(|scene| scene.can_instantiate());
    let problem = match scene.filter(|_| !is_full).and_then(|scene| scene.instantiate()).map(Gd::try_cast::<Node3D>) {
        Some(Ok(enemy)) => return Some(enemy),
        Some(Err(other)) => {
            other.free();
            "the root of the scene to spawn is not a Node3D. Use a scene whose root is the enemy's body."
        }
        None if is_full => {
            &format!("{ALIVE_PER_SPAWNER} of its enemies are alive, so it makes no more. Set max_alive below that.")
        }
        None => "it has no scene to spawn. Set scene to an enemy's scene.",
    };
    world.report_once(this.id()?, problem);
    None
}

/// The parent for the next enemy, its place in that parent, and the way to face.
fn next_place(
    world: &World,
    spawner: &CombatSpawner,
    enemy: &Gd<Node3D>,
    origin: Origin,
) -> Option<(Gd<Node>, Transform3D, Vector3)> {
    let parent = spawner.container.in_tree().or_else(|| spawner.base().get_parent())?;
    let here = Some(spawner.base().get_global_transform()).filter(|it| it.is_finite()).unwrap_or_default();
    let (ahead, centre) = (flat(-here.basis.col_c().glam()).normalize_or(Vec3::NEG_Z), here.origin.glam());
    let basis = Basis::from_axis_angle(Vector3::UP, (-ahead.x).atan2(-ahead.z)) * enemy.get_basis();
    let position = match origin {
        Origin::Saved(saved) => saved.position,
        Origin::Server(told) if told.position.is_finite() => told.position,
        Origin::Snapshot(_) | Origin::Server(_) => centre,
        Origin::New => {
            let mut dice = spawner
                .seat
                .read(|it| it.spawning.dice)
                .unwrap_or_else(|| Dice::seeded(spawner.seed.cast_unsigned(), centre));
            let room = find_room(world, enemy, basis, (centre, amount(spawner.radius).min(1e6)), &mut dice);
            let least = if room.is_ok() { 0.0 } else { RETRY };
            spawner.seat.edit(|SpawnerState { spawning: it, .. }| {
                (it.dice, it.wait) = (Some(dice), it.wait.map(|wait| wait.max(least)))
            });
            if room == Err(Taken::ByLevel) {
                world.report_once(spawner.base().id(), "there is no free ground near it. Move it into the open.");
            }
            room.ok()?
        }
    };
    let place = Transform3D::new(basis, position.engine());
    Some((parent.clone(), local_under(&parent, place).unwrap_or(place), ahead.engine()))
}
