//! Parts for what the kit draws by itself.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{MeshInstance3D, Shader, ShaderMaterial};
use godot::prelude::*;

pub fn shader_material(code: &str) -> Gd<ShaderMaterial> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&shader);
    material
}

/// A node for a mesh that is placed anew in each frame, in world space.
pub fn canvas(name: &str) -> Gd<MeshInstance3D> {
    let mut node = MeshInstance3D::new_alloc();
    node.set_name(name);
    node.set_as_top_level(true);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    node
}
