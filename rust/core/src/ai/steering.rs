//! Ways to walk that need no path: apart from friends, round a target, and clear of edges.

use glam::Vec3;

use super::senses::Moment;
use super::terrain::Scout;
use super::{Combatant, Myself, Senses, flat};
use crate::portable::Portable;

/// Metres ahead at which the ground is checked.
const LOOK_AHEAD: f32 = 0.6;
/// Metres off the navigation mesh that are still on it.
const SLACK: f32 = 0.1;
/// Seconds by which an intent may outlast a thought's interval.
const LAG: f32 = 0.03;
/// The least share of its speed at which a body still walks toward an edge.
const CREEP: f32 = 0.08;

/// Away from friends who are too near, by up to 1.
pub fn separation(me: &Combatant, target: Option<&Combatant>, space: f32, senses: &impl Senses) -> Vec3 {
    let mut push = Vec3::ZERO;
    let friendly = |team| team == me.team || !senses.is_hostile(team);
    senses.targets().each_near(me.position, me.radius * 2.0 + space + 0.5, friendly, |other| {
        let away = flat(me.position - other.position);
        let gap = away.length() - me.radius - other.radius;
        if space > 0.0 && gap < space && other.id != me.id && target.is_none_or(|target| target.id != other.id) {
            push += away.normalize_or_zero() * (1.0 - gap / space).min(1.0);
        }
    });
    push.clamp_length_max(1.0)
}

/// Along `direction`, and round whoever is in the way rather than back from them.
pub fn weave(direction: Vec3, push: Vec3, side: f32) -> Vec3 {
    let across = direction.cross(Vec3::Y);
    let (sideways, blocked) = (push.dot(across), (-push.dot(direction)).max(0.0));
    let side = if sideways.abs() > 0.02 { sideways.signum() } else { side };
    (direction + across * (sideways + side * blocked) * 0.8).normalize_or_zero()
}

/// Round a target that is at `offset`, keeping `distance` from it. The sign of `speed` says which way.
pub fn orbit(offset: Vec3, distance: f32, speed: f32) -> Vec3 {
    let toward = offset.normalize_or(Vec3::X);
    toward * (offset.length() - distance).clamp(-1.0, 0.5) + toward.cross(Vec3::Y) * speed
}

/// What is left of `intent` along the edge of the navigation mesh, if it would cross that.
fn along_edge(from: Vec3, intent: Vec3, senses: &impl Senses) -> Option<Vec3> {
    let ahead = from + intent.try_normalize()? * LOOK_AHEAD;
    let nearest = senses.footing(ahead)?;
    // One who is far from the mesh is not bound by it.
    let crosses = (SLACK..LOOK_AHEAD * 2.5).contains(&flat(nearest - ahead).length());
    crosses.then(|| (flat(nearest - from) / LOOK_AHEAD).clamp_length_max(1.0) * intent.length())
}

/// Whether the body has run into something that takes most of its speed along `walk`.
pub fn is_stalled(walk: Vec3, me: &Myself) -> bool {
    me.legs.wall.is_some_and(|wall| wall.dot(walk) < 0.0)
        && me.legs.velocity.dot(walk) < 0.35 * me.legs.speed * walk.length_squared()
}

/// As much of `walk` as lets the body stop short of a drop to below `lowest`. `None` if that is nothing.
pub fn safe_walk(walk: Vec3, lowest: f32, scout: &Scout, now: &Moment<impl Senses>) -> Option<Vec3> {
    let (legs, margin) = (now.me.legs, scout.body.margin());
    let Some(direction) = walk.try_normalize() else { return Some(walk) };
    let (time, braking) = (now.tuning.think_interval + legs.lag + LAG, legs.braking.max(1.0));
    let speed = legs.speed * walk.length();
    let needed = speed * time + speed * speed / (2.0 * braking) + margin;
    let Some(room) = scout.drop_within(now.me.combatant.position, direction * needed, lowest) else {
        return Some(walk);
    };
    let safe = braking * ((time * time + 2.0 * (room - margin).max(0.0) / braking).sqrt() - time);
    (safe > legs.speed * CREEP).then(|| walk.clamp_length_max(safe / legs.speed))
}

/// `walk`, turned along any edge or wall that it meets. `side` is the way to turn at one that is dead ahead.
pub fn skirt(walk: Vec3, side: f32, now: &Moment<impl Senses>) -> Vec3 {
    if walk.length() < 0.01 {
        return walk;
    }
    let walk = along_edge(now.me.combatant.position, walk, now.senses).unwrap_or(walk);
    let Some(scout) = now.scout(None) else { return walk };
    let along_wall = now.me.legs.wall.filter(|_| is_stalled(walk, now.me)).map(|wall| {
        let along = wall.cross(Vec3::Y).normalize_or_zero();
        along * walk.length() * (along.dot(now.me.legs.velocity + walk) + side * 0.01).signum()
    });
    let walk = along_wall.unwrap_or(walk);
    let turned = |turn: f32| safe_walk(walk.rotate_y(turn * side) * turn.cosine(), f32::INFINITY, &scout, now);
    [0.0, 0.7, -0.7, 1.3, -1.3].into_iter().find_map(turned).unwrap_or_default()
}

/// The direction nearest to `way` in which a dodge ends on the ground.
pub fn safe_dodge(way: Vec3, now: &Moment<impl Senses>) -> Option<Vec3> {
    let Some(scout) = now.scout(None) else { return Some(way) };
    let length = now.senses.dodge_distance() + scout.body.margin();
    let is_safe = |way: &Vec3| scout.drop_within(now.me.combatant.position, *way * length, f32::INFINITY).is_none();
    let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0].map(|eighths: f32| eighths * std::f32::consts::FRAC_PI_4);
    // Toward the attacker, whom it faces, the dodge would only run into the blow.
    turns
        .into_iter()
        .map(|turn| way.rotate_y(turn))
        .filter(|it| *it == way || it.dot(now.me.facing) < 0.5)
        .find(is_safe)
}
