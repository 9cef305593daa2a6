//! Shows a fighter's clips on a mixer that the kit advances by hand. The mixer is its user's again once this is dropped.

use std::rc::Rc;

use godot::builtin::math::ApproxEq;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;
use melee_core::trace::{ClipRange, Looping, Playhead, Sample, Travel};
use serde::{Deserialize, Serialize};

use super::blend::{Blend, Takes};
use super::retarget::Retarget;
use super::root_motion::root_track;
use super::skeletons::Skeletons;
use super::states::States;
use super::stepper::Stepper;
use super::suspension::Suspension;
use super::tracks::{Listing, Part, bones_to};
use super::{Carriers, Cue, PathCache, SharedObserver, Waist, animation_of, bone_of};
use crate::support::{NodeRef, Recast};
use crate::world::World;

/// What a step needs of the pose.
#[derive(Clone, Copy, Default)]
pub struct Posing {
    /// The mixer is advanced.
    pub shown: bool,
    /// Whatever hangs on the bones is moved at once.
    pub flushed: bool,
    /// The trace reads the pose, instead of working it out.
    pub traced: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct SavedDriver {
    takes: Takes,
    on_paper: bool,
    playheads: Vec<(String, Playhead)>,
}

enum Playback {
    Player(NodeRef<AnimationPlayer>, Option<Stepper>),
    /// With the take that it is in, and the time to which it has been advanced.
    Tree(States, Option<(u32, f64)>),
}

pub struct Driver {
    pub mixer: NodeRef<AnimationMixer>,
    pub skeletons: Skeletons,
    pub waist: Option<Waist>,
    observer: SharedObserver,
    paths: Rc<PathCache>,
    playback: Playback,
    suspension: Suspension,
    takes: Takes,
    /// The tracks of the last take's clip.
    listing: Option<Rc<Listing>>,
    /// A hit window is open or near.
    near_window: bool,
    /// The mixer had no root motion track of its own.
    set_root: bool,
}

impl Driver {
    pub fn take_over(world: &World, mixer: &Gd<AnimationMixer>) -> Self {
        let observer = world.observers.watch(mixer);
        let playback = match mixer.recast() {
            Some(tree) => Playback::Tree(States::of(&tree), None),
            None => Playback::Player(mixer.recast().into(), None),
        };
        observer.borrow_mut().set_driven(true);
        Self {
            mixer: mixer.into(),
            skeletons: Skeletons::of(mixer),
            waist: None,
            observer,
            paths: world.traces.paths.clone(),
            playback,
            suspension: Suspension::of(mixer),
            takes: Takes::default(),
            listing: None,
            near_window: false,
            set_root: false,
        }
    }

    /// The model has gained a skeleton or a modifier.
    pub fn survey(&mut self) {
        (self.skeletons, self.waist) = Default::default();
        self.skeletons = self.mixer.get().map(|mixer| Skeletons::of(&mixer)).unwrap_or_default();
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.playback, Playback::Tree(..))
    }

    pub fn is_near_window(&self) -> bool {
        self.near_window
    }

    /// Whether the pose is other than that of one clip.
    pub fn is_blended(&self, cue: &Cue) -> bool {
        self.takes.is_fading() || cue.is_tilted()
    }

    /// Whether the step has to be played for the sake of its keys.
    pub fn has_keys(&self, cue: &Cue) -> bool {
        self.listing.as_ref().is_some_and(|listing| {
            listing.drives_properties && self.near_window || listing.events.iter().any(|time| cue.has_played(*time))
        })
    }

    /// Whether the clip alone says where a weapon is on its body, so that the model need not be posed to find it.
    pub fn places(&self, body: &Gd<Node3D>, weapon: &Gd<Node3D>) -> bool {
        let (Some(listing), Some(mixer)) = (&self.listing, self.mixer.get()) else { return false };
        let chain: Vec<_> = Carriers::under(body).chain(weapon).take_while(|node| node != body).collect();
        let Some((attachment, (skeleton, bone))) = chain.iter().find_map(|node| Some((node, bone_of(node)?))) else {
            return false;
        };
        // A bone that the clip leaves alone stays as a script or another clip left it.
        let is_known = |(part, bone): (&Part, i32)| {
            !part.tracks.is_empty() || skeleton.get_bone_pose(bone).approx_eq(&skeleton.get_bone_rest(bone))
        };
        self.skeletons.has(&skeleton)
            && body.is_ancestor_of(attachment)
            && (Retarget::of(&skeleton).is_some()
                || Part::of_bone(&skeleton, bone, &listing.bind(&mixer))
                    .iter()
                    .zip(bones_to(&skeleton, bone))
                    .all(is_known))
    }

