//! A body's running state, which a step reads and writes without binding its node for writing.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{DVec3, Vec3};
use godot::prelude::*;
use melee_core::movement::{Member, Motor, Pace, Steering};

use super::collisions::Collisions;
use super::hull::Hull;
use crate::support::{Complaint, NodeRef, Pulse, ToEngine};

/// It is never borrowed while a script runs.
pub type SharedLegs = Rc<RefCell<Legs>>;

#[derive(Default)]
pub struct Legs {
    /// Written before each step's movement.
    pub steering: Steering,
    /// Where a performance holds it. It is written with the steering.
    pub anchor: NodeRef<Node3D>,
    pub motor: Motor,
    pub pace: Pace,
    pub pulse: Pulse,
    /// All the metres by which scripts and parents have moved it, and how many far teleports were among them.
    pub displaced: DVec3,
    pub leaps: u32,
    /// `displaced` when it last made a teleport or stayed put.
    pub(super) settled: DVec3,
    pub(super) collisions: Collisions,
    pub hull: Hull,
    /// Metres from its origin within which its shapes lie.
    pub(super) reach: f32,
    /// Its place in the crowd as its last move left it.
    pub(super) member: Option<Member>,
    /// Steps in which it has moved since it entered the tree.
    pub(super) age: u32,
    /// The bodies that it passes through.
    pub(super) exceptions: Vec<InstanceId>,
    pub(super) complaint: Complaint,
    pub(super) on_leave_name: std::cell::OnceCell<StringName>,
}

impl Legs {
    /// Whatever carries it, or hangs on its exact timing, is not put off.
    pub(super) fn is_busy(&self) -> bool {
        let steering = &self.steering;
        steering.displacement != Vec3::ZERO
            || steering.frozen
            || steering.turn_rate.is_some_and(|rate| rate > 0.0)
            || !self.motor.is_on_floor()
            || self.motor.wants_to_jump()
            || self.motor.is_riding()
    }

    /// Whether it is far from every player, and is not to move in this step.
    pub fn is_resting(&self) -> bool {
        self.pace.is_resting() && !self.is_busy()
    }

    /// Where its last move left it, if it is moved from step to step.
    pub fn position(&self) -> Option<Vec3> {
        (self.pulse.is_running() && self.member.is_some()).then_some(self.motor.position)
    }

    /// A box round where its last move left it.
    pub(super) fn bounds(&self) -> Aabb {
        Aabb::new(self.motor.position.engine(), Vector3::ZERO).grow(self.reach)
    }
}
