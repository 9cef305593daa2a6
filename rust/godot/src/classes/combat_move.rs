use crate::glue::choices;
use godot::classes::AudioStream;
use godot::classes::IResource;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::action::{Charge, Clip, DODGE, Lunge, Move, MoveKind, Situation};
use melee_core::ai::MoveHabits;
use melee_core::defence::Line;

use super::condition::CombatCondition;
use super::finisher::CombatFinisher;
use super::inspector::inspect;
use super::move_window::CombatWindow;
use crate::glue::{Handle, amount, name_of, nth, speed};

/// One attack, dodge or guard of a [CombatMoveset].
///
/// An attack has an attack phase, in which the fighter is committed, and then a recovery. What it
/// hits is set by the [AttackTraceNotify] windows on its clip.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatMove {
    /// The clip, as the fighter's mixer names it.
    #[export]
    pub animation: StringName,
    /// What links, windows and scripts call this move. Left empty, it is the clip's name.
    #[export]
    pub name: StringName,
    /// A dodge or a guard replaces the fighter's own while this weapon is in hand.
    #[export(enum = (Attack, Dodge, Guard))]
    #[var(get)]
    pub kind: CombatMoveKind,
    /// When the attack phase ends, in clip seconds. At 0 it ends with the clip's last hit window.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub attack_duration: f64,
    /// Multiplies the speed of the clip.
    #[export(range = (0.05, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub speed: f32,
    /// Multiplies the damage of the clip's hit windows.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub damage_scale: f32,
    /// Stamina that the move takes. It does not start with less.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    pub stamina_cost: f32,
    /// Played at the weapon when the first hit window opens.
    #[export]
    pub swing_sound: Option<Gd<AudioStream>>,

    /// With one, the move is played on a victim, and needs no hit windows.
    #[export]
    pub finisher: Option<Gd<CombatFinisher>>,

    /// The input that starts an attack: "light", "heavy" or any name of your own.
    #[export_group(name = "Chaining")]
    #[export]
    #[init(val = "light".into())]
    pub input: StringName,
    /// When the move is on offer. One for a special situation wins over an ordinary one.
    #[export(enum = (Always, Running, Air, Counter))]
    #[var(get)]
    pub situation: CombatMoveSituation,
    /// All of these have to hold too. Of two moves that are on offer, the one with more of them wins.
    #[export]
    pub conditions: Array<Option<Gd<CombatCondition>>>,
    /// The move puts the fighter in this [member CombatCharacterBody.stance]. Left empty, that stays as it is.
    #[export]
    pub stance: StringName,
    /// The names of moves that follow this one, each on its own input, ahead of the list's order.
    #[export]
    pub links: PackedStringArray,
    /// The move comes only through another's link, or by its name.
    #[export]
    pub link_only: bool,

    /// How much of the recovery nothing can cancel, in clip seconds. It makes a move punishable.
    #[export_group(name = "Commitment")]
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    pub recovery_lock_time: f64,
    /// How fast the fighter can turn in the attack phase.
    #[export(range = (0.0, 1440.0, 1.0, or_greater, suffix = "°/s"))]
    #[init(val = 720.0)]
    pub turn_speed_degrees: f32,
    /// Hits do not interrupt the attack phase.
    #[export]
    pub armored: bool,
    /// Where an attack lands, for a [member CombatGuard.directional] guard. A guard move is shown for that line.
    #[export(enum = (Any, Left, Right, High, Low))]
    #[var(get)]
    pub line: CombatMoveLine,
    /// Spans in which the move can be cancelled, or has armour, invulnerability or a parry.
    #[export]
    pub windows: Array<Option<Gd<CombatWindow>>>,

    /// The share of its speed at which the fighter can walk during the move. Its legs then play its gait's clips.
    #[export_group(name = "Travel")]
    #[export(range = (0.0, 1.0, 0.05))]
    pub walk_speed: f32,
    /// How far the move carries the fighter: an attack before its strike, a dodge before it ends.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub travel_distance: f32,
    /// With a target, the attack instead closes up to this distance on it.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    pub lunge_distance: f32,
    /// How far from the target's middle a lunge stops.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.2)]
    pub lunge_gap: f32,

    /// How high the attack takes the fighter, as a rising cut or a leap does.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    pub leap_height: f32,
    /// When it takes off, in clip seconds.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub leap_time: f64,

    /// How far to the left of its target the fighter faces, for a clip that strikes off to the right.
    #[export(range = (-90.0, 90.0, 1.0, degrees))]
    pub aim_offset_degrees: f32,

    /// How long holding the button can charge the move. At 0 it does not charge.
    #[export_group(name = "Charge", prefix = "charge_")]
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    pub charge_time: f32,
    /// Where the clip waits while it charges, in clip seconds.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    pub charge_pose_time: f64,
    /// Multiplies the damage at full charge.
    #[export(range = (1.0, 5.0, 0.05, or_greater))]
    #[init(val = 2.0)]
    pub charge_damage_scale: f32,

    /// How often a [CombatBrain] picks this move, against the others that reach. At 0 it never does.
    #[export_group(name = "AI", prefix = "ai_")]
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = 1.0)]
    pub ai_weight: f32,
    /// How long after starting this move a brain leaves it alone.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    pub ai_cooldown: f32,
    /// How often a brain holds it for its whole [member charge_time].
    #[export(range = (0.0, 1.0, 0.01))]
    pub ai_charge_chance: f32,
    /// A brain does not use it on a target whose middle is nearer than this.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    pub ai_min_distance: f32,
    /// The reach that brains go by, for a move that a script grows or throws. At 0 it is measured from the clip.
    #[export(range = (0.0, 20.0, 0.05, or_greater, suffix = "m"))]
    pub ai_reach: f32,
    /// A brain uses it only above this share of its health, as in a boss's first phase.
    #[export(range = (0.0, 1.0, 0.01))]
    pub ai_min_health_ratio: f32,
    /// A brain uses it only at or below this share of its health, as in a boss's second phase.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub ai_max_health_ratio: f32,
    base: Base<Resource>,
}

