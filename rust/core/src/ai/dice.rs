use serde::{Deserialize, Serialize};

use crate::portable::Portable;

/// A seeded random generator whose whole state can be saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(pub u64);

impl Dice {
    /// From `seed` or, if that is 0, from a place, so that copies of one scene differ.
    pub fn seeded(seed: u64, place: glam::Vec3) -> Self {
        let mix = |all: u64, axis: f32| fastrand::Rng::with_seed(all ^ u64::from(axis.to_bits())).u64(..);
        Self(if seed == 0 { place.to_array().into_iter().fold(0, mix) } else { seed })
    }

    /// From 0 up to, but not including, 1.
    pub fn roll(&mut self) -> f32 {
        let mut generator = fastrand::Rng::with_seed(self.0);
        let value = generator.f32();
        self.0 = generator.get_seed();
        value
    }

    /// A level offset within `radius`, evenly spread.
    pub fn scatter(&mut self, radius: f32) -> glam::Vec3 {
        let (sin, cos) = (self.roll() * std::f32::consts::TAU).sine_cosine();
        glam::Vec3::new(cos, 0.0, sin) * radius * self.roll().sqrt()
    }

    pub fn sign(&mut self) -> f32 {
        if self.roll() < 0.5 { -1.0 } else { 1.0 }
    }

    /// One of some weighted items. Those of weight 0 are never picked.
    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = (T, f32)>) -> Option<T> {
        let mut total = 0.0;
        items.into_iter().filter(|(_, weight)| *weight > 0.0).fold(None, |kept, (item, weight)| {
            total += weight;
            if kept.is_none() || self.roll() * total < weight { Some(item) } else { kept }
        })
    }
}
