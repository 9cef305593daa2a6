use godot::prelude::*;

/// A node that is read in every step. It spares a `NodeRef`'s lookup, but cannot be copied.
pub struct Kept<T: GodotClass>(Gd<T>);

impl<T: Inherits<Node>> Kept<T> {
    pub fn get(&self) -> Option<&Gd<T>> {
        Some(&self.0).filter(|node| node.is_instance_valid())
    }

    pub fn in_tree(&self) -> Option<&Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }
}

impl<T: GodotClass> From<Gd<T>> for Kept<T> {
    fn from(node: Gd<T>) -> Self {
        Self(node)
    }
}
