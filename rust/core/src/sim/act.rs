//! The act phase: steps each fighter's state machine, and tells its body what it may do.

use std::cell::LazyCell;
use std::ops::Deref;

use glam::Vec3;

use super::travel::machinery;
use super::{Body, BodyMove, Fighter, Host, Presence, Simulation};
use crate::action::{Action, Aim, Bearing, Circumstances, JUMP, Phase, SPRINT};
use crate::defence::Pool;
use crate::geometry::SpatialIndex;
use crate::id::{Id, Name};
use crate::movement::{Facing, Steering, flat};

/// The share of its stamina that a winded fighter needs to sprint again.
const SECOND_WIND: f32 = 0.25;

/// A factor on a clip's speed. It is never 0, so that every action ends.
fn clip_speed(factor: f32) -> f32 {
    factor.clamp(0.01, 1000.0)
}

/// Counts steps for the fighter at a place in the table, from a start that differs between them so that they take turns.
pub(super) fn beat(steps: u64, index: usize) -> u64 {
    steps.wrapping_add(index as u64)
}

impl Simulation {
    pub(super) fn act(&mut self, delta: f32, host: &dyn Host) {
        let (machinery, mut paired) = (LazyCell::new(|| machinery(host)), Vec::new());
        for index in 0..self.fighters.len() {
            let Some((&id, fighter)) = self.fighters.get_index_mut(index) else { continue };
            let presence = match &fighter.body {
                Some(body) if body.setup.running => Presence::Running,
                Some(_) => Presence::Paused,
                None => host.presence(id),
            };
            fighter.setup.absent = presence == Presence::Gone;
            match presence {
                Presence::Gone => fighter.actor.reset(),
                Presence::Paused => {}
                Presence::Running if self.local.online.is_puppet(id) => {}
                Presence::Running if fighter.body.is_some() => {
                    if !self.rests(index, id, delta, &machinery, host) {
                        self.act_with_body(index, id, delta, host);
                        if self.take_victim(index, id, host) {
                            let other =
                                self.fighters[index].pair.as_ref().and_then(|it| self.fighters.get_index_of(&it.other));
                            paired.extend(
                                other
                                    .filter(|it| self.fighters[*it].running_body().is_some())
                                    .into_iter()
                                    .chain([index]),
                            );
                        }
                    }
                }
                Presence::Running => self.act_alone(index, id, delta, host),
            }
        }
        paired.sort_unstable();
        paired.dedup();
        paired.into_iter().for_each(|index| _ = self.keep_pair(index, delta, host));
    }

    /// Steps one body from its intents, and nothing else. Returns where it went.
    pub(super) fn step_alone(&mut self, id: Id, delta: f32, host: &dyn Host) -> Option<BodyMove> {
        let index = self.fighters.get_index_of(&id).filter(|it| self.fighters[*it].running_body().is_some())?;
        self.act_with_body(index, id, delta, host);
        self.take_victim(index, id, host).then(|| self.keep_pair(index, delta, host));
        self.fighters[index].actor.settle();
        self.vitals.get_mut(&id).into_iter().for_each(|row| row.recover(delta));
        (delta > 0.0).then(|| self.travel_alone(index, id, delta, host))?
    }

    /// Decides whether a far body is left out of this step.
    fn rests(
        &mut self,
        index: usize,
        id: Id,
        delta: f32,
        machinery: &impl Deref<Target = Option<SpatialIndex>>,
        host: &dyn Host,
    ) -> bool {
        let (beat, Fighter { body: Some(body), actor, display, .. }) =
            (beat(self.steps, index), &mut self.fighters[index])
        else {
            return false;
        };
        let mut detail = body.detail;
        let is_still = || body.intent == Vec3::ZERO && body.motor.is_still() && actor.action().phase() != Phase::Attack;
        detail.advance(delta, beat, is_still, || {
            !body.is_busy()
                && display.has_shown(actor.action())
                && actor.is_calm(self.vitals.get(&id).is_some_and(|it| it.vitals.is_dead()))
                && !body.is_near(machinery.as_ref())
        });
        body.detail = detail;
        // Sleep changes the order of the engine's work.
        if detail.begins_long_rest(delta, beat)
            && !self.local.is_repeatable()
            && std::mem::take(&mut body.setup.has_stirred)
        {
            host.let_sleep(id);
        }
        detail.is_resting()
    }

