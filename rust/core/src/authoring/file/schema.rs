//! The fields of a moveset file. Except for the lists and paths, each is the property of that name.

use crate::limits::{MOVES_PER_MOVESET, NAMES_PER_LIST, WINDOWS_PER_MOVE};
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
    /// With at most this many items.
    List(&'static Kind, usize),
    /// The first so many fields are required.
    Record(&'static [Field], usize),
}

pub type Field = (&'static str, Kind);

const AMOUNT: Kind = Kind::Number(0.0);
const NAMES: Kind = Kind::List(&Kind::Text, NAMES_PER_LIST);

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
    ("moves", Kind::List(&Kind::Record(MOVE, 0), MOVES_PER_MOVESET)),
];

pub const MOVE: &[Field] = &[
    ("animation", Kind::Text),
    ("name", Kind::Text),
    ("kind", Kind::Choice(&["attack", "dodge", "guard"])),
    ("input", Kind::Text),
    ("situation", Kind::Choice(&["always", "running", "air", "counter"])),
    ("links", NAMES),
    ("link_only", Kind::Flag),
    ("attack_duration", AMOUNT),
    ("speed", AMOUNT),
    ("damage_scale", AMOUNT),
    ("stamina_cost", AMOUNT),
    ("recovery_lock_time", AMOUNT),
    ("turn_speed_degrees", AMOUNT),
    ("armored", Kind::Flag),
    ("travel_distance", AMOUNT),
    ("lunge_distance", AMOUNT),
    ("lunge_gap", AMOUNT),
    ("aim_offset_degrees", Kind::Number(-1e9)),
    ("charge_time", AMOUNT),
    ("charge_pose_time", AMOUNT),
    ("charge_damage_scale", AMOUNT),
    ("ai_weight", AMOUNT),
    ("ai_cooldown", AMOUNT),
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
    ("poise_damage", AMOUNT),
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
