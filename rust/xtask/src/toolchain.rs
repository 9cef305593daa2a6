//! What it takes to compile and link for a Rust target on this machine. Whatever is missing is installed or named.

use std::env::consts::OS;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::platform::WEB;
use crate::{process, python, root};

/// The oldest Android that Godot exports to.
const ANDROID_API: u32 = 24;
/// The oldest that Godot's own Linux builds run on.
pub const GLIBC: &str = "2.28";
/// Godot's web templates are built without exceptions, and load an extension as a side module.
const WEB_FLAGS: &str = "-Cpanic=abort -Zdefault-visibility=hidden -Zlink-native-libraries=no";
const WEB_THREAD_FLAGS: &str = "-Clink-args=-pthread -Ctarget-feature=+atomics";

#[derive(Clone, Default)]
pub struct Toolchain {
    /// A program that stands in for cargo, and links with Zig.
    zigbuild: Option<PathBuf>,
    cargo_args: Vec<String>,
    env: Vec<(String, OsString)>,
    /// For the last crate alone.
    pub rustc_args: Vec<String>,
}

pub fn host_triple() -> Result<String> {
    rustc(&["--print", "host-tuple"])
}

fn rustc(arguments: &[&str]) -> Result<String> {
    process::output(Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into())).args(arguments))
}

fn runs(program: &str, arguments: &[&str]) -> bool {
    Command::new(program).args(arguments).output().is_ok_and(|output| output.status.success())
}

/// Fails unless a program runs, with how to get it.
pub fn require(program: &str, cure: &str) -> Result<()> {
    ensure!(runs(program, &["--version"]), "{program} is not on PATH: {cure}");
    Ok(())
}

impl Toolchain {
    /// The default one builds for this machine, and shares `target/release` with `cargo xtask build --release`.
    pub fn of(triple: &str) -> Result<Self> {
        let needs = [("-ios", "macos"), ("msvc", "windows")].into_iter().find(|(part, _)| triple.contains(part));
        if let Some((_, os)) = needs {
            ensure!(OS == os, "{triple} links only on {os}: run `cargo xtask package` there, and --merge its zip");
        }
        let mut it = Self::default();
        let mut target = triple.to_owned();
        if triple == WEB {
            require("emcc", "install Emscripten 4")?;
        } else if triple.contains("android") {
            let ndk = env::var_os("ANDROID_NDK_HOME").context("set ANDROID_NDK_HOME to the Android NDK's folder")?;
            it.rustc_args.push(format!("-Clinker={}", android_linker(Path::new(&ndk), triple)?.display()));
            // Newer devices have 16 KB pages, and older NDKs align to 4 KB.
            it.rustc_args.push("-Clink-arg=-Wl,-z,max-page-size=16384".into());
        } else if triple.contains("darwin") {
            it.link_for_macos()?;
        } else if needs.is_none() {
            it.zigbuild = Some(zig_tool("cargo-zigbuild")?);
            it.env.push(("CARGO_ZIGBUILD_PYTHON_PATH".into(), zig_tool("python")?.into()));
            target += &if triple.contains("linux") { format!(".{GLIBC}") } else { String::new() };
        }
        it.cargo_args.extend(["--target".into(), target]);
        it.find_standard_library(triple)?;
        Ok(it)
    }

    /// The same, for a side module of Godot's web template.
    pub fn for_godot_on_the_web(mut self, has_threads: bool) -> Self {
        self.env.push((
            "RUSTFLAGS".into(),
            format!("{WEB_FLAGS} {}", if has_threads { WEB_THREAD_FLAGS } else { "" }).into(),
        ));
        self.cargo_args.retain(|it| it != "-Zbuild-std");
        self.cargo_args.extend(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="].map(String::from));
        self.rustc_args.push("-Clink-args=-sSIDE_MODULE=2".into());
        // With threads, gdext looks every method up in one function, which Binaryen's optimiser takes very long over.
        self.rustc_args.extend(has_threads.then(|| "-Clink-arg=-O1".into()));
        self
    }

    /// The web's has to be built with the web's flags. Any other is built only if it cannot be fetched.
    fn find_standard_library(&mut self, triple: &str) -> Result<()> {
        let ready = rustc(&["--print", "target-libdir", "--target", triple])?;
        let source = Path::new(&rustc(&["--print", "sysroot"])?).join("lib/rustlib/src/rust/library");
        if triple != WEB
            && (Path::new(&ready).exists() || !source.exists() && runs("rustup", &["target", "add", triple]))
        {
            return Ok(());
        }
        let cure = if triple == WEB { "component add rust-src".into() } else { format!("target add {triple}") };
        ensure!(
            source.exists() || runs("rustup", &["component", "add", "rust-src"]),
            "Rust has no standard library for {triple}: run `rustup {cure}`, or put its source in {}",
            source.display()
        );
        self.env.push(("RUSTC_BOOTSTRAP".into(), "1".into()));
        self.cargo_args.push("-Zbuild-std".into());
        Ok(())
    }

    /// Zig signs only for arm64, so Rust's own linker is given Zig's list of the system's symbols.
    fn link_for_macos(&mut self) -> Result<()> {
        if OS == "macos" {
            self.rustc_args.push("-Clink-arg=-Wl,-adhoc_codesign".into());
            return Ok(());
        }
        let zig = process::output(
            Command::new(zig_tool("python")?).args(["-c", "import ziglang; print(ziglang.__path__[0])"]),
        )?;
        let sdk = root().join("target/macos-sdk");
        fs::create_dir_all(sdk.join("usr/lib"))?;
        // It has a variant of arm64 that the linker does not know, in the place of the plain one.
        let symbols =
            fs::read_to_string(Path::new(&zig).join("lib/libc/darwin/libSystem.tbd"))?.replace("arm64e.x1-", "arm64-");
        // Rust asks for all four, and uses only the first.
        for name in ["System", "c", "m", "iconv"] {
            fs::write(sdk.join(format!("usr/lib/lib{name}.tbd")), &symbols)?;
        }
        self.env.push(("SDKROOT".into(), sdk.into()));
        let arguments = [
            "-Clinker=rust-lld",
            "-Clink-arg=-adhoc_codesign",
            "-Clink-arg=-install_name",
            "-Clink-arg=@rpath/libmelee_kit.dylib",
        ];
        self.rustc_args.extend(arguments.map(String::from));
        Ok(())
    }

    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = self.zigbuild.as_ref().map_or_else(process::cargo, Command::new);
        cargo.current_dir(root()).arg(subcommand).args(&self.cargo_args).envs(self.env.iter().cloned());
        cargo
    }
}

fn zig_tool(name: &str) -> Result<PathBuf> {
    python::tool("zig", name)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_that_cannot_link_here_is_refused_before_any_build() {
        let foreign = if cfg!(windows) { "aarch64-apple-ios" } else { "x86_64-pc-windows-msvc" };
        let error = Toolchain::of(foreign).err().unwrap().to_string();
        assert!(error.contains(foreign) && error.contains("--merge"), "{error}");
    }

    #[test]
    fn a_folder_that_is_no_ndk_names_the_variable() {
        let error = android_linker(Path::new("no ndk"), "aarch64-linux-android").unwrap_err().to_string();
        assert!(error.contains("aarch64-linux-android24-clang") && error.contains("ANDROID_NDK_HOME"), "{error}");
    }
}
