//! Gathers what the core needs for a weapon's table of frame data.

use godot::prelude::*;
use melee_core::action::Clip;
use melee_core::authoring::{FrameData, HitWindow, Problem, Stuns, frame_data};
use melee_core::defence::{Reaction, Side};
use melee_core::sim::WindowTuning;
use melee_core::trace::Span;

use super::{
    AttackTraceNotify, CombatCharacterBody, CombatCue, CombatMove, MeleeWeapon, fighter_of, mixer_of, moves_of,
    windows_of,
};
use crate::animation::clip_length;
use crate::glue::{amount, descendants, name_of, speed, string_name};

pub fn frame_table(weapon: &Gd<MeleeWeapon>) -> Vec<(Gd<CombatMove>, FrameData)> {
    let node = weapon.clone().upcast();
    let (mixer, body) = (mixer_of(&node), fighter_of(&node).try_cast::<CombatCharacterBody>().ok());
    let length = |clip: &StringName| clip_length(mixer.as_ref()?, clip);
    let stun = |reaction: Reaction| {
        body.as_ref()
            .and_then(|body| {
                body.bind().clips().of_reaction(reaction).into_iter().find_map(|it| length(&string_name(it)))
            })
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
    let moves = moves_of(weapon);
    let tune = |it: &Gd<CombatMove>| {
        let (windows, it) = (windows_of(weapon, Some(it)), it.bind());
        let clip = Clip { name: name_of(&it.animation), length: length(&it.animation).unwrap_or_default() };
        let tunings: Vec<_> = windows.iter().map(|window| window.bind().tuning()).collect();
        let hits = WindowTuning::span_of(tunings.iter(), &clip.name, &name_of(&it.get_move_name()));
        let tuning = it.tuning(clip, hits);
        let blows = tuning.pairing.iter().flat_map(|it| &it.blows).filter(|blow| blow.0 < f64::MAX);
        let scale = amount(weapon.bind().damage_scale);
        let blows = blows.map(|&(time, damage)| HitWindow {
            name: "A blow".into(),
            start: time,
            end: time,
            strikes: 1,
            damage: damage * scale,
        });
        let windows = windows.iter().map(describe).chain(blows).collect::<Vec<_>>();
        (tuning, windows)
    };
    let (tunings, windows): (Vec<_>, Vec<_>) = moves.iter().map(tune).unzip();
    let pace = speed(weapon.bind().speed_scale * body.as_ref().map_or(1.0, |body| body.bind().attack_speed_scale));
    let mut table: Vec<_> = moves.into_iter().zip(frame_data(&tunings, &windows, pace, &stuns)).collect();
    let cues = descendants::<CombatCue>(&fighter_of(&node));
    for (it, row) in &mut table {
        let it = it.bind();
        let has_other_use = it.finisher.is_some()
            || !it.stance.is_empty()
            || cues.iter().any(|cue| cue.bind().animation == it.animation);
        row.problems.retain(|problem| !has_other_use || *problem != Problem::NoHitWindow);
    }
    for (it, row) in table.iter_mut().filter(|(it, _)| length(&it.bind().animation).is_none()) {
        row.problems = vec![Problem::MissingClip(it.bind().animation.to_string())];
    }
    table
}
