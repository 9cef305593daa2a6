//! A client steps its own fighters at once. Whenever the server says how they stood after an input, it goes back to that,
//! and steps them alone through the inputs since.

use std::collections::VecDeque;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::history::Sight;
use super::roles::{decode, encode};
use crate::action::{Actor, Circumstances, Phase};
use crate::defence::{Pool, Reaction, Vitals};
use crate::id::{Id, Table};
use crate::limits::{FIGHTERS_PER_PEER, INTENTS_PER_TICK, NAME_BYTES};
use crate::movement::{Facing, bounded};
use crate::net::{Input, MAX_PACKET, SERVER, ToServer};
use crate::portable::Portable;
use crate::sim::animate::Heights;
use crate::sim::{Arena, Body, BodyMove, Fighter, Hit, Host, Intent, LockTarget, Pair, Simulation};

/// The most inputs that may wait for the server. With so many, the fighters wait too.
const PENDING: usize = 120;
/// Each packet repeats this many inputs, and every so many ticks all are sent that the server has not heard.
const REPEATED: usize = 6;
/// The most bytes of one input's intents, and what a packet takes beside those.
const INPUT_BYTES: usize = 1000;
const PACKING: (usize, usize) = (64, 14);
/// Seconds in which a correction shrinks to a third, and the metres from which it is made at once.
const SMOOTHING: f32 = 0.1;
const LEAP: f32 = 3.0;

/// All of one fighter that its next step depends on.
#[derive(Serialize, Deserialize)]
struct OwnState<A, B> {
    id: Id,
    actor: A,
    body: Option<B>,
    soft_target: (Option<Id>, u32),
    pair: Option<Box<Pair>>,
    heights: Option<Heights>,
    /// Stamina, poise and posture.
    pools: Option<[Pool; 3]>,
    fitness: Fitness,
    /// Another fighter or an anchor moves it, so the client shows it as it shows those.
    is_carried: bool,
}

/// What a fighter's vitals do to its actions. A client's own vitals are as old as its screen.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Fitness {
    dead: bool,
    stunned: bool,
    pace: f32,
}

/// What a blade has done to its own wielder, which a step that is run again does not sweep for.
pub(in crate::sim) enum Rebound {
    Blow(Box<Hit>),
    Recoil(f32),
}

/// An input whose result the server has not sent.
struct Pending {
    number: u64,
    input: Input,
    delta: f32,
    intents: Vec<(Id, Intent)>,
    /// Of each fighter.
    locks: Table<Option<LockTarget>>,
    jolts: Vec<(Id, Rebound)>,
}

struct Predicted {
    fitness: Fitness,
    is_carried: bool,
    /// Metres from where it is to where it is shown.
    offset: Vec3,
    /// The server's last reaction that a fighter with no body has been given.
    reaction: u32,
}

#[derive(Default)]
pub(super) struct Prediction {
    fighters: Table<Predicted>,
    pending: VecDeque<Pending>,
    /// The number of the next input, and how many the server has heard.
    next: u64,
    heard: u64,
    /// The intents since the last input.
    outgoing: Vec<(Id, Intent)>,
    /// The step of the newest frame, and its states until they are taken.
    news: (u64, Option<Vec<u8>>),
    ticks: usize,
}

impl Prediction {
    pub fn fighters(&self) -> impl Iterator<Item = Id> {
        self.fighters.keys().copied()
    }

    pub fn leads(&self, id: Id) -> bool {
        self.fighters.get(&id).is_some_and(|it| !it.is_carried)
    }

    /// Returns the ticks that the newest input that the server has heard took there and back.
    pub fn hear(&mut self, step: u64, heard: u64, own: &[u8]) -> Option<u64> {
        (step > self.news.0).then_some(())?;
        (self.news, self.heard) = ((step, Some(own.to_vec())), heard.min(self.next));
        Some(self.next - self.heard)
    }
}

impl Simulation {
    fn prediction(&mut self) -> Option<&mut Prediction> {
        Some(&mut self.local.online.client.as_mut()?.prediction)
    }

