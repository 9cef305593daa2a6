//! Remembers what class each node has. Asking the engine means comparing class names as text, which
//! would be a quarter of a step's cost.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;

/// The answers for one class: `None` for an object of another.
struct Table<T: GodotClass> {
    casts: FxHashMap<InstanceId, Option<Gd<T>>>,
    prune_at: usize,
}

thread_local! {
    /// Each value is the `Table` of its key.
    static KNOWN: RefCell<FxHashMap<TypeId, Box<dyn Any>>> = RefCell::default();
}

/// The object with this id, if it still exists and has that class.
pub fn look_up<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    // Remembering a counted object would keep it alive.
    if id.is_ref_counted() {
        return Gd::try_from_instance_id(id).ok();
    }
    KNOWN.with_borrow_mut(|known| {
        let empty = || Box::new(Table::<T> { casts: FxHashMap::default(), prune_at: 0 }) as Box<dyn Any>;
        let table: &mut Table<T> = known.entry(TypeId::of::<T>()).or_insert_with(empty).downcast_mut()?;
        if table.casts.len() > table.prune_at {
            table.casts.retain(|id, _| id.lookup_validity());
            table.prune_at = table.casts.len() * 2 + 256;
        }
        let cast = table.casts.entry(id).or_insert_with(|| Gd::try_from_instance_id(id).ok());
        cast.as_ref().filter(|node| node.is_instance_valid()).cloned()
    })
}

pub fn forget_casts() {
    KNOWN.take();
}

/// `try_cast` and `upcast` for code that runs in every step.
pub trait Recast {
    fn recast<T: GodotClass>(&self) -> Option<Gd<T>>;
}

impl<U: GodotClass> Recast for Gd<U> {
    fn recast<T: GodotClass>(&self) -> Option<Gd<T>> {
        look_up(self.instance_id_unchecked())
    }
}
