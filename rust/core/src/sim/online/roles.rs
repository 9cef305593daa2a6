//! Which side of the line this process is on, and whose each fighter is.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::client::Client;
use super::history::{History, Sight};
use super::news::News;
use super::server::Server;
use crate::id::{Id, Keys, Table, with_keys};
use crate::limits::FIGHTERS_PER_PEER;
use crate::net::{MAX_PACKET, Parcel, Peer, SERVER, seal};
use crate::sim::{Arena, Event, Host, Intent, Simulation};

/// Raise it whenever anything that peers send changes its layout or its meaning.
const PROTOCOL: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PeerRole {
    Offline,
    Server,
    /// With its own number.
    Client(Peer),
}

/// Seconds and metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetSettings {
    /// The same on all peers that have loaded the same level, and on no others.
    pub level: u32,
    pub tick_rate: u32,
    pub send_rate: u32,
    pub max_rewind: f32,
    pub near_distance: f32,
}

/// How the line is doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    /// On a client: seconds there and back, and the metres by which the server last moved one of its fighters.
    pub ping: f32,
    pub correction: f32,
    /// How often that has been measured.
    pub checks: u64,
    pub bytes_sent: u64,
    pub bytes_received: u64,
    /// Packets that were too many, too long or not sound.
    pub dropped: u64,
}

