//! Answers attacks with a guard, a parry or a dodge.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{BrainTuning, Combatant, Dice, Myself, Senses, flat};
use crate::id::Id;

/// Metres within which attacks are noticed, other than the target's.
const NOTICE: f32 = 4.0;
/// Metres by which an attack may fall short and still alarm.
const ALARM: f32 = 0.3;
/// Seconds before the strike at which a parry or a dodge begins.
const LEAD: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Answer {
    Guard,
    Parry,
    Dodge,
}

/// What to do about an attack now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evasion {
    /// Stand ready for this many seconds.
    Wait(f32),
    Guard,
    Dodge(Vec3),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reflex {
    /// The attacks under way that it has rolled for: who, the serial, and the answer if there is one.
    seen: Vec<(Id, u32, Option<Answer>)>,
}

impl Reflex {
    /// There is nowhere to dodge to.
    pub fn guard_instead(&mut self, attacker: Id) {
        self.seen.iter_mut().filter(|seen| seen.0 == attacker).for_each(|seen| seen.2 = Some(Answer::Guard));
    }

    /// The attacker to face, and what to do. `tick` is the length of a step.
    pub fn update(
        &mut self,
        me: &Myself,
        target: Option<&Combatant>,
        tuning: &BrainTuning,
        tick: f32,
        dice: &mut Dice,
        senses: &impl Senses,
    ) -> Option<(Id, Evasion)> {
        let targets = senses.targets();
        let swing_of = |id: Id| targets.get(id).and_then(|combatant| Some((combatant, combatant.swing?)));
        self.seen.retain(|(id, serial, _)| swing_of(*id).is_some_and(|(_, swing)| swing.serial == *serial));
        if tuning.skill > 0.0 {
            let mut notice = |other: &Combatant| {
                if self.seen.iter().all(|seen| seen.0 != other.id)
                    && let Some(swing) = other.swing.filter(|_| threatens(other, &me.combatant, senses))
                {
                    let in_time = tuning.reaction_time <= swing.age + swing.due;
                    self.seen.push((other.id, swing.serial, choose(me, tuning, dice).filter(|_| in_time)));
                }
            };
            target.into_iter().for_each(&mut notice);
            targets.each_near(me.combatant.position, NOTICE, |team| senses.is_hostile(team), notice);
        }
        let answers = self.seen.iter_mut().filter(|seen| seen.2.is_some());
        let ((attacker, swing), answer) = answers
            .filter_map(|seen| Some((swing_of(seen.0)?, &mut seen.2)))
            .min_by(|a, b| a.0.1.due.total_cmp(&b.0.1.due))?;
        let timed = if *answer == Some(Answer::Guard) { 0.0 } else { swing.due - LEAD - tick };
        let wait = timed.max(tuning.reaction_time - swing.age);
        let step = if wait > 1e-4 {
            Evasion::Wait(wait)
        } else if answer.take_if(|answer| *answer == Answer::Dodge).is_some() {
            let away = flat(me.combatant.position - attacker.position).normalize_or(-me.facing);
            Evasion::Dodge((away + away.cross(Vec3::Y) * dice.sign()).normalize_or_zero())
        } else {
            Evasion::Guard
        };
        Some((attacker.id, step))
    }
}

fn choose(me: &Myself, tuning: &BrainTuning, dice: &mut Dice) -> Option<Answer> {
    let weight = |able: bool, weight: f32| if able { weight } else { 0.0 };
    let answers = [
        (Answer::Guard, weight(me.can_guard, tuning.guard_weight)),
        (Answer::Parry, weight(me.can_guard, tuning.parry_weight)),
        (Answer::Dodge, weight(me.can_dodge, tuning.dodge_weight)),
    ];
    (dice.roll() < tuning.skill).then(|| dice.pick(answers))?
}

fn threatens(attacker: &Combatant, me: &Combatant, senses: &impl Senses) -> bool {
    let offset = flat(me.position - attacker.position);
    attacker.swing.is_some_and(|swing| {
        let reaches = |tactic: &super::Tactic| {
            tactic.source == swing.source && offset.length() <= tactic.reach + me.radius + ALARM
        };
        attacker.id != me.id
            && offset.dot(swing.facing) >= 0.0
            && senses.tactics(attacker.id).as_ref().iter().any(reaches)
    })
}
