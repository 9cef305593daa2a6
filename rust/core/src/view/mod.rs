//! What a player sees, feels and presses. Nothing here changes a fight.

mod buttons;
mod camera;
mod cue;
mod outline;
mod ribbon;
mod shake;
mod sleeve;
mod stick;
mod thin;
mod turn;

pub use buttons::{ButtonChange, Buttons};
pub use camera::{Boom, Framing, Shot, Stance};
pub use cue::{Cue, Jolt};
pub use outline::{Drawing, impact_mark, sweep_outline};
pub use ribbon::{Edge, Ribbon, Rung};
pub use shake::Shake;
pub use sleeve::{OUT_OF_SIGHT, shoulder_and_elbow, sleeve};
pub use stick::{Flick, on_ground, past_dead_zone};
pub use thin::is_thin;
pub use turn::{Angles, Tracking, ease};
