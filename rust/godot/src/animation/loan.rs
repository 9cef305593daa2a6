//! Plays attacks on a mixer that stays the user's: it owns their time, and plays everything else.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use super::Cue;
use super::player::PlayerReader;
use super::states::States;
use super::suspension::Suspension;
use crate::support::NodeRef;
use crate::world::World;

/// Seconds that a mixer gets to begin a clip.
const START_TIME: f32 = 0.5;

/// The user's code has played something else.
#[derive(Clone, Copy)]
pub struct Interrupted;

struct Playing {
    cue: Cue,
    /// Where it was last seen, once it has begun.
    position: Option<f64>,
    age: f32,
}

pub struct Loan {
    pub mixer: NodeRef<AnimationMixer>,
    states: Option<States>,
    playing: Option<Playing>,
    /// The clip of an attack that is over, for as long as the mixer plays on with it.
    abandoned: Option<StringName>,
    /// Set while the kit advances the tree.
    paced: Option<Suspension>,
}

impl Loan {
    pub fn new(mixer: &Gd<AnimationMixer>) -> Self {
        Self {
            mixer: mixer.into(),
            states: mixer.clone().try_cast().ok().map(|tree| States::of(&tree)),
            playing: None,
            abandoned: None,
            paced: None,
        }
    }

    pub fn has_abandoned(&self, clip: &StringName) -> bool {
        self.abandoned.as_ref() == Some(clip)
    }

    pub fn clock(&mut self, world: &World, delta: f32) -> Result<f64, Interrupted> {
        let (playing, mixer) = self.playing.as_mut().zip(self.mixer.in_tree()).ok_or(Interrupted)?;
        let observer = world.observers.watch(&mixer);
        let observer = observer.borrow();
        let playhead = observer.layer(&playing.cue.clip).map(|layer| &layer.playhead);
        let length = playing.cue.length;
        playing.age += delta;
        let early = f64::from(playing.age + delta) * playing.cue.rate.max(1.0) * 2.0;
        let played_out =
            playhead.and_then(|playhead| playhead.segments().last()).is_some_and(|last| last.to >= length - 1e-4);
        let position = match (playhead.and_then(|playhead| playhead.position()), playing.position) {
            (_, Some(last)) if last >= length => length,
            // A position from far on belongs to the last time that this clip was played.
            (Some(position), None) if position <= early => position,
            (Some(position), Some(last)) if position >= last => position,
            // It has looped.
            (Some(_), Some(_)) => length,
            (None, Some(_)) if played_out => length,
            (_, None) if playing.age < START_TIME => return Ok(0.0),
            _ => return Err(Interrupted),
        };
        Ok(*playing.position.insert(position))
    }

    /// A tree has no speed, and restarts if its callback mode changes. So for an attack that is not at
    /// its clip's own speed, the tree's updates are switched off and it is advanced by hand.
    fn pace(&mut self, paced: bool) {
        let mixer = self.mixer.get().filter(|mixer| paced && mixer.get_callback_mode_process() != CallbackMode::MANUAL);
        self.paced = mixer.map(|mixer| self.paced.take().unwrap_or_else(|| Suspension::of(&mixer)));
    }

    /// It may run scripts.
    pub fn show(&mut self, world: &World, cue: Option<&Cue>, delta: f32) -> Option<()> {
        let observer = world.observers.watch(&self.mixer.get()?);
        cue.inspect(|cue| observer.borrow_mut().record_also(&cue.clip));
        self.abandoned.take_if(|clip| observer.borrow().layer(clip).is_none_or(|layer| !layer.playhead.is_playing()));
        let last = self.playing.take();
        let was_paced = self.paced.is_some();
        self.pace(self.states.is_some() && cue.is_some_and(|cue| cue.rate != 1.0));
        let player = || self.mixer.get()?.try_cast::<AnimationPlayer>().ok();
        let Some(cue) = cue else {
            let last = last?.cue;
            self.abandoned = Some(last.clip.clone());
            let mut player =
                player().filter(|player| PlayerReader::assigned(player) == last.clip && player.is_playing())?;
            player.stop_ex().keep_state(true).done();
            return Some(());
        };
        let same = last.filter(|last| last.cue.take == cue.take);
        let (restart, retimed) = (same.is_none(), same.as_ref().is_some_and(|same| same.cue.rate != cue.rate));
        self.playing = Some(Playing {
            cue: cue.clone(),
            ..same.unwrap_or(Playing { cue: cue.clone(), position: None, age: 0.0 })
        });
        self.abandoned.take_if(|clip| *clip == cue.clip);
        if let Some(states) = &mut self.states {
            states.refresh(observer.borrow().graph());
            if restart {
                states.enter(&cue.clip);
            }
            if was_paced && self.paced.is_some() {
                self.mixer.in_tree()?.advance(cue.rate * f64::from(delta));
            }
            return Some(());
        }
        if retimed && cue.rate == 0.0 {
            player()?.pause();
        } else if (restart || retimed) && player()?.has_animation(&cue.clip) {
            let repeats = restart && PlayerReader::assigned(&player()?) == cue.clip;
            player()?
                .play_ex()
                .name(&cue.clip)
                .custom_blend(if restart { cue.blend } else { 0.0 })
                .custom_speed(cue.rate as f32)
                .done();
            if repeats {
                player()?.seek(0.0);
            }
        }
        Some(())
    }
}
