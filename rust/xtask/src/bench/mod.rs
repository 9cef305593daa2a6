//! `cargo xtask bench`.

mod accuracy;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Bench {
    /// Compare the trace and four usual methods with an oracle, on every attack clip
    Accuracy(accuracy::Options),
}

impl Bench {
    pub fn run(&self) -> Result<bool> {
        match self {
            Self::Accuracy(options) => accuracy::run(options),
        }
    }
}
