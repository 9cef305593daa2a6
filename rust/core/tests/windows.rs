//! Playheads and windows together, as a mixer drives them.

use fastrand::Rng;
use melee_core::trace::{ClipRange, Looping, Playhead, Sample, Span, Travel, WindowClock, WindowEvent};

struct Clip {
    looping: Looping,
    span: Span,
    playhead: Playhead,
    clock: WindowClock,
    /// `(` for began, `)` for ended, and each strike's index once.
    log: String,
    swept: f64,
}

impl Clip {
    fn new(looping: Looping, start: f64, end: f64, strikes: u32) -> Self {
        Self {
            looping,
            span: Span { start, end, strikes },
            playhead: Playhead::default(),
            clock: WindowClock::default(),
            log: String::new(),
            swept: 0.0,
        }
    }

    fn show(&mut self, position: f64, travel: Travel) {
        self.playhead
            .record(Sample { position, travel, range: ClipRange { start: 0.0, end: 1.0, looping: self.looping } }, 0.0);
        self.step();
    }

    fn step(&mut self) {
        self.playhead.close_step(1.0);
        for event in self.clock.advance(self.span, self.playhead.segments(), self.playhead.is_playing()) {
            match event {
                WindowEvent::Began(_) => self.log.push('('),
                WindowEvent::Ended(_) => self.log.push(')'),
                WindowEvent::Active { from, to, strike, segment } => {
                    let segment = self.playhead.segments()[segment];
                    self.swept += (segment.clip_time(to) - segment.clip_time(from)).abs();
                    if !self.log.ends_with(&strike.index.to_string()) {
                        self.log += &strike.index.to_string();
                    }
                }
            }
        }
        self.playhead.open_step();
    }

    /// Plays `seconds` of the clip from an edge, `travel` a step.
    fn play(&mut self, seconds: f64, travel: f64) {
        for step in 0..=(seconds / travel.abs()).ceil() as u32 {
            let time = (f64::from(step) * travel.abs()).min(seconds);
            let moved = time - (f64::from(step.saturating_sub(1)) * travel.abs());
            let time = if travel < 0.0 { 1.0 - time } else { time };
            let position = match self.looping {
                Looping::Once => time.clamp(0.0, 1.0),
                Looping::Wrap if step == 0 => time,
                Looping::Wrap => time.rem_euclid(1.0),
                Looping::PingPong => 1.0 - (time.rem_euclid(2.0) - 1.0).abs(),
            };
            self.show(position, Travel::Expected(if step == 0 { travel } else { moved.copysign(travel) }));
        }
    }
}

#[test]
fn any_window_is_swept_whole_and_once_at_any_rate_in_either_direction() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..3000 {
        // Round numbers make playheads land exactly on edges.
        let start = f64::from(rng.u8(0..20)) / 20.0;
        let end = (start + [0.001, 0.05, 0.3, 1.0][rng.usize(0..4)]).min(1.0);
        let travel = if rng.bool() { f64::from(rng.u8(1..30)) / 20.0 } else { 0.003 + rng.f64() };
        for (travel, log) in [(travel, "(012)"), (-travel, "(210)")] {
            let mut clip = Clip::new(Looping::Once, start, end, 3);
            clip.play(1.0, travel);
            clip.step();
            assert_eq!(clip.log, log, "{start} to {end} by {travel}");
            assert!((clip.swept - (end - start)).abs() < 1e-5);
        }
    }
}

#[test]
fn every_lap_of_a_loop_crosses_the_window() {
    for travel in [0.01, 0.1, 0.25, 0.7, 1.0, 2.3, -0.25, -0.7] {
        for looping in [Looping::Wrap, Looping::PingPong] {
            let mut clip = Clip::new(looping, 0.4, 0.5, 1);
            clip.play(5.0, travel);
            assert_eq!(clip.log, "(0)".repeat(5), "{looping:?} by {travel}");
        }
    }
}

#[test]
fn a_jump_over_a_window_opens_nothing_and_one_into_it_sweeps_nothing() {
    for (position, log) in [(0.8, ""), (0.45, "(0")] {
        let mut clip = Clip::new(Looping::Once, 0.4, 0.5, 1);
        clip.play(0.1, 0.05);
        clip.show(position, Travel::Expected(0.05));
        assert_eq!((clip.log.as_str(), clip.swept), (log, 0.0));
    }
}

#[test]
fn a_stop_ends_the_window_once_and_a_restart_opens_it_anew() {
    let mut clip = Clip::new(Looping::Once, 0.0, 0.5, 1);
    clip.play(0.2, 0.05);
    clip.play(0.2, 0.05);
    clip.playhead.stop();
    clip.step();
    clip.step();
    assert_eq!(clip.log, "(0)(0)");
}

#[test]
fn on_a_manual_mixer_all_movement_is_playback_but_a_rewind() {
    let mut clip = Clip::new(Looping::Once, 0.4, 0.5, 1);
    for position in [0.0, 0.9, 0.0, 0.9, 0.1] {
        clip.show(position, Travel::Unknown { backward: false });
    }
    assert_eq!(clip.log, "(0)".repeat(3));
}

#[test]
fn an_instant_window_opens_once() {
    for at in [0.0, 0.5, 1.0] {
        let mut clip = Clip::new(Looping::Once, at, at, 1);
        clip.play(1.0, 0.25);
        assert_eq!(clip.log, "(0)", "at {at}");
    }
}

#[test]
fn a_playhead_that_was_far_outside_its_loop_jumps_back_in() {
    let range = ClipRange { start: 0.0, end: 1.0, looping: Looping::Wrap };
    for outside in [1e300, -1e300, f64::NAN] {
        let mut playhead = Playhead::default();
        for position in [outside, 0.5] {
            playhead.record(Sample { position, travel: Travel::Expected(0.1), range }, 0.0);
        }
        assert_eq!((playhead.position(), playhead.segments()), (Some(0.5), &[][..]));
    }
}
