//! Weighs a blow against a target's defences.

use glam::Vec3;

use super::{Blow, GuardTuning, Outcome, Reaction, Side, Vitals};

/// What a fighter's action gives it at the moment of a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stance {
    /// Even an undodgeable blow passes through.
    pub untouchable: bool,
    pub dodging: bool,
    pub guarding: bool,
    pub parrying: bool,
    pub armored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defender {
    pub stance: Stance,
    pub guard: GuardTuning,
    pub facing: Vec3,
    /// Damage from which a hit knocks back.
    pub knockback_threshold: f32,
}

impl Default for Defender {
    fn default() -> Self {
        Self {
            stance: Stance::default(),
            guard: GuardTuning::default(),
            facing: Vec3::NEG_Z,
            knockback_threshold: f32::INFINITY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reaction: Option<Reaction>,
    /// Health lost.
    pub dealt: f32,
}

impl Defender {
    /// Why a blow would not even touch, if so.
    pub fn refusal(&self, vitals: &Vitals, blow: &Blow) -> Option<Outcome> {
        let untouchable = self.stance.untouchable.then_some(Outcome::Invulnerable);
        vitals.refusal(blow).or(untouchable).or((self.stance.dodging && !blow.undodgeable).then_some(Outcome::Dodged))
    }

    pub fn judge(&self, vitals: &mut Vitals, blow: &Blow) -> Verdict {
        let harmless = |outcome, reaction| Verdict { outcome, reaction, dealt: 0.0 };
        if let Some(refusal) = self.refusal(vitals, blow) {
            return harmless(refusal, None);
        }
        let bearing = blow.bearing(self.facing);
        let covered = blow.source.is_some() && bearing.abs() <= self.guard.arc / 2.0 + 1e-4;
        if covered && self.stance.parrying && !blow.unparryable {
            return harmless(Outcome::Parried, Some(Reaction::Parry));
        }
        if covered && self.stance.guarding && !blow.unblockable {
            if vitals.stamina.is_empty() {
                return harmless(Outcome::GuardBroken, Some(Reaction::GuardBreak));
            }
            vitals.stamina.drain(blow.damage * self.guard.stamina_per_damage);
            return harmless(Outcome::Blocked, Some(Reaction::Block));
        }
        let dealt = vitals.health.drain(blow.damage);
        if vitals.is_dead() {
            return Verdict { outcome: Outcome::Killed, reaction: None, dealt };
        }
        let forceful = blow.damage > 0.0 || blow.poise_damage > 0.0 && vitals.poise.max() > 0.0;
        let staggers = forceful && !self.stance.armored && vitals.shake(blow.poise_damage);
        let reaction = if blow.damage >= self.knockback_threshold { Reaction::Knockback } else { Reaction::Hit };
        Verdict { outcome: Outcome::Hit, reaction: staggers.then(|| reaction(Side::at(bearing))), dealt }
    }
}
