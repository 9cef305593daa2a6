//! Melee Kit's Godot extension. Nodes push their settings into `melee_core`'s simulation, and `tick` is its host.
//!
//! Each folder imports only those before it: `glue`, `world`, `animation`, `physics`, `classes`, `view`, `input`,
//! `tick` and `editor`.

mod animation;
mod classes;
mod editor;
mod glue;
mod input;
mod physics;
mod tick;
mod view;
mod world;

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct MeleeKit;

    #[gdextension]
    unsafe impl ExtensionLibrary for MeleeKit {
        /// gdext asks this before it registers a class. Its debug build would warn of each method that the body answers
        /// in `CharacterBody3D`'s place, and only a variable stops that.
        #[cfg(debug_assertions)]
        fn min_level() -> godot::init::InitLevel {
            // SAFETY: the engine loads an extension on its main thread, and none of its workers reads the environment.
            unsafe { std::env::set_var("GDRUST_SUPPRESSED_WARNINGS", "shadowed_method") };
            godot::init::InitLevel::Scene
        }

        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::classes::register_enums();
                crate::view::register_enums();
                crate::editor::register_enums();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::world::shut_down();
                crate::glue::forget_handles();
                crate::glue::forget_names();
            }
        }
    }
}
