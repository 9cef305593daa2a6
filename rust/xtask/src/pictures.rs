//! `cargo xtask pictures`: remakes the README's picture and animation from a game that the bot plays.

use std::path::{self, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::godot::{Godot, log};
use crate::project::Project;
use crate::{build, process, root};

const LIMIT: Duration = Duration::from_secs(900);

#[derive(clap::Args)]
pub struct Options {
    /// Instead, write a screenshot of every scene and menu into this folder
    #[arg(long, value_name = "FOLDER")]
    tour: Option<PathBuf>,
    /// Use the library that was built last
    #[arg(long)]
    no_build: bool,
}

pub fn run(options: &Options) -> Result<bool> {
    if let Some(folder) = &options.tour {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        return shoot("tour", path::absolute(folder)?, options.no_build).map(|()| true);
    }
    let is_magick = |name: &&str| {
        Command::new(name).arg("-version").output().is_ok_and(|it| it.stdout.starts_with(b"Version: ImageMagick"))
    };
    let magick = ["magick", "convert"].into_iter().find(is_magick).context("install ImageMagick, with WebP support")?;
    let (frames, images) = (tempfile::tempdir()?, root().join("docs/images"));
    shoot("readme", frames.path().to_owned(), options.no_build)?;
    fs::create_dir_all(&images)?;
    let convert = |arguments: &str, name: &str| {
        process::succeeds(Command::new(magick).current_dir(&frames).args(arguments.split(' ')).arg(images.join(name)))
    };
    Ok(convert("picture.png -quality 88", "arena.jpg")?
        && convert("-delay 5 -loop 0 frame_*.png -resize 640x360 -quality 75", "fight.webp")?)
}

fn shoot(set: &str, folder: PathBuf, no_build: bool) -> Result<()> {
    let has_screen =
        !cfg!(target_os = "linux") || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| env::var_os(it).is_some());
    ensure!(has_screen, "pictures need a screen: put `xvfb-run -a` before the command");
    let (godot, demo) = (Godot::find()?, Project::demo());
    build::ensure(no_build)?;
    let mut problems = demo.prepare(&godot)?;
    let mut command = godot.command(&demo);
    command.env("GODOT_EDITOR_CUSTOM_FEATURES", "autoplay");
    command.args(["--audio-driver", "Dummy", "--fixed-fps", "60", "--script", "res://autoplay/pictures.gd", "--", set]);
    command.arg(folder);
    problems.extend(log::problems(&process::capture(command, LIMIT, |_| None)?));
    // A virtual screen has no vertical sync to set.
    problems.retain(|problem| !problem.contains("V-Sync"));
    ensure!(problems.is_empty(), "{}", problems.join("\n"));
    Ok(())
}
