//! Which point of a blend space weighs most. The engine does not say.

use glam::Vec2;
use godot::classes::animation_node_blend_space_2d::BlendMode;
use godot::classes::{AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D};
use godot::prelude::*;

pub fn heaviest_on_line(space: &AnimationNodeBlendSpace1D, at: f32) -> Option<i32> {
    nearest(space.get_blend_point_count(), |point| (space.get_blend_point_position(point) - at).abs())
}

pub fn heaviest_on_plane(space: Gd<AnimationNodeBlendSpace2D>, at: Vector2) -> Option<i32> {
    let at = Vec2::new(at.x, at.y);
    let count = if space.get_blend_mode() == BlendMode::INTERPOLATED { space.get_triangle_count() } else { 0 };
    let mut triangles = (0..count).map(|triangle| [0, 1, 2].map(|corner| space.get_triangle_point(triangle, corner)));
    let position = |point| Vec2::from(space.get_blend_point_position(point).to_tuple());
    let within = triangles.find_map(|corners| {
        let [a, b, c] = corners.map(|corner| position(corner) - at);
        let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        let weights = areas.map(|area| area / areas.iter().sum::<f32>());
        let heaviest = nearest(3, |corner| -weights[corner as usize])?;
        weights.iter().all(|weight| *weight >= 0.0).then(|| corners[heaviest as usize])
    });
    within.or_else(|| nearest(space.get_blend_point_count(), |point| position(point).distance(at)))
}

fn nearest(count: i32, distance: impl Fn(i32) -> f32) -> Option<i32> {
    (0..count).min_by(|a, b| distance(*a).total_cmp(&distance(*b)))
}
