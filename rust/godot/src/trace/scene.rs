//! What one step's sweeps have learnt of the colliders. No script runs between them, so each is read once.

use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::PhysicsDirectSpaceState3D;
use godot::prelude::*;
use melee_core::geometry::{Solid, Stroke};
use rustc_hash::FxHashMap;

use super::colliders::{Collider, is_scenery};
use crate::defence::{CombatHurtbox, Receiver};
use crate::support::{Recast, amount};
use crate::world::World;

pub type Shapes = Rc<[(Solid, Stroke)]>;

pub struct Scene {
    pub space: Gd<PhysicsDirectSpaceState3D>,
    roles: FxHashMap<Rid, Rc<Role>>,
    /// By the collider, the shapes that were asked for, and whether they stand still.
    shapes: FxHashMap<(Rid, Option<BTreeSet<i32>>, bool), Shapes>,
}

/// What a collider is to any weapon with one hit method.
pub struct Role {
    method: StringName,
    pub receiver: Receiver,
    pub layer: u32,
    /// It is scenery that takes no hits.
    pub is_obstacle: bool,
    /// Its factor on damage. `None` for a trigger on scenery, and for a body that leaves hits to its hurtboxes.
    pub damage_scale: Option<f32>,
}

impl Scene {
    pub fn new(space: Gd<PhysicsDirectSpaceState3D>) -> Self {
        Self { space, roles: FxHashMap::default(), shapes: FxHashMap::default() }
    }

    pub fn role(&mut self, world: &World, collider: &Collider, method: &StringName) -> Rc<Role> {
        if let Some(known) = self.roles.get(&collider.rid).filter(|known| known.method == *method) {
            return known.clone();
        }
        let role = Rc::new(Role::of(world, collider, method));
        self.roles.insert(collider.rid, role.clone());
        role
    }

    /// The collider's shapes, each with its motion over the step unless it is `frozen`.
    pub fn shapes(&mut self, world: &World, collider: &Collider, frozen: bool) -> Shapes {
        let traces = &world.traces;
        let read = || traces.colliders.borrow_mut().strokes(collider, &mut traces.movers.borrow_mut(), frozen).into();
        self.shapes.entry((collider.rid, collider.shapes.clone(), frozen)).or_insert_with(read).clone()
    }
}

impl Role {
    fn of(world: &World, collider: &Collider, method: &StringName) -> Self {
        let node = &collider.node;
        let receiver = Receiver::find(Some(world), node, method);
        let trigger_on_scenery = receiver.is_silent()
            && receiver.node != node.into()
            && receiver.node.get().is_some_and(|target| is_scenery(&target));
        let life = receiver.node.id().and_then(|target| world.lives.of(target));
        let damage_scale = match node.recast::<CombatHurtbox>() {
            _ if trigger_on_scenery => None,
            Some(hurtbox) => Some(amount(hurtbox.bind().damage_scale)),
            None => life.is_none_or(|life| !life.hurtboxes_only.get()).then_some(1.0),
        };
        let is_obstacle = receiver.is_silent() && is_scenery(node);
        Self { method: method.clone(), receiver, layer: collider.layer(), is_obstacle, damage_scale }
    }
}
