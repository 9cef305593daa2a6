//! How a fighter stands when a blow arrives, and what the blow makes it do. Times are fractions of
//! the last step.

use super::{Action, ActionEvent, Actor, AttackResult, Circumstances, Move, MoveSource, Phase, Role, WindowKind};
use crate::defence::{Cover, Outcome, Reaction};

/// Seconds after which a launched fighter that has found no ground has control again.
const LONGEST_FLIGHT: f32 = 10.0;

/// The share of a clip of being launched or knocked down by which the fighter is no longer upright.
const OFF_ITS_FEET: f64 = 0.3;

impl Actor {
    pub fn cover(&self, at: f32) -> Cover {
        let action = self.action();
        let within =
            |kind| action.run().is_some_and(|run| run.definition.windows_at(kind, run.time_at(at)).next().is_some());
        let guarding = action.phase() == Phase::Guard;
        let unmoved = matches!(action, Action::Scripted { interruptible: false, .. })
            || action.reaction().is_some_and(|it| it == Reaction::GuardBreak || it.is_down());
        Cover {
            untouchable: action.phase() == Phase::Scripted && within(WindowKind::Invulnerable)
                || self.victim.is_some()
                || matches!(action, Action::Attack { run, .. } if run.definition.pairing.is_some()),
            dodging: within(WindowKind::Invulnerable),
            guarding,
            parrying: if guarding { self.parry.is_open(self.delta * (1.0 - at)) } else { within(WindowKind::Parry) },
            armored: unmoved || within(WindowKind::Armor),
            line: self.line,
        }
    }

    /// When an invulnerable window that is open `at` closes, if it does within the step.
    pub fn exposed_from(&self, at: f32) -> Option<f32> {
        let run = self.action().run()?;
        let end = run
            .definition
            .windows_at(WindowKind::Invulnerable, run.time_at(at))
            .map(|window| window.span.end)
            .reduce(f64::max)?;
        (end < run.time).then(|| ((end - run.from) / (run.time - run.from)) as f32 + 1e-4)
    }

    pub fn cut_at(&self) -> Option<f32> {
        self.cut_at
    }

    /// The mixer shows the current action now, so no earlier one is left to cut short.
    pub fn settle(&mut self) {
        self.cut_at = None;
    }

    pub fn can_counter(&self) -> bool {
        self.counter > 0.0
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped > 0.0
    }

    /// Hit-stops overlap instead of adding up.
    pub fn hit_stop(&mut self, seconds: f32) {
        self.stopped = self.stopped.max(seconds);
    }

    /// Puts all that it does off by some seconds, on top of any hit-stop.
    pub fn wait(&mut self, seconds: f32) {
        self.stopped += seconds;
    }

    pub fn is_victim(&self) -> bool {
        self.victim.is_some()
    }

    pub fn react(&mut self, reaction: Reaction, source: &impl MoveSource, at: f32) {
        if reaction == Reaction::Parry {
            self.parry.reward();
            self.counter = source.guard().unwrap_or_default().counter_time;
        }
        let guards = matches!(reaction, Reaction::Block | Reaction::Parry);
        let unmoved = matches!(self.action(), Action::Dead(_))
            || matches!(self.action(), Action::Scripted { interruptible: false, run } if !run.is_over());
        if unmoved || guards && self.action().phase() != Phase::Guard {
            return;
        }
        let run = self.begin(source.own(Role::Reaction(reaction)));
        if guards {
            self.enter(Action::Guard { run, reaction: Some(reaction) });
        } else {
            self.forget_press();
            self.counter = 0.0;
            self.interrupt(Action::Stagger { run, reaction }, at);
        }
    }

    /// Reacts, and stays down for some seconds if the reaction is one that does.
    pub fn fall(&mut self, reaction: Reaction, down_time: f32, source: &impl MoveSource, at: f32) {
        let flown = self.action.run().filter(|_| self.action.reaction() == Some(Reaction::Launch)).map(|run| run.time);
        self.react(reaction, source, at);
        // One that is off its feet already does not start from standing.
        if let Some((run, time)) = self.action.run_mut().zip(flown).filter(|_| reaction == Reaction::Launch) {
            run.time = time.min(run.definition.clip.length * OFF_ITS_FEET);
        }
        (self.down_time, self.hold) = match self.action().reaction().filter(|own| *own == reaction) {
            Some(Reaction::Launch) => (down_time, LONGEST_FLIGHT),
            Some(Reaction::Knockdown | Reaction::WallImpact | Reaction::Stun) => (0.0, down_time),
            _ => return,
        };
    }

