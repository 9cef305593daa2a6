//! How a weapon moved between two ticks: one link for each node that carries it.

use std::ops::Range;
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
    /// Moved in drawn frames: links that each last until a fraction of the step.
    Frames(Arc<[(f32, Link)]>),
}

impl Link {
    /// A link with no clip behind it.
    pub fn between(from: Affine3A, to: Affine3A, on_bone: bool) -> Self {
        // To be mirrored is to jump.
        if from == to || from.matrix3.determinant() * to.matrix3.determinant() < 0.0 {
            Self::Still(to)
        } else if on_bone {
            Self::Swing(from.into(), to.into())
        } else {
            Self::Glide(from.into(), to.into())
        }
    }

    /// A link with no clip behind it, which was also seen at some fractions of the step.
    pub fn through(from: Affine3A, seen: &[(f32, Affine3A)], to: Affine3A, on_bone: bool) -> Self {
        if seen.iter().all(|seen| seen.1 == from) {
            return Self::between(from, to, on_bone);
        }
        let starts = std::iter::once(from).chain(seen.iter().map(|seen| seen.1));
        let ends = seen.iter().copied().chain([(1.0, to)]);
        Self::Frames(starts.zip(ends).map(|(from, (until, to))| (until, Self::between(from, to, on_bone))).collect())
    }

    fn at(&self, time: f32, segment: usize) -> Affine3A {
        match self {
            Self::Frames(links) => {
                let index = links.partition_point(|link| link.0 < time).min(links.len() - 1);
                let (begins, (ends, link)) = (index.checked_sub(1).map_or(0.0, |last| links[last].0), &links[index]);
                link.at((time - begins) / (ends - begins).max(f32::EPSILON), segment)
            }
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

    /// Where it puts some points of its innermost space. That is less work than [`Self::at`].
    pub fn carry<const N: usize>(&self, mut points: [Vec3; N], time: f32, segment: usize) -> [Vec3; N] {
        for link in self.0.iter().rev() {
            let frame = if let Link::Still(frame) = link { frame } else { &link.at(time, segment) };
            points.iter_mut().for_each(|point| *point = frame.transform_point3(*point));
        }
        points
    }

    /// Adds the times between `from` and `to` at which the motion may turn sharply.
    pub fn add_knots(&self, from: f32, to: f32, segment: usize, knots: &mut Vec<f32>) {
        for link in &self.0 {
            if let Link::Frames(links) = link {
                knots.extend(links.iter().map(|link| link.0).filter(|time| (from..to).contains(time)));
            } else if let Link::Clip(motion) = link {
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

/// A link that follows a clip's path, and is exactly the live pose wherever that was seen.
#[derive(Clone, Debug)]
pub struct ClipMotion {
    path: Arc<ClipPath>,
    /// Never empty.
    segments: SmallVec<[Segment; 1]>,
    /// None if every live pose was on the path.
    pieces: SmallVec<[Piece; 1]>,
}

/// The motion from one live pose to the next.
#[derive(Clone, Debug)]
struct Piece {
    segments: Range<usize>,
    /// Fractions of the step.
    times: Range<f32>,
    start: Option<Anchor>,
    end: Option<Anchor>,
    offset: Offset,
}

impl ClipMotion {
    /// `before` and `after` are the live transforms at the two ticks, where they showed this clip, and `seen` are those
    /// of the frames that were drawn between. `reach` is the blade's, in the link's units. `None` if the clip did not
    /// play.
    pub fn new(
        path: Arc<ClipPath>,
        segments: &[Segment],
        before: Option<Affine3A>,
        seen: &[(f32, Affine3A)],
        after: Option<Affine3A>,
        reach: f32,
    ) -> Option<Self> {
        segments.first()?;
        let anchor =
            |live: Option<Affine3A>, time| live.map(|live| Anchor { live: live.into(), sampled: path.at(time) });
        let between = seen.iter().filter_map(|&(time, live)| {
            let ended = segments.iter().rposition(|segment| (segment.ends - time).abs() < 1e-4)? + 1;
            (ended < segments.len()).then_some((ended, time, Some(live)))
        });
        let mut pieces = SmallVec::<[Piece; 1]>::new();
        let mut last = (0, 0.0, before);
        for next in between.chain([(segments.len(), 1.0, after)]) {
            let Some([first, ..]) = segments.get(last.0..next.0) else { continue };
            let (start, end) = (anchor(last.2, first.from), anchor(next.2, segments[next.0 - 1].to));
            pieces.push(Piece { segments: last.0..next.0, times: last.1..next.1, start, end, offset: Offset::Outer });
            last = next;
        }
        let on_path = |anchor: Anchor| anchor.live.distance(&anchor.sampled, reach) < reach * ON_PATH;
        if pieces.iter().flat_map(|piece| [piece.start, piece.end]).flatten().all(on_path) {
            pieces.clear();
        }
        for piece in pieces.iter_mut().filter(|piece| is_unbroken(&segments[piece.segments.clone()])) {
            piece.offset =
                piece.start.zip(piece.end).map_or(Offset::Outer, |(start, end)| Offset::fit(start, end, reach));
        }
        Some(Self { path, segments: segments.into(), pieces })
    }

    fn segment(&self, index: usize) -> &Segment {
        &self.segments[index.min(self.segments.len() - 1)]
    }

    fn at(&self, time: f32, segment: usize) -> Pose {
        let segment = segment.min(self.segments.len() - 1);
        let sampled = self.path.at(self.segments[segment].clip_time(time));
        let Some(piece) = self.pieces.iter().find(|piece| piece.segments.contains(&segment)) else { return sampled };
        let (earlier, later) = self.segments[piece.segments.clone()].split_at(segment + 1 - piece.segments.start);
        let predict = |anchor: Option<Anchor>| anchor.map(|anchor| anchor.predict(sampled, piece.offset));
        // A live pose says nothing of the far side of a jump, unless it is all there is.
        let start = predict(piece.start.filter(|_| is_unbroken(earlier)));
        let end = predict(piece.end.filter(|_| is_unbroken(later) || start.is_none()));
        let weight = (time - piece.times.start) / (piece.times.end - piece.times.start).max(f32::EPSILON);
        match (start, end) {
            (Some(start), Some(end)) => start.lerp(&end, weight),
            (start, end) => start.or(end).unwrap_or(sampled),
        }
    }
}

impl Offset {
    /// The one that best leads from one live pose to the next.
    fn fit(start: Anchor, end: Anchor, reach: f32) -> Self {
        let error = |offset| start.predict(end.sampled, offset).distance(&end.live, reach);
        let better = |best, other| if error(other) < error(best) { other } else { best };
        let best = [Self::Inner, Self::Apart].into_iter().fold(Self::Outer, better);
        // A whole turn in one step also ends where it began, so the clip wins any close call.
        if error(Self::Overridden) * 4.0 + reach * 0.01 < error(best) { Self::Overridden } else { best }
    }
}

fn is_unbroken(segments: &[Segment]) -> bool {
    segments.iter().all(|segment| segment.entry <= Entry::Wrapped)
}
