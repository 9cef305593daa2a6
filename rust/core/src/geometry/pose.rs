use glam::{Affine3A, Quat, Vec3};

use crate::portable::Portable;

/// A transform taken apart, so that it can be interpolated as an animation would.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// The transform without its size. One that mirrors still does.
    pub fn rigid(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale.signum(), self.rotation, self.position)
    }

    /// Moves the origin in a straight line while turning the short way.
    pub fn lerp(&self, to: &Self, weight: f32) -> Self {
        // Within five degrees, the straight line between two rotations is off by millionths of a radian.
        let close = self.rotation.dot(to.rotation).abs() > 0.999;
        Self {
            position: self.position + (to.position - self.position) * weight,
            rotation: if close {
                self.rotation.lerp(to.rotation, weight)
            } else {
                self.rotation.slerp(to.rotation, weight).normalize()
            },
            scale: self.scale + (to.scale - self.scale) * weight,
        }
    }

    /// Turns about the one fixed axis that leads from this pose to the other, as a limb turns about
    /// its joint.
    pub fn swing(&self, to: &Self, weight: f32) -> Self {
        let mut pose = self.lerp(to, weight);
        let turn = to.rotation * self.rotation.inverse();
        let (axis, angle) = if turn.w < 0.0 { -turn } else { turn }.to_axis_angle();
        if angle > 1e-2 {
            let travel = to.position - self.position;
            let chord = travel.reject_from_normalized(axis);
            let to_pivot = (chord + axis.cross(chord) / (angle / 2.0).tangent()) / 2.0;
            let turned = Quat::from_axis_angle(axis, angle * weight) * to_pivot;
            pose.position = self.position + to_pivot - turned + (travel - chord) * weight;
        }
        pose
    }

    /// About how far apart the two poses put a point that is `reach` from their origin.
    pub fn distance(&self, other: &Self, reach: f32) -> f32 {
        let turn = (other.rotation * self.rotation.inverse()).xyz().length() * 2.0;
        let size = self.scale.abs().max(other.scale.abs()).max_element().max(f32::MIN_POSITIVE);
        let growth = (other.scale - self.scale).abs().max_element() / size;
        self.position.distance(other.position) + (turn + growth) * reach
    }
}

impl From<Affine3A> for Pose {
    fn from(frame: Affine3A) -> Self {
        let (scale, rotation, position) = frame.to_scale_rotation_translation();
        // A node scaled to nothing has no rotation.
        let rotation = glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
        Self { position, rotation, scale }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swing_keeps_a_hand_on_its_arc() {
        let hand = |angle: f32| {
            let shoulder =
                Affine3A::from_rotation_translation(Quat::from_rotation_y(angle), Vec3::new(1.0, angle, 3.0));
            Pose::from(shoulder * Affine3A::from_translation(Vec3::X))
        };
        assert!(hand(0.2).swing(&hand(2.6), 0.25).distance(&hand(0.8), 1.0) < 1e-4);
    }

    #[test]
    fn a_flat_transform_gives_a_finite_pose() {
        assert!(Pose::from(Affine3A::from_scale(Vec3::ZERO)).affine().is_finite());
    }
}
