//! What goes round the bytes of a snapshot or a recording, and tells sound ones from all others.

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

/// The magic, then the format, the length and the checksum.
const HEADER: usize = 32;
const MAX_BYTES: usize = 256 << 20;

/// Why some bytes were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OtherKind,
    CutShort,
    Oversized,
    Damaged,
    OtherFormat,
    OtherWorld,
    OtherScene,
    OtherContent,
}

pub struct Envelope {
    magic: [u8; 8],
    /// Raise it whenever anything that the bytes hold changes its layout or its meaning.
    format: u64,
}

impl Envelope {
    pub const SNAPSHOT: Self = Self { magic: *b"MeleeKit", format: 3 };
    pub const RECORDING: Self = Self { magic: *b"MeleeRec", format: 3 };

    pub fn close(&self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(16 << 10);
        bytes.resize(HEADER, 0);
        let mut bytes = postcard::to_extend(value, bytes).unwrap_or_default();
        self.seal(&mut bytes);
        bytes
    }

    /// Writes the header for whatever follows it.
    pub fn seal(&self, bytes: &mut [u8]) {
        if let Some((header, body)) = bytes.split_at_mut_checked(HEADER) {
            let fields = [self.format, body.len() as u64, XxHash3_64::oneshot(body)].map(u64::to_le_bytes);
            header.copy_from_slice([self.magic, fields[0], fields[1], fields[2]].as_flattened());
        }
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Fault> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        require(bytes.len() <= MAX_BYTES, Fault::Oversized)?;
        require(bytes.iter().zip(self.magic).all(|(byte, magic)| *byte == magic), Fault::OtherKind)?;
        let (header, body) = bytes.split_at_checked(HEADER).ok_or(Fault::CutShort)?;
        let [format, length, checksum] = [1, 2, 3].map(|field| u64::from_le_bytes(header.as_chunks().0[field]));
        require(format == self.format, Fault::OtherFormat)?;
        require(body.len() as u64 >= length, Fault::CutShort)?;
        require(body.len() as u64 == length, Fault::Oversized)?;
        require(checksum == XxHash3_64::oneshot(body), Fault::Damaged)?;
        postcard::from_bytes(body).map_err(|_| Fault::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type State = (String, Vec<f32>);

    fn open(bytes: &[u8]) -> Result<State, Fault> {
        Envelope::SNAPSHOT.open(bytes)
    }

    #[test]
    fn each_fault_is_named() {
        let state = ("fight".to_owned(), vec![0.1, -3.0]);
        let bytes = Envelope::SNAPSHOT.close(&state);
        assert_eq!(open(&Envelope { format: 0, ..Envelope::SNAPSHOT }.close(&state)), Err(Fault::OtherFormat));
        assert_eq!(open(&Envelope::RECORDING.close(&state)), Err(Fault::OtherKind));
        assert_eq!(open(&bytes), Ok(state));
        assert_eq!(open(&[&bytes[..], &[0]].concat()), Err(Fault::Oversized));
        (0..bytes.len()).for_each(|length| assert_eq!(open(&bytes[..length]), Err(Fault::CutShort)));
    }

    #[test]
    fn no_damaged_copy_is_accepted() {
        let bytes = Envelope::SNAPSHOT.close(&("fight", vec![0.1f32, -3.0]));
        let rng = &mut fastrand::Rng::with_seed(5);
        for _ in 0..50_000 {
            let mut copy = bytes.clone();
            (0..rng.u8(1..5)).for_each(|_| copy[rng.usize(..bytes.len())] = rng.u8(..));
            assert_eq!(open(&copy).is_ok(), copy == bytes);
        }
    }
}
