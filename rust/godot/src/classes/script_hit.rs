//! A hit on its way through the rules, and the signals that it sets off.

use std::cell::Cell;

use crate::glue::report;
use godot::classes::RigidBody3D;
use godot::prelude::*;
use melee_core::defence::{Dose, Outcome, Payload, Vitals};
use melee_core::id::{Id, Name};
use melee_core::limits::STATUSES_PER_TARGET;
use melee_core::sim::{Hit, HitEvent, HitObject, Receiver, Remarks, Way, deliver};

use super::body::CombatCharacterBody;
use super::hit::CombatHit;
use super::receiver::vitals_of;
use super::vitals::CombatVitals;
use super::weapon::MeleeWeapon;
use super::weapon_rigs::WeaponRigs;
use crate::glue::{NodeRef, ToEngine, emit, exists, in_tree, lineage, look_up, name_of, numbers, string_name, strings};
use crate::world::World;

/// What `view` does for a world.
pub trait Feels {
    /// Shows and sounds an outcome. It runs no script.
    fn feel_hit(&self, hit: &Gd<CombatHit>);
}

/// The node that announces a client's predicted hits.
#[derive(Default)]
pub struct Predictions(pub Cell<Option<Id>>);

pub struct ScriptHit<'a> {
    world: Option<&'a World>,
    hit: Gd<CombatHit>,
    /// What is called on a target without vitals.
    method: Name,
    /// What it reads as, until a script has had it. Each look at the object is a system call.
    unshared: Cell<Option<Hit>>,
}

impl<'a> ScriptHit<'a> {
    /// For one that a script has made.
    pub fn new(world: Option<&'a World>, hit: Gd<CombatHit>) -> Self {
        let weapon = hit.bind().weapon.id();
        Self { world, method: method_of(world, weapon), hit, unshared: Cell::new(None) }
    }

    pub fn of(world: &'a World, from: &Hit) -> Self {
        let hit = CombatHit::of(from);
        let unshared = Cell::new(Some(hit.bind().read()));
        Self { world: Some(world), method: method_of(Some(world), from.weapon), hit, unshared }
    }

    pub(super) fn method(&self) -> StringName {
        string_name(&self.method)
    }

    /// The object, for scripts to see.
    fn share(&self) -> &Gd<CombatHit> {
        self.unshared.set(None);
        &self.hit
    }

    fn edit(&self, change: impl FnOnce(&mut CombatHit)) {
        let mut object = self.hit.clone();
        let hit = &mut *object.bind_mut();
        change(hit);
        self.unshared.update(|known| known.map(|_| hit.read()));
    }

    /// It runs scripts, so the caller holds no borrow.
    pub fn deliver(&self, receiver: Receiver) -> Outcome {
        // The fight knows nothing of an attacker that is outside it.
        let attacker = self.hit.bind().attacker.get().filter(|it| self.world.is_none() || !it.is_inside_tree());
        if let Some(vitals) = attacker.and_then(|it| lineage(&it).find_map(|node| vitals_of(None, &node))) {
            self.edit(|hit| hit.team = if hit.team == 0 { vitals.bind().vitals().team } else { hit.team });
        }
        deliver(self.world.map(World::arena), self, receiver, None)
    }

    fn push(&self) {
        let hit = self.read();
        let impulse = (hit.direction * hit.knockback).engine();
        let body = || [hit.collider, hit.target].into_iter().find_map(|node| in_tree::<RigidBody3D>(node?));
        if let Some(mut body) = (impulse.is_finite() && impulse != Vector3::ZERO).then(body).flatten() {
            let touched = hit.collider.is_some() && hit.position.is_finite();
            let offset = if touched { hit.position.engine() - body.get_global_position() } else { Vector3::ZERO };
            body.apply_impulse_ex(impulse).position(offset).done();
        }
    }
}

fn method_of(world: Option<&World>, weapon: Option<Id>) -> Name {
    let of_node = || Some(name_of(&look_up::<MeleeWeapon>(weapon?)?.bind().hit_method));
    let known = world.zip(weapon).and_then(|(world, weapon)| world.part::<WeaponRigs>().hit_method(weapon));
    known.or_else(of_node).unwrap_or(MeleeWeapon::DEFAULT_HIT_METHOD.into())
}

