//! The set-up mistakes that the scene dock shows, each with its cure.

use godot::classes::{CollisionObject3D, CollisionShape3D, Shape3D};
use godot::prelude::*;
use melee_core::authoring::Problem;
use melee_core::sim::TraceMode;

use super::binding::clip_problem;
use super::body::CombatCharacterBody;
use super::brain::CombatBrain;
use super::cue::CombatCue;
use super::fighter_parts::{fighter_of, mixer_of, moves_of, weapons_of, windows_of};
use super::frame_table::frame_table;
use super::hit_window::AttackTraceNotify;
use super::hurtbox::CombatHurtbox;
use super::receiver::receiver_of;
use super::spawner::CombatSpawner;
use super::vitals::CombatVitals;
use super::weapon::MeleeWeapon;
use crate::animation::clip_length;
use crate::glue::{Handle, ancestors, descendants, strings};
use crate::physics::is_convex;

/// Nodes that do nothing without one of a class above them.
const NEEDS_ABOVE: &[(&str, &str)] =
    &[("CombatGuard", "Node3D"), ("LockOnComponent", "Node3D"), ("CombatLockPoint", "Node3D")];

/// For `get_configuration_warnings`.
pub fn warnings<T: Inherits<Node>>(node: Gd<T>) -> PackedStringArray {
    let node = node.upcast::<Node>();
    let mut found = Vec::new();
    check(&node, &mut found, of_window);
    check(&node, &mut found, of_weapon);
    check(&node, &mut found, of_body);
    check(&node, &mut found, of_vitals);
    check(&node, &mut found, of_hurtbox);
    check(&node, &mut found, of_brain);
    check(&node, &mut found, of_spawner);
    // The root of a scene gets its parent where that scene is used.
    for (_, above) in NEEDS_ABOVE.iter().filter(|(class, _)| node.is_class(*class) && !is_scene_root(&node)) {
        if !ancestors(&node).any(|parent| parent.is_class(*above)) {
            found.push(format!("It does nothing here. Move it under a {above}."));
        }
    }
    strings(&found)
}

fn check<T: Inherits<Node>>(node: &Gd<Node>, found: &mut Vec<String>, rules: fn(&Gd<T>, &mut Vec<String>)) {
    if let Ok(node) = node.clone().try_cast::<T>() {
        rules(&node, found);
    }
}

fn is_scene_root(node: &Gd<Node>) -> bool {
    node.get_parent().is_none()
        || node.get_tree_or_null().and_then(|tree| tree.get_edited_scene_root()).as_ref() == Some(node)
}

/// A weapon that nobody holds gets its clips from whoever picks it up.
fn is_unheld(weapon: &Gd<MeleeWeapon>) -> bool {
    let node = weapon.clone().upcast();
    mixer_of(&node).is_none()
        && (is_scene_root(&node)
            || weapon.bind().moveset.is_some() && !fighter_of(&node).is_class("CombatCharacterBody"))
}

fn lacks_convex(shape: &Option<Gd<Shape3D>>) -> bool {
    shape.as_ref().is_none_or(|shape| !is_convex(shape))
}

fn sentence(problem: String) -> String {
    problem[..1].to_uppercase() + &problem[1..]
}

