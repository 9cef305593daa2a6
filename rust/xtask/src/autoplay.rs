//! `cargo xtask demo --autoplay`: a bot plays a level of the demo, headless.

use std::time::Duration;

use anyhow::Result;

use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::process::{self, Captured};
use crate::project::Project;

const LIMIT: Duration = Duration::from_secs(300);
/// The demo's own physics engine.
pub const JOLT: &str = PHYSICS_ENGINES[0];

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Scene {
    Arena,
    Duel,
    AirCombo,
    ShieldLine,
    TopDown,
}

#[derive(clap::Args)]
pub struct Options {
    /// Let a bot play, headless, and fail unless it wins with a clean log
    #[arg(long, conflicts_with = "godot_args")]
    pub autoplay: bool,
    /// The level that the bot plays
    #[arg(long, value_enum, default_value = "arena", requires = "autoplay")]
    scene: Scene,
    /// The bot stands still
    #[arg(long, requires = "autoplay")]
    idle: bool,
}

impl Options {
    pub fn run(&self, godot: &Godot, demo: &Project) -> Result<bool> {
        let run = play(godot, demo, self.scene, self.idle, JOLT)?;
        println!("{}", run.lines.join("\n"));
        if !run.exit.success() {
            eprintln!("The bot did not win: {}", run.exit);
        }
        Ok(log::problems(&run).is_empty())
    }
}

pub fn play(godot: &Godot, demo: &Project, scene: Scene, idle: bool, engine: &str) -> Result<Captured> {
    let mut command = godot.headless(demo, 60, &["autoplay", engine]);
    command.args(["--script", "res://autoplay/play.gd", "--", &format!("{scene:?}")]).args(idle.then_some("idle"));
    process::capture(command, LIMIT, |_| None)
}
