//! `cargo xtask demo --online`: two windows, with a relay between them.

use anyhow::Result;

use crate::godot::Godot;
use crate::project::Project;
use crate::relay::{Line, Relay, free_port};
use crate::{process, root};

const WINDOW: [u32; 2] = [960, 540];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Level {
    Coop,
    Duel,
}

#[derive(clap::Args)]
#[group(id = "online-options")]
pub struct Options {
    /// Open a host's window and a guest's
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, default_missing_value = "coop", conflicts_with_all = ["autoplay", "character"])]
    pub online: Option<Level>,
    /// The guest's round trip, in milliseconds
    #[arg(long, requires = "online", default_value_t = 150, value_parser = clap::value_parser!(u32).range(..=2000))]
    lag: u32,
    /// By how many milliseconds that varies
    #[arg(long, requires = "online", default_value_t = 20, value_parser = clap::value_parser!(u32).range(..=500))]
    jitter: u32,
    /// The percentage of packets that is lost
    #[arg(long, requires = "online", default_value_t = 5, value_parser = clap::value_parser!(u8).range(..=90))]
    loss: u8,
}

impl Options {
    pub fn run(&self, godot: &Godot, demo: &Project, godot_args: &[String]) -> Result<bool> {
        let line = Line { round_trip: self.lag, jitter: self.jitter, loss: f64::from(self.loss) / 100.0, seed: 1 };
        let port = free_port()?;
        let relay = Relay::start(port, line)?;
        let level = if matches!(self.online, Some(Level::Duel)) { "versus" } else { "coop" };
        let ended = process::in_parallel(&[(0, level, port), (WINDOW[0], "", relay.port)], |(left, level, port)| {
            let mut command = godot.command(demo);
            command.args([
                "--resolution",
                &format!("{}x{}", WINDOW[0], WINDOW[1]),
                "--position",
                &format!("{left},60"),
            ]);
            // Two that start at once would spoil each other's shader cache.
            command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, root().join(format!("target/window-{left}")))));
            command.args(godot_args).args(["res://demo/online/game.tscn", "--"]);
            process::succeeds(command.args([format!("--host={level}"), format!("--address=127.0.0.1:{port}")]))
        });
        Ok(ended.into_iter().collect::<Result<Vec<_>>>()?.into_iter().all(|is_clean| is_clean))
    }
}
