use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use melee_core::ai::{Dice, Spawn, SpawnLimits, Spawning, Survivor};
use melee_core::limits::ALIVE_PER_SPAWNER;

use super::direct::squads_of;
use super::encounter::fighter_in;
use super::placing::{Taken, find_room};
use super::{CombatEncounter, Nearest, count, figures, node_of, survivors};
use crate::authoring;
use crate::movement::CombatCharacterBody;
use crate::support::{Complaint, NodeRef, ToEngine, ToGlam, amount, id_of, local_under, report};
use crate::world::{Membership, World};

/// The least seconds until a spawner that found no room tries again.
const RETRY: f32 = 0.5;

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
    pub enabled: bool,
    /// The fight that its enemies belong to. Left empty, it is the nearest in the tree, if there is one.
    #[export]
    pub encounter: NodeRef<CombatEncounter>,

    /// The wait before the first enemy.
    #[export_group(name = "Timing")]
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    pub first_delay: f32,
    /// The wait between enemies. It does not run while [member max_alive] are alive.
    #[export(range = (0.0, 30.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    pub interval: f32,
    /// The most of its enemies that are alive at once. At 0 it is 4,096, which is also the highest.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = 5)]
    pub max_alive: i64,
    /// The most that it ever makes. At 0 there is no limit. Waves ignore it.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    pub max_total: i64,
    /// How long a dead enemy lies before it is freed. At 0 it stays.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 5.0)]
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

    pub state: Spawning,
    nearest: Nearest,
    complaint: Complaint,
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
        Self::make(&world, (&this).into(), None, None)
    }

    /// Its enemies that are alive.
    #[func]
    fn get_enemies(&self) -> Array<Gd<Node3D>> {
        let world = self.membership.world();
        let lives =
            |spawn: &&Spawn| world.as_ref().is_some_and(|world| figures::living(world, spawn.fighter).is_some());
        self.state.alive.iter().filter(lives).filter_map(|spawn| node_of(spawn.root)).collect()
    }

    /// How many enemies it has made.
    #[func]
    fn get_spawned_count(&self) -> i64 {
        self.state.total().into()
    }

    /// Forgets how many have fallen, and starts the timer again.
    #[func]
    fn restart(&mut self) {
        (self.state.wait, self.state.defeated, self.state.dice) = (None, 0, None);
    }
}

impl CombatSpawner {
    pub(super) fn limits(&self) -> SpawnLimits {
        SpawnLimits {
            first_delay: amount(self.first_delay),
            interval: amount(self.interval),
            alive: count(self.max_alive),
            total: count(self.max_total),
        }
    }

    pub(super) fn find_encounter(&mut self, world: &World) -> NodeRef<CombatEncounter> {
        let this = self.to_gd().upcast();
        if self.encounter.in_tree().is_some() { self.encounter } else { self.nearest.find(&world.enemies, &this) }
    }

    /// Makes an enemy of a wave's squad or not, anew or as a save has it. It runs scripts, which may free anything.
    pub(super) fn make(
        world: &World,
        this: NodeRef<Self>,
        squad: Option<(usize, usize)>,
        saved: Option<&Survivor>,
    ) -> Option<Gd<Node3D>> {
        if saved.is_none() {
            let interval = this.get()?.bind().limits().interval;
            this.get()?.bind_mut().state.wait = Some(interval);
        }
        let encounter = this.get()?.bind_mut().find_encounter(world);
        let scene =
            squad.and_then(|(wave, squad)| squads_of(&encounter.get()?.bind(), wave).get(squad)?.bind().scene.clone());
        let enemy = Self::instantiate(this, scene)?;
        let (root, fighter) = (NodeRef::from(&enemy), NodeRef::from(&fighter_in(&enemy)));
        let spawn = Spawn { root: id_of(root.id()?), fighter: id_of(fighter.id()?), squad };
        let place = this.in_tree().and_then(|mut this| this.bind_mut().next_place(world, &enemy, saved));
        let Some((mut parent, place, ahead)) = place else {
            enemy.free();
            return None;
        };
        this.get()?.bind_mut().state.alive.push(spawn);
        if let Some(mut encounter) = encounter.get() {
            let state = &mut encounter.bind_mut().state;
            let squad = squad.filter(|(wave, _)| state.wave == Some(*wave) && saved.is_none_or(|saved| saved.in_wave));
            state.enemies.insert(spawn.fighter, squad.map(|(_, squad)| squad));
        }
        enemy.clone().set_transform(place);
        parent.add_child_ex(&enemy).force_readable_name(true).done();
        if let Some(body) = fighter.in_tree().and_then(|fighter| fighter.try_cast().ok()) {
            CombatCharacterBody::face(body, ahead);
        }
        root.in_tree()?.reset_physics_interpolation();
        // Handlers see it as it was saved, and what they set up for a new enemy does not undo that.
        let restore = || saved.and_then(|saved| survivors::restore(world, fighter, saved));
        restore();
        this.emit("enemy_spawned", &[root.get()?.to_variant()]);
        encounter.emit("enemy_spawned", &[root.get()?.to_variant()]);
        restore();
        root.get()
    }

    fn instantiate(this: NodeRef<Self>, scene: Option<Gd<PackedScene>>) -> Option<Gd<Node3D>> {
        let is_full = this.get()?.bind().state.alive.len() >= ALIVE_PER_SPAWNER;
        let scene = scene.or_else(|| this.get()?.bind().scene.clone()).filter(|scene| scene.can_instantiate());
        let problem = match scene.filter(|_| !is_full).and_then(|scene| scene.instantiate()).map(Gd::try_cast::<Node3D>)
        {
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
        let node = this.get()?;
        this.get()?.bind_mut().complaint.raise(node.upcast_ref(), problem);
        None
    }

    /// The parent for the next enemy, its place in that parent, and the way to face.
    fn next_place(
        &mut self,
        world: &World,
        enemy: &Gd<Node3D>,
        saved: Option<&Survivor>,
    ) -> Option<(Gd<Node>, Transform3D, Vector3)> {
        let parent = self.container.in_tree().or_else(|| self.base().get_parent())?;
        let here = Some(self.base().get_global_transform()).filter(|it| it.is_finite()).unwrap_or_default();
        let ahead = (-here.basis.col_c().glam()).with_y(0.0).normalize_or(glam::Vec3::NEG_Z);
        let basis = Basis::from_axis_angle(Vector3::UP, (-ahead.x).atan2(-ahead.z)) * enemy.get_basis();
        let (centre, seed) = (here.origin.glam(), self.seed.cast_unsigned());
        let origin = saved.map(|saved| Ok(saved.position)).unwrap_or_else(|| {
            let dice = self.state.dice.get_or_insert_with(|| Dice::seeded(seed, centre));
            find_room(world, enemy, basis, (centre, amount(self.radius).min(1e6)), dice)
        });
        if let Err(taken) = &origin {
            self.state.wait = self.state.wait.map(|wait| wait.max(RETRY));
            if *taken == Taken::ByLevel {
                let (node, problem) = (self.to_gd(), "there is no free ground near it. Move it into the open.");
                self.complaint.raise(node.upcast_ref(), problem);
            }
        }
        let place = Transform3D::new(basis, origin.ok()?.engine());
        let local = local_under(&parent, place).unwrap_or(place);
        Some((parent, local, ahead.engine()))
    }
}

#[godot_api]
impl INode3D for CombatSpawner {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    world.enemies.spawners.add(&this);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.enemies.spawners.remove(self.base().instance_id());
                    self.nearest = Nearest::default();
                }
            }
            _ => {}
        }
    }
}
