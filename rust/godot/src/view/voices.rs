//! Plays every sound of the kit on a pool of players.

use std::collections::VecDeque;

use glam::Vec3;
use godot::classes::{AudioStream, AudioStreamPlayer3D, Viewport};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::view::Cue;

use super::dispatch::Show;
use crate::glue::{Handle, NodeRef, ToEngine, amount};

/// The oldest sound gives way beyond this many.
const MAX_VOICES: usize = 16;
/// Copies of one sound that may start in a frame. More would only be louder.
const MAX_COPIES: usize = 2;
/// Seconds for which a stream of unknown length plays.
const UNKNOWN_LENGTH: f32 = 5.0;
/// Seconds that a sound is given beyond its length, since the mixer starts it a little later.
const GRACE: f32 = 0.15;

pub struct Sound {
    pub stream: Gd<AudioStream>,
    pub viewport: NodeRef<Viewport>,
    pub bus: StringName,
    pub position: Vec3,
    pub volume_db: f32,
    pub pitch: f32,
}

struct Voice {
    player: NodeRef<AudioStreamPlayer3D>,
    /// Real seconds until it is stopped, which is what ends a looping stream. None while it is free.
    left: Option<f32>,
}

#[derive(Default)]
pub struct Voices {
    /// The one that started longest ago is first.
    voices: VecDeque<Voice>,
    built_in: [Option<Gd<AudioStream>>; Cue::ALL.len()],
    /// The sounds of this frame.
    started: Vec<Id>,
    /// Steps round 0 to 1 by the golden ratio, which leaves the game's own random numbers alone.
    variation: f32,
}

impl Voices {
    pub fn sound_of(&mut self, show: &Show) -> Option<Sound> {
        let effect = Some(show.effect.bind()).filter(|effect| effect.sound_enabled && !show.silent)?;
        self.variation = (self.variation + 0.618_034).fract();
        let stray = amount(effect.pitch_variation).min(0.9) * (self.variation * 2.0 - 1.0);
        let built_in =
            || self.built_in[show.cue as usize].get_or_insert_with(|| super::samples::load(show.cue)).clone();
        Some(Sound {
            stream: effect.sound.clone().unwrap_or_else(built_in),
            viewport: show.viewport,
            bus: show.bus.clone(),
            position: show.position,
            volume_db: if effect.volume_db.is_nan() { 0.0 } else { effect.volume_db.clamp(-80.0, 24.0) },
            pitch: (amount(effect.pitch_scale) * (1.0 + stray)).clamp(0.05, 16.0),
        })
    }

    pub fn play(&mut self, root: NodeRef<Node>, sound: &Sound) {
        let stream = sound.stream.id();
        if self.started.iter().filter(|started| **started == stream).count() >= MAX_COPIES {
            return;
        }
        self.started.push(stream);
        let Some(mut player) = self.take(root) else { return };
        player.set_stream(&sound.stream);
        player.set_bus(&sound.bus);
        player.set_volume_db(sound.volume_db);
        player.set_max_db(sound.volume_db);
        player.set_pitch_scale(sound.pitch);
        player.set_position(sound.position.engine());
        player.play();
        let length = Some(amount(sound.stream.get_length() as f32)).filter(|length| *length > 0.0);
        let left = length.unwrap_or(UNKNOWN_LENGTH) / sound.pitch + GRACE;
        self.voices.push_back(Voice { player: (&player).into(), left: Some(left) });
    }

    /// `delta` is in real seconds.
    pub fn advance(&mut self, delta: f32) {
        for voice in &mut self.voices {
            voice.left = voice.left.map(|left| left - delta);
            if let Some(mut player) = voice.left.take_if(|left| *left <= 0.0).and_then(|_| voice.player.get()) {
                player.set_stream(Gd::null_arg());
            }
        }
    }

    pub fn end_frame(&mut self) {
        self.started.clear();
    }

    fn take(&mut self, root: NodeRef<Node>) -> Option<Gd<AudioStreamPlayer3D>> {
        self.voices.retain(|voice| voice.player.in_tree().is_some());
        let free = self.voices.iter().position(|voice| voice.left.is_none());
        let reused = free.or((self.voices.len() >= MAX_VOICES).then_some(0));
        if let Some(voice) = reused.and_then(|index| self.voices.remove(index)) {
            return voice.player.in_tree();
        }
        let mut root = root.get()?;
        let mut player = AudioStreamPlayer3D::new_alloc();
        player.set_name("Voice");
        // The engine's filter would dull the ring of steel at an ordinary camera's distance.
        player.set_attenuation_filter_cutoff_hz(20500.0);
        // From Godot 4.7 it is 0, and no area would give the sound its bus.
        player.set_area_mask(1);
        let made = NodeRef::from(&player);
        root.add_child(&player);
        made.in_tree()
    }
}
