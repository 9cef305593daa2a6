//! The lines and triangles that show a sweep.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::geometry::{Convex, Placement, Stroke};
use crate::portable::Portable;

/// In world space.
pub struct Drawing {
    /// Pairs of points.
    pub lines: Vec<Vec3>,
    pub triangles: Vec<Vec3>,
}

pub fn sweep_outline(strokes: &[(Convex, Stroke)]) -> Drawing {
    let (mut lines, mut triangles) = (Vec::new(), Vec::new());
    for (convex, stroke) in strokes {
        outline(convex, &stroke.at(stroke.end()), &mut lines);
        for pair in stroke.keys().windows(2) {
            let [a, b] = [pair[0].1, pair[1].1]
                .map(|key| [convex.root(), Vec3::Y].map(|point| key.frame.transform_point3(point)));
            lines.extend([a[0], b[0]]);
            if matches!(convex, Convex::Segment) {
                lines.extend([a[1], b[1]]);
                triangles.extend([a[0], a[1], b[1], a[0], b[1], b[0]]);
            }
        }
    }
    Drawing { lines, triangles }
}

/// A small octahedron with rays.
pub fn impact_mark(point: Vec3) -> Drawing {
    let rays = Vec3::AXES.iter().flat_map(|axis| [point - axis * 0.12, point + axis * 0.12]).collect();
    let face = |corner: u8| {
        [0, 1, 2].map(|axis| point + Vec3::AXES[axis] * if corner >> axis & 1 == 1 { 0.05 } else { -0.05 })
    };
    Drawing { lines: rays, triangles: (0..8).flat_map(face).collect() }
}

/// Adds a shape's edges, as pairs of points.
fn outline(convex: &Convex, placement: &Placement, lines: &mut Vec<Vec3>) {
    let place = |point| placement.frame.transform_point3(point);
    let mut path = |points: Vec<Vec3>| lines.extend(points.windows(2).flatten());
    let turn = |from: f32, to: f32| (0..=24).map(move |step| from + (to - from) * step as f32 / 24.0);
    match convex {
        Convex::Segment if placement.radius < 0.1 => path(vec![place(Vec3::ZERO), place(Vec3::Y)]),
        Convex::Sector { .. } | Convex::Cylinder => {
            let half = if let Convex::Sector { half_angle } = convex { *half_angle } else { TAU / 2.0 };
            let rim = |angle: f32, y| place(Vec3::new(angle.sine(), y, -angle.cosine()));
            for y in [-1.0, 1.0] {
                let apex = place(Vec3::Y * y);
                path([apex].into_iter().chain(turn(-half, half).map(|angle| rim(angle, y))).chain([apex]).collect());
            }
            [-half, 0.0, half].into_iter().for_each(|angle| path(vec![rim(angle, -1.0), rim(angle, 1.0)]));
            path(vec![place(Vec3::NEG_Y), place(Vec3::Y)]);
        }
        Convex::Cube => {
            for (axis, corner) in (0..3)
                .flat_map(|axis| [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|corner| (axis, corner)))
            {
                let middle = Vec3::AXES[(axis + 1) % 3] * corner.0 + Vec3::AXES[(axis + 2) % 3] * corner.1;
                path(vec![place(middle - Vec3::AXES[axis]), place(middle + Vec3::AXES[axis])]);
            }
        }
        // Anything else shows as its silhouettes from three sides.
        _ => {
            for axis in 0..3 {
                let directions = turn(0.0, TAU)
                    .map(|angle| Vec3::AXES[axis] * angle.cosine() + Vec3::AXES[(axis + 1) % 3] * angle.sine());
                path(
                    directions
                        .map(|direction| placement.support(convex, direction) + direction * placement.radius)
                        .collect(),
                );
            }
        }
    }
}
