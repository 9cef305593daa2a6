//! Spawners and encounters in a game's save file. Living enemies are not saved: they count as yet to come.

use godot::prelude::*;
use melee_core::ai::{Dice, Stage};

use super::{CombatEncounter, CombatSpawner};
use crate::support::{NodeRef, SavedState, new_state};

const COUNT: std::ops::RangeInclusive<i64> = 0..=u32::MAX as i64;
/// Stands for a timer, a wave or a generator that has not started.
const UNSET: i64 = -1;

fn timer(saved: &SavedState, key: &str) -> Result<Option<f32>, String> {
    Ok(Some(saved.number(key, UNSET as f64..=f32::MAX.into())? as f32).filter(|time| *time >= 0.0))
}

#[godot_api(secondary)]
impl CombatSpawner {
    /// Its timer, its random generator and how many of its enemies have fallen, as plain values for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = new_state("spawner");
        state.set("enabled", i64::from(self.enabled));
        state.set("defeated", self.state.defeated);
        state.set("wait", self.state.wait.unwrap_or(UNSET as f32));
        // In halves, since JSON keeps only 53 bits of a number.
        for (key, shift) in [("dice_high", 32), ("dice_low", 0)] {
            state.set(key, self.state.dice.map_or(UNSET, |dice| i64::from((dice.0 >> shift) as u32)));
        }
        state
    }

    /// Restores what [method save_state] returned. Enemies that were alive then are made again, less any that are alive
    /// now. A state that is not sound is reported, changes nothing, and returns false.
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
            ))
        };
        let Some(loaded) = SavedState::read(self.to_gd().upcast_ref(), &state, "spawner", read) else { return false };
        (self.enabled, self.state.defeated, self.state.wait, self.state.dice) = loaded;
        true
    }
}

#[godot_api(secondary)]
impl CombatEncounter {
    /// Its quota, its wave and how many of that have fallen, as plain values for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = new_state("encounter");
        state.set("stage", self.state.stage as i64);
        state.set("enemies_left", self.state.left);
        state.set("has_quota", i64::from(self.state.has_quota));
        state.set("wave", self.get_wave_index());
        state.set("lull", self.state.lull.unwrap_or(UNSET as f32));
        state.set("squads", self.state.defeated.len() as i64);
        for (squad, count) in self.state.defeated.iter().enumerate() {
            state.set(format!("defeated_{squad}").as_str(), *count);
        }
        state
    }

    /// Restores what [method save_state] returned, without emitting [signal completed] or the signals of waves. A state
    /// that is not sound is reported, changes nothing, and returns false.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, state: AnyDictionary) -> bool {
        let (before, waves) = (this.bind().state.clone(), this.bind().all_waves().count() as i64);
        let read = |saved: &SavedState| {
            let mut after = before.clone();
            after.stage = [Stage::Waiting, Stage::Running, Stage::Completed][saved.whole("stage", 0..=2)? as usize];
            after.left = saved.whole("enemies_left", COUNT)? as u32;
            after.has_quota = saved.whole("has_quota", 0..=1)? == 1;
            after.wave = usize::try_from(saved.whole("wave", UNSET..=waves - 1)?).ok();
            after.lull = timer(saved, "lull")?;
            if after.wave != before.wave {
                after.disband();
            }
            let defeated = |squad| Ok(saved.whole(&format!("defeated_{squad}"), COUNT)? as u32);
            after.defeated = (0..saved.whole("squads", COUNT)?).map(defeated).collect::<Result<_, String>>()?;
            Ok(after)
        };
        let Some(after) = SavedState::read(this.upcast_ref(), &state, "encounter", read) else { return false };
        let (handle, stages) = (NodeRef::from(&this), [before.stage, after.stage]);
        this.bind_mut().state = after;
        if stages.contains(&Stage::Completed) {
            this.bind_mut().tell_survivors();
        }
        Self::announce_left(handle);
        true
    }
}
