//! Tests the harness: each method of `tests/harness/faults.gd` must fail, for its own reason.

use std::time::Duration;

use anyhow::Result;

use super::cases::PLAIN;
use super::suite::Batch;
use super::{Outcome, Verdict};
use crate::godot::{Godot, PHYSICS_ENGINES};
use crate::process;
use crate::project::Project;

const LIMIT: Duration = Duration::from_secs(3);
const FAULTS: [(&str, &str); 17] = [
    ("endless_await", "timed out"),
    ("endless_loop", "timed out"),
    ("false_check", "on purpose: check failed (faults.gd:"),
    ("unequal_values", "got \"1\", want 1"),
    ("distant_vectors", "within 0.5"),
    ("nan_value", "got nan"),
    ("no_check", "checked nothing"),
    ("engine_error", "ERROR: Node not found"),
    ("engine_warning", "WARNING: on purpose"),
    ("script_error_after_await", "SCRIPT ERROR"),
    ("expected_error_missing", "no error containing"),
    ("expected_error_twice", "ERROR: again"),
    ("error_then_skip", "ERROR: on purpose"),
    ("script_error_among_allowed_errors", "SCRIPT ERROR"),
    ("orphan_node", "left an orphan node"),
    ("leaked_object", "leaked at exit"),
    ("sudden_death", "the process ended"),
];

pub struct Fault {
    id: String,
    reason: &'static str,
}

pub fn find(filter: &str) -> Vec<Fault> {
    let faults =
        FAULTS.into_iter().map(|(method, reason)| Fault { id: format!("harness/faults.gd::{method}"), reason });
    faults.filter(|fault| format!("tests/{}", fault.id).contains(filter)).collect()
}

/// Each gets its own process, since a leak shows only at its exit.
pub fn run(godot: &Godot, project: &Project, faults: &[Fault]) -> Result<Vec<Outcome>> {
    let results = process::in_parallel(faults, |fault| {
        let batch = Batch { physics: PHYSICS_ENGINES[0], variant: PLAIN, ids: vec![&fault.id] };
        let outcomes = batch.run(godot, project, LIMIT)?;
        let verdicts: Vec<_> = outcomes.into_iter().map(|o| o.verdict).collect();
        let caught = verdicts
            .iter()
            .any(|verdict| matches!(verdict, Verdict::Failed(problems) if problems.concat().contains(fault.reason)));
        let problem = format!("should fail with {:?}, but: {verdicts:?}", fault.reason);
        Ok(Outcome {
            name: fault.id.clone(),
            verdict: Verdict::from_problems(Vec::from_iter((!caught).then_some(problem))),
        })
    });
    results.into_iter().collect()
}
