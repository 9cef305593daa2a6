//! Drawing a weapon, and putting it away.

use serde::{Deserialize, Serialize};

use super::{Fighter, Host, Simulation};
use crate::action::{Clip, DODGE, GUARD, Move, MoveWindow, Phase, SHEATHE, WindowKind};
use crate::id::{Id, Name};

/// How a weapon comes to hand. A clip with no name takes no time.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Handling {
    pub draw: Name,
    pub sheathe: Name,
    /// The share of either clip at which the hand takes or leaves it.
    pub grip: f64,
}

/// A change of weapon that is under way.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Swap {
    to: Option<Id>,
    /// The serial of the clip that plays for it, the clip time of the change, and what is then in hand.
    playing: Option<(u32, f64, Option<Id>)>,
}

impl Simulation {
    fn handling(&self, weapon: Option<Id>) -> Option<&Handling> {
        self.weapons.get(&weapon?)?.setup.handling.as_deref()
    }

    /// What a fighter with empty hands would draw.
    pub(super) fn sheathed_weapon(&self, id: Id) -> Option<Id> {
        let body = self.body(id).filter(|body| body.wanted_weapon.is_none())?;
        let is_own =
            |it: &Id| self.weapons.get(it).is_some_and(|it| it.setup.holder == Some(id) && it.setup.handling.is_some());
        body.put_away.filter(is_own).or(body.setup.first_sheathed.filter(is_own))
    }

    /// The change of weapon that a button asks for, if it is one that does.
    pub(super) fn swap_for(&self, id: Id, input: &Name) -> Option<Option<Id>> {
        match self.body(id)?.wanted_weapon {
            None => self.sheathed_weapon(id).filter(|_| *input != DODGE && *input != GUARD).map(Some),
            held => (*input == SHEATHE && self.handling(held).is_some()).then_some(None),
        }
    }

    /// With no clip to play, it is done at once.
    pub(super) fn begin_swap(&mut self, id: Id, to: Option<Id>) -> Option<()> {
        let held = self.body(id).filter(|body| body.swap.is_none())?.wanted_weapon;
        let takes_time = self.fighters.get(&id)?.pair.is_some()
            || self.handling(held).is_some_and(|it| !it.sheathe.is_empty())
            || self.handling(to).is_some_and(|it| !it.draw.is_empty());
        if takes_time {
            self.fighters.get_mut(&id)?.body.as_mut()?.swap = Some(Swap { to, playing: None }.into());
            return Some(());
        }
        self.take_in_hand(id, to)
    }

    fn take_in_hand(&mut self, id: Id, weapon: Option<Id>) -> Option<()> {
        let body = self.fighters.get_mut(&id)?.body.as_mut()?;
        body.put_away = std::mem::replace(&mut body.wanted_weapon, weapon).or(body.put_away);
        self.local.rearmed.push(id);
        Some(())
    }

    /// It waits until the fighter is free. Whatever cuts one of its clips short leaves the hand as it is.
    pub(super) fn follow_swap(&mut self, index: usize, id: Id, host: &dyn Host) -> Option<()> {
        let Fighter { body, actor, pair, .. } = &mut self.fighters[index];
        let (mut swap, mut held) = body.as_mut().and_then(|body| Some((body.swap.take()?, body.wanted_weapon)))?;
        let mut is_free = actor.is_open() && pair.is_none();
        (!matches!(actor.action().phase(), Phase::Dead | Phase::Stagger)).then_some(())?;
        if let Some((serial, moment, weapon)) = swap.playing {
            let run = actor.action().run().filter(|run| run.serial == serial)?;
            is_free = run.time >= moment || run.is_over();
            if is_free {
                (swap.playing, held) = (None, weapon);
                self.take_in_hand(id, weapon);
            }
        }
        while is_free && swap.playing.is_none() && held != swap.to {
            let (next, handling) =
                (swap.to.filter(|_| held.is_none()), self.handling(held.or(swap.to)).cloned().unwrap_or_default());
            let name = if held.is_some() { handling.sheathe } else { handling.draw };
            let Some(length) = (!name.is_empty()).then(|| host.clip_length(id, &name, true)).flatten() else {
                held = next;
                self.take_in_hand(id, next);
                continue;
            };
            let (actor, windows) =
                (&mut self.fighters[index].actor, vec![MoveWindow::new(WindowKind::Cancel, 0.0, length)]);
            actor.perform(Move { walk: 1.0, windows, ..Move::of(Clip { name, length }) }, true);
            swap.playing = Some((actor.action().run()?.serial, length * handling.grip, next));
        }
        self.fighters[index].body.as_mut()?.swap = (held != swap.to).then_some(swap);
        Some(())
    }
}
