//! The think phase: each brain that is due senses, thinks, and gives its body intents.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::seat::row;
use super::senses::BrainSenses;
use super::{Arena, Body, BodyMove, BossPhase, Event, Hit, Host, Intent, Row, Simulation};
use crate::action::GUARD;
use crate::ai::{BrainTuning, KeepOut, Mind, Orders, Provocations, State, TargetIndex, TurnRules, Turns};
use crate::defence::{Line, Outcome};
use crate::id::Id;
use crate::movement::Facing;

/// The tries that all searches for a way round share in one step. Each is a ray or two, and a motion test.
const EFFORT: u32 = 64;
/// Seconds for which a place in a queue outlasts the time that its owner takes to ask again.
const GRACE: f32 = 0.5;
/// The first steps of a new fighter, which have enough to do without measuring its reach.
const SETTLING_STEPS: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub struct Brain {
    pub mind: Mind,
    /// How many of its phases have begun.
    pub phase: usize,
    /// The body that it has given intents to, and the encounter that it has asked for turns.
    driven: Option<Id>,
    pub(super) asked: Option<Id>,
    #[serde(skip)]
    pub setup: BrainSetup,
}

#[derive(Default)]
pub struct BrainSetup {
    pub tuning: BrainTuning,
    pub seed: u64,
    pub enabled: bool,
    pub running: bool,
    pub navigation_layers: u32,
    /// From the most health to the least.
    pub phases: Vec<BossPhase>,
    /// With none, everyone who is not a teammate.
    pub hostile_teams: Vec<i32>,
    /// The fighter that it names, and the nearest above it.
    pub fighters: [Option<Id>; 2],
    pub encounter: Option<Id>,
    /// The state in which it entered the scene.
    first_state: State,
    /// The changes of state that scripts have made, and have not been told of.
    untold: Vec<(State, State)>,
}

/// What all brains share.
#[derive(Default, Serialize, Deserialize)]
pub struct Board {
    /// As of the last step in which any brain thought.
    pub(super) targets: TargetIndex,
    /// One queue for each target, whichever encounters its attackers are of.
    pub turns: RefCell<Turns>,
    pub(super) provocations: RefCell<Provocations>,
    /// As they were last read, and when they are read again.
    pub(super) keep_outs: RefCell<(Vec<KeepOut>, f64)>,
    /// The tries that searches have left in this step.
    pub(super) effort: Cell<u32>,
}

row!(Brain, brains, entered: |sim: &mut Simulation, id| {
    let brain: &mut Brain = &mut sim.brains[&id];
    brain.setup.first_state = brain.mind.state.clone();
    sim.local.students.push_back((id, 0));
}, left: Simulation::forget_brain);

impl Board {
    /// `interval` is the seconds until the attacker asks again.
    pub fn ask_turn(&self, attacker: Id, target: Id, rules: TurnRules, interval: f32) -> bool {
        self.turns.borrow_mut().request(attacker, target, rules, interval + GRACE)
    }
}

impl Brain {
    pub(super) fn drives(&self, body: Id) -> bool {
        self.driven == Some(body)
    }

    fn custom_state(&self) -> Option<&State> {
        Some(&self.mind.state).filter(|state| matches!(state, State::Custom(_)) && self.setup.enabled)
    }
}

impl Simulation {
    /// The body that a brain drives.
    pub fn driven_by(&self, brain: &Brain, host: &dyn Host) -> Option<Id> {
        let [named, above] = brain.setup.fighters;
        named.filter(|named| host.exists(*named)).or(above)
    }

    /// Puts a brain in a state, which is announced with the next step.
    pub fn change_state(&mut self, id: Id, state: State) {
        let may_change = !self.local.online.is_client();
        let Some(brain) = self.brains.get_mut(&id).filter(|it| may_change && it.mind.state != state) else { return };
        brain.setup.untold.push((brain.mind.state.clone(), state.clone()));
        brain.mind.enter(state);
        self.let_go(id);
    }

    /// Takes back a brain's intents and its turn.
    pub fn let_go(&mut self, id: Id) {
        let Some((index, body)) = self.brains.get_full_mut(&id).and_then(|it| Some((it.0, it.2.driven.take()?))) else {
            return;
        };
        self.board.turns.get_mut().release(body);
        self.fighters.get_mut(&body).into_iter().for_each(|fighter| fighter.actor.forget_press());
        self.give_orders(index, body, Orders::default());
    }