impl HitObject for ScriptHit<'_> {
    fn read(&self) -> Hit {
        self.unshared.get().unwrap_or_else(|| self.hit.bind().read())
    }

    fn remarks(&self) -> Remarks {
        let hit = self.hit.bind();
        let tags = hit.tags.as_slice().iter().map(|tag| tag.to_string().into()).collect();
        Remarks { dealt: hit.damage_dealt, tags, types: hit.types(), status: name_of(&hit.from_status) }
    }

    fn set_remarks(&self, remarks: &Remarks) {
        self.edit(|hit| {
            (hit.tags, hit.from_status) = (strings(&remarks.tags), string_name(&remarks.status));
            if hit.types() != remarks.types {
                hit.damage_types = VarDictionary::new();
                remarks.types.iter().for_each(|(name, weight)| hit.damage_types.set(name.as_str(), *weight));
            }
        });
    }

    fn aim_at(&self, target: Id, team: i32) {
        let is_aimed = |it: Hit| (it.target, it.blow.team, it.outcome) == (Some(target), team, Outcome::Pending);
        if !self.unshared.get().is_some_and(is_aimed) {
            self.edit(|hit| {
                (hit.target, hit.team, hit.result, hit.damage_dealt) =
                    (NodeRef::of(target), team, Outcome::Pending, 0.0);
            });
        }
    }

    fn mark_as(&self, dose: &Dose) {
        self.edit(|hit| {
            hit.from_status = string_name(&dose.status);
            if !dose.damage_type.is_empty() {
                hit.damage_types.set(dose.damage_type.as_str(), 1.0);
            }
        });
    }

    fn payload(&self, vitals: Option<Id>) -> Payload {
        let hit = self.hit.bind();
        let statuses = hit.statuses.iter_shared().flatten().take(STATUSES_PER_TARGET);
        let (types, statuses) = (hit.types(), Vec::from_iter(statuses.map(|it| it.bind().tuning(self.world))));
        let vitals = vitals.filter(|_| !types.is_empty() || !statuses.is_empty()).and_then(look_up::<CombatVitals>);
        Payload { types, statuses, resistances: vitals.map(|it| numbers(&it.bind().resistances)).unwrap_or_default() }
    }

    fn wound(&self, vitals: Id, damage: f32, is_lethal: bool) -> Option<f32> {
        CombatVitals::wound(NodeRef::of(vitals), damage, is_lethal)
    }

    fn settle(&self, outcome: Outcome, dealt: f32) {
        let is_settled = |hit: &CombatHit| (hit.result, hit.damage_dealt) == (outcome, dealt);
        if self.unshared.get().is_some_and(|it| it.outcome != outcome) || !is_settled(&self.hit.bind()) {
            self.edit(|hit| (hit.result, hit.damage_dealt) = (outcome, dealt));
        }
    }

    fn announce(&self, event: HitEvent) {
        let object = || self.world?.object.get();
        let tell =
            |id: Option<Id>, signal| id.into_iter().for_each(|id| emit(id, signal, &[self.share().to_variant()]));
        if matches!(
            event,
            HitEvent::Resolved { new: true }
                | HitEvent::Foreseen
                | HitEvent::MetObstacle { new: true, .. }
                | HitEvent::Clashed { new: true, .. }
        ) {
            self.world.inspect(|world| world.feel_hit(&self.hit));
        }
        match event {
            HitEvent::Neared { vitals } => _ = CombatVitals::follow_source(NodeRef::of(vitals)),
            HitEvent::Proposed => tell(object(), "hit_proposed"),
            HitEvent::Pushed => self.push(),
            HitEvent::Guarded { guard, outcome: Outcome::Blocked } => tell(Some(guard), "blocked"),
            HitEvent::Guarded { guard, outcome: Outcome::Parried } => tell(Some(guard), "parried"),
            HitEvent::Guarded { guard, .. } => tell(Some(guard), "broken"),
            HitEvent::Chipped { vitals, before, after } => {
                CombatVitals::announce_health(NodeRef::of(vitals), &before, &after)
            }
            HitEvent::Dodged { fighter, is_perfect } => {
                self.edit(|hit| hit.perfectly_dodged = is_perfect);
                tell(look_up::<CombatCharacterBody>(fighter).map(|_| fighter), "dodged");
            }
            HitEvent::Taken { receiver, before, after } => match receiver.way {
                Way::Vitals(vitals) => CombatVitals::announce(NodeRef::of(vitals), &before, &after, Some(self.share())),
                // The engine logs whatever goes wrong inside a script.
                Way::Method => {
                    _ = look_up::<Node>(receiver.node)
                        .map(|mut it| it.try_call(&self.method(), &[self.share().to_variant()]))
                }
                Way::Silent => {}
            },
            HitEvent::Resolved { .. } => tell(object(), "hit_resolved"),
            HitEvent::Landed { weapon } => tell(Some(weapon), "hit_landed"),
            HitEvent::MetObstacle { weapon, .. } => {
                tell(Some(weapon), "obstacle_hit");
                tell(object(), "hit_resolved");
            }
            HitEvent::Clashed { weapon, .. } => {
                tell(Some(weapon), "clashed");
                tell(object(), "hit_resolved");
            }
            HitEvent::Foreseen => tell(self.world.and_then(|it| it.part::<Predictions>().0.get()), "hit_predicted"),
            HitEvent::RanAway { target } => {
                let problem = "hits keep causing hits, so the rest were dropped. Tag the hits that your handler delivers, and have it skip those.";
                look_up::<Node>(target).inspect(|target| report(target, problem));
            }
        }
    }

    fn exists(&self, node: Id) -> bool {
        exists(node)
    }

    fn loose_vitals(&self, vitals: Id, with: Option<Vitals>) -> Option<Vitals> {
        let node = look_up::<CombatVitals>(vitals)?;
        let node = node.bind();
        Some(with.map_or_else(|| node.vitals(), |vitals| node.replace(vitals)))
    }
}
