use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell};
use std::hash::BuildHasher;
use std::rc::Rc;

use godot::classes::World3D;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::{Arena, Fight, Host};
use rustc_hash::FxBuildHasher;

use super::keys::NodeKeys;
use crate::glue::{ErrorOnce, Pruned, look_up, prune};

/// Several times as many as there are types of part.
const PLACES: usize = 256;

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
    parts: [OnceCell<Rc<dyn Any>>; PLACES],
    errors: Pruned<ErrorOnce>,
}

/// What `tick` does for a world. It comes last, since it knows every class.
pub trait Ticking: Host {
    /// The world has just been made.
    fn begin(&self, tree: Gd<SceneTree>);
}

impl World {
    pub(super) fn new(space: Id, viewport: Id) -> Self {
        let (fight, object, age, last_delta, frames, errors) = Default::default();
        let parts = [const { OnceCell::new() }; PLACES];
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
    pub fn part<T: Default + 'static>(&self) -> &T {
        self.find_part::<T, _>(|part| part.downcast_ref())
    }

    /// The same, to be kept.
    pub fn shared_part<T: Default + 'static>(&self) -> Rc<T> {
        self.find_part::<T, _>(|part| part.clone().downcast().ok())
    }

    /// A type's first place is known when this is compiled, and nearly always holds it.
    fn find_part<'a, T: Default + 'static, P>(&'a self, cast: impl Fn(&'a Rc<dyn Any>) -> Option<P>) -> P {
        let mut place = FxBuildHasher.hash_one(TypeId::of::<T>()) as usize;
        loop {
            match cast(self.parts[place % PLACES].get_or_init(|| Rc::<T>::default())) {
                Some(part) => return part,
                None => place = place.wrapping_add(1),
            }
        }
    }

    /// Reports a problem with a node, unless that has been done.
    pub fn report_once(&self, id: Id, problem: &str) {
        let (errors, limit) = &mut *self.errors.borrow_mut();
        prune(errors, limit);
        look_up::<Node>(id).inspect(|node| errors.entry(id).or_default().raise(node, problem));
    }
}
