use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Mutex;

use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::init::is_main_thread;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::Fight;
use rustc_hash::FxHashMap;
use slotmap::{DefaultKey, SlotMap};

use super::observer::{Notice, Observer, SharedObserver};
use crate::glue::{Handle, exists};
use crate::world::World;

thread_local! {
    /// Every world's observers, by a key that a signal's handler can carry to another thread.
    static LISTENING: RefCell<SlotMap<DefaultKey, Weak<RefCell<Observer>>>> = RefCell::default();
}

/// What mixers in thread groups have announced. It is heard before they are updated again.
static OFF_THREAD: Mutex<Vec<(DefaultKey, Notice)>> = Mutex::new(Vec::new());

/// One observer for each mixer that a window or a fighter has asked about.
#[derive(Default)]
struct Observers(RefCell<FxHashMap<Id, SharedObserver>>);

/// The mixer's observer, which is made if need be. The fight is not borrowed.
pub fn watch(world: &World, mixer: &Gd<AnimationMixer>) -> SharedObserver {
    observer_of(world, mixer.id()).unwrap_or_else(|| {
        world.keys.enrol(mixer.id());
        let observer = connect(&world.fight, mixer.clone());
        world.part::<Observers>().0.borrow_mut().insert(mixer.id(), observer.clone());
        observer
    })
}

pub fn observer_of(world: &World, mixer: Id) -> Option<SharedObserver> {
    world.part::<Observers>().0.borrow().get(&mixer).cloned()
}

/// Hears what was announced on other threads.
pub fn hear_other_threads() {
    let notices = OFF_THREAD.lock().map(|mut notices| std::mem::take(&mut *notices)).unwrap_or_default();
    notices.into_iter().for_each(|(key, notice)| pass_on(key, notice));
}

pub fn forget_freed_mixers(world: &World) {
    world.part::<Observers>().0.borrow_mut().retain(|id, _| exists(*id));
    world.fight.edit(|sim| sim.playbacks.retain(|id, _| exists(*id)));
    LISTENING.with_borrow_mut(|all| all.retain(|_, observer| observer.strong_count() > 0));
}

fn connect(fight: &Fight, mut mixer: Gd<AnimationMixer>) -> SharedObserver {
    let key = LISTENING.with_borrow_mut(|all| all.insert(Weak::new()));
    let handler = |notice| {
        crate::glue::any_thread("observe_mixer", move |arguments| {
            let stopped = || arguments.first().is_some_and(|clip| clip.stringify().is_empty());
            pass_on(key, if matches!(notice, Notice::ClipChanged) && stopped() { Notice::Stopped } else { notice })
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
    let observer = Rc::new(RefCell::new(Observer::new(fight, &mixer, on_applied)));
    LISTENING.with_borrow_mut(|all| all[key] = Rc::downgrade(&observer));
    observer
}

fn pass_on(key: DefaultKey, notice: Notice) {
    if !is_main_thread() {
        _ = OFF_THREAD.lock().map(|mut notices| notices.push((key, notice)));
    } else if let Some(observer) = LISTENING.with_borrow(|all| all.get(key)?.upgrade())
        // Reading a tree's parameters can make it announce them, while its observer is busy.
        && let Ok(mut observer) = observer.try_borrow_mut()
    {
        observer.hear(notice);
    }
}
