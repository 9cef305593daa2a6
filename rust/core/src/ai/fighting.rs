//! What a mind does about its target: defend, close in, wait for a turn, and strike.

use glam::Vec3;

use super::journey::Goal;
use super::reflex::Evasion;
use super::senses::Moment;
use super::steering::{orbit, safe_dodge, separation, skirt};
use super::tactics::Opening;
use super::{Combatant, Mind, Orders, Senses, State, Tactic, flat};
use crate::action::{DODGE, Phase, Situation};
use crate::id::Name;

/// Metres outside the circle from which it circles, and again as many before it stops.
const RING: f32 = 0.75;
/// Metres outside the circle from which it queues, so that those behind a full ring get their turns too.
const QUEUE: f32 = 3.5;
/// Metres by which the way to a target may be longer than the straight line, with nothing between them.
const DETOUR: f32 = 0.35;
/// Metres of gap to a target at which a fighter with no attacks stops.
const ARMS_LENGTH: f32 = 1.0;

impl Mind {
    pub(super) fn fight(&mut self, target: Option<Combatant>, tick: f32, now: &mut Moment<impl Senses>) -> Orders {
        let Moment { me, tuning, senses, .. } = *now;
        if matches!(me.phase, Phase::Attack | Phase::Recovery) {
            let tap = target.and_then(|target| self.follow_up(&target, now));
            // Any intent would cut a recovery short.
            let walk = target.filter(|_| me.winds_up_walking).map(|target| {
                self.journey.plan(target.position, now);
                self.chase(&target, now).walk
            });
            return Orders { walk: walk.unwrap_or_default(), aim: self.target, tap, ..Orders::default() };
        }
        if self.chain.take().is_some() {
            self.rested_at = self.clock + f64::from(tuning.attack_pause * (0.5 + now.dice.roll()));
            senses.release_turn();
        }
        let Some(target) = target else {
            self.state = State::Idle;
            senses.release_turn();
            return Orders::default();
        };
        if self.journey.is_crossing() {
            self.journey.plan(target.position, now);
            return self.chase(&target, now);
        }
        let answer = self.reflex.update(me, Some(&target), tuning, tick, &mut now.dice, senses);
        let busy = !matches!(me.phase, Phase::Free | Phase::Guard);
        match answer.filter(|_| !me.can_counter) {
            Some((attacker, answer)) => {
                let still = Orders { aim: Some(attacker), ..Orders::default() };
                match answer {
                    Evasion::Wait(wait) => {
                        self.next_thought = self.next_thought.min(self.clock + f64::from(wait));
                        still
                    }
                    Evasion::Guard => Orders { guard: true, ..still },
                    Evasion::Dodge(way) => match safe_dodge(way, now) {
                        Some(walk) => Orders { walk, tap: Some(DODGE.into()), ..still },
                        None => {
                            self.reflex.guard_instead(attacker);
                            Orders { guard: true, ..still }
                        }
                    },
                }
            }
            None if busy => Orders { aim: self.target, ..Orders::default() },
            None => self.engage(&target, now),
        }
    }

