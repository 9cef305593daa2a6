//! Saves the simulation to bytes, and puts it back, in this process or another.

use std::mem::swap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Arena, BodyPlace, Envelope, Event, Fault, Host, Presence, Simulation, SpawnerState};
use crate::action::{ClipCue, Phase, Takes};
use crate::id::{Id, Table, with_keys};
use crate::limits::{ALIVE_PER_SPAWNER, PROJECTILES};
use crate::trace::RigPose;

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot<S> {
    whereabouts: [u64; 2],
    sim: S,
    places: Vec<(Id, BodyPlace)>,
    /// The roots of the spawned enemies that are in the scene.
    spawned: Vec<Id>,
}

/// Gives the rows that `live` has the running state of `saved`, in its order. Rows that have come since stay as they
/// are, after those. `keep` moves from the first row to the second whatever a restore leaves alone.
fn merge<T>(live: &mut Table<T>, mut saved: Table<T>, mut keep: impl FnMut(Id, &mut T, &mut T)) {
    if !live.keys().eq(saved.keys()) {
        saved.retain(|id, _| live.contains_key(id));
        live.sort_by_cached_key(|id, _| saved.get_index_of(id).unwrap_or(usize::MAX));
    }
    for ((id, row), mut saved) in live.iter_mut().zip(saved.into_values()) {
        keep(*id, row, &mut saved);
        *row = saved;
    }
}

impl Simulation {
    /// Whether a decoded simulation can be stepped. It works out what a snapshot leaves out.
    fn check(&mut self) -> bool {
        let poses = self.windows.values_mut().flat_map(|window| &mut window.tracks);
        let mut poses = poses.flat_map(|track| track.before.iter_mut().chain(&mut track.closing));
        poses.all(RigPose::rebuild)
            && self.projectiles.all.len() <= PROJECTILES
            && self.fighters.values().all(|fighter| {
                fighter.display.takes.0.len() <= Takes::MOST
                    && fighter
                        .display
                        .takes
                        .0
                        .iter()
                        .map(|take| &take.0)
                        .chain(&fighter.display.cue)
                        .all(ClipCue::is_finite)
                    && fighter
                        .body
                        .as_ref()
                        .is_none_or(|it| it.detail.is_sound() && it.looking.as_ref().is_none_or(|it| it.is_sound()))
            })
            && self.vitals.values().all(|row| row.vitals.is_sound() && row.statuses.is_sound())
            && self.brains.values().all(|brain| brain.mind.is_sound())
            && self.spawners.values().all(|it| it.spawning.spawns().count() <= 2 * ALIVE_PER_SPAWNER)
    }

    /// Returns the changes of health, and for each body whether it is dead now if that is a change.
    fn take_state(&mut self, saved: Self, host: &dyn Host) -> (Vec<Event>, FxHashMap<Id, bool>) {
        let Self {
            time,
            steps,
            vitals,
            mut fighters,
            weapons,
            windows,
            playbacks,
            brains,
            locks,
            spawners,
            encounters,
            projectiles,
            board,
            movers: _,
            mut awake,
            mut fresh,
            local: _,
        } = saved;
        let (mut events, mut deaths) = (Vec::new(), FxHashMap::default());
        self.local.replays.rewind(self.steps, steps, host.tick());
        // What has come since has yet to be looked at.
        awake.extend(self.awake.iter().filter(|id| !windows.contains_key(*id)));
        fresh.extend(self.fresh.iter().filter(|id| !weapons.contains_key(*id)));
        (self.time, self.steps, self.board, self.awake, self.fresh, self.local.gathered) =
            (time, steps, board, awake, fresh, false);
        self.projectiles = projectiles;
        merge(&mut self.vitals, vitals, |_, live, saved| {
            let (before, after) = (live.vitals, saved.vitals);
            events.extend((before.health != after.health).then_some(Event::HealthChanged {
                vitals: live.setup.node,
                before,
                after,
            }));
            saved.vitals.is_mirror = live.vitals.is_mirror;
            swap(&mut live.setup, &mut saved.setup);
        });
        // One that has left keeps its row for a step, and a far fighter's place in the table says when it moves.
        let is_gone = |id: &Id| host.presence(*id) == Presence::Gone;
        self.fighters.retain(|id, it| it.body.is_some() || fighters.contains_key(id) || !is_gone(id));
        for (id, saved) in fighters.iter_mut().filter(|it| it.1.body.is_none()) {
            if !self.fighters.contains_key(id) && is_gone(id) {
                *saved = Default::default();
            }
            self.fighter(*id);
        }
        merge(&mut self.fighters, fighters, |id, live, saved| {
            if live.body.is_some() != saved.body.is_some() {
                return swap(live, saved);
            }
            swap(&mut live.setup, &mut saved.setup);
            let model = &mut saved.setup.model;
            (model.keys, model.obscurity, model.previewed) = (None, None, None);
            if let Some((before, after)) = live.body.as_mut().zip(saved.body.as_mut()) {
                swap(&mut before.setup, &mut after.setup);
                after.setup.moves = after.setup.moves.wrapping_add(1);
                let [was_dead, dead] = [&live.actor, &saved.actor].map(|actor| actor.action().phase() == Phase::Dead);
                deaths.extend((was_dead != dead).then_some((id, dead)));
                self.local
                    .rearmed
                    .extend((live.weapon != saved.weapon || after.wanted_weapon != saved.weapon).then_some(id));
            }
        });
        let driven: FxHashSet<Id> =
            self.fighters.values().filter(|it| it.body.is_some()).filter_map(|it| it.setup.model.mixer).collect();
        playbacks
            .keys()
            .filter(|mixer| driven.contains(mixer))
            .for_each(|mixer| _ = self.playbacks.entry(*mixer).or_default());
        merge(&mut self.playbacks, playbacks, |mixer, live, saved| {
            // What the game's own code plays is not the simulation's to take back.
            if driven.contains(&mixer) { swap(&mut live.setup, &mut saved.setup) } else { swap(live, saved) }
        });
        merge(&mut self.weapons, weapons, |_, live, saved| swap(&mut live.setup, &mut saved.setup));
        merge(&mut self.windows, windows, |_, live, saved| swap(&mut live.setup, &mut saved.setup));
        merge(&mut self.brains, brains, |brain, live, saved| {
            events.extend((live.phase != saved.phase).then_some(Event::PhaseChanged {
                brain,
                phase: saved.phase,
                is_restored: true,
            }));
            swap(&mut live.setup, &mut saved.setup);
        });
        merge(&mut self.locks, locks, |_, live, saved| swap(&mut live.setup, &mut saved.setup));
        merge(&mut self.spawners, spawners, |_, live, saved| swap(&mut live.setup, &mut saved.setup));
        merge(&mut self.encounters, encounters, |_, live, saved| swap(&mut live.setup, &mut saved.setup));
        (events, deaths)
    }
}

