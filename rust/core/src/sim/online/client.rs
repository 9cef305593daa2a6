//! A client's side: it joins, reads what the server sends, and keeps its screen's time.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::foresight::Foreseen;
use super::prediction::Prediction;
use super::puppets::Puppet;
use super::roles::{PeerEvent, Refusal};
use super::server::SELDOM;
use super::telling::Unplaced;
use crate::id::{Id, Table};
use crate::net::{Bulletin, Frame, Peer, SERVER, ToClient, ToServer, Tracks, ViewClock, open};
use crate::sim::{Arena, Event, Host, Simulation};

/// Bulletins that may wait for the screen to reach their steps.
const BACKLOG: usize = 256;

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    /// It says hello until it is answered.
    #[default]
    Calling,
    /// It is being told all that there is.
    Learning,
    Joined,
    Refused,
}

#[derive(Default)]
pub(super) struct Client {
    pub me: Peer,
    pub ticket: u32,
    stage: Stage,
    /// Ticks that it has been calling for.
    called: u64,
    pub tracks: Tracks,
    pub clock: ViewClock,
    bulletins: VecDeque<Bulletin>,
    pub unplaced: Unplaced,
    /// By their numbers in the frames.
    pub puppets: FxHashMap<i32, Puppet>,
    pub prediction: Prediction,
    pub foreseen: Vec<Foreseen>,
}

impl Client {
    pub fn has_joined(&self) -> bool {
        self.stage == Stage::Joined
    }

    pub fn is_heeding(&self) -> bool {
        matches!(self.stage, Stage::Learning | Stage::Joined)
    }

    pub fn forget(&mut self, number: i32) {
        self.tracks.all.swap_remove(&number);
        self.puppets.remove(&number);
    }
}

impl Simulation {
    /// Starts to call the server afresh.
    pub(super) fn begin_stay(&mut self, me: Peer) {
        let online = &mut self.local.online;
        online.tickets = online.tickets.wrapping_add(1);
        online.client = Some(Client { me, ticket: online.tickets, ..Client::default() }.into());
        (online.owners, online.history, online.sights) = Default::default();
    }

    pub(super) fn say_goodbye(&mut self, refusal: Option<String>) {
        let online = &mut self.local.online;
        if let Some(ticket) = online.client.as_ref().filter(|it| it.stage != Stage::Refused).map(|it| it.ticket) {
            online.post(SERVER, &ToServer::Bye { ticket, refusal }, true);
        }
    }

    fn take_frame(&mut self, frame: Frame) -> Option<()> {
        let online = &mut self.local.online;
        let client = online.client.as_mut().filter(|it| it.has_joined())?;
        let (step, interval, heard) = (frame.step, frame.interval, frame.heard);
        let own = client.tracks.read(frame)?;
        client.clock.hear(step, interval);
        let waited = client.prediction.hear(step, heard, own)? as f32 / online.settings.tick_rate.max(1) as f32;
        let ping = &mut online.readings.ping;
        *ping += (waited - *ping) * if *ping == 0.0 { 1.0 } else { 0.1 };
        Some(())
    }

    /// Takes the dead and the freed off the lists of spawners and encounters, whose counts the server keeps.
    pub(in crate::sim) fn forget_fallen(&mut self, host: &dyn Host) {
        let vitals = &self.vitals;
        let is_living = |id: Id| vitals.get(&id).map_or_else(|| host.is_in_scene(id), |it| !it.vitals.is_dead());
        for row in self.spawners.values_mut() {
            row.spawning.count_fallen(is_living);
            row.spawning.bury(0.0, 0.0);
        }
        self.encounters.values_mut().for_each(|row| row.encounter.enemies.retain(|id, _| is_living(*id)));
    }
}

