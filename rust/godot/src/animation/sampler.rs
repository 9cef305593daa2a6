//! Samples a node's or a bone's tracks many times over. Asking the engine each time would stall a clip's first swing.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::Animation;
use godot::classes::animation::{InterpolationType, TrackType};
use melee_core::geometry::Pose;
use melee_core::trace::TrackKeys;

use super::tracks::{Track, TrackedPart};
use crate::glue::ToGlam;

pub struct TrackSampler<'a> {
    part: &'a TrackedPart,
    animation: &'a Animation,
    /// The times of all its keys.
    pub times: Vec<f64>,
    /// `None` if only the engine can tell what lies between some track's keys.
    copy: Option<Copied>,
}

struct Copied {
    /// What no track changes.
    rest: Pose,
    position: Option<TrackKeys<Vec3>>,
    rotation: Option<TrackKeys<Quat>>,
    scale: Option<TrackKeys<Vec3>>,
}

impl<'a> TrackSampler<'a> {
    pub fn new(part: &'a TrackedPart, animation: &'a Animation) -> Self {
        let mut copy = Some(Copied { rest: part.pose(animation, 0.0), position: None, rotation: None, scale: None });
        let mut all_times = Vec::new();
        for track in &part.tracks {
            let keys = 0..animation.track_get_key_count(track.index);
            let times: Vec<f64> = keys.map(|key| animation.track_get_key_time(track.index, key)).collect();
            copy = copy.and_then(|copy| copy.with(part, animation, track, &times));
            all_times.extend(times);
        }
        Self { part, animation, times: all_times, copy }
    }

    pub fn at(&self, time: f64) -> Affine3A {
        let copied = self.copy.as_ref().and_then(|copy| copy.at(time));
        self.part.mapped(copied.unwrap_or_else(|| self.part.pose(self.animation, time))).affine()
    }
}

impl Copied {
    fn with(mut self, part: &TrackedPart, animation: &Animation, track: &Track, times: &[f64]) -> Option<Self> {
        fn keys<T>(times: &[f64], value: impl Fn(f64) -> T) -> Option<TrackKeys<T>> {
            (times.len() > 1).then(|| TrackKeys(times.iter().map(|time| (*time, value(*time))).collect()))
        }
        let index = track.index;
        let straight = animation.track_get_interpolation_type(index) == InterpolationType::LINEAR
            && !animation.track_is_compressed(index)
            // The engine leaves out the keys that lie beyond the clip.
            && times.first().is_some_and(|first| *first >= 0.0)
            && times.last().is_some_and(|last| *last <= f64::from(animation.get_length()) + 1e-6)
            && (0..times.len() as i32).all(|key| animation.track_get_key_transition(index, key) == 1.0);
        match Some(track.kind).filter(|_| straight)? {
            TrackType::POSITION_3D => {
                self.position =
                    keys(times, |time| animation.position_track_interpolate(index, time).glam() * part.motion_scale)
            }
            TrackType::ROTATION_3D => {
                self.rotation = keys(times, |time| animation.rotation_track_interpolate(index, time).glam())
            }
            TrackType::SCALE_3D => {
                self.scale = keys(times, |time| animation.scale_track_interpolate(index, time).glam())
            }
            _ => return None,
        }
        Some(self)
    }

    fn at(&self, time: f64) -> Option<Pose> {
        let vector =
            |keys: &Option<TrackKeys<Vec3>>, rest| keys.as_ref().map_or(Some(rest), |keys| keys.at(time, Vec3::lerp));
        Some(Pose {
            position: vector(&self.position, self.rest.position)?,
            rotation: self.rotation.as_ref().map_or(Some(self.rest.rotation), |keys| keys.at(time, Quat::slerp))?,
            scale: vector(&self.scale, self.rest.scale)?,
        })
    }
}
