//! Seeded brawls between a server and two clients, over a bad line and with damaged packets.

use fastrand::Rng;
use melee_core::net::{Parcel, Peer, SERVER};
use melee_core::sim::{Intent, NetSettings, PeerRole};

use crate::brawl::{brawl, mash};
use crate::scene::{Numbering, Scene, TICK};

/// The bytes that say whose a packet is.
const HEADER: usize = 8;

/// Each peer's number is its place plus one. The first fighter is the server's player, and the next two the clients'.
struct Session {
    peers: [Scene; 3],
    /// With the tick at which each arrives, and its sender.
    flying: Vec<(u64, Peer, Parcel)>,
    rng: Rng,
}

impl Session {
    fn new(seed: u64) -> Self {
        let peers = [Numbering::Plain, Numbering::Mirrored, Numbering::Plain].map(|numbering| brawl(seed, numbering));
        for (peer, scene) in (SERVER..).zip(&peers) {
            let settings = NetSettings { level: 7, tick_rate: 60, send_rate: 20, max_rewind: 0.5, near_distance: 5.0 };
            scene.fight.edit(|sim| sim.local.online.settings = settings);
            scene.arena().set_role(if peer == SERVER { PeerRole::Server } else { PeerRole::Client(peer) });
            peers[0].arena().assign(peers[0].fighter(peer as u64), peer);
        }
        Self { peers, flying: Vec::new(), rng: Rng::with_seed(seed) }
    }

    /// `tamper` is given each packet's sender.
    fn step(&mut self, mashes: bool, tamper: &mut impl FnMut(Peer, &mut Vec<u8>)) {
        let (Self { peers, flying, rng }, mut sent) = (self, Vec::new());
        for (peer, scene) in (SERVER..).zip(&*peers) {
            let now = scene.tick.get();
            for (_, from, parcel) in flying.extract_if(.., |it| it.0 <= now && it.2.to == peer) {
                scene.arena().receive(from, &parcel.bytes);
            }
            (mashes && rng.u8(..3) == 0).then(|| mash(scene, rng));
            scene.step(TICK);
            sent.extend(
                scene
                    .fight
                    .edit(|sim| std::mem::take(&mut sim.local.online.outbox))
                    .into_iter()
                    .map(|it| (now, peer, it)),
            );
        }
        for (now, from, mut parcel) in sent {
            tamper(from, &mut parcel.bytes);
            let earlier = flying
                .iter()
                .filter(|it| parcel.is_reliable && it.2.is_reliable && (it.1, it.2.to) == (from, parcel.to));
            let due = earlier.map(|it| it.0).fold(now + rng.u64(3..8), u64::max);
            flying.extend((parcel.is_reliable || rng.u8(..10) > 0).then_some((due, from, parcel)));
        }
    }

    fn run(&mut self, steps: usize, mashes: bool) {
        (0..steps).for_each(|_| self.step(mashes, &mut |_, _| {}));
    }

    /// Stops all that could hurt anyone.
    fn rest(&mut self) {
        self.peers[0].fight.edit(|sim| {
            sim.weapons.values_mut().for_each(|weapon| weapon.setup.live = false);
            sim.spawners.values_mut().for_each(|spawner| spawner.setup.enabled = false);
            sim.brains.values_mut().for_each(|brain| brain.setup.enabled = false);
        });
        for scene in &self.peers {
            (1..=3).for_each(|number| scene.order(scene.fighter(number), Intent::Walk(glam::Vec3::ZERO)));
        }
        self.run(300, false);
    }
}

/// By key.
fn healths(scene: &Scene) -> Vec<(u64, f32)> {
    let mut all: Vec<_> =
        scene.fight.read(|sim| sim.vitals.iter().map(|it| (scene.key(*it.0), it.1.vitals.health.value())).collect());
    all.sort_by_key(|it| it.0);
    all
}

fn damage(rng: &mut Rng, bytes: &mut Vec<u8>) {
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(HEADER.min(bytes.len() - 1)..bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at + 1),
            1 => bytes.insert(at, rng.u8(..)),
            2 => bytes.iter_mut().skip(at).take(rng.usize(..10)).for_each(|byte| *byte = 0xff),
            3 => bytes
                .iter_mut()
                .skip(at)
                .zip(rng.choice([f32::NAN, f32::INFINITY, f32::MAX, -1e30]).unwrap().to_le_bytes())
                .for_each(|it| *it.0 = it.1),
            4 => bytes[at] ^= 1 << rng.u8(..8),
            _ => bytes[at] = rng.u8(..),
        }
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("MELEE_FUZZ_COPIES").map_or(12, |copies| 12.max(copies.parse::<u64>().unwrap() / 100))
}

#[test]
fn every_peer_has_each_hit_and_death_once_and_the_same_health_at_rest() {
    let mut landed = 0;
    for seed in seeds() {
        let mut session = Session::new(seed);
        session.peers[0].fight.edit(|sim| sim.weapons.values_mut().for_each(|weapon| weapon.setup.live = false));
        session.run(90, false);
        session.peers.iter().for_each(|scene| drop(scene.log.take()));
        session.peers[0].fight.edit(|sim| sim.weapons.values_mut().for_each(|weapon| weapon.setup.live = true));
        session.run(900, true);
        session.rest();
        let told = |scene: &Scene| {
            let log = scene.log.borrow();
            let hits = log.hits.iter().filter(|hit| hit.outcome.landed());
            let hits: Vec<_> = hits.map(|hit| (hit.attacker, hit.target, hit.outcome, hit.dealt, hit.time)).collect();
            (hits, Vec::from_iter(log.deaths.iter().map(|id| scene.key(*id))), healths(scene))
        };
        session.peers[1..].iter().for_each(|client| assert_eq!(told(client), told(&session.peers[0]), "seed {seed}"));
        landed += told(&session.peers[0]).0.len();
    }
    assert!(landed > 100, "{landed}");
}

#[test]
fn no_packet_of_a_client_panics_the_server_or_parts_it_from_another_client() {
    for seed in seeds() {
        let (mut session, rng) = (Session::new(seed), &mut Rng::with_seed(seed));
        // A damaged greeting would have it refused for good.
        session.run(60, true);
        for _ in 0..900 {
            session.step(true, &mut |from, bytes| _ = (from == 2 && rng.bool()).then(|| damage(rng, bytes)));
        }
        session.rest();
        let [server, _, honest] = &session.peers;
        assert_eq!(healths(honest), healths(server), "seed {seed}");
        assert!(server.puppets.borrow().values().all(|it| it.frame.is_finite()), "seed {seed}");
        assert!(server.fight.read(|sim| sim.local.online.readings.dropped) > 50);
    }
}

#[test]
fn no_packet_of_a_server_panics_a_client() {
    for seed in seeds() {
        let (mut session, rng) = (Session::new(seed), &mut Rng::with_seed(seed));
        session.run(60, true);
        for _ in 0..900 {
            session.step(true, &mut |from, bytes| _ = (from == SERVER && rng.u8(..4) == 0).then(|| damage(rng, bytes)));
        }
        let is_whole = |scene: &Scene| scene.puppets.borrow().values().all(|it| it.frame.is_finite());
        assert!(session.peers.iter().all(is_whole), "seed {seed}");
    }
}
