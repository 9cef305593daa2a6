//! What one mixer plays, and which windows wait for that.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Looping, Playhead, Sample, Span};
use crate::id::{Id, Name};

/// A clip that a mixer plays, or played in this step.
#[derive(Clone, Serialize, Deserialize)]
pub struct Layer {
    pub clip: Name,
    pub playhead: Playhead,
    /// The update that is under way has named it.
    #[serde(skip)]
    named: bool,
}

/// A window that waits for a clip.
struct Listener {
    window: Id,
    /// `None` if it is not sound.
    span: Option<Span>,
}

/// Who wants to know of a mixer.
#[derive(Default)]
pub struct Audience {
    /// By clip. A clip that has an entry is recorded.
    listeners: FxHashMap<Name, Vec<Listener>>,
    /// Every clip is recorded.
    all: bool,
    /// A fighter takes the time of its attacks from it.
    followed: bool,
    /// It has grown since a clip was last checked against it.
    pub grown: bool,
    /// The fighter that advances the mixer, if one does.
    pub driver: Option<Id>,
    /// Its own playheads are read even while a fighter advances it, since a tree may stretch or offset its leaves.
    pub is_tree: bool,
    /// How often a script has stopped it or changed its clip.
    pub interruptions: u32,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Playback {
    layers: SmallVec<[Layer; 1]>,
    /// How many of the mixer's updates since the last step played anything.
    updates: f32,
    /// Whether the last update did.
    moved: bool,
    jumped: bool,
    /// Clip seconds of the last step, if that only played forward and woke no window.
    #[serde(skip)]
    stride: Option<f64>,
    /// Steps for which a window that was opened by hand counts as open.
    by_hand: u8,
    /// The mixer's pose is not to be read in this step, and the clip's path stands for it.
    pub unposed: bool,
    #[serde(skip)]
    pub setup: Audience,
}

impl Listener {
    fn is_near(&self, playhead: &Playhead, delta: f32) -> bool {
        self.span.is_none_or(|span| span.is_near(playhead.segments(), delta))
    }
}

impl Audience {
    pub fn wants(&self, clip: &str) -> bool {
        self.all || self.listeners.contains_key(clip)
    }

    pub fn wants_all(&self) -> bool {
        self.all
    }

    /// Clip seconds that a clip plays forward from a position before one of its windows is open.
    pub fn until_window(&self, clip: &str, position: f64, looping: bool) -> f64 {
        let until = |it: &Listener| match it.span {
            Some(span) if position > span.end && !looping => f64::INFINITY,
            Some(span) if !looping => (span.start - position).max(0.0),
            _ => 0.0,
        };
        self.waiting_for(clip).iter().map(until).fold(f64::INFINITY, f64::min)
    }

    /// The window is woken when the playhead is near its span.
    pub fn listen(&mut self, window: Id, clip: &Name, span: Option<Span>) {
        self.listeners.entry(clip.clone()).or_default().push(Listener { window, span });
        (self.all, self.grown) = (self.all || clip.is_empty(), true);
    }

    pub fn forget(&mut self, window: Id, clip: &str) {
        self.listeners.get_mut(clip).into_iter().for_each(|all| all.retain(|it| it.window != window));
    }

    /// How many windows other than `window` wait for a clip.
    pub fn others_on(&self, clip: &str, window: Id) -> usize {
        self.waiting_for(clip).iter().filter(|it| it.window != window).count()
    }

    pub fn record_also(&mut self, clip: &Name) {
        self.grown |= !std::mem::replace(&mut self.followed, true) || !self.listeners.contains_key(clip);
        self.listeners.entry(clip.clone()).or_default();
    }

    fn waiting_for(&self, clip: &str) -> &[Listener] {
        self.listeners.get(clip).map_or(&[], Vec::as_slice)
    }
}

impl Playback {
    /// Steps before a window from which a playhead is recorded.
    const LEAD: f64 = 3.0;

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn playhead(&self, clip: &str) -> Option<&Playhead> {
        self.layers.iter().find(|layer| layer.clip == clip).map(|layer| &layer.playhead)
    }

    /// How many updates since the last step played anything.
    pub fn updates(&self) -> f32 {
        self.updates
    }

    /// Whether a fighter works its playheads out, so that the mixer need not be listened to.
    pub fn is_driven(&self) -> bool {
        self.setup.driver.is_some() && !self.setup.is_tree
    }

    /// A window is open that follows whatever plays. It says so in each step. Returns whether that is news.
    pub fn record_all(&mut self) -> bool {
        let is_news = !std::mem::replace(&mut self.setup.all, true);
        (self.setup.grown, self.by_hand) = (self.setup.grown || is_news, 2);
        is_news
    }

    /// This step's movement is a jump.
    pub fn mark_jump(&mut self) {
        self.jumped = !self.is_driven();
    }

    /// Its fighter has let go of it.
    pub fn release(&mut self) {
        if self.is_driven() {
            self.layers.iter_mut().for_each(|layer| layer.playhead.hide());
        }
        (self.setup.driver, self.unposed) = (None, false);
    }

