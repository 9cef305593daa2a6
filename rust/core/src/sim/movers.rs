//! Follows the colliders that can move. A query sees them where they were at the last physics step, and says nothing
//! of how they came there.

use std::cell::Cell;

use glam::{Affine3A, Vec3, Vec3A};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Host, Simulation};
use crate::geometry::{Bounds, SpatialIndex};
use crate::id::{Id, Table};
use crate::trace::{Passage, StepMotion, is_alike};

/// Metres that a query is widened by, so that it finds whatever moves less than half that a tick.
pub const QUERY_MARGIN: f32 = 0.2;
/// A target that moves this many metres more in a tick than its velocity explains has teleported.
const TELEPORT: f32 = 5.0;
/// The same for a fighter, whose own motion is known, and the metres a second that a script may add to that.
const LEAP: f32 = 1.0;
const SCRIPTED_SPEED: f32 = 30.0;
/// Steps for which the engine may not know where a new or fast collider is.
const LAG: u8 = 2;

/// What a collider's shapes come to.
#[derive(Clone, Copy)]
pub struct ColliderSize {
    /// In its own space.
    pub bounds: Bounds,
    pub has_mesh: bool,
}

struct Mover {
    /// At the last step and at this one.
    frames: Option<(Affine3A, Affine3A)>,
    /// Metres that it moved in the step before.
    last: Vec3,
    /// `None` until its shapes have been measured.
    size: Cell<Option<Option<ColliderSize>>>,
    /// They may have been resized since.
    doubted: Cell<bool>,
    /// Steps left in which queries cannot be trusted to find it.
    lag: u8,
    /// Scenery is followed only while it is new.
    lasting: bool,
    is_target: bool,
}

impl Mover {
    fn moved(&self) -> Vec3 {
        self.frames.map_or(Vec3::ZERO, |(before, now)| (now.translation - before.translation).into())
    }

