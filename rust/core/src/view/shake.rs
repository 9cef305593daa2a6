use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::portable::Portable;

/// A tremor that dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shake {
    strength: f32,
    /// The share of its time that is left.
    left: f32,
    /// Seconds since it began.
    phase: f32,
}

impl Shake {
    /// Strengths add up, to at most 1.
    pub fn add(&mut self, strength: f32) {
        if strength > 0.0 {
            self.strength = (self.size() + strength).min(1.0);
            self.left = 1.0;
        }
    }

    /// The pitch, yaw and roll to add after `delta` more seconds, each from -1 to 1.
    pub fn advance(&mut self, duration: f32, delta: f32) -> Vec3 {
        self.left = if duration > 0.0 { (self.left - delta / duration).max(0.0) } else { 0.0 };
        self.phase = if self.left > 0.0 { self.phase + delta } else { 0.0 };
        // Unrelated frequencies, all slow enough to show at 30 frames a second.
        let wave = |fast: f32, slow: f32| 0.7 * (self.phase * fast).sine() + 0.3 * (self.phase * slow).sine();
        Vec3::new(wave(-83.0, -37.0), wave(67.0, 29.0), 0.6 * wave(53.0, -23.0)) * self.size()
    }

    fn size(&self) -> f32 {
        self.strength * self.left * self.left
    }
}
