use serde::{Deserialize, Serialize};

/// An amount that is spent and comes back: health, stamina or poise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    max: f32,
    /// `None` until it is first changed, so that it starts full whatever the maximum is set to.
    value: Option<f32>,
    /// Seconds since any was spent.
    rest: f32,
}

impl Pool {
    pub fn full(max: f32) -> Self {
        Self { max, value: None, rest: 0.0 }
    }

    /// Whether one that was decoded is within its bounds.
    pub fn is_sound(&self) -> bool {
        self.max.is_finite() && (0.0..=self.max).contains(&self.value()) && self.rest >= 0.0
    }

    pub fn max(&self) -> f32 {
        self.max
    }

    pub fn set_max(&mut self, max: f32) {
        self.max = max;
        self.value = self.value.map(|value| value.min(max));
    }

    pub fn value(&self) -> f32 {
        self.value.unwrap_or(self.max)
    }

    pub fn is_empty(&self) -> bool {
        self.value() <= 0.0
    }

    pub fn is_full(&self) -> bool {
        self.value() >= self.max
    }

    pub fn set(&mut self, value: f32) {
        if value < self.value() {
            self.rest = 0.0;
        }
        self.value = Some(value.min(self.max).max(0.0));
    }

    pub fn fill(&mut self) {
        self.value = None;
    }

    /// Takes up to `amount`, and returns how much that was.
    pub fn drain(&mut self, amount: f32) -> f32 {
        let before = self.value();
        if amount > 0.0 {
            self.set(before - amount);
        }
        before - self.value()
    }

    /// Takes `amount` only if it is all there.
    pub fn spend(&mut self, amount: f32) -> bool {
        let enough = self.value() >= amount;
        self.drain(if enough { amount } else { 0.0 });
        enough
    }

    /// Refills by `rate` a second, from `delay` seconds after the last was spent.
    pub fn recover(&mut self, delta: f32, rate: f32, delay: f32) {
        if !self.is_full() {
            self.rest += delta;
            self.set(self.value() + rate * (self.rest - delay).clamp(0.0, delta));
        }
    }
}
