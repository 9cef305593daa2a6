//! Records the playheads of a mixer from its signals.

use std::cell::{LazyCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use melee_core::trace::{Playhead, Sample, Span};

use super::Mask;
use super::blend::Blend;
use super::player::PlayerReader;
use super::tree::{Presence, TreeReader};
use crate::support::{Kept, NodeRef, Recast};

pub type SharedObserver = Rc<RefCell<Observer>>;

/// A clip that a mixer plays, or played in this step.
pub struct Layer {
    pub clip: StringName,
    pub playhead: Playhead,
    /// The filters of a tree that it passes through.
    pub masks: Vec<Mask>,
    /// The update that is under way has named it.
    named: bool,
}

impl Layer {
    fn new(clip: StringName, playhead: Playhead) -> Self {
        Self { clip, playhead, masks: Vec::new(), named: false }
    }
}

/// A window that waits for a clip.
struct Listener {
    window: InstanceId,
    clip: StringName,
    /// `None` if it is not sound.
    span: Option<Span>,
}

/// Which clips are recorded.
#[derive(Default)]
struct Wishes {
    listeners: Vec<Listener>,
    clips: Vec<StringName>,
    all: bool,
    /// Steps for which a window that was opened by hand counts as open.
    by_hand: u8,
    /// They have grown since a driven clip was last checked against them.
    grown: bool,
}

impl Wishes {
    fn include(&self, clip: &StringName) -> bool {
        self.all || self.clips.contains(clip) || self.listeners.iter().any(|listener| listener.clip == *clip)
    }
}

enum Reader {
    Player(Kept<AnimationPlayer>, PlayerReader),
    Tree(TreeReader),
    /// A player that the kit advances, and so need not listen to.
    Driven,
}

pub struct Observer {
    pub mixer: NodeRef<AnimationMixer>,
    reader: Reader,
    layers: Vec<Layer>,
    /// How many of the mixer's updates since the last step played anything.
    updates: f32,
    /// Whether the last update did.
    moved: bool,
    /// How often a script has stopped a player or changed its clip.
    interruptions: u32,
    /// The handler of `mixer_applied`.
    on_applied: Callable,
    /// How often a tree's nodes have changed.
    graph: u32,
    /// A model that goes from one fighter to another has two for a moment.
    drivers: u8,
    /// A player's clip, which is slow to ask for.
    assigned: StringName,
    jumped: bool,
    wishes: Wishes,
    /// The mixer's pose is not to be read in this step, and the clip's path stands for it.
    pub on_paper: bool,
    /// What a driven mixer adds to its clip in this step.
    pub blend: Option<Blend>,
}

/// Changes when a script interrupts what a player plays.
#[derive(Clone, Copy, PartialEq)]
pub struct Playback(u32);

impl Observer {
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn layer(&self, clip: &StringName) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.clip == *clip)
    }

    /// The window is woken when the playhead is near its span.
    pub fn listen(&mut self, window: InstanceId, clip: &StringName, span: Option<Span>) {
        self.wishes.listeners.push(Listener { window, clip: clip.clone(), span });
        self.wishes.all |= clip.is_empty();
        self.reconsider();
    }

    pub fn forget(&mut self, window: InstanceId) {
        self.wishes.listeners.retain(|listener| listener.window != window);
    }

    /// How many windows other than `window` listen to a clip.
    pub fn others_on(&self, clip: &StringName, window: InstanceId) -> usize {
        self.wishes.listeners.iter().filter(|listener| listener.clip == *clip && listener.window != window).count()
    }

    pub fn save(&self) -> Vec<(String, Playhead)> {
        self.layers.iter().map(|layer| (layer.clip.to_string(), layer.playhead.clone())).collect()
    }

    pub fn restore(&mut self, playheads: Vec<(String, Playhead)>) {
        self.layers =
            playheads.into_iter().map(|(clip, playhead)| Layer::new(StringName::from(&clip), playhead)).collect();
    }

    /// Until the player changes its clip, or a window asks for another.
    fn ignore_clip(&mut self, ignore: bool) {
        if let Reader::Player(_, reader) = &mut self.reader {
            reader.ignore(ignore);
        }
    }

    /// The clip that is playing may be wanted now.
    fn reconsider(&mut self) {
        self.wishes.grown = true;
        self.ignore_clip(false);
    }

    pub fn record_also(&mut self, clip: &StringName) {
        if !self.wishes.clips.contains(clip) {
            self.wishes.clips.push(clip.clone());
            self.reconsider();
        }
    }

    /// A window is open that follows whatever plays. It says so in each step.
    pub fn record_all(&mut self) {
        if !std::mem::replace(&mut self.wishes.all, true) {
            self.reconsider();
        }
        self.wishes.by_hand = 2;
    }

    pub fn assigned(&self) -> &StringName {
        &self.assigned
    }

    pub fn playback(&self) -> Playback {
        Playback(self.interruptions)
    }

    /// On a mixer that a script advances, this step's movement is a jump.
    pub fn mark_jump(&mut self) {
        self.jumped = self.is_manual() && !self.is_driven();
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.reader, Reader::Tree(_))
    }

    pub fn graph(&self) -> u32 {
        self.graph
    }

    pub fn is_driven(&self) -> bool {
        matches!(self.reader, Reader::Driven)
    }

    /// How many updates since the last step played anything.
    pub fn updates(&self) -> f32 {
        self.updates
    }

    /// The kit takes a player over, or hands it back.
    pub fn set_driven(&mut self, driven: bool) {
        self.drivers = self.drivers.saturating_add_signed(if driven { 1 } else { -1 });
        let driven = self.drivers > 0;
        (self.on_paper, self.blend) = (false, None);
        let player = self.mixer.get().and_then(|mixer| mixer.recast::<AnimationPlayer>());
        let Some(mut player) = player.filter(|_| driven != self.is_driven()) else { return };
        if driven {
            player.disconnect("mixer_applied", &self.on_applied);
            self.reader = Reader::Driven;
        } else {
            player.connect("mixer_applied", &self.on_applied);
            self.layers.iter_mut().for_each(|layer| layer.playhead.hide());
            self.reader = Reader::Player(player.into(), PlayerReader::default());
        }
    }

    /// Whether a window is open, or may be within a few steps of `delta` seconds.
    pub fn is_near_window(&self, delta: f32) -> bool {
        let is_near = |layer: &Layer, listener: &Listener| {
            let segments = layer.playhead.segments();
            listener.clip == layer.clip
                && listener.span.is_none_or(|it| segments.is_empty() || it.is_near(segments, delta))
        };
        self.wishes.by_hand > 0
            || self.layers.iter().any(|layer| self.wishes.listeners.iter().any(|listener| is_near(layer, listener)))
    }

    /// Records a step of a driven player.
    pub fn drive(&mut self, shown: Option<(&StringName, Sample)>, started: bool) {
        let look_again = std::mem::take(&mut self.wishes.grown) || started;
        let shown = shown.filter(|(clip, _)| {
            if look_again { self.wishes.include(clip) } else { self.wishes.all || self.layer(clip).is_some() }
        });
        self.layers.iter_mut().filter(|_| started).for_each(|layer| layer.playhead.restart());
        self.update(|this| _ = shown.map(|(clip, sample)| this.record(clip, sample)));
    }

    fn is_manual(&self) -> bool {
        self.mixer.get().is_some_and(|mixer| mixer.get_callback_mode_process() == CallbackMode::MANUAL)
    }

    fn record(&mut self, clip: &StringName, sample: Sample) -> &mut Layer {
        let index = self.layers.iter().position(|layer| layer.clip == *clip).unwrap_or_else(|| {
            self.layers.push(Layer::new(clip.clone(), Playhead::default()));
            self.layers.len() - 1
        });
        let layer = &mut self.layers[index];
        layer.named = true;
        self.moved |= layer.playhead.record(sample, self.updates);
        layer
    }

    /// Frames one update of the mixer, in which `record` records the clips that it names.
    fn update(&mut self, record: impl FnOnce(&mut Self)) {
        self.moved = false;
        record(self);
        self.updates += f32::from(self.moved);
        for layer in &mut self.layers {
            if !std::mem::take(&mut layer.named) {
                layer.playhead.hide();
            }
        }
    }

    fn on_applied(&mut self) {
        match &mut self.reader {
            Reader::Driven => {}
            Reader::Player(_, reader) if self.layers.is_empty() && reader.is_ignoring() => {}
            Reader::Player(player, reader) => {
                let Some(player) = player.get() else { return };
                // The usual update carries on with the one clip that is recorded.
                if let [layer] = &mut self.layers[..]
                    && let Some(sample) = reader.carry_on(player, &layer.clip)
                {
                    self.moved = layer.playhead.record(sample, self.updates);
                    self.updates += f32::from(self.moved);
                    return;
                }
                let paused = self.layers.iter().any(|layer| layer.playhead.is_playing());
                let Some(sample) = reader.read(player, &self.assigned, paused) else { return };
                let clip = Some(self.assigned.clone()).filter(|clip| self.wishes.include(clip));
                self.ignore_clip(clip.is_none());
                self.update(|this| _ = clip.map(|clip| this.record(&clip, sample)));
            }
            Reader::Tree(reader) => {
                let Some(tree) = self.mixer.in_tree().and_then(|mixer| mixer.recast::<AnimationTree>()) else { return };
                let leaves = reader.read(&tree, &|clip| self.wishes.include(clip));
                self.update(|this| {
                    for leaf in leaves {
                        if this.layer(&leaf.clip).is_none_or(|layer| !layer.named) {
                            let layer = this.record(&leaf.clip, leaf.sample);
                            layer.masks = leaf.masks;
                            if leaf.presence == Presence::Leaving {
                                layer.playhead.stop();
                            }
                        }
                    }
                });
            }
        }
    }

    /// Comes before `mixer_applied`, which by then may name the next clip.
    fn on_finished(&mut self) {
        let Reader::Player(player, reader) = &mut self.reader else { return };
        if let Some((clip, sample)) = player.get().and_then(|player| reader.finish(player)) {
            self.update(|this| this.record(&clip, sample).playhead.stop());
        }
    }

    fn on_clip_changed(&mut self, stopped: bool) {
        if let Reader::Player(_, reader) = &mut self.reader {
            reader.notice_change();
        }
        let player = self.mixer.get().and_then(|mixer| mixer.recast());
        let assigned = player.map(|player| PlayerReader::assigned(&player)).unwrap_or_default();
        let changed = assigned != self.assigned && matches!(self.reader, Reader::Player(..));
        (self.assigned, self.interruptions) = (assigned, self.interruptions.wrapping_add(changed.into()));
        if !stopped {
            return;
        }
        let Reader::Player(_, reader) = &mut self.reader else { return };
        // `stop()` rewinds first, which on a manual mixer passed for playing to the end of a loop.
        let rewound = reader.stop() && self.moved && self.is_manual();
        self.interruptions = self.interruptions.wrapping_add(1);
        for layer in &mut self.layers {
            if rewound {
                layer.playhead.retract(self.updates - 1.0);
            }
            layer.playhead.stop();
        }
    }

    fn on_tree_changed(&mut self) {
        self.graph = self.graph.wrapping_add(1);
        if let Reader::Tree(reader) = &mut self.reader {
            reader.forget();
        }
    }

    pub(super) fn close_step(&mut self, delta: f32, awake: &mut BTreeSet<InstanceId>) {
        let jumped = std::mem::take(&mut self.jumped);
        if self.layers.is_empty() {
            return;
        }
        let assigned = matches!(self.reader, Reader::Player(..)).then_some(&self.assigned);
        let active = LazyCell::new(|| self.mixer.in_tree().is_some_and(|mixer| mixer.is_active()));
        for layer in &mut self.layers {
            if jumped {
                layer.playhead.mark_jump();
            }
            let waiting = || self.wishes.listeners.iter().filter(|listener| listener.clip == layer.clip);
            let is_near = |listener: &Listener, playhead: &Playhead| {
                listener.span.is_none_or(|span| span.is_near(playhead.segments(), delta))
            };
            // Far from any window, a mixer that has just played can be asked in the next step.
            let matters = self.wishes.all
                || self.wishes.clips.contains(&layer.clip)
                || layer.playhead.segments().is_empty()
                || waiting().any(|listener| is_near(listener, &layer.playhead));
            if assigned.is_some_and(|clip| *clip != layer.clip) || matters && !*active {
                layer.playhead.stop();
            }
            layer.playhead.close_step(self.updates.max(1.0));
            awake.extend(
                waiting().filter(|listener| is_near(listener, &layer.playhead)).map(|listener| listener.window),
            );
        }
    }

    pub(super) fn open_step(&mut self) {
        (self.updates, self.moved, self.wishes.by_hand) = (0.0, false, self.wishes.by_hand.saturating_sub(1));
        self.layers.retain(|layer| layer.playhead.is_playing());
        self.layers.iter_mut().for_each(|layer| layer.playhead.open_step());
    }
}

