//! What a player sees of finishers: the prompt over a target, and the cut to a shot of the two.

use std::cell::RefCell;

use glam::{Quat, Vec3};
use godot::classes::base_material_3d::BillboardMode;
use godot::classes::label_3d::DrawFlags;
use godot::classes::node::InternalMode;
use godot::classes::{Camera3D, Label3D};
use godot::prelude::*;
use melee_core::id::{Id, Table};

use super::Cameras;
use crate::classes::{CombatFinisher, CombatMove};
use crate::glue::{NodeRef, ToEngine, ToGlam, amount, in_tree, look_up};
use crate::world::World;

/// Steps between two looks for a finisher on offer.
const INTERVAL: u64 = 4;

/// By player.
#[derive(Default)]
struct Displays {
    prompts: RefCell<Table<(Id, NodeRef<Label3D>)>>,
    /// Each with the camera that it has cut from.
    shots: RefCell<Table<(NodeRef<Camera3D>, NodeRef<Camera3D>)>>,
}

fn finisher_of(source: Id) -> Option<Gd<CombatFinisher>> {
    look_up::<CombatMove>(source)?.bind().finisher.clone()
}

/// It runs scripts, so the caller holds no borrow.
pub fn show_finishers(world: &World, players: impl FnOnce() -> Vec<Id>) {
    if !CombatFinisher::any_exists() {
        return;
    }
    let (displays, players) = (world.part::<Displays>(), players());
    if world.fight.read(|sim| sim.steps.is_multiple_of(INTERVAL)) {
        let mut old = displays.prompts.take();
        let prompts = players.iter().filter_map(|player| Some((*player, prompt(world, *player, &mut old)?))).collect();
        old.into_values().filter_map(|it| it.1.get()).for_each(|mut label| label.queue_free());
        displays.prompts.replace(prompts);
    }
    let mut old = displays.shots.take();
    let shots = players.iter().filter_map(|player| Some((*player, shot(world, *player, &mut old)?))).collect();
    for (shot, before) in old.into_values() {
        before
            .in_tree()
            .filter(|_| shot.get().is_none_or(|it| it.is_current()))
            .into_iter()
            .for_each(|mut it| it.make_current());
        shot.get().into_iter().for_each(|mut it| it.queue_free());
    }
    displays.shots.replace(shots);
}

fn prompt(world: &World, player: Id, old: &mut Table<(Id, NodeRef<Label3D>)>) -> Option<(Id, NodeRef<Label3D>)> {
    let host = world.arena().host;
    let (source, target) = world.fight.edit(|sim| sim.finisher_on_offer(player, host))?;
    let text = Some(finisher_of(source)?.bind().prompt.clone()).filter(|text| !text.is_empty())?;
    if let Some(mut label) = old.get(&player).filter(|it| it.0 == target).and_then(|it| it.1.get()) {
        label.set_text(&text);
        return old.swap_remove(&player);
    }
    let (mut owner, stature) = (in_tree::<Node3D>(target)?, world.fight.read(|sim| sim.stature(target, host)));
    let mut label = Label3D::new_alloc();
    label.set_name("FinisherPrompt");
    label.set_text(&text);
    label.set_billboard_mode(BillboardMode::ENABLED);
    [DrawFlags::DISABLE_DEPTH_TEST, DrawFlags::FIXED_SIZE].into_iter().for_each(|flag| label.set_draw_flag(flag, true));
    label.set_font_size(48);
    label.set_outline_size(14);
    label.set_pixel_size(0.0012);
    label.set_render_priority(100);
    label.set_outline_render_priority(99);
    label.set_modulate(Color::from_rgb(1.0, 0.85, 0.35));
    label.set_position(Vector3::UP * (stature.sole + stature.height * 1.25) / owner.get_scale().y.max(1e-3));
    let handle = NodeRef::from(&label);
    owner.add_child_ex(&label).internal(InternalMode::BACK).done();
    Some((target, handle))
}

type CameraCut = (NodeRef<Camera3D>, NodeRef<Camera3D>);

fn shot(world: &World, player: Id, old: &mut Table<CameraCut>) -> Option<CameraCut> {
    let host = world.arena().host;
    let (attacker, victim, source, height) = world.fight.read(|sim| {
        let pair = sim.fighters.get(&player)?.pair.as_ref()?;
        let (attacker, victim) = if pair.is_victim { (pair.other, player) } else { (player, pair.other) };
        let source = sim.fighters.get(&attacker)?.actor.action().attack()?.definition.source;
        Some((attacker, victim, source, sim.stature(victim, host).height))
    })?;
    let finisher = finisher_of(source).filter(|it| it.bind().camera_enabled)?;
    let (own, (from, to)) = (world.part::<Cameras>().of(player)?, (host.position(attacker)?, host.position(victim)?));
    let turn = Quat::from_rotation_y((from - to).x.atan2((from - to).z));
    let (middle, offset) = (from.midpoint(to), finisher.bind().camera_position.glam());
    let (focus, mask) = (middle + Vec3::Y * height * 0.55, own.bind().obstacle_mask);
    let sides = [offset, offset.with_x(-offset.x)].map(|offset| middle + turn * offset);
    let is_clear = |eye: &Vec3| {
        (eye - focus).with_y(0.0).length() > 0.01 && !host.is_hidden(attacker, victim, [focus, *eye], mask)
    };
    let eye = sides.into_iter().filter(|eye| eye.is_finite()).find(is_clear)?;
    let shot = old.swap_remove(&player).or_else(|| {
        let mut viewport = own.get_viewport()?;
        let (before, mut camera) =
            (NodeRef::from(&viewport.get_camera_3d().filter(|_| own.is_current())?), Camera3D::new_alloc());
        for property in ["cull_mask", "environment", "attributes", "compositor", "near", "far"] {
            camera.set(property, &own.get(property));
        }
        let handle = NodeRef::from(&camera);
        camera.set_name("FinisherShot");
        camera.set_current(true);
        viewport.add_child_ex(&camera).internal(InternalMode::BACK).done();
        Some((handle, before))
    })?;
    let mut camera = shot.0.in_tree()?;
    camera.set_fov(amount(finisher.bind().camera_fov).clamp(1.0, 179.0));
    camera.look_at_from_position(eye.engine(), focus.engine());
    Some(shot)
}
