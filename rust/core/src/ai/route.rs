//! Follows a path over the navigation mesh to a goal that moves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flat;

/// Metres from a corner at which it counts as reached.
pub(super) const ARRIVAL: f32 = 0.3;
/// Metres from a corner within which being past it counts too.
const PASSING: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corner {
    pub point: Vec3,
    /// The far end of a navigation link that starts here.
    pub link: Option<Vec3>,
}

impl From<Vec3> for Corner {
    fn from(point: Vec3) -> Self {
        Self { point, link: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Route {
    /// The next one last. After them the way is straight.
    corners: Vec<Corner>,
    goal: Vec3,
    /// From where the mesh ends to the goal, for a body that is on the mesh.
    pub shortfall: Option<Vec3>,
    /// When to plan again, though the goal stays.
    expires: f64,
}

impl Route {
    /// Plans anew if need be, and drops the corners that are behind. `stride` is the metres walked between two calls.
    pub fn update(&mut self, now: f64, from: Vec3, goal: Vec3, stride: f32, plan: impl FnOnce() -> Vec<Corner>) {
        let distance = from.distance(goal);
        if now >= self.expires || goal.distance(self.goal) > (distance * 0.2).max(0.75) {
            let mut corners = plan();
            let ends = corners.first().zip(corners.last()).map(|(start, end)| (start.point, end.point));
            // A mesh that is farther off than the goal, or that leads nowhere, is no help.
            let helps = ends.is_some_and(|(start, end)| {
                flat(start - from).length() < distance && start.distance(end) > 2.0 * ARRIVAL
            });
            let shortfall = ends.filter(|(start, _)| start.distance(from) < 2.0 * PASSING).map(|(_, end)| goal - end);
            corners.pop_if(|end| flat(end.point - goal).length() < PASSING);
            corners.reverse();
            corners.pop_if(|start| start.link.is_none());
            corners.retain(|corner| helps && corner.point.is_finite());
            *self = Self { corners, goal, shortfall, expires: now + 0.7 + f64::from(distance.min(50.0)) * 0.1 };
        }
        while let [.., Corner { point, link: None }] = self.corners[..] {
            let after = self.corners.iter().rev().nth(1).map_or(goal, |after| after.point);
            let offset = flat(from - point);
            let passed = offset.length() < PASSING.max(stride) && offset.dot(after - point) > 0.0;
            if !passed && offset.length() > ARRIVAL.max(stride / 2.0) {
                break;
            }
            self.corners.pop();
        }
    }

    /// Those that are left, in order.
    pub fn corners(&self) -> impl Iterator<Item = Corner> {
        self.corners.iter().rev().copied()
    }

    /// Level metres left to walk.
    pub fn length(&self, from: Vec3, goal: Vec3) -> f32 {
        let legs = self.corners().map(|corner| corner.point).chain([goal]);
        legs.fold((0.0, from), |(length, last), next| (length + flat(next - last).length(), next)).0
    }
}
