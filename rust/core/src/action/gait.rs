//! Which of the directional clips a moving fighter shows.

use glam::Vec3;

use crate::defence::Side;
use crate::movement::Facing;

/// The side toward which `velocity` goes. Near a diagonal it stays the `last`, so that two keys held
/// together do not flicker between two clips.
pub fn heading(last: Side, facing: Vec3, velocity: Vec3) -> Side {
    const SLACK: f32 = 0.2;
    let Some(direction) = velocity.with_y(0.0).try_normalize() else { return last };
    let bearing = Facing::angle(facing, direction);
    let near_last = [-SLACK, SLACK].into_iter().any(|slack| Side::at(bearing + slack) == last);
    if near_last { last } else { Side::at(bearing) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_keeps_the_last_heading_and_a_clear_turn_does_not() {
        let diagonal = Vec3::new(1.0, 0.0, -1.0);
        assert_eq!(
            [Side::Front, Side::Right].map(|last| heading(last, Vec3::NEG_Z, diagonal)),
            [Side::Front, Side::Right]
        );
        assert_eq!(heading(Side::Front, Vec3::NEG_Z, Vec3::NEG_X), Side::Left);
    }
}
