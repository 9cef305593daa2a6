//! Melee Kit's Godot extension. Nodes read the engine, ask `melee_core`, and apply its answer.

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct MeleeKit;

    #[gdextension]
    unsafe impl ExtensionLibrary for MeleeKit {}
}
