//! Finds what a fighter could lock on to. Nothing here runs a script.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use godot::classes::{CollisionObject3D, CollisionShape3D};
use godot::prelude::*;
use melee_core::targeting::{Candidate, Mark};
use rustc_hash::FxHashMap;

use super::scenery::{Scenery, open_space};
use super::{Clock, CombatLockPoint, LockOnComponent};
use crate::defence::Receiver;
use crate::support::{NodeRef, Recast, ToGlam, amount, descendants, holds, id_of, lineage, look_up};
use crate::world::World;

/// A wall this close to the aim does not hide it, so a target may lie on the floor.
const SIGHT_SLACK: f32 = 0.1;

/// A target, and the place on it to aim at.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Quarry {
    pub target: NodeRef<Node3D>,
    pub point: NodeRef<CombatLockPoint>,
    /// The lock point, or else the target's collision shape, or else the target.
    anchor: NodeRef<Node3D>,
    pub claim: Claim,
}

/// Why something counts as a target. The lock lasts while that holds.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Claim {
    Vitals,
    Collider(NodeRef<CollisionObject3D>),
    Script,
}

impl Quarry {
    /// One for each enabled point, or one for a target that has no points.
    pub fn all(target: &Gd<Node3D>, claim: Claim, mut points: Vec<Gd<CombatLockPoint>>) -> Vec<Self> {
        let whole = Self { target: target.into(), point: NodeRef::default(), anchor: NodeRef::default(), claim };
        if points.is_empty() {
            return vec![whole];
        }
        points.retain(|point| point.bind().enabled);
        points.sort_by_key(|point| (std::cmp::Reverse(point.bind().priority), point.instance_id()));
        let at = |point: Gd<CombatLockPoint>| Self {
            point: (&point).into(),
            anchor: (&point.upcast::<Node3D>()).into(),
            ..whole
        };
        points.into_iter().map(at).collect()
    }

    /// Finds the middle of a target without points. That walks its nodes, so it waits until it is needed.
    pub fn anchored(self) -> Self {
        let shape = || descendants::<CollisionShape3D>(self.target.get()?.upcast_ref()).into_iter().next();
        Self { anchor: self.anchor.get().or_else(|| Some(shape()?.upcast())).into(), ..self }
    }

    pub fn mark(&self) -> Option<Mark> {
        let target = self.target.id()?;
        Some(Mark { target: id_of(target), point: id_of(self.point.id().unwrap_or(target)) })
    }

    pub fn aim(&self) -> Option<Vec3> {
        self.aim_in(Clock::Tick)
    }

    pub(super) fn aim_in(&self, clock: Clock) -> Option<Vec3> {
        Some(clock.position(self.anchor()?)).filter(|aim| aim.is_finite())
    }

    fn anchor(&self) -> Option<Gd<Node3D>> {
        let target = self.target.in_tree()?;
        Some(self.anchor.in_tree().unwrap_or(target))
    }

    fn candidate(&self) -> Option<Candidate> {
        Some(Candidate {
            mark: self.mark()?,
            origin: self.target.in_tree()?.get_global_position().glam(),
            aim: self.aim()?,
        })
    }
}

/// The target that a node is part of, by the rule that hits follow.
pub fn owner_of(world: Option<&World>, node: &Gd<Node>, method: &StringName) -> Option<Gd<Node3D>> {
    let receiver = Receiver::find(world, node, method);
    let owner = receiver.node.get()?;
    let area = || lineage(&owner).find(|node| node.clone().try_cast::<CollisionObject3D>().is_ok());
    receiver.is_silent().then(area).flatten().unwrap_or(owner).try_cast().ok()
}

/// The enabled and disabled lock points of one target.
pub fn points_of(world: Option<&World>, target: &Gd<Node3D>, method: &StringName) -> Vec<Gd<CombatLockPoint>> {
    let mut points = descendants::<CombatLockPoint>(target.upcast_ref());
    // A rider's points are not its mount's.
    points.retain(|point| {
        let owner = owner_of(world, &point.clone().upcast(), method);
        owner.is_none_or(|owner| owner.instance_id() == point.instance_id() || holds(&owner, target))
    });
    points
}

/// A world's lock points, under each of their ancestors, so that a search need not walk a level or a model.
#[derive(Default)]
pub struct Points(RefCell<FxHashMap<InstanceId, BTreeSet<InstanceId>>>);

impl Points {
    pub fn add(&self, point: &Gd<CombatLockPoint>) {
        for node in lineage(point) {
            self.0.borrow_mut().entry(node.instance_id()).or_default().insert(point.instance_id());
        }
    }

    pub fn remove(&self, point: &Gd<CombatLockPoint>) {
        let mut all = self.0.borrow_mut();
        for id in lineage(point).map(|node| node.instance_id()) {
            if all.get_mut(&id).is_some_and(|points| points.remove(&point.instance_id()) && points.is_empty()) {
                all.remove(&id);
            }
        }
    }

    fn of(&self, world: &World, target: &Gd<Node3D>, method: &StringName) -> Vec<Gd<CombatLockPoint>> {
        let all = self.0.borrow();
        let under =
            all.get(&target.instance_id()).into_iter().flatten().filter_map(|id| look_up::<CombatLockPoint>(*id));
        under.filter(|point| owner_of(Some(world), &point.clone().upcast(), method).as_ref() == Some(target)).collect()
    }
}

/// What one search found.
#[derive(Default)]
pub struct Found {
    pub candidates: Vec<Candidate>,
    quarries: BTreeMap<(u64, u64), Quarry>,
}

