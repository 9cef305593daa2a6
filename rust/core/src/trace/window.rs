//! A window is an interval of a clip, tested against what the playhead covered.

use serde::{Deserialize, Serialize};

use super::{Entry, Segment, Strike};

/// An interval in clip seconds, cut into equal strikes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub start: f64,
    pub end: f64,
    pub strikes: u32,
}

impl Span {
    pub const MAX_STRIKES: u32 = 64;

    pub fn contains(&self, clip_time: f64) -> bool {
        (self.start..=self.end).contains(&clip_time)
    }

    /// Whether any of it lies between two clip times, so that a short one is not stepped over.
    pub fn overlaps(&self, from: f64, to: f64) -> bool {
        from <= self.end && to >= self.start
    }

    /// Whether a step of `delta` seconds played any of the window, or the next one may well.
    pub fn is_near(&self, segments: &[Segment], delta: f32) -> bool {
        let Some(last) = segments.last() else { return false };
        let stride = ((last.to - last.from).abs() / f64::from(last.ends - last.begins).max(0.05)).max(delta.into());
        // There is room for a clip that speeds up, and for one that turns back.
        let below = stride * if last.to > last.from { 1.0 } else { 3.0 };
        let above = stride * if last.to < last.from { 1.0 } else { 3.0 };
        last.entry != Entry::Continued
            // A loop can come round to an early window from anywhere near its end.
            || self.start < stride * 3.0
            || self.overlaps(last.to - below, last.to + above)
            || segments.iter().any(|segment| self.overlaps(segment.from.min(segment.to), segment.from.max(segment.to)))
    }

    fn strike_at(&self, clip_time: f64) -> u32 {
        let share = (clip_time - self.start) / (self.end - self.start);
        ((share * f64::from(self.strikes)) as u32).min(self.strikes.saturating_sub(1))
    }

    fn strike_start(&self, index: u32) -> f64 {
        self.start + (self.end - self.start) * f64::from(index) / f64::from(self.strikes.max(1))
    }

    /// Whether a segment has any of the window left to play.
    fn is_met_by(&self, segment: &Segment, open: bool) -> bool {
        let &Segment { from, to, entry, .. } = segment;
        let (start, end) = (self.start, self.end);
        let arrived = entry != Entry::Continued;
        if from == to {
            let on_edge = (from == start && (open || arrived) && start < end) || (from == end && open);
            (start < from && from < end) || on_edge
        } else if from == start && from == end {
            // An instant is met by arriving at it, and a hold may have carried the arrival.
            arrived || from == 0.0 && to > from
        } else if from < to {
            from < end && to >= start
        } else {
            from > start && to <= end
        }
    }
}

/// Times are fractions of the step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowEvent {
    Began(f32),
    /// The window was open from one time to another, within the playhead's `segment`.
    Active {
        from: f32,
        to: f32,
        strike: Strike,
        segment: usize,
    },
    Ended(f32),
}

/// Whether a window is open, and how often it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WindowClock {
    open: bool,
    openings: u32,
}

impl WindowClock {
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// The first strike of the latest opening.
    pub fn strike(&self) -> Strike {
        Strike { opening: self.openings, index: 0 }
    }

    pub fn begin(&mut self) {
        self.open = true;
        self.openings = self.openings.wrapping_add(1);
    }

    /// Follows one step of the window's clip. `playing` says whether the clip outlasted the step.
    pub fn advance(&mut self, span: Span, segments: &[Segment], playing: bool) -> Vec<WindowEvent> {
        let mut events = Vec::new();
        for (index, segment) in segments.iter().enumerate() {
            let inside = span.contains(segment.from);
            if matches!(segment.entry, Entry::Wrapped | Entry::Started)
                || !inside
                || !span.is_met_by(segment, self.open)
            {
                self.end(segment.begins, &mut events);
            }
            if span.is_met_by(segment, self.open) {
                self.cross(span, segment, index, &mut events);
            }
        }
        if !playing {
            self.end(segments.last().map_or(0.0, |last| last.ends), &mut events);
        }
        events
    }

    fn cross(&mut self, span: Span, segment: &Segment, index: usize, events: &mut Vec<WindowEvent>) {
        let [from, to] = [segment.from, segment.to].map(|time| time.max(span.start).min(span.end));
        let held = segment.from == segment.to;
        let mut time = segment.step_time(from);
        let last = if held { segment.ends } else { segment.step_time(to) };
        if !self.open {
            self.begin();
            events.push(WindowEvent::Began(time));
        }
        let (mut strike, last_strike) = (span.strike_at(from), span.strike_at(to));
        loop {
            let next = if last_strike < strike { strike - 1 } else { strike + 1 };
            let until =
                if strike == last_strike { last } else { segment.step_time(span.strike_start(strike.max(next))) };
            events.push(WindowEvent::Active {
                from: time,
                to: until,
                strike: Strike { index: strike, ..self.strike() },
                segment: index,
            });
            if strike == last_strike {
                break;
            }
            (time, strike) = (until, next);
        }
        if !held && to == if segment.from < segment.to { span.end } else { span.start } {
            self.end(last, events);
        }
    }

    pub fn end(&mut self, time: f32, events: &mut Vec<WindowEvent>) {
        if std::mem::take(&mut self.open) {
            events.push(WindowEvent::Ended(time));
        }
    }
}
