//! Godot lets go of a stopped sound only in its next mix, has no call that forces one, and reports a leak if it
//! exits first. So a game that quits in the middle of one of the kit's sounds waits for the mixer.

use std::cell::RefCell;
use std::time::Duration;

use godot::classes::{AudioServer, AudioStreamPlayer3D};
use godot::prelude::*;
use melee_core::id::Id;

use crate::glue::{Handle, exists};

const POLL: Duration = Duration::from_millis(2);
const MOST_POLLS: u32 = 150;

thread_local! {
    /// The playbacks that the mixer may still hold.
    static SOUNDING: RefCell<Vec<Id>> = RefCell::default();
}

/// The player has just been started.
pub(super) fn note(player: &mut AudioStreamPlayer3D) {
    let playback = player.has_stream_playback().then(|| player.get_stream_playback()).flatten();
    SOUNDING.with_borrow_mut(|sounding| {
        sounding.retain(|playback| exists(*playback));
        sounding.extend(playback.map(|playback| playback.id()));
    });
}

pub fn let_sounds_end() {
    if !SOUNDING.take().into_iter().any(exists) {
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