choices! {
    CombatMove.Kind for kind {
        /// A move that starts on its [member input].
        KIND_ATTACK = MoveKind::Attack as i32,
        /// A move that starts on "dodge".
        KIND_DODGE = MoveKind::Dodge as i32,
        /// The stance that is held on "guard".
        KIND_GUARD = MoveKind::Guard as i32,
    }
}

choices! {
    CombatMove.Situation for situation {
        /// At any time.
        SITUATION_ALWAYS = Situation::Always as i32,
        /// While sprinting.
        SITUATION_RUNNING = Situation::Running as i32,
        /// Off the ground.
        SITUATION_AIR = Situation::Air as i32,
        /// Just after a parry or a perfect dodge.
        SITUATION_COUNTER = Situation::Counter as i32,
    }
}

choices! {
    CombatMove.Line for line {
        /// It has no side, so a directional guard stops it wherever that is held.
        LINE_ANY = Line::Any as i32,
        /// On the defender's left.
        LINE_LEFT = Line::Left as i32,
        /// On the defender's right.
        LINE_RIGHT = Line::Right as i32,
        /// From above.
        LINE_HIGH = Line::High as i32,
        /// From below.
        LINE_LOW = Line::Low as i32,
    }
}

#[godot_api]
impl CombatMove {
    /// The [member name], or the clip's if that is empty.
    #[func]
    pub fn get_move_name(&self) -> StringName {
        if self.name.is_empty() { self.animation.clone() } else { self.name.clone() }
    }
}

impl CombatMove {
    pub fn habits(&self) -> MoveHabits {
        MoveHabits {
            weight: amount(self.ai_weight),
            cooldown: amount(self.ai_cooldown),
            min_distance: amount(self.ai_min_distance),
            reach: self.finisher.as_ref().map_or(amount(self.ai_reach), |it| amount(it.bind().reach) * 0.75),
            charge_chance: amount(self.ai_charge_chance),
            health: (amount(self.ai_min_health_ratio), amount(self.ai_max_health_ratio)),
        }
    }

    /// `hits` is from the start of its first hit window to the end of its last.
    pub fn tuning(&self, clip: Clip, hits: Option<(f64, f64)>) -> Move {
        let kind =
            [MoveKind::Dodge, MoveKind::Guard].into_iter().find(|kind| *kind as i32 == self.kind.0).unwrap_or_default();
        let charge = Charge {
            pose: self.charge_pose_time,
            time: amount(self.charge_time),
            damage_scale: amount(self.charge_damage_scale),
        };
        Move {
            source: self.base().id(),
            name: name_of(&self.get_move_name()),
            kind,
            input: if kind == MoveKind::Dodge { DODGE.into() } else { name_of(&self.input) },
            situation: [Situation::Running, Situation::Air, Situation::Counter]
                .into_iter()
                .find(|it| *it as i32 == self.situation.0)
                .unwrap_or_default(),
            links: self.links.as_slice().iter().map(|link| link.to_string().into()).collect(),
            conditions: self.conditions.iter_shared().flatten().filter_map(|it| it.bind().tuning()).collect(),
            stance: name_of(&self.stance),
            line: nth(&Line::ALL, self.line).unwrap_or_default(),
            leap: Some((self.leap_time.max(0.0), amount(self.leap_height))).filter(|leap| leap.1 > 0.0),
            pairing: self.finisher.as_ref().filter(|_| kind == MoveKind::Attack).map(|it| it.bind().tuning().into()),
            link_only: self.link_only,
            recovery_lock_time: self.recovery_lock_time,
            speed: speed(self.speed),
            damage_scale: amount(self.damage_scale),
            stamina_cost: amount(self.stamina_cost),
            turn_rate: amount(self.turn_speed_degrees).to_radians(),
            aim_offset: if self.aim_offset_degrees.is_finite() { self.aim_offset_degrees.to_radians() } else { 0.0 },
            walk: if kind == MoveKind::Attack && self.finisher.is_none() {
                amount(self.walk_speed).min(1.0)
            } else {
                0.0
            },
            travel: amount(self.travel_distance),
            lunge: Lunge { distance: amount(self.lunge_distance), gap: amount(self.lunge_gap) },
            charge: Some(charge),
            windows: self.windows.iter_shared().flatten().filter_map(|window| window.bind().tuning()).collect(),
            ..Move::of(clip)
        }
        .timed(hits, self.attack_duration, self.armored)
    }
}

#[godot_api]
impl IResource for CombatMove {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
