//! Running child processes.

use std::io::{BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fmt, io, thread};

use anyhow::{Context, Result, ensure};

use crate::root;

const PARALLEL_ENGINES: usize = 2;

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root());
    command
}

/// Runs a command on this terminal.
pub fn succeeds(command: &mut Command) -> Result<bool> {
    let status = command.status();
    Ok(status.with_context(|| format!("cannot run {}", command.get_program().display()))?.success())
}

/// What a command prints. Its complaints go to this terminal.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let program = command.get_program().display();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub enum Exit {
    Status(ExitStatus),
    TimedOut(Duration),
}

impl Exit {
    pub fn success(&self) -> bool {
        matches!(self, Self::Status(status) if status.success())
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Status(status) => write!(f, "the process ended with {status}"),
            Self::TimedOut(limit) => write!(f, "timed out after {} s", limit.as_secs()),
        }
    }
}

/// What a process wrote to both of its streams, in order, and how it ended.
pub struct Captured {
    pub lines: Vec<String>,
    pub exit: Exit,
}

/// Runs a command and kills it after `limit`. `renew` sees each line and may restart the clock
/// with a new limit.
pub fn capture(
    mut command: Command,
    mut limit: Duration,
    mut renew: impl FnMut(&str) -> Option<Duration>,
) -> Result<Captured> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let child = command.spawn();
    let mut child = child.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // The command holds the pipe's writing end, which would keep the reader waiting.
    drop(command);

    let (sender, receiver) = mpsc::sync_channel(256);
    thread::spawn(move || {
        BufReader::new(reader)
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
    });

    let mut lines = Vec::new();
    let mut started = Instant::now();
    let exit = loop {
        let next = match limit.checked_sub(started.elapsed()) {
            Some(left) => receiver.recv_timeout(left),
            None => Err(RecvTimeoutError::Timeout),
        };
        match next {
            Ok(line) => {
                if let Some(renewed) = renew(&line) {
                    (started, limit) = (Instant::now(), renewed);
                }
                lines.push(line);
            }
            Err(RecvTimeoutError::Disconnected) => break Exit::Status(child.wait()?),
            Err(RecvTimeoutError::Timeout) => {
                child.kill()?;
                child.wait()?;
                break Exit::TimedOut(limit);
            }
        }
    };
    Ok(Captured { lines, exit })
}

/// Does `work` on each job, two at a time, and returns the results in the jobs' order.
pub fn in_parallel<J: Sync, R: Send>(jobs: &[J], work: impl Fn(&J) -> R + Sync) -> Vec<R> {
    let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
    let queue = Mutex::new(jobs.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..PARALLEL_ENGINES {
            scope.spawn(|| {
                while let Some((job, result)) = next() {
                    *result = Some(work(job));
                }
            });
        }
    });
    results.into_iter().flatten().collect()
}
