//! Emits the signals of what fighters have done.

use godot::prelude::*;
use melee_core::combo::{Event, Phase};

use super::{CombatMove, SharedFighter, ragdoll};
use crate::feel;
use crate::support::NodeRef;

pub fn announce(fighters: &[SharedFighter]) {
    for fighter in fighters {
        let events = fighter.borrow_mut().actor.take_events();
        events.into_iter().for_each(|event| announce_event(fighter, event));
        announce_lock(fighter);
    }
}

fn announce_lock(fighter: &SharedFighter) {
    let locked = fighter.borrow().actor.action().locks_movement();
    let locker = if locked { fighter.borrow().parts.weapon } else { NodeRef::default() };
    let previous = std::mem::replace(&mut fighter.borrow_mut().locker, locker);
    if previous != locker {
        previous.emit("movement_lock_changed", vslice![false]);
        locker.emit("movement_lock_changed", vslice![true]);
    }
}

fn announce_event(fighter: &SharedFighter, event: Event) {
    let parts = fighter.borrow().parts;
    if matches!(event, Event::AttackStarted(_)) {
        fighter.borrow_mut().announcer = parts.weapon;
    }
    let weapon = fighter.borrow().announcer;
    let on_both = |signal: &str, arguments: &[Variant]| {
        weapon.emit(signal, arguments);
        parts.body.emit(signal, arguments);
    };
    match event {
        Event::AttackStarted(source) => on_both("attack_started", &[CombatMove::from_source(source).to_variant()]),
        Event::RecoveryStarted(source) => on_both("recovery_started", &[CombatMove::from_source(source).to_variant()]),
        Event::AttackFinished => on_both("attack_finished", &[]),
        Event::Swung(source) => _ = feel::play_swing_sound(weapon, source),
        Event::Performed { clip, completed } => {
            parts.body.emit("performance_finished", &[StringName::from(&clip).to_variant(), completed.to_variant()])
        }
        Event::Changed(previous, current) => {
            if [previous, current].contains(&Phase::Dead) {
                ragdoll::set_limp(parts.body, current == Phase::Dead);
            }
            if [previous, current].contains(&Phase::Guard) {
                parts.guard.emit(if current == Phase::Guard { "raised" } else { "lowered" }, &[]);
            }
            parts.body.emit("action_changed", vslice![previous as i32, current as i32]);
        }
    }
}
