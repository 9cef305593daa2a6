//! Spawners and encounters in a game's save file.

use glam::Vec3;
use godot::prelude::*;
use melee_core::ai::{Dice, EncounterStage, Roll, State, Survivor};
use melee_core::defence::Vitals;
use melee_core::limits::ALIVE_PER_SPAWNER;
use melee_core::sim::SpawnerState;

use super::encounter::CombatEncounter;
use super::spawner::CombatSpawner;
use super::survivors::FARTHEST;
use super::vitals_saving::{read_vitals, write_vitals};
use crate::glue::{Handle, SavedState, new_state};

const COUNT: std::ops::RangeInclusive<i64> = 0..=u32::MAX as i64;
/// Stands for a timer, a wave or a generator that has not started.
const UNSET: i64 = -1;
const PLACE: [&str; 5] = ["x", "y", "z", "facing_x", "facing_z"];
/// The most enemies in one of an encounter's lists.
const MAX_LISTED: usize = 1 << 20;

fn timer(saved: &SavedState, key: &str) -> Result<Option<f32>, String> {
    Ok(Some(saved.number(key, UNSET as f64..=f32::MAX.into())? as f32).filter(|time| *time >= 0.0))
}

fn write_survivors(all: &[Survivor]) -> VarArray {
    let write = |it: &Survivor| {
        let mut state = VarDictionary::new();
        state.set("path", it.path.as_str());
        let (wave, squad) = it.squad.map_or((UNSET, UNSET), |(wave, squad)| (wave as i64, squad as i64));
        [("wave", wave), ("squad", squad), ("in_wave", it.in_wave.into())]
            .into_iter()
            .for_each(|(key, value)| state.set(key, value));
        let numbers = it.position.to_array().into_iter().chain([it.facing.x, it.facing.z]);
        PLACE.into_iter().zip(numbers).for_each(|(key, value)| state.set(key, value));
        it.vitals.inspect(|vitals| write_vitals(&mut state, vitals));
        it.state.as_ref().inspect(|brain| state.set("state", brain.name()));
        state.to_variant()
    };
    all.iter().map(write).collect()
}

fn read_survivor(saved: &SavedState) -> Result<Survivor, String> {
    let index = |key| Ok::<_, String>(usize::try_from(saved.whole(key, UNSET..=*COUNT.end())?).ok());
    let [x, y, z, ahead_x, ahead_z] =
        PLACE.map(|key| saved.number(key, (-FARTHEST).into()..=FARTHEST.into()).map(|it| it as f32));
    Ok(Survivor {
        path: saved.text("path")?,
        squad: index("wave")?.zip(index("squad")?),
        in_wave: saved.whole("in_wave", 0..=1)? == 1,
        position: Vec3::new(x?, y?, z?),
        facing: Vec3::new(ahead_x?, 0.0, ahead_z?).normalize_or(Vec3::NEG_Z),
        vitals: saved.has("health").then(|| read_vitals(saved, Vitals::default())).transpose()?,
        state: saved.has("state").then(|| saved.text("state")).transpose()?.map(|name| State::named(&name)),
    })
}

#[godot_api(secondary)]
impl CombatSpawner {
    /// Its timer, its random generator, how many of its enemies have fallen and where the others are, as plain values
    /// for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let (living, spawning) = (self.survivors(""), self.seat.read(|row| row.spawning.clone()));
        let mut state = new_state("spawner");
        state.set("enabled", i64::from(self.enabled));
        // One that fell in this very step has not been counted yet.
        state.set("defeated", spawning.total().saturating_sub(living.len() as u32));
        state.set("living", &write_survivors(&living));
        state.set("wait", spawning.wait.unwrap_or(UNSET as f32));
        // In halves, since JSON keeps only 53 bits of a number.
        for (key, shift) in [("dice_high", 32), ("dice_low", 0)] {
            state.set(key, spawning.dice.map_or(UNSET, |dice| i64::from((dice.0 >> shift) as u32)));
        }
        state
    }

    /// Restores what [method save_state] returned. Its living enemies are freed, and the next step makes those that
    /// were alive then. A state that is not sound is reported, changes nothing, and returns false.
    #[func]
    fn load_state(&mut self, state: AnyDictionary) -> bool {
        let read = |saved: &SavedState| {
            let half = |key| Ok::<_, String>(u64::try_from(saved.whole(key, UNSET..=*COUNT.end())?).ok());
            let dice = half("dice_high")?.zip(half("dice_low")?).map(|(high, low)| Dice(high << 32 | low));
            Ok((
                saved.whole("enabled", 0..=1)? == 1,
                saved.whole("defeated", COUNT)? as u32,
                timer(saved, "wait")?,
                dice,
                saved.records("living", ALIVE_PER_SPAWNER, read_survivor)?,
            ))
        };
        let Some(loaded) = SavedState::read(self.to_gd().upcast_ref(), &state, "spawner", read)
            .filter(|_| !self.membership.is_client())
        else {
            return false;
        };
        self.dismiss();
        self.seat.edit(|SpawnerState { spawning: it, .. }| {
            (self.enabled, it.defeated, it.wait, it.dice, it.returning) = loaded
        });
        self.push();
        true
    }
}

