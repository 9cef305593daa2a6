//! What shows of a weapon that is put away, and what goes with one that is in hand.

use godot::classes::MeshInstance3D;
use godot::classes::node::InternalMode;
use godot::prelude::*;
use melee_core::sim::Handling;

use super::weapon::MeleeWeapon;
use crate::glue::{NodeRef, amount, descendants, holds, name_of};

impl MeleeWeapon {
    /// `None` for one that is not made to be drawn.
    pub(super) fn handling(&self) -> Option<Handling> {
        let has_clip = !self.draw_animation.is_empty() || !self.sheathe_animation.is_empty();
        (has_clip || self.sheath.id().is_some()).then(|| Handling {
            draw: name_of(&self.draw_animation),
            sheathe: name_of(&self.sheathe_animation),
            grip: amount(self.grip_time).min(1.0).into(),
        })
    }

    pub(super) fn empty_sheath(&mut self) {
        std::mem::take(&mut self.sheathed).get().into_iter().for_each(|mut copy| copy.queue_free());
    }
}

/// Only what is on `body` is touched, since a weapon that has changed hands still names its last owner's nodes. It runs
/// scripts.
pub(super) fn show_carried(body: NodeRef<Node3D>, weapon: NodeRef<MeleeWeapon>, in_hand: bool) -> Option<()> {
    let (body, mut node) = (body.in_tree()?, weapon.get()?);
    let [sheath, off_hand] = [node.bind().sheath, node.bind().off_hand].map(|it| it.in_tree());
    let [sheath, off_hand] = [sheath, off_hand].map(|it| it.filter(|it| body.is_ancestor_of(it) && !holds(it, &node)));
    let (sheath, off_hand) = (sheath.filter(|_| !in_hand && holds(&body, &node)), NodeRef::from(off_hand));
    let old = node.bind().sheathed.get();
    if old.as_ref().and_then(|it| it.get_parent_node_3d()) != sheath {
        old.into_iter().for_each(|mut old| old.hide());
        node.bind_mut().empty_sheath();
        if let Some(mut sheath) = sheath {
            let copy = copy_of_meshes(&node);
            node.bind_mut().sheathed = (&copy).into();
            sheath.add_child_ex(&copy).internal(InternalMode::BACK).done();
        }
    }
    off_hand.get().map(|mut item| item.set_visible(in_hand))
}

fn copy_of_meshes(weapon: &Gd<MeleeWeapon>) -> Gd<Node3D> {
    let (mut all, inward) = (Node3D::new_alloc(), weapon.get_global_transform().affine_inverse());
    all.set_name("Sheathed");
    all.set_scale(weapon.get_scale());
    for part in descendants::<MeshInstance3D>(weapon.upcast_ref()).into_iter().filter(|it| it.is_visible()) {
        let (Some(mesh), place) = (part.get_mesh(), inward * part.get_global_transform()) else { continue };
        let mut copy = MeshInstance3D::new_alloc();
        copy.set_mesh(&mesh);
        copy.set_layer_mask(part.get_layer_mask());
        copy.set_transform(Some(place).filter(Transform3D::is_finite).unwrap_or_default());
        for surface in 0..mesh.get_surface_count() {
            copy.set_surface_override_material(surface, part.get_active_material(surface).as_ref());
        }
        all.add_child(&copy);
    }
    all
}
