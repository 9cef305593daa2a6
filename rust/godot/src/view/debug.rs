//! Draws sweeps, impacts and the reasons why a touched target was not hurt.

use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, Label3D, MeshInstance3D, StandardMaterial3D, Viewport};
use godot::prelude::*;
use melee_core::defence::Outcome;
use melee_core::geometry::{Convex, Stroke};
use melee_core::id::{Id, Table};
use melee_core::view::{Drawing, impact_mark, sweep_outline};

use crate::classes::MeleeWeapon;
use crate::glue::{NodeRef, ToEngine, canvas};

const CLEAR: Color = Color::from_rgb(0.15, 0.55, 1.0);
const HIT: Color = Color::from_rgb(1.0, 0.15, 0.1);
const IMPACT: Color = Color::from_rgb(1.0, 0.9, 0.1);
/// Seconds that a drawing lasts.
const LIFE: f32 = 1.5;
/// The oldest drawings give way beyond this many.
const MAX_DRAWINGS: usize = 1024;

struct Fading {
    drawing: Drawing,
    colour: Color,
    life: f32,
}

#[derive(Default)]
pub struct DebugView {
    drawings: BTreeMap<u64, Fading>,
    serial: u64,
    /// The reason for each target, where it was touched, and the seconds left.
    reasons: Table<(&'static str, Vec3, f32)>,
    viewport: NodeRef<Viewport>,
    node: NodeRef<MeshInstance3D>,
}

impl DebugView {
    pub fn add_sweep(&mut self, weapon: &Gd<MeleeWeapon>, strokes: &[(Convex, Stroke)]) -> u64 {
        self.viewport = weapon.get_viewport().into();
        self.add(sweep_outline(strokes), CLEAR)
    }

    pub fn add_contact(&mut self, sweep: u64, target: Id, point: Vec3, outcome: Result<Outcome, &'static str>) {
        let reason = match outcome {
            Err(reason) => reason,
            Ok(Outcome::SameTeam) => "same team",
            Ok(Outcome::Invulnerable) => "invulnerable",
            Ok(Outcome::Dodged) => "dodged",
            Ok(Outcome::AlreadyDead) => "already dead",
            Ok(Outcome::Vetoed) => "vetoed",
            Ok(outcome) => {
                if let Some(drawing) = self.drawings.get_mut(&sweep).filter(|_| outcome.landed()) {
                    drawing.colour = HIT;
                }
                self.add(impact_mark(point), IMPACT);
                self.reasons.shift_remove(&target);
                return;
            }
        };
        // A strike is done with a teammate after one touch, which stays the reason.
        let known = self.reasons.get(&target).filter(|_| reason == "already hit").map(|known| (known.0, known.1));
        let (reason, point) = known.unwrap_or((reason, point));
        self.reasons.insert(target, (reason, point, LIFE));
    }

    fn add(&mut self, drawing: Drawing, colour: Color) -> u64 {
        self.serial += 1;
        self.drawings.insert(self.serial, Fading { drawing, colour, life: LIFE });
        if self.drawings.len() > MAX_DRAWINGS {
            self.drawings.pop_first();
        }
        self.serial
    }

    pub fn draw(&mut self, delta: f32) {
        self.drawings.values_mut().for_each(|drawing| drawing.life -= delta);
        self.drawings.retain(|_, drawing| drawing.life > 0.0);
        self.reasons.values_mut().for_each(|reason| reason.2 -= delta);
        self.reasons.retain(|_, reason| reason.2 > 0.0);
        if self.drawings.is_empty() {
            return std::mem::take(&mut self.node).get().into_iter().for_each(|mut node| node.queue_free());
        }
        let Some(mut node) = self.node.in_tree().or_else(|| self.make_node()) else { return };
        let mut mesh = ImmediateMesh::new_gd();
        self.surface(&mut mesh, PrimitiveType::TRIANGLES, |it| {
            (&it.drawing.triangles, if it.colour == IMPACT { 1.0 } else { 0.35 })
        });
        self.surface(&mut mesh, PrimitiveType::LINES, |it| (&it.drawing.lines, 1.0));
        node.set_mesh(&mesh);
        self.label(&mut node);
    }

    fn surface(&self, mesh: &mut ImmediateMesh, kind: PrimitiveType, part: impl Fn(&Fading) -> (&Vec<Vec3>, f32)) {
        if self.drawings.values().all(|drawing| part(drawing).0.is_empty()) {
            return;
        }
        mesh.surface_begin(kind);
        for drawing in self.drawings.values() {
            let (points, opacity) = part(drawing);
            mesh.surface_set_color(drawing.colour.with_alpha(opacity * (drawing.life * 2.0).min(1.0)));
            points.iter().for_each(|point| mesh.surface_add_vertex(point.engine()));
        }
        mesh.surface_end();
    }

    fn label(&self, node: &mut MeshInstance3D) {
        while (node.get_child_count() as usize) < self.reasons.len() {
            let mut label = Label3D::new_alloc();
            label.set_billboard_mode(BillboardMode::ENABLED);
            label.set_draw_flag(godot::classes::label_3d::DrawFlags::DISABLE_DEPTH_TEST, true);
            label.set_pixel_size(0.004);
            label.set_render_priority(2);
            label.set_outline_render_priority(1);
            node.add_child(&label);
        }
        let mut reasons = self.reasons.values();
        for mut label in node.get_children().iter_shared().filter_map(|label| label.try_cast::<Label3D>().ok()) {
            let (text, point, _) = reasons.next().copied().unwrap_or_default();
            label.set_text(text);
            label.set_position((point + Vec3::Y * 0.25).engine());
        }
    }

    fn make_node(&mut self) -> Option<Gd<MeshInstance3D>> {
        let mut viewport = self.viewport.in_tree()?;
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        for flag in
            [Flags::ALBEDO_FROM_VERTEX_COLOR, Flags::SRGB_VERTEX_COLOR, Flags::DISABLE_DEPTH_TEST, Flags::DISABLE_FOG]
        {
            material.set_flag(flag, true);
        }
        let mut node = canvas("CombatDebugView");
        node.set_material_override(&material);
        self.node = (&node).into();
        viewport.add_child_ex(&node).internal(InternalMode::BACK).done();
        Some(node)
    }
}