    /// Notes a step's end. Returns where its shapes may have been, if a query may miss them.
    fn follow(
        &mut self,
        now: Affine3A,
        resumed: bool,
        distrust: bool,
        measure: impl FnOnce() -> Option<ColliderSize>,
    ) -> Option<Bounds> {
        let is_plain = matches!(self.size.get_mut(), Some(Some(ColliderSize { has_mesh: false, .. })));
        if is_plain && self.lag == 0 && !resumed && !distrust && self.frames == Some((now, now)) {
            self.last = Vec3::ZERO;
            return None;
        }
        let before = self.frames.filter(|_| !resumed).map_or(now, |frames| frames.1);
        if resumed || !before.abs_diff_eq(now, QUERY_MARGIN / 4.0) {
            self.lag = self.lag.max(if resumed { 1 } else { LAG });
        }
        (self.last, self.frames) = (if resumed { Vec3::ZERO } else { self.moved() }, Some((before, now)));
        // Jolt's queries also miss a mesh from behind.
        let is_missed = |size: &ColliderSize| self.lag > 0 || distrust || size.has_mesh;
        self.size.get_mut().take_if(|size| size.as_ref().is_none_or(is_missed) && self.doubted.take());
        let size = self.size.get_mut().get_or_insert_with(measure).filter(is_missed)?;
        Some(if before == now { size.bounds.transformed(&now) } else { size.bounds.swept(&before, &now) })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Movers {
    /// A window was armed in the last step.
    following: bool,
    #[serde(skip)]
    all: Table<Mover>,
    /// Those that queries may miss, in the order of their index.
    #[serde(skip)]
    loose: (Vec<Id>, SpatialIndex),
    /// Steps for which some are still new.
    #[serde(skip)]
    new_for: u8,
}

impl Movers {
    /// A collider has entered the scene. One that is not `lasting` is scenery, which is taken to stay put.
    pub fn add(&mut self, collider: Id, lasting: bool, is_target: bool) {
        let mover = Mover {
            frames: None,
            last: Vec3::ZERO,
            size: Cell::new(None),
            doubted: Cell::new(false),
            lag: LAG,
            lasting,
            is_target,
        };
        self.all.insert(collider, mover);
        self.new_for = LAG + 1;
    }

    /// Its shapes are measured again when they are next needed.
    pub fn forget_size(&self, collider: Id) {
        self.all.get(&collider).inspect(|mover| mover.size.set(None));
    }

    /// A shape gives no sign when it is resized or replaced, so a collider that a sweep has met is measured again
    /// before its size next matters.
    pub(super) fn doubt_size(&self, collider: Id, has_mesh: bool) {
        let Some(mover) = self.all.get(&collider) else { return };
        if has_mesh { mover.size.set(None) } else { mover.doubted.set(true) }
    }

    /// Takes every collider to have been where it is now at the last step.
    pub(super) fn rewind(&mut self, saved: &Self, host: &dyn Host) {
        self.following = saved.following;
        for (id, mover) in self.all.iter_mut().filter(|_| saved.following) {
            (mover.frames, mover.last) = (host.frame(*id).map(|frame| (frame, frame)), Vec3::ZERO);
            mover.lag = mover.lag.max(if mover.lasting { LAG } else { 0 });
        }
    }

    /// Reads every transform. While no window is `armed`, it only forgets. With `distrust`, the engine may be any
    /// number of steps behind.
    pub(super) fn update(&mut self, armed: bool, distrust: bool, host: &dyn Host) {
        let resumed = !std::mem::replace(&mut self.following, armed);
        let (mut loose, mut boxes) = (Vec::new(), Vec::new());
        if armed || self.new_for > 0 {
            self.new_for = self.new_for.saturating_sub(1);
            let mut kept = 0;
            self.all.retain(|&id, mover| {
                let Some(now) = (mover.lasting || mover.lag > 0).then(|| host.followed_frame(kept, id)).flatten()
                else {
                    return false;
                };
                kept += 1;
                if let Some(bounds) =
                    armed.then(|| mover.follow(now, resumed, distrust, || host.collider_size(id))).flatten()
                {
                    loose.push(id);
                    boxes.push(bounds);
                }
                mover.lag = mover.lag.saturating_sub(1);
                true
            });
        }
        if !(loose.is_empty() && self.loose.0.is_empty()) {
            self.loose = (loose, SpatialIndex::new(boxes));
        }
    }

    pub(super) fn follows(&self, collider: Id) -> bool {
        self.all.contains_key(&collider)
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = Id> {
        self.all.iter().filter(|it| it.1.is_target).map(|it| *it.0)
    }

    /// Whether a target has made this jump too, as all do when the level's origin is shifted.
    pub(super) fn share(&self, jump: Vec3) -> bool {
        self.all.values().any(|mover| mover.is_target && is_alike(mover.moved(), jump))
    }

    /// The colliders that may have met `region` without a query showing it.
    pub fn loose_near(&self, region: Bounds) -> SmallVec<[Id; 8]> {
        self.loose.1.meeting(region).into_iter().map(|index| self.loose.0[index as usize]).collect()
    }
}

impl Simulation {
    /// Where a collider went in a step of `delta` seconds, without any teleport, as a weapon on a `passage` sees it.
    pub(super) fn frames_of(
        &self,
        id: Id,
        passage: Passage,
        delta: f32,
        host: &dyn Host,
    ) -> Option<(Affine3A, Affine3A)> {
        let mover = self.movers.all.get(&id)?;
        let (mut before, now) = mover.frames?;
        if mover.moved().length() > LEAP || passage.jump != Vec3::ZERO {
            let jump = self.stride_of(id, mover, delta, host).jump(passage);
            if jump != Vec3::ZERO && jump != passage.jump {
                before.matrix3 = now.matrix3;
            }
            before.translation += Vec3A::from(jump);
        }
        Some((before, now))
    }

    /// A hurtbox goes by its body.
    fn stride_of(&self, id: Id, mover: &Mover, delta: f32, host: &dyn Host) -> StepMotion {
        let (body, moved, last) = (host.body_above(id), mover.moved(), mover.last);
        match body.and_then(|body| Some((self.body(body)?.own_motion(), self.movers.all.get(&body)?.moved()))) {
            Some((own, all)) => {
                StepMotion { moved, known: moved - (all - own), last, allowance: LEAP.max(SCRIPTED_SPEED * delta) }
            }
            None => {
                let allowance = TELEPORT + body.map_or(0.0, |body| host.velocity(body).length() * delta);
                StepMotion { moved, known: Vec3::ZERO, last, allowance }
            }
        }
    }
}
