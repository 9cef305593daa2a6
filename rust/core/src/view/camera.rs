//! Where the camera goes: it trails the fighter, and keeps on the fighter's side of every wall.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Angles, ease};
use crate::portable::Portable;

/// A fighter that moves this far at once has teleported.
const TELEPORT: f32 = 5.0;
/// The farthest that the camera trails, so that a fall stays on the screen.
const MAX_LAG: f32 = 1.2;
/// With less room than this behind the fighter, the camera rises, by up to `RISE`, to see over its head.
const CRAMPED: f32 = 1.8;
const RISE: f32 = 0.55;
/// Kept between the pivot and a wall, so that the next cast does not start inside it.
const SKIN: f32 = 0.03;
/// As shares of its height: the most that an eye trails up and down, and leans aside, and the lowest that it sinks.
const EYE_LAG: f32 = 0.2;
const LEAN: f32 = 0.12;
const FALLEN: f32 = 0.2;

/// How a fighter holds the head that a first-person camera is in.
#[derive(Clone, Copy, Debug)]
pub enum Stance {
    Upright,
    Airborne,
    /// A performance has moved its shoulders by so many metres.
    Stooped(Vec3),
    Fallen,
}

/// Lengths are metres, and rates are per second. A rate of 0 means at once.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub height: f32,
    pub shoulder: f32,
    pub distance: f32,
    pub follow_rate: f32,
    pub climb_rate: f32,
    /// How quickly the camera goes back once a wall is out of the way.
    pub return_rate: f32,
    /// It tilts down to see over a wall before it moves in.
    pub top_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub eye: Vec3,
    pub view: Angles,
    /// It does not follow on from the last shot.
    pub cut: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Boom {
    fighter: Option<Vec3>,
    lag: Vec3,
    /// Metres that the fighter has been moved by along with its surroundings, and is yet to be drawn moving by.
    shifted: Vec3,
    /// How far walls have pushed the camera in, up, and round toward the vertical.
    pushed_in: f32,
    rise: f32,
    tilt: f32,
    /// How far a stance has moved a first-person eye.
    stoop: Vec3,
}

impl Boom {
    /// The fighter has been put elsewhere, perhaps with the whole level. The camera goes along, and does not trail.
    pub fn shift(&mut self, metres: Vec3) {
        self.shifted += metres;
    }

    /// The part of a drawn move that is a shift. Interpolation can spread one over several frames.
    fn take_shift(&mut self, moved: Vec3) -> Vec3 {
        let whole = self.shifted;
        let share = (moved.dot(whole) / whole.length_squared().max(1e-12)).clamp(0.0, 1.0);
        let taken = if share > 0.75 { whole } else { whole * share };
        self.shifted = if share > 0.0 { whole - taken } else { Vec3::ZERO };
        taken
    }

    /// `clear` gives the share of the way between two points that the camera can travel.
    pub fn shoot(
        &mut self,
        framing: &Framing,
        fighter: Vec3,
        view: Angles,
        delta: f32,
        mut clear: impl FnMut(Vec3, Vec3) -> f32,
    ) -> Shot {
        let cut = self.trail(framing, fighter, delta);
        let relax = if cut || framing.return_rate <= 0.0 { 1.0 } else { ease(framing.return_rate, delta) };
        // Walls push the camera at once, and let it go gently.
        let push = |now: f32, needed: f32| needed.max(now + (needed - now) * relax);
        let back = |view: Angles| view.rotation() * Vec3::Z * framing.distance;

        // Every cast starts where the last one ended, and the first inside the fighter.
        let body = fighter + Vec3::Y * framing.height * 0.6;
        let wanted = fighter + self.lag + Vec3::Y * framing.height + view.rotation() * Vec3::X * framing.shoulder;
        let mut pivot = reach(body, wanted, &mut clear);
        let mut view = view;
        if framing.top_down {
            let tilted = |tilt: f32| Angles { pitch: view.pitch + (-FRAC_PI_2 - view.pitch) * tilt, ..view };
            self.tilt = push(self.tilt, least(|tilt| clear(pivot, pivot + back(tilted(tilt))) >= 1.0));
            view = tilted(self.tilt);
        } else {
            let free = clear(pivot, pivot + back(view));
            let cramped = if free < 1.0 { (1.0 - free * framing.distance / CRAMPED).max(0.0) } else { 0.0 };
            self.rise += (cramped * RISE - self.rise) * if cut { 1.0 } else { ease(12.0, delta) };
            pivot = reach(pivot, pivot + Vec3::Y * self.rise, &mut clear);
        }
        self.pushed_in = push(self.pushed_in, 1.0 - clear(pivot, pivot + back(view)));
        Shot { eye: pivot + back(view) * (1.0 - self.pushed_in), view, cut }
    }

