//! Writes the clips that were fitted to a model into a library on its player.

use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::animation::{LoopMode, TrackType};
use godot::classes::{Animation, AnimationLibrary, AnimationPlayer, Marker3D};
use godot::prelude::*;
use melee_core::authoring::model::{Motion, needed_keys};
use melee_core::geometry::Pose;
use melee_core::id::Table;

use super::clips::{ClipOrigin, Clips, FoundClip};
use super::nodes::Builder;
use super::reading::Target;
use super::subject::Subject;
use crate::animation::animation_of;
use crate::glue::{Handle, ToEngine};

const LIBRARY: &str = "fitted";
const LOOPS: [&str; 9] = ["idle", "walk", "run", "sprint", "walk_back", "strafe_left", "strafe_right", "fall", "guard"];
/// How far a track may stray from a motion: radians, and a share of the model's size.
const TOLERANCE: [f32; 2] = [0.002, 0.0003];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Channel {
    Position,
    Rotation,
    Scale,
}

impl Channel {
    fn track_type(self) -> TrackType {
        [TrackType::POSITION_3D, TrackType::ROTATION_3D, TrackType::SCALE_3D][self as usize]
    }
}

struct Baker<'a> {
    subject: &'a Subject,
    /// For each bone that has a node: its tracks' path, and its skeleton's factor on positions.
    paths: BTreeMap<usize, (NodePath, f32)>,
    /// For each bone, the metres in a unit of its position.
    units: Vec<f32>,
}

/// `wrists` are the nodes that stand for hands which the model lacks. Returns the new library, and whether any clip
/// carries the body.
pub fn bake(
    builder: &mut Builder,
    subject: &Subject,
    clips: &mut Clips,
    player: Option<Gd<AnimationPlayer>>,
    wrists: &[(usize, Gd<Node3D>)],
) -> Option<(Gd<AnimationLibrary>, bool)> {
    let is_new = |clip: &FoundClip| match &clip.origin {
        ClipOrigin::Model(carriers) => clip.is_used && !carriers.is_empty(),
        _ => true,
    };
    clips.all.iter().any(is_new).then_some(())?;
    player.iter().for_each(|player| builder.open_to(&player.clone().upcast()));
    let mut player = player.unwrap_or_else(|| builder.add(AnimationPlayer::new_alloc(), "AnimationPlayer", None));
    let root = player.get_node_or_null(&player.get_root_node())?;
    let wrists = wrists.iter().map(|(bone, node)| (*bone, Target { node: node.clone(), bone: None }));
    let baker = Baker::new(
        subject,
        &root,
        &spellings(&player, &root),
        subject.model.targets.iter().cloned().enumerate().chain(wrists),
    );
    let channels = baker.channels(clips);
    let travels =
        clips.all.iter().any(|clip| !clip.motion.travel.is_empty()) && player.get_root_motion_track().is_empty();
    let carrier = travels.then(|| root.get_path_to(&builder.add(Marker3D::new_alloc(), "RootMotion", None)));
    carrier.iter().for_each(|path| player.set_root_motion_track(path));
    let (mut library, mut prefix) = (AnimationLibrary::new_gd(), LIBRARY.to_owned());
    while player.has_animation_library(&prefix) {
        prefix.push('_');
    }
    for (index, clip) in clips.all.iter_mut().enumerate().filter(|it| it.1.is_used || is_new(it.1)) {
        let (mut animation, written) = match &clip.origin {
            ClipOrigin::Model(carriers) => {
                let own = animation_of(&player, &clip.name.as_str().into())?;
                let written: Vec<_> =
                    carriers.iter().map(|bone| (*bone, Channel::Position)).chain(baker.gaps(&own, &channels)).collect();
                if written.is_empty() {
                    continue;
                }
                (own.duplicate_resource(), written)
            }
            _ => (Animation::new_gd(), channels.clone()),
        };
        animation.set_length(clip.motion.length as f32);
        written.into_iter().for_each(|(bone, channel)| baker.write(&mut animation, &clip.motion, bone, channel));
        if LOOPS.iter().any(|role| clips.roles.get(role) == Some(&index)) {
            animation.set_loop_mode(LoopMode::LINEAR);
        } else if let Some(path) = carrier.as_ref().filter(|_| !clip.motion.travel.is_empty()) {
            let track = new_track(&mut animation, path, TrackType::POSITION_3D);
            for (frame, travel) in clip.motion.travel.iter().enumerate() {
                animation.position_track_insert_key(track, frame as f64 * clip.motion.interval(), travel.engine());
            }
        }
        let mut name = clip.name.replace(['/', ':', ',', '['], "_");
        while library.has_animation(&name) {
            name.push('_');
        }
        library.add_animation(&name, &animation);
        clip.key = format!("{prefix}/{name}");
    }
    library.set_name(&prefix);
    player.add_animation_library(&prefix, &library);
    Some((library, travels))
}

