//! Moves all the fighters of a world: each plans, then each slides, then the nodes and scripts are told.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::movement::{Crowd, Events, Motor, Neighbours, Touching};

use super::CombatCharacterBody;
use super::moving::Reading;
use super::scenery::{Probe, Queries, Surroundings};
use crate::support::{NodeRef, ToEngine, id_of};
use crate::world::{Step, World};

/// A world's share of movement.
#[derive(Default)]
pub struct Traffic {
    fighters: BTreeSet<u64>,
    /// Made on first use.
    queries: Option<Queries>,
    /// Whether the queries leave out exactly `fighters`.
    listed: bool,
    crowd: Crowd,
    /// Whether the crowd shows where everyone stands between two steps.
    gathered: bool,
    neighbours: Neighbours,
}

struct Mover {
    body: NodeRef<CombatCharacterBody>,
    reading: Reading,
    stride: Vec3,
    /// More than the step for a body that has skipped some.
    delta: f32,
    events: Events,
}

impl Traffic {
    pub(super) fn add(&mut self, fighter: Rid) {
        self.fighters.insert(fighter.to_u64());
        (self.listed, self.gathered) = (false, false);
    }

    pub(super) fn remove(&mut self, fighter: Rid) {
        self.fighters.remove(&fighter.to_u64());
        (self.listed, self.gathered) = (false, false);
    }

    pub(super) fn forget_crowd(&mut self) {
        self.gathered = false;
    }

    /// How many motion tests the fighters have made.
    pub fn motion_tests(&self) -> u64 {
        self.queries.as_ref().map_or(0, |queries| queries.casts)
    }

    fn around(&mut self, probe: Probe) -> (Surroundings<'_>, &Neighbours) {
        let queries = self.queries.get_or_insert_with(Queries::new);
        if !std::mem::replace(&mut self.listed, true) {
            queries.leave_out(&self.fighters.iter().map(|rid| Rid::new(*rid)).collect());
        }
        (Surroundings { queries, probe }, &self.neighbours)
    }

    fn enrol(&mut self, body: &CombatCharacterBody, transform: Transform3D, stride: Vec3) {
        if let Some(member) = body.member(transform, stride) {
            self.crowd.add(member, body.presence.exceptions.iter().map(|id| id_of(*id)));
        }
    }

    /// Makes the crowd ready for moves between steps, once a tick.
    fn gather(&mut self, world: &World) {
        if std::mem::replace(&mut self.gathered, true) {
            return;
        }
        self.crowd.clear();
        world.bodies.each(|body| {
            if body.can_process() {
                self.enrol(&body.bind(), body.get_global_transform(), Vec3::ZERO);
            }
        });
        self.crowd.index();
    }
}

fn transform_of(reading: &Reading, motor: &Motor) -> Transform3D {
    Transform3D::new(reading.probe.basis, motor.position.engine())
}

pub fn step(world: &World, step: Step) {
    world.traffic.borrow_mut().forget_crowd();
    if step.delta <= 0.0 {
        return;
    }
    let movers = advance(world, &mut world.traffic.borrow_mut(), step.delta);
    for mover in &movers {
        if let Some(body) = mover.body.in_tree() {
            let motor = body.bind().motor;
            mover.reading.apply(body, &motor);
        }
    }
    for Mover { body, events, .. } in movers {
        if events.jumped {
            body.emit("jumped", &[]);
        }
        if events.landed {
            body.emit("landed", &[]);
        }
        if let Some((previous, current)) = events.changed {
            body.emit("locomotion_changed", vslice![previous as i32, current as i32]);
        }
    }
}

/// Steps every motor. No script runs.
fn advance(world: &World, traffic: &mut Traffic, delta: f32) -> Vec<Mover> {
    let mut movers = Vec::with_capacity(traffic.fighters.len());
    traffic.crowd.clear();
    let mut beat = world.steps();
    world.bodies.each(|mut node| {
        if !node.can_process() {
            return;
        }
        let handle = NodeRef::from(&node);
        let body = &mut *node.bind_mut();
        beat += 1;
        // Whatever carries it, or hangs on its exact timing, is not put off.
        let steering = &body.steering;
        let busy = steering.displacement != Vec3::ZERO
            || steering.frozen
            || steering.turn_rate.is_some_and(|rate| rate > 0.0)
            || !body.motor.is_on_floor()
            || body.motor.wants_to_jump();
        let Some(delta) = body.pace.advance(delta, beat, busy) else {
            return traffic.enrol(body, body.base().get_global_transform(), Vec3::ZERO);
        };
        body.grow_older();
        let Some(reading) = body.read() else { return };
        body.refresh_gravity(&reading);
        body.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, body.steering.frozen);
        let stride = if body.moves_itself() { body.plan(delta) } else { Vec3::ZERO };
        traffic.enrol(body, transform_of(&reading, &body.motor), stride);
        movers.push(Mover { body: handle, reading, stride, delta, events: Events::default() });
    });
    traffic.crowd.index();
    for mover in &mut movers {
        let Some(mut node) = mover.body.get() else { continue };
        let (id, delta) = (id_of(node.instance_id()), mover.delta);
        let body = &mut *node.bind_mut();
        if body.moves_itself() {
            traffic.crowd.find_neighbours(id, mover.stride, delta, &mut traffic.neighbours);
            let (mut scenery, neighbours) = traffic.around(mover.reading.probe);
            body.motor.travel(&mut scenery, &mover.reading.rules, neighbours, mover.stride, delta);
        }
        mover.events = body.motor.finish(&body.steering, delta);
    }
    movers
}

/// Moves one body at once, for a script.
pub(super) fn displace(world: &World, mut node: Gd<CombatCharacterBody>, displacement: Vec3) -> Touching {
    let id = id_of(node.instance_id());
    let Some(reading) = node.bind_mut().read() else { return Touching::default() };
    let motor = {
        let traffic = &mut *world.traffic.borrow_mut();
        traffic.gather(world);
        let body = &mut *node.bind_mut();
        let relocate = |traffic: &mut Traffic, body: &CombatCharacterBody| {
            if let Some(member) = body.member(transform_of(&reading, &body.motor), Vec3::ZERO) {
                traffic.crowd.relocate(id, member.feet);
            }
        };
        body.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, false);
        relocate(traffic, body);
        traffic.crowd.find_neighbours(id, displacement, 0.0, &mut traffic.neighbours);
        let (mut scenery, neighbours) = traffic.around(reading.probe);
        body.motor.displace(&mut scenery, &reading.rules, neighbours, displacement);
        relocate(traffic, body);
        body.motor
    };
    reading.apply(node, &motor);
    motor.touching
}
