//! Runs the Rust tests of the core and of xtask.

use std::time::Duration;

use anyhow::Result;

use super::{Outcome, Verdict};
use crate::process::{self, Captured};

/// Renewed by every line that cargo prints.
const LIMIT: Duration = Duration::from_secs(600);

pub fn run(filter: &str) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for package in ["melee-core", "xtask"] {
        let mut command = process::cargo();
        command.args(["test", "--no-fail-fast", "--package", package]);
        command.args(["--", "--color=never", filter]);
        let run = process::capture(command, LIMIT, |_| Some(LIMIT))?;
        outcomes.extend(read(package, &run));
    }
    Ok(outcomes)
}

fn read(package: &str, run: &Captured) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let mut explained = false;
    for line in &run.lines {
        let parts = line.strip_prefix("test ");
        let Some((name, result)) = parts.and_then(|rest| rest.split_once(" ... ")) else {
            continue;
        };
        let verdict = if result == "ok" {
            Verdict::Passed
        } else if result.starts_with("ignored") {
            Verdict::Skipped("ignored Rust test".into())
        } else {
            explained = true;
            Verdict::Failed(vec![failure_output(name, &run.lines)])
        };
        let name = format!("{package}::{name}");
        outcomes.push(Outcome { name, verdict });
    }
    if !run.exit.success() && !explained {
        outcomes.push(Outcome {
            name: format!("cargo test --package {package}"),
            verdict: Verdict::Failed(vec![run.lines.join("\n"), run.exit.to_string()]),
        });
    }
    outcomes
}

fn failure_output(name: &str, lines: &[String]) -> String {
    let head = format!("---- {name} stdout ----");
    let section = lines.iter().skip_while(|line| **line != head).skip(1);
    let section = section.take_while(|line| !line.starts_with("---- ") && *line != "failures:");
    let section: Vec<_> = section.map(String::as_str).collect();
    section.join("\n").trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Exit;

    fn verdicts(output: &str) -> Vec<Verdict> {
        let run = Captured { lines: output.lines().map(String::from).collect(), exit: Exit::TimedOut(LIMIT) };
        read("p", &run).into_iter().map(|o| o.verdict).collect()
    }

    #[test]
    fn each_test_is_counted_and_a_failure_keeps_its_output() {
        let output = "test a ... ok\ntest b ... FAILED\n\nfailures:\n\n---- b stdout ----\n\
                      boom\n\nfailures:\n    b\n\ntest result: FAILED. 1 passed; 1 failed";
        let failed = Verdict::Failed(vec!["boom".into()]);
        assert_eq!(verdicts(output), [Verdict::Passed, failed]);
    }

    #[test]
    fn a_run_that_fails_outside_any_test_is_a_failure() {
        let verdicts = verdicts("test a ... ok");
        assert!(matches!(verdicts[..], [_, Verdict::Failed(_)]));
    }
}
