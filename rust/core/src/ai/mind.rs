//! One brain's running state, and how it turns what it senses into intents.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::journey::{Goal, Journey};
use super::quarry::Quarry;
use super::reflex::Reflex;
use super::senses::Moment;
use super::steering::{separation, skirt, weave};
use super::tactics::Cooldowns;
use super::{BrainTuning, Combatant, Dice, Myself, Senses, flat};
use crate::action::Phase;
use crate::id::{Id, Name};

/// Metres ahead at which a flight aims.
const FLIGHT: f32 = 8.0;
/// Metres that a refuge on the navigation mesh must gain.
const GAIN: f32 = 0.75;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    #[default]
    Seeking,
    Attacking,
    Circling,
    Idle,
    Frozen,
    Fleeing,
    /// A script drives the fighter.
    Custom(String),
}

impl State {
    pub fn named(name: &str) -> Self {
        [Self::Seeking, Self::Attacking, Self::Circling, Self::Idle, Self::Frozen, Self::Fleeing]
            .into_iter()
            .find(|state| name.is_empty() || state.name().eq_ignore_ascii_case(name))
            .unwrap_or_else(|| Self::Custom(name.to_owned()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Seeking => "seeking",
            Self::Attacking => "attacking",
            Self::Circling => "circling",
            Self::Idle => "idle",
            Self::Frozen => "frozen",
            Self::Fleeing => "fleeing",
            Self::Custom(name) => name,
        }
    }
}

/// The intents that hold until the next thought.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Orders {
    pub walk: Vec3,
    /// Whom to face.
    pub aim: Option<Id>,
    /// A button to press and let go.
    pub tap: Option<Name>,
    /// That button stays down through its attack, to charge it.
    pub holds: bool,
    pub guard: bool,
}

/// Everything that a brain remembers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    pub state: State,
    pub target: Option<Id>,
    /// A script chose the target, which is kept at any distance.
    pub pinned: bool,
    /// It is holding the guard button.
    pub guarding: bool,
    /// The attack's button that it is holding.
    pub held: Option<Name>,
    /// It has fled far enough.
    pub escaped: bool,
    /// `None` until it is woken.
    dice: Option<Dice>,
    /// Seconds for which it has run. The other times are on this clock.
    pub(super) clock: f64,
    pub(super) next_thought: f64,
    pub(super) rested_at: f64,
    /// Which way it goes round things, and until when.
    pub(super) side: (f32, f64),
    /// The move last pressed in this chain, and how many more may follow it.
    pub(super) chain: Option<(Id, u32)>,
    pub(super) cooldowns: Cooldowns,
    pub(super) reflex: Reflex,
    pub(super) journey: Journey,
    pub(super) quarry: Quarry,
    /// The level was in the way of its last look at the target.
    pub(super) hindered: bool,
}

impl Mind {
    pub fn new(state: State) -> Self {
        Self { state, ..Self::default() }
    }

    /// Whether one that was decoded can think on.
    pub fn is_sound(&self) -> bool {
        self.journey.is_sound()
    }

    pub fn enter(&mut self, state: State) {
        (self.state, self.escaped, self.chain, self.journey) = (state, false, None, Journey::default());
        self.quarry.forgive_all();
        self.next_thought = self.clock;
    }

    /// Starts the dice anew at the next thought.
    pub fn forget_dice(&mut self) {
        self.dice = None;
    }

    /// Lets time pass, and says whether a thought is due.
    pub fn tick(&mut self, delta: f32) -> bool {
        self.clock += f64::from(delta);
        self.clock >= self.next_thought - 1e-6
    }