    /// The circumstances that its vitals decide.
    pub(super) fn health_of(&self, id: Id) -> Circumstances {
        if let Some(told) = self.told_health(id) {
            return told;
        }
        self.vitals.get(&id).map_or_else(Circumstances::default, |row| Circumstances {
            dead: row.vitals.is_dead(),
            stunned: row.statuses.stun(),
            pace: clip_speed(row.statuses.scale(|it| it.speed_scale)),
            ..Circumstances::default()
        })
    }

    fn act_alone(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) {
        let weapon = self.live_weapon_of(id).map(|weapon| self.weapons[&weapon].setup.tuning);
        let (health, fighter) = (self.health_of(id), &mut self.fighters[index]);
        let mixer = fighter.setup.model.mixer.filter(|mixer| host.is_in_scene(*mixer));
        let clock = fighter.display.clock(&fighter.actor, mixer.and_then(|it| self.playbacks.get(&it)), delta);
        if weapon.is_none() || clock.is_none() {
            fighter.actor.cancel_attack();
        }
        let now = Circumstances {
            intent: if weapon.is_some_and(|it| it.wants_to_move) { fighter.facing(id, host) } else { Vec3::ZERO },
            attack_speed: clip_speed(weapon.map_or(1.0, |it| it.speed_scale)),
            clock: Some(clock.unwrap_or_default()),
            ..health
        };
        self.with_moves(index, host, |actor, moves| actor.step(delta, &now, moves));
    }

    fn act_with_body(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) {
        self.follow_swap(index, id, host);
        let health = self.health_of(id);
        let Fighter { body: Some(body), actor, display, .. } = &mut self.fighters[index] else { return };
        let slam = body.follow_juggle(actor.action().reaction());
        let (tuning, may_attack) = (&body.setup.tuning, actor.may_attack());
        // An action that began while it rested has no time to make up.
        let lag = if display.has_shown(actor.action()) { body.detail.lag() } else { 0.0 };
        let Some(frame) = host.frame(id) else { return };
        let intent = Some(flat(body.intent)).filter(|it| it.is_finite() && it.length() > 0.05).unwrap_or_default();
        let motor = &body.motor;
        let cancel = if motor.wants_to_jump() && motor.is_on_floor() && tuning.movement.jump_height > 0.0 {
            Some(JUMP)
        } else {
            (motor.wants_sprint && intent != Vec3::ZERO).then_some(SPRINT)
        };
        let mut now = Circumstances {
            intent,
            facing: body.gaze().map_or_else(|| body.facing(&frame), |gaze| gaze.facing()),
            grounded: !motor.gait.is_airborne(),
            sprinting: motor.sprinting && intent != Vec3::ZERO,
            rising: motor.is_rising(),
            air_dodges: tuning.dodge.air_count,
            pace: clip_speed(health.pace * tuning.time_scale),
            attack_speed: tuning.attack_speed,
            ..health
        };
        let breath = (tuning.sprint_stamina_cost > 0.0).then(|| self.vitals.get_mut(&id)).flatten();
        body.is_winded = breath.is_some_and(|row| body.breathe(&mut row.vitals.stamina, (delta + lag) * now.pace));
        slam.into_iter().for_each(|slam| self.slam(index, id, slam, host));
        let weapon = may_attack.then(|| self.live_weapon_of(id).filter(|it| !host.is_cut_loose(*it))).flatten();
        now.attack_speed =
            clip_speed(now.attack_speed * weapon.map_or(1.0, |it| self.weapons[&it].setup.tuning.speed_scale));
        self.with_moves(index, host, |actor, moves| {
            if weapon.is_none() {
                actor.cancel_attack();
            }
            actor.step_late(lag, delta, &now, moves);
            cancel.into_iter().for_each(|input| actor.cancel_for(input));
        });
        let aim = self.aim(index, id, &now, frame.translation.into(), host);
        self.fighters[index].steer(id, aim, &now, delta, host);
    }

