//! The built-in sounds. They are compiled in, so that no export filter can leave them out.

use godot::classes::audio_stream_wav::Format;
use godot::classes::{AudioStream, AudioStreamWav};
use godot::prelude::*;
use hound::WavReader;
use melee_core::view::Cue;

pub fn load(cue: Cue) -> Gd<AudioStream> {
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
    if let Ok(reader) = WavReader::new(file) {
        stream.set_format(Format::FORMAT_16_BITS);
        stream.set_mix_rate(reader.spec().sample_rate.cast_signed());
        stream.set_stereo(reader.spec().channels == 2);
        let bytes: Vec<u8> = reader.into_samples::<i16>().flatten().flat_map(i16::to_le_bytes).collect();
        stream.set_data(&PackedByteArray::from(bytes));
    }
    stream.upcast()
}
