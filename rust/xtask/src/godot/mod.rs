//! Finds a Godot editor and starts it.

mod fetch;
pub mod log;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::project::Project;

/// The oldest Godot that loads the kit.
const NEEDED: (u32, u32) = (4, 6);
/// The feature tags that choose a physics engine in `tests/project.godot`.
pub const PHYSICS_ENGINES: [&str; 2] = ["jolt", "godot_physics"];

#[derive(Hash)]
pub struct Godot {
    program: PathBuf,
    version: String,
}

impl Godot {
    /// Tries `GODOT4_BIN`, then PATH, then a download.
    pub fn find() -> Result<Self> {
        let named = env::var_os("GODOT4_BIN").filter(|path| !path.is_empty());
        let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        Self::choose(named.map(PathBuf::from), &folders, fetch::fetch)
    }

    fn choose(named: Option<PathBuf>, folders: &[PathBuf], fetch: impl FnOnce() -> Result<PathBuf>) -> Result<Self> {
        if let Some(program) = named {
            return Self::at(&program).context("GODOT4_BIN names no usable Godot");
        }
        for name in ["godot4", "godot"] {
            let file = format!("{name}{}", env::consts::EXE_SUFFIX);
            let programs = folders.iter().map(|folder| folder.join(&file));
            for program in programs.filter(|program| program.is_file()) {
                match Self::at(&program) {
                    Ok(godot) => return Ok(godot),
                    Err(error) => eprintln!("Passing over a Godot on PATH: {error:#}"),
                }
            }
        }
        Self::at(&fetch().context("cannot fetch Godot; install it and set GODOT4_BIN")?)
    }

    fn at(program: &Path) -> Result<Self> {
        let shown = program.display();
        let output = Command::new(program).arg("--version").output();
        let output = output.with_context(|| format!("cannot run {shown}"))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let (version, number) = text
            .lines()
            .find_map(|line| Some((line.trim(), parse_version(line)?)))
            .with_context(|| format!("`{shown} --version` printed no Godot version"))?;
        ensure!(
            number >= NEEDED,
            "{shown} is Godot {version}, but the kit and its tests need {}.{} or newer",
            NEEDED.0,
            NEEDED.1
        );
        let is_bare_name = program.components().count() == 1;
        Ok(Self {
            program: match is_bare_name {
                true => program.to_owned(),
                false => path::absolute(program)?,
            },
            version: version.to_owned(),
        })
    }

    pub fn command(&self, project: &Project) -> Command {
        let mut command = Command::new(&self.program);
        command.arg("--path").arg(&project.folder);
        // With RUST_BACKTRACE set, gdext's debug build would capture a backtrace for every borrow.
        command.env("RUST_LIB_BACKTRACE", "0");
        command
    }

    /// Runs headless with `home` for the user's own, to keep clear of their editor settings and projects.
    pub fn apart(&self, project: &Project, home: &Path) -> Command {
        let mut command = self.command(project);
        command.args(["--headless", "--no-header"]);
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, home)));
        if cfg!(target_os = "macos") {
            command.env("HOME", home);
        }
        command
    }

    /// This platform's "debug" or "release" export template: the official one in the folder that
    /// `GODOT4_TEMPLATES` names, or Debian's beside the editor.
    pub fn template(&self, kind: &str) -> Option<PathBuf> {
        let Some(folder) = env::var_os("GODOT4_TEMPLATES").filter(|path| !path.is_empty()) else {
            return Some(self.program.with_file_name(format!("godot-template-{kind}"))).filter(|path| path.exists());
        };
        let arch = Platform::host().ok()?.arch;
        let name = if cfg!(windows) { format!("windows_{kind}_{arch}.exe") } else { format!("linux_{kind}.{arch}") };
        path::absolute(Path::new(&folder).join(name)).ok()
    }

    /// Runs as fast as it can with a fixed delta. The feature tags pick project settings, so
    /// that different set-ups can run in one project at once.
    pub fn headless(&self, project: &Project, fps: u32, features: &[&str]) -> Command {
        let mut command = self.command(project);
        command
            .args(["--headless", "--no-header", "--fixed-fps", &fps.to_string()])
            .env("GODOT_EDITOR_CUSTOM_FEATURES", features.join(","));
        command
    }
}

fn parse_version(line: &str) -> Option<(u32, u32)> {
    let mut parts = line.trim().split('.');
    Some((parts.next()?.parse().ok()?, parts.next()?.parse().ok()?))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use anyhow::bail;

    /// Written by a child process: a file that this one had open for writing may still be open
    /// in another test's fork, and then cannot be run.
    fn fake(folder: &Path, name: &str, version: &str) -> PathBuf {
        let program = folder.join(name);
        let script = r#"printf '#!/bin/sh\necho %s\n' "$1" >"$0" && chmod +x "$0""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).arg(&program).arg(version);
        assert!(shell.status().unwrap().success());
        program
    }

    fn no_fetch() -> Result<PathBuf> {
        bail!("should not fetch")
    }

    #[test]
    fn the_variable_wins_over_path_and_path_over_a_download() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let folders = [folder.path().to_owned()];
        let named = fake(folder.path(), "named", "4.10.stable");
        let on_path = fake(folder.path(), "godot", "4.6.3.stable.official");
        let chosen = Godot::choose(Some(named.clone()), &folders, no_fetch)?;
        assert_eq!(chosen.program, named);
        assert_eq!(Godot::choose(None, &folders, no_fetch)?.program, on_path);
        Ok(())
    }

    #[test]
    fn an_old_godot_on_path_is_passed_over() -> Result<()> {
        let folder = tempfile::tempdir()?;
        fake(folder.path(), "godot", "3.5.2.stable");
        let fetched = fake(folder.path(), "fetched", "4.6.3.stable");
        let chosen = Godot::choose(None, &[folder.path().to_owned()], || Ok(fetched.clone()))?;
        assert_eq!(chosen.program, fetched);
        Ok(())
    }

    #[test]
    fn a_bad_variable_is_an_error_that_names_the_cause() -> Result<()> {
        let folder = tempfile::tempdir()?;
        for (program, cause) in [
            (fake(folder.path(), "old", "4.5.1.stable"), "need 4.6"),
            (fake(folder.path(), "other", "hello"), "no Godot version"),
            (folder.path().join("missing"), "cannot run"),
        ] {
            let error = Godot::choose(Some(program), &[], no_fetch).err().unwrap();
            let text = format!("{error:#}");
            assert!(text.contains("GODOT4_BIN"), "{text}");
            assert!(text.contains(cause), "{text}");
        }
        Ok(())
    }
}
