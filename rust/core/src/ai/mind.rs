//! One brain's running state, and how it turns what it senses into intents.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::reflex::{Move, Reflex};
use super::route::Route;
use super::steering::{along_edge, orbit, separation, weave};
use super::tactics::Cooldowns;
use super::{Dice, Figure, Myself, Nap, Senses, Tactic, Temper, flat};
use crate::Id;
use crate::combo::{DODGE, Phase, Situation};

/// A target is kept up to this many times the chase distance.
const LOYALTY: f32 = 1.2;
/// Another hostile takes the target's place at this share of its distance.
const TEMPTATION: f32 = 0.7;
/// Metres outside the circle from which it circles, and again as many before it stops.
const RING: f32 = 0.75;
/// Metres outside the circle from which it queues, so that those behind a full ring get their turns too.
const QUEUE: f32 = 3.5;
/// Metres by which the way to a target may be longer than the straight line, with nothing between them.
const DETOUR: f32 = 0.35;
/// Metres above or below from which a target is out of reach.
const STOREY: f32 = 1.2;
/// Metres of gap to a target at which a fighter with no attacks stops.
const ARMS_LENGTH: f32 = 1.0;
/// Metres ahead at which a flight aims.
const FLIGHT: f32 = 8.0;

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
    pub tap: Option<String>,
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
    /// It has fled far enough.
    pub escaped: bool,
    /// `None` until it is woken.
    dice: Option<Dice>,
    /// Seconds for which it has run. The other times are on this clock.
    clock: f64,
    next_thought: f64,
    rested_at: f64,
    /// Which way it goes round things, and until when.
    side: (f32, f64),
    /// The move last pressed in this chain, and how many more may follow it.
    chain: Option<(Id, u32)>,
    cooldowns: Cooldowns,
    reflex: Reflex,
    route: Route,
}

/// One thought's view of the world.
struct Moment<'a, S> {
    me: &'a Myself,
    temper: &'a Temper,
    senses: &'a S,
    dice: Dice,
}

impl Mind {
    pub fn new(state: State) -> Self {
        Self { state, ..Self::default() }
    }

