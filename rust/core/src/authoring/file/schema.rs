//! The fields of a moveset file. Except for the lists and paths, each is the property of that name.

use crate::limits::{CONDITIONS_PER_MOVE, MOVES_PER_MOVESET, NAMES_PER_LIST, STATUSES_PER_TARGET, WINDOWS_PER_MOVE};
use crate::trace::Span;

pub enum Kind {
    /// From this least value.
    Number(f64),
    Whole(i64, i64),
    Flag,
    Text,
    /// From the fighter to the node.
    Path,
    Choice(&'static [&'static str]),
    /// Amounts under names of the game's own.
    Weights,
    /// With at most this many items.
    List(&'static Kind, usize),
    /// The first so many fields are required.
    Record(&'static [Field], usize),
}

pub type Field = (&'static str, Kind);

const AMOUNT: Kind = Kind::Number(0.0);
const NAMES: Kind = Kind::List(&Kind::Text, NAMES_PER_LIST);
const STATUSES: Kind = Kind::List(&Kind::Record(STATUS, 1), STATUSES_PER_TARGET);
/// The kind of a window's reaction when it has none.
pub const AUTO: &str = "auto";

pub const FILE: Kind = Kind::Record(
    &[
        ("format", Kind::Choice(&[super::FORMAT])),
        ("version", Kind::Whole(1, super::VERSION)),
        ("remove_unlisted", Kind::Flag),
        ("weapons", Kind::List(&Kind::Record(WEAPON, 1), 256)),
        ("windows", Kind::List(&Kind::Record(HIT_WINDOW, 1), 4096)),
    ],
    2,
);

pub const WEAPON: &[Field] = &[
    ("path", Kind::Path),
    ("damage_scale", AMOUNT),
    ("speed_scale", AMOUNT),
    ("damage_types", Kind::Weights),
    ("statuses", STATUSES),
    ("critical_chance", AMOUNT),
    ("critical_scale", AMOUNT),
    ("can_clash", Kind::Flag),
    ("clash_weight", AMOUNT),
    ("clash_margin", AMOUNT),
    ("moves", Kind::List(&Kind::Record(MOVE, 0), MOVES_PER_MOVESET)),
];

pub const MOVE: &[Field] = &[
    ("animation", Kind::Text),
    ("name", Kind::Text),
    ("kind", Kind::Choice(&["attack", "dodge", "guard"])),
    ("input", Kind::Text),
    ("situation", Kind::Choice(&["always", "running", "air", "counter"])),
    ("conditions", Kind::List(&Kind::Record(CONDITION, 1), CONDITIONS_PER_MOVE)),
    ("finisher", Kind::Record(FINISHER, 0)),
    ("stance", Kind::Text),
    ("line", Kind::Choice(&["any", "left", "right", "high", "low"])),
    ("links", NAMES),
    ("link_only", Kind::Flag),
    ("attack_duration", AMOUNT),
    ("speed", AMOUNT),
    ("damage_scale", AMOUNT),
    ("stamina_cost", AMOUNT),
    ("recovery_lock_time", AMOUNT),
    ("turn_speed_degrees", AMOUNT),
    ("armored", Kind::Flag),
    ("walk_speed", AMOUNT),
    ("travel_distance", AMOUNT),
    ("lunge_distance", AMOUNT),
    ("lunge_gap", AMOUNT),
    ("leap_height", AMOUNT),
    ("leap_time", AMOUNT),
    ("aim_offset_degrees", Kind::Number(-1e9)),
    ("charge_time", AMOUNT),
    ("charge_pose_time", AMOUNT),
    ("charge_damage_scale", AMOUNT),
    ("ai_weight", AMOUNT),
    ("ai_cooldown", AMOUNT),
    ("ai_charge_chance", AMOUNT),
    ("ai_min_distance", AMOUNT),
    ("ai_reach", AMOUNT),
    ("ai_min_health_ratio", AMOUNT),
    ("ai_max_health_ratio", AMOUNT),
    ("windows", Kind::List(&Kind::Record(MOVE_WINDOW, 3), WINDOWS_PER_MOVE)),
];

const MOVE_WINDOW: &[Field] = &[
    ("kind", Kind::Choice(&["cancel", "armor", "invulnerable", "parry"])),
    ("start_time", AMOUNT),
    ("end_time", AMOUNT),
    ("cancel_into", NAMES),
];

pub const HIT_WINDOW: &[Field] = &[
    ("path", Kind::Path),
    ("animation", Kind::Text),
    ("move", Kind::Text),
    ("start_time", AMOUNT),
    ("end_time", AMOUNT),
    ("hit_count", Kind::Whole(1, Span::MAX_STRIKES as i64)),
    ("mode", Kind::Choice(&["blade", "weapon_shape", "volume", "cone"])),
    ("damage", AMOUNT),
    ("knockback", AMOUNT),
    ("reaction", Kind::Record(REACTION, 1)),
    ("poise_damage", AMOUNT),
    ("damage_types", Kind::Weights),
    ("statuses", STATUSES),
    ("tags", NAMES),
    ("unblockable", Kind::Flag),
    ("unparryable", Kind::Flag),
    ("undodgeable", Kind::Flag),
    ("shape_scale", AMOUNT),
    ("cone_angle_degrees", AMOUNT),
    ("cone_distance", AMOUNT),
    ("cone_height", AMOUNT),
    ("cone_elevation", Kind::Number(-1e9)),
    ("repeat_interval", AMOUNT),
];

const CONDITION: &[Field] = &[
    (
        "kind",
        Kind::Choice(&[
            "stick",
            "hold",
            "pause",
            "second_button",
            "last_attack",
            "after_dodge",
            "stance",
            "target_state",
            "target_within",
            "target_health",
            "own_health",
            "target_status",
            "script",
        ]),
    ),
    ("direction", Kind::Choice(&["forward", "back", "left", "right", "none"])),
    ("seconds", AMOUNT),
    ("name", Kind::Text),
    ("result", Kind::Choice(&["missed", "blocked", "hit"])),
    ("perfect", Kind::Flag),
    (
        "target_state",
        Kind::Choice(&[
            "staggered",
            "helpless",
            "airborne",
            "down",
            "guarding",
            "attacking",
            "whiffing",
            "facing_away",
            "unaware",
        ]),
    ),
    ("distance", AMOUNT),
    ("health_ratio", AMOUNT),
    ("inverted", Kind::Flag),
];

/// With nothing but an empty clip, the move has none.
const FINISHER: &[Field] = &[
    ("victim_animation", Kind::Text),
    ("blows", Kind::List(&Kind::Record(&[("time", AMOUNT), ("damage", AMOUNT)], 2), WINDOWS_PER_MOVE)),
    ("lethal", Kind::Flag),
    ("prompt", Kind::Text),
    ("reach", AMOUNT),
    ("distance", AMOUNT),
    ("victim_turn_degrees", Kind::Number(-1e9)),
    ("throw_reaction", Kind::Record(REACTION, 1)),
    ("throw_speed", AMOUNT),
];

const REACTION: &[Field] = &[
    ("kind", Kind::Choice(&["none", "flinch", "push", "launch", "knockdown", "wall_impact", AUTO])),
    ("direction_degrees", Kind::Number(-1e9)),
    ("height", AMOUNT),
    ("hang_time", AMOUNT),
    ("down_time", AMOUNT),
    ("wall_damage", AMOUNT),
    ("breaks_poise", Kind::Flag),
];

const STATUS: &[Field] = &[
    ("name", Kind::Text),
    ("duration", AMOUNT),
    ("max_stacks", Kind::Whole(1, 100)),
    ("build_up", AMOUNT),
    ("build_up_decay", AMOUNT),
    ("burst_damage", AMOUNT),
    ("damage_per_second", AMOUNT),
    ("interval", AMOUNT),
    ("damage_type", Kind::Text),
    ("speed_scale", AMOUNT),
    ("damage_scale", AMOUNT),
    ("damage_taken_scale", AMOUNT),
    ("stuns", Kind::Flag),
];
