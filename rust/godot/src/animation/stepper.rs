//! Takes an `AnimationPlayer` to any time of a clip, so that each of its keys fires once. A plain seek fires the
//! nearest key and skips the rest.

use godot::classes::AnimationPlayer;
use godot::classes::animation::LoopMode;
use melee_core::action::ClipCue;

use crate::glue::{NodeRef, string_name};

/// A player that reaches a clip's very end stops, and has to rebuild its caches.
const SHORT_OF_END: f64 = 2e-4;

/// One take of a clip on a player. Any update may run scripts, which may free the player.
pub struct Stepper {
    player: NodeRef<AnimationPlayer>,
    pub take: u32,
    /// The time that it shows, and the latest that it has shown.
    pub shown: f64,
    heard: f64,
    /// The last position that it goes to.
    end: f64,
    /// The clip goes round by itself.
    wraps: bool,
}

impl Stepper {
    /// Starts a clip, whose keys lie at `events`, with a fade of `blend` clip seconds.
    pub fn start(player: NodeRef<AnimationPlayer>, cue: &ClipCue, blend: f64, events: &[f64]) -> Option<Self> {
        let mode = super::animation_of(player.in_tree()?.upcast_ref(), &string_name(&cue.clip))?.get_loop_mode();
        let short = (cue.length - SHORT_OF_END).max(0.0);
        let end = if mode == LoopMode::NONE && events.iter().any(|time| *time >= short) { cue.length } else { short };
        let wraps = cue.looping && mode == LoopMode::LINEAR;
        player.in_tree()?.play_ex().name(&string_name(&cue.clip)).custom_blend(blend).done();
        // A clip that weighs nothing fires no keys, and the weights lag one update behind.
        if blend > 0.0 && !events.is_empty() {
            player.in_tree()?.advance(blend * 5e-5);
        }
        Some(Self { player, take: cue.take, shown: 0.0, heard: 0.0, end, wraps })
    }

    /// Goes to the clip's start, unless it is there.
    pub fn rewind(&self) -> Option<()> {
        let mut player = self.player.in_tree()?;
        if player.is_playing() && player.get_current_animation_position() != 0.0 {
            player.seek_ex(0.0).update(true).done();
        }
        Some(())
    }

    /// Whether it has played to the very end, and so stopped.
    pub fn has_ended(&self, cue: &ClipCue) -> bool {
        !cue.looping && self.end == cue.length && self.shown >= self.end
    }

    /// Shows a time without firing anything, and goes on from there.
    pub fn jump(&mut self, cue: &ClipCue, time: f64) -> Option<()> {
        (self.shown, self.heard) = (time, time);
        self.seek(self.position(cue, time).min(cue.length - SHORT_OF_END))
    }

    pub fn advance(&mut self, cue: &ClipCue, time: f64) -> Option<()> {
        let (from, to) = (self.position(cue, self.heard), self.position(cue, time));
        let shown = std::mem::replace(&mut self.shown, time);
        let wrapped = cue.looping && (time / cue.length).floor() > (self.heard / cue.length).floor();
        if time <= self.heard || !wrapped && to == from && shown >= self.heard {
            return (to != self.position(cue, shown)).then(|| self.seek(to))?;
        }
        self.heard = time;
        let mut player = self.player.in_tree().filter(|player| player.is_playing())?;
        let mut now = player.get_current_animation_position();
        let astray = (now - from).abs();
        if astray > 1e-3 && !(self.wraps && astray > cue.length - 1e-3) {
            self.seek(from)?;
            (now, player) = (from, self.player.in_tree()?);
        }
        player.set_speed_scale(1.0);
        if self.wraps {
            player.advance((to - now).rem_euclid(cue.length.max(1e-6)));
        } else if wrapped {
            player.advance((self.end - now).max(0.0));
            if !self.player.in_tree()?.is_playing() {
                self.player.in_tree()?.play_ex().name(&string_name(&cue.clip)).custom_blend(0.0).done();
            }
            self.rewind()?;
            self.player.in_tree()?.advance(to);
        } else {
            player.advance((to - now).max(0.0));
        }
        Some(())
    }

    /// The weights of a fade lag one update behind, until one that takes no time.
    pub fn settle(&self) -> Option<()> {
        self.player.in_tree().filter(|player| player.is_playing())?.advance(0.0);
        Some(())
    }

    fn position(&self, cue: &ClipCue, time: f64) -> f64 {
        if self.wraps { cue.position(time) } else { cue.position(time).min(self.end) }
    }

    fn seek(&self, position: f64) -> Option<()> {
        self.player.in_tree()?.seek_ex(position.max(0.0)).update(true).update_only(true).done();
        Some(())
    }
}
