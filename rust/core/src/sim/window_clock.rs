//! Opens and closes windows, by their clips or by hand.

use smallvec::SmallVec;

use super::window::{WeaponTrack, WindowControl};
use super::{Arena, Event, Host, Simulation, WindowSetup, WindowState};
use crate::id::{Id, Name};
use crate::trace::{Entry, Playback, Segment, WindowEvent};

/// The most drawn frames between two steps that a sweep passes through.
const MAX_FRAMES: usize = 64;

/// What a window did in one step.
#[derive(Default)]
pub(super) struct WindowProgress {
    pub events: Vec<WindowEvent>,
    /// The mixer and the clip that moved the weapon, if one did.
    pub clip: Option<(Id, Name)>,
    pub segments: SmallVec<[Segment; 2]>,
}

impl Simulation {
    /// Runs `work` on a window's tracks, which are out of their row meanwhile.
    pub(super) fn with_tracks(&mut self, index: usize, work: impl FnOnce(&Self, &mut [WeaponTrack])) {
        self.windows[index].match_tracks();
        let mut tracks = std::mem::take(&mut self.windows[index].tracks);
        work(self, &mut tracks);
        self.windows[index].tracks = tracks;
    }

    /// The places of the windows that are awake, in order.
    pub(super) fn awake_windows(&self) -> Vec<usize> {
        let mut all = Vec::with_capacity(self.awake.len());
        all.extend(self.awake.iter().filter_map(|id| self.windows.get_index_of(id)));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// A tick begins, in which scripts may move the weapons of windows that are opened by hand.
    pub(super) fn take_baselines(&mut self, host: &dyn Host) {
        for id in std::mem::take(&mut self.fresh) {
            self.weapons.get_mut(&id).into_iter().for_each(|weapon| weapon.fresh = false);
        }
        for index in self.awake_windows() {
            let window = &self.windows[index];
            if window.control == WindowControl::Hand || window.entered && window.setup.tuning.auto_open {
                self.take_baseline(index, host);
            }
        }
    }

    /// Notes where each weapon is, unless it is known where it was, and it has not been put elsewhere.
    fn take_baseline(&mut self, index: usize, host: &dyn Host) {
        self.with_tracks(index, |sim, tracks| {
            for track in tracks {
                let Some(weapon) = sim.weapons.get(&track.weapon) else { continue };
                let known = track.before.as_ref().filter(|before| before.resets == weapon.resets);
                if weapon.fresh || known.is_some_and(|before| before.wielder.is_some()) {
                    continue;
                }
                let scale = sim.windows[index].setup.tuning.shape_scale;
                let Some(now) = sim.read_pose(track.weapon, scale, host) else { continue };
                let owner = || host.position(weapon.setup.holder?);
                if known.is_none_or(|before| {
                    track.flight.has_jumped(weapon.flier(&owner), before, &now, host.tick_length())
                }) {
                    (track.before, track.stepped, track.origin) = (Some(now), false, None);
                    track.frames.clear();
                }
            }
        });
    }

    /// Notes how the last frame was drawn, unless a step has seen that. A fade or a tween shows only in the pose.
    pub(super) fn note_frame(&mut self, host: &dyn Host) {
        if std::mem::take(&mut self.local.stepped) {
            return;
        }
        for index in self.awake_windows() {
            let window = &self.windows[index];
            let playbacks = window.setup.links.mixers.iter().filter_map(|mixer| self.playbacks.get(mixer));
            if window.control == WindowControl::Closing || playbacks.clone().any(Playback::is_driven) {
                continue;
            }
            let updates = playbacks.map(Playback::updates).fold(0.0, f32::max);
            self.with_tracks(index, |sim, tracks| {
                for track in tracks.iter_mut().filter(|track| track.frames.len() < MAX_FRAMES) {
                    let runs = sim.weapons.get(&track.weapon).is_some_and(|it| it.setup.running);
                    let pose = track
                        .before
                        .as_ref()
                        .filter(|_| runs)
                        .and_then(|it| sim.read_pose(track.weapon, it.scale, host));
                    track.frames.extend(pose.map(|pose| (updates, pose)));
                }
            });
        }
    }

    /// Has a window's mixers record whatever they play, and their fighters take the next step.
    fn record_all(&mut self, index: usize) {
        for mixer in &self.windows[index].setup.links.mixers {
            let Some(playback) = self.playbacks.get_mut(mixer) else { continue };
            self.local.audiences += u64::from(playback.record_all());
            let driver = playback.setup.driver.and_then(|driver| self.fighters.get_mut(&driver)?.body.as_mut());
            driver.into_iter().for_each(|body| body.detail.allow_rest(0.0));
        }
    }

    /// Moves a window's clock over a step of `delta` seconds. `None` while it is shut and no playhead is near.
    pub(super) fn advance_window(&mut self, index: usize, delta: f32) -> Option<WindowProgress> {
        let window = &mut self.windows[index];
        let entered = std::mem::take(&mut window.entered);
        let opens = entered && window.setup.tuning.auto_open && window.announced.is_none();
        if opens {
            window.clock.begin();
            window.control = WindowControl::Hand;
        }
        if window.control != WindowControl::Clip {
            self.record_all(index);
            let mut progress = self.advance_by_hand(&self.windows[index]);
            progress.events.splice(0..0, opens.then_some(WindowEvent::Began(0.0)));
            return Some(progress);
        }
        let WindowSetup { tuning, links, .. } = &window.setup;
        let playing = |source: usize| {
            let mixer = *links.mixers.get(source)?;
            Some((source, mixer, self.playbacks.get(&mixer)?.playhead(&tuning.clip)?))
        };
        let source = std::iter::once(window.source).chain(0..links.mixers.len()).find_map(playing);
        let mut progress = WindowProgress::default();
        if let Some((span, (source, mixer, playhead))) = tuning.span.filter(|_| !links.is_faulty).zip(source) {
            if entered {
                // The clip may have played on while the window was out of the scene.
                window.clock.end(0.0, &mut Vec::new());
            }
            window.source = source;
            let events = window.clock.advance(span, playhead.segments(), playhead.is_playing());
            if span.is_near(playhead.segments(), delta) || !events.is_empty() {
                return Some(WindowProgress {
                    events,
                    clip: Some((mixer, tuning.clip.clone())),
                    segments: playhead.segments().into(),
                });
            }
        } else {
            window.clock.end(0.0, &mut progress.events);
        }
        window.forget_poses();
        Some(progress).filter(|progress| !progress.events.is_empty())
    }

    /// Whatever clip plays meanwhile still gives the weapon's path between the ticks.
    fn advance_by_hand(&self, window: &WindowState) -> WindowProgress {
        let mut mixers = window.setup.links.mixers.iter().filter(|_| window.control == WindowControl::Hand);
        let playing = mixers.find_map(|mixer| {
            let mut layers = self.playbacks.get(mixer)?.layers().iter();
            let layer = layers.find(|layer| layer.playhead.is_shown() && !layer.playhead.segments().is_empty())?;
            Some(((*mixer, layer.clip.clone()), SmallVec::from_slice(layer.playhead.segments())))
        });
        let (clip, segments) = playing.unzip();
        let (segments, strike): (SmallVec<[Segment; 2]>, _) = (segments.unwrap_or_default(), window.clock.strike());
        let active = |(segment, (from, to))| WindowEvent::Active { from, to, strike, segment };
        let mut events: Vec<_> = segments.iter().map(|it| (it.begins, it.ends)).enumerate().map(active).collect();
        events.extend(segments.is_empty().then(|| active((0, (0.0, 1.0)))));
        events.extend((window.control == WindowControl::Closing).then_some(WindowEvent::Ended(1.0)));
        WindowProgress { events, clip, segments }
    }

    /// When a tree's heaviest clip changes in mid-swing, or an attack resumes after a one-shot has covered it, it is
    /// still one swing. A window that is joined midway takes over the hits before it.
    pub(super) fn hand_over(&mut self, armed: &[(usize, WindowProgress)]) {
        for (index, progress) in armed {
            let Some((first, last)) = progress.segments.first().zip(progress.segments.last()) else { continue };
            let playback = progress.clip.as_ref().and_then(|(mixer, _)| self.playbacks.get(mixer));
            let resumes = std::mem::replace(&mut self.windows[*index].reached, last.to) <= first.from;
            let midway = first.entry == Entry::Started && first.from > 0.0 && first.from == first.to;
            if let [WindowEvent::Began(_), WindowEvent::Active { strike, .. }, ..] = progress.events[..]
                && midway
                && playback.is_some_and(|it| it.setup.is_tree)
            {
                let wielder = self.windows[*index].setup.links.wielder;
                let cut_off = armed.iter().filter(|(other, progress)| {
                    if other == index { resumes } else { matches!(progress.events.last(), Some(WindowEvent::Ended(_))) }
                });
                let own = cut_off.map(|it| &self.windows[it.0]).filter(|it| it.setup.links.wielder == wielder);
                let targets: Vec<Id> = own.flat_map(|window| window.hits.targets()).collect();
                targets.into_iter().for_each(|target| self.windows[*index].hits.record(target, strike, 0.0));
            }
        }
    }

    /// Returns whether it began.
    fn open_by_hand(&mut self, id: Id, host: &dyn Host) -> bool {
        let can_open =
            |index: &usize| self.windows[*index].announced.is_none() && self.fallen(&self.windows[*index]).is_none();
        let Some(index) = self.windows.get_index_of(&id).filter(can_open) else { return false };
        self.record_all(index);
        let window = &mut self.windows[index];
        window.clock.begin();
        (window.announced, window.control) = (Some(window.clock.strike().opening), WindowControl::Hand);
        window.forget_poses();
        self.take_baseline(index, host);
        self.awake.push(id);
        true
    }

    /// Returns whether it is to end at once.
    fn close_by_hand(&mut self, id: Id, host: &dyn Host) -> bool {
        let Some((index, _, window)) = self.windows.get_full_mut(&id) else { return false };
        if window.control == WindowControl::Clip || window.setup.resolving || !window.setup.running {
            return true;
        }
        let scale = window.setup.tuning.shape_scale;
        if std::mem::replace(&mut window.control, WindowControl::Closing) == WindowControl::Hand {
            self.with_tracks(index, |sim, tracks| {
                tracks.iter_mut().for_each(|it| it.closing = sim.read_pose(it.weapon, scale, host))
            });
        }
        false
    }
}

impl Arena<'_> {
    /// Opens a window until it is closed. It does nothing while that is open. `relink` is called before it opens.
    pub fn open_window(self, id: Id, relink: impl FnOnce()) {
        if self.fight.read(|sim| sim.windows.get(&id).is_some_and(|it| it.control == WindowControl::Closing)) {
            self.end_window(id);
        }
        relink();
        if self.fight.edit(|sim| sim.open_by_hand(id, self.host)) {
            self.announce_began(id);
        }
    }

    /// The weapon's motion up to this call is still swept, so it ends with the next step.
    pub fn close_window(self, id: Id) {
        if self.fight.edit(|sim| sim.close_by_hand(id, self.host)) {
            self.end_window(id);
        }
    }

    /// Ends a window now, if it is open.
    pub(super) fn end_window(self, id: Id) {
        if self.fight.edit(|sim| sim.windows.get_mut(&id).is_some_and(WindowState::shut)) {
            self.host.announce(Event::WindowEnded(id));
        }
    }

    pub(super) fn announce_began(self, window: Id) {
        let weapons = self.fight.read(|sim| Some(sim.windows.get(&window)?.setup.links.weapons.clone()));
        self.host.announce(Event::WindowBegan(window));
        for weapon in weapons.unwrap_or_default() {
            if self.fight.read(|sim| sim.weapons.get(&weapon).is_some_and(|it| it.setup.live)) {
                self.host.announce(Event::WeaponBegan { weapon, window });
            }
        }
    }
}
