use godot::prelude::*;
use melee_core::combo::{Clip, Tilt};
use serde::{Deserialize, Serialize};

/// A clip to show. Times are clip seconds, and count on through a loop.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cue {
    #[serde(with = "crate::support::name_as_text")]
    pub clip: StringName,
    /// Changes whenever a clip starts, the same one too.
    pub take: u32,
    pub length: f64,
    pub looping: bool,
    /// Seconds of cross-fade into it.
    pub blend: f64,
    /// At the start and the end of the step.
    pub from: f64,
    pub time: f64,
    /// Clip seconds a second.
    pub rate: f64,
    pub tilt: Tilt,
}

impl Cue {
    pub fn new(clip: &Clip, take: u32, looping: bool, blend: f64, tilt: Tilt) -> Self {
        let (clip, length) = (StringName::from(&clip.name), clip.length);
        Self { clip, take, length, looping, blend, from: 0.0, time: 0.0, rate: 1.0, tilt }
    }

    pub fn play(&mut self, delta: f32) {
        (self.from, self.time) = (self.time, self.time + self.rate * f64::from(delta));
    }

    pub(super) fn position(&self, time: f64) -> f64 {
        if self.looping && self.length > 0.0 { time % self.length } else { time.min(self.length) }
    }

    /// Whether its last step played a position.
    pub(super) fn has_played(&self, position: f64) -> bool {
        let laps = if self.looping { ((self.from - position) / self.length).ceil().max(0.0) } else { 0.0 };
        self.from < self.time && (self.from..=self.time + 1e-6).contains(&(position + laps * self.length))
    }

    pub fn is_tilted(&self) -> bool {
        self.tilt.at(self.from) != 0.0 || self.tilt.at(self.time) != 0.0
    }
}
