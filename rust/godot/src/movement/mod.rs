//! The fighter's body, and the stage of a step that moves it.

mod body;
mod collisions;
mod detail;
mod hull;
mod legs;
mod machinery;
mod moving;
mod reading;
mod scenery;
mod shadows;
mod snapshot;
mod stage;

pub use body::CombatCharacterBody;
pub use detail::set_detail;
pub use hull::{Hull, bounds_of};
pub use legs::SharedLegs;
pub use machinery::Machinery;
pub use snapshot::{SavedBody, restore, save};
pub use stage::{Traffic, step};
