//! Answers the simulation's questions about what a lock may take.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::{CollisionObject3D, SoftBody3D};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::lock::Viewpoint;
use melee_core::sim::Nodes;
use melee_core::sim::{NearQuery, Sights};

use crate::classes::{CombatLockPoint, HitMethods, LockOnComponent, LockPoints, middle_of, owner_of, vitals_of};
use crate::glue::{Handle, descendants, in_tree, look_up};
use crate::physics::{ShapeQueries, open_space};
use crate::view::{Cameras, Walls};
use crate::world::World;
use melee_core::sim::Claim;

/// A wall this close to the aim does not hide it, so a target may lie on the floor.
const SIGHT_SLACK: f32 = 0.1;

/// A lock's hit method and its mask.
fn marks_of(lock: Id) -> (StringName, u32) {
    look_up::<LockOnComponent>(lock).map(|it| (it.bind().hit_method.clone(), it.bind().target_mask)).unwrap_or_default()
}

impl Sights for World {
    fn strays(&self, lock: Id, centre: Vec3, range: f32, known: &[Id], loose: &[Id]) -> Vec<(Id, Claim)> {
        let Some(mut space) = open_space(self) else { return Vec::new() };
        let ignored: Vec<u64> =
            known.iter().filter_map(|id| Some(look_up::<CollisionObject3D>(*id)?.get_rid().to_u64())).collect();
        let query = NearQuery {
            weapon: lock,
            reach: range,
            hilt: centre,
            mask: marks_of(lock).1,
            probe: false,
            ignored: &ignored,
            loose,
        };
        let found = self.part::<RefCell<ShapeQueries>>().borrow_mut().near(&mut space, &query);
        found
            .into_values()
            .filter(|it| look_up::<SoftBody3D>(it.node).is_none())
            .filter_map(|it| self.claim(lock, it.node))
            .collect()
    }

    fn claim(&self, lock: Id, node: Id) -> Option<(Id, Claim)> {
        let (method, mask) = marks_of(lock);
        let owner = owner_of(Some(self), &in_tree(node)?, &method)?;
        if vitals_of(Some(self), &owner.recast()?).is_some() {
            return Some((owner.id(), Claim::Vitals));
        }
        let on_mask = |body: &Gd<CollisionObject3D>| body.get_collision_layer() & mask != 0;
        let own = [node, owner.id()].into_iter().filter_map(look_up).find(on_mask);
        let body = own.or_else(|| descendants(owner.upcast_ref()).into_iter().find(on_mask))?;
        Some((owner.id(), Claim::Collider(body.id())))
    }

    fn lock_points(&self, lock: Id, target: Id) -> Option<Vec<Id>> {
        self.part::<LockPoints>().of(self, target, &marks_of(lock).0)
    }

    fn is_point_enabled(&self, point: Id) -> bool {
        in_tree::<CombatLockPoint>(point).is_some_and(|point| point.bind().enabled)
    }

    fn takes_hits(&self, lock: Id, target: Id) -> bool {
        look_up(target).is_some_and(|target| self.part::<HitMethods>().takes_hits(&target, &marks_of(lock).0))
    }

    fn middle(&self, target: Id) -> Option<Id> {
        middle_of(target)
    }

    fn is_doomed(&self, node: Id) -> bool {
        look_up::<Node>(node).is_some_and(|node| node.is_queued_for_deletion())
    }

    fn layer(&self, collider: Id) -> u32 {
        in_tree::<CollisionObject3D>(collider).map_or(0, |body| body.get_collision_layer())
    }

    fn is_hidden(&self, fighter: Id, target: Id, [eye, aim]: [Vec3; 2], mask: u32) -> bool {
        let wall = look_up(fighter).and_then(|fighter| Walls::open(self, mask, fighter)?.ray(eye, aim));
        wall.is_some_and(|it| {
            it.point.distance(aim) >= SIGHT_SLACK && !it.node.is_some_and(|node| self.holds(target, node.id()))
        })
    }

    fn viewpoint(&self, lock: Id, fighter: Id) -> Option<Viewpoint> {
        let lock = look_up::<LockOnComponent>(lock)?;
        let own = || Some(self.part::<Cameras>().of(fighter)?.upcast());
        let camera = lock.bind().camera.in_tree().or_else(own).or_else(|| lock.get_viewport()?.get_camera_3d());
        let orthogonal = camera
            .as_ref()
            .is_some_and(|it| it.get_projection() == godot::classes::camera_3d::ProjectionType::ORTHOGONAL);
        let frame = self.frame(camera.map_or(fighter, |camera| camera.id()))?;
        let (forward, right) =
            (-Vec3::from(frame.z_axis).normalize_or(Vec3::Z), Vec3::from(frame.x_axis).normalize_or(Vec3::X));
        Some(Viewpoint { eye: frame.translation.into(), forward, right, orthogonal })
    }
}
