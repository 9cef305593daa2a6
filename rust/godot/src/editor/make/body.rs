//! Sizes a made fighter's body, and gives it its clips, its speeds and its other parts.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::{CapsuleShape3D, CollisionShape3D, CylinderShape3D, Shape3D};
use godot::prelude::*;
use melee_core::authoring::model::{Capsule, body_parts};

use super::FighterRole;
use super::clips::Clips;
use super::library::Style;
use super::nodes::{Builder, centimetres};
use super::subject::Subject;
use crate::classes::CombatHurtbox;
use crate::glue::ToEngine;
use crate::view::CombatCamera;

const MOST_HURTBOXES: usize = 12;
/// The share of its height from which it looks out. Any higher, and its arms are below the view.
const EYES: f32 = 0.88;

/// The settings of each part that are lengths, and so go with the model's size.
const LENGTHS: [(&str, &[&str]); 4] = [
    ("CombatCharacterBody", &["step_offset", "jump_height", "dodge_distance", "floor_snap_length"]),
    ("CombatBrain", &["chase_distance", "personal_space", "flee_distance", "leave_margin", "circle_distance"]),
    ("LockOnComponent", &["max_distance", "eye_height", "soft_aim_distance"]),
    ("CombatCamera", &["height", "distance", "shoulder_offset", "top_down_distance"]),
];

pub fn radius(subject: &Subject) -> f32 {
    let (half, height) = (subject.bounds.half_size(), subject.height);
    match subject.figure() {
        // Its width may be that of outstretched arms.
        Ok(_) => half.z.min(height * 0.25).max(height * 0.18),
        // It has to turn on the spot, so a long body sticks out of it.
        Err(_) => half.x.min(half.z).midpoint(half.x.max(half.z).min(half.x.min(half.z) * 2.0)) * 0.9,
    }
}

/// A shape along a capsule, and where its node goes.
pub fn capsule_shape(capsule: &Capsule) -> (Gd<CollisionShape3D>, Affine3A) {
    let (mut shape, mut node) = (CapsuleShape3D::new_gd(), CollisionShape3D::new_alloc());
    shape.set_radius(capsule.radius);
    shape.set_height(capsule.length());
    node.set_shape(&shape);
    let [from, to] = capsule.ends;
    let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
    (node, Affine3A::from_rotation_translation(turn, from.midpoint(to)))
}

pub fn add_shape(builder: &mut Builder, subject: &Subject, radius: f32) {
    let (radius, height) = (centimetres(radius), centimetres(subject.height));
    let mut shape: Gd<Shape3D> =
        if height >= radius * 2.0 { CapsuleShape3D::new_gd().upcast() } else { CylinderShape3D::new_gd().upcast() };
    shape.set("radius", &radius.to_variant());
    shape.set("height", &height.to_variant());
    let mut node = builder.add(CollisionShape3D::new_alloc(), "Shape", None);
    node.set_position(Vector3::UP * height / 2.0);
    node.set_shape(&shape);
}

/// Returns whether it got any.
fn add_hurtboxes(builder: &mut Builder, subject: &Subject) -> bool {
    let (rig, layer) = (subject.rig(), builder.body.get_collision_layer());
    let (parts, neutral) = (body_parts(rig, None, MOST_HURTBOXES), rig.neutral());
    for part in &parts {
        let (name, (shape, place)) = (&rig.bones[part.bone].name, capsule_shape(&part.capsule));
        let socket = builder.follow(&subject.model.targets[part.bone], &format!("{name}Zone"));
        let mut hurtbox = builder.add(CombatHurtbox::new_alloc(), "Hurtbox", Some(&socket));
        hurtbox.set_transform((neutral[part.bone].inverse() * place).engine());
        hurtbox.set_collision_layer(layer);
        hurtbox.set_collision_mask(0);
        hurtbox.set_monitoring(false);
        builder.add(shape, "Shape", Some(&hurtbox.upcast()));
    }
    !parts.is_empty()
}

fn multiply(node: &mut Gd<Node>, property: &str, factor: f32) {
    let usual: f32 = node.get(property).try_to().unwrap_or_default();
    node.set(property, &centimetres(usual * factor).to_variant());
}