    pub fn save(&self) -> SavedDriver {
        let observer = self.observer.borrow();
        SavedDriver { takes: self.takes.clone(), on_paper: observer.on_paper, playheads: observer.save() }
    }

    /// With `None`, as it was before it showed anything.
    pub fn restore(&mut self, saved: Option<SavedDriver>) {
        let saved = saved.unwrap_or_default();
        self.forget_shown();
        self.takes = saved.takes;
        self.listing = self.takes.0.last().and_then(|(cue, _)| self.listing_of(cue));
        self.observer.borrow_mut().on_paper = saved.on_paper;
        self.observer.borrow_mut().restore(saved.playheads);
    }

    /// Shows the cue with no fade, and without playing it.
    pub fn snap(&mut self, cue: &Cue) {
        self.bent(cue, cue.time, |this| match this.playback {
            Playback::Player(..) => this.start(cue, 0.0)?.jump(cue, cue.time),
            Playback::Tree(..) => this.advance_tree(cue, cue.time),
        });
    }

    /// Notes the cue's step of `delta` seconds, for the trace. [`Self::show`] follows.
    pub fn note(&mut self, cue: &Cue, delta: f32) {
        let last = self.takes.0.last().map(|last| last.0.take);
        let shown = self.stepper().filter(|stepper| Some(stepper.take) == last).map(|stepper| stepper.shown);
        self.takes.note(cue, shown, !self.is_tree());
        if last != Some(cue.take) {
            self.listing = self.listing_of(cue);
        }
        let mut observer = self.observer.borrow_mut();
        // A tree may stretch or offset its leaves, so its own playheads are read instead.
        if !self.is_tree() {
            let looping = if cue.looping { Looping::Wrap } else { Looping::Once };
            let range = ClipRange { start: 0.0, end: cue.length, looping };
            let sample =
                Sample { position: cue.position(cue.time), travel: Travel::Expected(cue.time - cue.from), range };
            observer.drive(Some((&cue.clip, sample)), last != Some(cue.take));
            self.near_window = observer.is_near_window(delta);
        }
    }

    /// Plays the step of `delta` seconds that was noted. It may run scripts.
    pub fn show(&mut self, cue: &Cue, posing: Posing, delta: f32) {
        if posing.shown {
            self.pose(cue, cue.time);
        }
        let mut flushed = posing.flushed;
        let mut observer = self.observer.borrow_mut();
        if self.is_tree() {
            self.near_window = observer.is_near_window(delta);
            flushed |= self.near_window;
        }
        observer.on_paper = !posing.traced;
        observer.blend = (self.near_window && self.is_blended(cue))
            .then(|| Blend { takes: self.takes.clone(), bend: self.waist.as_ref().and_then(Waist::as_bend) });
        drop(observer);
        self.skeletons.end_tick(flushed);
    }

    /// Shows the cue `ahead` seconds after its tick.
    pub fn preview(&mut self, cue: &Cue, ahead: f64) {
        let take = match &self.playback {
            Playback::Player(_, stepper) => stepper.as_ref().map(|stepper| stepper.take),
            Playback::Tree(_, shown) => shown.map(|shown| shown.0),
        };
        if take == Some(cue.take) {
            self.pose(cue, cue.time + cue.rate * ahead);
            // A script that follows a swing in `_process` finds the blade where it will be drawn.
            if self.near_window && !self.skeletons.have_modifiers() {
                self.skeletons.flush();
            }
        }
    }

    /// There is no clip to show.
    pub fn rest(&mut self) {
        self.forget_shown();
        self.takes = Takes::default();
        self.waist.iter_mut().for_each(Waist::straighten);
        self.observer.borrow_mut().drive(None, false);
        self.skeletons.end_tick(false);
    }

    /// Gives the mixer a root motion track if it has none, so that the body moves in place of the bone.
    pub fn extract_root_motion(&mut self, cue: Option<&Cue>) -> Option<()> {
        let cue = cue.filter(|cue| self.takes.0.last().is_none_or(|last| last.0.take != cue.take))?;
        let mut mixer = self.mixer.get().filter(|mixer| mixer.get_root_motion_track().is_empty())?;
        let (path, _) = root_track(&mixer, &cue.clip)?;
        mixer.set_root_motion_track(&path);
        self.set_root = true;
        Some(())
    }

    fn listing_of(&self, cue: &Cue) -> Option<Rc<Listing>> {
        Some(self.paths.listing(&animation_of(&*self.mixer.get()?, &cue.clip)?))
    }

