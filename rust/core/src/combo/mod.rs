//! Moves, how they chain, and the one state machine that says what a fighter is doing.

mod action;
mod actor;
mod choice;
mod gait;
mod moves;
mod reactions;
mod steer;
mod tilt;

pub use action::{Action, Phase, Run};
pub use actor::{Actor, Circumstances, Event, Kit, Role};
pub use choice::choose;
pub use gait::heading;
pub use moves::{Charge, Clip, Lunge, Move, MoveKind, MoveWindow, Situation, WindowKind};
pub use steer::{Aim, Bearing, Drive};
pub use tilt::Tilt;

/// The name of the intent that raises the guard.
pub const GUARD: &str = "guard";
/// The name of the intent that dodges.
pub const DODGE: &str = "dodge";
/// The names of the intents that the body itself acts on.
pub const JUMP: &str = "jump";
pub const SPRINT: &str = "sprint";
pub const NEXT_WEAPON: &str = "next_weapon";
