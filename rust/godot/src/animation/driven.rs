//! Shows a fighter's clips on a mixer that the kit advances by hand. The mixer is its user's again once this is dropped.

use std::rc::Rc;

use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;
use melee_core::action::{ClipCue, Takes};
use melee_core::id::Id;
use melee_core::sim::Showing;

use super::animation_of;
use super::arms::Arms;
use super::legs::Legs;
use super::observer::SharedObserver;
use super::observers::watch;
use super::paths::PathCache;
use super::root_motion::root_track;
use super::skeletons::Skeletons;
use super::states::States;
use super::stepper::Stepper;
use super::suspension::Suspension;
use super::waist::Waist;
use crate::glue::{Handle, NodeRef, string_name};
use crate::world::World;

enum Driving {
    Player(NodeRef<AnimationPlayer>, Option<Stepper>),
    /// With the take that it is in, and the time to which it has been advanced.
    Tree(States, Option<(u32, f64)>),
}

pub struct DrivenMixer {
    pub mixer: NodeRef<AnimationMixer>,
    pub skeletons: Skeletons,
    pub waist: Option<Waist>,
    /// In first person, with the weapon that they were found by.
    pub arms: Option<Box<(Arms, Option<Id>)>>,
    /// While they walk under an action, with the take that they were found for.
    pub legs: Option<Box<(Option<Legs>, u32)>>,
    observer: SharedObserver,
    paths: Rc<PathCache>,
    driving: Driving,
    suspension: Suspension,
    /// A hit window is open or near.
    near_window: bool,
    /// The mixer had no root motion track of its own.
    set_root: bool,
}

impl DrivenMixer {
    pub fn take_over(world: &World, mixer: &Gd<AnimationMixer>) -> Self {
        let observer = watch(world, mixer);
        observer.borrow_mut().set_driven(true);
        Self {
            mixer: mixer.into(),
            skeletons: Skeletons::of(mixer),
            waist: None,
            arms: None,
            legs: None,
            observer,
            paths: world.shared_part(),
            driving: match mixer.recast() {
                Some(tree) => Driving::Tree(States::of(&tree), None),
                None => Driving::Player(mixer.recast().into(), None),
            },
            suspension: Suspension::of(mixer),
            near_window: false,
            set_root: false,
        }
    }

    /// The model has gained a skeleton or a modifier.
    pub fn survey(&mut self) {
        (self.skeletons, self.waist, self.arms, self.legs) = Default::default();
        self.skeletons = self.mixer.get().map(|mixer| Skeletons::of(&mixer)).unwrap_or_default();
    }

    /// Shows a cue, or none, with no fade and without playing it.
    pub fn snap(&mut self, cue: Option<&ClipCue>) {
        self.forget_shown();
        let Some(cue) = cue else { return };
        self.bent(cue, cue.time, |this| match this.driving {
            Driving::Player(..) => this.start(cue, 0.0)?.jump(cue, cue.time),
            Driving::Tree(..) => this.advance_tree(cue, cue.time),
        });
    }

    /// Plays a step. It may run scripts. `is_near` says whether a tree is near a window once it has played.
    pub fn show(&mut self, showing: &Showing, is_near: impl FnOnce() -> bool) {
        let Some(cue) = showing.takes.last() else {
            self.forget_shown();
            self.straighten();
            return self.skeletons.end_tick(false);
        };
        self.near_window = showing.near_window;
        if showing.uses_root_motion && self.take() != Some(cue.take) {
            self.extract_root_motion(cue);
        }
        if showing.posing.shown {
            self.pose(&showing.takes, cue.time);
        }
        let tree_is_near = matches!(self.driving, Driving::Tree(..)) && is_near();
        self.near_window |= tree_is_near;
        self.skeletons.end_tick(showing.posing.flushed || tree_is_near);
    }

    /// Shows the last take at a time beyond its tick. Returns whether it could.
    pub fn preview(&mut self, takes: &Takes, time: f64) -> bool {
        let is_shown = self.take().is_some() && self.take() == takes.last().map(|cue| cue.take);
        if is_shown {
            self.pose(takes, time);
            // A script that follows a swing in `_process` finds the blade where it will be drawn.
            if self.near_window && !self.skeletons.have_modifiers() {
                self.skeletons.flush();
            }
        }
        is_shown
    }

    /// Gives the mixer a root motion track if it has none, so that the body moves in place of the bone.
    fn extract_root_motion(&mut self, cue: &ClipCue) {
        if let Some(mut mixer) = self.mixer.get().filter(|mixer| mixer.get_root_motion_track().is_empty())
            && let Some((path, _)) = root_track(&mixer, &string_name(&cue.clip))
        {
            mixer.set_root_motion_track(&path);
            self.set_root = true;
        }
    }