    fn forget_brain(&mut self, id: Id) {
        self.brains.get(&id).and_then(|brain| self.board.provocations.get_mut().take(brain.driven?));
        self.let_go(id);
        if let Some(brain) = self.brains.get_mut(&id) {
            (brain.mind, brain.setup.untold) = (Mind::new(brain.setup.first_state.clone()), Vec::new());
        }
    }

    fn give_orders(&mut self, index: usize, body: Id, orders: Orders) {
        self.obey(body, Intent::Walk(if orders.walk.is_finite() { orders.walk } else { Vec3::ZERO }));
        self.obey(body, Intent::Aim(orders.aim));
        if std::mem::replace(&mut self.brains[index].mind.guarding, orders.guard) != orders.guard {
            self.obey(body, if orders.guard { Intent::Press(GUARD.into()) } else { Intent::Release(GUARD.into()) });
        }
        let threat = orders.aim.filter(|_| orders.guard).and_then(|id| self.fighters.get(&id)?.actor.action().attack());
        if let Some(line) = threat.map(|run| run.definition.line).filter(|line| *line != Line::Any) {
            self.obey(body, Intent::Cover(line));
        }
        let is_attacking = self.fighters.get(&body).is_some_and(|it| it.actor.may_attack());
        if let Some(held) = self.brains[index].mind.held.take_if(|_| !is_attacking || orders.tap.is_some()) {
            self.obey(body, Intent::Release(held));
        }
        if let Some(input) = orders.tap {
            self.obey(body, Intent::Press(input.clone()));
            if orders.holds {
                self.brains[index].mind.held = Some(input);
            } else {
                self.obey(body, Intent::Release(input));
            }
        }
    }

    /// A hit provokes its target's brain, even if it does no harm.
    pub(super) fn provoke(&mut self, hit: &Hit, host: &dyn Host) {
        let is_felt = hit.outcome.landed() || matches!(hit.outcome, Outcome::Dodged | Outcome::Invulnerable);
        let attacker =
            hit.attacker.filter(|_| is_felt && !self.brains.is_empty()).and_then(|it| self.owner_of(it, host));
        if let Some((target, attacker)) = hit.target.zip(attacker) {
            self.board.provocations.get_mut().note(target, attacker, self.time);
        }
    }

    /// Lets a mind, which is out of its row meanwhile, sense the world. `None` for a body that is nowhere.
    fn with_senses<T>(
        &mut self,
        index: usize,
        body: Id,
        host: &dyn Host,
        work: impl FnOnce(&mut Mind, &BrainSenses) -> T,
    ) -> Option<T> {
        let me = self.myself(body, host)?;
        let mut mind = std::mem::take(&mut self.brains[index].mind);
        let result = work(&mut mind, &BrainSenses::new(self, host, &self.brains[index], me));
        self.brains[index].mind = mind;
        Some(result)
    }

    /// The intent that leads a brain's body to a point.
    pub fn direction_to(&mut self, id: Id, point: Vec3, host: &dyn Host) -> Option<Vec3> {
        let (index, _, brain) = self.brains.get_full(&id)?;
        let body = self.driven_by(brain, host)?;
        self.with_senses(index, body, host, |mind, it| mind.direction_to(point, &it.me, &it.tuning, it))
    }

    /// The encounter whose rules for turns a brain keeps to.
    fn encounter_of(&self, id: Id, brain: &Brain, body: Id, host: &dyn Host) -> Option<Id> {
        let named = brain.setup.encounter.filter(|it| self.encounters.contains_key(it));
        let has = |it: &Id| self.encounters.get(it).is_some_and(|it| it.encounter.enemies.contains_key(&body));
        let own = || brain.asked.filter(has).or_else(|| self.encounters.keys().copied().find(has));
        named.or_else(own).or_else(|| (!self.encounters.is_empty()).then(|| host.nearest_encounter(id))?)
    }

    /// Measures one move of one brain's fighter, so that no single step has to when that first sees a target.
    fn study(&mut self, host: &dyn Host) {
        while let Some((id, steps)) = self.local.students.pop_front() {
            let Some(body) = self.brains.get(&id).and_then(|brain| self.driven_by(brain, host)) else { continue };
            let measure = |nth| self.live_weapon_of(body).is_some_and(|weapon| host.study(body, weapon, nth));
            if steps.checked_sub(SETTLING_STEPS).is_none_or(measure) {
                self.local.students.push_front((id, steps + 1));
            }
            break;
        }
    }

