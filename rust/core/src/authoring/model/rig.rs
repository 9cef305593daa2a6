use glam::{Affine3A, Quat, Vec3};

use super::stance::square;
use crate::authoring::words::Words;
use crate::geometry::{Bounds, Pose};

/// The most points that stand for one bone's part of the meshes.
const SKIN_POINTS: usize = 160;

/// A bone, or a node that may carry bones or meshes.
#[derive(Clone)]
pub struct Bone {
    pub name: String,
    /// It comes before this one.
    pub parent: Option<usize>,
    /// In its parent: where a clip that has no track for it leaves it.
    pub rest: Pose,
    /// In its parent: as the meshes were modelled round it, which a rest need not be.
    pub neutral: Pose,
    /// Points of the meshes that follow it most, in its own space.
    pub skin: Vec<Vec3>,
}

#[derive(Clone, Default)]
pub struct ModelRig {
    pub bones: Vec<Bone>,
    /// Where the bones with no parent are.
    pub frame: Affine3A,
}

impl ModelRig {
    pub fn add(&mut self, name: &str, parent: Option<usize>, rest: Pose) -> usize {
        self.bones.push(Bone { name: name.to_owned(), parent, rest, neutral: rest, skin: Vec::new() });
        self.bones.len() - 1
    }

    /// Adds a bone at a point of the neutral pose.
    pub fn add_at(&mut self, name: &str, parent: usize, point: Vec3) -> usize {
        let position = self.neutral()[parent].inverse().transform_point3(point);
        self.add(name, Some(parent), Pose { position, ..Pose::IDENTITY })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.bones.iter().rposition(|bone| bone.name == name)
    }

    /// Adds to a bone's skin, of which it keeps an even share and the outermost points.
    pub fn cover(&mut self, bone: usize, points: impl IntoIterator<Item = Vec3>) {
        let skin = &mut self.bones[bone].skin;
        skin.extend(points.into_iter().filter(|point| point.is_finite()));
        if skin.len() > SKIN_POINTS {
            let ways = (0..27).map(|way| Vec3::new((way % 3) as f32, (way / 3 % 3) as f32, (way / 9) as f32) - 1.0);
            let outermost = |way: Vec3| skin.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
            let share = skin.iter().copied().step_by(skin.len().div_ceil(SKIN_POINTS - 27));
            *skin = ways.filter_map(outermost).chain(share).collect();
        }
    }

    /// Turns the neutral pose to the one that a skin was bound in. Each bind is a bone and its rotation then, in a space
    /// whose axes are those of the rest, in some order.
    pub fn take_binds(&mut self, binds: &[(usize, Quat)]) {
        let mut globals = self.neutral();
        let Some(&(top, bound)) = binds.iter().min_by_key(|it| it.0) else { return };
        let space = square(Pose::from(globals[top]).rotation * bound.inverse());
        for index in top..self.bones.len() {
            let outer = self.bones[index].parent.map_or(self.frame, |parent| globals[parent]);
            let neutral = &mut self.bones[index].neutral;
            // A mirrored bone has no rotation to compare.
            let is_plain = (outer * neutral.affine()).matrix3.determinant() > 0.0 && outer.matrix3.determinant() > 0.0;
            if let Some((_, bound)) = binds.iter().find(|it| it.0 == index && is_plain) {
                neutral.rotation = (Pose::from(outer).rotation.inverse() * space * *bound).normalize();
            }
            globals[index] = outer * neutral.affine();
        }
    }

    /// Where each bone is, given each one's place in its parent.
    pub fn place(&self, locals: impl IntoIterator<Item = Pose>) -> Vec<Affine3A> {
        let mut globals = Vec::<Affine3A>::with_capacity(self.bones.len());
        for (bone, local) in self.bones.iter().zip(locals) {
            globals.push(bone.parent.map_or(self.frame, |parent| globals[parent]) * local.affine());
        }
        globals
    }

    pub fn neutral(&self) -> Vec<Affine3A> {
        self.place(self.bones.iter().map(|bone| bone.neutral))
    }

    /// The bone, then its parent, and so on up.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |bone| self.bones[*bone].parent)
    }

    /// Whether `inner` is `outer` or lies under it.
    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        self.lineage(inner).any(|bone| bone == outer)
    }

    /// The bone and all under it.
    pub fn subtree(&self, bone: usize) -> impl Iterator<Item = usize> {
        (bone..self.bones.len()).filter(move |inner| self.holds(bone, *inner))
    }

    pub fn children(&self, bone: usize) -> impl Iterator<Item = usize> {
        (bone..self.bones.len()).filter(move |inner| self.bones[*inner].parent == Some(bone))
    }

    pub fn common_ancestor(&self, one: usize, other: usize) -> Option<usize> {
        self.lineage(one).find(|bone| self.holds(*bone, other))
    }

    pub fn has_skin(&self, bone: usize) -> bool {
        !self.bones[bone].skin.is_empty()
    }

    /// The skin of some bones in a pose.
    pub fn points(&self, pose: &[Affine3A], bones: impl IntoIterator<Item = usize>) -> Vec<Vec3> {
        let of = |bone: usize| self.bones[bone].skin.iter().map(move |point| pose[bone].transform_point3(*point));
        bones.into_iter().flat_map(of).collect()
    }

    /// The box round its skin in a pose, or round its bones if it has none.
    pub fn bounds(&self, pose: &[Affine3A]) -> Bounds {
        let skin = self.points(pose, 0..self.bones.len());
        if skin.is_empty() { Bounds::around(pose.iter().map(|it| it.translation.into())) } else { Bounds::around(skin) }
    }

    pub(in crate::authoring) fn words(&self, bone: usize) -> Words {
        Words::of(&self.bones[bone].name)
    }
}
