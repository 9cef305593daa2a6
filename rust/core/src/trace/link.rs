//! How a weapon moved between two ticks: one link for each node that carries it.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use smallvec::SmallVec;

use super::{ClipPath, Entry, Segment};
use crate::geometry::Pose;

/// A live pose within this share of the blade's reach of the clip's is the clip's, but for the path's own error.
const ON_PATH: f32 = 0.0003;

/// A node's transform in its parent's space, over one step.
#[derive(Clone, Debug)]
pub enum Link {
    Still(Affine3A),
    /// Moved by a script or a tween, which set position and rotation apart.
    Glide(Pose, Pose),
    /// Carried by bones with no known clip.
    Swing(Pose, Pose),
    Clip(Arc<ClipMotion>),
}

impl Link {
    /// A link with no clip behind it.
    pub fn between(from: Affine3A, to: Affine3A, on_bone: bool) -> Self {
        if from == to {
            Self::Still(to)
        } else if on_bone {
            Self::Swing(from.into(), to.into())
        } else {
            Self::Glide(from.into(), to.into())
        }
    }

    fn at(&self, time: f32, segment: usize) -> Affine3A {
        match self {
            Self::Still(frame) => *frame,
            Self::Glide(from, to) => from.lerp(to, time).affine(),
            Self::Swing(from, to) => from.swing(to, time).affine(),
            Self::Clip(motion) => motion.at(time, segment).affine(),
        }
    }
}

/// Links from the outermost node inward.
#[derive(Clone, Debug, Default)]
pub struct Chain(SmallVec<[Link; 3]>);

impl Chain {
    pub fn push(&mut self, link: Link) {
        match (self.0.last_mut(), link) {
            (Some(Link::Still(outer)), Link::Still(inner)) => *outer *= inner,
            (_, link) => self.0.push(link),
        }
    }

    /// The transform at a fraction of the step, within one of the playhead's segments.
    pub fn at(&self, time: f32, segment: usize) -> Affine3A {
        self.0.iter().map(|link| link.at(time, segment)).reduce(|outer, inner| outer * inner).unwrap_or_default()
    }

    /// Adds the times between `from` and `to` at which the motion may turn sharply.
    pub fn add_knots(&self, from: f32, to: f32, segment: usize, knots: &mut Vec<f32>) {
        for link in &self.0 {
            if let Link::Clip(motion) = link {
                let segment = motion.segment(segment);
                let times = motion.path.times_between(segment.clip_time(from), segment.clip_time(to));
                knots.extend(times.map(|time| segment.step_time(time).max(from).min(to)));
            }
        }
    }
}

/// A live pose, and the pose that the clip alone would have given.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    live: Pose,
    sampled: Pose,
}

/// Where, along the chain, the live pose parts from the clip.
#[derive(Clone, Copy, Debug)]
enum Offset {
    /// At the root, as when another clip moves the hips.
    Outer,
    /// At the end, as when a modifier bends the wrist.
    Inner,
    /// In position and rotation apart, as in a blend or with IK.
    Apart,
    /// Everywhere: something else overrides the clip.
    Overridden,
}

impl Anchor {
    /// The live pose to expect where the clip gives `sampled`.
    fn predict(&self, sampled: Pose, offset: Offset) -> Pose {
        let (live, base) = (self.live, self.sampled);
        let outer: Quat = live.rotation * base.rotation.inverse();
        let turned = sampled.rotation * base.rotation.inverse();
        let (position, rotation): (Vec3, Quat) = match offset {
            Offset::Outer => (live.position + outer * (sampled.position - base.position), outer * sampled.rotation),
            Offset::Inner => (sampled.position + turned * (live.position - base.position), turned * live.rotation),
            Offset::Apart => (sampled.position + live.position - base.position, outer * sampled.rotation),
            Offset::Overridden => return live,
        };
        Pose { position, rotation, scale: sampled.scale + live.scale - base.scale }
    }
}

/// A link that follows a clip's path between ticks, and is exactly the live pose at each tick.
#[derive(Clone, Debug)]
pub struct ClipMotion {
    path: Arc<ClipPath>,
    /// Never empty.
    segments: SmallVec<[Segment; 1]>,
    start: Option<Anchor>,
    end: Option<Anchor>,
    offset: Offset,
}

impl ClipMotion {
    /// `before` and `after` are the live transforms at the two ticks, where they showed this clip.
    /// `reach` is the blade's, in the link's units. `None` if the clip did not play.
    pub fn new(
        path: Arc<ClipPath>,
        segments: &[Segment],
        before: Option<Affine3A>,
        after: Option<Affine3A>,
        reach: f32,
    ) -> Option<Self> {
        let anchor =
            |live: Option<Affine3A>, time| live.map(|live| Anchor { live: live.into(), sampled: path.at(time) });
        let start = anchor(before, segments.first()?.from);
        let end = anchor(after, segments.last()?.to);
        if [start, end].iter().flatten().all(|anchor| anchor.live.distance(&anchor.sampled, reach) < reach * ON_PATH) {
            return Some(Self { path, segments: segments.into(), start: None, end: None, offset: Offset::Outer });
        }
        let mut offset = Offset::Outer;
        if let (Some(start), Some(end), true) = (start, end, is_unbroken(segments)) {
            let error = |offset| start.predict(end.sampled, offset).distance(&end.live, reach);
            let best = [Offset::Outer, Offset::Inner, Offset::Apart]
                .into_iter()
                .min_by(|a, b| error(*a).total_cmp(&error(*b)))?;
            // A whole turn in one step also ends where it began, so the clip wins any close call.
            let overridden = error(Offset::Overridden) * 4.0 + reach * 0.01 < error(best);
            offset = if overridden { Offset::Overridden } else { best };
        }
        Some(Self { path, segments: segments.into(), start, end, offset })
    }

    fn segment(&self, index: usize) -> &Segment {
        &self.segments[index.min(self.segments.len() - 1)]
    }

    fn at(&self, time: f32, segment: usize) -> Pose {
        let sampled = self.path.at(self.segment(segment).clip_time(time));
        let (earlier, later) = self.segments.split_at((segment + 1).min(self.segments.len()));
        let predict = |anchor: Option<Anchor>| anchor.map(|anchor| anchor.predict(sampled, self.offset));
        // A live pose says nothing of the far side of a jump, unless it is all there is.
        let start = predict(self.start.filter(|_| is_unbroken(earlier)));
        let end = predict(self.end.filter(|_| is_unbroken(later) || start.is_none()));
        match (start, end) {
            (Some(start), Some(end)) => start.lerp(&end, time),
            (start, end) => start.or(end).unwrap_or(sampled),
        }
    }
}

fn is_unbroken(segments: &[Segment]) -> bool {
    segments.iter().all(|segment| segment.entry <= Entry::Wrapped)
}
