//! A model as bones and motions, and what can be measured of it.
//!
//! Once a rig has been stood up, its space is the fighter's: metres, facing -Z, with the ground at a height of 0.

mod aim;
mod capsules;
mod casting;
mod facts;
mod motion;
pub mod names;
mod rig;
mod stance;
mod strikes;

pub use aim::{AimFit, Dummy};
pub use capsules::{BodyPart, Capsule, body_parts};
pub use casting::{Attack, AttackKind, ClipCandidate, ROLES, cast_attacks, cast_roles};
pub use facts::{ClipFacts, Heading};
pub use motion::{Motion, needed_keys};
pub use rig::{Bone, ModelRig};
pub use stance::{HUMAN_HEIGHT, facing_of_creature, square};
pub use strikes::{Blade, BladePath, striking_blade, striking_bone};
