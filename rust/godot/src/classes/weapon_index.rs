//! Who holds which weapons, and which windows must look for their neighbours again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use godot::classes::{AnimationMixer, RemoteTransform3D};
use godot::prelude::*;
use melee_core::id::{Id, Table};
use rustc_hash::FxHashMap;

use super::hit_window::AttackTraceNotify;
use super::weapon::MeleeWeapon;
use crate::animation::placed_by;
use crate::glue::{Handle, NodeRef, ancestors, descendants, look_up};
use crate::world::{Membership, World};

/// Faulty windows that look for their clips again in one step.
const RETRIES: usize = 8;

#[derive(Default)]
pub struct WeaponIndex {
    held: FxHashMap<Id, Vec<Id>>,
    /// Weapons, windows, wielders and nodes above new mixers, whose windows must look again.
    changed: Table<()>,
    /// The wielders that have gained or lost a weapon.
    pub rearmed: Vec<Id>,
    /// The windows that depend on each such node.
    dependants: FxHashMap<Id, Vec<Id>>,
    /// Those that have entered the tree since the last refresh.
    remotes: Vec<NodeRef<RemoteTransform3D>>,
    /// The last search for a wielder's mixers, which all its windows make in a row.
    searched: Option<(NodeRef<Node3D>, Vec<NodeRef<AnimationMixer>>)>,
    /// The windows with a problem that is yet to be reported, and those that wait for theirs to be mended.
    pub(super) faulty: (Vec<Id>, VecDeque<Id>),
}

impl WeaponIndex {
    pub fn held_by(&self, wielder: Id) -> &[Id] {
        self.held.get(&wielder).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, wielder: Id, weapon: Id) {
        self.held.entry(wielder).or_default().push(weapon);
        self.touch(wielder);
        self.rearmed.push(wielder);
    }

    pub(super) fn remove(&mut self, wielder: Option<Id>, weapon: Id) {
        self.touch(weapon);
        let Some(wielder) = wielder else { return };
        self.touch(wielder);
        self.rearmed.push(wielder);
        self.held.entry(wielder).or_default().retain(|held| *held != weapon);
        if self.held[&wielder].is_empty() {
            self.held.remove(&wielder);
        }
    }

    pub fn touch(&mut self, node: Id) {
        self.changed.insert(node, ());
    }

    pub fn depend(&mut self, window: Id, old: &[Id], new: &[Id]) {
        for node in old {
            if let Entry::Occupied(mut windows) = self.dependants.entry(*node) {
                windows.get_mut().retain(|other| *other != window);
                if windows.get().is_empty() {
                    windows.remove();
                }
            }
        }
        new.iter().for_each(|node| self.dependants.entry(*node).or_default().push(window));
    }

    pub fn mixers_under(&mut self, wielder: NodeRef<Node3D>) -> Vec<Gd<AnimationMixer>> {
        self.searched.take_if(|searched| searched.0 != wielder);
        let search = || {
            wielder.get().iter().flat_map(|wielder| descendants(wielder)).map(|mixer| NodeRef::from(&mixer)).collect()
        };
        self.searched.get_or_insert_with(|| (wielder, search())).1.iter().filter_map(NodeRef::get).collect()
    }

    pub fn touch_above(&mut self, node: &Gd<Node>) {
        self.searched = None;
        self.changed.extend(ancestors(node).map(|node| (node.id(), ())));
    }

    /// A remote transform has entered the tree, and may carry a weapon that is anywhere.
    pub fn touch_remote(&mut self, remote: NodeRef<RemoteTransform3D>) {
        self.remotes.push(remote);
    }

    pub fn touch_below(&mut self, node: &Gd<Node>) {
        self.changed.extend(descendants::<MeleeWeapon>(node).iter().map(|weapon| (weapon.id(), ())));
    }
}

/// A setting of a weapon or a window has changed.
pub fn touch(membership: &Membership, node: Id) {
    if let Some(world) = membership.world() {
        world.part::<RefCell<WeaponIndex>>().borrow_mut().touch(node);
    }
}

/// Brings the neighbours of whatever has changed up to date.
pub fn refresh_links(world: &World) {
    let shared = world.part::<RefCell<WeaponIndex>>();
    let mut index = shared.borrow_mut();
    index.searched = None;
    for node in std::mem::take(&mut index.remotes).iter().filter_map(|remote| placed_by(&remote.in_tree()?)) {
        index.touch(node.id());
        index.touch_below(&node.upcast());
    }
    let weapons: Vec<Gd<MeleeWeapon>> = index.changed.keys().copied().filter_map(look_up).collect();
    drop(index);
    for mut weapon in weapons.into_iter().filter(|it| it.bind().membership.is_in(world)) {
        weapon.bind_mut().take_up(world);
    }
    let mut index = shared.borrow_mut();
    let changed = std::mem::take(&mut index.changed);
    let windows: Table<()> =
        changed.keys().filter_map(|id| index.dependants.get(id)).flatten().map(|id| (*id, ())).collect();
    drop(index);
    windows.into_keys().filter_map(look_up::<AttackTraceNotify>).for_each(|window| window.bind().relink(world));
}

/// Reports the windows that can never open. A few of them look again, since a clip gives no sign when it is added.
pub fn review_faulty_windows(world: &World) {
    let shared = world.part::<RefCell<WeaponIndex>>();
    let due: Vec<Id> = {
        let (new, known) = &mut shared.borrow_mut().faulty;
        new.drain(..).chain(known.drain(..RETRIES.min(known.len()))).collect()
    };
    for window in due.into_iter().filter_map(look_up::<AttackTraceNotify>) {
        if window.bind().review(world) {
            shared.borrow_mut().faulty.1.push_back(window.id());
        }
    }
}
