//! Measures a platform's velocity. One that is moved in drawn frames covers two frames' ground in one tick and three
//! in the next, so its travel is divided by whichever clock makes it steadiest.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How much of a clock's unsteadiness is remembered from one step to the next.
const MEMORY: f32 = 0.8;

/// One reading for the step's own time, and one for each of `Support::drawn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Speedometer([Reading; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Reading {
    velocity: Vec3,
    /// Metres a second by which it has lately changed.
    unsteadiness: f32,
}

impl Speedometer {
    pub fn starting_at(velocity: Vec3) -> Self {
        Self([Reading { velocity, unsteadiness: 0.0 }; 3])
    }

    pub fn after(mut self, metres: Vec3, delta: f32, drawn: [f32; 2]) -> Self {
        for (reading, seconds) in self.0.iter_mut().zip([delta, drawn[0], drawn[1]]) {
            let (velocity, change) = if seconds > 1e-6 {
                (metres / seconds, reading.velocity.distance(metres / seconds))
            } else {
                (reading.velocity, metres.length() / delta)
            };
            *reading = Reading { velocity, unsteadiness: reading.unsteadiness * MEMORY + change };
        }
        self
    }

    pub fn velocity(&self) -> Vec3 {
        let [by_steps, now, late] = self.0;
        let by_frames = if late.unsteadiness < now.unsteadiness { late } else { now };
        if by_frames.unsteadiness < by_steps.unsteadiness / 2.0 { by_frames.velocity } else { by_steps.velocity }
    }
}