    /// On the server: how some fighters stand after so many of their client's inputs.
    pub(super) fn own_states(&self, ids: &[Id], done: u64, host: &dyn Host) -> Vec<u8> {
        let state = |id: &Id| {
            let fighter = self.fighters.get(id).filter(|it| it.body.as_ref().is_none_or(|body| body.age > 0))?;
            let Circumstances { dead, stunned, pace, .. } = self.health_of(*id);
            Some(OwnState {
                id: *id,
                actor: &fighter.actor,
                body: fighter.body.as_ref(),
                soft_target: fighter.soft_target,
                pair: fighter.pair.clone(),
                heights: fighter.heights,
                pools: self.vitals_of(*id).map(|it| [it.stamina, it.poise, it.posture]),
                fitness: Fitness { dead, stunned, pace },
                is_carried: fighter.actor.is_victim() || fighter.body.as_ref().is_some_and(|it| it.held_at.is_some()),
            })
        };
        encode(&host.shared_keys(false), &(done, Vec::from_iter(ids.iter().filter_map(state))))
    }

    /// What the server has said of the vitals of one of this client's fighters.
    pub(in crate::sim) fn told_health(&self, id: Id) -> Option<Circumstances> {
        let Fitness { dead, stunned, pace } = self.local.online.client.as_ref()?.prediction.fighters.get(&id)?.fitness;
        Some(Circumstances {
            dead,
            stunned,
            pace: if pace > 0.01 { pace.min(1000.0) } else { 0.01 },
            ..Circumstances::default()
        })
    }

    /// Notes an intent for the next input, and returns it as the server will obey it. What only the server may do is dropped.
    pub(super) fn queue_intent(&mut self, id: Id, intent: Intent) -> Option<Intent> {
        let (has_body, weapon) = (self.body(id).is_some(), self.fighters.get(&id).and_then(|it| it.weapon));
        let intent = match intent {
            Intent::Walk(way) => Intent::Walk(bounded(way, 1.0)),
            Intent::Wield(weapon) if has_body => Intent::Draw(weapon),
            Intent::Press(name) | Intent::Release(name) if name.len() > NAME_BYTES => return None,
            Intent::CancelAttack if !has_body => intent,
            Intent::Cancel | Intent::CancelAttack | Intent::Stance(_) | Intent::Wield(_) => return None,
            intent => intent,
        };
        let outgoing = &mut self.prediction()?.outgoing;
        let lasts = matches!(intent, Intent::Walk(_) | Intent::Look(_) | Intent::Aim(_));
        outgoing.retain(|it| !lasts || it.0 != id || std::mem::discriminant(&it.1) != std::mem::discriminant(&intent));
        // Room is left for each fighter's lock.
        (outgoing.len() + FIGHTERS_PER_PEER + 2 <= INTENTS_PER_TICK).then_some(())?;
        outgoing.extend((!has_body && matches!(intent, Intent::Press(_))).then_some((id, Intent::Wield(weapon))));
        outgoing.push((id, intent.clone()));
        Some(intent)
    }

    pub(in crate::sim) fn note_jolt(&mut self, id: Id, jolt: Rebound) -> Option<()> {
        self.prediction()?.pending.back_mut().map(|input| input.jolts.push((id, jolt)))
    }

