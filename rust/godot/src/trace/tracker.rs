//! The running state of one window.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::AnimationMixer;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::trace::{Entry, HitList, Segment, WindowClock, WindowEvent};

use super::binding::Binding;
use super::colliders::Ignored;
use super::jumps::Flight;
use super::posture::{Place, Posture};
use super::rigging::Rigging;
use super::{AttackTraceNotify, MeleeWeapon};
use crate::animation::{ClipPaths, Layer, SharedObserver, animation_of};
use crate::support::{Complaint, NodeRef, amount};
use crate::world::World;

/// Who opens and closes the window at present.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Control {
    #[default]
    Clip,
    Hand,
    /// `close()` was called, and the motion before it is yet to be swept.
    Closing,
}

/// What a window remembers of one weapon.
#[derive(Default)]
pub struct Trail {
    pub weapon: NodeRef<MeleeWeapon>,
    /// At the last step, or when the window was opened by hand.
    pub before: Option<Posture>,
    /// Whether `before` was read at a step, and so belongs to a known clip time.
    pub stepped: bool,
    /// When the window was closed by hand.
    pub closing: Option<Posture>,
    /// As it was drawn since the last step, each with its mixer's count of updates.
    pub frames: Vec<(f32, Posture)>,
    pub flight: Flight,
    pub paths: KnownPaths,
    pub rigging: Rigging,
    pub ignored: Ignored,
    /// For a weapon that no wielder carries: the last place that it reached without passing a wall.
    pub origin: Option<Vec3>,
}

/// The paths of the clip that last moved a weapon, and the joints that they are for.
#[derive(Default)]
pub struct KnownPaths {
    known: Option<(StringName, Vec<Place>, ClipPaths)>,
    /// The mixer has been asked which animation has that name. One that swaps it stops playing.
    confirmed: bool,
}

impl KnownPaths {
    pub fn refresh(
        &mut self,
        world: &World,
        mixer: NodeRef<AnimationMixer>,
        layer: &Layer,
        posture: &Posture,
    ) -> Option<&ClipPaths> {
        let fits = self.known.as_ref().filter(|(clip, places, paths)| {
            *clip == layer.clip && paths.is_current() && paths.masks == layer.masks && posture.is_like(places)
        });
        let plays_on = layer.playhead.segments().iter().all(|segment| segment.entry == Entry::Continued);
        if !(self.confirmed && plays_on && fits.is_some()) {
            let mixer = mixer.get()?;
            let animation = animation_of(&mixer, &layer.clip)?;
            // A filter gives no sign when it is edited.
            if fits.is_none_or(|(_, _, paths)| paths.animation != animation.instance_id() || !paths.masks.is_empty()) {
                let places = posture.joints.iter().map(|joint| joint.place).collect();
                let paths = world.traces.paths.paths(&mixer, &animation, &layer.masks, &posture.joints);
                self.known = Some((layer.clip.clone(), places, paths));
            }
            self.confirmed = true;
        }
        self.known.as_ref().map(|(_, _, paths)| paths)
    }
}

/// It is never borrowed while a script runs.
pub type SharedTracker = Rc<RefCell<Tracker>>;

#[derive(Default)]
pub struct Tracker {
    pub window: NodeRef<AttackTraceNotify>,
    pub binding: Binding,
    pub control: Control,
    /// Follows the clip. It runs on when something else ends the window, which so stays shut.
    pub clock: WindowClock,
    /// The opening for which `began` has been emitted and `ended` has not.
    pub announced: Option<u32>,
    pub hits: HitList,
    /// The window's own clock, in seconds, at the start of the next step.
    pub age: f64,
    pub trails: Vec<Trail>,
    /// The clip time at which the playhead was last seen.
    pub reached: f64,
    /// The mixer that last played the clip.
    pub source: usize,
    /// One of the window's events is being announced.
    pub resolving: bool,
    /// It has not been stepped since it entered the tree.
    pub entered: bool,
    pub ever_armed: bool,
    pub complaint: Complaint,
}

impl Tracker {
    pub fn enter(&mut self, window: NodeRef<AttackTraceNotify>) {
        (self.window, self.entered) = (window, true);
        self.trails.clear();
    }

    /// Returns whether `ended` is due.
    pub fn shut(&mut self) -> bool {
        if std::mem::take(&mut self.control) != Control::Clip {
            self.clock.end(0.0, &mut Vec::new());
            self.forget_postures();
        }
        self.announced.take().is_some()
    }

    pub fn forget_postures(&mut self) {
        for trail in &mut self.trails {
            (trail.before, trail.closing, trail.origin) = (None, None, None);
            trail.paths.confirmed = false;
            trail.ignored.forget();
            trail.frames.clear();
            trail.flight.pause();
            trail.rigging.rest();
        }
    }

    /// Keeps one trail for each of the window's weapons.
    pub fn match_trails(&mut self) {
        let weapons = &self.binding.weapons;
        self.ever_armed |= !weapons.is_empty();
        self.trails.retain(|trail| weapons.contains(&trail.weapon));
        for &weapon in weapons {
            if self.trails.iter().all(|trail| trail.weapon != weapon) {
                self.trails.push(Trail { weapon, ..Trail::default() });
            }
        }
    }
}

/// What a window did in one step.
pub struct Progress {
    pub events: Vec<WindowEvent>,
    /// The clip that moved the weapon, if one did.
    pub clip: Option<(SharedObserver, StringName)>,
    pub segments: Vec<Segment>,
}

