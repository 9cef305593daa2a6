//! Follows a path to a goal that moves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flat;

/// Metres from a corner at which it counts as reached.
const ARRIVAL: f32 = 0.3;
/// Metres from a corner within which being past it counts too.
const PASSING: f32 = 1.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The next one last. After them the way is straight.
    corners: Vec<Vec3>,
    goal: Vec3,
    /// When to plan again, though the goal stays.
    expires: f64,
}

impl Route {
    /// Plans anew if need be, and drops the corners that are behind. `stride` is the metres walked between two calls.
    pub fn update(&mut self, now: f64, from: Vec3, goal: Vec3, stride: f32, plan: impl FnOnce() -> Vec<Vec3>) {
        let distance = from.distance(goal);
        if now >= self.expires || goal.distance(self.goal) > (distance * 0.2).max(0.75) {
            let mut corners = plan();
            // A mesh that is farther off than the goal, or that leads nowhere, is no help.
            let helps = corners.first().zip(corners.last()).is_some_and(|(start, end)| {
                flat(*start - from).length() < distance && start.distance(*end) > 2.0 * ARRIVAL
            });
            corners.pop_if(|end| flat(*end - goal).length() < PASSING);
            corners.reverse();
            corners.pop();
            corners.retain(|corner| helps && corner.is_finite());
            *self = Self { corners, goal, expires: now + 0.7 + f64::from(distance.min(50.0)) * 0.1 };
        }
        while let [.., corner] = self.corners[..] {
            let after = self.corners.iter().rev().nth(1).unwrap_or(&goal);
            let offset = flat(from - corner);
            let passed = offset.length() < PASSING.max(stride) && offset.dot(*after - corner) > 0.0;
            if !passed && offset.length() > ARRIVAL.max(stride / 2.0) {
                break;
            }
            self.corners.pop();
        }
    }

    pub fn direction(&self, from: Vec3, goal: Vec3) -> Vec3 {
        flat(*self.corners.last().unwrap_or(&goal) - from).normalize_or_zero()
    }

    /// Level metres left to walk.
    pub fn length(&self, from: Vec3, goal: Vec3) -> f32 {
        let legs = self.corners.iter().rev().chain([&goal]);
        legs.fold((0.0, from), |(length, last), next| (length + flat(*next - last).length(), *next)).0
    }
}
