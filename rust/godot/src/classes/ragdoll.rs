//! Hands a dead fighter over to its physical bones, and takes it back.

use std::cell::RefCell;

use godot::classes::physical_bone_3d::JointType;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicalBone3D, PhysicalBoneSimulator3D, PhysicsServer3D};
use godot::prelude::*;
use melee_core::id::Id;
use rustc_hash::FxHashMap;

use super::body::CombatCharacterBody;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, descendants, in_tree};
use crate::physics::is_jolt;
use crate::world::{find_world, space_of};

/// A ragdoll lies still if its first bone has gone less than these metres in a second, and none is faster than this.
const STILL_DISTANCE: f32 = 0.1;
const STILL_SPEED: f32 = 0.5;

/// Godot Physics keeps a ragdoll trembling too much to sleep. These are its limp fighters, each with where its bones were
/// a second ago.
#[derive(Default)]
pub struct Ragdolls(RefCell<FxHashMap<Rid, (Id, Vector3)>>);

/// A fighter would otherwise stand on its own bones, and be carried off by them.
pub fn pass_through_own_bones(body: &Gd<CombatCharacterBody>) {
    for mut simulator in descendants::<PhysicalBoneSimulator3D>(body.upcast_ref()) {
        simulator.physical_bones_add_collision_exception(body.get_rid());
    }
}

pub fn set_limp(body: NodeRef<CombatCharacterBody>, limp: bool) {
    let Some(body) = body.in_tree().filter(|body| !limp || body.bind().use_ragdoll) else { return };
    // A ragdoll that a script has started is left to it.
    if !body.bind().limp.replace(limp) && !limp {
        return;
    }
    for mut simulator in descendants::<PhysicalBoneSimulator3D>(body.upcast_ref()) {
        if !limp {
            simulator.physical_bones_stop_simulation();
        } else if !descendants::<PhysicalBone3D>(simulator.upcast_ref()).is_empty() {
            if !is_jolt() {
                soften_joints(&simulator);
                let world = space_of(&simulator).and_then(find_world);
                world.inspect(|it| {
                    _ = it.part::<Ragdolls>().0.borrow_mut().insert(body.get_rid(), (body.id(), Vector3::INF))
                });
            }
            simulator.set_active(true);
            simulator.physical_bones_start_simulation();
            topple(&simulator, &body);
        }
    }
}

/// Sends its top the way that the body was going, or else backward. Left alone, it would stand on its stiff legs.
fn topple(simulator: &PhysicalBoneSimulator3D, body: &Gd<CombatCharacterBody>) {
    let bones = descendants::<PhysicalBone3D>(simulator);
    let height_of = |bone: &Gd<PhysicalBone3D>| (bone.get_global_position().y - body.get_global_position().y).max(0.0);
    let (top, velocity) = (bones.iter().map(height_of).fold(0.01, f32::max), body.get_velocity().glam());
    let way = velocity.with_y(0.0).try_normalize().unwrap_or(-body.bind().get_facing().glam());
    for mut bone in bones {
        let push = way * 2.0 * height_of(&bone) / top.sqrt();
        bone.set_linear_velocity((velocity + push).engine());
    }
}

/// With its default bias, Godot Physics throws a chain of cone joints apart. Jolt warns of any other bias, so none is
/// saved with the bones.
fn soften_joints(simulator: &PhysicalBoneSimulator3D) {
    const BIAS: &str = "joint_constraints/bias";
    for mut bone in descendants::<PhysicalBone3D>(simulator) {
        if bone.get_joint_type() == JointType::CONE && bone.get(BIAS).try_to::<f32>().is_ok_and(|bias| bias == 0.3) {
            bone.set(BIAS, &0.05.to_variant());
        }
    }
}

impl Ragdolls {
    pub fn has(&self, body: Rid) -> bool {
        self.0.borrow().contains_key(&body)
    }

    /// Puts those that lie still to sleep. It is called once a second.
    pub fn settle(&self) {
        self.0.borrow_mut().retain(|_, (body, last)| {
            let mut bones = in_tree::<Node>(*body).map(|it| descendants::<PhysicalBone3D>(&it)).unwrap_or_default();
            bones.retain_mut(|bone| bone.is_simulating_physics());
            let Some(place) = bones.first().map(|bone| bone.get_global_position()) else { return false };
            if std::mem::replace(last, place).distance_to(place) < STILL_DISTANCE
                && bones.iter().all(|bone| bone.get_linear_velocity().length() < STILL_SPEED)
            {
                for bone in &mut bones {
                    bone.set_linear_velocity(Vector3::ZERO);
                    PhysicsServer3D::singleton().body_set_state(
                        bone.get_rid(),
                        BodyState::SLEEPING,
                        &true.to_variant(),
                    );
                }
            }
            true
        });
    }
}
