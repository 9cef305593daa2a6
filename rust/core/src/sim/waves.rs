//! The phase that counts the fallen, runs the waves and spawns.

use serde::{Deserialize, Serialize};

use super::seat::row;
use super::{Arena, Event, Host, Simulation};
use crate::ai::{Encounter, EncounterStage, Spawn, SpawnLimits, Spawning, State, TurnRules, Wave};
use crate::id::{Id, Name};

#[derive(Default, Serialize, Deserialize)]
pub struct EncounterState {
    pub encounter: Encounter,
    #[serde(skip)]
    pub setup: EncounterSetup,
}

#[derive(Default)]
pub struct EncounterSetup {
    pub auto_start: bool,
    pub running: bool,
    pub rules: TurnRules,
    /// The state that the brains of those still alive take when the quota is met.
    pub survivors: Option<State>,
    /// The quota as it was last announced.
    told_left: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SpawnerState {
    pub spawning: Spawning,
    #[serde(skip)]
    pub setup: SpawnerSetup,
}

#[derive(Default)]
pub struct SpawnerSetup {
    pub limits: SpawnLimits,
    pub corpse_time: f32,
    pub enabled: bool,
    pub running: bool,
    /// The one that it names.
    pub encounter: Option<Id>,
}

row!(EncounterState, encounters, entered: |sim: &mut Simulation, id| {
    let row: &mut EncounterState = &mut sim.encounters[&id];
    row.setup.told_left = row.encounter.left;
});
row!(SpawnerState, spawners);

/// Whether a spawner of this name makes a wave's squad.
fn serves(wave: &Wave, squad: usize, name: &Name) -> bool {
    wave.spawners.get(squad).is_none_or(|wanted| wanted.is_empty() || wanted == name)
}

impl Simulation {
    /// The encounter that a spawner's enemies belong to.
    pub fn encounter_of_spawner(&self, id: Id, host: &dyn Host) -> Option<Id> {
        let named = self.spawners.get(&id)?.setup.encounter.filter(|it| self.encounters.contains_key(it));
        named.or_else(|| (!self.encounters.is_empty()).then(|| host.nearest_encounter(id))?)
    }

    pub fn spawners_of(&self, encounter: Id, host: &dyn Host) -> Vec<Id> {
        self.spawners.keys().copied().filter(|id| self.encounter_of_spawner(*id, host) == Some(encounter)).collect()
    }

    /// The brains of an encounter's living enemies.
    pub fn brains_of(&self, encounter: Id, host: &dyn Host) -> Vec<Id> {
        let Some(EncounterState { encounter, .. }) = self.encounters.get(&encounter) else { return Vec::new() };
        let is_own = |body: Id| encounter.enemies.contains_key(&body) && self.is_living(body, host);
        self.brains.iter().filter(|it| self.driven_by(it.1, host).is_some_and(is_own)).map(|it| *it.0).collect()
    }

    /// Sends an encounter's survivors away if it is completed, and calls them back if it is not.
    pub fn tell_survivors(&mut self, id: Id, host: &dyn Host) {
        let Some(row) = self.encounters.get(&id) else { return };
        let (Some(state), completed) = (row.setup.survivors.clone(), row.encounter.stage == EncounterStage::Completed)
        else {
            return;
        };
        for brain in self.brains_of(id, host) {
            if completed || self.brains[&brain].mind.state == state {
                self.change_state(brain, if completed { state.clone() } else { State::Seeking });
            }
        }
    }

    /// Counts those of an encounter's enemies that are no longer alive, and returns them.
    fn count_fallen(&mut self, id: Id, host: &dyn Host) -> Option<Vec<Id>> {
        let mut encounter = std::mem::take(&mut self.encounters.get_mut(&id)?.encounter);
        let fallen = encounter.count_fallen(|enemy| self.is_living(enemy, host));
        self.encounters[&id].encounter = encounter;
        Some(fallen)
    }

