//! Moves and movesets, and the stages of a step that act on intents and show the result.

mod act;
mod announce;
mod arsenal;
mod body_actions;
mod combat_move;
mod fighter;
mod gear;
mod mixer;
mod moveset;
mod posing;
mod ragdoll;
mod show;
mod snapshot;
mod tilt;
mod weapon_actions;
mod window;

pub use act::act;
pub use announce::announce;
pub use arsenal::{first_weapon, is_held};
pub use combat_move::CombatMove;
pub use fighter::{Fighters, SharedFighter};
pub use gear::reaction_clips;
pub use mixer::find_mixer;
pub use moveset::CombatMoveset;
pub use show::{animate, draw};
pub use snapshot::{SavedFighter, restore, save};
pub use window::CombatWindow;
