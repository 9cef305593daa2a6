use crate::glue::choices;
use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::defence::{ReactionKind, ReactionTuning};

use super::inspector::inspect;
use crate::glue::{amount, nth, signed};

/// What a hit makes a fighter do, in place of the flinch or the knockback that its damage would decide.
///
/// How hard it pushes is the hit's `knockback`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatReaction {
    /// What the fighter does.
    #[export(enum = (None, Flinch, Push, Launch, Knockdown, WallImpact))]
    #[init(val = CombatReaction::KIND_FLINCH)]
    #[var(get)]
    pub kind: CombatReactionKind,
    /// Turns the push from straight away from the attacker, to the attacker's left. At 180 it pulls.
    #[export(range = (-180.0, 180.0, 1.0, degrees))]
    pub direction_degrees: f32,
    /// How high a launch throws.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    pub height: f32,
    /// How long a launched fighter then hangs in the air. An attacker that is in the air hangs with it.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.4)]
    pub hang_time: f32,
    /// How long it lies before it gets up, or is helpless after meeting a wall.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    pub down_time: f32,
    /// Health that the wall takes.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    pub wall_damage: f32,
    /// It works however much poise the fighter has left. Armour still stops it.
    #[export]
    pub breaks_poise: bool,
    base: Base<Resource>,
}

choices! {
    CombatReaction.Kind for kind {
        /// The fighter goes on with what it was doing, and loses no poise.
        KIND_NONE = ReactionKind::None as i32,
        /// It plays its hit clip.
        KIND_FLINCH = ReactionKind::Flinch as i32,
        /// It is thrown back.
        KIND_PUSH = ReactionKind::Push as i32,
        /// It is thrown up, and is knocked down when it lands.
        KIND_LAUNCH = ReactionKind::Launch as i32,
        /// It falls, lies and gets up. One that is in the air is thrown to the ground.
        KIND_KNOCKDOWN = ReactionKind::Knockdown as i32,
        /// It is thrown back, and a wall that it meets hurts it and leaves it helpless.
        KIND_WALL_IMPACT = ReactionKind::WallImpact as i32,
    }
}

#[godot_api]
impl CombatReaction {}

impl CombatReaction {
    pub fn of(tuning: ReactionTuning) -> Gd<Self> {
        let ReactionTuning { kind, turn, height, hang_time, down_time, wall_damage, breaks_poise } = tuning;
        let (kind, direction_degrees) = (kind as i32, turn.to_degrees());
        Gd::from_init_fn(|base| Self {
            kind: CombatReactionKind(kind),
            direction_degrees,
            height,
            hang_time,
            down_time,
            wall_damage,
            breaks_poise,
            base,
        })
    }

    pub fn tuning(&self) -> Option<ReactionTuning> {
        Some(ReactionTuning {
            kind: nth(&ReactionKind::ALL, self.kind)?,
            turn: signed(self.direction_degrees).to_radians(),
            height: amount(self.height),
            hang_time: amount(self.hang_time),
            down_time: amount(self.down_time),
            wall_damage: amount(self.wall_damage),
            breaks_poise: self.breaks_poise,
        })
    }
}

#[godot_api]
impl IResource for CombatReaction {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
