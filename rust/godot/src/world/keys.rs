//! Names nodes and moves in a way that means the same in every process that has loaded the same scenes.
//!
//! A node's key is a hash of its path when the kit first met it, so it keeps that when it is reparented. A name that the
//! engine made up counts as the class. Nodes that come to one path in turn are numbered.
//!
//! Peers have not had the same nodes before, nor need they show the level in the same viewport. So a node also has a shared
//! key, whose path starts at its world's viewport, and which it takes over from one that has left the tree.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use melee_core::id::{Id, Keys};
use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

use crate::glue::{Handle, descendants, exists, in_tree, look_up, phantom};

struct Keyed {
    key: u64,
    shared: u64,
    /// A snapshot may name it, and not only what is under it.
    is_member: bool,
    /// It had been freed at the last pruning. Until the next, an old snapshot can still tell it from its successor.
    was_gone: bool,
}

#[derive(Default)]
struct KeyTable {
    by_id: FxHashMap<Id, Keyed>,
    by_key: FxHashMap<u64, Id>,
    by_shared: FxHashMap<u64, Id>,
    viewport: Id,
    /// For a parent and a hash of a name: the latest node, and its number.
    latest: FxHashMap<(Id, u64), (Id, u32)>,
    prune_at: usize,
    /// The physics tick in which the whole tree was last given keys.
    scanned: Option<u64>,
}

pub struct NodeKeys(RefCell<KeyTable>);

/// With whether a node that the kit has not met is searched for.
struct SharedKeys(Rc<NodeKeys>, bool);

/// Physics ticks between two searches for a shared key, which may name a node that only another peer has.
const SEARCH_TICKS: u64 = 60;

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
            return if id == Id::default() { 0 } else { self.insert(id, [key; 2], true) };
        };
        let Some(parent) = node.get_parent().map(|parent| parent.id()) else {
            return self.insert(id, [1; 2], is_member);
        };
        let name = node.get_name().to_string();
        let label = name.strip_prefix('@').map_or(name.as_str(), |rest| &name[..rest.find('@').unwrap_or(0) + 1]);
        let slot = (parent, key_under(0, label, 0));
        // A level that is loaded again takes the place of the last, and so does all that is in it.
        let is_reloaded = |last: Id| !exists(last) && self.by_id.get(&last).is_some_and(|it| !it.is_member);
        let number =
            self.latest.get(&slot).map_or(0, |(last, number)| number.wrapping_add((!is_reloaded(*last)).into()));
        let key = key_under(self.key(parent, false), label, number.into());
        let (outer, first) = (self.shared(parent), if name.starts_with('@') { number.into() } else { 0 });
        let is_free = |key: &u64| self.by_shared.get(key).is_none_or(|it| in_tree::<Node>(*it).is_none());
        let shared =
            (first..).map(|number| key_under(outer, label, number)).find(is_free).filter(|_| id != self.viewport);
        // Inserting may prune, which would forget a latest node that has no key yet.
        self.insert(id, [key, shared.unwrap_or(1)], is_member);
        self.latest.insert(slot, (id, number));
        key
    }

    fn shared(&mut self, id: Id) -> u64 {
        self.key(id, false);
        self.by_id.get(&id).map_or(0, |it| it.shared)
    }

    fn insert(&mut self, id: Id, [key, shared]: [u64; 2], is_member: bool) -> u64 {
        if self.by_id.len() > self.prune_at {
            self.prune();
        }
        self.by_id.insert(id, Keyed { key, shared, is_member, was_gone: false });
        self.by_shared.insert(shared, id);
        self.by_key.insert(key, id);
        key
    }

    fn prune(&mut self) {
        self.by_id.retain(|id, it| !std::mem::replace(&mut it.was_gone, !exists(*id)));
        self.by_key.retain(|_, id| self.by_id.contains_key(id));
        self.by_shared.retain(|_, id| self.by_id.contains_key(id));
        self.latest.retain(|(parent, _), (id, number)| self.by_id.contains_key(id) || *number > 0 && exists(*parent));
        self.prune_at = self.by_id.values().filter(|it| !it.was_gone).count() + self.by_id.len() + 1024;
    }

    /// Gives a key to every node, for a snapshot that names one that the kit has not met here. It does nothing within so
    /// many `ticks` of the last time.
    fn scan(&mut self, ticks: u64) {
        let engine = Engine::singleton();
        let root = engine.get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_root());
        let now = engine.get_physics_frames();
        if let Some(root) = root.filter(|_| self.scanned.is_none_or(|last| last + ticks <= now)) {
            self.scanned = Some(now);
            let nodes = descendants::<Node>(&root).into_iter().filter(|node| node.is_inside_tree());
            nodes.for_each(|node| _ = self.key(node.id(), false));
        }
    }
}

impl NodeKeys {
    pub(super) fn new(viewport: Id) -> Self {
        Self(KeyTable { viewport, ..KeyTable::default() }.into())
    }

    pub fn shared(self: &Rc<Self>, search: bool) -> Rc<dyn Keys> {
        Rc::new(SharedKeys(self.clone(), search))
    }

    /// Fixes a node's key by where it is now.
    pub fn enrol(&self, node: Id) -> u64 {
        self.0.borrow_mut().key(node, true)
    }

    /// The key of a node that only holds others.
    pub fn of_holder(&self, node: Id) -> u64 {
        self.0.borrow_mut().key(node, false)
    }

    /// Has something that has no key yet known by a label and a number under a node, in place of whatever was known so.
    pub fn assign(&self, id: Id, node: Id, label: &str, number: u64) {
        let table = &mut *self.0.borrow_mut();
        if !table.by_id.contains_key(&id) {
            let outer = [table.key(node, true), table.shared(node)];
            table.insert(id, outer.map(|outer| key_under(outer, label, number)), true);
        }
    }

    /// The same for a resource, which is known by its path if it has one.
    pub fn assign_resource<T: Inherits<Resource>>(&self, resource: &Gd<T>, node: Id, label: &str, number: u64) {
        let is_known = self.0.borrow().by_id.contains_key(&resource.id());
        if !is_known && resource.upcast_ref().get_path().is_empty() {
            self.assign(resource.id(), node, label, number);
        }
        self.enrol(resource.id());
    }
}

impl Keys for SharedKeys {
    fn key(&self, id: Id) -> u64 {
        self.0.0.borrow_mut().shared(id)
    }

    /// It keeps nothing of a key that names nothing, since a peer may make up any number of those.
    fn id(&self, key: u64) -> Id {
        let table = &mut *self.0.0.borrow_mut();
        if self.1 && key != 0 && !table.by_shared.contains_key(&key) {
            table.scan(SEARCH_TICKS);
        }
        table.by_shared.get(&key).copied().unwrap_or_else(|| if key == 0 { Id::default() } else { phantom(key) })
    }
}

impl Keys for NodeKeys {
    fn key(&self, id: Id) -> u64 {
        self.enrol(id)
    }

    fn id(&self, key: u64) -> Id {
        let table = &mut *self.0.borrow_mut();
        if key != 0 && !table.by_key.contains_key(&key) {
            table.scan(1);
        }
        table.by_key.get(&key).copied().unwrap_or_else(|| {
            let id = if key == 0 { Id::default() } else { phantom(key) };
            table.insert(id, [key; 2], true);
            id
        })
    }
}
