//! Records the playheads of a mixer from its signals.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use melee_core::id::{Id, Name};
use melee_core::sim::Fight;
use melee_core::trace::Playback;

use super::player::PlayerReader;
use super::states::clip_length;
use super::tree::{Mask, TreeReader};
use crate::glue::{Handle, in_tree, look_up, name_of, peek, string_name};

pub type SharedObserver = Rc<RefCell<Observer>>;

enum PlayheadReader {
    Player(Gd<AnimationPlayer>, PlayerReader),
    /// With the filters that each clip passes through.
    Tree(TreeReader, Vec<(Name, Vec<Mask>)>),
    /// A player that the kit advances, and so need not listen to.
    Driven,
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

/// A player's clip is far from its windows, so only its position is looked at.
struct Doze {
    /// From where it was last seen to where it must be recorded again.
    range: Range<f64>,
    /// The fight's count of audiences, which may bring a window nearer.
    audiences: u64,
}

pub struct Observer {
    mixer: Id,
    fight: Fight,
    reader: PlayheadReader,
    /// The handler of `mixer_applied`.
    on_applied: Callable,
    /// How often a tree's nodes have changed.
    graph: u32,
    /// A model that goes from one fighter to another has two for a moment.
    drivers: u8,
    /// A player's clip, which is slow to ask for.
    assigned: Name,
    doze: Option<Doze>,
    /// The names that a tree was found to lack, since it last changed.
    missing: Vec<Name>,
}

impl Observer {
    pub(super) fn new(fight: &Fight, mixer: &Gd<AnimationMixer>, on_applied: Callable) -> Self {
        let player = mixer.recast::<AnimationPlayer>();
        fight.edit(|sim| sim.playbacks.entry(mixer.id()).or_default().setup.is_tree = player.is_none());
        Self {
            mixer: mixer.id(),
            fight: fight.clone(),
            assigned: player.as_ref().map(|it| name_of(&it.get_assigned_animation())).unwrap_or_default(),
            reader: player.map_or_else(
                || PlayheadReader::Tree(TreeReader::default(), Vec::new()),
                |it| PlayheadReader::Player(it, PlayerReader::default()),
            ),
            on_applied,
            graph: 0,
            drivers: 0,
            doze: None,
            missing: Vec::new(),
        }
    }

    pub fn assigned(&self) -> &Name {
        &self.assigned
    }

    pub fn graph(&self) -> u32 {
        self.graph
    }

    /// The filters of a tree that a clip passes through.
    pub fn masks(&self, clip: &Name) -> &[Mask] {
        let PlayheadReader::Tree(_, masks) = &self.reader else { return &[] };
        masks.iter().find(|it| it.0 == *clip).map_or(&[], |it| &it.1)
    }

    /// Looking for a state walks a tree's whole graph, so a miss is remembered.
    pub fn clip_length(&mut self, mixer: &Gd<AnimationMixer>, clip: &Name) -> Option<f64> {
        let (name, was_missing) = (string_name(clip), self.missing.contains(clip));
        let length = (!was_missing || mixer.has_animation(&name)).then(|| clip_length(mixer, &name))?;
        self.missing.extend((length.is_none() && !was_missing && self.missing.len() < 64).then(|| clip.clone()));
        length
    }

    /// As [`melee_core::sim::Models::still_plays`].
    pub fn still_plays(&self, clip: &Name, matters: bool) -> bool {
        let runs = |mixer: &AnimationMixer| mixer.is_inside_tree() && mixer.is_active();
        match &self.reader {
            PlayheadReader::Player(player, _) => {
                self.assigned == *clip && (!matters || player.is_instance_valid() && runs(player))
            }
            _ => !matters || peek(self.mixer, |mixer: &Gd<AnimationMixer>| Some(runs(mixer))) == Some(true),
        }
    }

    pub fn is_manual(&self) -> bool {
        look_up::<AnimationMixer>(self.mixer).is_some_and(|it| it.get_callback_mode_process() == CallbackMode::MANUAL)
    }

    /// The kit takes a player over, or hands it back.
    pub fn set_driven(&mut self, driven: bool) {
        self.drivers = self.drivers.saturating_add_signed(if driven { 1 } else { -1 });
        match (look_up::<AnimationPlayer>(self.mixer), &self.reader) {
            (Some(mut player), PlayheadReader::Player(..)) if self.drivers > 0 => {
                player.disconnect("mixer_applied", &self.on_applied);
                (self.reader, self.doze) = (PlayheadReader::Driven, None);
            }
            (Some(mut player), PlayheadReader::Driven) if self.drivers == 0 => {
                player.connect("mixer_applied", &self.on_applied);
                self.reader = PlayheadReader::Player(player, PlayerReader::default());
            }
            _ => {}
        }
    }

    pub(super) fn hear(&mut self, notice: Notice) {
        match notice {
            // Reading a tree's parameters can make it say this, at a time when the fight is borrowed.
            Notice::TreeChanged => self.on_tree_changed(),
            Notice::Applied if self.doze.is_some() && self.dozes_on(self.fight.read(|sim| sim.local.audiences)) => {}
            _ => self.record(notice),
        }
    }

