//! A target's health, stamina, poise, posture and statuses, as time passes.

use serde::{Deserialize, Serialize};

use super::act::beat;
use super::seat::row;
use super::{Arena, Event, Hit, HitEvent, Receiver, Simulation, Way, deliver};
use crate::defence::{Statuses, Vitals};
use crate::id::{Id, Name};

#[derive(Default, Serialize, Deserialize)]
pub struct VitalsState {
    pub vitals: Vitals,
    pub statuses: Statuses,
    #[serde(skip)]
    pub setup: VitalsSetup,
}

#[derive(Default)]
pub struct VitalsSetup {
    /// The vitals themselves, and not their owner.
    pub node: Id,
    pub running: bool,
    /// Of stamina, poise and posture: the rate, and the delay before that.
    pub refills: [(f32, f32); 3],
    pub hurtboxes_only: bool,
    /// Its owner walks, and so is no prop even with no team.
    pub walks: bool,
    /// This is a client, and its server keeps them.
    pub(super) is_told: bool,
    /// What was last announced: of stamina and of posture, each with its maximum, and the stacks of statuses.
    told: [(f32, f32); 2],
    told_stacks: Vec<(Name, u32)>,
}

row!(VitalsState, vitals, entered: |sim: &mut Simulation, id| {
    let row: &mut VitalsState = &mut sim.vitals[&id];
    row.setup.told = row.levels();
});

impl VitalsState {
    pub(super) fn recover(&mut self, delta: f32) {
        let Self { vitals, setup, .. } = self;
        if setup.running && !vitals.is_dead() {
            let pools = [&mut vitals.stamina, &mut vitals.poise, &mut vitals.posture];
            pools.into_iter().zip(setup.refills).for_each(|(pool, (rate, delay))| pool.recover(delta, rate, delay));
        }
    }

    /// Posture is told as a bar that fills.
    fn levels(&self) -> [(f32, f32); 2] {
        let Vitals { stamina, posture, .. } = &self.vitals;
        [(stamina.value(), stamina.max()), (posture.max() - posture.value(), posture.max())]
    }

    fn tell_statuses(&mut self, events: &mut Vec<Event>) {
        let now: Vec<_> = self.statuses.active().map(|it| (it.tuning.name.clone(), it.stacks)).collect();
        let told = std::mem::replace(&mut self.setup.told_stacks, now.clone());
        let stacks_in = |all: &[(Name, u32)], name: &Name| all.iter().find(|it| it.0 == *name).map_or(0, |it| it.1);
        for (status, _) in told.iter().chain(now.iter().filter(|it| stacks_in(&told, &it.0) == 0)) {
            let (before, stacks) = (stacks_in(&told, status), stacks_in(&now, status));
            let event = || Event::StatusChanged { vitals: self.setup.node, status: status.clone(), before, stacks };
            events.extend((before != stacks).then(event));
        }
    }
}

impl Simulation {
    /// Whether only a server may change some vitals.
    pub fn are_servers(&self, owner: Id) -> bool {
        self.local.online.is_client() && self.vitals.get(&owner).is_some_and(|row| row.setup.is_told)
    }

    /// What an attacker's statuses do to its damage.
    pub(super) fn status_damage_scale(&self, attacker: Option<Id>) -> f32 {
        attacker.and_then(|it| self.vitals.get(&it)).map_or(1.0, |it| it.statuses.scale(|it| it.damage_scale))
    }

    fn pass_time(&mut self, delta: f32) {
        // A far fighter's pools are announced only on its beat.
        let is_on_beat = |id| {
            let row = self.fighters.get_full(id).and_then(|it| Some((it.0, it.2.running_body()?)));
            row.is_none_or(|(index, body)| body.detail.is_on_beat(beat(self.steps, index)))
        };
        let news = &mut self.local.news;
        for (id, row) in &mut self.vitals {
            let (runs, is_client) = (delta > 0.0 && row.setup.running, self.local.online.is_client());
            if !is_client || !self.local.online.is_puppet(*id) || !self.fighters.contains_key(id) {
                row.recover(delta);
            }
            if !row.statuses.is_empty() || !row.setup.told_stacks.is_empty() {
                if row.vitals.is_dead() {
                    row.statuses.clear("");
                }
                // One that lasts no time is told of too.
                row.tell_statuses(news);
                (runs && is_client).then(|| row.statuses.wait(delta));
                let doses = if runs && !is_client { row.statuses.advance(delta) } else { Default::default() };
                let hits = doses.into_iter().map(|dose| (Hit::quiet(dose.giver, *id, dose.damage), Some(dose)));
                self.local.owed_hits.extend(hits);
                row.tell_statuses(news);
            }
            let (levels, vitals) = (row.levels(), row.setup.node);
            if row.setup.told != levels && is_on_beat(id) {
                let ([(stamina, max), (posture, most)], told) =
                    (levels, std::mem::replace(&mut row.setup.told, levels));
                news.extend((told[0] != levels[0]).then_some(Event::StaminaChanged { vitals, stamina, max }));
                news.extend((told[1] != levels[1]).then_some(Event::PostureChanged { vitals, posture, max: most }));
            }
        }
    }
}

impl Arena<'_> {
    /// Refills pools, runs statuses, and deals the damage of those, of walls and of finishers.
    pub(super) fn keep_vitals(self, delta: f32) {
        let (time, hits) = self.phase(|sim| {
            sim.pass_time(delta);
            (sim.time, std::mem::take(&mut sim.local.owed_hits))
        });
        self.announce_news();
        for (hit, dose) in hits {
            let vitals = self.fight.read(|sim| Some(sim.vitals.get(&hit.target?)?.setup.node));
            let Some((node, vitals)) = hit.target.zip(vitals) else { continue };
            let position = dose.as_ref().and_then(|_| self.host.position(node)).unwrap_or(hit.position);
            let object = self.host.make_hit(&Hit { time, position, ..hit });
            dose.iter().for_each(|dose| object.mark_as(dose));
            let outcome = deliver(Some(self), &*object, Receiver { node, way: Way::Vitals(vitals) }, Some(1.0));
            hit.weapon
                .filter(|_| outcome.landed())
                .into_iter()
                .for_each(|weapon| self.announce_hit(&*object, HitEvent::Landed { weapon }));
        }
    }

    pub(super) fn announce_news(self) {
        let news = self.fight.edit(|sim| std::mem::take(&mut sim.local.news));
        news.into_iter().for_each(|event| self.announce(event));
    }
}
