use super::{Blow, Outcome};

/// Health and allegiance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    max_health: f32,
    /// `None` until it is first changed, so that it starts full whatever the maximum is set to.
    health: Option<f32>,
    pub team: i32,
    pub invulnerable: bool,
}

impl Default for Vitals {
    fn default() -> Self {
        Self { max_health: 100.0, health: None, team: 0, invulnerable: false }
    }
}

impl Vitals {
    pub fn max_health(&self) -> f32 {
        self.max_health
    }

    pub fn set_max_health(&mut self, max_health: f32) {
        self.max_health = max_health;
        self.health = self.health.map(|health| health.min(max_health));
    }

    pub fn health(&self) -> f32 {
        self.health.unwrap_or(self.max_health)
    }

    pub fn set_health(&mut self, health: f32) {
        self.health = Some(health.min(self.max_health).max(0.0));
    }

    pub fn is_dead(&self) -> bool {
        self.health() <= 0.0
    }

    /// The dead are not healed.
    pub fn heal(&mut self, amount: f32) {
        if !self.is_dead() {
            self.set_health(self.health() + amount.max(0.0));
        }
    }

    /// Why a blow would do nothing, if so.
    pub fn refusal(&self, blow: &Blow) -> Option<Outcome> {
        if self.is_dead() {
            Some(Outcome::AlreadyDead)
        } else if self.team != 0 && self.team == blow.team && !blow.friendly_fire {
            Some(Outcome::SameTeam)
        } else {
            self.invulnerable.then_some(Outcome::Invulnerable)
        }
    }

    pub fn take(&mut self, blow: &Blow) -> Outcome {
        self.refusal(blow).unwrap_or_else(|| {
            self.set_health(self.health() - blow.damage.max(0.0));
            if self.is_dead() { Outcome::Killed } else { Outcome::Hit }
        })
    }
}
