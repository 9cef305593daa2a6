//! Plays attacks on a mixer that stays the user's: it owns their time, and plays everything else.

use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;
use melee_core::action::ClipCue;

use super::observer::SharedObserver;
use super::observers::watch;
use super::states::States;
use super::suspension::Suspension;
use crate::glue::{Handle, NodeRef, string_name};
use crate::world::World;

pub struct BorrowedMixer {
    pub mixer: NodeRef<AnimationMixer>,
    observer: SharedObserver,
    states: Option<States>,
    playing: Option<ClipCue>,
    /// Set while the kit advances the tree.
    paced: Option<Suspension>,
}

impl BorrowedMixer {
    pub fn new(world: &World, mixer: &Gd<AnimationMixer>) -> Self {
        let states = mixer.recast().map(|tree| States::of(&tree));
        Self { mixer: mixer.into(), observer: watch(world, mixer), states, playing: None, paced: None }
    }

    /// A tree has no speed, and restarts if its callback mode changes. So for an attack that is not at
    /// its clip's own speed, the tree's updates are switched off and it is advanced by hand.
    fn pace(&mut self, paced: bool) {
        let mixer = self.mixer.get().filter(|mixer| paced && mixer.get_callback_mode_process() != CallbackMode::MANUAL);
        self.paced = mixer.map(|mixer| self.paced.take().unwrap_or_else(|| Suspension::of(&mixer)));
    }

    /// It may run scripts.
    pub fn show(&mut self, cue: Option<&ClipCue>, delta: f32) -> Option<()> {
        let (last, was_paced) = (std::mem::replace(&mut self.playing, cue.cloned()), self.paced.is_some());
        self.pace(self.states.is_some() && cue.is_some_and(|cue| cue.rate != 1.0));
        let player = || self.mixer.get()?.recast::<AnimationPlayer>();
        let Some(cue) = cue else {
            let clip = string_name(&last?.clip);
            let mut player =
                player().filter(|player| player.get_assigned_animation() == clip && player.is_playing())?;
            player.stop_ex().keep_state(true).done();
            return Some(());
        };
        let (same, clip) = (last.filter(|last| last.take == cue.take), string_name(&cue.clip));
        let (restart, retimed) = (same.is_none(), same.is_some_and(|same| same.rate != cue.rate));
        if let Some(states) = &mut self.states {
            states.refresh(self.observer.borrow().graph());
            if restart {
                states.enter(&clip);
            }
            if was_paced && self.paced.is_some() {
                self.mixer.in_tree()?.advance(cue.rate * f64::from(delta));
            }
        } else if retimed && cue.rate == 0.0 {
            player()?.pause();
        } else if (restart || retimed) && player()?.has_animation(&clip) {
            let (repeats, blend) =
                (restart && player()?.get_assigned_animation() == clip, if restart { cue.blend } else { 0.0 });
            player()?.play_ex().name(&clip).custom_blend(blend).custom_speed(cue.rate as f32).done();
            if repeats {
                player()?.seek(0.0);
            }
        }
        Some(())
    }
}
