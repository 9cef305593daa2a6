use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::limits::FIGHTERS_PER_PEER;
use melee_core::net::SERVER;
use melee_core::sim::{Online, Readings};

use super::line::PeerLine;
use crate::classes::CombatHit;
use crate::glue::{Handle, look_up, report};
use crate::world::Membership;

/// Makes the fight in its level work online, over whatever `MultiplayerPeer` the game has set.
///
/// Put one anywhere in the level, which every peer loads at the same path. The server decides all that happens, and gives
/// each player a fighter with [method assign]. With no peer set, it does nothing.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct CombatNetwork {
    /// How far in the past a player's screen may be and still count. Its blows are judged against targets up to this old, and
    /// blows at it wait this long at most. It needs the round trip and about 0.2 s more.
    #[export(range = (0.0, 1.0, 0.01, suffix = "s"))]
    #[init(val = 0.5)]
    pub max_rewind: f32,
    /// How often each client is sent what has changed. More shows others sooner, and costs more traffic.
    #[export(range = (5.0, 60.0, 1.0, suffix = "/s"))]
    #[init(val = 20)]
    pub send_rate: i32,
    /// The motion of fighters farther than this from a client's own is sent to it only once a second.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "m"))]
    #[init(val = 40.0)]
    pub near_distance: f32,

    /// On a client, the seconds that its inputs take to the server and back.
    #[var(get, no_set)]
    ping: PhantomVar<f32>,
    /// On a client, the metres by which the server's last word moved its own fighter.
    #[var(get, no_set)]
    correction: PhantomVar<f32>,

    membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatNetwork {
    /// On the server: a client has loaded this level and been let in. Give it a fighter now.
    #[signal]
    fn peer_joined(peer_id: i32);
    /// On the server: a client has disconnected, or left the level. Its fighters stand idle until you free or assign them.
    #[signal]
    fn peer_left(peer_id: i32);
    /// On the server: a client has another version of the kit, another tick rate or other moves.
    #[signal]
    fn peer_refused(peer_id: i32, reason: GString);
    /// On a client: it has been let in, and the level is as the server has it.
    #[signal]
    fn joined();
    /// On a client: the server has gone, or has left the level. It joins again by itself when it can.
    #[signal]
    fn left();
    /// On a client: it has another version of the kit, another tick rate or other moves. The reason is a sentence to show.
    #[signal]
    fn refused(reason: GString);
    /// On every peer: a fighter has been given to a peer.
    #[signal]
    fn assigned(fighter: Gd<Node3D>, peer_id: i32);
    /// On a client: a blade has met its own fighter on its screen, or that fighter's blade a target. The hit has done nothing
    /// yet, and its outcome is a guess.
    #[signal]
    fn hit_predicted(hit: Gd<CombatHit>);

    /// Gives a fighter to a peer's player, or with 1 back to the server. Call it on the server, once the fighter is in the tree.
    #[func(gd_self)]
    fn assign(this: Gd<Self>, fighter: Option<Gd<Node3D>>, peer_id: i32) {
        let world = this.bind().membership.world();
        world.as_deref().map(PeerLine::follow_peer);
        let problem = match world.zip(fighter.filter(|it| it.is_inside_tree())) {
            None => "assign() needs this node and the fighter in the tree. Add both to it first.",
            Some(_) if peer_id < SERVER => "assign() needs a peer's id. Pass that of peer_joined, or 1 for the server.",
            Some((world, _)) if world.is_client() => "assign() was called on a client. Call it on the server.",
            Some((world, fighter)) if world.arena().assign(fighter.id(), peer_id) => return,
            Some(_) => &format!(
                "peer {peer_id} has {FIGHTERS_PER_PEER} fighters, which is the most. Free or assign one first."
            ),
        };
        this.is_instance_valid().then(|| report(this.upcast_ref(), problem));
    }

    /// The peer that a fighter has been given to, or 1 for the server's.
    #[func]
    fn get_peer(&self, fighter: Option<Gd<Node3D>>) -> i32 {
        fighter.and_then(|fighter| self.read(|it| Some(it.owner(fighter.id())))).unwrap_or(SERVER)
    }

    /// The fighters that a client has been given.
    #[func]
    fn get_fighters(&self, peer_id: i32) -> Array<Gd<Node3D>> {
        self.read(|it| it.fighters_of(peer_id)).into_iter().filter_map(look_up).collect()
    }

    /// On the server, the clients that have joined. On one of those, itself.
    #[func]
    fn get_peers(&self) -> PackedInt32Array {
        self.read(Online::joined).into()
    }

    /// Counts since this peer went online: `bytes_sent`, `bytes_received`, `packets_dropped` for being too many, too long
    /// or unsound, and the `checks` of [member correction].
    #[func]
    fn get_stats(&self) -> VarDictionary {
        let Readings { bytes_sent, bytes_received, dropped, checks, .. } = self.read(|it| it.readings);
        let counts = [
            ("bytes_sent", bytes_sent),
            ("bytes_received", bytes_received),
            ("packets_dropped", dropped),
            ("checks", checks),
        ];
        let mut stats = VarDictionary::new();
        counts.into_iter().for_each(|(name, count)| stats.set(name, count.cast_signed()));
        stats
    }

    #[func]
    fn get_ping(&self) -> f32 {
        self.read(|it| it.readings.ping)
    }

    #[func]
    fn get_correction(&self) -> f32 {
        self.read(|it| it.readings.correction)
    }
}

impl CombatNetwork {
    fn read<T: Default>(&self, look: impl FnOnce(&Online) -> T) -> T {
        self.membership.world().map(|world| world.fight.read(|sim| look(&sim.local.online))).unwrap_or_default()
    }
}

#[godot_api]
impl INode for CombatNetwork {
    fn on_notification(&mut self, what: NodeNotification) {
        let enters = match what {
            NodeNotification::ENTER_TREE => true,
            NodeNotification::EXIT_TREE => false,
            _ => return,
        };
        let this = self.to_gd();
        let world = if enters { self.membership.join(&this) } else { self.membership.leave() };
        // Handlers of its signals may call it.
        let _reentrant = self.base_mut();
        world.inspect(|world| if enters { PeerLine::open(world, &this) } else { PeerLine::close(world, this.id()) });
    }
}
