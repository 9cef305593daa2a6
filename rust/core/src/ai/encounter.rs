//! A fight's waves and its kill quota.

use std::collections::BTreeMap;

use indexmap::map::Entry;
use serde::{Deserialize, Serialize};

use super::{Roll, Spawn, Survivor};
use crate::id::{Id, Name, Table};
use crate::limits::ALIVE_PER_SPAWNER;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Wave {
    /// Seconds before it begins.
    pub delay: f32,
    /// How many enemies each of its squads has.
    pub counts: Vec<u32>,
    /// The name of the one spawner that each squad comes from, or else nothing.
    pub spawners: Vec<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum EncounterStage {
    #[default]
    Waiting = 0,
    Running = 1,
    Completed = 2,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    pub stage: EncounterStage,
    /// Kills still needed.
    pub left: u32,
    /// Whether `left` reaching 0 completes it.
    pub has_quota: bool,
    /// The wave that is on, or that was last.
    pub wave: Option<usize>,
    /// Seconds since the last wave was cleared. `None` while one is on.
    pub lull: Option<f32>,
    /// How many of each squad of this wave have fallen.
    pub defeated: Vec<u32>,
    /// The living, each with its squad if it is of this wave.
    pub enemies: Table<Option<usize>>,
    /// Those that no spawner made, the fallen too, by their path from the encounter.
    pub placed: BTreeMap<String, Id>,
    /// That of a loaded save, which the next step puts in place.
    pub returning: Option<Roll>,
}

impl Encounter {
    /// With no quota set, it is every enemy of the waves and every one that is there already.
    pub fn start(&mut self, waves: &[Wave]) {
        let planned = waves.iter().flat_map(|wave| &wave.counts).fold(0u32, |sum, count| sum.saturating_add(*count));
        if self.left == 0 && planned > 0 {
            self.left = planned.saturating_add(self.enemies.len() as u32);
        }
        (self.stage, self.has_quota, self.wave, self.lull) = (EncounterStage::Running, self.left > 0, None, Some(0.0));
        self.disband();
    }

    pub fn set_left(&mut self, left: u32) {
        self.left = left;
        self.has_quota |= left > 0;
    }

    /// Adds an enemy that a spawner made. Unless it is `in_wave`, no wave waits for it to fall.
    pub fn welcome(&mut self, spawn: &Spawn, in_wave: bool) {
        let squad = spawn.squad.filter(|(wave, _)| self.wave == Some(*wave) && in_wave);
        self.enemies.insert(spawn.fighter, squad.map(|(_, squad)| squad));
    }

    /// Adds an enemy that no spawner made. A save names it by its `path`, unless the engine made that up.
    pub fn enlist(&mut self, id: Id, path: Option<String>) {
        if let Entry::Vacant(entry) = self.enemies.entry(id) {
            entry.insert(None);
            self.placed.retain(|_, known| *known != id);
            let path = path.filter(|path| !path.contains('@') && self.placed.len() < ALIVE_PER_SPAWNER);
            self.placed.extend(path.map(|path| (path, id)));
        }
    }

    /// Counts the placed enemies as a save does. It returns those to restore and those to remove.
    pub fn recall<'a>(&mut self, roll: &'a Roll, exists: impl Fn(Id) -> bool) -> (Vec<(Id, &'a Survivor)>, Vec<Id>) {
        let gone: Vec<Id> = roll.gone.iter().filter_map(|path| self.placed.get(path).copied()).collect();
        gone.iter().for_each(|id| _ = self.enemies.swap_remove(id));
        let mut kept = Vec::new();
        for saved in &roll.placed {
            let Some(&id) = self.placed.get(&saved.path) else { continue };
            // One that was alive, and has been freed since, is counted as it falls again at once.
            if saved.vitals.is_some_and(|vitals| vitals.is_dead()) {
                self.enemies.swap_remove(&id);
            } else {
                self.enemies.insert(id, None);
            }
            kept.extend(exists(id).then_some((id, saved)));
        }
        (kept, gone)
    }

    /// The living no longer belong to a wave.
    pub fn disband(&mut self) {
        self.defeated.clear();
        self.enemies.values_mut().for_each(|squad| *squad = None);
    }

    /// Counts each enemy that is no longer alive, once, and returns them.
    pub fn count_fallen(&mut self, is_alive: impl Fn(Id) -> bool) -> Vec<Id> {
        let fallen: Vec<_> = self.enemies.extract_if(.., |id, _| !is_alive(*id)).collect();
        for (_, squad) in &fallen {
            if let Some(count) = squad.and_then(|squad| self.defeated.get_mut(squad)) {
                *count = count.saturating_add(1);
            }
        }
        if self.stage == EncounterStage::Running {
            self.left = self.left.saturating_sub(fallen.len() as u32);
        }
        fallen.into_iter().map(|(id, _)| id).collect()
    }

    /// Whether the quota has been met just now.
    pub fn complete(&mut self) -> bool {
        let met = self.stage == EncounterStage::Running && self.has_quota && self.left == 0;
        if met {
            self.stage = EncounterStage::Completed;
        }
        met
    }

    /// Whether the wave, whose squads have these `counts`, has been cleared just now.
    pub fn clear_wave(&mut self, counts: &[u32]) -> bool {
        self.defeated.resize(counts.len(), 0);
        let cleared = self.lull.is_none() && counts.iter().zip(&self.defeated).all(|(count, dead)| dead >= count);
        if cleared {
            self.lull = Some(0.0);
        }
        cleared
    }

    /// The wave that begins now, if one does. After the last comes the first again.
    pub fn begin_wave(&mut self, delta: f32, waves: &[Wave]) -> Option<usize> {
        let next = self.wave.and_then(|wave| wave.checked_add(1)).filter(|next| *next < waves.len()).unwrap_or(0);
        let (lull, wave) = (self.lull.as_mut()?, waves.get(next)?);
        *lull += delta;
        if *lull < wave.delay - 1e-4 || waves.iter().flat_map(|wave| &wave.counts).all(|count| *count == 0) {
            return None;
        }
        self.disband();
        (self.wave, self.lull, self.defeated) = (Some(next), None, vec![0; wave.counts.len()]);
        self.wave
    }

    /// Of the squads that are `allowed`, the one with the greatest share still to come, so that kinds arrive mixed.
    pub fn next_squad(&self, counts: &[u32], allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let mut sent = self.defeated.clone();
        sent.resize(counts.len(), 0);
        for squad in self.enemies.values().flatten().filter(|squad| **squad < counts.len()) {
            sent[*squad] = sent[*squad].saturating_add(1);
        }
        let share = |squad: &usize| f64::from(sent[*squad]) / f64::from(counts[*squad]);
        let open = (0..counts.len()).filter(|squad| self.lull.is_none() && sent[*squad] < counts[*squad]);
        open.filter(|squad| allowed(*squad)).min_by(|a, b| share(a).total_cmp(&share(b)))
    }
}
