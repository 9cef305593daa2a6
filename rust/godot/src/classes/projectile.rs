use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::defence::Blow;
use melee_core::sim::ProjectileTuning;

use super::reaction::CombatReaction;
use super::status::CombatStatus;
use crate::glue::{Handle, amount};

/// Something that a [CombatCue] shoots or throws.
///
/// It flies at the fighter's target, or else straight ahead, and hits what the weapon in hand would. Ready ones are in
/// `res://addons/melee_kit/projectiles`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatProjectile {
    /// A 3D scene that shows it, flying along its -Z.
    #[export]
    pub model: Option<Gd<PackedScene>>,
    /// Health that it takes, before the weapon's, the move's and the hurtbox's factors.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    pub damage: f32,
    /// How fast it leaves.
    #[export(range = (1.0, 100.0, 0.5, or_greater, suffix = "m/s"))]
    #[init(val = 20.0)]
    pub speed: f32,

    /// Multiplies the gravity on it. Its aim allows for that.
    #[export_group(name = "Flight")]
    #[export(range = (0.0, 3.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub gravity_scale: f32,
    /// Of the ball that hurts.
    #[export(range = (0.01, 1.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 0.05)]
    pub radius: f32,
    /// How long it flies if it meets nothing.
    #[export(range = (0.1, 20.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 4.0)]
    pub lifetime: f32,
    /// How fast its model tumbles forward.
    #[export(range = (0.0, 3600.0, 10.0, or_greater, suffix = "°/s"))]
    pub spin_degrees: f32,

    /// How hard it pushes: metres a second for a fighter, an impulse for a rigid body.
    #[export_group(name = "Hit")]
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    pub knockback: f32,
    /// What it makes a fighter do. Left empty, its damage decides.
    #[export]
    pub reaction: Option<Gd<CombatReaction>>,
    /// Poise that it takes, and posture that it fills.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    pub poise_damage: f32,
    /// Splits the damage among types, by weight. Left empty, they are the weapon's.
    #[export]
    pub damage_types: VarDictionary,
    /// What it builds up if it hurts, besides the weapon's own.
    #[export]
    pub statuses: Array<Option<Gd<CombatStatus>>>,
    /// A guard does not stop it, though a parry does.
    #[export]
    pub unblockable: bool,
    /// A parry only blocks it.
    #[export]
    pub unparryable: bool,
    /// A parry sends it back at whoever launched it, as the parrier's own.
    #[export]
    #[init(val = true)]
    pub returns_on_parry: bool,
    base: Base<Resource>,
}

impl CombatProjectile {
    pub(super) fn tuning(&self) -> ProjectileTuning {
        let Self { unblockable, unparryable, .. } = *self;
        let (damage, poise_damage) = (amount(self.damage), amount(self.poise_damage));
        let reaction = self.reaction.as_ref().and_then(|it| it.bind().tuning());
        ProjectileTuning {
            source: self.base().id(),
            speed: amount(self.speed).clamp(0.01, 1000.0),
            gravity_scale: amount(self.gravity_scale).min(100.0),
            radius: amount(self.radius).clamp(0.001, 100.0),
            lifetime: amount(self.lifetime).min(60.0),
            blow: Blow { damage, poise_damage, unblockable, unparryable, reaction, ..Blow::default() },
            knockback: amount(self.knockback),
            returns: self.returns_on_parry,
        }
    }
}
