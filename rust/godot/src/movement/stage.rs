//! Moves all the fighters of a world: each plans, then each slides, then the nodes and scripts are told.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::prelude::*;
use melee_core::movement::{Crowd, Events, Facing, Member, Motor, Neighbours, Touching};

use super::legs::{Legs, SharedLegs};
use super::reading::Reading;
use super::scenery::{Probe, Queries, Surroundings};
use super::{CombatCharacterBody, Machinery};
use crate::support::{NodeRef, ToEngine, ToGlam, id_of};
use crate::world::{Step, World};

/// Metres from which a teleport counts among a body's `leaps`.
const FAR: f64 = 5.0;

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
    pub machinery: Machinery,
    /// Seconds of drawn frames since the last step, and between the steps before.
    drawn: [f32; 2],
}

struct Mover {
    body: NodeRef<CombatCharacterBody>,
    legs: SharedLegs,
    reading: Reading,
    /// `None` for a body that does not move itself.
    stride: Option<Vec3>,
    /// More than the step for a body that has skipped some.
    delta: f32,
    /// Scenery has moved near it.
    disturbed: bool,
    /// It is held at an anchor.
    held: bool,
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

    pub fn note_frame(&mut self, delta: f32) {
        self.drawn[0] += delta;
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
        (Surroundings { queries, probe, drawn: self.drawn }, &self.neighbours)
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
    let mut movers = plan(world, &mut world.traffic.borrow_mut(), step.delta);
    for mover in movers.iter_mut().filter(|mover| !mover.held) {
        mover.travel(world, &mut world.traffic.borrow_mut());
    }
    movers.iter().filter(|mover| !mover.held).for_each(Mover::apply);
    // An anchor is read once the fighter that carries it has moved.
    for mover in movers.iter_mut().filter(|mover| mover.held) {
        mover.hold(&mut world.traffic.borrow_mut());
        mover.apply();
    }
    let drawn = world.traffic.borrow().drawn;
    world.traffic.borrow_mut().drawn = [0.0, drawn[0]];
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

/// Has each body that is due find its floor and plan its stride, and files the crowd. No script runs.
fn plan(world: &World, traffic: &mut Traffic, delta: f32) -> Vec<Mover> {
    let mut movers: Vec<Mover> = Vec::with_capacity(traffic.fighters.len());
    let mut resting = Vec::new();
    traffic.crowd.clear();
    if !traffic.fighters.is_empty() {
        traffic.machinery.look();
    }
    let mut beat = world.steps();
    let fighters = world.fighters.all();
    for shared_fighter in fighters.iter() {
        let fighter = shared_fighter.borrow();
        let Some(shared) = fighter.legs.as_ref().filter(|_| fighter.body_runs()) else { continue };
        let legs = &mut *shared.borrow_mut();
        beat += 1;
        let disturbed = !traffic.machinery.is_still() && traffic.machinery.moves_near(legs.bounds());
        let Some(delta) = legs.pace.advance(delta, beat, disturbed || legs.is_busy()) else {
            resting.push(shared_fighter);
            continue;
        };
        let Some(node) = fighter.parts.body.get() else { continue };
        let body = node.bind();
        legs.grow_older();
        legs.member = None;
        let Some(reading) = body.read(&node, legs) else { continue };
        legs.refresh_gravity(&reading);
        legs.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, legs.steering.frozen, delta);
        let stride = body.moves_itself(legs).then(|| body.plan(&node, legs, delta));
        legs.member = body.member(&node, legs, transform_of(&reading, &legs.motor), stride.unwrap_or_default());
        traffic.enrol(legs.member, legs);
        let (body, held, legs) = (fighter.parts.body, legs.anchor.id().is_some(), shared.clone());
        movers.push(Mover { body, legs, reading, stride, delta, disturbed, held, events: Events::default() });
    }
    // If the level has shifted, those who rest have gone with it.
    let shifted = movers.iter().any(|mover| mover.reading.displaced != Vec3::ZERO);
    for fighter in resting {
        let fighter = fighter.borrow();
        let Some(legs) = fighter.legs.as_ref().map(|legs| legs.borrow()) else { continue };
        let node = shifted.then(|| fighter.parts.body.get()).flatten();
        let moved = node.map_or(Vec3::ZERO, |node| node.get_global_position().glam() - legs.motor.position);
        let member = legs.member.filter(|_| legs.steering.solid && moved.is_finite());
        traffic.enrol(member.map(|member| Member { feet: member.feet + moved, ..member }), &legs);
    }
    traffic.crowd.index();
    movers
}

impl Mover {
    /// No script runs.
    fn travel(&mut self, world: &World, traffic: &mut Traffic) {
        let (legs, reading) = (&mut *self.legs.borrow_mut(), &self.reading);
        let from = legs.motor.position;
        if let Some((id, stride)) = self.body.id().zip(self.stride) {
            traffic.crowd.find_neighbours(id_of(id), stride, self.delta, &mut traffic.neighbours);
            let (mut scenery, neighbours) = traffic.around(reading.probe);
            if self.disturbed {
                legs.motor.wake();
            }
            let bumps = legs.motor.travel(&mut scenery, &reading.rules, neighbours, stride, self.delta);
            if !world.is_repeating() {
                scenery.shove(&bumps, stride, reading.push_force, self.delta);
            }
            legs.collisions.record(bumps);
        } else {
            legs.motor.submit(&mut traffic.around(reading.probe).0, &reading.rules, self.disturbed, self.delta);
        }
        let moved = legs.motor.position - from;
        legs.member = legs.member.map(|member| Member { feet: member.feet + moved, stride: Vec3::ZERO, ..member });
        self.events = finish(legs, self.delta);
    }

