//! A model that has been stood up in a fighter's space: what it is, how large, and what it holds.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Humanoid, Mapping, Part};
use melee_core::authoring::model::{Blade, Capsule, HUMAN_HEIGHT, ModelRig, facing_of_creature, names};
use melee_core::geometry::Bounds;

use super::Report;
use super::hands::{Hands, Held};
use super::nodes::Builder;
use super::reading::SourceModel;
use crate::glue::{ToEngine, ToGlam};

/// Metres between which a model's size is taken to be meant.
const SIZES: std::ops::Range<f32> = 0.3..10.0;

pub struct Subject {
    pub model: SourceModel,
    /// Or else why it is no humanoid.
    figure: Result<Humanoid, String>,
    /// As far as they were found.
    pub joints: BTreeMap<BodyJoint, usize>,
    pub held: [Option<Held>; 2],
    /// What is to be hidden, since some models come holding a whole armoury.
    spares: Vec<Gd<MeshInstance3D>>,
    pub has_shield: bool,
    /// The bone in its middle.
    pub centre: usize,
    pub bounds: Bounds,
    pub height: f32,
    notes: Vec<String>,
}

impl Subject {
    pub fn of(root: &Gd<Node3D>) -> Result<Self, String> {
        Self::as_chosen(root, &BTreeMap::new(), None)
    }

    /// With the bones and the weapon's `hand` that a user has chosen.
    pub fn as_chosen(
        root: &Gd<Node3D>,
        chosen: &BTreeMap<BodyJoint, String>,
        hand: Option<BodySide>,
    ) -> Result<Self, String> {
        let mut model = SourceModel::read(root);
        let find = |name: &String| {
            model.rig.find(name).ok_or_else(|| format!("It has no bone named \"{name}\". Choose one of its own."))
        };
        let chosen = chosen.iter().map(|(joint, name)| Ok((*joint, find(name)?))).collect::<Result<_, String>>()?;
        let mut dressed = model.rig.clone();
        model.props.iter().for_each(|prop| dressed.cover(prop.bone, prop.points.iter().copied()));
        let mapping = Mapping::of(&dressed, &chosen);
        let joints = mapping.as_ref().map_or_else(|it| it.joints.clone(), |it| it.joints.clone());
        let size = dressed.bounds(&dressed.neutral()).half_size().max_element() * 2.0;
        let Hands { held, spares, has_shield } =
            mapping.as_ref().map(|mapping| Hands::take(&mut model, mapping, size, hand)).unwrap_or_default();
        std::mem::take(&mut model.props).into_iter().for_each(|prop| model.rig.cover(prop.bone, prop.points));
        let facing = || facing_of_creature(&model.rig).unwrap_or(Vec3::Z);
        let turn = mapping.as_ref().map_or_else(|_| Quat::from_rotation_y(facing().x.atan2(-facing().z)), |it| it.turn);
        let mut notes = Vec::from_iter(stand(&mut model.rig, turn, mapping.is_ok())?);
        let (neutral, rig) = (model.rig.neutral(), &model.rig);
        let bounds = rig.bounds(&neutral);
        let holds_most = |bone: &usize| {
            rig.subtree(*bone).filter(|it| rig.has_skin(*it)).count() * 2
                > (0..rig.bones.len()).filter(|it| rig.has_skin(*it)).count()
        };
        let trunk = || {
            (0..rig.bones.len())
                .filter(holds_most)
                .find(|bone| rig.has_skin(*bone))
                .or((0..rig.bones.len()).rfind(holds_most))
        };
        let centre = mapping.as_ref().ok().map(|it| it.joints[&BodyJoint::HIPS]).or_else(trunk).unwrap_or_default();
        let kind = match &mapping {
            Ok(mapping) if mapping.is_named => "a humanoid",
            Ok(_) => "a humanoid, going by its shape,",
            Err(_)
                if joints.contains_key(&BodyJoint::Limb(BodySide::Right, Part::UpperArm))
                    && bounds.max.y > bounds.half_size().z * 2.0 =>
            {
                "a figure that the move library does not fit,"
            }
            Err(_) => "a creature",
        };
        notes.insert(0, format!("It is {kind} {:.2} m tall.", bounds.max.y));
        let figure = mapping.map(|it| Humanoid::new(rig.clone(), it)).map_err(|it| match it.missing {
            Some(joint) => format!("No bone was found for its {joint}, so the move library does not fit it. Choose that bone, or name it \"{joint}\" in the model."),
            None => "It does not stand on two legs, so the move library does not fit it. If it should, choose the bones of its arms and legs.".into(),
        });
        Ok(Self { model, figure, joints, held, spares, has_shield, centre, bounds, height: bounds.max.y, notes })
    }

