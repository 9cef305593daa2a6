//! A fight as its first snapshot and the intents since.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::deliver::lineage;
use super::{Arena, Envelope, Fault, Host, Intent, Simulation};
use crate::id::{Id, Table, with_keys};

/// In seconds.
const LONGEST_STEP: f32 = 1.0;

#[derive(Default, Serialize, Deserialize)]
struct Recording {
    /// A hash of every setting and move that the fight began with.
    content: u64,
    start: Vec<u8>,
    steps: Vec<RecordedStep>,
}

#[derive(Default, Serialize, Deserialize)]
struct RecordedStep {
    delta: f32,
    /// Each with the number of phases before it. They stay bytes until they are due, since they may name an enemy
    /// that has yet to be spawned.
    intents: Vec<(u32, Vec<u8>)>,
}

/// A recording that is being made or played.
#[derive(Default)]
pub struct Reel {
    recording: Recording,
    /// The step under way or to come, and the phases that it has had.
    step: usize,
    phases: u32,
    delta: f32,
    /// The step under way is no part of the recording.
    paused: bool,
    /// Those of this step, when recording.
    noted: Vec<(u32, Id, Intent)>,
}

#[derive(Default)]
pub enum Tape {
    #[default]
    Off,
    Recording(Reel),
    Playing(Reel),
}

impl Tape {
    /// Returns whether an intent from outside is to be obeyed.
    pub(super) fn admit(&mut self, id: Id, intent: &Intent) -> bool {
        if let Self::Recording(reel) = self {
            reel.noted.push((reel.phases, id, intent.clone()));
        }
        !matches!(self, Self::Playing(_))
    }

    /// Returns the length of the step.
    pub(super) fn begin_step(&mut self, delta: f32, paused: bool) -> f32 {
        let (Self::Recording(reel) | Self::Playing(reel)) = self else { return delta };
        reel.paused = paused;
        reel.delta =
            reel.recording.steps.get(reel.step).filter(|_| !paused).map_or(delta.min(LONGEST_STEP), |step| step.delta);
        reel.delta
    }

    /// Returns whether a playback has just ended.
    pub(super) fn end_step(&mut self, host: &dyn Host) -> bool {
        let is_recording = matches!(self, Self::Recording(_));
        let (Self::Recording(reel) | Self::Playing(reel)) = self else { return false };
        if reel.paused {
            return false;
        }
        (reel.step, reel.phases) = (reel.step + 1, 0);
        if is_recording {
            let encode = |(phases, id, intent)| Some((phases, postcard::to_allocvec(&(id, intent)).ok()?));
            let intents = with_keys(host.keys(), || reel.noted.drain(..).filter_map(encode).collect());
            reel.recording.steps.push(RecordedStep { delta: reel.delta, intents });
        }
        let has_ended = !is_recording && reel.step >= reel.recording.steps.len();
        has_ended.then(|| *self = Self::Off).is_some()
    }
}

impl Simulation {
    /// A phase is about to begin.
    pub(super) fn play_due_intents(&mut self, host: &dyn Host) {
        let (Tape::Recording(reel) | Tape::Playing(reel)) = &mut self.local.tape else { return };
        if reel.paused {
            return;
        }
        reel.phases += 1;
        let Some(step) = reel.recording.steps.get_mut(reel.step) else { return };
        let due: Vec<_> = step.intents.drain(..step.intents.partition_point(|it| it.0 < reel.phases)).collect();
        for (_, bytes) in due {
            if let Ok((id, intent)) = with_keys(host.keys(), || postcard::from_bytes(&bytes)) {
                self.obey(id, intent);
            }
        }
    }

    /// A hash of the settings and the moves of everything but spawned enemies, whatever the order of the rows.
    fn content(&self, host: &dyn Host) -> u64 {
        fn hash<'a, T: 'a, S: Serialize>(
            table: &'a Table<T>,
            counts: &dyn Fn(Id) -> bool,
            of: impl Fn(Id, &'a T) -> S,
        ) -> u64 {
            let bytes = table
                .iter()
                .filter(|it| counts(*it.0))
                .filter_map(|(id, row)| postcard::to_allocvec(&(id, of(*id, row))).ok());
            bytes.map(|bytes| XxHash3_64::oneshot(&bytes)).fold(0, u64::wrapping_add)
        }
        let roots: FxHashSet<Id> =
            self.spawners.values().flat_map(|it| it.spawning.spawns()).map(|it| it.root).collect();
        let placed = &|id| host.is_in_scene(id) && !lineage(id, host).any(|node| roots.contains(&node));
        let bodies = &|id| self.body(id).is_some() && placed(id);
        // Their moves change with their phases.
        let phased = self.brains.values().filter(|it| !it.setup.phases.is_empty());
        let bosses: FxHashSet<Id> = phased.filter_map(|it| self.driven_by(it, host)).collect();
        let parts = with_keys(host.keys(), || {
            [
                hash(&self.fighters, bodies, |_, it| {
                    (
                        it.body.as_ref().map(|body| (body.setup.tuning, &body.setup.clips)),
                        it.setup.guard.map(|it| it.tuning),
                    )
                }),
                hash(&self.weapons, placed, |id, it| {
                    (
                        it.setup.tuning,
                        it.setup.holder.is_none_or(|it| !bosses.contains(&it)).then(|| host.weapon_moves(id, None)),
                    )
                }),
                hash(&self.windows, placed, |_, it| &it.setup.tuning),
                hash(&self.vitals, placed, |_, it| (it.setup.refills, it.setup.hurtboxes_only)),
                hash(&self.brains, placed, |_, it| {
                    (it.setup.tuning, it.setup.seed, &it.setup.hostile_teams, &it.setup.phases)
                }),
                hash(&self.locks, placed, |_, it| it.setup.tuning),
                hash(&self.spawners, placed, |_, it| (it.setup.limits, it.setup.corpse_time)),
                hash(&self.encounters, placed, |id, it| (it.setup.rules, host.waves(id))),
            ]
        });
        XxHash3_64::oneshot(parts.map(u64::to_le_bytes).as_flattened())
    }
}

impl Arena<'_> {
    /// Begins a recording between two steps, in place of any that is being made or played.
    pub fn record(self) {
        self.host.refit_fighters();
        let start = self.save();
        // A playback begins with a restore, so this run does too.
        _ = self.restore(&start);
        self.fight.edit(|sim| {
            let recording = Recording { content: sim.content(self.host), start, steps: Vec::new() };
            sim.local.tape = Tape::Recording(Reel { recording, ..Reel::default() });
        });
    }

    /// Ends a recording or a playback. Returns the bytes of a recording.
    pub fn stop_tape(self) -> Option<Vec<u8>> {
        let Tape::Recording(reel) = self.fight.edit(|sim| std::mem::take(&mut sim.local.tape)) else { return None };
        Some(Envelope::RECORDING.close(&reel.recording))
    }

    /// Goes back to a recording's start, and has the steps from now on take its intents. Nothing changes unless the
    /// bytes are sound.
    pub fn play(self, bytes: &[u8]) -> Result<(), Fault> {
        let recording: Recording = Envelope::RECORDING.open(bytes)?;
        if !recording.steps.iter().all(|step| (0.0..=LONGEST_STEP).contains(&step.delta)) {
            return Err(Fault::Damaged);
        }
        self.decode(&recording.start)?;
        if self.fight.read(|sim| sim.content(self.host)) != recording.content {
            return Err(Fault::OtherContent);
        }
        self.restore(&recording.start)?;
        self.fight.edit(|sim| sim.local.tape = Tape::Playing(Reel { recording, ..Reel::default() }));
        Ok(())
    }
}
