use glam::Vec3;

use super::gap::{Placed, clearance, gap};
use super::{Bounds, Convex, Placement};

/// How far, in metres, a stroke's straight pieces may stray from the motion.
const TOLERANCE: f32 = 0.001;
/// Halvings of one span between knots. Half a turn at 50 m needs eight.
const MAX_DEPTH: u32 = 8;

/// The motion of a shape over part of a step, as straight moves between placements. Times are
/// fractions of the step.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// Never empty, and in order of time.
    keys: Vec<(f32, Placement)>,
    /// The bounds of the unit shape.
    unit: Bounds,
    bounds: Bounds,
}

impl Stroke {
    /// Follows `motion` through `knots`: its first and last times, and any between at which it may
    /// turn sharply. `None` when the motion is not finite.
    pub fn follow(unit: Bounds, knots: &[f32], motion: impl Fn(f32) -> Placement) -> Option<Self> {
        let mut stroke = Self { keys: Vec::with_capacity(knots.len() * 2), unit, bounds: Bounds::EMPTY };
        for &time in knots {
            stroke.extend((time, motion(time)), &motion, MAX_DEPTH)?;
        }
        (!knots.is_empty()).then_some(stroke)
    }

    pub fn still(unit: Bounds, placement: Placement) -> Option<Self> {
        Self::follow(unit, &[0.0], |_| placement)
    }

    fn extend(&mut self, key: (f32, Placement), motion: &impl Fn(f32) -> Placement, depth: u32) -> Option<()> {
        if !key.1.is_usable() {
            return None;
        }
        if let Some(&(time, from)) = self.keys.last() {
            if key.0 <= time {
                return Some(());
            }
            let halfway = (time + key.0) / 2.0;
            let middle = motion(halfway);
            if depth > 0 && middle.distance(&from.lerp(&key.1, 0.5), self.unit) > TOLERANCE {
                self.extend((halfway, middle), motion, depth - 1)?;
                return self.extend(key, motion, depth - 1);
            }
        }
        self.bounds = self.bounds.union(key.1.bounds(self.unit));
        self.keys.push(key);
        Some(())
    }

    /// The same with a shape that is some metres thicker all round.
    pub fn thickened(&self, by: f32) -> Self {
        let keys = self.keys.iter().map(|(time, at)| (*time, Placement { radius: at.radius + by, ..*at })).collect();
        Self { keys, unit: self.unit, bounds: self.bounds.grown(Vec3::splat(by)) }
    }

    pub fn keys(&self) -> &[(f32, Placement)] {
        &self.keys
    }

    pub fn start(&self) -> f32 {
        self.keys[0].0
    }

    pub fn end(&self) -> f32 {
        self.keys[self.keys.len() - 1].0
    }

    /// Everywhere that the shape goes.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Metres from a point beyond which the shape does not go.
    pub fn reach_from(&self, point: Vec3) -> f32 {
        let (centre, [x, y, z]) = (self.unit.centre(), self.unit.half_size().to_array());
        let reach = |(_, Placement { frame, radius }): &(f32, Placement)| {
            let (middle, along) = (frame.transform_point3(centre) - point, Vec3::from(frame.y_axis) * y);
            let farther_end = (middle + along).length_squared().max((middle - along).length_squared()).sqrt();
            farther_end + (frame.x_axis * x).length() + (frame.z_axis * z).length() + radius
        };
        let corner = (self.bounds.max - point).max(point - self.bounds.min).length();
        self.keys.iter().map(reach).fold(0.0, f32::max).min(corner)
    }

    /// Whether `convex` on this stroke stays clear of a capsule that goes from one placement to another, and of which no
    /// point goes more than `travel` metres on its way. The gaps at the two ends would have to be closed for a touch.
    pub fn keeps_clear(&self, convex: &Convex, capsule: [Placement; 2], travel: f32) -> bool {
        let apart = |capsule, own| {
            let (capsule, own) = (Placed(&Convex::Segment, capsule), Placed(convex, own));
            gap(capsule, own).map(|gap| clearance(capsule, own, gap.normal)).filter(|it| *it > 0.0)
        };
        let own_travel: f32 = self.keys.windows(2).map(|keys| keys[0].1.distance(&keys[1].1, self.unit)).sum();
        let gaps = || Some(apart(capsule[1], self.at(1.0))? + apart(capsule[0], self.at(0.0))?);
        gaps().is_some_and(|gaps| gaps > travel + own_travel)
    }

    pub(super) fn unit(&self) -> Bounds {
        self.unit
    }

    /// The shape stands still before the first key and after the last.
    pub fn at(&self, time: f32) -> Placement {
        let next = self.keys.partition_point(|key| key.0 <= time);
        match (self.keys.get(next.wrapping_sub(1)), self.keys.get(next)) {
            (Some(a), Some(b)) => a.1.lerp(&b.1, (time - a.0) / (b.0 - a.0)),
            (Some(last), None) => last.1,
            (None, _) => self.keys[0].1,
        }
    }

    pub(super) fn next_key_after(&self, time: f32) -> f32 {
        let next = self.keys.partition_point(|key| key.0 <= time);
        self.keys.get(next).map_or(f32::INFINITY, |key| key.0)
    }

    /// The velocity, in metres a step, of the unit shape's point `local`.
    pub(super) fn velocity(&self, local: Vec3, time: f32) -> Vec3 {
        let next = self.keys.partition_point(|key| key.0 <= time).min(self.keys.len() - 1);
        let (a, b) = (&self.keys[next.saturating_sub(1)], &self.keys[next]);
        (b.1.frame.transform_point3(local) - a.1.frame.transform_point3(local)) / (b.0 - a.0).max(f32::EPSILON)
    }
}
