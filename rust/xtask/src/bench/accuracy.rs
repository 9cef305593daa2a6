//! Starts `tests/bench/accuracy` on each physics engine and adds up what it reports.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::project::Project;
use crate::{build, process};

/// For one swing at one rate and speed.
const RUN_LIMIT: Duration = Duration::from_secs(120);
/// Frames a second, which lets a fighter be filmed many times in each tick.
const FILM_RATE: u32 = 480;
const SHOWN_FAULTY_RUNS: usize = 20;

#[derive(clap::Args, Serialize)]
pub struct Options {
    /// Run only the swings whose name, rig/clip/limb/window, contains this
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// Physics ticks a second
    #[arg(long, value_delimiter = ',', default_value = "10,15,30,60,240")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1000))]
    rates: Vec<u32>,
    /// Playback speeds
    #[arg(long, value_delimiter = ',', default_value = "0.5,1,2,4", value_parser = speed)]
    speeds: Vec<f64>,
    /// Run on one physics engine only
    #[arg(long, value_parser = PHYSICS_ENGINES)]
    physics: Option<String>,
    /// Animate on idle frames at this frame rate, instead of on physics ticks
    #[arg(long, value_name = "FPS", value_parser = clap::value_parser!(u32).range(1..=1000))]
    idle: Option<u32>,
    /// Another seed places other targets
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// Leave out the four usual methods
    #[arg(long)]
    trace_only: bool,
    /// Use the library that was built last
    #[arg(long)]
    no_build: bool,
}

fn speed(text: &str) -> Result<f64> {
    let speed = text.parse()?;
    ensure!((0.01..=100.0).contains(&speed), "use 0.01 to 100");
    Ok(speed)
}

/// A line from `tests/bench/accuracy/main.gd`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Run(Run),
    Skip(String),
    Done(bool),
}

impl Event {
    fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line.strip_prefix("@@")?).ok()
    }
}

/// One swing at one rate and speed.
#[derive(Deserialize)]
struct Run {
    #[serde(skip)]
    physics: String,
    swing: String,
    rate: u32,
    speed: f64,
    pierced: usize,
    grazed: usize,
    cleared: usize,
    /// The trace's, then the usual methods'.
    scores: Vec<Score>,
}

#[derive(Deserialize)]
struct Score {
    method: String,
    missed_pierced: usize,
    missed_grazed: usize,
    false_hits: usize,
    doubled: usize,
    /// One line for each wrong target.
    faults: Vec<String>,
}

pub fn run(options: &Options) -> Result<bool> {
    let godot = Godot::find()?;
    build::ensure(options.no_build)?;
    let project = Project::tests();
    let mut problems = project.prepare(&godot)?;
    let engines: Vec<_> =
        PHYSICS_ENGINES.into_iter().filter(|name| options.physics.as_ref().is_none_or(|only| only == name)).collect();

    let started = Instant::now();
    let parts = [("rigs", options.idle.unwrap_or(60)), ("fighters", FILM_RATE)];
    let jobs: Vec<_> = parts.iter().flat_map(|part| engines.iter().map(move |physics| (*physics, *part))).collect();
    let logs = process::in_parallel(&jobs, |&(physics, (part, frame_rate))| {
        let mut command = godot.headless(&project, frame_rate, &[physics]);
        command.args(["--script", "res://bench/accuracy/main.gd", "--"]);
        command.arg(serde_json::to_string(options)?).arg(part);
        let mut rig = String::new();
        process::capture(command, RUN_LIMIT, |line| {
            if let Event::Run(run) = Event::parse(line)?
                && let Some((name, _)) = run.swing.split_once('/')
                && name != rig
            {
                eprintln!("{physics}: {name}");
                rig = name.to_owned();
            }
            Some(RUN_LIMIT)
        })
    });

    let (mut runs, mut skipped) = (Vec::new(), BTreeSet::new());
    for ((physics, _), captured) in jobs.iter().zip(logs) {
        let captured = captured?;
        problems.extend(log::problems(&captured));
        let mut done = false;
        for event in captured.lines.iter().filter_map(|line| Event::parse(line)) {
            match event {
                Event::Run(run) => runs.push(Run { physics: physics.to_string(), ..run }),
                Event::Skip(reason) => drop(skipped.insert(reason)),
                Event::Done(flag) => done = flag,
            }
        }
        problems.extend((!done).then(|| format!("the run on {physics} did not finish")));
    }
    for reason in skipped {
        println!("Skipped {reason}");
    }
    for problem in problems.iter().take(SHOWN_FAULTY_RUNS) {
        println!("{problem}");
    }
    if runs.is_empty() {
        ensure!(problems.is_empty(), "no swing ran");
        bail!("no swing's name contains \"{}\"", options.filter);
    }

    print_tables(options, &runs);
    let exact = print_verdict(options, &runs, started.elapsed());
    ensure!(problems.is_empty(), "the engine's log is not clean");
    Ok(exact)
}

