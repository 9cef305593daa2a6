//! Remembers what class each node has. Asking the engine means comparing class names as text, which
//! would be a quarter of a step's cost.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Known {
    /// Each value is a `Gd` of its key's class, or `None` for an object of another.
    casts: FxHashMap<(InstanceId, TypeId), Option<Box<dyn Any>>>,
    prune_at: usize,
}

thread_local! {
    static KNOWN: RefCell<Known> = RefCell::default();
}

/// The object with this id, if it still exists and has that class.
pub fn look_up<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    // Remembering a counted object would keep it alive.
    if id.is_ref_counted() {
        return Gd::try_from_instance_id(id).ok();
    }
    KNOWN.with_borrow_mut(|known| {
        if known.casts.len() > known.prune_at {
            known.casts.retain(|(id, _), _| id.lookup_validity());
            known.prune_at = known.casts.len() * 2 + 256;
        }
        let ask = || Some(Box::new(Gd::<T>::try_from_instance_id(id).ok()?) as Box<dyn Any>);
        let cast = known.casts.entry((id, TypeId::of::<T>())).or_insert_with(ask);
        cast.as_ref()?.downcast_ref::<Gd<T>>().filter(|node| node.is_instance_valid()).cloned()
    })
}

pub fn forget_casts() {
    KNOWN.take();
}

/// `try_cast` for code that runs in every step.
pub trait Recast {
    fn recast<T: GodotClass>(&self) -> Option<Gd<T>>;
}

impl<U: GodotClass> Recast for Gd<U> {
    fn recast<T: GodotClass>(&self) -> Option<Gd<T>> {
        look_up(self.instance_id_unchecked())
    }
}
