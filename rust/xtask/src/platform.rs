//! The platforms that the `.gdextension` file lists, and where their libraries lie.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Platform {
    pub os: &'static str,
    /// Godot's name for the architecture.
    pub arch: &'static str,
    /// The Rust targets that releases are built for. Several make one universal library.
    pub triples: &'static [&'static str],
}

pub const WEB: &str = "wasm32-unknown-emscripten";

pub const PLATFORMS: [Platform; 9] = [
    Platform { os: "linux", arch: "x86_64", triples: &["x86_64-unknown-linux-gnu"] },
    Platform { os: "linux", arch: "arm64", triples: &["aarch64-unknown-linux-gnu"] },
    Platform { os: "windows", arch: "x86_64", triples: &["x86_64-pc-windows-msvc"] },
    Platform { os: "windows", arch: "arm64", triples: &["aarch64-pc-windows-msvc"] },
    Platform { os: "macos", arch: "universal", triples: &["aarch64-apple-darwin", "x86_64-apple-darwin"] },
    Platform { os: "android", arch: "arm64", triples: &["aarch64-linux-android"] },
    Platform { os: "android", arch: "x86_64", triples: &["x86_64-linux-android"] },
    Platform { os: "ios", arch: "arm64", triples: &["aarch64-apple-ios"] },
    Platform { os: "web", arch: "wasm32", triples: &[WEB] },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flavour {
    /// For the editor and the games it starts. It has the help pages.
    Editor,
    /// For exported games, debug exports too. gdext would warn them of help pages.
    Release,
    /// For web games that are exported with Thread Support. The release library is for those without.
    Threads,
}

impl Platform {
    pub fn host() -> Result<Self> {
        let arch = if ARCH == "aarch64" { "arm64" } else { ARCH };
        let found = PLATFORMS.into_iter().find(|it| it.os == OS && [arch, "universal"].contains(&it.arch));
        found.with_context(|| format!("Melee Kit has no library for {OS} on {ARCH}"))
    }

    pub fn of(triple: &str) -> Result<Self> {
        // MinGW's libraries stand in for MSVC's, and can be built on Linux.
        let usual = triple.replace("windows-gnullvm", "windows-msvc").replace("windows-gnu", "windows-msvc");
        PLATFORMS.into_iter().find(|it| it.triples.contains(&usual.as_str())).with_context(|| {
            let known: Vec<_> = PLATFORMS.iter().flat_map(|it| it.triples).copied().collect();
            format!("Melee Kit has no library for the target {triple}: choose from {}", known.join(", "))
        })
    }

    pub fn flavours(self) -> &'static [Flavour] {
        match self.os {
            "android" | "ios" => &[Flavour::Release],
            "web" => &[Flavour::Release, Flavour::Threads],
            _ => &[Flavour::Editor, Flavour::Release],
        }
    }

    pub fn file_name(self) -> &'static str {
        match self.os {
            "windows" => "melee_kit.dll",
            "macos" | "ios" => "libmelee_kit.dylib",
            "web" => "melee_kit.wasm",
            _ => "libmelee_kit.so",
        }
    }

    /// Those of the extension's crate.
    pub fn features(self, flavour: Flavour) -> &'static str {
        match (flavour, self.os) {
            (Flavour::Editor, _) => "default",
            (Flavour::Threads, _) => "web,threads",
            (Flavour::Release, "web") => "web-without-threads",
            (Flavour::Release, _) => "threads",
        }
    }

    /// From the addon's folder.
    pub fn library(self, flavour: Flavour) -> String {
        let flavour = match flavour {
            Flavour::Editor => "editor",
            Flavour::Release => "release",
            Flavour::Threads => "threads",
        };
        format!("bin/{}-{}-{flavour}/{}", self.os, self.arch, self.file_name())
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.os, self.arch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gdextension_file_names_exactly_the_platforms_libraries() -> Result<()> {
        let manifest = std::fs::read_to_string(crate::addon().join("melee_kit.gdextension"))?;
        let listed: Vec<_> = manifest.split('"').filter(|part| part.starts_with("bin/")).collect();
        let built = PLATFORMS.iter().flat_map(|it| it.flavours().iter().map(|flavour| it.library(*flavour)));
        assert_eq!(listed, built.collect::<Vec<_>>());
        Ok(())
    }

    #[test]
    fn a_target_finds_its_platform_or_the_error_lists_the_choices() -> Result<()> {
        assert_eq!(Platform::of("x86_64-pc-windows-gnu")?.to_string(), "windows x86_64");
        assert_eq!(Platform::of("x86_64-apple-darwin")?.to_string(), "macos universal");
        let error = Platform::of("wasm32-unknown-unknown").unwrap_err().to_string();
        assert!(error.contains("unknown-unknown") && error.contains("aarch64-linux-android"), "{error}");
        Ok(())
    }
}