/// Why a client cannot join.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Version {
        server: String,
        client: String,
    },
    /// Of the weapon that is described.
    Moveset(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PeerEvent {
    /// On a client it is that client.
    Joined(Peer),
    Left(Peer),
    /// A client's stay has ended.
    Lost,
    Refused(Peer, Refusal),
    Assigned(Id, Peer),
    /// Other fighters are played here now.
    RoleChanged,
}

/// A weapon's parent, and its place if it is in no hand.
pub type Mount = (Id, Option<Affine3A>);

#[derive(Default)]
pub struct Online {
    pub settings: NetSettings,
    pub readings: Readings,
    /// What the host has yet to send.
    pub outbox: Vec<Parcel>,
    pub(super) server: Option<Box<Server>>,
    pub(super) client: Option<Box<Client>>,
    /// The fighters that are not the server's.
    pub(super) owners: Table<Peer>,
    /// The weapons that have been picked up or dropped: where each was at first, and where it is.
    pub(super) carried: Table<[Mount; 2]>,
    /// The roots of the enemies that it has made for a server's, by their numbers. They outlast a connection.
    pub(super) spawned: BTreeMap<u64, Id>,
    pub(super) history: History,
    /// For each fighter that acts on a screen which shows the past, what that shows.
    pub(super) sights: Table<Sight>,
    /// The stays that this process has begun as a client.
    pub(super) tickets: u32,
}

pub(super) fn encode(keys: &Rc<dyn Keys>, value: &impl Serialize) -> Vec<u8> {
    with_keys(keys.clone(), || postcard::to_allocvec(value)).unwrap_or_default()
}

pub(super) fn decode<T: DeserializeOwned>(keys: &Rc<dyn Keys>, bytes: &[u8]) -> Option<T> {
    with_keys(keys.clone(), || postcard::from_bytes(bytes)).ok()
}

impl NetSettings {
    /// What two peers must have in common.
    pub(super) fn version(&self) -> String {
        format!("{} (protocol {PROTOCOL}) at {} ticks a second", env!("CARGO_PKG_VERSION"), self.tick_rate)
    }

    pub(super) fn steps_in(&self, seconds: f32) -> u64 {
        (seconds * self.tick_rate as f32).round() as u64
    }

    /// Steps from one frame to the next.
    pub(super) fn interval(&self) -> u8 {
        (self.tick_rate / self.send_rate.max(1)).clamp(1, 255) as u8
    }
}

impl Online {
    pub fn role(&self) -> PeerRole {
        match (&self.server, &self.client) {
            (_, Some(client)) => PeerRole::Client(client.me),
            (Some(_), _) => PeerRole::Server,
            _ => PeerRole::Offline,
        }
    }

    pub fn is_client(&self) -> bool {
        self.client.is_some()
    }

    /// The clients that a server has let in, or on one of those, itself.
    pub fn joined(&self) -> Vec<Peer> {
        let links = self.server.iter().flat_map(|it| &it.links).filter(|it| it.1.has_joined).map(|it| *it.0);
        links.chain(self.client.iter().filter(|it| it.has_joined()).map(|it| it.me)).collect()
    }

    pub fn owner(&self, fighter: Id) -> Peer {
        self.owners.get(&fighter).copied().unwrap_or(SERVER)
    }

    pub fn fighters_of(&self, client: Peer) -> Vec<Id> {
        self.owners.iter().filter(|it| *it.1 == client).map(|it| *it.0).collect()
    }

    /// Whether this process is the one that drives a fighter.
    pub fn is_local(&self, fighter: Id) -> bool {
        self.owner(fighter) == self.client.as_ref().map_or(SERVER, |client| client.me)
    }

    /// The fighters of other peers' players.
    pub(in crate::sim) fn guests(&self) -> impl Iterator<Item = Id> {
        self.owners.keys().copied().filter(|_| self.server.is_some())
    }

    /// Whether the server's frames say what a fighter does here.
    pub(in crate::sim) fn is_puppet(&self, fighter: Id) -> bool {
        self.client.as_ref().is_some_and(|client| !client.prediction.leads(fighter))
    }

    pub(super) fn post(&mut self, to: Peer, message: &impl Serialize, must_arrive: bool) {
        let bytes = seal(self.settings.level, message);
        self.readings.bytes_sent += bytes.len() as u64;
        self.outbox.push(Parcel { to, is_reliable: must_arrive || bytes.len() > MAX_PACKET, bytes });
    }

    pub(super) fn set_owner(&mut self, fighter: Id, peer: Peer) -> bool {
        let before =
            if peer == SERVER { self.owners.shift_remove(&fighter) } else { self.owners.insert(fighter, peer) };
        before.unwrap_or(SERVER) != peer
    }
}

impl Simulation {
    /// What is to be done here about an intent from outside. A client sends the server what it obeys.
    pub(in crate::sim) fn admit(&mut self, id: Id, intent: Intent) -> Option<Intent> {
        let online = &self.local.online;
        let is_decree = matches!(intent, Intent::Cancel | Intent::CancelAttack | Intent::Stance(_) | Intent::Wield(_));
        match intent {
            // A lock goes by its player's camera. What it holds is sent with each input.
            Intent::Lock(_) => Some(intent),
            _ if !online.is_local(id) => (is_decree && !online.is_client()).then_some(intent),
            _ if online.is_client() => self.queue_intent(id, intent),
            _ => Some(intent),
        }
    }

    /// Lets go of all that a fighter's player holds.
    pub(super) fn release_all(&mut self, id: Id) {
        let Some(fighter) = self.fighters.get_mut(&id) else { return };
        fighter.actor.release_all();
        fighter.body.iter_mut().for_each(|body| (body.intent, body.motor.wants_sprint) = (Vec3::ZERO, false));
    }

    /// A weapon has been picked up or dropped.
    pub fn note_carried(&mut self, weapon: Id, from: Mount, (parent, place): Mount, host: &dyn Host) {
        let carried = &mut self.local.online.carried;
        let home = carried.shift_remove(&weapon).map_or(from, |[home, _]| home);
        carried.retain(|other, _| host.exists(*other));
        carried.insert(weapon, [home, (parent, place)]);
        self.report(host, || News::Carried { weapon, parent, place });
    }
}

impl Arena<'_> {
    /// Call it between steps.
    pub fn set_role(self, role: PeerRole) {
        let before = self.fight.read(|sim| sim.local.online.role());
        if before == role {
            return;
        }
        let left = self.fight.edit(|sim| sim.local.online.joined());
        self.fight.edit(|sim| {
            sim.dismiss_all();
            sim.say_goodbye(None);
            let online = &mut sim.local.online;
            (online.server, online.client, online.history, online.sights, online.readings) = Default::default();
            // A client that carries on alone keeps its own fighters.
            if let PeerRole::Client(me) = before {
                online.owners.retain(|_, peer| *peer != me);
            }
            match role {
                PeerRole::Offline => {}
                PeerRole::Server => online.server = Some(Box::default()),
                PeerRole::Client(me) => sim.begin_stay(me),
            }
        });
        let end = |peer| if before == PeerRole::Server { PeerEvent::Left(peer) } else { PeerEvent::Lost };
        let events = left.into_iter().map(end).chain([PeerEvent::RoleChanged]);
        events.for_each(|event| self.host.announce(Event::Peer(event)));
    }

    /// Gives a fighter to a peer. Returns false if that has as many as it may.
    pub fn assign(self, fighter: Id, peer: Peer) -> bool {
        let has_changed = self.fight.edit(|sim| {
            let owners = &mut sim.local.online.owners;
            owners.retain(|id, _| self.host.exists(*id));
            (owners.iter().filter(|it| *it.1 == peer && *it.0 != fighter).count() < FIGHTERS_PER_PEER).then_some(())?;
            let has_changed = sim.local.online.set_owner(fighter, peer);
            if has_changed {
                let brains = sim.brains.iter().filter(|it| it.1.drives(fighter)).map(|it| *it.0);
                brains.collect::<Vec<_>>().into_iter().for_each(|brain| sim.let_go(brain));
                sim.release_all(fighter);
                [Intent::Aim(None), Intent::Look(None)].into_iter().for_each(|intent| sim.obey(fighter, intent));
                sim.lock_of(fighter).into_iter().for_each(|lock| sim.obey(lock, Intent::Lock(None)));
                sim.report(self.host, || News::Assigned { fighter, peer });
            }
            Some(has_changed)
        });
        (has_changed == Some(true)).then(|| self.host.announce(Event::Peer(PeerEvent::Assigned(fighter, peer))));
        has_changed.is_some()
    }

    /// Takes any bytes that a peer has sent. Call it between steps.
    pub fn receive(self, from: Peer, bytes: &[u8]) {
        match self.fight.read(|sim| sim.local.online.role()) {
            PeerRole::Server => self.hear_client(from, bytes),
            PeerRole::Client(_) if from == SERVER => _ = self.hear_server(bytes),
            _ => {}
        }
    }

    /// Runs before any fighter acts.
    pub(in crate::sim) fn lead_peers(self, delta: f32) {
        match self.fight.read(|sim| sim.local.online.role()) {
            PeerRole::Offline => {}
            PeerRole::Server => _ = self.fight.edit(|sim| sim.obey_clients(delta, self.host)),
            PeerRole::Client(_) => _ = self.follow_server(delta),
        }
    }
}
