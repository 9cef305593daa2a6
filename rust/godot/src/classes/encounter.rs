use crate::glue::choices;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::ai::{EncounterStage, State, TurnRules, Wave};
use melee_core::id::Id;
use melee_core::sim::{EncounterState, Seat, Simulation};

use super::vitals::CombatVitals;
use super::warnings::warnings;
use super::wave::CombatWave;
use crate::glue::setters;
use crate::glue::{
    Handle, NodeRef, Roster, amount, ancestors, count, descendants, emit, holds, look_up, may_pause, prune, runs,
};
use crate::glue::{Pruned, report};
use crate::world::Membership;

/// A fight: its waves, its kill quota, and whose turn it is to attack.
///
/// Its enemies are those that its [CombatSpawner] nodes make, fighters with a [CombatBrain] that are placed under it,
/// and those given to [method add_enemy].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatEncounter {
    /// It starts with its first tick. Turn it off to wait for [method start].
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub auto_start: bool,
    /// The kills that complete it, however many are alive. If it starts at 0, it becomes the number of enemies in the
    /// waves, and with no waves there is no quota.
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[var(get, set)]
    enemies_left: PhantomVar<i64>,
    /// What the spawners make, wave by wave. They repeat until the quota is met. Left empty, each spawner makes its own
    /// scene.
    #[export]
    pub waves: Array<Option<Gd<CombatWave>>>,
    /// What the enemies that are still alive do when the quota is met.
    #[export(enum = (Flee, Freeze, FightOn))]
    #[var(get, set)]
    pub survivors: CombatEncounterSurvivors,

    /// How many may attack one target at a time, counting those of other encounters. At 0 there is no limit.
    #[export_group(name = "Turns")]
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[init(val = TurnRules::DEFAULT.attackers as i64)]
    #[var(set)]
    pub max_attackers: i64,
    /// How long a turn lasts if it is not given back. It never ends in the middle of an attack.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = TurnRules::DEFAULT.time)]
    #[var(set)]
    pub max_turn_time: f32,

    pub(super) seat: Seat<EncounterState>,
    pub(super) membership: Membership,
    base: Base<Node>,
}

choices! {
    CombatEncounter.Survivors for survivors {
        /// Survivors run away.
        SURVIVORS_FLEE = 0,
        /// Survivors stand still.
        SURVIVORS_FREEZE = 1,
        /// Survivors are left as they are.
        SURVIVORS_FIGHT_ON = 2,
    }
}

#[godot_api]
impl CombatEncounter {
    /// The fight began.
    #[signal]
    fn started();
    /// A wave began. The first has index 0.
    #[signal]
    fn wave_started(index: i64);
    /// The last enemy of a wave fell.
    #[signal]
    fn wave_cleared(index: i64);
    /// One of its spawners has added an enemy to the tree.
    #[signal]
    fn enemy_spawned(enemy: Gd<Node3D>);
    /// One of its enemies died or left the tree. It is null if it has been freed.
    #[signal]
    fn enemy_defeated(enemy: Option<Gd<Node3D>>);
    /// [member enemies_left] changed. A change that a script makes is announced with the next combat step.
    #[signal]
    fn enemies_left_changed(enemies_left: i64);
    /// The quota was met. It comes once, after the survivors have been told.
    #[signal]
    fn completed();

    /// Starts the fight from its first wave, unless it is running. To fight again, set [member enemies_left] first.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        let world = this.bind().membership.world();
        match world {
            Some(world) => world.arena().start_encounter(this.id()),
            None if this.bind().is_running() => {}
            None => {
                this.bind().seat.edit(|row| row.encounter.start(&this.bind().wave_tunings()));
                emit(this.id(), "started", &[]);
            }
        }
    }

    /// Whether it has started and is not yet completed.
    #[func]
    fn is_running(&self) -> bool {
        self.seat.read(|row| row.encounter.stage) == EncounterStage::Running
    }

    /// Whether the quota has been met.
    #[func]
    fn is_completed(&self) -> bool {
        self.seat.read(|row| row.encounter.stage) == EncounterStage::Completed
    }

    /// The index of the wave that began last, or -1 before the first.
    #[func]
    pub(super) fn get_wave_index(&self) -> i64 {
        self.seat.read(|row| row.encounter.wave).map_or(-1, |wave| wave as i64)
    }

    /// Makes a node in the tree one of its enemies, whose death or removal counts toward the quota.
    #[func]
    fn add_enemy(&mut self, enemy: Option<Gd<Node3D>>) {
        match enemy.filter(|enemy| enemy.is_inside_tree()) {
            Some(enemy) => self.enlist(fighter_in(&enemy)),
            None => report(&self.base(), "add_enemy() needs a node that is in the tree. Add the enemy to it first."),
        }
    }

    /// Its enemies that are alive.
    #[func]
    fn get_enemies(&self) -> Array<Gd<Node3D>> {
        living(&self.membership, self.seat.read(|row| row.encounter.enemies.keys().map(|id| (*id, *id)).collect()))
    }

    /// How many of its living enemies are fleeing.
    #[func]
    fn get_fleeing_count(&self) -> i64 {
        let Some(world) = self.membership.world() else { return 0 };
        let flees = |sim: &Simulation, brain: &Id| sim.brains[brain].mind.state == State::Fleeing;
        world.fight.read(|sim| sim.brains_of(self.base().id(), &*world).iter().filter(|it| flees(sim, it)).count())
            as i64
    }

    /// Asks for a turn to attack `target`, and returns whether `attacker` has it. Ask again at least once a second to
    /// keep a place in the queue, and call [method release_turn] after the attack.
    #[func]
    fn request_turn(&mut self, attacker: Option<Gd<Node3D>>, target: Option<Gd<Node3D>>) -> bool {
        let (Some(attacker), Some(target)) = (attacker, target) else {
            report(&self.base(), "request_turn() was given null. Pass the attacker and its target.");
            return false;
        };
        let ask = |sim: &Simulation, _| Some(sim.board.ask_turn(attacker.id(), target.id(), self.turn_rules(), 1.0));
        self.seat.read_fight(ask).unwrap_or_else(|| {
            report(&self.base(), "request_turn() needs a running scene tree. Add the encounter to it first.");
            false
        })
    }

    /// Gives up a turn, or a place in the queue.
    #[func]
    fn release_turn(&mut self, attacker: Option<Gd<Node3D>>) {
        attacker.and_then(|it| self.seat.edit_fight(|sim, _| sim.board.turns.get_mut().release(it.id())));
    }

    /// Whether it is this attacker's turn.
    #[func]
    fn has_turn(&self, attacker: Option<Gd<Node3D>>) -> bool {
        self.seat.read_fight(|sim, _| Some(sim.board.turns.borrow().is_held_by(attacker?.id()))) == Some(true)
    }

    /// Those whose turn it is to attack `target`.
    #[func]
    fn get_attackers(&self, target: Option<Gd<Node3D>>) -> Array<Gd<Node3D>> {
        let holders =
            |sim: &Simulation, _| Some(sim.board.turns.borrow().holders(target?.id()).filter_map(look_up).collect());
        self.seat.read_fight(holders).unwrap_or_default()
    }

    #[func]
    fn get_enemies_left(&self) -> i64 {
        self.seat.read(|row| row.encounter.left).into()
    }

    #[func]
    fn set_enemies_left(&mut self, left: i64) {
        self.seat.edit(|row| row.encounter.set_left(count(left)));
    }
}

