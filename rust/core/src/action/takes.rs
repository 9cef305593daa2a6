//! What a driven mixer shows: the clip of the moment, and those that fade under it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Carriage, Strides, Tilt};
use crate::id::Name;
use crate::trace::{ClipRange, Looping, Sample, Share, Take, Travel, shares};

/// A clip to show. Times are clip seconds, and count on through a loop.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClipCue {
    pub clip: Name,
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
    /// How the arms are turned in first person, in place of the tilt.
    pub carriage: Option<Carriage>,
    /// What the legs show in its place.
    pub legs: Strides,
}

impl ClipCue {
    pub fn play(&mut self, delta: f32) {
        (self.from, self.time) = (self.time, self.time + self.rate * f64::from(delta));
    }

    pub fn is_finite(&self) -> bool {
        [self.length, self.blend, self.from, self.time, self.rate, self.tilt.at(self.time).into()]
            .iter()
            .all(|it| it.is_finite())
            && self.carriage.is_none_or(|it| it.is_finite())
            && self.legs.is_valid()
    }

    pub fn position(&self, time: f64) -> f64 {
        if self.looping && self.length > 0.0 { time % self.length } else { time.min(self.length) }
    }

    /// Whether its last step played a position.
    pub fn has_played(&self, position: f64) -> bool {
        let laps = if self.looping { ((self.from - position) / self.length).ceil().max(0.0) } else { 0.0 };
        self.from < self.time && (self.from..=self.time + 1e-6).contains(&(position + laps * self.length))
    }

    /// Clip seconds until it next plays a position.
    pub fn until(&self, position: f64) -> f64 {
        match position - self.position(self.time) {
            ahead if self.looping => ahead.rem_euclid(self.length),
            ahead if ahead >= 0.0 => ahead,
            _ => f64::INFINITY,
        }
    }

    pub fn is_tilted(&self) -> bool {
        self.carriage.is_some() || self.tilt.at(self.from) != 0.0 || self.tilt.at(self.time) != 0.0
    }

    /// Its last step, as a playhead records it.
    pub fn sample(&self) -> Sample {
        let looping = if self.looping { Looping::Wrap } else { Looping::Once };
        let range = ClipRange { start: 0.0, end: self.length, looping };
        Sample { position: self.position(self.time), travel: Travel::Expected(self.time - self.from), range }
    }
}

/// The takes that a player still shows, oldest first, each with the clip seconds of the fade into it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Takes(pub SmallVec<[(ClipCue, f64); 1]>);

impl Takes {
    pub const MOST: usize = 16;

    /// The last one alone.
    pub fn without_fade(&self) -> Self {
        Self(self.0.last().cloned().into_iter().collect())
    }

    pub fn last(&self) -> Option<&ClipCue> {
        self.0.last().map(|last| &last.0)
    }

    /// What shows when the last is at `time`.
    pub fn shares(&self, time: f64) -> SmallVec<[Share; 3]> {
        let played = |index: usize, cue: &ClipCue| if index + 1 == self.0.len() { time } else { cue.time };
        shares(
            self.0.iter().enumerate().map(|(index, (cue, blend))| Take { blend: *blend, played: played(index, cue) }),
        )
    }

    pub fn is_fading(&self) -> bool {
        self.0.len() > 1
    }

    /// Whether the pose is other than that of one clip.
    pub fn is_blended(&self) -> bool {
        self.is_fading() || self.last().is_some_and(ClipCue::is_tilted)
    }

    /// Notes a step. A take that had been `shown` beyond its tick fades out from there.
    pub fn note(&mut self, cue: &ClipCue, shown: Option<f64>, fades: bool) {
        match self.0.last_mut() {
            Some((last, _)) if last.take == cue.take => {
                (last.from, last.time, last.rate, last.tilt) = (cue.from, cue.time, cue.rate, cue.tilt);
                last.carriage = cue.carriage;
                last.legs.0.clone_from(&cue.legs.0);
            }
            last => {
                last.into_iter().for_each(|(last, _)| last.time = last.time.max(shown.unwrap_or_default()));
                // The player fades by the clip seconds that it is advanced.
                let blend = if fades { cue.blend * if cue.rate > 0.0 { cue.rate } else { 1.0 } } else { 0.0 };
                self.0.push((cue.clone(), blend));
            }
        }
        if self.is_fading() && self.shares(cue.from).len() == 1 || self.0.len() > Self::MOST {
            self.0.drain(..self.0.len() - 1);
        }
    }
}