    /// It leaps at once, so that no other brain takes the same way in this step. Returns the body and its velocity.
    fn take_off(&mut self, id: Id, velocity: Vec3) -> Option<(Id, Vec3)> {
        let Body { motor, detail, .. } = Body::find_mut(self, id)?;
        // The arc was worked out from where it stands, and from this step on.
        detail.write_off();
        motor.leap(velocity);
        Some((id, motor.velocity))
    }

    fn think_once(&mut self, index: usize, id: Id, tick: f32, host: &dyn Host, events: &mut Vec<Event>) {
        let brain = &self.brains[index];
        let Some(body) = self.driven_by(brain, host) else {
            return host
                .complain(id, "it has no fighter to drive. Make it a child of a CombatCharacterBody, or set fighter.");
        };
        if !self.local.online.is_local(body) {
            return;
        }
        if !brain.setup.phases.is_empty() {
            events.extend(self.follow_phases(index, id, body, host));
        }
        let brain = &self.brains[index];
        let encounter = self.encounter_of(id, brain, body, host);
        let (state, target, escaped, seed) =
            (brain.mind.state.clone(), brain.mind.target, brain.mind.escaped, brain.setup.seed);
        if brain.driven.is_some() && (brain.driven, brain.asked) != (Some(body), encounter) {
            self.let_go(id);
        }
        self.brains[index].asked = encounter;
        let think = |mind: &mut Mind, it: &BrainSenses| mind.think(&it.me, &it.tuning, seed, tick, it);
        if let Some(orders) = self.with_senses(index, body, host, think).flatten() {
            self.brains[index].driven = Some(body);
            self.give_orders(index, body, orders);
        }
        if let Some(weapon) = self.brains[index].mind.target.and_then(|_| self.sheathed_weapon(body)) {
            self.obey(body, Intent::Draw(Some(weapon)));
        }
        let mind = &self.brains[index].mind;
        events.extend((target != mind.target).then_some(Event::TargetChanged {
            brain: id,
            previous: target,
            current: mind.target,
        }));
        events.extend((state != mind.state).then(|| Event::StateChanged {
            brain: id,
            previous: state,
            current: mind.state.clone(),
        }));
        events.extend((mind.escaped && !escaped).then_some(Event::Escaped { brain: id }));
    }
}

impl Arena<'_> {
    /// No script runs until every brain has thought, so all of them see the same world.
    pub(super) fn think(self, delta: f32) {
        if delta <= 0.0 || self.fight.read(|sim| sim.local.online.is_client()) {
            return;
        }
        let (mut events, mut custom, mut leaps) = (Vec::new(), Vec::new(), Vec::new());
        self.phase(|sim| {
            sim.board.effort.set(EFFORT);
            sim.study(self.host);
            let mut counted = false;
            for index in 0..sim.brains.len() {
                let Some((&id, brain)) = sim.brains.get_index_mut(index).filter(|it| it.1.setup.running) else {
                    continue;
                };
                let untold = brain.setup.untold.drain(..);
                events.extend(untold.map(|(previous, current)| Event::StateChanged { brain: id, previous, current }));
                if !brain.setup.enabled {
                    continue;
                }
                if brain.mind.tick(delta) {
                    if !std::mem::replace(&mut counted, true) {
                        sim.index_targets(self.host);
                    }
                    sim.think_once(index, id, delta, self.host, &mut events);
                }
                let leap = sim.brains[index].mind.take_leap().filter(|velocity| velocity.is_finite());
                leaps.extend(
                    leap.and_then(|velocity| sim.take_off(sim.driven_by(&sim.brains[index], self.host)?, velocity)),
                );
                custom.extend(sim.brains[index].custom_state().map(|_| id));
            }
        });
        leaps.into_iter().for_each(|(body, velocity)| self.show_leap(body, velocity));
        events.into_iter().for_each(|event| self.announce(event));
        for brain in custom {
            if let Some(state) = self.fight.read(|sim| sim.brains.get(&brain)?.custom_state().cloned()) {
                self.host.announce(Event::StateTicked { brain, state, delta });
            }
        }
    }

    fn show_leap(self, id: Id, velocity: Vec3) {
        self.host.move_body(id, &BodyMove { velocity: Some(velocity), ..BodyMove::default() });
        Facing::level(velocity).into_iter().for_each(|direction| self.face(id, direction));
    }
}
