//! Turns intents into actions, one step at a time.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::press::{Choice, Press};
use super::{
    Action, AttackResult, DODGE, GUARD, JUMP, Move, MoveKind, MoveWindow, Pairing, Phase, Run, SceneTest, Situation,
    WindowKind,
};
use crate::defence::{GuardTuning, Line, ParryClock, Reaction, Side};
use crate::id::{Id, Name};

/// Seconds for which a press waits for the fighter to be free. One made during an attack waits for
/// the whole of it.
const PATIENCE: f32 = 0.3;
/// Buttons that can be held at once.
const MAX_HELD: usize = 16;

/// A move that belongs to the fighter rather than to its weapon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Guard,
    Dodge,
    Reaction(Reaction),
    Death,
}

/// What a fighter has to act with. It is asked only when an action may begin.
pub trait MoveSource {
    /// The moves of the weapon in hand.
    fn moves(&self) -> &[Move];
    fn own(&self, role: Role) -> Move;
    /// `None` for a fighter that cannot guard.
    fn guard(&self) -> Option<GuardTuning>;
    fn passes(&self, test: &SceneTest) -> bool;
    fn has_victim(&self, pairing: &Pairing) -> bool;
    /// Takes the stamina, if there is enough.
    fn spend(&self, stamina: f32) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    /// Where the fighter wants to walk, or zero.
    pub intent: Vec3,
    pub facing: Vec3,
    pub grounded: bool,
    /// It is on its way up, or about to be.
    pub rising: bool,
    pub sprinting: bool,
    pub dead: bool,
    pub stunned: bool,
    /// The dodges that it may make between two landings.
    pub air_dodges: u32,
    /// The factor on the speed of all that it does.
    pub pace: f32,
    /// The fighter's and its weapon's factor on the speed of attacks.
    pub attack_speed: f32,
    /// Where the attack's clip is, when a mixer of the user's owns its time.
    pub clock: Option<f64>,
}

