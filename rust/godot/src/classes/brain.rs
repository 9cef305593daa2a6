use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::ai::{BrainTuning, State};
use melee_core::sim::{Brain, Seat, Simulation};

use super::body::CombatCharacterBody;
use super::encounter::{CombatEncounter, Encounters};
use super::moveset::CombatMoveset;
use super::phase::CombatPhase;
use super::warnings::warnings;
use crate::glue::report;
use crate::glue::setters;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, amount, ancestors, count, look_up, may_pause, runs, string_name};
use crate::world::Membership;

/// Drives a [CombatCharacterBody] as an enemy or an ally: it finds a hostile, chases it, attacks and defends.
///
/// Make it a child of the body. It uses the same intents as a player's input.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatBrain {
    /// While off, the brain leaves the body to other scripts.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub enabled: bool,
    /// What it is doing. It moves between "seeking", "attacking", "circling" and "idle" by itself, and stays "frozen"
    /// or "fleeing" until told otherwise. Any other name is a state of your own: see [signal state_ticked].
    #[export]
    #[var(get, set, hint = ENUM_SUGGESTION, hint_string = "seeking,frozen,fleeing")]
    state: PhantomVar<StringName>,
    /// The fighter that it drives. Left empty, it is the nearest one above this node.
    #[export]
    #[var(set)]
    pub fighter: NodeRef<CombatCharacterBody>,
    /// Whose rules for turns it keeps to. Left empty, it is the one that spawned it, or else the nearest in the tree.
    /// With none, two attack a target at a time.
    #[export]
    #[var(set)]
    pub encounter: NodeRef<CombatEncounter>,

    /// How near a hostile must come to be chased. The chase ends a fifth farther out. One that attacks it is chased
    /// from any distance.
    #[export_group(name = "Seeking")]
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.chase_distance)]
    #[var(set)]
    pub chase_distance: f32,
    /// The full angle in which it sees a new target. Below 360 it can be crept up on, and walls hide from it too.
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = 360.0)]
    #[var(set)]
    pub view_angle_degrees: f32,
    /// How far off it hears one that it does not see run or attack. At a third of that speed it is a ninth as far.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.hearing_distance)]
    #[var(set)]
    pub hearing_distance: f32,
    /// The teams that it attacks. Left empty, it attacks everyone who is not a teammate.
    #[export]
    #[var(set)]
    pub hostile_teams: PackedInt32Array,
    /// The navigation layers that it walks on. With none, it steers straight and looks for no way round.
    #[export(flags_3d_navigation)]
    #[init(val = 1)]
    #[var(set)]
    pub navigation_layers: u32,
    /// The gap that it keeps between its body and a friend's.
    #[export(range = (0.0, 3.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.personal_space)]
    #[var(set)]
    pub personal_space: f32,
    /// How far it flees from the nearest hostile.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.flee_distance)]
    #[var(set)]
    pub flee_distance: f32,

    /// While off, it closes in and defends but never strikes, as a sparring partner may.
    #[export_group(name = "Attacking")]
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub aggressive: bool,
    /// How near the target's middle it starts attacking. At 0 it is as far as its longest move reaches.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    pub attack_distance: f32,
    /// How far beyond the attack distance the target must go before it is sought again.
    #[export(range = (0.0, 3.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.leave_margin)]
    #[var(set)]
    pub leave_margin: f32,
    /// The pause after a recovery. Each one is from half to one and a half times this.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = BrainTuning::DEFAULT.attack_pause)]
    #[var(set)]
    pub attack_pause: f32,
    /// The most attacks that it chains before it recovers.
    #[export(range = (1.0, 8.0, 1.0, or_greater))]
    #[init(val = BrainTuning::DEFAULT.max_chain.into())]
    #[var(set)]
    pub max_chain: i64,
    /// It strikes at once at a target that recovers from a miss, without its pause.
    #[export]
    #[var(set)]
    pub punishes_whiffs: bool,
    /// For a boss: what changes as its health falls.
    #[export]
    #[var(set)]
    pub phases: Array<Option<Gd<CombatPhase>>>,
    /// How far from the target it waits for a turn.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = BrainTuning::DEFAULT.circle_distance)]
    #[var(set)]
    pub circle_distance: f32,
    /// The share of the body's strafe speed at which it circles.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = BrainTuning::DEFAULT.circle_speed_scale)]
    #[var(set)]
    pub circle_speed_scale: f32,

    /// The chance that it answers an attack.
    #[export_group(name = "Defence")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = BrainTuning::DEFAULT.skill)]
    #[var(set)]
    pub skill: f32,
    /// How long after an attack begins it can answer. Quicker attacks get through.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = BrainTuning::DEFAULT.reaction_time)]
    #[var(set)]
    pub reaction_time: f32,
    /// How often it guards, against the other two weights. It needs a [CombatGuard].
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = BrainTuning::DEFAULT.guard_weight)]
    #[var(set)]
    pub guard_weight: f32,
    /// How often it parries, against the other two weights. It needs a [CombatGuard].
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = BrainTuning::DEFAULT.parry_weight)]
    #[var(set)]
    pub parry_weight: f32,
    /// How often it dodges, against the other two weights. The body needs a dodge clip.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = BrainTuning::DEFAULT.dodge_weight)]
    #[var(set)]
    pub dodge_weight: f32,

    /// The time between decisions. Longer is cheaper, and makes it clumsier.
    #[export_group(name = "Thinking")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = BrainTuning::DEFAULT.think_interval)]
    #[var(set)]
    pub think_interval: f32,
    /// The same seed gives the same choices. At 0 it comes from where the body starts.
    #[export]
    #[var(set)]
    pub seed: i64,

    /// Whom it is after, or null. One that you set is kept at any distance, until it dies or you set null.
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,

    /// What its weapon had before any phase.
    pub(super) first_moveset: Option<Option<Gd<CombatMoveset>>>,
    pub(super) seat: Seat<Brain>,
    pub(super) membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatBrain {
    /// [member state] changed. A change that a script makes is announced with the next combat step.
    #[signal]
    fn state_changed(previous: StringName, current: StringName);
    /// Comes in every tick of a state of your own. The brain keeps [member target] up to date, and leaves the body's
    /// intents to you.
    #[signal]
    fn state_ticked(state: StringName, delta: f32);
    /// Another of its [member phases] began. They count from 1 as health falls, and 0 is before the first.
    #[signal]
    fn phase_changed(phase: i64);
    /// The brain chose another [member target]. Either may be null.
    #[signal]
    fn target_changed(previous: Option<Gd<Node3D>>, current: Option<Gd<Node3D>>);
    /// It is fleeing, and for the first time no hostile is within [member flee_distance].
    #[signal]
    fn escaped();

    /// The [member fighter], or the one that is used while that is empty. It may be null.
    #[func]
    pub fn find_fighter(&self) -> Option<Gd<CombatCharacterBody>> {
        self.fighter.get().or_else(|| ancestors(&self.base()).find_map(|node| node.recast()))
    }

    /// The [member CombatCharacterBody.move_intent] that leads to a point, over the navigation mesh, round friends and
    /// obstacles, and clear of drops. At a navigation link it makes the body leap. It is for states of your own.
    #[func]
    fn get_direction_to(&self, point: Vector3) -> Vector3 {
        if !point.is_finite() {
            report(&self.base(), &format!("get_direction_to() cannot lead to {point}. Pass a finite vector."));
            return Vector3::ZERO;
        }
        let Some(world) = self.membership.world() else { return Vector3::ZERO };
        self.seat
            .edit_fight(|sim, id| sim.direction_to(id, point.glam(), &*world))
            .flatten()
            .unwrap_or_default()
            .engine()
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.push();
        if !enabled {
            self.seat.edit_fight(Simulation::let_go);
        }
    }

    #[func]
    fn get_state(&self) -> StringName {
        self.seat.read(|brain| string_name(brain.mind.state.name()))
    }

    #[func]
    fn set_state(&mut self, state: StringName) {
        self.change_state(State::named(&state.to_string()));
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        self.seed = seed;
        self.push();
        self.seat.edit(|brain| brain.mind.forget_dice());
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        look_up(self.seat.read(|brain| brain.mind.target)?)
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        self.seat.edit(|Brain { mind, .. }| (mind.pinned, mind.target) = (target.is_some(), target.map(|it| it.id())));
    }
}

