//! A body's running state, which a step reads and writes without binding its node for writing.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use melee_core::movement::{Motor, Pace, Steering};

use super::hull::Hull;
use crate::support::Complaint;

/// It is never borrowed while a script runs.
pub type SharedLegs = Rc<RefCell<Legs>>;

#[derive(Default)]
pub struct Legs {
    /// Written before each step's movement.
    pub steering: Steering,
    pub motor: Motor,
    pub pace: Pace,
    pub(super) hull: Hull,
    /// Steps in which it has moved since it entered the tree.
    pub(super) age: u32,
    /// The bodies that it passes through.
    pub(super) exceptions: Vec<InstanceId>,
    pub(super) complaint: Complaint,
}

impl Legs {
    /// Of its shapes in world metres, once they have been measured.
    pub fn radius(&self) -> Option<f32> {
        Some(self.hull.radius).filter(|radius| *radius > 0.0)
    }
}
