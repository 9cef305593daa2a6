//! Vitals over time: regeneration in each step, and saving them for another day.

use godot::prelude::*;
use melee_core::defence::{Pool, Vitals};

use super::CombatVitals;
use crate::support::{SavedState, amount, new_state};
use crate::world::{Step, World};

pub fn regenerate(world: &World, step: Step) {
    let mut changed = Vec::new();
    for (handle, mut node) in world.vitals.borrow().values().filter_map(|handle| Some((*handle, handle.get()?))) {
        let vitals = &mut *node.bind_mut();
        let whole = vitals.state.stamina.is_full() && vitals.state.poise.is_full();
        if !whole && !vitals.is_dead() && godot::obj::WithBaseField::base(vitals).can_process() {
            vitals.state.stamina.recover(
                step.delta,
                amount(vitals.stamina_regen_rate),
                amount(vitals.stamina_regen_delay),
            );
            vitals.state.poise.recover(step.delta, amount(vitals.poise_regen_rate), amount(vitals.poise_regen_delay));
        }
        let stamina = (vitals.state.stamina.value(), vitals.state.stamina.max());
        if vitals.told_stamina.replace(stamina) != Some(stamina) {
            changed.push((handle, stamina));
        }
    }
    changed.into_iter().for_each(|(vitals, (stamina, max))| vitals.emit("stamina_changed", vslice![stamina, max]));
}

#[godot_api(secondary)]
impl CombatVitals {
    /// Health, stamina and poise, their maximums, and the team, as plain values for a save file.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = new_state("vitals");
        for (name, pool) in
            [("health", self.state.health), ("stamina", self.state.stamina), ("poise", self.state.poise)]
        {
            state.set(name, pool.value());
            state.set(format!("max_{name}").as_str(), pool.max());
        }
        state.set("team", self.state.team);
        state
    }

    /// Restores what [method save_state] returned, without emitting [signal died] or
    /// [signal revived]. A state that is not sound is reported, changes nothing, and returns false.
    #[func(gd_self)]
    fn load_state(mut this: Gd<Self>, state: AnyDictionary) -> bool {
        let before = this.bind().state;
        let read = |saved: &SavedState| {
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
        };
        let Some(after) = SavedState::read(this.upcast_ref(), &state, "vitals", read) else { return false };
        this.bind_mut().state = after;
        Self::announce_health((&this).into(), &before, &after);
        true
    }
}
