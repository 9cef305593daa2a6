//! Ways round the scene tree.

use glam::{Affine3A, Vec3};
use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use melee_core::id::Id;

use super::{Handle, ToEngine, ToGlam, look_up, peek};

/// The node, then its parent, and so on up.
pub fn lineage<T: Inherits<Node>>(node: &Gd<T>) -> impl Iterator<Item = Gd<Node>> + use<T> {
    std::iter::successors(node.recast::<Node>(), |node| node.get_parent())
}

pub fn ancestors<T: Inherits<Node>>(node: &Gd<T>) -> impl Iterator<Item = Gd<Node>> + use<T> {
    lineage(node).skip(1)
}

/// The nodes of one class under `root`, in the order of the tree.
pub fn descendants<T: Inherits<Node>>(root: &Node) -> Vec<Gd<T>> {
    search(root, true)
}

/// The children of one class. The engine sifts them, since a level may have thousands.
pub fn children<T: Inherits<Node>>(parent: &Node) -> Vec<Gd<T>> {
    search(parent, false)
}

fn search<T: Inherits<Node>>(root: &Node, deep: bool) -> Vec<Gd<T>> {
    let found = root.find_children_ex("").type_(&T::class_id().to_gstring()).recursive(deep).owned(false).done();
    found.iter_shared().filter_map(|node| node.recast()).collect()
}

/// Whether `inner` is `outer` or lies under it.
pub fn holds<A: Inherits<Node>, B: Inherits<Node>>(outer: &Gd<A>, inner: &Gd<B>) -> bool {
    outer.id() == inner.id()
        || inner.recast::<Node>().is_some_and(|inner| outer.upcast_ref::<Node>().is_ancestor_of(&inner))
}

/// The transform that puts a child of `parent` at a place in the world, unless the parent is flat.
pub fn local_under(parent: &Gd<Node>, place: Transform3D) -> Option<Transform3D> {
    let outer = parent.recast::<Node3D>().filter(|parent| parent.is_inside_tree());
    let outer = outer.map(|parent| parent.get_global_transform().glam()).unwrap_or_default();
    Some((outer.inverse() * place.glam()).engine()).filter(Transform3D::is_finite)
}

/// In the world. `None` out of the tree.
pub fn frame_of(node: &Node3D) -> Option<Affine3A> {
    node.is_inside_tree().then(|| node.get_global_transform().glam())
}

/// The velocity that a body says it has.
pub fn velocity_of(node: Id) -> Vec3 {
    let walking = peek(node, |body: &Gd<CharacterBody3D>| {
        // The real one has what a platform adds.
        let (own, real) = (body.get_velocity(), body.get_real_velocity());
        Some(if real.length() > own.length() && real.is_finite() { real } else { own })
    });
    walking.or_else(|| Some(look_up::<RigidBody3D>(node)?.get_linear_velocity())).unwrap_or_default().glam()
}

/// Where a node is drawn in this frame.
pub fn drawn_transform(mut node: Gd<Node3D>) -> Transform3D {
    match node.is_physics_interpolated_and_enabled() {
        true => node.get_global_transform_interpolated(),
        false => node.get_global_transform(),
    }
}

/// Whether something is being worked out for a physics tick or for a drawn frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Tick,
    Frame,
}

impl Clock {
    /// Where a node is in this tick, or is drawn in this frame.
    pub fn position(self, node: Gd<Node3D>) -> Vec3 {
        if self == Self::Frame { drawn_transform(node) } else { node.get_global_transform() }.origin.glam()
    }
}
