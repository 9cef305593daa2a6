//! Which colliders are walls to a camera and to a lock's sight. A door is one even if it can be broken or swung.

use godot::classes::{CapsuleShape3D, CharacterBody3D, CollisionObject3D, RigidBody3D, SphereShape3D};
use godot::prelude::*;

use crate::classes::{MeleeWeapon, receiver_of};
use crate::glue::{Handle, look_up};
use crate::physics::{bounds_of, is_scenery};
use crate::world::World;

/// The height and the width, in metres, from which a rigid body is a door and no longer a prop.
const DOOR: (f32, f32) = (1.5, 0.75);
/// Metres across, up to which something upright that takes hits is a figure, such as a training dummy.
const FIGURE: f32 = 1.05;

pub fn counts_as_wall(world: &World, node: &Gd<Node>) -> bool {
    let is_loose = node.recast::<RigidBody3D>().is_some();
    if !is_loose && !is_scenery(node) {
        return false;
    }
    let receiver = receiver_of(Some(world), node, &MeleeWeapon::DEFAULT_HIT_METHOD.into());
    if receiver.is_silent() && !is_loose {
        return true;
    }
    if look_up::<CharacterBody3D>(receiver.node).is_some() {
        return false;
    }
    let Some(body) = node.recast::<CollisionObject3D>() else { return true };
    let size = bounds_of(&body).map_or(Vector3::ZERO, |bounds| bounds.size * body.get_global_basis().get_scale().abs());
    let (wide, narrow) = (size.x.max(size.z), size.x.min(size.z));
    let is_figure = is_round(&body) || wide <= FIGURE && narrow >= wide / 2.0 && size.y > wide * 1.5;
    !is_figure && (!is_loose || size.y >= DOOR.0 && wide >= DOOR.1)
}

fn is_round(body: &CollisionObject3D) -> bool {
    let owners = body.get_shape_owners();
    let mut owners = owners.as_slice().iter().map(|owner| owner.cast_unsigned());
    owners.all(|owner| {
        let shape =
            (body.shape_owner_get_shape_count(owner) > 0).then(|| body.shape_owner_get_shape(owner, 0)).flatten();
        shape
            .is_none_or(|shape| shape.recast::<CapsuleShape3D>().is_some() || shape.recast::<SphereShape3D>().is_some())
    })
}
