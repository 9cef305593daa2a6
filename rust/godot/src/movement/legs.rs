//! A body's running state, which a step reads and writes without binding its node for writing.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use melee_core::movement::{Member, Motor, Pace, Steering};

use super::hull::Hull;
use crate::support::{Complaint, Pulse};

/// It is never borrowed while a script runs.
pub type SharedLegs = Rc<RefCell<Legs>>;

#[derive(Default)]
pub struct Legs {
    /// Written before each step's movement.
    pub steering: Steering,
    pub motor: Motor,
    pub pace: Pace,
    pub pulse: Pulse,
    pub hull: Hull,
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
    }

    /// Whether it is far from every player, and is not to move in this step.
    pub fn is_resting(&self) -> bool {
        self.pace.is_resting() && !self.is_busy()
    }

    /// Where its last move left it, if it is moved from step to step.
    pub fn position(&self) -> Option<Vec3> {
        (self.pulse.is_running() && self.member.is_some()).then_some(self.motor.position)
    }
}
