//! A press that waits, and the move that it comes to.

use serde::{Deserialize, Serialize};

use super::{Actor, Circumstances, HandTest, Move, MoveSource, OwnTest, Run, Situation, Test, choose};
use crate::defence::Side;
use crate::id::Name;
use crate::movement::Facing;

/// Seconds within which two presses are one.
const CHORD: f32 = 0.07;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Press {
    pub input: Name,
    /// Seconds for which it has waited on the fighter's patience.
    pub age: f32,
    /// Seconds since it was made, and for how many of them the button stayed down.
    pub since: f32,
    pub held: f32,
    /// The press that came just before.
    partner: Option<Name>,
}

pub(super) enum Choice<'a> {
    /// A longer hold or a second button would make it another move.
    Undecided,
    Made(Option<&'a Move>),
}

impl Press {
    pub fn after(last: Option<Self>, input: &str) -> Self {
        let partner = last.filter(|last| last.since <= CHORD).map(|last| last.input);
        Self { input: input.into(), partner, ..Self::default() }
    }
}

impl Circumstances {
    pub(super) fn stick(&self) -> Option<Side> {
        Some(Side::at(Facing::angle(self.facing, self.intent.try_normalize()?)))
    }
}

impl Actor {
    pub(super) fn choose<'a>(&self, press: &Press, now: &Circumstances, source: &'a impl MoveSource) -> Choice<'a> {
        let choice = |hopes: bool| {
            let offers = |it: &Move, by_name: bool| {
                let answer = |test: &Test| match test {
                    Test::Hands(test) => (!by_name).then(|| self.hands_pass(test, it, press, now, hopes)),
                    Test::Own(test) => Some(self.passes(test)),
                    Test::Scene(test) => Some(source.passes(test)),
                };
                (by_name || self.is_in(it.situation, now))
                    && it.conditions.iter().all(|it| it.holds(answer))
                    && it.pairing.as_ref().is_none_or(|pairing| source.has_victim(pairing))
            };
            choose(source.moves(), &press.input, self.action().attack().map(|run| &*run.definition), offers)
        };
        let (made, may_change) = (choice(false), source.moves().iter().any(|it| !it.conditions.is_empty()));
        let is_other = |hoped: &Move| made.is_none_or(|made| !std::ptr::eq(made, hoped));
        if may_change && choice(true).is_some_and(is_other) { Choice::Undecided } else { Choice::Made(made) }
    }

    /// Whether a press could begin an action now.
    pub fn is_open(&self) -> bool {
        self.action().is_open()
    }

    fn is_in(&self, situation: Situation, now: &Circumstances) -> bool {
        match situation {
            Situation::Always => true,
            Situation::Running => now.sprinting && now.grounded,
            Situation::Air => !now.grounded,
            Situation::Counter => self.counter > 0.0,
        }
    }

    /// If it `hopes`, whatever may yet come true counts.
    fn hands_pass(&self, test: &HandTest, it: &Move, press: &Press, now: &Circumstances, hopes: bool) -> bool {
        let is_down =
            |input: &Name| press.input == *input || press.partner.as_ref() == Some(input) || self.is_held(input);
        let pause = |run: &Run| (run.time - run.definition.commitment - run.definition.recovery_lock_time) / run.rate;
        match test {
            HandTest::Stick(side) => now.stick() == *side,
            HandTest::Held(seconds) => press.held >= seconds - 1e-4 || hopes && self.is_held(&press.input),
            HandTest::Paused(seconds) => self.action().attack().is_some_and(|run| pause(run) >= f64::from(*seconds)),
            HandTest::With(other) => is_down(other) && is_down(&it.input) || hopes && press.since < CHORD,
        }
    }

    pub fn passes(&self, test: &OwnTest) -> bool {
        match test {
            OwnTest::LastAttack(result) => self.action().attack().is_some() && self.result == *result,
            OwnTest::AfterDodge { within, perfect } => {
                self.dodge.is_some_and(|dodge| dodge.since <= *within && (dodge.is_perfect || !perfect))
            }
            OwnTest::Stance(name) => self.stance == *name,
        }
    }
}
