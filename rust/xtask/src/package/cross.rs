//! Builds the optimised libraries of a package, for this platform or another.

use std::fs;

use anyhow::{Context, Result};
use fat_macho::FatWriter;

use super::inspect;
use crate::build;
use crate::platform::{Flavour, Platform, WEB};
use crate::toolchain::{Toolchain, host_triple};

/// What `--all` builds.
pub const DESKTOPS: [&str; 4] =
    ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "x86_64-pc-windows-gnullvm", "aarch64-apple-darwin"];

pub struct Target {
    pub platform: Platform,
    /// One for each architecture.
    toolchains: Vec<Toolchain>,
    /// It is linked as this machine's own programs are, and may need a system as new.
    is_native: bool,
}

/// Looks for every tool first, because each library takes minutes.
pub fn targets(triples: &[&str], with_host: bool) -> Result<Vec<Target>> {
    let host = host_triple()?;
    let mut targets: Vec<Target> = Vec::new();
    for (triple, is_host) in triples.iter().map(|it| (*it, false)).chain(with_host.then_some((host.as_str(), true))) {
        let platform = Platform::of(triple)?;
        if targets.iter().any(|target| target.platform == platform) {
            continue;
        }
        let triples = if platform.triples.len() > 1 { platform.triples } else { &[triple] };
        let is_native = is_host && triples.len() == 1;
        let toolchains = triples.iter().map(|it| if is_native { Ok(Toolchain::default()) } else { Toolchain::of(it) });
        targets.push(Target { platform, toolchains: toolchains.collect::<Result<_>>()?, is_native });
    }
    Ok(targets)
}

impl Target {
    pub fn build(&self, flavour: Flavour) -> Result<Vec<u8>> {
        let mut slices = Vec::new();
        for mut toolchain in self.toolchains.iter().cloned() {
            if self.platform.triples == [WEB] {
                toolchain = toolchain.for_godot_on_the_web(flavour == Flavour::Threads);
            }
            let mut cargo = toolchain.cargo("rustc");
            toolchain.rustc_args.push("-Cstrip=symbols".into());
            cargo.args(["--release", "--locked"]);
            let slice = fs::read(build::compile(cargo, self.platform, flavour, &toolchain.rustc_args)?)?;
            let name = self.platform.library(flavour);
            eprintln!("{name} needs {}", inspect::check(&slice, self.platform, self.is_native).context(name.clone())?);
            slices.push(slice);
        }
        if slices.len() == 1 {
            return Ok(slices.concat());
        }
        let (mut universal, mut bytes) = (FatWriter::new(), Vec::new());
        slices.into_iter().try_for_each(|slice| universal.add(slice))?;
        universal.write_to(&mut bytes)?;
        Ok(bytes)
    }
}
