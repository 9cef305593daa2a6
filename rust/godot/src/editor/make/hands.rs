//! What a model comes holding.

use glam::Vec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Mapping, Part};
use melee_core::authoring::model::{ModelRig, names};
use melee_core::geometry::Bounds;

use super::reading::{Prop, SourceModel};

/// The share of its height beyond which something on a hand is held, and no part of it.
const HELD: f32 = 0.2;

pub struct Held {
    pub name: String,
    pub bone: usize,
    /// In that bone's space.
    pub points: Vec<Vec3>,
}

#[derive(Default)]
pub struct Hands {
    pub held: [Option<Held>; 2],
    /// What is to be hidden, since some models come holding a whole armoury.
    pub spares: Vec<Gd<MeshInstance3D>>,
    /// It came with a shield on its left arm.
    pub has_shield: bool,
}

fn is_shield(prop: &Prop) -> bool {
    names::is_shield(&prop.mesh.get_name().to_string())
}

impl Hands {
    /// Takes what they hold out of the model's body. `size` is the whole model's. What would belie a chosen `hand` is
    /// put away: a shield in it, and a weapon that it is to take over from the other.
    pub fn take(model: &mut SourceModel, mapping: &Mapping, size: f32, hand: Option<BodySide>) -> Self {
        let pose = model.rig.neutral();
        let is_long = |bone: usize, points: &[Vec3]| {
            let bounds = Bounds::around(points.iter().map(|point| pose[bone].transform_point3(*point)));
            bounds.half_size().max_element() * 2.0 > size * HELD
        };
        let forearm = |side| mapping.joints[&BodyJoint::Limb(side, Part::LowerArm)];
        let mut props = BodySide::BOTH.map(|side| {
            let (rig, forearm) = (&model.rig, forearm(side));
            let is_held = |prop: &mut Prop| {
                let is_meant = names::is_socket(&rig.bones[prop.bone].name);
                prop.bone != forearm && rig.holds(forearm, prop.bone) && (is_meant || is_long(prop.bone, &prop.points))
            };
            Vec::from_iter(model.props.extract_if(.., is_held))
        });
        let (has_shield, mut spares) = (props[BodySide::Left as usize].iter().any(is_shield), Vec::new());
        let mut put_away = |props: &mut Vec<Prop>, shields: bool| {
            spares.extend(props.extract_if(.., |it| is_shield(it) == shields).map(|it| it.mesh));
        };
        hand.inspect(|hand| put_away(&mut props[*hand as usize], true));
        let mut skinned = BodySide::BOTH.map(|side| {
            props[side as usize].is_empty().then(|| take_skinned(&mut model.rig, forearm(side), is_long)).flatten()
        });
        let is_bare = |side: BodySide| props[side as usize].is_empty() && skinned[side as usize].is_none();
        if let Some(hand) = hand.filter(|hand| *hand == BodySide::Left || is_bare(*hand)) {
            put_away(&mut props[hand.other() as usize], false);
        }
        let held = BodySide::BOTH.map(|side| {
            let mut props = std::mem::take(&mut props[side as usize]);
            props.sort_by_key(|prop| is_shield(prop) == (side == hand.unwrap_or(BodySide::Right)));
            let mut props = props.into_iter();
            let Some(kept) = props.next() else { return skinned[side as usize].take() };
            spares.extend(props.filter(|it| it.mesh.get_parent() == kept.mesh.get_parent()).map(|it| it.mesh));
            Some(Held { name: kept.mesh.get_name().to_string(), bone: kept.bone, points: kept.points })
        });
        let is_skinned_shield = held[BodySide::Left as usize].as_ref().is_some_and(|it| names::is_shield(&it.name));
        Self { held, spares, has_shield: has_shield || is_skinned_shield }
    }
}

/// What is part of the body's own mesh, on a bone for it below a forearm.
fn take_skinned(rig: &mut ModelRig, forearm: usize, is_long: impl Fn(usize, &[Vec3]) -> bool) -> Option<Held> {
    let bone = rig
        .subtree(forearm)
        .find(|bone| names::is_socket(&rig.bones[*bone].name) && is_long(*bone, &rig.bones[*bone].skin))?;
    Some(Held { name: rig.bones[bone].name.clone(), bone, points: std::mem::take(&mut rig.bones[bone].skin) })
}
