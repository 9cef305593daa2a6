//! The actions stage: steps each fighter's state machine, and tells its body what it may do.

use glam::Vec3;

use godot::prelude::*;
use melee_core::combo::{Aim, Bearing, Circumstances, JUMP, Phase, SPRINT};
use melee_core::movement::Steering;

use super::fighter::Fighter;
use super::gear::Gear;
use super::{SharedFighter, arsenal, ragdoll};
use crate::animation::root_motion;
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, ToGlam, amount, holds, speed};
use crate::targeting;
use crate::world::{Step, World};

pub fn act(world: &World, step: Step, fighters: &[SharedFighter]) {
    for fighter in fighters {
        let (parts, here) = (fighter.borrow().parts, !fighter.borrow().departed);
        if fighter.borrow().body_runs() {
            act_with_body(world, step, fighter);
        } else if let Some(owner) = parts.owner.running().filter(|_| here && parts.body.id().is_none()) {
            act_alone(world, step, &mut fighter.borrow_mut(), &owner);
        } else if !here || parts.owner.in_tree().is_none() {
            fighter.borrow_mut().actor.reset();
            world.fighters.miss(parts.owner);
        }
    }
}

/// The user's own controller moves the fighter, and the user's mixer owns its time.
fn act_alone(world: &World, step: Step, fighter: &mut Fighter, owner: &Gd<Node3D>) {
    let weapon = fighter.parts.weapon.in_tree().filter(|weapon| weapon.bind().is_live());
    let clock = fighter.display.clock(world, &fighter.actor, step.delta);
    if weapon.is_none() || clock.is_err() {
        fighter.actor.cancel_attack();
    }
    let (moving, attack_speed) =
        weapon.map_or((false, 1.0), |weapon| (weapon.bind().wants_to_move, weapon.bind().speed_scale));
    let now = Circumstances {
        intent: if moving { fighter.facing() } else { Vec3::ZERO },
        dead: world.lives.is_dead(owner.instance_id()),
        attack_speed: speed(attack_speed),
        clock: Some(clock.unwrap_or_default()),
        ..Circumstances::default()
    };
    fighter.actor.step(step.delta, &now, &Gear::new(world, fighter.parts, &fighter.complaint));
}

fn act_with_body(world: &World, step: Step, fighter: &SharedFighter) {
    if coast(world, step, &mut fighter.borrow_mut()) {
        return;
    }
    let Some(node) = fighter.borrow().parts.body.get() else { return };
    let body = node.bind();
    if arsenal::is_sorted(world, &fighter.borrow(), body.weapon) {
        return act_armed(world, step, &mut fighter.borrow_mut(), &node, &body);
    }
    drop(body);
    let handle = NodeRef::from(&node);
    arsenal::sort(world, fighter, node);
    if let Some(node) = handle.in_tree() {
        act_armed(world, step, &mut fighter.borrow_mut(), &node, &node.bind());
    }
}

/// A far fighter that is between two moves, and whose action goes on as it was, keeps its steering.
fn coast(world: &World, step: Step, fighter: &mut Fighter) -> bool {
    let dead = || fighter.parts.owner.id().is_some_and(|owner| world.lives.is_dead(owner));
    fighter.is_resting()
        && !fighter.uses_root_motion
        && fighter.display.has_shown(fighter.actor.action())
        && fighter.actor.coast(step.delta, dead())
}