    /// Chooses between seeking, circling and attacking.
    fn engage(&mut self, target: &Combatant, now: &mut Moment<impl Senses>) -> Orders {
        let Moment { me, tuning, senses, .. } = *now;
        let offset = target.position - me.combatant.position;
        let (distance, touch) = (flat(offset).length(), me.combatant.radius + target.radius);
        let way = self.journey.plan(target.position, now);
        let tactics = senses.tactics(me.combatant.id);
        let openers = || tactics.as_ref().iter().filter(|tactic| tactic.is_opener() && tactic.is_known(me));
        let reach = openers().map(|tactic| tactic.reach + target.radius).reduce(f32::max);
        let margin = if self.state == State::Attacking { tuning.leave_margin } else { 0.0 };
        let farthest = reach.unwrap_or(touch + ARMS_LENGTH).max(touch + 0.05).max(tuning.attack_distance);
        let is_close = distance <= farthest + margin;
        // The level is asked before a strike, and after that only while it is in the way.
        let room = if is_close && self.hindered { room_to_strike(target, now) } else { Some(f32::INFINITY) };
        self.hindered = room != Some(f32::INFINITY);
        let opening = room.filter(|_| is_close).map(|room| room.min(room_among_others(target, now)));
        let opening = opening.and_then(|room| Opening::on(target, me, room, openers()));
        let longest = opening.and_then(|it| openers().filter_map(|tactic| Some(tactic.range(&it)?.1)).reduce(f32::max));
        let attack_distance = match tuning.attack_distance {
            0.0 => longest.unwrap_or(touch + ARMS_LENGTH),
            set => set,
        };
        let attack_distance = attack_distance.max(touch + 0.05);
        let is_cut_off = self.journey.is_halted()
            || self.journey.shortfall().is_some_and(|left| left.length() > touch + ARMS_LENGTH + me.legs.step);
        let is_direct = way <= distance + DETOUR || is_cut_off;
        let opening = opening.filter(|_| is_direct && distance <= attack_distance + margin);
        if opening.is_some() {
            self.quarry.forgive(target.id);
        } else if is_cut_off {
            self.quarry.shun(target, self.clock);
        }

        let circle = tuning.circle_distance.max(touch + tuning.personal_space);
        let ring = circle + if self.state == State::Circling { 2.0 * RING } else { RING };
        let is_level = offset.y.abs() < me.physique().storey() + way * 0.5;
        // One that cannot get at the target leaves its turn to those that can.
        let is_open = is_level && room.is_some() && !self.journey.is_held_up();
        let near = opening.is_some() || is_open && way <= ring;
        let competes = (near || is_open && way <= circle + QUEUE) && tuning.aggressive && reach.is_some();
        if !competes {
            senses.release_turn();
        }
        if competes && !senses.request_turn(target.id) && near {
            self.state = State::Circling;
            return self.circle(target, circle, now);
        }
        let running = self.state == State::Seeking;
        let attack = opening.and_then(|it| self.attack(target, &it, tactics.as_ref(), attack_distance, running, now));
        self.state = if attack.is_some() { State::Attacking } else { State::Seeking };
        attack.unwrap_or_else(|| self.chase(target, now))
    }

    fn chase(&mut self, target: &Combatant, now: &Moment<impl Senses>) -> Orders {
        let within = now.me.combatant.radius + target.radius;
        let walk = self.walk_to(Goal { point: target.position, within, target: Some(target.id) }, now);
        Orders { walk, aim: self.journey.is_halted().then_some(target.id), ..Orders::default() }
    }

    fn circle(&mut self, target: &Combatant, distance: f32, now: &Moment<impl Senses>) -> Orders {
        let Moment { me, tuning, senses, .. } = *now;
        let round =
            orbit(flat(target.position - me.combatant.position), distance, self.side.0 * tuning.circle_speed_scale);
        let push = separation(&me.combatant, Some(target), tuning.personal_space, senses);
        let walk = skirt((round + push * 1.5).clamp_length_max(1.0), self.side.0, now);
        Orders { walk, aim: Some(target.id), ..Orders::default() }
    }

