//! When a spawner makes an enemy, and when a corpse goes.

use serde::{Deserialize, Serialize};

use super::{Dice, Survivor};
use crate::id::Id;

/// Counts of 0 are no limit.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct SpawnLimits {
    pub first_delay: f32,
    pub interval: f32,
    pub alive: u32,
    pub total: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spawn {
    /// The root of the scene, and the node in it that has the vitals.
    pub root: Id,
    pub fighter: Id,
    /// Which of its spawner's it is. That names it in a snapshot.
    pub serial: u32,
    /// The wave and the squad whose scene it is.
    pub squad: Option<(usize, usize)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spawning {
    /// Seconds until the next may come. `None` before the timer has started.
    pub wait: Option<f32>,
    /// How many of those that it made are no longer alive.
    pub defeated: u32,
    /// `None` until the first is placed.
    pub dice: Option<Dice>,
    /// How many it has ever made.
    pub made: u32,
    pub alive: Vec<Spawn>,
    /// Those of a loaded save, which the next step makes again.
    pub returning: Vec<Survivor>,
    /// With the seconds for which each has lain.
    corpses: Vec<(Spawn, f32)>,
}

impl Spawning {
    /// The scenes that it has made and not yet removed.
    pub fn spawns(&self) -> impl Iterator<Item = &Spawn> {
        self.alive.iter().chain(self.corpses.iter().map(|(spawn, _)| spawn))
    }

    /// Counts a new enemy among the living, and returns it with its serial.
    pub fn add(&mut self, spawn: Spawn) -> Spawn {
        self.made = self.made.wrapping_add(1);
        self.alive.push(Spawn { serial: self.made, ..spawn });
        Spawn { serial: self.made, ..spawn }
    }

    pub fn total(&self) -> u32 {
        self.defeated.saturating_add((self.alive.len() + self.returning.len()) as u32)
    }

    /// Runs the timer, and says whether an enemy may come now.
    pub fn tick(&mut self, delta: f32, limits: &SpawnLimits) -> bool {
        let within = |count: u32, limit: u32| limit == 0 || count < limit;
        let wait = self.wait.get_or_insert(limits.first_delay);
        // The timer stands still while it is full, so that a kill is not replaced at once.
        if !within(self.alive.len() as u32, limits.alive) {
            return false;
        }
        *wait = (*wait - delta).max(0.0);
        *wait < 1e-4 && within(self.total(), limits.total)
    }

    /// Moves the fallen from the living to the corpses, and returns them.
    pub fn count_fallen(&mut self, is_alive: impl Fn(Id) -> bool) -> Vec<Spawn> {
        let fallen: Vec<_> = self.alive.extract_if(.., |spawn| !is_alive(spawn.fighter)).collect();
        self.defeated = self.defeated.saturating_add(fallen.len() as u32);
        self.corpses.extend(fallen.iter().map(|spawn| (*spawn, 0.0)));
        fallen
    }

    /// The corpses that have lain for `time` seconds. At 0 they are forgotten, and so stay.
    pub fn bury(&mut self, delta: f32, time: f32) -> Vec<Spawn> {
        self.corpses.iter_mut().for_each(|(_, age)| *age += delta);
        let due = self.corpses.extract_if(.., |(_, age)| *age >= time);
        due.filter(|_| time > 0.0).map(|(spawn, _)| spawn).collect()
    }
}
