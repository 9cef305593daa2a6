//! Plays the online fights with the release library, over lines of several round trips, and prints their figures.

use anyhow::Result;
use clap::ValueEnum;

use super::Common;
use crate::godot::Godot;
use crate::online::{BRAWL, CROWD, LANES, Record, Session, Transport};
use crate::relay::Line;

const JITTER: u32 = 20;
const LOSS: f64 = 0.05;
/// Of the brawl and the crowd.
const SECONDS: u32 = 10;

#[derive(clap::Args)]
#[group(id = "net-options")]
pub struct Options {
    /// Measure online play instead, between real processes and beside a MultiplayerSynchronizer
    #[arg(long, conflicts_with_all = ["work", "sizes", "rounds"])]
    pub net: bool,
    /// In milliseconds
    #[arg(long, requires = "net", value_delimiter = ',', default_value = "0,80,150,250", value_parser = clap::value_parser!(u32).range(..=1000))]
    round_trips: Vec<u32>,
    /// Play only these
    #[arg(long, requires = "net", value_delimiter = ',')]
    parts: Vec<Part>,
    /// How long the lanes are played. Each second gives about five hits and six defences
    #[arg(long, requires = "net", default_value_t = 30, value_parser = clap::value_parser!(u32).range(5..=3600))]
    seconds: u32,
    /// Another seed gives other faults of the line, and other presses
    #[arg(long, requires = "net", default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Presses, hits, defences and corrections
    Lanes,
    /// The download with 4 players and 30 enemies
    Brawl,
    /// The server's tick with 32 players and 200 enemies
    Crowd,
    /// The lanes and the brawl with a MultiplayerSynchronizer
    Baseline,
}

/// The value that a share of them are at most.
fn quantile(values: &[f64], share: f64) -> Option<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values.get((values.len().checked_sub(1)? as f64 * share).round() as usize).copied()
}

/// What one set-up did on one line.
#[derive(Default)]
struct Row {
    lanes: Record,
    brawl: Record,
    crowd: Record,
}

impl Row {
    fn all(&self, list: impl Fn(&Record) -> Vec<String>) -> Vec<String> {
        [&self.lanes, &self.brawl, &self.crowd].into_iter().flat_map(list).collect()
    }

    fn cells(&self, offline: &Self, is_plain: bool) -> String {
        let Self { lanes, brawl, crowd } = self;
        let against = |own: &[f64], offline: &[f64], share| quantile(own, share).zip(quantile(offline, share));
        let cells = [
            against(&lanes.answers, &offline.lanes.answers, 1.0).map(|(own, offline)| format!("{own} ({offline})")),
            Some(lanes.confirmed_hits()).filter(|it| it.of > 0).map(|it| it.to_string()),
            Some(lanes.honoured_defences()).filter(|it| it.of > 0).map(|it| it.to_string()),
            // No hit is told to the baseline's clients.
            (!is_plain).then(|| self.all(Record::doubles).len().to_string()),
            Some(self.all(Record::disagreements).len().to_string()),
            quantile(&lanes.corrections, 0.99).map(|metres| format!("{:.2}", metres * 100.0)),
            brawl.downloads.iter().max().map(|bytes| format!("{:.1}", *bytes as f64 / 1000.0 / f64::from(SECONDS))),
            against(&crowd.ticks, &offline.crowd.ticks, 0.5)
                .map(|(own, offline)| format!("{:.2} ({own:.1} / {offline:.1})", own / offline)),
            Some(lanes.late_ticks.to_string()),
        ];
        cells.map(|cell| cell.unwrap_or("-".into())).join(" | ")
    }
}

impl Options {
    fn wants(&self, part: Part) -> bool {
        self.parts.is_empty() || self.parts.contains(&part)
    }

    fn play(&self, session: &Session) -> Result<Row> {
        let is_offline = matches!(session.transport, Transport::Offline);
        let play = |part, fight, seconds, is_needed: bool| match is_needed && self.wants(part) {
            true => session.play(fight, seconds),
            false => Ok(Record::default()),
        };
        Ok(Row {
            lanes: play(Part::Lanes, LANES, if is_offline { SECONDS } else { self.seconds }, true)?,
            brawl: play(Part::Brawl, BRAWL, SECONDS, !is_offline)?,
            crowd: play(Part::Crowd, CROWD, SECONDS, !session.is_plain)?,
        })
    }

    pub(super) fn run(&self, common: &Common) -> Result<bool> {
        let godot = &Godot::find()?;
        let (project, mut problems) = common.prepare(godot)?;
        println!(
            "| Round trip, ms | Physics | Set-up | Ticks to answer (offline) | Seen hits confirmed | Defences honoured \
             | Doubled | Disagree | Correction, cm | Download, kB/s | Server's tick (ms / offline) | Late ticks |\n{}|",
            "|---".repeat(12)
        );
        for physics in common.engines() {
            let (project, folder, seed) = (&project, "res://net", self.seed);
            let session =
                Session { godot, project, folder, physics, transport: Transport::Offline, is_plain: false, seed };
            let offline = self.play(&session)?;
            problems.extend(offline.all(|it| it.problems.clone()));
            for &round_trip in &self.round_trips {
                let transport = Transport::Enet(Line { round_trip, jitter: JITTER, loss: LOSS, seed });
                for is_plain in [false, true].into_iter().filter(|it| !it || self.wants(Part::Baseline)) {
                    let row = self.play(&Session { transport, is_plain, ..session })?;
                    let name = if is_plain { "Synchronizer" } else { "CombatNetwork" };
                    println!("| {round_trip} | {physics} | {name} | {} |", row.cells(&offline, is_plain));
                    problems.extend(row.all(|it| it.problems.clone()));
                    problems.extend(
                        row.all(|it| [it.doubles(), it.disagreements()].concat()).into_iter().filter(|_| !is_plain),
                    );
                }
            }
        }
        problems.iter().for_each(|problem| eprintln!("{problem}"));
        Ok(problems.is_empty())
    }
}
