//! Builds the extension and puts it where the `.gdextension` file looks.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::platform::{Flavour, Platform};
use crate::{addon, process};

const JSON: &str = "--message-format=json-render-diagnostics";

/// Builds the editor's library or, with `no_build`, checks that there is one.
pub fn ensure(no_build: bool) -> Result<()> {
    if !no_build {
        return build(false);
    }
    let library = library(Flavour::Editor)?;
    ensure!(library.exists(), "{} is missing: run `cargo xtask build`, or leave out --no-build", library.display());
    Ok(())
}

pub fn build(release: bool) -> Result<()> {
    let flavour = if release { Flavour::Release } else { Flavour::Editor };
    let mut cargo = process::cargo();
    cargo.arg("build").args(release.then_some("--release"));
    let (built, library) = (compile(cargo, Platform::host()?, flavour, &[])?, library(flavour)?);
    install(&built, &library).with_context(|| format!("cannot write {}", library.display()))
}

/// Finishes a `cargo build` or a `cargo rustc`, and returns where that put the library.
pub fn compile(mut cargo: Command, platform: Platform, flavour: Flavour, rustc_args: &[String]) -> Result<PathBuf> {
    cargo.args(["--package", "melee-godot", JSON]);
    // The editor's are the default, which shares a build with plain cargo.
    if flavour != Flavour::Editor {
        cargo.args(["--no-default-features", "--features", platform.features(flavour)]);
    }
    cargo.args((!rustc_args.is_empty()).then_some("--")).args(rustc_args);
    artifact(cargo, platform.file_name())
}

/// Builds the benchmark's own extension, and returns where that is.
pub fn bare_trace() -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo.args(["build", "--release", "--package", "bare-trace", JSON]);
    artifact(cargo, &format!("{DLL_PREFIX}bare_trace{DLL_SUFFIX}"))
}

fn artifact(mut cargo: Command, file_name: &str) -> Result<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        filenames: Vec<PathBuf>,
    }

    process::output(&mut cargo)
        .context("the extension does not compile")?
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
        .flat_map(|artifact| artifact.filenames)
        .find(|path| path.ends_with(file_name))
        .with_context(|| format!("cargo built no {file_name}"))
}

pub fn library(flavour: Flavour) -> Result<PathBuf> {
    Ok(addon().join(Platform::host()?.library(flavour)))
}

/// Replaces by rename, because writing into a loaded library crashes whoever has it loaded.
fn install(built: &Path, library: &Path) -> Result<()> {
    if fs::read(library).ok() == Some(fs::read(built)?) {
        return Ok(());
    }
    let folder = library.parent().context("no parent folder")?;
    fs::create_dir_all(folder)?;
    let staged = library.with_extension(format!("{}.new", std::process::id()));
    fs::copy(built, &staged)?;
    if cfg!(windows) && library.exists() {
        // Windows lets a loaded library be moved, but not replaced or deleted. A later build clears it away.
        fs::rename(library, staged.with_extension("old"))?;
        let files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
        files.filter(|path| path.extension() == Some("old".as_ref())).for_each(|old| drop(fs::remove_file(old)));
    }
    Ok(fs::rename(staged, library)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::read_to_string;

    #[test]
    fn install_leaves_the_open_library_untouched() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (built, library) = (folder.path().join("built"), folder.path().join("bin/lib"));
        fs::write(&built, "old")?;
        install(&built, &library)?;
        let loaded = fs::File::open(&library)?;
        fs::write(&built, "new")?;
        install(&built, &library)?;
        assert_eq!(read_to_string(loaded)?, "old");
        assert_eq!(fs::read_to_string(library)?, "new");
        Ok(())
    }
}
