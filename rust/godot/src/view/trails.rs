//! Hands the trace's strokes to the trails, and draws those that have any.

use std::cell::{OnceCell, RefCell};

use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use melee_core::geometry::Stroke;
use melee_core::id::{Id, Table};
use melee_core::trace::TrailStroke;

use super::hosts::Hosts;
use super::trail_mesh::{self, TrailStyle};
use super::wake::Wake;
use super::{CombatTrail, Feel};
use crate::glue::{Handle, NodeRef, canvas, look_up, runs, shader_material};
use crate::world::World;

/// A trail that has something to draw.
struct LiveTrail {
    style: TrailStyle,
    /// By weapon.
    wakes: Table<Wake>,
    mesh: Option<Gd<ImmediateMesh>>,
    /// It has a canvas, with that mesh and the style's material.
    is_prepared: bool,
}

#[derive(Default)]
pub struct Trails {
    pub(super) hosts: Hosts<CombatTrail>,
    /// By trail. No other trail is ever visited.
    drawings: RefCell<Table<LiveTrail>>,
    sweeps: RefCell<Vec<(Id, TrailStroke)>>,
    material: OnceCell<Gd<ShaderMaterial>>,
}

fn is_running(trail: Id) -> bool {
    NodeRef::<Node>::of(trail).is(|node| runs(node))
}

impl Trails {
    pub fn is_empty(&self) -> bool {
        self.hosts.is_empty()
    }

    pub fn is_any_drawing(&self) -> bool {
        !self.drawings.borrow().is_empty()
    }

    /// Runs no script.
    pub fn add(&self, weapon: Id, stroke: TrailStroke) {
        self.sweeps.borrow_mut().push((weapon, stroke));
    }

    pub(super) fn is_drawing(&self, trail: Id) -> bool {
        self.drawings.borrow().contains_key(&trail)
    }

    pub(super) fn clear(&self, trail: Id) {
        let drawing = self.drawings.borrow_mut().swap_remove(&trail);
        drawing.and_then(|it| it.mesh).into_iter().for_each(|mut mesh| mesh.clear_surfaces());
    }

    pub(super) fn restyle(&self, trail: Id, style: TrailStyle) {
        if let Some(drawing) = self.drawings.borrow_mut().get_mut(&trail) {
            (drawing.style, drawing.is_prepared) = (style, false);
        }
    }

    pub(super) fn material(&self) -> Gd<ShaderMaterial> {
        self.material.get_or_init(|| shader_material(include_str!("trail.gdshader"))).clone()
    }

    /// Gives a trail a canvas, if it has none, and that its material. It may run scripts.
    fn prepare(&self, id: Id) -> Option<()> {
        let trail = NodeRef::<CombatTrail>::of(id);
        let known = trail.get()?.bind().canvas.get();
        let mut canvas: Gd<MeshInstance3D> = known.or_else(|| {
            let (mut node, mut made) = (trail.in_tree()?, canvas("Ribbon"));
            made.set_mesh(&ImmediateMesh::new_gd());
            node.bind_mut().canvas = (&made).into();
            node.add_child_ex(&made).internal(InternalMode::BACK).done();
            trail.get()?.bind().canvas.get()
        })?;
        let material = self.drawings.borrow().get(&id)?.style.material.clone();
        canvas.set_material_override(&material.unwrap_or_else(|| self.material().upcast()));
        let mesh = canvas.get_mesh()?.try_cast().ok();
        self.drawings.borrow_mut().get_mut(&id).map(|it| (it.mesh, it.is_prepared) = (mesh, true))
    }
}

/// Follows the trace stage. It runs no script.
pub fn step_trails(world: &World, delta: f32) {
    let trails = &world.part::<Feel>().trails;
    let drawings = &mut *trails.drawings.borrow_mut();
    for (_, LiveTrail { style, wakes, .. }) in drawings.iter_mut().filter(|it| is_running(*it.0)) {
        wakes.values_mut().for_each(|wake| wake.advance(delta, style.life));
    }
    let mut sweeps = trails.sweeps.take();
    let start = |sweep: &TrailStroke| sweep.stroke.as_ref().map_or(0.0, Stroke::start);
    sweeps.sort_by(|a, b| start(&a.1).total_cmp(&start(&b.1)));
    for (weapon, sweep) in sweeps {
        let serving = look_up::<Node>(weapon).map(|node| trails.hosts.nearest(&node)).unwrap_or_default();
        for trail in serving.iter().filter(|it| is_running(it.id()) && it.is_visible_in_tree()) {
            if sweep.stroke.is_some() || trail.bind().all_modes {
                let begin = || LiveTrail {
                    style: trail.bind().style(),
                    wakes: Table::default(),
                    mesh: None,
                    is_prepared: false,
                };
                let wake = drawings.entry(trail.id()).or_insert_with(begin).wakes.entry(weapon).or_insert_with(|| {
                    let mut wake = Wake::default();
                    wake.advance(delta, 0.0);
                    wake
                });
                wake.add(world, weapon, &sweep);
            }
        }
    }
}

/// Follows all that poses a frame which is `ahead` seconds after the tick. It may run scripts.
pub fn draw_trails(world: &World, ahead: f32) {
    let trails = &world.part::<Feel>().trails;
    let new: Vec<Id> = trails.drawings.borrow().iter().filter(|it| !it.1.is_prepared).map(|it| *it.0).collect();
    new.into_iter().for_each(|trail| _ = trails.prepare(trail));
    trails.drawings.borrow_mut().retain(|trail, LiveTrail { style, wakes, mesh, .. }| {
        if is_running(*trail) {
            let mut strips = Vec::new();
            wakes.retain(|weapon, wake| {
                wake.strips(world, *weapon, ahead, style.life).map(|it| strips.extend(it)).is_some()
            });
            mesh.iter_mut().for_each(|mesh| trail_mesh::draw(mesh, &strips, style));
        }
        !wakes.is_empty()
    });
}