setters! {
    CombatBrain,
    push:
        fighter: Option<Gd<CombatCharacterBody>>, encounter: Option<Gd<CombatEncounter>>, chase_distance: f32,
        hostile_teams: PackedInt32Array, navigation_layers: u32, personal_space: f32, flee_distance: f32,
        aggressive: bool, attack_distance: f32, leave_margin: f32, attack_pause: f32, max_chain: i64,
        circle_distance: f32, circle_speed_scale: f32, skill: f32, reaction_time: f32, guard_weight: f32,
        parry_weight: f32, dodge_weight: f32, think_interval: f32, view_angle_degrees: f32,
        hearing_distance: f32, punishes_whiffs: bool, phases: Array<Option<Gd<CombatPhase>>>;
}

impl CombatBrain {
    pub(super) fn change_state(&self, state: State) {
        if self.seat.is_taken() {
            self.seat.edit_fight(|sim, id| sim.change_state(id, state));
        } else {
            self.seat.edit(|brain| brain.mind.enter(state));
        }
    }

    fn push(&self) {
        if !self.seat.is_taken() {
            return;
        }
        let above = ancestors(&self.base()).find(|node| node.recast::<CombatCharacterBody>().is_some());
        let phases = self.membership.world().map(|world| self.phase_tunings(&world, self.base().id()));
        self.seat.edit(|Brain { setup, .. }| {
            setup.phases = phases.unwrap_or_default();
            (setup.tuning, setup.seed, setup.enabled) = (self.tuning(), self.seed.cast_unsigned(), self.enabled);
            (setup.navigation_layers, setup.hostile_teams) = (self.navigation_layers, self.hostile_teams.to_vec());
            (setup.fighters, setup.encounter) = ([self.fighter.id(), above.map(|it| it.id())], self.encounter.id());
            setup.running = runs(&self.base());
        });
    }

