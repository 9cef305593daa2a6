//! The camera, trails, effects and debug drawing. Nothing here changes a fight.

mod burst;
mod camera;
mod debug;
mod dispatch;
mod displacement;
mod doubles;
mod effect;
mod effect_player;
mod feedback;
mod feel;
mod finishers;
mod first_person;
mod hosts;
mod lens;
mod limb_skin;
mod own_body;
mod projectiles;
mod samples;
mod screens;
mod tint;
mod trail;
mod trail_mesh;
mod trails;
mod voices;
mod wake;
mod wall_kinds;
mod walls;

pub use camera::{Cameras, CombatCamera};
pub use debug::DebugView;
pub use dispatch::play_cue;
pub use dispatch::{notice_swing, play_swing_sound};
pub use feedback::CombatFeedback;
pub use feel::{Feel, play_effects};
pub use finishers::show_finishers;
pub use projectiles::show_projectiles;
pub use screens::Screens;
pub use trail::CombatTrail;
pub use trails::{draw_trails, step_trails};
pub use walls::Walls;

pub fn register_enums() {
    camera::CombatCameraMode::register();
    feedback::CombatFeedbackCue::register();
}