    /// Takes the server's word for a fighter. Returns its node's place, if it is to be stepped on from there.
    fn adopt(&mut self, told: OwnState<Actor, Body>, host: &dyn Host) -> Option<BodyMove> {
        let OwnState { id, mut actor, fitness, is_carried, .. } = told;
        let new = Predicted { fitness, is_carried, offset: Vec3::ZERO, reaction: 0 };
        let own = self.local.online.client.as_mut()?.prediction.fighters.entry(id).or_insert(new);
        (own.fitness, own.is_carried) = (fitness, is_carried);
        let fighter = Some(self.fighters.entry(id).or_default()).filter(|_| !is_carried)?;
        fighter.setup.told_tilt = None;
        if let Some((row, [stamina, poise, posture])) = self.vitals.get_mut(&id).zip(told.pools) {
            row.vitals =
                Some(Vitals { stamina, poise, posture, ..row.vitals }).filter(Vitals::is_sound).unwrap_or(row.vitals);
        }
        let Some((live, mut body)) = fighter.body.as_mut().zip(told.body) else {
            let reacts = matches!(actor.action().phase(), Phase::Stagger | Phase::Guard) && !actor.action().loops();
            let serial = actor.action().run().filter(|_| reacts && fighter.body.is_none())?.serial;
            (std::mem::replace(&mut own.reaction, serial) != serial)
                .then(|| fighter.actor.mimic(actor.action().clone(), false, 0.0));
            return None;
        };
        let (frame, gaze) = (host.frame(id)?, body.gaze());
        let (motor, facing) = (body.motor, Facing::level(body.motor.facing.now)?);
        (motor.position.is_finite() && motor.velocity.is_finite()).then_some(())?;
        let matrix3 = Facing::turned(frame.matrix3, live.facing(&frame), facing);
        // How its arms are carried, and how closely it is followed, are this screen's own matters.
        (body.looking, body.detail, body.setup) = (live.looking.take(), live.detail, std::mem::take(&mut live.setup));
        gaze.into_iter().for_each(|gaze| body.look(Some(gaze)));
        actor.take_events();
        (*live, fighter.actor, fighter.anchor) = (body, actor, None);
        (fighter.soft_target, fighter.pair, fighter.heights) = (told.soft_target, told.pair, told.heights);
        let frame = Some(Affine3A { matrix3, translation: motor.position.into() });
        Some(BodyMove { frame, velocity: Some(motor.velocity), leapt: false })
    }

    /// Has some fighters take an input again. Returns where they went.
    fn repeat(&mut self, ids: &[Id], input: &Pending, host: &dyn Host) -> Vec<(Id, BodyMove)> {
        self.local.places.take();
        let own = input.intents.iter().filter(|it| ids.contains(&it.0) && !matches!(it.1, Intent::Lock(_)));
        own.for_each(|(id, intent)| self.obey(*id, intent.clone()));
        let step = |&id: &Id| {
            self.local.online.sights.insert(id, Sight { from: input.number, to: input.number, lead: 0 });
            let held = self.swap_lock(id, input.locks.get(&id).copied().flatten());
            let to = self.step_alone(id, input.delta, host);
            self.swap_lock(id, held);
            for (_, jolt) in input.jolts.iter().filter(|it| it.0 == id) {
                match jolt {
                    Rebound::Blow(hit) => self.feel_own_blow(hit, hit.outcome),
                    Rebound::Recoil(at) => {
                        let index = self
                            .fighters
                            .get_index_of(&id)
                            .filter(|it| self.fighters[*it].actor.action().attack().is_some());
                        index.inspect(|it| {
                            self.with_moves(*it, host, |actor, moves| actor.react(Reaction::Recoil, moves, *at))
                        });
                    }
                }
            }
            Some((id, to?))
        };
        ids.iter().filter_map(step).collect()
    }

