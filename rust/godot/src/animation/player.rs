//! Reads the one playhead of an `AnimationPlayer`.

use godot::classes::AnimationPlayer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::prelude::*;
use melee_core::id::Name;
use melee_core::trace::{ClipRange, Looping, Sample, Travel};

use crate::glue::string_name;

/// What a player forgets when its clip finishes.
struct PlayingClip {
    clip: Name,
    range: ClipRange,
    position: f64,
    /// The speed given to `play()`.
    custom_speed: f64,
    /// The last update's clip seconds, and the clock and the delta that gave them, if the next may well repeat it.
    pace: Option<(f64, CallbackMode, f64)>,
}

#[derive(Default)]
pub struct PlayerReader {
    playing: Option<PlayingClip>,
    /// The update that is under way has been read by `finish`.
    finished: bool,
    /// Nobody wants the clip that it plays.
    ignoring: bool,
}

impl PlayerReader {
    pub fn is_ignoring(&self) -> bool {
        self.ignoring
    }

    pub fn ignore(&mut self, ignore: bool) {
        self.ignoring = ignore;
        self.playing.take_if(|_| ignore);
    }

    /// Where the last update left a clip that plays once, forward and at a steady pace.
    pub fn steady_at(&self) -> Option<f64> {
        let playing = self.playing.as_ref().filter(|_| !self.finished)?;
        playing.pace.filter(|pace| pace.0 > 0.0).map(|_| playing.position)
    }

    /// The clip has played on to a position, unread.
    pub fn resume(&mut self, position: f64) {
        self.playing.iter_mut().for_each(|playing| playing.position = position);
    }

    /// A script has played or stopped a clip.
    pub fn notice_change(&mut self) {
        self.ignoring = false;
        self.playing.iter_mut().for_each(|playing| playing.pace = None);
    }

    /// The update that was just applied, if it played on in `clip` just as the last one did. That takes
    /// far fewer questions than [`Self::read`].
    pub fn carry_on(&mut self, player: &AnimationPlayer, clip: &Name) -> Option<Sample> {
        let playing = self.playing.as_mut().filter(|playing| !self.finished && playing.clip == *clip)?;
        let (travel, mode, last_delta) = playing.pace.filter(|_| player.is_playing())?;
        let travel =
            if mode == CallbackMode::IDLE { travel * player.get_process_delta_time() / last_delta } else { travel };
        let position = player.get_current_animation_position();
        ((playing.position + travel - position).abs() < 1e-7).then(|| {
            playing.position = position;
            Sample { position, travel: Travel::Expected(travel), range: playing.range }
        })
    }

    /// The update that was just applied. A player at rest counts only if its clip is `paused`.
    pub fn read(&mut self, player: &Gd<AnimationPlayer>, clip: &Name, paused: bool) -> Option<Sample> {
        if std::mem::take(&mut self.finished) || !player.is_inside_tree() || !(paused || player.is_playing()) {
            return None;
        }
        let animation = super::animation_of(player, &string_name(clip))?;
        let section = Self::section(player);
        let (start, end) = section.unwrap_or((0.0, player.get_current_animation_length()));
        let range = ClipRange { start, end, looping: super::looping(animation.get_loop_mode()) };
        let custom_speed = Some(f64::from(player.get_playing_speed()) / f64::from(player.get_speed_scale()))
            .filter(|speed| speed.is_normal());
        let custom_speed = custom_speed.or(self.playing.as_ref().map(|last| last.custom_speed)).unwrap_or(1.0);
        let position = player.get_current_animation_position();
        let playing =
            self.playing.insert(PlayingClip { clip: clip.clone(), range, position, custom_speed, pace: None });
        let travel = if player.is_playing() { playing.travel(player) } else { Travel::Expected(0.0) };
        // In a loop, a whole lap more would pass for the same step.
        if let (Travel::Expected(travel), None, Looping::Once) = (travel, section, range.looping) {
            let (mode, delta) = (player.get_callback_mode_process(), player.get_process_delta_time());
            playing.pace = (travel != 0.0).then_some((travel, mode, delta));
        }
        Some(Sample { position, travel, range })
    }

    fn section(player: &AnimationPlayer) -> Option<(f64, f64)> {
        player.has_section().then(|| (player.get_section_start_time(), player.get_section_end_time()))
    }

    /// The update that reached the clip's end. A script's handler may have begun another clip
    /// already, so the player is not asked where it is.
    pub fn finish(&mut self, player: &Gd<AnimationPlayer>) -> Option<(Name, Sample)> {
        (self.finished, self.ignoring) = (true, false);
        let mut playing = self.playing.take()?;
        // A section may have been set since the last full reading.
        if let Some((start, end)) = Self::section(player).filter(|_| playing.pace.is_some() && !player.is_playing()) {
            (playing.range.start, playing.range.end) = (start, end);
        }
        let position = if playing.speed(player) < 0.0 { playing.range.start } else { playing.range.end };
        let sample = Sample { position, travel: playing.travel(player), range: playing.range };
        Some((playing.clip, sample))
    }

    /// Returns whether the clip had just been rewound.
    pub fn stop(&mut self) -> bool {
        self.playing.take().is_some_and(|playing| playing.position == playing.range.start)
    }
}

impl PlayingClip {
    fn speed(&self, player: &AnimationPlayer) -> f64 {
        self.custom_speed * f64::from(player.get_speed_scale())
    }

    fn travel(&self, player: &AnimationPlayer) -> Travel {
        let speed = self.speed(player);
        match player.get_callback_mode_process() {
            CallbackMode::PHYSICS => Travel::Expected(player.get_physics_process_delta_time() * speed),
            CallbackMode::IDLE => Travel::Expected(player.get_process_delta_time() * speed),
            _ => Travel::Unknown { backward: speed < 0.0 },
        }
    }
}
