//! Carries a world's packets over the engine's multiplayer API, and turns what comes of them into signals.
//!
//! They go as raw bytes and not as calls, which the engine would log as errors on a peer that is in another level.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::multiplayer_peer::{ConnectionStatus, TransferMode};
use godot::classes::{Engine, OfflineMultiplayerPeer, SceneMultiplayer};
use godot::prelude::*;
use melee_core::id::{Id, Keys};
use melee_core::net::{Parcel, Peer, SERVER};
use melee_core::sim::{NetSettings, PeerEvent, PeerRole, Peers, Refusal, Simulation};

use super::network::CombatNetwork;
use crate::classes::Predictions;
use crate::glue::{Handle, NodeRef, amount, argument, emit, look_up, report};
use crate::world::{World, find_world, key_under};

/// Packets that may wait for the end of a step in which a script has polled.
const INBOX: usize = 4096;
/// Seconds after which a client that has had no answer says so.
const PATIENCE: u32 = 15;

/// A signal's name, and its handler.
type Connection = (&'static str, Callable);

#[derive(Default)]
pub(super) struct PeerLine {
    node: Cell<NodeRef<CombatNetwork>>,
    /// The scene that the node was saved in, at the outermost.
    level: Cell<Option<Id>>,
    tag: Cell<u32>,
    /// With the connections to its signals.
    api: RefCell<Option<(Gd<SceneMultiplayer>, [Connection; 2])>>,
    inbox: RefCell<Vec<(Peer, PackedByteArray)>>,
    /// Ticks for which a client has had no answer. `None` once it has had one.
    unanswered: Cell<Option<u32>>,
}

fn outermost_owner(node: Gd<Node>) -> Option<Gd<Node>> {
    std::iter::successors(node.get_owner(), |owner| owner.get_owner()).last()
}

impl Peers for World {
    fn shared_keys(&self, search: bool) -> Rc<dyn Keys> {
        self.keys.shared(search)
    }

    fn is_placed(&self, node: Id) -> bool {
        look_up(node).and_then(outermost_owner).is_some_and(|it| Some(it.id()) == self.part::<PeerLine>().level.get())
    }
}

impl PeerLine {
    /// The latest node takes the place of any other, as when a level is added before the last has been freed.
    pub fn open(world: &World, node: &Gd<CombatNetwork>) {
        let line = world.part::<Self>();
        line.node.get().id().inspect(|last| Self::close(world, *last));
        let level = outermost_owner(node.clone().upcast());
        let file = level.as_ref().map(|it| it.get_scene_file_path().to_string()).unwrap_or_default();
        line.tag.set(key_under(world.shared_keys(false).key(node.id()), &file, 0) as u32);
        line.level.set(level.map(|it| it.id()));
        line.node.set(node.into());
        world.part::<Predictions>().0.set(Some(node.id()));
        Self::follow_peer(world);
    }

    pub fn close(world: &World, node: Id) {
        let line = world.part::<Self>();
        if line.node.get().id() == Some(node) {
            line.node.take();
            line.inbox.take();
            world.arena().set_role(PeerRole::Offline);
            Self::flush(world);
            line.listen(world, None);
        }
    }

    fn listen(&self, world: &World, api: Option<Gd<SceneMultiplayer>>) {
        if self.api.borrow().as_ref().map(|it| &it.0) == api.as_ref() {
            return;
        }
        if let Some((mut api, connections)) = self.api.take() {
            connections.iter().for_each(|(signal, callable)| api.disconnect(*signal, callable));
        }
        let (Some(mut api), space) = (api, world.space) else { return };
        let peer_of = |arguments: &[&Variant]| arguments.first()?.try_to::<Peer>().ok();
        let on_packet = Callable::from_fn("hear_combat_packet", move |arguments| {
            let packet = peer_of(arguments).zip(arguments.get(1).and_then(|it| it.try_to().ok()));
            find_world(space).zip(packet).inspect(|(world, packet)| Self::hear(world, packet.clone()));
        });
        let on_loss = Callable::from_fn("lose_combat_peer", move |arguments| {
            find_world(space).zip(peer_of(arguments)).inspect(|(world, peer)| world.arena().lose_peer(*peer));
        });
        let connections = [("peer_packet", on_packet), ("peer_disconnected", on_loss)];
        connections.iter().for_each(|(signal, callable)| _ = api.connect(*signal, callable));
        self.api.replace(Some((api, connections)));
    }

    /// Takes up the role that the game's peer gives this process. It runs scripts.
    pub fn follow_peer(world: &World) -> Option<()> {
        let line = world.part::<Self>();
        let node = line.node.get().in_tree()?;
        let (api, tick_rate) =
            (node.get_multiplayer()?, Engine::singleton().get_physics_ticks_per_second().unsigned_abs());
        let settings = {
            let it = node.bind();
            let (max_rewind, near_distance) = (amount(it.max_rewind).min(1.0), amount(it.near_distance));
            NetSettings {
                level: line.tag.get(),
                tick_rate,
                send_rate: it.send_rate.max(5).unsigned_abs(),
                max_rewind,
                near_distance,
            }
        };
        let before = world.fight.edit(|sim| (sim.local.online.settings = settings, sim.local.online.role()).1);
        let peer = api.get_multiplayer_peer().filter(|it| it.clone().try_cast::<OfflineMultiplayerPeer>().is_err());
        let api = api.try_cast::<SceneMultiplayer>().ok();
        if peer.is_some() && api.is_none() {
            world.report_once(
                node.id(),
                "its multiplayer API is not a SceneMultiplayer, so it stays offline. Use the engine's own.",
            );
        }
        let peer = peer.filter(|_| api.is_some());
        line.listen(world, api);
        let is_up = peer.as_ref().is_some_and(|it| it.get_connection_status() != ConnectionStatus::DISCONNECTED);
        let role = match (peer.filter(|_| is_up || matches!(before, PeerRole::Client(_))), is_up) {
            (None, _) => PeerRole::Offline,
            (Some(_), false) => before,
            (Some(peer), true) => {
                Some(peer.get_unique_id()).filter(|id| *id != SERVER).map_or(PeerRole::Server, PeerRole::Client)
            }
        };
        (role != before).then(|| line.unanswered.set(matches!(role, PeerRole::Client(_)).then_some(0)));
        world.arena().set_role(role);
        (!is_up).then(|| world.arena().lose_server());
        Some(())
    }

    fn hear(world: &World, packet: (Peer, PackedByteArray)) {
        let line = world.part::<Self>();
        if !world.fight.read(Simulation::is_busy) {
            world.arena().receive(packet.0, packet.1.as_slice());
        } else if line.inbox.borrow().len() < INBOX {
            line.inbox.borrow_mut().push(packet);
        }
    }

    /// Runs as a step begins.
    pub fn begin_step(world: &World) {
        let line = world.part::<Self>();
        Self::follow_peer(world);
        line.inbox.take().into_iter().for_each(|(from, bytes)| world.arena().receive(from, bytes.as_slice()));
        let Some(ticks) = line.unanswered.get().filter(|_| line.peers().contains(SERVER)) else { return };
        line.unanswered.set(Some(ticks.saturating_add(1)));
        if ticks == PATIENCE * Engine::singleton().get_physics_ticks_per_second().unsigned_abs() {
            godot_warn!(
                "CombatNetwork: the server has not answered for {PATIENCE} s. It needs the same level, at the same path in its tree."
            );
        }
    }

    fn peers(&self) -> PackedInt32Array {
        let is_up = |api: &&Gd<SceneMultiplayer>| {
            api.get_multiplayer_peer().is_some_and(|it| it.get_connection_status() == ConnectionStatus::CONNECTED)
        };
        self.api.borrow().as_ref().map(|it| &it.0).filter(is_up).map(|api| api.get_peers()).unwrap_or_default()
    }

    /// Sends what the fight has to say.
    pub fn flush(world: &World) {
        let parcels = world.fight.edit(|sim| std::mem::take(&mut sim.local.online.outbox));
        let line = (!parcels.is_empty()).then(|| world.part::<Self>());
        let Some((peers, mut api)) = line.and_then(|it| Some((it.peers(), it.api.borrow().as_ref()?.0.clone()))) else {
            return;
        };
        for Parcel { to, bytes, is_reliable } in parcels.into_iter().filter(|it| peers.as_slice().contains(&it.to)) {
            let mode = if is_reliable { TransferMode::RELIABLE } else { TransferMode::UNRELIABLE };
            api.send_bytes_ex(&bytes.into()).id(to).mode(mode).done();
        }
    }

    pub fn announce(world: &World, event: PeerEvent) {
        let line = world.part::<Self>();
        let (node, is_client) = (line.node.get(), world.is_client());
        match event {
            PeerEvent::Joined(_) if is_client => (line.unanswered.take(), node.emit("joined", &[])).1,
            PeerEvent::Joined(peer) => node.emit("peer_joined", vslice![peer]),
            PeerEvent::Left(peer) => node.emit("peer_left", vslice![peer]),
            PeerEvent::Lost => node.emit("left", &[]),
            PeerEvent::Refused(peer, refusal) => {
                let reason = match refusal {
                    Refusal::Version { server, client } => {
                        format!(
                            "The server has Melee Kit {server}, and the client has {client}. Run the same build of the game on both."
                        )
                    }
                    Refusal::Moveset(weapon) => {
                        format!(
                            "The moveset of \"{weapon}\" differs between the server and the client. Run the same build of the game on both."
                        )
                    }
                };
                if is_client {
                    line.unanswered.take();
                    node.get().inspect(|node| report(node.upcast_ref(), &format!("it cannot join. {reason}")));
                    node.emit("refused", vslice![reason]);
                } else {
                    node.emit("peer_refused", vslice![peer, reason]);
                }
            }
            PeerEvent::Assigned(fighter, peer) => {
                node.emit("assigned", &[argument(fighter), peer.to_variant()]);
                emit(world.object.get(), "control_changed", &[]);
            }
            PeerEvent::RoleChanged => emit(world.object.get(), "control_changed", &[]),
        }
    }
}
