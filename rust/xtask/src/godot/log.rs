//! Finds the complaints in Godot's output. Its exit code alone says little: it carries on after
//! errors and panics, and exits with 0 after leaks.

use crate::process::Captured;

const TAIL_LINES: usize = 5;
const HEADS: [&str; 7] =
    ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:", "USER ERROR:", "USER WARNING:", "handle_crash:"];

/// An error, warning or panic.
pub struct Complaint {
    pub message: String,
    /// The message with the source locations that follow it.
    pub text: String,
}

impl Complaint {
    /// Whether it is an ordinary error, which a test may expect.
    pub fn is_plain_error(&self) -> bool {
        self.message.starts_with("ERROR:") && !is_panic(&self.message)
    }
}

fn is_panic(text: &str) -> bool {
    ["[panic", "panicked"].iter().any(|s| text.contains(s))
}

fn is_head(line: &str) -> bool {
    HEADS.iter().any(|head| line.starts_with(head)) || (is_panic(line) && !is_indented(line))
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

pub fn complaints(lines: &[String]) -> Vec<Complaint> {
    let groups = lines.chunk_by(|_, next| !is_head(next));
    groups
        .filter(|group| is_head(&group[0]))
        .map(|group| {
            let is_location = |line: &String| line.trim_start().starts_with("at: ");
            let length = group.iter().position(is_location).unwrap_or(group.len());
            let (message, rest) = group.split_at(length);
            let locations = rest.iter().take_while(|line| is_indented(line)).count();
            Complaint { message: message.join("\n"), text: group[..length + locations].join("\n") }
        })
        .collect()
}

/// Everything that went wrong in a run that should have been clean.
pub fn problems(run: &Captured) -> Vec<String> {
    let complaints = complaints(&run.lines).into_iter();
    let mut problems: Vec<_> = complaints.map(|complaint| complaint.text).collect();
    if !run.exit.success() {
        // Godot gives some reasons for quitting, such as a missing main scene, as plain text.
        let tail = &run.lines[run.lines.len().saturating_sub(TAIL_LINES)..];
        problems.push(format!("{}, after:\n{}", run.exit, tail.join("\n")));
    }
    problems
}
