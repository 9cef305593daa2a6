//! The skeletons of a driven model. Their modifiers run whenever the pose changes and again whenever the engine gives
//! them time, so the kit gives them their time together with the pose.

use godot::builtin::math::ApproxEq;
use godot::classes::notify::Skeleton3DNotification as Notification;
use godot::classes::{AnimationMixer, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use melee_core::sim::Obscurity;
use smallvec::SmallVec;

use super::bare_skeleton::BareSkeleton;
use super::carriers::{Carriers, bone_of};
use super::retarget::Retarget;
use super::tracks::{Listing, TrackedPart, bones_to};
use crate::glue::{Handle, NodeRef, children, descendants};

const RAGDOLL: &str = "PhysicalBoneSimulator3D";

#[derive(Default)]
pub struct Skeletons {
    all: Vec<NodeRef<Skeleton3D>>,
    /// Those with modifiers, and whether these run on physics ticks.
    modified: Vec<(NodeRef<Skeleton3D>, bool)>,
    bare: SmallVec<[BareSkeleton; 1]>,
    /// The frame in which those last caught up.
    caught_up: u64,
    /// They have been updated in a tick since the last drawn frame.
    flushed: bool,
}

impl Skeletons {
    pub fn of(mixer: &AnimationMixer) -> Self {
        let all = skeletons_of(mixer);
        // A ragdoll gives the same pose however often it runs.
        let is_modified =
            |it: &&Gd<Skeleton3D>| children::<SkeletonModifier3D>(it).iter().any(|it| !it.is_class(RAGDOLL));
        let (modified, plain): (Vec<_>, Vec<_>) = all.iter().partition(is_modified);
        let clocked =
            modified.into_iter().filter(|it| it.is_processing_internal() || it.is_physics_processing_internal());
        let modified = clocked.map(|it| (it.into(), it.is_physics_processing_internal())).collect();
        let bare = plain.into_iter().cloned().filter_map(BareSkeleton::of).collect();
        let mut skeletons =
            Self { all: all.iter().map(NodeRef::from).collect(), modified, bare, caught_up: 0, flushed: false };
        skeletons.hold_clocks();
        skeletons
    }

    pub fn have_modifiers(&self) -> bool {
        !self.modified.is_empty()
    }

    /// They may be about to be posed, after so many drawn `frames`. It may run scripts.
    pub fn catch_up(&mut self, frames: u64) {
        if std::mem::replace(&mut self.caught_up, frames) != frames {
            self.bare.iter().for_each(BareSkeleton::catch_up);
        }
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

/// A skeleton comes before any that is retargeted from it.
fn skeletons_of(mixer: &AnimationMixer) -> Vec<Gd<Skeleton3D>> {
    let root = mixer.get_node_or_null(&mixer.get_root_node());
    root.iter().filter_map(Handle::recast).chain(root.iter().flat_map(|root| descendants(root))).collect()
}

/// What keeps a clip alone from saying where a body's weapons are.
pub fn obscurity(mixer: &AnimationMixer, listing: &Listing, body: &Gd<Node3D>, weapons: &[Gd<Node3D>]) -> Obscurity {
    let (all, tracks, carriers) = (skeletons_of(mixer), listing.bind(mixer), Carriers::under(body));
    let modifies =
        |it: Gd<SkeletonModifier3D>| it.is_active() && !it.is_class(RAGDOLL) && !it.is_class("RetargetModifier3D");
    let is_placed = |weapon: &Gd<Node3D>| {
        let mut chain = carriers.chain(weapon).take_while(|node| node != body);
        let Some((attachment, (skeleton, bone))) = chain.find_map(|node| Some((node.clone(), bone_of(&node)?))) else {
            return false;
        };
        // A bone that the clip leaves alone stays as a script or another clip left it.
        let is_known = |(part, bone): (&TrackedPart, i32)| {
            !part.tracks.is_empty() || skeleton.get_bone_pose(bone).approx_eq(&skeleton.get_bone_rest(bone))
        };
        let parts = || TrackedPart::of_bone(&skeleton, bone, &tracks);
        all.contains(&skeleton)
            && body.is_ancestor_of(&attachment)
            && (Retarget::of(&skeleton).is_some() || parts().iter().zip(bones_to(&skeleton, bone)).all(is_known))
    };
    Obscurity {
        modified: all.iter().flat_map(|it| children(it)).any(modifies),
        indirect: !weapons.iter().all(is_placed),
    }
}
