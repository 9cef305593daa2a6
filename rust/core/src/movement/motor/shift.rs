//! Tells a teleport from a shift of the level. In a shift the floor goes with the fighter, as it also does when the
//! fighter is the child of a platform. The engine may learn of the floor's part a step or two later.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Motor;
use crate::movement::platform::Carry;
use crate::movement::{Platform, Scenery};

/// Radians within which a turn from outside is the floor's.
const SAME_TURN: f32 = 2e-4;
/// Metres by which a floor that was not followed must be off its pace, to have gone on meanwhile.
const CATCHING_UP: f32 = 0.1;

/// A move from outside that the floor has yet to make in the engine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shift {
    metres: Vec3,
    /// Steps after which it counts as a teleport.
    patience: u8,
    /// While nothing shows yet that the floor will follow: the ride that has been put off.
    put_off: Option<Vec3>,
}

impl Shift {
    fn seen(metres: Vec3) -> Self {
        Self { metres, patience: 2, put_off: None }
    }

    fn suspected(metres: Vec3) -> Self {
        Self { metres, patience: 1, put_off: Some(Vec3::ZERO) }
    }

    pub fn end_step(&mut self) {
        self.patience = self.patience.saturating_sub(1);
    }
}

/// Whether `part` is in a floor's `motion`, which may also hold its `usual` travel in a step.
fn includes(motion: Vec3, part: Vec3, usual: Vec3) -> bool {
    let unexplained = |motion: Vec3| motion.length().min(motion.distance(usual));
    unexplained(motion - part) < (unexplained(motion) + 0.1 * part.length()).min(0.5 * part.length())
}

impl Motor {
    /// How far the engine's scenery is behind the fighter.
    pub(super) fn lag(&self) -> Vec3 {
        self.shift.map_or(Vec3::ZERO, |shift| shift.metres - shift.put_off.unwrap_or_default())
    }

    /// Looks at the floor that it is on, or last was. Returns the ride that this owes it.
    pub(super) fn follow_floor(&mut self, scenery: &mut dyn Scenery, delta: f32) -> Carry {
        let (outside, in_step) = (std::mem::take(&mut self.outside), std::mem::replace(&mut self.in_step, true));
        let displaced = outside.metres != Vec3::ZERO || self.shift.is_some();
        let spot = self.position - outside.metres - self.lag();
        let floor = self.platform.or(self.left);
        let Some((mut floor, support)) = floor.and_then(|floor| Some((floor, scenery.support(floor.body, spot)?)))
        else {
            if self.platform.take().is_some() {
                self.wake();
            }
            self.left = None;
            if displaced {
                self.uproot();
            }
            return Carry::default();
        };
        let mut ride = Carry::between(floor.frame, support.frame, spot);
        let mut owed = Vec3::ZERO;
        if ride.angle != 0.0 {
            ride.angle -= std::mem::take(&mut floor.turned_ahead);
        }
        if displaced || outside.angle != 0.0 {
            let placement = scenery.placement(floor.body);
            let ahead =
                placement.map(|it| Carry::between(support.frame, it.frame, spot + ride.metres)).unwrap_or_default();
            if outside.angle != 0.0 && (ride.angle + ahead.angle - outside.angle).abs() < SAME_TURN {
                (ride.angle, floor.turned_ahead) = (0.0, ahead.angle);
            }
            if displaced {
                let usual = (floor.velocity - floor.belt) * delta;
                let delayed = placement.is_some_and(|placement| placement.delayed);
                let Some(split) = self.split(outside.metres, ride.metres, ahead.metres, usual, delayed) else {
                    self.uproot();
                    // A level that has shifted in the same tick is not yet where the fighter was put.
                    if !floor.moving && !delayed && ahead.metres.length() > self.precision() {
                        self.shift = Some(Shift::seen(ahead.metres));
                    }
                    return Carry::default();
                };
                (ride.metres, owed) = split;
                self.raise_ground(outside.metres.y);
            }
        }
        // Catching up with the floor tells nothing of its speed.
        let usual = Carry { metres: (floor.velocity - floor.belt) * delta, angle: floor.spin * delta };
        let catches_up = !in_step && ride.metres.distance(usual.metres) > usual.metres.length() + CATCHING_UP;
        floor.follow(support, if catches_up { usual } else { ride });
        *if self.platform.is_some() { &mut self.platform } else { &mut self.left } = Some(floor);
        Carry { metres: ride.metres + owed, ..ride }
    }

