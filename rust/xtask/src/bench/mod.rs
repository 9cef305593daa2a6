//! `cargo xtask bench`.

mod accuracy;
mod net;
mod speed;

use anyhow::Result;

use crate::build;
use crate::godot::{Godot, PHYSICS_ENGINES};
use crate::project::Project;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Bench {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    speed: speed::Options,
    #[command(flatten)]
    net: net::Options,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Compare the trace and four usual methods with an oracle, on every attack clip
    Accuracy(accuracy::Options),
}

impl Bench {
    pub fn run(&self) -> Result<bool> {
        match &self.other {
            Some(Other::Accuracy(options)) => accuracy::run(options),
            None if self.net.net => self.net.run(&self.common),
            None => speed::run(&self.speed, &self.common),
        }
    }
}

#[derive(clap::Args)]
struct Common {
    /// Run on one physics engine only
    #[arg(long, value_parser = PHYSICS_ENGINES)]
    physics: Option<String>,
    /// Use the release library that was built last
    #[arg(long)]
    no_build: bool,
}

impl Common {
    fn engines(&self) -> impl Iterator<Item = &'static str> {
        PHYSICS_ENGINES.into_iter().filter(|name| self.physics.as_ref().is_none_or(|only| only == name))
    }

    /// With what Godot complained of while importing it.
    fn prepare(&self, godot: &Godot) -> Result<(Project, Vec<String>)> {
        if !self.no_build {
            build::build(true)?;
        }
        let project = Project::bench()?;
        let problems = project.prepare(godot)?;
        Ok((project, problems))
    }
}
