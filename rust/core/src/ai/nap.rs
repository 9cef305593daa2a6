//! The time between two thoughts, in which a mind need not be visited.

use serde::{Deserialize, Serialize};

/// By default it is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nap {
    /// In seconds.
    length: f64,
    slept: f64,
}

impl Nap {
    pub(super) fn of(length: f64) -> Self {
        Self { length, slept: 0.0 }
    }

    /// Lets a step pass. If that ends the nap, it returns the seconds that the mind has missed.
    pub fn pass(&mut self, delta: f32) -> Option<f32> {
        self.slept += f64::from(delta);
        (self.slept >= self.length - 1e-6).then(|| std::mem::take(self).slept as f32)
    }

    /// The next step wakes the mind.
    pub fn end(&mut self) {
        self.length = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nap_loses_no_time_however_it_ends() {
        let mut nap = Nap::of(0.75);
        assert_eq!([0.25; 4].map(|delta| nap.pass(delta)), [None, None, Some(0.75), Some(0.25)]);
        nap = Nap::of(9.0);
        assert_eq!(nap.pass(0.25), None);
        nap.end();
        assert_eq!(nap.pass(0.25), Some(0.5));
    }
}
