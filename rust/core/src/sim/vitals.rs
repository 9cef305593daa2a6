//! A target's health, stamina and poise, and their coming back.

use serde::{Deserialize, Serialize};

use super::seat::row;
use super::{Event, Fighter, Simulation};
use crate::defence::Vitals;
use crate::id::Id;

#[derive(Default, Serialize, Deserialize)]
pub struct VitalsState {
    pub vitals: Vitals,
    #[serde(skip)]
    pub setup: VitalsSetup,
}

#[derive(Default)]
pub struct VitalsSetup {
    /// The vitals themselves, and not their owner.
    pub node: Id,
    pub running: bool,
    /// Of stamina and of poise: the rate, and the delay before that.
    pub refills: [(f32, f32); 2],
    pub hurtboxes_only: bool,
    /// Its owner walks, and so is no prop even with no team.
    pub walks: bool,
    /// The stamina and its maximum that were last announced.
    told_stamina: (f32, f32),
}

row!(VitalsState, vitals, entered: |sim: &mut Simulation, id| {
    let row: &mut VitalsState = &mut sim.vitals[&id];
    row.setup.told_stamina = (row.vitals.stamina.value(), row.vitals.stamina.max());
});

impl Simulation {
    pub(super) fn regenerate(&mut self, delta: f32) -> Vec<Event> {
        let rests = |id| self.fighters.get(id).and_then(Fighter::running_body).is_some_and(|it| it.detail.is_resting());
        let refill = |(id, VitalsState { vitals, setup }): (_, &mut VitalsState)| {
            if setup.running && !vitals.is_dead() {
                let [stamina, poise] = setup.refills;
                vitals.stamina.recover(delta, stamina.0, stamina.1);
                vitals.poise.recover(delta, poise.0, poise.1);
            }
            let (stamina, max) = (vitals.stamina.value(), vitals.stamina.max());
            (setup.told_stamina != (stamina, max) && !rests(id)).then(|| {
                setup.told_stamina = (stamina, max);
                Event::StaminaChanged { vitals: setup.node, stamina, max }
            })
        };
        self.vitals.iter_mut().filter_map(refill).collect()
    }
}
