//! Chooses the one feedback node that plays an outcome, and the players who feel it.

use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::Viewport;
use godot::prelude::*;
use melee_core::feel::{Cue, Jolt};

use super::effect::CombatEffect;
use super::feedback::CombatFeedback;
use super::voices::Sound;
use crate::combo::CombatMove;
use crate::defence::CombatHit;
use crate::support::{NodeRef, ToEngine, ToGlam, amount};
use crate::targeting::fighter_above;
use crate::trace::MeleeWeapon;
use crate::world::World;

/// How far above its target's origin a hit with no position is shown, in metres.
const CHEST_HEIGHT: f32 = 1.0;

/// An effect that is about to play. It outlives the nodes that caused it.
pub struct Show {
    pub cue: Cue,
    pub effect: Gd<CombatEffect>,
    pub viewport: NodeRef<Viewport>,
    pub bus: StringName,
    pub position: Vec3,
    /// Out of the surface, and along the blow. Both are unit vectors.
    pub normal: Vec3,
    pub direction: Vec3,
    pub target: NodeRef<Node>,
    pub silent: bool,
    attacker: Option<InstanceId>,
    feedback: NodeRef<CombatFeedback>,
}

impl Show {
    /// `candidates` are in order of precedence.
    fn new(cue: Cue, position: Vec3, mut candidates: Vec<Gd<CombatFeedback>>) -> Option<Self> {
        candidates.retain(|node| node.bind().enabled && node.can_process());
        let node = candidates.iter().min_by_key(|node| node.bind().effect(cue).is_none())?;
        let feedback = node.bind();
        position.is_finite().then(|| Self {
            cue,
            effect: feedback.effect(cue).unwrap_or_else(CombatEffect::new_gd),
            viewport: node.get_viewport().into(),
            bus: feedback.bus.clone(),
            position,
            normal: Vec3::Y,
            direction: Vec3::Y,
            target: NodeRef::default(),
            silent: false,
            attacker: None,
            feedback: node.into(),
        })
    }
}

fn serving<T: Inherits<Node>>(world: &World, node: NodeRef<T>) -> Vec<Gd<CombatFeedback>> {
    node.in_tree().map(|node| world.feel.feedbacks.serving(&node).concat()).unwrap_or_default()
}

/// Runs no script.
pub fn notice_hit(world: &World, hit: &Gd<CombatHit>) {
    if world.feel.feedbacks.is_empty() {
        return;
    }
    let hit = hit.bind();
    let Some(cue) = Cue::of(hit.result) else { return };
    let attackers = [serving(world, hit.weapon), serving(world, hit.attacker)].concat();
    // One that serves both, such as a level's, comes after the attacker's own.
    let mut candidates = serving(world, hit.target);
    candidates.retain(|node| !attackers.contains(node));
    candidates.extend(attackers);
    let unplaced = hit.collider.id().is_none() && hit.position == Vector3::ZERO;
    let body = hit.target.in_tree().and_then(|target| target.try_cast::<Node3D>().ok()).filter(|_| unplaced);
    let position = body.map_or(hit.position.glam(), |body| body.get_global_position().glam() + Vec3::Y * CHEST_HEIGHT);
    let normal = hit.normal.glam().normalize_or(Vec3::Y);
    world.feel.shows.borrow_mut().extend(Show::new(cue, position, candidates).map(|show| Show {
        normal,
        direction: hit.direction.glam().normalize_or(normal),
        target: hit.target,
        attacker: hit.attacker.id().filter(|_| hit.direct),
        ..show
    }));
}

/// Runs no script.
pub fn notice_swing(node: NodeRef<MeleeWeapon>) -> Option<()> {
    let held = node.in_tree()?;
    let weapon = held.bind();
    let world = weapon.membership.world().filter(|world| !world.feel.feedbacks.is_empty())?;
    let attacker = weapon.holder().id().or(node.id());
    let position = weapon.blade_tip.in_tree().unwrap_or_else(|| held.clone().upcast()).get_global_position().glam();
    let mut shows = world.feel.shows.borrow_mut();
    if shows.iter().any(|show| show.cue == Cue::Swing && show.attacker == attacker && show.position == position) {
        return None;
    }
    let attack = world.fighters.get(attacker).and_then(|it| Some(it.borrow().actor.action().attack()?.tuning.source));
    let silent = attack.and_then(CombatMove::from_source).is_some_and(|attack| attack.bind().swing_sound.is_some());
    let candidates = [serving(&world, node), serving(&world, weapon.holder())].concat();
    shows.push(Show { silent, attacker, ..Show::new(Cue::Swing, position, candidates)? });
    Some(())
}

/// Plays a move's own sound at its weapon, on the bus of the nearest feedback node if there is one. Runs no script.
pub fn play_swing_sound(node: NodeRef<MeleeWeapon>, source: melee_core::Id) -> Option<()> {
    let stream = CombatMove::from_source(source)?.bind().swing_sound.clone()?;
    let weapon = node.in_tree()?;
    let world = weapon.bind().membership.world().filter(|world| !world.is_repeating())?;
    let feedback = serving(&world, node).into_iter().find(|feedback| feedback.bind().enabled);
    world.feel.sounds.borrow_mut().push(Sound {
        stream,
        viewport: weapon.get_viewport().into(),
        bus: feedback.map_or_else(|| "Master".into(), |feedback| feedback.bind().bus.clone()),
        position: Some(weapon.get_global_position().glam()).filter(|position| position.is_finite())?,
        volume_db: 0.0,
        pitch: 1.0,
    });
    Some(())
}

pub fn request(world: &World, feedback: &Gd<CombatFeedback>, cue: Cue, position: Vec3) {
    let attacker = fighter_above(&feedback.clone().upcast()).map(|fighter| fighter.instance_id());
    let show = Show::new(cue, position, vec![feedback.clone()]);
    world.feel.shows.borrow_mut().extend(show.map(|show| Show { attacker, ..show }));
}

/// Jolts the players concerned and emits the signals. It runs scripts, so the caller holds no borrow.
pub fn announce(world: &World, shows: &[Show]) {
    let mut jolts = BTreeMap::<InstanceId, Jolt>::new();
    for show in shows {
        let effect = show.effect.bind();
        for (fighter, jolt) in [show.attacker, show.target.id()].into_iter().zip(show.cue.jolts()) {
            let (shake, rumble) = (jolt.shake * amount(effect.shake_scale), jolt.rumble * amount(effect.rumble_scale));
            if let Some(total) = fighter.map(|fighter| jolts.entry(fighter).or_default()) {
                *total = total.merge(Jolt { shake, rumble, ..jolt });
            }
        }
    }
    for (fighter, jolt) in jolts {
        if let Some(mut camera) = world.targeting.camera_of(fighter) {
            camera.bind_mut().shake(jolt.shake);
        }
        if let Some(input) = world.targeting.input_of(fighter) {
            input.bind().rumble(jolt.rumble, jolt.duration);
        }
    }
    for show in shows {
        show.feedback.emit("played", vslice![show.cue as i32, show.position.engine()]);
    }
}
