//! Weapons, their windows, and the stages of a step that turn their motion into hits.

mod armoury;
mod binding;
mod colliders;
mod contacts;
mod debug;
mod handover;
mod hold;
mod jumps;
mod movers;
mod notify;
mod posture;
pub mod reach;
mod resolve;
mod rigging;
mod scene;
mod shapes;
mod snapshot;
mod striker;
mod sweep;
mod tracker;
mod weapon;

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use armoury::refresh;
pub use binding::{clip_problem, find_wielder};
pub use colliders::is_scenery;
use glam::Vec3;
use godot::classes::{CollisionObject3D, PhysicsDirectSpaceState3D, RemoteTransform3D};
use godot::prelude::*;
use melee_core::geometry::Bounds;
pub use notify::{AttackTraceNotify, Mode};
pub use posture::Joint;
pub use resolve::resolve;
pub use shapes::is_convex;
pub use snapshot::{SavedTraces, restore, save};
pub use sweep::{begin_tick, note_frame, sweep};
pub use weapon::MeleeWeapon;

use crate::animation::PathCache;
use crate::support::NodeRef;
use crate::world::Roster;

/// A world's share of tracing.
#[derive(Default)]
pub struct Traces {
    weapons: Roster<MeleeWeapon>,
    windows: RefCell<BTreeMap<InstanceId, tracker::SharedTracker>>,
    /// The windows that are open, new or faulty, or that a playhead is near. No other costs anything.
    awake: RefCell<BTreeSet<InstanceId>>,
    /// The weapons that have entered the tree since this tick began.
    fresh: RefCell<Vec<NodeRef<MeleeWeapon>>>,
    armoury: RefCell<armoury::Armoury>,
    pub paths: Rc<PathCache>,
    /// Every layer that a weapon has targeted.
    target_layers: Cell<u32>,
    /// There has been a step since the last drawn frame.
    stepped: Cell<bool>,
    movers: RefCell<movers::Movers>,
    colliders: RefCell<colliders::Colliders>,
    debug: RefCell<debug::DebugView>,
}

impl Traces {
    pub fn target_layers(&self) -> u32 {
        self.target_layers.get()
    }

    /// Whether a window is open, or about to be.
    pub fn is_any_awake(&self) -> bool {
        !self.awake.borrow().is_empty()
    }

    fn note_targets(&self, layers: u32) {
        self.target_layers.update(|known| known | layers);
    }

    fn window(&self, id: InstanceId) -> Option<Gd<AttackTraceNotify>> {
        self.windows.borrow().get(&id)?.borrow().window.get()
    }

    /// How many shape queries have been made.
    pub fn queries(&self) -> u64 {
        self.colliders.borrow().asked
    }

    pub fn notice_collider(&self, collider: &Gd<CollisionObject3D>) {
        self.movers.borrow_mut().add(collider, collider.has_method(MeleeWeapon::DEFAULT_HIT_METHOD));
    }

    /// A collider has been given another shape.
    pub fn notice_shape(&self, collider: InstanceId) {
        self.movers.borrow_mut().forget_size(collider);
    }

    pub fn notice_mixer(&self, mixer: &Gd<Node>) {
        self.armoury.borrow_mut().touch_above(mixer);
    }

    pub fn notice_remote(&self, remote: &Gd<RemoteTransform3D>) {
        self.armoury.borrow_mut().touch_remote(remote.into());
    }

    /// The box round a collider's shapes, in its own space.
    pub fn bounds_of(&self, collider: &Gd<CollisionObject3D>) -> Option<Bounds> {
        Some(self.colliders.borrow().shapes.measure(&colliders::Collider::of(collider)?)?.bounds)
    }

    /// At least the bodies and areas on `mask` that are within `range` of a point, apart from `known`.
    pub fn colliders_near(
        &self,
        space: &mut PhysicsDirectSpaceState3D,
        centre: Vec3,
        range: f32,
        mask: u32,
        known: Array<Rid>,
    ) -> Vec<Gd<Node>> {
        let region = Bounds { min: centre - range, max: centre + range };
        let found =
            self.colliders.borrow_mut().near(space, &self.movers.borrow(), region, centre, (mask, &known), false);
        found.into_iter().map(|collider| collider.node).collect()
    }

    pub fn weapons_of(&self, wielder: InstanceId) -> Ref<'_, [NodeRef<MeleeWeapon>]> {
        Ref::map(self.armoury.borrow(), |armoury| armoury.held_by(wielder))
    }

    /// A node has been given vitals.
    pub fn notice_target(&self, node: &Gd<Node>) {
        if let Ok(collider) = node.clone().try_cast::<CollisionObject3D>() {
            self.movers.borrow_mut().add(&collider, true);
        }
        if node.is_node_ready() {
            self.armoury.borrow_mut().touch_below(node);
        }
    }
}
