//! Lights a struck target up for a moment, with an overlay on its meshes.

use std::collections::BTreeMap;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use melee_core::feel::Cue;

use super::dispatch::Show;
use crate::support::{NodeRef, descendants, shader_material};

/// Seconds that a target stays lit.
const TIME: f32 = 0.07;

#[derive(Default)]
pub struct Tints {
    /// With the seconds that each has left.
    lit: BTreeMap<InstanceId, (NodeRef<MeshInstance3D>, f32)>,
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
        for mut mesh in descendants::<MeshInstance3D>(&target) {
            if mesh.get_material_overlay().is_none() && mesh.get_cast_shadows_setting() != ShadowCastingSetting::OFF {
                keep_overrides(&mut mesh);
                mesh.set_material_overlay(&self.material());
                self.lit.insert(mesh.instance_id(), ((&mesh).into(), TIME));
            }
        }
    }

    pub fn advance(&mut self, delta: f32) {
        let ours = self.material.as_ref().map(Gd::instance_id);
        self.lit.retain(|_, (mesh, left)| {
            *left -= delta;
            if let Some(mut mesh) = mesh.get().filter(|_| *left <= 0.0)
                && mesh.get_material_overlay().map(|overlay| overlay.instance_id()) == ours
            {
                mesh.set_material_overlay(Gd::null_arg());
            }
            *left > 0.0
        });
    }
}

/// A mesh that is freed just after its overlay changed drops its surfaces' materials before the
/// renderer has read them, which Godot logs as an error. Metadata is dropped later.
fn keep_overrides(mesh: &mut MeshInstance3D) {
    let overrides = (0..mesh.get_surface_override_material_count())
        .filter_map(|surface| mesh.get_surface_override_material(surface))
        .collect::<Array<_>>();
    if !overrides.is_empty() {
        mesh.set_meta("_combat_overrides", &overrides.to_variant());
    }
}
