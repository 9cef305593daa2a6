//! Gets a body to a goal: along its route, over links, and round whatever it finds in the way.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::crossing::{Crossing, MESH_LIFT, free_landing};
use super::route::{ARRIVAL, Route};
use super::search::{Progress, Search, SearchGoal};
use super::senses::Moment;
use super::steering::{is_stalled, safe_walk, weave};
use super::terrain::Scout;
use super::{Senses, flat};
use crate::id::Id;

/// Metres along the route from which, and up to which, a detour may join it again.
const REJOIN: (f32, f32) = (2.5, 14.0);
/// Seconds for which it stands at a dead end before it tries the way again.
const HALT: f64 = 1.0;
/// Seconds until the next search, after the first that fails and at the most.
const BACKOFF: (f64, f64) = (2.0, 16.0);
/// Metres within which a detour's corner is cut, if the ground allows.
const SHORTCUT: f32 = 4.0;
/// Metres from which a detour costs a fighter its place in the queue to attack.
const LONG_DETOUR: f32 = 4.0;
/// The body radii that it steps aside by when other fighters bar its way.
const SIDESTEP: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub point: Vec3,
    /// Level metres from it at which the body is there.
    pub within: f32,
    /// Who stands there.
    pub target: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum JourneyLeg {
    #[default]
    Route,
    Searching(Box<Search>),
    /// The next corner last.
    Detour {
        corners: Vec<Vec3>,
        until: f64,
    },
    Crossing(Crossing),
    /// It stands at a dead end.
    Halt {
        until: f64,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Journey {
    route: Route,
    leg: JourneyLeg,
    /// Where the goal was when the leg began.
    goal: Vec3,
    /// Where the body was last seen, and when.
    seen: (Vec3, f64),
    /// When it may search again, and the seconds that the last failure made it wait.
    retry: (f64, f64),
    /// When it may next look at what holds it up, and how often in a row that was nothing solid.
    jam: (f64, u8),
    /// The side to which it last stepped out of a jam, and until when it keeps to that.
    sidestep: (f32, f64),
    /// The velocity to take off at, which the body has yet to be given.
    pub leap: Option<Vec3>,
    /// It needs a thought in the next step.
    pub urgent: bool,
}

impl Journey {
    pub fn is_sound(&self) -> bool {
        !matches!(&self.leg, JourneyLeg::Searching(search) if !search.is_sound())
    }

    pub fn is_crossing(&self) -> bool {
        matches!(self.leg, JourneyLeg::Crossing(_))
    }

    /// Whether it has come to a dead end, and found no way round.
    pub fn is_halted(&self) -> bool {
        matches!(self.leg, JourneyLeg::Halt { .. })
    }

    /// Whether it is at a dead end, or has a long way round still to go. A few steps round a friend are neither.
    pub fn is_held_up(&self) -> bool {
        match &self.leg {
            JourneyLeg::Detour { corners, .. } => length_of(corners) > LONG_DETOUR,
            _ => self.is_halted(),
        }
    }

    /// From where the navigation mesh ends to the goal.
    pub fn shortfall(&self) -> Option<Vec3> {
        self.route.shortfall
    }

    /// Brings the route up to date, and returns the level metres left of it.
    pub fn plan(&mut self, goal: Vec3, now: &Moment<impl Senses>) -> f32 {
        let Moment { me, tuning, senses, clock, .. } = *now;
        let (from, legs) = (me.combatant.position, me.legs);
        let (last, then) = std::mem::replace(&mut self.seen, (from, clock));
        let elapsed = (clock - then) as f32;
        let carried = legs.drift * elapsed;
        // The body has been teleported, or the whole level shifted.
        if from.distance(last + carried) > 1.0 + 2.0 * legs.speed.max(legs.velocity.length()) * elapsed {
            self.resume();
        }
        self.goal += carried;
        match &mut self.leg {
            JourneyLeg::Searching(search) => search.origin += carried,
            JourneyLeg::Detour { corners, .. } => corners.iter_mut().for_each(|corner| *corner += carried),
            _ => {}
        }
        let moved = goal.distance(self.goal);
        let is_stale = match &self.leg {
            JourneyLeg::Route | JourneyLeg::Crossing(_) => false,
            JourneyLeg::Searching(search) => search.origin.distance(from) > 2.0 + me.combatant.radius,
            JourneyLeg::Detour { until, .. } => clock > *until || moved > from.distance(goal).max(8.0) / 2.0,
            JourneyLeg::Halt { until } => clock > *until || moved > 1.0,
        };
        if is_stale {
            self.leg = JourneyLeg::Route;
        }
        if !self.is_crossing() {
            let stride = (legs.speed * tuning.think_interval).max(me.combatant.radius);
            self.route.update(clock, from, goal, stride, || senses.path(from, goal));
        }
        self.route.length(from, goal)
    }

    /// The way to walk, after `plan`. `push` is away from friends, and `side` the way round them.
    pub fn walk(&mut self, goal: Goal, push: Vec3, side: f32, now: &Moment<impl Senses>) -> Vec3 {
        let Moment { me, tuning, senses, clock, .. } = *now;
        if let JourneyLeg::Crossing(crossing) = self.leg {
            if let Some(walk) = crossing.steer(clock, me) {
                self.urgent = true;
                return walk;
            }
            self.resume();
            self.plan(goal.point, now);
        }
        let (from, stride) = (me.combatant.position, me.legs.speed * tuning.think_interval);
        let scout = now.scout(Some(goal.point));
        if let Some(scout) = &scout {
            self.search(goal, scout, now);
            self.shorten(stride, scout, now);
        }
        let (aim, lowest) = match &self.leg {
            JourneyLeg::Searching(_) | JourneyLeg::Halt { .. } => return Vec3::ZERO,
            JourneyLeg::Detour { corners, .. } if !corners.is_empty() => {
                let corner = corners[corners.len() - 1];
                (corner, corner.y - me.legs.step)
            }
            _ => match self.route.corners().next() {
                Some(corner) => (corner.point, corner.point.y.min(from.y) - MESH_LIFT),
                None => (goal.point, (goal.point.y - me.legs.step).max(from.y - me.physique().deepest_drop())),
            },
        };
        let direction = flat(aim - from).normalize_or_zero();
        let woven = weave(direction, push, side);
        let Some(scout) = scout else { return woven };
        let distance = flat(aim - from).length();
        let link = self.route.corners().next().and_then(|corner| corner.link).filter(|_| self.leg == JourneyLeg::Route);
        // Leaps from all round a link's start would meet in the air, so one with long strides looks again at once.
        let is_at_link = distance < 2.0 * me.combatant.radius;
        self.urgent |= link.is_some() && !is_at_link && distance < stride;
        if let Some(exit) = link.filter(|_| is_at_link) {
            let Some(exit) = free_landing(exit, &me.combatant, senses, &scout) else { return Vec3::ZERO };
            match Crossing::begin(clock, exit, me, senses.gravity(), &scout) {
                Some((crossing, leap)) => {
                    (self.leg, self.leap, self.urgent) = (JourneyLeg::Crossing(crossing), leap, true)
                }
                None => self.halt(goal, clock),
            }
            return Vec3::ZERO;
        }
        let on_another_floor =
            aim == goal.point && distance <= goal.within + stride && (aim.y - from.y).abs() > scout.body.storey();
        let walk = safe_walk(woven, lowest, &scout, now)
            .or_else(|| (woven != direction).then(|| safe_walk(direction, lowest, &scout, now))?);
        let unjammed = walk.filter(|_| !on_another_floor).and_then(|walk| self.unjam(walk, side, lowest, &scout, now));
        unjammed.unwrap_or_else(|| {
            self.begin_search(goal, now);
            Vec3::ZERO
        })
    }

    /// Goes back to a fresh route.
    fn resume(&mut self) {
        (self.leg, self.route) = (JourneyLeg::Route, Route::default());
    }

    fn halt(&mut self, goal: Goal, clock: f64) {
        (self.leg, self.goal) = (JourneyLeg::Halt { until: clock + HALT }, goal.point);
    }

    /// `None` if the level holds the body up. When something else goes on doing so, it steps aside.
    fn unjam(&mut self, walk: Vec3, side: f32, lowest: f32, scout: &Scout, now: &Moment<impl Senses>) -> Option<Vec3> {
        if now.clock < self.jam.0 || !is_stalled(walk, now.me) {
            return Some(walk);
        }
        let direction = walk.normalize_or_zero();
        // Friends in a crowd are the usual cause, so the level is asked seldom.
        let times = if now.clock < self.jam.0 + 0.5 { self.jam.1.saturating_add(1) } else { 1 };
        scout.walk(now.me.combatant.position, direction * spacing(scout), lowest)?;
        self.jam = (now.clock + 0.6, times);
        if times > 2 && self.leg == JourneyLeg::Route {
            let (from, side) =
                (now.me.combatant.position, if now.clock < self.sidestep.1 { self.sidestep.0 } else { side });
            let aside = |side: f32| {
                let offset = (direction.cross(Vec3::Y) * side - direction * 0.15) * SIDESTEP * scout.body.radius;
                Some((side, scout.walk(from, offset, f32::INFINITY)?))
            };
            if let Some((side, corner)) = aside(side).or_else(|| aside(-side)) {
                self.sidestep = (side, now.clock + 8.0);
                self.leg = JourneyLeg::Detour { corners: vec![corner], until: now.clock + 1.5 };
                self.goal = scout.goal.unwrap_or(self.goal);
            }
        }
        Some(walk)
    }

    fn begin_search(&mut self, goal: Goal, now: &Moment<impl Senses>) {
        let Some(scout) = now.scout(None).filter(|_| now.tuning.navigates && now.clock >= self.retry.0) else {
            return self.halt(goal, now.clock);
        };
        let from = now.me.combatant.position;
        let mut marks = Vec::new();
        let (mut last, mut gone, mut end) = (from, 0.0, Some(goal.point));
        let on_mesh =
            |point: Vec3| SearchGoal { point: point - Vec3::Y * MESH_LIFT / 2.0, within: 0.0, level: MESH_LIFT };
        for corner in self.route.corners() {
            let length = last.distance(corner.point);
            let metres = (1..=length.min(REJOIN.1) as u32).map(|metre| metre as f32).chain([length]);
            let rejoins = metres.filter(|metre| (REJOIN.0..REJOIN.1).contains(&(gone + metre)));
            marks.extend(rejoins.map(|metre| on_mesh(last.move_towards(corner.point, metre))));
            (last, gone) = (corner.point, gone + length);
            if corner.link.is_some() {
                marks.push(on_mesh(corner.point));
                end = None;
                break;
            }
        }
        marks.extend(end.map(|point| SearchGoal { point, within: goal.within, level: scout.body.storey() }));
        self.leg = JourneyLeg::Searching(Box::new(Search::new(from, spacing(&scout), marks)));
        (self.goal, self.urgent) = (goal.point, true);
    }

    fn search(&mut self, goal: Goal, scout: &Scout, now: &Moment<impl Senses>) {
        let JourneyLeg::Searching(search) = &mut self.leg else { return };
        let effort = now.senses.take_effort(u32::MAX);
        match search.advance(effort.max(1), scout, goal.target) {
            Progress::Going => self.urgent = effort > 0,
            Progress::Found(corners) => {
                let until = now.clock + f64::from(3.0 + 3.0 * length_of(&corners) / now.me.legs.speed.max(0.1));
                (self.leg, self.retry) = (JourneyLeg::Detour { corners, until }, Default::default());
            }
            Progress::Failed => {
                let wait = (self.retry.1 * 2.0).clamp(BACKOFF.0, BACKOFF.1);
                self.retry = (now.clock + wait, wait);
                self.halt(goal, now.clock);
            }
        }
    }

    /// Drops the corners of a detour that are reached, or that need not be.
    fn shorten(&mut self, stride: f32, scout: &Scout, now: &Moment<impl Senses>) {
        let JourneyLeg::Detour { corners, .. } = &mut self.leg else { return };
        let (from, body) = (now.me.combatant.position, scout.body);
        let arrival = ARRIVAL.max(stride / 2.0).max(body.margin() * 1.25);
        let is_reached =
            |corner: &mut Vec3| flat(*corner - from).length() < arrival && from.y - corner.y < body.storey();
        while corners.pop_if(is_reached).is_some() {}
        if let [.., after, _] = corners[..]
            && from.distance(after) < SHORTCUT
            && now.senses.take_effort(4) > 0
            && scout.walk(from, flat(after - from), after.y - body.step).is_some_and(|end| end.distance(after) < 0.1)
        {
            corners.pop();
        }
        if corners.is_empty() {
            let goal = self.goal;
            self.resume();
            self.plan(scout.goal.unwrap_or(goal), now);
        }
    }
}

fn length_of(corners: &[Vec3]) -> f32 {
    corners.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Metres between the places that a search tries.
fn spacing(scout: &Scout) -> f32 {
    (scout.body.radius * 1.25).max(0.35)
}