/// The path by which a player's clips name each node. A mixer blends only tracks whose paths are spelt alike.
fn spellings(player: &Gd<AnimationPlayer>, root: &Gd<Node>) -> Table<NodePath> {
    let names = player.get_animation_list();
    let clips = names.as_slice().iter().filter_map(|name| animation_of(player, &name.into()));
    let paths = clips.flat_map(|clip| (0..clip.get_track_count()).map(move |track| clip.track_get_path(track)));
    let nodes = paths.map(|path| NodePath::from(&GString::from(&path).get_slice(":", 0).unwrap_or_default()));
    nodes.filter_map(|path| Some((root.get_node_or_null(&path)?.id(), path))).collect()
}

/// It takes the place of any that the clip has.
fn new_track(animation: &mut Animation, path: &NodePath, kind: TrackType) -> i32 {
    Some(animation.find_track(path, kind))
        .filter(|old| *old >= 0)
        .into_iter()
        .for_each(|old| animation.remove_track(old));
    let track = animation.add_track(kind);
    animation.track_set_path(track, path);
    track
}

impl<'a> Baker<'a> {
    fn new(
        subject: &'a Subject,
        root: &Gd<Node>,
        spellings: &Table<NodePath>,
        targets: impl Iterator<Item = (usize, Target)>,
    ) -> Self {
        let path = |(index, target): (usize, Target)| {
            let node = spellings.get(&target.node.id()).cloned().unwrap_or_else(|| root.get_path_to(&target.node));
            let of_bone = target.skeleton().zip(target.bone).map(|(skeleton, bone)| {
                (NodePath::from(&format!("{node}:{}", skeleton.get_bone_name(bone))), skeleton.get_motion_scale())
            });
            (index, of_bone.unwrap_or((node, 1.0)))
        };
        let (rig, neutral) = (subject.rig(), subject.rig().neutral());
        let units =
            rig.bones.iter().map(|bone| bone.parent.map_or(rig.frame, |it| neutral[it]).x_axis.length()).collect();
        // The model's root is where the fighter has put it.
        Self {
            subject,
            paths: targets
                .filter(|it| it.0 > 0 && it.1.node.id() != root.id() || it.1.bone.is_some())
                .map(path)
                .collect(),
            units,
        }
    }

    /// How far apart two poses of a bone are in one channel, in tolerances.
    fn apart(&self, bone: usize, channel: Channel, a: &Pose, b: &Pose) -> f32 {
        match channel {
            Channel::Position => {
                a.position.distance(b.position) * self.units[bone] / self.subject.size() / TOLERANCE[1]
            }
            Channel::Rotation => (a.rotation * b.rotation.inverse()).xyz().length() * 2.0 / TOLERANCE[0],
            Channel::Scale => (a.scale / b.scale).distance(Vec3::ONE) / TOLERANCE[0],
        }
    }

    /// All that any clip in use moves. A fitted clip sets each, or it would be left as the last clip had it.
    fn channels(&self, clips: &Clips) -> Vec<(usize, Channel)> {
        let all = self
            .paths
            .keys()
            .flat_map(|bone| [Channel::Position, Channel::Rotation, Channel::Scale].map(|it| (*bone, it)));
        let frames = || {
            clips
                .all
                .iter()
                .filter(|it| it.is_used || it.origin == ClipOrigin::Folder)
                .flat_map(|clip| &clip.motion.frames)
        };
        let carries = |bone: usize| {
            clips.all.iter().any(|it| matches!(&it.origin, ClipOrigin::Model(all) if all.contains(&bone)))
        };
        all.filter(|&(bone, channel)| {
            channel == Channel::Position && carries(bone)
                || frames()
                    .any(|frame| self.apart(bone, channel, &frame[bone], &self.subject.rig().bones[bone].rest) > 1.0)
        })
        .collect()
    }

    /// The channels of nodes that one of the model's clips has no track for. A mixer sets such a channel to zero, where
    /// it would leave a bone's at rest.
    fn gaps(&self, own: &Animation, channels: &[(usize, Channel)]) -> Vec<(usize, Channel)> {
        let is_gap = |(bone, channel): &(usize, Channel)| {
            let path = &self.paths[bone].0;
            path.get_subname_count() == 0 && own.find_track(path, channel.track_type()) < 0
        };
        channels.iter().copied().filter(is_gap).collect()
    }

    fn write(&self, animation: &mut Animation, motion: &Motion, bone: usize, channel: Channel) {
        let Some((path, motion_scale)) = self.paths.get(&bone) else { return };
        let (track, poses) = (
            new_track(animation, path, channel.track_type()),
            Vec::from_iter(motion.frames.iter().map(|frame| frame[bone])),
        );
        for frame in needed_keys(&poses, |a, b| self.apart(bone, channel, a, b) <= 1.0) {
            let (time, Pose { position, rotation, scale }) = (frame as f64 * motion.interval(), poses[frame]);
            match channel {
                Channel::Position => {
                    animation.position_track_insert_key(track, time, (position / *motion_scale).engine())
                }
                Channel::Rotation => animation.rotation_track_insert_key(
                    track,
                    time,
                    Quaternion::new(rotation.x, rotation.y, rotation.z, rotation.w),
                ),
                Channel::Scale => animation.scale_track_insert_key(track, time, scale.engine()),
            };
        }
    }
}
