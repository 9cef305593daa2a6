//! Keeps the cut end of a first-person arm out of the view, by drawing the upper arm longer. The elbow stays put.
//!
//! Places are in the space of the eye, which looks along -Z, and in units of its height.

use glam::{Affine3A, Mat3, Quat, Vec3};

/// Where the rest of the body is shrunk to.
pub const OUT_OF_SIGHT: Vec3 = Vec3::new(0.0, -0.25, 0.15);
/// The least that a shoulder is drawn below the eye, and its radius with some room.
const DROP: f32 = 0.16;
const GIRTH: f32 = 0.13;
/// The share of the way along an arm, to its fingertips, at which an elbow is expected.
const ELBOW: f32 = 0.45;

/// What to do to an upper arm.
pub fn sleeve(shoulder: Vec3, elbow: Vec3) -> Affine3A {
    let y = shoulder.y.min(-DROP);
    let (from, to) = (shoulder - elbow, Vec3::new(shoulder.x, y, shoulder.z.max(y + GIRTH)) - elbow);
    let Some((along, onto)) = from.try_normalize().zip(to.try_normalize()) else { return Affine3A::IDENTITY };
    let extra = along * (to.length() / from.length() - 1.0);
    let stretch = Mat3::IDENTITY + Mat3::from_cols(extra * along.x, extra * along.y, extra * along.z);
    let matrix = Mat3::from_quat(Quat::from_rotation_arc(along, onto)) * stretch;
    Affine3A::from_mat3_translation(matrix, elbow - matrix * elbow)
}

/// Which of the joints along an arm are its shoulder and its elbow. It may begin with a collar bone.
pub fn shoulder_and_elbow(joints: &[Vec3]) -> Option<(usize, usize)> {
    let lengths: Vec<f32> = joints.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
    let miss = |joint: &usize| (lengths[..*joint].iter().sum::<f32>() - ELBOW * lengths.iter().sum::<f32>()).abs();
    let elbow = (1..joints.len()).min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    Some((usize::from(elbow > 1), elbow))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shoulder_that_leans_into_view_is_drawn_below_it_and_any_other_where_it_is() {
        let (shoulder, elbow) = (Vec3::new(0.1, -0.1, -0.3), Vec3::new(0.1, -0.1, -0.45));
        let drawn = sleeve(shoulder, elbow).transform_point3(shoulder);
        assert!(-drawn.y > -drawn.z + 0.1, "{drawn}");
        assert!(sleeve(shoulder, elbow).transform_point3(elbow).distance(elbow) < 1e-5);
        assert!(sleeve(Vec3::new(0.1, -0.2, 0.0), elbow).abs_diff_eq(Affine3A::IDENTITY, 1e-5));
    }

    #[test]
    fn an_elbow_is_found_with_or_without_a_collar_bone() {
        let arm = [0.02, 0.18, 0.46, 0.72, 0.81, 0.9].map(|x| Vec3::X * x);
        assert_eq!([&arm[..], &arm[1..], &arm[..1]].map(shoulder_and_elbow), [Some((1, 2)), Some((0, 1)), None]);
    }
}
