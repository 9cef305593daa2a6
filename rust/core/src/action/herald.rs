//! Works an actor's events out from its actions, for one whose actions are set from outside, or taken back and redone.

use smallvec::SmallVec;

use super::{Action, ActionEvent, Actor, Phase, Run};
use crate::id::{Id, Name};

/// How many attacks are remembered, each of whose events comes once however often it is redone.
const REMEMBERED: usize = 4;

#[derive(Clone, Copy)]
struct HeraldedAttack {
    serial: u32,
    source: Id,
    has_swung: bool,
    has_recovered: bool,
    is_finished: bool,
}

#[derive(Default)]
pub struct Herald {
    phase: Phase,
    /// The latest last.
    attacks: SmallVec<[HeraldedAttack; REMEMBERED]>,
    /// With its clip, and whether that had all but ended.
    performance: Option<(u32, Name, bool)>,
    has_fallen: bool,
}

impl Herald {
    /// A move that has been told of goes on under another serial.
    pub fn renumber(&mut self, from: u32, to: u32) {
        let serials =
            self.attacks.iter_mut().map(|it| &mut it.serial).chain(self.performance.as_mut().map(|it| &mut it.0));
        serials.filter(|serial| **serial == from).for_each(|serial| *serial = to);
    }

    /// Replaces an actor's events with what has changed since the last call.
    pub fn retell(&mut self, actor: &mut Actor) {
        let Actor { action, events, victim, .. } = actor;
        events.clear();
        let is_current = |it: &HeraldedAttack| {
            action.attack().is_some_and(|run| (run.serial, run.definition.source) == (it.serial, it.source))
        };
        for attack in self.attacks.iter_mut().filter(|it| !it.is_finished && !is_current(it)) {
            attack.is_finished = true;
            events.push(ActionEvent::AttackFinished);
        }
        let performance = action.run().filter(|_| action.phase() == Phase::Scripted);
        let ended = self.performance.take().filter(|it| performance.is_none_or(|run| run.serial != it.0));
        events.extend(ended.map(|(_, clip, completed)| ActionEvent::Performed { clip, completed }));
        let is_all_but_over = |run: &Run| run.has_reached(run.definition.clip.length - run.rate * 0.1);
        self.performance = performance.map(|run| (run.serial, run.definition.clip.name.clone(), is_all_but_over(run)));
        let previous = std::mem::replace(&mut self.phase, action.phase());
        events.extend((previous != self.phase).then_some(ActionEvent::Changed(previous, self.phase)));
        if let Some(run @ Run { serial, .. }) = action.attack() {
            let source = run.definition.source;
            if !self.attacks.iter().any(is_current) {
                self.attacks.drain(..self.attacks.len().saturating_sub(REMEMBERED - 1));
                self.attacks.push(HeraldedAttack {
                    serial: *serial,
                    source,
                    has_swung: false,
                    has_recovered: false,
                    is_finished: false,
                });
                events.push(ActionEvent::AttackStarted(source));
            }
            if let Some(it) = self.attacks.iter_mut().find(|it| !it.is_finished) {
                let (swings, recovers) = (run.time > run.definition.strike, matches!(action, Action::Recovery(_)));
                events.extend(
                    (swings && !std::mem::replace(&mut it.has_swung, true)).then_some(ActionEvent::Swung(source)),
                );
                let recovers = recovers && !std::mem::replace(&mut it.has_recovered, true);
                events.extend(recovers.then_some(ActionEvent::RecoveryStarted(source)));
            }
        }
        let falls = self.phase == Phase::Dead && victim.is_none();
        events.extend((!std::mem::replace(&mut self.has_fallen, falls) && falls).then_some(ActionEvent::Fell));
    }
}