/// What a mixer has announced.
#[derive(Clone, Copy)]
pub(super) enum Notice {
    Applied,
    Finished,
    ClipChanged,
    Stopped,
    TreeChanged,
}

impl Observer {
    pub(super) fn new(mixer: &Gd<AnimationMixer>, on_applied: Callable) -> Self {
        let player = mixer.recast::<AnimationPlayer>();
        Self {
            mixer: mixer.into(),
            assigned: player.as_ref().map(PlayerReader::assigned).unwrap_or_default(),
            reader: player.map_or_else(
                || Reader::Tree(TreeReader::default()),
                |it| Reader::Player(it.into(), PlayerReader::default()),
            ),
            layers: Vec::new(),
            updates: 0.0,
            moved: false,
            interruptions: 0,
            on_applied,
            graph: 0,
            drivers: 0,
            jumped: false,
            wishes: Wishes::default(),
            on_paper: false,
            blend: None,
        }
    }

    pub(super) fn hear(&mut self, notice: Notice) {
        match notice {
            Notice::Applied => self.on_applied(),
            Notice::Finished => self.on_finished(),
            Notice::ClipChanged => self.on_clip_changed(false),
            Notice::Stopped => self.on_clip_changed(true),
            Notice::TreeChanged => self.on_tree_changed(),
        }
    }
}
