//! The path of a weapon while its clip fades in, or is tilted. It serves one step.

use std::sync::Arc;

use glam::{Affine3A, Quat};
use godot::classes::animation::LoopMode;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::action::Takes;
use melee_core::geometry::Pose;
use melee_core::trace::{ClipPath, Joint, Segment, Share, mix};
use smallvec::SmallVec;

use super::arms::{Shoulders, carried};
use super::rig::JointPlace;
use super::tracks::TrackedPart;
use super::tree::Mask;
use super::waist::{Bend, axis_in};
use super::{PathCache, animation_of};
use crate::glue::string_name;

/// What a driven mixer shows in one step beyond its clip.
pub struct Blend<'a> {
    pub takes: &'a Takes,
    pub bend: Option<Bend>,
    pub shoulders: Option<Shoulders>,
}

impl Blend<'_> {
    /// One for each joint that any of its clips moves.
    pub fn paths(
        &self,
        cache: &PathCache,
        mixer: &AnimationMixer,
        masks: &[Mask],
        (places, joints): (&[JointPlace], &[Joint]),
        segments: &[Segment],
    ) -> Option<Arc<[Option<Arc<ClipPath>>]>> {
        let clips: Vec<_> =
            self.takes.0.iter().map(|take| animation_of(mixer, &string_name(&take.0.clip))).collect::<Option<_>>()?;
        let chains: Vec<_> = clips.iter().map(|clip| cache.chains(mixer, clip, masks, places).0).collect();
        let times = segments.iter().flat_map(|segment| [segment.from, segment.to]);
        let times = times.clone().reduce(f64::min)?..=times.reduce(f64::max)?;
        let path = |(index, joint): (usize, &Joint)| {
            let chains: Vec<&[TrackedPart]> = chains.iter().map(|chains| &chains[index][..]).collect();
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
    fn pose(
        &self,
        clips: &[Gd<Animation>],
        chains: &[&[TrackedPart]],
        own: &[TrackedPart],
        deterministic: bool,
        time: f64,
    ) -> Pose {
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
            if let Some(carriage) = self.takes.last().and_then(|cue| cue.carriage.as_ref()) {
                if let Some((Shoulders { bones, hip, space }, bone)) = self.shoulders.as_ref().zip(part.bone.as_ref())
                    && (bones.contains(bone) || part.bone == *hip)
                {
                    (pose.position, pose.rotation) = carried(carriage, part.bone == *hip, *space * outer, pose);
                }
            } else if let Some((bend, (cue, _))) =
                self.bend.as_ref().filter(|it| Some(&it.bone) == part.bone.as_ref()).zip(takes.last())
            {
                pose.rotation = Quat::from_axis_angle(axis_in(outer, bend.axis), cue.tilt.at(time)) * pose.rotation;
            }
            outer *= pose.affine();
        }
        outer.into()
    }
}
