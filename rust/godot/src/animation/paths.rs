//! Samples each clip once for each rig, and shares the paths between instances.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use glam::Affine3A;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::JointPaths;
use melee_core::trace::{ClipPath, Joint};
use rustc_hash::FxHashMap;

use super::rig::JointPlace;
use super::sampler::TrackSampler;
use super::tracks::{BoundTrack, Listing, Track, TrackedPart};
use super::tree::Mask;
use crate::glue::{Edits, Handle, exists};

/// The paths that one clip gives the joints that carry a weapon.
pub struct ClipPaths {
    pub joints: JointPaths,
    pub animation: Id,
    pub masks: Vec<Mask>,
    pub places: Vec<JointPlace>,
    /// How often the clip had been edited when it was sampled, and has been now.
    edits: (u32, Rc<Edits>),
}

impl ClipPaths {
    pub fn is_current(&self) -> bool {
        self.edits.0 == self.edits.1.count()
    }
}

#[derive(PartialEq)]
struct PathRecipe {
    /// From the outermost inward.
    parts: Vec<TrackedPart>,
    metres_per_unit: f32,
    reach: f32,
    edits: u32,
}

struct Sampled {
    edits: Rc<Edits>,
    /// The tracks, as they were after so many edits.
    listing: Option<(u32, Rc<Listing>)>,
    paths: Vec<(PathRecipe, Weak<ClipPath>)>,
}

#[derive(Default)]
pub struct PathCache(RefCell<FxHashMap<Id, Sampled>>);

impl PathCache {
    fn with<T>(&self, animation: &Gd<Animation>, work: impl FnOnce(&mut Sampled) -> T) -> T {
        let mut cache = self.0.borrow_mut();
        if !cache.contains_key(&animation.id()) {
            cache.retain(|animation, _| exists(*animation));
        }
        let new = || Sampled { edits: Edits::of(animation.clone().upcast()).into(), listing: None, paths: Vec::new() };
        work(cache.entry(animation.id()).or_insert_with(new))
    }

    pub fn listing(&self, animation: &Gd<Animation>) -> Rc<Listing> {
        self.with(animation, |sampled| {
            let edits = sampled.edits.count();
            sampled.listing.take_if(|listing| listing.0 != edits);
            sampled.listing.get_or_insert_with(|| (edits, Listing::of(animation).into())).1.clone()
        })
    }

    /// The parts of each joint with the tracks that pass the masks, and whether a mask gives the limb to another clip.
    pub(super) fn chains(
        &self,
        mixer: &AnimationMixer,
        animation: &Gd<Animation>,
        masks: &[Mask],
        places: &[JointPlace],
    ) -> (Vec<Vec<TrackedPart>>, bool) {
        let listing = self.listing(animation);
        let bindings = listing.bind(mixer);
        let path_of =
            |track: &Track| bindings.iter().find(|binding| binding.0.track == *track).map(|binding| &binding.0.path);
        let passes = |track: &Track, mask: &Mask| {
            path_of(track).is_some_and(|path| mask.node.is_path_filtered(path) == mask.inside)
        };

        let mut chains: Vec<Vec<TrackedPart>> = places.iter().map(|place| parts(place, &bindings)).collect();
        let moving: Vec<&Track> = chains.iter().flatten().flat_map(|part| &part.tracks).collect();
        let overridden = masks.iter().any(|mask| match moving.last() {
            Some(_) if mask.inside => !moving.iter().any(|track| passes(track, mask)),
            Some(innermost) => !passes(innermost, mask),
            None => false,
        });
        for part in chains.iter_mut().flatten() {
            part.tracks.retain(|track| masks.iter().all(|mask| passes(track, mask)));
        }
        (chains, overridden)
    }

    pub fn paths(
        &self,
        mixer: &AnimationMixer,
        animation: &Gd<Animation>,
        masks: &[Mask],
        (places, joints): (&[JointPlace], &[Joint]),
    ) -> ClipPaths {
        let (chains, overridden) = self.chains(mixer, animation, masks, places);
        self.with(animation, |sampled| {
            let edits = (sampled.edits.count(), sampled.edits.clone());
            let sample = |(parts, joint): (Vec<TrackedPart>, &Joint)| {
                // Rounded up, so that instances of slightly different sizes share a path.
                let round = |value: f32| value.max(1e-6).log2().ceil().exp2();
                let recipe = PathRecipe {
                    parts: parts.into_iter().map(TrackedPart::normalised).collect(),
                    metres_per_unit: round(joint.metres_per_unit * 0.9),
                    reach: round(joint.reach.max(2.0)),
                    edits: edits.0,
                };
                recipe.parts.iter().any(|part| !part.tracks.is_empty()).then(|| sampled.path(animation, recipe))
            };
            let paths = chains.into_iter().zip(joints).map(sample).collect();
            ClipPaths {
                joints: JointPaths { paths, overridden },
                animation: animation.id(),
                masks: masks.to_vec(),
                places: places.to_vec(),
                edits,
            }
        })
    }
}

impl Sampled {
    fn path(&mut self, animation: &Animation, recipe: PathRecipe) -> Arc<ClipPath> {
        self.paths.retain(|(_, path)| path.strong_count() > 0);
        if let Some(path) = self.paths.iter().find(|(known, _)| *known == recipe).and_then(|(_, path)| path.upgrade()) {
            return path;
        }
        let parts: Vec<_> = recipe.parts.iter().map(|part| TrackSampler::new(part, animation)).collect();
        let key_times = parts.iter().flat_map(|part| part.times.iter().copied());
        let pose_at = |time| parts.iter().fold(Affine3A::IDENTITY, |outer, part| outer * part.at(time)).into();
        let path = Arc::new(ClipPath::sample(
            0.0..=animation.get_length().into(),
            key_times.collect(),
            recipe.metres_per_unit,
            recipe.reach,
            pose_at,
        ));
        self.paths.push((recipe, Arc::downgrade(&path)));
        path
    }
}

/// The node itself, or for a bone attachment its chain of bones.
fn parts(place: &JointPlace, bindings: &[BoundTrack]) -> Vec<TrackedPart> {
    match place.bone {
        Some((skeleton, bone)) => {
            skeleton.get().map(|skeleton| TrackedPart::of_bone(&skeleton, bone, bindings)).unwrap_or_default()
        }
        None => {
            let moved = place.is_local && bindings.iter().any(|binding| Some(binding.1) == place.node.id());
            moved.then(|| place.node.get()).flatten().iter().map(|node| TrackedPart::of_node(node, bindings)).collect()
        }
    }
}
