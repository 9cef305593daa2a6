//! What a model comes holding.

use glam::Vec3;
use godot::classes::MeshInstance3D;
use godot::prelude::*;
use melee_core::authoring::humanoid::{Joint, Mapping, Part, Side};
use melee_core::authoring::model::{Rig, names};
use melee_core::geometry::Bounds;

use super::reading::{Model, Prop};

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
    pub fn take(model: &mut Model, mapping: &Mapping, size: f32, hand: Option<Side>) -> Self {
        let pose = model.rig.neutral();
        let is_long = |bone: usize, points: &[Vec3]| {
            let bounds = Bounds::around(points.iter().map(|point| pose[bone].transform_point3(*point)));
            bounds.half_size().max_element() * 2.0 > size * HELD
        };
        let forearm = |side| mapping.joints[&Joint::Limb(side, Part::LowerArm)];
        let mut props = Side::BOTH.map(|side| {
            let (rig, forearm) = (&model.rig, forearm(side));
            let is_held = |prop: &mut Prop| {
                let is_meant = names::is_socket(&rig.bones[prop.bone].name);
                prop.bone != forearm && rig.holds(forearm, prop.bone) && (is_meant || is_long(prop.bone, &prop.points))
            };
            Vec::from_iter(model.props.extract_if(.., is_held))
        });
        let (has_shield, mut spares) = (props[Side::Left as usize].iter().any(is_shield), Vec::new());
        let mut put_away = |props: &mut Vec<Prop>, shields: bool| {
            spares.extend(props.extract_if(.., |it| is_shield(it) == shields).map(|it| it.mesh));
        };
        hand.inspect(|hand| put_away(&mut props[*hand as usize], true));
        let mut skinned = Side::BOTH.map(|side| {
            props[side as usize].is_empty().then(|| take_skinned(&mut model.rig, forearm(side), is_long)).flatten()
        });
        let is_bare = |side: Side| props[side as usize].is_empty() && skinned[side as usize].is_none();
        if let Some(hand) = hand.filter(|hand| *hand == Side::Left || is_bare(*hand)) {
            put_away(&mut props[hand.other() as usize], false);
        }
        let held = Side::BOTH.map(|side| {
            let mut props = std::mem::take(&mut props[side as usize]);
            props.sort_by_key(|prop| is_shield(prop) == (side == hand.unwrap_or(Side::Right)));
            let mut props = props.into_iter();
            let Some(kept) = props.next() else { return skinned[side as usize].take() };
            spares.extend(props.filter(|it| it.mesh.get_parent() == kept.mesh.get_parent()).map(|it| it.mesh));
            Some(Held { name: kept.mesh.get_name().to_string(), bone: kept.bone, points: kept.points })
        });
        let is_skinned_shield = held[Side::Left as usize].as_ref().is_some_and(|it| names::is_shield(&it.name));
        Self { held, spares, has_shield: has_shield || is_skinned_shield }
    }
}

/// What is part of the body's own mesh, on a bone for it below a forearm.
fn take_skinned(rig: &mut Rig, forearm: usize, is_long: impl Fn(usize, &[Vec3]) -> bool) -> Option<Held> {
    let bone = rig
        .subtree(forearm)
        .find(|bone| names::is_socket(&rig.bones[*bone].name) && is_long(*bone, &rig.bones[*bone].skin))?;
    Some(Held { name: rig.bones[bone].name.clone(), bone, points: std::mem::take(&mut rig.bones[bone].skin) })
}
