//! A body's share of a snapshot.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use melee_core::movement::{Bump, Member, Motor, Pace, Steering};
use serde::{Deserialize, Serialize};

use super::CombatCharacterBody;
use super::hull::Hull;
use crate::support::{NodeRef, ToEngine, ToGlam};
use crate::trace::MeleeWeapon;
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub struct SavedBody {
    pub body: NodeRef<CombatCharacterBody>,
    parent: NodeRef<Node>,
    /// Under that parent, which restores it to the bit, and in the world, for a body that has another by then.
    transform: Affine3A,
    global_transform: Affine3A,
    velocity: Vec3,
    intent: Vec3,
    aim_target: NodeRef<Node3D>,
    weapon: NodeRef<MeleeWeapon>,
    motor: Motor,
    steering: Steering,
    pace: Pace,
    /// Measuring it again would round differently.
    hull: (Vec3, f32, f32),
    age: u32,
    member: Option<Member>,
    bumps: Vec<Bump>,
}

pub fn save(world: &World) -> Vec<SavedBody> {
    let mut all = Vec::new();
    world.bodies.each(|node| {
        let body = node.bind();
        let legs = body.legs.borrow();
        let hull = legs.hull;
        all.push(SavedBody {
            body: (&node).into(),
            parent: node.get_parent().into(),
            transform: node.get_transform().glam(),
            global_transform: node.get_global_transform().glam(),
            velocity: node.get_velocity().glam(),
            intent: body.move_intent.glam(),
            aim_target: body.aim_target,
            weapon: body.weapon,
            motor: legs.motor,
            steering: legs.steering,
            pace: legs.pace,
            hull: (hull.base.glam(), hull.radius, hull.height),
            age: legs.age,
            member: legs.member,
            bumps: legs.collisions.bumps.clone(),
        });
    });
    all
}

pub fn restore(world: &World, all: Vec<SavedBody>) {
    world.traffic.borrow_mut().forget_crowd();
    for saved in all {
        let Some(mut node) = world.resident(saved.body) else { continue };
        let mut body = node.bind_mut();
        (body.move_intent, body.aim_target, body.weapon) = (saved.intent.engine(), saved.aim_target, saved.weapon);
        let mut legs = body.legs.borrow_mut();
        (legs.motor, legs.steering, legs.pace) = (saved.motor, saved.steering, saved.pace);
        legs.hull = Hull { base: saved.hull.0.engine(), radius: saved.hull.1, height: saved.hull.2 };
        (legs.age, legs.member) = (saved.age, saved.member);
        legs.collisions.record(saved.bumps);
        drop(legs);
        drop(body);
        node.set_velocity(saved.velocity.engine());
        if saved.parent == node.get_parent().into() {
            node.set_transform(saved.transform.engine());
        } else {
            node.set_global_transform(saved.global_transform.engine());
        }
    }
}
