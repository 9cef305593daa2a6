//! What a server and its clients send each other, and how each side keeps time. It knows no rule of a fight.

mod clock;
mod feed;
mod figure;
mod inputs;
mod packet;
mod tracks;

pub use clock::ViewClock;
pub use feed::{Feed, FramedFighter, Vocabulary, Word};
pub use figure::{Figure, FigureField};
pub use inputs::{Allowance, InputQueue, Turn};
pub use packet::{Acks, Bulletin, Frame, Input, MAX_PACKET, Parcel, Peer, SERVER, ToClient, ToServer, open, seal};
pub use tracks::{BetweenFrames, FigureTrack, Tracks};
