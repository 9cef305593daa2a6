//! Where a fighter that is played in first person looks, and how its arms are turned to show there.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::portable::Portable;

/// At rest, in radians: how far below the middle of the view a hand is raised to, how far above it an edge, the least
/// and the most that that is kept aside, and the most that arms are raised by.
const HAND_DROP: f32 = 0.55;
const EDGE_RISE: f32 = 0.25;
const CLEARANCE: f32 = 0.2;
const ASIDE: f32 = 0.7;
const REST_LIFT: f32 = 0.75;
/// In a swing, the radians by which arms may be turned aside, lowered and raised.
const MAX_SWERVE: f32 = 0.6;
const LIFT: [f32; 2] = [-0.5, 1.1];

/// Radians and metres. At zero it looks along -Z; positive is left and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub yaw: f32,
    pub pitch: f32,
    /// Of the eye above the fighter's origin.
    pub height: f32,
}

impl Gaze {
    pub fn is_sound(&self) -> bool {
        self.yaw.is_finite() && self.pitch.abs() <= FRAC_PI_2 && self.height.is_finite()
    }

    /// Across the ground.
    pub fn facing(&self) -> Vec3 {
        Vec3::NEG_Z.rotate_y(self.yaw)
    }

    pub fn face(&mut self, direction: Vec3) {
        self.yaw = yaw_of(direction);
    }
}

/// The space in which a fighter at `origin` stands at zero and looks along -Z.
pub fn own_space(origin: Vec3, facing: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw_of(facing)), origin)
}

/// A turn about the eye, in radians: to the left, and then upward. What is turned so keeps its size in the view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carriage {
    pub swerve: f32,
    pub lift: f32,
    /// The share of the turn that a kicking leg makes, about its hip.
    pub kick: f32,
    /// Of the eye, in metres.
    pub height: f32,
}

impl Carriage {
    /// In the fighter's [`own_space`].
    pub fn frame(&self) -> Affine3A {
        let (turn, eye) =
            (Quat::from_rotation_x(self.lift) * Quat::from_rotation_y(self.swerve), Vec3::Y * self.height);
        Affine3A::from_rotation_translation(turn, eye - turn * eye)
    }

    /// The turn of a kicking leg whose hip is at a place in that space.
    pub fn kick_frame(&self, hip: Vec3) -> Affine3A {
        let turn = Quat::from_rotation_x(self.lift * self.kick) * Quat::from_rotation_y(self.swerve * self.kick);
        Affine3A::from_rotation_translation(turn, hip - turn * hip)
    }

    pub fn is_finite(&self) -> bool {
        self.frame().is_finite() && self.kick.is_finite()
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self { swerve: mix(self.swerve, to.swerve), lift: mix(self.lift, to.lift), kick: mix(self.kick, to.kick), ..to }
    }

    /// The least that takes a swing through the middle of a level view. Its `path` is in the fighter's own space.
    pub fn of_swing(height: f32, path: impl Iterator<Item = Vec3>) -> Option<Self> {
        let seen = path.map(|point| point - Vec3::Y * height).filter(|it| it.is_finite() && it.z < 0.0);
        // A cut is better raised than turned aside, and a thrust counts where it is longest.
        let cost = |it: &Vec3| 2.0 * yaw_of(*it).abs() + pitch_of(*it).abs() + 2.0 * it.z / height.abs().max(0.1);
        let best = seen.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        let swerve = (-yaw_of(best)).clamp(-MAX_SWERVE, MAX_SWERVE);
        Some(Self { swerve, lift: (-pitch_of(best)).clamp(LIFT[0], LIFT[1]), kick: 1.0, height })
    }

    /// What shows weapons at rest: each is its grip and its edge. No hand rises far into a level view, no edge points
    /// at the sky, and a lone weapon is beside the middle.
    pub fn of_rest(height: f32, weapons: &[[Vec3; 2]]) -> Self {
        let seen = |point: Vec3| point - Vec3::Y * height;
        let drop = |point: Vec3| (-seen(point).y).arctangent(-point.z);
        let lifts = weapons.iter().map(|[hand, edge]| (drop(*hand) - HAND_DROP).min(drop(*edge) + EDGE_RISE));
        let swerve = match weapons {
            [[_, edge]] => match yaw_of(*edge) {
                yaw if yaw.abs() < CLEARANCE => -CLEARANCE - yaw,
                yaw => (yaw.clamp(-ASIDE, ASIDE) - yaw).clamp(-MAX_SWERVE, MAX_SWERVE),
            },
            _ => 0.0,
        };
        Self { swerve, lift: lifts.fold(REST_LIFT, f32::min).max(0.0), kick: 0.0, height }
    }
}

fn yaw_of(direction: Vec3) -> f32 {
    (-direction.x).arctangent(-direction.z)
}

fn pitch_of(direction: Vec3) -> f32 {
    direction.y.arctangent(direction.x.hypotenuse(direction.z))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_low_thrust_from_the_right_is_turned_to_end_in_the_middle_of_the_view() {
        let thrust = |step: u8| Vec3::new(0.25, 1.1, -0.6 - 0.1 * f32::from(step));
        let carriage = Carriage::of_swing(1.6, (0..=10).map(thrust)).unwrap();
        let end = carriage.frame().transform_point3(thrust(10));
        assert!(end.with_z(0.0).distance(Vec3::Y * 1.6) < 1e-4 && end.z < -1.6, "{end}");
    }

    #[test]
    fn a_chop_that_crosses_the_middle_is_left_as_it_is() {
        let chop = (-10..=10).map(|step| Vec3::Y * 1.6 + Vec3::NEG_Z.rotate_x(0.1 * step as f32));
        assert_eq!(Carriage::of_swing(1.6, chop), Some(Carriage { kick: 1.0, height: 1.6, ..Carriage::default() }));
    }

    #[test]
    fn a_weapon_at_rest_is_raised_into_view_and_kept_off_the_middle() {
        let (low, high) = (Vec3::new(0.3, 1.0, -0.6), Vec3::new(-0.2, 1.5, -0.4));
        let lift = Carriage::of_rest(1.6, &[[low; 2]]).lift;
        assert!((lift + HAND_DROP - FRAC_PI_2 / 2.0).abs() < 1e-5);
        assert_eq!(Carriage::of_rest(1.6, &[[low; 2], [high; 2]]).lift, 0.0, "a raised shield stays where it is");
        assert_eq!(Carriage::of_rest(1.6, &[[low, Vec3::new(0.0, 1.6, -1.5)]]).swerve, -CLEARANCE);
    }
}
