//! Reads fighters and other targets as a brain sees them.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Figure, Myself, Standing, Swing};
use melee_core::combo::{Action, Phase};

use super::node_of;
use crate::movement::CombatCharacterBody;
use crate::support::{ToGlam, amount, id_of, look_up};
use crate::world::World;

/// Metres, for a target whose shapes are not known.
const USUAL_RADIUS: f32 = 0.4;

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
    let measure = || look_up::<CombatCharacterBody>(id).map_or(USUAL_RADIUS, |body| body.bind().radius());
    let moved_to = legs.as_ref().and_then(|legs| legs.position());
    let position = moved_to.or_else(|| Some(look_up::<Node3D>(id)?.get_global_position().glam()))?;
    Some(Figure {
        id: id_of(id),
        position,
        radius: legs.and_then(|legs| legs.radius()).unwrap_or_else(measure),
        team,
        swing,
    })
}

/// `None` for a body that is nowhere.
pub fn myself(world: &World, node: &Gd<CombatCharacterBody>) -> Option<Myself> {
    let vitals = world.lives.state(node.instance_id());
    let figure = figure(world, node.instance_id(), vitals.map_or(0, |vitals| vitals.team))?;
    let figure = Figure { position: node.get_global_position().glam(), ..figure };
    let (body, fighter) = (node.bind(), world.fighters.get(Some(node.instance_id()))?);
    let fighter = fighter.borrow();
    let stamina = vitals.map_or(f32::INFINITY, |vitals| vitals.stamina.value());
    figure.position.is_finite().then(|| Myself {
        figure,
        facing: body.facing(),
        phase: if vitals.is_some_and(|vitals| vitals.is_dead()) { Phase::Dead } else { fighter.actor.action().phase() },
        speed: amount(body.run_speed),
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
    let Some(node) = living(world, id) else { return Standing::Gone };
    let fighter = world.fighters.get(Some(node.instance_id()));
    if fighter.is_some_and(|it| it.borrow().actor.action().attack().is_some()) {
        Standing::Attacking
    } else {
        Standing::Ready
    }
}
