//! Glue between the engine's types and habits and ours.

mod choices;
mod convert;
mod counters;
mod edits;
mod handle;
mod names;
mod nodes;
mod report;
mod roster;
mod saved;
mod settings;
mod threads;
mod unbound;
mod visuals;

pub(crate) use choices::choices;
pub use choices::{enum_shape, register_enum};
pub use convert::{ToEngine, ToGlam, amount, count, entry, nth, numbers, signed, speed, strings, unscaled};
pub use counters::{Counter, count_call};
pub use edits::Edits;
pub use handle::{
    Handle, NodeRef, Pruned, argument, emit, exists, forget_handles, in_tree, look_up, peek, phantom, prune,
};
pub use names::{forget_names, name_of, string_name};
pub use nodes::{
    Clock, ancestors, children, descendants, drawn_transform, frame_of, holds, lineage, local_under, velocity_of,
};
pub use report::{ErrorOnce, accept_number, report};
pub use roster::Roster;
pub use saved::{SavedState, keep_unsaved, new_state};
pub(crate) use settings::setters;
pub use settings::{may_pause, runs};
pub use threads::{any_thread, defer, is_put_off, require_main_thread};
pub use unbound::Unbound;
pub use visuals::{canvas, shader_material};
