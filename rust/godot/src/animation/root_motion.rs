//! Reads how far a clip carries its root.

use glam::Vec3;
use godot::classes::animation::TrackType;
use godot::classes::{AnimationMixer, Skeleton3D};
use godot::prelude::*;

use crate::glue::ToGlam;

/// The mixer's root motion track or, without one, the clip's position track on a bone with no parent.
pub fn root_track(mixer: &Gd<AnimationMixer>, clip: &StringName) -> Option<(NodePath, i32)> {
    let animation = super::animation_of(mixer, clip)?;
    let path = mixer.get_root_motion_track();
    if !path.is_empty() {
        let track = animation.find_track(&path, TrackType::POSITION_3D);
        return (track >= 0).then_some((path, track));
    }
    let positions =
        (0..animation.get_track_count()).filter(|track| animation.track_get_type(*track) == TrackType::POSITION_3D);
    let is_root =
        |path: &NodePath| bone_of(mixer, path).is_some_and(|(skeleton, bone)| skeleton.get_bone_parent(bone) < 0);
    positions.map(|track| (animation.track_get_path(track), track)).find(|(path, _)| is_root(path))
}

fn bone_of(mixer: &AnimationMixer, path: &NodePath) -> Option<(Gd<Skeleton3D>, i32)> {
    let skeleton =
        mixer.get_node_or_null(&mixer.get_root_node())?.get_node_or_null(path)?.try_cast::<Skeleton3D>().ok()?;
    let bone =
        skeleton.find_bone(&GString::from(&(path.get_subname_count() > 0).then(|| path.get_concatenated_subnames())?));
    (bone >= 0).then_some((skeleton, bone))
}

/// The level world metres that a clip's root goes between two times. `None` for a clip that stays in
/// place. It is read from the track, so it is the same however often the mixer is advanced.
pub fn root_motion(mixer: &Gd<AnimationMixer>, clip: &str, from: f64, to: f64) -> Option<Vec3> {
    let clip = StringName::from(clip);
    let (path, track) = root_track(mixer, &clip)?;
    let animation = mixer.get_animation(&clip).filter(|animation| animation.track_get_key_count(track) > 1)?;
    let frame = match bone_of(mixer, &path) {
        Some((skeleton, bone)) => {
            let parent = Some(skeleton.get_bone_parent(bone)).filter(|parent| *parent >= 0);
            let outer = parent.map_or(Basis::IDENTITY, |parent| skeleton.get_bone_global_rest(parent).basis);
            skeleton.get_global_basis() * outer * skeleton.get_motion_scale()
        }
        None => mixer
            .get_node_or_null(&mixer.get_root_node())?
            .get_node_or_null(&path)?
            .try_cast::<Node3D>()
            .ok()?
            .get_parent_node_3d()?
            .get_global_basis(),
    };
    let end = f64::from(animation.get_length()) - 1e-6;
    let at = |time: f64| (frame * animation.position_track_interpolate(track, time.min(end))).glam().with_y(0.0);
    let travels = [0.5, 1.0].iter().any(|share| at(end * share).distance(at(0.0)) > 0.01);
    travels.then(|| at(to) - at(from)).filter(|moved| moved.is_finite())
}