    /// Makes an input of the intents since the last, and sends it with those that may have been lost.
    fn send_input(&mut self, delta: f32, host: &dyn Host) -> Option<()> {
        let (keys, ids) = (host.shared_keys(false), Vec::from_iter(self.prediction()?.fighters()));
        let locks: Table<_> = ids.iter().map(|id| (*id, self.lock_target_of(*id))).collect();
        let online = &mut self.local.online;
        let client = online.client.as_mut()?;
        let it = &mut client.prediction;
        if it.pending.len() < PENDING {
            let mark = |lock: Option<&Option<LockTarget>>| lock.copied().flatten().map(|it| it.mark());
            let has_changed = |id| {
                mark(locks.get(id)) != mark(it.pending.back().and_then(|it| it.locks.get(id))) || it.pending.is_empty()
            };
            let mut intents =
                Vec::from_iter(locks.iter().filter(|it| has_changed(it.0)).map(|it| (*it.0, Intent::Lock(*it.1))));
            intents.append(&mut it.outgoing);
            let mut bytes = Vec::new();
            while !intents.is_empty() && (bytes = encode(&keys, &intents), bytes.len() > INPUT_BYTES).1 {
                intents.pop();
            }
            let input = Input { view: client.clock.view(), lead: client.clock.lead(), intents: bytes };
            it.pending.push_back(Pending { number: it.next, input, delta, intents, locks, jolts: Vec::new() });
            it.next += 1;
        } else {
            self.fighters
                .iter_mut()
                .filter(|it| it.1.body.is_some() && ids.contains(it.0))
                .for_each(|it| it.1.actor.wait(delta));
        }
        it.ticks = it.ticks.wrapping_add(1);
        let unheard = it.pending.iter().filter(|input| input.number >= it.heard);
        let skipped =
            if it.ticks.is_multiple_of(REPEATED) { 0 } else { unheard.clone().count().saturating_sub(REPEATED) };
        let (mut packets, mut used) = (Vec::<(u64, Vec<Input>)>::new(), MAX_PACKET);
        for Pending { number, input, .. } in unheard.skip(skipped) {
            used += input.intents.len() + PACKING.1;
            if used > MAX_PACKET {
                used = PACKING.0 + input.intents.len() + PACKING.1;
                packets.push((*number, Vec::new()));
            }
            packets.last_mut()?.1.push(input.clone());
        }
        let (ticket, acks) = (client.ticket, client.tracks.acks);
        packets.resize_with(packets.len().clamp(1, 3), Default::default);
        packets
            .into_iter()
            .for_each(|(first, inputs)| online.post(SERVER, &ToServer::Inputs { ticket, acks, first, inputs }, false));
        Some(())
    }

    /// Moves each of its fighters' nodes to where that is, or else to where it is to be shown after so many seconds.
    fn shift_own(&mut self, shown_after: Option<f32>, host: &dyn Host) -> Option<Vec<(Id, BodyMove)>> {
        let all =
            self.local.online.client.as_mut()?.prediction.fighters.iter_mut().filter(|it| it.1.offset != Vec3::ZERO);
        let shift = |(&id, own): (&Id, &mut Predicted)| {
            let left = shown_after.map(|seconds| own.offset * (-seconds / SMOOTHING).exponential());
            own.offset = left.map_or(own.offset, |left| if left.length() > 1e-4 { left } else { Vec3::ZERO });
            let position =
                self.fighters.get(&id)?.body.as_ref()?.motor.position + left.map_or(Vec3::ZERO, |_| own.offset);
            let frame = Some(Affine3A { translation: position.into(), ..host.frame(id)? });
            Some((id, BodyMove { frame, ..BodyMove::default() }))
        };
        Some(all.filter_map(shift).collect())
    }
}

