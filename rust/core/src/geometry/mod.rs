//! Shapes, their motion over one step, and the first moment at which two of them touch.

mod bounds;
mod convex;
mod gap;
mod index;
mod pose;
mod shape;
mod stroke;
mod surface;
mod sweep;

pub use bounds::Bounds;
pub use convex::{Convex, Placement};
pub use index::{LooseIndex, SpatialIndex};
pub use pose::Pose;
pub use shape::{Shape, Solid};
pub use stroke::Stroke;
pub use surface::{HeightMap, TriangleMesh};
pub use sweep::{Contact, Sweep};
