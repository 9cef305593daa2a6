//! `cargo xtask lint`.

mod circles;
mod names;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use walkdir::WalkDir;

use crate::godot::{Godot, log};
use crate::project::Project;
use crate::{build, process, python, root};

#[derive(clap::Args)]
pub struct Options {
    /// Check only this language
    language: Option<Language>,
    /// Use the library that was built last for the GDScript type check
    #[arg(long)]
    no_build: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Language {
    Rust,
    Gdscript,
    Python,
    Markdown,
}

pub fn run(options: &Options) -> Result<bool> {
    let wants = |language| options.language.is_none_or(|only| only == language);
    let mut results = Vec::new();
    if wants(Language::Rust) {
        results.push(("rustfmt", cargo("fmt --all --check")));
        let clippy = "clippy --quiet --workspace --all-targets -- -D warnings";
        results.push(("clippy", cargo(clippy)));
        results.push(("import order in the core", check_imports("rust/core/src")));
        results.push(("import order in the extension", check_imports("rust/godot/src")));
        results.push(("the naming of types", check_names()));
    }
    if wants(Language::Gdscript) {
        let scripts = sources(&["addons", "godot_project", "tests", "tools"], "gd")?;
        results.push(("gdlint", tool("gdlint", &[], &scripts)));
        results.push(("gdformat", tool("gdformat", &["--check"], &scripts)));
        results.push(("GDScript types", check_types(options.no_build)));
    }
    if wants(Language::Python) {
        let files = sources(&["tools"], "py")?;
        results.push(("ruff check", tool("ruff", &["check"], &files)));
        results.push(("ruff format", tool("ruff", &["format", "--check"], &files)));
        results.push(("mypy", tool("mypy", &["--strict"], &files)));
    }
    if wants(Language::Markdown) {
        results.push(("the manual's site", crate::manual::build(false)));
    }

    let mut clean = true;
    for (name, result) in results {
        clean &= matches!(result, Ok(true));
        match result {
            Ok(true) => println!("lint: {name} is clean"),
            Ok(false) => println!("lint: {name} FAILED"),
            Err(error) => println!("lint: {name} FAILED: {error:#}"),
        }
    }
    Ok(clean)
}

fn cargo(arguments: &str) -> Result<bool> {
    process::succeeds(process::cargo().args(arguments.split(' ')))
}

fn check_imports(sources: &str) -> Result<bool> {
    let circles = circles::find(&root().join(sources))?;
    circles.iter().for_each(|circle| println!("{sources} imports in a circle: {circle}"));
    Ok(circles.is_empty())
}

fn check_names() -> Result<bool> {
    let shared = names::find_shared(&sources(&["rust/core/src", "rust/godot/src"], "rs")?)?;
    shared.iter().for_each(|name| println!("{name}. Rename all but one."));
    Ok(shared.is_empty())
}

fn tool(name: &str, arguments: &[&str], files: &[PathBuf]) -> Result<bool> {
    if files.is_empty() {
        return Ok(true);
    }
    let mut command = Command::new(python::tool("lint", name)?);
    process::succeeds(command.current_dir(root()).args(arguments).args(files))
}

/// Paths from the repository's top. Links are not followed, so each file comes once.
fn sources(folders: &[&str], extension: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let folders = folders.iter().map(|folder| root().join(folder));
    for folder in folders.filter(|folder| folder.exists()) {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "third_party"
        }) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|found| found == extension) {
                files.push(path.strip_prefix(root())?.to_owned());
            }
        }
    }
    Ok(files)
}

/// Compiles the GDScript outside `tests/` in the test project, which sees it through links.
fn check_types(no_build: bool) -> Result<bool> {
    let godot = Godot::find()?;
    build::ensure(no_build)?;
    let project = Project::tests();
    let mut problems = project.prepare(&godot)?;

    let mut command = godot.headless(&project, 60, &["lint"]);
    command.args(["--script", "res://harness/check_types.gd", "--"]);
    for script in sources(&["addons", "godot_project", "tools"], "gd")? {
        let inner = script.strip_prefix("godot_project").unwrap_or(&script);
        let path = match project.folder.join(inner).exists() {
            true => format!("res://{}", inner.display()),
            false => root().join(&script).display().to_string(),
        };
        command.arg(path.replace('\\', "/"));
    }
    let run = process::capture(command, Duration::from_secs(120), |_| None)?;
    problems.extend(log::problems(&run));
    for problem in &problems {
        println!("{problem}");
    }
    Ok(problems.is_empty())
}