    /// The target that is held or, in an attack, the one that it began toward.
    fn aim(&mut self, index: usize, id: Id, now: &Circumstances, from: Vec3, host: &dyn Host) -> Option<Aim> {
        let fighter = &self.fighters[index];
        let (body, attack) = (fighter.body.as_ref()?, fighter.actor.action().attack());
        // A lock that this very swing has won does not turn it.
        let mid_swing =
            attack.is_some_and(|run| run.serial == fighter.soft_target.1 && run.time > run.definition.strike);
        let seen = |node| self.seen_position(id, node, host);
        let held = || body.aim_target.and_then(seen).or_else(|| self.lock_target_of(id)?.aim_by(seen));
        let held = (!mid_swing).then(held).flatten();
        if let Some(serial) = attack.map(|run| run.serial).filter(|it| held.is_none() && *it != fighter.soft_target.1) {
            let mut facing = body.motor.facing;
            facing.observe(now.facing);
            let lock = self.lock_of(id).filter(|_| self.lock_target_of(id).is_none());
            let direction =
                if body.looking.is_some() { now.facing } else { now.intent.normalize_or(facing.last_direction) };
            self.fighters[index].soft_target =
                (lock.and_then(|lock| self.soft_target(lock, direction, true, host)), serial);
        }
        let fighter = &self.fighters[index];
        let soft =
            || fighter.actor.action().attack().and_then(|_| self.seen_position(id, fighter.soft_target.0?, host));
        Some(Aim { offset: held.or_else(soft)? - from, locked: held.is_some() }).filter(|aim| aim.offset.is_finite())
    }
}

impl Body {
    /// Pays for some seconds of sprinting. Returns whether it is winded.
    fn breathe(&self, stamina: &mut Pool, seconds: f32) -> bool {
        stamina.drain(if self.motor.sprinting { self.setup.tuning.sprint_stamina_cost * seconds } else { 0.0 });
        stamina.is_empty() || self.is_winded && stamina.value() < stamina.max() * SECOND_WIND
    }

    /// Takes off if its action does so in this step.
    fn take_off(&mut self, action: &Action, now: &Circumstances) {
        match action {
            Action::Dodge { run, .. } if !now.grounded && run.from == 0.0 && run.time > 0.0 => {
                self.motor.launch(0.0, (run.definition.commitment / f64::from(run.definition.speed)) as f32);
            }
            Action::Attack { run, .. } => {
                let leap = run.definition.leap.filter(|leap| (run.from..run.time).contains(&leap.0));
                leap.into_iter().for_each(|(_, height)| self.motor.launch(height, 0.0));
            }
            _ => {}
        }
    }
}

impl Fighter {
    fn steer(&mut self, id: Id, aim: Option<Aim>, now: &Circumstances, delta: f32, host: &dyn Host) {
        let (action, Some(body)) = (self.actor.action(), &mut self.body) else { return };
        body.take_off(action, now);
        let anchor = self.anchor.filter(|_| action.phase() == Phase::Scripted);
        body.held_at = anchor.filter(|anchor| host.is_in_scene(*anchor) && !host.holds(id, *anchor));
        let guard_walk = self.setup.guard.map_or(0.0, |guard| guard.walk);
        let drive = action.drive(&Bearing {
            facing: now.facing,
            intent: now.intent,
            aim,
            sprinting: now.sprinting,
            guard_walk,
        });
        let run = action.run().filter(|_| body.setup.tuning.uses_root_motion && !action.loops());
        let carried = run.and_then(|run| host.root_motion(id, &run.definition.clip.name, run.from, run.time));
        let mut displacement = carried.unwrap_or(drive.displacement);
        if let Some(looking) = &mut body.looking {
            looking.is_followed = !matches!(action.phase(), Phase::Scripted | Phase::Dead);
            // It goes where it would have turned to.
            displacement = match (action, carried) {
                (Action::Dodge { direction, .. }, Some(_)) => {
                    displacement.rotate_y(Facing::angle(body.motor.facing.now, *direction))
                }
                (Action::Attack { .. }, None) => {
                    now.facing * displacement.length().copysign(displacement.dot(now.facing))
                }
                _ => displacement,
            };
        }
        let (free, anchored) = (action.phase() == Phase::Free, body.held_at.is_some());
        let airborne = body.setup.clips.as_ref().filter(|_| !now.grounded || free && body.motor.wants_to_jump());
        let length = |name: &Name| host.clip_length(id, name, false).unwrap_or(0.0) as f32;
        body.steering = Steering {
            walk: drive.walk,
            face: drive.face,
            strafing: drive.strafing,
            turn_rate: drive.turn_rate,
            displacement,
            keeps_footing: action.attack().is_some(),
            may_jump: free,
            may_sprint: free && !body.is_winded,
            pace: now.pace,
            frozen: anchored || delta > 0.0 && self.actor.delta() == 0.0,
            solid: !now.dead && !anchored,
            jump_clip: airborne.map_or(body.steering.jump_clip, |clips| length(&clips.jump)),
            landing_clip: airborne.map_or(body.steering.landing_clip, |clips| length(&clips.landing)),
        };
    }
}
