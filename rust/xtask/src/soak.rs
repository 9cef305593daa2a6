//! `cargo xtask soak`: a long fight under random abuse, headless. `tests/soak/` plays it, and this judges it.

use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use crate::build;
use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::process::{self, Captured};
use crate::project::Project;

/// The real time that one round may take before the run counts as hung.
const ROUND_LIMIT: Duration = Duration::from_secs(300);
/// The frame rate, which `tests/soak/main.gd` matches with its usual tick rate.
const FPS: u32 = 30;
const SHOWN_PROBLEMS: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// Minutes of game time
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    minutes: u32,
    /// Another seed gives other events
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Run on this physics engine only
    #[arg(long, value_parser = PHYSICS_ENGINES)]
    physics: Option<String>,
    /// Abuse a server, two clients and the line between them instead
    #[arg(long)]
    online: bool,
    /// Use the library that was built last
    #[arg(long)]
    no_build: bool,
}

/// One run: rounds of abuse, each followed by a check for the stuck and a measurement.
#[derive(Clone, Copy)]
pub struct Soak {
    pub physics: &'static str,
    pub online: bool,
    pub seed: u32,
    pub rounds: u32,
    /// Seconds of game time that each round's abuse lasts.
    pub seconds: f64,
    /// A fault that the run commits on purpose, or "".
    pub fault: &'static str,
}

/// Taken after each round, when only the fighters that last the whole run are left.
#[derive(Deserialize)]
struct Sample {
    seconds: f64,
    /// Landed so far, in each world.
    hits: [u64; 2],
    objects: f64,
    /// Bytes that Godot has allocated, which leaves out Rust's.
    engine: f64,
    /// Bytes that the process has in memory. Only Linux tells.
    resident: Option<f64>,
}

struct Gauge {
    name: &'static str,
    read: fn(&Sample) -> Option<f64>,
    /// The growth that pools and allocators may still show once they are warm.
    slack: f64,
}

const GAUGES: [Gauge; 3] = [
    Gauge { name: "objects", read: |sample| Some(sample.objects), slack: 24.0 },
    Gauge { name: "engine KiB", read: |sample| Some(sample.engine / 1024.0), slack: 512.0 },
    Gauge { name: "resident KiB", read: |sample| Some(sample.resident? / 1024.0), slack: 4096.0 },
];

impl Gauge {
    /// The medians of the run's second quarter and its last. The first is the warm-up.
    fn ends(&self, samples: &[Sample]) -> Option<(f64, f64)> {
        let quarter = samples.len() / 4;
        let median = |part: &[Sample]| {
            let mut values: Vec<f64> = part.iter().filter_map(self.read).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied()
        };
        median(&samples[quarter..2 * quarter]).zip(median(&samples[samples.len() - quarter..]))
    }
}

pub struct Judgement {
    pub summary: String,
    pub problems: Vec<String>,
}

impl Soak {
    /// `watch` sees each line of the engine's output.
    pub fn run(&self, godot: &Godot, project: &Project, watch: impl Fn(&str)) -> Result<Judgement> {
        let mut command = godot.headless(project, FPS, &[self.physics]);
        command.args(["--script", if self.online { "res://soak/online.gd" } else { "res://soak/main.gd" }, "--"]);
        command.args([self.seed.to_string(), self.rounds.to_string(), self.seconds.to_string(), self.fault.into()]);
        let renew = |line: &str| {
            watch(line);
            sample_in(line).map(|_| ROUND_LIMIT)
        };
        Ok(self.judge(&process::capture(command, ROUND_LIMIT, renew)?))
    }

    fn judge(&self, run: &Captured) -> Judgement {
        let samples: Vec<Sample> = run.lines.iter().filter_map(|line| sample_in(line)).collect();
        let mut problems = log::problems(run);
        if samples.len() != self.rounds as usize {
            problems.push(format!("it ended after {} of {} rounds", samples.len(), self.rounds));
        }
        let (seconds, hits) = samples.last().map(|last| (last.seconds, last.hits)).unwrap_or_default();
        let halfway = samples.get(samples.len() / 2).map(|sample| sample.hits).unwrap_or_default();
        if hits.iter().zip(halfway).any(|(last, halfway)| *last == halfway) {
            problems.push("a world saw no hit in the second half".into());
        }
        let mut summary = format!("{:.1} minutes, {} and {} hits", seconds / 60.0, hits[0], hits[1]);
        for gauge in GAUGES {
            let Some((early, late)) = gauge.ends(&samples) else {
                summary += &format!("; {} not measured", gauge.name);
                continue;
            };
            summary += &format!("; {} {early:.0} to {late:.0}", gauge.name);
            if late - early > gauge.slack {
                problems.push(format!("{} grew from {early:.0} to {late:.0}", gauge.name));
            }
        }
        Judgement { summary, problems }
    }
}

fn sample_in(line: &str) -> Option<Sample> {
    serde_json::from_str(line.strip_prefix("sample ")?).ok()
}

pub fn run(options: &Options) -> Result<bool> {
    let (godot, project) = (Godot::find()?, Project::tests());
    build::ensure(options.no_build)?;
    let import_problems = project.prepare(&godot)?;
    import_problems.iter().for_each(|problem| eprintln!("{problem}"));
    let rounds = options.minutes.max(12);
    let seconds = f64::from(options.minutes) * 60.0 / f64::from(rounds);
    let engines = PHYSICS_ENGINES.into_iter().filter(|name| options.physics.as_ref().is_none_or(|only| only == name));
    let soaks: Vec<_> = engines
        .map(|physics| Soak { physics, online: options.online, seed: options.seed, rounds, seconds, fault: "" })
        .collect();
    let judgements =
        process::in_parallel(&soaks, |soak| soak.run(&godot, &project, |line| eprintln!("{}: {line}", soak.physics)));
    let mut passed = import_problems.is_empty();
    for (soak, judgement) in soaks.iter().zip(judgements) {
        let Judgement { summary, problems } = judgement?;
        let verdict = if problems.is_empty() { "passed".to_owned() } else { format!("{} problems", problems.len()) };
        println!("{}, seed {}: {verdict}. {summary}", soak.physics, soak.seed);
        problems.iter().take(SHOWN_PROBLEMS).for_each(|problem| println!("{problem}"));
        passed &= problems.is_empty();
    }
    Ok(passed)
}
