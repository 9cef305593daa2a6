//! Choosing a target, turning toward it, and the player's camera and controls.

mod buttons;
mod camera;
mod choice;
mod lock;
mod shake;
mod stick;
mod thin;
mod turn;

pub use buttons::{Buttons, Edge};
pub use camera::{Boom, Framing, Shot};
pub use choice::{Candidate, Mark, SoftAim, Viewpoint, beside};
pub use lock::Lock;
pub use shake::Shake;
pub use stick::{Flick, on_ground, past_dead_zone};
pub use thin::is_thin;
pub use turn::{Angles, Tracking, ease};
