//! Tools for setting fighters up. They work in the editor and in a game, in or out of the scene tree.

mod combat_authoring;
mod make;
mod moves_file;
mod plugin;
mod records;

pub fn register_enums() {
    combat_authoring::CombatAuthoringRole::register();
}
