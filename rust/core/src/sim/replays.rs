//! Remembers what steps did to the rest of the game, so that a step that is run again does not do it twice.

use std::collections::VecDeque;

/// Steps for which an effect is remembered.
const MEMORY: u64 = 600;
/// Steps by which a repeat may move an effect, and it is still the same one.
const DRIFT: u64 = 30;

/// A rollback catches up within the physics tick of its restore. Steps in later ticks are new ones, as after going
/// back to a checkpoint.
pub struct Replays<Effect> {
    /// With their steps, oldest first.
    done: VecDeque<(u64, Effect)>,
    /// Those of the steps that were taken back.
    undone: Vec<(u64, Effect)>,
    /// The step that the world had reached before it was taken back, and the physics tick in which it was.
    rewound: Option<(u64, u64)>,
}

impl<Effect> Default for Replays<Effect> {
    fn default() -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), rewound: None }
    }
}

impl<Effect: PartialEq> Replays<Effect> {
    /// The world goes back from one step to another, in a physics tick.
    pub fn rewind(&mut self, from: u64, to: u64, tick: u64) {
        self.enter(tick);
        let kept = self.done.partition_point(|done| done.0 < to);
        self.undone.extend(self.done.drain(kept..));
        self.rewound = Some((self.rewound.map_or(from, |rewound| rewound.0.max(from)), tick));
    }

    /// Whether this step has been run before.
    pub fn is_repeat(&self, step: u64, tick: u64) -> bool {
        self.rewound.is_some_and(|(reached, rewound_in)| rewound_in == tick && step < reached)
    }

    /// Notes an effect, and says whether it is yet to be carried out.
    pub fn is_new(&mut self, effect: Effect, step: u64, tick: u64) -> bool {
        self.enter(tick);
        let known = self.undone.iter().position(|undone| undone.1 == effect && undone.0.abs_diff(step) <= DRIFT);
        while self.done.pop_front_if(|done| done.0.saturating_add(MEMORY) < step).is_some() {}
        self.done.push_back((step, effect));
        known.map(|index| self.undone.remove(index)).is_none()
    }

    fn enter(&mut self, tick: u64) {
        if self.rewound.take_if(|rewound| rewound.1 != tick).is_some() {
            self.undone.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rollback_repeats_only_what_is_new_and_a_checkpoint_repeats_all() {
        let mut replays = Replays::default();
        assert!(replays.is_new("crate", 5, 0));
        for _ in 0..2 {
            replays.rewind(8, 3, 1);
            assert!(replays.is_repeat(7, 1) && !replays.is_repeat(8, 1));
            assert!(!replays.is_new("crate", 6, 1));
        }
        assert!(replays.is_new("barrel", 6, 1) && replays.is_new("crate", 7, 1));
        replays.rewind(8, 3, 2);
        assert!(!replays.is_repeat(5, 3) && replays.is_new("crate", 6, 3));
    }
}
