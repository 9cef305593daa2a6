use crate::glue::choices;
use crate::glue::report;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::view::Cue;

use super::Feel;
use super::effect::CombatEffect;
use crate::classes::warnings;
use crate::glue::{Handle, ToGlam};
use crate::world::Membership;

/// Gives swings, hits, blocks, parries, guard breaks and walls a sound, sparks, a flash, shake and rumble.
///
/// Put it under a fighter, a weapon or a whole level. However many serve a blow, it plays once: an
/// effect that is set comes before a built-in one, and the target's before the attacker's.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatFeedback {
    /// While off, it is as if this node were not there.
    #[export]
    #[init(val = true)]
    pub enabled: bool,
    /// The audio bus that its sounds play on.
    #[export]
    #[init(val = "Master".into())]
    pub bus: StringName,

    /// For a window that opens. Left empty, it is the built-in effect.
    #[export_group(name = "Effects")]
    #[export]
    swing_effect: Option<Gd<CombatEffect>>,
    /// For a hit that hurts or kills. Left empty, it is the built-in effect.
    #[export]
    hit_effect: Option<Gd<CombatEffect>>,
    /// For a hit that a guard takes. Left empty, it is the built-in effect.
    #[export]
    block_effect: Option<Gd<CombatEffect>>,
    /// For a hit that is parried, and for a clash. Left empty, it is the built-in effect.
    #[export]
    parry_effect: Option<Gd<CombatEffect>>,
    /// For a hit that breaks a guard. Left empty, it is the built-in effect.
    #[export]
    guard_break_effect: Option<Gd<CombatEffect>>,
    /// For a weapon that meets scenery. Left empty, it is the built-in effect.
    #[export]
    obstacle_effect: Option<Gd<CombatEffect>>,

    host: Option<Id>,
    membership: Membership,
    base: Base<Node>,
}

choices! {
    CombatFeedback.Cue {
        /// A window opened.
        CUE_SWING = Cue::Swing as i32,
        /// A hit hurt or killed.
        CUE_HIT = Cue::Hit as i32,
        /// A guard took a hit.
        CUE_BLOCK = Cue::Block as i32,
        /// A hit was parried, or blades clashed.
        CUE_PARRY = Cue::Parry as i32,
        /// A hit broke a guard.
        CUE_GUARD_BREAK = Cue::Break as i32,
        /// A weapon met scenery.
        CUE_OBSTACLE = Cue::Wall as i32,
    }
}

#[godot_api]
impl CombatFeedback {
    /// This node played the effect of one of the `CUE_` constants, at a point in world space.
    #[signal]
    fn played(cue: CombatFeedbackCue, position: Vector3);

    /// Plays the effect of one of the `CUE_` constants at a point in world space, as if this node's
    /// fighter had caused it.
    #[func(gd_self)]
    fn play(this: Gd<Self>, cue: i64, position: Vector3) {
        let Some(cue) = usize::try_from(cue).ok().and_then(|cue| Cue::ALL.get(cue)) else {
            return report(this.upcast_ref(), &format!("there is no cue {cue}. Pass one of the CUE_ constants."));
        };
        if !position.is_finite() {
            return report(this.upcast_ref(), &format!("cannot play at {position}. Pass a finite position."));
        }
        let world = this.bind().membership.world();
        world.inspect(|world| super::dispatch::request(world, &this, *cue, position.glam()));
    }
}

impl CombatFeedback {
    pub(super) fn effect(&self, cue: Cue) -> Option<Gd<CombatEffect>> {
        match cue {
            Cue::Swing => &self.swing_effect,
            Cue::Hit => &self.hit_effect,
            Cue::Block => &self.block_effect,
            Cue::Parry => &self.parry_effect,
            Cue::Break => &self.guard_break_effect,
            Cue::Wall => &self.obstacle_effect,
        }
        .clone()
    }
}

#[godot_api]
impl INode for CombatFeedback {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    self.host = world.part::<Feel>().feedbacks.add(&this);
                }
            }
            NodeNotification::EXIT_TREE => {
                if let Some((world, host)) = self.membership.leave().zip(self.host) {
                    world.part::<Feel>().feedbacks.remove(host, self.base().id());
                }
            }
            _ => {}
        }
    }
}
