//! Turns one test's part of the log into a verdict.

use serde::Deserialize;

use super::Verdict;
use crate::godot::log;

/// A line from `tests/harness/report.gd`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Begin(String),
    End(String),
    Fail(String),
    Skip(String),
    Expect(Vec<String>),
    Unchecked(bool),
    AllowErrors(bool),
}

impl Event {
    pub fn parse(line: &str) -> Option<Self> {
        serde_json::from_str(line.strip_prefix("@@")?).ok()
    }
}

/// `cut_short` says why the test never reached its end, if it didn't.
pub fn judge(lines: &[String], cut_short: Option<String>) -> Verdict {
    let mut problems = Vec::from_iter(cut_short);
    let (mut expected, mut output) = (Vec::new(), Vec::new());
    let (mut skipped, mut unchecked, mut errors_allowed) = (None, false, false);
    for line in lines {
        match Event::parse(line) {
            Some(Event::Fail(text)) => problems.push(text),
            Some(Event::Skip(reason)) => skipped = Some(reason),
            Some(Event::Expect(parts)) => expected.push(parts),
            Some(Event::Unchecked(flag)) => unchecked = flag,
            Some(Event::AllowErrors(flag)) => errors_allowed = flag,
            Some(Event::Begin(_) | Event::End(_)) => {}
            None => output.push(line.clone()),
        }
    }

    let mut complaints = log::complaints(&output);
    for parts in expected {
        let found = complaints.iter().position(|complaint| {
            complaint.is_plain_error() && parts.iter().all(|part| complaint.message.contains(part))
        });
        match found {
            Some(index) => drop(complaints.remove(index)),
            None if skipped.is_some() => {}
            None => problems.push(format!("no error containing {parts:?} was logged")),
        }
    }
    complaints.retain(|complaint| !(errors_allowed && complaint.is_plain_error()));
    problems.splice(..0, complaints.into_iter().map(|complaint| complaint.text));

    if !problems.is_empty() {
        let printed = output
            .iter()
            .filter(|line| !line.is_empty() && !problems.iter().take(50).any(|p| p.contains(line.as_str())));
        let printed: Vec<_> = printed.take(60).map(|line| format!("| {line}")).collect();
        problems.extend((!printed.is_empty()).then(|| printed.join("\n")));
        Verdict::Failed(problems)
    } else if let Some(reason) = skipped {
        Verdict::Skipped(reason)
    } else if unchecked {
        Verdict::Failed(vec!["the test checked nothing".into()])
    } else {
        Verdict::Passed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(log: &str) -> bool {
        let lines: Vec<_> = log.lines().map(String::from).collect();
        judge(&lines, None) == Verdict::Passed
    }

    #[test]
    fn a_panic_fails_even_when_its_text_is_expected() {
        for panic in [
            "ERROR: [panic src/lib.rs:1]\n  boom\n   at: step (src/lib.rs:1)",
            "thread 'main' panicked at src/lib.rs:1:1:\nboom",
        ] {
            assert!(!passes(panic));
            assert!(!passes(&format!("@@{{\"expect\":[\"boom\"]}}\n{panic}")));
        }
    }

    #[test]
    fn allowing_errors_excuses_only_plain_errors() {
        let allow = |log| passes(&format!("@@{{\"allow_errors\":true}}\n{log}"));
        assert!(allow("ERROR: one\n   at: f (a.gd:1)\nERROR: two"));
        assert!(!allow("ERROR: [panic src/lib.rs:1]\n  boom\n   at: step (src/lib.rs:1)"));
        assert!(!allow("ERROR: one\nthread 'main' panicked at src/lib.rs:1:1:\nboom"));
        assert!(!allow("ERROR: call failed\n  Reason: function panicked: boom\n   at: f (a.rs:1)"));
        assert!(!allow("SCRIPT ERROR: boom"));
        assert!(!allow("WARNING: boom"));
        assert!(!allow("handle_crash: Program crashed with signal 11"));
    }

    #[test]
    fn an_expectation_is_met_only_by_the_message_of_a_plain_error() {
        let expect = |log| passes(&format!("@@{{\"expect\":[\"boom\"]}}\n{log}"));
        assert!(expect("ERROR: boom\n   at: f (a.gd:1)"));
        assert!(!expect("ERROR: other\n   at: boom (a.gd:1)"));
        assert!(!expect("SCRIPT ERROR: boom\n   at: f (a.gd:1)"));
        assert!(!expect("WARNING: boom\n   at: f (a.gd:1)"));
    }
}
