//! The messages, and the bytes round them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// As the engine numbers them.
pub type Peer = i32;
pub const SERVER: Peer = 1;

/// The most bytes that a client may send at once, and that go in a packet which may be lost. It fits any path's MTU.
pub const MAX_PACKET: usize = 1200;
/// Tells the kit's packets from the game's own.
const MAGIC: [u8; 4] = *b"MKit";

/// A packet on its way out.
pub struct Parcel {
    pub to: Peer,
    pub bytes: Vec<u8>,
    pub is_reliable: bool,
}

/// A `ticket` names one stay of a client, so that the packets of an earlier one are ignored. The first message never
/// changes, so that any two versions can tell that they differ.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToServer {
    Hello {
        version: String,
        ticket: u32,
    },
    Inputs {
        ticket: u32,
        acks: Acks,
        first: u64,
        inputs: Vec<Input>,
    },
    /// With the reason why it could not join, if it is not just leaving.
    Bye {
        ticket: u32,
        refusal: Option<String>,
    },
}

/// The first message never changes.
#[derive(Debug, Serialize, Deserialize)]
pub enum ToClient {
    Refused {
        ticket: u32,
        version: String,
    },
    /// The server does not know this stay, or has ended it.
    Stranger {
        ticket: u32,
    },
    Bulletin {
        ticket: u32,
        bulletin: Bulletin,
    },
    Frame {
        ticket: u32,
        frame: Frame,
    },
}

/// One tick of a client.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Input {
    /// The server's step that its screen showed.
    pub view: u64,
    /// How many steps newer the last that it had heard of was.
    pub lead: u8,
    /// They stay bytes until they are due.
    pub intents: Vec<u8>,
}

/// The frames that a client has read.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Acks {
    newest: u64,
    /// Bit 0 is the newest.
    bits: u32,
}

/// What must arrive, once and in order. Each item stays bytes until it is due, since it may name a node that has yet to
/// be made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bulletin {
    pub step: u64,
    /// They take effect on arrival.
    pub early: Vec<Vec<u8>>,
    /// They take effect when the screen shows the step, unless the bulletin `is_urgent`.
    pub items: Vec<Vec<u8>>,
    pub is_urgent: bool,
    /// With it, a client that joins has been told all that there is.
    pub completes: bool,
}

/// What the next one makes up for if it is lost.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    pub serial: u64,
    pub step: u64,
    /// Steps until the next.
    pub interval: u8,
    /// How many of the client's inputs have arrived.
    pub heard: u64,
    /// The whole state of the client's own fighters, compressed against that of so many frames before, or at 0 alone.
    pub own: (u8, Vec<u8>),
    pub words: Vec<(i32, Vec<u8>)>,
    pub figures: Vec<i32>,
}

impl Acks {
    /// How many frames it can tell of.
    pub const SPAN: u64 = u32::BITS as u64;

    pub fn note(&mut self, serial: u64) {
        let shift = |by: u64| u32::try_from(by).unwrap_or(u32::MAX);
        self.bits = self.bits.unbounded_shl(shift(serial.saturating_sub(self.newest)));
        self.newest = self.newest.max(serial);
        self.bits |= 1u32.unbounded_shl(shift(self.newest - serial));
    }

    pub fn has(&self, serial: u64) -> bool {
        self.newest.checked_sub(serial).is_some_and(|age| age < Self::SPAN && self.bits >> age & 1 == 1)
    }
}

/// `level` tells one fight's packets from another's.
pub fn seal(level: u32, message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, [MAGIC, level.to_le_bytes()].concat()).unwrap_or_default()
}

/// `None` for a packet that is not this fight's.
pub fn open<T: DeserializeOwned>(level: u32, bytes: &[u8]) -> Option<postcard::Result<T>> {
    Some(postcard::from_bytes(bytes.strip_prefix(&MAGIC)?.strip_prefix(&level.to_le_bytes())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn acks_tell_of_the_last_frames_in_whatever_order_those_came() {
        let mut acks = Acks::default();
        [3, 1, 5].into_iter().for_each(|serial| acks.note(serial));
        assert_eq!(Vec::from_iter((0..9).filter(|it| acks.has(*it))), [1, 3, 5]);
        [u64::MAX, 5].into_iter().for_each(|serial| acks.note(serial));
        assert!(acks.has(u64::MAX) && !acks.has(5));
    }
}
