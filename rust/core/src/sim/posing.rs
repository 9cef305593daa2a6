//! How much of a pose a fighter needs in a step. The camera decides only what is for show.

use super::act::beat;
use super::{Fighter, Host, Local, Simulation};
use crate::action::{ClipCue, Phase, Takes};
use crate::id::Id;

/// Steps between the poses of a fighter that is near a player, but on no screen.
const UNSEEN_STEPS: u64 = 8;
/// The steps that a far fighter takes before a window opens. One shows where its sweep starts, and one is to spare.
const STEPS_BEFORE_WINDOW: f64 = 2.0;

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
    /// It is only for show, and so seldom that no fade would be seen.
    rough: bool,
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
    /// Notes a body's step for the trace. `None` if its mixer can be left alone. One that `shoots` does so from its pose.
    pub(super) fn plan_pose(
        &mut self,
        index: usize,
        id: Id,
        shoots: bool,
        delta: f32,
        host: &dyn Host,
    ) -> Option<Showing> {
        let (beat, fighter, local) = (beat(self.steps, index), &mut self.fighters[index], &self.local);
        let (display, model) = (&mut fighter.display, &mut fighter.setup.model);
        let playback = self.playbacks.entry(model.mixer?).or_default();
        let uses_root_motion = fighter.body.as_ref()?.setup.tuning.uses_root_motion;
        let showing =
            |takes, posing, near_window| Showing { fighter: id, takes, posing, near_window, uses_root_motion };
        let Some(cue) = &display.cue else {
            // A mixer is left to the game until the body has a clip to show on it.
            if playback.is_driven() {
                playback.update([]);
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
            playback.drive(&cue.clip, cue.sample(), (!started).then(|| cue.position(cue.from)), delta);
        }
        let prepares = !model.taken_over || started && uses_root_motion || cue.tilt.to != 0.0 || model.has_modifiers;
        let needs = PoseNeeds {
            near: !model.is_tree && playback.is_near_window(delta),
            hit_by_pose: shoots || model.posed_layers & local.target_layers != 0,
            by_hand: playback.setup.wants_all(),
            beat,
        };
        let posing = fighter.posing(id, needs, local, host)?;
        playback.unposed = !posing.traced;
        let takes = || if posing.rough { fighter.display.takes.without_fade() } else { fighter.display.takes.clone() };
        (posing.shown || prepares).then(|| showing(takes(), posing, needs.near))
    }

    /// Lets a far body rest until just before its action changes, its clip has a key or a window opens.
    pub(super) fn plan_rest(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) {
        let Fighter { body: Some(body), actor, display, setup, .. } = &mut self.fighters[index] else { return };
        if body.detail.level() == 0 {
            return;
        }
        let (model, mut lull) = (&mut setup.model, actor.lull());
        let to_event = display.cue.as_ref().map_or(f64::INFINITY, |cue| Fighter::until_event(&setup.timed_events, cue));
        if let Some((cue, playback)) = display.cue.as_ref().zip(model.mixer.and_then(|it| self.playbacks.get(&it))) {
            let keys = of_take(&mut model.keys, cue, || host.clip_keys(id, &cue.clip));
            let to_key = keys.events.iter().map(|time| cue.until(*time)).fold(to_event, f64::min);
            let to_window = match (model.is_tree, playback.is_open_by_hand()) {
                (false, false) => playback.setup.until_window(&cue.clip, cue.position(cue.time), cue.looping),
                (true, _) if actor.action().run().is_none() && playback.layers().is_empty() => f64::INFINITY,
                _ => 0.0,
            };
            let lead = f64::from(delta) * STEPS_BEFORE_WINDOW;
            lull = lull.min((to_key / cue.rate).min(to_window / cue.rate - lead).max(0.0) as f32);
        }
        body.detail.allow_rest(lull);
    }
}

/// What hangs on a fighter's pose in a step.
#[derive(Clone, Copy)]
struct PoseNeeds {
    /// A hit window is open or near.
    near: bool,
    hit_by_pose: bool,
    /// A script may open a window of its own at any time.
    by_hand: bool,
    beat: u64,
}

impl Fighter {
    fn posing(&mut self, id: Id, needs: PoseNeeds, local: &Local, host: &dyn Host) -> Option<Posing> {
        let (body, cue, model) = (self.body.as_ref()?, self.display.cue.as_ref()?, &mut self.setup.model);
        let (PoseNeeds { near, hit_by_pose, by_hand, beat }, phase) = (needs, self.actor.action().phase());
        let (level, is_repeatable) = (body.detail.level(), local.is_repeatable());
        let (is_live, is_seen) = (level == 0 && !is_repeatable, || host.is_seen(body.middle(), body.extent()));
        // A script may follow a performance.
        let is_needed = near
            || hit_by_pose
            || by_hand
            || cue.carriage.is_some()
            || model.is_tree
            || model.has_modifiers
            || phase == Phase::Scripted;
        model.unseen = is_live && !is_needed && !body.setup.tuning.always_posed && is_seen() == Some(false);
        let mut has_keys = || {
            let keys = of_take(&mut model.keys, cue, || host.clip_keys(id, &cue.clip));
            keys.drives_properties && (near || is_live) || keys.events.iter().any(|time| cue.has_played(*time))
        };
        if model.unseen {
            return Some(Posing { shown: beat.is_multiple_of(UNSEEN_STEPS) || has_keys(), ..Posing::default() });
        }
        if is_live || hit_by_pose || model.is_tree {
            // On a fast screen, hurtboxes are where they were last drawn, which spares modifiers a second run.
            let drawn = local.smoothing && is_live && model.has_modifiers;
            return Some(Posing { shown: true, flushed: near || hit_by_pose && !drawn, traced: true, rough: false });
        }
        // A modifier may go by the poses before.
        let winds_up = model.has_modifiers && matches!(phase, Phase::Attack | Phase::Recovery);
        let strikes = near || winds_up || phase == Phase::Scripted;
        let obscurity = strikes.then(|| *of_take(&mut model.obscurity, cue, || host.obscurity(id, &cue.clip)));
        let Obscurity { modified, indirect } = obscurity.unwrap_or_default();
        // A player's fade cannot be restored, so a fight that must repeat works the pose out where it can.
        let traced = modified || indirect && (!is_repeatable || cue.is_tilted());
        let is_due = beat.is_multiple_of(2 * u64::from(body.detail.stride()))
            && (body.setup.tuning.always_posed || is_seen() == Some(true));
        let rough = level == 2 && !traced && !indirect && phase != Phase::Attack;
        let shown = level == 0 || traced || indirect || has_keys() || is_due;
        Some(Posing { shown, flushed: traced || near && indirect, traced, rough })
    }
}

/// A fact about a clip, as it was when the take began.
fn of_take<'a, T>(known: &'a mut Option<(u32, T)>, cue: &ClipCue, find: impl FnOnce() -> T) -> &'a T {
    known.take_if(|known| known.0 != cue.take);
    &known.get_or_insert_with(|| (cue.take, find())).1
}