impl Default for Circumstances {
    fn default() -> Self {
        Self {
            intent: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            grounded: true,
            sprinting: false,
            rising: false,
            dead: false,
            stunned: false,
            air_dodges: 0,
            pace: 1.0,
            attack_speed: 1.0,
            clock: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ActionEvent {
    Changed(Phase, Phase),
    AttackStarted(Id),
    /// The clip reached its first hit window.
    Swung(Id),
    RecoveryStarted(Id),
    AttackFinished,
    /// It is dead, and no finisher holds it up any longer.
    Fell,
    Performed {
        clip: Name,
        completed: bool,
    },
}

/// The last dodge, until an attack follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct LastDodge {
    /// Seconds since it ended.
    pub since: f32,
    pub is_perfect: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actor {
    pub(super) action: Action,
    waiting: Option<Press>,
    /// The age of a press of the guard that has not raised it yet.
    guard_press: Option<f32>,
    held: Vec<Name>,
    pub(super) parry: ParryClock,
    /// Seconds left in which a counter attack can begin.
    pub(super) counter: f32,
    /// Seconds of hit-stop left.
    pub(super) stopped: f32,
    /// The fraction of the last step at which the action was cut short.
    pub(super) cut_at: Option<f32>,
    /// Seconds that the last step lasted for this fighter.
    pub(super) delta: f32,
    pub stance: Name,
    /// What a directional guard covers, and what it has been asked to.
    pub line: Line,
    wanted_line: Line,
    /// Of the current attack, so far.
    pub(super) result: AttackResult,
    pub(super) dodge: Option<LastDodge>,
    air_dodges: u32,
    /// Seconds for which a reaction is yet to wait at its `commitment`.
    pub(super) hold: f32,
    /// Seconds for which it will lie when it lands.
    pub(super) down_time: f32,
    /// Set while it is a finisher's victim: whether that clip is also its death.
    pub(super) victim: Option<bool>,
    runs: u32,
    pub(super) events: Vec<ActionEvent>,
}

impl Actor {
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// Seconds that the last step lasted for this fighter: less than the tick during hit-stop.
    pub fn delta(&self) -> f32 {
        self.delta
    }

    /// Whether it is in an attack, or may begin one in the next step.
    pub fn may_attack(&self) -> bool {
        self.waiting.is_some() || self.action.attack().is_some()
    }

    pub fn has_press(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take_events(&mut self) -> Vec<ActionEvent> {
        std::mem::take(&mut self.events)
    }

    /// A button goes down. Only the latest press is remembered.
    pub fn press(&mut self, input: &str) {
        if input == GUARD {
            // Saying again that the guard is held is no new attempt to parry.
            self.guard_press = self.guard_press.or((!self.is_held(GUARD)).then_some(0.0));
        } else {
            self.waiting = Some(Press::after(self.waiting.take(), input));
        }
        if !self.is_held(input) {
            self.held.truncate(MAX_HELD - 1);
            self.held.insert(0, input.into());
        }
    }

    /// It holds until the stick says otherwise.
    pub fn cover_line(&mut self, line: Line) {
        self.wanted_line = line;
    }

    pub fn release(&mut self, input: &str) {
        self.held.retain(|held| held != input);
    }

    pub fn release_all(&mut self) {
        (self.held, self.waiting, self.guard_press) = Default::default();
    }

    /// Does what another process's actor does, in a step that lasted `delta` seconds for that. It makes no events.
    pub fn mimic(&mut self, action: Action, is_victim: bool, delta: f32) {
        self.runs = self.runs.max(action.run().map_or(0, |run| run.serial));
        (self.action, self.victim, self.delta) = (action, is_victim.then_some(false), delta);
        (self.stopped, self.hold) = (if delta > 0.0 { 0.0 } else { f32::MIN_POSITIVE }, 0.0);
    }

    pub(super) fn is_held(&self, input: &str) -> bool {
        self.held.iter().any(|held| held == input)
    }

    /// Ends whatever the fighter is doing, short of being dead, and forgets a waiting press.
    pub fn cancel(&mut self) {
        self.waiting = None;
        if !matches!(self.action, Action::Free | Action::Dead(_)) {
            self.interrupt(Action::Free, -1.0);
        }
    }

    /// Ends an attack and its chain. Other actions go on.
    pub fn cancel_attack(&mut self) {
        if self.action.attack().is_some() {
            self.cancel();
        }
    }

    /// As new, but for the events that are still owed.
    pub fn reset(&mut self) {
        self.enter(Action::Free);
        *self = Self { events: self.take_events(), runs: self.runs, ..Self::default() };
    }

    /// Plays a move whatever the fighter is doing, unless it is dead.
    pub fn perform(&mut self, tuning: Move, interruptible: bool) -> bool {
        let alive = self.action.phase() != Phase::Dead;
        if alive {
            self.waiting = None;
            let run = self.begin(tuning);
            self.interrupt(Action::Scripted { run, interruptible }, -1.0);
        }
        alive
    }

    pub fn step(&mut self, delta: f32, now: &Circumstances, source: &impl MoveSource) {
        self.delta = (delta - self.stopped).max(0.0);
        self.stopped = (self.stopped - delta).max(0.0);
        match (now.dead, self.action.phase() == Phase::Dead) {
            (true, false) => self.die(source, -1.0),
            (false, true) => self.enter(Action::Free),
            _ => {}
        }
        let runs = self.runs;
        if self.delta > 0.0 {
            self.follow_reaction(now, source);
            self.decide(now, source);
        }
        // An attack that has only just begun is at its start, whatever the clock says of the last.
        self.advance(now, now.clock.map(|clock| if self.runs == runs { clock } else { 0.0 }));
    }

    /// Whether it has nothing to decide but whether to walk off, until its [`lull`](Self::lull) is over.
    pub fn is_calm(&self, dead: bool) -> bool {
        // A guard that is held goes up again only once the action is open, and a lull ends before that.
        let guard_moves = || match self.action.phase() {
            Phase::Guard => !self.is_held(GUARD),
            _ => self.is_held(GUARD) && self.action.is_open(),
        };
        self.waiting.is_none()
            && self.guard_press.is_none()
            && self.stopped == 0.0
            && dead == (self.action.phase() == Phase::Dead)
            && !guard_moves()
    }

    /// Seconds until its action next changes by itself, or until a blow would find it standing otherwise.
    pub fn lull(&self) -> f32 {
        let run = match &self.action {
            _ if self.parry.is_open(self.delta) || self.hold > 0.0 || self.victim.is_some() => return 0.0,
            Action::Free | Action::Dead(_) => return f32::INFINITY,
            Action::Attack { run, .. } if run.definition.pairing.is_some() || run.definition.leap.is_some() => {
                return 0.0;
            }
            Action::Attack { charging: true, .. } | Action::Scripted { .. } => return 0.0,
            Action::Attack { run, .. }
            | Action::Recovery(run)
            | Action::Guard { run, .. }
            | Action::Dodge { run, .. }
            | Action::Stagger { run, .. } => run,
        };
        let Move { strike, commitment, recovery_lock_time, clip, windows, .. } = &*run.definition;
        let edges =
            windows.iter().filter(|it| it.kind != WindowKind::Cancel).flat_map(|it| [it.span.start, it.span.end]);
        let marks = [*strike, *commitment, commitment + recovery_lock_time].into_iter().filter(|mark| *mark > run.from);
        let end = if self.action.loops() { f64::INFINITY } else { marks.fold(clip.length, f64::min) };
        // The step in which its cover changes makes up no time, so that a fraction of it is a fraction of one tick.
        let before = |edge: f64| edge - run.rate * f64::from(self.delta);
        let next = edges.filter(|edge| *edge >= run.from).map(before).fold(end, f64::min);
        ((next - run.time - 1e-5) / run.rate).max(0.0) as f32
    }

    /// Makes up `lag` seconds of its lull, and then takes a step. A move that goes on has covered both.
    pub fn step_late(&mut self, lag: f32, delta: f32, now: &Circumstances, source: &impl MoveSource) {
        let (runs, from) = (self.runs, self.action.run().map(|run| run.time));
        if let Some(run) = self.action.run_mut().filter(|_| lag > 0.0) {
            let at = |seconds: f32| run.time + run.rate * f64::from(seconds);
            (run.from, run.time) = (at((lag - delta).max(0.0)), at(lag));
        }
        self.parry.advance(lag);
        self.counter = (self.counter - lag).max(0.0);
        self.dodge.iter_mut().filter(|_| self.action.phase() != Phase::Dodge).for_each(|dodge| dodge.since += lag);
        self.step(delta, now, source);
        if let Some((run, from)) = self.action.run_mut().zip(from).filter(|_| self.runs == runs) {
            run.from = from;
        }
    }

    fn decide(&mut self, now: &Circumstances, source: &impl MoveSource) {
        self.air_dodges *= u32::from(!now.grounded);
        if self.start_waiting(now, source) || self.raise_guard(now, source) {
            return;
        }
        let walks_off = now.intent != Vec3::ZERO && self.action.is_open();
        match &self.action {
            Action::Guard { run, reaction } => {
                let wanted = self.is_held(GUARD) || self.parry.is_open(0.0);
                let reacting = reaction.is_some() && !run.is_over();
                let line = self.line_of_guard(now, source);
                let has_moved = self.line != line;
                (self.line, self.wanted_line) = (line, line);
                if source.guard().is_none() || !wanted && (!reacting || walks_off) {
                    self.enter(Action::Free);
                } else if (reaction.is_some() || has_moved) && !reacting {
                    let run = self.begin(guard_move(source, line));
                    self.enter(Action::Guard { run, reaction: None });
                }
            }
            Action::Free | Action::Dead(_) => {}
            action if walks_off || action.run().is_some_and(Run::is_over) => self.enter(Action::Free),
            Action::Attack { run, .. } if run.has_reached(run.definition.commitment) => {
                let mut run = run.clone();
                run.definition.damage_scale = self.action.damage_scale();
                self.enter(Action::Recovery(run));
            }
            _ => {}
        }
    }

    /// Ends a move for something that the legs do, such as a jump, if one of its cancel windows names that.
    pub fn cancel_for(&mut self, input: &str) {
        if self.delta > 0.0 && self.lets_through(input) && (input == JUMP || !self.is_held(GUARD)) {
            self.waiting = None;
            self.enter(Action::Free);
        }
    }

    fn may_start(&self, input: &str) -> bool {
        self.action.is_open() || self.lets_through(input)
    }

    fn lets_through(&self, input: &str) -> bool {
        let lets_through =
            |into: &[Name]| into.iter().any(|it| it == input) || into.is_empty() && [GUARD, DODGE].contains(&input);
        self.open_cancels().any(|window| lets_through(&window.into))
    }

    fn open_cancels(&self) -> impl Iterator<Item = &MoveWindow> {
        self.action.run().into_iter().flat_map(|run| {
            let windows = run.definition.windows.iter();
            windows.filter(|window| window.kind == WindowKind::Cancel && window.span.overlaps(run.from, run.time))
        })
    }

    fn start_waiting(&mut self, now: &Circumstances, source: &impl MoveSource) -> bool {
        let Some(press) = &self.waiting else { return false };
        let ready = self.may_start(&press.input);
        if !ready && self.open_cancels().all(|window| window.into.is_empty()) {
            return false;
        }
        let input = press.input.clone();
        let Choice::Made(chosen) = self.choose(press, now, source) else {
            self.waiting.iter_mut().for_each(|press| press.age = 0.0);
            return false;
        };
        let chosen = chosen.cloned();
        if !ready && chosen.as_ref().is_none_or(|chosen| !self.lets_through(&chosen.name)) {
            return false;
        }
        self.waiting = None;
        let chosen = chosen.or_else(|| (input == DODGE).then(|| source.own(Role::Dodge)));
        let flies = |it: &Move| self.air_dodges < now.air_dodges.max((it.situation == Situation::Air).into());
        let possible = |it: &Move| it.clip.length > 0.0 && (now.grounded || it.kind == MoveKind::Attack || flies(it));
        let Some(tuning) = chosen.filter(|tuning| possible(tuning) && source.spend(tuning.stamina_cost)) else {
            return false;
        };
        let (kind, charging) =
            (tuning.kind, tuning.charge.is_some() && (self.is_held(&tuning.input) || self.is_held(&tuning.name)));
        if !tuning.stance.is_empty() {
            self.stance = tuning.stance.clone();
        }
        let run = self.begin(tuning);
        if kind == MoveKind::Dodge {
            (self.dodge, self.air_dodges) = (Some(LastDodge::default()), self.air_dodges.saturating_add(1));
            self.enter(Action::Dodge { run, direction: now.intent.normalize_or(now.facing) });
        } else {
            (self.counter, self.result, self.dodge) = (0.0, AttackResult::Missed, None);
            self.enter(Action::Attack { run, charged: 0.0, charging });
        }
        true
    }

    fn raise_guard(&mut self, now: &Circumstances, source: &impl MoveSource) -> bool {
        let guarding = self.action.phase() == Phase::Guard;
        let pressed = self.guard_press.is_some() && (guarding || self.may_start(GUARD));
        let resumes = !guarding && self.is_held(GUARD) && self.action.is_open();
        let Some(guard) = (now.grounded && (pressed || resumes)).then(|| source.guard()).flatten() else {
            return false;
        };
        if !guarding {
            self.line = self.line_of_guard(now, source);
        }
        let tuning = guard_move(source, self.line);
        if self.guard_press.take().is_some() {
            let own_window = tuning.windows.iter().find(|window| window.kind == WindowKind::Parry);
            self.parry.raise(own_window.map_or(guard.parry_time, |window| window.span.end as f32), &guard);
        }
        if !guarding {
            self.waiting = None;
            let run = self.begin(tuning);
            self.enter(Action::Guard { run, reaction: None });
        }
        !guarding
    }

    /// A directional guard goes where the stick points, and stays there.
    fn line_of_guard(&self, now: &Circumstances, source: &impl MoveSource) -> Line {
        match source.guard().filter(|guard| guard.is_directional).map(|_| now.stick()) {
            None => Line::Any,
            Some(Some(Side::Left)) => Line::Left,
            Some(Some(Side::Right)) => Line::Right,
            Some(Some(Side::Back)) => Line::Low,
            Some(None) if self.wanted_line != Line::Any => self.wanted_line,
            Some(_) => Line::High,
        }
    }

    fn advance(&mut self, now: &Circumstances, clock: Option<f64>) {
        let delta = self.delta;
        let attacking = self.action.attack().is_some();
        let mut pose = f64::INFINITY;
        if let Action::Attack { run, charged, charging } = &mut self.action {
            let charge = run.definition.charge.filter(|charge| {
                *charging
                    && *charged < charge.time
                    && [&run.definition.input, &run.definition.name].iter().any(|it| self.held.contains(it))
            });
            *charging = charge.is_some();
            pose = charge.map_or(pose, |charge| charge.pose.max(run.time));
            *charged += if charge.is_some_and(|charge| run.has_reached(charge.pose)) { delta } else { 0.0 };
        }
        if let Action::Stagger { run, .. } = &self.action
            && self.hold > 0.0
        {
            pose = run.definition.commitment.max(run.time);
            self.hold -= if run.has_reached(pose) { delta } else { 0.0 };
        }
        let loops = self.action.loops();
        if let Some(run) = self.action.run_mut() {
            let speed = run.definition.speed * now.pace * if attacking { now.attack_speed } else { 1.0 };
            run.rate = if run.has_reached(pose) { 0.0 } else { speed.into() };
            let end = if loops { f64::INFINITY } else { run.definition.clip.length };
            let time =
                clock.filter(|_| attacking).map_or(run.time + run.rate * f64::from(delta), |clock| clock.max(run.time));
            (run.from, run.time) = (run.time, time.min(pose).min(end));
            let swung = attacking && run.from <= run.definition.strike && run.definition.strike < run.time;
            self.events.extend(swung.then_some(ActionEvent::Swung(run.definition.source)));
        }
        self.parry.advance(delta);
        self.counter = (self.counter - delta).max(0.0);
        self.guard_press = self.guard_press.map(|age| age + delta).filter(|age| *age <= PATIENCE);
        if let Some(dodge) = self.dodge.as_mut().filter(|_| self.action.phase() != Phase::Dodge) {
            dodge.since += delta;
        }
        if let Some(press) = &mut self.waiting {
            press.since += delta;
            press.held += if self.held.contains(&press.input) { delta } else { 0.0 };
            press.age += if !attacking || press.input == DODGE { delta } else { 0.0 };
        }
        self.waiting.take_if(|press| press.age > PATIENCE);
    }

    pub(super) fn begin(&mut self, tuning: Move) -> Run {
        self.runs = self.runs.wrapping_add(1);
        Run { serial: self.runs, from: 0.0, time: 0.0, rate: tuning.speed.into(), definition: tuning.into() }
    }

    /// Replaces the action at a fraction of the step, from which its hit windows no longer count.
    pub(super) fn interrupt(&mut self, action: Action, at: f32) {
        self.cut_at = Some(self.cut_at.map_or(at, |earlier| earlier.min(at)));
        self.enter(action);
    }

    pub fn forget_press(&mut self) {
        self.waiting = None;
    }

    pub(super) fn enter(&mut self, action: Action) {
        (self.hold, self.victim) = (0.0, None);
        let previous = std::mem::replace(&mut self.action, action);
        match (&previous, &self.action) {
            (_, Action::Recovery(run)) => self.events.push(ActionEvent::RecoveryStarted(run.definition.source)),
            (Action::Attack { .. } | Action::Recovery(_), _) => self.events.push(ActionEvent::AttackFinished),
            (Action::Scripted { run, .. }, _) => self
                .events
                .push(ActionEvent::Performed { clip: run.definition.clip.name.clone(), completed: run.is_over() }),
            _ => {}
        }
        if previous.phase() != self.action.phase() {
            self.events.push(ActionEvent::Changed(previous.phase(), self.action.phase()));
        }
        if let Action::Attack { run, .. } = &self.action {
            self.events.push(ActionEvent::AttackStarted(run.definition.source));
        }
    }
}

/// The weapon's own guard for a line, or its first, or else the fighter's.
fn guard_move(source: &impl MoveSource, line: Line) -> Move {
    let guards = source.moves().iter().filter(|it| it.kind == MoveKind::Guard);
    guards.min_by_key(|it| it.line != line).cloned().unwrap_or_else(|| source.own(Role::Guard))
}
