//! Marks the locked target: with its lock point's children, or with the built-in reticle.

use godot::classes::node::InternalMode;
use godot::classes::{MeshInstance3D, QuadMesh, ShaderMaterial};
use godot::prelude::*;
use melee_core::lock::Mark;

use super::lock_on::LockOnComponent;
use super::lock_point::CombatLockPoint;
use crate::glue::{Clock, NodeRef, ToEngine, amount, canvas, shader_material};

/// Seconds that the reticle takes to close on a new target.
const CLOSING_TIME: f32 = 0.18;

#[derive(Default)]
pub struct Indicator {
    mark: Option<Mark>,
    point: NodeRef<CombatLockPoint>,
    reticle: NodeRef<MeshInstance3D>,
    /// Seconds on this mark.
    age: f32,
}

impl Indicator {
    /// For a lock that is leaving the tree. It runs no script.
    pub fn withdraw(&mut self) {
        self.mark = None;
        let point = std::mem::take(&mut self.point);
        CombatLockPoint::count_watcher(point, -1);
        CombatLockPoint::show_children_later(point);
        if let Some(mut reticle) = self.reticle.get() {
            reticle.hide();
        }
    }
}

/// Moves the indicator if the lock has changed. It runs scripts, so the caller holds no borrow.
pub fn show_indicator(this: NodeRef<LockOnComponent>) {
    let Some(mut lock) = this.get() else { return };
    let (from, to) = {
        let mut lock = lock.bind_mut();
        let is_foreign =
            lock.seat.read_fight(|sim, id| Some(!sim.local.online.is_local(sim.locks.get(&id)?.fighter()?)));
        let held = lock.held().filter(|_| lock.indicator_visible && is_foreign != Some(true));
        let mark = held.map(|held| held.mark());
        if lock.indicator.mark == mark {
            return;
        }
        let to = NodeRef::of(held.and_then(|held| held.point));
        lock.indicator.mark = mark;
        lock.indicator.age = 0.0;
        (std::mem::replace(&mut lock.indicator.point, to), to)
    };
    CombatLockPoint::hand_over(from, to);
    draw_indicator(this, 0.0);
}

/// Places the reticle for this frame. It may run scripts, so the caller holds no borrow.
pub fn draw_indicator(this: NodeRef<LockOnComponent>, delta: f32) {
    let Some(mut lock) = this.get() else { return };
    let (reticle, aim) = {
        let mut lock = lock.bind_mut();
        lock.indicator.age += delta;
        let is_paired = lock
            .seat
            .read_fight(|sim, id| sim.fighters.get(&sim.locks.get(&id)?.setup.fighter?)?.pair.as_ref().map(drop))
            .is_some();
        let custom = lock.indicator.point.get().is_some_and(|point| CombatLockPoint::has_indicator(&point));
        (
            lock.indicator.reticle.get(),
            (lock.indicator.mark.is_some() && !custom && !is_paired).then(|| lock.aim(Clock::Frame)).flatten(),
        )
    };
    let Some(mut reticle) = reticle.or_else(|| aim.and_then(|_| add_reticle(lock))) else { return };
    if let (Some(aim), Some(lock)) = (aim, this.get()) {
        style(&mut reticle, &lock.bind());
        reticle.set_position(aim.engine());
    }
    reticle.set_visible(aim.is_some());
}

fn style(reticle: &mut MeshInstance3D, lock: &LockOnComponent) {
    reticle.set_layer_mask(lock.indicator_layers);
    if let Some(mut material) = reticle.get_material_override().and_then(|it| it.try_cast::<ShaderMaterial>().ok()) {
        let open = (1.0 - lock.indicator.age / CLOSING_TIME).max(0.0);
        material.set_shader_parameter("tint", &lock.indicator_color.to_variant());
        material.set_shader_parameter("size", &amount(lock.indicator_size).min(1.0).to_variant());
        material.set_shader_parameter("open", &(open * open).to_variant());
    }
}

fn add_reticle(mut lock: Gd<LockOnComponent>) -> Option<Gd<MeshInstance3D>> {
    let mut material = shader_material(include_str!("reticle.gdshader"));
    material.set_render_priority(100);
    let mut node = canvas("Reticle");
    node.set_mesh(&QuadMesh::new_gd());
    node.set_material_override(&material);
    node.set_ignore_occlusion_culling(true);
    node.set_extra_cull_margin(2.0);
    let reticle = NodeRef::from(&node);
    lock.bind_mut().indicator.reticle = reticle;
    lock.add_child_ex(&node).internal(InternalMode::BACK).done();
    reticle.get()
}
