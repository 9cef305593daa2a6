use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::ai::{Encounter, Stage, State, TurnRules, Wave};

use super::{CombatBrain, CombatWave, count, figures, node_of};
use crate::authoring;
use crate::defence::CombatVitals;
use crate::support::{Complaint, NodeRef, amount, descendants, id_of, report};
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
    pub survivors: i32,

    /// How many may attack one target at a time, counting those of other encounters. At 0 there is no limit.
    #[export_group(name = "Turns")]
    #[export(range = (0.0, 10.0, 1.0, or_greater))]
    #[init(val = TurnRules::DEFAULT.attackers as i64)]
    pub max_attackers: i64,
    /// How long a turn lasts if it is not given back. It never ends in the middle of an attack.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = TurnRules::DEFAULT.time)]
    pub max_turn_time: f32,

    pub state: Encounter,
    /// The quota as it was last announced.
    told_left: u32,
    pub(super) complaint: Complaint,
    pub(super) membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatEncounter {
    /// Survivors run away.
    #[constant]
    const SURVIVORS_FLEE: i32 = 0;
    /// Survivors stand still.
    #[constant]
    const SURVIVORS_FREEZE: i32 = 1;
    /// Survivors are left as they are.
    #[constant]
    const SURVIVORS_FIGHT_ON: i32 = 2;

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
    pub(super) fn start(mut this: Gd<Self>) {
        let (handle, waves) = (NodeRef::from(&this), this.bind().wave_tunings());
        let stage = this.bind().state.stage;
        if stage == Stage::Running {
            return;
        }
        this.bind_mut().state.start(&waves);
        if stage == Stage::Completed {
            this.bind().tell_survivors();
        }
        handle.emit("started", &[]);
        Self::announce_left(handle);
    }

    /// Whether it has started and is not yet completed.
    #[func]
    fn is_running(&self) -> bool {
        self.state.stage == Stage::Running
    }

    /// Whether the quota has been met.
    #[func]
    fn is_completed(&self) -> bool {
        self.state.stage == Stage::Completed
    }

    /// The index of the wave that began last, or -1 before the first.
    #[func]
    pub(super) fn get_wave_index(&self) -> i64 {
        self.state.wave.map_or(-1, |wave| wave as i64)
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
        let Some(world) = self.membership.world() else { return Array::new() };
        self.state.enemies.keys().filter_map(|id| figures::living(&world, *id)).collect()
    }

    /// How many of its living enemies are fleeing.
    #[func]
    fn get_fleeing_count(&self) -> i64 {
        let brains = self.brains();
        brains.iter().filter_map(NodeRef::get).filter(|brain| brain.bind().mind.state == State::Fleeing).count() as i64
    }

    /// Asks for a turn to attack `target`, and returns whether `attacker` has it. Ask again at least once a second to
    /// keep a place in the queue, and call [method release_turn] after the attack.
    #[func]
    fn request_turn(&mut self, attacker: Option<Gd<Node3D>>, target: Option<Gd<Node3D>>) -> bool {
        let (Some(attacker), Some(target)) = (attacker, target) else {
            report(&self.base(), "request_turn() was given null. Pass the attacker and its target.");
            return false;
        };
        let [attacker, target] = [attacker, target].map(|node| id_of(node.instance_id()));
        let Some(world) = self.membership.world() else {
            report(&self.base(), "request_turn() needs a running scene tree. Add the encounter to it first.");
            return false;
        };
        world.enemies.ask_turn(attacker, target, self.turn_rules(), 1.0)
    }

    /// Gives up a turn, or a place in the queue.
    #[func]
    fn release_turn(&mut self, attacker: Option<Gd<Node3D>>) {
        if let Some((attacker, world)) = attacker.zip(self.membership.world()) {
            world.enemies.turns.borrow_mut().release(id_of(attacker.instance_id()));
        }
    }

    /// Whether it is this attacker's turn.
    #[func]
    fn has_turn(&self, attacker: Option<Gd<Node3D>>) -> bool {
        let both = attacker.zip(self.membership.world());
        both.is_some_and(|(attacker, world)| world.enemies.turns.borrow().is_held_by(id_of(attacker.instance_id())))
    }

    /// Those whose turn it is to attack `target`.
    #[func]
    fn get_attackers(&self, target: Option<Gd<Node3D>>) -> Array<Gd<Node3D>> {
        let Some((target, world)) = target.zip(self.membership.world()) else { return Array::new() };
        world.enemies.turns.borrow().holders(id_of(target.instance_id())).filter_map(node_of).collect()
    }

    #[func]
    fn get_enemies_left(&self) -> i64 {
        self.state.left.into()
    }

    #[func]
    fn set_enemies_left(&mut self, left: i64) {
        self.state.set_left(count(left));
    }
}

impl CombatEncounter {
    pub(super) fn turn_rules(&self) -> TurnRules {
        let attackers = if self.max_attackers > 0 { count(self.max_attackers) as usize } else { usize::MAX };
        TurnRules { attackers, time: amount(self.max_turn_time) }
    }

    /// The inspector leaves nulls in a list that is being edited.
    pub(super) fn all_waves(&self) -> impl Iterator<Item = Gd<CombatWave>> {
        self.waves.iter_shared().flatten()
    }

    pub(super) fn wave_tunings(&self) -> Vec<Wave> {
        self.all_waves().map(|wave| wave.bind().tuning()).collect()
    }

    /// A setter cannot do this: a handler might free the encounter.
    pub(super) fn announce_left(this: NodeRef<Self>) {
        let Some(mut node) = this.get() else { return };
        let left = node.bind().state.left;
        if std::mem::replace(&mut node.bind_mut().told_left, left) != left {
            this.emit("enemies_left_changed", vslice![left]);
        }
    }

    /// Sends the survivors away if it is completed, and calls them back if it is not.
    pub(super) fn tell_survivors(&self) {
        let state = match self.survivors {
            Self::SURVIVORS_FLEE => State::Fleeing,
            Self::SURVIVORS_FREEZE => State::Frozen,
            _ => return,
        };
        let (brains, completed) = (self.brains(), self.is_completed());
        for mut brain in brains.iter().filter_map(NodeRef::get) {
            if completed || brain.bind().mind.state == state {
                brain.bind_mut().change_state(if completed { state.clone() } else { State::Seeking });
            }
        }
    }

    /// Those of its living enemies.
    fn brains(&self) -> Vec<NodeRef<CombatBrain>> {
        let Some(world) = self.membership.world() else { return Vec::new() };
        let mut brains = world.enemies.brains();
        brains.retain(|brain| {
            let body = brain.get().and_then(|brain| brain.bind().find_fighter()).map(|body| id_of(body.instance_id()));
            body.is_some_and(|id| self.state.enemies.contains_key(&id) && figures::living(&world, id).is_some())
        });
        brains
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
        authoring::warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let world = match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                self.told_left = self.state.left;
                self.membership.join(this.upcast_ref()).inspect(|world| world.enemies.encounters.add(&this))
            }
            NodeNotification::EXIT_TREE => {
                self.membership.leave().inspect(|world| world.enemies.encounters.remove(self.base().instance_id()))
            }
            _ => None,
        };
        world.inspect(|world| world.enemies.layout.update(|layout| layout.wrapping_add(1)));
    }
}
