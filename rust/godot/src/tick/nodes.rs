//! Answers the simulation's questions about the scene's tree, its bodies and its scenery.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use godot::classes::character_body_3d::PlatformOnLeave;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, CollisionObject3D, Engine, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use melee_core::geometry::Bounds;
use melee_core::id::{Id, Keys};
use melee_core::movement::{Front, OnLeave, Scenery};
use melee_core::sim::{BodyPlace, BodyReading, Level, Nodes, Presence, Probe};

use super::schedule::tree;
use crate::classes::{CombatGuard, MeleeWeapon, Ragdolls, WeaponIndex};
use crate::glue::{
    Handle, NodeRef, ToEngine, ToGlam, amount, children, exists, frame_of, holds, in_tree, look_up, peek, string_name,
    velocity_of,
};
use crate::input::Players;
use crate::physics::{Machinery, Surroundings, bounds_of, let_sleep, to_bounds};
use crate::world::{World, key_under, space_of};

impl Nodes for World {
    fn tick(&self) -> u64 {
        Engine::singleton().get_physics_frames()
    }

    fn tick_length(&self) -> f32 {
        tree().and_then(|tree| tree.get_root()).map_or(0.0, |root| root.get_physics_process_delta_time() as f32)
    }

    fn keys(&self) -> Rc<dyn Keys> {
        self.keys.clone()
    }

    fn whereabouts(&self) -> [u64; 2] {
        let scene =
            tree().and_then(|tree| tree.get_current_scene()).map(|scene| scene.get_scene_file_path().to_string());
        [self.keys.of_holder(self.viewport), key_under(0, &scene.unwrap_or_default(), 0)]
    }

    fn exists(&self, id: Id) -> bool {
        exists(id)
    }

    fn is_in_scene(&self, id: Id) -> bool {
        NodeRef::<Node>::of(id).is_in_tree()
    }

    fn presence(&self, id: Id) -> Presence {
        match in_tree::<Node>(id).filter(|node| space_of(node) == Some(self.space)) {
            Some(node) if node.can_process() => Presence::Running,
            Some(_) => Presence::Paused,
            None => Presence::Gone,
        }
    }

    fn parent(&self, id: Id) -> Option<Id> {
        Some(look_up::<Node>(id)?.get_parent()?.id())
    }

    fn holds(&self, outer: Id, inner: Id) -> bool {
        look_up::<Node>(outer).zip(look_up::<Node>(inner)).is_some_and(|(outer, inner)| holds(&outer, &inner))
    }

    fn frame(&self, id: Id) -> Option<Affine3A> {
        peek(id, |node: &Gd<Node3D>| frame_of(node))
    }

    fn velocity(&self, id: Id) -> Vec3 {
        velocity_of(id)
    }

    /// Its guard's setting, or else that of a weapon that it holds.
    fn front(&self, fighter: Id) -> Front {
        let guards = look_up::<Node>(fighter).map(|node| children::<CombatGuard>(&node)).unwrap_or_default();
        let weapons = self.part::<RefCell<WeaponIndex>>().borrow().held_by(fighter).to_vec();
        let of_weapon = |id| Front::of(look_up::<MeleeWeapon>(id)?.bind().wielder_front.0);
        let of_guard = guards.last().and_then(|guard| Front::of(guard.bind().front.0));
        of_guard.or_else(|| weapons.into_iter().chain([fighter]).find_map(of_weapon)).unwrap_or_default()
    }

    fn players(&self) -> Vec<Id> {
        self.part::<Players>().fighters().map(|it| it.1).collect()
    }

    fn complain(&self, node: Id, problem: &str) {
        self.report_once(node, problem);
    }
}

impl Level for World {
    fn read_body(&self, body: Id) -> Option<BodyReading> {
        peek(body, |node: &Gd<CharacterBody3D>| {
            let node = &**node;
            let frame = Some(node.get_global_transform().glam())
                .filter(|it| it.is_finite() && it.matrix3.determinant().abs() >= 1e-12)?;
            Some(BodyReading {
                handle: node.get_rid().to_u64(),
                frame,
                velocity: node.get_velocity().glam(),
                floor_max_angle: amount(node.get_floor_max_angle()).min(FRAC_PI_2),
                snap_length: amount(node.get_floor_snap_length()).min(100.0),
                margin: amount(node.get_safe_margin()).clamp(1e-4, 1.0),
                layer: node.get_collision_layer(),
                mask: node.get_collision_mask(),
                platform_layers: node.get_platform_floor_layers(),
            })
        })
    }

    fn on_leave(&self, body: Id) -> OnLeave {
        // By name, since the typed getter panics on a number that is not in the enum.
        match look_up::<Object>(body).and_then(|node| node.get(&string_name("platform_on_leave")).try_to().ok()) {
            Some(PlatformOnLeave::ADD_VELOCITY) => OnLeave::Keep,
            Some(PlatformOnLeave::ADD_UPWARD_VELOCITY) => OnLeave::KeepUnlessDownward,
            _ => OnLeave::Drop,
        }
    }

    fn shapes_of(&self, body: Id) -> Option<Bounds> {
        bounds_of(&*look_up::<CollisionObject3D>(body)?).map(to_bounds)
    }

    fn gravity(&self, body: Id, is_new: bool) -> Vec3 {
        let of_project = || {
            let settings = ProjectSettings::singleton();
            let direction: Vector3 =
                settings.get_setting("physics/3d/default_gravity_vector").try_to().unwrap_or_default();
            direction * settings.get_setting("physics/3d/default_gravity").try_to_relaxed::<f32>().unwrap_or_default()
        };
        let of_body = || peek(body, |node: &Gd<CharacterBody3D>| Some(node.get_gravity()));
        (!is_new).then(of_body).flatten().unwrap_or_else(of_project).glam()
    }

    /// Godot Physics works it out only in a step for which the body was given a transform. That would wake its ragdoll.
    fn refresh_gravity(&self, probe: &Probe, frame: Affine3A) {
        if self.part::<Ragdolls>().has(Rid::new(probe.handle)) {
            return;
        }
        PhysicsServer3D::singleton().body_set_state(
            Rid::new(probe.handle),
            BodyState::TRANSFORM,
            &frame.engine().to_variant(),
        );
    }

    fn let_sleep(&self, body: Id) {
        let_sleep(body);
    }

    fn scenery(&self, probe: &Probe) -> Box<dyn Scenery + '_> {
        Box::new(Surroundings::new(self, *probe))
    }

    fn moving_scenery(&self) -> Vec<Bounds> {
        self.part::<RefCell<Machinery>>().borrow_mut().regions()
    }

    fn body_place(&self, body: Id) -> Option<BodyPlace> {
        let node = in_tree::<CharacterBody3D>(body)?;
        Some(BodyPlace {
            parent: node.get_parent().map(|parent| parent.id()),
            local: node.get_transform().glam(),
            global: node.get_global_transform().glam(),
            velocity: node.get_velocity().glam(),
        })
    }
}
