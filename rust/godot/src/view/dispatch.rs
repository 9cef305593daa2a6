//! Chooses the one feedback node that plays an outcome, and the players who feel it.

use glam::Vec3;
use godot::classes::Viewport;
use godot::prelude::*;
use melee_core::id::{Id, Table};
use melee_core::view::{Cue, Jolt};

use super::effect::CombatEffect;
use super::voices::Sound;
use super::{Cameras, CombatFeedback, Feel};
use crate::classes::{CombatCue, CombatHit, CombatMove, Feels, MeleeWeapon, fighter_above};
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, amount, look_up};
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
    attacker: Option<Id>,
    feedback: NodeRef<CombatFeedback>,
}

impl Show {
    /// `candidates` are in order of precedence.
    fn new(feel: &Feel, cue: Cue, position: Vec3, mut candidates: Vec<Gd<CombatFeedback>>) -> Option<Self> {
        candidates.retain(|node| node.bind().enabled && node.can_process());
        let node = candidates.iter().min_by_key(|node| node.bind().effect(cue).is_none())?;
        let feedback = node.bind();
        position.is_finite().then(|| Self {
            cue,
            effect: feedback.effect(cue).unwrap_or_else(|| feel.built_in.get_or_init(CombatEffect::new_gd).clone()),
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
    node.in_tree().map(|node| world.part::<Feel>().feedbacks.serving(&node)).unwrap_or_default()
}

impl Feels for World {
    fn feel_hit(&self, hit: &Gd<CombatHit>) {
        notice_hit(self, hit);
    }
}

fn notice_hit(world: &World, hit: &Gd<CombatHit>) {
    let feel = world.part::<Feel>();
    if feel.feedbacks.is_empty() {
        return;
    }
    let hit = &*hit.bind();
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
    feel.shows.borrow_mut().extend(Show::new(feel, cue, position, candidates).map(|show| Show {
        normal,
        direction: hit.direction.glam().normalize_or(normal),
        target: hit.target,
        attacker: hit.attacker.id().filter(|_| hit.direct),
        ..show
    }));
}

/// Runs no script.
pub fn notice_swing(world: &World, node: NodeRef<MeleeWeapon>) -> Option<()> {
    let feel = Some(world.part::<Feel>()).filter(|feel| !feel.feedbacks.is_empty())?;
    let held = node.in_tree()?;
    let weapon = &*held.bind();
    weapon.membership.is_in(world).then_some(())?;
    let attacker = weapon.holder().id().or(node.id());
    let position = weapon.blade_tip.in_tree().unwrap_or_else(|| held.clone().upcast()).get_global_position().glam();
    let mut shows = feel.shows.borrow_mut();
    if shows.iter().any(|show| show.cue == Cue::Swing && show.attacker == attacker && show.position == position) {
        return None;
    }
    let attack = world.fight.read(|sim| Some(sim.fighters.get(&attacker?)?.actor.action().attack()?.definition.source));
    let silent = attack.and_then(look_up::<CombatMove>).is_some_and(|attack| attack.bind().swing_sound.is_some());
    let candidates = [serving(world, node), serving(world, weapon.holder())].concat();
    shows.push(Show { silent, attacker, ..Show::new(feel, Cue::Swing, position, candidates)? });
    Some(())
}

/// Plays a move's own sound at its weapon, on the bus of the nearest feedback node if there is one. Runs no script.
pub fn play_swing_sound(node: NodeRef<MeleeWeapon>, source: Id) -> Option<()> {
    let stream = look_up::<CombatMove>(source)?.bind().swing_sound.clone()?;
    let weapon = node.in_tree()?;
    let world = weapon.bind().membership.world().filter(|world| !world.fight.read(|sim| sim.is_repeating(&**world)))?;
    let feedback = serving(&world, node).into_iter().find(|feedback| feedback.bind().enabled);
    world.part::<Feel>().sounds.borrow_mut().push(Sound {
        stream,
        viewport: weapon.get_viewport().into(),
        bus: feedback.map_or_else(|| "Master".into(), |feedback| feedback.bind().bus.clone()),
        position: Some(weapon.get_global_position().glam()).filter(|position| position.is_finite())?,
        volume_db: 0.0,
        pitch: 1.0,
    });
    Some(())
}

/// Plays a timed cue's sound and effect where it is. Runs no script.
pub fn play_cue(world: &World, node: NodeRef<CombatCue>) -> Option<()> {
    let (node, handle, feel) = (node.in_tree()?, node, world.part::<Feel>());
    let (cue, place, viewport) = (node.bind(), node.get_global_transform(), NodeRef::from(node.get_viewport()));
    (place.is_finite() && !world.fight.read(|sim| sim.is_repeating(world.arena().host))).then_some(())?;
    let feedback = serving(world, handle).into_iter().find(|feedback| feedback.bind().enabled);
    let bus = feedback.map_or_else(|| "Master".into(), |feedback| feedback.bind().bus.clone());
    let sound = |stream| Sound { stream, viewport, bus, position: place.origin.glam(), volume_db: 0.0, pitch: 1.0 };
    feel.sounds.borrow_mut().extend(cue.sound.clone().map(sound));
    feel.scenes.borrow_mut().extend(cue.effect.clone().map(|scene| (scene, place, viewport)));
    Some(())
}

pub fn request(world: &World, feedback: &Gd<CombatFeedback>, cue: Cue, position: Vec3) {
    let attacker = fighter_above(&feedback.clone().upcast()).map(|fighter| fighter.id());
    let feel = world.part::<Feel>();
    let show = Show::new(feel, cue, position, vec![feedback.clone()]);
    feel.shows.borrow_mut().extend(show.map(|show| Show { attacker, ..show }));
}

/// Jolts the players concerned and emits the signals. It runs scripts, so the caller holds no borrow.
pub fn announce_shows(world: &World, shows: &[Show], rumble: impl Fn(Id, Jolt)) {
    let mut jolts = Table::<Jolt>::default();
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
        if let Some(mut camera) = world.part::<Cameras>().of(fighter) {
            camera.bind_mut().shake(jolt.shake);
        }
        rumble(fighter, jolt);
    }
    for show in shows {
        show.feedback.emit("played", vslice![show.cue as i32, show.position.engine()]);
    }
}
