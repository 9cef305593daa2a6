//! Weighs a blow against a target's defences.

use glam::Vec3;

use super::{Blow, GuardTuning, Line, Outcome, Reaction, ReactionKind, Side, Vitals};

/// What a fighter's action gives it at the moment of a blow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cover {
    /// Even an undodgeable blow passes through.
    pub untouchable: bool,
    pub dodging: bool,
    pub guarding: bool,
    pub parrying: bool,
    pub armored: bool,
    /// What a directional guard covers.
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defender {
    pub cover: Cover,
    pub guard: GuardTuning,
    pub facing: Vec3,
    /// For a guard that goes by its real shape, whether the blow met that. It takes the place of the arc.
    pub is_shielded: Option<bool>,
    /// Damage from which a hit knocks back.
    pub knockback_threshold: f32,
}

impl Default for Defender {
    fn default() -> Self {
        Self {
            cover: Cover::default(),
            guard: GuardTuning::default(),
            facing: Vec3::NEG_Z,
            is_shielded: None,
            knockback_threshold: f32::INFINITY,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reaction: Option<Reaction>,
    /// Health lost.
    pub dealt: f32,
    pub broke_posture: bool,
}

impl Defender {
    /// Why a blow would not even touch, if so.
    pub fn refusal(&self, vitals: &Vitals, blow: &Blow) -> Option<Outcome> {
        let untouchable = (self.cover.untouchable && !blow.is_paired).then_some(Outcome::Invulnerable);
        vitals.refusal(blow).or(untouchable).or((self.cover.dodging && !blow.undodgeable).then_some(Outcome::Dodged))
    }

    pub fn judge(&self, vitals: &mut Vitals, blow: &Blow) -> Verdict {
        let verdict = |outcome, reaction| Verdict { outcome, reaction, ..Verdict::default() };
        if let Some(refusal) = self.refusal(vitals, blow) {
            return verdict(refusal, None);
        }
        let bearing = blow.bearing(self.facing);
        let is_in_line = !self.guard.is_directional || [Line::Any, self.cover.line].contains(&blow.line);
        let is_in_arc = self.is_shielded.unwrap_or(bearing.abs() <= self.guard.arc / 2.0 + 1e-4);
        let covered = blow.source.is_some() && is_in_line && is_in_arc;
        if covered && self.cover.parrying && !blow.unparryable {
            // A parry strains it too, but never to breaking.
            vitals.posture.drain((blow.poise_damage / 2.0).min(vitals.posture.value() * 0.99));
            return verdict(Outcome::Parried, Some(Reaction::Parry));
        }
        let blocks = covered && self.cover.guarding && !blow.unblockable;
        if blocks && vitals.stamina.is_empty() {
            return verdict(Outcome::GuardBroken, Some(Reaction::GuardBreak));
        } else if blocks {
            vitals.stamina.drain(blow.damage * self.guard.stamina_per_damage);
        }
        let dealt = vitals.health.drain(blow.damage * if blocks { self.guard.chip_scale } else { 1.0 });
        let broke_posture = !vitals.is_dead() && vitals.strain(blow.poise_damage);
        let (outcome, reaction) = match (blocks, broke_posture) {
            _ if vitals.is_dead() => (Outcome::Killed, None),
            (true, true) => (Outcome::GuardBroken, Some(Reaction::GuardBreak)),
            (true, false) => (Outcome::Blocked, Some(Reaction::Block)),
            (false, true) => (Outcome::Hit, Some(Reaction::GuardBreak)),
            (false, false) => (Outcome::Hit, self.reaction(vitals, blow, Side::at(bearing))),
        };
        Verdict { outcome, reaction, dealt, broke_posture }
    }

    /// The share of a blow's damage that a verdict lets through.
    pub fn share_taken(&self, verdict: Verdict) -> f32 {
        match verdict.outcome {
            outcome if outcome.hurt() => 1.0,
            outcome if outcome == Outcome::Blocked || verdict.broke_posture => self.guard.chip_scale,
            _ => 0.0,
        }
    }

    /// To a blow that has got past its defences.
    fn reaction(&self, vitals: &mut Vitals, blow: &Blow, side: Side) -> Option<Reaction> {
        let by_damage = if blow.damage >= self.knockback_threshold { ReactionKind::Push } else { ReactionKind::Flinch };
        let reaction = blow.reaction.map_or(by_damage, |it| it.kind).reaction(side)?;
        let is_forceful =
            blow.reaction.is_some() || blow.damage > 0.0 || blow.poise_damage > 0.0 && vitals.poise.max() > 0.0;
        let shock = if blow.reaction.is_some_and(|it| it.breaks_poise) { f32::MAX } else { blow.poise_damage };
        (is_forceful && !self.cover.armored && vitals.shake(shock)).then_some(reaction)
    }
}