    /// The take that the mixer is in.
    fn take(&self) -> Option<u32> {
        match &self.driving {
            Driving::Player(_, stepper) => stepper.as_ref().map(|stepper| stepper.take),
            Driving::Tree(_, shown) => shown.map(|shown| shown.0),
        }
    }

    fn stepper(&mut self) -> Option<&mut Stepper> {
        match &mut self.driving {
            Driving::Player(_, stepper) => stepper.as_mut(),
            Driving::Tree(..) => None,
        }
    }

    fn forget_shown(&mut self) {
        match &mut self.driving {
            Driving::Player(_, stepper) => *stepper = None,
            Driving::Tree(_, shown) => *shown = None,
        }
    }

    pub fn straighten(&mut self) {
        self.waist.iter_mut().for_each(Waist::straighten);
        self.arms.iter_mut().for_each(|arms| arms.0.straighten());
        self.legs.iter_mut().flat_map(|legs| &mut legs.0).for_each(Legs::straighten);
    }

    fn bent(&mut self, cue: &ClipCue, time: f64, pose: impl FnOnce(&mut Self) -> Option<()>) {
        self.straighten();
        pose(self);
        if let Some((legs, mixer)) = self.legs.as_mut().and_then(|legs| legs.0.as_mut().zip(self.mixer.get())) {
            let ahead = if cue.rate > 0.0 { (time - cue.time) / cue.rate } else { 0.0 };
            cue.legs.0.iter().for_each(|stride| _ = legs.walk(&mixer, stride, ahead));
        }
        if let Some(carriage) = &cue.carriage {
            return self.arms.iter_mut().for_each(|arms| _ = arms.0.turn(carriage));
        }
        let angle = cue.tilt.at(time);
        self.waist.as_mut().filter(|_| angle != 0.0).map(|waist| waist.bend(angle));
    }

    fn pose(&mut self, takes: &Takes, time: f64) {
        let Some(cue) = takes.last() else { return };
        self.bent(cue, time, |this| match this.driving {
            Driving::Player(..) => this.advance_player(takes, cue, time),
            Driving::Tree(..) => this.advance_tree(cue, time),
        });
    }

    fn advance_tree(&mut self, cue: &ClipCue, time: f64) -> Option<()> {
        self.suspension.renew();
        let Driving::Tree(states, shown) = &mut self.driving else { return None };
        let changed = states.refresh(self.observer.borrow().graph());
        let known = shown.filter(|shown| shown.0 == cue.take).map(|shown| shown.1);
        let mut step = time - known.unwrap_or(0.0);
        if known.is_none() || changed && !states.is_in(&string_name(&cue.clip)) {
            states.enter(&string_name(&cue.clip));
            step = if known.is_some() && !cue.looping { time } else { step };
        }
        // A tree cannot go back, so it waits for the clock instead.
        *shown = Some((cue.take, time - step.min(0.0)));
        (step > 0.0).then(|| self.mixer.in_tree())?.map(|mut mixer| mixer.advance(step))
    }

    fn advance_player(&mut self, takes: &Takes, cue: &ClipCue, time: f64) -> Option<()> {
        if self.take() != Some(cue.take) {
            self.catch_up(takes, time);
        } else if self.has_strayed(cue) {
            let reached = self.stepper()?.shown.min(cue.from);
            self.start(cue, 0.0)?.jump(cue, reached);
        }
        let exact = self.near_window && takes.is_fading();
        let stepper = self.stepper().filter(|stepper| stepper.take == cue.take)?;
        stepper.advance(cue, time);
        exact.then(|| stepper.settle());
        self.suspension.renew();
        Some(())
    }

    /// Starts the last take, which is to be shown at `time`. Those that fade under it are played first, if the pose was
    /// skipped meanwhile.
    fn catch_up(&mut self, Takes(takes): &Takes, time: f64) {
        let (shown, player) = (self.take(), self.mixer.get().and_then(|mixer| mixer.recast::<AnimationPlayer>()));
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
    fn has_strayed(&self, cue: &ClipCue) -> bool {
        let Driving::Player(player, Some(stepper)) = &self.driving else { return false };
        *self.observer.borrow().assigned() != cue.clip
            || !stepper.has_ended(cue) && player.is(|player| !player.is_playing())
    }

    fn start(&mut self, cue: &ClipCue, blend: f64) -> Option<&mut Stepper> {
        let listing = self.paths.listing(&animation_of(&*self.mixer.get()?, &string_name(&cue.clip))?);
        let Driving::Player(player, stepper) = &mut self.driving else { return None };
        *stepper = Stepper::start(*player, cue, blend, &listing.keys.events);
        self.suspension.renew();
        stepper.as_mut()
    }
}

impl Drop for DrivenMixer {
    fn drop(&mut self) {
        if let Ok(mut observer) = self.observer.try_borrow_mut() {
            observer.set_driven(false);
        }
        if let Some(mut mixer) = self.mixer.get().filter(|_| self.set_root) {
            mixer.set_root_motion_track("");
        }
    }
}