impl Arena<'_> {
    fn move_bodies(self, work: impl FnOnce(&mut Simulation) -> Option<Vec<(Id, BodyMove)>>) {
        self.fight.edit(work).into_iter().flatten().for_each(|(id, to)| self.host.move_body(id, &to));
    }

    /// Returns whether the server had sent anything new.
    fn reconcile(self) -> Option<()> {
        let (mut ids, mut attacks) = (Vec::new(), Vec::new());
        let bytes = self.fight.edit(|sim| sim.prediction()?.news.1.take())?;
        let (done, mut states): (u64, Vec<OwnState<Actor, Body>>) = decode(&self.host.shared_keys(true), &bytes)?;
        self.move_bodies(|sim| {
            states.retain(|it| sim.local.online.is_local(it.id) && self.host.is_in_scene(it.id));
            let prediction = sim.prediction()?;
            prediction.fighters.retain(|id, _| states.iter().any(|it| it.id == *id));
            prediction.pending.retain(|input| input.number >= done);
            attacks.extend(
                states.iter().map(|it| {
                    sim.fighters.get(&it.id).and_then(|own| Some((it.id, own.actor.action().run()?.clone())))
                }),
            );
            let moves = Vec::from_iter(states.into_iter().filter_map(|it| Some((it.id, sim.adopt(it, self.host)?))));
            ids.extend(moves.iter().map(|it| it.0));
            Some(moves)
        });
        let pending = self.fight.edit(|sim| Some(std::mem::take(&mut sim.prediction()?.pending)))?;
        pending.iter().for_each(|input| self.move_bodies(|sim| Some(sim.repeat(&ids, input, self.host))));
        self.fight.edit(|sim| {
            let prediction = sim.prediction()?;
            prediction.pending = pending;
            let outgoing = prediction.outgoing.clone().into_iter();
            outgoing.filter(|it| ids.contains(&it.0)).for_each(|(id, intent)| sim.obey(id, intent));
            for (id, before) in attacks.into_iter().flatten() {
                sim.fighters.get_mut(&id).into_iter().for_each(|it| it.carry_on_from(&before));
            }
            let is_rearmed = |it: &Fighter| it.body.as_ref().is_some_and(|body| body.wanted_weapon != it.weapon);
            sim.local.rearmed.extend(ids.iter().filter(|id| sim.fighters.get(*id).is_some_and(is_rearmed)));
            Some(())
        })
    }

    /// Brings the screen to its step and the client's own fighters to their last input, and makes the next.
    pub(super) fn predict(self, delta: f32) -> Option<()> {
        self.move_bodies(|sim| sim.shift_own(None, self.host));
        let places = |sim: &mut Simulation| {
            let all = sim.local.online.client.as_ref()?.prediction.fighters.iter();
            Some(Table::from_iter(
                all.filter_map(|(id, it)| Some((*id, (sim.body(*id)?.motor.position, it.is_carried)))),
            ))
        };
        let before = self.fight.edit(places)?;
        let is_checked = self.reconcile().is_some();
        let shown = self.fight.edit(|sim| sim.show_puppets(delta, self.host))?;
        shown.moves.iter().for_each(|(id, to)| self.host.move_body(*id, to));
        let mut leapt = Vec::new();
        self.fight.edit(|sim| {
            let (mut most, now) = (0.0f32, places(sim)?);
            for (id, (place, is_carried)) in now {
                let (from, was_carried) = before.get(&id).copied().unwrap_or((Vec3::INFINITY, false));
                let own = sim.prediction()?.fighters.get_mut(&id).filter(|_| !(is_carried && was_carried));
                let Some(own) = own else { continue };
                most = most.max(Some(from.distance(place)).filter(|it| it.is_finite()).unwrap_or(0.0));
                own.offset += from - place;
                if own.offset.length() > LEAP {
                    own.offset = Vec3::ZERO;
                    leapt.push(id);
                }
            }
            let (number, ids) = sim.prediction().map(|it| (it.next, Vec::from_iter(it.fighters())))?;
            sim.record_history(number, PENDING as u64, self.host);
            let online = &mut sim.local.online;
            online.sights = ids.into_iter().map(|id| (id, Sight { from: number, to: number, lead: 0 })).collect();
            if is_checked && !before.is_empty() {
                (online.readings.correction, online.readings.checks) = (most, online.readings.checks + 1);
            }
            sim.send_input(delta, self.host)
        });
        leapt.into_iter().for_each(|id| self.host.move_body(id, &BodyMove { leapt: true, ..BodyMove::default() }));
        shown.events.into_iter().for_each(|event| self.host.announce(event));
        Some(())
    }

    /// Runs on a client once its own fighters have acted.
    pub(in crate::sim) fn look_ahead(self, delta: f32) {
        self.fight.edit(|sim| sim.look_ahead(delta, self.host));
    }

    /// Runs on a client once its own fighters have moved.
    pub(in crate::sim) fn smooth_corrections(self, delta: f32) {
        self.move_bodies(|sim| sim.shift_own(Some(delta), self.host));
    }
}
