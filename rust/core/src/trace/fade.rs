//! How much each clip weighs while an `AnimationPlayer` fades from one to the next.

use glam::{Quat, Vec3};
use smallvec::SmallVec;

use crate::geometry::Pose;

/// One playing of a clip. Both times are its own clip seconds, by which the clips before it play on too.
#[derive(Clone, Copy, Debug)]
pub struct Take {
    /// Of the fade into it.
    pub blend: f64,
    pub played: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    /// Its place among the takes.
    pub take: usize,
    /// Seconds that it has played on since the next one began.
    pub beyond: f64,
    pub weight: f32,
}

/// The takes that show after the last has played, in the order in which they are mixed. The last one is first.
pub fn shares(takes: impl IntoIterator<Item = Take>) -> SmallVec<[Share; 3]> {
    let mut fading = SmallVec::<[(Share, f64); 2]>::new();
    let rest = |fading: &[(Share, f64)]| (1.0 - fading.iter().map(|it| it.0.weight).sum::<f32>()).max(0.0);
    let mut current = 0;
    for (index, take) in takes.into_iter().enumerate() {
        if index > 0 && take.blend > 0.0 {
            fading.push((Share { take: current, beyond: 0.0, weight: rest(&fading) }, take.blend));
        } else {
            fading.clear();
        }
        fading.retain(|(share, blend)| {
            share.beyond += take.played;
            share.weight -= (take.played / *blend) as f32;
            share.weight > 1e-5
        });
        current = index;
    }
    let last = Share { take: current, beyond: 0.0, weight: rest(&fading) };
    std::iter::once(last).chain(fading.into_iter().map(|it| it.0)).collect()
}

/// Mixes weighted poses as the engine does: each turns on from the ones before, by its share of its way from `rest`.
pub fn mix(poses: &[(Pose, f32)], rest: Quat) -> Option<Pose> {
    let total = Some(poses.iter().map(|it| it.1).sum::<f32>()).filter(|total| *total > 1e-6)?;
    let none = Pose { position: Vec3::ZERO, rotation: rest, scale: Vec3::ZERO };
    Some(poses.iter().fold(none, |sum, (pose, weight)| {
        let weight = weight / total;
        Pose {
            position: sum.position + pose.position * weight,
            rotation: (sum.rotation * Quat::IDENTITY.slerp(rest.inverse() * pose.rotation, weight)).normalize(),
            scale: sum.scale + pose.scale * weight,
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_that_is_cut_short_goes_on_under_the_next() {
        let take = |blend, played| Take { blend, played };
        let weights = |last| {
            shares([take(0.0, 9.0), take(1.0, 0.5), last]).iter().map(|it| (it.take, it.weight)).collect::<Vec<_>>()
        };
        assert_eq!(weights(take(2.0, 0.25)), [(2, 0.375), (0, 0.25), (1, 0.375)]);
        assert_eq!(weights(take(2.0, 0.5)), [(2, 0.75), (1, 0.25)]);
        assert_eq!(weights(take(0.0, 0.1)), [(2, 1.0)]);
    }
}
