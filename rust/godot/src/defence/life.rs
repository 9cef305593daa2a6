//! The running state of vitals, which a step reads without binding their node.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use melee_core::defence::Vitals;
use rustc_hash::FxHashMap;

use super::CombatVitals;
use crate::support::{NodeRef, Pulse};

/// How a pool refills: its rate, and the delay before that.
pub(super) type Refill = (f32, f32);

#[derive(Default)]
pub struct Life {
    vitals: Cell<Vitals>,
    pub(super) pulse: Pulse,
    /// Of stamina and of poise.
    pub(super) refills: Cell<[Refill; 2]>,
    pub hurtboxes_only: Cell<bool>,
    /// The stamina and its maximum that were last announced.
    pub(super) told_stamina: Cell<(f32, f32)>,
}

impl Life {
    pub fn get(&self) -> Vitals {
        self.vitals.get()
    }

    pub fn replace(&self, vitals: Vitals) -> Vitals {
        self.vitals.replace(vitals)
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut Vitals) -> T) -> T {
        let mut vitals = self.get();
        let result = edit(&mut vitals);
        self.vitals.set(vitals);
        result
    }
}

type Entry = (NodeRef<CombatVitals>, Rc<Life>);

/// The vitals of a world, by the node that they belong to.
#[derive(Default)]
pub struct Lives(RefCell<FxHashMap<InstanceId, Entry>>);

impl Lives {
    pub(super) fn add(&self, owner: InstanceId, node: NodeRef<CombatVitals>, life: Rc<Life>) {
        self.0.borrow_mut().insert(owner, (node, life));
    }

    pub(super) fn remove(&self, owner: InstanceId, node: NodeRef<CombatVitals>) {
        if self.node(owner) == Some(node) {
            self.0.borrow_mut().remove(&owner);
        }
    }

    pub fn node(&self, owner: InstanceId) -> Option<NodeRef<CombatVitals>> {
        Some(self.0.borrow().get(&owner)?.0)
    }

    pub fn of(&self, owner: InstanceId) -> Option<Rc<Life>> {
        Some(self.0.borrow().get(&owner)?.1.clone())
    }

    pub fn state(&self, owner: InstanceId) -> Option<Vitals> {
        Some(self.0.borrow().get(&owner)?.1.get())
    }

    pub fn is_dead(&self, owner: InstanceId) -> bool {
        self.state(owner).is_some_and(|vitals| vitals.is_dead())
    }

    /// `visit` is given each owner, in no set order, and must not run a script.
    pub fn each(&self, mut visit: impl FnMut(InstanceId, NodeRef<CombatVitals>, &Life)) {
        self.0.borrow().iter().for_each(|(owner, (node, life))| visit(*owner, *node, life));
    }
}
