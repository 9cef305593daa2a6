//! Vitals over time: regeneration in each step, and saving them for another day.

use godot::prelude::*;
use melee_core::defence::{Pool, Vitals};

use super::CombatVitals;
use crate::support::{SavedState, new_state};
use crate::world::{Step, World};

pub fn regenerate(world: &World, step: Step) {
    let mut changed = Vec::new();
    world.lives.each(|_, node, life| {
        let stamina = life.edit(|vitals| {
            let whole = vitals.stamina.is_full() && vitals.poise.is_full();
            if !whole && !vitals.is_dead() && life.pulse.is_running() {
                let [stamina, poise] = life.refills.get();
                vitals.stamina.recover(step.delta, stamina.0, stamina.1);
                vitals.poise.recover(step.delta, poise.0, poise.1);
            }
            (vitals.stamina.value(), vitals.stamina.max())
        });
        if life.told_stamina.replace(stamina) != stamina {
            changed.push((node, stamina));
        }
    });
    changed.sort_unstable_by_key(|(node, _)| node.id());
    changed.into_iter().for_each(|(vitals, (stamina, max))| vitals.emit("stamina_changed", vslice![stamina, max]));
}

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
        write_vitals(&mut state, &self.life.get());
        state
    }

    /// Restores what [method save_state] returned, without emitting [signal died] or
    /// [signal revived]. A state that is not sound is reported, changes nothing, and returns false.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, state: AnyDictionary) -> bool {
        let before = this.bind().life.get();
        let read = |saved: &SavedState| read_vitals(saved, before);
        let Some(after) = SavedState::read(this.upcast_ref(), &state, "vitals", read) else { return false };
        this.bind().life.replace(after);
        Self::announce_health((&this).into(), &before, &after);
        true
    }
}
