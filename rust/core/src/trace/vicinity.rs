//! Where a weapon may have been in a step. For a blade that is known without its strokes, which most steps never need.

use std::f64::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};
use smallvec::{SmallVec, smallvec};

use super::path::Change;
use super::{ClipPath, Entry, Followed, Form, RigPose, Segment};
use crate::geometry::{Bounds, Convex, Placement, Pose, Solid, Stroke};

/// Metres that allow for rounding, and for the distance at which shapes touch.
const SLACK: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub struct Vicinity {
    pub bounds: Bounds,
    /// Where blows come from as it begins.
    pub hilt: Vec3,
    /// Metres from there.
    pub reach: f32,
    /// If it was found without the strokes.
    blade: Option<BladeMove>,
}

#[derive(Clone, Copy, Debug)]
struct BladeMove {
    /// The base and the tip before the step, and after it.
    ends: [Vec3; 4],
    radius: f32,
    /// No point of it goes more metres.
    travel: f32,
}

/// The most that is true of a blade's ends in one joint's space.
#[derive(Clone, Copy, Default)]
struct Limits {
    /// From its origin.
    distance: f32,
    /// Along their ways through the step.
    travel: f32,
}

impl Vicinity {
    pub fn of_strokes(strokes: &[(Convex, Stroke)]) -> Option<Self> {
        let (convex, first) = strokes.first()?;
        let hilt = first.at(first.start()).frame.transform_point3(convex.root());
        Some(Self {
            bounds: strokes.iter().fold(Bounds::EMPTY, |all, (_, stroke)| all.union(stroke.bounds())),
            hilt,
            reach: strokes.iter().map(|(_, stroke)| stroke.reach_from(hilt)).fold(0.0, f32::max),
            blade: None,
        })
    }

    /// Holds every stroke of [`RigPose::motion`] with no jump and no drawn frame. `None` unless the motion is an unbroken
    /// one from pose to pose.
    pub fn of_blade(form: &Form, before: &RigPose, now: &RigPose, clip: Option<&Followed>) -> Option<Self> {
        let &Form::Blade { base, tip, radius } = form else { return None };
        let is_unbroken = |it: &Followed| {
            it.was_shown && it.shown && it.segments.iter().all(|segment| segment.entry == Entry::Continued)
        };
        (before.joints.len() == now.joints.len() && clip.is_none_or(is_unbroken)).then_some(())?;
        let mut below: SmallVec<[Option<Limits>; 12]> = smallvec![None; now.joints.len()];
        (below[base], below[tip]) = (Some(Limits::default()), Some(Limits::default()));
        let mut travel = 0.0f32;
        for (index, (from, to)) in before.joints.iter().zip(&now.joints).enumerate().rev() {
            ((from.nodes, from.bone, from.parent) == (to.nodes, to.bone, to.parent)).then_some(())?;
            let Some(inner) = below[index] else { continue };
            let path = clip.and_then(|it| Some((it.paths.get(index)?.as_deref()?, it.segments)));
            let outer = inner.carried(&to.transform, change(from.transform, to.transform, path));
            (outer.distance + outer.travel).is_finite().then_some(())?;
            match to.parent {
                Some(parent) => below[parent] = Some(below[parent].unwrap_or_default().max(outer)),
                None => travel = travel.max(outer.travel),
            }
        }
        // At each moment, an end has at most half of its way behind it or before it.
        let (margin, hilt) = (travel / 2.0 + radius + SLACK, before.position(base));
        let ends = [hilt, before.position(tip), now.position(base), now.position(tip)];
        let farthest = ends.into_iter().map(|end| end.distance_squared(hilt)).fold(0.0, f32::max).sqrt();
        let is_tight = travel < farthest + radius;
        is_tight.then(|| Self {
            bounds: Bounds::around(ends).grown(Vec3::splat(margin)),
            hilt,
            reach: farthest + margin,
            blade: Some(BladeMove { ends, radius: radius + SLACK, travel }),
        })
    }

    /// Whether the weapon is sure not to touch a solid, although their bounds may meet.
    pub fn misses(&self, solid: &Solid, motion: &Stroke) -> bool {
        let (Some(BladeMove { ends, radius, travel }), Solid::Convex(convex)) = (self.blade, solid) else {
            return false;
        };
        motion.keeps_clear(convex, [0, 2].map(|base| Placement::capsule(ends[base], ends[base + 1], radius)), travel)
    }
}

/// At least how much a joint changes from one transform to the next, along some segments of a path or with none.
fn change(from: Affine3A, to: Affine3A, path: Option<(&ClipPath, &[Segment])>) -> Change {
    match path {
        Some((path, segments @ [first, ..])) => {
            let played = segments.iter().fold(Change::default(), |all, it| all.plus(path.change(it.from, it.to), 1.0));
            let astray = |live: Affine3A, time| Change::between(&path.at(time), &Pose::from(live));
            // Live poses that are off the path bend it, and move both of its ends.
            played.plus(astray(from, first.from), 4.0).plus(astray(to, segments[segments.len() - 1].to), 4.0)
        }
        _ if from == to => Change::default(),
        // It may swing on an arc.
        _ => Change::default().plus(Change::between(&from.into(), &to.into()), FRAC_PI_2),
    }
}

impl Limits {
    fn max(self, other: Self) -> Self {
        Self { distance: self.distance.max(other.distance), travel: self.travel.max(other.travel) }
    }

    /// The same in the joint's parent, if the joint ends at `frame` after a change.
    fn carried(self, frame: &Affine3A, change: Change) -> Self {
        let (x, y, z) = (frame.x_axis, frame.y_axis, frame.z_axis);
        let shear = x.dot(y).abs() + y.dot(z).abs() + z.dot(x).abs();
        let growth = change.growth as f32;
        let stretch = (x.length_squared().max(y.length_squared()).max(z.length_squared()) + shear).sqrt() + growth;
        let moved = change.distance as f32 + (change.radians as f32 * stretch + growth) * self.distance;
        Self {
            distance: frame.translation.length() + change.distance as f32 + stretch * self.distance,
            travel: moved + stretch * self.travel,
        }
    }
}
