//! Turns the core's names into the engine's and back. Each conversion takes a lock and copies the text, so the main
//! thread remembers them.

use std::cell::RefCell;

use godot::init::is_main_thread;
use godot::prelude::*;
use melee_core::id::Name;
use rustc_hash::FxHashMap;

/// Names that a game keeps making up do not fill the memory.
const MOST: usize = 4096;

#[derive(Default)]
struct KnownNames {
    for_engine: FxHashMap<Name, StringName>,
    for_core: FxHashMap<StringName, Name>,
}

thread_local! {
    static KNOWN: RefCell<KnownNames> = RefCell::default();
}

fn remembered<T>(find: impl Fn(&mut KnownNames) -> T) -> T {
    if !is_main_thread() {
        return find(&mut KnownNames::default());
    }
    KNOWN.with_borrow_mut(|known| {
        if known.for_engine.len() + known.for_core.len() > MOST {
            *known = KnownNames::default();
        }
        find(known)
    })
}

pub fn string_name(name: &str) -> StringName {
    remembered(|KnownNames { for_engine: all, .. }| {
        all.get(name).cloned().unwrap_or_else(|| all.entry(name.into()).or_insert(name.into()).clone())
    })
}

pub fn name_of(name: &StringName) -> Name {
    remembered(|KnownNames { for_core: all, .. }| {
        all.get(name).cloned().unwrap_or_else(|| all.entry(name.clone()).or_insert(name.to_string().into()).clone())
    })
}

pub fn forget_names() {
    KNOWN.take();
}
