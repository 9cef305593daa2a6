//! Records the playheads of a mixer from its signals.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use melee_core::trace::{Playhead, Sample};

use super::Mask;
use super::player::PlayerReader;
use super::tree::{Presence, TreeReader};
use crate::support::{NodeRef, Recast};

pub type SharedObserver = Rc<RefCell<Observer>>;

/// A clip that a mixer plays, or played in this step.
pub struct Layer {
    pub clip: StringName,
    pub playhead: Playhead,
    /// The filters of a tree that it passes through.
    pub masks: Vec<Mask>,
}

enum Reader {
    Player(PlayerReader),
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
    stops: u32,
    /// A player's clip, which is slow to ask for.
    assigned: StringName,
    jumped: bool,
    /// The windows that wait for each clip. No other clip is recorded, unless `records_all`.
    listeners: Vec<(StringName, InstanceId)>,
    records_all: bool,
    /// The mixer's pose is not to be read in this step, and the clip's path stands for it.
    pub on_paper: bool,
}

/// Changes when a script interrupts what a player plays.
#[derive(Clone, PartialEq)]
pub struct Playback(u32, StringName);

impl Observer {
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn layer(&self, clip: &StringName) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.clip == *clip)
    }

    /// With no clip, the window stops listening.
    pub fn listen(&mut self, window: InstanceId, clip: Option<&StringName>) {
        self.listeners.retain(|listener| listener.1 != window);
        self.listeners.extend(clip.map(|clip| (clip.clone(), window)));
        self.records_all |= clip.is_some_and(StringName::is_empty);
        self.ignore_clip(false);
    }

    pub fn save(&self) -> Vec<(String, Playhead)> {
        self.layers.iter().map(|layer| (layer.clip.to_string(), layer.playhead.clone())).collect()
    }

    pub fn restore(&mut self, playheads: Vec<(String, Playhead)>) {
        self.layers = playheads
            .into_iter()
            .map(|(clip, playhead)| Layer { clip: StringName::from(&clip), playhead, masks: Vec::new() })
            .collect();
    }

    /// Until the player changes its clip, or a window asks for another.
    fn ignore_clip(&mut self, ignore: bool) {
        if let Reader::Player(reader) = &mut self.reader {
            reader.ignore(ignore);
        }
    }

    pub fn record_all(&mut self) {
        self.records_all = true;
        self.ignore_clip(false);
    }

    fn is_wanted(&self, clip: &StringName) -> bool {
        self.records_all || self.listeners.iter().any(|listener| listener.0 == *clip)
    }

    pub fn assigned(&self) -> &StringName {
        &self.assigned
    }

    pub fn playback(&self) -> Playback {
        Playback(
            self.stops,
            if matches!(self.reader, Reader::Player(_)) { self.assigned.clone() } else { StringName::default() },
        )
    }

    /// On a mixer that a script advances, this step's movement is a jump.
    pub fn mark_jump(&mut self) {
        self.jumped = self.is_manual() && !matches!(self.reader, Reader::Driven);
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.reader, Reader::Tree(_))
    }

    pub fn set_driven(&mut self) {
        self.reader = Reader::Driven;
    }

    /// Records a step of a driven player.
    pub fn drive(&mut self, shown: Option<(&StringName, Sample)>, started: bool) {
        let shown =
            shown.filter(
                |(clip, _)| if started { self.is_wanted(clip) } else { self.records_all || self.layer(clip).is_some() },
            );
        self.layers.iter_mut().filter(|_| started).for_each(|layer| layer.playhead.restart());
        self.update(|this| shown.map(|(clip, sample)| this.record(clip, sample).clip.clone()).into_iter().collect());
    }

    fn is_manual(&self) -> bool {
        self.mixer.get().is_some_and(|mixer| mixer.get_callback_mode_process() == CallbackMode::MANUAL)
    }

    /// The mixer, if it is a player that its user runs.
    fn player(&self) -> Option<Gd<AnimationPlayer>> {
        matches!(self.reader, Reader::Player(_)).then(|| self.mixer.get()?.recast())?
    }

    fn record(&mut self, clip: &StringName, sample: Sample) -> &mut Layer {
        let index = self.layers.iter().position(|layer| layer.clip == *clip).unwrap_or_else(|| {
            self.layers.push(Layer { clip: clip.clone(), playhead: Playhead::default(), masks: Vec::new() });
            self.layers.len() - 1
        });
        let layer = &mut self.layers[index];
        self.moved |= layer.playhead.record(sample, self.updates);
        layer
    }

    /// Frames one update of the mixer, in which `record` records the clips that it names.
    fn update(&mut self, record: impl FnOnce(&mut Self) -> Vec<StringName>) {
        self.moved = false;
        let shown = record(self);
        self.updates += f32::from(self.moved);
        self.layers.iter_mut().filter(|layer| !shown.contains(&layer.clip)).for_each(|layer| layer.playhead.hide());
    }

    fn on_applied(&mut self, _: &[&Variant]) {
        let unwanted = match &self.reader {
            Reader::Driven => return,
            Reader::Player(reader) => self.layers.is_empty() && reader.is_ignoring(),
            Reader::Tree(_) => false,
        };
        if unwanted {
            return;
        }
        let Some(mixer) = self.mixer.in_tree() else { return };
        match &mut self.reader {
            Reader::Driven => {}
            Reader::Player(reader) => {
                let Some(player) = mixer.recast::<AnimationPlayer>() else { return };
                let paused = self.layers.iter().any(|layer| layer.playhead.is_playing());
                if let Some((clip, sample)) = reader.read(&player, self.assigned.clone(), paused) {
                    if !self.is_wanted(&clip) {
                        self.ignore_clip(true);
                        return self.update(|_| Vec::new());
                    }
                    self.update(|this| vec![this.record(&clip, sample).clip.clone()]);
                }
            }
            Reader::Tree(reader) => {
                let leaves = reader.read(&mixer.cast::<AnimationTree>());
                self.update(|this| {
                    let mut shown = Vec::new();
                    for leaf in leaves {
                        if !shown.contains(&leaf.clip) {
                            let layer = this.record(&leaf.clip, leaf.sample);
                            layer.masks = leaf.masks;
                            if leaf.presence == Presence::Leaving {
                                layer.playhead.stop();
                            }
                            shown.push(leaf.clip);
                        }
                    }
                    shown
                });
            }
        }
    }

    /// Comes before `mixer_applied`, which by then may name the next clip.
    fn on_finished(&mut self, _: &[&Variant]) {
        let (Some(player), Reader::Player(reader)) = (self.player(), &mut self.reader) else { return };
        if let Some((clip, sample)) = reader.finish(&player) {
            self.update(|this| {
                this.record(&clip, sample).playhead.stop();
                vec![clip]
            });
        }
    }

    fn on_clip_changed(&mut self, arguments: &[&Variant]) {
        self.ignore_clip(false);
        self.assigned = self
            .mixer
            .get()
            .and_then(|mixer| mixer.recast())
            .map(|player| PlayerReader::assigned(&player))
            .unwrap_or_default();
        if !arguments.first().is_some_and(|clip| clip.stringify().is_empty()) {
            return;
        }
        let Reader::Player(reader) = &mut self.reader else { return };
        // `stop()` rewinds first, which on a manual mixer passed for playing to the end of a loop.
        let rewound = reader.stop() && self.moved && self.is_manual();
        self.stops += 1;
        for layer in &mut self.layers {
            if rewound {
                layer.playhead.retract(self.updates - 1.0);
            }
            layer.playhead.stop();
        }
    }

    fn on_tree_changed(&mut self, _: &[&Variant]) {
        if let Reader::Tree(reader) = &mut self.reader {
            reader.forget();
        }
    }

    fn close_step(&mut self) {
        let jumped = std::mem::take(&mut self.jumped);
        if self.layers.is_empty() {
            return;
        }
        let active = self.mixer.in_tree().is_some_and(|mixer| mixer.is_active());
        let assigned = matches!(self.reader, Reader::Player(_)).then_some(&self.assigned);
        for layer in &mut self.layers {
            if jumped {
                layer.playhead.mark_jump();
            }
            if !active || assigned.is_some_and(|clip| *clip != layer.clip) {
                layer.playhead.stop();
            }
            layer.playhead.close_step(self.updates.max(1.0));
        }
    }

    fn open_step(&mut self) {
        (self.updates, self.moved) = (0.0, false);
        self.layers.retain(|layer| layer.playhead.is_playing());
        self.layers.iter_mut().for_each(|layer| layer.playhead.open_step());
    }
}

