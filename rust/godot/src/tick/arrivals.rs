//! What a world makes of the engine's own nodes as they enter it.

use std::cell::RefCell;

use godot::classes::{
    AnimatableBody3D, AnimationMixer, BoneAttachment3D, Camera3D, CollisionObject3D, CollisionShape3D, CsgShape3D,
    PhysicalBone3D, RemoteTransform3D, Skeleton3D, SkeletonModifier3D, StaticBody3D,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;

use crate::animation::wake_skeleton_above;
use crate::classes::{
    ColliderKinds, CombatCharacterBody, CombatHurtbox, FighterModels, MeleeWeapon, WeaponIndex, vitals_of,
};
use crate::glue::{Handle, NodeRef, ancestors};
use crate::physics::Machinery;
use crate::view::Screens;
use crate::world::World;

thread_local! {
    static BY_CLASS: RefCell<FxHashMap<Vec<char>, Option<Arrival>>> = RefCell::default();
}

#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Collider,
    Csg,
    Shape,
    Mixer,
    Skeleton,
    Remote,
    Camera,
}

impl Arrival {
    /// Every node of a game comes by here, and each cast compares names, so the answer is kept for its class.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        BY_CLASS.with_borrow_mut(|known| {
            *known.entry(node.get_class().chars().into()).or_insert_with(|| Self::by_casts(node))
        })
    }

    fn by_casts(node: &Gd<Node>) -> Option<Self> {
        match_class! { node.clone(),
            _ @ CollisionObject3D => Some(Self::Collider),
            _ @ CsgShape3D => Some(Self::Csg),
            _ @ CollisionShape3D => Some(Self::Shape),
            _ @ AnimationMixer => Some(Self::Mixer),
            _ @ Skeleton3D => Some(Self::Skeleton),
            _ @ SkeletonModifier3D => Some(Self::Skeleton),
            _ @ RemoteTransform3D => Some(Self::Remote),
            _ @ Camera3D => Some(Self::Camera),
            _ => None,
        }
    }
}

pub(super) fn notice(world: &World, node: &Gd<Node>) {
    let Some(arrival) = Arrival::of(node) else { return };
    let (id, models, weapons) = (node.id(), world.part::<FighterModels>(), world.part::<RefCell<WeaponIndex>>());
    let body = || ancestors(node).find(|node| node.recast::<CombatCharacterBody>().is_some()).map(|body| body.id());
    if matches!(arrival, Arrival::Collider | Arrival::Csg) {
        world.keys.enrol(id);
        ColliderKinds::forget(world);
        world.part::<RefCell<Machinery>>().borrow_mut().notice(node);
    }
    if node.recast::<SkeletonModifier3D>().is_some() || node.recast::<PhysicalBone3D>().is_some() {
        wake_skeleton_above(node);
    }
    match arrival {
        Arrival::Collider => {
            let is_static = node.recast::<StaticBody3D>().is_some() && node.recast::<AnimatableBody3D>().is_none();
            let is_target = node.has_method(MeleeWeapon::DEFAULT_HIT_METHOD) || vitals_of(Some(world), node).is_some();
            world.fight.edit(|sim| sim.movers.add(id, is_target || !is_static, is_target));
            if let Some((layers, body)) = node.recast().and_then(|it| Some((posed_layers(&it)?, body()?))) {
                world.fight.edit(|sim| sim.fighter(body).setup.model.posed_layers |= layers);
            }
        }
        Arrival::Shape => _ = node.get_parent().map(|it| world.fight.read(|sim| sim.movers.forget_size(it.id()))),
        Arrival::Mixer => {
            weapons.borrow_mut().touch_above(node);
            models.notice_mixer(id);
            body().into_iter().for_each(|body| models.touch(body));
        }
        Arrival::Skeleton => {
            let Some(body) = body() else { return };
            models.of(body).outgrown.set(true);
            world.fight.edit(|sim| sim.fighter(body).setup.model.taken_over = false);
        }
        Arrival::Remote => weapons.borrow_mut().touch_remote(NodeRef::of(id)),
        Arrival::Camera => world.part::<Screens>().add(id),
        Arrival::Csg => {}
    }
}

/// The layers on which a collider may be hit, if a pose moves it.
fn posed_layers(collider: &Gd<CollisionObject3D>) -> Option<u32> {
    // A ragdoll's bones are usually on a layer of their own, which no weapon hits.
    if collider.recast::<PhysicalBone3D>().is_some() {
        return Some(collider.get_collision_layer());
    }
    let mut above = ancestors(collider).take_while(|node| node.recast::<CollisionObject3D>().is_none());
    let on_bone = above.any(|node| node.recast::<BoneAttachment3D>().is_some());
    (on_bone || collider.recast::<CombatHurtbox>().is_some()).then_some(u32::MAX)
}
