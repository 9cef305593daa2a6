//! Where targets lately were, so that a player's fighter meets them where that player's screen showed them.

use std::cell::OnceCell;
use std::collections::VecDeque;

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use crate::geometry::{Bounds, SpatialIndex};
use crate::id::{Id, Table};
use crate::movement::{Crowd, Member};
use crate::sim::deliver::lineage;
use crate::sim::{Host, Simulation};

/// Metres in one step from which a target has been put elsewhere, and was nowhere between.
const LEAP: f32 = 2.0;
/// Steps between two measurements of a target's size.
const SIZE_STEPS: u64 = 64;

/// What a screen showed in one tick, and in the one before, as times of a [`History`].
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub from: u64,
    pub to: u64,
    /// What the game sends by its own means shows as soon as it arrives, which is so many steps sooner.
    pub lead: u64,
}

struct Trail {
    /// The newest first. It is never empty.
    frames: VecDeque<Affine3A>,
    /// Metres from its origin within which its shapes lie.
    radius: f32,
    /// It is a body, or part of one, so that clients show it by the server's frames.
    is_in_frames: bool,
}

#[derive(Default)]
pub(super) struct History {
    trails: Table<Trail>,
    /// The time of the newest frames.
    newest: u64,
    /// Of all the places that each has been in.
    index: OnceCell<SpatialIndex>,
}

impl History {
    fn frame(&self, id: Id, time: u64, lead: u64) -> Option<Affine3A> {
        let Trail { frames, is_in_frames, .. } = self.trails.get(&id)?;
        let ago = self.newest.saturating_sub(time.saturating_add(if *is_in_frames { 0 } else { lead }));
        frames.get(ago as usize).or(frames.back()).copied()
    }

    /// Those that may have been in a region at any time.
    fn near(&self, region: Bounds) -> impl Iterator<Item = Id> {
        let bounds =
            |it: &Trail| Bounds::around(it.frames.iter().map(|it| it.translation.into())).grown(Vec3::splat(it.radius));
        let found = self.index.get_or_init(|| SpatialIndex::new(self.trails.values().map(bounds))).meeting(region);
        found.into_iter().filter_map(|index| Some(*self.trails.get_index(index as usize)?.0))
    }
}

impl Simulation {
    /// Notes where the bodies and the other targets are at a `time`, and keeps so many `steps`.
    pub(super) fn record_history(&mut self, time: u64, steps: u64, host: &dyn Host) {
        let mut history = std::mem::take(&mut self.local.online.history);
        let is_repeat = std::mem::replace(&mut history.newest, time) == time;
        let bodies = self.fighters.iter().filter(|it| it.1.body.is_some()).map(|it| *it.0);
        for id in bodies.chain(self.movers.targets()) {
            let is_in_frames = || lineage(id, host).any(|it| self.body(it).is_some());
            history.trails.entry(id).or_insert_with(|| Trail {
                frames: VecDeque::new(),
                radius: 0.0,
                is_in_frames: is_in_frames(),
            });
        }
        let mut beat = time;
        history.trails.retain(|id, trail| {
            let Some(frame) = host.frame(*id).filter(Affine3A::is_finite) else { return false };
            beat = beat.wrapping_add(1);
            if trail.frames.is_empty() || beat.is_multiple_of(SIZE_STEPS) {
                let bounds =
                    host.collider_size(*id).map(|it| it.bounds.transformed(&Affine3A::from_mat3(frame.matrix3.into())));
                trail.radius = bounds.map_or(0.0, |it| it.min.abs().max(it.max.abs()).length());
            }
            trail.frames.pop_front_if(|_| is_repeat);
            trail.frames.truncate(steps as usize);
            trail.frames.push_front(frame);
            true
        });
        self.local.online.history = History { index: OnceCell::new(), ..history };
    }

    /// What the screen of a fighter's player shows, if that is not the present.
    pub(in crate::sim) fn sight_of(&self, fighter: Id) -> Option<Sight> {
        self.local.online.sights.get(&fighter).copied()
    }

    /// The metres from where a node is to where a fighter's player sees it.
    pub(in crate::sim) fn parallax(&self, viewer: Id, node: Id, host: &dyn Host) -> Vec3 {
        let online = &self.local.online;
        let find = |sight: Sight| {
            let (target, then) =
                lineage(node, host).find_map(|it| Some((it, online.history.frame(it, sight.to, sight.lead)?)))?;
            (online.owner(target) != online.owner(viewer)).then_some(())?;
            Some(Vec3::from(then.translation) - host.position(target)?)
        };
        self.sight_of(viewer).and_then(find).unwrap_or_default()
    }

    /// Where a fighter's player sees a node.
    pub(in crate::sim) fn seen_position(&self, viewer: Id, node: Id, host: &dyn Host) -> Option<Vec3> {
        let place = host.position(node)?;
        Some(if self.sight_of(viewer).is_some() { place + self.parallax(viewer, node, host) } else { place })
    }

    /// The colliders that a screen may have shown in a region.
    pub(in crate::sim) fn seen_near(&self, region: Bounds) -> impl Iterator<Item = Id> {
        self.local.online.history.near(region)
    }

    /// Where a collider went on a screen, in one tick of it.
    pub(in crate::sim) fn seen_frames(&self, collider: Id, sight: Sight) -> Option<(Affine3A, Affine3A)> {
        let frame = |time| self.local.online.history.frame(collider, time, sight.lead);
        let (before, now) = (frame(sight.from)?, frame(sight.to)?);
        Some((if before.translation.distance(now.translation) > LEAP { now } else { before }, now))
    }

    /// A fighter among those round it as its player sees them, none of whom gives way.
    pub(in crate::sim) fn seen_crowd(&self, id: Id) -> Option<Crowd> {
        let (sight, online, mut crowd) = (self.sight_of(id)?, &self.local.online, Crowd::default());
        let own = self.body(id)?;
        let Some(me) = own.member else { return Some(crowd) };
        crowd.add(me, own.setup.exceptions.iter().copied());
        let near: SmallVec<[Id; 8]> = self.seen_near(own.bounds().grown(me.stride.abs())).collect();
        for (other, body) in near.into_iter().filter(|it| *it != id).filter_map(|it| Some((it, self.body(it)?))) {
            let Some(member) = body.member.filter(|_| body.steering.solid && body.setup.running) else { continue };
            let then = online.history.frame(other, sight.to, 0).filter(|_| online.owner(other) != online.owner(id));
            let feet = member.feet + then.map_or(Vec3::ZERO, |it| Vec3::from(it.translation) - body.motor.position);
            let member = Member { id: other, feet, stride: Vec3::ZERO, yields: false, ..member };
            crowd.add(member, body.setup.exceptions.iter().copied());
        }
        crowd.index();
        Some(crowd)
    }
}
