//! Runs the art generator's Python tests, which count as one.

use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::Verdict;
use crate::{process, root};

pub const NAME: &str = "tools/art/test_art.py";
const LIMIT: Duration = Duration::from_secs(300);

pub fn run() -> Result<Verdict> {
    let is_recent = |python: &&str| {
        let probe = ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"];
        let output = Command::new(python).args(probe).output();
        output.is_ok_and(|output| output.status.success())
    };
    let Some(python) = ["python3", "python"].into_iter().find(is_recent) else {
        return Ok(Verdict::Skipped("Python 3.11 is not on PATH".into()));
    };
    let mut command = Command::new(python);
    command.current_dir(root()).args(["-m", "unittest", NAME]);
    let run = process::capture(command, LIMIT, |_| None)?;
    Ok(match run.exit.success() {
        true => Verdict::Passed,
        false => Verdict::Failed(vec![run.lines.join("\n"), run.exit.to_string()]),
    })
}