    /// Goes from a launch to a knockdown and on to getting up, and in and out of a stun.
    pub(super) fn follow_reaction(&mut self, now: &Circumstances, source: &impl MoveSource) {
        if self.action().phase() == Phase::Dead && self.action().run().is_some_and(|run| run.is_over()) {
            self.let_go(source);
        }
        let run = self.action().run();
        let (is_over, clip) =
            (run.is_none_or(|run| run.is_over()), run.map(|it| (it.definition.clip.name.clone(), it.time)));
        match self.action().reaction() {
            Some(Reaction::Launch) if now.grounded && !now.rising => {
                self.fall(Reaction::Knockdown, self.down_time, source, -1.0);
                // One clip may show both the flight and the landing.
                if let Some((run, (name, time))) = self.action.run_mut().zip(clip) {
                    run.time =
                        if run.definition.clip.name == name { time } else { run.definition.clip.length * OFF_ITS_FEET };
                }
            }
            Some(Reaction::Knockdown) if is_over => {
                let run = self.begin(source.own(Role::Reaction(Reaction::GetUp)));
                self.enter(Action::Stagger { run, reaction: Reaction::GetUp });
            }
            Some(Reaction::Stun) if !now.stunned => self.enter(Action::Free),
            reaction if now.stunned && (reaction.is_none() || is_over) => {
                self.fall(Reaction::Stun, f32::MAX, source, -1.0);
            }
            _ => {}
        }
    }

    pub fn is_whiffing(&self) -> bool {
        self.action().phase() == Phase::Recovery && self.result == AttackResult::Missed
    }

    /// Its own attack has come to an outcome.
    pub fn note_outcome(&mut self, outcome: Outcome) {
        let result = if outcome.hurt() { AttackResult::Hit } else { AttackResult::Blocked };
        self.result = self.result.max(result);
    }

    /// A blow has passed through its dodge. If that was no more than `perfect_time` clip seconds after it became
    /// invulnerable, the dodge is perfect and opens a counter attack. Returns whether it was. Its clock is `owed` some seconds.
    pub fn note_dodged(&mut self, at: f32, owed: f32, perfect_time: f64, counter_time: f32) -> bool {
        let Action::Dodge { run, .. } = &self.action else { return false };
        let time = run.time + run.rate * f64::from(owed - self.delta * (1.0 - at));
        let is_early = |window: &super::MoveWindow| time - window.span.start < perfect_time;
        let is_perfect = run.definition.windows_at(WindowKind::Invulnerable, time).any(is_early);
        if is_perfect {
            self.dodge.iter_mut().for_each(|dodge| dodge.is_perfect = true);
            self.counter = owed + counter_time + ((run.definition.commitment - time) / run.rate).max(0.0) as f32;
        }
        is_perfect
    }

    /// Plays the victim's side of a finisher, which has got to `time`.
    pub fn suffer(&mut self, clip: Move, time: f64, is_lethal: bool) {
        self.perform(clip, false);
        self.action.run_mut().into_iter().for_each(|run| run.time = time.min(run.definition.clip.length));
        self.victim = Some(is_lethal);
    }

    /// A victim keeps to its attacker's clip times and rate. One that `waits` for a blow holds its last pose.
    pub fn keep_time(&mut self, (from, time, rate): (f64, f64, f64), waits: bool) {
        let Some(run) = self.action.run_mut() else { return };
        let end = (run.definition.clip.length - if waits { 1e-3 } else { 0.0 }).max(0.0);
        (run.from, run.time, run.rate) = (from.min(end), time.min(end), if rate > 0.0 { rate } else { run.rate });
    }

    /// Ends its part as a victim. One that has died of a lethal finisher lies as that leaves it.
    pub fn let_go(&mut self, source: &impl MoveSource) {
        match (self.victim.take(), self.action().phase()) {
            (Some(true), Phase::Dead) => self.events.push(ActionEvent::Fell),
            (Some(false), Phase::Dead) => self.collapse(source, -1.0),
            (Some(_), _) => self.cancel(),
            (None, _) => {}
        }
    }

    /// A finisher's victim plays on.
    pub fn die(&mut self, source: &impl MoveSource, at: f32) {
        self.forget_press();
        match (self.action(), self.victim) {
            (Action::Dead(_), _) => {}
            (Action::Scripted { run, .. }, victim @ Some(_)) => {
                self.enter(Action::Dead(run.clone()));
                self.victim = victim;
            }
            _ => self.collapse(source, at),
        }
    }

    fn collapse(&mut self, source: &impl MoveSource, at: f32) {
        let run = self.begin(source.own(Role::Death));
        self.interrupt(Action::Dead(run), at);
        self.events.push(ActionEvent::Fell);
    }
}
