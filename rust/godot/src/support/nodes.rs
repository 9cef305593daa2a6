//! Ways round the scene tree.

use glam::Vec3;
use godot::classes::{CharacterBody3D, RigidBody3D};
use godot::prelude::*;
use melee_core::Id;

use super::ToGlam;

pub fn id_of(id: InstanceId) -> Id {
    id.to_i64().cast_unsigned()
}

/// The node, then its parent, and so on up.
pub fn lineage<T: Inherits<Node>>(node: &Gd<T>) -> impl Iterator<Item = Gd<Node>> + use<T> {
    std::iter::successors(Some(node.clone().upcast::<Node>()), |node| node.get_parent())
}

pub fn ancestors<T: Inherits<Node>>(node: &Gd<T>) -> impl Iterator<Item = Gd<Node>> + use<T> {
    lineage(node).skip(1)
}

/// The nodes of one class under `root`, nearest first.
pub fn descendants<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let mut nodes = vec![root.clone()];
    let mut next = 0;
    while let Some(node) = nodes.get(next) {
        let children = node.get_children();
        nodes.extend(children.iter_shared());
        next += 1;
    }
    nodes.into_iter().skip(1).filter_map(|node| node.try_cast().ok()).collect()
}

/// Whether `inner` is `outer` or lies under it.
pub fn holds<A: Inherits<Node>, B: Inherits<Node>>(outer: &Gd<A>, inner: &Gd<B>) -> bool {
    outer.instance_id() == inner.instance_id()
        || outer.upcast_ref::<Node>().is_ancestor_of(&inner.clone().upcast::<Node>())
}

/// The velocity that a body says it has.
pub fn velocity_of(node: &Gd<Node3D>) -> Vec3 {
    match node.clone().try_cast::<CharacterBody3D>() {
        Ok(body) => body.get_velocity().glam(),
        Err(node) => node.try_cast::<RigidBody3D>().map_or(Vec3::ZERO, |body| body.get_linear_velocity().glam()),
    }
}

/// Where a node is drawn in this frame.
pub fn drawn_transform(mut node: Gd<Node3D>) -> Transform3D {
    // By name, because Godot 4.3 has neither the method nor interpolation in 3D.
    const INTERPOLATED: &str = "get_global_transform_interpolated";
    let between = node.is_physics_interpolated_and_enabled() && node.has_method(INTERPOLATED);
    let drawn = between.then(|| node.call(INTERPOLATED, &[]).try_to::<Transform3D>().ok()).flatten();
    drawn.unwrap_or_else(|| node.get_global_transform())
}