    /// Takes the moves from `outside` out of what the floor has `moved` in the engine, and is `ahead` by in the scene.
    /// Returns the floor's own travel, and a correction for a ride that is put off. None for a teleport.
    fn split(&mut self, outside: Vec3, moved: Vec3, ahead: Vec3, usual: Vec3, delayed: bool) -> Option<(Vec3, Vec3)> {
        let waiting = self.shift.take();
        let all = outside + waiting.map_or(Vec3::ZERO, |shift| shift.metres);
        let put_off = waiting.and_then(|shift| shift.put_off).unwrap_or_default();
        let precision = self.precision() + 1e-6 * all.length();
        let beyond_rounding = |metres: Vec3| if metres.length() > precision { metres } else { Vec3::ZERO };
        let overdue = waiting.is_some_and(|shift| shift.patience == 0) && outside == Vec3::ZERO;
        if includes(moved, all, usual) && (moved + ahead).distance(all) >= moved.distance(all) - precision {
            return Some((beyond_rounding(moved - all), put_off));
        }
        if !overdue && (moved + ahead).distance(all) <= precision + 0.05 * all.length().min(ahead.length()) {
            let patience = waiting.filter(|_| outside == Vec3::ZERO).map_or(2, |shift| shift.patience);
            self.shift = Some(Shift { patience, ..Shift::seen(ahead) });
            return Some((beyond_rounding(moved + ahead - all), put_off));
        }
        if includes(moved, all, usual) {
            return Some((beyond_rounding(moved - all), put_off));
        }
        let mut shift = match waiting {
            Some(shift) if outside == Vec3::ZERO && !overdue => shift,
            None if includes(ahead, outside, usual) => Shift::seen(outside),
            None if delayed => Shift::suspected(outside),
            _ => return None,
        };
        shift.put_off = shift.put_off.map(|so_far| so_far + moved);
        self.shift = Some(shift);
        Some((moved, if shift.put_off.is_some() { -moved } else { Vec3::ZERO }))
    }

    fn uproot(&mut self) {
        (self.placed, self.tally.teleported) = (false, true);
        (self.platform, self.left, self.shift, self.footing, self.drift) = (None, None, None, None, Vec3::ZERO);
    }

    /// It was put on a floor as the scene has it, so the engine's catching up with that is no ride.
    pub(super) fn expect_arrival(&mut self, scenery: &mut dyn Scenery, floor: &Platform) {
        let ahead = self.lead_of(scenery, floor).filter(|ahead| ahead.length() > self.precision());
        self.shift = ahead.map(Shift::seen);
    }

    /// A floor that it steps on to in the middle of a shift may have arrived already, or be no part of it.
    pub(super) fn review_shift(&mut self, scenery: &mut dyn Scenery) {
        if let Some((shift, floor)) = self.shift.zip(self.platform)
            && self.lead_of(scenery, &floor).is_some_and(|ahead| ahead.length() < ahead.distance(shift.metres))
        {
            self.shift = None;
        }
    }

    fn lead_of(&self, scenery: &mut dyn Scenery, floor: &Platform) -> Option<Vec3> {
        let placement = scenery.placement(floor.body).filter(|placement| !placement.delayed)?;
        Some(Carry::between(floor.frame, placement.frame, self.position - self.lag()).metres)
    }
}
