//! Builds a fighter around an imported model, and notes what it guessed.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use godot::classes::{
    BoneAttachment3D, CapsuleShape3D, ClassDb, CollisionShape3D, Engine, Marker3D, MeshInstance3D,
    packed_scene::GenEditState,
};
use godot::prelude::*;
use melee_core::authoring::{names, suggest_aim};
use melee_core::geometry::Bounds;

use super::measure::{Hand, Model, own_bounds};
use super::scene;
use crate::animation::{clip_length, root_travel};
use crate::combo::{CombatMove, CombatMoveset};
use crate::movement::CombatCharacterBody;
use crate::support::{ToEngine, ToGlam};
use crate::trace::{AttackTraceNotify, MeleeWeapon};

const SWORD: &str = "res://addons/melee_kit/models/sword.glb";
/// The height, in metres, that the default speeds and the sword suit.
const HEIGHT: f32 = 1.8;

#[derive(Default)]
pub struct Notes {
    pub guessed: Vec<String>,
    pub missing: Vec<String>,
}

struct Maker {
    body: Gd<CombatCharacterBody>,
    model: Model,
    height: f32,
    notes: Notes,
}

pub fn make_fighter(model: Option<Gd<PackedScene>>, enemy: bool) -> (Option<Gd<CombatCharacterBody>>, Notes) {
    let Some(mut root) = model.and_then(|model| instantiate(&model)) else {
        let missing = vec!["The model is not a 3D scene. Choose an imported .glb, .gltf, .fbx or .blend.".into()];
        return (None, Notes { missing, ..Notes::default() });
    };
    let mut body = CombatCharacterBody::new_alloc();
    body.set_name(if enemy { "Enemy" } else { "Player" });
    root.set_name("Model");
    let mut maker = Maker { body, model: Model::new(&root), height: HEIGHT, notes: Notes::default() };
    maker.add(&root, None);
    let (right, left) = (maker.model.hand(true), maker.model.hand(false));
    maker.stand(right.as_ref(), left.as_ref());
    let clips = scene::clips_of(&maker.body.clone().upcast());
    maker.match_clips(&clips);
    let (attacks, armed) = names::match_attacks(&clips);
    if let Some(left) = &left {
        maker.keep_one(&left.held, names::is_shield);
    }
    match right {
        Some(hand) => {
            let weapon = maker.arm(&hand, armed);
            maker.add_moves(weapon, &attacks);
        }
        None => maker.notes.missing.push(
            "No right hand was found. Put a MeleeWeapon under a BoneAttachment3D on the bone that strikes.".into(),
        ),
    }
    let own: &[&str] = if enemy { &["CombatBrain"] } else { &["LockOnComponent", "CombatCamera", "CombatPlayerInput"] };
    for class in ["CombatVitals", "CombatGuard", "CombatFeedback"].iter().chain(own) {
        let Some(mut part) = maker.add_class(class, None) else { continue };
        match *class {
            "CombatVitals" => part.set("team", &(1 + i32::from(enemy)).to_variant()),
            "CombatCamera" => {
                for name in ["height", "distance", "shoulder_offset"] {
                    let usual: f32 = part.get(name).try_to().unwrap_or_default();
                    part.set(name, &centimetres(usual * maker.height / HEIGHT).to_variant());
                }
            }
            _ => {}
        }
    }
    (Some(maker.body), maker.notes)
}

fn instantiate(scene: &Gd<PackedScene>) -> Option<Gd<Node3D>> {
    // In the editor an instance remembers its scene's values, so that only changes to them are saved.
    let state = if Engine::singleton().is_editor_hint() { GenEditState::INSTANCE } else { GenEditState::DISABLED };
    let node = scene.can_instantiate().then(|| scene.instantiate_ex().edit_state(state).done())??;
    node.try_cast().map_err(Gd::free).ok()
}

impl Maker {
    fn add<T: Inherits<Node>>(&mut self, node: &Gd<T>, parent: Option<Gd<Node>>) {
        let mut node = node.clone().upcast::<Node>();
        parent.unwrap_or_else(|| self.body.clone().upcast()).add_child_ex(&node).force_readable_name(true).done();
        node.set_owner(&self.body);
    }

