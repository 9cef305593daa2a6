//! The envelope round a snapshot's bytes, which tells sound ones from all others.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use serde::Serialize;
use serde::de::DeserializeOwned;

const MAGIC: [u8; 8] = *b"MeleeKit";
/// The magic, then the build, the world, the length and the checksum.
const HEADER: usize = 40;
pub const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NotASnapshot,
    CutShort,
    Oversized,
    Damaged,
    OtherBuild,
    OtherWorld,
}

/// Seals and opens one world's snapshots. Its checksum has a key of its own, so only bytes that it
/// sealed itself are ever decoded.
pub struct Seal {
    build: u64,
    key: RandomState,
}

impl Seal {
    pub fn new(build: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        build.hash(&mut hasher);
        Self { build: hasher.finish(), key: RandomState::new() }
    }

    pub fn close(&self, state: &impl Serialize) -> Option<Vec<u8>> {
        let body = postcard::to_allocvec(state).ok()?;
        let header = [self.build, self.key.hash_one(MAGIC), body.len() as u64, self.key.hash_one(&body[..])];
        Some([&MAGIC, header.map(u64::to_le_bytes).as_flattened(), &body].concat())
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Fault> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        require(bytes.len() <= MAX_BYTES, Fault::Oversized)?;
        require(bytes.iter().zip(MAGIC).all(|(byte, magic)| *byte == magic), Fault::NotASnapshot)?;
        let (header, body) = bytes.split_at_checked(HEADER).ok_or(Fault::CutShort)?;
        let [build, world, length, checksum] =
            [1, 2, 3, 4].map(|field| u64::from_le_bytes(header.as_chunks().0[field]));
        require(build == self.build, Fault::OtherBuild)?;
        require(world == self.key.hash_one(MAGIC), Fault::OtherWorld)?;
        require(body.len() as u64 >= length, Fault::CutShort)?;
        require(body.len() as u64 == length, Fault::Oversized)?;
        require(checksum == self.key.hash_one(body), Fault::Damaged)?;
        postcard::from_bytes(body).map_err(|_| Fault::Damaged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type State = (String, Vec<f32>);

    fn sealed() -> (Seal, State, Vec<u8>) {
        let (seal, state) = (Seal::new("1"), ("fight".to_owned(), vec![0.1, -3.0]));
        let bytes = seal.close(&state).unwrap();
        (seal, state, bytes)
    }

    #[test]
    fn each_fault_is_named() {
        let (seal, state, bytes) = sealed();
        assert_eq!(seal.open(&bytes), Ok(state));
        assert_eq!(Seal::new("2").open::<State>(&bytes), Err(Fault::OtherBuild));
        assert_eq!(Seal::new("1").open::<State>(&bytes), Err(Fault::OtherWorld));
        assert_eq!(seal.open::<State>(&[&bytes[..], &[0]].concat()), Err(Fault::Oversized));
        assert_eq!(seal.open::<State>(b"{}"), Err(Fault::NotASnapshot));
        (0..bytes.len()).for_each(|length| assert_eq!(seal.open::<State>(&bytes[..length]), Err(Fault::CutShort)));
    }

    #[test]
    fn no_damaged_copy_is_accepted() {
        let (seal, _, bytes) = sealed();
        let rng = &mut fastrand::Rng::with_seed(5);
        for _ in 0..50_000 {
            let mut copy = bytes.clone();
            (0..rng.u8(1..5)).for_each(|_| copy[rng.usize(..bytes.len())] = rng.u8(..));
            assert_eq!(seal.open::<State>(&copy).is_ok(), copy == bytes);
        }
    }
}
