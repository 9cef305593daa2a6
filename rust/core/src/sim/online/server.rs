//! The server's side: it lets clients in, obeys their inputs, and sends each its frames.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::facts::Facts;
use super::held::HeldBlow;
use super::history::Sight;
use super::portrait::Portraits;
use super::roles::{PeerEvent, Refusal, decode};
use crate::action::{Gaze, Phase};
use crate::id::Id;
use crate::limits::{INTENTS_PER_TICK, NAME_BYTES};
use crate::movement::bounded;
use crate::net::{
    Allowance, Bulletin, Feed, FramedFighter, InputQueue, MAX_PACKET, Peer, SERVER, ToClient, ToServer, Turn, open,
};
use crate::sim::clashes::Swinging;
use crate::sim::{Arena, Event, Host, Intent, Simulation};

/// Seconds without an input after which a player's buttons are let go.
const SILENCE: f32 = 0.5;
/// Seconds between two frames of a far fighter, and between two answers to a peer that has not joined.
pub(super) const SELDOM: f32 = 1.0;
/// The bytes of bulletins that a client is sent in one step, so that a transport's buffer is not overrun.
pub(super) const BULLETIN_BYTES: usize = 8 << 10;
/// The most characters of a client's text that are passed on.
const TEXT: usize = 200;

/// One stay of one client.
#[derive(Default)]
pub(super) struct ClientStay {
    ticket: u32,
    /// It has checked all that it was told, and sends inputs.
    pub has_joined: bool,
    inputs: InputQueue,
    feed: Feed,
    backlog: VecDeque<Bulletin>,
    /// The step that its screen showed in the last input that was taken, and how much newer its newest frame was.
    view: (u64, u8),
}

/// Any peer that has sent a packet.
#[derive(Default)]
struct Caller {
    allowance: Allowance,
    /// The step from which it may be answered again.
    patience: u64,
}

#[derive(Default)]
pub(super) struct Server {
    /// The step under way, or the last.
    pub step: u64,
    pub links: IndexMap<Peer, ClientStay>,
    callers: FxHashMap<Peer, Caller>,
    /// Those who have said hello since the last step, each with its ticket.
    arrivals: Vec<(Peer, u32)>,
    pub facts: Facts,
    portraits: Portraits,
    pub held: Vec<HeldBlow>,
    /// The swings that could clash, of each of the last steps.
    pub swings: VecDeque<(u64, Vec<Swinging>)>,
}

fn printable(text: &str) -> String {
    text.chars().filter(|it| !it.is_control()).take(TEXT).collect()
}

impl Simulation {
    /// `None` for a packet that is not sound.
    fn take_packet(&mut self, from: Peer, message: ToServer) -> Option<Vec<PeerEvent>> {
        let online = &mut self.local.online;
        let (version, seldom) = (online.settings.version(), online.settings.steps_in(SELDOM));
        let server = online.server.as_mut()?;
        let patience = &mut server.callers.get_mut(&from)?.patience;
        let mut may_answer = || (server.step >= *patience).then(|| *patience = server.step + seldom).is_some();
        let stay = server.links.get(&from).map(|link| link.ticket);
        match message {
            ToServer::Inputs { ticket, acks, first, inputs } if stay == Some(ticket) => {
                let link = server.links.get_mut(&from)?;
                link.feed.acknowledge(acks);
                link.inputs.add(first, inputs);
                let is_first = !std::mem::replace(&mut link.has_joined, true);
                return Some(Vec::from_iter(is_first.then_some(PeerEvent::Joined(from))));
            }
            ToServer::Inputs { ticket, .. } if stay.is_none() => {
                online.post(from, &ToClient::Stranger { ticket }, false)
            }
            ToServer::Hello { ticket, version: theirs } if stay != Some(ticket) && may_answer() => {
                if theirs == version {
                    server.arrivals.push((from, ticket));
                    return Some(self.dismiss(from));
                }
                online.post(from, &ToClient::Refused { ticket, version: version.clone() }, true);
                return Some(vec![PeerEvent::Refused(
                    from,
                    Refusal::Version { server: version, client: printable(&theirs) },
                )]);
            }
            ToServer::Bye { ticket, refusal } if stay == Some(ticket) => {
                let refused = refusal.map(|weapon| PeerEvent::Refused(from, Refusal::Moveset(printable(&weapon))));
                return Some(self.dismiss(from).into_iter().chain(refused).collect());
            }
            _ => {}
        }
        Some(Vec::new())
    }