    fn add_class(&mut self, class: &str, parent: Option<Gd<Node>>) -> Option<Gd<Node>> {
        let mut node = ClassDb::singleton().instantiate(class).try_to::<Gd<Node>>().ok()?;
        node.set_name(class.trim_start_matches("Combat").trim_end_matches("Component"));
        self.add(&node, parent);
        Some(node)
    }

    /// What is changed or added inside the model is saved only if its children are editable.
    fn open_model(&mut self) {
        let root = self.model.root.clone();
        self.body.set_editable_instance(&root, true);
    }

    /// Turns the model to face -Z, stands it on the origin and fits a capsule to it.
    fn stand(&mut self, right: Option<&Hand>, left: Option<&Hand>) {
        let across = right
            .zip(left)
            .map(|(right, left)| self.model.frame_of(right).translation - self.model.frame_of(left).translation);
        let front = across.and_then(|across| Vec3::Y.cross(across.into()).try_normalize());
        let turns = ((-front.unwrap_or(Vec3::Z).x).atan2(-front.unwrap_or(Vec3::Z).z) / FRAC_PI_2).round();
        match front {
            Some(_) => self.notes.guessed.push(format!(
                "By its hands, the model faces {}.",
                ["-Z", "-X", "+Z", "+X"][(turns as i32).rem_euclid(4) as usize]
            )),
            None => self.notes.missing.push(
                "Its facing was not found, so it is taken to be +Z. If it walks backward, turn the Model node round."
                    .into(),
            ),
        }
        let mut place = Affine3A::from_rotation_y(-turns * FRAC_PI_2);
        let hands: Vec<&Hand> = right.into_iter().chain(left).collect();
        let mut radius = 0.35;
        if let Some(bounds) = self.model.bounds(&hands).map(|bounds| bounds.transformed(&place)) {
            let size = bounds.half_size() * 2.0;
            let scale = if (0.3..10.0).contains(&size.y) { 1.0 } else { HEIGHT / size.y };
            if scale != 1.0 {
                self.notes.guessed.push(format!("It was {:.2} m tall, so it is scaled to {HEIGHT} m.", size.y));
            }
            // Feet that are nearly on the ground were put there on purpose.
            let lift = if bounds.min.y.abs() > size.y * 0.1 { -bounds.min.y } else { 0.0 };
            place = Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(Vec3::Y * lift) * place;
            self.height = (bounds.max.y + lift) * scale;
            // Its width may be that of outstretched arms.
            radius = (size.z * scale / 2.0).clamp(self.height * 0.18, self.height * 0.25);
        } else {
            self.notes.missing.push("It has no mesh to measure. Size the capsule yourself.".into());
        }
        let transform = place * self.model.root.get_transform().glam();
        self.model.root.set_transform(transform.engine());
        let mut capsule = CapsuleShape3D::new_gd();
        capsule.set_radius(centimetres(radius));
        capsule.set_height(centimetres(self.height));
        let mut shape = CollisionShape3D::new_alloc();
        shape.set_name("Shape");
        shape.set_position(Vector3::UP * capsule.get_height() / 2.0);
        shape.set_shape(&capsule);
        self.add(&shape, None);
        self.notes.guessed.push(format!("Its capsule is {:.2} m tall and {radius:.2} m in radius.", self.height));
    }

    fn match_clips(&mut self, clips: &[String]) {
        let Some(mixer) = scene::mixer_of(&self.body.clone().upcast()) else {
            return self.notes.missing.push("It has no AnimationPlayer. Export the model with its clips.".into());
        };
        let mut absent = Vec::new();
        for (role, clip) in names::match_clips(clips) {
            match clip {
                Some(clip) => {
                    self.body.set(&format!("{role}_animation"), &StringName::from(clip).to_variant());
                    self.notes.guessed.push(format!("{}: \"{clip}\".", GString::from(role).capitalize()));
                }
                None => absent.push(role.replace('_', " ")),
            }
        }
        if !absent.is_empty() {
            self.notes.missing.push(format!(
                "No clip was found for: {}. Others stand in for them; choose your own on the body.",
                absent.join(", ")
            ));
        }
        let run = self.body.bind().run_animation.clone();
        if root_travel(&mixer, &run).is_some_and(|travel| travel > 0.3) {
            self.body.bind_mut().use_root_motion = true;
            self.notes.guessed.push("Its clips travel, so root motion is on.".into());
        }
    }