    fn stepper(&mut self) -> Option<&mut Stepper> {
        match &mut self.playback {
            Playback::Player(_, stepper) => stepper.as_mut(),
            Playback::Tree(..) => None,
        }
    }

    fn forget_shown(&mut self) {
        match &mut self.playback {
            Playback::Player(_, stepper) => *stepper = None,
            Playback::Tree(_, shown) => *shown = None,
        }
    }

    fn bent(&mut self, cue: &Cue, time: f64, pose: impl FnOnce(&mut Self) -> Option<()>) {
        self.waist.iter_mut().for_each(Waist::straighten);
        pose(self);
        let angle = cue.tilt.at(time);
        self.waist.as_mut().filter(|_| angle != 0.0).map(|waist| waist.bend(angle));
    }

    fn pose(&mut self, cue: &Cue, time: f64) {
        let advance = if self.is_tree() { Self::advance_tree } else { Self::advance_player };
        self.bent(cue, time, |this| advance(this, cue, time));
    }

    fn advance_tree(&mut self, cue: &Cue, time: f64) -> Option<()> {
        self.suspension.renew();
        let Playback::Tree(states, shown) = &mut self.playback else { return None };
        let changed = states.refresh(self.observer.borrow().graph());
        let known = shown.filter(|shown| shown.0 == cue.take).map(|shown| shown.1);
        let mut step = time - known.unwrap_or(0.0);
        if known.is_none() || changed && !states.is_in(&cue.clip) {
            states.enter(&cue.clip);
            step = if known.is_some() && !cue.looping { time } else { step };
        }
        // A tree cannot go back, so it waits for the clock instead.
        *shown = Some((cue.take, time - step.min(0.0)));
        (step > 0.0).then(|| self.mixer.in_tree())?.map(|mut mixer| mixer.advance(step))
    }

    fn advance_player(&mut self, cue: &Cue, time: f64) -> Option<()> {
        let shown = self.stepper().map(|stepper| stepper.take);
        if shown != Some(cue.take) {
            self.catch_up(shown, time);
        } else if self.has_strayed(cue) {
            let reached = self.stepper()?.shown.min(cue.from);
            self.start(cue, 0.0)?.jump(cue, reached);
        }
        let exact = self.near_window && self.takes.is_fading();
        let stepper = self.stepper().filter(|stepper| stepper.take == cue.take)?;
        stepper.advance(cue, time);
        exact.then(|| stepper.settle());
        self.suspension.renew();
        Some(())
    }

    /// Starts the last take, which is to be shown at `time`. Those that fade under it are played first, if the pose was
    /// skipped meanwhile.
    fn catch_up(&mut self, shown: Option<u32>, time: f64) {
        let takes = self.takes.clone().0;
        let player = self.mixer.get().and_then(|mixer| mixer.recast::<AnimationPlayer>());
        let plays_its_own = shown.is_none() && player.is_some_and(|player| player.is_playing());
        let first = takes.iter().position(|take| Some(take.0.take) == shown);
        for (index, (cue, blend)) in takes.iter().enumerate().skip(first.unwrap_or(0)) {
            let is_last = index + 1 == takes.len();
            if first != Some(index) {
                // Its first update shows only the old clip, even if the whole fade fits in it.
                let fades = (index > 0 || plays_its_own) && (!is_last || *blend > time);
                self.start(cue, if fades { *blend } else { 0.0 }).map(|stepper| stepper.rewind());
            }
            if let Some(stepper) = self.stepper().filter(|it| !is_last && it.take == cue.take && it.shown < cue.time) {
                stepper.advance(cue, cue.time);
                stepper.settle();
            }
        }
    }

    /// Whether a script has stopped the player, or played something else.
    fn has_strayed(&self, cue: &Cue) -> bool {
        let Playback::Player(player, Some(stepper)) = &self.playback else { return false };
        *self.observer.borrow().assigned() != cue.clip
            || !stepper.has_ended(cue) && player.get().is_some_and(|player| !player.is_playing())
    }

    fn start(&mut self, cue: &Cue, blend: f64) -> Option<&mut Stepper> {
        let listing = self.listing_of(cue)?;
        let Playback::Player(player, stepper) = &mut self.playback else { return None };
        *stepper = Stepper::start(*player, cue, blend, &listing.events);
        self.suspension.renew();
        stepper.as_mut()
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if let Ok(mut observer) = self.observer.try_borrow_mut() {
            observer.set_driven(false);
        }
        if let Some(mut mixer) = self.mixer.get().filter(|_| self.set_root) {
            mixer.set_root_motion_track("");
        }
    }
}