    /// Ends a client's stay. Its fighters stay its own, and stand idle.
    fn dismiss(&mut self, peer: Peer) -> Vec<PeerEvent> {
        let link = self.local.online.server.as_mut().and_then(|server| server.links.shift_remove(&peer));
        self.local.online.fighters_of(peer).into_iter().for_each(|id| self.release_all(id));
        Vec::from_iter(link.filter(|link| link.has_joined).map(|_| PeerEvent::Left(peer)))
    }

    pub(super) fn dismiss_all(&mut self) {
        let stays = self.local.online.server.iter().flat_map(|it| &it.links).map(|(peer, link)| (*peer, link.ticket));
        for (peer, ticket) in stays.collect::<Vec<_>>() {
            self.local.online.post(peer, &ToClient::Stranger { ticket }, true);
            self.dismiss(peer);
        }
    }

    /// Obeys as much of a client's intent as a player could have meant.
    fn obey_guest(&mut self, id: Id, intent: Intent, host: &dyn Host) {
        let is_own = |weapon: Id| self.weapons.get(&weapon).is_some_and(|it| it.setup.holder.unwrap_or(weapon) == id);
        let (body, exists) = (self.body(id), |node: &Id| host.is_in_scene(*node));
        let intent = match intent {
            Intent::Walk(way) => Intent::Walk(bounded(way, 1.0)),
            Intent::Press(ref name) | Intent::Release(ref name) if name.len() <= NAME_BYTES => intent,
            Intent::Aim(target) => Intent::Aim(target.filter(exists)),
            Intent::Look(gaze) => {
                let top = body.map_or(0.0, |it| it.sole + it.hull.height * 1.25);
                Intent::Look(gaze.map(|gaze| Gaze { height: gaze.height.min(top).max(0.0), ..gaze }))
            }
            Intent::Draw(weapon) if weapon.is_none_or(is_own) => intent,
            Intent::Cover(_) => intent,
            Intent::CancelAttack if body.is_none() => intent,
            Intent::Wield(Some(weapon)) if body.is_none() && is_own(weapon) => return self.arm(id, Some(weapon)),
            Intent::Lock(target) => {
                let target = target.filter(|it| exists(&it.target));
                return self.lock_of(id).into_iter().for_each(|lock| self.obey(lock, Intent::Lock(target)));
            }
            _ => return,
        };
        self.obey(id, intent);
    }

    /// Gives a fighter the weapon that another peer has given it.
    pub(super) fn arm(&mut self, id: Id, weapon: Option<Id>) {
        let fighter = self.fighter(id);
        let slot = fighter.body.as_mut().map_or(&mut fighter.weapon, |body| &mut body.wanted_weapon);
        if std::mem::replace(slot, weapon) != weapon {
            self.local.rearmed.push(id);
        }
    }

