//! Runs GDScript tests: one Godot process for each physics engine and variant.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::cases::{Case, VARIANTS, Variant};
use super::judge::{Event, judge};
use super::{Outcome, Verdict};
use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::process::{self, Captured};
use crate::project::Project;

/// For Godot to start, and to quit.
const ENGINE_LIMIT: Duration = Duration::from_secs(60);

pub struct Batch<'a> {
    pub physics: &'a str,
    pub variant: Variant,
    pub ids: Vec<&'a str>,
}

pub fn run(godot: &Godot, project: &Project, cases: &[Case], limit: Duration) -> Result<Vec<Outcome>> {
    let mut batches = Vec::new();
    for variant in VARIANTS {
        let cases = cases.iter().filter(|case| case.variants.contains(&variant));
        let ids: Vec<_> = cases.map(|case| case.id.as_str()).collect();
        batches.extend(PHYSICS_ENGINES.map(|physics| Batch { physics, variant, ids: ids.clone() }));
    }
    let results = process::in_parallel(&batches, |batch| batch.run(godot, project, limit));
    let results: Vec<_> = results.into_iter().collect::<Result<_>>()?;
    Ok(results.into_iter().flatten().collect())
}

impl Batch<'_> {
    /// After a test that crashes or hangs the engine, the rest run in a new process.
    pub fn run(&self, godot: &Godot, project: &Project, limit: Duration) -> Result<Vec<Outcome>> {
        self.run_with(limit, || {
            let mut command = godot.headless(project, self.variant.fps, &[self.physics, self.variant.name]);
            command.args(["--script", "res://harness/runner.gd"]);
            command
        })
    }

    /// `runner` makes the command that starts a runner script.
    pub fn run_with(&self, limit: Duration, runner: impl Fn() -> Command) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let mut left = &self.ids[..];
        while !left.is_empty() {
            let list = tempfile::NamedTempFile::new()?.into_temp_path();
            fs::write(&list, left.join("\n"))?;
            let mut command = runner();
            command.arg("--").arg(&list);
            let run = process::capture(command, ENGINE_LIMIT, |line| match Event::parse(line)? {
                Event::Begin(_) => Some(limit),
                Event::End(_) => Some(ENGINE_LIMIT),
                _ => None,
            })?;
            match self.read(run, &mut outcomes) {
                0 => {
                    let problem = format!("Godot started none of {} tests", left.len());
                    outcomes.push(self.outcome("runner", Verdict::Failed(vec![problem])));
                    break;
                }
                begun => left = &left[begun..],
            }
        }
        Ok(outcomes)
    }

    /// Returns how many tests began.
    fn read(&self, run: Captured, outcomes: &mut Vec<Outcome>) -> usize {
        let mut begun = 0;
        let mut outside = Vec::new();
        let mut current: Option<(String, Vec<String>)> = None;
        for line in run.lines {
            match (Event::parse(&line), &mut current) {
                (Some(Event::Begin(id)), _) => {
                    begun += 1;
                    current = Some((id, Vec::new()));
                }
                (Some(Event::End(id)), Some((_, lines))) => {
                    outcomes.push(self.outcome(&id, judge(lines, None)));
                    current = None;
                }
                (_, Some((_, lines))) => lines.push(line),
                (_, None) => outside.push(line),
            }
        }

        let complaints = log::complaints(&outside).into_iter();
        let mut problems: Vec<_> = complaints.map(|complaint| complaint.text).collect();
        if let Some((id, lines)) = current {
            outcomes.push(self.outcome(&id, judge(&lines, Some(run.exit.to_string()))));
        } else if !run.exit.success() {
            problems.push(run.exit.to_string());
        }
        if !problems.is_empty() {
            outcomes.push(self.outcome("engine start or exit", Verdict::Failed(problems)));
        }
        begun
    }

    fn outcome(&self, id: &str, verdict: Verdict) -> Outcome {
        let name = format!("{id} [{}, {}]", self.physics, self.variant.name);
        Outcome { name, verdict }
    }
}
