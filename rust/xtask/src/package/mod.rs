//! `cargo xtask package`.

pub mod archive;
mod cross;
mod inspect;
mod notices;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::root;
use archive::{Libraries, VERSION};

#[derive(clap::Args)]
pub struct Options {
    /// Build for Windows, macOS, and Linux on x86_64 and arm64
    #[arg(long)]
    all: bool,
    /// Also build for this Rust target, such as wasm32-unknown-emscripten. May be repeated
    #[arg(long, value_name = "TRIPLE")]
    target: Vec<String>,
    /// Also take the libraries of these packages, which other machines made
    #[arg(long, value_name = "ZIP", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Build nothing for this machine's own platform
    #[arg(long)]
    no_host: bool,
}

pub fn run(options: &Options) -> Result<bool> {
    let mut libraries = Libraries::new();
    for package in &options.merge {
        libraries.extend(archive::read_libraries(package)?);
    }
    let desktops = cross::DESKTOPS.into_iter().filter(|_| options.all);
    let triples = Vec::from_iter(options.target.iter().map(String::as_str).chain(desktops));
    for target in cross::targets(&triples, !options.no_host)? {
        for &flavour in target.platform.flavours() {
            eprintln!("Building {}", target.platform.library(flavour));
            libraries.insert((target.platform, flavour), target.build(flavour)?);
        }
    }
    ensure!(!libraries.is_empty(), "there is nothing to pack: give --no-host a --target or a --merge");

    let path = root().join("dist").join(format!("melee_kit-{VERSION}.zip"));
    archive::write(&libraries, &path)?;
    let platforms: Vec<_> = archive::platforms(&libraries).iter().map(ToString::to_string).collect();
    let megabytes = fs::metadata(&path)?.len() as f64 / 1e6;
    println!("{}: {megabytes:.1} MB, for {}", path.display(), platforms.join(", "));
    Ok(true)
}
