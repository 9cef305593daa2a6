//! How the simulation names things, in this process and in a snapshot.

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Names one thing for as long as it exists. It has no order, so nothing can come to depend on its number, which
/// differs between processes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Id(pub u64);

/// The name of a clip, a move or an input.
pub type Name = smol_str::SmolStr;

/// Rows by id. Their order is part of the state, and settles every tie.
pub type Table<T> = IndexMap<Id, T, FxBuildHasher>;

/// Translates ids to keys, which mean the same in every process that has loaded the same scenes.
pub trait Keys {
    fn key(&self, id: Id) -> u64;
    /// A key that names nothing here gives an id that names nothing.
    fn id(&self, key: u64) -> Id;
}

thread_local! {
    static KEYS: RefCell<Option<Rc<dyn Keys>>> = RefCell::default();
}

/// While `work` runs, ids are written and read as keys. Serde has no way to pass them down.
pub fn with_keys<T>(keys: Rc<dyn Keys>, work: impl FnOnce() -> T) -> T {
    let _outer = scopeguard::guard(KEYS.replace(Some(keys)), |outer| KEYS.set(outer));
    work()
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = KEYS.with_borrow(|keys| keys.as_ref().map_or(self.0, |keys| keys.key(*self)));
        key.to_le_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = u64::from_le_bytes(Deserialize::deserialize(deserializer)?);
        Ok(KEYS.with_borrow(|keys| keys.as_ref().map_or(Self(key), |keys| keys.id(key))))
    }
}
