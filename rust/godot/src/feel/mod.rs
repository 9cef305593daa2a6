//! Trails, and the sounds, sparks and shakes of each outcome. Nothing here changes a fight.

mod burst;
mod dispatch;
mod effect;
mod feedback;
mod hosts;
mod stage;
mod tint;
mod trail;
mod trail_mesh;
mod trails;
mod voices;

use std::cell::RefCell;

pub use dispatch::{notice_hit, notice_swing};

pub use feedback::CombatFeedback;
pub use trail::CombatTrail;
pub use trails::{Sweep, step};
pub use voices::{let_sounds_end, note_sound};

use crate::world::World;

/// A world's share of feel.
#[derive(Default)]
pub struct Feel {
    pub trails: trails::Trails,
    feedbacks: hosts::Hosts<feedback::CombatFeedback>,
    /// What the next drawn frame plays.
    shows: RefCell<Vec<dispatch::Show>>,
    /// It is taken out while it plays, which may run scripts.
    stage: RefCell<stage::Stage>,
}

/// Runs once for each drawn frame.
pub fn draw(world: &World, delta: f32) {
    let shows = world.feel.shows.take();
    let mut stage = world.feel.stage.take();
    stage.advance(delta);
    stage.warm_up(world);
    stage.play(&shows);
    world.feel.stage.replace(stage);
    dispatch::announce(world, &shows);
}