pub fn set_up(builder: &mut Builder, subject: &Subject, role: FighterRole, has_guard_clip: bool) {
    let has_hurtboxes = subject.figure().is_err() && add_hurtboxes(builder, subject);
    let own: &[&str] = if role == FighterRole::Enemy {
        &["CombatBrain"]
    } else {
        &["LockOnComponent", "CombatCamera", "CombatPlayerInput"]
    };
    let classes = ["CombatVitals", "CombatGuard", "CombatTrail", "CombatFeedback"].iter().chain(own);
    let parts: Vec<Gd<Node>> = classes.filter_map(|class| builder.add_class(class)).collect();
    for mut part in parts.into_iter().chain([builder.body.clone().upcast()]) {
        let class = part.get_class().to_string();
        let lengths = LENGTHS.iter().filter(|it| it.0 == class).flat_map(|it| it.1);
        // A small fighter still has to see as far, and to climb the level's stairs.
        let shrinks = |name: &str| {
            !["chase_distance", "flee_distance", "max_distance", "step_offset", "floor_snap_length"].contains(&name)
        };
        lengths
            .filter(|name| subject.scale() > 1.0 || shrinks(name))
            .for_each(|name| multiply(&mut part, name, subject.scale()));
        match class.as_str() {
            "CombatVitals" => {
                part.set("team", &(1 + i32::from(role == FighterRole::Enemy)).to_variant());
                part.set("hurtboxes_only", &has_hurtboxes.to_variant());
            }
            "CombatGuard" if role == FighterRole::Enemy && !has_guard_clip && subject.figure().is_err() => part.free(),
            "CombatCamera" if role == FighterRole::FirstPerson => {
                part.set("mode", &CombatCamera::MODE_FIRST_PERSON.to_variant());
                part.set("pitch", &0.0.to_variant());
                part.set("height", &centimetres(subject.height * EYES).to_variant());
            }
            // As the ready player's, which sees more of a near target than the class's defaults do.
            "CombatCamera" => {
                part.set("shoulder_offset", &centimetres(subject.scale()).to_variant());
                part.set("pitch", &(-0.38).to_variant());
            }
            _ => {}
        }
    }
}

/// Names its clips, and sets its speeds near to those at which they keep their feet still.
pub fn set_clips(builder: &mut Builder, subject: &Subject, clips: &Clips, style: Option<&Style>) {
    let mut body = builder.body.clone().upcast::<Node>();
    let clip_of = |role: &str| clips.roles.get(role).map(|clip| &clips.all[*clip]);
    let speed_of = |role: &str| {
        let measured = Some(clip_of(role)?.facts).filter(|it| it.heading(subject.size() * 0.1).is_some());
        let of_library = |style: &Style| {
            Some(style.get(&format!("clip_speed_{role}")).try_to::<f32>().ok()? * style.stride(subject))
        };
        style.filter(|_| clips.is_borrowed(role)).map_or(measured.map(|it| it.velocity.length()), of_library)
    };
    for (role, clip) in &clips.roles {
        body.set(&format!("{role}_animation"), &StringName::from(&clips.all[*clip].key).to_variant());
    }
    for role in ["run", "walk", "sprint", "walk_back", "strafe_left", "strafe_right"] {
        body.set(&format!("clip_speed_{role}"), &centimetres(speed_of(role).unwrap_or_default()).to_variant());
    }
    // Larger things take their strides more slowly.
    let pace = subject.scale().sqrt();
    let near = |usual: f32, own: Option<f32>, most: f32| {
        own.map_or(usual * pace, |own| (usual * pace).min(own * most).max(own * 0.65))
    };
    let run = if clip_of("run").is_some() { near(4.5, speed_of("run"), 1.7) } else { near(3.0, speed_of("walk"), 2.5) };
    let sprint = near(6.8, speed_of("sprint"), 1.7).min(run * 1.5).max(run * 1.15);
    let strafe = near(1.8, speed_of("strafe_left").or(speed_of("walk")), 1.8).min(run);
    for (name, speed) in [("run_speed", run), ("sprint_speed", sprint), ("strafe_speed", strafe)] {
        body.set(name, &centimetres(speed).to_variant());
    }
    if let Some(style) = style {
        let roll = ["dodge_distance", "dodge_duration"].into_iter().filter(|_| clips.is_borrowed("dodge"));
        roll.chain(["gravity_scale"]).for_each(|name| body.set(name, &style.get(name)));
        clips.is_borrowed("dodge").then(|| multiply(&mut body, "dodge_distance", style.stride(subject)));
    }
}
