//! Detail levels: a fighter far from every player rests through some steps, and makes them up in the next.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DetailLevel {
    /// 0 in full detail. Each doubling of its distance halves how often it is stepped.
    doublings: u8,
    /// The steps that it has rested through in a row.
    skipped: u8,
    /// The seconds of those, or of the ones that this step makes up.
    lag: f32,
    /// Seconds from its last step in which nothing happens that needs an exact time.
    lull: f32,
}

impl DetailLevel {
    /// The detail distances beyond which nothing changes any more.
    pub const FARTHEST: f32 = 4.0;

    /// `distance` is to the nearest player. A `detail_distance` of 0 keeps full detail.
    pub fn set_level(&mut self, distance: f32, detail_distance: f32) {
        let beyond = |times: f32| u8::from(detail_distance > 0.0 && distance > detail_distance * times);
        self.doublings = beyond(1.0) + beyond(2.0) + beyond(Self::FARTHEST);
    }

    /// Whether it could have come from [`Self::set_level`] and [`Self::advance`].
    pub fn is_sound(&self) -> bool {
        self.doublings <= 3 && self.skipped < 16 && (0.0..=16.0).contains(&self.lag)
    }

    /// Each level halves how often it thinks. The last doubling is no level: thinking any less would make it passive.
    pub fn level(&self) -> u8 {
        self.doublings.min(2)
    }

    /// The steps from one that it takes to the next, while it moves.
    pub fn stride(&self) -> u8 {
        1 << self.doublings
    }

    /// Whether this is one of its regular steps.
    pub fn is_on_beat(&self, beat: u64) -> bool {
        beat.is_multiple_of(self.stride().into())
    }

    /// Whether it is left out of this step.
    pub fn is_resting(&self) -> bool {
        self.skipped > 0
    }

    /// Whether this is the first of at least three steps that it is to rest through.
    pub fn begins_long_rest(&self, delta: f32, beat: u64) -> bool {
        let stride = u64::from(self.stride());
        self.skipped == 1 && stride - beat % stride >= 3 && self.lull > 3.0 * delta
    }

    /// The seconds of rest that this step makes up.
    pub fn lag(&self) -> f32 {
        self.lag
    }

    /// The part of those for which it may have been on the move, with steps of `delta` seconds.
    pub fn moving_lag(&self, delta: f32) -> f32 {
        self.lag.min(f32::from(self.stride() - 1) * delta)
    }

    /// The seconds by which its clocks and its place are behind, between two steps.
    pub fn owed(&self) -> f32 {
        if self.is_resting() { self.lag } else { 0.0 }
    }

    /// It goes on from where it is, and makes up no time.
    pub fn write_off(&mut self) {
        *self = Self { doublings: self.doublings, ..Self::default() };
    }

    /// Lets it rest for up to so many seconds after this step.
    pub fn allow_rest(&mut self, seconds: f32) {
        self.lull = seconds;
    }

    /// Decides whether it rests through a step. `beat` counts steps, from a start that differs between fighters so that
    /// they take turns. At the last level, one that `is_still` takes only the steps in which it may be posed.
    pub fn advance(&mut self, delta: f32, beat: u64, is_still: impl FnOnce() -> bool, is_calm: impl FnOnce() -> bool) {
        let lag = self.owed();
        let ends = |stride: u8| self.skipped + 1 >= stride || beat.is_multiple_of(stride.into());
        let is_due = ends(self.stride()) && (self.level() < 2 || ends(2 * self.stride()) || !is_still());
        *self = if !is_due && lag + delta < self.lull && is_calm() {
            Self { skipped: self.skipped + 1, lag: lag + delta, ..*self }
        } else {
            Self { doublings: self.doublings, lag, ..Self::default() }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths of the steps that it takes in 4 seconds.
    fn steps(distance: f32, lull: f32, is_calm: bool) -> Vec<f32> {
        let mut detail = DetailLevel::default();
        detail.set_level(distance, 10.0);
        let step = |beat| {
            detail.allow_rest(lull);
            detail.advance(0.25, beat, || false, || is_calm);
            (!detail.is_resting()).then(|| detail.lag() + 0.25)
        };
        (1..=16).filter_map(step).collect()
    }

    #[test]
    fn a_far_fighter_is_stepped_less_often_and_loses_no_time() {
        for (distance, is_calm, count) in
            [(9.0, true, 16), (11.0, true, 8), (21.0, true, 4), (41.0, true, 2), (1e9, true, 2), (41.0, false, 16)]
        {
            let steps = steps(distance, f32::INFINITY, is_calm);
            assert_eq!((steps.len(), steps.iter().sum()), (count, 4.0));
        }
    }

    #[test]
    fn it_takes_the_step_in_which_its_lull_ends() {
        assert_eq!(steps(21.0, 0.4, true), [0.5; 8]);
        assert_eq!(steps(21.0, 0.0, true), [0.25; 16]);
    }
}
