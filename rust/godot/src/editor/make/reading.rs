//! Reads a model's nodes, bones, meshes and clips into the core's rig.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::mesh::ArrayType;
use godot::classes::{Animation, AnimationMixer, MeshInstance3D, Skeleton3D};
use godot::obj::IndexEnum;
use godot::prelude::*;
use melee_core::authoring::model::{ModelRig, Motion};
use melee_core::geometry::Pose;

use crate::animation::{Listing, TrackedPart, bone_of};
use crate::glue::{Handle, ToGlam, children};

/// What one of the rig's bones is in the scene.
#[derive(Clone)]
pub struct Target {
    /// The skeleton, for one of its bones.
    pub node: Gd<Node3D>,
    pub bone: Option<i32>,
}

impl Target {
    pub fn skeleton(&self) -> Option<Gd<Skeleton3D>> {
        self.bone.and_then(|_| self.node.recast())
    }
}

/// A rigid mesh on a bone attachment, which may be a part of the body or something that it holds.
pub struct Prop {
    pub mesh: Gd<MeshInstance3D>,
    pub bone: usize,
    /// In that bone's space.
    pub points: Vec<Vec3>,
}

pub struct SourceModel {
    /// Its first bone is the model's root. Its skin leaves out the props.
    pub rig: ModelRig,
    pub targets: Vec<Target>,
    pub props: Vec<Prop>,
}

impl SourceModel {
    pub fn read(root: &Gd<Node3D>) -> Self {
        let mut model = Self { rig: ModelRig::default(), targets: Vec::new(), props: Vec::new() };
        let mut skinned = Vec::new();
        model.visit(root, None, &mut skinned);
        let binds: Vec<_> = skinned.iter().filter_map(|mesh| model.wrap(mesh)).collect();
        model.rig.take_binds(&binds.into_iter().max_by_key(Vec::len).unwrap_or_default());
        model
    }

    fn push(
        &mut self,
        name: &str,
        parent: Option<usize>,
        rest: Transform3D,
        node: &Gd<Node3D>,
        bone: Option<i32>,
    ) -> usize {
        self.targets.push(Target { node: node.clone(), bone });
        self.rig.add(name, parent, rest.glam().into())
    }

    fn index_of(&self, skeleton: &Gd<Skeleton3D>, bone: i32) -> Option<usize> {
        self.targets.iter().position(|it| it.bone == Some(bone) && it.node.id() == skeleton.id())
    }

    fn visit(&mut self, node: &Gd<Node3D>, parent: Option<usize>, skinned: &mut Vec<Gd<MeshInstance3D>>) {
        if let Some(bone) = bone_of(node).and_then(|(skeleton, bone)| self.index_of(&skeleton, bone)) {
            return self.attach(node, bone, Affine3A::IDENTITY, skinned);
        }
        let mesh = node.recast::<MeshInstance3D>().filter(|mesh| mesh.is_visible());
        if let Some(mesh) = mesh.as_ref().filter(|mesh| skeleton_of(mesh).is_some()) {
            return skinned.push(mesh.clone());
        }
        let index = self.push(&node.get_name().to_string(), parent, node.get_transform(), node, None);
        self.rig.cover(index, mesh.iter().flat_map(|mesh| surfaces(mesh)).flat_map(|it| it.points));
        if let Some(skeleton) = node.recast::<Skeleton3D>() {
            let mut waiting: Vec<_> =
                skeleton.get_parentless_bones().as_slice().iter().rev().map(|it| (*it, index)).collect();
            while let Some((bone, parent)) = waiting.pop() {
                let own = self.push(
                    &skeleton.get_bone_name(bone).to_string(),
                    Some(parent),
                    skeleton.get_bone_rest(bone),
                    node,
                    Some(bone),
                );
                waiting.extend(skeleton.get_bone_children(bone).as_slice().iter().rev().map(|child| (*child, own)));
            }
        }
        children::<Node3D>(node).iter().for_each(|child| self.visit(child, Some(index), skinned));
    }

    /// Takes the meshes under a node that lies at `place` on a bone.
    fn attach(&mut self, node: &Gd<Node3D>, bone: usize, place: Affine3A, skinned: &mut Vec<Gd<MeshInstance3D>>) {
        for child in children::<Node3D>(node).into_iter().filter(|child| child.is_visible()) {
            let place = place * child.get_transform().glam();
            match child.recast::<MeshInstance3D>() {
                Some(mesh) if skeleton_of(&mesh).is_some() => skinned.push(mesh),
                Some(mesh) => {
                    let points =
                        surfaces(&mesh).flat_map(|it| it.points).map(|it| place.transform_point3(it)).collect();
                    self.props.push(Prop { mesh, bone, points });
                }
                None => {}
            }
            self.attach(&child, bone, place, skinned);
        }
    }

