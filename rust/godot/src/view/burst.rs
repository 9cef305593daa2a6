//! The built-in sparks and flash: one mesh for each effect, which its shader moves.

use std::collections::VecDeque;

use godot::classes::mesh::PrimitiveType;
use godot::classes::{ImmediateMesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use melee_core::view::Cue;

use super::dispatch::Show;
use crate::glue::{NodeRef, ToEngine, amount, canvas, shader_material, string_name};

/// The oldest burst gives way beyond this many.
const MAX_BURSTS: usize = 32;
const MAX_SPARKS: u8 = 48;

struct Look {
    spark: u32,
    sparks: u8,
    /// Metres that the fastest spark flies.
    reach: f32,
    thickness: f32,
    /// How far the sparks follow the blow, from 0 to 1, and not the surface's normal.
    carried: f32,
    flash: u32,
    /// The radii of the star and of the ring that spreads from it, in metres.
    radii: (f32, f32),
    life: f32,
}

impl Look {
    #[rustfmt::skip]
    fn of(cue: Cue) -> Self {
        let (spark, sparks, reach, thickness, carried, flash, radii, life) = match cue {
            Cue::Swing => (0xd8ecffff,  4, 0.3, 0.008, 0.0, 0xd8ecffff, (0.16, 0.0), 0.2),
            Cue::Hit =>   (0xff4a1aff, 26, 1.6, 0.042, 0.6, 0xff5c1aff, (0.75, 0.0), 0.42),
            Cue::Block => (0xffd426ff, 28, 1.5, 0.026, 0.2, 0xffcc1aff, (0.62, 0.55), 0.42),
            Cue::Parry => (0x73d9ffff, 40, 2.1, 0.026, 0.1, 0x59c7ffff, (1.05, 1.0), 0.48),
            Cue::Break => (0xd959ffff, 48, 1.9, 0.042, 0.3, 0xc44dffff, (0.9, 1.35), 0.6),
            Cue::Wall =>  (0xffeb8cff, 22, 1.3, 0.022, 0.15, 0xfff0b3ff, (0.45, 0.0), 0.45),
        };
        Self { spark, sparks, reach, thickness, carried, flash, radii, life }
    }
}

struct Burst {
    node: NodeRef<MeshInstance3D>,
    material: Gd<ShaderMaterial>,
    age: f32,
    life: f32,
}

#[derive(Default)]
pub struct Bursts {
    /// Oldest first.
    playing: VecDeque<Burst>,
    spare: Vec<Burst>,
    material: Option<Gd<ShaderMaterial>>,
    mesh: Option<Gd<ImmediateMesh>>,
    serial: u8,
}

impl Bursts {
    pub fn material(&mut self) -> Gd<ShaderMaterial> {
        self.material.get_or_insert_with(|| shader_material(include_str!("burst.gdshader"))).clone()
    }

    pub fn advance(&mut self, delta: f32) {
        for mut burst in std::mem::take(&mut self.playing) {
            let Some(mut node) = burst.node.get() else { continue };
            burst.age += delta;
            if burst.age < burst.life {
                burst.material.set_shader_parameter(&string_name("progress"), &(burst.age / burst.life).to_variant());
                self.playing.push_back(burst);
            } else {
                node.hide();
                self.spare.push(burst);
            }
        }
    }

    pub fn play(&mut self, root: NodeRef<Node>, show: &Show) -> Option<()> {
        let (look, effect) = (Look::of(show.cue), show.effect.bind());
        let sparks = if effect.particles_enabled && effect.particles.is_none() { look.sparks } else { 0 };
        if sparks == 0 && !effect.flash_enabled {
            return None;
        }
        let size = amount(effect.particles_scale).min(100.0);
        let flash = if effect.flash_enabled { amount(effect.flash_scale).min(100.0) } else { 0.0 };
        let tinted = |own: u32, other: Color| {
            let own = Color::from_u32_rgba(own, godot::builtin::ColorChannelOrder::RGBA);
            own.lerp(other, amount(other.a).min(1.0).into()).to_variant()
        };
        self.serial = self.serial.wrapping_add(1);
        let parameters = [
            ("progress", 0.0.to_variant()),
            ("seed", f32::from(self.serial).to_variant()),
            ("heading", show.normal.lerp(show.direction, look.carried).engine().to_variant()),
            ("sparks", f32::from(sparks).to_variant()),
            ("reach", (look.reach * size).to_variant()),
            ("thickness", (look.thickness * size).to_variant()),
            ("spark_color", tinted(look.spark, effect.particles_color)),
            ("radii", (Vector2::from_tuple(look.radii) * flash).to_variant()),
            ("flash_color", tinted(look.flash, effect.flash_color)),
        ];
        drop(effect);
        let mut burst = self.take(root)?;
        parameters.iter().for_each(|(name, value)| burst.material.set_shader_parameter(&string_name(name), value));
        let mut node = burst.node.get()?;
        node.set_position(show.position.engine());
        node.set_extra_cull_margin(2.5 * size.max(flash));
        self.playing.push_back(Burst { age: 0.0, life: look.life, ..burst });
        node.show();
        Some(())
    }

    fn take(&mut self, root: NodeRef<Node>) -> Option<Burst> {
        self.spare.retain(|burst| burst.node.get().is_some());
        if !self.spare.is_empty() || self.playing.len() >= MAX_BURSTS {
            return self.spare.pop().or_else(|| self.playing.pop_front());
        }
        let (mut root, mut material) = (root.get()?, ShaderMaterial::new_gd());
        material.set_shader(self.material().get_shader().as_ref());
        material.set_render_priority(1);
        let mut node = canvas("Burst");
        node.set_mesh(&*self.mesh.get_or_insert_with(quads));
        node.set_material_override(&material);
        let burst = Burst { node: (&node).into(), material, age: 0.0, life: 0.0 };
        root.add_child(&node);
        Some(burst)
    }
}

/// Quads with their corners in `UV` and their number in `UV2.x`. Number 0 is the flash, drawn last.
fn quads() -> Gd<ImmediateMesh> {
    let mut mesh = ImmediateMesh::new_gd();
    mesh.surface_begin(PrimitiveType::TRIANGLES);
    for number in (0..=MAX_SPARKS).rev() {
        for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            mesh.surface_set_uv(Vector2::new(x, y));
            mesh.surface_set_uv2(Vector2::new(number.into(), 0.0));
            mesh.surface_add_vertex(Vector3::new(x, y, x) * 0.01);
        }
    }
    mesh.surface_end();
    mesh
}
