//! Turns the simulation's events into signals.

use std::cell::RefCell;

use godot::classes::EngineDebugger;
use godot::prelude::*;
use melee_core::action::{ActionEvent, Phase};
use melee_core::ai::State;
use melee_core::id::Id;
use melee_core::sim::Event;

use super::line::PeerLine;
use super::models::moveset_of;
use super::recorder::ActiveRecorder;
use super::schedule::after_step;
use crate::classes::{CombatBrain, CombatCharacterBody, CombatCue, CombatMove, CombatVitals, set_limp, show_indicator};
use crate::glue::{NodeRef, argument, emit, exists, look_up, string_name};
use crate::view::{DebugView, notice_swing, play_cue, play_swing_sound, step_trails};
use crate::world::World;

pub(super) fn announce(world: &World, event: Event) {
    let state = |state: State| string_name(state.name()).to_variant();
    match event {
        Event::Action { fighter, weapon, guard, event } => announce_action(fighter, weapon, guard, event),
        Event::MovementLocked { weapon, locked } => emit(weapon, "movement_lock_changed", vslice![locked]),
        Event::Moved { body, events } => {
            let flags = [(events.jumped, "jumped"), (events.landed, "landed")];
            flags.into_iter().filter(|it| it.0).for_each(|it| emit(body, it.1, &[]));
            events.changed.inspect(|(previous, current)| {
                emit(body, "locomotion_changed", vslice![*previous as i32, *current as i32])
            });
        }
        Event::HealthChanged { vitals, before, after } => {
            CombatVitals::announce_health(NodeRef::of(vitals), &before, &after)
        }
        Event::VitalsTold { vitals, before, after } => {
            CombatVitals::announce(NodeRef::of(vitals), &before, &after, None)
        }
        Event::StaminaChanged { vitals, stamina, max } => emit(vitals, "stamina_changed", vslice![stamina, max]),
        Event::PostureChanged { vitals, posture, max } => emit(vitals, "posture_changed", vslice![posture, max]),
        Event::PostureBroken(vitals) => emit(vitals, "posture_broken", &[]),
        Event::StatusChanged { vitals, status, before, stacks } => {
            CombatVitals::announce_status(world, NodeRef::of(vitals), &status, before, stacks)
        }
        Event::Approached(cue) => _ = look_up::<CombatCue>(cue).map(|it| it.bind().push()),
        Event::Timed(cue) => {
            play_cue(world, NodeRef::of(cue));
            emit(cue, "reached", &[]);
        }
        Event::PhaseChanged { brain, phase, is_restored } => {
            CombatBrain::show_phase(world, NodeRef::of(brain), phase);
            (!is_restored).then(|| emit(brain, "phase_changed", vslice![phase as i64]));
        }
        Event::WindowBegan(window) => emit(window, "began", &[]),
        Event::WeaponBegan { window, .. } if !exists(window) => {}
        Event::WeaponBegan { weapon, window } => {
            notice_swing(world, NodeRef::of(weapon));
            emit(weapon, "window_began", &[argument(window)]);
        }
        Event::WindowTicked(window) => emit(window, "ticked", &[]),
        Event::WindowEnded(window) => emit(window, "ended", &[]),
        Event::Swept { delta } => step_trails(world, delta),
        Event::StateChanged { brain, previous, current } => {
            emit(brain, "state_changed", &[state(previous), state(current)])
        }
        Event::StateTicked { brain, state: own, delta } => {
            emit(brain, "state_ticked", &[state(own), delta.to_variant()])
        }
        Event::TargetChanged { brain: id, previous, current }
        | Event::LockTargetChanged { lock: id, previous, current } => {
            emit(id, "target_changed", &[argument(previous), argument(current)]);
        }
        Event::Escaped { brain } => emit(brain, "escaped", &[]),
        Event::EncounterStarted(encounter) => emit(encounter, "started", &[]),
        Event::WaveStarted { encounter, wave } => emit(encounter, "wave_started", vslice![wave as i64]),
        Event::WaveCleared { encounter, wave } => emit(encounter, "wave_cleared", vslice![wave as i64]),
        Event::EnemiesLeftChanged { encounter, left } => emit(encounter, "enemies_left_changed", vslice![left]),
        Event::EncounterCompleted(encounter) => emit(encounter, "completed", &[]),
        Event::EnemyDefeated { of, enemy } => emit(of, "enemy_defeated", &[argument(enemy)]),
        Event::LockSettled(lock) => show_indicator(NodeRef::of(lock)),
        Event::LockPointChanged { lock, previous, current } => {
            emit(lock, "lock_point_changed", &[argument(previous), argument(current)])
        }
        Event::Peer(event) => PeerLine::announce(world, event),
        Event::TapeEnded => emit(world.part::<ActiveRecorder>().0.take(), "finished", &[]),
        Event::Stepped { delta } => {
            PeerLine::flush(world);
            world.part::<RefCell<DebugView>>().borrow_mut().draw(delta);
            after_step(world, delta);
        }
    }
}

fn announce_action(fighter: Id, weapon: Option<Id>, guard: Option<Id>, event: ActionEvent) {
    let body = NodeRef::from(look_up::<CombatCharacterBody>(fighter));
    let on_both = |signal: &str, arguments: &[Variant]| {
        [weapon, body.id()].into_iter().for_each(|id| emit(id, signal, arguments))
    };
    match event {
        ActionEvent::AttackStarted(source) => {
            tell_editor(fighter, weapon, Some(source));
            on_both("attack_started", &[argument(source)]);
        }
        ActionEvent::RecoveryStarted(source) => on_both("recovery_started", &[argument(source)]),
        ActionEvent::AttackFinished => {
            tell_editor(fighter, weapon, None);
            on_both("attack_finished", &[]);
        }
        ActionEvent::Fell => set_limp(body, true),
        ActionEvent::Swung(source) => _ = play_swing_sound(NodeRef::of(weapon), source),
        ActionEvent::Performed { clip, completed } => {
            body.emit("performance_finished", vslice![string_name(&clip), completed])
        }
        ActionEvent::Changed(previous, current) => {
            if previous == Phase::Dead {
                set_limp(body, false);
            }
            if [previous, current].contains(&Phase::Guard) {
                emit(guard, if current == Phase::Guard { "raised" } else { "lowered" }, &[]);
            }
            body.emit("action_changed", vslice![previous as i32, current as i32]);
        }
    }
}

/// Lights a move up in the editor's combo graph, or with none puts that out.
fn tell_editor(fighter: Id, weapon: Option<Id>, source: Option<Id>) -> Option<()> {
    let mut debugger = Some(EngineDebugger::singleton()).filter(|it| it.clone().is_active())?;
    let (scene, moveset) = (look_up::<Node>(fighter)?.get_scene_file_path(), moveset_of(weapon?)?.get_path());
    let name = source.and_then(look_up::<CombatMove>).map(|it| GString::from(&it.bind().get_move_name()));
    debugger.send_message("melee_kit:move", &varray![&scene, &moveset, &name.unwrap_or_default()]);
    Some(())
}