/// One observer for each mixer that a window has asked about.
#[derive(Default)]
pub struct Observers(RefCell<HashMap<InstanceId, SharedObserver>>);

type Handler = fn(&mut Observer, &[&Variant]);

impl Observers {
    pub fn watch(&self, mixer: &Gd<AnimationMixer>) -> SharedObserver {
        self.0.borrow_mut().entry(mixer.instance_id()).or_insert_with(|| connect(mixer.clone())).clone()
    }

    /// Wakes the windows whose clips have played.
    pub fn close_step(&self, awake: &mut BTreeSet<InstanceId>) {
        for observer in self.0.borrow().values() {
            let observer = &mut *observer.borrow_mut();
            observer.close_step();
            for layer in &observer.layers {
                awake.extend(
                    observer.listeners.iter().filter(|listener| listener.0 == layer.clip).map(|listener| listener.1),
                );
            }
        }
    }

    /// With `prune`, also forgets the mixers that have been freed.
    pub fn open_step(&self, prune: bool) {
        self.0.borrow_mut().retain(|id, observer| {
            observer.borrow_mut().open_step();
            !prune || id.lookup_validity()
        });
    }
}

fn connect(mut mixer: Gd<AnimationMixer>) -> SharedObserver {
    let (reader, signals): (_, &[(&str, Handler)]) = if mixer.recast::<AnimationPlayer>().is_some() {
        let signals: &[(&str, Handler)] = &[
            ("mixer_applied", Observer::on_applied),
            ("animation_finished", Observer::on_finished),
            ("animation_changed", Observer::on_finished),
            ("current_animation_changed", Observer::on_clip_changed),
        ];
        (Reader::Player(PlayerReader::default()), signals)
    } else {
        (
            Reader::Tree(TreeReader::default()),
            &[("mixer_applied", Observer::on_applied), ("property_list_changed", Observer::on_tree_changed)],
        )
    };
    let observer = Observer {
        mixer: (&mixer).into(),
        reader,
        layers: Vec::new(),
        updates: 0.0,
        moved: false,
        stops: 0,
        assigned: mixer.recast().map(|player| PlayerReader::assigned(&player)).unwrap_or_default(),
        jumped: false,
        listeners: Vec::new(),
        records_all: false,
        on_paper: false,
    };
    let observer = Rc::new(RefCell::new(observer));
    for &(signal, handler) in signals {
        let observer = Rc::downgrade(&observer);
        let callable = Callable::from_fn(signal, move |arguments| {
            // Reading a tree's parameters can make it announce them, while its observer is busy.
            if let Some(observer) = observer.upgrade()
                && let Ok(mut observer) = observer.try_borrow_mut()
            {
                handler(&mut observer, arguments);
            }
        });
        mixer.connect(signal, &callable);
    }
    observer
}
