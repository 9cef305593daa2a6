//! Reads fighters and other targets as a brain sees them.

use godot::classes::CharacterBody3D;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Figure, Myself, Standing, Swing};
use melee_core::combo::{Action, Phase};

use super::node_of;
use crate::defence::vitals_of;
use crate::movement::CombatCharacterBody;
use crate::support::{Recast, ToGlam, amount, id_of};
use crate::world::World;

/// Metres, for a target whose shapes are not known.
const USUAL_RADIUS: f32 = 0.4;

/// Counts everyone alive who has vitals. Props are left out: those with no team that are not character bodies.
pub fn take_census(world: &World) {
    let all = world.vitals.borrow();
    let figures = all.iter().filter_map(|(owner, vitals)| {
        let state = vitals.get()?.bind().state;
        let node = crate::support::look_up::<Node3D>(*owner).filter(|_| !state.is_dead())?;
        let counts = state.team != 0 || node.recast::<CharacterBody3D>().is_some();
        (counts && node.is_inside_tree()).then(|| figure(world, &node, state.team))
    });
    world.enemies.census.borrow_mut().take(figures);
}

pub fn figure(world: &World, node: &Gd<Node3D>, team: i32) -> Figure {
    let body = node.recast::<CombatCharacterBody>();
    let swing = world.fighters.get(Some(node.instance_id())).and_then(|fighter| {
        let fighter = fighter.borrow();
        let Action::Attack { run, .. } = fighter.actor.action() else { return None };
        // A charging attack stands still, and may go on at its own speed at any moment.
        let rate = if run.rate > 0.0 { run.rate } else { run.tuning.speed.into() };
        Some(Swing {
            serial: run.serial,
            source: run.tuning.source,
            age: (run.time / rate) as f32,
            due: ((run.tuning.strike - run.time) / rate) as f32,
            facing: fighter.facing(),
        })
    });
    Figure {
        id: id_of(node.instance_id()),
        position: node.get_global_position().glam(),
        radius: body.map_or(USUAL_RADIUS, |body| body.bind().radius()),
        team,
        swing,
    }
}

/// `None` for a body that is nowhere.
pub fn myself(world: &World, node: &Gd<CombatCharacterBody>) -> Option<Myself> {
    let vitals = vitals_of(Some(world), &node.clone().upcast()).map(|vitals| vitals.bind().state);
    let figure = figure(world, &node.clone().upcast(), vitals.map_or(0, |vitals| vitals.team));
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
    let is_dead =
        |node: &Gd<Node3D>| vitals_of(Some(world), &node.clone().upcast()).is_some_and(|it| it.bind().is_dead());
    node_of(id).filter(|node| node.is_inside_tree() && !is_dead(node))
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
