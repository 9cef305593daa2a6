//! Keeps a model at each projectile of the fight.

use std::cell::RefCell;

use glam::{Affine3A, Mat3, Quat, Vec3};
use godot::classes::node::InternalMode;
use godot::prelude::*;
use melee_core::id::Id;
use rustc_hash::FxHashMap;

use crate::classes::CombatProjectile;
use crate::glue::{NodeRef, ToEngine, look_up, signed};
use crate::world::World;

/// By each projectile's serial and resource, which this keeps alive.
#[derive(Default)]
struct ProjectileModels(RefCell<FxHashMap<(u32, Id), ProjectileModel>>);

type ProjectileModel = (NodeRef<Node3D>, Gd<CombatProjectile>);

/// It runs scripts, so the caller holds no borrow.
pub fn show_projectiles(world: &World) {
    let flights: Vec<_> = world.fight.read(|sim| {
        sim.projectiles.all.iter().map(|it| ((it.serial, it.tuning.source), it.position, it.velocity, it.age)).collect()
    });
    let mut old = world.part::<ProjectileModels>().0.take();
    for (key, position, velocity, age) in flights {
        let known = old.remove(&key);
        let Some(resource) = known.as_ref().map(|it| it.1.clone()).or_else(|| look_up(key.1)) else { continue };
        let back = -velocity.normalize_or(Vec3::NEG_Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        let tumble = Quat::from_rotation_x(-signed(resource.bind().spin_degrees).to_radians() * age);
        let place = Affine3A::from_mat3_translation(Mat3::from_cols(right, back.cross(right), back), position)
            * Affine3A::from_quat(tumble);
        if place.is_finite() {
            let node = known.map_or_else(|| add_model(world, &resource, place).into(), |it| it.0);
            node.get().into_iter().for_each(|mut node| node.set_transform(place.engine()));
            world.part::<ProjectileModels>().0.borrow_mut().insert(key, (node, resource));
        }
    }
    old.into_values().filter_map(|it| it.0.get()).for_each(|mut node| node.queue_free());
}

fn add_model(world: &World, resource: &Gd<CombatProjectile>, place: Affine3A) -> Option<Gd<Node3D>> {
    let scene = resource.bind().model.clone().filter(|it| it.can_instantiate())?;
    let fighters: Vec<Id> = world.fight.read(|sim| sim.fighters.keys().copied().take(8).collect());
    let viewport = NodeRef::from(fighters.into_iter().find_map(|id| look_up::<Node>(id)?.get_viewport()));
    let mut holder = Node3D::new_alloc();
    holder.set_name("CombatProjectile");
    holder.set_transform(place.engine());
    scene.instantiate().inspect(|model| holder.add_child(model));
    let (handle, Some(mut viewport)) = (NodeRef::from(&holder), viewport.get()) else {
        holder.free();
        return None;
    };
    viewport.add_child_ex(&holder).internal(InternalMode::BACK).done();
    handle.get()
}
