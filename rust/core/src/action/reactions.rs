//! How a fighter stands when a blow arrives, and what the blow makes it do. Times are fractions of
//! the last step.

use super::{Action, Actor, MoveSource, Phase, Role, WindowKind};
use crate::defence::{Reaction, Stance};

impl Actor {
    pub fn stance(&self, at: f32) -> Stance {
        let action = self.action();
        let within =
            |kind| action.run().is_some_and(|run| run.definition.windows_at(kind, run.time_at(at)).next().is_some());
        let guarding = action.phase() == Phase::Guard;
        let unmoved = matches!(
            action,
            Action::Scripted { interruptible: false, .. } | Action::Stagger { reaction: Reaction::GuardBreak, .. }
        );
        Stance {
            untouchable: action.phase() == Phase::Scripted && within(WindowKind::Invulnerable),
            dodging: within(WindowKind::Invulnerable),
            guarding,
            parrying: if guarding { self.parry.is_open(self.delta * (1.0 - at)) } else { within(WindowKind::Parry) },
            armored: unmoved || within(WindowKind::Armor),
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

    pub fn react(&mut self, reaction: Reaction, source: &impl MoveSource, at: f32) {
        if reaction == Reaction::Parry {
            self.parry.reward();
            self.counter = source.guard().unwrap_or_default().counter_time;
        }
        let guards = matches!(reaction, Reaction::Block | Reaction::Parry);
        let unmoved = matches!(self.action(), Action::Dead(_) | Action::Scripted { interruptible: false, .. });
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

    pub fn die(&mut self, source: &impl MoveSource, at: f32) {
        if self.action().phase() != Phase::Dead {
            self.forget_press();
            let run = self.begin(source.own(Role::Death));
            self.interrupt(Action::Dead(run), at);
        }
    }
}
