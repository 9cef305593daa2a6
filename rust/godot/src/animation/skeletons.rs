//! The skeletons of a driven model. Their modifiers run whenever the pose changes and again whenever the engine gives
//! them time, so the kit gives them their time together with the pose.

use godot::classes::notify::Skeleton3DNotification as Notification;
use godot::classes::{AnimationMixer, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;

use super::retarget;
use crate::support::{NodeRef, children, descendants};

const RAGDOLL: &str = "PhysicalBoneSimulator3D";

#[derive(Default)]
pub struct Skeletons {
    /// A skeleton comes before any that is retargeted from it.
    all: Vec<NodeRef<Skeleton3D>>,
    /// Those with modifiers, and whether these run on physics ticks.
    modified: Vec<(NodeRef<Skeleton3D>, bool)>,
    /// They have been updated in a tick since the last drawn frame.
    flushed: bool,
}

impl Skeletons {
    pub fn of(mixer: &AnimationMixer) -> Self {
        let root = mixer.get_node_or_null(&mixer.get_root_node());
        let own = root.clone().and_then(|root| root.try_cast().ok());
        let all: Vec<Gd<Skeleton3D>> = own.into_iter().chain(root.iter().flat_map(|root| descendants(root))).collect();
        // A ragdoll gives the same pose however often it runs.
        let modified =
            all.iter().filter(|it| children::<SkeletonModifier3D>(it).iter().any(|it| !it.is_class(RAGDOLL)));
        let clocked = modified.filter(|it| it.is_processing_internal() || it.is_physics_processing_internal());
        let modified = clocked.map(|it| (it.into(), it.is_physics_processing_internal())).collect();
        let mut skeletons = Self { all: all.iter().map(NodeRef::from).collect(), modified, flushed: false };
        skeletons.hold_clocks();
        skeletons
    }

    pub fn has(&self, skeleton: &Gd<Skeleton3D>) -> bool {
        self.all.contains(&skeleton.into())
    }

    pub fn have_modifiers(&self) -> bool {
        !self.modified.is_empty()
    }

    /// Whether a modifier does something to the pose that the clip does not tell.
    pub fn are_modified(&self) -> bool {
        let modifies =
            |it: Gd<SkeletonModifier3D>| it.is_active() && !it.is_class(RAGDOLL) && !it.is_class(retarget::CLASS);
        self.all.iter().filter_map(NodeRef::get).flat_map(|skeleton| children(&skeleton)).any(modifies)
    }

    /// They have been posed for a tick. With `flush`, whatever hangs on the bones is moved at once, which may run scripts.
    pub fn end_tick(&mut self, flush: bool) {
        self.hold_clocks();
        self.give_time(true);
        if flush {
            self.give_time(false);
            self.flushed = true;
            self.flush();
        }
    }

    /// Moves whatever hangs on the bones, which may run scripts.
    pub fn flush(&self) {
        self.all.iter().filter_map(NodeRef::in_tree).for_each(|mut it| it.notify(Notification::UPDATE_SKELETON));
    }

    /// A frame is about to be drawn. Returns whether they may be posed for it, which they may not if that would run
    /// their modifiers a second time.
    pub fn begin_frame(&mut self) -> bool {
        self.give_time(false);
        !std::mem::take(&mut self.flushed) || self.modified.is_empty()
    }

    fn give_time(&self, of_physics: bool) {
        let what = if of_physics { Notification::INTERNAL_PHYSICS_PROCESS } else { Notification::INTERNAL_PROCESS };
        let due = self.modified.iter().filter(|it| it.1 == of_physics && (of_physics || !self.flushed));
        due.filter_map(|it| it.0.running()).for_each(|mut skeleton| skeleton.notify(what));
    }

    /// A skeleton starts a clock again when its callback mode is set.
    fn hold_clocks(&mut self) {
        for (skeleton, on_physics) in &mut self.modified {
            let running = |it: &Gd<Skeleton3D>| it.is_processing_internal() || it.is_physics_processing_internal();
            if let Some(mut skeleton) = skeleton.get().filter(running) {
                *on_physics = skeleton.is_physics_processing_internal();
                skeleton.set_process_internal(false);
                skeleton.set_physics_process_internal(false);
            }
        }
    }
}

impl Drop for Skeletons {
    fn drop(&mut self) {
        for (mut skeleton, on_physics) in self.modified.iter().filter_map(|it| Some((it.0.get()?, it.1))) {
            skeleton.set_process_internal(!on_physics);
            skeleton.set_physics_process_internal(on_physics);
        }
    }
}
