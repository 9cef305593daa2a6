//! Finds what a fighter could lock on to.

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Host, LockSetup, LockTuning, Simulation};
use crate::geometry::{Bounds, SpatialIndex};
use crate::id::{Id, Table};
use crate::lock::{Candidate, Mark};

/// A target, and the place on it to aim at.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LockTarget {
    pub target: Id,
    pub point: Option<Id>,
    /// The lock point, or else the target's middle.
    anchor: Option<Id>,
    pub(super) claim: Claim,
}

/// Why something counts as a target. The lock lasts while that holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Claim {
    Vitals,
    Collider(Id),
    Script,
}

impl LockTarget {
    /// One for each of a target's enabled points, or one for a target that has no points.
    pub fn all(target: Id, claim: Claim, points: Option<Vec<Id>>) -> Vec<Self> {
        let at = |point| Self { target, point, anchor: point, claim };
        points.map_or_else(|| vec![at(None)], |points| points.into_iter().map(|point| at(Some(point))).collect())
    }

    /// Finds the middle of a target without points. That walks its nodes, so it waits until it is needed.
    pub fn anchored(self, middle: impl FnOnce(Id) -> Option<Id>) -> Self {
        Self { anchor: self.anchor.or_else(|| middle(self.target)), ..self }
    }

    pub fn mark(&self) -> Mark {
        Mark { target: self.target, point: self.point.unwrap_or(self.target) }
    }

    /// Where it aims, given where nodes are.
    pub fn aim_by(&self, position: impl Fn(Id) -> Option<Vec3>) -> Option<Vec3> {
        let origin = position(self.target)?;
        Some(self.anchor.and_then(position).unwrap_or(origin)).filter(|aim| aim.is_finite())
    }

    pub(super) fn aim(&self, host: &dyn Host) -> Option<Vec3> {
        self.aim_by(|id| host.position(id))
    }
}

/// Where the owners of vitals are.
pub(super) struct TargetPlaces(Vec<(Id, Vec3)>, SpatialIndex);

/// What one search found.
#[derive(Default)]
pub(super) struct Sighting {
    pub candidates: Vec<Candidate>,
    targets: FxHashMap<(Id, Id), LockTarget>,
}

pub(super) struct LockSearch<'a> {
    sim: &'a Simulation,
    pub host: &'a dyn Host,
    pub id: Id,
    pub tuning: LockTuning,
    pub fighter: Id,
    pub origin: Vec3,
    team: i32,
    /// The searches of one phase share the places. One that a script asks for sees what that script has just moved.
    in_phase: bool,
}

impl Simulation {
    /// The owners of vitals within `range`, each with its distance. The searches of one phase share the places.
    pub(super) fn owners_within(&self, origin: Vec3, range: f32, in_phase: bool, host: &dyn Host) -> Vec<(Id, f32)> {
        let places = || self.vitals.keys().filter_map(|id| Some((*id, host.position(*id)?)));
        let near = |(id, place): (Id, Vec3)| Some((id, place.distance(origin))).filter(|it| it.1 <= range);
        if !in_phase {
            return places().filter_map(near).collect();
        }
        let TargetPlaces(all, index) = self.local.places.get_or_init(|| {
            let all: Vec<_> = places().collect();
            let index = SpatialIndex::new(all.iter().map(|it| Bounds::within(0.0, it.1)));
            TargetPlaces(all, index)
        });
        index.meeting(Bounds::within(range, origin)).into_iter().filter_map(|it| near(all[it as usize])).collect()
    }
}

impl<'a> LockSearch<'a> {
    pub fn new(sim: &'a Simulation, id: Id, in_phase: bool, host: &'a dyn Host) -> Option<Self> {
        let LockSetup { tuning, fighter, .. } = sim.locks.get(&id)?.setup;
        let (fighter, origin) = (fighter?, host.position(fighter?)?);
        let team = sim.vitals_of(fighter).map_or(0, |vitals| vitals.team);
        Some(Self { sim, host, id, tuning, fighter, origin, team, in_phase })
    }