fn of_window(node: &Gd<AttackTraceNotify>, found: &mut Vec<String>) {
    let (window, plain) = (node.bind(), node.clone().upcast::<Node>());
    let weapons = weapons_of(&plain);
    if weapons.is_empty() && !is_scene_root(&plain) && !fighter_of(&plain).is_class("CombatCharacterBody") {
        found.push(
            "It has no weapon. Make it a child of a MeleeWeapon, put one under the same wielder, or set weapon.".into(),
        );
    }
    if !window.animation.is_empty() {
        found.extend(window.span().err());
        if !weapons.iter().any(is_unheld) && !is_scene_root(&plain) {
            let mixers: Vec<_> = mixer_of(&plain).into_iter().chain(descendants(&fighter_of(&plain))).collect();
            found.extend(
                clip_problem(&window.animation, window.start_time, &mixers)
                    .map(|problem| if problem.starts_with("no ") { sentence(problem) } else { problem }),
            );
        }
    }
    let moves: Vec<_> = weapons.iter().flat_map(moves_of).collect();
    if !moves.iter().any(|it| window.move_name == it.bind().get_move_name()) && !window.move_name.is_empty() {
        found.push(format!(
            "Its weapon has no move named \"{}\". Choose one of its moves, or clear move.",
            window.move_name
        ));
    }
    if window.trace_mode() == Some(TraceMode::Volume) && lacks_convex(&window.shape) {
        found.push(
            "A volume needs a convex shape. Set shape to a box, sphere, capsule, cylinder or convex polygon.".into(),
        );
    }
    if window.trace_mode() == Some(TraceMode::Cone)
        && [window.cone_angle_degrees, window.cone_distance, window.cone_height].iter().any(|size| *size <= 0.0)
    {
        found.push("The cone is empty. Set its angle, distance and height above 0.".into());
    }
}

fn of_weapon(node: &Gd<MeleeWeapon>, found: &mut Vec<String>) {
    let (weapon, windows) = (node.bind(), windows_of(node, None));
    let uses = |mode| windows.iter().any(|window| window.bind().trace_mode() == Some(mode));
    let mut warn = |when: bool, text: &str| found.extend(when.then(|| text.to_owned()));
    let shoots = || {
        descendants::<CombatCue>(&fighter_of(&node.clone().upcast())).iter().any(|it| it.bind().projectile.is_some())
    };
    let finishes = || moves_of(node).iter().any(|it| it.bind().finisher.is_some());
    warn(
        windows.is_empty() && !is_unheld(node) && !shoots() && !finishes(),
        "It never hurts. Add an AttackTraceNotify to say when it does.",
    );
    warn(
        uses(TraceMode::Blade) && weapon.blade_tip.get().is_none(),
        "It has no blade. Add a Marker3D at the blade's point, and assign it to blade_tip.",
    );
    warn(
        uses(TraceMode::WeaponShape) && lacks_convex(&weapon.shape),
        "A window is in Weapon Shape mode. Set shape to a box, sphere, capsule, cylinder or convex polygon.",
    );
    warn(weapon.target_mask == 0, "It can hit nothing. Turn on the layers of its targets in target_mask.");
    if let Some(moveset) = weapon.moveset.as_ref().filter(|_| moves_of(node).is_empty()) {
        found.push(moveset.bind().excess().unwrap_or("Its moveset is empty. Add a CombatMove to it.".into()));
    }
    // A stun loop may be meant, so only the table of frame data tells of it.
    for (it, row) in frame_table(node).into_iter().filter(|_| !is_unheld(node)) {
        let problems = row.problems.into_iter().filter(|problem| *problem != Problem::StunLoop);
        found.extend(problems.map(|problem| format!("Move \"{}\": {problem}", it.bind().get_move_name())));
    }
}