    pub(super) fn obey_clients(&mut self, delta: f32, host: &dyn Host) -> Option<()> {
        let (keys, settings) = (host.shared_keys(false), self.local.online.settings);
        let server = self.local.online.server.as_mut()?;
        server.step += 1;
        // Some nodes, such as markers to aim at, are found only by a search, which no client may set off.
        (server.step == 1).then(|| host.shared_keys(true).id(u64::MAX));
        server.callers.values_mut().for_each(|caller| caller.allowance.refill());
        let (now, peers) =
            (server.step, Vec::from_iter(server.links.iter().filter(|it| it.1.has_joined).map(|it| *it.0)));
        let seen = |view: u64| view.clamp(now.saturating_sub(settings.steps_in(settings.max_rewind).max(1)), now - 1);
        self.local.online.sights.clear();
        for peer in peers {
            let ids = self.local.online.fighters_of(peer);
            ids.iter().filter(|id| host.is_in_scene(**id)).for_each(|id| _ = self.fighter(*id));
            let mut fighters = ids.iter().filter_map(|id| self.fighters.get(id));
            let may_wait = fighters.clone().map(|it| it.actor.cover(1.0)).all(|it| !it.dodging && !it.parrying);
            let at_rest = fighters.all(|it| {
                let is_still = it.body.as_ref().is_none_or(|it| it.motor.position_delta == glam::Vec3::ZERO);
                is_still && matches!(it.actor.action().phase(), Phase::Free | Phase::Dead)
            });
            let link = self.local.online.server.as_mut()?.links.get_mut(&peer)?;
            let (turn, from) = (link.inputs.take(at_rest, may_wait), seen(link.view.0));
            if let Turn::Take(inputs) = &turn {
                link.view = inputs.last().map_or(link.view, |input| (seen(input.view).max(from), input.lead));
            }
            let sight = Sight { from, to: seen(link.view.0), lead: link.view.1.into() };
            let newest = link.inputs.newest().map_or(sight.to, |input| seen(input.view).max(sight.to));
            match turn {
                Turn::Take(inputs) => {
                    for intents in inputs.iter().filter_map(|it| decode::<Vec<(Id, Intent)>>(&keys, &it.intents)) {
                        let own = intents.into_iter().take(INTENTS_PER_TICK).filter(|it| ids.contains(&it.0));
                        own.for_each(|(id, intent)| self.obey_guest(id, intent, host));
                    }
                }
                Turn::Wait => {
                    let bodies = self.fighters.iter_mut().filter(|it| it.1.body.is_some() && ids.contains(it.0));
                    bodies.for_each(|it| it.1.actor.wait(delta));
                }
                Turn::Coast(steps) if u64::from(steps) == settings.steps_in(SILENCE) => {
                    ids.iter().for_each(|id| self.release_all(*id));
                }
                Turn::Coast(_) => {}
            }
            for id in ids {
                // What the game moves and plays by its own means waits in no queue.
                let is_queued = self.fighters.get(&id).is_some_and(|it| it.body.is_some() || it.actor.may_attack());
                let ahead = if is_queued { 0 } else { newest - sight.to };
                self.local.online.sights.insert(id, Sight { from: sight.from + ahead, to: sight.to + ahead, ..sight });
            }
        }
        Some(())
    }

    /// Ends the server's step.
    pub(in crate::sim) fn tell_clients(&mut self, host: &dyn Host) -> Option<()> {
        let settings = self.local.online.settings;
        let step = self.local.online.server.as_ref()?.step;
        let bulletin = self.close_bulletin(host)?;
        let server = self.local.online.server.as_mut()?;
        if !bulletin.early.is_empty() || !bulletin.items.is_empty() {
            server.links.values_mut().for_each(|link| link.backlog.push_back(bulletin.clone()));
        }
        let arrivals = std::mem::take(&mut server.arrivals);
        let welcome = if arrivals.is_empty() { Vec::new() } else { self.welcome(host)? };
        let server = self.local.online.server.as_mut()?;
        for (peer, ticket) in arrivals {
            server.links.insert(peer, ClientStay { ticket, backlog: welcome.clone().into(), ..ClientStay::default() });
        }
        if server.links.is_empty() {
            self.local.online.history = Default::default();
            return Some(());
        }
        let mut links = std::mem::take(&mut server.links);
        for (peer, ClientStay { ticket, backlog, .. }) in &mut links {
            let limit = self.local.online.readings.bytes_sent + BULLETIN_BYTES as u64;
            while let Some(bulletin) = backlog.pop_front_if(|_| self.local.online.readings.bytes_sent < limit) {
                self.local.online.post(*peer, &ToClient::Bulletin { ticket: *ticket, bulletin }, true);
            }
        }
        self.record_history(step, settings.steps_in(settings.max_rewind) + 1, host);
        if step.is_multiple_of(settings.interval().into()) {
            self.send_frames(&mut links, step, host);
        }
        self.local.online.server.as_mut()?.links = links;
        Some(())
    }

