//! Short fights between real processes. They check only what does not depend on the machine's speed.

use anyhow::Result;

use super::{Outcome, Verdict};
use crate::godot::{Godot, PHYSICS_ENGINES};
use crate::online::{BRAWL, Session, Transport};
use crate::project::Project;
use crate::relay::Line;

const SECONDS: u32 = 5;
const BAD_LINE: Line = Line { round_trip: 150, jitter: 20, loss: 0.05, seed: 1 };

/// Each with its physics engine.
pub type Trial = (&'static str, &'static str, Transport);

const TRIALS: [Trial; 2] = [
    ("tests/online::peers_agree_over_enet_on_a_bad_line", PHYSICS_ENGINES[0], Transport::Enet(BAD_LINE)),
    ("tests/online::peers_agree_over_websocket", PHYSICS_ENGINES[1], Transport::WebSocket),
];

pub fn find(filter: &str) -> Vec<Trial> {
    TRIALS.into_iter().filter(|trial| trial.0.contains(filter)).collect()
}

pub fn run(godot: &Godot, project: &Project, trials: &[Trial]) -> Result<Vec<Outcome>> {
    let judge = |&(name, physics, transport): &Trial| {
        let session =
            Session { godot, project, folder: "res://bench/net", physics, transport, is_plain: false, seed: 1 };
        let record = session.play(BRAWL, SECONDS)?;
        let idle = Vec::from_iter((record.hits() == 0).then(|| "nobody was hit".to_owned()));
        let problems = [record.doubles(), record.disagreements(), idle, record.problems].concat();
        Ok(Outcome { name: name.to_owned(), verdict: Verdict::from_problems(problems) })
    };
    trials.iter().map(judge).collect()
}
