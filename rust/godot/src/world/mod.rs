//! One fight for each `World3D`, which the nodes join instead of processing themselves. It knows no public class.

mod keys;
mod registry;
mod state;

pub use keys::key_under;
pub use registry::{
    Membership, each_world, end_lost_worlds, find_world, shut_down, space_of, take_moved_viewports, world_of,
};
pub use state::{Ticking, World};
