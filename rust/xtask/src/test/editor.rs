//! Runs `tests/editor/` inside a headless editor, in a project that is made afresh.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::cases::{self, Case, PLAIN};
use super::suite::Batch;
use super::{Outcome, Verdict};
use crate::godot::{Godot, log};
use crate::process;
use crate::project::Project;

const IMPORT_TEST: &str = "tests/editor::first_import_is_clean";
const EXPORT_TEST: &str = "tests/editor::exported_game_has_no_editor_files";

pub struct Tests {
    cases: Vec<Case>,
    wants_import: bool,
    wants_export: bool,
}

impl Tests {
    pub fn find(tests: &Path, filter: &str) -> Result<Self> {
        Ok(Self {
            cases: cases::find_in(tests, "editor", filter)?,
            wants_import: IMPORT_TEST.contains(filter),
            wants_export: EXPORT_TEST.contains(filter),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty() && !self.wants_import && !self.wants_export
    }

    pub fn run(&self, godot: &Godot, limit: Duration) -> Result<Vec<Outcome>> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let (folder, home) = (super::folder_with_spaces()?, super::folder_with_spaces()?);
        let project = Project::editor_tests(folder.path())?;
        let editor = || godot.apart(&project, home.path());
        let outcome = |name: &str, problems| Outcome { name: name.into(), verdict: Verdict::from_problems(problems) };

        let mut outcomes = vec![outcome(IMPORT_TEST, project.prepare(godot)?)];
        if self.wants_export {
            outcomes.push(outcome(EXPORT_TEST, export_problems(editor(), &home.path().join("game.zip"), limit)?));
        }
        let ids = self.cases.iter().map(|case| case.id.as_str()).collect();
        outcomes.extend(Batch { physics: "editor", variant: PLAIN, ids }.run_with(limit, || {
            let mut command = editor();
            command.arg("--editor");
            command
        })?);
        Ok(outcomes)
    }
}

fn export_problems(mut editor: Command, archive: &Path, limit: Duration) -> Result<Vec<String>> {
    editor.args(["--export-pack", "Game"]).arg(archive);
    let mut problems = log::problems(&process::capture(editor, limit, |_| None)?);
    // In a zip only the files' names are plain text.
    let bytes = fs::read(archive).unwrap_or_default();
    let names = String::from_utf8_lossy(&bytes);
    let wanted = [("melee_kit/scenes/player.tscn", true), ("melee_kit/editor/", false), (".svg", false)];
    for (name, belongs) in wanted.into_iter().filter(|(name, belongs)| names.contains(name) != *belongs) {
        problems.push(format!("the export {} {name}", if belongs { "lacks" } else { "has" }));
    }
    Ok(problems)
}
