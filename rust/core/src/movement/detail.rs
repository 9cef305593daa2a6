//! Detail levels: a fighter far from every player moves and thinks less often.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DetailLevel {
    /// 0 in full detail. Each level halves how often it moves and thinks.
    level: u8,
    /// Steps that it has not moved in, and their seconds.
    skipped: u8,
    owed: f32,
    /// It had to move in the last step, and so may have to in each one.
    hurried: bool,
}

impl DetailLevel {
    /// `distance` is to the nearest player. A `detail_distance` of 0 keeps full detail.
    pub fn set_level(&mut self, distance: f32, detail_distance: f32) {
        let beyond = |times: f32| u8::from(detail_distance > 0.0 && distance > detail_distance * times);
        self.level = beyond(1.0) + beyond(2.0);
    }

    /// Whether it could have come from [`Self::set_level`] and [`Self::advance`].
    pub fn is_sound(&self) -> bool {
        self.level <= 2 && self.skipped < 4 && (0.0..=4.0).contains(&self.owed)
    }

    pub fn level(&self) -> u8 {
        self.level
    }

    /// Steps from one move to the next.
    pub fn stride(&self) -> u8 {
        1 << self.level
    }

    /// Whether it moved in the last step.
    pub fn has_moved(&self) -> bool {
        self.skipped == 0
    }

    /// Whether its next move is later than this step, as far as that can be told ahead.
    pub fn is_resting(&self) -> bool {
        !self.hurried && self.skipped + 1 < self.stride()
    }

    /// The seconds to move by in this step, if it moves. `beat` counts steps, from a start that differs
    /// between fighters so that they take turns. One that is `busy` moves in every step.
    pub fn advance(&mut self, delta: f32, beat: u64, busy: bool) -> Option<f32> {
        (self.skipped, self.owed) = (self.skipped + 1, self.owed + delta);
        let due = busy || self.skipped >= self.stride() || beat.is_multiple_of(self.stride().into());
        due.then(|| std::mem::replace(self, Self { level: self.level, hurried: busy, ..Self::default() }).owed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_fighter_moves_less_often_and_loses_no_time() {
        for (distance, busy, moves) in [(9.0, false, 16), (11.0, false, 8), (21.0, false, 4), (21.0, true, 16)] {
            let mut detail = DetailLevel::default();
            detail.set_level(distance, 10.0);
            let deltas: Vec<f32> = (1..=16).filter_map(|beat| detail.advance(0.25, beat, busy)).collect();
            assert_eq!((deltas.len(), deltas.iter().sum()), (moves, 4.0));
        }
    }

    #[test]
    fn one_that_is_made_to_move_in_every_step_does_not_rest() {
        let mut detail = DetailLevel::default();
        detail.set_level(21.0, 10.0);
        detail.advance(0.25, 1, true);
        assert!(!detail.is_resting());
        detail.advance(0.25, 4, false);
        assert!(detail.is_resting());
    }
}
