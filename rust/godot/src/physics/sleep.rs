//! Jolt works on a kinematic body in every step until it has stood still for half a second, which a far fighter seldom
//! does. Godot Physics lets it sleep at once.

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{CharacterBody3D, PhysicsServer3D, ProjectSettings};
use godot::prelude::*;
use melee_core::id::Id;

use super::is_threaded;
use crate::glue::{ToGlam, frame_of, peek};

thread_local! {
    /// On its own thread, each question would wait for it.
    static HELPS: bool = is_jolt() && !is_threaded();
}

pub fn is_jolt() -> bool {
    ProjectSettings::singleton().get_setting_with_override("physics/3d/physics_engine").to_string().contains("Jolt")
}

pub fn let_sleep(body: Id) {
    HELPS.with(|helps| helps.then(|| peek(body, |node: &Gd<CharacterBody3D>| put_to_sleep(node))));
}

/// It wakes when it is next moved. One that has yet to arrive where its node is would stay behind, so that stays awake.
fn put_to_sleep(body: &CharacterBody3D) -> Option<()> {
    let (mut server, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    let (wanted, reached) =
        (frame_of(body)?, server.body_get_state(rid, BodyState::TRANSFORM).try_to::<Transform3D>().ok()?);
    wanted
        .abs_diff_eq(reached.glam(), 1e-4)
        .then(|| server.body_set_state(rid, BodyState::SLEEPING, &true.to_variant()))
}
