//! A weapon and everything that carries it at one moment, and its motion between two such moments.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Chain, ClipMotion, ClipPath, Jumps, Link, Segment};
use crate::geometry::Pose;
use crate::id::Id;

/// One node on the way from the wielder to the blade.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Joint {
    /// The node, and what it hangs from.
    pub nodes: (Id, Option<Id>),
    /// The bone that it follows, if any.
    pub bone: Option<i32>,
    /// Comes before this joint.
    pub parent: Option<usize>,
    /// In its parent.
    pub transform: Affine3A,
    #[serde(skip)]
    pub global: Affine3A,
    /// The size of a unit of `transform`.
    #[serde(skip)]
    pub metres_per_unit: f32,
    /// Metres from here to the weapon's far end.
    #[serde(skip)]
    pub reach: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RigPose {
    pub joints: Vec<Joint>,
    pub weapon: usize,
    /// The base and the tip.
    pub blade: Option<(usize, usize)>,
    /// Set when the wielder carries the weapon.
    pub wielder: Option<usize>,
    /// The window's `shape_scale`.
    pub scale: f32,
    /// The weapon's count of jumps that are not swings.
    pub resets: u32,
    /// Metres a second that the wielder may move beyond `carried`, the metres that the kit moved it in this step.
    pub speed: f32,
    pub carried: Vec3,
}

impl RigPose {
    /// Adds a joint, which is yet to be placed.
    pub fn push(&mut self, nodes: (Id, Option<Id>), bone: Option<i32>, parent: Option<usize>) -> usize {
        let (transform, global) = (Affine3A::IDENTITY, Affine3A::IDENTITY);
        self.joints.push(Joint { nodes, bone, parent, transform, global, metres_per_unit: 1.0, reach: 0.0 });
        self.joints.len() - 1
    }

    /// Gives a joint its transform, after its parent has had its own.
    pub fn place(&mut self, joint: usize, transform: Affine3A, global: bool) {
        let parent = self.joints[joint].parent.map(|parent| self.joints[parent].global);
        let (joint, outer) = (&mut self.joints[joint], parent.unwrap_or_default());
        joint.transform = if global && parent.is_some() { outer.inverse() * transform } else { transform };
        joint.global = outer * joint.transform;
        let axes = [outer.x_axis, outer.y_axis, outer.z_axis];
        joint.metres_per_unit = axes.map(Vec3A::length_squared).into_iter().fold(0.0, f32::max).sqrt();
    }

    /// Works out the joints' reach, once all are placed.
    pub fn measure(&mut self) {
        let far_end = self.position(self.blade.map_or(self.weapon, |blade| blade.1));
        self.joints.iter_mut().for_each(|joint| joint.reach = far_end.distance(joint.global.translation.into()));
    }

    /// Works out what a snapshot leaves out. Returns false if the joints do not hang together.
    pub fn rebuild(&mut self) -> bool {
        let ends = self.blade.into_iter().flat_map(<[usize; 2]>::from).chain(self.wielder).chain([self.weapon]);
        let in_order = |(index, joint): (usize, &Joint)| joint.parent.is_none_or(|parent| parent < index);
        let is_sound = ends.max() < Some(self.joints.len()) && self.joints.iter().enumerate().all(in_order);
        if is_sound {
            (0..self.joints.len()).for_each(|joint| self.place(joint, self.joints[joint].transform, false));
            self.measure();
        }
        is_sound
    }

    /// Puts the joints below the wielder where a clip has them at `time`.
    pub fn follow(&mut self, paths: &[Option<Arc<ClipPath>>], time: f64) {
        for joint in self.wielder.map_or(0, |wielder| wielder + 1)..self.joints.len() {
            let path = paths.get(joint).and_then(Option::as_ref);
            self.place(joint, path.map_or(self.joints[joint].transform, |path| path.at(time).affine()), false);
        }
        self.measure();
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.joints[joint].global.translation.into()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.scale == other.scale
            && self.joints.iter().map(|joint| joint.global).eq(other.joints.iter().map(|joint| joint.global))
    }

    /// The joint of another pose that is this one.
    pub(super) fn find(&self, joint: &Joint) -> Option<&Joint> {
        self.joints.iter().find(|own| (own.nodes, own.bone) == (joint.nodes, joint.bone))
    }

    /// Whether a joint is another, or hangs from it.
    pub fn is_under(&self, joint: usize, outer: usize) -> bool {
        std::iter::successors(Some(joint), |joint| self.joints[*joint].parent).any(|joint| joint == outer)
    }

