//! Who takes a hit that touches a given collider.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::CombatVitals;
use crate::support::{NodeRef, Recast, children, lineage};
use crate::world::World;

#[derive(Clone)]
pub struct Receiver {
    pub node: NodeRef<Node>,
    pub way: Way,
}

#[derive(Clone)]
pub enum Way {
    Vitals(NodeRef<CombatVitals>),
    Method(StringName),
    /// Only the weapon's signal tells of the hit.
    Silent,
}

impl Receiver {
    pub fn find(world: Option<&World>, collider: &Gd<Node>, method: &StringName) -> Self {
        let (mut with_method, mut body) = (None, None);
        for node in lineage(collider) {
            if let Some(vitals) = vitals_of(world, &node) {
                return Self { node: (&node).into(), way: Way::Vitals((&vitals).into()) };
            }
            let takes_hits = || {
                world.map_or_else(|| has_hit_method(&node, method), |world| world.hit_methods.takes_hits(&node, method))
            };
            with_method = with_method.or_else(|| takes_hits().then(|| NodeRef::from(&node)));
            body = body.or_else(|| node.recast::<PhysicsBody3D>().map(|_| NodeRef::from(&node)));
        }
        match with_method {
            Some(node) => Self { node, way: Way::Method(method.clone()) },
            None => Self { node: body.unwrap_or_else(|| collider.into()), way: Way::Silent },
        }
    }

    pub fn vitals(&self) -> Option<Gd<CombatVitals>> {
        match self.way {
            Way::Vitals(vitals) => vitals.get(),
            _ => None,
        }
    }

    pub fn is_silent(&self) -> bool {
        matches!(self.way, Way::Silent)
    }
}

/// The vitals among a node's children.
pub fn vitals_of(world: Option<&World>, node: &Gd<Node>) -> Option<Gd<CombatVitals>> {
    match world {
        Some(world) => world.lives.node(node.instance_id_unchecked())?.get(),
        None => children(node).into_iter().next(),
    }
}

/// Remembers which scripts have a method that takes a hit, since listing methods is slow.
#[derive(Default)]
pub struct HitMethods(RefCell<HashMap<(InstanceId, StringName), bool>>);

impl HitMethods {
    pub fn takes_hits(&self, node: &Gd<Node>, method: &StringName) -> bool {
        let Some(script) = node.has_method(method).then(|| node.get_script()).flatten() else { return false };
        let key = (script.instance_id(), method.clone());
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