    /// Most updates are dozed through, each after a whole pose has driven this code from the processor's cache.
    #[inline(never)]
    fn record(&mut self, notice: Notice) {
        self.fight.clone().edit(|sim| {
            let playback = sim.playbacks.entry(self.mixer).or_default();
            if let (Some(Doze { range, .. }), PlayheadReader::Player(_, reader)) = (self.doze.take(), &mut self.reader)
            {
                reader.resume(range.start);
                playback.resume(&self.assigned, range.start);
            } else if matches!(notice, Notice::Applied) && self.falls_asleep(playback, sim.local.audiences) {
                return;
            }
            match notice {
                Notice::Applied => self.on_applied(playback),
                Notice::Finished => self.on_finished(playback),
                _ => self.on_clip_changed(playback, matches!(notice, Notice::Stopped)),
            }
        });
    }

    fn dozes_on(&mut self, audiences: u64) -> bool {
        let (Some(doze), PlayheadReader::Player(player, _)) = (&mut self.doze, &self.reader) else { return false };
        let player = (audiences == doze.audiences && player.is_instance_valid()).then(|| &**player);
        let position = player.filter(|it| it.is_playing()).map(AnimationPlayer::get_current_animation_position);
        position.filter(|it| doze.range.contains(it)).map(|position| doze.range.start = position).is_some()
    }

    fn falls_asleep(&mut self, playback: &mut Playback, audiences: u64) -> bool {
        let PlayheadReader::Player(_, reader) = &mut self.reader else { return false };
        let Some(from) = reader.steady_at().filter(|_| !playback.setup.grown) else { return false };
        self.doze = playback.doze().map(|until| Doze { range: from..until, audiences });
        if self.doze.is_some() && !self.dozes_on(audiences) {
            self.doze = None;
            playback.resume(&self.assigned, from);
        }
        self.doze.is_some()
    }

    fn on_applied(&mut self, playback: &mut Playback) {
        match &mut self.reader {
            PlayheadReader::Driven => {}
            PlayheadReader::Player(player, reader) => {
                if std::mem::take(&mut playback.setup.grown) {
                    reader.ignore(false);
                }
                if playback.layers().is_empty() && reader.is_ignoring() || !player.is_instance_valid() {
                    return;
                }
                // The usual update carries on with the one clip that is recorded.
                let usual = (playback.layers().len() == 1)
                    .then(|| reader.carry_on(player, &playback.layers()[0].clip))
                    .flatten();
                let paused = playback.layers().iter().any(|layer| layer.playhead.is_playing());
                let Some(sample) = usual.or_else(|| reader.read(player, &self.assigned, paused)) else { return };
                let wanted = usual.is_some() || playback.setup.wants(&self.assigned);
                reader.ignore(!wanted);
                playback.update(wanted.then_some((&self.assigned, sample, true)));
            }
            PlayheadReader::Tree(reader, masks) => {
                let Some(tree) = in_tree::<AnimationTree>(self.mixer) else { return };
                let leaves = reader.read(&tree, &|clip| playback.setup.wants(&name_of(clip)));
                playback.update(leaves.iter().map(|leaf| (&leaf.clip, leaf.sample, leaf.plays_on)));
                masks.retain(|it| playback.playhead(&it.0).is_some() && leaves.iter().all(|leaf| leaf.clip != it.0));
                masks.extend(leaves.into_iter().map(|leaf| (leaf.clip, leaf.masks)));
            }
        }
    }

    /// Comes before `mixer_applied`, which by then may name the next clip.
    fn on_finished(&mut self, playback: &mut Playback) {
        if let PlayheadReader::Player(player, reader) = &mut self.reader
            && let Some((clip, sample)) = player.is_instance_valid().then(|| reader.finish(player)).flatten()
        {
            playback.update([(&clip, sample, false)]);
        }
    }

    fn on_clip_changed(&mut self, playback: &mut Playback, stopped: bool) {
        let assigned = look_up::<AnimationPlayer>(self.mixer)
            .map(|player| name_of(&player.get_assigned_animation()))
            .unwrap_or_default();
        let (changed, is_manual) =
            (std::mem::replace(&mut self.assigned, assigned) != self.assigned, stopped && self.is_manual());
        let PlayheadReader::Player(_, reader) = &mut self.reader else { return };
        reader.notice_change();
        playback.setup.interruptions = playback.setup.interruptions.wrapping_add(changed.into());
        if stopped {
            // `stop()` rewinds first, which on a manual mixer passed for playing to the end of a loop.
            playback.stop(reader.stop() && is_manual);
        }
    }

    fn on_tree_changed(&mut self) {
        self.graph = self.graph.wrapping_add(1);
        self.missing.clear();
        if let PlayheadReader::Tree(reader, _) = &mut self.reader {
            reader.forget();
        }
    }
}
