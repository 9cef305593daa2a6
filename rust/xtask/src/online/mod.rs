//! Plays a fight of `tests/bench/net` between real processes on this machine.

pub mod demo;
mod record;

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use crate::godot::{Godot, log};
use crate::process;
use crate::project::Project;
use crate::relay::{Line, Relay, free_port};
use record::Event;
pub use record::Record;

/// For starting, joining, resting and quitting.
const LIMIT: Duration = Duration::from_secs(90);
/// The seats beside those of the clients.
const SERVER: i32 = -1;
const OFFLINE: i32 = -2;

#[derive(Clone, Copy)]
pub struct Fight {
    script: &'static str,
    clients: i32,
    /// Those that the clients are spread over.
    processes: usize,
}

pub const LANES: Fight = Fight { script: "lanes", clients: 12, processes: 3 };
pub const BRAWL: Fight = Fight { script: "brawl", clients: 4, processes: 4 };
pub const CROWD: Fight = Fight { script: "crowd", clients: 32, processes: 1 };

#[derive(Clone, Copy)]
pub enum Transport {
    Offline,
    /// Through a relay.
    Enet(Line),
    WebSocket,
}

#[derive(Clone, Copy)]
pub struct Session<'a> {
    pub godot: &'a Godot,
    pub project: &'a Project,
    /// Where that project has `tests/bench/net`.
    pub folder: &'a str,
    pub physics: &'a str,
    pub transport: Transport,
    /// A `MultiplayerSynchronizer` takes the place of the kit's node.
    pub is_plain: bool,
    pub seed: u64,
}

impl Session<'_> {
    pub fn play(&self, fight: Fight, seconds: u32) -> Result<Record> {
        let (port, record) = (free_port()?, Mutex::new(Record::default()));
        let relay = if let Transport::Enet(line) = self.transport { Some(Relay::start(port, line)?) } else { None };
        let (listening, is_listening) = mpsc::channel();
        let run = |seats: Vec<i32>, port: u16, listening: Option<mpsc::Sender<()>>| {
            let job = json!({
                "fight": fight.script, "clients": fight.clients, "seats": seats, "port": port, "seconds": seconds,
                "seed": self.seed, "plain": self.is_plain, "websocket": matches!(self.transport, Transport::WebSocket),
            });
            let mut command = self.godot.headless(self.project, 60, &[self.physics]);
            command.args(["--script", &format!("{}/main.gd", self.folder), "--", &job.to_string()]);
            let captured = process::capture(command, LIMIT + Duration::from_secs(seconds.into()), |line| {
                let mut record = record.lock().ok()?;
                match serde_json::from_str(line.strip_prefix("@@")?).ok()? {
                    Event::Listening => listening.as_ref()?.send(()).ok()?,
                    Event::Started | Event::Stopped => record.downloads = relay.as_ref()?.take_downloads(),
                    event => record.add(event),
                }
                None
            });
            captured.map(|it| log::problems(&it))
        };
        let problems = thread::scope(|scope| {
            let first = if matches!(self.transport, Transport::Offline) { OFFLINE } else { SERVER };
            let mut runs = vec![scope.spawn(move || run(vec![first], port, Some(listening)))];
            let processes = if is_listening.recv().is_ok() { fight.processes } else { 0 };
            for process in 0..processes {
                let seats = (0..fight.clients).skip(process).step_by(fight.processes).collect();
                let port = relay.as_ref().map_or(port, |relay| relay.port);
                runs.push(scope.spawn(move || run(seats, port, None)));
            }
            runs.into_iter().map(|run| run.join().ok().context("a reader has panicked")?).collect::<Result<Vec<_>>>()
        })?;
        let mut record = record.into_inner()?;
        record.problems = problems.concat();
        let peers = if matches!(self.transport, Transport::Offline) { 0 } else { fight.clients as usize + 1 };
        if record.tallies.len() != peers {
            record.problems.push(format!("{} of {peers} peers played to the end", record.tallies.len()));
        }
        Ok(record)
    }
}