    fn send_frames(&mut self, links: &mut IndexMap<Peer, ClientStay>, step: u64, host: &dyn Host) -> Option<()> {
        let settings = self.local.online.settings;
        let mut portraits = std::mem::take(&mut self.local.online.server.as_mut()?.portraits);
        let (subjects, gone) = portraits.paint(self, host);
        self.local.online.server.as_mut()?.portraits = portraits;
        for number in gone {
            links.values_mut().for_each(|link| link.feed.forget(number));
            self.local.online.server.as_mut()?.facts.forget(number);
        }
        for (peer, link) in links.iter_mut().filter(|it| it.1.has_joined) {
            let own = self.local.online.fighters_of(*peer);
            let eyes = Vec::from_iter(own.iter().filter_map(|id| host.position(*id)));
            let urgency = |(place, subject): &(glam::Vec3, FramedFighter)| {
                let distance = eyes.iter().map(|eye| eye.distance(*place)).reduce(f32::min).unwrap_or(0.0);
                let wait = link.feed.wait(subject, step)?;
                let is_near = distance <= settings.near_distance;
                // The far ones take turns.
                let is_due = wait >= settings.steps_in(SELDOM) - u64::from(subject.number.unsigned_abs() % 8).min(wait);
                (is_near || is_due).then(|| wait.min(1000) as f32 / (distance + 1.0))
            };
            let mut due: Vec<_> = subjects.iter().filter_map(|it| Some((urgency(it)?, &it.1))).collect();
            due.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            let own = self.own_states(&own, link.inputs.done(), host);
            let mut frame = link.feed.write(step, own, due.into_iter().map(|it| it.1));
            (frame.interval, frame.heard) = (settings.interval(), link.inputs.heard());
            self.local.online.post(*peer, &ToClient::Frame { ticket: link.ticket, frame }, false);
        }
        Some(())
    }
}

impl Arena<'_> {
    pub(super) fn hear_client(self, from: Peer, bytes: &[u8]) {
        let events = self.fight.edit(|sim| {
            let online = &mut sim.local.online;
            // Nothing is decoded of a packet that is too long or one too many.
            let message = open::<ToServer>(online.settings.level, &bytes[..bytes.len().min(8)]).map(|_| {
                let is_allowed = online.server.as_mut()?.callers.entry(from).or_default().allowance.spend();
                open(online.settings.level, Some(bytes).filter(|it| is_allowed && it.len() <= MAX_PACKET)?)?.ok()
            })?;
            online.readings.bytes_received += bytes.len() as u64;
            online.readings.dropped += u64::from(message.is_none());
            sim.take_packet(from, message?)
        });
        events.into_iter().flatten().for_each(|event| self.host.announce(Event::Peer(event)));
    }

    /// A peer's connection has ended.
    pub fn lose_peer(self, peer: Peer) {
        (peer == SERVER).then(|| self.lose_server());
        let events = self.fight.edit(|sim| {
            let server = sim.local.online.server.as_mut()?;
            server.callers.remove(&peer);
            server.arrivals.retain(|it| it.0 != peer);
            Some(sim.dismiss(peer))
        });
        events.into_iter().flatten().for_each(|event| self.host.announce(Event::Peer(event)));
    }
}
