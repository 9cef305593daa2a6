//! How much of a pose a fighter needs in a step. The camera decides only what is for show.

use glam::Vec3;

use super::{Fighter, Host, Simulation};
use crate::action::{ClipCue, Phase, Takes};
use crate::id::Id;

/// Steps between the poses of a fighter that is near a player, but on no screen.
const UNSEEN_STEPS: u64 = 8;
/// Metres from a fighter at which its shadow or its weapon may still show.
const SHADOW: f32 = 1.5;

/// What a clip does besides posing.
#[derive(Clone, Default)]
pub struct ClipKeys {
    /// The times of the keys that call a method, play a sound or a clip, or set a property.
    pub events: Vec<f64>,
    /// It changes such a property between its keys too.
    pub drives_properties: bool,
}

/// What stands between a clip and the place of a fighter's weapons.
#[derive(Clone, Copy, Default)]
pub struct Obscurity {
    /// A skeleton modifier.
    pub modified: bool,
    /// A weapon follows the model in a way that only posing it shows.
    pub indirect: bool,
}

/// What a step needs of the pose.
#[derive(Clone, Copy, Default)]
pub struct Posing {
    /// The mixer is advanced.
    pub shown: bool,
    /// Whatever hangs on the bones is moved at once.
    pub flushed: bool,
    /// The trace reads the pose, instead of working it out.
    traced: bool,
}

/// One step of one fighter's mixer.
pub struct Showing {
    pub fighter: Id,
    /// With none, there is no clip to show.
    pub takes: Takes,
    pub posing: Posing,
    /// A hit window is open or near.
    pub near_window: bool,
    pub uses_root_motion: bool,
}

impl Simulation {
    /// Notes a body's step for the trace. `None` if its mixer can be left alone.
    pub(super) fn plan_pose(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) -> Option<Showing> {
        let (Fighter { body, display, setup, actor, .. }, local) = (&mut self.fighters[index], &self.local);
        let (body, model) = (body.as_ref()?, &mut setup.model);
        let playback = self.playbacks.entry(model.mixer?).or_default();
        let uses_root_motion = body.setup.tuning.uses_root_motion;
        let showing =
            |takes, posing, near_window| Showing { fighter: id, takes, posing, near_window, uses_root_motion };
        let Some(cue) = &display.cue else {
            // A mixer is left to the game until the body has a clip to show on it.
            if playback.is_driven() {
                playback.drive(None, false);
            }
            display.takes = Takes::default();
            return model.taken_over.then(|| showing(Takes::default(), Posing::default(), false));
        };
        (playback.setup.driver, playback.setup.is_tree) = (Some(id), model.is_tree);
        let last = display.takes.last().map(|last| last.take);
        let previewed = model.previewed.take().filter(|it| Some(it.0) == last && !local.is_repeatable());
        display.takes.note(cue, previewed.map(|it| it.1), !model.is_tree);
        let started = last != Some(cue.take);
        if !model.is_tree {
            playback.drive(Some((&cue.clip, cue.sample())), started);
        }
        let (near, level) = (!model.is_tree && playback.is_near_window(delta), body.detail.level());
        let hit_by_pose = model.posed_layers & local.target_layers != 0;
        let is_live = level == 0 && !local.is_repeatable();
        // A script may open a window of its own at any time, and follow a performance.
        let is_needed = near
            || hit_by_pose
            || model.is_tree
            || model.has_modifiers
            || playback.setup.wants("")
            || actor.action().phase() == Phase::Scripted;
        model.unseen = is_live && !is_needed && host.is_seen(body.bounds().grown(Vec3::splat(SHADOW))) == Some(false);
        let beat = self.steps.wrapping_add(index as u64);
        let mut has_keys = || {
            let keys = of_take(&mut model.keys, cue, || host.clip_keys(id, &cue.clip));
            keys.drives_properties && (near || is_live) || keys.events.iter().any(|time| cue.has_played(*time))
        };
        let posing = if model.unseen {
            Posing { shown: beat.is_multiple_of(UNSEEN_STEPS) || has_keys(), ..Posing::default() }
        } else if is_live || hit_by_pose || model.is_tree {
            // On a fast screen, hurtboxes are where they were last drawn, which spares modifiers a second run.
            let drawn = local.smoothing && level == 0 && model.has_modifiers && !local.is_repeatable();
            Posing { shown: true, flushed: near || hit_by_pose && !drawn, traced: true }
        } else {
            let strikes = near || matches!(actor.action().phase(), Phase::Attack | Phase::Recovery | Phase::Scripted);
            let obscurity = strikes.then(|| *of_take(&mut model.obscurity, cue, || host.obscurity(id, &cue.clip)));
            let Obscurity { modified, indirect } = obscurity.unwrap_or_default();
            // A player's fade cannot be restored, so a fight that must repeat works the pose out where it can.
            let traced = modified || indirect && (!local.is_repeatable() || cue.is_tilted());
            let is_due = beat.is_multiple_of(2 << level);
            let shown =
                level == 0 || traced || indirect || has_keys() || is_due && host.is_seen(body.bounds()) == Some(true);
            Posing { shown, flushed: traced || near && indirect, traced }
        };
        playback.unposed = !posing.traced;
        let prepares = !model.taken_over || started && uses_root_motion || cue.tilt.to != 0.0;
        (posing.shown || prepares || model.has_modifiers).then(|| showing(display.takes.clone(), posing, near))
    }
}

/// A fact about a clip, as it was when the take began.
fn of_take<'a, T>(known: &'a mut Option<(u32, T)>, cue: &ClipCue, find: impl FnOnce() -> T) -> &'a T {
    known.take_if(|known| known.0 != cue.take);
    &known.get_or_insert_with(|| (cue.take, find())).1
}
