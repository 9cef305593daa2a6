//! Finds and samples the tracks of a clip that move one node or bone.

use glam::{Affine3A, Vec3};
use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer, Skeleton3D};
use godot::prelude::*;
use melee_core::geometry::Pose;
use melee_core::id::Id;
use melee_core::sim::ClipKeys;

use super::retarget::{BoneMap, Retarget};
use crate::glue::{Handle, ToEngine, ToGlam};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Property {
    Position,
    Quaternion,
    Scale,
    Radians,
    Degrees,
    Basis,
    Transform,
}

/// A track that sets part of a transform.
#[derive(Clone, Copy, PartialEq)]
pub struct Track {
    pub index: i32,
    pub(super) kind: TrackType,
    property: Property,
    /// Set when it animates only x, y or z.
    axis: Option<usize>,
}

/// A clip's tracks that set part of a transform, whatever the rig.
pub struct Listing {
    tracks: Vec<Listed>,
    /// A path to each node that they name.
    nodes: Vec<NodePath>,
    pub keys: ClipKeys,
}

pub struct Listed {
    pub track: Track,
    pub path: NodePath,
    /// Its place in `Listing::nodes`.
    node: usize,
    bone: Option<String>,
}

/// A track, and the node or the skeleton that it moves.
pub type BoundTrack<'a> = (&'a Listed, Id);

impl Listing {
    pub fn of(animation: &Animation) -> Self {
        let (mut nodes, mut names) = (Vec::new(), Vec::<String>::new());
        let list = |index| {
            if !animation.track_is_enabled(index) || animation.track_get_key_count(index) == 0 {
                return None;
            }
            let (path, kind) = (animation.track_get_path(index), animation.track_get_type(index));
            let text = path.to_string();
            let (name, rest) = text.split_once(':').unwrap_or((&text, ""));
            let bone = (!rest.is_empty()).then(|| rest.to_owned());
            let (property, axis, bone) = match kind {
                TrackType::POSITION_3D => (Property::Position, None, bone),
                TrackType::ROTATION_3D => (Property::Quaternion, None, bone),
                TrackType::SCALE_3D => (Property::Scale, None, bone),
                TrackType::VALUE | TrackType::BEZIER => {
                    let (name, axis) = rest.split_once(':').unwrap_or((rest, ""));
                    (Property::named(name)?, ["x", "y", "z"].iter().position(|name| *name == axis), None)
                }
                _ => return None,
            };
            let node = names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.to_owned());
                nodes.push(path.clone());
                nodes.len() - 1
            });
            Some(Listed { track: Track { index, kind, property, axis }, path, node, bone })
        };
        let tracks: Vec<Listed> = (0..animation.get_track_count()).filter_map(list).collect();
        let (mut events, mut drives_properties) = (Vec::new(), false);
        for index in 0..animation.get_track_count() {
            let kind = animation.track_get_type(index);
            let poses =
                kind == TrackType::BLEND_SHAPE || tracks.binary_search_by_key(&index, |it| it.track.index).is_ok();
            if !poses && animation.track_is_enabled(index) {
                events.extend(
                    (0..animation.track_get_key_count(index)).map(|key| animation.track_get_key_time(index, key)),
                );
                drives_properties |= [TrackType::VALUE, TrackType::BEZIER].contains(&kind);
            }
        }
        Self { tracks, nodes, keys: ClipKeys { events, drives_properties } }
    }

    /// Paths are resolved, since two libraries may reach one skeleton by different ones.
    pub fn bind(&self, mixer: &AnimationMixer) -> Vec<BoundTrack<'_>> {
        let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { return Vec::new() };
        let root_motion = Some(mixer.get_root_motion_track()).filter(|path| !path.is_empty());
        let nodes: Vec<_> = self.nodes.iter().map(|path| Some(root.get_node_or_null(path)?.id())).collect();
        let posing = self.tracks.iter().filter(|listed| root_motion.as_ref() != Some(&listed.path));
        posing.filter_map(|listed| Some((listed, nodes[listed.node]?))).collect()
    }
}

impl Property {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "position" => Self::Position,
            "quaternion" => Self::Quaternion,
            "scale" => Self::Scale,
            "rotation" => Self::Radians,
            "rotation_degrees" => Self::Degrees,
            "basis" => Self::Basis,
            "transform" => Self::Transform,
            _ => return None,
        })
    }
}

/// A node or a bone, with the tracks that move it and the values of what they leave alone.
#[derive(Clone, PartialEq)]
pub struct TrackedPart {
    pub tracks: Vec<Track>,
    pub rest: Pose,
    pub euler: (Vec3, EulerOrder),
    /// The skeleton's factor on position keys.
    pub motion_scale: f32,
    /// The name of its bone.
    pub bone: Option<String>,
    /// For a bone that gets its pose from another skeleton's, whose tracks and rest these are.
    maps: Vec<BoneMap>,
}

fn tracks_on(bindings: &[BoundTrack], node: Id, bone: &Option<String>) -> Vec<Track> {
    bindings.iter().filter(|it| it.1 == node && it.0.bone == *bone).map(|it| it.0.track).collect()
}

/// The bones from a skeleton's root down to one of them.
pub fn bones_to(skeleton: &Skeleton3D, bone: i32) -> Vec<i32> {
    let parent = |bone: &i32| Some(skeleton.get_bone_parent(*bone)).filter(|bone| *bone >= 0);
    let mut bones: Vec<i32> = std::iter::successors(Some(bone), parent).collect();
    bones.reverse();
    bones
}

