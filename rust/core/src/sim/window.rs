//! One hit window: its settings, its neighbours and its running state.

use std::collections::hash_map::Entry;
use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::candidates::Ignored;
use super::seat::row;
use super::{Simulation, WeaponTuning};
use crate::defence::Blow;
use crate::geometry::Shape;
use crate::id::{Id, Name};
use crate::movement::Front;
use crate::trace::{Flight, Form, HitList, RigPose, Span, WindowClock};

/// Who opens and closes a window at present.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum WindowControl {
    #[default]
    Clip,
    Hand,
    /// It has been closed by hand, and the motion before that is yet to be swept.
    Closing,
}

/// What hurts. The numbers are public.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum TraceMode {
    Blade,
    WeaponShape,
    Volume,
    Cone,
}

/// Radians and metres.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Cone {
    pub angle: f32,
    pub distance: f32,
    pub height: f32,
    pub elevation: f32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct WindowTuning {
    /// Empty for one that is opened by hand.
    pub clip: Name,
    /// Clip seconds, as they were set.
    pub times: (f64, f64),
    /// `None` if the times or the count of strikes are not sound.
    pub span: Option<Span>,
    /// The one move that it is for, or else nothing.
    pub move_name: Name,
    pub mode: Option<TraceMode>,
    /// Before the weapon's, the move's and the hurtbox's factors.
    pub blow: Blow,
    pub knockback: f32,
    /// Where its volume sits on the wielder.
    pub shape_frame: Affine3A,
    #[serde(skip)]
    pub shape_scale: f32,
    pub cone: Cone,
    pub auto_open: bool,
    pub repeat_interval: f64,
}

/// What a window acts on.
#[derive(Clone, Default)]
pub struct WindowLinks {
    /// `None` once its weapon has been launched.
    pub wielder: Option<Id>,
    pub weapons: SmallVec<[Id; 2]>,
    /// Those that have its clip, or all of them for a window without one.
    pub mixers: SmallVec<[Id; 2]>,
    /// The wielder and its ancestors.
    pub carriers: Vec<Id>,
    /// Its clip can never play.
    pub is_faulty: bool,
}

#[derive(Default)]
pub struct WindowSetup {
    pub tuning: WindowTuning,
    pub running: bool,
    pub(super) links: WindowLinks,
    /// The clip that it waits for on its mixers.
    listens_for: Name,
    /// One of its moments is being announced.
    pub(super) resolving: bool,
    pub(super) ever_armed: bool,
}

/// What a window remembers of one weapon.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct WeaponTrack {
    pub weapon: Id,
    /// At the last step, or when the window was opened by hand.
    pub before: Option<RigPose>,
    /// Whether `before` was read at a step, and so belongs to a known clip time.
    pub stepped: bool,
    /// When the window was closed by hand.
    pub closing: Option<RigPose>,
    pub flight: Flight,
    /// For a weapon that no wielder carries: the last place that it reached without passing a wall.
    pub origin: Option<Vec3>,
    /// As it was drawn since the last step, each with its mixer's count of updates.
    #[serde(skip)]
    pub frames: Vec<(f32, RigPose)>,
    #[serde(skip)]
    pub ignored: Ignored,
}

#[derive(Default, Serialize, Deserialize)]
pub struct WindowState {
    pub(super) control: WindowControl,
    /// Follows the clip. It runs on when something else ends the window, which so stays shut.
    pub(super) clock: WindowClock,
    /// The opening that has been announced to begin, and not to end.
    pub(super) announced: Option<u32>,
    pub(super) hits: HitList,
    pub(super) dodges: HitList,
    /// The window's own clock, in seconds, at the start of the next step.
    pub(super) age: f64,
    pub(super) tracks: Vec<WeaponTrack>,
    /// The clip time at which the playhead was last seen.
    pub(super) reached: f64,
    /// Which of its mixers last played the clip.
    pub(super) source: usize,
    /// It has not been stepped since it entered the scene.
    pub(super) entered: bool,
    #[serde(skip)]
    pub setup: WindowSetup,
}

row!(WindowState, windows, entered: |sim: &mut Simulation, id| {
    let window: &mut WindowState = &mut sim.windows[&id];
    (window.entered, window.tracks) = (true, Vec::new());
}, left: |sim: &mut Simulation, id| sim.link_window(id, WindowLinks::default()));

