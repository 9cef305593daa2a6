//! Finding something to stand on: below, on an edge, or on top of a step.

use glam::Vec3;

use super::{Ground, LEAN, Slide, most_opposed};
use crate::movement::{Cast, Scenery, SceneryContact, flat};
use crate::portable::Portable;

/// Metres by which a step may exceed the limit, for the engines' imprecision.
const STEP_TOLERANCE: f32 = 0.01;
/// Metres past an edge at which the ground on top of it is sought, and the least that a step goes on to it.
const TOEHOLD: f32 = 0.02;
/// The most metres that one step goes forward, so that it lands on the nearest tread.
const TREAD: f32 = 0.1;

impl<S: Scenery> Slide<'_, S> {
    /// Moves down on to ground within `reach`. With none there it stays, in the air.
    pub fn snap(&mut self, reach: f32) {
        self.sink(reach + 4.0 * self.rules.margin);
    }

    fn sink(&mut self, metres: f32) {
        let found = self.seek_ground(self.position, metres);
        self.touching.floor = found.map(|(_, ground)| ground);
        if let Some((position, _)) = found
            && position.distance(self.position) > 2.0 * self.rules.margin
        {
            self.position = position;
        }
    }

    /// Follows the ground down after a walk. Both engines can miss in a long cast that grazes an edge, so on an edge a
    /// short one comes first, and a miss is tried again from just past it.
    pub(super) fn keep_to_ground(&mut self, walked: Vec3) {
        // A cast that nothing stops costs half as much, and mostly finds the floor of a body that stands still.
        if walked == Vec3::ZERO && self.touching.floor.is_some_and(|floor| floor.slope == floor.normal) {
            self.sink(LEAN * self.rules.margin);
            if self.touching.floor.is_some() {
                return;
            }
        }
        if self.rules.snap_length <= 0.0 {
            return self.snap(0.0);
        }
        if self.touching.floor.is_some_and(|floor| floor.slope != floor.normal) {
            self.snap(TOEHOLD);
            if self.touching.floor.is_some() {
                return;
            }
        }
        let slope = walked.length() * self.rules.floor_max_angle.min(1.1).tangent();
        let reach = self.rules.snap_length.max(self.rules.step_offset + STEP_TOLERANCE) + slope.min(1.0);
        self.snap(reach);
        if let Some(direction) = walked.try_normalize().filter(|_| self.touching.floor.is_none()) {
            let nudge = direction * TOEHOLD * self.room(direction * TOEHOLD).0;
            let past = self.position + self.scenery.cast(self.position, nudge).travel;
            if let Some((position, ground)) = self.seek_ground(past, reach) {
                (self.position, self.touching.floor) = (position, Some(ground));
            }
        }
    }

    /// The way off an edge that holds the body by its rim alone, over a drop. A stair or a crack is no drop.
    pub fn way_off_rim(&mut self) -> Option<Vec3> {
        let rim = self.touching.floor.filter(|floor| floor.slope.y < self.floor_y)?;
        let out = flat(rim.slope).try_normalize()?;
        let clear = self.rules.radius * (1.0 - flat(rim.slope).length()) + TOEHOLD;
        let cast = self.scenery.cast(self.position, out * clear);
        let reach = self.rules.snap_length.max(self.rules.step_offset) + STEP_TOLERANCE;
        (!cast.is_blocked() && self.seek_ground(self.position + cast.travel, reach).is_none()).then_some(out)
    }

    /// Tries to get on top of an obstacle: up, forward and down. Returns the metres that it went forward.
    pub(super) fn step_up(&mut self, obstacle: SceneryContact, rest: Vec3) -> Option<f32> {
        let top = self.base + self.rules.step_offset + STEP_TOLERANCE;
        let inward = -flat(obstacle.normal).try_normalize()?;
        let head_on = rest.try_normalize()?.dot(inward);
        if self.rules.step_offset <= 0.0 || obstacle.point.y > top || obstacle.normal.y < -0.1 || head_on < 0.1 {
            return None;
        }
        let feet = self.position.y + self.rules.sole;
        let lift = self.scenery.cast(self.position, Vec3::Y * (top - feet).max(0.0)).travel;
        for toehold in [TOEHOLD, 3.0 * TOEHOLD] {
            let mut forward = rest.clamp_length_max(TREAD);
            forward += inward * (toehold - forward.dot(inward)).max(0.0);
            let ahead = self.scenery.cast(self.position + lift, forward * self.room(forward).0).travel;
            if ahead.dot(inward) < toehold / 2.0 {
                return None;
            }
            let (position, ground) = self.seek_ground(self.position + lift + ahead, lift.y + STEP_TOLERANCE)?;
            if ground.height > top.min(feet + lift.y + STEP_TOLERANCE) {
                return None;
            }
            // Godot Physics can let a cylinder down through an edge that it only just overlaps.
            if ground.height > obstacle.point.y - 2.0 * TOEHOLD {
                (self.position, self.base, self.touching.floor) = (position, ground.height, Some(ground));
                return Some(flat(ahead).length());
            }
        }
        None
    }

    /// Where the body would stand if it were let down from `from`, slipping past what gives no footing.
    fn seek_ground(&mut self, from: Vec3, reach: f32) -> Option<(Vec3, Ground)> {
        let mut position = from;
        let mut slip = None;
        for _ in 0..4 {
            let motion = slip.unwrap_or(Vec3::NEG_Y * (position.y - (from.y - reach)).max(0.0));
            let cast = self.scenery.cast(position, motion);
            position += cast.travel;
            if let Some(ground) = self.footing(&cast, from, position) {
                // Leaving the safe margin along a slope's normal would creep downhill.
                let creep = flat(position - from);
                return Some((if creep.length() < self.rules.margin { position - creep } else { position }, ground));
            }
            if slip.take().is_none() {
                let obstacle = most_opposed(cast.contacts(), motion).filter(|_| cast.is_blocked())?;
                let along = (motion * (1.0 - cast.fraction)).reject_from_normalized(obstacle.normal);
                let limit = TOEHOLD / flat(along.normalize_or_zero()).length().max(0.01);
                slip = Some(along.clamp_length_max(limit) + flat(obstacle.normal) * self.rules.margin);
            }
        }
        None
    }

    fn footing(&mut self, cast: &Cast, from: Vec3, position: Vec3) -> Option<Ground> {
        // An edge that it merely leans on is an obstacle. It has to come down on a higher one to stand on it.
        let came_down = from.y - position.y > 2.0 * self.rules.margin;
        let within_step = position.y + self.rules.sole + self.rules.step_offset;
        let top = STEP_TOLERANCE + if came_down { within_step } else { within_step.min(self.base) };
        let floor = self.floor_in(cast, Vec3::NEG_Y).or_else(|| self.wedge(cast));
        floor.or_else(|| cast.contacts().find_map(|contact| self.ledge(contact, top)))
    }

    /// The edge of a floor holds a round body up, as long as it is no higher than `top`.
    fn ledge(&mut self, contact: SceneryContact, top: f32) -> Option<Ground> {
        if contact.normal.y < 0.02 || contact.point.y > top {
            return None;
        }
        let inside = contact.point - flat(contact.normal).normalize_or_zero() * TOEHOLD;
        let surface = self.scenery.ray(inside + Vec3::Y * 3.0 * TOEHOLD, inside - Vec3::Y * TOEHOLD)?;
        self.is_floor(&surface).then_some(Ground { slope: contact.normal, body: contact.body, ..surface.into() })
    }

    /// The edge that it stood on, if it is still there.
    pub(super) fn same_ledge(&self, cast: &Cast, ground: Ground) -> Option<Ground> {
        let within_step = ground.height <= self.position.y + self.rules.sole + self.rules.step_offset + STEP_TOLERANCE;
        let same = |contact: &SceneryContact| {
            contact.normal.y > 0.02
                && contact.normal.dot(ground.slope) > 0.99
                && (contact.point.y - ground.height).abs() < STEP_TOLERANCE
        };
        let contact = cast.contacts().find(same).filter(|_| within_step && ground.slope != ground.normal)?;
        Some(Ground { slope: contact.normal, ..ground })
    }

    /// Steep slopes that face each other hold a body up between them.
    pub(super) fn wedge(&self, cast: &Cast) -> Option<Ground> {
        let mut normals = cast.contacts().map(|contact| contact.normal).chain(self.planes());
        let contact = cast.contacts().find(|contact| contact.normal.y > 0.02)?;
        let holds = |other: Vec3| {
            let between = flat(other).normalize_or_zero().dot(flat(contact.normal).normalize_or_zero()) < -0.5;
            between && other.y > -0.02 && other.cross(contact.normal).normalize_or_zero().y.abs() < 0.7
        };
        normals.any(holds).then(|| SceneryContact { normal: Vec3::Y, ..contact }.into())
    }
}
