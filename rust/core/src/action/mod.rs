//! Moves, how they chain, and the one state machine that says what a fighter is doing.

mod actor;
mod choice;
mod clips;
mod condition;
mod gait;
mod gaze;
mod herald;
mod legs;
mod moves;
mod press;
mod reactions;
mod run;
mod steer;
mod takes;
mod tilt;

pub use actor::{ActionEvent, Actor, Circumstances, MoveSource, Role};
pub use choice::choose;
pub use clips::{BodyClips, GaitClip, GaitSpeeds};
pub use condition::{AttackResult, Condition, HandTest, OwnTest, SceneTest, TargetState, Test};
pub use gait::heading;
pub use gaze::{Carriage, Gaze, own_space};
pub use herald::Herald;
pub use legs::{Stride, Strides, plant_foot};
pub use moves::{Charge, Clip, Lunge, Move, MoveKind, MoveWindow, Pairing, Situation, WindowKind};
pub use run::{Action, Phase, Run};
pub use steer::{Aim, Bearing, Drive};
pub use takes::{ClipCue, Takes};
pub use tilt::Tilt;

/// The name of the intent that raises the guard.
pub const GUARD: &str = "guard";
/// The name of the intent that dodges.
pub const DODGE: &str = "dodge";
/// The names of the intents that the body itself acts on.
pub const JUMP: &str = "jump";
pub const SPRINT: &str = "sprint";
pub const NEXT_WEAPON: &str = "next_weapon";
/// Puts the weapon away, or draws it.
pub const SHEATHE: &str = "sheathe";
