//! Where a fighter has to stand, and how it has to face, for a swing to land.

use glam::Vec3;

use super::{BladePath, Motion};

/// An upright capsule that stands on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Dummy {
    pub radius: f32,
    pub height: f32,
}

impl Dummy {
    /// One that suits a fighter of some metres.
    pub fn for_height(height: f32) -> Self {
        Self { radius: height * 0.2, height }
    }

    /// Whether a blade goes well into it, when it stands at `place`.
    fn is_cut(&self, place: Vec3, [base, tip]: [Vec3; 2], radius: f32) -> bool {
        let depth = |share: u8| {
            let point = base.lerp(tip, f32::from(share) / 8.0);
            point.distance(place.with_y(point.y.min(self.height - self.radius).max(self.radius)))
        };
        (0..=8).any(|share| depth(share) < radius + self.radius * 0.7)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AimFit {
    /// Metres from its target at which it does best, and the most at which it lands.
    pub gap: f32,
    pub reach: f32,
    /// Radians to the left of its target that it faces.
    pub offset: f32,
    /// Metres that the clip itself has carried it forward when it strikes.
    pub advance: f32,
}

impl AimFit {
    /// `None` if the swing cannot land on the dummy from outside a body of some `radius`.
    pub fn of(swing: &BladePath, motion: &Motion, dummy: Dummy, radius: f32) -> Option<Self> {
        let frames = swing.windows.iter().flat_map(|(start, end)| motion.frame_at(*start)..motion.frame_at(*end));
        let between = |frame: usize| {
            (0..=3u8).map(move |share| {
                [0, 1].map(|end| swing.path[frame][end].lerp(swing.path[frame + 1][end], f32::from(share) / 3.0))
            })
        };
        let blades: Vec<[Vec3; 2]> = frames.flat_map(between).collect();
        let (nearest, step) = (radius + dummy.radius, dummy.radius / 6.0);
        let farthest = blades.iter().flatten().map(|end| end.with_y(0.0).length()).fold(0.0, f32::max)
            + swing.radius
            + dummy.radius;
        let gaps = || (0..400).map(|count| nearest + step * count as f32).take_while(|gap| *gap < farthest);
        let aim_at = |degrees: i8| {
            let offset = f32::from(degrees).to_radians();
            let lands = |gap: &f32| {
                blades.iter().any(|blade| dummy.is_cut(Vec3::NEG_Z.rotate_y(-offset) * *gap, *blade, swing.radius))
            };
            let landing: Vec<f32> = gaps().skip_while(|gap| !lands(gap)).take_while(lands).collect();
            let (first, reach) = (*landing.first()?, *landing.last()?);
            // It should land from close by too, and looks best straight on.
            let score = (reach - (first - nearest) * 1.5) * (1.0 - offset.abs() * 0.45);
            Some((
                score,
                Self {
                    gap: first.max(reach - dummy.radius * 0.9).min(first.midpoint(reach) + dummy.radius),
                    reach,
                    offset,
                    advance: 0.0,
                },
            ))
        };
        let (_, best) = (-14..=14).filter_map(|fives| aim_at(fives * 5)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Self { advance: -motion.travel_at(motion.frame_at(swing.windows.first()?.0)).z, ..best })
    }
}
