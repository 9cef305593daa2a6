//! Melee Kit's Godot extension. Nodes read the engine, ask `melee_core`, and apply its answer.

mod ai;
mod animation;
mod authoring;
mod combo;
mod defence;
mod feel;
mod movement;
mod support;
mod targeting;
mod trace;
mod world;

/// Lets a test show that an idle weapon allocates nothing.
#[cfg(debug_assertions)]
#[global_allocator]
static ALLOCATOR: &stats_alloc::StatsAlloc<std::alloc::System> = &stats_alloc::INSTRUMENTED_SYSTEM;

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct MeleeKit;

    #[gdextension]
    unsafe impl ExtensionLibrary for MeleeKit {
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::world::shut_down();
                crate::support::forget_casts();
                crate::feel::let_sounds_end();
            }
        }
    }
}
