//! Who takes a hit that touches a given collider.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{CollisionObject3D, PhysicsBody3D};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::{Receiver, Way};
use rustc_hash::FxHashMap;

use super::vitals::CombatVitals;
use super::weapon::MeleeWeapon;
use crate::glue::{Handle, children, lineage, look_up, string_name};
use crate::world::World;

/// The vitals of a world, by the node that they belong to.
#[derive(Default)]
pub struct VitalsIndex(pub(super) RefCell<FxHashMap<Id, Id>>);

/// The nearest node with vitals, or else with the hit method, or else the nearest body, or else the collider.
pub fn receiver_of(world: Option<&World>, collider: &Gd<Node>, method: &StringName) -> Receiver {
    let (mut with_method, mut body) = (None, None);
    for node in lineage(collider) {
        if let Some(vitals) = vitals_of(world, &node) {
            return Receiver { node: node.id(), way: Way::Vitals(vitals.id()) };
        }
        let takes_hits = || {
            world.map_or_else(|| has_hit_method(&node, method), |it| it.part::<HitMethods>().takes_hits(&node, method))
        };
        with_method = with_method.or_else(|| takes_hits().then(|| node.id()));
        body = body.or_else(|| node.recast::<PhysicsBody3D>().map(|_| node.id()));
    }
    with_method.map_or(Receiver { node: body.unwrap_or(collider.id()), way: Way::Silent }, |node| Receiver {
        node,
        way: Way::Method,
    })
}

/// The vitals among a node's children.
pub fn vitals_of(world: Option<&World>, node: &Gd<Node>) -> Option<Gd<CombatVitals>> {
    match world {
        Some(world) => look_up(*world.part::<VitalsIndex>().0.borrow().get(&node.id())?),
        None => children(node).into_iter().next(),
    }
}

/// The nearest ancestor that takes hits or is a physics body.
pub fn fighter_above(node: &Gd<Node>) -> Option<Gd<Node3D>> {
    let receiver = receiver_of(None, &node.get_parent()?, &string_name(MeleeWeapon::DEFAULT_HIT_METHOD));
    look_up(receiver.node).filter(|_| !receiver.is_silent() || look_up::<PhysicsBody3D>(receiver.node).is_some())
}

/// The target that a node is part of, by the rule that hits follow.
pub fn owner_of(world: Option<&World>, node: &Gd<Node>, method: &StringName) -> Option<Gd<Node3D>> {
    let receiver = receiver_of(world, node, method);
    let owner = look_up::<Node>(receiver.node)?;
    let area = || lineage(&owner).find(|node| node.recast::<CollisionObject3D>().is_some());
    receiver.is_silent().then(area).flatten().unwrap_or(owner).recast()
}

/// Remembers which scripts have a method that takes a hit, since listing methods is slow.
#[derive(Default)]
pub struct HitMethods(RefCell<HashMap<(Id, StringName), bool>>);

impl HitMethods {
    pub fn takes_hits(&self, node: &Gd<Node>, method: &StringName) -> bool {
        let Some(script) = node.has_method(method).then(|| node.get_script()).flatten() else { return false };
        let key = (script.id(), method.clone());
        *self.0.borrow_mut().entry(key).or_insert_with(|| has_hit_method(node, method))
    }
}

/// Whether the method can be called with a hit and nothing else.
pub fn has_hit_method(node: &Gd<Node>, method: &StringName) -> bool {
    let name = method.to_string();
    let Some(script) = node.get_script().filter(|_| node.has_method(method)) else { return false };
    let text = |info: &AnyDictionary, key: &str| info.get(key).map(|value| value.to_string()).unwrap_or_default();
    let list = |info: &AnyDictionary, key: &str| info.get(key).and_then(|list| list.try_to::<AnyArray>().ok());
    let methods = script.get_script_method_list();
    let Some(info) = methods.iter_shared().find(|info| text(info, "name") == name) else { return false };
    let (Some(arguments), Some(defaults)) = (list(&info, "args"), list(&info, "default_args")) else { return false };
    let Some(first) = arguments.get(0).and_then(|first| first.try_to::<AnyDictionary>().ok()) else { return false };
    let kind = first.get("type").and_then(|kind| kind.try_to::<i32>().ok());
    let fits = kind == Some(VariantType::NIL.ord())
        || kind == Some(VariantType::OBJECT.ord())
            && ["", "CombatHit", "RefCounted", "Object"].contains(&text(&first, "class_name").as_str());
    fits && arguments.len() <= defaults.len() + 1
}
