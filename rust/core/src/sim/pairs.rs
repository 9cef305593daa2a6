//! Finishers and throws: two fighters that play a pair of clips.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Hit, Host, Simulation};
use crate::action::{Action, Clip, Move, Pairing, Run, Situation};
use crate::defence::{Blow, Reaction, ReactionTuning};
use crate::id::Id;
use crate::movement::flat;

/// Seconds in which the attacker slides into place. The victim then has as long to make up what a wall or a drop left.
const ALIGNING: f32 = 0.12;

/// One fighter's side of a pair.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    pub other: Id,
    pub is_victim: bool,
    /// Of its own action, and of the other's.
    serials: [u32; 2],
    /// From the attacker to the victim, and the way that this one faces.
    line: Vec3,
    facing: Vec3,
    distance: f32,
    age: f32,
    /// The victim has had the last blow.
    is_finished: bool,
}

impl Simulation {
    /// Whether a fighter could begin a finisher on a target now.
    pub(super) fn can_pair(&self, id: Id, pairing: &Pairing, target: Id, host: &dyn Host) -> bool {
        let check = || {
            let (own, victim) = (self.body(id)?, self.fighters.get(&target).filter(|it| it.pair.is_none())?);
            let (body, cover) = (victim.running_body()?, victim.actor.cover(1.0));
            let team = self.vitals_of(id).map_or(0, |it| it.team);
            let is_open = self.vitals_of(target)?.refusal(&Blow { team, ..Blow::default() }).is_none()
                && !(cover.untouchable || cover.dodging)
                && (pairing.takes_downed
                    || !matches!(victim.actor.action().reaction(), Some(Reaction::Knockdown | Reaction::GetUp)))
                && !matches!(victim.actor.action(), Action::Scripted { interruptible: false, .. });
            let offset = host.position(target)? - host.position(id)?;
            let is_near = flat(offset).length() <= pairing.reach
                && (offset.y + body.sole - own.sole).abs() <= own.setup.tuning.step_offset.max(own.hull.height / 5.0)
                && [own, body].iter().all(|it| it.motor.is_on_floor());
            (id != target && is_open && is_near).then_some(())?;
            host.clip_length(target, &pairing.victim_clip, false)?;
            let mask = self.weapons.get(&self.live_weapon_of(id)?)?.setup.tuning.obstacle_mask;
            Some(!host.is_hidden(id, target, [own.middle(), body.middle()], mask))
        };
        check() == Some(true)
    }

    /// The finisher that a fighter could begin now, and on whom.
    pub fn finisher_on_offer(&mut self, id: Id, host: &dyn Host) -> Option<(Id, Id)> {
        self.local.places.take();
        self.fighters.get(&id).filter(|it| it.actor.is_open() && it.pair.is_none())?;
        let (mut moves, target) = (self.moves_of(id, host), self.target_of(id, host)?);
        let (actor, motor) = (&self.fighters[&id].actor, &self.body(id)?.motor);
        let stamina = self.vitals_of(id).map_or(f32::INFINITY, |it| it.stamina.value());
        moves.retain(|it| match it.situation {
            _ if it.link_only || it.stamina_cost > stamina => false,
            Situation::Always => true,
            Situation::Running => motor.sprinting,
            Situation::Air => false,
            Situation::Counter => actor.can_counter(),
        });
        moves.retain(|it| it.pairing.as_ref().is_some_and(|it| self.can_pair(id, it, target, host)));
        Some((moves.into_iter().find(|it| self.may_ask_for(id, &it.conditions, target, host))?.source, target))
    }

    /// Follows a fighter's action at once, so that nobody who acts later takes the same victim. Returns whether it is in a
    /// pair.
    pub(super) fn take_victim(&mut self, index: usize, id: Id, host: &dyn Host) -> bool {
        let fighter = &self.fighters[index];
        let is_new = |run: &&Run| {
            run.definition.pairing.is_some()
                && run.from == 0.0
                && run.time > 0.0
                && fighter.pair.as_ref().is_none_or(|it| it.serials[0] != run.serial)
        };
        if let Some(run) = fighter.actor.action().attack().filter(is_new).cloned()
            && self.begin_pair(index, id, &run, host).is_none()
        {
            self.fighters[index].actor.cancel_attack();
        }
        self.fighters[index].pair.is_some()
    }

    /// Runs once everyone has acted.
    pub(super) fn keep_pair(&mut self, index: usize, delta: f32, host: &dyn Host) -> Option<()> {
        let (&id, fighter) = self.fighters.get_index(index)?;
        let run_of = |id| self.fighters.get(&id).filter(|it| it.body.is_some())?.actor.action().run();
        let pair = fighter.pair.as_deref()?;
        let (known, now) = (pair.serials.map(Some), [id, pair.other].map(|id| Some(run_of(id)?.serial)));
        // A client shows the other as the server had it a moment ago, and deals no blow.
        let is_client = self.local.online.is_client();
        if is_client && (known[0] == now[0] || self.local.online.is_puppet(id)) {
            return self.align(index, id, delta, host);
        }
        if known != now {
            // A victim whose attacker has gone before its last blow is free.
            let is_left = pair.is_victim && !pair.is_finished && known[0] == now[0];
            self.fighters[index].pair = None;
            return is_left.then(|| self.with_moves(index, host, |actor, moves| actor.let_go(moves))).map(drop);
        }
        if pair.is_victim {
            let (lead, waits) = (run_of(pair.other)?, !pair.is_finished);
            let times = (lead.from, lead.time, lead.rate);
            self.fighters[index].actor.keep_time(times, waits);
        }
        self.align(index, id, delta, host);
        self.deal_blows(index, id, host)
    }

