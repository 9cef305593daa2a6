//! Finds a humanoid in a rig, and carries motions from one humanoid to another.

mod by_name;
mod by_shape;
mod figure;
mod fingers;
mod joint;
mod mapping;
mod retarget;

pub use figure::Figure;
pub use joint::{Joint, Part, Side, Trunk};
pub use mapping::{Mapping, Unmapped};
pub use retarget::retarget;