#[godot_api(secondary)]
impl CombatEncounter {
    /// Its quota, its wave, how many of that have fallen and where its enemies are, as plain values for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        // One that fell in this very step has not been counted yet.
        let mut now = self.seat.read(|row| row.encounter.clone());
        if let Some(world) = self.membership.world().filter(|_| now.returning.is_none()) {
            world.fight.read(|sim| now.count_fallen(|id| sim.is_living(id, &*world)));
        }
        let (mut state, roll) = (new_state("encounter"), self.roll());
        state.set("living", &write_survivors(&roll.spawned));
        state.set("placed", &write_survivors(&roll.placed));
        state.set(
            "gone",
            &roll.gone.iter().map(|path| vdict! { "path" => path.as_str() }.to_variant()).collect::<VarArray>(),
        );
        state.set("stage", now.stage as i64);
        state.set("enemies_left", now.left);
        state.set("has_quota", i64::from(now.has_quota));
        state.set("wave", self.get_wave_index());
        state.set("lull", now.lull.unwrap_or(UNSET as f32));
        state.set("squads", now.defeated.len() as i64);
        for (squad, count) in now.defeated.iter().enumerate() {
            state.set(format!("defeated_{squad}").as_str(), *count);
        }
        state
    }

    /// Restores what [method save_state] returned, without emitting [signal completed] or the signals of waves. Its
    /// spawners' living enemies are freed, and the next step brings back those that were alive then. A state that is not sound is reported, changes nothing, and returns false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: AnyDictionary) -> bool {
        let (before, waves) =
            (this.bind().seat.read(|row| row.encounter.clone()), this.bind().all_waves().count() as i64);
        let read = |saved: &SavedState| {
            let mut after = before.clone();
            after.stage = [EncounterStage::Waiting, EncounterStage::Running, EncounterStage::Completed]
                [saved.whole("stage", 0..=2)? as usize];
            after.left = saved.whole("enemies_left", COUNT)? as u32;
            after.has_quota = saved.whole("has_quota", 0..=1)? == 1;
            after.wave = usize::try_from(saved.whole("wave", UNSET..=waves - 1)?).ok();
            after.lull = timer(saved, "lull")?;
            after.returning = Some(Roll {
                spawned: saved.records("living", MAX_LISTED, read_survivor)?,
                placed: saved.records("placed", MAX_LISTED, read_survivor)?,
                gone: saved.records("gone", MAX_LISTED, |it| it.text("path"))?,
            });
            let defeated = |squad| Ok(saved.whole(&format!("defeated_{squad}"), COUNT)? as u32);
            after.defeated = (0..saved.whole("squads", COUNT)?).map(defeated).collect::<Result<_, String>>()?;
            Ok(after)
        };
        let Some(after) = SavedState::read(this.upcast_ref(), &state, "encounter", read)
            .filter(|_| !this.bind().membership.is_client())
        else {
            return false;
        };
        let (id, stages) = (this.id(), [before.stage, after.stage]);
        this.bind().seat.edit(|row| row.encounter = after);
        this.bind().dismiss();
        let Some(world) = this.bind().membership.world() else { return true };
        if stages.contains(&EncounterStage::Completed) {
            world.fight.edit(|sim| sim.tell_survivors(id, &*world));
        }
        world.arena().announce_left(id);
        true
    }
}