fn print_tables(options: &Options, runs: &[Run]) {
    let (fighters, rigs): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.swing.starts_with("fighter/"));
    let (clashes, rigs): (Vec<_>, Vec<_>) = rigs.into_iter().partition(|run| run.swing.starts_with("clash/"));
    for (title, runs) in
        [("Fighters", &fighters), ("Clashes", &clashes), ("All clips", &rigs)].into_iter().filter(|it| !it.1.is_empty())
    {
        println!("\n{title}: % of crossed targets missed / % of cleared targets hit");
        print_table(options, runs, |cell| {
            let missed = percent(cell, |run, score| {
                let missed = score.missed_pierced + score.missed_grazed;
                (missed, run.pierced + run.grazed)
            });
            let false_hits = percent(cell, |run, score| (score.false_hits, run.cleared));
            format!("{missed} / {false_hits}")
        });
    }

    let is_easy = |run: &&Run| run.speed == 1.0 && run.swing.ends_with("/whole");
    let easy: Vec<_> = rigs.into_iter().filter(is_easy).collect();
    if !easy.is_empty() {
        println!("\nWhole clips at speed 1: % of pierced targets missed");
        print_table(options, &easy, |cell| percent(cell, |run, score| (score.missed_pierced, run.pierced)));
    }
}

/// The runs at one rate, each with one method's score.
type Cell<'a> = [(&'a Run, &'a Score)];

fn print_table(options: &Options, runs: &[&Run], show: impl Fn(&Cell) -> String) {
    let heads = options.rates.iter().map(|rate| format!(" {rate} Hz |"));
    println!("\n| Method |{}", heads.collect::<String>());
    println!("|---|{}", "---|".repeat(options.rates.len()));
    for (index, score) in runs[0].scores.iter().enumerate() {
        print!("| {} |", score.method);
        for rate in &options.rates {
            let runs = runs.iter().filter(|run| run.rate == *rate);
            let cell: Vec<_> = runs.map(|run| (*run, &run.scores[index])).collect();
            print!(" {} |", show(&cell));
        }
        println!();
    }
}

/// Shows "0" only for none at all.
fn percent(cell: &Cell, count: impl Fn(&Run, &Score) -> (usize, usize)) -> String {
    let counts = cell.iter().map(|(run, score)| count(run, score));
    match counts.fold((0, 0), |sum, next| (sum.0 + next.0, sum.1 + next.1)) {
        (_, 0) => "-".into(),
        (0, _) => "0".into(),
        (part, whole) if part * 1000 < whole => "<0.1".into(),
        (part, whole) => format!("{:.1}", 100.0 * part as f64 / whole as f64),
    }
}

/// Returns whether the trace made no mistake.
fn print_verdict(options: &Options, runs: &[Run], took: Duration) -> bool {
    let is_faulty = |run: &&Run| !run.scores[0].faults.is_empty();
    let faulty: Vec<_> = runs.iter().filter(is_faulty).collect();
    let idle = options.idle.map(|fps| format!(" --idle {fps}"));
    for run in faulty.iter().take(SHOWN_FAULTY_RUNS) {
        println!(
            "\ncargo xtask bench accuracy {} --physics {} --rates {} --speeds {} --seed {}{}",
            run.swing,
            run.physics,
            run.rate,
            run.speed,
            options.seed,
            idle.as_deref().unwrap_or("")
        );
        for fault in &run.scores[0].faults {
            println!("    {fault}");
        }
    }

    let total = |count: fn(&Run) -> usize| runs.iter().map(count).sum::<usize>();
    let swings: BTreeSet<_> = runs.iter().map(|run| &run.swing).collect();
    println!(
        "\n{} swings in {} runs ({} faulty), {} targets crossed and {} cleared, {} s",
        swings.len(),
        runs.len(),
        faulty.len(),
        total(|run| run.pierced + run.grazed),
        total(|run| run.cleared),
        took.as_secs()
    );
    println!(
        "Melee Kit: {} missed, {} false, {} doubled",
        total(|run| run.scores[0].missed_pierced + run.scores[0].missed_grazed),
        total(|run| run.scores[0].false_hits),
        total(|run| run.scores[0].doubled)
    );
    faulty.is_empty()
}
