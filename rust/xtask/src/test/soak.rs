//! A short soak on each physics engine, and one with faults that its judge must catch.

use anyhow::Result;

use super::{Outcome, Verdict};
use crate::godot::{Godot, PHYSICS_ENGINES};
use crate::process;
use crate::project::Project;
use crate::soak::Soak;

const SHORT: Soak = Soak { physics: PHYSICS_ENGINES[0], online: false, seed: 1, rounds: 12, seconds: 5.0, fault: "" };

pub struct Trial {
    name: &'static str,
    soak: Soak,
    /// What the judge must say. With none, it must find nothing.
    faults: &'static [&'static str],
}

const TRIALS: [Trial; 5] = [
    Trial { name: "tests/soak::a_minute_online", soak: Soak { online: true, ..SHORT }, faults: &[] },
    Trial { name: "tests/soak::a_minute_on_jolt", soak: SHORT, faults: &[] },
    Trial {
        name: "tests/soak::a_minute_on_godot_physics",
        soak: Soak { physics: PHYSICS_ENGINES[1], seed: 2, ..SHORT },
        faults: &[],
    },
    Trial {
        name: "tests/soak::errors_leaks_and_the_stuck_are_caught",
        soak: Soak { rounds: 4, seconds: 0.5, fault: "many", ..SHORT },
        faults: &["on purpose", "objects grew", "engine KiB grew", "is stuck", "cannot walk", "cannot attack"],
    },
    Trial {
        name: "tests/soak::a_leak_in_rust_is_caught",
        soak: Soak { rounds: 4, seconds: 0.5, fault: "rust", ..SHORT },
        faults: &["resident KiB grew"],
    },
];

pub fn find(filter: &str) -> Vec<Trial> {
    let can_run = |trial: &Trial| cfg!(target_os = "linux") || trial.soak.fault != "rust";
    TRIALS.into_iter().filter(|trial| trial.name.contains(filter) && can_run(trial)).collect()
}

pub fn run(godot: &Godot, project: &Project, trials: &[Trial]) -> Result<Vec<Outcome>> {
    let judge = |trial: &Trial| {
        let found = trial.soak.run(godot, project, |_| ())?.problems;
        let missed = trial.faults.iter().filter(|fault| !found.iter().any(|problem| problem.contains(**fault)));
        let missed = missed.map(|fault| format!("should fail with {fault:?}, but: {found:?}")).collect();
        let problems = if trial.faults.is_empty() { found } else { missed };
        Ok(Outcome { name: trial.name.to_owned(), verdict: Verdict::from_problems(problems) })
    };
    process::in_parallel(trials, judge).into_iter().collect()
}
