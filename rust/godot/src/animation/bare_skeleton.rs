//! Each skeleton hides an empty ragdoll, for which its clock has it copy all its bones in every frame, posed or not. So
//! the clock of a driven skeleton stands still until it has a modifier or a physical bone to run.

use godot::classes::notify::Skeleton3DNotification as Notification;
use godot::classes::skeleton_3d::ModifierCallbackModeProcess as Mode;
use godot::classes::{PhysicalBone3D, Skeleton3D};
use godot::prelude::*;

use crate::glue::{Handle, NodeRef, ancestors, descendants};

/// Its clock goes on when this is dropped.
pub(super) struct BareSkeleton(NodeRef<Skeleton3D>);

impl BareSkeleton {
    /// For one with no modifier but ragdolls. `None` if those have bones.
    pub fn of(mut skeleton: Gd<Skeleton3D>) -> Option<Self> {
        (skeleton.is_processing_internal() && descendants::<PhysicalBone3D>(&skeleton).is_empty()).then(|| {
            skeleton.set_process_internal(false);
            Self((&skeleton).into())
        })
    }

    /// Without this or its clock, a bone that is set in `skeleton_updated` keeps it from ever updating again.
    pub fn catch_up(&self) {
        self.0.in_tree().into_iter().for_each(|mut it| it.notify(Notification::UPDATE_SKELETON));
    }
}

impl Drop for BareSkeleton {
    fn drop(&mut self) {
        self.0.get().into_iter().for_each(start_clock);
    }
}

/// A modifier or a physical bone has entered the tree.
pub fn wake_skeleton_above(node: &Gd<Node>) {
    ancestors(node).find_map(|it| it.recast()).into_iter().for_each(start_clock);
}

fn start_clock(mut skeleton: Gd<Skeleton3D>) {
    let runs = skeleton.get_modifier_callback_mode_process() == Mode::IDLE;
    skeleton.set_process_internal(runs);
}
