//! The one way to hold on to a node: by its id, through one table.
//!
//! The table remembers what class each node has. Asking the engine means comparing class names as text.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::marker::PhantomData;

use godot::meta::ClassId;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};
use melee_core::id::Id;
use rustc_hash::FxHashMap;

use super::string_name;

/// The answers for one class: `None` for an object of another.
struct Casts<T: GodotClass> {
    known: FxHashMap<Id, Option<Gd<T>>>,
    prune_at: usize,
}

thread_local! {
    /// Each value is the `Casts` of its key.
    static HANDLES: RefCell<FxHashMap<TypeId, Box<dyn Any>>> = RefCell::default();
}

fn instance(id: Id) -> Option<InstanceId> {
    InstanceId::try_from_i64(id.0.cast_signed())
}

pub fn exists(id: Id) -> bool {
    instance(id).is_some_and(InstanceId::lookup_validity)
}

/// An id that no object has, and that differs for each `number` below 2^37.
pub fn phantom(number: u64) -> Id {
    // The low 24 bits are a slot of the engine's, which logs an error for one that it does not have.
    Id(1 << 62 | (number & ((1 << 37) - 1)) << 24)
}

/// The object with this id, if it still exists and has that class.
pub fn look_up<T: GodotClass>(id: Id) -> Option<Gd<T>> {
    peek(id, |object: &Gd<T>| Some(object.clone()))
}

/// Reads such an object without a copy of its handle, which takes a lock. `read` looks nothing up, and runs no script.
pub fn peek<T: GodotClass, R>(id: Id, read: impl FnOnce(&Gd<T>) -> Option<R>) -> Option<R> {
    let instance = instance(id)?;
    // Remembering a counted object would keep it alive.
    if instance.is_ref_counted() {
        return read(&Gd::try_from_instance_id(instance).ok()?);
    }
    HANDLES.with_borrow_mut(|handles| {
        let empty = || Box::new(Casts::<T> { known: FxHashMap::default(), prune_at: 0 }) as Box<dyn Any>;
        let casts: &mut Casts<T> = handles.entry(TypeId::of::<T>()).or_insert_with(empty).downcast_mut()?;
        prune(&mut casts.known, &mut casts.prune_at);
        let cast = casts.known.entry(id).or_insert_with(|| Gd::try_from_instance_id(instance).ok());
        read(cast.as_ref().filter(|node| node.is_instance_valid())?)
    })
}

/// The node with this id, if it is in the tree and has that class.
pub fn in_tree<T: Inherits<Node>>(id: Id) -> Option<Gd<T>> {
    peek(id, |node: &Gd<T>| node.upcast_ref::<Node>().is_inside_tree().then(|| node.clone()))
}

/// Values by object, with the limit for [`prune`].
pub type Pruned<T> = RefCell<(FxHashMap<Id, T>, usize)>;

/// Forgets the objects that have been freed, whenever a map has grown past `limit`.
pub fn prune<T>(map: &mut FxHashMap<Id, T>, limit: &mut usize) {
    if map.len() > *limit {
        map.retain(|id, _| exists(*id));
        *limit = map.len() * 2 + 64;
    }
}

pub fn forget_handles() {
    HANDLES.take();
}

pub trait Handle {
    fn id(&self) -> Id;

    /// `try_cast` and `upcast` for code that runs in every step.
    fn recast<T: GodotClass>(&self) -> Option<Gd<T>> {
        look_up(self.id())
    }
}

impl<U: GodotClass> Handle for Gd<U> {
    fn id(&self) -> Id {
        Id(self.instance_id_unchecked().to_i64().cast_unsigned())
    }
}

/// A reference that reads as null once its node is freed. A stored `Gd` would panic instead.
pub struct NodeRef<T> {
    id: Option<Id>,
    class: PhantomData<fn() -> T>,
}

impl<T: GodotClass> NodeRef<T> {
    pub fn get(&self) -> Option<Gd<T>> {
        look_up(self.id?)
    }

    pub fn id(&self) -> Option<Id> {
        self.id
    }

    pub fn of(id: impl Into<Option<Id>>) -> Self {
        Self { id: id.into(), class: PhantomData }
    }
}

impl<T: Inherits<Node>> NodeRef<T> {
    pub fn in_tree(&self) -> Option<Gd<T>> {
        in_tree(self.id?)
    }

    pub fn is_in_tree(&self) -> bool {
        self.is(|node| node.upcast_ref::<Node>().is_inside_tree())
    }

    /// Whether it exists and passes a test, which is as [`peek`] has it.
    pub fn is(&self, test: impl FnOnce(&Gd<T>) -> bool) -> bool {
        self.id.and_then(|id| peek(id, |node| Some(test(node)))) == Some(true)
    }

    /// The node, unless it is out of the tree or paused.
    pub fn running(&self) -> Option<Gd<T>> {
        self.in_tree().filter(|node| node.upcast_ref::<Node>().can_process())
    }

    pub fn emit(&self, signal: &str, arguments: &[Variant]) {
        emit(self.id, signal, arguments);
    }
}

/// Emits a signal, unless the object is gone. It runs scripts, so the caller holds no borrow.
pub fn emit(id: impl Into<Option<Id>>, signal: &str, arguments: &[Variant]) {
    if let Some(mut object) = id.into().and_then(look_up::<Object>) {
        object.emit_signal(&string_name(signal), arguments);
    }
}

/// An object as a signal's argument, which is null once that is freed.
pub fn argument(id: impl Into<Option<Id>>) -> Variant {
    id.into().and_then(look_up::<Object>).to_variant()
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
        Self { id: Some(node.id()), class: PhantomData }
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
