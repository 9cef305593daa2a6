//! Writes the third-party notices from the crates that are linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use spdx::{Expression, Licensee, ParseMode};

use crate::platform::Platform;
use crate::process;

/// What a closed-source game may link, the preferred first. Any other licence stops the packing.
const ACCEPTED: [&str; 7] = ["Apache-2.0", "MIT", "Zlib", "BSD-2-Clause", "BSD-3-Clause", "Unicode-3.0", "MPL-2.0"];
const LICENCE_FILES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    /// None for this workspace's own.
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn text(platforms: &BTreeSet<Platform>) -> Result<String> {
    let mut list = String::new();
    // By their words, since many copies of a licence differ only in layout.
    let mut licences: BTreeMap<String, (String, Vec<String>)> = BTreeMap::new();
    let mut add = |name: &str, license: &str, home: &str, texts: Vec<String>| {
        list += &format!("{name} ({license}) {home}\n");
        for text in texts {
            let words = text.split_whitespace().collect();
            licences.entry(words).or_insert((text, Vec::new())).1.push(name.to_owned());
        }
    };
    let rust = "MIT OR Apache-2.0";
    add("Rust's standard library", rust, "https://github.com/rust-lang/rust", standard_texts(rust)?);
    for it in linked_crates(platforms)? {
        let name = format!("{} {}", it.name, it.version);
        let license = it.license.as_deref().with_context(|| format!("{name} states no licence"))?;
        let standard = standard_texts(license).with_context(|| format!("{name} cannot be shipped"))?;
        let own = it.own_texts()?;
        add(&name, license, it.repository.as_deref().unwrap_or(""), if own.is_empty() { standard } else { own });
    }

    let mut text = format!("{}\n{list}", include_str!("notices.txt.in"));
    let rule = "=".repeat(80);
    for (licence, users) in licences.values() {
        text += &format!("\n{rule}\n{}\n{rule}\n\n{}\n", users.join("\n"), licence.trim_end());
    }
    Ok(text)
}

/// Only `cargo tree` leaves out what macros and xtask use, and only `cargo metadata` has the details.
fn linked_crates(platforms: &BTreeSet<Platform>) -> Result<Vec<Crate>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Crate>,
    }

    let cargo = |arguments: &str, platform_option: &str| {
        let triples = platforms.iter().flat_map(|platform| platform.triples);
        let triples = triples.flat_map(|triple| [platform_option, triple]);
        process::output(process::cargo().args(arguments.split(' ')).args(triples))
    };
    let tree = cargo("tree --locked --package melee-godot --edges normal,no-proc-macro --prefix none", "--target")?;
    let linked: BTreeSet<Vec<_>> = tree.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata: Metadata =
        serde_json::from_str(&cargo("metadata --locked --format-version 1", "--filter-platform")?)?;
    let is_linked = |it: &Crate| linked.contains(&vec![it.name.as_str(), &format!("v{}", it.version)]);
    Ok(metadata.packages.into_iter().filter(|it| it.source.is_some() && is_linked(it)).collect())
}

impl Crate {
    fn own_texts(&self) -> Result<Vec<String>> {
        let mut files = BTreeSet::new();
        for entry in fs::read_dir(self.manifest_path.parent().context("no parent folder")?)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_uppercase();
            if entry.path().is_file() && LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
                files.insert(entry.path());
            }
        }
        files.iter().map(|file| Ok(String::from_utf8_lossy(&fs::read(file)?).replace('\r', ""))).collect()
    }
}

/// The texts of the accepted licences that satisfy an SPDX expression.
fn standard_texts(license: &str) -> Result<Vec<String>> {
    let accepted: Vec<_> = ACCEPTED.into_iter().map(Licensee::parse).collect::<Result<_, _>>()?;
    let chosen = Expression::parse_mode(license, ParseMode::LAX)?.minimized_requirements(&accepted);
    let chosen = chosen.ok().with_context(|| format!("its licence, {license}, is none of {}", ACCEPTED.join(", ")))?;
    Ok(chosen.iter().filter_map(|it| it.license.id()).map(|id| id.text().to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notices_cover_what_is_linked_and_nothing_else() -> Result<()> {
        let platforms = BTreeSet::from([Platform::host()?]);
        let text = text(&platforms)?;
        let is_listed = |name: &str| text.lines().any(|line| line.starts_with(&format!("{name} ")));
        assert!(["godot-core", "parry3d", "serde_json", "libm"].into_iter().all(is_listed));
        assert!(!["melee-core", "clap", "syn"].into_iter().any(is_listed));
        // gdext's crates have no licence file, and encoding_rs has a third one.
        assert!(text.contains("Mozilla Public License Version 2.0") && text.contains("WHATWG"));

        // The opening words speak of gdext alone.
        for it in linked_crates(&platforms)?.iter().filter(|it| it.license.as_deref() == Some("MPL-2.0")) {
            assert!(it.name.starts_with("godot"), "{}", it.name);
        }
        Ok(())
    }

    #[test]
    fn a_licence_that_would_bind_a_game_is_refused() {
        assert!(standard_texts("MIT OR GPL-3.0-only").is_ok());
        let error = standard_texts("MIT AND GPL-3.0-only").unwrap_err();
        assert!(error.to_string().contains("GPL-3.0-only"));
    }
}