impl Arena<'_> {
    fn with_client<T>(self, work: impl FnOnce(&mut Client) -> Option<T>) -> Option<T> {
        self.fight.edit(|sim| work(sim.local.online.client.as_mut()?))
    }

    fn stay_refused(self) {
        self.fight.edit(|sim| sim.local.online.client.iter_mut().for_each(|it| it.stage = Stage::Refused));
    }

    pub(super) fn hear_server(self, bytes: &[u8]) -> Option<()> {
        let message = self.fight.edit(|sim| {
            let online = &mut sim.local.online;
            let message = open::<ToClient>(online.settings.level, bytes)?.ok();
            online.readings.bytes_received += bytes.len() as u64;
            online.readings.dropped += u64::from(message.is_none());
            message
        })?;
        let (me, own, stage) = self.with_client(|it| Some((it.me, it.ticket, it.stage)))?;
        match message {
            ToClient::Refused { ticket, version: server } if ticket == own && stage == Stage::Calling => {
                self.stay_refused();
                let client = self.fight.read(|sim| sim.local.online.settings.version());
                self.host.announce(Event::Peer(PeerEvent::Refused(me, Refusal::Version { server, client })));
            }
            ToClient::Stranger { ticket } if ticket == own => self.lose_server(),
            ToClient::Frame { ticket, frame } if ticket == own => self.fight.edit(|sim| sim.take_frame(frame))?,
            ToClient::Bulletin { ticket, bulletin } if ticket == own && stage != Stage::Refused => {
                let _busy = self.occupy();
                (stage == Stage::Calling).then(|| self.clear_level());
                self.take_bulletin(bulletin);
            }
            _ => {}
        }
        Some(())
    }

    /// The server has gone, or has left the level. A client waits for it, and stands still meanwhile.
    pub fn lose_server(self) {
        let Some((me, stage)) = self.with_client(|it| it.is_heeding().then_some((it.me, it.stage))) else { return };
        self.read_bulletins(true);
        self.fight.edit(|sim| sim.local.online.is_client().then(|| sim.begin_stay(me)));
        let events = (stage == Stage::Joined).then_some(PeerEvent::Lost).into_iter().chain([PeerEvent::RoleChanged]);
        events.for_each(|event| self.host.announce(Event::Peer(event)));
    }

    /// A weapon's moves are not the server's.
    pub(super) fn give_up(self, weapon: Id) -> Option<()> {
        let holder = self.fight.read(|sim| sim.weapons.get(&weapon)?.setup.holder);
        let names = Vec::from_iter(holder.into_iter().chain([weapon]).map(|id| self.host.name_of(id)));
        let (me, stage) = self.with_client(|it| Some((it.me, it.stage)))?;
        self.fight.edit(|sim| {
            sim.say_goodbye(Some(names.join("/")));
            sim.begin_stay(me);
        });
        self.stay_refused();
        let refused = [PeerEvent::Refused(me, Refusal::Moveset(names.join("/"))), PeerEvent::RoleChanged];
        let events = (stage == Stage::Joined).then_some(PeerEvent::Lost).into_iter().chain(refused);
        events.for_each(|event| self.host.announce(Event::Peer(event)));
        Some(())
    }

    /// Undoes what spawners and hands have done, here or for an earlier stay, since the server is about to say what there is.
    fn clear_level(self) {
        let carried = self.fight.read(|sim| sim.local.online.carried.clone());
        let strays = carried.into_iter().filter(|(_, [home, now])| home != now);
        strays.for_each(|(weapon, [(parent, place), _])| self.host.carry(weapon, parent, place));
        let roots = self.fight.edit(|sim| {
            let client = sim.local.online.client.as_mut()?;
            client.stage = Stage::Learning;
            let mut roots =
                Table::from_iter(std::mem::take(&mut sim.local.online.spawned).into_values().map(|root| (root, ())));
            for row in sim.spawners.values_mut() {
                roots.extend(std::mem::take(&mut row.spawning).spawns().map(|it| (it.root, ())));
            }
            sim.projectiles.all.clear();
            Some(roots)
        });
        roots.into_iter().flatten().for_each(|(root, ())| self.host.despawn(root, true));
    }

    fn take_bulletin(self, mut bulletin: Bulletin) -> Option<()> {
        self.carry_out(&std::mem::take(&mut bulletin.early), 0.0);
        let (is_urgent, completes) = (bulletin.is_urgent, bulletin.completes);
        let joined = self.with_client(|it| {
            it.bulletins.extend((it.is_heeding() && !bulletin.items.is_empty()).then_some(bulletin));
            (completes && it.stage == Stage::Learning).then(|| (it.stage = Stage::Joined, it.me).1)
        });
        joined.into_iter().for_each(|me| self.host.announce(Event::Peer(PeerEvent::Joined(me))));
        (is_urgent || self.with_client(|it| Some(it.bulletins.len() > BACKLOG))?).then(|| self.read_bulletins(true))
    }

    /// Carries out those whose steps the screen has reached, or else `all`.
    fn read_bulletins(self, all: bool) {
        let next = |it: &mut Client| {
            let view = it.clock.view();
            it.bulletins.pop_front_if(|it| all || it.step <= view).map(|it| (view.saturating_sub(it.step), it.items))
        };
        while let Some((late, items)) = self.with_client(next) {
            self.carry_out(&items, late.min(600) as f32 * self.host.tick_length());
        }
    }

    /// Begins a client's step.
    pub(super) fn follow_server(self, delta: f32) -> Option<()> {
        self.fight.edit(|sim| {
            let online = &mut sim.local.online;
            let client = online.client.as_mut().filter(|it| it.stage == Stage::Calling)?;
            let is_due = client.called.is_multiple_of((online.settings.steps_in(SELDOM) / 4).max(1));
            client.called += 1;
            let hello = ToServer::Hello { version: online.settings.version(), ticket: client.ticket };
            is_due.then(|| online.post(SERVER, &hello, false))
        });
        let steps = self.with_client(|it| it.has_joined().then(|| (it.clock.view(), it.clock.advance())))?;
        let seconds = (steps.1 - steps.0).min(600) as f32 * delta;
        self.fight.edit(|sim| sim.projectiles.all.iter_mut().for_each(|it| it.fly(seconds)));
        self.place_facts();
        self.read_bulletins(false);
        self.host.refit_fighters();
        self.predict(delta);
        Some(())
    }
}
