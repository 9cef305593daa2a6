//! Moves all the fighters of a world: each plans, then each slides, then the nodes and scripts are told.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::prelude::*;
use melee_core::movement::{Crowd, Events, Member, Motor, Neighbours, Touching};

use super::CombatCharacterBody;
use super::legs::{Legs, SharedLegs};
use super::reading::Reading;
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
    legs: SharedLegs,
    reading: Reading,
    /// `None` for a body that does not move itself.
    stride: Option<Vec3>,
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

    fn enrol(&mut self, member: Option<Member>, legs: &Legs) {
        if let Some(member) = member {
            self.crowd.add(member, legs.exceptions.iter().map(|id| id_of(*id)));
        }
    }

    /// Makes the crowd ready for moves between steps, once a tick.
    fn gather(&mut self, world: &World) {
        if std::mem::replace(&mut self.gathered, true) {
            return;
        }
        self.crowd.clear();
        world.bodies.each(|node| {
            if node.can_process() {
                let body = node.bind();
                let legs = body.legs.borrow();
                self.enrol(body.member(&node, &legs, node.get_global_transform(), Vec3::ZERO), &legs);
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
        let motor = mover.legs.borrow().motor;
        mover.reading.apply(mover.body, &motor);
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
    for fighter in world.fighters.all().iter() {
        let fighter = fighter.borrow();
        let Some(shared) = fighter.legs.as_ref().filter(|_| fighter.body_runs()) else { continue };
        let legs = &mut *shared.borrow_mut();
        beat += 1;
        let Some(delta) = legs.pace.advance(delta, beat, legs.is_busy()) else {
            traffic.enrol(legs.member.filter(|_| legs.steering.solid), legs);
            continue;
        };
        let Some(node) = fighter.parts.body.get() else { continue };
        let body = node.bind();
        legs.grow_older();
        legs.member = None;
        let Some(reading) = body.read(&node, legs) else { continue };
        legs.refresh_gravity(&reading);
        legs.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, legs.steering.frozen);
        let stride = body.moves_itself(legs).then(|| body.plan(&node, legs, delta));
        legs.member = body.member(&node, legs, transform_of(&reading, &legs.motor), stride.unwrap_or_default());
        traffic.enrol(legs.member, legs);
        let (body, legs) = (fighter.parts.body, shared.clone());
        movers.push(Mover { body, legs, reading, stride, delta, events: Events::default() });
    }
    traffic.crowd.index();
    for mover in &mut movers {
        let (legs, delta) = (&mut *mover.legs.borrow_mut(), mover.delta);
        if let Some((id, stride)) = mover.body.id().zip(mover.stride) {
            traffic.crowd.find_neighbours(id_of(id), stride, delta, &mut traffic.neighbours);
            let (mut scenery, neighbours) = traffic.around(mover.reading.probe);
            let from = legs.motor.position;
            legs.motor.travel(&mut scenery, &mover.reading.rules, neighbours, stride, delta);
            let moved = legs.motor.position - from;
            legs.member = legs.member.map(|member| Member { feet: member.feet + moved, stride: Vec3::ZERO, ..member });
        }
        mover.events = legs.motor.finish(&legs.steering, delta);
    }
    movers
}

/// Moves one body at once, for a script.
pub(super) fn displace(world: &World, node: Gd<CombatCharacterBody>, displacement: Vec3) -> Touching {
    let id = id_of(node.instance_id());
    let body = node.bind();
    let Some(reading) = body.read(&node, &mut body.legs.borrow_mut()) else { return Touching::default() };
    let motor = {
        let traffic = &mut *world.traffic.borrow_mut();
        traffic.gather(world);
        let legs = &mut *body.legs.borrow_mut();
        let relocate = |traffic: &mut Traffic, legs: &Legs| {
            if let Some(member) = body.member(&node, legs, transform_of(&reading, &legs.motor), Vec3::ZERO) {
                traffic.crowd.relocate(id, member.feet);
            }
        };
        legs.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, false);
        relocate(traffic, legs);
        traffic.crowd.find_neighbours(id, displacement, 0.0, &mut traffic.neighbours);
        let (mut scenery, neighbours) = traffic.around(reading.probe);
        legs.motor.displace(&mut scenery, &reading.rules, neighbours, displacement);
        relocate(traffic, legs);
        legs.motor
    };
    drop(body);
    reading.apply((&node).into(), &motor);
    motor.touching
}