    /// The transforms of the weapon and of its blade's ends, each in its parent.
    pub fn grip(&self) -> impl Iterator<Item = Affine3A> {
        self.joints[self.weapon..].iter().map(|joint| joint.transform)
    }

    /// The motion that a stretch of a clip alone gives, for a wielder that stands unturned at the origin.
    pub fn rehearse(&self, paths: &[Option<Arc<ClipPath>>], segment: Segment) -> RigMotion<'_> {
        let link = |(index, joint): (usize, &Joint)| match self.wielder {
            Some(wielder) if index < wielder => Link::Still(Affine3A::IDENTITY),
            Some(wielder) if index == wielder => Link::Still(Affine3A::from_scale(Pose::from(joint.global).scale)),
            _ => (paths.get(index).cloned().flatten())
                .and_then(|path| ClipMotion::new(path, &[segment], None, &[], None, joint.reach))
                .map_or(Link::Still(joint.transform), |motion| Link::Clip(motion.into())),
        };
        RigMotion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }

    /// The motion from `before` to this pose, by way of the `frames` that were drawn between. Each has the mixer's
    /// count of updates.
    pub fn motion(
        &self,
        before: Option<&Self>,
        frames: &[(f32, Self)],
        jumps: &Jumps,
        clip: Option<&Followed>,
    ) -> RigMotion<'_> {
        let link = |(index, joint): (usize, &Joint)| {
            let jump = jumps.joints.iter().find(|jump| jump.0 == index);
            let from = match jump {
                Some((_, flown)) => {
                    let outer = joint.parent.map(|parent| self.joints[parent].global).unwrap_or_default();
                    let back = Some(outer.matrix3.inverse() * Vec3A::from(*flown)).filter(|back| back.is_finite());
                    back.map(|back| Affine3A { translation: joint.transform.translation - back, ..joint.transform })
                }
                None => before.and_then(|before| before.find(joint)).map(|earlier| earlier.transform),
            };
            // A wielder moves in ticks, as its targets do.
            let frames =
                if jump.is_some() || self.wielder.is_some_and(|wielder| index <= wielder) { &[] } else { frames };
            let seen = |time: &dyn Fn(usize, f32) -> f32| -> SmallVec<[_; 4]> {
                let seen = |(number, (updates, frame)): (usize, &(f32, Self))| {
                    Some((time(number, *updates), frame.find(joint)?.transform))
                };
                frames.iter().enumerate().filter_map(seen).collect()
            };
            let followed = clip.and_then(|clip| {
                ClipMotion::new(
                    clip.paths.get(index)?.clone()?,
                    clip.segments,
                    from.filter(|_| clip.was_shown && jump.is_none()),
                    &seen(&|_, updates| updates / clip.updates),
                    clip.shown.then_some(joint.transform),
                    joint.reach.max(0.5) / joint.metres_per_unit,
                )
            });
            let unknown = || {
                let evenly = seen(&|number, _| (number + 1) as f32 / (frames.len() + 1) as f32);
                from.map_or(Link::Still(joint.transform), |from| {
                    Link::through(from, &evenly, joint.transform, joint.bone.is_some())
                })
            };
            followed.map_or_else(unknown, |motion| Link::Clip(motion.into()))
        };
        RigMotion { joints: &self.joints, links: self.joints.iter().enumerate().map(link).collect() }
    }
}

/// The clip that moved a weapon in this step.
pub struct Followed<'a> {
    pub paths: &'a [Option<Arc<ClipPath>>],
    /// How often the mixer was updated.
    pub updates: f32,
    pub segments: &'a [Segment],
    /// Whether the poses before and after the step are those of its first and last clip time.
    pub was_shown: bool,
    pub shown: bool,
}

pub struct RigMotion<'a> {
    joints: &'a [Joint],
    links: Vec<Link>,
}

impl RigMotion<'_> {
    /// The joints from the outermost down to `joint`.
    pub fn route(&self, joint: usize) -> SmallVec<[usize; 12]> {
        let mut route: SmallVec<_> = std::iter::successors(Some(joint), |joint| self.joints[*joint].parent).collect();
        route.reverse();
        route
    }

    pub fn chain(&self, route: &[usize]) -> Chain {
        let mut chain = Chain::default();
        route.iter().for_each(|joint| chain.push(self.links[*joint].clone()));
        chain
    }
}
