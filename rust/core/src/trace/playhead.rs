//! Turns the positions that a mixer reports into the stretches of a clip that were played.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Clip times closer than this many seconds are the same.
const SAME: f64 = 1e-4;
/// Laps of a looping clip that one update can cover. Further ones are skipped.
const MAX_LAPS: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Looping {
    #[default]
    Once,
    Wrap,
    PingPong,
}

/// The part of a clip that plays, in clip seconds.
#[derive(Clone, Copy, Debug)]
pub struct ClipRange {
    pub start: f64,
    pub end: f64,
    pub looping: Looping,
}

/// How the playhead came to a segment's start, from the gentlest way to the most abrupt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Entry {
    #[default]
    Continued,
    /// Round the end of a loop.
    Wrapped,
    Jumped,
    Started,
}

/// A stretch of a clip that was played without a break.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub entry: Entry,
    /// Clip seconds. They are equal while the clip is held.
    pub from: f64,
    pub to: f64,
    /// Fractions of the step.
    pub begins: f32,
    pub ends: f32,
}

impl Segment {
    pub fn clip_time(&self, time: f32) -> f64 {
        if time >= self.ends {
            return self.to;
        }
        let weight = (time - self.begins) / (self.ends - self.begins);
        self.from + (self.to - self.from) * f64::from(weight.max(0.0))
    }

    pub fn step_time(&self, clip_time: f64) -> f32 {
        if self.from == self.to {
            return self.begins;
        }
        let weight = ((clip_time - self.from) / (self.to - self.from)) as f32;
        (self.begins + (self.ends - self.begins) * weight).max(self.begins).min(self.ends)
    }
}

/// What is known of how far one update moved a playhead.
#[derive(Clone, Copy, Debug)]
pub enum Travel {
    /// Signed clip seconds. Any other movement is a jump.
    Expected(f64),
    /// A script advances the mixer, so all movement is playback.
    Unknown { backward: bool },
}

/// A clip as one update of its mixer left it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub position: f64,
    pub travel: Travel,
    pub range: ClipRange,
}

/// One clip's playback on one mixer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Playhead {
    /// `None` while the clip is not playing.
    position: Option<f64>,
    /// How the next segment is entered.
    entry: Entry,
    segments: SmallVec<[Segment; 1]>,
    /// Whether the mixer's pose is the one at the end of the last segment.
    shown: bool,
}

impl Playhead {
    /// One that has played on to a position.
    pub fn at(position: f64) -> Self {
        Self { position: Some(position), shown: true, ..Self::default() }
    }

    /// Records the update that began at `clock`, counted in updates since the last step. Returns
    /// whether the clip played on.
    pub fn record(&mut self, sample: Sample, clock: f32) -> bool {
        let previous = self.position.replace(sample.position);
        let carried_on = previous.and_then(|previous| sample.legs_from(previous));
        let legs = carried_on.unwrap_or_else(|| {
            let from_edge = sample.legs_from_edge();
            let started = from_edge.is_some() || previous.is_none();
            self.entry = self.entry.max(if started { Entry::Started } else { Entry::Jumped });
            from_edge.unwrap_or_default()
        });
        let total: f64 = legs.iter().map(Lap::length).sum();
        let mut begins = clock;
        for leg in &legs {
            self.entry = self.entry.max(leg.entry);
            if leg.length() > 0.0 {
                let ends = (begins + (leg.length() / total) as f32).min(clock + 1.0);
                self.segments.push(Segment {
                    entry: std::mem::take(&mut self.entry),
                    from: leg.from,
                    to: leg.to,
                    begins,
                    ends,
                });
                begins = ends;
            }
        }
        self.shown = true;
        total > 0.0
    }

    /// The clip no longer plays. What it played in this step still counts.
    pub fn stop(&mut self) {
        self.position = None;
        self.shown &= self.entry <= Entry::Wrapped;
    }

    /// The clip begins anew with the next update.
    pub fn restart(&mut self) {
        self.position = None;
    }

    /// The mixer has shown a pose without this clip.
    pub fn hide(&mut self) {
        self.position = None;
        self.shown = false;
    }

    /// Takes back the update that began at `clock`, which turned out to be a rewind.
    pub fn retract(&mut self, clock: f32) {
        self.segments.retain(|segment| segment.begins < clock);
        self.entry = Entry::Started;
    }

    /// The playhead did not play what it has moved in this step.
    pub fn mark_jump(&mut self) {
        let entry = self.segments.drain(..).map(|segment| segment.entry).max();
        self.entry = self.entry.max(entry.unwrap_or_default()).max(Entry::Jumped);
    }

