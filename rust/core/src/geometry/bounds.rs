use glam::{Affine3A, Vec3};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    pub const UNIT: Self = Self { min: Vec3::NEG_ONE, max: Vec3::ONE };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, point| all.union(Self { min: point, max: point }))
    }

    /// The cube that reaches `range` from a point.
    pub fn within(range: f32, point: Vec3) -> Self {
        Self { min: point - range, max: point + range }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmple(shared.max).all().then_some(shared)
    }

    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn half_size(self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    /// Round everywhere that it goes while its frame turns and moves from one to another.
    pub fn swept(self, from: &Affine3A, to: &Affine3A) -> Self {
        let (start, end) = (self.transformed(from), self.transformed(to));
        // A turning point leaves the straight line between its ends by less than half of that line.
        let bulge = (to.matrix3 - from.matrix3).abs() * self.min.abs().max(self.max.abs());
        start.union(end).grown(Vec3::splat(bulge.length() / 2.0))
    }

    pub fn transformed(self, frame: &Affine3A) -> Self {
        let centre = frame.transform_point3(self.centre());
        let half = frame.matrix3.abs() * self.half_size();
        Self { min: centre - half, max: centre + half }
    }
}
