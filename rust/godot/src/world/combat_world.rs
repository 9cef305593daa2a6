use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;

use super::{World, registry};
use crate::defence::CombatHit;

/// Steps all the combat in one `World3D`. Get it with [method of].
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct CombatWorld {
    /// Seconds of combat so far. It follows `Engine.time_scale`, and stands still while the tree is paused.
    #[var(get, no_set)]
    time: PhantomVar<f64>,
    /// The world steps itself in each physics tick. Turn it off to call [method step] yourself.
    #[var(get, set)]
    auto_step: PhantomVar<bool>,
    space: InstanceId,
    base: Base<Object>,
}

#[godot_api]
impl CombatWorld {
    /// A hit is about to apply. Change it, or call [method CombatHit.veto].
    #[signal]
    fn hit_proposed(hit: Gd<CombatHit>);

    /// A hit has applied or been refused, or a weapon has met an obstacle. Its outcome says which.
    #[signal]
    fn hit_resolved(hit: Gd<CombatHit>);

    /// The world that a node is in. It is null in the editor, and for a node outside the tree.
    #[func]
    fn of(node: Option<Gd<Node>>) -> Option<Gd<CombatWorld>> {
        Some(registry::world_of(&*node?)?.object())
    }

    // How many motion tests its fighters have asked of the physics engine so far, for the tests.
    #[func]
    fn _get_motion_test_count(&self) -> i64 {
        registry::find(self.space).map_or(0, |world| world.traffic.borrow().motion_tests().cast_signed())
    }

    // For the tests: how many shape queries it has made.
    #[func]
    fn _get_query_count(&self) -> i64 {
        registry::find(self.space).map_or(0, |world| world.traces.queries().cast_signed())
    }

    // For the tests: how often the library has allocated. Only a development build counts.
    #[func]
    fn _get_allocation_count() -> i64 {
        let counts = stats_alloc::INSTRUMENTED_SYSTEM.stats();
        (counts.allocations + counts.reallocations) as i64
    }

    /// Runs one step of `delta` seconds, at most 1. Call it from `_physics_process`, as often as you like.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f32) {
        let Some(world) = Self::at_rest(&this, "step") else { return };
        if !(0.0..=1.0).contains(&delta) {
            return godot_error!("CombatWorld: step() cannot take {delta} seconds. Pass a time from 0 to 1.");
        }
        if !Engine::singleton().is_in_physics_frame() {
            return godot_error!(
                "CombatWorld: step() was called outside a physics tick. Call it from _physics_process()."
            );
        }
        world.begin_tick();
        world.start_step(delta, registry::tree().is_some_and(|tree| tree.is_paused()));
        world.finish_step();
    }

    /// The whole running state of combat, for [method restore_snapshot] in this run of the game. It is
    /// not a save format.
    #[func(gd_self)]
    fn save_snapshot(this: Gd<Self>) -> PackedByteArray {
        Self::at_rest(&this, "save_snapshot").map(|world| world.save()).unwrap_or_default().into()
    }

    /// Puts combat back as [method save_snapshot] found it. Bytes that are not sound are reported,
    /// change nothing, and return false.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let Some(world) = Self::at_rest(&this, "restore_snapshot") else { return false };
        let _busy = world.occupy();
        let result = world.restore(bytes.as_slice());
        if let Err(fault) = result {
            godot_error!(
                "CombatWorld: restore_snapshot() changed nothing with these bytes, because {fault}. Pass what this world's save_snapshot() returned."
            );
        }
        result.is_ok()
    }

    #[func]
    fn get_auto_step(&self) -> bool {
        registry::find(self.space).is_some_and(|world| !world.by_hand.get())
    }

    #[func]
    fn set_auto_step(&mut self, value: bool) {
        registry::find(self.space).inspect(|world| world.by_hand.set(!value));
    }

    #[func]
    fn get_time(&self) -> f64 {
        registry::find(self.space).map_or(0.0, |world| world.time())
    }
}

impl CombatWorld {
    /// The world, unless it is in the middle of a step.
    fn at_rest(this: &Gd<Self>, method: &str) -> Option<Rc<World>> {
        let world = registry::find(this.bind().space).filter(|_| crate::support::require_main_thread())?;
        if world.busy.get() {
            godot_error!(
                "CombatWorld: {method}() was called from a signal of a step. Call it between steps, as with call_deferred()."
            );
            return None;
        }
        world.finish_step();
        Some(world)
    }

    pub(super) fn create(space: InstanceId) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { time: PhantomVar::default(), auto_step: PhantomVar::default(), space, base })
    }
}
