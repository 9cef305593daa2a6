use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use melee_core::ai::SpawnLimits;
use melee_core::sim::{Seat, SpawnerState};

use super::encounter::{CombatEncounter, Encounters, living};
use super::spawning::{Origin, make_enemy};
use super::warnings::warnings;
use crate::glue::report;
use crate::glue::setters;
use crate::glue::{Handle, NodeRef, amount, count, look_up, may_pause, runs};
use crate::world::Membership;

/// Makes enemies from a scene on a timer, and clears their corpses away.
///
/// They appear on free ground round this node, and face its -Z. In a [CombatEncounter] that has waves, it makes what the wave asks for.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CombatSpawner {
    /// The enemy. Its root must be a `Node3D`.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// While off, the timer stands still.
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub enabled: bool,
    /// The fight that its enemies belong to. Left empty, it is the nearest in the tree, if there is one.
    #[export]
    #[var(set)]
    pub encounter: NodeRef<CombatEncounter>,

    /// The wait before the first enemy.
    #[export_group(name = "Timing")]
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    pub first_delay: f32,
    /// The wait between enemies. It does not run while [member max_alive] are alive.
    #[export(range = (0.0, 30.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    #[var(set)]
    pub interval: f32,
    /// The most of its enemies that are alive at once. At 0 it is 4,096, which is also the highest.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = 5)]
    #[var(set)]
    pub max_alive: i64,
    /// The most that it ever makes. At 0 there is no limit. Waves ignore it.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(set)]
    pub max_total: i64,
    /// How long a dead enemy lies before it is freed. At 0 it stays.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 5.0)]
    #[var(set)]
    pub corpse_time: f32,

    /// How far from this node an enemy may appear. With no room there, it appears a little farther out.
    #[export_group(name = "Placing")]
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 1.0)]
    pub radius: f32,
    /// The node that enemies are added to. Left empty, it is this node's parent.
    #[export]
    pub container: NodeRef<Node>,
    /// The same seed gives the same places. At 0 it comes from where this node is.
    #[export]
    pub seed: i64,

    pub(super) seat: Seat<SpawnerState>,
    pub(super) membership: Membership,
    base: Base<Node3D>,
}

#[godot_api]
impl CombatSpawner {
    /// An enemy has been added to the tree.
    #[signal]
    fn enemy_spawned(enemy: Gd<Node3D>);
    /// One of its enemies died or left the tree. It is null if it has been freed.
    #[signal]
    fn enemy_defeated(enemy: Option<Gd<Node3D>>);

    /// Makes an enemy from [member scene] now, whatever the timer and its settings say. It returns null if it cannot.
    #[func(gd_self)]
    fn spawn(this: Gd<Self>) -> Option<Gd<Node3D>> {
        let Some(world) = this.bind().membership.world() else {
            report(this.upcast_ref(), "spawn() needs a running scene tree. Add the spawner to it first.");
            return None;
        };
        make_enemy(&world, (&this).into(), None, Origin::New)
    }

    /// Its enemies that are alive.
    #[func]
    fn get_enemies(&self) -> Array<Gd<Node3D>> {
        living(
            &self.membership,
            self.seat.read(|row| row.spawning.alive.iter().map(|it| (it.fighter, it.root)).collect()),
        )
    }

    /// How many enemies it has made.
    #[func]
    fn get_spawned_count(&self) -> i64 {
        self.seat.read(|row| row.spawning.total()).into()
    }

    /// Forgets how many have fallen, and starts the timer again.
    #[func]
    fn restart(&mut self) {
        self.seat.edit(|SpawnerState { spawning: it, .. }| (it.wait, it.defeated, it.dice) = (None, 0, None));
    }
}

setters! {
    CombatSpawner,
    push:
        enabled: bool, encounter: Option<Gd<CombatEncounter>>, first_delay: f32, interval: f32, max_alive: i64,
        max_total: i64, corpse_time: f32;
}

impl CombatSpawner {
    pub(super) fn push(&self) {
        let (first_delay, interval) = (amount(self.first_delay), amount(self.interval));
        self.seat.edit(|SpawnerState { setup, .. }| {
            setup.limits =
                SpawnLimits { first_delay, interval, alive: count(self.max_alive), total: count(self.max_total) };
            (setup.corpse_time, setup.encounter) = (amount(self.corpse_time), self.encounter.id());
            (setup.enabled, setup.running) = (self.enabled, runs(&self.base()));
        });
    }

    pub(super) fn find_encounter(&self) -> Option<Gd<CombatEncounter>> {
        let world = self.membership.world()?;
        look_up(self.seat.read_fight(|sim, id| sim.encounter_of_spawner(id, &*world))?)
    }
}

#[godot_api]
impl INode3D for CombatSpawner {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                self.push();
                self.membership.join(&this).inspect(|world| self.seat.join(&world.fight, this.id()));
            }
            Node3DNotification::EXIT_TREE => {
                self.membership.leave().inspect(|world| world.part::<Encounters>().forget(self.base().id()));
                self.seat.leave();
            }
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
