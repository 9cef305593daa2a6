//! Glue between the engine's types and habits and ours.

mod casts;
mod convert;
mod edits;
mod kept;
mod node_ref;
mod nodes;
mod pulse;
mod report;
mod saved;
mod threads;
mod unbound;
mod visuals;

pub use casts::{Recast, forget_casts, look_up};
pub use convert::{ToEngine, ToGlam, amount, name_as_text, speed};
pub use edits::Edits;
pub use kept::Kept;
pub use node_ref::NodeRef;
pub use nodes::{
    ancestors, children, descendants, drawn_transform, holds, id_of, lineage, local_under, object_of, velocity_of,
};
pub use pulse::Pulse;
pub use report::{Complaint, accept_number, report};
pub use saved::{SavedState, keep_unsaved, new_state};
pub use threads::{defer, is_put_off, require_main_thread};
pub use unbound::Unbound;
pub use visuals::{canvas, shader_material};
