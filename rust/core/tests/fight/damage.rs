//! Snapshots and recordings that are damaged, and sealed again so that the checksum does not catch it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use glam::Vec3;
use melee_core::sim::{Arena, Envelope, Fault};

use crate::brawl::{brawl, play};
use crate::recordings::record;
use crate::scene::{Numbering, Scene};

pub const HEADER: usize = 32;
const BRAWLS: u64 = 40;
/// The greatest numbers of 16, 32 and 64 bits, as they are encoded.
const GREATEST: [&[u8]; 3] = [b"\xff\xff\x03", b"\xff\xff\xff\xff\x0f", b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"];

/// The damaged copies of each brawl's bytes. Set `MELEE_FUZZ_COPIES` for a longer search.
fn copies() -> u64 {
    std::env::var("MELEE_FUZZ_COPIES").map_or(100, |count| count.parse().unwrap())
}

/// Most changes keep the length, because any other seldom gets past the decoder.
fn damage(bytes: &mut Vec<u8>, from: usize, rng: &mut Rng) {
    let at = rng.usize(from..bytes.len());
    let extreme = rng.choice([f32::NAN, f32::INFINITY, f32::MAX, 1e18, 1e9, 1e4, 1.0, 1e-30, 0.0]).unwrap();
    let extreme = if rng.bool() { extreme } else { -extreme };
    let (replaced, with) = match rng.u8(..12) {
        0 | 1 => (1, vec![bytes[at] ^ 1 << rng.u8(..8)]),
        2 => (1, vec![rng.u8(..)]),
        3 => (1, vec![rng.u8(..9)]),
        4..7 => (4, extreme.to_le_bytes().into()),
        7 => (8, (f64::from(extreme) * rng.choice([1.0, 1e270]).unwrap()).to_le_bytes().into()),
        8 => (1, rng.choice(GREATEST).unwrap().into()),
        9 => (8, bytes[rng.usize(HEADER..bytes.len() - 8)..][..8].into()),
        10 => (rng.usize(..9), Vec::new()),
        _ => (0, vec![rng.u8(..3); rng.usize(..9)]),
    };
    bytes.splice(at..(at + replaced).min(bytes.len()), with);
}

/// Makes a number that looks like an ordinary float huge, tiny, negative or NaN. Both widths end in their exponent.
fn damage_float(bytes: &mut [u8], from: usize, rng: &mut Rng) {
    let mut tries = std::iter::repeat_with(|| rng.usize(from + 1..bytes.len())).take(100);
    let Some(at) = tries.find(|at| (0x3c..=0x41).contains(&(bytes[*at] & 0x7f))) else { return };
    let top = rng.choice([0x7f, 0x7e, 0x60, 0x50, 0x47, 0x43, 0x41, 0x3f, 0x30, 0x00]).unwrap();
    (bytes[at - 1], bytes[at]) = (0xff, top | rng.u8(..2) << 7);
}

type Reader = fn(Arena, &[u8]) -> Result<(), Fault>;

const RESTORE: Reader = |arena, bytes| arena.restore(bytes);

/// A brawl, and beside it a fighter that the game moves.
fn stage(seed: u64) -> Scene {
    let scene = brawl(seed, Numbering::Plain);
    scene.add_without_body(3, Vec3::Z * 1.8, 0.0);
    scene
}

fn snapshot(scene: &Scene, seed: u64) -> Vec<u8> {
    play(scene, seed, 7 * seed as usize);
    scene.tap(scene.fighter(5), "slash");
    play(scene, seed, 20);
    scene.arena().save()
}

/// The snapshot in a recording has a checksum of its own.
fn seal_recording(bytes: &mut [u8]) {
    if let Some(start) = bytes.windows(HEADER).position(|header| header.starts_with(b"MeleeKit")) {
        let length = u16::from_le_bytes([bytes[start + 16], bytes[start + 17]]);
        let end = bytes.len().min(start + HEADER + usize::from(length));
        Envelope::SNAPSHOT.seal(&mut bytes[start..end]);
    }
    Envelope::RECORDING.seal(bytes);
}

/// Returns whether the bytes were accepted, or `None` after a panic.
fn survive(scene: &Scene, read: Reader, bytes: &[u8], seed: u64) -> Option<bool> {
    let attempt = || {
        let before = scene.arena().save();
        if read(scene.arena(), bytes).is_err() {
            assert!(scene.arena().save() == before, "a refusal changed the fight");
            return false;
        }
        play(scene, seed, 36);
        for health in scene.fight.read(|sim| Vec::from_iter(sim.vitals.values().map(|it| it.vitals.health))) {
            assert!((0.0..=health.max()).contains(&health.value()), "{health:?}");
        }
        true
    };
    catch_unwind(AssertUnwindSafe(attempt)).ok()
}

fn fuzz(seal: fn(&mut [u8]), write: fn(&Scene, u64) -> Vec<u8>, read: Reader) {
    let (mut accepted, mut failed) = (0, Vec::new());
    for seed in 0..BRAWLS {
        let sound = write(&stage(seed), seed);
        for copy in 0..copies() {
            let (mut bytes, rng) = (sound.clone(), &mut Rng::with_seed(seed << 32 | copy));
            // A recording's steps are a small part of it, at its end.
            let from = if rng.u8(..3) == 0 { bytes.len() - 400 } else { HEADER };
            if rng.bool() {
                (0..rng.u8(1..4)).for_each(|_| damage(&mut bytes, from, rng));
            } else {
                (0..rng.u8(1..12)).for_each(|_| damage_float(&mut bytes, from, rng));
            }
            seal(&mut bytes);
            match survive(&stage(seed), read, &bytes, copy) {
                Some(was_accepted) => accepted += u64::from(was_accepted),
                None => failed.push((seed, copy)),
            }
        }
    }
    assert_eq!(failed, [], "these seeds and copies");
    assert!(accepted > BRAWLS * copies() / 5, "only {accepted} got past the reader");
}

#[test]
fn a_damaged_snapshot_is_refused_or_can_be_stepped() {
    fuzz(|bytes| Envelope::SNAPSHOT.seal(bytes), snapshot, RESTORE);
}

#[test]
fn a_damaged_recording_is_refused_or_can_be_played() {
    fuzz(seal_recording, |scene, seed| record(scene, seed, 30).0, |arena, bytes| arena.play(bytes));
}

#[test]
fn no_count_or_index_of_a_snapshot_can_be_too_great() {
    let (scene, mut failed) = (stage(6), Vec::new());
    let sound = snapshot(&scene, 6);
    for (at, greatest) in (HEADER..sound.len()).flat_map(|at| GREATEST.map(|greatest| (at, greatest))) {
        let mut bytes = [&sound[..at], greatest, &sound[at + 1..]].concat();
        Envelope::SNAPSHOT.seal(&mut bytes);
        failed.extend(survive(&scene, RESTORE, &bytes, 0).is_none().then_some((at, greatest)));
    }
    assert_eq!(failed, []);
}
