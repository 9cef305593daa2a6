//! Gets a body over a navigation link: on foot if it can, and otherwise with a leap.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::terrain::{HOVER, Scout};
use super::{Combatant, Myself, Senses, flat};

/// Metres that a navigation mesh may lie above the ground.
pub(super) const MESH_LIFT: f32 = 0.6;
/// The body heights that are added to the lowest arc, one after another, until one is free.
const ARCS: [f32; 5] = [0.0, 0.3, 0.6, 1.2, 2.0];
/// The straight pieces in which an arc is tested.
const PIECES: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Crossing {
    pub exit: Vec3,
    gravity: f32,
    /// For a leap, when it has surely left the ground.
    aloft: Option<f64>,
    until: f64,
}

impl Crossing {
    /// With the velocity to take off at, if it leaps. `None` if the body cannot get over.
    pub fn begin(now: f64, exit: Vec3, me: &Myself, gravity: f32, scout: &Scout) -> Option<(Self, Option<Vec3>)> {
        let (from, body) = (me.combatant.position, scout.body);
        let exit = scout.floor(exit, body.step, body.step + 2.0 * MESH_LIFT)?;
        let offset = flat(exit - from);
        let lasts = 3.0 + 2.0 * from.distance(exit) / me.legs.speed.max(0.1);
        let crossing = Self { exit, gravity, aloft: None, until: now + f64::from(lasts) };
        let walked = scout.walk(from, offset, exit.y - body.step);
        if walked.is_some_and(|end| (end.y - exit.y).abs() <= body.step + HOVER) {
            return Some((crossing, None));
        }
        if !me.legs.can_jump || gravity <= 0.0 {
            return None;
        }
        let lowest = from.y.max(exit.y) + (offset.length() * 0.2).max(body.height * 0.25);
        let apexes = ARCS.map(|extra| lowest + extra * body.height);
        let flight = |apex: f32| {
            let [up, down] = [from, exit].map(|end| (2.0 * (apex - end.y) / gravity).sqrt());
            ((offset / (up + down)).with_y(up * gravity), up + down)
        };
        let passes = |a: Vec3, b: Vec3| scout.terrain.passes(a + Vec3::Y * HOVER, b + Vec3::Y * HOVER);
        let is_free = |apex: &&f32| {
            let (velocity, time) = flight(**apex);
            let at = |piece: u8| {
                let time = time * f32::from(piece) / f32::from(PIECES);
                from + velocity * time - Vec3::Y * gravity * time * time / 2.0
            };
            (0..PIECES).all(|piece| passes(at(piece), at(piece + 1)))
        };
        // Close under a ledge every arc brushes the wall, and steering in the air makes up for that.
        let has_headroom = |apex: &&f32| {
            let over = **apex - body.height * 0.2;
            passes(from, from.with_y(**apex)) && passes(from.with_y(over), exit.with_y(over))
        };
        let apex = apexes[..3].iter().find(is_free).or_else(|| apexes.iter().find(has_headroom))?;
        Some((Self { aloft: Some(now + 0.15), ..crossing }, Some(flight(*apex).0)))
    }

    /// The way to steer, until it is over.
    pub fn steer(&self, now: f64, me: &Myself) -> Option<Vec3> {
        let (offset, legs) = (self.exit - me.combatant.position, me.legs);
        if now > self.until {
            return None;
        }
        if legs.grounded {
            return match self.aloft {
                Some(aloft) => (now < aloft).then_some(Vec3::ZERO),
                None => {
                    let there = flat(offset).length() < me.combatant.radius && offset.y.abs() < me.combatant.height;
                    (!there).then(|| flat(offset).normalize_or_zero())
                }
            };
        }
        let rise = legs.velocity.y;
        let left = (rise + (rise * rise - 2.0 * self.gravity * offset.y).max(0.0).sqrt()) / self.gravity.max(0.1);
        let wish = flat(offset) / left.max(0.1) / legs.speed.max(0.1);
        // Steering would slow a leap that is faster than a run.
        let coasts = wish.length() > 1.0 && flat(legs.velocity).length() > legs.speed;
        Some(if coasts { Vec3::ZERO } else { wish.clamp_length_max(1.0) })
    }
}

/// The end of a link, or ground beside it, with nobody there or on the way. Meeting a body would cut a leap short.
pub(super) fn free_landing(exit: Vec3, me: &Combatant, senses: &impl Senses, scout: &Scout) -> Option<Vec3> {
    let across = flat(exit - me.position).normalize_or_zero().cross(Vec3::Y);
    let is_free = |end: &Vec3| {
        let (way, mut free) = (flat(*end - me.position), true);
        senses.targets().each_near(
            me.position.midpoint(*end),
            me.position.distance(*end) + me.height,
            |_| true,
            |other| {
                let offset = flat(other.position - me.position);
                let along = offset.dot(way) / way.length_squared();
                let is_level = other.position.y + other.height > me.position.y.min(end.y);
                let (gap, touch) = (offset.distance(way * along.clamp(0.0, 1.0)), me.radius + other.radius);
                // One that has left from beside it is bound for the same spot.
                let is_in_way =
                    if senses.is_aloft(other.id) { gap < 2.0 * touch } else { along > 0.0 && gap <= touch * 0.98 };
                free &= other.id == me.id || !is_level || !is_in_way;
            },
        );
        free
    };
    let beside = |radii: f32| {
        let [exit, end] = [0.0, 1.0].map(|share| exit + across * radii * me.radius * share);
        let floor = |point: Vec3| scout.floor(point, scout.body.step, scout.body.step + 2.0 * MESH_LIFT);
        let past = (end - exit).normalize_or_zero() * me.radius;
        floor(exit).and_then(|exit| scout.follow(exit, flat(end - exit) + past, f32::INFINITY).ok()).and(floor(end))
    };
    // Only the target, which may stand there for good, is worth landing beside.
    let is_held = scout.goal.is_some_and(|goal| flat(goal - exit).length() < 4.0 * me.radius);
    let others = [3.0, -3.0, 5.0, -5.0].into_iter().filter(|_| is_held).filter_map(beside);
    [exit].into_iter().chain(others).find(is_free)
}
