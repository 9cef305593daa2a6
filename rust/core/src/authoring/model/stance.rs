//! Which way up a model is, and which way it faces.

use glam::{Mat3, Quat, Vec3};

use super::ModelRig;
use crate::authoring::words::{LEFT, RIGHT};

/// The height, in metres, that the default speeds and the library suit.
pub const HUMAN_HEIGHT: f32 = 1.8;

/// The axis, or its opposite, that is nearest to a direction.
pub(in crate::authoring) fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = Vec3::AXES[direction.abs().max_position()];
    if axis.dot(direction) < 0.0 { -axis } else { axis }
}

/// The nearest rotation that takes axes to axes.
pub fn square(rotation: Quat) -> Quat {
    let up = nearest_axis(rotation * Vec3::Y);
    let right = nearest_axis((rotation * Vec3::X).reject_from_normalized(up));
    if right.dot(up) == 0.0 { Quat::from_mat3(&Mat3::from_cols(right, up, right.cross(up))) } else { Quat::IDENTITY }
}

/// The level axis along which a model that is no humanoid looks: toward its head, or else by its bones' sides.
pub fn facing_of_creature(rig: &ModelRig) -> Option<Vec3> {
    let pose = rig.neutral();
    let bounds = rig.bounds(&pose);
    let centre_of = |group: &str| {
        let bones: Vec<usize> = (0..rig.bones.len()).filter(|bone| rig.words(*bone).has(group)).collect();
        let points = rig.points(&pose, bones);
        (!points.is_empty()).then(|| points.iter().sum::<Vec3>() / points.len() as f32)
    };
    let is_clear = |way: &Vec3| way.length() > bounds.half_size().max_element() * 0.15;
    let by_head = centre_of("head").map(|head| (head - bounds.centre()).with_y(0.0)).filter(is_clear);
    let by_sides = || Some(Vec3::Y.cross(centre_of(RIGHT)? - centre_of(LEFT)?)).filter(is_clear);
    by_head.or_else(by_sides).map(nearest_axis)
}
