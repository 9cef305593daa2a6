//! Finds the colliders that a weapon may have touched in one active stretch of a window.

use glam::Vec3;
use smallvec::SmallVec;

use super::online::Sight;
use super::{Host, Receiver, Simulation, Weapon, WeaponTuning};
use crate::action::Phase;
use crate::geometry::{Bounds, Pose, Shape, Solid, Stroke};
use crate::id::{Id, Table};
use crate::trace::{HitList, Passage, Strike, Vicinity};

/// Metres by which a target on a remote player's screen may have been off, since that draws it between two frames.
const SCREEN_ERROR: f32 = 0.03;

/// Metres from a weapon's bounds within which a shape is swept against.
const NEAR: f32 = 0.01;
/// Each costs a little in every step.
const MOST_ASIDE: usize = 4;

/// What a sweep asks the host for.
pub struct NearQuery<'a> {
    pub weapon: Id,
    /// Metres from the hilt.
    pub reach: f32,
    /// Where the query is centred, because Jolt overlooks triangles whose backs face the centre.
    pub hilt: Vec3,
    pub mask: u32,
    /// The hilt may be inside a mesh.
    pub probe: bool,
    /// The handles of colliders that need not be reported.
    pub ignored: &'a [u64],
    /// The colliders that may be there without the engine knowing.
    pub loose: &'a [Id],
}

/// A body or an area near a sweep.
#[derive(Clone)]
pub struct Collider {
    pub node: Id,
    /// What the host knows it by. One node may have several.
    pub handle: u64,
    pub role: ColliderRole,
    /// The shapes that the query found.
    pub found: SmallVec<[i32; 4]>,
    /// Its other shapes may be near too.
    pub is_loose: bool,
}

/// What a collider is to a weapon.
#[derive(Clone, Copy)]
pub struct ColliderRole {
    pub receiver: Receiver,
    pub layer: u32,
    /// It is scenery that takes no hits.
    pub is_obstacle: bool,
    pub zone: Zone,
    /// It is where its node is, which a body that a script has made in that node's name need not be.
    pub is_node: bool,
}

#[derive(Clone, Copy)]
pub enum Zone {
    Whole,
    /// With its factor on damage.
    Hurtbox(f32),
    /// An area on scenery, which is never hit.
    Trigger,
}

/// The colliders that are left out of a weapon's queries.
#[derive(Default)]
pub(super) struct Ignored {
    /// What that depends on: the strike, the holder, the weapon's resets, and three of their settings.
    key: Option<(Strike, Option<Id>, u32, [bool; 3])>,
    /// Those that cannot matter for the rest of a strike, and the `aside` ones.
    handles: SmallVec<[u64; 4]>,
    /// Scenery that queries found and the weapon did not come near, as is usual for a floor. Its bounds are looked at
    /// instead, which all weapons share.
    aside: SmallVec<[(Id, u64); 2]>,
    /// The last sweep met no mesh, so the next does not begin inside one.
    clear_of_meshes: bool,
}

impl Ignored {
    /// What is aside stays so, since that is checked in each step.
    pub fn forget(&mut self) {
        let handles = self.aside.iter().map(|it| it.1).collect();
        *self = Self { handles, aside: std::mem::take(&mut self.aside), ..Self::default() };
    }
}

/// When a strike may hit whom. Times are on the window's own clock.
pub(super) struct Eligibility<'a> {
    pub hits: &'a HitList,
    pub strike: Strike,
    pub interval: Option<f64>,
    pub step_start: f64,
    pub delta: f32,
}

impl Eligibility<'_> {
    /// The fraction of the step from which a target may be hit.
    pub fn from(&self, target: Id) -> Option<f32> {
        let wait = self.hits.ready_at(target, self.strike, self.interval)? - self.step_start;
        Some(if wait <= 0.0 { 0.0 } else { wait as f32 / self.delta })
    }

    pub fn again_after(&self, time: f32) -> Option<f32> {
        Some(time + self.interval?.max(HitList::MIN_INTERVAL) as f32 / self.delta)
    }
}

pub(super) struct CandidateSearch<'a> {
    pub sim: &'a Simulation,
    pub host: &'a dyn Host,
    pub weapon: (Id, &'a Weapon),
    pub eligibility: Eligibility<'a>,
    pub meets_obstacles: bool,
    /// Targets count where they were when the step began.
    pub frozen: bool,
    pub passage: Passage,
    /// Targets count where a remote player's screen showed them.
    pub sight: Option<Sight>,
}

/// The targets and the obstacles. Only a target has a receiver.
pub(super) type Candidates = Table<(Option<Receiver>, Vec<TargetPart>)>;

/// One collider of a target.
pub(super) struct TargetPart {
    pub collider: Id,
    pub damage_scale: f32,
    pub shapes: Vec<(Solid, Stroke)>,
}