    /// No script runs.
    fn hold(&mut self, traffic: &mut Traffic) {
        let legs = &mut *self.legs.borrow_mut();
        let place = legs.anchor.in_tree().map(|anchor| anchor.get_global_transform()).filter(Transform3D::is_finite);
        if let Some((place, body)) = place.zip(self.body.running()) {
            let heading = Facing::level(body.bind().resolved_front().along(place.basis.col_c().glam()));
            let mut scenery = traffic.around(self.reading.probe).0;
            let bumps = legs.motor.hold_at(&mut scenery, &self.reading.rules, place.origin.glam(), heading);
            legs.collisions.record(bumps);
        }
        self.events = finish(legs, self.delta);
    }

    /// Scripts may run, so the caller holds no borrow.
    fn apply(&self) {
        let (motor, eager) = (self.legs.borrow().motor, self.legs.borrow().collisions.eager);
        self.reading.apply(self.body, &motor);
        if let Some(body) = eager.then(|| self.body.get()).flatten() {
            body.bind().slide_collisions();
        }
    }
}

fn finish(legs: &mut Legs, delta: f32) -> Events {
    let events = legs.motor.finish(&legs.steering, delta);
    legs.leaps = legs.leaps.wrapping_add(u32::from(events.teleported && legs.displaced.distance(legs.settled) >= FAR));
    if events.teleported || !legs.motor.is_shifting() {
        legs.settled = legs.displaced;
    }
    events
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
        legs.motor.stand(&mut traffic.around(reading.probe).0, &reading.rules, false, 0.0);
        relocate(traffic, legs);
        traffic.crowd.find_neighbours(id, displacement, 0.0, &mut traffic.neighbours);
        let (mut scenery, neighbours) = traffic.around(reading.probe);
        let bumps = legs.motor.displace(&mut scenery, &reading.rules, neighbours, displacement);
        if reading.probe.pushes && !world.is_repeating() {
            scenery.shove(&bumps, displacement, reading.push_force, node.get_physics_process_delta_time() as f32);
        }
        legs.collisions.record(bumps);
        relocate(traffic, legs);
        legs.motor
    };
    drop(body);
    reading.apply((&node).into(), &motor);
    motor.touching
}