    /// `tick` is the length of a step. In a custom state it only keeps its target, and gives no orders.
    pub fn think(
        &mut self,
        me: &Myself,
        tuning: &BrainTuning,
        seed: u64,
        tick: f32,
        senses: &impl Senses,
    ) -> Option<Orders> {
        let dice = self.dice.unwrap_or_else(|| Dice::seeded(seed, me.combatant.position));
        let mut now = Moment { me, tuning, senses, dice, clock: self.clock };
        // A first pause of any length keeps brains that start together from thinking together.
        let share = if self.dice.is_none() { now.dice.roll() } else { 1.0 };
        self.next_thought = self.clock + f64::from(tuning.think_interval * share);
        if self.clock >= self.side.1 {
            self.side = (now.dice.sign(), self.clock + 2.0 + 3.0 * f64::from(now.dice.roll()));
        }
        let target = self.choose_target(&now);
        self.target = target.map(|target| target.id);
        let orders = match self.state {
            State::Custom(_) => None,
            State::Frozen => Some(Orders::default()),
            State::Fleeing => Some(self.flee(target, &now)),
            _ => Some(self.fight(target, tick, &mut now)),
        };
        if std::mem::take(&mut self.journey.urgent) {
            self.next_thought = self.clock;
        }
        self.dice = Some(now.dice);
        orders
    }

    /// The way to walk to a point: over the navigation mesh, and round friends and whatever else is in the way.
    pub fn direction_to(&mut self, point: Vec3, me: &Myself, tuning: &BrainTuning, senses: &impl Senses) -> Vec3 {
        let now = Moment { me, tuning, senses, dice: Dice::default(), clock: self.clock };
        self.journey.plan(point, &now);
        self.walk_to(Goal { point, within: me.combatant.radius, target: self.target }, &now)
    }

    /// The velocity at which the body is to take off now, if it is.
    pub fn take_leap(&mut self) -> Option<Vec3> {
        self.journey.leap.take()
    }

    pub(super) fn walk_to(&mut self, goal: Goal, now: &Moment<impl Senses>) -> Vec3 {
        let target = self.target.and_then(|id| now.senses.targets().get(id));
        let push = separation(&now.me.combatant, target, now.tuning.personal_space, now.senses);
        self.journey.walk(goal, push, self.side.0, now)
    }

    fn choose_target(&mut self, now: &Moment<impl Senses>) -> Option<Combatant> {
        if now.me.phase == Phase::Dead {
            return None;
        }
        let pinned = self.target.filter(|_| self.pinned).and_then(|id| now.senses.locate(id));
        self.pinned = pinned.is_some();
        let range = if self.state == State::Fleeing { now.tuning.flee_distance } else { now.tuning.chase_distance };
        let committed = self.chain.is_some() || self.journey.is_crossing();
        let target = pinned.or_else(|| self.quarry.choose(self.target, committed, range, now));
        if target.is_some_and(|target| self.target.is_some_and(|last| last != target.id)) && !committed {
            self.journey = Journey::default();
        }
        target
    }

    fn flee(&mut self, threat: Option<Combatant>, now: &Moment<impl Senses>) -> Orders {
        let Moment { me, tuning, senses, .. } = *now;
        let from = me.combatant.position;
        let Some(threat) = threat.filter(|threat| threat.position.distance(from) < tuning.flee_distance) else {
            self.escaped |= me.phase != Phase::Dead;
            return Orders::default();
        };
        let away = flat(from - threat.position).normalize_or(-me.facing);
        let refuge = senses.footing(from + away * FLIGHT).filter(|refuge| flat(*refuge - from).dot(away) > GAIN);
        let walk = refuge.or(self.journey.is_crossing().then_some(from)).and_then(|point| {
            self.journey.plan(point, now);
            let walk = self.walk_to(Goal { point, within: FLIGHT / 4.0, target: None }, now);
            (!self.journey.is_halted()).then_some(walk)
        });
        let walk = walk.unwrap_or_else(|| {
            let push = separation(&me.combatant, Some(&threat), tuning.personal_space, senses);
            skirt(weave(away, push, self.side.0), self.side.0, now)
        });
        Orders { walk, ..Orders::default() }
    }
}
