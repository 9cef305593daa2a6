//! Turns a trail's strips into triangles.

use godot::classes::mesh::PrimitiveType;
use godot::classes::{ImmediateMesh, Material};
use godot::prelude::*;
use melee_core::view::Rung;

use crate::glue::ToEngine;

/// Metres of the tip's path over which a strip fades in, so that it does not start with a straight cut.
const LEAD_IN: f32 = 0.7;

pub struct TrailStyle {
    pub color: Color,
    pub life: f32,
    pub width: f32,
    pub material: Option<Gd<Material>>,
}

pub fn draw(mesh: &mut ImmediateMesh, strips: &[Vec<Rung>], style: &TrailStyle) {
    mesh.clear_surfaces();
    if strips.is_empty() {
        return;
    }
    mesh.surface_begin(PrimitiveType::TRIANGLE_STRIP);
    mesh.surface_set_color(style.color);
    for strip in strips {
        let (mut last, mut path) = (strip[0].edge.tip, 0.0);
        for (index, Rung { age, edge }) in strip.iter().enumerate() {
            path += edge.tip.distance(std::mem::replace(&mut last, edge.tip));
            let lead_in = if strip[0].age < style.life { 1.0 - path / LEAD_IN } else { 0.0 };
            let faded = 1.0 - (1.0 - age / style.life) * (1.0 - lead_in.max(0.0));
            // A doubled vertex at each end joins the strips with triangles that have no area.
            let copies = [1 + usize::from(index == 0), 1 + usize::from(index + 1 == strip.len())];
            for (across, copies) in [0.0, 1.0].into_iter().zip(copies) {
                mesh.surface_set_uv(Vector2::new(faded.min(1.0), across));
                (0..copies)
                    .for_each(|_| mesh.surface_add_vertex(edge.tip.lerp(edge.base, across * style.width).engine()));
            }
        }
    }
    mesh.surface_end();
}
