//! `cargo xtask bench`.

mod accuracy;
mod speed;

use anyhow::Result;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Bench {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    speed: speed::Options,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Compare the trace and four usual methods with an oracle, on every attack clip
    Accuracy(accuracy::Options),
}

impl Bench {
    pub fn run(&self) -> Result<bool> {
        match &self.other {
            Some(Other::Accuracy(options)) => accuracy::run(options),
            None => speed::run(&self.speed),
        }
    }
}
