//! Which of the server's steps a client shows.

/// Steps of error from which the clock is set anew.
const JUMP: f64 = 30.0;
/// Ticks between two in which the view waits or skips a step, so that catching up is not seen.
const EASE: u32 = 6;

/// It keeps two frames behind the newest, and more on an unsteady line, so that one lost frame leaves no gap.
#[derive(Default)]
pub struct ViewClock {
    newest: u64,
    /// The step that a frame would have if it came now, and how far frames have lately been from that.
    expected: f64,
    jitter: f64,
    interval: f64,
    view: u64,
    steady_for: u32,
}

impl ViewClock {
    pub fn hear(&mut self, step: u64, interval: u8) {
        let error = step as f64 - self.expected;
        if self.newest == 0 || error.abs() > JUMP && step > self.newest {
            self.expected = step as f64;
        } else if error.abs() <= JUMP {
            self.expected += error * 0.1;
            self.jitter += (error.abs() - self.jitter) * 0.05;
        }
        (self.newest, self.interval) = (self.newest.max(step), interval.into());
    }

    /// A tick passes. The view never goes back, nor beyond the newest frame.
    pub fn advance(&mut self) -> u64 {
        self.expected += 1.0;
        self.steady_for = self.steady_for.saturating_add(1);
        let goal = self.expected - 2.0 * (self.interval + self.jitter) - 1.0;
        let next = match goal - (self.view as f64 + 1.0) {
            gap if gap.abs() > JUMP || self.view == 0 => goal as u64,
            gap if gap.abs() > 1.0 && self.steady_for >= EASE => {
                self.steady_for = 0;
                self.view.saturating_add(if gap > 0.0 { 2 } else { 0 })
            }
            _ => self.view.saturating_add(1),
        };
        self.view = next.min(self.newest).max(self.view);
        self.view
    }

    pub fn view(&self) -> u64 {
        self.view
    }

    /// How many steps newer than the view the newest frame is.
    pub fn lead(&self) -> u8 {
        (self.newest - self.view).try_into().unwrap_or(u8::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_an_unsteady_line_the_view_runs_evenly_and_stays_close() {
        let (mut clock, rng, mut flying) = (ViewClock::default(), &mut fastrand::Rng::with_seed(1), Vec::new());
        let mut uneven = 0;
        for tick in 0..6000 {
            flying.extend((tick % 3 == 0 && rng.u8(..20) > 0).then(|| (tick + rng.u64(4..7), tick + 500)));
            flying.extract_if(.., |it| it.0 <= tick).for_each(|it| clock.hear(it.1, 3));
            let (before, view) = (clock.view(), clock.advance());
            uneven += u32::from(tick > 100 && view != before + 1);
            assert!(tick < 100 || (10..20).contains(&(tick + 500 - view)));
        }
        assert!(uneven < 60, "{uneven}");
    }
}
