use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::ai::{Mind, Nap, State, Temper};

use super::{CombatEncounter, Nearest, count, node_of};
use crate::authoring;
use crate::movement::CombatCharacterBody;
use crate::support::{Complaint, NodeRef, Pulse, amount, ancestors, id_of};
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
    pub fighter: NodeRef<CombatCharacterBody>,
    /// Whose rules for turns it keeps to. Left empty, it is the one that spawned it, or else the nearest in the tree.
    /// With none, two attack a target at a time.
    #[export]
    pub encounter: NodeRef<CombatEncounter>,

    /// How near a hostile must come to be chased. The chase ends a fifth farther out. One that attacks it is chased
    /// from any distance.
    #[export_group(name = "Seeking")]
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = Temper::DEFAULT.chase_distance)]
    pub chase_distance: f32,
    /// The teams that it attacks. Left empty, it attacks everyone who is not a teammate.
    #[export]
    pub hostile_teams: PackedInt32Array,
    /// The navigation layers that it walks on. With none, it steers straight and looks for no way round.
    #[export(flags_3d_navigation)]
    #[init(val = 1)]
    pub navigation_layers: u32,
    /// The gap that it keeps between its body and a friend's.
    #[export(range = (0.0, 3.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = Temper::DEFAULT.personal_space)]
    pub personal_space: f32,
    /// How far it flees from the nearest hostile.
    #[export(range = (0.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = Temper::DEFAULT.flee_distance)]
    pub flee_distance: f32,

    /// While off, it closes in and defends but never strikes, as a sparring partner may.
    #[export_group(name = "Attacking")]
    #[export]
    #[init(val = true)]
    pub aggressive: bool,
    /// How near the target's middle it starts attacking. At 0 it is as far as its longest move reaches.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    pub attack_distance: f32,
    /// How far beyond the attack distance the target must go before it is sought again.
    #[export(range = (0.0, 3.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = Temper::DEFAULT.leave_margin)]
    pub leave_margin: f32,
    /// The pause after a recovery. Each one is from half to one and a half times this.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = Temper::DEFAULT.attack_pause)]
    pub attack_pause: f32,
    /// The most attacks that it chains before it recovers.
    #[export(range = (1.0, 8.0, 1.0, or_greater))]
    #[init(val = Temper::DEFAULT.max_chain.into())]
    pub max_chain: i64,
    /// How far from the target it waits for a turn.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = Temper::DEFAULT.circle_distance)]
    pub circle_distance: f32,
    /// The share of the body's strafe speed at which it circles.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Temper::DEFAULT.circle_speed_scale)]
    pub circle_speed_scale: f32,

    /// The chance that it answers an attack.
    #[export_group(name = "Defence")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = Temper::DEFAULT.skill)]
    pub skill: f32,
    /// How long after an attack begins it can answer. Quicker attacks get through.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Temper::DEFAULT.reaction_time)]
    pub reaction_time: f32,
    /// How often it guards, against the other two weights. It needs a [CombatGuard].
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = Temper::DEFAULT.guard_weight)]
    pub guard_weight: f32,
    /// How often it parries, against the other two weights. It needs a [CombatGuard].
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = Temper::DEFAULT.parry_weight)]
    pub parry_weight: f32,
    /// How often it dodges, against the other two weights. The body needs a dodge clip.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = Temper::DEFAULT.dodge_weight)]
    pub dodge_weight: f32,

    /// The time between decisions. Longer is cheaper, and makes it clumsier.
    #[export_group(name = "Thinking")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Temper::DEFAULT.think_interval)]
    pub think_interval: f32,
    /// The same seed gives the same choices. At 0 it comes from where the body starts.
    #[export]
    #[var(set)]
    pub seed: i64,

    /// Whom it is after, or null. One that you set is kept at any distance, until it dies or you set null.
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,

    pub mind: Mind,
    /// Until it ends, a step leaves the node alone.
    pub(super) nap: Rc<RefCell<Nap>>,
    pulse: Rc<Pulse>,
    /// The arguments of each `state_changed` that is owed. A setter cannot emit it: a handler might free the brain.
    pub(super) untold: Vec<[Variant; 2]>,
    /// The state in which it entered the tree.
    first_state: State,
    /// The body that it has given intents to, and the encounter that it has asked for turns.
    pub(super) driven: NodeRef<CombatCharacterBody>,
    pub(super) asked: NodeRef<CombatEncounter>,
    pub(super) nearest: Nearest,
    pub(super) complaint: Complaint,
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
    /// The brain chose another [member target]. Either may be null.
    #[signal]
    fn target_changed(previous: Option<Gd<Node3D>>, current: Option<Gd<Node3D>>);
    /// It is fleeing, and for the first time no hostile is within [member flee_distance].
    #[signal]
    fn escaped();

    /// The [member fighter], or the one that is used while that is empty. It may be null.
    #[func]
    pub fn find_fighter(&self) -> Option<Gd<CombatCharacterBody>> {
        self.fighter.get().or_else(|| ancestors(&self.base()).find_map(|node| crate::support::Recast::recast(&node)))
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.nap.borrow_mut().end();
        if !enabled {
            self.let_go();
        }
    }

    #[func]
    fn get_state(&self) -> StringName {
        self.mind.state.name().into()
    }

    #[func]
    fn set_state(&mut self, state: StringName) {
        self.change_state(State::named(&state.to_string()));
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        self.seed = seed;
        self.mind.forget_dice();
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        node_of(self.mind.target?)
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        self.mind.target = NodeRef::from(target).id().map(id_of);
        self.mind.pinned = self.mind.target.is_some();
    }
}

impl CombatBrain {
    pub(super) fn change_state(&mut self, state: State) {
        if let Some(change) = state_change(&self.mind.state, &state) {
            self.untold.extend(self.membership.world().map(|_| change));
            self.let_go();
            self.mind.enter(state);
            self.nap.borrow_mut().end();
        }
    }

    pub(super) fn temper(&self) -> Temper {
        Temper {
            think_interval: amount(self.think_interval).min(60.0),
            chase_distance: amount(self.chase_distance),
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

pub(super) fn state_change(previous: &State, current: &State) -> Option<[Variant; 2]> {
    (previous != current).then(|| [previous, current].map(|state| StringName::from(state.name()).to_variant()))
}

#[godot_api]
impl INode for CombatBrain {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.pulse.note(&self.base(), what);
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    self.first_state = self.mind.state.clone();
                    self.nap.take();
                    world
                        .enemies
                        .brains
                        .borrow_mut()
                        .insert(this.instance_id(), ((&this).into(), self.nap.clone(), self.pulse.clone()));
                    self.enlist();
                }
            }
            NodeNotification::EXIT_TREE => {
                let body = self.driven.id();
                self.let_go();
                if let Some(world) = self.membership.leave() {
                    world.enemies.brains.borrow_mut().remove(&self.base().instance_id());
                    body.and_then(|body| world.enemies.provocations.borrow_mut().take(id_of(body)));
                    self.untold.clear();
                    (self.mind, self.nearest) = (Mind::new(self.first_state.clone()), Nearest::default());
                }
            }
            _ => {}
        }
    }
}
