//! Finding a humanoid in a rig, measuring its clips, and carrying them to another.

mod clips;
mod doll;
mod mapping;
mod retargeting;
