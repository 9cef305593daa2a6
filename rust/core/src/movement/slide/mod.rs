//! Collide and slide: along the ground, up steps, down stairs and through the air.

mod ground;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::crowd::Post;
use super::{Cast, OnLeave, Scenery, SceneryContact, flat};
use crate::id::Id;
use crate::portable::Portable;

const MAX_SLIDES: usize = 8;
/// Metres too few to move by.
const TINY: f32 = 1e-6;
/// The share of the safe margin by which a walk leans into the ground, so that one cast also confirms the floor.
const LEAN: f32 = 0.2;

/// What counts as ground for one body. Metres and radians; none is negative but `sole`.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub floor_max_angle: f32,
    /// 0 turns snapping off.
    pub snap_length: f32,
    pub step_offset: f32,
    pub margin: f32,
    /// The height of the body's lowest point above its origin.
    pub sole: f32,
    /// Half of the body's width.
    pub radius: f32,
    pub on_leave: OnLeave,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// Of the floor itself.
    pub normal: Vec3,
    /// Of the contact. It is steeper than the floor's where a round body stands on an edge.
    pub(super) slope: Vec3,
    pub(super) height: f32,
    pub body: Id,
}

impl Ground {
    /// One of which nothing more is known.
    pub(super) fn level() -> Self {
        Self { normal: Vec3::Y, slope: Vec3::Y, height: 0.0, body: Id::default() }
    }

    pub(super) fn raise(&mut self, metres: f32) {
        self.height += metres;
    }
}

impl From<SceneryContact> for Ground {
    fn from(contact: SceneryContact) -> Self {
        Self { normal: contact.normal, slope: contact.normal, height: contact.point.y, body: contact.body }
    }
}

/// What a move ended against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Touching {
    pub floor: Option<Ground>,
    /// Its normal.
    pub wall: Option<Vec3>,
    pub ceiling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    Scenery(Id),
    Fighter(Id),
}

/// A wall, a ceiling or a fighter that turned a move aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bump {
    pub obstacle: Obstacle,
    pub normal: Vec3,
    /// The leg of the move that met it, and where that left the body.
    pub from: Vec3,
    pub motion: Vec3,
    pub stop: Vec3,
    /// The normal that the move was turned by. On the ground it is level.
    pub(super) plane: Vec3,
}

/// One move in progress.
pub(super) struct Slide<'a, S> {
    scenery: &'a mut S,
    rules: &'a Rules,
    posts: &'a [Post],
    /// The least upward part of a floor's normal.
    floor_y: f32,
    start: Vec3,
    /// The height that steps are measured from.
    base: f32,
    pub position: Vec3,
    pub touching: Touching,
    pub bumps: Vec<Bump>,
}

/// Takes from `motion` what goes into a surface. A slope too steep to stand on gives no lift.
pub(super) fn deflect(motion: Vec3, normal: Vec3) -> Vec3 {
    let clip = |motion: Vec3, normal: Vec3| motion - normal * motion.dot(normal).min(0.0);
    let lifts = normal.y > 0.0 && motion.dot(normal) < 0.0;
    clip(if lifts { clip(motion, flat(normal).normalize_or_zero()) } else { motion }, normal)
}

fn blocking(contact: SceneryContact) -> (Vec3, Obstacle) {
    (contact.normal, Obstacle::Scenery(contact.body))
}

fn most_opposed(contacts: impl Iterator<Item = SceneryContact>, motion: Vec3) -> Option<SceneryContact> {
    contacts.min_by(|a, b| a.normal.dot(motion).total_cmp(&b.normal.dot(motion)))
}

impl Rules {
    /// The least upward part of a floor's normal.
    pub(super) fn floor_y(&self) -> f32 {
        (self.floor_max_angle + 0.01).cosine().max(0.02)
    }
}

impl<'a, S: Scenery> Slide<'a, S> {
    pub fn new(scenery: &'a mut S, rules: &'a Rules, posts: &'a [Post], from: Vec3, floor: Option<Ground>) -> Self {
        let feet = from.y + rules.sole;
        Self {
            scenery,
            rules,
            posts,
            floor_y: rules.floor_y(),
            start: from,
            base: floor.map_or(feet, |floor| floor.height.max(feet)),
            position: from,
            touching: Touching { floor, ..Touching::default() },
            bumps: Vec::new(),
        }
    }

    pub fn go(&mut self, motion: Vec3) {
        if self.touching.floor.is_none() || motion.y > TINY {
            return self.fly(motion);
        }
        self.walk(flat(motion));
        if self.touching.floor.is_none() && motion.y < 0.0 {
            self.fly(Vec3::Y * motion.y);
        }
    }

    /// Steps out of an overlap with other fighters, which only scenery can hinder.
    pub fn part(&mut self, push: Vec3) {
        let posts = std::mem::take(&mut self.posts);
        self.go(push);
        self.posts = posts;
        self.bumps.clear();
    }

    fn is_floor(&self, contact: &SceneryContact) -> bool {
        contact.normal.y >= self.floor_y
    }

    fn floor_in(&self, cast: &Cast, motion: Vec3) -> Option<Ground> {
        most_opposed(cast.contacts().filter(|contact| self.is_floor(contact)), motion).map(Ground::from)
    }

    fn obstacle_in(&self, cast: &Cast, motion: Vec3) -> Option<SceneryContact> {
        let opposes = |contact: &SceneryContact| contact.normal.dot(motion) < -1e-3 * motion.length();
        most_opposed(cast.contacts().filter(|contact| !self.is_floor(contact)).filter(opposes), motion)
    }

