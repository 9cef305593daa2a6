//! The actions stage: steps each fighter's state machine, and tells its body what it may do.

use glam::Vec3;
use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use melee_core::combo::{Aim, Bearing, Circumstances, Phase};
use melee_core::movement::Steering;

use super::fighter::Fighter;
use super::gear::Gear;
use super::{SharedFighter, arsenal, ragdoll};
use crate::animation::root_motion;
use crate::defence::vitals_of;
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, ToGlam, amount, descendants, speed};
use crate::targeting;
use crate::world::{Step, World};

pub fn act(world: &World, step: Step, fighters: &[SharedFighter]) {
    for fighter in fighters {
        let Some(owner) = fighter.borrow().parts.owner.in_tree().filter(|owner| owner.can_process()) else {
            let mut fighter = fighter.borrow_mut();
            if fighter.parts.owner.in_tree().is_none() {
                fighter.actor.reset();
            }
            continue;
        };
        let body = fighter.borrow().parts.body.get();
        match body {
            Some(body) => act_with_body(world, step, fighter, body),
            None => act_alone(world, step, &mut fighter.borrow_mut(), &owner),
        }
    }
}

/// A tree, where there is one, plays its player's clips.
pub fn find_mixer(owner: &Gd<Node>) -> Option<Gd<AnimationMixer>> {
    let mixers = descendants::<AnimationMixer>(owner);
    let is_tree =
        |mixer: &&Gd<AnimationMixer>| mixer.is_active() && (*mixer).clone().try_cast::<AnimationTree>().is_ok();
    // A torch or a cape may have a small player of its own.
    mixers
        .iter()
        .find(is_tree)
        .or_else(|| mixers.iter().rev().max_by_key(|mixer| mixer.get_animation_list().len()))
        .cloned()
}

fn is_dead(world: &World, owner: &Gd<Node3D>) -> bool {
    vitals_of(Some(world), &owner.clone().upcast()).is_some_and(|vitals| vitals.bind().is_dead())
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
        dead: is_dead(world, owner),
        attack_speed: speed(attack_speed),
        clock: Some(clock.unwrap_or_default()),
        ..Circumstances::default()
    };
    fighter.actor.step(step.delta, &now, &Gear::new(world, fighter.parts, &fighter.complaint));
}

fn act_with_body(world: &World, step: Step, fighter: &SharedFighter, body: Gd<CombatCharacterBody>) {
    let handle = NodeRef::from(&body);
    arsenal::sort(world, fighter, body);
    let Some(mut node) = handle.in_tree() else { return };
    let fighter = &mut *fighter.borrow_mut();
    let body = node.bind();
    let named = body.animation_mixer.in_tree();
    if named.is_some() || fighter.parts.mixer.in_tree().is_none() && fighter.display.may_search() {
        fighter.parts.mixer = named.or_else(|| find_mixer(&node.clone().upcast())).into();
    }
    if fighter.fitted.replace(fighter.parts.mixer) != Some(fighter.parts.mixer) {
        ragdoll::pass_through_own_bones(&node);
    }
    let intent = Some(body.move_intent.glam().with_y(0.0))
        .filter(|intent| intent.is_finite() && intent.length() > 0.05)
        .unwrap_or_default();
    let weapon = fighter.parts.weapon.get().filter(|weapon| weapon.bind().is_live());
    if weapon.is_none() {
        fighter.actor.cancel_attack();
    }
    let weapon_speed = weapon.map_or(1.0, |weapon| weapon.bind().speed_scale);
    let now = Circumstances {
        intent,
        facing: body.facing(),
        grounded: !body.motor.gait.is_airborne(),
        sprinting: body.is_sprinting() && intent != Vec3::ZERO,
        dead: is_dead(world, &node.clone().upcast()),
        attack_speed: speed(body.attack_speed_scale * weapon_speed),
        clock: None,
    };
    fighter.actor.step(step.delta, &now, &Gear::new(world, fighter.parts, &fighter.complaint));
    let steering = steer(world, fighter, &node, &now, step);
    drop(body);
    node.bind_mut().steering = steering;
}

fn steer(
    world: &World,
    fighter: &mut Fighter,
    node: &Gd<CombatCharacterBody>,
    now: &Circumstances,
    step: Step,
) -> Steering {
    let body = node.bind();
    let aim = aim(world, fighter, node, now);
    let action = fighter.actor.action();
    let guard_walk = fighter.parts.guard.get().map_or(0.0, |guard| amount(guard.bind().walk_speed_scale).min(1.0));
    let drive =
        action.drive(&Bearing { facing: now.facing, intent: now.intent, aim, sprinting: now.sprinting, guard_walk });
    let run = action.run().filter(|_| body.use_root_motion && !action.loops());
    let carried =
        run.and_then(|run| root_motion(&fighter.parts.mixer.get()?, &run.tuning.clip.name, run.from, run.time));
    let free = action.phase() == Phase::Free;
    let anchored = action.phase() == Phase::Scripted && fighter.anchor.in_tree().is_some();
    let length = |name: &StringName| {
        fighter.parts.mixer.get().and_then(|mixer| crate::animation::clip_length(&mixer, name)).unwrap_or(0.0) as f32
    };
    let airborne = !now.grounded || free && body.motor.wants_to_jump();
    Steering {
        walk: drive.walk,
        face: drive.face,
        strafing: drive.strafing,
        turn_rate: drive.turn_rate,
        displacement: carried.unwrap_or(drive.displacement),
        may_jump: free,
        may_sprint: free,
        frozen: anchored || step.delta > 0.0 && fighter.actor.delta() == 0.0,
        solid: !now.dead && !anchored,
        jump_clip: if airborne { length(&body.jump_animation) } else { body.steering.jump_clip },
        landing_clip: if airborne { length(&body.landing_animation) } else { body.steering.landing_clip },
    }
}

/// The target that is held or, in an attack, the one that it began toward.
fn aim(world: &World, fighter: &mut Fighter, node: &Gd<CombatCharacterBody>, now: &Circumstances) -> Option<Aim> {
    let (body, id) = (node.bind(), node.instance_id());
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
    Some(Aim { offset: position - node.get_global_position().glam(), locked: held.is_some() })
        .filter(|aim| aim.offset.is_finite())
}
