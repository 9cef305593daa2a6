//! Lights a struck target up for a moment, with an overlay on its meshes.

use std::collections::BTreeMap;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{Material, MeshInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use melee_core::feel::Cue;

use super::dispatch::Show;
use crate::support::{NodeRef, descendants, shader_material};

/// Seconds that a target stays lit.
const TIME: f32 = 0.07;

struct Lit {
    mesh: NodeRef<MeshInstance3D>,
    /// Seconds. The entry stays for a while below 0.
    left: f32,
    /// A mesh that is freed just after its overlay changed would drop these before the renderer has read them,
    /// which Godot logs as an error.
    _kept: Vec<Gd<Material>>,
}

#[derive(Default)]
pub struct Tints {
    lit: BTreeMap<InstanceId, Lit>,
    material: Option<Gd<ShaderMaterial>>,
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
            let is_lit = self.lit.get(&mesh.instance_id()).is_some_and(|lit| lit.left > 0.0);
            if is_body && !is_lit && mesh.get_material_overlay().is_none() {
                overlay(&mesh, self.material().get_rid());
                self.lit.insert(mesh.instance_id(), Lit { mesh: (&mesh).into(), left: TIME, _kept: overrides(&mesh) });
            }
        }
    }

    pub fn advance(&mut self, delta: f32) {
        self.lit.retain(|_, lit| {
            let was_lit = lit.left > 0.0;
            lit.left -= delta;
            if let Some(mesh) = lit.mesh.get().filter(|_| was_lit && lit.left <= 0.0) {
                overlay(&mesh, mesh.get_material_overlay().map_or(Rid::Invalid, |own| own.get_rid()));
            }
            was_lit || lit.left > -TIME
        });
    }
}

/// Only the renderer is told, so that a copy or a save of the node has no trace of it.
fn overlay(mesh: &MeshInstance3D, material: Rid) {
    RenderingServer::singleton().instance_geometry_set_material_overlay(mesh.get_instance(), material);
}

fn overrides(mesh: &MeshInstance3D) -> Vec<Gd<Material>> {
    (0..mesh.get_surface_override_material_count())
        .filter_map(|surface| mesh.get_surface_override_material(surface))
        .collect()
}
