//! Follows the colliders that can move. A query sees them where they were at the last physics step,
//! and says nothing of how they came there.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3, Vec3A};
use godot::classes::{AnimatableBody3D, CollisionObject3D, PhysicsBody3D, StaticBody3D};
use godot::prelude::*;
use melee_core::geometry::Bounds;
use melee_core::trace::{Passage, Stride, is_alike};

use super::colliders::Collider;
use super::jumps::own_motion;
use super::shapes::{ShapeCache, Size};
use crate::support::{Kept, Recast, ToGlam, lineage, velocity_of};
use crate::world::World;

/// Metres that a query is widened by, so that it finds whatever moves less than half that a tick.
pub const QUERY_MARGIN: f32 = 0.2;
/// A target that moves this many metres more in a tick than its velocity explains has teleported.
const TELEPORT: f32 = 5.0;
/// The same for a fighter, whose own motion is known, and the metres a second that a script may add to that.
const LEAP: f32 = 1.0;
const SCRIPTED_SPEED: f32 = 30.0;
/// Steps for which the server may not know where a new or fast collider is.
const LAG: u8 = 2;
/// Metres along X beyond which a collider is looked at by every sweep.
const WIDE: f32 = 6.0;

fn is_wide(bounds: Bounds) -> bool {
    !(0.0..=WIDE).contains(&(bounds.max.x - bounds.min.x))
}

struct Mover {
    node: Kept<CollisionObject3D>,
    /// At the last step and at this one.
    frames: Option<(Affine3A, Affine3A)>,
    /// Metres that it moved in the step before.
    last: Vec3,
    /// `None` until its shapes have been measured.
    size: Option<Option<Size>>,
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
}

/// One that queries may miss.
struct Loose {
    id: InstanceId,
    layer: u32,
    /// Where its shapes may have been.
    bounds: Bounds,
}

#[derive(Default)]
pub struct Movers {
    all: BTreeMap<InstanceId, Mover>,
    /// The wide ones come first, and the rest in order along X.
    loose: Vec<Loose>,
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
            last: Vec3::ZERO,
            size: None,
            lag: LAG,
            lasting: is_target || !is_static,
            is_target,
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
            mover.last = Vec3::ZERO;
            mover.lag = mover.lag.max(if mover.lasting { LAG } else { 0 });
        }
    }

    /// Reads every transform. While no window is armed, it only forgets. In a world that is stepped
    /// `by_hand`, the server may be any number of steps behind.
    pub fn update(&mut self, armed: bool, by_hand: bool, shapes: &ShapeCache) {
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
                let before = mover.frames.filter(|_| !resumed).map_or(now, |frames| frames.1);
                if resumed || !before.abs_diff_eq(now, QUERY_MARGIN / 4.0) {
                    mover.lag = mover.lag.max(if resumed { 1 } else { LAG });
                }
                (mover.last, mover.frames) = (if resumed { Vec3::ZERO } else { mover.moved() }, Some((before, now)));
                let size = *mover.size.get_or_insert_with(|| shapes.measure(&Collider::of(node)?));
                // Jolt's queries also miss a mesh from behind.
                if let Some(size) = size.filter(|size| mover.lag > 0 || by_hand || size.has_mesh) {
                    let scale =
                        [before, now].map(|it| it.x_axis.length().max(it.y_axis.length()).max(it.z_axis.length()));
                    let extent = size.bounds.min.abs().max(size.bounds.max.abs()).length() * scale[0].max(scale[1]);
                    let path = Bounds::around([before.translation.into(), now.translation.into()]);
                    let bounds =
                        if before == now { size.bounds.transformed(&now) } else { path.grown(Vec3::splat(extent)) };
                    self.loose.push(Loose { id: *id, layer: node.get_collision_layer(), bounds });
                }
            }
            mover.lag = mover.lag.saturating_sub(1);
            true
        });
        self.loose.sort_unstable_by(|a, b| {
            is_wide(b.bounds).cmp(&is_wide(a.bounds)).then(a.bounds.min.x.total_cmp(&b.bounds.min.x))
        });
    }

    /// Its shapes are measured again when they are next needed.
    pub fn forget_size(&mut self, id: InstanceId) {
        self.all.entry(id).and_modify(|mover| mover.size = None);
    }

    /// Where a collider went in a step of `delta` seconds, without any teleport, as a weapon on a `passage` sees it.
    pub fn frames(&self, world: &World, id: InstanceId, passage: Passage, delta: f32) -> Option<(Affine3A, Affine3A)> {
        let mover = self.all.get(&id)?;
        let ((mut before, now), moved) = (mover.frames?, mover.moved());
        if moved.length() > LEAP || passage.jump != Vec3::ZERO {
            let stride = self.stride(world, mover, delta)?;
            let jump = stride.jump(passage);
            before = if jump == Vec3::ZERO || jump == passage.jump {
                before
            } else {
                Affine3A { matrix3: now.matrix3, ..before }
            };
            before.translation += Vec3A::from(jump);
        }
        Some((before, now))
    }

    /// A hurtbox goes by its body.
    fn stride(&self, world: &World, mover: &Mover, delta: f32) -> Option<Stride> {
        let node = mover.node.get()?;
        let body = lineage(node).find(|node| node.recast::<PhysicsBody3D>().is_some()).map(|body| body.instance_id());
        let (moved, last) = (mover.moved(), mover.last);
        let fighter = body.and_then(|body| Some((own_motion(world, body)?, self.all.get(&body)?.moved())));
        Some(match fighter {
            Some((own, all)) => {
                Stride { moved, known: moved - (all - own), last, allowance: LEAP.max(SCRIPTED_SPEED * delta) }
            }
            None => {
                let allowance = TELEPORT + body.map_or(0.0, |body| velocity_of(body).length() * delta);
                Stride { moved, known: Vec3::ZERO, last, allowance }
            }
        })
    }

    /// Whether a target has made this jump too, as all do when the level's origin is shifted.
    pub fn share(&self, jump: Vec3) -> bool {
        self.all.values().any(|mover| mover.is_target && is_alike(mover.moved(), jump))
    }

    /// The colliders on `mask` that may have met `region` without a query showing it.
    pub fn loose_near(&self, region: Bounds, mask: u32) -> impl Iterator<Item = &Gd<CollisionObject3D>> {
        let (wide, narrow) = self.loose.split_at(self.loose.partition_point(|loose| is_wide(loose.bounds)));
        let first = narrow.partition_point(|loose| loose.bounds.min.x < region.min.x - WIDE);
        let in_line = narrow[first..].iter().take_while(move |loose| loose.bounds.min.x <= region.max.x);
        let near = wide
            .iter()
            .chain(in_line)
            .filter(move |it| it.layer & mask != 0 && it.bounds.intersection(region).is_some());
        near.filter_map(|loose| self.all.get(&loose.id)?.node.in_tree())
    }
}
