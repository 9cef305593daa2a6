//! Finds a humanoid in a rig, and carries motions from one humanoid to another.

mod by_name;
mod by_shape;
mod figure;
mod fingers;
mod joint;
mod mapping;
mod retarget;

pub use figure::Humanoid;
pub use joint::{BodyJoint, BodySide, Part, Trunk};
pub use mapping::{Mapping, Unmapped};
pub use retarget::retarget;
