//! Lights a struck target up for a moment, with an overlay on its meshes.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::object::ConnectFlags;
use godot::classes::{MeshInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use melee_core::id::Table;
use melee_core::view::Cue;

use super::dispatch::Show;
use crate::glue::{Handle, NodeRef, descendants, shader_material};

/// Seconds that a target stays lit.
const TIME: f32 = 0.07;

#[derive(Default)]
pub struct Tints {
    /// With the seconds that each has left.
    lit: Table<(NodeRef<MeshInstance3D>, f32)>,
    material: Option<Gd<ShaderMaterial>>,
    /// Calls [`settle`].
    settler: Option<Callable>,
}

impl Tints {
    pub fn material(&mut self) -> Gd<ShaderMaterial> {
        self.material.get_or_insert_with(|| shader_material(include_str!("tint.gdshader"))).clone()
    }

    pub fn play(&mut self, show: &Show) {
        let wanted = matches!(show.cue, Cue::Hit | Cue::Break) && show.effect.bind().flash_target;
        let Some(target) = show.target.in_tree().filter(|_| wanted) else { return };
        // What casts no shadow is a bar, a trail or the like, and no part of the body.
        for mesh in descendants::<MeshInstance3D>(&target) {
            let is_body = mesh.get_cast_shadows_setting() != ShadowCastingSetting::OFF;
            if is_body && !self.lit.contains_key(&mesh.id()) && mesh.get_material_overlay().is_none() {
                let tint = self.material().get_rid();
                self.lit.insert(mesh.id(), ((&mesh).into(), TIME));
                self.overlay(mesh, tint);
            }
        }
    }

    pub fn advance(&mut self, delta: f32) {
        self.lit.values_mut().for_each(|(_, left)| *left -= delta);
        let over: Vec<_> = self.lit.extract_if(.., |_, (_, left)| *left <= 0.0).filter_map(|it| it.1.0.get()).collect();
        for mesh in over {
            let own = mesh.get_material_overlay().map_or(Rid::Invalid, |own| own.get_rid());
            self.overlay(mesh, own);
        }
    }

    /// Only the renderer is told, so that a copy or a save of the node has no trace of it.
    fn overlay(&mut self, mut mesh: Gd<MeshInstance3D>, material: Rid) {
        RenderingServer::singleton().instance_geometry_set_material_overlay(mesh.get_instance(), material);
        let settler = self.settler.get_or_insert_with(|| Callable::from_fn("settle_flash", |_| settle()));
        if !mesh.is_inside_tree() {
            settle();
        } else if !mesh.is_connected("tree_exiting", settler) {
            mesh.connect_flags("tree_exiting", settler, ConnectFlags::ONE_SHOT);
        }
    }
}

/// A mesh that is freed before the renderer has read a change drops its materials first, which Godot logs as an error.
/// With no window to draw, that reading never comes. Freeing any instance forces it.
fn settle() {
    let mut server = RenderingServer::singleton();
    let spare = server.instance_create();
    server.free_rid(spare);
}
