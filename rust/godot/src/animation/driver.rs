//! Shows a fighter's clips on a mixer that the kit advances by hand.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::notify::Skeleton3DNotification;
use godot::classes::{AnimationMixer, AnimationPlayer, Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use melee_core::combo::Clip;
use melee_core::trace::{ClipRange, Looping, Playhead, Sample, Travel};
use serde::{Deserialize, Serialize};

use super::SharedObserver;
use super::root_motion::root_track;
use super::states::States;
use crate::support::{NodeRef, Recast, descendants};
use crate::world::World;

/// A player that reaches a clip's very end stops, and has to rebuild its caches.
const SHORT_OF_END: f64 = 2e-4;

/// A clip to show. Times are clip seconds, and count on through a loop.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cue {
    #[serde(with = "crate::support::name_as_text")]
    pub clip: StringName,
    /// Changes whenever a clip starts, the same one too.
    pub take: u32,
    pub length: f64,
    pub looping: bool,
    /// Seconds of cross-fade into it.
    pub blend: f64,
    /// At the start and the end of the step.
    pub from: f64,
    pub time: f64,
    /// Clip seconds a second.
    pub rate: f64,
}

impl Cue {
    pub fn new(clip: &Clip, take: u32, looping: bool, blend: f64) -> Self {
        let length = clip.length;
        Self { clip: StringName::from(&clip.name), take, length, looping, blend, from: 0.0, time: 0.0, rate: 1.0 }
    }

    pub fn play(&mut self, delta: f32) {
        (self.from, self.time) = (self.time, self.time + self.rate * f64::from(delta));
    }

    fn position(&self, time: f64) -> f64 {
        if self.looping && self.length > 0.0 { time % self.length } else { time.min(self.length) }
    }
}

/// What a step's pose is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Posing {
    /// The trace reads it, so whatever hangs on the bones is moved at once.
    Traced,
    /// Nothing is being traced.
    Plain,
    /// The trace follows the clip alone.
    ForShow,
    Skipped,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedDriver {
    played: Option<u32>,
    on_paper: bool,
    playheads: Vec<(String, Playhead)>,
}

pub struct Driver {
    pub mixer: NodeRef<AnimationMixer>,
    observer: SharedObserver,
    /// Set for a tree.
    states: Option<States>,
    skeletons: Vec<NodeRef<Skeleton3D>>,
    /// The cue's take, and the time to which the mixer has been advanced.
    shown: Option<(u32, f64)>,
    /// The take whose playhead was last recorded.
    played: Option<u32>,
}

impl Driver {
    pub fn take_over(world: &World, mixer: &Gd<AnimationMixer>) -> Self {
        let root = mixer.get_node_or_null(&mixer.get_root_node());
        let skeletons =
            root.map(|root| descendants::<Skeleton3D>(&root)).unwrap_or_default().iter().map(NodeRef::from).collect();
        if mixer.get_callback_mode_process() != CallbackMode::MANUAL {
            mixer.clone().set_callback_mode_process(CallbackMode::MANUAL);
        }
        let states = mixer.recast().map(|tree| States::of(&tree));
        let observer = world.observers.watch(mixer);
        if states.is_none() {
            observer.borrow_mut().set_driven();
        }
        Self { mixer: mixer.into(), observer, states, skeletons, shown: None, played: None }
    }

    /// Whether the clip alone says where the weapon is, so that the trace can do without the pose.
    pub fn is_predictable(&self) -> bool {
        let modifies = |node: Gd<Node>| {
            node.try_cast::<SkeletonModifier3D>()
                .is_ok_and(|it| it.is_active() && !it.is_class("PhysicalBoneSimulator3D"))
        };
        self.states.is_none()
            && !self
                .skeletons
                .iter()
                .filter_map(NodeRef::get)
                .any(|skeleton| skeleton.get_children().iter_shared().any(modifies))
    }

    pub fn save(&self) -> SavedDriver {
        SavedDriver {
            played: self.played,
            on_paper: self.observer.borrow().on_paper,
            playheads: self.observer.borrow().save(),
        }
    }

