//! The trace phase: moves every window's clock, sweeps its weapons, and lists what happened.

use std::cell::LazyCell;
use std::ops::Deref;
use std::sync::Arc;

use glam::Vec3;

use super::candidates::{CandidateSearch, Eligibility, Ignored};
use super::clashes::Swinging;
use super::contacts::{ContactSearch, Touch, TouchKind};
use super::resolve::{Found, Happening, WindowMoment};
use super::window::{WeaponTrack, WindowControl};
use super::window_clock::WindowProgress;
use super::{FormProblem, Host, Simulation, Weapon, WeaponSetup, WeaponTuning};
use crate::geometry::Bounds;
use crate::id::{Id, Name};
use crate::trace::{
    ClipPath, Entry, Followed, Jumps, Passage, Playback, RigPose, Strike, Striker, Vicinity, WindowEvent,
};

/// The paths that a clip gives the joints of a rig.
#[derive(Clone)]
pub struct JointPaths {
    /// One for each joint, where the clip moves it.
    pub paths: Arc<[Option<Arc<ClipPath>>]>,
    /// A tree's filter gives the weapon's limb to another clip.
    pub overridden: bool,
}

/// One `Active` event.
#[derive(Clone, Copy)]
struct Stretch {
    from: f32,
    to: f32,
    strike: Strike,
    segment: usize,
}

impl WindowProgress {
    fn stretches(&self) -> impl Iterator<Item = Stretch> {
        self.events.iter().filter_map(|event| match *event {
            WindowEvent::Active { from, to, strike, segment } => Some(Stretch { from, to, strike, segment }),
            _ => None,
        })
    }
}

/// One window's sweep in one step.
struct Sweeper<'a> {
    host: &'a dyn Host,
    delta: f32,
    /// The window's id, and its place in its table.
    id: Id,
    index: usize,
    progress: &'a WindowProgress,
    timeline: &'a mut Vec<WindowMoment>,
    swings: &'a mut Vec<Swinging>,
}

/// One weapon's motion in one step.
struct WeaponMotion<'a> {
    weapon: Id,
    /// If that is known without the striker, which is then made only when its strokes are needed.
    vicinity: Option<Vicinity>,
    striker: &'a dyn Deref<Target = Striker>,
    passage: Passage,
    ignored: &'a mut Ignored,
    origin: &'a mut Option<Vec3>,
}

impl Simulation {
    pub(super) fn sweep(&mut self, delta: f32, host: &dyn Host) -> Vec<WindowMoment> {
        self.local.stepped = true;
        for (mixer, playback) in self.playbacks.iter_mut().filter(|it| !it.1.layers().is_empty()) {
            let is_driven = playback.is_driven();
            let still_plays =
                |clip: &Name, matters: bool| is_driven && !matters || host.still_plays(*mixer, clip, matters);
            playback.close_step(delta, &mut self.awake, still_plays);
        }
        let due = self.awake_windows();
        let mut armed = Vec::with_capacity(due.len());
        self.awake.clear();
        for index in due {
            let Some((&id, window)) = self.windows.get_index_mut(index) else { continue };
            if !window.setup.running {
                window.forget_poses();
            } else if let Some(progress) = self.advance_window(index, delta) {
                armed.push((index, progress));
            } else {
                continue;
            }
            self.awake.push(id);
        }
        self.movers.update(!armed.is_empty() || self.has_projectiles(), self.local.is_repeatable(), host);
        self.hand_over(&armed);
        let (mut timeline, mut swings) = (Vec::with_capacity(armed.len() * 2), Vec::new());
        for (index, progress) in &armed {
            let Some((&id, _)) = self.windows.get_index(*index) else { continue };
            Sweeper { host, delta, id, index: *index, progress, timeline: &mut timeline, swings: &mut swings }
                .sweep(self);
        }
        if !self.local.online.is_client() {
            self.find_clashes(&swings, &mut timeline, host);
            self.keep_swings(swings);
        }
        self.playbacks.values_mut().for_each(Playback::open_step);
        timeline
    }

    /// Whether anyone would see a weapon's trail in a region. The farthest fighters are posed too seldom for one.
    fn shows_trail(&self, weapon: &Weapon, region: Bounds, host: &dyn Host) -> bool {
        /// Metres that a camera may well turn by while a trail fades.
        const MARGIN: f32 = 1.0;
        let wielder = || self.body(weapon.setup.holder.filter(|_| weapon.setup.hold.is_carried())?);
        host.has_trails()
            && host.is_seen(region.centre(), region.half_size().length() + MARGIN) != Some(false)
            && wielder().is_none_or(|body| body.detail.level() < 2)
    }
}

