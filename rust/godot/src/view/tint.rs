//! Lights a struck target up for a moment, with an overlay on its meshes.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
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
    /// An overlay has changed in this frame.
    has_changed: bool,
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
                overlay(&mesh, self.material().get_rid());
                self.lit.insert(mesh.id(), ((&mesh).into(), TIME));
                self.has_changed = true;
            }
        }
    }

    pub fn advance(&mut self, delta: f32) {
        self.lit.retain(|_, (mesh, left)| {
            *left -= delta;
            if let Some(mesh) = mesh.get().filter(|_| *left <= 0.0) {
                overlay(&mesh, mesh.get_material_overlay().map_or(Rid::Invalid, |own| own.get_rid()));
                self.has_changed = true;
            }
            *left > 0.0
        });
    }

    /// A mesh that is freed before the renderer has read a change drops its materials first, which Godot logs as an
    /// error. With no window to draw, that reading never comes. Freeing any instance forces it.
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.has_changed) {
            let mut server = RenderingServer::singleton();
            let spare = server.instance_create();
            server.free_rid(spare);
        }
    }
}

/// Only the renderer is told, so that a copy or a save of the node has no trace of it.
fn overlay(mesh: &MeshInstance3D, material: Rid) {
    RenderingServer::singleton().instance_geometry_set_material_overlay(mesh.get_instance(), material);
}
