//! Samples each clip once for each rig, and shares the paths between instances.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use glam::Affine3A;
use godot::classes::{Animation, AnimationMixer, Engine};
use godot::prelude::*;
use melee_core::trace::ClipPath;

use super::Mask;
use super::sampler::Sampler;
use super::tracks::{Binding, Listing, Part, Track};

use crate::trace::Joint;

/// The paths that one clip gives the joints that carry a weapon.
pub struct ClipPaths {
    /// One for each joint, where the clip moves it.
    pub paths: Vec<Option<Arc<ClipPath>>>,
    /// A tree's filter gives the weapon's limb to another clip.
    pub overridden: bool,
    pub animation: InstanceId,
    pub masks: Vec<Mask>,
    /// How often the clip had been edited when it was sampled, and has been now.
    edits: (u32, Rc<Cell<u32>>),
}

impl ClipPaths {
    pub fn is_current(&self) -> bool {
        self.edits.0 == self.edits.1.get()
    }
}

#[derive(PartialEq)]
struct Recipe {
    /// From the outermost inward.
    parts: Vec<Part>,
    metres_per_unit: f32,
    reach: f32,
    edits: u32,
}

struct Sampled {
    /// The animation, and the handler that counts its edits.
    watch: Option<(InstanceId, Callable)>,
    edits: Rc<Cell<u32>>,
    /// The tracks, as they were after so many edits.
    listing: Option<(u32, Rc<Listing>)>,
    paths: Vec<(Recipe, Weak<ClipPath>)>,
}

#[derive(Default)]
pub struct PathCache(RefCell<HashMap<InstanceId, Sampled>>);

impl PathCache {
    pub fn paths(
        &self,
        mixer: &AnimationMixer,
        animation: &Gd<Animation>,
        masks: &[Mask],
        joints: &[Joint],
    ) -> ClipPaths {
        let mut cache = self.0.borrow_mut();
        if !cache.contains_key(&animation.instance_id()) {
            cache.retain(|animation, _| animation.lookup_validity());
        }
        let sampled = cache.entry(animation.instance_id()).or_insert_with(|| Sampled::new(animation.clone()));
        sampled.listing.take_if(|listing| listing.0 != sampled.edits.get());
        let listing =
            sampled.listing.get_or_insert_with(|| (sampled.edits.get(), Listing::of(animation).into())).1.clone();
        let bindings = listing.bind(mixer);
        let path_of =
            |track: &Track| bindings.iter().find(|binding| binding.0.track == *track).map(|binding| &binding.0.path);
        let passes = |track: &Track, mask: &Mask| {
            path_of(track).is_some_and(|path| mask.node.is_path_filtered(path) == mask.inside)
        };

        let chains: Vec<Vec<Part>> = joints.iter().map(|joint| parts(joint, &bindings)).collect();
        let moving: Vec<&Track> = chains.iter().flatten().flat_map(|part| &part.tracks).collect();
        let overridden = masks.iter().any(|mask| match moving.last() {
            Some(_) if mask.inside => !moving.iter().any(|track| passes(track, mask)),
            Some(innermost) => !passes(innermost, mask),
            None => false,
        });
        let sample = |(mut parts, joint): (Vec<Part>, &Joint)| {
            parts.iter_mut().for_each(|part| part.tracks.retain(|track| masks.iter().all(|mask| passes(track, mask))));
            // Rounded up, so that instances of slightly different sizes share a path.
            let round = |value: f32| value.max(1e-6).log2().ceil().exp2();
            let parts: Vec<Part> = parts.into_iter().map(Part::normalised).collect();
            let recipe = Recipe {
                parts,
                metres_per_unit: round(joint.metres_per_unit * 0.9),
                reach: round(joint.reach.max(2.0)),
                edits: sampled.edits.get(),
            };
            recipe.parts.iter().any(|part| !part.tracks.is_empty()).then(|| sampled.path(animation, recipe))
        };
        let paths = chains.into_iter().zip(joints).map(sample).collect();
        let edits = (sampled.edits.get(), sampled.edits.clone());
        // The editor does not watch clips, so there a path serves only once.
        if Engine::singleton().is_editor_hint() {
            sampled.edits.set(edits.0.wrapping_add(1));
        }
        ClipPaths { paths, overridden, animation: animation.instance_id(), masks: masks.to_vec(), edits }
    }
}

impl Sampled {
    fn new(mut animation: Gd<Animation>) -> Self {
        let edits = Rc::new(Cell::new(0u32));
        // The editor can unload this library while the clip lives on.
        let watch = (!Engine::singleton().is_editor_hint()).then(|| {
            let counter = edits.clone();
            let count = Callable::from_fn("count_edit", move |_| counter.set(counter.get().wrapping_add(1)));
            animation.connect("changed", &count);
            (animation.instance_id(), count)
        });
        Self { watch, edits, listing: None, paths: Vec::new() }
    }

    fn path(&mut self, animation: &Animation, recipe: Recipe) -> Arc<ClipPath> {
        self.paths.retain(|(_, path)| path.strong_count() > 0);
        if let Some(path) = self.paths.iter().find(|(known, _)| *known == recipe).and_then(|(_, path)| path.upgrade()) {
            return path;
        }
        let parts: Vec<_> = recipe.parts.iter().map(|part| Sampler::new(part, animation)).collect();
        let key_times = parts.iter().flat_map(|part| part.times.iter().copied());
        let pose_at = |time| parts.iter().fold(Affine3A::IDENTITY, |outer, part| outer * part.at(time)).into();
        let path = Arc::new(ClipPath::sample(
            animation.get_length().into(),
            key_times.collect(),
            recipe.metres_per_unit,
            recipe.reach,
            pose_at,
        ));
        self.paths.push((recipe, Arc::downgrade(&path)));
        path
    }
}

/// A clip outlives the worlds that play it.
impl Drop for Sampled {
    fn drop(&mut self) {
        if let Some((id, handler)) = &self.watch
            && let Ok(mut animation) = Gd::<Animation>::try_from_instance_id(*id)
        {
            animation.disconnect("changed", handler);
        }
    }
}

/// The node itself, or for a bone attachment its chain of bones.
fn parts(joint: &Joint, bindings: &[Binding]) -> Vec<Part> {
    match joint.place.bone {
        Some((skeleton, bone)) => {
            skeleton.get().map(|skeleton| Part::of_bone(&skeleton, bone, bindings)).unwrap_or_default()
        }
        None => {
            let moved = joint.is_local && bindings.iter().any(|binding| Some(binding.1) == joint.place.node.id());
            moved.then(|| joint.place.node.get()).flatten().iter().map(|node| Part::of_node(node, bindings)).collect()
        }
    }
}
