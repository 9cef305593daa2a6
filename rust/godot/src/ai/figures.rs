//! Reads fighters and other targets as a brain sees them.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::{CharacterBody3D, CollisionObject3D};
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Figure, Footwork, Myself, Standing, Swing};
use melee_core::combo::{Action, Phase};
use melee_core::defence::Reaction;
use rustc_hash::FxHashMap;

use super::node_of;
use crate::movement::{CombatCharacterBody, Hull};
use crate::support::{Recast, ToGlam, amount, id_of, look_up};
use crate::world::World;

/// Seconds after which the shapes of a target that the kit does not move are measured again.
const FRESH: f64 = 1.0;

/// In world metres.
#[derive(Clone, Copy)]
pub struct Stature {
    radius: f32,
    height: f32,
    /// The height of its feet above its origin.
    pub sole: f32,
}

impl Stature {
    /// For a target whose shapes are not known.
    const USUAL: Self = Self { radius: 0.4, height: 1.8, sole: 0.0 };

    fn of(hull: Hull, id: InstanceId) -> Option<Self> {
        let scale = || look_up::<Node3D>(id).map_or(1.0, |node| node.get_global_basis().col_b().y);
        let sole = if hull.base.y.abs() < 1e-4 { 0.0 } else { hull.base.y * scale() };
        (hull.radius > 0.0 && (hull.radius + hull.height + sole).is_finite()).then_some(Self {
            radius: hull.radius,
            height: hull.height,
            sole,
        })
    }

    fn measure(id: InstanceId) -> Option<Self> {
        let node = look_up::<Node3D>(id)?;
        let basis = node.get_global_basis();
        let size = Some(basis.get_scale().abs()).filter(|size| size.is_finite())?;
        let usual = Self { radius: Self::USUAL.radius * size.x, height: Self::USUAL.height * size.y, sole: 0.0 };
        node.recast::<CollisionObject3D>().and_then(|body| Self::of(Hull::of(&body, basis), id)).or(Some(usual))
    }
}

/// Each with the time at which it was measured.
#[derive(Default)]
pub struct Statures(RefCell<FxHashMap<InstanceId, (Stature, f64)>>);

/// The node is in the tree.
pub fn stature(world: &World, id: InstanceId) -> Stature {
    let hull = world.fighters.get(Some(id)).and_then(|fighter| Some(fighter.borrow().legs.as_ref()?.borrow().hull));
    hull.and_then(|hull| Stature::of(hull, id)).unwrap_or_else(|| measured(world, id))
}

fn measured(world: &World, id: InstanceId) -> Stature {
    let mut all = world.enemies.statures.0.borrow_mut();
    if let Some((known, _)) = all.get(&id).filter(|(_, time)| (world.time() - time).abs() < FRESH) {
        return *known;
    }
    if all.len() == all.capacity() {
        all.retain(|id, _| id.lookup_validity());
    }
    let stature = Stature::measure(id).unwrap_or(Stature::USUAL);
    all.insert(id, (stature, world.time()));
    stature
}

/// The rise of the steepest floor that a body stands on, over its run.
pub fn steepest_slope(body: &Gd<CombatCharacterBody>) -> f32 {
    amount(body.get_floor_max_angle()).min(1.4).tan()
}

/// Counts everyone alive who has vitals. Props are left out: those with no team that are not character bodies.
pub fn take_census(world: &World) {
    let mut figures = Vec::new();
    world.lives.each(|owner, _, life| {
        let state = life.get();
        let counts = || state.team != 0 || look_up::<CharacterBody3D>(owner).is_some();
        figures.extend((!state.is_dead() && counts()).then(|| figure(world, owner, state.team)).flatten());
    });
    world.enemies.census.borrow_mut().take(figures);
}

