//! Who holds which weapons, and which windows must look for their neighbours again.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashSet};

use godot::classes::{AnimationMixer, RemoteTransform3D};
use godot::obj::WithBaseField;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::MeleeWeapon;
use super::hold::Hold;
use crate::animation::placed_by;
use crate::support::{NodeRef, ancestors, descendants};
use crate::world::{Membership, World};

#[derive(Default)]
pub struct Armoury {
    held: FxHashMap<InstanceId, Vec<NodeRef<MeleeWeapon>>>,
    /// Weapons, wielders and nodes above new mixers, whose windows must look again.
    changed: HashSet<InstanceId>,
    /// The windows that depend on each such node.
    dependants: FxHashMap<InstanceId, Vec<InstanceId>>,
    /// Those that have entered the tree since the last refresh.
    remotes: Vec<NodeRef<RemoteTransform3D>>,
    /// The last search for a wielder's mixers, which all its windows make in a row.
    searched: Option<(NodeRef<Node3D>, Vec<NodeRef<AnimationMixer>>)>,
}

impl Armoury {
    pub fn held_by(&self, wielder: InstanceId) -> &[NodeRef<MeleeWeapon>] {
        self.held.get(&wielder).map_or(&[], Vec::as_slice)
    }

    pub fn take_up(&mut self, weapon: &mut MeleeWeapon) {
        let (before, launch) = ((weapon.holder, weapon.hold), weapon.launch.get());
        self.put_down(weapon);
        let wielder = weapon.find_wielder();
        (weapon.hold, weapon.holder) = (weapon.find_hold(wielder.as_ref()), wielder.into());
        if let Some(id) = weapon.holder.id().filter(|_| weapon.is_carried()) {
            self.held.entry(id).or_default().push((&weapon.to_gd()).into());
            self.changed.insert(id);
        }
        let is_orphan = before.0.id().is_some() && before.0.get().is_none();
        weapon.launch.set(launch.filter(|_| is_orphan || before == (weapon.holder, weapon.hold)));
        weapon.note_launch();
    }

    pub fn put_down(&mut self, weapon: &mut MeleeWeapon) {
        let id = weapon.base().instance_id();
        self.changed.insert(id);
        let carried = weapon.is_carried();
        (weapon.hold, _) = (Hold::Loose, weapon.launch.take());
        let Some(wielder) = std::mem::take(&mut weapon.holder).id().filter(|_| carried) else { return };
        self.changed.insert(wielder);
        self.held.entry(wielder).or_default().retain(|held| held.id() != Some(id));
        if self.held[&wielder].is_empty() {
            self.held.remove(&wielder);
        }
    }

    pub fn depend(&mut self, window: InstanceId, old: &[InstanceId], new: &[InstanceId]) {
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
        self.changed.extend(ancestors(node).map(|node| node.instance_id()));
    }

    /// A remote transform has entered the tree, and may carry a weapon that is anywhere.
    pub fn touch_remote(&mut self, remote: NodeRef<RemoteTransform3D>) {
        self.remotes.push(remote);
    }

    pub fn touch_below(&mut self, node: &Gd<Node>) {
        self.changed.extend(descendants::<MeleeWeapon>(node).iter().map(Gd::instance_id));
    }
}

/// A setting of a weapon or a window has changed.
pub fn touch(membership: &Membership, node: InstanceId) {
    if let Some(world) = membership.world() {
        world.traces.armoury.borrow_mut().changed.insert(node);
    }
}

/// Brings the neighbours of whatever has changed up to date.
pub fn refresh(world: &World) {
    let mut armoury = world.traces.armoury.borrow_mut();
    armoury.searched = None;
    for node in std::mem::take(&mut armoury.remotes).iter().filter_map(|remote| placed_by(&remote.in_tree()?)) {
        armoury.changed.insert(node.instance_id());
        armoury.touch_below(&node.upcast());
    }
    if armoury.changed.is_empty() {
        return;
    }
    let changed: BTreeSet<InstanceId> = armoury.changed.iter().copied().collect();
    for mut weapon in changed.into_iter().filter_map(|id| world.traces.weapons.get(id)) {
        armoury.take_up(&mut weapon.bind_mut());
    }
    let changed = std::mem::take(&mut armoury.changed);
    let windows: BTreeSet<InstanceId> =
        changed.iter().filter_map(|id| armoury.dependants.get(id)).flatten().copied().collect();
    drop(armoury);
    for window in windows.into_iter().filter_map(|id| world.traces.window(id)) {
        window.bind().rebind(world);
    }
}
