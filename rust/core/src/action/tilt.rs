//! How far a fighter bends at the waist, so that its swing meets a target that is higher or lower.

use serde::{Deserialize, Serialize};

use super::Move;
use crate::portable::Portable;

/// Clip seconds that it takes to straighten.
const RELEASE: f64 = 0.25;
/// The share of its own height at which a fighter's swings pass.
const SWING_HEIGHT: f32 = 0.62;
/// The shares of a target's height between which a swing should meet it.
const MARK: [f32; 2] = [0.3, 0.7];
/// A blade is carried above the waist that it turns about, and mostly points up, so a low target takes so much more bend.
const STOOP: f32 = 1.4;

/// Radians upward over a clip: from one angle to another, which is held and then let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tilt {
    from: f32,
    pub to: f32,
    /// Clip seconds.
    reached: f64,
    held: f64,
}

impl Tilt {
    /// It begins at the angle that the last clip left. An attack has its own by the time that it strikes.
    pub fn new(from: f32, attack: Option<&Move>) -> Self {
        let reached = attack.map(|it| it.strike).filter(|strike| *strike > 0.0).unwrap_or(RELEASE / 2.0);
        Self { from, to: 0.0, reached, held: attack.map_or(0.0, |it| it.commitment).max(reached) }
    }

    pub fn at(&self, time: f64) -> f32 {
        let ease = |share: f64| {
            let share = share.clamp(0.0, 1.0) as f32;
            share * share * (3.0 - 2.0 * share)
        };
        let rise = ease(time / self.reached.max(1e-6));
        (self.from * (1.0 - rise) + self.to * rise) * (1.0 - ease((time - self.held) / RELEASE))
    }

    /// The least angle, up to `most`, at which a fighter of some `height` strikes a target that is `distance` away
    /// across the ground. The `target` is its lowest and its highest point above the fighter's feet.
    pub fn toward(height: f32, distance: f32, target: [f32; 2], most: f32) -> f32 {
        let swing = height * SWING_HEIGHT;
        let [low, high] = MARK.map(|share| target[0] + (target[1] - target[0]) * share);
        // A giant's legs are mark enough.
        let rise = swing.max(low.min(target[0] + height * MARK[0])).min(high) - swing;
        Some(rise.arctangent(distance.max(height / 2.0)) * if rise < 0.0 { STOOP } else { 1.0 })
            .filter(|it| it.is_finite())
            .map_or(0.0, |it| it.clamp(-most, most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_target_that_a_level_swing_would_barely_meet_tilts_it() {
        let angle = |target| Tilt::toward(1.8, 1.2, target, 0.6);
        assert_eq!([[0.0, 1.8], [0.3, 2.1], [0.0, 9.0]].map(angle), [0.0; 3]);
        assert!(angle([0.0, 0.8]) < -0.3 && angle([1.0, 2.8]) > 0.3);
        assert_eq!(angle([-3.0, -1.2]), -0.6);
    }
}