    /// The share of `motion` that other fighters leave free, and the first one met with its normal.
    fn room(&self, motion: Vec3) -> (f32, Option<(Vec3, Obstacle)>) {
        let hit =
            |post: &Post| post.hit(self.position - self.start, motion).map(|(share, normal)| (share, normal, post.id));
        let hits = self.posts.iter().filter_map(hit);
        // Ties go to the one most squarely in the way, so that the order of the list does not matter.
        let first = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.dot(motion).total_cmp(&b.1.dot(motion))));
        first.map_or((1.0, None), |(share, normal, id)| (share, Some((normal, Obstacle::Fighter(id)))))
    }

    fn planes(&self) -> impl Iterator<Item = Vec3> {
        self.bumps.iter().map(|bump| bump.plane)
    }

    /// What is left of `motion` along a surface and those met before it.
    fn turn_aside(&mut self, motion: Vec3, bump: Bump) -> Vec3 {
        if bump.normal.y <= -self.floor_y {
            self.touching.ceiling = true;
        } else {
            self.touching.wall = Some(bump.normal);
        }
        let normal = bump.plane;
        let enters = |motion: Vec3, plane: Vec3| plane.dot(normal) < 0.999 && motion.dot(plane) < -TINY;
        let mut rest = deflect(motion, normal);
        if let Some(other) = self.planes().find(|plane| enters(rest, *plane)) {
            let crease = other.cross(normal).normalize_or_zero();
            rest = crease * crease.dot(motion);
            if rest.y > motion.y.max(0.0) + TINY || self.planes().any(|plane| enters(rest, plane)) {
                rest = Vec3::ZERO;
            }
        }
        self.bumps.push(bump);
        rest
    }

    fn walk(&mut self, motion: Vec3) {
        let mut rest = motion;
        let mut sure_of_floor = motion.length() > TINY;
        for _ in 0..MAX_SLIDES {
            let Some(ground) = self.touching.floor.filter(|_| rest.length() > TINY) else { break };
            let (from, leg) = (self.position, rest);
            let (share, mut blocker) = self.room(rest);
            if rest.length() * share > 10.0 * TINY || blocker.is_none() {
                let along = self.along(ground, rest * share);
                let cast = self.scenery.cast(self.position, along - ground.slope * LEAN * self.rules.margin);
                self.position += cast.travel;
                let obstacle = self.obstacle_in(&cast, along);
                // A move shorter than the safe margin is never blocked: it is undone by leaving the margin.
                let progress = cast.travel.dot(flat(along)) / flat(along).length_squared();
                let held_back = !cast.is_blocked() && obstacle.is_some() && progress < 0.5;
                rest *= 1.0 - share * if held_back { progress.max(0.0) } else { cast.fraction };
                let floor = self.floor_in(&cast, along).or_else(|| self.same_ledge(&cast, ground));
                sure_of_floor = floor.is_some();
                self.touching.floor = floor.or(Some(ground));
                if cast.is_blocked() || held_back {
                    // Jolt's rounded edges can refuse a move along the very floor that they report.
                    let snag = cast
                        .contacts()
                        .find(|contact| cast.fraction == 0.0 && contact.normal.dot(ground.slope) > 0.999);
                    let step = obstacle
                        .or(snag.map(|contact| SceneryContact { normal: -rest.normalize_or_zero(), ..contact }));
                    if let Some(gained) = step.and_then(|step| self.step_up(step, rest)) {
                        rest *= (1.0 - gained / rest.length()).max(0.0);
                        sure_of_floor = true;
                        continue;
                    }
                    blocker = obstacle.map(blocking);
                }
            }
            if let Some((normal, obstacle)) = blocker {
                let wall = flat(normal).try_normalize().filter(|wall| wall.dot(rest) < 0.0 && normal.y > -0.99);
                let plane = wall.unwrap_or(-rest.normalize_or_zero());
                rest = self.turn_aside(rest, Bump { obstacle, normal, from, motion: leg, stop: self.position, plane });
                if rest.dot(motion) <= 0.0 || rest.length() < 1e-3 * motion.length() {
                    break;
                }
            }
        }
        if !sure_of_floor {
            self.keep_to_ground(motion);
        }
    }

    /// Tilts a horizontal motion to follow the ground, keeping its horizontal length.
    fn along(&self, ground: Ground, motion: Vec3) -> Vec3 {
        let rise = -ground.slope.dot(motion) / ground.slope.y;
        if ground.slope.y >= self.floor_y {
            return motion.with_y(rise);
        }
        let to_top = ground.height - (self.position.y + self.rules.sole) + self.rules.margin;
        motion.with_y(rise.min(to_top).max(0.0))
    }

    pub fn fly(&mut self, motion: Vec3) {
        self.touching.floor = None;
        let mut rest = motion;
        for _ in 0..MAX_SLIDES {
            let (share, mut blocker) = self.room(rest);
            let from = self.position;
            let cast = self.scenery.cast(from, rest * share);
            self.position += cast.travel;
            let heading = rest;
            rest *= 1.0 - share * cast.fraction;
            let floor = self.floor_in(&cast, heading);
            if let Some(ground) = floor.or_else(|| self.wedge(&cast)).filter(|_| motion.y <= 0.0) {
                self.base = ground.height;
                self.touching.floor = Some(ground);
                if flat(rest).length() > TINY {
                    self.walk(flat(rest));
                }
                return;
            }
            if cast.is_blocked() {
                blocker = self.obstacle_in(&cast, heading).map(blocking);
            }
            match (blocker, floor) {
                (Some((normal, obstacle)), _) => {
                    let bump = Bump { obstacle, normal, from, motion: heading, stop: self.position, plane: normal };
                    rest = self.turn_aside(rest, bump);
                }
                (None, Some(ground)) if cast.is_blocked() => rest = rest.reject_from_normalized(ground.slope),
                _ => {}
            }
            if rest.length() <= TINY {
                break;
            }
        }
    }
}
