//! Copies of a fighter's meshes that only its own camera draws. They are internal nodes, so no scene saves them.

use godot::classes::base_material_3d::Flags;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{BaseMaterial3D, Material, MeshInstance3D, Skeleton3D, Skin, StandardMaterial3D};
use godot::prelude::*;

use crate::glue::Handle;

/// The name of the metadata that marks a copy.
pub const MARK: &str = "_melee_kit_double";
/// A copy's depth is squeezed to within three or four times the near plane's, so that no wall comes before it.
const Z_CLIP_SCALE: f32 = 0.7;

/// The skeleton that deforms a mesh.
pub fn skeleton_of(mesh: &MeshInstance3D) -> Option<Gd<Skeleton3D>> {
    mesh.get_skin().and_then(|_| mesh.get_node_or_null(&mesh.get_skeleton_path())?.recast())
}

pub fn materials_of(mesh: &MeshInstance3D) -> impl Iterator<Item = Option<Gd<Material>>> {
    (0..mesh.get_surface_override_material_count()).map(|surface| mesh.get_active_material(surface))
}

/// The whole mesh, for its shadow alone.
pub fn shadow(mesh: &Gd<MeshInstance3D>, layer: u32) -> Gd<MeshInstance3D> {
    copy(mesh, layer, ShadowCastingSetting::SHADOWS_ONLY, mesh.get_skin(), |material| material)
}

/// The mesh in front of everything else, with no shadow.
pub fn foreground(mesh: &Gd<MeshInstance3D>, layer: u32, skin: Option<Gd<Skin>>) -> Gd<MeshInstance3D> {
    copy(mesh, layer, ShadowCastingSetting::OFF, skin, |material| {
        let material = material.unwrap_or_else(|| StandardMaterial3D::new_gd().upcast());
        let Ok(plain) = material.clone().try_cast::<BaseMaterial3D>() else { return Some(material) };
        let mut near = plain.duplicate_resource();
        near.set_flag(Flags::USE_Z_CLIP_SCALE, true);
        near.set_z_clip_scale(Z_CLIP_SCALE);
        Some(near.upcast())
    })
}

fn copy(
    mesh: &Gd<MeshInstance3D>,
    layer: u32,
    shadows: ShadowCastingSetting,
    skin: Option<Gd<Skin>>,
    dress: impl Fn(Option<Gd<Material>>) -> Option<Gd<Material>>,
) -> Gd<MeshInstance3D> {
    let mut copy = MeshInstance3D::new_alloc();
    mesh.get_mesh().inspect(|shape| copy.set_mesh(shape));
    copy.set_layer_mask(layer);
    copy.set_cast_shadows_setting(shadows);
    copy.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    let surfaces = 0..copy.get_surface_override_material_count();
    for (surface, material) in surfaces.zip(materials_of(mesh)) {
        dress(material).inspect(|material| copy.set_surface_override_material(surface, material));
    }
    // A mesh that is freed drops its materials while the renderer may still read them, and its metadata only afterwards.
    let materials: Array<_> = materials_of(&copy).collect();
    copy.set_meta(MARK, &materials.to_variant());
    let path = skeleton_of(mesh).map(|skeleton| format!("../{}", mesh.get_path_to(&skeleton)));
    copy.set_skeleton_path(&NodePath::from(&path.unwrap_or_default()));
    skin.inspect(|skin| copy.set_skin(skin));
    copy
}

/// It may run scripts.
pub fn attach(copy: &Gd<MeshInstance3D>, mut mesh: Gd<MeshInstance3D>) {
    mesh.add_child_ex(copy).internal(InternalMode::BACK).done();
}