    /// A bone that was chosen for one joint may be another's already.
    pub fn check_joints(&self) -> Result<(), String> {
        let mut taken = BTreeMap::new();
        for (joint, bone) in BodyJoint::main().filter_map(|joint| Some((joint, *self.joints.get(&joint)?))) {
            if let Some(other) = taken.insert(bone, joint) {
                let name = &self.model.rig.bones[bone].name;
                return Err(format!("\"{name}\" is both its {other} and its {joint}. Choose another bone for one."));
            }
        }
        Ok(())
    }

    pub fn figure(&self) -> Result<&Humanoid, &str> {
        self.figure.as_ref().map_err(String::as_str)
    }

    pub fn rig(&self) -> &ModelRig {
        self.figure.as_ref().map_or(&self.model.rig, |figure| &figure.rig)
    }

    /// Metres: a humanoid's height, and about as much for a creature of the same bulk.
    pub fn size(&self) -> f32 {
        if self.figure.is_ok() { self.height } else { self.height.max(self.bounds.half_size().max_element() * 1.5) }
    }

    /// How many times as large it is as the library's mannequin.
    pub fn scale(&self) -> f32 {
        self.size() / HUMAN_HEIGHT
    }

    /// The blade along what a hand holds.
    pub fn held_blade(&self, side: BodySide) -> Option<Blade> {
        let (figure, held) = (self.figure().ok()?, self.held[side as usize].as_ref()?);
        let frame = figure.neutral[held.bone];
        let capsule = Capsule::round(&Vec::from_iter(held.points.iter().map(|point| frame.transform_point3(*point))))?;
        let in_palm = held.bone == figure.joints[&BodyJoint::Limb(side, Part::Hand)];
        let blade =
            Blade::along(held.bone, capsule, if in_palm { figure.grip(side, 0.0) } else { frame }.translation.into());
        let tip = blade.ends[1] + Vec3::Y * capsule.radius;
        let radius = (capsule.radius * 0.5).min(tip.y * 0.15).max(0.03 * self.scale());
        Some(if names::is_shield(&held.name) { blade } else { Blade { ends: [tip * 0.12, tip], radius, ..blade } })
    }

    /// Has the library's clips swing the model's own weapon where they would swing theirs.
    pub fn follow_held_weapon(&mut self, hand: BodySide) {
        if let Some((blade, figure)) = self.held_blade(hand).zip(self.figure.as_mut().ok()) {
            figure.hold(hand, blade.grip.y_axis.into());
        }
    }

    /// Puts the model where it was measured.
    pub fn settle(&self, builder: &mut Builder, report: &mut Report) {
        let place = self.model.rig.frame * builder.model.get_transform().glam();
        builder.model.set_transform(place.engine());
        for mut mesh in self.spares.iter().cloned() {
            builder.open_to(&mesh.clone().upcast());
            mesh.set_visible(false);
        }
        report.guessed.splice(0..0, self.notes.iter().cloned());
    }
}

/// Turns a rig, and puts it on the ground over the origin. Returns what it has to say if it was scaled too.
fn stand(rig: &mut ModelRig, turn: Quat, walks: bool) -> Result<Option<String>, String> {
    rig.frame = Affine3A::from_quat(turn);
    let bounds = rig.bounds(&rig.neutral());
    let size = bounds.half_size() * 2.0;
    if !(size.is_finite() && size.y > 0.0) {
        return Err("It has no mesh and no skeleton. Choose a rigged model.".into());
    }
    let scale = if SIZES.contains(&size.y) { 1.0 } else { HUMAN_HEIGHT / size.y };
    // What is nearly in place was put there on purpose, and a creature may hover.
    let is_off_ground = bounds.min.y < -size.y * 0.1 || bounds.min.y > size.y * if walks { 0.1 } else { 1.0 };
    let aside = Some(bounds.centre().with_y(0.0)).filter(|aside| aside.length() > size.max_element() * 0.4);
    let shift = aside.unwrap_or_default().with_y(if is_off_ground { bounds.min.y } else { 0.0 });
    rig.frame = Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(-shift) * rig.frame;
    Ok((scale != 1.0).then(|| format!("It was {:.2} m tall in its file.", size.y)))
}
