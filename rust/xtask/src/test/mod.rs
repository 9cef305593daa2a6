//! `cargo xtask test`.

mod art;
mod autoplay;
mod cases;
mod editor;
mod faults;
mod judge;
mod online;
mod package;
mod rust;
mod soak;
mod suite;

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::godot::{Godot, log};
use crate::project::Project;
use crate::{build, process};

const DEMO_TEST: &str = "godot_project::main_scene_runs_cleanly";
const DEMO_FRAMES: &str = "600";
/// A test that logs an error every frame is cut short at this many.
const SHOWN_PER_FAILURE: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests whose path or name contains this
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// Use the libraries that were built last, and leave out the Rust tests
    #[arg(long)]
    no_build: bool,
    /// Run only the package's tests, on this zip from `cargo xtask package`
    #[arg(long, value_name = "ZIP")]
    package: Option<PathBuf>,
    /// The seconds that one GDScript test may take
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Passed,
    Skipped(String),
    Failed(Vec<String>),
}

impl Verdict {
    fn from_problems(problems: Vec<String>) -> Self {
        match problems.is_empty() {
            true => Self::Passed,
            false => Self::Failed(problems),
        }
    }
}

struct Outcome {
    name: String,
    verdict: Verdict,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    skipped: BTreeMap<String, usize>,
}

impl Tally {
    fn add(&mut self, name: &str, verdict: Verdict) {
        match verdict {
            Verdict::Passed => self.passed += 1,
            Verdict::Skipped(reason) => *self.skipped.entry(reason).or_default() += 1,
            Verdict::Failed(problems) => {
                self.failed += 1;
                println!("FAILED {name}");
                for problem in problems.iter().take(SHOWN_PER_FAILURE) {
                    println!("    {}", problem.replace('\n', "\n    "));
                }
                if problems.len() > SHOWN_PER_FAILURE {
                    println!("    and {} more", problems.len() - SHOWN_PER_FAILURE);
                }
            }
        }
    }

    fn add_all(&mut self, outcomes: Vec<Outcome>) {
        for outcome in outcomes {
            self.add(&outcome.name, outcome.verdict);
        }
    }

    fn prepare(&mut self, godot: &Godot, project: &Project) -> Result<()> {
        let problems = project.prepare(godot)?;
        if !problems.is_empty() {
            let name = format!("import of {}", project.folder.display());
            self.add(&name, Verdict::Failed(problems));
        }
        Ok(())
    }
}

fn folder_with_spaces() -> Result<tempfile::TempDir> {
    Ok(tempfile::TempDir::with_prefix("melee kit ")?)
}

pub fn run(options: &Options) -> Result<bool> {
    let mut tally = Tally::default();
    if let Err(error) = run_all(options, &mut tally) {
        tally.add("set-up", Verdict::Failed(vec![format!("{error:#}")]));
    }
    let skipped: usize = tally.skipped.values().sum();
    let reasons = tally.skipped.iter();
    let reasons: Vec<_> = reasons.map(|(why, n)| format!(" ({n}: {why})")).collect();
    println!("{skipped} skipped{}", reasons.concat());
    println!("{} passed, {} failed", tally.passed, tally.failed);
    Ok(tally.failed == 0)
}

fn run_all(options: &Options, tally: &mut Tally) -> Result<()> {
    let filter = options.filter.as_str();
    let limit = Duration::from_secs(options.timeout);
    if let Some(zip) = &options.package {
        ensure!(package::is_wanted(filter), "no package test's name contains \"{filter}\"");
        tally.add_all(package::run(&Godot::find()?, Some(zip), filter, limit)?);
        return Ok(());
    }
    // It takes minutes on one core, so the other builds and the Rust tests go on beside it.
    let release = (!options.no_build && package::needs_release(filter)).then(|| thread::spawn(|| build::build(true)));
    if !options.no_build {
        tally.add_all(rust::run(filter)?);
    }

    if art::NAME.contains(filter) {
        tally.add(art::NAME, art::run()?);
    }

    let project = Project::tests();
    let cases = cases::find(&project.folder, filter)?;
    let faults = faults::find(filter);
    let soaks = soak::find(filter);
    let sessions = online::find(filter);
    let wants_project = !cases.is_empty() || !faults.is_empty() || !soaks.is_empty() || !sessions.is_empty();
    let wants_demo = DEMO_TEST.contains(filter);
    let games = autoplay::find(filter);
    let editor = editor::Tests::find(&project.folder, filter)?;
    if !wants_project && !wants_demo && games.is_empty() && editor.is_empty() && !package::is_wanted(filter) {
        let any_ran = tally.passed + tally.failed + tally.skipped.len() > 0;
        ensure!(any_ran, "no test's path or name contains \"{filter}\"");
        return Ok(());
    }

    let godot = Godot::find()?;
    build::ensure(options.no_build)?;
    release.map_or(Ok(()), |build| build.join().unwrap_or_else(|panic| resume_unwind(panic)))?;
    if wants_project {
        tally.prepare(&godot, &project)?;
        tally.add_all(suite::run(&godot, &project, &cases, limit)?);
        tally.add_all(faults::run(&godot, &project, &faults)?);
        tally.add_all(soak::run(&godot, &project, &soaks)?);
        tally.add_all(online::run(&godot, &project, &sessions)?);
    }
    tally.add_all(editor.run(&godot, limit)?);
    tally.add_all(package::run(&godot, None, filter, limit)?);
    let demo = Project::demo();
    if wants_demo || !games.is_empty() {
        tally.prepare(&godot, &demo)?;
        tally.add_all(autoplay::run(&godot, &demo, &games)?);
    }
    if wants_demo {
        let mut command = godot.headless(&demo, 60, &[]);
        command.args(["--quit-after", DEMO_FRAMES]);
        let run = process::capture(command, limit, |_| None)?;
        tally.add(DEMO_TEST, Verdict::from_problems(log::problems(&run)));
    }
    Ok(())
}
