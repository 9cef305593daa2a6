//! Trails, and the sounds, sparks and shakes of each outcome. Nothing here changes a fight.

mod burst;
mod dispatch;
mod effect;
mod feedback;
mod hosts;
mod quitting;
mod samples;
mod stage;
mod tint;
mod trail;
mod trail_mesh;
mod trails;
mod voices;

use std::cell::RefCell;

pub use dispatch::{notice_hit, notice_swing, play_swing_sound};
pub use feedback::CombatFeedback;
pub use quitting::let_sounds_end;
pub use trail::CombatTrail;
pub use trails::{Sweep, step};

use crate::world::World;

/// A world's share of feel.
#[derive(Default)]
pub struct Feel {
    pub trails: trails::Trails,
    feedbacks: hosts::Hosts<feedback::CombatFeedback>,
    /// What the next drawn frame plays.
    shows: RefCell<Vec<dispatch::Show>>,
    sounds: RefCell<Vec<voices::Sound>>,
    /// It is taken out while it plays, which may run scripts.
    stage: RefCell<stage::Stage>,
}

/// Runs once for each drawn frame.
pub fn draw(world: &World, delta: f32) {
    let shows = world.feel.shows.take();
    let mut stage = world.feel.stage.take();
    stage.advance(delta);
    stage.warm_up(world);
    stage.play(&shows, &world.feel.sounds.take());
    world.feel.stage.replace(stage);
    dispatch::announce(world, &shows);
}
