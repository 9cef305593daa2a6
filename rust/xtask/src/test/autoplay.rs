//! Has the bot play the demo's levels.

use anyhow::Result;

use super::{Outcome, Verdict};
use crate::autoplay::{self, JOLT, Scene};
use crate::godot::{Godot, PHYSICS_ENGINES, log};
use crate::process;
use crate::project::Project;

pub struct Game {
    name: String,
    scene: Scene,
    idle: bool,
    engine: &'static str,
}

/// Each with whether the bot stands still.
const LONG_GAMES: [(&str, Scene, bool); 3] = [
    ("bot_wins_the_arena", Scene::Arena, false),
    ("bot_wins_top_down", Scene::TopDown, false),
    ("bot_that_stands_still_loses", Scene::Arena, true),
];
/// These are played on both physics engines.
const SHORT_GAMES: [(&str, Scene); 3] = [
    ("bot_wins_the_duel", Scene::Duel),
    ("bot_wins_the_air_combo", Scene::AirCombo),
    ("bot_wins_the_shield_line", Scene::ShieldLine),
];

pub fn find(filter: &str) -> Vec<Game> {
    let game = |name: &str, scene, idle, engine| Game {
        name: format!("godot_project::autoplay::{name}"),
        scene,
        idle,
        engine,
    };
    let long = LONG_GAMES.map(|(name, scene, idle)| game(name, scene, idle, JOLT));
    let short = SHORT_GAMES.into_iter().flat_map(|(name, scene)| {
        PHYSICS_ENGINES.map(|engine| game(&format!("{name} [{engine}]"), scene, false, engine))
    });
    long.into_iter().chain(short).filter(|game| game.name.contains(filter)).collect()
}

pub fn run(godot: &Godot, demo: &Project, games: &[Game]) -> Result<Vec<Outcome>> {
    process::in_parallel(games, |game| game.run(godot, demo)).into_iter().collect()
}

impl Game {
    fn run(&self, godot: &Godot, demo: &Project) -> Result<Outcome> {
        let run = autoplay::play(godot, demo, self.scene, self.idle, self.engine)?;
        let mut problems: Vec<_> = log::complaints(&run.lines).into_iter().map(|complaint| complaint.text).collect();
        let ending = if self.idle { "Defeat" } else { "Victory" };
        if !run.lines.iter().any(|line| line.starts_with(ending)) || run.exit.success() == self.idle {
            let tail = &run.lines[run.lines.len().saturating_sub(10)..];
            problems.push(format!("expected {ending}, but {}, after:\n{}", run.exit, tail.join("\n")));
        }
        Ok(Outcome { name: self.name.clone(), verdict: Verdict::from_problems(problems) })
    }
}
