//! `cargo xtask api`.

use std::time::Duration;

use anyhow::Result;

use crate::godot::{Godot, log};
use crate::project::Project;
use crate::{build, process};

pub fn record(no_build: bool) -> Result<bool> {
    let godot = Godot::find()?;
    build::ensure(no_build)?;
    let project = Project::tests();
    let mut problems = project.prepare(&godot)?;
    let mut command = godot.headless(&project, 60, &[]);
    command.args(["--script", "res://api/record.gd", "--", env!("CARGO_PKG_VERSION")]);
    problems.extend(log::problems(&process::capture(command, Duration::from_secs(60), |_| None)?));
    for problem in &problems {
        println!("{problem}");
    }
    Ok(problems.is_empty())
}
