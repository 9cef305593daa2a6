use std::f32::consts::PI;
use std::ops::RangeInclusive;

use crate::geometry::Pose;

/// How far, in metres, the path may stray from the clip at the blade's tip.
const TOLERANCE: f32 = 0.0005;
/// Seconds. A clip that jumps is cut no finer than this.
const SHORTEST: f64 = 0.0002;
/// Seconds. Longer spans are always cut, so that no whole turn hides between two probes.
const LONGEST: f64 = 0.1;
/// A path of a very long or very noisy clip stops refining here.
const MAX_KEYS: usize = 50_000;

/// The pose that one clip gives a node or a bone, at any clip time.
#[derive(Debug)]
pub struct ClipPath {
    /// Never empty, and in order of time.
    keys: Vec<(f64, Pose)>,
    /// From the first key to each.
    changes: Vec<Change>,
}

/// How much a pose changes along a way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Change {
    pub distance: f64,
    pub radians: f64,
    /// Of its scale.
    pub growth: f64,
}

impl Change {
    /// Never less than along the way that [`Pose::lerp`] takes.
    pub fn between(from: &Pose, to: &Pose) -> Self {
        // The tangent of a half angle is more than that angle.
        let turn = to.rotation * from.rotation.inverse();
        Self {
            distance: from.position.distance(to.position).into(),
            radians: (2.0 * turn.xyz().length() / turn.w.abs()).min(PI).into(),
            growth: (to.scale - from.scale).abs().max_element().into(),
        }
    }

    /// With `factor` times another added.
    pub fn plus(self, other: Self, factor: f64) -> Self {
        Self {
            distance: self.distance + other.distance * factor,
            radians: self.radians + other.radians * factor,
            growth: self.growth + other.growth * factor,
        }
    }
}

struct Sampler<F> {
    pose_at: F,
    reach: f32,
    tolerance: f32,
    keys: Vec<(f64, Pose)>,
}

impl ClipPath {
    /// Samples `pose_at` over some clip `times`, at the clip's `key_times` and wherever it curves. The
    /// poses are in units of `metres_per_unit`, and carry a blade that reaches `reach` metres.
    pub fn sample(
        times: RangeInclusive<f64>,
        mut key_times: Vec<f64>,
        metres_per_unit: f32,
        reach: f32,
        pose_at: impl FnMut(f64) -> Pose,
    ) -> Self {
        let (start, end) = times.into_inner();
        key_times.retain(|time| *time > start + SHORTEST && *time < end - SHORTEST);
        key_times.push(end);
        key_times.sort_by(f64::total_cmp);
        key_times.dedup_by(|later, earlier| *later - *earlier < SHORTEST);

        let mut sampler = Sampler {
            pose_at,
            reach: reach / metres_per_unit,
            tolerance: TOLERANCE / metres_per_unit,
            keys: Vec::new(),
        };
        let mut from = sampler.key(start);
        sampler.keys.push(from);
        for time in key_times {
            let (middle, to) = (sampler.key(from.0.midpoint(time)), sampler.key(time));
            sampler.refine(from, middle, to);
            from = to;
        }
        let changes = sampler.keys.iter().scan((sampler.keys[0].1, Change::default()), |(last, all), (_, pose)| {
            *all = all.plus(Change::between(&std::mem::replace(last, *pose), pose), 1.0);
            Some(*all)
        });
        Self { changes: changes.collect(), keys: sampler.keys }
    }

    pub fn at(&self, time: f64) -> Pose {
        let next = self.keys.partition_point(|key| key.0 <= time);
        match (self.keys.get(next.wrapping_sub(1)), self.keys.get(next)) {
            (Some(a), Some(b)) => a.1.lerp(&b.1, ((time - a.0) / (b.0 - a.0)) as f32),
            (Some(last), None) => last.1,
            (None, _) => self.keys[0].1,
        }
    }

    /// At least its change between two clip times, in either order.
    pub(super) fn change(&self, a: f64, b: f64) -> Change {
        let next = |time: f64| self.keys.partition_point(|key| key.0 <= time);
        let (first, last) = (next(a.min(b)).saturating_sub(1), next(a.max(b)).min(self.keys.len() - 1));
        self.changes[last].plus(self.changes[first], -1.0)
    }

    /// The times of the keys between two clip times, in either order.
    pub(super) fn times_between(&self, a: f64, b: f64) -> impl Iterator<Item = f64> {
        let first = self.keys.partition_point(|key| key.0 <= a.min(b));
        self.keys[first..].iter().map(|key| key.0).take_while(move |time| *time < a.max(b))
    }
}

impl<F: FnMut(f64) -> Pose> Sampler<F> {
    fn key(&mut self, time: f64) -> (f64, Pose) {
        (time, (self.pose_at)(time))
    }

    /// Quarter points are probed too, since an eased move passes through its own middle.
    fn refine(&mut self, from: (f64, Pose), middle: (f64, Pose), to: (f64, Pose)) {
        let span = to.0 - from.0;
        if span > SHORTEST && self.keys.len() < MAX_KEYS {
            let (early, late) = (self.key(from.0.midpoint(middle.0)), self.key(middle.0.midpoint(to.0)));
            let strays = |pose: &Pose, weight| from.1.lerp(&to.1, weight).distance(pose, self.reach) > self.tolerance;
            if span > LONGEST || strays(&middle.1, 0.5) || strays(&early.1, 0.25) || strays(&late.1, 0.75) {
                self.refine(from, early, middle);
                self.refine(middle, late, to);
                return;
            }
        }
        self.keys.push(to);
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec3};

    use super::*;
    use crate::portable::Portable;

    #[test]
    fn path_stays_within_a_millimetre_at_any_scale() {
        for unit in [0.01, 1.0, 100.0] {
            let clip = |time: f64| {
                let rotation =
                    Quat::from_rotation_y((time as f32 * 14.0).sine() * 3.0) * Quat::from_rotation_x(time as f32);
                Pose { position: rotation * Vec3::X * 0.7 / unit, rotation, scale: Vec3::ONE }
            };
            let path = ClipPath::sample(0.0..=1.0, vec![], unit, 2.0, clip);
            for time in (0..=4000).map(|step| f64::from(step) / 4000.0) {
                assert!(path.at(time).distance(&clip(time), 2.0 / unit) * unit < 0.001, "at {time} s");
            }
        }
    }
}
