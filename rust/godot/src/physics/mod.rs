//! The engine's physics and navigation, in the core's terms.

mod body_bounds;
mod colliders;
mod machinery;
mod motion;
mod navigation;
mod shapes;
mod sleep;
mod slots;
mod terrain;

pub use body_bounds::{bounds_of, to_bounds};
pub use colliders::{NearBody, Rays, ShapeQueries, is_scenery};
pub use machinery::Machinery;
pub use motion::{MotionTests, Surroundings};
pub use navigation::Navigation;
pub use shapes::{ShapeCache, convex, is_convex};
pub use sleep::{is_jolt, let_sleep};
pub use slots::Holder;
pub use terrain::{LevelTerrain, is_physics_busy, is_threaded, open_space};