    /// Returns the roots of a spawner's corpses that are to go, and of its enemies that have just fallen.
    fn clear_fallen(&mut self, id: Id, delta: f32, host: &dyn Host) -> Option<[Vec<Id>; 2]> {
        let row = self.spawners.get_mut(&id).filter(|it| it.setup.running)?;
        let (time, mut spawning) = (row.setup.corpse_time, std::mem::take(&mut row.spawning));
        // One that was revived, or taken out of the scene for a pool, is no corpse.
        let is_corpse = |it: &Spawn| host.is_in_scene(it.root) && !self.is_living(it.fighter, host);
        let corpses = spawning.bury(delta, time).into_iter().filter(is_corpse).collect();
        let fallen = spawning.count_fallen(|enemy| self.is_living(enemy, host));
        self.spawners[&id].spawning = spawning;
        Some([corpses, fallen].map(|all: Vec<Spawn>| all.iter().map(|it| it.root).collect()))
    }

    /// Runs a spawner's timer. If an enemy is due, returns its wave and squad, if it has those.
    fn due_spawn(&mut self, id: Id, delta: f32, host: &dyn Host) -> Option<Option<(usize, usize)>> {
        let own = self.encounter_of_spawner(id, host);
        let SpawnerState { spawning, setup } = self.spawners.get_mut(&id)?;
        let encounter = own.and_then(|own| self.encounters.get(&own)).map(|it| &it.encounter);
        let waits = encounter.is_some_and(|it| it.stage != EncounterStage::Running || it.returning.is_some());
        if waits || !setup.running || !setup.enabled || !spawning.returning.is_empty() {
            return None;
        }
        let waves = own.map(|own| host.waves(own)).unwrap_or_default();
        let Some(encounter) = encounter.filter(|_| !waves.is_empty()) else {
            return spawning.tick(delta, &setup.limits).then_some(None);
        };
        let index = spawning.tick(delta, &SpawnLimits { total: 0, ..setup.limits }).then_some(encounter.wave)??;
        let (wave, name) = (waves.get(index)?, host.name_of(id));
        Some(Some((index, encounter.next_squad(&wave.counts, |squad| serves(wave, squad, &name))?)))
    }

    /// A wave that nothing can spawn would wait for ever, so it is reported.
    fn check_spawners(&self, id: Id, wave: &Wave, host: &dyn Host) {
        let names: Vec<Name> = self.spawners_of(id, host).into_iter().map(|spawner| host.name_of(spawner)).collect();
        let unserved = wave.spawners.iter().enumerate().find(|it| !names.iter().any(|name| serves(wave, it.0, name)));
        match unserved.map(|it| it.1.as_str()) {
            Some("") => host.complain(id, "it has waves but no spawner. Add a CombatSpawner under it."),
            Some(name) => host.complain(
                id,
                &format!("a squad asks for the spawner \"{name}\", which it does not have. Use the name of one of its spawners."),
            ),
            None => {}
        }
    }

    fn advance_turns(&mut self, delta: f32, host: &dyn Host) {
        self.board.provocations.get_mut().forget_old(self.time);
        let is_attacking = |id| self.fighters.get(&id).is_some_and(|it| it.actor.action().attack().is_some());
        self.board.turns.borrow_mut().advance(delta, |id| self.is_living(id, host), is_attacking);
    }
}

impl Arena<'_> {
    pub(super) fn run_waves(self, delta: f32) {
        if delta <= 0.0 {
            return;
        } else if self.fight.read(|sim| sim.local.online.is_client()) {
            return self.fight.edit(|sim| sim.forget_fallen(self.host));
        }
        let (encounters, spawners): (Vec<Id>, Vec<Id>) = self.phase(|sim| {
            sim.advance_turns(delta, self.host);
            (sim.encounters.keys().copied().collect(), sim.spawners.keys().copied().collect())
        });
        let has_loaded = |sim: &Simulation, id: &Id| {
            sim.encounters.get(id).is_some_and(|it| it.encounter.returning.is_some())
                || sim.spawners.get(id).is_some_and(|it| !it.spawning.returning.is_empty())
        };
        let loaded = encounters.iter().chain(&spawners).filter(|id| self.fight.read(|sim| has_loaded(sim, id)));
        loaded.for_each(|id| self.host.bring_back(*id));
        encounters.into_iter().for_each(|encounter| self.run_encounter(encounter, delta));
        for spawner in spawners {
            let [corpses, fallen] =
                self.fight.edit(|sim| sim.clear_fallen(spawner, delta, self.host)).unwrap_or_default();
            corpses.into_iter().for_each(|root| self.host.despawn(root, false));
            fallen.into_iter().for_each(|enemy| self.announce(Event::EnemyDefeated { of: spawner, enemy }));
            if let Some(squad) = self.fight.edit(|sim| sim.due_spawn(spawner, delta, self.host)) {
                self.host.spawn(spawner, squad);
            }
        }
    }