fn act_armed(
    world: &World,
    step: Step,
    fighter: &mut Fighter,
    node: &Gd<CombatCharacterBody>,
    body: &CombatCharacterBody,
) {
    fighter.parts.mixer = fighter.mixer_search.mixer(node.upcast_ref(), body.animation_mixer);
    if fighter.fitted.replace(fighter.parts.mixer) != Some(fighter.parts.mixer) {
        ragdoll::pass_through_own_bones(node);
        // One that was revived in a pool could not get up there.
        if !world.lives.is_dead(node.instance_id()) {
            ragdoll::set_limp(node.into(), false);
        }
    }
    let intent = Some(body.move_intent.glam().with_y(0.0))
        .filter(|intent| intent.is_finite() && intent.length() > 0.05)
        .unwrap_or_default();
    let weapon_speed = || {
        let weapon = fighter.parts.weapon.get()?;
        let weapon = weapon.bind();
        (weapon.is_live() && !weapon.is_cut_loose()).then_some(weapon.speed_scale)
    };
    let weapon_speed = if fighter.actor.may_attack() { weapon_speed() } else { Some(1.0) };
    if weapon_speed.is_none() {
        fighter.actor.cancel_attack();
    }
    let (placement, motor) = (node.get_global_transform(), body.motor());
    let now = Circumstances {
        intent,
        facing: body.facing_of(placement.basis, &motor),
        grounded: !motor.gait.is_airborne(),
        sprinting: motor.sprinting && intent != Vec3::ZERO,
        dead: world.lives.is_dead(node.instance_id_unchecked()),
        attack_speed: speed(body.attack_speed_scale * weapon_speed.unwrap_or(1.0)),
        clock: None,
    };
    fighter.actor.step(step.delta, &now, &Gear::new(world, fighter.parts, &fighter.complaint));
    if motor.wants_to_jump() && motor.is_on_floor() && body.jump_height > 0.0 {
        fighter.actor.cancel_for(JUMP);
    } else if motor.wants_sprint && intent != Vec3::ZERO {
        fighter.actor.cancel_for(SPRINT);
    }
    fighter.uses_root_motion = body.use_root_motion;
    let aim = aim(world, fighter, body, &now, placement.origin.glam());
    let scripted = fighter.actor.action().phase() == Phase::Scripted;
    let anchor = fighter.anchor.in_tree().filter(|anchor| scripted && !holds(node, anchor));
    let steering = steer(fighter, body, aim, anchor.is_some(), &now, step);
    let legs = &mut *body.legs.borrow_mut();
    (legs.steering, legs.anchor) = (steering, anchor.into());
}

fn steer(
    fighter: &Fighter,
    body: &CombatCharacterBody,
    aim: Option<Aim>,
    anchored: bool,
    now: &Circumstances,
    step: Step,
) -> Steering {
    let (action, legs) = (fighter.actor.action(), body.legs.borrow());
    let guard = (action.phase() == Phase::Guard).then(|| fighter.parts.guard.get()).flatten();
    let guard_walk = guard.map_or(0.0, |guard| amount(guard.bind().walk_speed_scale).min(1.0));
    let drive =
        action.drive(&Bearing { facing: now.facing, intent: now.intent, aim, sprinting: now.sprinting, guard_walk });
    let run = action.run().filter(|_| body.use_root_motion && !action.loops());
    let carried =
        run.and_then(|run| root_motion(&fighter.parts.mixer.get()?, &run.tuning.clip.name, run.from, run.time));
    let free = action.phase() == Phase::Free;
    let length = |name: &StringName| {
        fighter.parts.mixer.get().and_then(|mixer| crate::animation::clip_length(&mixer, name)).unwrap_or(0.0) as f32
    };
    let airborne = !now.grounded || free && legs.motor.wants_to_jump();
    Steering {
        walk: drive.walk,
        face: drive.face,
        strafing: drive.strafing,
        turn_rate: drive.turn_rate,
        displacement: carried.unwrap_or(drive.displacement),
        keeps_footing: action.attack().is_some(),
        may_jump: free,
        may_sprint: free,
        frozen: anchored || step.delta > 0.0 && fighter.actor.delta() == 0.0,
        solid: !now.dead && !anchored,
        jump_clip: if airborne { length(&body.jump_animation) } else { legs.steering.jump_clip },
        landing_clip: if airborne { length(&body.landing_animation) } else { legs.steering.landing_clip },
    }
}

/// The target that is held or, in an attack, the one that it began toward.
fn aim(
    world: &World,
    fighter: &mut Fighter,
    body: &CombatCharacterBody,
    now: &Circumstances,
    from: Vec3,
) -> Option<Aim> {
    let id = fighter.parts.owner.id()?;
    let held = body
        .aim_target
        .in_tree()
        .map(|target| target.get_global_position().glam())
        .or_else(|| targeting::aim_of(world, id));
    // A lock that this very swing has won does not turn it.
    let mid_swing = fighter
        .actor
        .action()
        .attack()
        .is_some_and(|run| run.serial == fighter.soft_target.1 && run.time > run.tuning.strike);
    let held = held.filter(|_| !mid_swing);
    let position = held.or_else(|| {
        let serial = fighter.actor.action().attack()?.serial;
        if fighter.soft_target.1 != serial {
            fighter.soft_target =
                (targeting::soft_target(world, id, now.intent.normalize_or(body.last_direction())).into(), serial);
        }
        Some(fighter.soft_target.0.in_tree()?.get_global_position().glam())
    })?;
    Some(Aim { offset: position - from, locked: held.is_some() }).filter(|aim| aim.offset.is_finite())
}
