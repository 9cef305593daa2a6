//! Counts that let a test show that something costs nothing. Only the development library keeps them.

#[derive(Clone, Copy)]
pub enum Counter {
    MotionTests,
    ShapeQueries,
}

#[cfg(not(debug_assertions))]
pub fn count_call(_: Counter) {}

#[cfg(debug_assertions)]
pub use counting::count_call;

#[cfg(debug_assertions)]
mod counting {
    use std::sync::atomic::{AtomicI64, Ordering};

    use godot::prelude::*;

    #[global_allocator]
    static ALLOCATOR: &stats_alloc::StatsAlloc<std::alloc::System> = &stats_alloc::INSTRUMENTED_SYSTEM;
    static CALLS: [AtomicI64; 2] = [const { AtomicI64::new(0) }; 2];

    pub fn count_call(counter: super::Counter) {
        CALLS[counter as usize].fetch_add(1, Ordering::Relaxed);
    }

    #[derive(GodotClass)]
    #[class(no_init, base = Object)]
    struct CombatCounters;

    #[godot_api]
    impl CombatCounters {
        #[func]
        fn motion_tests() -> i64 {
            CALLS[super::Counter::MotionTests as usize].load(Ordering::Relaxed)
        }

        #[func]
        fn shape_queries() -> i64 {
            CALLS[super::Counter::ShapeQueries as usize].load(Ordering::Relaxed)
        }

        #[func]
        fn allocations() -> i64 {
            let counts = ALLOCATOR.stats();
            (counts.allocations + counts.reallocations) as i64
        }
    }
}
