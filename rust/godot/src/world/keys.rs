//! Names nodes and moves in a way that means the same in every process that has loaded the same scenes.
//!
//! A node's key is a hash of its path when the kit first met it, so it keeps that when it is reparented. A name that the
//! engine made up counts as the class. Nodes that come to one path in turn are numbered.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;
use melee_core::id::{Id, Keys};
use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

use crate::glue::{Handle, descendants, exists, in_tree, look_up, phantom};

struct Keyed {
    key: u64,
    /// A snapshot may name it, and not only what is under it.
    is_member: bool,
    /// It had been freed at the last pruning. Until the next, an old snapshot can still tell it from its successor.
    was_gone: bool,
}

#[derive(Default)]
struct KeyTable {
    by_id: FxHashMap<Id, Keyed>,
    by_key: FxHashMap<u64, Id>,
    /// For a parent and a hash of a name: the latest node, and its number.
    latest: FxHashMap<(Id, u64), (Id, u32)>,
    prune_at: usize,
    /// The physics tick in which the whole tree was last given keys.
    scanned: Option<u64>,
}

#[derive(Default)]
pub struct NodeKeys(RefCell<KeyTable>);

/// The key of something that is known by a label and a number under another.
pub fn key_under(outer: u64, label: &str, number: u64) -> u64 {
    XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot_with_seed(outer, label.as_bytes()), &number.to_le_bytes())
}

impl KeyTable {
    fn key(&mut self, id: Id, is_member: bool) -> u64 {
        if let Some(known) = self.by_id.get_mut(&id) {
            known.is_member |= is_member;
            return known.key;
        }
        let Some(node) = in_tree::<Node>(id) else {
            let path = look_up::<Resource>(id).map(|it| it.get_path().to_string()).filter(|path| !path.is_empty());
            // What has no place cannot be found by another process, but keeps its meaning in this one.
            let key =
                path.map_or_else(|| key_under(id.0, "", std::process::id().into()), |path| key_under(0, &path, 0));
            return if id == Id::default() { 0 } else { self.insert(id, key, true) };
        };
        let Some(parent) = node.get_parent().map(|parent| parent.id()) else { return self.insert(id, 1, is_member) };
        let name = node.get_name().to_string();
        let label = name.strip_prefix('@').map_or(name.as_str(), |rest| &name[..rest.find('@').unwrap_or(0) + 1]);
        let slot = (parent, key_under(0, label, 0));
        // A level that is loaded again takes the place of the last, and so does all that is in it.
        let is_reloaded = |last: Id| !exists(last) && self.by_id.get(&last).is_some_and(|it| !it.is_member);
        let number =
            self.latest.get(&slot).map_or(0, |(last, number)| number.wrapping_add((!is_reloaded(*last)).into()));
        let key = key_under(self.key(parent, false), label, number.into());
        // Inserting may prune, which would forget a latest node that has no key yet.
        self.insert(id, key, is_member);
        self.latest.insert(slot, (id, number));
        key
    }

    fn insert(&mut self, id: Id, key: u64, is_member: bool) -> u64 {
        if self.by_id.len() > self.prune_at {
            self.prune();
        }
        self.by_id.insert(id, Keyed { key, is_member, was_gone: false });
        self.by_key.insert(key, id);
        key
    }

    fn prune(&mut self) {
        self.by_id.retain(|id, it| !std::mem::replace(&mut it.was_gone, !exists(*id)));
        self.by_key.retain(|_, id| self.by_id.contains_key(id));
        self.latest.retain(|(parent, _), (id, number)| self.by_id.contains_key(id) || *number > 0 && exists(*parent));
        self.prune_at = self.by_id.values().filter(|it| !it.was_gone).count() + self.by_id.len() + 1024;
    }

    /// Gives a key to every node, for a snapshot that names one that the kit has not met here.
    fn scan(&mut self) {
        let engine = Engine::singleton();
        let root = engine.get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_root());
        if let Some(root) = root.filter(|_| self.scanned.replace(engine.get_physics_frames()) != self.scanned) {
            descendants::<Node>(&root).into_iter().for_each(|node| _ = self.key(node.id(), false));
        }
    }
}

impl NodeKeys {
    /// Fixes a node's key by where it is now.
    pub fn enrol(&self, node: Id) -> u64 {
        self.0.borrow_mut().key(node, true)
    }

    /// The key of a node that only holds others.
    pub fn of_holder(&self, node: Id) -> u64 {
        self.0.borrow_mut().key(node, false)
    }

    /// Gives a key to something that has none yet, in place of whatever had that.
    pub fn assign(&self, id: Id, key: impl FnOnce() -> u64) {
        if !self.0.borrow().by_id.contains_key(&id) {
            let key = key();
            self.0.borrow_mut().insert(id, key, true);
        }
    }
}

impl Keys for NodeKeys {
    fn key(&self, id: Id) -> u64 {
        self.enrol(id)
    }

    fn id(&self, key: u64) -> Id {
        let table = &mut *self.0.borrow_mut();
        if key != 0 && !table.by_key.contains_key(&key) {
            table.scan();
        }
        table.by_key.get(&key).copied().unwrap_or_else(|| {
            let id = if key == 0 { Id::default() } else { phantom(key) };
            table.insert(id, key, true);
            id
        })
    }
}
