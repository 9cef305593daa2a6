//! Gathers what the core needs for a weapon's table of frame data.

use godot::prelude::*;
use melee_core::authoring::{FrameData, HitWindow, Problem, Stuns, frame_data};
use melee_core::combo::Clip;
use melee_core::defence::{Reaction, Side};
use melee_core::trace::Span;

use super::combat_authoring::strings;
use super::scene;
use crate::animation::clip_length;
use crate::combo::{CombatMove, reaction_clips};
use crate::movement::CombatCharacterBody;
use crate::support::{amount, speed};
use crate::trace::{AttackTraceNotify, MeleeWeapon, reach::reach};

pub fn table(weapon: &Gd<MeleeWeapon>) -> Vec<(Gd<CombatMove>, FrameData)> {
    let node = weapon.clone().upcast();
    let (mixer, body) = (scene::mixer_of(&node), scene::fighter_of(&node).try_cast::<CombatCharacterBody>().ok());
    let length = |clip: &StringName| clip_length(mixer.as_ref()?, clip);
    let stun = |reaction: Reaction| {
        body.as_ref()
            .and_then(|body| reaction_clips(&body.bind(), reaction).into_iter().find_map(length))
            .unwrap_or(reaction.length())
    };
    let stuns = Stuns {
        hit: stun(Reaction::Hit(Side::Front)),
        knockback: stun(Reaction::Knockback(Side::Front)),
        knockback_threshold: body.as_ref().map_or(f32::INFINITY, |body| body.bind().knockback_threshold),
        block: stun(Reaction::Block),
    };
    let describe = |node: &Gd<AttackTraceNotify>| {
        let window = node.bind();
        let damage = amount(window.damage) * amount(weapon.bind().damage_scale);
        HitWindow {
            name: node.get_name().to_string(),
            start: window.start_time,
            end: window.end_time,
            strikes: window.hit_count.clamp(1, Span::MAX_STRIKES.into()) as u32,
            damage,
        }
    };
    let moves = scene::moves_of(weapon);
    let tune = |it: &Gd<CombatMove>| {
        let (windows, it) = (scene::windows_of(weapon, Some(it)), it.bind());
        let clip = Clip { name: it.animation.to_string(), length: length(&it.animation).unwrap_or_default() };
        let bound: Vec<_> = windows.iter().map(Gd::bind).collect();
        (it.tuning(clip, &bound), windows.iter().map(describe).collect::<Vec<_>>())
    };
    let (tunings, windows): (Vec<_>, Vec<_>) = moves.iter().map(tune).unzip();
    let pace = speed(weapon.bind().speed_scale * body.as_ref().map_or(1.0, |body| body.bind().attack_speed_scale));
    let mut table: Vec<_> = moves.into_iter().zip(frame_data(&tunings, &windows, pace, &stuns)).collect();
    for (it, row) in table.iter_mut().filter(|(it, _)| length(&it.bind().animation).is_none()) {
        row.problems = vec![Problem::MissingClip(it.bind().animation.to_string())];
    }
    table
}

pub fn rows(weapon: &Gd<MeleeWeapon>) -> Vec<VarDictionary> {
    let row = |(it, data): (Gd<CombatMove>, FrameData)| {
        let mut row = VarDictionary::new();
        row.set("weapon", weapon);
        row.set("move", &it);
        row.set("name", &it.bind().get_move_name());
        row.set("reach", reach(weapon, &it.bind()).map_or(0.0, |reach| amount(reach.far)));
        let numbers = [
            ("startup", data.startup),
            ("active", data.active),
            ("recovery", data.recovery),
            ("damage", data.damage.into()),
            ("on_hit", data.on_hit),
            ("on_block", data.on_block),
        ];
        numbers.into_iter().for_each(|(name, number)| row.set(name, number));
        row.set("problems", &strings(&data.problems));
        row
    };
    table(weapon).into_iter().map(row).collect()
}