    fn tuning(&self) -> BrainTuning {
        BrainTuning {
            think_interval: amount(self.think_interval).min(60.0),
            chase_distance: amount(self.chase_distance),
            view_angle: amount(self.view_angle_degrees).to_radians(),
            hearing_distance: amount(self.hearing_distance),
            punishes: self.punishes_whiffs,
            attack_distance: amount(self.attack_distance),
            leave_margin: amount(self.leave_margin),
            circle_distance: amount(self.circle_distance),
            circle_speed_scale: amount(self.circle_speed_scale).min(1.0),
            flee_distance: amount(self.flee_distance),
            personal_space: amount(self.personal_space),
            navigates: self.navigation_layers != 0,
            aggressive: self.aggressive,
            attack_pause: amount(self.attack_pause),
            max_chain: count(self.max_chain),
            skill: amount(self.skill),
            reaction_time: amount(self.reaction_time),
            guard_weight: amount(self.guard_weight),
            parry_weight: amount(self.parry_weight),
            dodge_weight: amount(self.dodge_weight),
        }
    }
}

#[godot_api]
impl INode for CombatBrain {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                let Some(world) = self.membership.join(&this) else { return };
                self.seat.join(&world.fight, this.id());
                self.push();
                // A fighter that is placed under an encounter is one of its enemies.
                let above = ancestors(&this).find_map(|node| node.recast::<CombatEncounter>());
                above.zip(self.find_fighter()).into_iter().for_each(|(it, body)| it.bind().enlist(body.upcast()));
            }
            NodeNotification::EXIT_TREE => {
                self.membership.leave().inspect(|world| world.part::<Encounters>().forget(self.base().id()));
                self.seat.leave();
            }
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
