//! Reads the shapes that a body or an area holds.

use glam::Affine3A;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{Area3D, CollisionObject3D, PhysicsServer3D, Shape3D};
use godot::prelude::*;
use melee_core::id::Id;
use rustc_hash::FxHashMap;

use crate::glue::{ToGlam, look_up};

/// A body or an area, as the server has it.
pub struct Holder {
    rid: Rid,
    pub(super) id: Id,
    is_area: bool,
    server: Gd<PhysicsServer3D>,
}

/// For each shape's index, the shape owner that holds it and its place in that.
pub type ShapeOwners = FxHashMap<i32, (u32, i32)>;

/// One shape of a holder.
pub struct ShapeSlot {
    pub shape: Rid,
    pub frame: Affine3A,
    /// As its node has it. The node knows nothing of shapes that a script gave to the server directly.
    pub resource: Option<Gd<Shape3D>>,
}

impl Holder {
    pub fn new(id: Id, rid: Rid) -> Self {
        Self { rid, id, is_area: look_up::<Area3D>(id).is_some(), server: PhysicsServer3D::singleton() }
    }

    pub fn of(id: Id) -> Option<Self> {
        Some(Self::new(id, look_up::<CollisionObject3D>(id)?.get_rid()))
    }

    /// CSG shapes and grid maps have none, nor has a body that a script has made in some node's name.
    pub fn node(&self) -> Option<Gd<CollisionObject3D>> {
        look_up::<CollisionObject3D>(self.id).filter(|node| node.get_rid() == self.rid)
    }

    pub fn frame(&self) -> Affine3A {
        let of_server = || match self.is_area {
            true => self.server.area_get_transform(self.rid),
            false => self.server.body_get_state(self.rid, BodyState::TRANSFORM).try_to().unwrap_or_default(),
        };
        self.node().map_or_else(of_server, |node| node.get_global_transform()).glam()
    }

    pub(super) fn count(&self) -> i32 {
        if self.is_area {
            self.server.area_get_shape_count(self.rid)
        } else {
            self.server.body_get_shape_count(self.rid)
        }
    }

    pub(super) fn owners(&self) -> ShapeOwners {
        let Some(node) = &self.node() else { return FxHashMap::default() };
        let slots = |owner: u32| {
            (0..node.shape_owner_get_shape_count(owner))
                .map(move |slot| (node.shape_owner_get_shape_index(owner, slot), (owner, slot)))
        };
        node.get_shape_owners().as_slice().iter().flat_map(|owner| slots(owner.cast_unsigned())).collect()
    }

    /// `None` for one that is switched off. `owners` is as [`Self::owners`] has just given it.
    pub(super) fn slot(&self, index: i32, owners: &ShapeOwners) -> Option<ShapeSlot> {
        let node = self.node();
        let owner = node.as_ref().zip(owners.get(&index));
        if owner.is_some_and(|(node, (owner, _))| node.is_shape_owner_disabled(*owner)) {
            return None;
        }
        let resource = owner.and_then(|(node, (owner, slot))| node.shape_owner_get_shape(*owner, *slot));
        Some(ShapeSlot { resource, ..self.bare_slot(index) })
    }

    /// As the server alone has it.
    pub(super) fn bare_slot(&self, index: i32) -> ShapeSlot {
        let (server, rid) = (&*self.server, self.rid);
        let (shape, frame) = if self.is_area {
            (server.area_get_shape(rid, index), server.area_get_shape_transform(rid, index))
        } else {
            (server.body_get_shape(rid, index), server.body_get_shape_transform(rid, index))
        };
        ShapeSlot { shape, frame: frame.glam(), resource: None }
    }
}
