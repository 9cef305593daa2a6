//! Remembers who takes the hits on each collider, since finding that out walks up the tree.

use std::cell::RefCell;

use godot::classes::{Area3D, CollisionObject3D, SoftBody3D};
use godot::prelude::*;
use melee_core::id::{Id, Name};
use melee_core::sim::Receiver;
use rustc_hash::FxHashMap;

use super::hurtbox::CombatHurtbox;
use super::receiver::receiver_of;
use crate::glue::{Handle, look_up, string_name};
use crate::physics::is_scenery;
use crate::world::World;

/// Seconds after which a collider is looked at again, since a node gives no sign when it gets another script.
const FRESH: f64 = 0.25;

/// What a collider's class and its place in the tree make it.
#[derive(Clone, Copy)]
pub struct ColliderKind {
    pub receiver: Receiver,
    /// It is scenery that takes no hits.
    pub is_obstacle: bool,
    /// It is an area on such scenery.
    pub is_trigger: bool,
    pub is_hurtbox: bool,
    pub is_area: bool,
    /// The node's own body or area. CSG shapes and grid maps have none.
    pub own: Option<Rid>,
}

/// The hit method that it is for, and the world's age at which it was found.
type KnownKind = (Name, f64, Option<ColliderKind>);

#[derive(Default)]
pub struct ColliderKinds(RefCell<FxHashMap<Id, KnownKind>>);

impl ColliderKinds {
    /// `None` for a soft body, and for one without a node.
    pub fn of(world: &World, collider: Id, method: &Name) -> Option<ColliderKind> {
        let (kinds, now) = (world.part::<Self>(), world.age.get());
        let all = &mut *kinds.0.borrow_mut();
        all.get(&collider).filter(|it| it.0 == *method && now < it.1 + FRESH).map(|it| it.2).unwrap_or_else(|| {
            let kind = ColliderKind::of(world, collider, &string_name(method));
            all.insert(collider, (method.clone(), now, kind));
            kind
        })
    }

    /// Colliders or vitals have come or gone.
    pub fn forget(world: &World) {
        world.part::<Self>().0.borrow_mut().clear();
    }
}

impl ColliderKind {
    fn of(world: &World, id: Id, method: &StringName) -> Option<Self> {
        let node = look_up::<Node>(id).filter(|node| node.recast::<SoftBody3D>().is_none())?;
        let receiver = receiver_of(Some(world), &node, method);
        let on_scenery = receiver.is_silent() && look_up(receiver.node).is_some_and(|it| is_scenery(&it));
        let is_area = node.recast::<Area3D>().is_some();
        Some(Self {
            receiver,
            is_obstacle: receiver.is_silent() && is_scenery(&node),
            is_trigger: on_scenery && receiver.node != id,
            is_hurtbox: is_area && node.recast::<CombatHurtbox>().is_some(),
            is_area,
            own: node.recast::<CollisionObject3D>().map(|it| it.get_rid()),
        })
    }
}