    /// With `None`, as it was before it showed anything.
    pub fn restore(&mut self, saved: Option<SavedDriver>) {
        let saved = saved.unwrap_or_default();
        (self.played, self.shown) = (saved.played, None);
        self.observer.borrow_mut().on_paper = saved.on_paper;
        self.observer.borrow_mut().restore(saved.playheads);
    }

    /// Shows the cue with no fade, and without playing it.
    pub fn snap(&mut self, cue: &Cue) {
        self.advance(&Cue { blend: 0.0, ..cue.clone() }, cue.time);
    }

    /// Plays the cue's step.
    pub fn show(&mut self, cue: &Cue, pose: Posing) {
        let started = self.played.replace(cue.take) != Some(cue.take);
        self.observer.borrow_mut().on_paper = matches!(pose, Posing::Skipped | Posing::ForShow);
        if pose != Posing::Skipped || self.states.is_some() {
            self.advance(cue, cue.time);
        }
        // A tree may stretch or offset its leaves, so its own playheads are read instead.
        if self.states.is_none() {
            let range = ClipRange {
                start: 0.0,
                end: cue.length,
                looping: if cue.looping { Looping::Wrap } else { Looping::Once },
            };
            let sample =
                Sample { position: cue.position(cue.time), travel: Travel::Expected(cue.time - cue.from), range };
            self.observer.borrow_mut().drive(Some((&cue.clip, sample)), started);
        }
        for skeleton in self.skeletons.iter().filter(|_| pose == Posing::Traced) {
            if let Some(mut skeleton) = skeleton.in_tree() {
                skeleton.notify(Skeleton3DNotification::UPDATE_SKELETON);
            }
        }
    }

    /// Shows the cue `ahead` seconds after its tick.
    pub fn preview(&mut self, cue: &Cue, ahead: f64) {
        if self.shown.is_some_and(|shown| shown.0 == cue.take) {
            self.advance(cue, cue.time + cue.rate * ahead);
        }
    }

    /// There is no clip to show.
    pub fn rest(&mut self) {
        (self.shown, self.played) = (None, None);
        self.observer.borrow_mut().drive(None, false);
    }

    fn advance(&mut self, cue: &Cue, time: f64) -> Option<()> {
        let shown = self.shown.filter(|shown| shown.0 == cue.take).map(|shown| shown.1);
        let step = time - shown.unwrap_or(0.0);
        if let Some(states) = &mut self.states {
            if shown.is_none() {
                states.enter(&cue.clip);
            }
            // A tree cannot go back, so it waits for the clock instead.
            self.shown = Some((cue.take, time - step.min(0.0)));
            return (step > 0.0).then(|| self.mixer.in_tree())?.map(|mut mixer| mixer.advance(step));
        }
        self.shown = Some((cue.take, time));

        let player = || self.mixer.in_tree()?.recast::<AnimationPlayer>();
        let mut current = player()?;
        let strayed = !current.is_playing() || *self.observer.borrow().assigned() != cue.clip;
        if (shown.is_none() || strayed) && current.has_animation(&cue.clip) {
            // The player fades by the clip seconds that it is advanced.
            let blend = cue.blend * if cue.rate > 0.0 { cue.rate } else { 1.0 };
            // Its first update shows only the old clip, even if the whole fade fits in it.
            current.play_ex().name(&cue.clip).custom_blend(if blend > step { blend } else { 0.0 }).done();
            current = player().filter(|player| player.is_playing())?;
        } else if step == 0.0 || strayed {
            return None;
        }
        let (position, step) = (cue.position(time).min(cue.length - SHORT_OF_END).max(0.0), step.max(0.0));
        if (current.get_current_animation_position() + step - position).abs() > 1e-6 {
            current.seek(position - step);
            current = player()?;
        }
        current.set_speed_scale(1.0);
        current.advance(step);
        Some(())
    }

    /// Gives the mixer a root motion track if it has none, so that the body moves in place of the bone.
    pub fn extract_root_motion(&self, cue: Option<&Cue>) -> Option<()> {
        let cue = cue.filter(|cue| self.played != Some(cue.take))?;
        let mut mixer = self.mixer.get()?;
        if mixer.get_root_motion_track().is_empty() {
            let (path, _) = root_track(&mixer, &cue.clip)?;
            mixer.set_root_motion_track(&path);
        }
        Some(())
    }
}
