use std::marker::PhantomData;

use godot::meta::ClassId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use godot::register::property::{Export, Var};

/// A reference that reads as null once its node is freed. A stored `Gd` would panic instead.
pub struct NodeRef<T> {
    id: Option<InstanceId>,
    class: PhantomData<fn() -> T>,
}

impl<T: GodotClass> NodeRef<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        super::look_up(self.id?)
    }

    pub fn id(&self) -> Option<InstanceId> {
        self.id
    }
}

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn in_tree(&self) -> Option<Gd<T>> {
        self.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }

    /// The node, unless it is out of the tree or paused.
    pub fn running(&self) -> Option<Gd<T>> {
        self.in_tree().filter(|node| node.upcast_ref::<Node>().can_process())
    }

    /// Emits a signal, unless the node is gone. It runs scripts, so the caller holds no borrow.
    pub fn emit(&self, signal: &str, arguments: &[Variant]) {
        if let Some(mut node) = self.get() {
            node.upcast_mut::<Node>().emit_signal(signal, arguments);
        }
    }
}

impl<T> Default for NodeRef<T> {
    fn default() -> Self {
        Self { id: None, class: PhantomData }
    }
}

impl<T> Clone for NodeRef<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeRef<T> {}

impl<T> PartialEq for NodeRef<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T: GodotClass> From<&Gd<T>> for NodeRef<T> {
    fn from(node: &Gd<T>) -> Self {
        Self { id: Some(node.instance_id_unchecked()), class: PhantomData }
    }
}

impl<T: GodotClass> From<Option<Gd<T>>> for NodeRef<T> {
    fn from(node: Option<Gd<T>>) -> Self {
        node.as_ref().map(Self::from).unwrap_or_default()
    }
}

impl<T: GodotClass> GodotConvert for NodeRef<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        <Option<Gd<T>>>::godot_shape()
    }
}

impl<T: GodotClass> Var for NodeRef<T> {
    type PubType = Option<Gd<T>>;

    fn var_get(field: &Self) -> Self::Via {
        field.get()
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        *field = value.into();
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        field.get()
    }

    fn var_pub_set(field: &mut Self, value: Self::PubType) {
        *field = value.into();
    }
}

impl<T: GodotClass> Export for NodeRef<T>
where
    Option<Gd<T>>: Export,
{
    fn as_node_class() -> Option<ClassId> {
        <Option<Gd<T>>>::as_node_class()
    }
}

/// Ids mean something only within one run, as snapshots do.
impl<T> Serialize for NodeRef<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.map_or(0, InstanceId::to_i64).serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for NodeRef<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { id: InstanceId::try_from_i64(i64::deserialize(deserializer)?), class: PhantomData })
    }
}
