//! Tools for setting fighters up. They work in the editor and in a game, in or out of the scene tree.

mod combat_authoring;
mod frame_data;
mod inspector;
mod make;
mod measure;
mod moves_file;
mod plugin;
mod scene;
mod warnings;

pub use inspector::inspect;
pub use warnings::warnings;
