//! A world's trails and effects.

use std::cell::{OnceCell, RefCell};

use godot::classes::Viewport;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::view::Jolt;

use super::CombatFeedback;
use super::dispatch::{Show, announce_shows};
use super::effect::CombatEffect;
use super::effect_player::EffectPlayer;
use super::hosts::Hosts;
use super::trails::Trails;
use super::voices::Sound;
use crate::glue::NodeRef;
use crate::world::World;

#[derive(Default)]
pub struct Feel {
    pub trails: Trails,
    pub(super) feedbacks: Hosts<CombatFeedback>,
    /// The effect that plays where none is set.
    pub(super) built_in: OnceCell<Gd<CombatEffect>>,
    /// What the next drawn frame plays.
    pub(super) shows: RefCell<Vec<Show>>,
    pub(super) sounds: RefCell<Vec<Sound>>,
    pub(super) scenes: RefCell<Vec<PlacedScene>>,
    /// It is taken out while it plays, which may run scripts.
    player: RefCell<EffectPlayer>,
}

/// Runs once for each drawn frame. `rumble` shakes the gamepad of a fighter's player.
pub fn play_effects(world: &World, delta: f32, rumble: impl Fn(Id, Jolt)) {
    let feel = world.part::<Feel>();
    let (shows, mut player) = (feel.shows.take(), feel.player.take());
    player.advance(delta);
    feel.scenes.take().into_iter().for_each(|(scene, place, viewport)| player.play_cue(&scene, place, viewport));
    player.warm_up(feel);
    player.play(&shows, &feel.sounds.take(), world.part());
    feel.player.replace(player);
    announce_shows(world, &shows, rumble);
}

type PlacedScene = (Gd<PackedScene>, Transform3D, NodeRef<Viewport>);
