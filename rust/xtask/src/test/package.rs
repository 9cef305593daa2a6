//! Installs a package as a user would: in a new project outside the checkout, in a path with spaces.

use std::env::consts::{EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Outcome, Verdict};
use crate::godot::{Godot, log};
use crate::package::archive::{self, Libraries};
use crate::platform::{Flavour, Platform};
use crate::process::{self, Captured};
use crate::project::Project;
use crate::{build, root};

type Test = fn(&Install) -> Result<Verdict>;

const TESTS: [(&str, Test); 4] = [
    ("tests/package::the_unzipped_addon_lands_a_hit", lands_a_hit),
    ("tests/package::a_release_export_lands_a_hit", |install| export_lands_a_hit(install, "release")),
    ("tests/package::a_debug_export_lands_a_hit", |install| export_lands_a_hit(install, "debug")),
    ("tests/package::the_editor_has_its_panel_and_help_pages", editor_works),
];
const FOREIGN_TEST: &str = "tests/package::a_package_for_another_platform_says_so";
/// What the project's scripts print when all is well.
const PROOF: &str = "The package works";
/// Debian's release template logs this on freeing a `BoneAttachment3D`, with no extension loaded too.
const DEBIAN_ERROR: &str = "Signal: 'skeleton_updated', callable: ''";

struct Install<'a> {
    godot: &'a Godot,
    project: Project,
    folder: &'a Path,
    limit: Duration,
}

pub fn needs_release(filter: &str) -> bool {
    TESTS.iter().any(|(name, _)| name.contains(filter) && name.contains("export"))
}

pub fn is_wanted(filter: &str) -> bool {
    TESTS.iter().any(|(name, _)| name.contains(filter)) || FOREIGN_TEST.contains(filter)
}

/// Without a `package`, it packs one from the libraries that were built last.
pub fn run(godot: &Godot, package: Option<&Path>, filter: &str, limit: Duration) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    if FOREIGN_TEST.contains(filter) {
        outcomes.push(Outcome { name: FOREIGN_TEST.into(), verdict: foreign_package_says_so(godot, limit)? });
    }
    let tests: Vec<_> = TESTS.into_iter().filter(|(name, _)| name.contains(filter)).collect();
    if tests.is_empty() {
        return Ok(outcomes);
    }

    let folder = super::folder_with_spaces()?;
    let (folder, own) = (folder.path(), folder.path().join("own package.zip"));
    if package.is_none() {
        let host = Platform::host()?;
        let flavours = if needs_release(filter) { host.flavours() } else { &[Flavour::Editor] };
        let read = |&flavour: &Flavour| {
            let bytes = fs::read(build::library(flavour)?)
                .context("run `cargo xtask build --release`, or leave out --no-build");
            anyhow::Ok(((host, flavour), bytes?))
        };
        archive::write(&flavours.iter().map(read).collect::<Result<_>>()?, &own)?;
    }
    let project = unzip(package.unwrap_or(&own), folder)?;
    let problems = project.prepare(godot)?;
    if !problems.is_empty() {
        outcomes.push(Outcome { name: "import of the package".into(), verdict: Verdict::Failed(problems) });
    }
    let install = Install { godot, project, folder, limit };
    for (name, test) in tests {
        outcomes.push(Outcome { name: name.into(), verdict: test(&install)? });
    }
    Ok(outcomes)
}

fn unzip(package: &Path, folder: &Path) -> Result<Project> {
    let project = Project::package_tests(&folder.join("my project"))?;
    archive::open(package)?.extract(&project.folder)?;
    Ok(project)
}

fn lands_a_hit(install: &Install) -> Result<Verdict> {
    let game = install.godot.headless(&install.project, 60, &[]);
    Ok(Verdict::from_problems(problems_in(&install.capture(game)?)))
}

fn editor_works(install: &Install) -> Result<Verdict> {
    let mut editor = install.editor();
    editor.args(["--editor", "--", "check"]);
    Ok(Verdict::from_problems(problems_in(&install.capture(editor)?)))
}

fn export_lands_a_hit(install: &Install, kind: &str) -> Result<Verdict> {
    let platform = match OS {
        "linux" => "Linux",
        "windows" => "Windows Desktop",
        _ => return Ok(Verdict::Skipped("exports are tested on Linux and Windows".into())),
    };
    let Some(template) = install.godot.template(kind) else {
        return Ok(Verdict::Skipped("GODOT4_TEMPLATES is not set".into()));
    };
    let preset = fs::read_to_string(root().join("tests/package/export_presets.cfg.in"))?
        .replace("{platform}", platform)
        .replace("{arch}", Platform::host()?.arch)
        .replace("{template}", &template.display().to_string().replace('\\', "/"));
    fs::write(install.project.folder.join("export_presets.cfg"), preset)?;

    let folder = install.folder.join(format!("{kind} export"));
    fs::create_dir(&folder)?;
    let program = folder.join(format!("my game{EXE_SUFFIX}"));
    let mut editor = install.editor();
    editor.args([&format!("--export-{kind}"), "Game"]).arg(&program);
    let problems = log::problems(&install.capture(editor)?);
    if !problems.is_empty() {
        return Ok(Verdict::Failed(problems));
    }

    let mut game = Command::new(program);
    game.current_dir(folder).args(["--headless", "--fixed-fps", "60"]);
    let mut problems = problems_in(&install.capture(game)?);
    problems.retain(|problem| !(template.ends_with("godot-template-release") && problem.contains(DEBIAN_ERROR)));
    Ok(Verdict::from_problems(problems))
}

/// The addon's readme quotes Godot's words, and gives the cure.
fn foreign_package_says_so(godot: &Godot, limit: Duration) -> Result<Verdict> {
    const WORDS: &str = "No GDExtension library found for current OS and architecture";
    let folder = super::folder_with_spaces()?;
    let package = folder.path().join("android.zip");
    archive::write(&Libraries::from([((Platform::of("aarch64-linux-android")?, Flavour::Release), vec![])]), &package)?;
    let project = unzip(&package, folder.path())?;
    let mut editor = godot.apart(&project, folder.path());
    editor.arg("--import");
    let log = process::capture(editor, limit, |_| None)?.lines.join("\n");
    let readme = fs::read_to_string(project.folder.join("addons/melee_kit/README.md"))?;
    let silent = [log, readme].into_iter().filter(|text| !text.contains(WORDS));
    Ok(Verdict::from_problems(silent.map(|text| format!("\"{WORDS}\" is not in:\n{text}")).collect()))
}

fn problems_in(run: &Captured) -> Vec<String> {
    let mut problems = log::problems(run);
    if !run.lines.iter().any(|line| line == PROOF) {
        problems.push(format!("\"{PROOF}\" is not in:\n{}", run.lines.join("\n")));
    }
    problems
}

impl Install<'_> {
    fn editor(&self) -> Command {
        self.godot.apart(&self.project, self.folder)
    }

    fn capture(&self, command: Command) -> Result<Captured> {
        process::capture(command, self.limit, |_| None)
    }
}
