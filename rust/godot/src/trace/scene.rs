//! What one step's sweeps have learnt of the colliders. No script runs between them, so each is read once.

use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use melee_core::geometry::{Pose, Solid, Stroke};
use melee_core::trace::{Barrier, Passage};
use rustc_hash::FxHashMap;

use super::colliders::{Collider, is_scenery};
use crate::defence::{CombatHurtbox, Receiver};
use crate::support::{Recast, amount};
use crate::world::World;

pub type Shapes = Rc<[(Solid, Stroke)]>;

pub struct Scene {
    pub space: Gd<PhysicsDirectSpaceState3D>,
    roles: FxHashMap<Rid, Rc<Role>>,
    shapes: FxHashMap<ShapesKey, Shapes>,
    barriers: FxHashMap<Rid, bool>,
    /// Seconds that the step lasts.
    delta: f32,
}

/// A collider, the shapes that were asked for, where it starts, and whether it stays there.
type ShapesKey = (Rid, Option<BTreeSet<i32>>, Option<[u32; 3]>, bool);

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
    pub fn new(space: Gd<PhysicsDirectSpaceState3D>, delta: f32) -> Self {
        Self { space, roles: FxHashMap::default(), shapes: FxHashMap::default(), barriers: FxHashMap::default(), delta }
    }

    pub fn role(&mut self, world: &World, collider: &Collider, method: &StringName) -> Rc<Role> {
        if let Some(known) = self.roles.get(&collider.rid).filter(|known| known.method == *method) {
            return known.clone();
        }
        let role = Rc::new(Role::of(world, collider, method));
        self.roles.insert(collider.rid, role.clone());
        role
    }

    /// The collider's shapes, each with its motion over the step as a weapon on a `passage` sees it. `frozen` ones stay
    /// where they were when it began.
    pub fn shapes(&mut self, world: &World, collider: &Collider, passage: Passage, frozen: bool) -> Shapes {
        let (traces, id) = (&world.traces, collider.node.instance_id_unchecked());
        let followed = traces.movers.borrow().frames(world, id, passage, self.delta);
        let followed = followed.map(|(before, now)| (before, if frozen { before } else { now }));
        let read = || {
            // A shape gives no sign when it is resized.
            if collider.shapes.is_some() {
                traces.movers.borrow_mut().forget_size(id);
            }
            let still = || (collider.frame(), collider.frame());
            traces.colliders.borrow_mut().strokes(collider, followed.unwrap_or_else(still)).into()
        };
        let start = followed.map(|frames| frames.0.translation.to_array().map(f32::to_bits));
        self.shapes.entry((collider.rid, collider.shapes.clone(), start, frozen)).or_insert_with(read).clone()
    }

    /// Whether a body keeps a blow from what is behind it.
    pub fn shields(&mut self, world: &World, collider: &Collider, role: &Role) -> bool {
        let node = &collider.node;
        let measure = || {
            let walks = node.recast::<CharacterBody3D>().is_some();
            if node.recast::<PhysicalBone3D>().is_some()
                || walks && !role.receiver.is_silent()
                || world.fighters.get(role.receiver.node.id()).is_some()
            {
                return None;
            }
            let bounds = world.traces.colliders.borrow().shapes.measure(collider)?.bounds;
            let team = role.receiver.node.id().and_then(|id| world.lives.state(id)).map_or(0, |vitals| vitals.team);
            let size = bounds.half_size() * 2.0 * Pose::from(collider.frame()).scale.abs();
            Some(Barrier { size, may_fight: walks || team != 0 })
        };
        role.is_obstacle
            || *self.barriers.entry(collider.rid).or_insert_with(|| measure().is_some_and(|it| it.shields()))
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
