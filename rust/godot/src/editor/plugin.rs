//! Starts the editor's user interface, which is written in GDScript.

use godot::classes::editor_plugin::AfterGuiInput;
use godot::classes::{Camera3D, EditorPlugin, GDExtensionManager, IEditorPlugin, InputEvent, Script};
use godot::prelude::*;

use crate::glue::NodeRef;

const EXTENSION_FILE: &str = "melee_kit.gdextension";
const MAIN_SCRIPT: &str = "editor/main.gd";

/// Godot adds an extension's plugin by itself, so there is nothing to enable.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct CombatEditorPlugin {
    interface: NodeRef<Node>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl CombatEditorPlugin {
    /// Loads the interface from beside the extension, wherever in the project that is.
    #[func(gd_self)]
    fn _load_interface(mut this: Gd<Self>) {
        let extensions = GDExtensionManager::singleton().get_loaded_extensions();
        let Some(extension) = extensions.as_slice().iter().find(|path| path.get_file() == EXTENSION_FILE) else {
            return;
        };
        let path = extension.get_base_dir().path_join(MAIN_SCRIPT);
        let Ok(script) = try_load::<Script>(&path) else {
            return godot_error!("Melee Kit cannot load {path}. Copy the whole addon into the project again.");
        };
        let mut interface = Node::new_alloc();
        interface.set_script(&script);
        this.bind_mut().interface = (&interface).into();
        this.add_child(&interface);
    }
}

#[godot_api]
impl IEditorPlugin for CombatEditorPlugin {
    fn ready(&mut self) {
        self.base_mut().set_input_event_forwarding_always_enabled();
        // When the editor has only just found the extension, GDScript does not know its classes yet.
        self.base_mut().call_deferred("_load_interface", &[]);
    }

    fn forward_3d_gui_input(&mut self, camera: Option<Gd<Camera3D>>, event: Option<Gd<InputEvent>>) -> i32 {
        const METHOD: &str = "take_viewport_input";
        let interface = self.interface.get().filter(|interface| interface.has_method(METHOD));
        let _reentrant = self.base_mut();
        let taken = interface.is_some_and(|mut it| it.call(METHOD, vslice![camera, event]).booleanize());
        if taken { AfterGuiInput::STOP } else { AfterGuiInput::PASS }.ord()
    }
}
