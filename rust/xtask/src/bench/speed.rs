//! Runs `tests/bench/speed` with the release library, and prints its medians and their ratios.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use super::Common;
use crate::godot::{Godot, log};
use crate::project::Project;
use crate::{build, process};

/// Between two measurements.
const LIMIT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub struct Options {
    /// Run only these
    #[arg(long, value_delimiter = ',')]
    work: Vec<Work>,
    /// How many rigs, in detection, battle and detail
    #[arg(long, value_delimiter = ',', default_value = "100,1000", value_parser = clap::value_parser!(u32).range(1..=5000))]
    sizes: Vec<u32>,
    /// How often the contenders take turns
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=99))]
    rounds: u32,
}

const SNAPSHOT_FIGHTERS: u32 = 8;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Work {
    /// A weapon under the user's own player, against a GDScript sweep
    Detection,
    /// Ready enemies, against knights that only animate and slide; and how the cost of each grows with the size
    Battle,
    /// The battle with detail levels
    Detail,
    /// Spawning the ready enemy, against its model alone
    Spawn,
    /// The first enemy of a kind seeing a target, against a later one
    FirstEnemy,
    /// Saving and restoring a fight, against one step of it
    Snapshot,
}

impl Work {
    fn script(self) -> &'static str {
        match self {
            Self::Detection => "detection",
            Self::Battle => "battle",
            Self::Detail => "detail",
            Self::Spawn => "spawn",
            Self::FirstEnemy => "first_enemy",
            Self::Snapshot => "snapshot",
        }
    }

    fn sizes(self, asked: &[u32]) -> &[u32] {
        match self {
            Self::Detection | Self::Battle | Self::Detail => asked,
            Self::Spawn | Self::FirstEnemy => &[1],
            Self::Snapshot => &[SNAPSHOT_FIGHTERS],
        }
    }

    fn compare(self, size: u32, figures: &Figures) -> Result<Row> {
        let get = |name| figures.median(name);
        let battle = || -> Result<_> {
            let [hits, kit, baseline] = [get("kit hits")?, get("kit memory")?, get("baseline memory")?];
            Ok(format!("{hits:.2} hits each; {kit:.0} KiB each against {baseline:.0}"))
        };
        let floor = |rival| Ok::<_, anyhow::Error>(format!("the floor is {:.2}", get("floor")? / get(rival)?));
        let (title, kit, rival, notes) = match self {
            Self::Detection => {
                let [area, kit, sweep, bare] = [get("area")?, get("kit hits")?, get("sweep hits")?, get("floor hits")?];
                ensure!(bare == sweep, "the bare trace landed {bare:.2} hits a swing, and the sweep {sweep:.2}");
                let notes =
                    format!("{kit:.2} hits a swing against {sweep:.2}; an Area3D takes {area:.2}; {}", floor("sweep")?);
                ("Detection / the GDScript sweep", "kit", "sweep", notes)
            }
            Self::Battle => ("Ready enemies / knights that animate and slide", "kit", "baseline", battle()?),
            Self::Detail => {
                ("The same with detail levels", "kit", "baseline", format!("{}; {}", battle()?, floor("baseline")?))
            }
            Self::Spawn => ("Spawning the ready enemy / its model alone", "enemy", "model", floor("model")?),
            Self::FirstEnemy => ("The first enemy sees a target / a later one", "first", "later", String::new()),
            Self::Snapshot => {
                ("Saving and restoring / one step", "snapshot", "step", format!("{:.2} hits each", get("hits")?))
            }
        };
        Ok(Row { title, size, cost: get(kit)?, against: get(rival)?, notes })
    }
}

/// A line from `tests/bench/speed/main.gd`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Figure { row: String, value: f64 },
    Done,
}

/// All that one process measured, by name.
#[derive(Default)]
struct Figures(BTreeMap<String, Vec<f64>>);

impl Figures {
    fn median(&self, name: &str) -> Result<f64> {
        let mut values = self.0.get(name).with_context(|| format!("nothing was measured as \"{name}\""))?.clone();
        values.sort_by(f64::total_cmp);
        Ok(values[(values.len() - 1) / 2].midpoint(values[values.len() / 2]))
    }
}

/// Two times in milliseconds, whose ratio is the result.
struct Row {
    title: &'static str,
    size: u32,
    cost: f64,
    against: f64,
    notes: String,
}

