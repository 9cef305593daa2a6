//! A boss's phases, which begin as its health falls.

use super::{Event, Fighter, Host, Simulation};
use crate::action::Clip;
use crate::defence::Reaction;
use crate::id::{Id, Name};

#[derive(Clone, serde::Serialize)]
pub struct BossPhase {
    /// It begins at this share of its health.
    pub health: f32,
    /// What it opens with, or else nothing.
    pub clip: Name,
    pub is_invulnerable: bool,
}

impl Simulation {
    /// A boss that is down gets up first. One that has fallen through several phases opens only the last. A revived one starts again.
    pub(super) fn follow_phases(&mut self, index: usize, brain: Id, body: Id, host: &dyn Host) -> Option<Event> {
        let (row, health) = (&mut self.brains[index], self.vitals.get(&body)?.vitals.health);
        let share = Some(health.value() / health.max()).filter(|share| *share > 0.0)?;
        let reached = row.setup.phases.iter().take_while(|it| share <= it.health).count();
        let phase = if health.is_full() { reached } else { reached.max(row.phase) };
        let is_down = |it: &Fighter| {
            matches!(it.actor.action().reaction(), Some(Reaction::Launch | Reaction::Knockdown | Reaction::GetUp))
        };
        let fighter =
            self.fighters.get_mut(&body).filter(|it| phase != row.phase && it.pair.is_none() && !is_down(it))?;
        let is_later = phase > std::mem::replace(&mut row.phase, phase);
        let opening = row.setup.phases.get(phase.wrapping_sub(1)).filter(|it| is_later && !it.clip.is_empty());
        if let Some((it, length)) = opening.and_then(|it| Some((it, host.clip_length(body, &it.clip, true)?))) {
            fighter.perform(Clip { name: it.clip.clone(), length }, 1.0, None, false, it.is_invulnerable);
        }
        Some(Event::PhaseChanged { brain, phase, is_restored: false })
    }
}