    /// The shot from the fighter's eyes. It glides over stairs, and takes no other motion from a walk or a swing.
    pub fn ride(&mut self, framing: &Framing, fighter: Vec3, view: Angles, stance: Stance, delta: f32) -> Shot {
        let haste = if matches!(stance, Stance::Airborne) { 8.0 } else { 2.0 };
        let rigid = Framing { follow_rate: 0.0, climb_rate: framing.climb_rate * haste, ..*framing };
        let (cut, size) = (self.trail(&rigid, fighter, delta), framing.height.abs());
        self.lag = self.lag.clamp_length_max(size * EYE_LAG);
        let lowest = size * (FALLEN - 1.0);
        let (goal, rate) = match stance {
            Stance::Stooped(by) if by.is_finite() => {
                (by.with_y(0.0).clamp_length_max(size * LEAN).with_y(by.y.max(lowest)), 10.0)
            }
            Stance::Fallen => (Vec3::Y * lowest, 3.5),
            _ => (Vec3::ZERO, 10.0),
        };
        self.stoop = self.stoop.lerp(goal, if cut { 1.0 } else { ease(rate, delta) });
        Shot { eye: fighter + self.lag + self.stoop + Vec3::Y * framing.height, view, cut }
    }

    /// Exact for a fighter at a steady speed, so the lag is the same at any frame rate. Returns
    /// whether it had to start afresh.
    fn trail(&mut self, framing: &Framing, fighter: Vec3, delta: f32) -> bool {
        let last = self.fighter.replace(fighter);
        let moved = last.map(|last| fighter - last - self.take_shift(fighter - last));
        let Some(moved) = moved.filter(|moved| moved.length() < TELEPORT) else {
            (self.lag, self.shifted) = (Vec3::ZERO, Vec3::ZERO);
            return true;
        };
        let trail = |lag: f32, moved: f32, rate: f32| match rate * delta {
            _ if rate <= 0.0 => 0.0,
            time if time < 1e-3 => lag * (1.0 - time) - moved,
            time => lag * (-time).exponential() - moved * ease(rate, delta) / time,
        };
        let rates = [framing.follow_rate, framing.climb_rate, framing.follow_rate];
        let lag = Vec3::from(std::array::from_fn(|axis| trail(self.lag[axis], moved[axis], rates[axis])));
        self.lag = lag.clamp_length_max(MAX_LAG);
        false
    }
}

fn reach(from: Vec3, to: Vec3, clear: &mut impl FnMut(Vec3, Vec3) -> f32) -> Vec3 {
    match clear(from, to) {
        1.0.. => to,
        free => from.move_towards(to, (from.distance(to) * free - SKIN).max(0.0)),
    }
}

/// The least share from 0 to 1 that `works`, or 0 if even 1 does not.
fn least(mut works: impl FnMut(f32) -> bool) -> f32 {
    if works(0.0) || !works(1.0) {
        return 0.0;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..9 {
        let middle = (low + high) / 2.0;
        *if works(middle) { &mut high } else { &mut low } = middle;
    }
    high
}
