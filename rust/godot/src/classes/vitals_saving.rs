//! Vitals in a game's save file.

use godot::prelude::*;
use melee_core::defence::{Pool, Vitals};

use super::vitals::CombatVitals;
use crate::glue::{SavedState, new_state};

pub fn write_vitals(state: &mut VarDictionary, vitals: &Vitals) {
    for (name, pool) in [("health", vitals.health), ("stamina", vitals.stamina), ("poise", vitals.poise)] {
        state.set(name, pool.value());
        state.set(format!("max_{name}").as_str(), pool.max());
    }
    state.set("team", vitals.team);
}

/// What a save does not hold is taken from `before`.
pub fn read_vitals(saved: &SavedState, before: Vitals) -> Result<Vitals, String> {
    let pool = |name: &str, least: f32| {
        let mut pool = Pool::full(saved.number(&format!("max_{name}"), least.into()..=f32::MAX.into())? as f32);
        pool.set(saved.number(name, 0.0..=f32::MAX.into())? as f32);
        Ok::<_, String>(pool)
    };
    let team = saved.whole("team", i32::MIN.into()..=i32::MAX.into())? as i32;
    Ok(Vitals {
        health: pool("health", 1e-6)?,
        stamina: pool("stamina", 0.0)?,
        poise: pool("poise", 0.0)?,
        team,
        ..before
    })
}

#[godot_api(secondary)]
impl CombatVitals {
    /// Health, stamina and poise, their maximums, and the team, as plain values for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = new_state("vitals");
        write_vitals(&mut state, &self.vitals());
        state
    }

    /// Restores what [method save_state] returned, without emitting [signal died] or
    /// [signal revived]. A state that is not sound is reported, changes nothing, and returns false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: AnyDictionary) -> bool {
        let before = this.bind().vitals();
        let read = |saved: &SavedState| read_vitals(saved, before);
        let Some(after) = SavedState::read(this.upcast_ref(), &state, "vitals", read) else { return false };
        if this.bind().edit(|row| row.vitals = after).is_none() {
            return false;
        }
        Self::announce_health((&this).into(), &before, &after);
        true
    }
}
