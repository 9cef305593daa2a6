//! What a sweep needs of each weapon's nodes, kept so that it need not bind the weapon.

use std::cell::RefCell;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::id::{Id, Name};
use melee_core::sim::{Collider, Hold, JointPaths};
use melee_core::trace::{Joint, RigPose};
use rustc_hash::FxHashMap;

use super::weapon::MeleeWeapon;
use super::weapon_index::WeaponIndex;
use crate::animation::{ClipPaths, PathCache, Rig, Sockets, animation_of, observer_of};
use crate::glue::{Handle, NodeRef, holds, lineage, look_up, name_of, string_name};
use crate::world::World;

#[derive(Default)]
pub struct WeaponRig {
    pub sockets: Sockets,
    /// Who holds it, or has launched it.
    pub holder: NodeRef<Node3D>,
    is_attached: bool,
    hit_method: Name,
    pub rig: Option<Rig>,
    /// The weapon, its wielder and their ancestors.
    carriers: Vec<Id>,
    /// The paths of the clips that have moved it, each with its mixer.
    paths: Vec<(Id, Name, ClipPaths)>,
    /// The world's age when it was last read, and whether it had been read in the step before that.
    last_read: (f64, bool),
}

#[derive(Default)]
pub struct WeaponRigs(RefCell<FxHashMap<Id, WeaponRig>>);

impl WeaponRigs {
    pub(super) fn set_up(&self, world: &World, weapon: &MeleeWeapon) {
        let (id, sockets, mut all) = (weapon.base().id(), weapon.sockets(), self.0.borrow_mut());
        let rig = all.entry(id).or_default();
        rig.rig.take_if(|_| rig.sockets != sockets);
        (rig.sockets, rig.holder, rig.is_attached) = (sockets, weapon.holder(), weapon.hold == Hold::Attached);
        rig.hit_method = name_of(&weapon.hit_method);
        weapon.moveset.as_ref().inspect(|moveset| moveset.bind().enrol(world, id));
    }

    pub(super) fn remove(&self, weapon: Id) {
        self.0.borrow_mut().remove(&weapon);
    }

    /// What a weapon calls on a target without vitals. `None` for one that is not in this world.
    pub fn hit_method(&self, weapon: Id) -> Option<Name> {
        self.with(weapon, |rig| Some(rig.hit_method.clone()))
    }

    pub fn with<T>(&self, weapon: Id, work: impl FnOnce(&mut WeaponRig) -> Option<T>) -> Option<T> {
        work(self.0.borrow_mut().get_mut(&weapon)?)
    }
}

impl WeaponRig {
    pub fn read(&mut self, world: &World, thorough: bool, mut joints: Vec<Joint>) -> Option<RigPose> {
        let (age, last) = (world.age.get(), self.last_read);
        let goes_on = if age == last.0 { last.1 } else { age - last.0 < f64::from(world.last_delta.get()) * 1.5 };
        self.last_read = (age, goes_on);
        // A weapon that hangs on no bone is looked at afresh for each swing, since a remote transform may have taken it up.
        let may_be_taken =
            |rig: &Rig| rig.pose.wielder.is_some() && rig.places.iter().all(|place| place.bone.is_none());
        let is_whole = |rig: &Rig| rig.pose.blade.is_some() == self.sockets.tip.id().is_some();
        self.rig.take_if(|rig| {
            !goes_on && age != last.0 && may_be_taken(rig)
                || !is_whole(rig)
                || rig.refresh(goes_on && !thorough).is_none()
        });
        if self.rig.is_none() {
            let rig = Rig::read(self.sockets)?;
            if self.is_attached && !rig.pose.wielder.is_some_and(|it| rig.pose.is_under(rig.pose.weapon, it)) {
                world.part::<RefCell<WeaponIndex>>().borrow_mut().touch(self.sockets.weapon.id()?);
            }
            let ends = [self.sockets.weapon, self.holder].into_iter().filter_map(|end| end.get());
            self.carriers = ends.flat_map(|end| lineage(&end)).map(|node| node.id()).collect();
            self.paths.retain(|it| it.2.places == rig.places);
            self.rig = Some(rig);
        }
        let pose = &self.rig.as_ref()?.pose;
        joints.extend_from_slice(&pose.joints);
        Some(RigPose { joints, ..*pose })
    }

    /// As [`melee_core::sim::Models::paths`].
    pub fn paths(&mut self, world: &World, mixer: Id, clip: &Name, plays_on: bool) -> Option<JointPaths> {
        let (observer, rig) = (observer_of(world, mixer)?, self.rig.as_ref()?);
        let observer = observer.borrow();
        let masks = observer.masks(clip);
        let known = self.paths.iter().position(|it| it.0 == mixer && it.1 == *clip);
        let fits = known.map(|index| &self.paths[index].2).filter(|paths| paths.is_current() && paths.masks == masks);
        // A mixer that swaps the animation of a name stops playing it.
        if let Some(paths) = fits.filter(|_| plays_on && self.last_read.1) {
            return Some(paths.joints.clone());
        }
        let node = look_up::<AnimationMixer>(mixer)?;
        let animation = animation_of(&node, &string_name(clip))?;
        // A filter gives no sign when it is edited.
        if let Some(paths) = fits.filter(|paths| paths.animation == animation.id() && masks.is_empty()) {
            return Some(paths.joints.clone());
        }
        let paths = world.part::<PathCache>().paths(&node, &animation, masks, rig.joints());
        let joints = paths.joints.clone();
        known.map(|index| self.paths.swap_remove(index));
        self.paths.push((mixer, clip.clone(), paths));
        Some(joints)
    }

    /// As [`melee_core::sim::Colliders::is_own`].
    pub fn is_own(&self, collider: &Collider) -> bool {
        let (receiver, ends) = (collider.role.receiver, [self.holder, self.sockets.weapon]);
        let is_under = |outer: Id, inner: Id| {
            look_up::<Node>(outer).zip(look_up::<Node>(inner)).is_some_and(|it| holds(&it.0, &it.1))
        };
        let mut ends = ends.into_iter().filter_map(|end| end.id());
        let carries = match self.sockets.wielder.id() {
            Some(_) => self.carriers.contains(&receiver.node),
            None => ends.clone().any(|end| is_under(receiver.node, end)),
        };
        carries || receiver.is_silent() && ends.any(|end| is_under(end, collider.node))
    }
}