    /// `None` if the level turns out to be in the way.
    fn attack(
        &mut self,
        target: &Combatant,
        opening: &Opening,
        tactics: &[Tactic],
        attack_distance: f32,
        running: bool,
        now: &mut Moment<impl Senses>,
    ) -> Option<Orders> {
        let Moment { me, tuning, senses, .. } = *now;
        let offset = flat(target.position - me.combatant.position);
        let (distance, toward) = (offset.length(), offset.normalize_or(me.facing));
        let is_ready = |it: &Tactic| self.cooldowns.allows(it, me, self.clock) && senses.offers(it, target.id);
        let ready = || tactics.iter().filter(|it| !it.link_only && is_ready(it));
        let fitting = |situation| ready().filter(move |it| it.situation == situation && it.fits(opening, distance));
        // No chain begins on a target that is still reeling, so that blows in turn cannot keep it helpless.
        let is_open = target.is_whiffing && tuning.punishes
            || fitting(Situation::Always).any(|it| it.pairing.is_some() && target.is_helpless);
        let rested = me.can_counter || is_open || self.clock >= self.rested_at && !target.reeling;
        let chosen = (tuning.aggressive && rested && toward.dot(me.facing) > 0.5).then(|| {
            let finishers = fitting(Situation::Always).filter(|it| it.pairing.is_some() && target.is_helpless);
            let counters = fitting(Situation::Counter).filter(|_| me.can_counter).chain(finishers);
            let others = fitting(Situation::Always).chain(fitting(Situation::Running).filter(|_| running));
            now.dice.pick(counters.map(weighted)).or_else(|| now.dice.pick(others.map(weighted)))
        });
        if let Some(tactic) = chosen.flatten() {
            if !self.hindered && room_to_strike(target, now) != Some(f32::INFINITY) {
                self.hindered = true;
                return None;
            }
            self.cooldowns.start(tactic, self.clock);
            self.chain = Some((tactic.source, (now.dice.roll() * tuning.max_chain as f32) as u32));
            let holds = tactic.charge_chance > 0.0 && !is_open && now.dice.roll() < tactic.charge_chance;
            return Some(Orders { aim: Some(target.id), tap: Some(tactic.name.clone()), holds, ..Orders::default() });
        }
        // It waits where its shortest attack lands, so that all of them are on offer.
        let ranges = ready().filter(|it| it.is_opener()).filter_map(|it| it.range(opening));
        let (least, most) = ranges.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0.0, attack_distance));
        let most = most.min(attack_distance).max(least);
        // A stride must not carry it right through a narrow range.
        let stride = (me.legs.speed * tuning.think_interval).max(1e-3);
        let approach = match distance {
            _ if distance < least => -((most - distance) / stride).clamp(0.2, 1.0),
            _ if distance > most => ((distance - least) / stride).clamp(0.2, 1.0),
            _ => 0.0,
        };
        let push = separation(&me.combatant, Some(target), tuning.personal_space, senses);
        let wish = (toward * approach + push.reject_from_normalized(toward)).clamp_length_max(1.0);
        let walk = skirt(wish, self.side.0, now);
        if approach > 0.0
            && (walk != wish || me.legs.wall.is_some())
            && room_to_strike(target, now) != Some(f32::INFINITY)
        {
            self.hindered = true;
            return None;
        }
        Some(Orders { walk, aim: Some(target.id), ..Orders::default() })
    }

    /// The next attack of a chain. It is pressed shortly before the strike of the last, and waits for that to end.
    fn follow_up(&mut self, target: &Combatant, now: &mut Moment<impl Senses>) -> Option<Name> {
        let Moment { me, tuning, senses, .. } = *now;
        let (last, left) = self.chain.filter(|(_, left)| *left > 0)?;
        me.combatant.swing.filter(|swing| swing.source == last && swing.due <= tuning.think_interval)?;
        let tactics = senses.tactics(me.combatant.id);
        let tactics = tactics.as_ref();
        let followers = &tactics.iter().find(|it| it.source == last)?.followers;
        let room = room_to_strike(target, now)?.min(room_among_others(target, now));
        let opening = Opening::on(target, me, room, tactics.iter())?;
        let distance = flat(target.position - me.combatant.position).length();
        let next = tactics.iter().filter(|it| {
            followers.contains(&it.source) && it.fits(&opening, distance) && self.cooldowns.allows(it, me, self.clock)
        });
        let next = now.dice.pick(next.filter(|it| senses.offers(it, target.id)).map(weighted))?;
        self.cooldowns.start(next, self.clock);
        self.chain = Some((next.source, left - 1));
        Some(next.name.clone())
    }
}

/// Metres that an attack can carry the body toward the target: infinite on open ground. `None` behind a wall.
fn room_to_strike(target: &Combatant, now: &Moment<impl Senses>) -> Option<f32> {
    let Some(scout) = now.scout(Some(target.position)) else { return Some(f32::INFINITY) };
    let me = &now.me.combatant;
    let [from, to] = [me, target].map(|it| it.position + Vec3::Y * it.height * 0.6);
    if !scout.terrain.sees(from, to, Some(target.id)) {
        return None;
    }
    let offset = flat(target.position - me.position);
    // No lunge goes as far as a long shot.
    let gap = (offset.length() - target.radius).min(8.0 * me.height);
    let lowest = target.position.y - scout.body.step;
    if gap <= 0.0 {
        return Some(f32::INFINITY);
    }
    let room = match scout.follow(me.position, offset.clamp_length_max(gap), lowest) {
        Ok(end) => scout.low_wall(me.position, end),
        Err((room, _)) => Some(room),
    };
    Some(room.map_or(f32::INFINITY, |room| (room - me.radius).max(0.0)))
}

/// Metres that an attack can carry the body toward the target before another fighter is in the way.
fn room_among_others(target: &Combatant, now: &Moment<impl Senses>) -> f32 {
    let me = &now.me.combatant;
    let (toward, distance) = flat(target.position - me.position).normalize_and_length();
    let mut room = f32::INFINITY;
    now.senses.targets().each_near(
        me.position,
        distance,
        |_| true,
        |other| {
            let (offset, touch) = (other.position - me.position, me.radius + other.radius);
            let (ahead, aside) = (offset.dot(toward), offset.reject_from_normalized(toward).length());
            if ahead > 0.0 && aside < touch && other.id != target.id {
                room = room.min((ahead - (touch * touch - aside * aside).sqrt()).max(0.0));
            }
        },
    );
    room
}

fn weighted(tactic: &Tactic) -> (&Tactic, f32) {
    (tactic, tactic.weight)
}