setters! {
    CombatEncounter,
    push:
        auto_start: bool, survivors: CombatEncounterSurvivors, max_attackers: i64, max_turn_time: f32;
}

impl CombatEncounter {
    fn turn_rules(&self) -> TurnRules {
        let attackers = if self.max_attackers > 0 { count(self.max_attackers) as usize } else { usize::MAX };
        TurnRules { attackers, time: amount(self.max_turn_time) }
    }

    /// The inspector leaves nulls in a list that is being edited.
    pub(super) fn all_waves(&self) -> impl Iterator<Item = Gd<CombatWave>> {
        self.waves.iter_shared().flatten()
    }

    pub fn wave_tunings(&self) -> Vec<Wave> {
        self.all_waves().map(|wave| wave.bind().tuning()).collect()
    }

    fn push(&self) {
        let survivors = [(Self::SURVIVORS_FLEE, State::Fleeing), (Self::SURVIVORS_FREEZE, State::Frozen)];
        self.seat.edit(|EncounterState { setup, .. }| {
            (setup.auto_start, setup.running, setup.rules) = (self.auto_start, runs(&self.base()), self.turn_rules());
            setup.survivors = survivors.into_iter().find(|it| it.0 == self.survivors).map(|it| it.1);
        });
    }
}

/// Of some enemies, each as its fighter and its root, the roots of those that are alive.
pub(super) fn living(membership: &Membership, enemies: Vec<(Id, Id)>) -> Array<Gd<Node3D>> {
    let Some(world) = membership.world() else { return Array::new() };
    let alive = enemies.into_iter().filter(|it| world.fight.read(|sim| sim.is_living(it.0, &*world)));
    alive.filter_map(|it| look_up(it.1)).collect()
}

/// A world's encounters, and the one that each node was last found to be nearest to.
#[derive(Default)]
pub struct Encounters {
    all: Roster<CombatEncounter>,
    nearest: Pruned<Option<Id>>,
}

impl Encounters {
    /// The one above a node, or else the one that shares its closest ancestor.
    pub fn nearest(&self, id: Id) -> Option<Id> {
        let search = || {
            let (node, all): (_, Vec<_>) =
                (look_up::<Node>(id)?, self.all.handles().iter().filter_map(NodeRef::get).collect());
            let beside = || ancestors(&node).find_map(|node| all.iter().find(|it| holds(&node, it)).cloned());
            Some(ancestors(&node).find_map(|node| node.recast()).or_else(beside)?.id())
        };
        let (nearest, limit) = &mut *self.nearest.borrow_mut();
        prune(nearest, limit);
        *nearest.entry(id).or_insert_with(search)
    }

    /// A node has left the tree, and may come back elsewhere.
    pub(super) fn forget(&self, node: Id) {
        self.nearest.borrow_mut().0.remove(&node);
    }
}

/// The node of an enemy's scene that has the vitals, or else its root.
pub(super) fn fighter_in(root: &Gd<Node3D>) -> Gd<Node3D> {
    let vitals = descendants::<CombatVitals>(root.upcast_ref());
    vitals.first().and_then(|vitals| vitals.get_parent()?.try_cast().ok()).unwrap_or_else(|| root.clone())
}

#[godot_api]
impl INode for CombatEncounter {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let (this, world) = match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                (this.clone(), self.membership.join(&this))
            }
            NodeNotification::EXIT_TREE => (self.to_gd(), self.membership.leave()),
            _ if may_pause(what) => return self.push(),
            _ => return,
        };
        let Some(world) = world else { return };
        let encounters = world.part::<Encounters>();
        encounters.nearest.take();
        if what == NodeNotification::ENTER_TREE {
            encounters.all.add(&this);
            self.push();
            self.seat.join(&world.fight, this.id());
        } else {
            encounters.all.remove(this.id());
            self.seat.leave();
        }
    }
}