    fn with_encounter<T>(self, id: Id, change: impl FnOnce(&mut EncounterState) -> Option<T>) -> Option<T> {
        self.fight.edit(|sim| change(sim.encounters.get_mut(&id)?))
    }

    /// Starts an encounter from its first wave, unless it is running.
    pub fn start_encounter(self, id: Id) {
        let start = |EncounterState { encounter, .. }: &mut EncounterState| {
            let stage = Some(encounter.stage).filter(|stage| *stage != EncounterStage::Running)?;
            encounter.start(&self.host.waves(id));
            Some(stage)
        };
        let may_start = self.fight.read(|sim| !sim.local.online.is_client());
        let Some(stage) = may_start.then(|| self.with_encounter(id, start)).flatten() else { return };
        if stage == EncounterStage::Completed {
            self.fight.edit(|sim| sim.tell_survivors(id, self.host));
        }
        self.announce(Event::EncounterStarted(id));
        self.announce_left(id);
    }

    pub fn announce_left(self, encounter: Id) {
        let news = |it: &mut EncounterState| {
            Some(it.encounter.left).filter(|left| std::mem::replace(&mut it.setup.told_left, *left) != *left)
        };
        self.with_encounter(encounter, news)
            .inspect(|&left| self.announce(Event::EnemiesLeftChanged { encounter, left }));
    }

    fn run_encounter(self, id: Id, delta: f32) {
        let starts = |EncounterState { encounter, setup }: &mut EncounterState| {
            (setup.running && encounter.returning.is_none())
                .then_some(setup.auto_start && encounter.stage == EncounterStage::Waiting)
        };
        let Some(starts) = self.with_encounter(id, starts) else { return };
        if starts {
            self.start_encounter(id);
        }
        let fallen = self.fight.edit(|sim| sim.count_fallen(id, self.host)).unwrap_or_default();
        self.announce_left(id);
        fallen.into_iter().for_each(|enemy| self.announce(Event::EnemyDefeated { of: id, enemy }));
        let waves = self.host.waves(id);
        let clear = |EncounterState { encounter, .. }: &mut EncounterState| {
            let counts = encounter.wave.and_then(|index| waves.get(index)).map_or(&[][..], |wave| &wave.counts);
            (encounter.stage == EncounterStage::Running && encounter.clear_wave(counts))
                .then(|| encounter.wave.unwrap_or_default())
        };
        self.with_encounter(id, clear).inspect(|&wave| self.announce(Event::WaveCleared { encounter: id, wave }));
        if self.with_encounter(id, |it| Some(it.encounter.complete())) == Some(true) {
            self.fight.edit(|sim| sim.tell_survivors(id, self.host));
            return self.announce(Event::EncounterCompleted(id));
        }
        let begin = |it: &mut EncounterState| {
            (it.encounter.stage == EncounterStage::Running).then(|| it.encounter.begin_wave(delta, &waves))?
        };
        if let Some(wave) = self.with_encounter(id, begin) {
            self.fight.read(|sim| sim.check_spawners(id, &waves[wave], self.host));
            self.announce(Event::WaveStarted { encounter: id, wave });
        }
    }
}
