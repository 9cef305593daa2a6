//! Plays the effects' sounds on a pool of players.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioServer, AudioStream, AudioStreamPlayer3D, AudioStreamWav};
use godot::prelude::*;
use melee_core::feel::Cue;

use super::dispatch::Show;
use crate::support::{NodeRef, ToEngine, amount};

/// The oldest sound gives way beyond this many.
const MAX_VOICES: usize = 16;
/// Copies of one sound that may start in a frame. More would only be louder.
const MAX_COPIES: usize = 2;
/// The layout of the files that `tools/art` writes.
const HEADER_BYTES: usize = 44;
const MIX_RATE: i32 = 32000;

thread_local! {
    static HAS_PLAYED: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
pub struct Voices {
    /// The one that started longest ago is first.
    players: VecDeque<NodeRef<AudioStreamPlayer3D>>,
    built_in: [Option<Gd<AudioStream>>; Cue::ALL.len()],
    /// The sounds of this frame.
    started: Vec<InstanceId>,
    /// Steps round 0 to 1 by the golden ratio, which leaves the game's own random numbers alone.
    variation: f32,
}

impl Voices {
    pub fn play(&mut self, root: NodeRef<Node>, show: &Show) -> Option<()> {
        let (sound, volume, pitch) = {
            let effect = Some(show.effect.bind()).filter(|effect| effect.sound_enabled && !show.silent)?;
            self.variation = (self.variation + 0.618_034).fract();
            let stray = amount(effect.pitch_variation).min(0.9) * (self.variation * 2.0 - 1.0);
            let volume = if effect.volume_db.is_nan() { 0.0 } else { effect.volume_db.clamp(-80.0, 24.0) };
            (effect.sound.clone(), volume, (amount(effect.pitch_scale) * (1.0 + stray)).clamp(0.05, 16.0))
        };
        let sound =
            sound.unwrap_or_else(|| self.built_in[show.cue as usize].get_or_insert_with(|| load(show.cue)).clone());
        if self.started.iter().filter(|started| **started == sound.instance_id()).count() >= MAX_COPIES {
            return None;
        }
        self.started.push(sound.instance_id());
        let mut player = self.take(root)?;
        player.set_stream(&sound);
        player.set_bus(&show.bus);
        player.set_volume_db(volume);
        player.set_max_db(volume);
        player.set_pitch_scale(pitch);
        player.set_position(show.position.engine());
        player.play();
        note_sound();
        Some(())
    }

    pub fn end_frame(&mut self) {
        self.started.clear();
    }

    fn take(&mut self, root: NodeRef<Node>) -> Option<Gd<AudioStreamPlayer3D>> {
        self.players.retain(|player| player.in_tree().is_some());
        let idle = self.players.iter().position(|player| player.get().is_some_and(|player| !player.is_playing()));
        let reused = idle.or((self.players.len() >= MAX_VOICES).then_some(0));
        let player = reused.and_then(|index| self.players.remove(index)).or_else(|| {
            let mut root = root.get()?;
            let mut player = AudioStreamPlayer3D::new_alloc();
            player.set_name("Voice");
            // The engine's filter would dull the ring of steel at an ordinary camera's distance.
            player.set_attenuation_filter_cutoff_hz(20500.0);
            let made = NodeRef::from(&player);
            root.add_child(&player);
            Some(made)
        })?;
        self.players.push_back(player);
        player.in_tree()
    }
}

/// The sounds are compiled in, so that no export filter can leave them out.
fn load(cue: Cue) -> Gd<AudioStream> {
    macro_rules! sound {
        ($name:literal) => {
            include_bytes!(concat!("../../../../addons/melee_kit/sounds/", $name, ".wav")).as_slice()
        };
    }
    let file = match cue {
        Cue::Swing => sound!("swing"),
        Cue::Hit => sound!("hit"),
        Cue::Block => sound!("block"),
        Cue::Parry => sound!("parry"),
        Cue::Break => sound!("break"),
        Cue::Wall => sound!("wall"),
    };
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_mix_rate(MIX_RATE);
    stream.set_data(&PackedByteArray::from(&file[HEADER_BYTES..]));
    stream.upcast()
}

/// The kit has started a sound.
pub fn note_sound() {
    HAS_PLAYED.set(true);
}

/// Godot releases a stopped sound in its next mix, and reports a leak if it exits before that.
pub fn let_sounds_end() {
    const POLL: Duration = Duration::from_millis(2);
    const MOST_POLLS: u32 = 150;
    if !HAS_PLAYED.take() {
        return;
    }
    let mut server = AudioServer::singleton();
    let mut since_mix = server.get_time_since_last_mix();
    // A small driver buffer may be served several times from one mix.
    let mut mixes = 0;
    for _ in 0..MOST_POLLS {
        std::thread::sleep(POLL);
        let now = server.get_time_since_last_mix();
        mixes += u32::from(now < std::mem::replace(&mut since_mix, now));
        if mixes == 2 {
            break;
        }
    }
    // Waits for a mix that is under way.
    server.lock();
    server.unlock();
}
