use std::sync::atomic::{AtomicBool, Ordering};

use crate::glue::choices;
use godot::classes::IResource;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::action::{AttackResult, Condition, HandTest, OwnTest, SceneTest, TargetState, Test};
use melee_core::defence::Side;

use super::inspector::inspect;
use crate::glue::{Handle, amount, name_of, nth};

/// Whether any condition has been a script's. Until then, no step looks for one.
static ANY_IS_SCRIPTED: AtomicBool = AtomicBool::new(false);

/// Something that has to hold for a [CombatMove] to be on offer.
///
/// The target is the one that the fighter aims at or has locked, or else the one that soft aim would turn it to. For a
/// condition of your own, set [member kind] to Script, and attach a script with
/// `func _holds(fighter: Node3D, target: Node3D) -> bool`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatCondition {
    /// What is tested.
    #[export(enum = (
        Stick, Hold, Pause, SecondButton, LastAttack, AfterDodge, Stance, TargetState, TargetWithin, TargetHealth,
        OwnHealth, TargetStatus, Script
    ))]
    #[var(get, set)]
    pub kind: CombatConditionKind,
    /// Where the stick points.
    #[export(enum = (Forward, Back, Left, Right, None))]
    #[var(get)]
    pub direction: CombatConditionDirection,
    /// The length of the hold or the pause, or the time after a dodge.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    pub seconds: f32,
    /// The input, the stance or the status.
    #[export]
    pub name: StringName,
    /// What came of the last attack.
    #[export(enum = (Missed, Blocked, Hit))]
    #[init(val = CombatCondition::RESULT_HIT)]
    #[var(get)]
    pub result: CombatConditionResult,
    /// Only a perfect dodge counts.
    #[export]
    pub perfect: bool,
    /// What the target is doing.
    #[export(enum = (Staggered, Helpless, Airborne, Down, Guarding, Attacking, Whiffing, FacingAway, Unaware))]
    #[var(get)]
    pub target_state: CombatConditionState,
    /// From the fighter's origin to the target's.
    #[export(range = (0.0, 20.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    pub distance: f32,
    /// A share of the maximum.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.25)]
    pub health_ratio: f32,
    /// The move is on offer when the test fails instead.
    #[export]
    pub inverted: bool,
    base: Base<Resource>,
}

choices! {
    CombatCondition.Kind for kind {
        /// The stick points in [member direction] when the move would begin.
        KIND_STICK = 0,
        /// The button is held for [member seconds]. A shorter press starts another move when it is let go.
        KIND_HOLD = 1,
        /// The press comes [member seconds] or more into the last attack's recovery.
        KIND_PAUSE = 2,
        /// The input [member name] is pressed along with the move's own.
        KIND_SECOND_BUTTON = 3,
        /// The attack before it in the chain had the [member result].
        KIND_LAST_ATTACK = 4,
        /// A dodge has ended within [member seconds].
        KIND_AFTER_DODGE = 5,
        /// The fighter's [member CombatCharacterBody.stance] is [member name].
        KIND_STANCE = 6,
        /// The target is in [member target_state].
        KIND_TARGET_STATE = 7,
        /// The target is within [member distance].
        KIND_TARGET_WITHIN = 8,
        /// The target has at most [member health_ratio] of its health.
        KIND_TARGET_HEALTH = 9,
        /// The fighter has at most [member health_ratio] of its own.
        KIND_OWN_HEALTH = 10,
        /// The target has the status [member name].
        KIND_TARGET_STATUS = 11,
        /// This resource's script says so.
        KIND_SCRIPT = 12,
    }
}

choices! {
    CombatCondition.Direction for direction {
        /// The way that the fighter faces.
        DIRECTION_FORWARD = 0,
        /// Away from that.
        DIRECTION_BACK = 1,
        /// To the fighter's left.
        DIRECTION_LEFT = 2,
        /// To the fighter's right.
        DIRECTION_RIGHT = 3,
        /// The stick is at rest.
        DIRECTION_NONE = 4,
    }
}