/// A battle's usual milliseconds for each fighter. The fastest ticks would not do, since the more rounds there are
/// and the shorter a tick is, the likelier it is to be left undisturbed once.
struct Share {
    size: u32,
    kit: f64,
    knights: f64,
}

impl Share {
    fn of(size: u32, figures: &Figures) -> Result<Self> {
        let each = |name| Ok::<_, anyhow::Error>(figures.median(name)? / f64::from(size));
        Ok(Self { size, kit: each("kit round")?, knights: each("baseline round")? })
    }
}

impl Row {
    /// The cost of each fighter in the largest of some battles, against that in the smallest.
    fn growth(battles: &[Share]) -> Option<Self> {
        let (small, large) = (battles.iter().min_by_key(|it| it.size)?, battles.iter().max_by_key(|it| it.size)?);
        let (cost, against, knights) = (large.kit, small.kit, large.knights / small.knights);
        let title = "Each ready enemy / each in a smaller battle";
        let notes = format!("against {}; the knights' own is {knights:.2}", small.size);
        (small.size < large.size).then_some(Self { title, size: large.size, cost, against, notes })
    }

    fn print(&self, physics: &str) {
        let Self { title, size, cost, against, notes } = self;
        println!("| {title} | {physics} | {size} | {cost:.3} | {against:.3} | {:.2} | {notes} |", cost / against);
    }
}

pub(super) fn run(options: &Options, common: &Common) -> Result<bool> {
    let godot = Godot::find()?;
    let (project, mut problems) = common.prepare(&godot)?;
    let works = if options.work.is_empty() { Work::value_variants() } else { &options.work };
    if works.contains(&Work::Detection) {
        offer_bare_trace(&project)?;
    }
    println!("| Work | Physics | Fighters | Milliseconds | Against | Ratio | Notes |\n{}|", "|---".repeat(7));
    // One at a time, so that they do not take each other's processor.
    for &work in works {
        for physics in common.engines() {
            let mut battles = Vec::new();
            for &size in work.sizes(&options.sizes) {
                // A process each, so that no memory that one has freed hides what the next takes.
                let mut command = godot.headless(&project, 60, &[physics]);
                command.args(["--script", "res://speed/main.gd", "--", work.script()]);
                command.args([size, options.rounds].map(|number| number.to_string()));
                let figures =
                    measure(command, &mut problems).with_context(|| format!("{} on {physics}", work.script()))?;
                work.compare(size, &figures)?.print(physics);
                battles.extend((work == Work::Battle).then(|| Share::of(size, &figures)).transpose()?);
            }
            Row::growth(&battles).inspect(|row| row.print(physics));
        }
    }
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    Ok(problems.is_empty())
}

/// Writes the manifest that `bare_trace.gd` loads, where no import finds it.
fn offer_bare_trace(project: &Project) -> Result<()> {
    let library = serde_json::to_string(&build::bare_trace()?)?;
    let configuration = "entry_symbol = \"gdext_rust_init\"\ncompatibility_minimum = 4.6";
    let manifest = format!("[configuration]\n{configuration}\n[libraries]\neditor = {library}\n");
    Ok(fs::write(project.folder.join(".godot/bare_trace.gdextension"), manifest)?)
}

fn measure(command: Command, problems: &mut Vec<String>) -> Result<Figures> {
    let (mut figures, mut done) = (Figures::default(), false);
    let captured = process::capture(command, LIMIT, |line| {
        match serde_json::from_str(line.strip_prefix("@@")?).ok()? {
            Event::Figure { row, value } => figures.0.entry(row).or_default().push(value),
            Event::Done => done = true,
        }
        Some(LIMIT)
    })?;
    problems.extend(log::problems(&captured));
    ensure!(done, "it did not finish:\n{}", problems.join("\n"));
    Ok(figures)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn growth_compares_the_cost_of_each_fighter_and_needs_two_sizes() {
        let battle = |size, cost: f64| {
            let rounds = [("kit round", cost), ("baseline round", cost * 2.0)];
            let figures = rounds.map(|(name, usual)| (name.to_owned(), vec![usual * 9.0, usual, usual / 2.0]));
            Share::of(size, &Figures(figures.into())).unwrap()
        };
        let growth = Row::growth(&[battle(1000, 60.0), battle(100, 4.0)]).unwrap();
        assert_eq!((growth.size, growth.cost, growth.against), (1000, 0.06, 0.04));
        assert_eq!(growth.notes, "against 100; the knights' own is 1.50");
        assert!(Row::growth(&[battle(100, 4.0)]).is_none());
    }
}
