//! Shapes made of triangles. They are hollow, as they are to a physics engine.

use glam::{Vec3, Vec3Swizzles};

use super::{Bounds, SpatialIndex};

pub struct TriangleMesh {
    triangles: Vec<[Vec3; 3]>,
    index: SpatialIndex,
    bounds: Bounds,
}

impl TriangleMesh {
    /// `None` when there is no triangle with finite corners.
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Option<Self> {
        let triangles: Vec<_> = triangles.into_iter().filter(is_usable).collect();
        let index = SpatialIndex::new(triangles.iter().map(|corners| Bounds::around(*corners)));
        let bounds = Bounds::around(triangles.iter().flatten().copied());
        (!triangles.is_empty()).then_some(Self { triangles, index, bounds })
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(super) fn triangles(&self, region: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        self.index.meeting(region).into_iter().map(|leaf| self.triangles[leaf as usize])
    }
}

/// A grid of heights one unit apart, centred on the origin. A height that is not finite is a hole.
pub struct HeightMap {
    width: usize,
    heights: Vec<f32>,
    bounds: Bounds,
}

impl HeightMap {
    /// `heights` lists rows along X. `None` when they do not make a cell.
    pub fn new(width: usize, heights: Vec<f32>) -> Option<Self> {
        let depth = heights.len().checked_div(width)?;
        let half = Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0) / 2.0;
        let levels = heights.iter().filter(|height| height.abs() < 1e7).map(|height| Vec3::Y * height);
        let bounds = Bounds::around(levels).grown(half);
        (width > 1 && depth > 1 && bounds.min.is_finite()).then_some(Self { width, heights, bounds })
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(super) fn triangles(&self, region: Bounds) -> impl Iterator<Item = [Vec3; 3]> {
        let origin = self.bounds.min.xz();
        let cells = (self.bounds.max.xz() - origin).round();
        let first = (region.min.xz() - origin).floor().min(cells).as_usizevec2();
        let last = (region.max.xz() - origin).ceil().min(cells).as_usizevec2();
        let corner = move |x: usize, z: usize| {
            Vec3::new(origin.x + x as f32, self.heights[z * self.width + x], origin.y + z as f32)
        };
        (first.y..last.y)
            .flat_map(move |z| (first.x..last.x).map(move |x| (x, z)))
            .flat_map(move |(x, z)| {
                let (right, down) = (corner(x + 1, z), corner(x, z + 1));
                [[corner(x, z), right, down], [right, corner(x + 1, z + 1), down]]
            })
            .filter(move |corners| is_usable(corners) && Bounds::around(*corners).intersection(region).is_some())
    }
}

fn is_usable(corners: &[Vec3; 3]) -> bool {
    corners.iter().all(|corner| corner.length() < 1e7)
}