impl Sweeper<'_> {
    fn sweep(&mut self, sim: &mut Simulation) {
        let (window, first) = (&mut sim.windows[self.index], self.progress.stretches().next());
        window.match_tracks();
        if let Some(first) = first {
            window.hits.keep(first.strike.opening, |target| self.host.exists(target));
            if !window.setup.ever_armed {
                let problem = "it opened, but has no weapon. Make it a child of a MeleeWeapon, put one under the same wielder, or set weapon.";
                self.host.complain(self.id, problem);
            }
        }
        self.list_moments(sim);
        let window = &mut sim.windows[self.index];
        window.age += f64::from(self.delta);
        if first.is_none()
            && !window.setup.tuning.span.is_some_and(|it| it.is_near(&self.progress.segments, self.delta))
        {
            return window.forget_poses();
        }
        let mut tracks = std::mem::take(&mut window.tracks);
        for track in &mut tracks {
            match self.sweep_weapon(sim, track) {
                Err(FormProblem::Window(problem)) => self.host.complain(self.id, problem),
                Err(FormProblem::Weapon(problem)) => self.host.complain(track.weapon, problem),
                Ok(()) => {}
            }
            track.frames.clear();
        }
        sim.windows[self.index].tracks = tracks;
    }

    fn mixer(&self, sim: &Simulation) -> Option<(Id, u32)> {
        let (mixer, _) =
            self.progress.clip.as_ref().filter(|_| sim.windows[self.index].control == WindowControl::Clip)?;
        Some((*mixer, sim.playbacks.get(mixer)?.setup.interruptions))
    }

    fn add(&mut self, sim: &Simulation, time: f32, opening: u32, happening: Happening) {
        let mixer = self.mixer(sim);
        self.timeline.push(WindowMoment { time, window: self.id, place: self.index, mixer, opening, happening });
    }

    fn list_moments(&mut self, sim: &Simulation) {
        let (events, window) = (&self.progress.events, &sim.windows[self.index]);
        let begun = events.iter().filter(|event| matches!(event, WindowEvent::Began(_))).count() as u32;
        let mut opening = window.clock.strike().opening.wrapping_sub(begun);
        for (index, event) in events.iter().enumerate() {
            let goes_on = matches!(events.get(index + 1), Some(WindowEvent::Active { .. }));
            let (time, happening) = match *event {
                WindowEvent::Began(time) => {
                    opening = opening.wrapping_add(1);
                    (time, Happening::Began)
                }
                WindowEvent::Active { .. } if goes_on || window.control == WindowControl::Closing => continue,
                WindowEvent::Active { to, .. } => (to, Happening::Ticked),
                WindowEvent::Ended(time) => (time, Happening::Ended),
            };
            self.add(sim, time, opening, happening);
        }
    }

    /// Finds what is not to be swept. A projectile that has been put back flies anew.
    fn judge(&self, sim: &mut Simulation, track: &mut WeaponTrack, before: Option<&RigPose>, now: &RigPose) -> Jumps {
        let (weapon, window) = (&mut sim.weapons[&track.weapon], &mut sim.windows[self.index]);
        let (holder, is_carried) = (weapon.setup.holder, weapon.setup.hold.is_carried());
        let owner = || self.host.position(holder?);
        let jumps = track.flight.advance(|jump| sim.movers.share(jump), weapon.flier(&owner), before, now, self.delta);
        if before.is_none() || !jumps.joints.is_empty() {
            track.origin = None;
        }
        if let Some(rested) = jumps.moved_alone.filter(|_| window.control != WindowControl::Clip) {
            weapon.launch = None;
            let (auto_open, is_prop) =
                (window.setup.tuning.auto_open, holder.is_none_or(|it| !sim.vitals.contains_key(&it)));
            if if is_carried { auto_open && is_prop } else { auto_open || rested } {
                window.hits.clear();
                track.ignored.forget();
            }
        }
        jumps
    }

    fn sweep_weapon(&mut self, sim: &mut Simulation, track: &mut WeaponTrack) -> Result<(), FormProblem> {
        let (window, host, id) = (&sim.windows[self.index], self.host, track.weapon);
        let (control, scale) = (window.control, window.setup.tuning.shape_scale);
        let before = track.before.take();
        let hurts = sim.weapons.get(&id).is_some_and(|it| it.setup.running && it.setup.live);
        let Some(mut now) = hurts.then(|| track.closing.take().or_else(|| sim.read_pose(id, scale, host))).flatten()
        else {
            return Ok(());
        };
        let before = before.filter(|before| before.resets == now.resets);
        let playback = self.progress.clip.as_ref().and_then(|(mixer, _)| sim.playbacks.get(mixer));
        let posed = playback.is_none_or(|playback| !playback.unposed);
        // A model that was not posed is as it was last shown, which a camera or a restore decides.
        if !posed
            && sim.is_repeatable()
            && let Some((last, (paths, ..))) = self.progress.segments.last().zip(self.paths(sim, id))
        {
            now.follow(&paths.paths, last.to);
        }
        let jumps = self.judge(sim, track, before.as_ref(), &now);
        let stepped = std::mem::replace(&mut track.stepped, posed) && posed;
        let swept_already =
            control == WindowControl::Closing && stepped && before.as_ref().is_some_and(|it| it.is_same(&now));
        let (tuning, weapon) = (&sim.windows[self.index].setup.tuning, &sim.weapons[&id]);
        let shape = |of_weapon| host.shape_of(if of_weapon { id } else { self.id });
        let form = tuning.form(&weapon.setup.tuning, sim.front_of(weapon), &now, shape);
        let gaze = || sim.body(now.joints.get(now.wielder?)?.nodes.0)?.followed_gaze();
        let form = match (!tuning.is_on_weapon()).then(gaze).flatten() {
            Some(gaze) => form.map(|form| form.aimed(sim.front_of(weapon).along(Vec3::Z), gaze.height, gaze.pitch)),
            None => form,
        };
        let result = form.map(|form| {
            if self.progress.stretches().next().is_none() || swept_already {
                return;
            }
            let paths = self.paths(sim, id);
            let is_overridden = paths.as_ref().is_some_and(|paths| paths.0.overridden);
            if is_overridden && control == WindowControl::Clip && sim.windows[self.index].setup.tuning.is_on_weapon() {
                return;
            }
            let followed = paths.as_ref().map(|(paths, updates, is_shown)| Followed {
                paths: &paths.paths,
                updates: *updates,
                segments: &self.progress.segments,
                was_shown: stepped,
                shown: posed && *is_shown,
            });
            let WeaponTrack { frames, ignored, origin, .. } = &mut *track;
            let is_plain = now.wielder.is_some() && frames.is_empty() && jumps.joints.is_empty();
            let vicinity = before
                .as_ref()
                .filter(|_| is_plain)
                .and_then(|it| Vicinity::of_blade(&form, it, &now, followed.as_ref()));
            let striker = LazyCell::new(|| {
                let motion = now.motion(before.as_ref(), frames, &jumps, followed.as_ref());
                Striker::new(form, &motion, now.wielder, (before.as_ref().unwrap_or(&now).scale, now.scale))
            });
            self.strike(
                sim,
                WeaponMotion { weapon: id, vicinity, striker: &striker, passage: jumps.passage, ignored, origin },
            );
        });
        track.before = Some(now);
        if let Some(RigPose { mut joints, .. }) = before {
            joints.clear();
            sim.local.spare_joints.set(joints);
        }
        result
    }

    /// The paths of the clip that moved a weapon, how often its mixer was updated, and whether that still shows it.
    fn paths(&self, sim: &Simulation, weapon: Id) -> Option<(JointPaths, f32, bool)> {
        let ((mixer, clip), segments) = (self.progress.clip.as_ref()?, &self.progress.segments);
        let playback = sim.playbacks.get(mixer)?;
        let plays_on = segments.iter().all(|segment| segment.entry == Entry::Continued);
        let plain = self.host.paths(weapon, *mixer, clip, plays_on)?;
        let takes = playback.setup.driver.and_then(|driver| Some(&sim.fighters.get(&driver)?.display.takes));
        let takes = takes.filter(|takes| takes.is_blended() && takes.last().is_some_and(|cue| cue.clip == *clip));
        let takes = takes.filter(|_| sim.windows[self.index].setup.tuning.is_on_weapon() && !plain.overridden);
        let blended =
            takes.and_then(|takes| self.host.blended_paths(weapon, (playback.setup.driver?, *mixer), takes, segments));
        Some((blended.unwrap_or(plain), playback.updates().max(1.0), playback.playhead(clip)?.is_shown()))
    }

    fn strike(&mut self, sim: &mut Simulation, swing: WeaponMotion) {
        let WeaponMotion { weapon: id, vicinity, striker, passage, ignored, origin } = swing;
        let (host, follows_clip) = (self.host, !sim.windows[self.index].setup.tuning.clip.is_empty());
        let WeaponSetup { hold, holder, .. } = sim.weapons[&id].setup;
        let launched = hold.is_launched(holder.is_some(), follows_clip).then(|| {
            let now = sim.launch_now(id);
            *sim.weapons[&id].launch.get_or_insert(now)
        });
        let (sim, progress) = (&*sim, self.progress);
        let (window, weapon) = (&sim.windows[self.index], &sim.weapons[&id]);
        let (by_hand, step_start) = (window.control != WindowControl::Clip, window.age - f64::from(self.delta));
        let interval = Some(window.setup.tuning.repeat_interval).filter(|interval| by_hand && *interval > 0.0);
        for Stretch { from, to, strike, segment } in progress.stretches() {
            let strokes = LazyCell::new(|| striker.strokes(from, to, segment));
            let Some(vicinity) = vicinity.or_else(|| Vicinity::of_strokes(&strokes)) else { continue };
            let search = CandidateSearch {
                sim,
                host,
                weapon: (id, weapon),
                eligibility: Eligibility { hits: &window.hits, strike, interval, step_start, delta: self.delta },
                meets_obstacles: window.setup.tuning.is_on_weapon(),
                frozen: window.control == WindowControl::Closing,
                passage,
                sight: sim.swinger_of(id).filter(|_| !sim.local.online.is_client()).and_then(|it| sim.sight_of(it)),
            };
            let (candidates, shows_trail) =
                (search.run(&vicinity, ignored), sim.shows_trail(weapon, vicinity.bounds, host));
            let WeaponTuning { can_clash, debug_draw, .. } = weapon.setup.tuning;
            if swing.vicinity.is_some() && candidates.is_empty() && !(shows_trail || can_clash || debug_draw) {
                continue;
            }
            let Some((_, stroke)) = strokes.first() else { continue };
            let is_loose = striker.wielder_at(to, segment).is_none();
            let start = if is_loose { *origin.get_or_insert(vicinity.hilt) } else { vicinity.hilt };
            let body_at = |time, hilt: Vec3| {
                striker.wielder_at(time, segment).map_or(start, |feet| feet.with_y(feet.y.max(hilt.y)))
            };
            let contacts = ContactSearch { search: &search, strokes: &strokes, body_at: &body_at };
            if shows_trail {
                host.add_trail(id, striker.trail(search.meets_obstacles.then_some(stroke), segment));
            }
            let drawing = debug_draw.then(|| host.draw_sweep(id, &strokes));
            let (played, delta) = (progress.segments.get(segment).filter(|_| !by_hand).cloned(), self.delta);
            let (window_id, place, mixer) = (self.id, self.index, self.mixer(sim));
            let launch = launched.unwrap_or_else(|| sim.launch_now(id));
            let moment = move |touch: Touch| {
                let time = touch.contact.time;
                let (clip_time, age) =
                    (played.as_ref().map(|it| it.clip_time(time)), step_start + f64::from(time * delta));
                let found = Found { touch, weapon: id, strike, interval, age, clip_time, launch, drawing };
                let happening = Happening::Touched(Box::new(found));
                WindowMoment { time, window: window_id, place, mixer, opening: strike.opening, happening }
            };
            self.timeline.extend(contacts.run(candidates).into_iter().map(&moment));
            if can_clash && search.meets_obstacles {
                let kind = || TouchKind::Obstacle { bounces: true };
                let meet = Box::new(move |contact, collider| moment(Touch { contact, collider, kind: kind() }));
                let thick = strokes.iter().map(|it| (it.0.clone(), it.1.thickened(weapon.setup.tuning.clash_margin)));
                self.swings.push(Swinging { strokes: thick.collect(), meet, weapon: id });
            }
            if is_loose && !contacts.is_blocked(start, contacts.hilt_at(to)) {
                *origin = Some(contacts.hilt_at(to));
            }
        }
    }
}
