//! Measures an imported model at rest: its size, its hands and what they hold.

use glam::{Affine3A, Vec3};
use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use melee_core::authoring::names;
use melee_core::geometry::Bounds;

use crate::animation::{ClipSampler, bone_of};
use crate::glue::{Handle, ToGlam, ancestors, descendants, holds};

/// Where one side of a model holds things.
pub struct Hand {
    pub name: String,
    /// The skeleton, or for a rig of plain nodes the limb itself.
    pub node: Gd<Node3D>,
    pub bone: Option<i32>,
    /// It was made to hold things, and is not just the end of an arm.
    pub is_socket: bool,
    /// The meshes that it holds, in the order of the tree.
    pub held: Vec<Gd<MeshInstance3D>>,
}

pub struct MeasuredModel {
    pub root: Gd<Node3D>,
    skeleton: Option<Gd<Skeleton3D>>,
}

impl MeasuredModel {
    pub fn new(root: &Gd<Node3D>) -> Self {
        let skeleton =
            descendants::<Skeleton3D>(root.upcast_ref()).into_iter().max_by_key(|skeleton| skeleton.get_bone_count());
        Self { root: root.clone(), skeleton }
    }

    fn bones(&self) -> Vec<String> {
        self.skeleton
            .iter()
            .flat_map(|skeleton| (0..skeleton.get_bone_count()).map(|bone| skeleton.get_bone_name(bone).to_string()))
            .collect()
    }

    /// A node's transform at rest, in the space of the model's parent.
    pub fn frame(&self, node: &Gd<Node3D>) -> Affine3A {
        self.root.get_transform().glam() * ClipSampler::new(None, node, &self.root).at(0.0)
    }

    pub fn frame_of(&self, hand: &Hand) -> Affine3A {
        let bone =
            self.skeleton.as_ref().zip(hand.bone).map(|(skeleton, bone)| skeleton.get_bone_global_rest(bone).glam());
        self.frame(&hand.node) * bone.unwrap_or_default()
    }

    pub fn hand(&self, right: bool) -> Option<Hand> {
        let meshes = descendants::<MeshInstance3D>(self.root.upcast_ref());
        let Some(skeleton) = &self.skeleton else {
            let nodes = descendants::<Node3D>(self.root.upcast_ref());
            let all: Vec<String> = nodes.iter().map(|node| node.get_name().to_string()).collect();
            let (name, is_socket) = names::match_hand(&all, right)?;
            let node = nodes.into_iter().find(|node| node.get_name() == name.as_str())?;
            let held = meshes.into_iter().filter(|mesh| holds(&node, mesh) && mesh.id() != node.id()).collect();
            return Some(Hand { name: name.clone(), node, bone: None, is_socket, held });
        };
        let bones = self.bones();
        let (name, is_socket) = names::match_hand(&bones, right)?;
        let bone = skeleton.find_bone(name);
        let follows =
            |node: Gd<Node>| node.try_cast().ok().and_then(|node| bone_of(&node)) == Some((skeleton.clone(), bone));
        let held = meshes.into_iter().filter(|mesh| ancestors(mesh).any(follows)).collect();
        Some(Hand { name: name.clone(), node: skeleton.clone().upcast(), bone: Some(bone), is_socket, held })
    }

    /// The way that a hilt in the right fist points, from the little finger to the index.
    pub fn knuckle_line(&self) -> Option<Vec3> {
        let (skeleton, bones) = (self.skeleton.as_ref()?, self.bones());
        let [index, little] = names::match_knuckles(&bones)?
            .map(|name| skeleton.get_bone_global_rest(skeleton.find_bone(name)).origin.glam());
        self.frame(&skeleton.clone().upcast()).transform_vector3(index - little).try_normalize()
    }

    /// Everything but what the hands hold.
    pub fn bounds(&self, hands: &[&Hand]) -> Option<Bounds> {
        let meshes = descendants::<MeshInstance3D>(self.root.upcast_ref());
        let body = meshes.iter().filter(|mesh| hands.iter().all(|hand| !hand.held.contains(mesh)));
        let bounds = body
            .map(|mesh| own_bounds(mesh).transformed(&(self.frame(&mesh.clone().upcast()) * self.bind_pose(mesh))))
            .reduce(Bounds::union)?;
        (bounds.half_size().y > 0.0 && bounds.half_size().is_finite()).then_some(bounds)
    }

    /// A skinned mesh may be stored in other units or axes than its skeleton.
    fn bind_pose(&self, mesh: &MeshInstance3D) -> Affine3A {
        let first = self.skeleton.as_ref().zip(mesh.get_skin().filter(|skin| skin.get_bind_count() > 0)).and_then(
            |(skeleton, skin)| {
                let bone = skeleton.find_bone(&GString::from(&skin.get_bind_name(0))).max(skin.get_bind_bone(0));
                (0..skeleton.get_bone_count())
                    .contains(&bone)
                    .then(|| skeleton.get_bone_global_rest(bone) * skin.get_bind_pose(0))
            },
        );
        first.unwrap_or_default().glam()
    }
}

pub fn own_bounds(mesh: &MeshInstance3D) -> Bounds {
    let aabb = mesh.get_aabb();
    Bounds { min: aabb.position.glam(), max: aabb.end().glam() }
}
