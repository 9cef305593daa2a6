//! Trails, and the sounds, sparks and shakes of each outcome. Nothing here changes a fight.

mod burst;
mod dispatch;
mod effect;
mod feedback;
mod hosts;
mod stage;
mod tint;
mod trail;
mod trail_mesh;
mod trails;
mod voices;

use std::cell::RefCell;

pub use dispatch::{notice_hit, notice_swing};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{MeshInstance3D, Shader, ShaderMaterial};
use godot::prelude::*;
pub use trails::{Sweep, step};
pub use voices::{let_sounds_end, note_sound};

use crate::world::World;

/// A world's share of feel.
#[derive(Default)]
pub struct Feel {
    pub trails: trails::Trails,
    feedbacks: hosts::Hosts<feedback::CombatFeedback>,
    /// What the next drawn frame plays.
    shows: RefCell<Vec<dispatch::Show>>,
    /// It is taken out while it plays, which may run scripts.
    stage: RefCell<stage::Stage>,
}

/// Runs once for each drawn frame.
pub fn draw(world: &World, delta: f32) {
    let shows = world.feel.shows.take();
    let mut stage = world.feel.stage.take();
    stage.advance(delta);
    stage.warm_up(world);
    stage.play(&shows);
    world.feel.stage.replace(stage);
    dispatch::announce(world, &shows);
}

fn shader_material(code: &str) -> Gd<ShaderMaterial> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&shader);
    material
}

/// A node for a mesh that is placed anew in each frame, in world space.
fn canvas(name: &str) -> Gd<MeshInstance3D> {
    let mut node = MeshInstance3D::new_alloc();
    node.set_name(name);
    node.set_as_top_level(true);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    node
}
