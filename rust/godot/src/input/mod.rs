//! Turns a player's keys, mouse and gamepad into intents.

mod bindings;
mod devices;
mod hearing;
mod intents;
mod listener;
mod mouse;
mod player_input;
mod players;
mod ui;

pub use player_input::CombatPlayerInput;
pub use players::Players;
