//! Feels the level out: where a body can walk, and where the ground ends.

use glam::Vec3;

use super::{KeepOut, flat};
use crate::id::Id;

/// Metres by which a step may exceed the limit, for the engines' imprecision.
const TOLERANCE: f32 = 0.015;
/// Metres between two looks at the ground below which a change of height is one step.
const FINEST: f32 = 0.12;
/// Metres by which a body is held clear of level ground when it is swept.
pub(super) const HOVER: f32 = 0.04;
/// The most looks at the ground along one line.
const MAX_LOOKS: f32 = 48.0;

/// Everything solid but the fighters, as one body meets it.
pub trait Terrain {
    /// The first point met, and its normal.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)>;
    /// Whether nothing but `spared` lies between two points.
    fn sees(&self, from: Vec3, to: Vec3, spared: Option<Id>) -> bool;
    /// Whether the body meets nothing while its feet go from one point to the other.
    fn passes(&self, from: Vec3, to: Vec3) -> bool;
    fn keep_outs(&self) -> &[KeepOut];
}

/// What decides where a body can go, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Physique {
    pub radius: f32,
    pub height: f32,
    /// The highest step that it takes.
    pub step: f32,
    /// The rise of the steepest floor over its run.
    pub slope: f32,
}

impl Physique {
    /// How far it keeps its middle from an edge.
    pub(super) fn margin(&self) -> f32 {
        (self.radius * 0.6).max(0.15)
    }

    /// The difference in height from which another is on another floor.
    pub(super) fn storey(&self) -> f32 {
        (self.height * 2.0 / 3.0).max(self.step * 1.5)
    }

    /// The deepest drop that it takes with no link to say so.
    pub(super) fn deepest_drop(&self) -> f32 {
        self.height * 2.5
    }
}

/// Why the ground ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Wall,
    /// Or a place to keep out of.
    Drop,
}

#[derive(Clone, Copy)]
pub(super) struct Scout<'a> {
    pub terrain: &'a dyn Terrain,
    pub body: Physique,
    /// A keep-out that has this point in it does not count.
    pub goal: Option<Vec3>,
}

impl Scout<'_> {
    /// The ground at the end of a level `offset`, or how far that goes and why. Nothing below `lowest` is dropped to.
    pub fn follow(&self, from: Vec3, offset: Vec3, lowest: f32) -> Result<Vec3, (f32, End)> {
        let length = offset.length();
        let looks = (length / (self.body.radius * 1.25).max(0.25)).ceil().clamp(1.0, MAX_LOOKS);
        let mut at = from;
        for look in 0..looks as u32 {
            let piece = offset / looks;
            at = self.step(at, piece, lowest).map_err(|end| {
                let half = if self.step(at, piece / 2.0, lowest).is_ok() { 0.5 } else { 0.0 };
                ((look as f32 + half) * length / looks, end)
            })?;
        }
        Ok(at)
    }

    /// Metres that it can go along `offset` before a drop, if there is one. A wall stops it by itself.
    pub fn drop_within(&self, from: Vec3, offset: Vec3, lowest: f32) -> Option<f32> {
        self.follow(from, offset, lowest).err().filter(|(_, end)| *end == End::Drop).map(|(room, _)| room)
    }

    /// Metres to what is too high to step on, short of `to`. A look down from inside that finds the ground under it.
    pub fn low_wall(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let knee = Vec3::Y * (self.body.step + TOLERANCE + HOVER);
        let (point, normal) = self.terrain.ray(from + knee, to.move_towards(from, FINEST) + knee)?;
        (!self.is_floor(normal)).then(|| flat(point - from).length())
    }

    /// Where the whole body would stand after walking by `offset`, if it can.
    pub fn walk(&self, from: Vec3, offset: Vec3, lowest: f32) -> Option<Vec3> {
        let to = self.follow(from, offset, lowest).ok()?;
        let passes = |lift: f32, to: Vec3| self.terrain.passes(from + Vec3::Y * lift, to + Vec3::Y * lift);
        let over_steps = || passes(self.body.step + TOLERANCE, to.with_y(to.y.max(from.y)));
        (passes(HOVER, to) || over_steps()).then_some(to)
    }

    /// Whether there is nothing between its middle and that of a like body at `to`.
    pub fn sees(&self, from: Vec3, to: Vec3, spared: Option<Id>) -> bool {
        let middle = Vec3::Y * self.body.height / 2.0;
        self.terrain.sees(from + middle, to + middle, spared)
    }

    /// The floor under a point, from `above` it to `below` it.
    pub fn floor(&self, point: Vec3, above: f32, below: f32) -> Option<Vec3> {
        self.look(point, above, below).filter(|(_, normal)| self.is_floor(*normal)).map(|(point, _)| point)
    }

    fn look(&self, point: Vec3, above: f32, below: f32) -> Option<(Vec3, Vec3)> {
        self.terrain.ray(point + Vec3::Y * above, point - Vec3::Y * below)
    }

    fn is_floor(&self, normal: Vec3) -> bool {
        flat(normal).length() <= normal.y * (self.body.slope + 0.02)
    }

    fn step(&self, from: Vec3, offset: Vec3, lowest: f32) -> Result<Vec3, End> {
        let (to, run, step) = (from + offset, offset.length(), self.body.step + TOLERANCE);
        if self.terrain.keep_outs().iter().any(|it| it.bars(from, to, self.goal, &self.body)) {
            return Err(End::Drop);
        }
        let climb = step + run * self.body.slope;
        let above = climb.min(self.body.height * 0.9).max(step) + HOVER;
        let found = self.look(to, above, climb.max(from.y - lowest));
        let end = match found {
            Some((point, normal)) => {
                let (rise, is_floor) = (point.y - from.y, self.is_floor(normal));
                let limit = step + if is_floor && run <= FINEST { run * flat(normal).length() / normal.y } else { 0.0 };
                if rise < 0.0 && point.y >= lowest || is_floor && rise.abs() <= limit {
                    return Ok(point);
                } else if rise.abs() <= limit {
                    // A bevel or a stone is crossed, and gives no height to go on from.
                    return Ok(to);
                } else if is_floor && run > FINEST {
                    return self.step(self.step(from, offset / 2.0, lowest)?, offset / 2.0, lowest);
                }
                if rise > 0.0 { End::Wall } else { End::Drop }
            }
            None => End::Drop,
        };
        let knee = Vec3::Y * (step + HOVER);
        if end == End::Wall || self.terrain.ray(from + knee, to + knee).is_some() {
            return Err(End::Wall);
        }
        if self.is_crack(to, offset.normalize_or_zero()) { Ok(to) } else { Err(End::Drop) }
    }

    /// Whether a hole at `point` is too narrow to fall into.
    fn is_crack(&self, point: Vec3, direction: Vec3) -> bool {
        let step = self.body.step + HOVER;
        let holds = |way: Vec3| self.floor(point + way * self.body.radius * 0.5, step, step).is_some();
        [direction, direction.cross(Vec3::Y)].into_iter().any(|way| holds(way) && holds(-way))
    }
}
