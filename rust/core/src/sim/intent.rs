//! What a player, a brain or a script wants of a fighter. There is no other way to drive one.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Body, Fighter, LockTarget, Simulation};
use crate::action::{Gaze, JUMP, SPRINT};
use crate::defence::Line;
use crate::id::{Id, Name};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Intent {
    /// Where to walk, in world space. Its length, up to 1, is the share of full speed.
    Walk(Vec3),
    /// A button goes down: an input of the moveset, a move's name, or one of the body's own.
    Press(Name),
    Release(Name),
    /// Ends whatever the fighter is doing, and forgets a press that is waiting.
    Cancel,
    /// The same for an attack alone.
    CancelAttack,
    Aim(Option<Id>),
    Wield(Option<Id>),
    /// The same, with the clips that put one weapon away and draw the other.
    Draw(Option<Id>),
    /// This one is given to a lock.
    Lock(Option<LockTarget>),
    /// Where to look in first person, which holds until it is changed or ended.
    Look(Option<Gaze>),
    Stance(Name),
    /// The line that a directional guard is to cover.
    Cover(Line),
}

impl Body {
    /// Takes what is meant for the legs, and hands back anything else.
    pub fn take(&mut self, intent: Intent) -> Option<Intent> {
        match intent {
            Intent::Walk(way) => self.intent = way,
            Intent::Aim(target) => self.aim_target = target,
            Intent::Look(gaze) => self.look(gaze),
            Intent::Wield(weapon) | Intent::Draw(weapon) => (self.wanted_weapon, self.swap) = (weapon, None),
            Intent::Press(input) if input == JUMP => self.motor.press_jump(),
            Intent::Press(input) if input == SPRINT => self.motor.wants_sprint = true,
            Intent::Release(input) if input == SPRINT => self.motor.wants_sprint = false,
            other => return Some(other),
        }
        None
    }
}

impl Simulation {
    /// Takes an intent from outside the simulation. A recording notes it, and a playback has its own instead.
    pub fn order(&mut self, id: Id, intent: Intent) {
        let is_known = matches!(intent, Intent::Walk(way) if self.body(id).is_some_and(|body| body.intent == way));
        let intent = if is_known { None } else { self.admit(id, intent) };
        if let Some(intent) = intent.filter(|intent| self.local.tape.admit(id, intent)) {
            self.obey(id, intent);
        }
    }

    pub(super) fn obey(&mut self, id: Id, intent: Intent) {
        match intent {
            Intent::Lock(target) => return self.locks.get_mut(&id).into_iter().for_each(|lock| lock.choose(target)),
            Intent::Wield(_) => self.local.rearmed.push(id),
            Intent::Draw(weapon) => return self.begin_swap(id, weapon).unwrap_or_default(),
            Intent::Press(ref input) if *input != JUMP && *input != SPRINT => {
                if let Some(weapon) = self.swap_for(id, input) {
                    return self.begin_swap(id, weapon).unwrap_or_default();
                }
            }
            _ => {}
        }
        let Some(Fighter { body, actor, .. }) = self.fighters.get_mut(&id) else { return };
        match if let Some(body) = body { body.take(intent) } else { Some(intent) } {
            Some(Intent::Press(input)) => actor.press(&input),
            Some(Intent::Release(input)) => actor.release(&input),
            Some(Intent::Stance(stance)) => actor.stance = stance,
            Some(Intent::Cover(line)) => actor.cover_line(line),
            Some(Intent::Cancel) => actor.cancel(),
            Some(Intent::CancelAttack) => {
                actor.forget_press();
                actor.cancel_attack();
            }
            _ => {}
        }
    }
}
