//! Being carried: by a floor, by a belt, and in the air by what is kept of their velocity.

use glam::Vec3;

use super::{LIMIT, Motor, REST, shared_part};
use crate::movement::platform::Carry;
use crate::movement::slide::{Slide, deflect};
use crate::movement::{Neighbours, Platform, Rules, Scenery, bounded, flat};

impl Motor {
    /// Finds the ground after a teleport, and catches up with a platform. Calling it again does nothing more.
    /// `delta` is 0 between steps.
    pub fn stand(&mut self, scenery: &mut dyn Scenery, rules: &Rules, frozen: bool, delta: f32) {
        let ride = self.follow_floor(scenery, delta);
        if !self.placed && !frozen {
            self.find_ground(scenery, rules);
        } else if let Some(platform) = self.platform.filter(|_| ride != Carry::default()) {
            self.ride(scenery, platform, ride);
        } else if let Some(left) = self.left {
            self.keep_pace(scenery, left, ride.metres, delta);
        }
    }

    /// The step of a fighter that does not move itself. A belt carries it, and it gives way to what has `moved_near`.
    pub fn submit(&mut self, scenery: &mut dyn Scenery, rules: &Rules, moved_near: bool, delta: f32) {
        let (from, own, last_motion) = (self.position, self.tally.moved, self.last_motion);
        if self.belt() != Vec3::ZERO {
            self.slide(scenery, rules, &Neighbours::default(), bounded(self.belt() * delta, LIMIT));
        } else if moved_near && self.placed {
            let way_out = self.caught_up(scenery).cast(from, Vec3::ZERO).travel;
            if way_out.length() > 2.0 * rules.margin {
                (self.position, self.rest) = (from + way_out, 0.0);
            }
        }
        (self.tally.moved, self.last_motion) = (own, last_motion);
        self.tally.carried += self.position - from;
    }

    pub(super) fn belt(&self) -> Vec3 {
        self.platform.map_or(Vec3::ZERO, |platform| flat(platform.belt))
    }

    fn find_ground(&mut self, scenery: &mut dyn Scenery, rules: &Rules) {
        let mut lagging = self.caught_up(scenery);
        let mut slide = Slide::new(&mut lagging, rules, &[], self.position, None);
        if self.velocity.y <= 0.0 {
            slide.snap(rules.snap_length);
        }
        (self.position, self.touching) = (slide.position, slide.touching);
        (self.placed, self.rest, self.since_floor) = (true, 0.0, None);
        self.board(scenery);
        if let Some(platform) = self.platform {
            self.expect_arrival(scenery, &platform);
        }
    }

    fn ride(&mut self, scenery: &mut dyn Scenery, platform: Platform, ride: Carry) {
        let mut rest = bounded(ride.metres, LIMIT);
        self.rest = self.rest.min(REST / 2.0);
        for _ in 0..2 {
            let cast = self.caught_up(scenery).cast_without(platform.body, self.position, rest);
            // A wall that rides along has already moved into it, and must not push it as well.
            let pushed_on = !cast.is_blocked() && (cast.travel - rest).dot(rest) > 0.0;
            self.carry(if pushed_on { rest } else { cast.travel });
            if pushed_on {
                self.wake();
            }
            if !cast.is_blocked() {
                break;
            }
            rest = cast.contacts().fold(rest * (1.0 - cast.fraction), |rest, contact| deflect(rest, contact.normal));
        }
        self.raise_ground(ride.metres.y);
        self.facing.carry(ride.angle);
    }

    /// While the floor that it left goes on as it did, the fighter first moves along with that. The rest of its
    /// flight then meets the floor, and the walls that ride on it, at their speed relative to it.
    fn keep_pace(&mut self, scenery: &mut dyn Scenery, left: Platform, metres: Vec3, delta: f32) {
        let drifted = self.drift * delta;
        if metres.distance(drifted) < drifted.length() / 2.0
            && !self.caught_up(scenery).cast_without(left.body, self.position, metres).is_blocked()
        {
            self.carry(metres);
            self.raise_ground(metres.y);
            self.tally.borne += metres;
        }
    }

    fn carry(&mut self, metres: Vec3) {
        self.position += metres;
        self.tally.carried += metres;
    }

    pub(super) fn raise_ground(&mut self, metres: f32) {
        if let Some(floor) = &mut self.touching.floor {
            floor.raise(metres);
        }
        self.footing = self.footing.map(|height| height + metres);
    }

    /// After a landing, it skids on with only as much of its drift as the new floor does not share.
    pub(super) fn settle_drift(&mut self, delta: f32) {
        if self.is_on_floor() && self.drift != Vec3::ZERO {
            let drift = flat(std::mem::take(&mut self.drift));
            let floor = self.platform.map_or(Vec3::ZERO, |platform| platform.velocity_in(delta));
            self.velocity += drift - shared_part(drift, floor);
        }
    }

    pub(super) fn board(&mut self, scenery: &mut dyn Scenery) {
        let Some(body) = self.touching.floor.map(|floor| floor.body) else {
            self.left = self.platform.take().or(self.left);
            return;
        };
        self.platform = self.platform.or(self.left.take()).filter(|platform| platform.body == body);
        if self.platform.is_none() {
            let support = self.caught_up(scenery).support(body, self.position);
            self.platform = support.map(|support| Platform::board(body, support));
            self.review_shift(scenery);
        }
    }
}
