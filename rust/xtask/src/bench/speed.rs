//! Runs `tests/bench/speed` with the release library, and prints its medians and their ratios.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::project::Project;
use crate::{build, process};

/// Between two measurements.
const LIMIT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub struct Options {
    /// Run only this work
    #[arg(long, value_parser = ["detection", "battle", "hitches"])]
    work: Option<String>,
    /// How many rigs
    #[arg(long, value_delimiter = ',', default_value = "100,1000", value_parser = clap::value_parser!(u32).range(1..=5000))]
    sizes: Vec<u32>,
    /// How often the contenders take turns
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=99))]
    rounds: u32,
    /// Run on one physics engine only
    #[arg(long, value_parser = PHYSICS_ENGINES)]
    physics: Option<String>,
    /// Use the release library that was built last
    #[arg(long)]
    no_build: bool,
}

impl Options {
    fn jobs(&self) -> impl Iterator<Item = (&'static str, u32)> {
        let sized = self.sizes.iter().flat_map(|size| [("detection", *size), ("battle", *size)]);
        sized.chain([("hitches", 1)]).filter(|(work, _)| self.work.as_ref().is_none_or(|only| only == work))
    }
}

/// A line from `tests/bench/speed/main.gd`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Figure { row: String, value: f64 },
    Done,
}

#[derive(Default)]
struct Figures(BTreeMap<(String, u32, String), Vec<f64>>);

impl Figures {
    fn median(&self, work: &str, size: u32, row: &str) -> Option<f64> {
        let mut values = self.0.get(&(work.to_owned(), size, row.to_owned()))?.clone();
        values.sort_by(f64::total_cmp);
        Some(values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
    }

    fn detection(&self, size: u32) -> Option<String> {
        let get = |row: &str| self.median("detection", size, row);
        let nothing = get("nothing")?;
        let [kit, sweep, area] = [get("kit")?, get("sweep")?, get("area")?];
        let hits = format!("{:.2}, {:.2}, {:.2}", get("kit hits")?, get("sweep hits")?, get("area hits")?);
        Some(format!(
            "{size} | {nothing:.2} | {kit:.2} | {sweep:.2} | {area:.2} | {:.2} | {:.2} | {hits}",
            kit / sweep,
            kit / area
        ))
    }

    fn battle(&self, size: u32) -> Option<String> {
        let get = |row: &str| self.median("battle", size, row);
        let [baseline, full, detail] = [get("baseline")?, get("full")?, get("detail")?];
        let hits = format!("{:.2}, {:.2}", get("full hits")?, get("detail hits")?);
        let memory = format!("{:.0}, {:.0}", get("baseline memory")?, get("full memory")?);
        let each = full * 1000.0 / f64::from(size);
        Some(format!(
            "{size} | {baseline:.2} | {full:.2} | {detail:.2} | {:.2} | {:.2} | {each:.1} | {hits} | {memory}",
            full / baseline,
            detail / baseline
        ))
    }

    fn hitches(&self) -> Option<String> {
        let rows = ["first swing", "spawn", "spawn of the model alone", "first enemy", "next enemy"];
        let cells = rows.into_iter().map(|row| Some(format!("{:.2}", self.median("hitches", 1, row)?)));
        Some(cells.collect::<Option<Vec<_>>>()?.join(" | "))
    }
}

pub fn run(options: &Options) -> Result<bool> {
    let godot = Godot::find()?;
    if !options.no_build {
        build::build(true)?;
    }
    let project = Project::bench()?;
    let mut problems = project.prepare(&godot)?;
    let mut results = Vec::new();
    // One at a time, so that they do not take each other's processor.
    for physics in PHYSICS_ENGINES.into_iter().filter(|name| options.physics.as_ref().is_none_or(|only| only == name)) {
        let mut figures = Figures::default();
        for (work, size) in options.jobs() {
            // A process each, so that no memory that one has freed hides what the next takes.
            let mut command = godot.headless(&project, 60, &[physics]);
            command.args([
                "--script",
                "res://speed/main.gd",
                "--",
                work,
                &size.to_string(),
                &options.rounds.to_string(),
            ]);
            let mut done = false;
            let captured = process::capture(command, LIMIT, |line| {
                match serde_json::from_str(line.strip_prefix("@@")?).ok()? {
                    Event::Figure { row, value } => {
                        figures.0.entry((work.to_owned(), size, row)).or_default().push(value)
                    }
                    Event::Done => done = true,
                }
                Some(LIMIT)
            })?;
            problems.extend(log::problems(&captured));
            ensure!(done, "{work} did not finish on {physics}:\n{}", problems.join("\n"));
        }
        results.push((physics, figures));
    }
    let table = |title: &str, columns: &str, rows: &dyn Fn(&Figures) -> Vec<String>| {
        println!("\n{title}\n\n| Physics | {columns} |\n|---|{}", "---|".repeat(columns.split('|').count()));
        results
            .iter()
            .for_each(|(physics, figures)| rows(figures).iter().for_each(|row| println!("| {physics} | {row} |")));
    };
    let sizes = || options.sizes.iter().copied();
    table(
        "Detection: milliseconds that each method adds to a tick.",
        "Rigs | Tick without | Kit | Sweep | Area3D | Kit / sweep | Kit / Area3D | Hits a swing",
        &|figures| sizes().filter_map(|size| figures.detection(size)).collect(),
    );
    table(
        "Battle: milliseconds a tick.",
        "Fighters | Baseline | Full | Detail levels | Full / baseline | Detail / baseline | Full, µs each | Hits each | KiB each",
        &|figures| sizes().filter_map(|size| figures.battle(size)).collect(),
    );
    table(
        "Hitches: milliseconds added to one tick.",
        "First swing | Spawn | Spawn of the model alone | First enemy engages | Next enemy engages",
        &|figures| figures.hitches().into_iter().collect(),
    );
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    Ok(problems.is_empty())
}
