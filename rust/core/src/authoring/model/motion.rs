use glam::{Affine3A, Vec3};

use super::ModelRig;
use crate::geometry::Pose;

/// A clip as the pose of every bone of a rig, at even times from its start to its end.
#[derive(Clone)]
pub struct Motion {
    pub length: f64,
    /// At least two. Each has every bone's place in its parent.
    pub frames: Vec<Vec<Pose>>,
    /// For each frame, the level metres that have been taken out of it to keep it in place. Empty if there are none.
    pub travel: Vec<Vec3>,
}

impl Motion {
    /// Seconds beyond which a clip is not read, since it is no move of a fight.
    pub const LONGEST: f64 = 12.0;

    pub fn sample(length: f64, rate: f64, pose_at: impl FnMut(f64) -> Vec<Pose>) -> Self {
        let spans = (length.min(Self::LONGEST) * rate).round().max(1.0) as usize;
        // Just short of the end, where a looping clip is back at its start.
        let times = (0..=spans).map(|frame| (length * frame as f64 / spans as f64).min(length - 1e-5).max(0.0));
        Self { length, frames: times.map(pose_at).collect(), travel: Vec::new() }
    }

    /// Seconds from one frame to the next.
    pub fn interval(&self) -> f64 {
        self.length / (self.frames.len() - 1) as f64
    }

    pub fn frame_at(&self, time: f64) -> usize {
        ((time / self.interval()).round() as usize).min(self.frames.len() - 1)
    }

    pub fn poses(&self, rig: &ModelRig) -> Vec<Vec<Affine3A>> {
        self.frames.iter().map(|frame| rig.place(frame.iter().copied())).collect()
    }

    pub fn travel_at(&self, frame: usize) -> Vec3 {
        self.travel.get(frame).copied().unwrap_or_default()
    }

    /// If the `centre` bone ends more than `least` metres from where it began, takes that way out of the bones and into
    /// `travel`. They keep their height, their turn and their sway. Returns the bones that it changed.
    pub fn hold_in_place(&mut self, rig: &ModelRig, centre: usize, least: f32) -> Vec<usize> {
        let (poses, last) = (self.poses(rig), self.frames.len() - 1);
        let moved = |bone: usize, frame: usize| {
            Vec3::from(poses[frame][bone].translation - poses[0][bone].translation).with_y(0.0)
        };
        let whole = moved(centre, last);
        if !(least..f32::INFINITY).contains(&whole.length()) {
            return Vec::new();
        }
        let even = |frame: usize| whole * frame as f32 / last as f32;
        let is_steady = (0..=last).all(|frame| moved(centre, frame).distance(even(frame)) < least * 0.6);
        let reach = (0.12 / self.interval()) as usize;
        let smooth = |frame: usize| {
            let reach = reach.min(frame).min(last - frame);
            (frame - reach..=frame + reach).map(|near| moved(centre, near)).sum::<Vec3>() / (2 * reach + 1) as f32
        };
        self.travel = (0..=last).map(|frame| if is_steady { even(frame) } else { smooth(frame) }).collect();
        let mut carriers = Vec::<usize>::new();
        for bone in 0..rig.bones.len() {
            let travels = moved(bone, last).dot(whole) > whole.length_squared() / 2.0;
            if travels && !carriers.iter().any(|carrier| rig.holds(*carrier, bone)) {
                carriers.push(bone);
            }
        }
        for ((frame, pose), travel) in self.frames.iter_mut().zip(&poses).zip(&self.travel) {
            for &bone in &carriers {
                let outer = rig.bones[bone].parent.map_or(rig.frame, |parent| pose[parent]);
                frame[bone].position -= outer.inverse().transform_vector3(*travel);
            }
        }
        carriers
    }
}

/// The frames that a track needs as keys, for straight lines between them to be `alike` to all the rest.
pub fn needed_keys(poses: &[Pose], alike: impl Fn(&Pose, &Pose) -> bool) -> Vec<usize> {
    if poses.iter().all(|pose| alike(pose, &poses[0])) {
        return vec![0];
    }
    let mut keys = vec![0];
    for next in 2..poses.len() {
        let last = keys[keys.len() - 1];
        let on_line = |frame: usize| poses[last].lerp(&poses[next], (frame - last) as f32 / (next - last) as f32);
        if !(last + 1..next).all(|frame| alike(&poses[frame], &on_line(frame))) {
            keys.push(next - 1);
        }
    }
    keys.push(poses.len() - 1);
    keys
}
