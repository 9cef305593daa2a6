//! A fight between peers. The server steps it as it would offline. A client predicts its own fighters, and shows the
//! others as the server had them a moment ago.

mod client;
mod facts;
mod foresight;
mod held;
mod history;
mod news;
mod portrait;
mod prediction;
mod puppets;
mod roles;
mod server;
mod telling;

pub(super) use held::HeldBlow;
pub(super) use history::Sight;
pub use news::{Newcomer, Remarks};
pub(super) use prediction::Rebound;
pub use roles::{NetSettings, Online, PeerEvent, PeerRole, Readings, Refusal};
