//! Gives a made fighter its weapon, and that its moves and hit windows.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::{BoneAttachment3D, Marker3D, MeshInstance3D};
use godot::prelude::*;
use melee_core::authoring::{names, suggest_aim};
use melee_core::geometry::Bounds;

use super::{FIGHT_LAYERS, HEIGHT, Maker, centimetres, instantiate};
use crate::animation::clip_length;
use crate::classes::{AttackTraceNotify, CombatMove, CombatMoveset, MeleeWeapon, mixer_of, sample_blade, suggest};
use crate::editor::measure::{Hand, own_bounds};
use crate::glue::ToEngine;

const SWORD: &str = "res://addons/melee_kit/models/sword.glb";

impl Maker {
    /// Shows the first of a hand's meshes that `suits`, since some models come holding a whole armoury.
    pub(super) fn keep_one(
        &mut self,
        held: &[Gd<MeshInstance3D>],
        suits: impl Fn(&str) -> bool,
    ) -> Option<Gd<MeshInstance3D>> {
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
    pub(super) fn arm(&mut self, hand: &Hand, armed: bool) -> Gd<MeleeWeapon> {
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
        settings.target_mask = FIGHT_LAYERS;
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

    pub(super) fn add_moves(&mut self, mut weapon: Gd<MeleeWeapon>, attacks: &[names::Attack]) {
        let mut moveset = CombatMoveset::new_gd();
        let mixer = mixer_of(&weapon.clone().upcast());
        for attack in attacks {
            let (clip, heavy) = (StringName::from(attack.clip), attack.input == "heavy");
            let spans = suggest(&weapon, &clip);
            let Some(&(_, end)) = spans.last() else {
                self.notes
                    .missing
                    .push(format!("The right hand does not strike in \"{}\", so it is left out.", attack.clip));
                continue;
            };
            let tips: Vec<Vec3> =
                sample_blade(&weapon, &clip, (spans[0].0, end), 100).iter().map(|[_, tip]| *tip).collect();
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
