//! Legs that walk on while the rest of a fighter attacks, guards or drinks.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::id::Name;

/// Seconds in which the legs take up a gait, or leave it.
const FADE: f32 = 0.12;

/// A gait's clip, as the legs show it. Its times are clip seconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stride {
    pub clip: Name,
    pub length: f64,
    pub time: f64,
    pub rate: f64,
    /// In the last step.
    pub moved: f64,
    /// How much of what is under it it covers.
    pub weight: f32,
}

/// From the lowest up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Strides(pub Vec<Stride>);

impl Stride {
    /// Where its clip is, some seconds after the step.
    pub fn position(&self, seconds: f64) -> f64 {
        if self.length > 0.0 { (self.time + self.rate * seconds).rem_euclid(self.length) } else { 0.0 }
    }
}

impl Strides {
    const MOST: usize = 3;

    pub fn is_valid(&self) -> bool {
        let is_finite = |it: &Stride| (it.length + it.time + it.rate + it.moved + f64::from(it.weight)).is_finite();
        self.0.len() <= Self::MOST && self.0.iter().all(is_finite)
    }

    /// Takes a step toward a gait, or toward none.
    pub fn play(&mut self, wanted: Option<Stride>, delta: f32) {
        let (all, change, walks) = (&mut self.0, delta / FADE, wanted.is_some());
        match (wanted, all.last_mut()) {
            (Some(wanted), Some(top)) if top.clip == wanted.clip => top.rate = wanted.rate,
            (wanted, _) => all.extend(wanted),
        }
        let top = all.len().saturating_sub(1);
        for (index, stride) in all.iter_mut().enumerate() {
            (stride.time, stride.moved) = (stride.position(delta.into()), stride.rate * f64::from(delta));
            stride.weight += if walks { change * f32::from(index == top) } else { -change };
            stride.weight = stride.weight.min(1.0);
        }
        let covered = all.iter().rposition(|it| it.weight >= 1.0).unwrap_or(0);
        all.drain(..covered.max(all.len().saturating_sub(Self::MOST)));
        all.retain(|it| walks || it.weight > 0.0);
    }
}

/// The turns of a thigh and a shin that keep a gait's foot at its height and its stride, when the hip is at `hip`
/// instead. `gait` is that gait's hip, knee and ankle.
pub fn plant_foot(gait: [Vec3; 3], hip: Vec3, up: Vec3) -> Option<[Quat; 2]> {
    let (thigh, shin) = (gait[1] - gait[0], gait[2] - gait[1]);
    let (upper, lower, goal) = (thigh.length(), shin.length(), thigh + shin - (hip - gait[0]).project_onto(up));
    let (way, bulge) = (goal.try_normalize()?, thigh.reject_from(thigh + shin));
    let span = goal.length().min(upper + lower).max((upper - lower).abs() + 1e-6);
    let along = (span * span + upper * upper - lower * lower) / (2.0 * span);
    let knee = way * along + bulge.reject_from(way).try_normalize()? * (upper * upper - along * along).max(0.0).sqrt();
    let arc = |from: Vec3, to: Vec3| Some(Quat::from_rotation_arc(from.try_normalize()?, to.try_normalize()?));
    Some([arc(thigh, knee)?, arc(shin, way * span - knee)?])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crouch_bends_the_knee_and_leaves_the_foot() {
        let gait = [Vec3::Y, Vec3::new(0.0, 0.55, -0.2), Vec3::new(0.0, 0.1, -0.1)];
        let hip = Vec3::Y * 0.7;
        let [thigh, shin] = plant_foot(gait, hip, Vec3::Y).unwrap();
        let knee = hip + thigh * (gait[1] - gait[0]);
        assert!(knee.z < -0.3, "{knee}");
        assert!((knee + shin * (gait[2] - gait[1])).abs_diff_eq(gait[2], 1e-4));
    }

    #[test]
    fn a_new_gait_covers_the_last_and_stopping_fades_both() {
        let gait =
            |clip: &str| Some(Stride { clip: clip.into(), length: 1.0, time: 0.0, rate: 1.0, moved: 0.0, weight: 0.0 });
        let mut legs = Strides::default();
        legs.play(gait("walk"), FADE);
        legs.play(gait("strafe"), FADE / 2.0);
        assert_eq!(legs.0.iter().map(|it| it.weight).collect::<Vec<_>>(), [1.0, 0.5]);
        legs.play(gait("strafe"), FADE / 2.0);
        assert_eq!(legs.0.len(), 1);
        legs.play(None, FADE);
        assert!(legs.0.is_empty());
    }
}