    /// Shows the first of a hand's meshes that `suits`, since some models come holding a whole armoury.
    fn keep_one(&mut self, held: &[Gd<MeshInstance3D>], suits: impl Fn(&str) -> bool) -> Option<Gd<MeshInstance3D>> {
        let kept = held.iter().find(|mesh| suits(&mesh.get_name().to_string())).or(held.first())?.clone();
        let others: Vec<_> =
            held.iter().filter(|mesh| **mesh != kept && mesh.get_parent() == kept.get_parent()).collect();
        if !others.is_empty() {
            self.open_model();
            others.into_iter().for_each(|mesh| mesh.clone().set_visible(false));
            self.notes.guessed.push(format!("Of what one hand holds, only \"{}\" is shown.", kept.get_name()));
        }
        Some(kept)
    }

    /// Adds a weapon whose +Y runs along the blade, in world metres.
    fn arm(&mut self, hand: &Hand, armed: bool) -> Gd<MeleeWeapon> {
        let frame = self.model.frame_of(hand);
        let size = self.height / HEIGHT;
        let limb = hand.node.clone().try_cast::<MeshInstance3D>().ok();
        let mesh = self.keep_one(&hand.held, |name| !names::is_shield(name));
        let along = |direction: Vec3, from: f32, to: f32, radius: f32| {
            (Vec3::from(frame.translation), direction, from * size, to * size, radius * size)
        };
        let bone_axis = frame.transform_vector3(Vec3::Y).normalize_or(Vec3::Y);
        let sword = (armed && mesh.is_none() && limb.is_none())
            .then(|| try_load::<PackedScene>(SWORD).ok())
            .flatten()
            .and_then(|scene| instantiate(&scene));
        let (origin, direction, base, tip, radius) = if let Some(mesh) = mesh.or(limb) {
            self.notes.guessed.push(format!("The blade is fitted to \"{}\", on \"{}\".", mesh.get_name(), hand.name));
            fit(own_bounds(&mesh), self.model.frame(&mesh.upcast()), frame.translation.into())
        } else if sword.is_some() {
            self.notes.guessed.push(format!(
                "\"{}\" held nothing, so it was given a sword. Turn the Weapon node if the grip is wrong.",
                hand.name
            ));
            let across = self
                .model
                .knuckle_line()
                .or(Some(frame.transform_vector3(Vec3::Z).normalize_or(Vec3::Z)))
                .filter(|_| !hand.is_socket);
            let (wrist, direction, base, tip, radius) = along(across.unwrap_or(bone_axis), 0.1, 1.0, 0.03);
            (wrist + bone_axis * if hand.is_socket { 0.0 } else { 0.09 * size }, direction, base, tip, radius)
        } else {
            self.notes.guessed.push(format!("It strikes with the fist on \"{}\".", hand.name));
            along(bone_axis, 0.0, 0.12, 0.1)
        };

        let socket = self.socket(hand);
        let mut weapon = MeleeWeapon::new_alloc();
        weapon.set_name("Weapon");
        // The edge, the weapon's Z, leads where the knuckles do.
        let upright = Quat::from_rotation_arc(Vec3::Y, direction);
        let edge = bone_axis
            .reject_from_normalized(direction)
            .try_normalize()
            .filter(|_| direction.dot(bone_axis).abs() < 0.7);
        let edge = edge
            .or_else(|| frame.transform_vector3(Vec3::Z).reject_from_normalized(direction).try_normalize())
            .unwrap_or(upright * Vec3::Z);
        let place = Affine3A::from_cols(direction.cross(edge).into(), direction.into(), edge.into(), origin.into());
        weapon.set_transform((frame.inverse() * place).engine());
        self.add(&weapon, Some(socket));
        let [base, tip] = [("Base", base), ("Tip", tip)].map(|(name, distance)| {
            let mut marker = Marker3D::new_alloc();
            marker.set_name(name);
            marker.set_position(Vector3::UP * centimetres(distance));
            self.add(&marker, Some(weapon.clone().upcast()));
            marker.upcast::<Node3D>()
        });
        if let Some(mut sword) = sword {
            sword.set_name("Sword");
            sword.set_scale(Vector3::splat(size));
            self.add(&sword, Some(weapon.clone().upcast()));
        }
        self.add_class("CombatTrail", Some(weapon.clone().upcast()));
        let mut settings = weapon.bind_mut();
        (settings.blade_base, settings.blade_tip, settings.blade_radius) =
            ((&base).into(), (&tip).into(), centimetres(radius));
        drop(settings);
        weapon
    }