impl CandidateSearch<'_> {
    pub fn tuning(&self) -> &WeaponTuning {
        &self.weapon.1.setup.tuning
    }

    /// Colliders that this strike is done with are added to `ignored`.
    pub fn run(&self, vicinity: &Vicinity, ignored: &mut Ignored) -> Candidates {
        let &Vicinity { bounds: region, hilt, reach, .. } = vicinity;
        let (tuning, (id, weapon)) = (self.tuning(), self.weapon);
        let settings = [self.eligibility.interval.is_some(), tuning.debug_draw, tuning.bounces];
        let key = Some((self.eligibility.strike, weapon.setup.holder, weapon.resets, settings));
        if ignored.key != key {
            ignored.forget();
            ignored.key = key;
        }
        ignored.aside.retain(|&mut (node, handle)| {
            let stays = self.is_aside(node, handle, vicinity);
            if !stays {
                ignored.handles.retain(|it| *it != handle);
                ignored.clear_of_meshes = false;
            }
            stays
        });
        let mut loose = self.sim.movers.loose_near(region);
        loose.extend(self.sight.into_iter().flat_map(|_| self.sim.seen_near(region.grown(Vec3::splat(SCREEN_ERROR)))));
        let query = NearQuery {
            weapon: id,
            reach,
            hilt,
            mask: tuning.target_mask | if self.meets_obstacles { tuning.obstacle_mask } else { 0 },
            probe: !std::mem::replace(&mut ignored.clear_of_meshes, true),
            ignored: &ignored.handles,
            loose: &loose,
        };
        let mut candidates = Candidates::default();
        for collider in self.host.colliders_near(&query) {
            let is_wielder = weapon.setup.holder == Some(collider.node);
            let Some((target, receiver, damage_scale)) = self.part_of(&collider).filter(|_| !is_wielder) else {
                ignored.handles.extend(is_wielder.then_some(collider.handle));
                continue;
            };
            if self.eligibility.from(target).is_none() && !tuning.debug_draw && (receiver.is_some() || !tuning.bounces)
            {
                ignored.handles.push(collider.handle);
                continue;
            }
            if receiver.is_none()
                && ignored.aside.len() < MOST_ASIDE
                && self.is_aside(collider.node, collider.handle, vicinity)
            {
                ignored.handles.push(collider.handle);
                ignored.aside.push((collider.node, collider.handle));
                continue;
            }
            let shapes = self.shapes(&collider, vicinity, &mut ignored.clear_of_meshes);
            if !shapes.is_empty() && !self.host.is_own(id, &collider) {
                let part = TargetPart { collider: collider.node, damage_scale, shapes };
                candidates.entry(target).or_insert((receiver, Vec::new())).1.push(part);
            }
        }
        candidates
    }

    /// Whether a collider stands still where a query may find it, but clear of the weapon.
    fn is_aside(&self, node: Id, handle: u64, &Vicinity { bounds, hilt, reach, .. }: &Vicinity) -> bool {
        let is_aside =
            |it: Bounds| !it.meets(bounds.grown(Vec3::splat(NEAR))) && it.meets(Bounds::within(reach + 1.0, hilt));
        !self.sim.movers.follows(node) && self.host.bounds_of_scenery(node, handle).is_some_and(is_aside)
    }

    /// What a collider is part of, who takes a hit on that unless it is an obstacle, and its factor on damage.
    fn part_of(&self, collider: &Collider) -> Option<(Id, Option<Receiver>, f32)> {
        let ColliderRole { receiver, layer, is_obstacle, zone, .. } = collider.role;
        if is_obstacle && layer & self.tuning().obstacle_mask != 0 {
            return self.meets_obstacles.then_some((collider.node, None, 1.0));
        }
        let damage_scale = match zone {
            _ if layer & self.tuning().target_mask == 0 => return None,
            Zone::Trigger => return None,
            Zone::Whole if self.sim.vitals.get(&receiver.node).is_some_and(|it| it.setup.hurtboxes_only) => {
                return None;
            }
            Zone::Whole => 1.0,
            Zone::Hurtbox(_) if self.is_lowered_shield(collider) => return None,
            Zone::Hurtbox(scale) => scale,
        };
        Some((receiver.node, Some(receiver), damage_scale))
    }

    fn is_lowered_shield(&self, collider: &Collider) -> bool {
        let fighter = self.sim.fighters.get(&collider.role.receiver.node);
        fighter.is_some_and(|it| it.shield() == Some(collider.node) && it.actor.action().phase() != Phase::Guard)
    }

    /// Those of a collider's shapes that the weapon may touch, each with its motion over the step.
    fn shapes(&self, collider: &Collider, vicinity: &Vicinity, clear_of_meshes: &mut bool) -> Vec<(Solid, Stroke)> {
        let node = collider.role.is_node.then_some(collider.node);
        let seen = self.sight.and_then(|sight| self.sim.seen_frames(node?, sight));
        let followed = seen.or_else(|| self.sim.frames_of(node?, self.passage, self.eligibility.delta, self.host));
        let error = seen.map_or(0.0, |_| SCREEN_ERROR);
        let (before, now) = followed.unwrap_or_else(|| [self.host.collider_frame(collider); 2].into());
        let (now, region) = (if self.frozen { before } else { now }, vicinity.bounds.grown(Vec3::splat(NEAR + error)));
        let shapes = self.host.shapes(collider, &|| region.swept(&before.inverse(), &now.inverse()));
        let has_mesh = shapes.iter().any(|shape| matches!(shape.solid, Solid::Mesh(_)));
        *clear_of_meshes &= !has_mesh;
        if !collider.is_loose {
            self.sim.movers.doubt_size(collider.node, has_mesh);
        }
        let stroke = |Shape { solid, placement }: Shape| {
            let unit = solid.bounds();
            let stroke = if before == now {
                let placement = Some(placement.under(&now)).filter(|it| it.bounds(unit).meets(region))?;
                Stroke::still(unit, placement)
            } else {
                placement.bounds(unit).swept(&before, &now).meets(region).then_some(())?;
                let (before, now) = (Pose::from(before), Pose::from(now));
                Stroke::follow(unit, &[0.0, 1.0], |time| placement.under(&before.lerp(&now, time).affine()))
            };
            let stroke = stroke.map(|it| if seen.is_some() { it.thickened(error) } else { it })?;
            (!vicinity.misses(&solid, &stroke)).then_some((solid, stroke))
        };
        shapes.into_iter().filter_map(stroke).collect()
    }
}