    pub fn enter(&mut self, state: State) {
        (self.state, self.escaped, self.chain, self.route) = (state, false, None, Route::default());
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

    /// It lasts until the next thought is due.
    pub fn nap(&self) -> Nap {
        Nap::of(self.next_thought - self.clock)
    }

    /// `tick` is the length of a step. In a custom state it only keeps its target, and gives no orders.
    pub fn think(
        &mut self,
        me: &Myself,
        temper: &Temper,
        seed: u64,
        tick: f32,
        senses: &impl Senses,
    ) -> Option<Orders> {
        let dice = self.dice.unwrap_or_else(|| Dice::seeded(seed, me.figure.position));
        let mut now = Moment { me, temper, senses, dice };
        // A first pause of any length keeps brains that start together from thinking together.
        let share = if self.dice.is_none() { now.dice.roll() } else { 1.0 };
        self.next_thought = self.clock + f64::from(temper.think_interval * share);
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
        self.dice = Some(now.dice);
        orders
    }

    /// The way to walk to a point, over the navigation mesh and round friends.
    pub fn direction_to(&mut self, goal: Vec3, me: &Myself, temper: &Temper, senses: &impl Senses) -> Vec3 {
        let from = me.figure.position;
        self.route.update(self.clock, from, goal, me.speed * temper.think_interval, || senses.path(from, goal));
        let target = self.target.and_then(|id| senses.census().get(id));
        weave(
            self.route.direction(from, goal),
            separation(&me.figure, target, temper.personal_space, senses),
            self.side.0,
        )
    }

    fn choose_target(&mut self, now: &Moment<impl Senses>) -> Option<Figure> {
        let Moment { me, temper, senses, .. } = *now;
        if me.phase == Phase::Dead {
            return None;
        }
        let pinned = self.target.filter(|_| self.pinned).and_then(|id| senses.locate(id));
        self.pinned = pinned.is_some();
        if self.pinned {
            return pinned;
        }
        let range = if self.state == State::Fleeing { temper.flee_distance } else { temper.chase_distance };
        let distance = |figure: &Figure| figure.position.distance(me.figure.position);
        let kept = self.target.and_then(|id| senses.census().get(id));
        let kept = kept.filter(|kept| senses.is_hostile(kept.team) && distance(kept) <= range * LOYALTY);
        if kept.is_some() && self.chain.is_some() {
            return kept.copied();
        }
        let range = kept.map_or(range, |kept| distance(kept) * TEMPTATION);
        senses.census().nearest(&me.figure, range, |team| senses.is_hostile(team)).or(kept).copied()
    }

    fn flee(&mut self, threat: Option<Figure>, now: &Moment<impl Senses>) -> Orders {
        let Moment { me, temper, senses, .. } = *now;
        let from = me.figure.position;
        let Some(threat) = threat.filter(|threat| threat.position.distance(from) < temper.flee_distance) else {
            self.escaped |= me.phase != Phase::Dead;
            return Orders::default();
        };
        let away = flat(from - threat.position).normalize_or(-me.facing);
        let run = weave(away, separation(&me.figure, Some(&threat), temper.personal_space, senses), self.side.0);
        let goal = from + away * FLIGHT;
        let walk = match senses.footing(goal) {
            Some(refuge) if flat(refuge - from).dot(away) > RING => self.direction_to(refuge, me, temper, senses),
            _ => along_edge(from, run, senses).unwrap_or(run),
        };
        Orders { walk, ..Orders::default() }
    }

    fn fight(&mut self, target: Option<Figure>, tick: f32, now: &mut Moment<impl Senses>) -> Orders {
        let Moment { me, temper, senses, .. } = *now;
        if matches!(me.phase, Phase::Attack | Phase::Recovery) {
            // Any intent would cut the recovery short.
            let tap = target.and_then(|target| self.follow_up(&target, now));
            return Orders { aim: self.target, tap, ..Orders::default() };
        }
        if self.chain.take().is_some() {
            self.rested_at = self.clock + f64::from(temper.attack_pause * (0.5 + now.dice.roll()));
            senses.release_turn();
        }
        let Some(target) = target else {
            self.state = State::Idle;
            senses.release_turn();
            return Orders::default();
        };
        let answer = self.reflex.update(me, Some(&target), temper, tick, &mut now.dice, senses);
        let busy = !matches!(me.phase, Phase::Free | Phase::Guard);
        match answer.filter(|_| !me.can_counter) {
            Some((attacker, answer)) => {
                let still = Orders { aim: Some(attacker), ..Orders::default() };
                match answer {
                    Move::Wait(wait) => {
                        self.next_thought = self.next_thought.min(self.clock + f64::from(wait));
                        still
                    }
                    Move::Guard => Orders { guard: true, ..still },
                    Move::Dodge(walk) => Orders { walk, tap: Some(DODGE.to_owned()), ..still },
                }
            }
            None if busy => Orders { aim: self.target, ..Orders::default() },
            None => self.engage(&target, now),
        }
    }

    /// Chooses between seeking, circling and attacking.
    fn engage(&mut self, target: &Figure, now: &mut Moment<impl Senses>) -> Orders {
        let Moment { me, temper, senses, .. } = *now;
        let from = me.figure.position;
        let chase = self.direction_to(target.position, me, temper, senses);
        let distance = flat(target.position - from).length();
        let way = self.route.length(from, target.position);
        let tactics = senses.tactics(me.figure.id);
        let openers = tactics.as_ref().iter().filter(|tactic| tactic.is_opener() && tactic.is_known(me));
        let longest = openers.map(|tactic| tactic.range(target).1).reduce(f32::max);
        let touch = me.figure.radius + target.radius;
        let attack_distance = if temper.attack_distance > 0.0 {
            temper.attack_distance.max(touch + 0.05)
        } else {
            longest.unwrap_or(touch + ARMS_LENGTH).max(touch + 0.05)
        };
        let margin = if self.state == State::Attacking { temper.leave_margin } else { 0.0 };
        let clear = way <= distance + DETOUR && (target.position.y - from.y).abs() < STOREY.max(touch);
        let in_range = clear && distance <= attack_distance + margin;
        let ring = temper.circle_distance + if self.state == State::Circling { 2.0 * RING } else { RING };
        let near = in_range || way <= ring;
        let competes = (near || way <= temper.circle_distance + QUEUE) && temper.aggressive && longest.is_some();
        if !competes {
            senses.release_turn();
        }
        let waits = competes && !senses.request_turn(target.id);
        if waits && near {
            self.state = State::Circling;
            return self.circle(target, now);
        }
        let running = self.state == State::Seeking;
        self.state = if in_range { State::Attacking } else { State::Seeking };
        if in_range {
            self.attack(target, tactics.as_ref(), attack_distance, running, now)
        } else {
            Orders { walk: chase, ..Orders::default() }
        }
    }

    fn circle(&mut self, target: &Figure, now: &Moment<impl Senses>) -> Orders {
        let Moment { me, temper, senses, .. } = *now;
        let from = me.figure.position;
        let round =
            orbit(flat(target.position - from), temper.circle_distance, self.side.0 * temper.circle_speed_scale);
        let push = separation(&me.figure, Some(target), temper.personal_space, senses);
        let walk = (round + push * 1.5).clamp_length_max(1.0);
        Orders { walk: along_edge(from, walk, senses).unwrap_or(walk), aim: Some(target.id), ..Orders::default() }
    }

    fn attack(
        &mut self,
        target: &Figure,
        tactics: &[Tactic],
        attack_distance: f32,
        running: bool,
        now: &mut Moment<impl Senses>,
    ) -> Orders {
        let Moment { me, temper, senses, .. } = *now;
        let offset = flat(target.position - me.figure.position);
        let (distance, toward) = (offset.length(), offset.normalize_or(me.facing));
        let ready = || tactics.iter().filter(|it| !it.link_only && self.cooldowns.allows(it, me, self.clock));
        let fitting = |situation| ready().filter(move |it| it.situation == situation && it.fits(target, distance));
        let rested = me.can_counter || self.clock >= self.rested_at;
        let chosen = (temper.aggressive && rested && toward.dot(me.facing) > 0.5).then(|| {
            let counters = fitting(Situation::Counter).filter(|_| me.can_counter);
            let others = fitting(Situation::Always).chain(fitting(Situation::Running).filter(|_| running));
            now.dice.pick(counters.map(weighted)).or_else(|| now.dice.pick(others.map(weighted)))
        });
        if let Some(tactic) = chosen.flatten() {
            self.cooldowns.start(tactic, self.clock);
            self.chain = Some((tactic.source, (now.dice.roll() * temper.max_chain as f32) as u32));
            return Orders { aim: Some(target.id), tap: Some(tactic.name.clone()), ..Orders::default() };
        }
        // It waits where its shortest attack lands, so that all of them are on offer.
        let ranges = ready().filter(|it| it.is_opener()).map(|it| it.range(target));
        let (least, most) = ranges.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0.0, attack_distance));
        let approach = if distance < least { -1.0 } else { f32::from(distance > most.min(attack_distance).max(least)) };
        let push = separation(&me.figure, Some(target), temper.personal_space, senses);
        let walk = (toward * approach + push.reject_from_normalized(toward)).clamp_length_max(1.0);
        Orders { walk, aim: Some(target.id), ..Orders::default() }
    }

    /// The next attack of a chain. It is pressed shortly before the strike of the last, and waits for that to end.
    fn follow_up(&mut self, target: &Figure, now: &mut Moment<impl Senses>) -> Option<String> {
        let Moment { me, temper, senses, .. } = *now;
        let (last, left) = self.chain.filter(|(_, left)| *left > 0)?;
        me.figure.swing.filter(|swing| swing.source == last && swing.due <= temper.think_interval)?;
        let tactics = senses.tactics(me.figure.id);
        let tactics = tactics.as_ref();
        let followers = &tactics.iter().find(|it| it.source == last)?.followers;
        let distance = flat(target.position - me.figure.position).length();
        let next = tactics.iter().filter(|it| {
            followers.contains(&it.source) && it.fits(target, distance) && self.cooldowns.allows(it, me, self.clock)
        });
        let next = now.dice.pick(next.map(weighted))?;
        self.cooldowns.start(next, self.clock);
        self.chain = Some((next.source, left - 1));
        Some(next.name.clone())
    }
}

fn weighted(tactic: &Tactic) -> (&Tactic, f32) {
    (tactic, tactic.weight)
}
