//! `cargo xtask`: builds, tests and runs Melee Kit. It depends on neither of the other crates.

mod api;
mod autoplay;
mod bench;
mod build;
mod elsewhere;
mod godot;
mod lint;
mod manual;
mod online;
mod package;
mod pictures;
mod platform;
mod process;
mod project;
mod python;
mod relay;
mod soak;
mod test;
mod toolchain;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::Parser;

use godot::Godot;
use project::Project;

/// Builds, tests and runs Melee Kit.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the extension into addons/melee_kit/bin
    Build {
        /// Build the optimised library that exported games load
        #[arg(long)]
        release: bool,
    },
    /// Build and play the demo
    Demo {
        /// Play the training yard as a fighter made from this .glb or .gltf
        #[arg(long, value_name = "FILE", conflicts_with = "autoplay")]
        character: Option<PathBuf>,
        #[command(flatten)]
        launch: Launch,
        #[command(flatten)]
        bot: autoplay::Options,
        #[command(flatten)]
        online: online::demo::Options,
    },
    /// Build and open the demo in Godot's editor
    Editor(Launch),
    /// Run the Rust tests, and the GDScript tests on both physics engines
    Test(test::Options),
    /// Run the core's tests for other platforms, and check that a fight ends the same on each
    TestElsewhere { places: Vec<elsewhere::Place> },
    /// Check the format, lints and types of the Rust, GDScript and Python
    Lint(lint::Options),
    /// Record additions to the public API, and remake the class reference
    Api {
        /// Use the library that was built last
        #[arg(long)]
        no_build: bool,
    },
    /// Build the manual's site into dist/manual
    Manual {
        /// Serve it on this machine instead, and open it
        #[arg(long)]
        serve: bool,
    },
    /// Make dist/melee_kit-VERSION.zip, with optimised libraries
    Package(package::Options),
    /// Remake the README's picture and animation
    Pictures(pictures::Options),
    /// Measure speed against hand-written GDScript, or online play, with the release library
    Bench(bench::Bench),
    /// Abuse two fights for an hour of game time, and check for errors, leaks and stuck fighters
    Soak(soak::Options),
}

#[derive(clap::Args)]
struct Launch {
    /// Use the library that was built last
    #[arg(long)]
    no_build: bool,
    /// Arguments for Godot
    #[arg(last = true)]
    godot_args: Vec<String>,
}

impl Launch {
    fn run_as(mut self, model: &Path) -> Result<bool> {
        ensure!(model.is_file(), "{} is not a file: give --character a .glb or .gltf", model.display());
        if !self.godot_args.iter().any(|argument| argument == "--") {
            self.godot_args.push("--".into());
        }
        self.godot_args.push(format!("--character={}", path::absolute(model)?.display()));
        self.run(&["res://demo/yard/guest_yard.tscn"])
    }

    fn run(&self, mode: &[&str]) -> Result<bool> {
        let (godot, project) = self.prepare()?;
        process::succeeds(godot.command(&project).args(mode).args(&self.godot_args))
    }

    fn prepare(&self) -> Result<(Godot, Project)> {
        let godot = Godot::find()?;
        build::ensure(self.no_build)?;
        let project = Project::demo();
        for problem in project.prepare(&godot)? {
            eprintln!("{problem}");
        }
        Ok((godot, project))
    }
}

/// The repository's top folder.
fn root() -> &'static Path {
    // Asked at run time, because cargo does not rebuild after the checkout is moved or copied.
    static XTASK: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into());
    XTASK.ancestors().nth(2).expect("xtask lies two folders deep")
}

fn addon() -> PathBuf {
    root().join("addons").join("melee_kit")
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Build { release } => build::build(release).map(|()| true),
        Task::Demo { character: Some(model), launch, .. } => launch.run_as(&model),
        Task::Demo { launch, bot, .. } if bot.autoplay => {
            launch.prepare().and_then(|(godot, demo)| bot.run(&godot, &demo))
        }
        Task::Demo { launch, online, .. } if online.online.is_some() => {
            launch.prepare().and_then(|(godot, demo)| online.run(&godot, &demo, &launch.godot_args))
        }
        Task::Demo { launch, .. } => launch.run(&[]),
        Task::Editor(launch) => launch.run(&["--editor"]),
        Task::Test(options) => test::run(&options),
        Task::TestElsewhere { places } => elsewhere::run(&places),
        Task::Manual { serve } => manual::build(serve),
        Task::Lint(options) => lint::run(&options),
        Task::Api { no_build } => api::record(no_build),
        Task::Package(options) => package::run(&options),
        Task::Pictures(options) => pictures::run(&options),
        Task::Bench(bench) => bench.run(),
        Task::Soak(options) => soak::run(&options),
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
