//! Finds a fighter's parts from any of its nodes, with no running world to ask.

use glam::Vec3;
use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::authoring::suggest_windows;
use melee_core::movement::Front;

use super::binding::find_wielder;
use super::combat_move::CombatMove;
use super::hit_window::AttackTraceNotify;
use super::inventory::is_held;
use super::mixer::find_mixer;
use super::weapon::MeleeWeapon;
use crate::animation::{ClipSampler, clip_length};
use crate::glue::{Handle, ToGlam, descendants};

/// The wielder of a weapon or a window. Anything else is taken to be a wielder itself.
pub fn fighter_of(node: &Gd<Node>) -> Gd<Node> {
    let wielder = match own_weapon(node) {
        Some(weapon) => weapon.bind().find_wielder().or(Some(weapon.clone().upcast())),
        None if node.clone().try_cast::<AttackTraceNotify>().is_ok() => {
            find_wielder(node, &MeleeWeapon::DEFAULT_HIT_METHOD.into())
        }
        None => None,
    };
    wielder.map_or_else(|| node.clone(), Gd::upcast)
}

/// The node itself if it is a weapon, or a window's own.
fn own_weapon(node: &Gd<Node>) -> Option<Gd<MeleeWeapon>> {
    node.recast().or_else(|| node.recast::<AttackTraceNotify>()?.bind().own_weapon())
}

pub fn weapons_of(node: &Gd<Node>) -> Vec<Gd<MeleeWeapon>> {
    own_weapon(node).map_or_else(|| descendants(&fighter_of(node)), |weapon| vec![weapon])
}

/// The windows that serve a weapon, in one move or in any. A move also has those of the weapons on other limbs.
pub fn windows_of(weapon: &Gd<MeleeWeapon>, only: Option<&Gd<CombatMove>>) -> Vec<Gd<AttackTraceNotify>> {
    let node = weapon.clone().upcast();
    let mut windows = descendants::<AttackTraceNotify>(&fighter_of(&node));
    windows.extend(descendants(&node).into_iter().filter(|window| !windows.contains(window)).collect::<Vec<_>>());
    let is_swung = |own: Gd<MeleeWeapon>| own == *weapon || only.is_some() && is_held(&own, Some(weapon));
    windows.retain(|window| {
        let window = window.bind();
        window.own_weapon().is_none_or(is_swung) && only.is_none_or(|it| window.is_part_of(&it.bind()))
    });
    windows
}

pub fn mixer_of(node: &Gd<Node>) -> Option<Gd<AnimationMixer>> {
    let named = weapons_of(node).iter().find_map(|weapon| weapon.bind().animation_mixer.get());
    // In the editor the scene's root has no owner, and above it lies the editor itself.
    let beside = || node.get_owner()?.get_children().iter_shared().find_map(|child| child.try_cast().ok());
    find_mixer(&fighter_of(node), named).or_else(beside)
}

pub fn clips_of(node: &Gd<Node>) -> Vec<String> {
    let clips = mixer_of(node).map(|mixer| mixer.get_animation_list()).unwrap_or_default();
    clips.as_slice().iter().map(GString::to_string).filter(|clip| clip != "RESET").collect()
}

pub fn moves_of(weapon: &Gd<MeleeWeapon>) -> Vec<Gd<CombatMove>> {
    weapon.bind().moveset.iter().flat_map(|moveset| moveset.bind().all().collect::<Vec<_>>()).collect()
}

/// The blade's base and tip at `count` even times, in the wielder's space. A weapon with no tip is
/// measured to its shape.
pub fn sample_blade(
    weapon: &Gd<MeleeWeapon>,
    clip: &StringName,
    (from, to): (f64, f64),
    count: usize,
) -> Vec<[Vec3; 2]> {
    let node = weapon.clone().upcast::<Node>();
    let (Some(mixer), Ok(root)) = (mixer_of(&node), fighter_of(&node).try_cast::<Node3D>()) else { return Vec::new() };
    let (own, settings) = (weapon.clone().upcast::<Node3D>(), weapon.bind());
    let tip = settings.blade_tip.get();
    let offset = if tip.is_some() { Vec3::ZERO } else { settings.shape_transform.origin.glam() };
    let [base, tip] = [settings.blade_base.get(), tip]
        .map(|end| ClipSampler::new(Some((&mixer, clip)), end.as_ref().unwrap_or(&own), &root));
    let times = (0..count).map(|index| from + (to - from) * index as f64 / (count.max(2) - 1) as f64);
    times.map(|time| [base.at(time).translation.into(), tip.at(time).transform_point3(offset)]).collect()
}

pub fn suggest(weapon: &Gd<MeleeWeapon>, clip: &StringName) -> Vec<(f64, f64)> {
    const RATE: f64 = 120.0;
    let node = weapon.clone().upcast::<Node>();
    let Some(length) = mixer_of(&node).and_then(|mixer| clip_length(&mixer, clip)) else { return Vec::new() };
    // Just short of the end, where a looping clip is back at its start.
    let blade = sample_blade(weapon, clip, (0.0, length - 1e-5), (length * RATE).clamp(2.0, 4000.0) as usize + 1);
    let front = weapon.bind().front_on(fighter_of(&node).try_cast().ok());
    let tips: Vec<Vec3> = blade.iter().map(|[_, tip]| *tip).collect();
    // With no front set, as on a bare model, it is the side to which the blade reaches farther.
    let farthest = |side: Vec3| tips.iter().map(|tip| tip.dot(side)).fold(0.0, f32::max);
    let guess = || if farthest(Vec3::Z) > farthest(Vec3::NEG_Z) { Front::PlusZ } else { Front::MinusZ };
    suggest_windows(&tips, length, front.unwrap_or_else(guess).along(Vec3::Z))
}
