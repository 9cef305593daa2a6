use serde::{Deserialize, Serialize};

use super::{Blow, Outcome, Pool};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    pub health: Pool,
    pub stamina: Pool,
    /// With a maximum of 0, every damaging hit staggers.
    pub poise: Pool,
    /// What is left before it breaks. With a maximum of 0 it never does.
    pub posture: Pool,
    pub team: i32,
    pub invulnerable: bool,
    /// The game's own code takes the damage, and says what health is left.
    pub is_mirror: bool,
}

impl Default for Vitals {
    fn default() -> Self {
        Self {
            health: Pool::full(100.0),
            stamina: Pool::full(100.0),
            poise: Pool::full(0.0),
            posture: Pool::full(0.0),
            team: 0,
            invulnerable: false,
            is_mirror: false,
        }
    }
}

impl Vitals {
    pub fn is_sound(&self) -> bool {
        [self.health, self.stamina, self.poise, self.posture].iter().all(Pool::is_sound)
    }

    pub fn is_dead(&self) -> bool {
        self.health.is_empty()
    }

    /// The dead are not healed.
    pub fn heal(&mut self, amount: f32) {
        if !self.is_dead() {
            self.health.set(self.health.value() + amount.max(0.0));
        }
    }

    pub fn revive(&mut self) {
        [&mut self.health, &mut self.stamina, &mut self.poise, &mut self.posture].into_iter().for_each(Pool::fill);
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

    /// Returns whether posture broke, which also restores it.
    pub fn strain(&mut self, amount: f32) -> bool {
        let broke = self.posture.drain(amount) > 0.0 && self.posture.is_empty();
        if broke {
            self.posture.fill();
        }
        broke
    }

    /// Returns whether poise broke, which also restores it.
    pub fn shake(&mut self, poise_damage: f32) -> bool {
        self.poise.drain(poise_damage);
        let broke = self.poise.is_empty();
        if broke {
            self.poise.fill();
        }
        broke
    }
}