/// A set-up mistake, and whose it is.
#[derive(Debug)]
pub enum FormProblem {
    Weapon(&'static str),
    Window(&'static str),
}

impl WindowTuning {
    /// Whether it opens in a move of this name.
    pub fn serves(&self, name: &str) -> bool {
        self.move_name.is_empty() || self.move_name == name
    }

    /// From the start of the first to the end of the last of some windows that are part of a move.
    pub fn span_of<'a>(windows: impl Iterator<Item = &'a Self>, clip: &str, name: &str) -> Option<(f64, f64)> {
        let own = windows.filter(|it| it.clip == clip && it.serves(name));
        own.map(|it| it.times).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    pub(super) fn is_on_weapon(&self) -> bool {
        matches!(self.mode, Some(TraceMode::Blade | TraceMode::WeaponShape))
    }

    /// What it swings. `shape` gives the weapon's shape if it is asked with true, and else the window's own.
    pub fn form(
        &self,
        weapon: &WeaponTuning,
        front: Front,
        pose: &RigPose,
        shape: impl FnOnce(bool) -> Option<Shape>,
    ) -> Result<Form, FormProblem> {
        let on_wielder = pose.wielder.unwrap_or(pose.weapon);
        let ahead = || Affine3A::from_rotation_y(if front == Front::PlusZ { PI } else { 0.0 });
        match self.mode.ok_or(FormProblem::Window("mode is out of range. Set it to one of the MODE_ constants."))? {
            TraceMode::Blade => {
                let missing = "blade_tip is not set. Add a Marker3D at the blade's point, and assign it to blade_tip.";
                let (base, tip) = pose.blade.ok_or(FormProblem::Weapon(missing))?;
                Ok(Form::Blade { base, tip, radius: weapon.blade_radius })
            }
            TraceMode::WeaponShape => {
                let missing = "a window is in Weapon Shape mode, but shape is empty or not convex. Set shape to a box, sphere, capsule, cylinder or convex polygon.";
                let shape = shape(true).ok_or(FormProblem::Weapon(missing))?;
                Ok(Form::carried(pose.weapon, vec![shape], weapon.shape_frame, false))
            }
            TraceMode::Volume => {
                let missing = "the mode is Volume, but shape is empty or not convex. Set shape to a box, sphere, capsule, cylinder or convex polygon.";
                let shape = shape(false).ok_or(FormProblem::Window(missing))?;
                Ok(Form::carried(on_wielder, vec![shape], ahead() * self.shape_frame, true))
            }
            TraceMode::Cone => {
                let Cone { angle, distance, height, elevation } = self.cone;
                let frame = ahead() * Affine3A::from_translation(Vec3::Y * elevation);
                Ok(Form::carried(on_wielder, Shape::cone(angle, distance, height), frame, false))
            }
        }
    }
}

impl WindowLinks {
    /// The owner of the fighter that the window serves.
    pub(super) fn fighter(&self) -> Option<Id> {
        self.wielder.or(self.weapons.first().copied())
    }
}

impl WindowState {
    pub fn is_open(&self) -> bool {
        self.announced.is_some() && self.control != WindowControl::Closing
    }

    /// Ends it now. Returns whether that is to be announced.
    pub fn shut(&mut self) -> bool {
        if std::mem::take(&mut self.control) != WindowControl::Clip {
            self.clock.end(0.0, &mut Vec::new());
            self.forget_poses();
        }
        self.announced.take().is_some()
    }

    pub(super) fn forget_poses(&mut self) {
        for track in &mut self.tracks {
            (track.before, track.closing, track.origin) = Default::default();
            track.ignored.forget();
            track.frames.clear();
            track.flight.pause();
        }
    }

    /// Keeps one track for each of its weapons.
    pub(super) fn match_tracks(&mut self) {
        let weapons = &self.setup.links.weapons;
        self.setup.ever_armed |= !weapons.is_empty();
        self.tracks.retain(|track| weapons.contains(&track.weapon));
        for &weapon in weapons {
            if self.tracks.iter().all(|track| track.weapon != weapon) {
                self.tracks.push(WeaponTrack { weapon, ..WeaponTrack::default() });
            }
        }
    }
}

impl Simulation {
    /// Gives a window its neighbours, and wakes it to see where they stand.
    pub fn link_window(&mut self, id: Id, links: WindowLinks) {
        let Some(WindowState { setup, .. }) = self.windows.get_mut(&id) else { return };
        let old = std::mem::replace(&mut setup.links, links);
        for mixer in &old.mixers {
            self.playbacks.get_mut(mixer).into_iter().for_each(|it| it.setup.forget(id, &setup.listens_for));
        }
        setup.listens_for = setup.tuning.clip.clone();
        for mixer in &setup.links.mixers {
            self.playbacks.entry(*mixer).or_default().setup.listen(id, &setup.listens_for, setup.tuning.span);
        }
        self.local.audiences += 1;
        let (served, serves) = (old.fighter(), setup.links.fighter());
        if served != serves {
            if let Some(Entry::Occupied(mut windows)) = served.map(|it| self.local.windows_of.entry(it)) {
                windows.get_mut().retain(|other| *other != id);
                windows.get().is_empty().then(|| windows.remove());
            }
            serves.into_iter().for_each(|it| self.local.windows_of.entry(it).or_default().push(id));
        }
        self.awake.push(id);
    }

    /// Whether a window has a weapon that can hurt, or has none to go by.
    pub fn is_armed(&self, window: &WindowState) -> bool {
        let weapons = &window.setup.links.weapons;
        weapons.is_empty() || weapons.iter().any(|id| self.weapons.get(id).is_some_and(|it| it.setup.live))
    }

    /// The owner of the vitals of a window's wielder, if they are dead.
    pub(super) fn fallen(&self, window: &WindowState) -> Option<Id> {
        let (owner, row) = window.setup.links.carriers.iter().find_map(|id| Some((*id, self.vitals.get(id)?)))?;
        row.vitals.is_dead().then_some(owner)
    }
}
