use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use smallvec::SmallVec;

use super::Bounds;

/// Metres from the origin beyond which nothing is found.
const FAR: f32 = 1e12;

/// Finds which of many boxes meet a region. It serves crowds, senses, locks, moving targets and meshes.
#[derive(Clone, Default)]
pub struct SpatialIndex(Bvh);

impl SpatialIndex {
    /// The boxes are numbered in order. One that is not finite is never found.
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        Self(Bvh::from_iter(BvhBuildStrategy::Binned, boxes.into_iter().map(aabb).enumerate()))
    }

    /// In rising order, so that the shape of the tree never shows.
    pub fn meeting(&self, region: Bounds) -> SmallVec<[u32; 16]> {
        let region = Aabb::new(region.min, region.max.min(Vec3::splat(FAR)));
        let mut found: SmallVec<_> = self.0.intersect_aabb(&region).collect();
        found.sort_unstable();
        found
    }
}

/// An index of things that move a little at a time. It finds some that are near a region as well as all that meet it.
#[derive(Clone, Default)]
pub struct LooseIndex {
    index: SpatialIndex,
    /// The boxes as they are filed, with room to move in.
    filed: Vec<Bounds>,
    /// How many have been filed again since the tree was built, each of which makes it a little worse.
    refiled: usize,
}

impl LooseIndex {
    /// Metres that a box may move before it is filed again.
    const ROOM: Vec3 = Vec3::splat(0.4);

    pub fn update(&mut self, boxes: impl ExactSizeIterator<Item = Bounds>) {
        if boxes.len() == self.filed.len() && self.refiled < 2 * self.filed.len() {
            return boxes.enumerate().for_each(|(index, bounds)| self.relocate(index, bounds));
        }
        (self.filed, self.refiled) = (boxes.map(|bounds| bounds.grown(Self::ROOM)).collect(), 0);
        self.index = SpatialIndex::new(self.filed.iter().copied());
    }

    pub fn relocate(&mut self, index: usize, bounds: Bounds) {
        let filed = &mut self.filed[index];
        if !(filed.min.cmple(bounds.min).all() && filed.max.cmpge(bounds.max).all()) {
            (*filed, self.refiled) = (bounds.grown(Self::ROOM), self.refiled + 1);
            self.index.0.remove(index as u32);
            self.index.0.insert(aabb(*filed), index as u32);
        }
    }

    /// In rising order.
    pub fn near(&self, region: Bounds) -> SmallVec<[u32; 16]> {
        self.index.meeting(region)
    }
}

/// The tree takes no gap in its numbers, so a box that cannot be used is put where no search goes.
fn aabb(Bounds { min, max }: Bounds) -> Aabb {
    let is_usable = [min, max].iter().all(|it| it.abs().cmplt(Vec3::splat(FAR)).all()) && min.cmple(max).all();
    if is_usable { Aabb::new(min, max) } else { Aabb::new(Vec3::splat(2.0 * FAR), Vec3::splat(2.0 * FAR)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_that_is_not_finite_keeps_its_number_and_is_never_found() {
        let everywhere = Bounds::within(f32::INFINITY, Vec3::ZERO);
        for count in 1..40 {
            let place = |index: u32| if index.is_multiple_of(3) { Vec3::NAN } else { Vec3::X * index as f32 };
            let index = SpatialIndex::new((0..count).map(|index| Bounds::within(0.1, place(index))));
            assert!(index.meeting(everywhere).into_iter().eq((0..count).filter(|index| index % 3 != 0)));
        }
    }
}
