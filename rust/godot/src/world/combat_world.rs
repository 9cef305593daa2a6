use godot::prelude::*;

use super::registry;
use crate::defence::CombatHit;

/// Steps all the combat in one `World3D`. Get it with [method of].
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct CombatWorld {
    /// Seconds of combat so far. It follows `Engine.time_scale`, and stands still while the tree is paused.
    #[var(get, no_set)]
    time: PhantomVar<f64>,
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

    /// How many motion tests its fighters have asked of the physics engine so far, for profiling.
    #[func]
    fn get_motion_test_count(&self) -> i64 {
        registry::find(self.space).map_or(0, |world| world.traffic.borrow().motion_tests().cast_signed())
    }

    #[func]
    fn get_time(&self) -> f64 {
        registry::find(self.space).map_or(0.0, |world| world.time())
    }
}

impl CombatWorld {
    pub(super) fn create(space: InstanceId) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { time: PhantomVar::default(), space, base })
    }
}