    pub fn is_open_by_hand(&self) -> bool {
        self.by_hand > 0
    }

    /// Whether a window is open, or may be within a few steps of `delta` seconds.
    pub fn is_near_window(&self, delta: f32) -> bool {
        let is_near = |Layer { clip, playhead, .. }: &Layer| {
            let mut waiting = self.setup.waiting_for(clip).iter();
            waiting.any(|it| playhead.segments().is_empty() || it.is_near(playhead, delta))
        };
        self.is_open_by_hand() || self.layers.iter().any(is_near)
    }

    /// Records a step of `delta` seconds of a driven player, if a window is near. It played on `from` a position,
    /// unless it has just started.
    pub fn drive(&mut self, clip: &Name, sample: Sample, from: Option<f64>, delta: f32) {
        let (start, looping) = (from.unwrap_or_default(), sample.range.looping != Looping::Once);
        let played = (sample.position - start).max(0.0);
        let reach = played + played.max(delta.into()) * Self::LEAD;
        if !self.setup.all && self.setup.until_window(clip, start, looping) > reach {
            return self.update([]);
        }
        match from {
            Some(position) => self.resume(clip, position),
            None => self.layers.iter_mut().for_each(|layer| layer.playhead.restart()),
        }
        self.update([(clip, sample, true)]);
    }

    /// Stops recording the one clip that plays, if that is on its way forward and no window is near.
    /// Returns the position before which it must be resumed.
    pub fn doze(&mut self) -> Option<f64> {
        let [Layer { clip, playhead, .. }] = &self.layers[..] else { return None };
        let (position, stride) = (playhead.position()?, self.stride.take()?);
        let lull = self.setup.until_window(clip, position, false) - stride * (Self::LEAD + 1.0);
        let may_doze = lull > stride && playhead.segments().is_empty() && !self.setup.all && !self.setup.followed;
        may_doze.then(|| self.layers.clear()).map(|()| position + lull)
    }

    /// Takes a clip that is not being recorded to have played on to a position.
    pub fn resume(&mut self, clip: &Name, position: f64) {
        if self.playhead(clip).is_none() {
            self.layers.push(Layer { clip: clip.clone(), playhead: Playhead::at(position), named: false });
        }
    }

    /// Records one update of the mixer: each clip that it showed, and whether that plays on.
    pub fn update<'a>(&mut self, shown: impl IntoIterator<Item = (&'a Name, Sample, bool)>) {
        self.moved = false;
        for (clip, sample, plays_on) in shown {
            let index = self.layers.iter().position(|layer| layer.clip == *clip).unwrap_or_else(|| {
                self.layers.push(Layer { clip: clip.clone(), playhead: Playhead::default(), named: false });
                self.layers.len() - 1
            });
            let layer = &mut self.layers[index];
            if !std::mem::replace(&mut layer.named, true) {
                self.moved |= layer.playhead.record(sample, self.updates);
                if !plays_on {
                    layer.playhead.stop();
                }
            }
        }
        self.updates += f32::from(self.moved);
        for layer in &mut self.layers {
            if !std::mem::take(&mut layer.named) {
                layer.playhead.hide();
            }
        }
    }

    /// A script has stopped the player. If it has `rewound` it, the last update was that and no playing.
    pub fn stop(&mut self, rewound: bool) {
        self.setup.interruptions = self.setup.interruptions.wrapping_add(1);
        for layer in &mut self.layers {
            if rewound && self.moved {
                layer.playhead.retract(self.updates - 1.0);
            }
            layer.playhead.stop();
        }
    }

    /// Ends the recording of a step of `delta` seconds, and adds the windows that a playhead is near to `awake`.
    /// `still_plays` is asked of a clip, and told whether a window depends on an exact answer.
    pub fn close_step(&mut self, delta: f32, awake: &mut Vec<Id>, still_plays: impl Fn(&Name, bool) -> bool) {
        let jumped = std::mem::take(&mut self.jumped);
        for Layer { clip, playhead, .. } in &mut self.layers {
            if jumped {
                playhead.mark_jump();
            }
            let waiting = self.setup.waiting_for(clip);
            let matters = self.setup.all
                || waiting.is_empty()
                || playhead.segments().is_empty()
                || waiting.iter().any(|it| it.is_near(playhead, delta));
            if !still_plays(clip, matters) {
                playhead.stop();
            }
            playhead.close_step(self.updates.max(1.0));
            let count = awake.len();
            awake.extend(waiting.iter().filter(|it| it.is_near(playhead, delta)).map(|it| it.window));
            let stride = playhead.segments().iter().map(|it| it.to - it.from).sum::<f64>();
            self.stride = (awake.len() == count && stride > 0.0).then(|| stride.max(delta.into()));
        }
    }

    pub fn open_step(&mut self) {
        (self.updates, self.moved, self.by_hand) = (0.0, false, self.by_hand.saturating_sub(1));
        self.layers.retain(|layer| layer.playhead.is_playing());
        self.layers.iter_mut().for_each(|layer| layer.playhead.open_step());
    }
}