    /// A node that follows the hand. On a skeleton it lies outside the model, which can so be reimported.
    fn socket(&mut self, hand: &Hand) -> Gd<Node> {
        if hand.bone.is_none() {
            self.open_model();
            return hand.node.clone().upcast();
        }
        let mut socket = BoneAttachment3D::new_alloc();
        socket.set_name("Hand");
        self.add(&socket, None);
        let path = socket.get_path_to(&hand.node);
        socket.set_use_external_skeleton(true);
        socket.set_external_skeleton(&path);
        socket.set_bone_name(&hand.name);
        socket.upcast()
    }

    fn add_moves(&mut self, mut weapon: Gd<MeleeWeapon>, attacks: &[names::Attack]) {
        let mut moveset = CombatMoveset::new_gd();
        let mixer = scene::mixer_of(&weapon.clone().upcast());
        for attack in attacks {
            let (clip, heavy) = (StringName::from(attack.clip), attack.input == "heavy");
            let spans = scene::suggest(&weapon, &clip);
            let Some(&(_, end)) = spans.last() else {
                self.notes
                    .missing
                    .push(format!("The right hand does not strike in \"{}\", so it is left out.", attack.clip));
                continue;
            };
            let tips: Vec<Vec3> =
                scene::sample_blade(&weapon, &clip, (spans[0].0, end), 100).iter().map(|[_, tip]| *tip).collect();
            let (gap, offset) = suggest_aim(&tips, self.height * 0.4);
            for (start, end) in spans {
                let mut window = AttackTraceNotify::new_alloc();
                window.set_name(&GString::from(attack.clip).validate_node_name().to_string());
                let mut settings = window.bind_mut();
                (settings.animation, settings.start_time, settings.end_time) = (clip.clone(), start, end);
                (settings.damage, settings.knockback) = (if heavy { 35.0 } else { 15.0 }, 2.0);
                drop(settings);
                self.add(&window, Some(weapon.clone().upcast()));
                self.notes.guessed.push(format!(
                    "\"{}\" is a {} attack that hits from {start:.2} s to {end:.2} s.",
                    attack.clip, attack.input
                ));
            }
            let mut it = CombatMove::new_gd();
            let mut settings = it.bind_mut();
            let length = mixer.as_ref().and_then(|mixer| clip_length(mixer, &clip)).unwrap_or(end);
            (settings.animation, settings.input, settings.situation) =
                (clip, attack.input.into(), attack.situation as i32);
            settings.attack_duration = (end + 0.1).min(length);
            (settings.stamina_cost, settings.recovery_lock_time) = if heavy { (25.0, 0.25) } else { (8.0, 0.0) };
            (settings.lunge_distance, settings.lunge_gap) = (centimetres(self.height * 0.7), centimetres(gap));
            settings.aim_offset_degrees = offset.to_degrees().round();
            drop(settings);
            moveset.bind_mut().moves.push(&it);
        }
        if moveset.bind().moves.is_empty() {
            self.notes
                .missing
                .push("No attack clip was found. Add a move to the weapon's moveset, and a window for it.".into());
        }
        weapon.bind_mut().moveset = Some(moveset);
    }
}

/// The line along a mesh's longest side, away from the hand: its origin, its direction, where the
/// blade starts and ends on it, and the blade's radius.
fn fit(bounds: Bounds, frame: Affine3A, hand: Vec3) -> (Vec3, Vec3, f32, f32, f32) {
    let mut sides = [0, 1, 2].map(|axis| frame.transform_vector3(Vec3::AXES[axis] * bounds.half_size()));
    sides.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let (centre, axis) = (frame.transform_point3(bounds.centre()), sides[2].normalize_or(Vec3::Y));
    let direction = if (centre - hand).dot(axis) < 0.0 { -axis } else { axis };
    let middle = (centre - hand).dot(direction);
    let tip = middle + sides[2].length();
    (centre - direction * middle, direction, tip * 0.12, tip, sides[0].length().clamp(0.02, tip.max(0.1) * 0.2))
}

fn centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0
}
