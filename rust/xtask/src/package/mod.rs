//! `cargo xtask package`.

pub mod archive;
mod cross;
mod notices;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::root;
use archive::{Libraries, VERSION};

#[derive(clap::Args)]
pub struct Options {
    /// Also build for this Rust target, such as aarch64-linux-android. May be repeated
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
    for target in cross::targets(&options.target, !options.no_host)? {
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
