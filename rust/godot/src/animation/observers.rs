use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::observer::{SharedObserver, connect};

/// One observer for each mixer that a window has asked about.
#[derive(Default)]
pub struct Observers(RefCell<FxHashMap<InstanceId, SharedObserver>>);

impl Observers {
    pub fn watch(&self, mixer: &Gd<AnimationMixer>) -> SharedObserver {
        self.0.borrow_mut().entry(mixer.instance_id()).or_insert_with(|| connect(mixer.clone())).clone()
    }

    /// Wakes the windows that a playhead has come near in a step of `delta` seconds.
    pub fn close_step(&self, delta: f32, awake: &mut BTreeSet<InstanceId>) {
        self.0.borrow().values().for_each(|observer| observer.borrow_mut().close_step(delta, awake));
    }

    /// With `prune`, also forgets the mixers that have been freed.
    pub fn open_step(&self, prune: bool) {
        self.0.borrow_mut().retain(|id, observer| {
            observer.borrow_mut().open_step();
            !prune || id.lookup_validity()
        });
    }
}
