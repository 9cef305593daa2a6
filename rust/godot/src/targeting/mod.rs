//! Lock-on, the camera and the player's input.

mod bindings;
mod camera;
mod devices;
mod displacement;
mod hearing;
mod indicator;
mod intents;
mod listener;
mod lock;
mod lock_on;
mod lock_point;
mod mouse;
mod nearby;
mod pivot;
mod player_input;
mod scenery;
mod search;
mod snapshot;
mod ui;
mod walls;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

pub use camera::CombatCamera;
pub use displacement::Displacement;
use glam::Vec3;
use godot::classes::{Engine, PhysicsBody3D};
use godot::prelude::*;
pub use lock::notice_hit;
pub use lock_on::LockOnComponent;
pub use lock_point::CombatLockPoint;
pub use player_input::CombatPlayerInput;
pub use scenery::{is_physics_busy, open_space};
pub use snapshot::{SavedLock, restore, save};

use crate::defence::Receiver;
use crate::support::{NodeRef, ToGlam, drawn_transform};
use crate::trace::MeleeWeapon;
use crate::world::{Roster, Step, World};

/// A world's share of targeting.
#[derive(Default)]
pub struct Targeting {
    locks: Roster<LockOnComponent>,
    /// By the fighter that they choose for.
    lock_of: RefCell<BTreeMap<InstanceId, NodeRef<LockOnComponent>>>,
    points: search::Points,
    cameras: Roster<CombatCamera>,
    players: Roster<CombatPlayerInput>,
    nearby: nearby::Nearby,
    only_player: Cell<NodeRef<Node>>,
    /// The last releases of the inputs that have left the tree.
    farewells: RefCell<Vec<intents::Message>>,
}

/// Whether something is being worked out for a physics tick or for a drawn frame.
#[derive(Clone, Copy, PartialEq)]
enum Clock {
    Tick,
    Frame,
}

impl Clock {
    /// Where a node is in this tick, or is drawn in this frame.
    fn position(self, node: Gd<Node3D>) -> Vec3 {
        if self == Self::Frame { drawn_transform(node) } else { node.get_global_transform() }.origin.glam()
    }
}

impl Targeting {
    fn lock_of(&self, fighter: InstanceId) -> Option<Gd<LockOnComponent>> {
        self.lock_of.borrow().get(&fighter)?.get()
    }

    /// Of several cameras that follow one fighter, the current one.
    pub fn camera_of(&self, fighter: InstanceId) -> Option<Gd<CombatCamera>> {
        let cameras = self.cameras.handles().into_iter().filter_map(|camera| camera.get());
        let follows =
            |camera: &Gd<CombatCamera>| camera.bind().find_fighter().is_some_and(|it| it.instance_id() == fighter);
        cameras.filter(follows).min_by_key(|camera| !camera.is_current())
    }

    pub fn input_of(&self, fighter: InstanceId) -> Option<Gd<CombatPlayerInput>> {
        let mut inputs = self.players.handles().into_iter().filter_map(|input| input.get());
        inputs.find(|input| input.bind().find_fighter().is_some_and(|it| it.instance_id() == fighter))
    }

    /// The fighters that players control.
    pub fn played(&self) -> Vec<Gd<Node3D>> {
        let fighters = self.players.handles().into_iter().filter_map(|player| player.get()?.bind().find_fighter());
        fighters.filter(|fighter| fighter.is_inside_tree()).filter_map(|fighter| fighter.try_cast().ok()).collect()
    }

    /// Noted ahead of time, because an input that is asking for its camera cannot be asked back.
    fn note_only_player(&self) {
        let fighter = match self.players.handles()[..] {
            [player] => player.get().and_then(|player| player.bind().find_fighter()),
            _ => None,
        };
        self.only_player.set(fighter.into());
    }

    /// The fighter of the world's one input, if it has exactly one.
    fn only_player(&self) -> Option<Gd<Node3D>> {
        self.only_player.get().get()?.try_cast().ok()
    }
}

/// Where the fighter's lock aims. It runs no script.
pub fn aim_of(world: &World, owner: InstanceId) -> Option<Vec3> {
    world.targeting.lock_of(owner)?.bind().held?.aim()
}

/// Whom the fighter is locked on to.
pub fn target_of(world: &World, owner: InstanceId) -> Option<Gd<Node3D>> {
    world.targeting.lock_of(owner)?.bind().held?.target.in_tree()
}

/// The enemy that an attack in `direction` is meant for, if the fighter has a lock-on component and
/// no lock. It runs no script, but it searches, so ask once for each attack.
pub fn soft_target(world: &World, owner: InstanceId, direction: Vec3) -> Option<Gd<Node3D>> {
    let lock = world.targeting.lock_of(owner)?;
    let lock = lock.bind();
    lock.held.is_none().then(|| world.targeting.nearby.sharing(|| lock.soft_target(world, direction)))?
}

/// The players' share of the intents stage.
pub fn drive(world: &World, step: Step) {
    world.targeting.nearby.forget();
    world.targeting.note_only_player();
    world.targeting.farewells.take().into_iter().for_each(intents::Message::send);
    for player in world.targeting.players.handles() {
        CombatPlayerInput::step(world, player, step.delta);
    }
}

/// The targeting stage of a step.
pub fn update(world: &World, step: Step) {
    world.targeting.nearby.forget();
    for lock in running(&world.targeting.locks) {
        lock::step(world, lock, step.delta);
    }
    for camera in running(&world.targeting.cameras) {
        CombatCamera::step(world, camera, step.delta);
    }
}

/// Runs once for each drawn frame, before the scene's own `_process`.
pub fn draw(world: &World, delta: f32) {
    world.targeting.note_only_player();
    world.targeting.players.each(|mut player| player.bind_mut().look(world, delta));
    for lock in running(&world.targeting.locks) {
        pivot::turn(lock, delta, Clock::Frame);
        indicator::draw(lock, delta);
    }
    for camera in running(&world.targeting.cameras) {
        CombatCamera::draw(world, camera, delta);
    }
}

/// The nodes that are not paused. Each is checked when its turn comes, since scripts run in between.
fn running<T: Inherits<Node>>(roster: &Roster<T>) -> impl Iterator<Item = NodeRef<T>> + use<T> {
    roster.handles().into_iter().filter(|node| node.running().is_some())
}

/// The nearest ancestor that takes hits or is a physics body.
pub fn fighter_above(node: &Gd<Node>) -> Option<Gd<Node3D>> {
    let receiver = Receiver::find(None, &node.get_parent()?, &MeleeWeapon::DEFAULT_HIT_METHOD.into());
    let is_fighter = |node: &Gd<Node>| !receiver.is_silent() || node.clone().try_cast::<PhysicsBody3D>().is_ok();
    receiver.node.get().filter(is_fighter)?.try_cast().ok()
}

/// A setting of either sign, made safe to compute with. NaN counts as 0.
fn signed(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e5, 1e5) }
}

/// The real seconds in some game seconds. Slow motion does not slow the player's hands.
pub fn unscaled(delta: f32) -> f32 {
    let scale = Engine::singleton().get_time_scale() as f32;
    if scale > 0.0 { delta / scale } else { 0.0 }
}