    /// Gives each vertex of a skinned mesh to the bone that moves it most. Returns how its bones were turned when it was
    /// bound.
    fn wrap(&mut self, mesh: &MeshInstance3D) -> Option<Vec<(usize, Quat)>> {
        let (skeleton, skin) = (skeleton_of(mesh)?, mesh.get_skin()?);
        let bind = |index| {
            let name = GString::from(&skin.get_bind_name(index));
            let bone = if name.is_empty() { skin.get_bind_bone(index) } else { skeleton.find_bone(&name) };
            Some((self.index_of(&skeleton, bone)?, skin.get_bind_pose(index).glam()))
        };
        let binds: Vec<Option<(usize, Affine3A)>> = (0..skin.get_bind_count()).map(bind).collect();
        let mut skins = vec![Vec::new(); binds.len()];
        for Surface { points, bones, weights } in surfaces(mesh) {
            let each = (bones.len() / points.len().max(1)).max(1);
            for ((point, bones), weights) in
                points.into_iter().zip(bones.as_slice().chunks(each)).zip(weights.as_slice().chunks(each))
            {
                let heaviest = bones.iter().zip(weights).max_by(|a, b| a.1.total_cmp(b.1));
                heaviest.and_then(|it| skins.get_mut(*it.0 as usize)).into_iter().for_each(|skin| skin.push(point));
            }
        }
        for ((bone, bind), skin) in binds.iter().zip(skins).filter_map(|(bind, skin)| Some(((*bind)?, skin))) {
            self.rig.cover(bone, skin.into_iter().map(|point| bind.transform_point3(point)));
        }
        Some(binds.into_iter().flatten().map(|(bone, bind)| (bone, Pose::from(bind.inverse()).rotation)).collect())
    }

    /// A clip on `rig`, which is the model's own or that with more bones at its end, at `rate` frames a second.
    pub fn sample(&self, rig: &ModelRig, mixer: &AnimationMixer, animation: &Animation, rate: f64) -> Motion {
        let parts = self.parts(mixer, animation);
        let pose_at = |time| {
            let moved = |bone: usize| Some(parts.get(bone)?.as_ref()?.at(animation, time).into());
            rig.bones.iter().enumerate().map(|(index, bone)| moved(index).unwrap_or(bone.rest)).collect()
        };
        Motion::sample(animation.get_length().into(), rate, pose_at)
    }

    /// The tracks that move each bone, for those that a clip moves.
    pub fn parts(&self, mixer: &AnimationMixer, animation: &Animation) -> Vec<Option<TrackedPart>> {
        let listing = Listing::of(animation);
        let tracks = listing.bind(mixer);
        let part = |target: &Target| match target.skeleton().zip(target.bone) {
            Some((skeleton, bone)) => TrackedPart::of_one_bone(&skeleton, bone, &tracks, None),
            None => TrackedPart::of_node(&target.node, &tracks),
        };
        self.targets.iter().map(|target| Some(part(target)).filter(|part| !part.tracks.is_empty())).collect()
    }
}

fn skeleton_of(mesh: &MeshInstance3D) -> Option<Gd<Skeleton3D>> {
    mesh.get_skin()?;
    mesh.get_node_or_null(&mesh.get_skeleton_path())?.recast()
}

struct Surface {
    points: Vec<Vec3>,
    /// Several for each point, if it is skinned.
    bones: PackedInt32Array,
    weights: PackedFloat32Array,
}

fn surfaces(node: &MeshInstance3D) -> impl Iterator<Item = Surface> + use<> {
    node.get_mesh().into_iter().flat_map(|mesh| {
        (0..mesh.get_surface_count()).map(move |surface| {
            let arrays = mesh.surface_get_arrays(surface);
            let array = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
            let points: PackedVector3Array = array(ArrayType::VERTEX).try_to().unwrap_or_default();
            Surface {
                points: points.as_slice().iter().map(|point| point.glam()).collect(),
                bones: array(ArrayType::BONES).try_to().unwrap_or_default(),
                weights: array(ArrayType::WEIGHTS).try_to().unwrap_or_default(),
            }
        })
    })
}
