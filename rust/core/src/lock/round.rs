//! Holding a target, and going round all of them.

use serde::{Deserialize, Serialize};

use super::Mark;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    mark: Option<Mark>,
    /// What this round has been to. Remembering them, and not an order, is what lets enemies move.
    visited: Vec<Mark>,
    /// Seconds since the mark was last in sight.
    hidden_for: f32,
}

impl Lock {
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// Takes a mark or none, and starts a new round from there.
    pub fn set(&mut self, mark: Option<Mark>) {
        *self = Self { mark, visited: mark.into_iter().collect(), hidden_for: 0.0 };
    }

    /// Moves to the first of `ranked` that this round has not been to and that is `in_sight`. With
    /// nowhere else to go, it stays.
    pub fn advance(&mut self, ranked: &[Mark], mut in_sight: impl FnMut(Mark) -> bool) {
        let others = ranked.iter().copied().filter(|mark| Some(*mark) != self.mark);
        let (seen, fresh): (Vec<_>, Vec<_>) = others.partition(|mark| self.visited.contains(mark));
        if let Some(next) = fresh.into_iter().find(|mark| in_sight(*mark)) {
            self.visited.push(next);
            self.mark = Some(next);
            self.hidden_for = 0.0;
        } else if let Some(first) = seen.into_iter().find(|mark| in_sight(*mark)) {
            self.set(Some(first));
        }
    }

    /// Whether the lock survives this step, given that it may be out of sight for `grace` seconds.
    pub fn watch(&mut self, in_sight: bool, grace: f32, delta: f32) -> bool {
        self.hidden_for = if in_sight { 0.0 } else { self.hidden_for + delta };
        self.hidden_for <= grace
    }
}
