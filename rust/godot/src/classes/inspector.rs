//! Shows only the properties that apply, and turns names into drop-downs.

use godot::classes::Engine;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};

use super::fighter_parts::{clips_of, weapons_of};
use super::moves_of;

/// What a setting must be for the properties that depend on it to show.
enum When {
    Is(&'static [i64]),
    /// On, above zero, or not empty.
    Set,
    Unset,
}

/// A class, some of its properties with spaces between, and the setting that they depend on.
const RULES: &[(&str, &str, &str, When)] = &[
    ("AttackTraceNotify", "start_time end_time hit_count move", "animation", When::Set),
    ("AttackTraceNotify", "auto_open repeat_interval", "animation", When::Unset),
    ("AttackTraceNotify", "shape shape_transform shape_scale", "mode", When::Is(&[2])),
    ("AttackTraceNotify", "cone_angle_degrees cone_distance cone_height cone_elevation", "mode", When::Is(&[3])),
    ("MeleeWeapon", "shape_transform", "shape", When::Set),
    (
        "CombatMove",
        "input damage_scale swing_sound links link_only lunge_distance lunge_gap aim_offset_degrees charge_time charge_pose_time charge_damage_scale",
        "kind",
        When::Is(&[0]),
    ),
    (
        "CombatMove",
        "attack_duration situation stamina_cost recovery_lock_time turn_speed_degrees armored travel_distance",
        "kind",
        When::Is(&[0, 1]),
    ),
    ("CombatMove", "charge_pose_time charge_damage_scale", "charge_time", When::Set),
    ("CombatMove", "lunge_gap", "lunge_distance", When::Set),
    ("CombatWindow", "cancel_into", "kind", When::Is(&[0])),
    ("CombatMove", "stance conditions", "kind", When::Is(&[0, 1])),
    ("CombatMove", "line", "kind", When::Is(&[0, 2])),
    ("CombatMove", "walk_speed leap_height", "kind", When::Is(&[0])),
    ("CombatMove", "leap_time", "leap_height", When::Set),
    ("MeleeWeapon", "critical_scale critical_seed", "critical_chance", When::Set),
    ("CombatCondition", "direction", "kind", When::Is(&[0])),
    ("CombatCondition", "seconds", "kind", When::Is(&[1, 2, 5])),
    ("CombatCondition", "name", "kind", When::Is(&[3, 6, 11])),
    ("CombatCondition", "result", "kind", When::Is(&[4])),
    ("CombatCondition", "perfect", "kind", When::Is(&[5])),
    ("CombatCondition", "target_state", "kind", When::Is(&[7])),
    ("CombatCondition", "distance", "kind", When::Is(&[8])),
    ("CombatCondition", "health_ratio", "kind", When::Is(&[9, 10])),
    ("CombatReaction", "direction_degrees hang_time breaks_poise", "kind", When::Is(&[1, 2, 3, 4, 5])),
    ("CombatReaction", "height", "kind", When::Is(&[3])),
    ("CombatReaction", "down_time", "kind", When::Is(&[3, 4, 5])),
    ("CombatReaction", "wall_damage", "kind", When::Is(&[5])),
    ("CombatStatus", "interval", "damage_per_second", When::Set),
    ("CombatVitals", "posture_regen_rate posture_regen_delay", "max_posture", When::Set),
    ("CombatVitals", "health_property max_health_property damage_method", "health_source", When::Set),
    ("CombatMove", "finisher", "kind", When::Is(&[0])),
    ("CombatMove", "ai_charge_chance", "charge_time", When::Set),
    ("MeleeWeapon", "clash_weight clash_margin", "can_clash", When::Set),
    ("CombatFinisher", "throw_speed", "throw_reaction", When::Set),
    ("CombatFinisher", "camera_position camera_fov", "camera_enabled", When::Set),
    ("CombatCamera", "top_down_distance top_down_pitch", "mode", When::Is(&[1])),
    ("CombatCamera", "distance shoulder_offset min_pitch max_pitch", "mode", When::Is(&[0])),
    ("CombatCamera", "pitch", "mode", When::Is(&[0, 2])),
    ("CombatCamera", "fov follow_rate obstacle_mask wall_margin return_rate", "mode", When::Is(&[0, 1])),
    ("CombatCamera", "first_person_fov first_person_max_pitch", "mode", When::Is(&[2])),
    ("MeleeWeapon", "grip_time", "draw_animation", When::Set),
    ("CombatGuard", "spam_time spam_scale", "parry_time", When::Set),
    ("CombatVitals", "poise_regen_rate poise_regen_delay", "max_poise", When::Set),
];

/// For `on_validate_property`. A hidden property is still saved.
///
/// It never clones `this`: the editor lists the properties of resources that nothing refers to yet, and
/// dropping a first reference would free them. Use it only where needed, since gdext panics on a base
/// class's property whose hint is newer than the API that it was built for, as `Area3D` has.
pub fn inspect<T: Inherits<Object>>(this: &Gd<T>, property: &mut PropertyInfo) {
    if !Engine::singleton().is_editor_hint() || !property.usage.is_set(PropertyUsageFlags::EDITOR) {
        return;
    }
    let (object, name) = (this.upcast_ref::<Object>(), property.property_name.to_string());
    for (_, dependents, setting, when) in RULES.iter().filter(|rule| object.is_class(rule.0)) {
        // Refreshing the inspector under a slider that is being dragged would drop it.
        if *setting == name && property.variant_type != VariantType::FLOAT {
            property.usage |= PropertyUsageFlags::UPDATE_ALL_IF_MODIFIED;
        }
        let holds = || match (when, object.get(*setting)) {
            (When::Is(values), value) => value.try_to().is_ok_and(|value| values.contains(&value)),
            (when, value) => value.booleanize() == matches!(when, When::Set),
        };
        if dependents.split(' ').any(|dependent| dependent == name) && !holds() {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
        }
    }
    let id = object.is_class("Node").then(|| this.instance_id());
    let Some(node) = id.and_then(|id| Gd::<Node>::try_from_instance_id(id).ok()) else { return };
    let names = if name == "animation" || name.ends_with("_animation") {
        clips_of(&node)
    } else if name == "move" {
        weapons_of(&node).iter().flat_map(moves_of).map(|it| it.bind().get_move_name().to_string()).collect()
    } else {
        return;
    };
    property.hint_info =
        PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string: GString::from(&names.join(",")) };
}