    fn begin_pair(&mut self, index: usize, id: Id, run: &Run, host: &dyn Host) -> Option<()> {
        let pairing = run.definition.pairing.as_ref()?;
        let target = self.target_of(id, host).filter(|target| self.can_pair(id, pairing, *target, host))?;
        let clip =
            Clip { name: pairing.victim_clip.clone(), length: host.clip_length(target, &pairing.victim_clip, true)? };
        let line = flat(host.position(target)? - host.position(id)?).normalize_or(self.body(id)?.motor.facing.now);
        let speed = run.rate as f32 / self.body(target)?.steering.pace.max(0.01);
        let mut victim = self.fighters.get_mut(&target).filter(|_| !self.local.online.is_client());
        let clip = Move { speed, ..Move::of(clip) };
        victim.iter_mut().for_each(|it| it.actor.suffer(clip.clone(), run.time, pairing.is_lethal));
        let serials = [victim.as_ref().map_or(Some(0), |it| Some(it.actor.action().run()?.serial))?, run.serial];
        let own = Pair {
            other: target,
            is_victim: false,
            serials: [serials[1], serials[0]],
            line,
            facing: line,
            distance: pairing.distance,
            age: 0.0,
            is_finished: false,
        };
        let facing = (-line).rotate_y(pairing.victim_turn);
        if let Some(victim) = victim {
            victim.anchor = None;
            victim.pair = Some(Pair { other: id, is_victim: true, serials, facing, ..own }.into());
        }
        self.fighters[index].pair = Some(own.into());
        Some(())
    }

    /// The slide is a move like any other, so walls and drops stop it.
    fn align(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) -> Option<()> {
        let fighter = &mut self.fighters[index];
        let follows_root = fighter.body.as_ref()?.setup.tuning.uses_root_motion;
        let (pair, steering) = (fighter.pair.as_mut()?, &mut fighter.body.as_mut()?.steering);
        let (side, start) = if pair.is_victim { (-1.0, ALIGNING) } else { (1.0, 0.0) };
        (steering.solid, steering.keeps_footing) = (false, true);
        (steering.face, steering.turn_rate) = (Some(pair.facing), Some(std::f32::consts::PI / ALIGNING));
        steering.displacement *= f32::from(follows_root);
        if pair.age < 2.0 * ALIGNING + delta {
            let error = flat(host.position(pair.other)? - host.position(id)?) - pair.line * pair.distance * side;
            let left = start + ALIGNING - pair.age;
            let has_turn = pair.age >= start && (pair.is_victim || left > 0.0);
            steering.displacement = if has_turn { error * (delta / left.max(delta).max(1e-6)) } else { Vec3::ZERO };
        }
        pair.age += delta;
        Some(())
    }

    fn deal_blows(&mut self, index: usize, id: Id, host: &dyn Host) -> Option<()> {
        let fighter = &self.fighters[index];
        let (pair, run) =
            (fighter.pair.as_deref().filter(|it| !it.is_victim)?.clone(), fighter.actor.action().attack()?.clone());
        let (pairing, end) = (run.definition.pairing.as_ref()?, run.definition.clip.length - 1e-4);
        let is_due = |blow: &(usize, &(f64, f32))| (run.from..run.time).contains(&blow.1.0.min(end).max(0.0));
        for (number, &(clip_time, damage)) in pairing.blows.iter().enumerate().filter(is_due) {
            let (is_last, weapon) = (number + 1 == pairing.blows.len(), self.live_weapon_of(id));
            let scale =
                weapon.map_or(1.0, |it| self.weapons[&it].setup.tuning.damage_scale) * run.definition.damage_scale;
            let mut hit = Hit {
                weapon,
                attack: Some(run.definition.source),
                position: self.body(pair.other)?.middle() - pair.line * self.body(pair.other)?.hull.radius,
                normal: -pair.line,
                direction: pair.line,
                clip_time: Some(clip_time),
                strike_index: number as u32,
                direct: true,
                hit_stop_time: self.body(id)?.setup.tuning.hit_stop_time,
                ..Hit::quiet(Some(id), pair.other, damage * scale * self.status_damage_scale(Some(id)))
            };
            hit.blow.is_paired = true;
            let victim = self.fighters.get_index_of(&pair.other)?;
            self.fighters[victim].pair.iter_mut().for_each(|pair| pair.is_finished = is_last);
            if is_last && pairing.is_lethal {
                hit.blow.damage = hit.blow.damage.max(self.vitals_of(pair.other)?.health.max());
                hit.blow.is_lethal = true;
            } else if let Some((reaction, speed)) = pairing.throw.filter(|_| is_last) {
                (hit.blow.reaction, hit.knockback) = (Some(ReactionTuning { breaks_poise: true, ..reaction }), speed);
                self.with_moves(victim, host, |actor, moves| actor.let_go(moves));
            }
            self.local.owed_hits.push((hit, None));
        }
        Some(())
    }
}
