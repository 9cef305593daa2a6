//! The path of a weapon while its clip fades in, or is tilted. It serves one step.

use std::sync::Arc;

use glam::{Affine3A, Quat};
use godot::classes::animation::LoopMode;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::geometry::Pose;
use melee_core::trace::{ClipPath, Segment, Share, Take, mix, shares};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::tracks::Part;
use super::waist::{Bend, axis_in};
use super::{Cue, Mask, PathCache, animation_of};
use crate::trace::Joint;

/// The takes that a player still shows, oldest first, each with the clip seconds of the fade into it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Takes(pub(super) Vec<(Cue, f64)>);

impl Takes {
    /// What shows when the last is at `time`.
    pub fn shares(&self, time: f64) -> SmallVec<[Share; 3]> {
        let played = |index: usize, cue: &Cue| if index + 1 == self.0.len() { time } else { cue.time };
        shares(
            self.0.iter().enumerate().map(|(index, (cue, blend))| Take { blend: *blend, played: played(index, cue) }),
        )
    }

    pub fn is_fading(&self) -> bool {
        self.0.len() > 1
    }

    /// Notes a step. One that had been `shown` beyond its tick fades out from there.
    pub fn note(&mut self, cue: &Cue, shown: Option<f64>, fades: bool) {
        match self.0.last_mut() {
            Some((last, _)) if last.take == cue.take => {
                (last.from, last.time, last.rate, last.tilt) = (cue.from, cue.time, cue.rate, cue.tilt)
            }
            last => {
                last.into_iter().for_each(|(last, _)| last.time = last.time.max(shown.unwrap_or_default()));
                // The player fades by the clip seconds that it is advanced.
                let blend = if fades { cue.blend * if cue.rate > 0.0 { cue.rate } else { 1.0 } } else { 0.0 };
                self.0.push((cue.clone(), blend));
            }
        }
        if self.is_fading() && self.shares(cue.from).len() == 1 || self.0.len() > 16 {
            self.0.drain(..self.0.len() - 1);
        }
    }
}

/// What a driven mixer shows in one step beyond its clip.
pub struct Blend {
    pub(super) takes: Takes,
    pub(super) bend: Option<Bend>,
}

impl Blend {
    pub fn is_of(&self, clip: &StringName) -> bool {
        self.takes.0.last().is_some_and(|take| take.0.clip == *clip)
    }

    /// One for each joint that any of its clips moves.
    pub fn paths(
        &self,
        cache: &PathCache,
        mixer: &AnimationMixer,
        masks: &[Mask],
        joints: &[Joint],
        segments: &[Segment],
    ) -> Option<Vec<Option<Arc<ClipPath>>>> {
        let clips: Vec<_> = self.takes.0.iter().map(|take| animation_of(mixer, &take.0.clip)).collect::<Option<_>>()?;
        let chains: Vec<_> = clips.iter().map(|clip| cache.chains(mixer, clip, masks, joints).0).collect();
        let times = segments.iter().flat_map(|segment| [segment.from, segment.to]);
        let times = times.clone().reduce(f64::min)?..=times.reduce(f64::max)?;
        let path = |(index, joint): (usize, &Joint)| {
            let chains: Vec<&[Part]> = chains.iter().map(|chains| &chains[index][..]).collect();
            let own = chains.iter().rev().find(|chain| chain.iter().any(|part| !part.tracks.is_empty()))?;
            let pose_at = |time| self.pose(&clips, &chains, own, mixer.is_deterministic(), time);
            Some(Arc::new(ClipPath::sample(
                times.clone(),
                Vec::new(),
                joint.metres_per_unit,
                joint.reach.max(2.0),
                pose_at,
            )))
        };
        Some(joints.iter().enumerate().map(path).collect())
    }

    /// With `deterministic`, a clip that leaves a part alone holds it at rest.
    fn pose(&self, clips: &[Gd<Animation>], chains: &[&[Part]], own: &[Part], deterministic: bool, time: f64) -> Pose {
        let (takes, shares) = (&self.takes.0, self.takes.shares(time));
        let position = |share: &Share| {
            let (cue, clip) = (&takes[share.take].0, &clips[share.take]);
            let played = cue.position(cue.time) + share.beyond;
            match clip.get_loop_mode() {
                _ if share.take + 1 == takes.len() => time,
                LoopMode::NONE => played.min(cue.length),
                _ => played % cue.length.max(1e-6),
            }
        };
        let mut outer = Affine3A::IDENTITY;
        for (index, part) in own.iter().enumerate() {
            let layer = |share: &Share| {
                let part = chains[share.take].get(index).filter(|part| deterministic || !part.tracks.is_empty())?;
                Some((part.pose(&clips[share.take], position(share)), share.weight))
            };
            let layers: SmallVec<[_; 3]> = shares.iter().filter_map(layer).collect();
            let rest = if part.bone.is_some() { part.rest.rotation } else { Quat::IDENTITY };
            let mut pose = part.mapped(mix(&layers, rest).unwrap_or(part.rest));
            if let Some((bend, (cue, _))) =
                self.bend.as_ref().filter(|it| Some(&it.bone) == part.bone.as_ref()).zip(takes.last())
            {
                pose.rotation = Quat::from_axis_angle(axis_in(outer, bend.axis), cue.tilt.at(time)) * pose.rotation;
            }
            outer *= pose.affine();
        }
        outer.into()
    }
}