impl TrackedPart {
    pub fn fixed(rest: Pose) -> Self {
        let euler = (Vec3::ZERO, EulerOrder::YXZ);
        Self { tracks: Vec::new(), rest, euler, motion_scale: 1.0, bone: None, maps: Vec::new() }
    }

    pub fn of_node(node: &Gd<Node3D>, bindings: &[BoundTrack]) -> Self {
        Self {
            tracks: tracks_on(bindings, node.id(), &None),
            euler: (node.get_rotation().glam(), node.get_rotation_order()),
            ..Self::fixed(node.get_transform().glam().into())
        }
    }

    /// The chain of bones from the skeleton's root down to `bone`.
    pub fn of_bone(skeleton: &Gd<Skeleton3D>, bone: i32, bindings: &[BoundTrack]) -> Vec<Self> {
        let (bones, retarget) = (bones_to(skeleton, bone), Retarget::of(skeleton));
        let placed = retarget.as_ref().filter(|it| it.global).and_then(|retarget| {
            let (index, from) =
                bones.iter().enumerate().rev().find_map(|(index, bone)| Some((index, retarget.source_of(*bone)?)))?;
            let mut parts = Self::of_bone(&retarget.source, from, bindings);
            parts.push(Self::fixed(Pose { rotation: retarget.map(from, bones[index]).after, ..Pose::IDENTITY }));
            Some((parts, index + 1))
        });
        let (mut parts, rest) = placed.unwrap_or_default();
        parts.extend(bones[rest..].iter().map(|bone| Self::of_one_bone(skeleton, *bone, bindings, retarget.as_ref())));
        parts
    }

    pub fn of_one_bone(
        skeleton: &Gd<Skeleton3D>,
        bone: i32,
        bindings: &[BoundTrack],
        retarget: Option<&Retarget>,
    ) -> Self {
        if let Some((retarget, from)) = retarget.and_then(|it| Some((it, it.source_of(bone)?))) {
            let mut part = Self::of_one_bone(&retarget.source, from, bindings, Retarget::of(&retarget.source).as_ref());
            part.maps.push(retarget.map(from, bone));
            return part;
        }
        let name = Some(skeleton.get_bone_name(bone).to_string());
        Self {
            tracks: tracks_on(bindings, skeleton.id(), &name),
            motion_scale: skeleton.get_motion_scale(),
            bone: name,
            ..Self::fixed(skeleton.get_bone_rest(bone).glam().into())
        }
    }

    pub fn at(&self, animation: &Animation, time: f64) -> Affine3A {
        self.mapped(self.pose(animation, time)).affine()
    }

    /// Where a pose that its tracks give puts it.
    pub fn mapped(&self, pose: Pose) -> Pose {
        self.maps.iter().fold(pose, |pose, map| map.apply(pose))
    }

    pub(super) fn pose(&self, animation: &Animation, time: f64) -> Pose {
        let (mut pose, mut euler) = (self.rest, self.euler.0);
        for track in &self.tracks {
            match track.kind {
                TrackType::POSITION_3D => {
                    pose.position = animation.position_track_interpolate(track.index, time).glam() * self.motion_scale
                }
                TrackType::ROTATION_3D => {
                    pose.rotation = animation.rotation_track_interpolate(track.index, time).glam()
                }
                TrackType::SCALE_3D => pose.scale = animation.scale_track_interpolate(track.index, time).glam(),
                TrackType::BEZIER => {
                    _ = self.assign(
                        track,
                        &animation.bezier_track_interpolate(track.index, time).to_variant(),
                        &mut pose,
                        &mut euler,
                    )
                }
                _ => {
                    _ = self.assign(track, &animation.value_track_interpolate(track.index, time), &mut pose, &mut euler)
                }
            }
        }
        pose
    }

    fn assign(&self, track: &Track, value: &Variant, pose: &mut Pose, euler: &mut Vec3) -> Option<()> {
        let set = |vector: &mut Vec3, unit: f32| {
            match track.axis {
                Some(axis) => vector[axis] = value.try_to_relaxed::<f32>().ok()? * unit,
                None => *vector = value.try_to::<Vector3>().ok()?.glam() * unit,
            }
            Some(())
        };
        let turned = |basis| Pose::from(Transform3D::new(basis, Vector3::ZERO).glam());
        match track.property {
            Property::Position => set(&mut pose.position, 1.0)?,
            Property::Scale => set(&mut pose.scale, 1.0)?,
            Property::Radians | Property::Degrees => {
                set(euler, if track.property == Property::Degrees { 1f32.to_radians() } else { 1.0 })?;
                pose.rotation = turned(Basis::from_euler(self.euler.1, euler.engine())).rotation;
            }
            Property::Quaternion => pose.rotation = value.try_to::<Quaternion>().ok()?.glam(),
            Property::Basis => *pose = Pose { position: pose.position, ..turned(value.try_to().ok()?) },
            Property::Transform => *pose = value.try_to::<Transform3D>().ok()?.glam().into(),
        }
        Some(())
    }

    /// Resets what the tracks set whole, so that instances caught in different poses compare equal.
    pub fn normalised(mut self) -> Self {
        for track in self.tracks.iter().filter(|track| track.axis.is_none()) {
            match track.property {
                Property::Position => self.rest.position = Vec3::ZERO,
                Property::Scale => self.rest.scale = Vec3::ONE,
                Property::Transform => (self.rest, self.euler.0) = (Pose::IDENTITY, Vec3::ZERO),
                _ => (self.rest.rotation, self.euler.0) = (glam::Quat::IDENTITY, Vec3::ZERO),
            }
        }
        self
    }
}
