use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::sync::Mutex;

use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::init::is_main_thread;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::observer::{Notice, Observer, SharedObserver};
use crate::support::Recast;

type BySerial = FxHashMap<u64, Weak<RefCell<Observer>>>;

thread_local! {
    /// Every world's observers, by a serial that a signal's handler can carry to another thread.
    static LISTENING: RefCell<(u64, BySerial)> = RefCell::default();
}

/// What mixers in thread groups have announced. It is heard before they are updated again.
static OFF_THREAD: Mutex<Vec<(u64, Notice)>> = Mutex::new(Vec::new());

/// One observer for each mixer that a window has asked about.
#[derive(Default)]
pub struct Observers(RefCell<FxHashMap<InstanceId, SharedObserver>>);

impl Observers {
    pub fn watch(&self, mixer: &Gd<AnimationMixer>) -> SharedObserver {
        self.0.borrow_mut().entry(mixer.instance_id()).or_insert_with(|| connect(mixer.clone())).clone()
    }

    /// Hears what was announced on other threads.
    pub fn catch_up() {
        let notices = OFF_THREAD.lock().map(|mut notices| std::mem::take(&mut *notices)).unwrap_or_default();
        notices.into_iter().for_each(|(serial, notice)| pass_on(serial, notice));
    }

    /// Wakes the windows that a playhead has come near in a step of `delta` seconds.
    pub fn close_step(&self, delta: f32, awake: &mut BTreeSet<InstanceId>) {
        Self::catch_up();
        self.0.borrow().values().for_each(|observer| observer.borrow_mut().close_step(delta, awake));
    }

    /// With `prune`, also forgets the mixers that have been freed.
    pub fn open_step(&self, prune: bool) {
        self.0.borrow_mut().retain(|id, observer| {
            observer.borrow_mut().open_step();
            !prune || id.lookup_validity()
        });
        if prune {
            LISTENING.with_borrow_mut(|(_, all)| all.retain(|_, observer| observer.strong_count() > 0));
        }
    }
}

fn connect(mut mixer: Gd<AnimationMixer>) -> SharedObserver {
    let serial = LISTENING.with_borrow(|listening| listening.0) + 1;
    let handler = |notice| {
        Callable::from_sync_fn("observe_mixer", move |arguments| {
            let stopped = || arguments.first().is_some_and(|clip| clip.stringify().is_empty());
            pass_on(serial, if matches!(notice, Notice::ClipChanged) && stopped() { Notice::Stopped } else { notice })
        })
    };
    let on_applied = handler(Notice::Applied);
    mixer.connect("mixer_applied", &on_applied);
    if mixer.recast::<AnimationPlayer>().is_some() {
        mixer.connect("animation_finished", &handler(Notice::Finished));
        mixer.connect("animation_changed", &handler(Notice::Finished));
        mixer.connect("current_animation_changed", &handler(Notice::ClipChanged));
    } else {
        mixer.connect("property_list_changed", &handler(Notice::TreeChanged));
    }
    let observer = Rc::new(RefCell::new(Observer::new(&mixer, on_applied)));
    LISTENING.with_borrow_mut(|(last, all)| {
        *last = serial;
        all.insert(serial, Rc::downgrade(&observer));
    });
    observer
}

fn pass_on(serial: u64, notice: Notice) {
    if !is_main_thread() {
        _ = OFF_THREAD.lock().map(|mut notices| notices.push((serial, notice)));
    } else if let Some(observer) = LISTENING.with_borrow(|(_, all)| all.get(&serial)?.upgrade())
        // Reading a tree's parameters can make it announce them, while its observer is busy.
        && let Ok(mut observer) = observer.try_borrow_mut()
    {
        observer.hear(notice);
    }
}
