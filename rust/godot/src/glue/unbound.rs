//! Property setters that hold no borrow, so that they may run scripts.

use godot::obj::WithBaseField;
use godot::prelude::*;

/// The receiver of a `#[func(gd_self)]` setter. Freeing an object under a `&mut self` method aborts the
/// engine, even behind `base_mut()`, so a setter that emits a signal takes this instead.
pub trait Unbound<T: GodotClass> {
    fn into_gd(self) -> Gd<T>;
}

impl<T: GodotClass> Unbound<T> for Gd<T> {
    fn into_gd(self) -> Gd<T> {
        self
    }
}

/// `#[var(set)]` checks at compile time that its setter accepts `&mut T`. The engine passes a `Gd`.
impl<T: WithBaseField> Unbound<T> for &mut T {
    fn into_gd(self) -> Gd<T> {
        self.to_gd()
    }
}
