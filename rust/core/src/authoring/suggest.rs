//! Tells a clip's strike from its wind-up and its return.

use std::ops::Range;

use glam::Vec3;

use crate::portable::Portable;

/// A swing ends where the tip's speed dips below this share of the peaks on both sides.
const DIP: f32 = 0.6;
/// A window covers the part of a swing that is at least this share of its top speed.
const EDGE: f32 = 0.3;
/// A further swing is a strike too when its force is this share of the strongest's.
const RIVAL: f32 = 0.55;

/// The clip times in which a blade strikes. `tips` are evenly spaced from 0 to `length`, relative to
/// the wielder's feet, and `front` is where it faces.
pub fn suggest_windows(tips: &[Vec3], length: f64, front: Vec3) -> Vec<(f64, f64)> {
    let moves: Vec<Vec3> = tips.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let speeds: Vec<f32> =
        (0..moves.len()).map(|at| mean_length(&moves[at.saturating_sub(1)..(at + 2).min(moves.len())])).collect();
    let reach = tips.iter().map(|tip| tip.with_y(0.0).length()).fold(1e-6, f32::max);
    let force = |at: usize| {
        // A blow passes in front.
        let ahead = (tips[at].midpoint(tips[at + 1]).dot(front) / reach).max(0.0);
        let thrown = force(tips, at, front) / moves[at].length_squared().max(f32::MIN_POSITIVE);
        // Even a fast move at the very start is most likely the wind-up.
        let ripe = if at * 10 < moves.len() { 0.25 } else { 1.0 };
        speeds[at].power(2) * ripe * ahead * thrown
    };
    let swings: Vec<(Range<usize>, f32)> =
        swings(&speeds, 0..speeds.len()).into_iter().map(|swing| (swing.clone(), swing.map(force).sum())).collect();
    let strongest = swings.iter().map(|swing| swing.1).fold(0.0, f32::max);
    let travel: f32 = speeds.iter().sum();
    let time = |at: usize| (length * at as f64 / moves.len() as f64 * 100.0).round() / 100.0;
    let strikes = swings.into_iter().filter(|swing| travel > 0.1 && strongest > 0.0 && swing.1 >= strongest * RIVAL);
    strikes
        .filter_map(|(swing, _)| {
            let top = speeds[swing.clone()].iter().copied().fold(0.0, f32::max);
            let mut fast = swing.filter(|at| speeds[*at] >= top * EDGE);
            let first = fast.next()?;
            Some((time(first), time(fast.next_back().unwrap_or(first) + 1).min(length)))
        })
        .collect()
}

/// How hard a point that passes through `points` is thrown toward `front` between one of them and the next. A blow goes
/// outward or across, and falls more often than it rises.
pub(super) fn force(points: &[Vec3], at: usize, front: Vec3) -> f32 {
    let step = points[at + 1] - points[at];
    let heading = step.normalize_or_zero();
    step.length_squared() * (1.0 + heading.dot(front)).min(1.0) * (1.0 - heading.y.max(0.0) * 0.5)
}

fn mean_length(moves: &[Vec3]) -> f32 {
    moves.iter().map(|it| it.length()).sum::<f32>() / moves.len() as f32
}

/// Cuts `all` at its deepest dip, again and again.
fn swings(speeds: &[f32], all: Range<usize>) -> Vec<Range<usize>> {
    let peak = |range: Range<usize>| speeds[range].iter().copied().fold(0.0, f32::max);
    let dips = (all.start + 1..all.end.saturating_sub(1))
        .filter(|at| speeds[*at] < speeds[at - 1] && speeds[*at] <= speeds[at + 1]);
    let depth = |at: usize| speeds[at] / peak(all.start..at).min(peak(at..all.end));
    match dips.map(|at| (at, depth(at))).filter(|dip| dip.1 < DIP).min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((at, _)) => [swings(speeds, all.start..at), swings(speeds, at..all.end)].concat(),
        None => vec![all],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Eases through `keys` of a time and a value.
    fn clip(keys: &[(f32, f32)], tip: impl Fn(f32) -> Vec3) -> Vec<(f64, f64)> {
        let value = |time: f32| {
            let pair = keys.windows(2).find(|pair| time <= pair[1].0).unwrap();
            let share = (time - pair[0].0) / (pair[1].0 - pair[0].0);
            pair[0].1 + (pair[1].1 - pair[0].1) * share * share * (3.0 - 2.0 * share)
        };
        suggest_windows(&(0..=120).map(|step| tip(value(step as f32 / 120.0))).collect::<Vec<_>>(), 1.0, Vec3::NEG_Z)
    }

    fn arc(degrees: f32) -> Vec3 {
        Vec3::NEG_Z.rotate_y(degrees.to_radians())
    }

    #[test]
    fn a_slash_is_told_from_its_wind_up_and_return() {
        assert_eq!(clip(&[(0.0, 0.0), (0.3, -100.0), (0.5, 80.0), (1.0, 0.0)], arc), [(0.32, 0.48)]);
    }

    #[test]
    fn a_stab_is_told_from_an_equally_fast_withdrawal() {
        assert_eq!(
            clip(&[(0.0, 0.3), (0.3, 0.3), (0.5, 1.5), (0.7, 0.3), (1.0, 0.3)], |reach| Vec3::NEG_Z * reach),
            [(0.32, 0.48)]
        );
    }

    #[test]
    fn a_snap_into_the_stance_is_no_strike() {
        let keys = [(0.0, 0.3), (0.1, 1.2), (0.4, 1.2), (0.5, 2.0), (1.0, 2.0)];
        assert_eq!(clip(&keys, |reach| Vec3::NEG_Z * reach), [(0.41, 0.49)]);
    }

    #[test]
    fn two_slashes_get_two_windows_and_stillness_gets_none() {
        assert_eq!(
            clip(&[(0.0, -80.0), (0.1, -80.0), (0.3, 80.0), (0.5, 80.0), (0.7, -80.0), (1.0, -80.0)], arc).len(),
            2
        );
        assert_eq!(clip(&[(0.0, 0.0), (1.0, 1.0)], arc), []);
        assert_eq!(suggest_windows(&[], 1.0, Vec3::Z), []);
    }
}
