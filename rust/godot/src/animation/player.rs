//! Reads the one playhead of an `AnimationPlayer`.

use std::cell::OnceCell;

use godot::classes::AnimationPlayer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as CallbackMode;
use godot::prelude::*;
use melee_core::trace::{ClipRange, Sample, Travel};

/// What a player forgets when its clip finishes.
struct Playing {
    clip: StringName,
    range: ClipRange,
    position: f64,
    /// The speed given to `play()`.
    custom_speed: f64,
}

#[derive(Default)]
pub struct PlayerReader {
    playing: Option<Playing>,
    /// The update that is under way has been read by `finish`.
    finished: bool,
    /// Nobody wants the clip that it plays.
    ignoring: bool,
    /// The name of the method that says whether a section plays, if the engine has it.
    has_section: OnceCell<Option<StringName>>,
}

impl PlayerReader {
    /// Called by name, since this method's type changed between Godot versions.
    pub fn assigned(player: &Gd<AnimationPlayer>) -> StringName {
        player.get("assigned_animation").try_to_relaxed().unwrap_or_default()
    }

    pub fn is_ignoring(&self) -> bool {
        self.ignoring
    }

    pub fn ignore(&mut self, ignore: bool) {
        self.ignoring = ignore;
        self.playing.take_if(|_| ignore);
    }

    /// The update that was just applied. A player at rest counts only if its clip is `paused`.
    pub fn read(
        &mut self,
        player: &Gd<AnimationPlayer>,
        clip: StringName,
        paused: bool,
    ) -> Option<(StringName, Sample)> {
        if std::mem::take(&mut self.finished) || !(paused || player.is_playing()) {
            return None;
        }

        let animation = player.has_animation(&clip).then(|| player.get_animation(&clip))??;
        let has_section =
            self.has_section.get_or_init(|| Some("has_section".into()).filter(|name| player.has_method(name)));
        let (start, end) = has_section
            .as_ref()
            .and_then(|name| section(player, name))
            .unwrap_or((0.0, player.get_current_animation_length()));
        let range = ClipRange { start, end, looping: super::looping(animation.get_loop_mode()) };
        let custom_speed = Some(f64::from(player.get_playing_speed()) / f64::from(player.get_speed_scale()))
            .filter(|speed| speed.is_normal());
        let custom_speed = custom_speed.or(self.playing.as_ref().map(|last| last.custom_speed)).unwrap_or(1.0);
        let playing = self.playing.insert(Playing {
            clip,
            range,
            position: player.get_current_animation_position(),
            custom_speed,
        });
        let travel = if player.is_playing() { playing.travel(player) } else { Travel::Expected(0.0) };
        Some((playing.clip.clone(), Sample { position: playing.position, travel, range }))
    }

    /// The update that reached the clip's end. A script's handler may have begun another clip
    /// already, so the player is not asked where it is.
    pub fn finish(&mut self, player: &Gd<AnimationPlayer>) -> Option<(StringName, Sample)> {
        (self.finished, self.ignoring) = (true, false);
        let playing = self.playing.take()?;
        let position = if playing.speed(player) < 0.0 { playing.range.start } else { playing.range.end };
        let sample = Sample { position, travel: playing.travel(player), range: playing.range };
        Some((playing.clip, sample))
    }

    /// Returns whether the clip had just been rewound.
    pub fn stop(&mut self) -> bool {
        self.playing.take().is_some_and(|playing| playing.position == playing.range.start)
    }
}

impl Playing {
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

/// Sections came with Godot 4.4.
fn section(player: &Gd<AnimationPlayer>, has_section: &StringName) -> Option<(f64, f64)> {
    let mut player = player.clone();
    if !player.call(has_section, &[]).booleanize() {
        return None;
    }
    let mut time = |method: &str| player.call(method, &[]).try_to::<f64>().ok();
    time("get_section_start_time").zip(time("get_section_end_time"))
}
