//! Has the bot play the demo's levels.

use anyhow::Result;

use super::{Outcome, Verdict};
use crate::autoplay::{self, Scene};
use crate::godot::{Godot, log};
use crate::process;
use crate::project::Project;

pub struct Game {
    name: &'static str,
    scene: Scene,
    idle: bool,
}

const GAMES: [Game; 3] = [
    Game { name: "godot_project::autoplay::bot_wins_the_arena", scene: Scene::Arena, idle: false },
    Game { name: "godot_project::autoplay::bot_wins_top_down", scene: Scene::TopDown, idle: false },
    Game { name: "godot_project::autoplay::bot_that_stands_still_loses", scene: Scene::Arena, idle: true },
];

pub fn find(filter: &str) -> Vec<Game> {
    GAMES.into_iter().filter(|game| game.name.contains(filter)).collect()
}

pub fn run(godot: &Godot, demo: &Project, games: &[Game]) -> Result<Vec<Outcome>> {
    process::in_parallel(games, |game| game.run(godot, demo)).into_iter().collect()
}

impl Game {
    fn run(&self, godot: &Godot, demo: &Project) -> Result<Outcome> {
        let run = autoplay::play(godot, demo, self.scene, self.idle)?;
        let mut problems: Vec<_> = log::complaints(&run.lines).into_iter().map(|complaint| complaint.text).collect();
        let ending = if self.idle { "Defeat" } else { "Victory" };
        if !run.lines.iter().any(|line| line.starts_with(ending)) || run.exit.success() == self.idle {
            let tail = &run.lines[run.lines.len().saturating_sub(10)..];
            problems.push(format!("expected {ending}, but {}, after:\n{}", run.exit, tail.join("\n")));
        }
        Ok(Outcome { name: self.name.to_owned(), verdict: Verdict::from_problems(problems) })
    }
}
