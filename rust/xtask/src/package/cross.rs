//! Builds the optimised libraries of a package, for this platform or another.

use std::env::consts::OS;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::platform::{Flavour, Platform};
use crate::{build, process};

/// The oldest Android that Godot 4.3 exports to.
const ANDROID_API: u32 = 21;

pub struct Target {
    pub platform: Platform,
    slices: Vec<Slice>,
}

/// One architecture of a library.
struct Slice {
    /// None for this machine's own, which shares `target/release` with `cargo xtask build --release`.
    triple: Option<String>,
    rustc_args: Vec<String>,
}

/// Looks for every tool first, because each library takes minutes.
pub fn targets(triples: &[String], with_host: bool) -> Result<Vec<Target>> {
    let host = rustc(&["--print", "host-tuple"])?;
    let mut targets: Vec<Target> = Vec::new();
    for triple in triples.iter().chain(with_host.then_some(&host)) {
        let platform = Platform::of(triple)?;
        if targets.iter().any(|target| target.platform == platform) {
            continue;
        }
        let triples = if platform.triples.len() > 1 { platform.triples } else { &[triple.as_str()] };
        let slices = triples.iter().map(|triple| Slice::new(platform, triple, &host));
        targets.push(Target { platform, slices: slices.collect::<Result<_>>()? });
    }
    Ok(targets)
}

impl Target {
    pub fn build(&self, flavour: Flavour) -> Result<Vec<u8>> {
        let built = self.slices.iter().map(|slice| slice.build(self.platform, flavour));
        let built: Vec<_> = built.collect::<Result<_>>()?;
        if let [only] = &built[..] {
            return Ok(fs::read(only)?);
        }
        let folder = tempfile::tempdir()?;
        let universal = folder.path().join(self.platform.file_name());
        let joined = process::succeeds(Command::new("lipo").arg("-create").args(built).arg("-output").arg(&universal));
        ensure!(joined?, "lipo cannot join the macOS libraries");
        Ok(fs::read(universal)?)
    }
}

impl Slice {
    fn new(platform: Platform, triple: &str, host: &str) -> Result<Self> {
        let needs = [("apple", "macos"), ("msvc", "windows")].into_iter().find(|(part, _)| triple.contains(part));
        if let Some((_, os)) = needs {
            ensure!(OS == os, "{triple} links only on {os}: run `cargo xtask package` there, and --merge its zip");
        }
        let std = rustc(&["--print", "target-libdir", "--target", triple])?;
        ensure!(Path::new(&std).exists(), "Rust lacks the target {triple}: run `rustup target add {triple}`");

        let mut rustc_args = vec!["-Cstrip=symbols".to_owned()];
        if platform.os == "android" {
            let ndk = env::var_os("ANDROID_NDK_HOME").context("set ANDROID_NDK_HOME to the Android NDK's folder")?;
            rustc_args.push(format!("-Clinker={}", android_linker(Path::new(&ndk), triple)?.display()));
            // Newer devices have 16 KB pages, and older NDKs align to 4 KB.
            rustc_args.push("-Clink-arg=-Wl,-z,max-page-size=16384".into());
        }
        Ok(Self { triple: (triple != host).then(|| triple.to_owned()), rustc_args })
    }

    fn build(&self, platform: Platform, flavour: Flavour) -> Result<PathBuf> {
        let mut cargo = build::cargo("rustc", flavour);
        cargo.args(["--release", "--locked"]);
        cargo.args(self.triple.iter().flat_map(|triple| ["--target", triple]));
        cargo.arg("--").args(&self.rustc_args);
        build::compile(cargo, platform)
    }
}

fn android_linker(ndk: &Path, triple: &str) -> Result<PathBuf> {
    let (system, suffix) = match OS {
        "windows" => (OS, ".cmd"),
        "macos" => ("darwin", ""),
        _ => (OS, ""),
    };
    let linker = ndk.join(format!("toolchains/llvm/prebuilt/{system}-x86_64/bin/{triple}{ANDROID_API}-clang{suffix}"));
    ensure!(linker.exists(), "{} is missing: set ANDROID_NDK_HOME to the Android NDK's folder", linker.display());
    Ok(linker)
}

fn rustc(arguments: &[&str]) -> Result<String> {
    process::output(Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())).args(arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_that_cannot_link_here_is_refused_before_any_build() {
        let foreign = if cfg!(windows) { "aarch64-apple-darwin" } else { "x86_64-pc-windows-msvc" };
        let error = targets(&[foreign.into()], true).err().unwrap().to_string();
        assert!(error.contains(foreign) && error.contains("--merge"), "{error}");
    }

    #[test]
    fn a_folder_that_is_no_ndk_names_the_variable() {
        let error = android_linker(Path::new("no ndk"), "aarch64-linux-android").unwrap_err().to_string();
        assert!(error.contains("aarch64-linux-android21-clang") && error.contains("ANDROID_NDK_HOME"), "{error}");
    }
}
