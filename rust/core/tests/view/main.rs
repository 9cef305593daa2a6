//! What a player sees and presses.

mod camera;
mod effects;
mod input;