impl Arena<'_> {
    pub fn save(self) -> Vec<u8> {
        let host = self.host;
        self.fight.read(|sim| {
            let bodies = sim.fighters.iter().filter(|it| it.1.body.is_some());
            let spawns = sim.spawners.values().flat_map(|it| it.spawning.spawns());
            let snapshot = Snapshot {
                whereabouts: host.whereabouts(),
                sim,
                places: bodies.filter_map(|(id, _)| Some((*id, host.body_place(*id)?))).collect(),
                spawned: spawns
                    .map(|spawn| spawn.root)
                    .filter(|root| host.is_in_scene(*root) && !host.is_doomed(*root))
                    .collect(),
            };
            with_keys(host.keys(), || Envelope::SNAPSHOT.close(&snapshot))
        })
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Result<Snapshot<Simulation>, Fault> {
        let mut snapshot: Snapshot<Simulation> = with_keys(self.host.keys(), || Envelope::SNAPSHOT.open(bytes))?;
        let is_sound = snapshot.sim.check();
        let ([world, scene], sim) = (self.host.whereabouts(), &snapshot.sim);
        let sources = snapshot.places.iter().map(|it| &it.0).chain(sim.spawners.keys());
        let all_gone = !snapshot.places.is_empty() && !sources.into_iter().any(|id| self.host.exists(*id));
        match () {
            () if !is_sound => Err(Fault::Damaged),
            () if snapshot.whereabouts[0] != world => Err(Fault::OtherWorld),
            () if snapshot.whereabouts[1] != scene || all_gone => Err(Fault::OtherScene),
            () => Ok(snapshot),
        }
    }

    /// Frees what the spawners have made since, because they will make that again, and makes again what has been freed.
    /// Returns whether it made anything.
    fn match_spawns(self, snapshot: &Snapshot<Simulation>) -> bool {
        let present: FxHashSet<Id> = snapshot.spawned.iter().copied().collect();
        let mut made = false;
        for (&id, SpawnerState { spawning, .. }) in &snapshot.sim.spawners {
            let live =
                self.fight.read(|sim| Some(sim.spawners.get(&id)?.spawning.spawns().copied().collect::<Vec<_>>()));
            let Some(live) = live else { continue };
            let saved: FxHashSet<_> = spawning.spawns().map(|it| (it.root, it.squad)).collect();
            live.iter()
                .filter(|it| !saved.contains(&(it.root, it.squad)))
                .for_each(|it| self.host.despawn(it.root, true));
            for spawn in spawning.spawns().filter(|it| present.contains(&it.root)) {
                if !self.host.exists(spawn.root) || self.host.is_doomed(spawn.root) {
                    self.host.despawn(spawn.root, true);
                    self.host.respawn(id, spawn);
                    made = true;
                }
            }
        }
        made
    }

    /// Nothing changes unless the bytes are sound.
    pub fn restore(self, bytes: &[u8]) -> Result<(), Fault> {
        let _busy = self.occupy();
        let mut snapshot = self.decode(bytes)?;
        if self.match_spawns(&snapshot) {
            snapshot = self.decode(bytes)?;
        }
        self.host.refit_fighters();
        let Snapshot { mut sim, places, .. } = snapshot;
        let movers = std::mem::take(&mut sim.movers);
        let (events, deaths) = self.fight.edit(|live| live.take_state(sim, self.host));
        for (id, place) in &places {
            let cue = self.fight.read(|sim| {
                sim.fighters.get(id).filter(|it| it.body.is_some()).map(|it| it.display.takes.last().cloned())
            });
            cue.into_iter().for_each(|cue| self.host.restore_body(*id, place, cue, deaths.get(id).copied()));
        }
        self.fight.edit(|sim| sim.movers.rewind(&movers, self.host));
        events.into_iter().for_each(|event| self.host.announce(event));
        Ok(())
    }
}
