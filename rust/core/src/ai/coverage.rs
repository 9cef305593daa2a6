//! Where a blow passes in front of its wielder, height by height.

use glam::{Quat, Vec3};

use crate::geometry::{Bounds, Convex, Stroke};
use crate::portable::Portable;

const BANDS: usize = 12;
/// The moments of a blow, and the pieces of a blade, that are measured.
const MOMENTS: u8 = 24;
const PIECES: u8 = 6;
/// Half the width of the strip ahead in which a blow counts, as a share of its reach.
const STRIP: f32 = 0.15;

/// Metres above the wielder's origin, and ahead of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub low: f32,
    pub high: f32,
    pub near: f32,
    pub far: f32,
}

/// The bands of some strokes in the wielder's space, for a target that lies along the level `front`.
pub fn bands_of(strokes: &[(Convex, Stroke)], front: Vec3) -> Vec<Band> {
    let turn = Quat::from_rotation_y(-front.x.arctangent(front.z));
    let mut boxes: Vec<Bounds> = Vec::new();
    for (convex, stroke) in strokes {
        let pieces = if matches!(convex, Convex::Segment) { PIECES } else { 1 };
        let bounds = |moment: u8, piece: u8| {
            let at =
                stroke.at(stroke.start() + (stroke.end() - stroke.start()) * f32::from(moment) / f32::from(MOMENTS));
            let along = |end: u8| turn * at.frame.transform_point3(Vec3::Y * f32::from(end) / f32::from(pieces));
            let extreme = |axis: Vec3| turn * at.support(convex, turn.inverse() * axis);
            let Bounds { min, max } = match convex {
                Convex::Segment => Bounds::around([along(piece), along(piece + 1)]),
                _ => Bounds::around(Vec3::AXES.into_iter().flat_map(|axis| [extreme(axis), extreme(-axis)])),
            };
            Bounds { min: min - at.radius, max: max + at.radius }
        };
        for piece in 0..pieces {
            let moments: Vec<_> = (0..=MOMENTS).map(|moment| bounds(moment, piece)).collect();
            boxes.extend(moments.windows(2).map(|pair| pair[0].union(pair[1])));
        }
    }
    boxes.retain(|it| it.max.z > 0.0);
    let aside = |it: &Bounds| it.min.x.max(-it.max.x).max(0.0);
    let far = boxes.iter().map(|it| it.max.z).fold(0.0, f32::max);
    let strip = boxes.iter().map(aside).fold(f32::MAX, f32::min) + far * STRIP;
    boxes.retain(|it| aside(it) <= strip);
    let all = boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
    let height = |edge: usize| all.min.y + (all.max.y - all.min.y) * edge as f32 / BANDS as f32;
    let band = |index: usize| {
        let (low, high) = (height(index), height(index + 1));
        let within = boxes.iter().filter(|it| it.min.y <= high && it.max.y >= low).copied().reduce(Bounds::union)?;
        Some(Band { low, high, near: within.min.z, far: within.max.z })
    };
    (0..BANDS).filter_map(band).collect()
}
