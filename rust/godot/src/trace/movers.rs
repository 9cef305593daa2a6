//! Follows the colliders that can move. A query sees them where they were at the last physics step,
//! and says nothing of how they came there.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use godot::classes::{AnimatableBody3D, CollisionObject3D, StaticBody3D};
use godot::prelude::*;
use melee_core::geometry::Bounds;
use melee_core::trace::is_teleport;

use crate::support::{Kept, Recast, ToGlam, velocity_of};

/// Metres that a query is widened by, so that it finds whatever moves less than half that a tick.
pub const QUERY_MARGIN: f32 = 0.2;
/// A target that moves this many metres more in a tick than its velocity explains has teleported.
const TELEPORT: f32 = 5.0;
/// Steps for which the server may not know where a new or fast collider is.
const LAG: u8 = 2;
/// Metres along X beyond which a collider is looked at by every sweep.
const WIDE: f32 = 6.0;

fn is_wide(bounds: Bounds) -> bool {
    !(0.0..=WIDE).contains(&(bounds.max.x - bounds.min.x))
}

pub struct Mover {
    node: Kept<CollisionObject3D>,
    /// At the last step and at this one.
    pub frames: Option<(Affine3A, Affine3A)>,
    /// Metres from its origin to its farthest shape, once they have been read.
    pub extent: Option<f32>,
    /// Steps left in which queries cannot be trusted to find it.
    lag: u8,
    /// Scenery is followed only while it is new.
    lasting: bool,
}

#[derive(Default)]
pub struct Movers {
    all: BTreeMap<InstanceId, Mover>,
    /// Those that are lagging, with where their origins went, and where their shapes may have. The wide ones
    /// come first, and the rest in order along X.
    loose: Vec<(InstanceId, Bounds, Bounds)>,
    following: bool,
    /// Steps for which some are still new.
    new_for: u8,
}

impl Movers {
    pub fn add(&mut self, collider: &Gd<CollisionObject3D>, is_target: bool) {
        let is_static = collider.recast::<StaticBody3D>().is_some() && collider.recast::<AnimatableBody3D>().is_none();
        let mover = Mover {
            node: collider.clone().into(),
            frames: None,
            extent: None,
            lag: LAG,
            lasting: is_target || !is_static,
        };
        self.all.insert(collider.instance_id(), mover);
        self.new_for = LAG + 1;
    }

    pub fn is_following(&self) -> bool {
        self.following
    }

    /// Takes every collider to have been where it is now at the last step.
    pub fn rewind(&mut self, following: bool) {
        self.following = following;
        for mover in self.all.values_mut() {
            mover.frames =
                mover.node.in_tree().map(|node| node.get_global_transform().glam()).map(|frame| (frame, frame));
            mover.lag = mover.lag.max(if mover.lasting { LAG } else { 0 });
        }
    }

    /// Reads every transform. While no window is armed, it only forgets. In a world that is stepped
    /// `by_hand`, the server may be any number of steps behind.
    pub fn update(&mut self, armed: bool, delta: f32, by_hand: bool) {
        let resumed = !std::mem::replace(&mut self.following, armed);
        self.loose.clear();
        if !armed && self.new_for == 0 {
            return;
        }
        self.new_for = self.new_for.saturating_sub(1);
        self.all.retain(|id, mover| {
            let Some(node) = mover.node.in_tree().filter(|_| mover.lasting || mover.lag > 0) else { return false };
            if armed {
                let now = node.get_global_transform().glam();
                let mut before = mover.frames.filter(|_| !resumed).map_or(now, |frames| frames.1);
                if resumed || !before.abs_diff_eq(now, QUERY_MARGIN / 4.0) {
                    mover.lag = mover.lag.max(if resumed { 1 } else { LAG });
                    let distance = before.translation.distance(now.translation);
                    if distance > TELEPORT && is_teleport(distance, velocity_of(*id).length(), delta, TELEPORT) {
                        before = now;
                    }
                }
                mover.frames = Some((before, now));
                if mover.lag > 0 || by_hand {
                    let path = Bounds::around([before.translation.into(), now.translation.into()]);
                    self.loose.push((*id, path, path.grown(Vec3::splat(mover.extent.unwrap_or(f32::INFINITY)))));
                }
            }
            mover.lag = mover.lag.saturating_sub(1);
            true
        });
        self.loose.sort_unstable_by(|a, b| is_wide(b.2).cmp(&is_wide(a.2)).then(a.2.min.x.total_cmp(&b.2.min.x)));
    }

    pub fn get(&mut self, id: InstanceId) -> Option<&mut Mover> {
        self.all.get_mut(&id)
    }

    /// The colliders that may have met `region` without a query showing it.
    pub fn loose_near(&self, region: Bounds) -> impl Iterator<Item = &Gd<CollisionObject3D>> {
        let (wide, narrow) = self.loose.split_at(self.loose.partition_point(|loose| is_wide(loose.2)));
        let first = narrow.partition_point(|loose| loose.2.min.x < region.min.x - WIDE);
        let in_line = narrow[first..].iter().take_while(move |loose| loose.2.min.x <= region.max.x);
        wide.iter().chain(in_line).filter(move |loose| loose.2.intersection(region).is_some()).filter_map(
            move |(id, path, _)| {
                let mover = self.all.get(id)?;
                let near =
                    mover.extent.is_none_or(|extent| path.grown(Vec3::splat(extent)).intersection(region).is_some());
                near.then(|| mover.node.in_tree())?
            },
        )
    }
}
