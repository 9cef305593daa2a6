//! `cargo xtask test-elsewhere`: the core's tests on other platforms, with a fight that was recorded on this one.

use anyhow::Result;
use clap::ValueEnum;

use crate::platform::WEB;
use crate::process;
use crate::toolchain::{Toolchain, require};

/// The folder through which `tests/fight/recordings.rs` hands its fight on.
const FOLDER: &str = "MELEE_SHARED_FIGHT";

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Place {
    /// Under Wine
    Windows,
    /// Under qemu-user
    Arm64,
    /// Under Node
    Web,
}

impl Place {
    /// Its target, the command that runs a program of that, and where to get it.
    fn set_up(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Windows => ("x86_64-pc-windows-gnullvm", "wine", "install Wine 9 or newer"),
            Self::Arm64 => (
                "aarch64-unknown-linux-gnu",
                "qemu-aarch64 -L /usr/aarch64-linux-gnu",
                "install qemu-user and libc6-arm64-cross",
            ),
            Self::Web => (WEB, "node", "install Node.js"),
        }
    }
}

pub fn run(places: &[Place]) -> Result<bool> {
    let mut runs = vec![("this machine".to_owned(), process::cargo())];
    runs[0].1.args(["test", "--package", "melee-core", "--test", "fight", "--quiet", "another_platform"]);
    for place in if places.is_empty() { Place::value_variants() } else { places } {
        let (triple, runner, cure) = place.set_up();
        require(runner.split(' ').next().unwrap_or(runner), cure)?;
        let mut cargo = Toolchain::of(triple)?.cargo("test");
        cargo.args(["--package", "melee-core", "--tests", "--no-fail-fast", "--quiet"]);
        cargo.env(format!("CARGO_TARGET_{}_RUNNER", triple.to_uppercase().replace('-', "_")), runner);
        cargo.env("WINEDEBUG", "-all").env("WINEPREFIX", crate::root().join("target/wine"));
        // The tests read files and the environment, and need more room than a page's script gets.
        cargo.env("EMCC_CFLAGS", "-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB");
        runs.push((format!("{place:?}"), cargo));
    }
    let (folder, mut passed) = (tempfile::tempdir()?, true);
    for (name, mut cargo) in runs {
        let is_clean = process::succeeds(cargo.env(FOLDER, folder.path()))?;
        println!("{name}: {}", if is_clean { "passed" } else { "FAILED" });
        passed &= is_clean;
    }
    Ok(passed)
}
