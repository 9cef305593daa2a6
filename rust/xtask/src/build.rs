//! Builds the extension and puts it where the `.gdextension` file looks.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::{process, root};

/// Builds the debug library or, with `no_build`, checks that there is one.
pub fn ensure(no_build: bool) -> Result<()> {
    if !no_build {
        return build(false);
    }
    let library = library(false);
    ensure!(library.exists(), "{} is missing: run `cargo xtask build`, or leave out --no-build", library.display());
    Ok(())
}

pub fn build(release: bool) -> Result<()> {
    #[derive(Deserialize)]
    struct Artifact {
        filenames: Vec<PathBuf>,
    }

    let output = process::cargo()
        .args(["build", "--package", "melee-godot"])
        .arg("--message-format=json-render-diagnostics")
        .args(release.then_some(["--release", "--no-default-features"]).into_iter().flatten())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the extension does not compile");

    let library = library(release);
    let built = String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
        .flat_map(|artifact| artifact.filenames)
        .find(|path| path.file_name() == library.file_name())
        .context("cargo built no melee_kit library")?;
    install(&built, &library).with_context(|| format!("cannot write {}", library.display()))
}

fn library(release: bool) -> PathBuf {
    let arch = if ARCH == "aarch64" { "arm64" } else { ARCH };
    let profile = if release { "release" } else { "debug" };
    root().join(format!("addons/melee_kit/bin/{OS}-{arch}-{profile}/{DLL_PREFIX}melee_kit{DLL_SUFFIX}"))
}

/// Replaces by rename, because writing into a loaded library crashes whoever has it loaded.
fn install(built: &Path, library: &Path) -> Result<()> {
    if fs::read(library).ok() == Some(fs::read(built)?) {
        return Ok(());
    }
    fs::create_dir_all(library.parent().context("no parent folder")?)?;
    let staged = library.with_extension(format!("{}.new", std::process::id()));
    fs::copy(built, &staged)?;
    if cfg!(windows) && library.exists() {
        // Windows lets a loaded library be moved, but not replaced.
        fs::rename(library, library.with_extension("old"))?;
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

    #[test]
    fn the_gdextension_file_names_both_libraries() -> Result<()> {
        let addon = root().join("addons/melee_kit");
        let manifest = fs::read_to_string(addon.join("melee_kit.gdextension"))?;
        for release in [false, true] {
            let listed = |path| addon.join(path) == library(release);
            assert!(manifest.split('"').any(listed));
        }
        Ok(())
    }
}
