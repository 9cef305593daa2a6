//! Builds a fighter around an imported model, and notes what it guessed.

mod arm;

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};
use godot::classes::{CapsuleShape3D, ClassDb, CollisionShape3D, Engine, packed_scene::GenEditState};
use godot::prelude::*;
use melee_core::authoring::names;

use super::measure::{Hand, MeasuredModel};
use crate::animation::root_travel;
use crate::classes::{CombatCharacterBody, clips_of, mixer_of};
use crate::glue::{ToEngine, ToGlam};

/// The height, in metres, that the default speeds and the sword suit.
const HEIGHT: f32 = 1.8;
/// The ready scenes' physics layers. A made fighter is on the first as well, where a new weapon looks for targets.
const DEFAULT_LAYER: u32 = 1;
const PLAYER_LAYER: u32 = 2;
const ENEMY_LAYER: u32 = 4;
const FIGHT_LAYERS: u32 = DEFAULT_LAYER | PLAYER_LAYER | ENEMY_LAYER;

#[derive(Default)]
pub struct Notes {
    pub guessed: Vec<String>,
    pub missing: Vec<String>,
}

struct Maker {
    body: Gd<CombatCharacterBody>,
    model: MeasuredModel,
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
    body.set_collision_layer(DEFAULT_LAYER | if enemy { ENEMY_LAYER } else { PLAYER_LAYER });
    body.set_collision_mask(FIGHT_LAYERS);
    root.set_name("Model");
    let mut maker = Maker { body, model: MeasuredModel::new(&root), height: HEIGHT, notes: Notes::default() };
    maker.add(&root, None);
    let (right, left) = (maker.model.hand(true), maker.model.hand(false));
    maker.stand(right.as_ref(), left.as_ref());
    let clips = clips_of(&maker.body.clone().upcast());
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
                "Its facing was not found, so it is taken to be +Z. If it walks backward, turn the MeasuredModel node round."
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
        let Some(mixer) = mixer_of(&self.body.clone().upcast()) else {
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
}

fn centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0
}