/// A body is seen where its last move left it. The node is in the tree.
pub fn figure(world: &World, id: InstanceId, team: i32) -> Option<Figure> {
    let fighter = world.fighters.get(Some(id));
    let fighter = fighter.as_ref().map(|fighter| fighter.borrow());
    let legs = fighter.as_ref().and_then(|fighter| Some(fighter.legs.as_ref()?.borrow()));
    let swing = fighter.as_ref().and_then(|fighter| {
        let Action::Attack { run, .. } = fighter.actor.action() else { return None };
        // A charging attack stands still, and may go on at its own speed at any moment.
        let rate = if run.rate > 0.0 { run.rate } else { run.tuning.speed.into() };
        Some(Swing {
            serial: run.serial,
            source: run.tuning.source,
            age: (run.time / rate) as f32,
            due: ((run.tuning.strike - run.time) / rate) as f32,
            facing: legs.as_ref().map_or_else(|| fighter.facing(), |legs| legs.motor.facing.now),
        })
    });
    let reeling = fighter.as_ref().is_some_and(|fighter| {
        matches!(fighter.actor.action(), Action::Stagger { reaction: Reaction::Hit(_) | Reaction::Knockback(_), .. })
    });
    let stature = legs.as_ref().and_then(|legs| Stature::of(legs.hull, id)).unwrap_or_else(|| measured(world, id));
    let moved_to = legs.as_ref().and_then(|legs| legs.position());
    let position = moved_to.or_else(|| Some(look_up::<Node3D>(id)?.get_global_position().glam()))?;
    Some(Figure {
        id: id_of(id),
        position: position + Vec3::Y * stature.sole,
        radius: stature.radius,
        height: stature.height,
        reeling,
        team,
        swing,
    })
}

/// `None` for a body that is nowhere.
pub fn myself(world: &World, node: &Gd<CombatCharacterBody>) -> Option<Myself> {
    let vitals = world.lives.state(node.instance_id());
    let figure = figure(world, node.instance_id(), vitals.map_or(0, |vitals| vitals.team))?;
    let sole = Vec3::Y * stature(world, node.instance_id()).sole;
    let figure = Figure { position: node.get_global_position().glam() + sole, ..figure };
    let (body, fighter) = (node.bind(), world.fighters.get(Some(node.instance_id()))?);
    let fighter = fighter.borrow();
    let stamina = vitals.map_or(f32::INFINITY, |vitals| vitals.stamina.value());
    let motor = &body.legs.borrow().motor;
    let legs = Footwork {
        speed: amount(body.run_speed),
        braking: amount(body.braking).min(amount(body.acceleration)),
        step: amount(body.step_offset).min(100.0),
        slope: steepest_slope(node),
        can_jump: body.jump_height > 0.0,
        grounded: motor.is_on_floor(),
        velocity: motor.velocity,
        drift: motor.platform.map_or(Vec3::ZERO, |platform| platform.velocity),
        wall: motor.touching.wall,
    };
    figure.position.is_finite().then(|| Myself {
        figure,
        facing: body.facing(),
        phase: if vitals.is_some_and(|vitals| vitals.is_dead()) { Phase::Dead } else { fighter.actor.action().phase() },
        legs,
        health: vitals.map_or(1.0, |vitals| vitals.health.value() / vitals.health.max()),
        stamina,
        can_guard: fighter.parts.guard.get().is_some_and(|guard| guard.bind().enabled),
        can_dodge: !body.dodge_animation.is_empty() && body.dodge_stamina_cost <= stamina,
        can_counter: fighter.actor.can_counter(),
    })
}

/// The node, if it is in the tree and not dead.
pub fn living(world: &World, id: Id) -> Option<Gd<Node3D>> {
    node_of(id).filter(|node| node.is_inside_tree() && !world.lives.is_dead(node.instance_id()))
}

pub fn standing(world: &World, id: Id) -> Standing {
    let owner = InstanceId::try_from_i64(id.cast_signed()).filter(|owner| !world.lives.is_dead(*owner));
    let fighter = world.fighters.get(owner);
    // A body that runs is in the tree, which spares asking the engine in every step.
    if !fighter.as_ref().is_some_and(|it| it.borrow().body_runs()) && living(world, id).is_none() {
        Standing::Gone
    } else if fighter.is_some_and(|it| it.borrow().actor.action().attack().is_some()) {
        Standing::Attacking
    } else {
        Standing::Ready
    }
}