choices! {
    CombatCondition.Result for result {
        /// It met nobody.
        RESULT_MISSED = AttackResult::Missed as i32,
        /// It met only guards.
        RESULT_BLOCKED = AttackResult::Blocked as i32,
        /// It hurt somebody.
        RESULT_HIT = AttackResult::Hit as i32,
    }
}

choices! {
    CombatCondition.State for target_state {
        /// It reels from anything.
        STATE_STAGGERED = TargetState::Staggered as i32,
        /// Its guard or its posture is broken, it is stunned, or it has met a wall.
        STATE_HELPLESS = TargetState::Helpless as i32,
        /// It is off the ground.
        STATE_AIRBORNE = TargetState::Airborne as i32,
        /// It has been knocked down.
        STATE_DOWN = TargetState::Down as i32,
        /// Its guard is up.
        STATE_GUARDING = TargetState::Guarding as i32,
        /// It is in an attack phase.
        STATE_ATTACKING = TargetState::Attacking as i32,
        /// It recovers from an attack that met nobody.
        STATE_WHIFFING = TargetState::Whiffing as i32,
        /// It has its back to the fighter.
        STATE_FACING_AWAY = TargetState::FacingAway as i32,
        /// Its brain has no target.
        STATE_UNAWARE = TargetState::Unaware as i32,
    }
}

#[godot_api]
impl CombatCondition {
    #[func]
    fn set_kind(&mut self, value: CombatConditionKind) {
        self.kind = value;
        ANY_IS_SCRIPTED.fetch_or(self.is_scripted(), Ordering::Relaxed);
    }
}

impl CombatCondition {
    pub fn any_is_scripted() -> bool {
        ANY_IS_SCRIPTED.load(Ordering::Relaxed)
    }

    pub fn is_scripted(&self) -> bool {
        self.kind == Self::KIND_SCRIPT
    }

    /// `None` for one of no known kind.
    pub fn tuning(&self) -> Option<Condition> {
        let (seconds, name, ratio) = (amount(self.seconds), || name_of(&self.name), amount(self.health_ratio));
        let test = match self.kind {
            Self::KIND_STICK => {
                Test::Hands(HandTest::Stick(nth(&[Side::Front, Side::Back, Side::Left, Side::Right], self.direction)))
            }
            Self::KIND_HOLD => Test::Hands(HandTest::Held(seconds)),
            Self::KIND_PAUSE => Test::Hands(HandTest::Paused(seconds)),
            Self::KIND_SECOND_BUTTON => Test::Hands(HandTest::With(name())),
            Self::KIND_LAST_ATTACK => Test::Own(OwnTest::LastAttack(nth(&AttackResult::ALL, self.result)?)),
            Self::KIND_AFTER_DODGE => Test::Own(OwnTest::AfterDodge { within: seconds, perfect: self.perfect }),
            Self::KIND_STANCE => Test::Own(OwnTest::Stance(name())),
            Self::KIND_TARGET_STATE => Test::Scene(SceneTest::Target(nth(&TargetState::ALL, self.target_state)?)),
            Self::KIND_TARGET_WITHIN => Test::Scene(SceneTest::TargetWithin(amount(self.distance))),
            Self::KIND_TARGET_HEALTH => Test::Scene(SceneTest::TargetHealthBelow(ratio)),
            Self::KIND_OWN_HEALTH => Test::Scene(SceneTest::OwnHealthBelow(ratio)),
            Self::KIND_TARGET_STATUS => Test::Scene(SceneTest::TargetHas(name())),
            Self::KIND_SCRIPT => Test::Scene(SceneTest::Script(self.base().id().0)),
            _ => return None,
        };
        Some(Condition { test, inverted: self.inverted })
    }
}

#[godot_api]
impl IResource for CombatCondition {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