fn of_body(node: &Gd<CombatCharacterBody>, found: &mut Vec<String>) {
    let (body, plain) = (node.bind(), node.clone().upcast::<Node>());
    let mixer = mixer_of(&plain);
    let properties = plain
        .get_property_list()
        .iter_shared()
        .filter_map(|property| Some(property.get("name")?.to_string()))
        .collect::<Vec<_>>();
    let clips = properties
        .iter()
        .filter(|name| name.ends_with("_animation"))
        .filter_map(|name| Some((name, plain.get(name).try_to::<StringName>().ok()?)));
    let mut clips = clips.filter(|(_, clip)| !clip.is_empty()).peekable();
    match &mixer {
        None if clips.peek().is_some() => found.push("It names clips, but has no AnimationPlayer or AnimationTree. Add a model that has one, or set animation_mixer.".into()),
        Some(_) if body.idle_animation.is_empty() => found.push("It has no clip to stand in. Choose one for idle_animation.".into()),
        _ => {}
    }
    for (name, clip) in clips.filter(|(_, clip)| mixer.as_ref().is_some_and(|mixer| clip_length(mixer, clip).is_none()))
    {
        found.push(format!("There is no clip named \"{clip}\". Choose another for {name}, or leave it empty."));
    }
    if body.get_weapon().is_some_and(|weapon| fighter_of(&weapon.upcast()) != plain) {
        found.push("It does not carry its weapon. Move the weapon under this body, or clear weapon.".into());
    }
    let shapes = plain
        .get_children()
        .iter_shared()
        .filter_map(|child| child.try_cast::<CollisionShape3D>().ok()?.get_shape())
        .collect::<Vec<_>>();
    if shapes.iter().any(|shape| !is_convex(shape)) {
        found.push("A fighter cannot move with a concave shape. Use a capsule, a cylinder or a box.".into());
    }
}

fn of_vitals(node: &Gd<CombatVitals>, found: &mut Vec<String>) {
    let Some(parent) = node.get_parent().filter(|_| !is_scene_root(&node.clone().upcast())) else { return };
    if parent.get_children().iter_shared().filter(|child| child.is_class("CombatVitals")).count() > 1 {
        found.push("Its parent has other vitals too, and only one set is used. Remove one.".into());
    }
    if node.bind().hurtboxes_only && descendants::<CombatHurtbox>(&parent).is_empty() {
        found.push("Nothing can hit it. Add a CombatHurtbox, or turn off hurtboxes_only.".into());
    }
    let is_solid =
        |node: &Gd<Node>| ["CollisionObject3D", "CSGShape3D", "GridMap"].iter().any(|class| node.is_class(*class));
    if !is_solid(&parent) && !descendants::<Node>(&parent).iter().any(is_solid) {
        found.push(
            "No weapon can touch its parent. Put the vitals under a body or an area, or add a CombatHurtbox.".into(),
        );
    }
}

fn of_hurtbox(node: &Gd<CombatHurtbox>, found: &mut Vec<String>) {
    let plain = node.clone().upcast::<Node>();
    if node.upcast_ref::<CollisionObject3D>().get_collision_layer() == 0 {
        found.push("It is on no layer. Put it on one that weapons have in their target_mask.".into());
    }
    let receiver = receiver_of(None, &plain, &MeleeWeapon::DEFAULT_HIT_METHOD.into());
    if receiver.is_silent() && receiver.node == plain.id() && !is_scene_root(&plain) {
        found.push(
            "Nothing above it takes hits. Put it under a node that has CombatVitals or a take_hit(hit) method.".into(),
        );
    }
}

fn of_brain(node: &Gd<CombatBrain>, found: &mut Vec<String>) {
    match node.bind().find_fighter() {
        None if !is_scene_root(&node.clone().upcast()) => {
            found.push("It has no fighter to drive. Make it a child of a CombatCharacterBody, or set fighter.".into())
        }
        Some(body) if body.get_children().iter_shared().any(|child| child.is_class("CombatPlayerInput")) => {
            found.push("A CombatPlayerInput drives this fighter too. Remove one of the two.".into())
        }
        _ => {}
    }
}

fn of_spawner(node: &Gd<CombatSpawner>, found: &mut Vec<String>) {
    let everything = node.get_owner().map(|owner| descendants::<Node>(&owner)).unwrap_or_default();
    let has_waves = |node: Gd<Node>| node.is_class("CombatEncounter") && node.get("waves").booleanize();
    if node.get("scene").is_nil() && !everything.into_iter().chain(ancestors(node)).any(has_waves) {
        found.push("It has nothing to make. Set scene, or give a CombatEncounter waves.".into());
    }
}