impl AttackTraceNotify {
    /// Returns whether `began` is due.
    pub(super) fn open_by_hand(&self, world: &World) -> bool {
        if let Some(mut weapon) = self.own_weapon().filter(|weapon| weapon.bind().is_cut_loose()) {
            world.traces.armoury.borrow_mut().take_up(&mut weapon.bind_mut());
        }
        self.rebind(world);
        let tracker = &mut *self.tracker.borrow_mut();
        if tracker.announced.is_some() || tracker.binding.fallen(world).is_some() {
            return false;
        }
        tracker.binding.observers.iter().for_each(|observer| observer.borrow_mut().record_all());
        tracker.clock.begin();
        tracker.announced = Some(tracker.clock.strike().opening);
        tracker.control = Control::Hand;
        tracker.forget_postures();
        self.take_baseline(tracker);
        true
    }

    /// Returns whether the window is to end at once.
    pub(super) fn close_by_hand(&self) -> bool {
        let tracker = &mut *self.tracker.borrow_mut();
        if tracker.control == Control::Clip || tracker.resolving || !self.base().can_process() {
            return true;
        }
        if std::mem::replace(&mut tracker.control, Control::Closing) == Control::Hand {
            let scale = amount(self.shape_scale);
            for trail in &mut tracker.trails {
                trail.closing = trail.weapon.in_tree().map(|weapon| trail.rigging.read(&weapon.bind(), scale));
            }
        }
        false
    }

    /// Notes where each weapon is, unless it is known where it was, and it has not been put elsewhere.
    pub(super) fn take_baseline(&self, tracker: &mut Tracker) {
        tracker.match_trails();
        for trail in &mut tracker.trails {
            let Some(weapon) = trail.weapon.in_tree() else { continue };
            let weapon = weapon.bind();
            let known = trail.before.as_ref().filter(|before| before.resets == weapon.resets);
            if weapon.fresh || known.is_some_and(|before| before.wielder.is_some()) {
                continue;
            }
            let now = trail.rigging.read(&weapon, amount(self.shape_scale));
            let delta = self.base().get_physics_process_delta_time() as f32;
            if known.is_none_or(|before| trail.flight.has_jumped(&weapon, before, &now, delta)) {
                (trail.before, trail.stepped, trail.origin) = (Some(now), false, None);
                trail.frames.clear();
            }
        }
    }

    /// Moves the window's clock over a step of `delta` seconds. `None` while it is shut and no playhead is near.
    pub(super) fn advance(&self, tracker: &mut Tracker, delta: f32) -> Option<Progress> {
        if tracker.control != Control::Clip {
            return Some(tracker.advance_by_hand());
        }
        let span = tracker.binding.problem.clone().map_or_else(|| self.span(), Err);
        if let (Err(problem), false) = (&span, self.animation.is_empty()) {
            tracker.complaint.raise(&self.base(), problem);
        }
        let observers = &tracker.binding.observers;
        let plays = |index: &usize| {
            observers.get(*index).is_some_and(|observer| observer.borrow().layer(&self.animation).is_some())
        };
        let source = std::iter::once(tracker.source).chain(0..observers.len()).find(plays);
        let (Ok(span), Some(source)) = (span, source) else {
            let mut events = Vec::new();
            tracker.clock.end(0.0, &mut events);
            tracker.forget_postures();
            return (!events.is_empty()).then(|| Progress { events, clip: None, segments: Vec::new() });
        };
        tracker.source = source;
        let observer = observers[source].borrow();
        let playhead = &observer.layer(&self.animation)?.playhead;
        if tracker.entered {
            // The clip may have played on while the window was out of the tree.
            tracker.clock.end(0.0, &mut Vec::new());
        }
        let events = tracker.clock.advance(span, playhead.segments(), playhead.is_playing());
        let near = span.is_near(playhead.segments(), delta);
        let progress = (near || !events.is_empty()).then(|| Progress {
            events,
            clip: Some((observers[source].clone(), self.animation.clone())),
            segments: playhead.segments().to_vec(),
        });
        drop(observer);
        if progress.is_none() {
            tracker.forget_postures();
        }
        progress
    }
}

impl Tracker {
    /// Whatever clip plays meanwhile still gives the weapon's path between the ticks.
    fn advance_by_hand(&self) -> Progress {
        self.binding.observers.iter().for_each(|observer| observer.borrow_mut().record_all());
        let playing = self.binding.observers.iter().filter(|_| self.control == Control::Hand).find_map(|observer| {
            let mixer = observer.borrow();
            let layer = mixer
                .layers()
                .iter()
                .find(|layer| layer.playhead.is_shown() && !layer.playhead.segments().is_empty())?;
            Some(((observer.clone(), layer.clip.clone()), layer.playhead.segments().to_vec()))
        });
        let (clip, segments) = playing.unzip();
        let segments: Vec<Segment> = segments.unwrap_or_default();
        let strike = self.clock.strike();
        let active = |(segment, (from, to))| WindowEvent::Active { from, to, strike, segment };
        let mut events: Vec<_> =
            segments.iter().map(|segment| (segment.begins, segment.ends)).enumerate().map(active).collect();
        if segments.is_empty() {
            events.push(active((0, (0.0, 1.0))));
        }
        events.extend((self.control == Control::Closing).then_some(WindowEvent::Ended(1.0)));
        Progress { events, clip, segments }
    }
}