impl Found {
    pub fn quarry(&self, mark: Mark) -> Option<Quarry> {
        self.quarries.get(&(mark.target, mark.point)).map(|quarry| quarry.anchored())
    }
}

pub struct Search<'a> {
    world: &'a World,
    lock: &'a LockOnComponent,
    fighter: Gd<Node3D>,
    pub origin: Vec3,
    team: i32,
}

impl<'a> Search<'a> {
    pub fn new(world: &'a World, lock: &'a LockOnComponent) -> Option<Self> {
        let fighter = lock.owner.in_tree()?;
        let team = world.lives.state(fighter.instance_id()).map_or(0, |vitals| vitals.team);
        Some(Self { world, lock, origin: fighter.get_global_position().glam(), fighter, team })
    }

    pub fn fighter_is_dead(&self) -> bool {
        self.world.lives.is_dead(self.fighter.instance_id())
    }

    /// Every enemy within `range`, in sight or not.
    pub fn within(&self, range: f32) -> Found {
        let mut targets = BTreeMap::new();
        let mut known = Array::new();
        // The query's box reaches farther than the range, and a crowd in it is slow to report.
        for (owner, distance) in self.world.targeting.nearby.within(self.world, self.origin, range * 2.5 + 2.0) {
            known.extend(owner.recast::<CollisionObject3D>().map(|body| body.get_rid()));
            if distance <= range {
                targets.insert(owner.instance_id(), (owner, Claim::Vitals));
            }
        }
        if let Some(mut space) = open_space(self.world).filter(|_| self.origin.is_finite()) {
            for collider in
                self.world.traces.colliders_near(&mut space, self.origin, range, self.lock.target_mask, known)
            {
                if let Some((owner, claim)) = self.claim(&collider).filter(|(owner, _)| self.is_within(owner, range)) {
                    targets.entry(owner.instance_id()).or_insert((owner, claim));
                }
            }
        }
        let mut found = Found::default();
        for (target, claim) in targets.into_values().filter(|(target, claim)| self.keeps(target, *claim)) {
            let points = self.world.targeting.points.of(self.world, &target, &self.lock.hit_method);
            for quarry in self.quarries(&target, claim, points) {
                if let Some(candidate) = quarry.candidate() {
                    found.candidates.push(candidate);
                    found.quarries.insert((candidate.mark.target, candidate.mark.point), quarry);
                }
            }
        }
        found
    }

    /// The enemy that `node` is part of, if it could be locked on to now.
    pub fn accept(&self, node: &Gd<Node>) -> Option<Quarry> {
        let (target, claim) = self.claim(node)?;
        let points = points_of(Some(self.world), &target, &self.lock.hit_method);
        let mut quarries = self.quarries(&target, claim, points).into_iter().map(Quarry::anchored);
        quarries.find(|quarry| self.sees(quarry))
    }

    /// Whether a target is still alive, hostile and in range.
    pub fn keeps(&self, target: &Gd<Node3D>, claim: Claim) -> bool {
        if !self.is_within(target, amount(self.lock.max_distance)) {
            return false;
        }
        let vitals = self.world.lives.state(target.instance_id());
        if vitals.is_some_and(|vitals| vitals.is_dead()) {
            return false;
        }
        match claim {
            Claim::Script => true,
            _ if holds(target, &self.fighter) || holds(&self.fighter, target) => false,
            Claim::Vitals => vitals.is_some_and(|vitals| self.team == 0 || vitals.team != self.team),
            Claim::Collider(body) => {
                body.in_tree().is_some_and(|body| body.get_collision_layer() & self.lock.target_mask != 0)
            }
        }
    }

    pub fn sees(&self, quarry: &Quarry) -> bool {
        if !self.lock.require_line_of_sight {
            return true;
        }
        let (Some(aim), Some(target)) = (quarry.aim(), quarry.target.get()) else { return false };
        let eye = self.origin + Vec3::Y * amount(self.lock.eye_height);
        let wall = Scenery::open(self.world, self.lock.obstacle_mask, self.fighter.clone())
            .and_then(|mut scenery| scenery.ray(eye, aim));
        wall.is_none_or(|wall| {
            wall.point.distance(aim) < SIGHT_SLACK || wall.node.is_some_and(|node| holds(&target, &node))
        })
    }

    fn is_within(&self, target: &Gd<Node3D>, range: f32) -> bool {
        target.is_inside_tree()
            && !target.is_queued_for_deletion()
            && target.get_global_position().glam().distance(self.origin) <= range
    }

    fn claim(&self, node: &Gd<Node>) -> Option<(Gd<Node3D>, Claim)> {
        let owner = owner_of(Some(self.world), node, &self.lock.hit_method)?;
        if self.world.lives.node(owner.instance_id()).is_some() {
            return Some((owner, Claim::Vitals));
        }
        let on_mask = |body: &Gd<CollisionObject3D>| body.get_collision_layer() & self.lock.target_mask != 0;
        let own =
            [node.clone(), owner.clone().upcast()].into_iter().filter_map(|node| node.try_cast().ok()).find(on_mask);
        let body = own.or_else(|| descendants(owner.upcast_ref()).into_iter().find(on_mask))?;
        Some((owner, Claim::Collider((&body).into())))
    }

    fn quarries(&self, target: &Gd<Node3D>, claim: Claim, points: Vec<Gd<CombatLockPoint>>) -> Vec<Quarry> {
        let takes_hits = || self.world.hit_methods.takes_hits(&target.clone().upcast(), &self.lock.hit_method);
        let is_enemy = matches!(claim, Claim::Vitals) || !points.is_empty() || takes_hits();
        if is_enemy && self.keeps(target, claim) { Quarry::all(target, claim, points) } else { Vec::new() }
    }
}
