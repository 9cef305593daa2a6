use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::id::Id;

/// One chance to hit each target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Strike {
    /// Which opening of the window.
    pub opening: u32,
    /// Which of that opening's strikes.
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct HitMark {
    time: f64,
    count: u32,
}

/// Who a window has hit. Times are seconds on the window's own clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitList {
    marks: IndexMap<(Id, Strike), HitMark, FxBuildHasher>,
}

impl HitList {
    /// The shortest repeat interval, in seconds.
    pub const MIN_INTERVAL: f64 = 0.01;

    /// From when the strike may hit the target, if ever. With an `interval` it may hit again that
    /// long after its last hit.
    pub fn ready_at(&self, target: Id, strike: Strike, interval: Option<f64>) -> Option<f64> {
        match self.marks.get(&(target, strike)) {
            Some(mark) => interval.map(|interval| mark.time + interval.max(Self::MIN_INTERVAL)),
            None => Some(f64::NEG_INFINITY),
        }
    }

    /// How often the strike has hit the target.
    pub fn count(&self, target: Id, strike: Strike) -> u32 {
        self.marks.get(&(target, strike)).map_or(0, |mark| mark.count)
    }

    pub fn record(&mut self, target: Id, strike: Strike, time: f64) {
        let mark = self.marks.entry((target, strike)).or_insert(HitMark { time, count: 0 });
        (mark.time, mark.count) = (time, mark.count.saturating_add(1));
    }

    /// Keeps the marks of one opening, on the targets that still exist.
    pub fn keep(&mut self, opening: u32, exists: impl Fn(Id) -> bool) {
        self.marks.retain(|(target, strike), _| strike.opening == opening && exists(*target));
    }

    pub fn clear(&mut self) {
        self.marks.clear();
    }

    pub fn targets(&self) -> impl Iterator<Item = Id> {
        self.marks.keys().map(|key| key.0)
    }
}
