//! Things that happen at a set time of a clip.

use std::ops::Range;

use super::{Event, Fighter, ProjectileTuning, Simulation};
use crate::action::ClipCue;
use crate::defence::StatusTuning;
use crate::id::{Id, Name};

#[derive(Clone, serde::Serialize)]
pub struct TimedEvent {
    pub node: Id,
    /// The weapon that it is under, which has to be in hand for it to launch anything.
    pub weapon: Option<Id>,
    pub clip: Name,
    pub time: f64,
    /// The one move that it is for, or else nothing.
    pub move_name: Name,
    pub healing: f32,
    /// The fighter gives this to itself.
    pub status: Option<StatusTuning>,
    pub projectile: Option<ProjectileTuning>,
}

impl Fighter {
    /// What its last step played of an event's clip, with that clip's length and whether it loops.
    fn played_for(&self, event: &TimedEvent) -> Option<(Range<f64>, f64, bool)> {
        let run = self.actor.action().run();
        let (clip, span, length, looping) = match &self.body {
            Some(_) => {
                let cue = self.display.cue.as_ref()?;
                match cue.legs.0.last().filter(|it| it.clip == event.clip && run.is_some() && it.weight > 0.5) {
                    Some(legs) => (&legs.clip, legs.time - legs.moved..legs.time, legs.length, true),
                    None => (&cue.clip, cue.from..cue.time, cue.length, cue.looping),
                }
            }
            None => {
                run.map(|run| (&run.definition.clip.name, run.from..run.time, run.definition.clip.length, false))?
            }
        };
        let is_its_move = event.move_name.is_empty() || run.is_some_and(|run| run.definition.name == event.move_name);
        (*clip == event.clip && is_its_move).then_some((span, length, looping))
    }

    /// The events that its last step has come to. A loop comes to each once, however often it has gone round.
    fn due_events(&self) -> impl Iterator<Item = &TimedEvent> {
        self.setup.timed_events.iter().filter(|event| {
            self.played_for(event).is_some_and(|(span, length, looping)| {
                let time = event.time.min(length - 1e-4).max(0.0);
                let laps = if looping { ((span.start - time) / length).ceil() } else { 0.0 };
                span.contains(&(time + laps * length))
            })
        })
    }

    /// Whether it plays the clip of a node's event, and has passed that.
    pub fn is_past(&self, node: Id) -> bool {
        let event = self.setup.timed_events.iter().find(|it| it.node == node);
        event.is_some_and(|event| self.played_for(event).is_some_and(|it| it.0.end > event.time))
    }

    /// Clip seconds until the next.
    pub(super) fn until_event(events: &[TimedEvent], cue: &ClipCue) -> f64 {
        events.iter().filter(|it| it.clip == cue.clip).map(|it| cue.until(it.time)).fold(f64::INFINITY, f64::min)
    }
}

impl Simulation {
    /// Gives a fighter the event of a node, or takes that away.
    pub fn set_timed_event(&mut self, fighter: Id, node: Id, event: Option<TimedEvent>) {
        if event.is_some() || self.fighters.contains_key(&fighter) {
            let events = &mut self.fighter(fighter).setup.timed_events;
            let place = events.iter().position(|it| it.node == node);
            events.splice(place.map_or(events.len()..events.len(), |place| place..place + 1), event);
        }
    }

    /// Returns whether a projectile is about to leave the fighter, which then has to be posed.
    pub(super) fn run_timed_events(&mut self, index: usize, id: Id) -> bool {
        if self.fighters[index].setup.timed_events.is_empty() {
            return false;
        }
        let launches = self.local.launches.len();
        let fighter = &self.fighters[index];
        let is_near = |it: &&TimedEvent| {
            (it.status.is_some() || it.projectile.is_some())
                && fighter.played_for(it).is_some_and(|it| it.0.start == 0.0)
        };
        self.local.news.extend(fighter.setup.timed_events.iter().filter(is_near).map(|it| Event::Approached(it.node)));
        for event in self.fighters[index].due_events() {
            if self.local.online.is_client() {
                self.local.news.push(Event::Timed(event.node));
                continue;
            }
            if let Some(row) = self.vitals.get_mut(&id).filter(|row| !row.vitals.is_dead()) {
                let before = row.vitals;
                row.vitals.heal(event.healing);
                self.local.news.push(Event::HealthChanged { vitals: row.setup.node, before, after: row.vitals });
                event.status.iter().for_each(|status| row.statuses.add(status.clone(), 1.0, Some(id)));
            }
            let is_in_hand = event.weapon.is_none_or(|it| self.weapons.get(&it).is_some_and(|it| it.setup.live));
            self.local
                .launches
                .extend(event.projectile.filter(|_| is_in_hand).map(|projectile| (id, event.node, projectile)));
            self.local.news.push(Event::Timed(event.node));
        }
        self.local.launches.len() > launches
    }
}