    /// Spreads the step's segments over the `updates` in which the mixer played anything.
    pub fn close_step(&mut self, updates: f32) {
        for segment in &mut self.segments {
            segment.begins /= updates;
            segment.ends /= updates;
        }
        let Some(position) = self.position else { return };
        let played_until = self.segments.last().map_or(0.0, |last| last.ends);
        if self.entry != Entry::Continued || played_until < 0.999 {
            let entry = std::mem::take(&mut self.entry);
            let begins = if entry == Entry::Continued { played_until } else { 1.0 };
            self.segments.push(Segment { entry, from: position, to: position, begins, ends: 1.0 });
        }
    }

    pub fn open_step(&mut self) {
        self.segments.clear();
    }

    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    pub fn position(&self) -> Option<f64> {
        self.position
    }

    pub fn is_playing(&self) -> bool {
        self.position.is_some()
    }

    pub fn is_shown(&self) -> bool {
        self.shown
    }
}

#[derive(Clone, Copy)]
struct Lap {
    entry: Entry,
    from: f64,
    to: f64,
}

type Laps = SmallVec<[Lap; 2]>;

impl Lap {
    fn length(&self) -> f64 {
        (self.to - self.from).abs()
    }
}

impl Sample {
    /// The way from `previous` to here by playing, if there is one.
    fn legs_from(&self, previous: f64) -> Option<Laps> {
        let moved = self.position - previous;
        let ClipRange { start, end, looping } = self.range;
        match self.travel {
            Travel::Expected(travel) => self
                .play(previous, travel)
                .or_else(|| (looping == Looping::PingPong).then(|| self.play(previous, -travel))?)
                .or_else(|| (moved.abs() < SAME / 100.0).then(Laps::new)),
            Travel::Unknown { backward } => {
                let (sign, edge) = if backward { (-1.0, end) } else { (1.0, start) };
                if moved * sign >= 0.0 || looping == Looping::PingPong {
                    self.play(previous, moved)
                } else if looping == Looping::Wrap {
                    self.play(previous, moved + sign * (end - start))
                } else {
                    // Landing exactly on the first frame is a rewind.
                    (self.position != edge).then(|| self.play(previous, moved))?
                }
            }
        }
    }

    /// The way here for a clip that began in this update, if there is one.
    fn legs_from_edge(&self) -> Option<Laps> {
        let ClipRange { start, end, .. } = self.range;
        let (backward, travel) = match self.travel {
            Travel::Expected(travel) => (travel < 0.0, travel),
            Travel::Unknown { backward: true } => (true, self.position - end),
            Travel::Unknown { backward: false } => (false, self.position - start),
        };
        let edge = if backward { end } else { start };
        self.play(edge, 0.0).or_else(|| self.play(edge, travel))
    }

    /// Plays `travel` seconds from `from`. `None` if that does not lead here.
    fn play(&self, mut from: f64, mut travel: f64) -> Option<Laps> {
        let ClipRange { start, end, looping } = self.range;
        let length = end - start;
        if !(travel + length).is_finite() || length <= 0.0 {
            return None;
        }
        let limit = length * MAX_LAPS as f64;
        if travel.abs() > limit && looping != Looping::Once {
            travel = travel % (length * 2.0) + limit.copysign(travel);
        }
        let mut legs = Laps::new();
        let mut entry = Entry::Continued;
        // From far outside the range, or from NaN, the laps would never end.
        while legs.len() <= 2 * MAX_LAPS {
            let to = (from + travel).clamp(start, end);
            travel -= to - from;
            legs.push(Lap { entry, from, to });
            let rests = looping == Looping::Once || travel.abs() < SAME;
            if rests && (to - self.position).abs() < SAME {
                legs.pop();
                legs.push(Lap { entry, from, to: self.position });
                return Some(legs);
            }
            if rests {
                // A loop's end and its start are one moment, and either may be reported.
                let on_seam = looping == Looping::Wrap
                    && ((to - self.position).abs() - length).abs() < SAME
                    && legs[0].length() > 0.0;
                legs.push(Lap { entry: Entry::Wrapped, from: self.position, to: self.position });
                return on_seam.then_some(legs);
            }
            (from, entry) =
                if looping == Looping::Wrap { (start + end - to, Entry::Wrapped) } else { (to, Entry::Continued) };
            if looping == Looping::PingPong {
                travel = -travel;
            }
        }
        None
    }
}
