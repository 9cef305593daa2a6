use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::World3D;
use godot::prelude::*;
use indexmap::IndexMap;
use melee_core::id::Id;
use melee_core::sim::{Arena, Fight, Host};
use rustc_hash::FxBuildHasher;

use super::keys::NodeKeys;
use crate::glue::{ErrorOnce, Pruned, look_up, prune};

/// The fight of one `World3D`, and what the extension keeps beside it.
pub struct World {
    pub space: Id,
    /// The outermost viewport that showed it when it was made.
    pub viewport: Id,
    pub fight: Fight,
    pub keys: Rc<NodeKeys>,
    /// The object that scripts see, if one has asked for it.
    pub object: Cell<Option<Id>>,
    /// Seconds that it has been stepped, which no restore takes back. What is cached expires by this.
    pub age: Cell<f64>,
    /// The length of its last step.
    pub last_delta: Cell<f32>,
    /// For how many drawn frames its fighters have been posed.
    pub frames: Cell<u64>,
    parts: RefCell<IndexMap<TypeId, Rc<dyn Any>, FxBuildHasher>>,
    errors: Pruned<ErrorOnce>,
}

/// What `tick` does for a world. It comes last, since it knows every class.
pub trait Ticking: Host {
    /// The world has just been made.
    fn begin(&self, tree: Gd<SceneTree>);
}

impl World {
    pub(super) fn new(space: Id, viewport: Id) -> Self {
        let (fight, object, age, last_delta, frames, parts, errors) = Default::default();
        let keys = NodeKeys::new(viewport).into();
        Self { space, viewport, fight, keys, object, age, last_delta, frames, parts, errors }
    }

    pub fn arena(&self) -> Arena<'_> {
        Arena { fight: &self.fight, host: self }
    }

    /// Whether a server decides what happens in it.
    pub fn is_client(&self) -> bool {
        self.fight.read(|sim| sim.local.online.is_client())
    }

    /// Whether this process is the one that drives a fighter.
    pub fn is_local(&self, fighter: Id) -> bool {
        self.fight.read(|sim| sim.local.online.is_local(fighter))
    }

    pub fn space(&self) -> Option<Gd<World3D>> {
        look_up(self.space)
    }

    /// The world's one value of a type, which is made on first use. Each later folder keeps its share so.
    pub fn part<T: Default + 'static>(&self) -> Rc<T> {
        let known = self.parts.borrow().get(&TypeId::of::<T>()).cloned();
        known.and_then(|part| part.downcast().ok()).unwrap_or_else(|| {
            let part = Rc::<T>::default();
            self.parts.borrow_mut().insert(TypeId::of::<T>(), part.clone());
            part
        })
    }

    /// Reports a problem with a node, unless that has been done.
    pub fn report_once(&self, id: Id, problem: &str) {
        let (errors, limit) = &mut *self.errors.borrow_mut();
        prune(errors, limit);
        look_up::<Node>(id).inspect(|node| errors.entry(id).or_default().raise(node, problem));
    }
}