    fn owners_within(&self, range: f32) -> Vec<(Id, f32)> {
        self.sim.owners_within(self.origin, range, self.in_phase, self.host)
    }

    /// Every enemy within `range`, in sight or not.
    pub fn within(&self, range: f32) -> Sighting {
        // The host's query reaches farther than the range, and a crowd in it is slow to report.
        let owners = self.owners_within(range * 1.25 + 2.0);
        let known: Vec<Id> = owners.iter().map(|it| it.0).collect();
        let mut all: Table<Claim> = owners.iter().filter(|it| it.1 <= range).map(|it| (it.0, Claim::Vitals)).collect();
        let region = Bounds::within(range, self.origin);
        let strays = self
            .origin
            .is_finite()
            .then(|| self.host.strays(self.id, self.origin, range, &known, &self.sim.movers.loose_near(region)));
        for (owner, claim) in strays.into_iter().flatten().filter(|it| self.is_within(it.0, range)) {
            all.entry(owner).or_insert(claim);
        }
        let mut found = Sighting::default();
        for target in all.into_iter().flat_map(|(owner, claim)| self.targets_on(owner, claim)) {
            if let Some((origin, aim)) = self.host.position(target.target).zip(target.aim(self.host)) {
                let mark = target.mark();
                found.candidates.push(Candidate { mark, origin, aim });
                found.targets.insert((mark.target, mark.point), target);
            }
        }
        found
    }

    pub fn target_at(&self, found: &Sighting, mark: Mark) -> Option<LockTarget> {
        Some(found.targets.get(&(mark.target, mark.point))?.anchored(|target| self.host.middle(target)))
    }

    pub fn first_in_sight(&self, found: &Sighting) -> Option<LockTarget> {
        found.candidates.iter().filter_map(|it| self.target_at(found, it.mark)).find(|target| self.sees(target))
    }

    /// The enemy that `node` is part of, if it could be locked on to now.
    pub fn accept(&self, node: Id) -> Option<LockTarget> {
        let (owner, claim) = self.host.claim(self.id, node)?;
        let mut all =
            self.targets_on(owner, claim).into_iter().map(|it| it.anchored(|target| self.host.middle(target)));
        all.find(|target| self.sees(target))
    }

    /// Whether a target is still alive, hostile and in range.
    pub fn keeps(&self, target: Id, claim: Claim) -> bool {
        let holds = match claim {
            Claim::Script => true,
            Claim::Vitals => self.sim.vitals_of(target).is_some_and(|it| self.team == 0 || it.team != self.team),
            Claim::Collider(body) => self.host.layer(body) & self.tuning.target_mask != 0,
        };
        let is_kin = || self.host.holds(target, self.fighter) || self.host.holds(self.fighter, target);
        holds
            && !self.sim.is_dead(target)
            && self.is_within(target, self.tuning.max_distance)
            && (matches!(claim, Claim::Script) || !is_kin())
    }

    pub fn sees(&self, target: &LockTarget) -> bool {
        let LockTuning { needs_sight, eye_height, obstacle_mask, .. } = self.tuning;
        let eye = self.origin + Vec3::Y * eye_height;
        let is_clear = |aim| !self.host.is_hidden(self.fighter, target.target, [eye, aim], obstacle_mask);
        !needs_sight || target.aim(self.host).is_some_and(is_clear)
    }

    fn is_within(&self, target: Id, range: f32) -> bool {
        self.host.position(target).is_some_and(|it| it.distance(self.origin) <= range) && !self.host.is_doomed(target)
    }

    fn targets_on(&self, owner: Id, claim: Claim) -> Vec<LockTarget> {
        if !self.keeps(owner, claim) {
            return Vec::new();
        }
        let points = self.host.lock_points(self.id, owner);
        let is_enemy = matches!(claim, Claim::Vitals) || points.is_some() || self.host.takes_hits(self.id, owner);
        if is_enemy { LockTarget::all(owner, claim, points) } else { Vec::new() }
    }
}
