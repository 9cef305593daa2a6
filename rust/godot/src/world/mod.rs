//! One stepper for each `World3D`, which the nodes join instead of processing themselves.

mod arrivals;
mod combat_world;
mod registry;
mod relocation;
mod roster;
mod snapshot;

use std::cell::{Cell, RefCell};

pub use combat_world::CombatWorld;
use godot::classes::{Engine, World3D};
use godot::prelude::*;
use melee_core::replays::Replays;
use melee_core::snapshot::Seal;
pub use registry::{Membership, each_world, shut_down, world_of};
pub use roster::Roster;

use crate::ai::{self, Enemies};
use crate::animation::Observers;
use crate::combo::{self, Fighters};
use crate::defence::{self, HitMethods, Lives};
use crate::feel::{self, Feel};
use crate::movement::{self, CombatCharacterBody, Traffic};
use crate::support::NodeRef;
use crate::targeting::{self, Targeting};
use crate::trace::{self, Traces};

/// No cell here is borrowed while a script runs.
pub struct World {
    space: InstanceId,
    object: Cell<NodeRef<CombatWorld>>,
    /// Seconds stepped so far.
    time: Cell<f64>,
    steps: Cell<u64>,
    /// A script steps it instead of the scene tree.
    by_hand: Cell<bool>,
    smoothing: Cell<bool>,
    /// It is in a step or a restore.
    busy: Cell<bool>,
    /// A step that waits for the tick's tweens before it traces.
    unfinished: Cell<Option<Step>>,
    /// Who has hit whom: the window or else the attacker, and the target.
    replays: RefCell<Replays<[Option<InstanceId>; 2]>>,
    seal: Seal,
    pub lives: Lives,
    pub hit_methods: HitMethods,
    pub observers: Observers,
    pub fighters: Fighters,
    pub traces: Traces,
    pub bodies: Roster<CombatCharacterBody>,
    pub traffic: RefCell<Traffic>,
    pub targeting: Targeting,
    pub enemies: Enemies,
    pub feel: Feel,
}

/// One step, as the stages see it.
#[derive(Clone, Copy)]
pub struct Step {
    /// The world's time when it began.
    pub time: f64,
    pub delta: f32,
}

impl World {
    fn new(space: InstanceId) -> Self {
        Self {
            space,
            object: Cell::default(),
            time: Cell::default(),
            steps: Cell::default(),
            by_hand: Cell::default(),
            smoothing: Cell::default(),
            busy: Cell::default(),
            unfinished: Cell::default(),
            replays: RefCell::default(),
            seal: Seal::new(&format!("{} {}", env!("CARGO_PKG_VERSION"), cfg!(debug_assertions))),
            lives: Lives::default(),
            hit_methods: HitMethods::default(),
            observers: Observers::default(),
            fighters: Fighters::default(),
            traces: Traces::default(),
            bodies: Roster::default(),
            traffic: RefCell::default(),
            targeting: Targeting::default(),
            enemies: Enemies::default(),
            feel: Feel::default(),
        }
    }

    pub fn space(&self) -> Option<Gd<World3D>> {
        Gd::try_from_instance_id(self.space).ok()
    }

    /// The node, if it is in this world's part of the tree.
    pub fn resident<T: Inherits<Node>>(&self, node: NodeRef<T>) -> Option<Gd<T>> {
        node.in_tree().filter(|node| registry::space_of(node.upcast_ref()) == Some(self.space))
    }

    pub fn time(&self) -> f64 {
        self.time.get()
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    pub fn is_stepped_by_hand(&self) -> bool {
        self.by_hand.get()
    }

    /// Whether this step was run before, and a restore has taken it back.
    pub fn is_repeating(&self) -> bool {
        self.replays.borrow().is_repeat(self.steps(), Engine::singleton().get_physics_frames())
    }

    /// Whether a hit is other than the repeat of one that a restore has taken back.
    pub fn is_new_hit(&self, source: Option<InstanceId>, target: Option<InstanceId>) -> bool {
        self.replays.borrow_mut().is_new([source, target], self.steps(), Engine::singleton().get_physics_frames())
    }

    /// Keeps scripts from stepping the world until the result is dropped, as it is by a panic too.
    fn occupy(&self) -> impl Drop {
        self.busy.set(true);
        scopeguard::guard((), |()| self.busy.set(false))
    }

    /// The object that scripts see. It is made anew if one of them has freed it.
    pub fn object(&self) -> Gd<CombatWorld> {
        self.object.get().get().unwrap_or_else(|| {
            let object = CombatWorld::create(self.space);
            self.object.set((&object).into());
            object
        })
    }

    /// Emits a signal of the object, if a script has ever asked for that.
    pub fn emit(&self, signal: &str, arguments: &[Variant]) {
        if let Some(mut object) = self.object.get().get() {
            object.emit_signal(signal, arguments);
        }
    }

    /// Whether the screen is faster than physics, so that fighters are posed for each frame.
    pub fn is_smoothing(&self) -> bool {
        self.smoothing.get()
    }

    /// Runs before the scene's own physics code.
    fn begin_tick(&self) {
        self.finish_step();
        trace::begin_tick(self);
    }

    /// Runs before the scene's own code for a drawn frame.
    fn draw(&self, delta: f64) {
        let engine = Engine::singleton();
        let tick = engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second());
        self.smoothing.set(delta < tick * 0.75 && !self.by_hand.get());
        trace::note_frame(self);
        // A world that is stepped by hand must not depend on frames.
        self.traffic.borrow_mut().note_frame(if self.by_hand.get() { 0.0 } else { delta as f32 });
        combo::draw(self, self.is_smoothing().then(|| tick * engine.get_physics_interpolation_fraction()));
        feel::draw(self, delta as f32);
        targeting::draw(self, delta as f32);
    }

    /// Runs after the scene's own physics code and its skeletons' updates.
    fn start_step(&self, delta: f32, paused: bool) {
        let _busy = self.occupy();
        let step = Step { time: self.time(), delta };
        if !paused {
            self.time.set(step.time + f64::from(delta));
        }
        targeting::drive(self, step);
        trace::refresh(self);
        movement::set_detail(self);
        ai::think(self, step);
        let fighters = self.fighters.all();
        combo::act(self, step, &fighters);
        combo::announce(&fighters);
        combo::animate(self, delta, &fighters);
        movement::step(self, step);
        self.unfinished.set(Some(step));
    }

    /// Runs once everything has moved.
    fn finish_step(&self) {
        let Some(step) = self.unfinished.take() else { return };
        let _busy = self.occupy();
        let timeline = trace::sweep(self, step);
        feel::step(self, step);
        trace::resolve(self, step, timeline);
        combo::announce(&self.fighters.all());
        self.fighters.prune();
        defence::regenerate(self, step);
        ai::direct(self, step);
        targeting::update(self, step);
        self.steps.set(self.steps() + 1);
    }
}
