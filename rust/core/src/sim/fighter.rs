//! One wielder's actions, shared by its body, its weapons and its guard.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::animate::{Display, Heights};
use super::{Arena, Body, ClipKeys, Event, Host, Obscurity, Pair, Presence, Simulation, TimedEvent};
use crate::action::{Action, ActionEvent, Actor, Clip, Herald, Move, MoveWindow, Run, WindowKind};
use crate::defence::{Defender, GuardTuning};
use crate::id::{Id, Name};
use crate::movement::flat;
use crate::trace::Playback;

#[derive(Default, Serialize, Deserialize)]
pub struct Fighter {
    pub actor: Actor,
    /// With none, the game's own controller moves it and the game's mixer owns its time.
    pub body: Option<Body>,
    /// The weapon whose moves it uses.
    pub weapon: Option<Id>,
    /// The weapon that announced the current attack.
    announcer: Option<Id>,
    /// The soft-aim target, and the serial of the attack that chose it.
    pub(super) soft_target: (Option<Id>, u32),
    /// Where a performance is to hold it.
    pub(super) anchor: Option<Id>,
    pub pair: Option<Box<Pair>>,
    pub(super) heights: Option<Heights>,
    pub(super) display: Display,
    #[serde(skip)]
    pub setup: FighterSetup,
}

#[derive(Default)]
pub struct FighterSetup {
    pub guard: Option<Guard>,
    pub model: Model,
    pub timed_events: Vec<TimedEvent>,
    /// The weapon that has said that movement is locked, and not yet that it is free.
    locker: Option<Id>,
    /// The game's own conditions that held when it last had a press waiting.
    pub(super) granted: Vec<u64>,
    /// Its owner was not in the scene in this step.
    pub(super) absent: bool,
    /// On a client: what scripts have been told that it does, and the tilt that the server has given it.
    herald: Option<Box<Herald>>,
    pub(super) told_tilt: Option<f32>,
    /// What it shows as the victim of that client's player, with the seconds for which it may yet.
    pub(super) foreseen: Option<Box<(Action, f32)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Guard {
    pub node: Id,
    pub tuning: GuardTuning,
    /// The share of its speed at which the fighter walks behind it.
    pub walk: f32,
    /// The collider that a blade has to meet to be stopped, if there is one.
    pub shield: Option<Id>,
    pub enabled: bool,
    pub running: bool,
}

/// What is known of a fighter's mixer and skeleton.
#[derive(Default)]
pub struct Model {
    pub mixer: Option<Id>,
    pub is_tree: bool,
    /// The host advances the mixer by now.
    pub taken_over: bool,
    /// A skeleton has modifiers, which need their time in every step.
    pub has_modifiers: bool,
    /// The physics layers of those of its colliders that move with its pose.
    pub posed_layers: u32,
    /// A take, and the time beyond its step at which it has been drawn.
    pub previewed: Option<(u32, f64)>,
    /// No screen shows it, and nothing hangs on its pose.
    pub(super) unseen: bool,
    /// These two are each for one take.
    pub(super) keys: Option<(u32, ClipKeys)>,
    pub(super) obscurity: Option<(u32, Obscurity)>,
}

impl Fighter {
    /// Its body, unless that is paused.
    pub fn running_body(&self) -> Option<&Body> {
        self.body.as_ref().filter(|body| body.setup.running)
    }

    pub fn facing(&self, id: Id, host: &dyn Host) -> Vec3 {
        let frame = host.frame(id).unwrap_or_default();
        match &self.body {
            Some(body) => body.facing(&frame),
            None => flat(host.front(id).along(frame.z_axis.into())).normalize_or(Vec3::NEG_Z),
        }
    }

    /// How it stands at a fraction of the last step.
    pub(super) fn defender(&self, id: Id, collider: Option<Id>, at: f32, host: &dyn Host) -> Defender {
        Defender {
            cover: self.actor.cover(at),
            guard: self.setup.guard.map(|guard| guard.tuning).unwrap_or_default(),
            facing: self.facing(id, host),
            is_shielded: self.shield().zip(collider).map(|(shield, met)| shield == met),
            knockback_threshold: self.body.as_ref().map_or(f32::INFINITY, |it| it.setup.tuning.knockback_threshold),
        }
    }

    pub(super) fn shield(&self) -> Option<Id> {
        self.setup.guard?.shield
    }

    /// Whether the windows of a clip have stopped counting by a fraction of the step.
    pub(super) fn has_left(&self, clip: &Name, at: f32) -> bool {
        self.body.as_ref().is_some_and(|body| body.wanted_weapon != self.weapon)
            || self.actor.cut_at().is_some_and(|cut| at > cut)
            || self.display.abandoned.as_ref() == Some(clip)
    }

    /// Takes a weapon in hand, or none. That ends an attack with another.
    pub fn wield(&mut self, weapon: Option<Id>) {
        self.body.iter_mut().for_each(|body| body.wanted_weapon = weapon);
        if std::mem::replace(&mut self.weapon, weapon) != weapon {
            self.actor.cancel_attack();
        }
    }

    /// Plays a clip in place of whatever it is doing, unless it is dead.
    pub fn perform(
        &mut self,
        clip: Clip,
        speed: f32,
        anchor: Option<Id>,
        interruptible: bool,
        invulnerable: bool,
    ) -> bool {
        let windows = Vec::from_iter(invulnerable.then(|| MoveWindow::new(WindowKind::Invulnerable, 0.0, clip.length)));
        self.anchor = anchor;
        self.actor.perform(Move { windows, speed, ..Move::of(clip) }, interruptible)
    }

    /// Its steps have been run again. A move that is still much where it was goes on, whatever its serial is now.
    pub(super) fn carry_on_from(&mut self, before: &Run) {
        let is_same =
            |run: &&Run| run.definition.name == before.definition.name && (run.time - before.time).abs() < 0.25;
        if let Some(run) = self.actor.action().run().filter(is_same) {
            self.setup.herald.iter_mut().for_each(|herald| herald.renumber(before.serial, run.serial));
            self.display.renumber(before.serial, run.serial);
        }
    }

    fn locker(&self) -> Option<Id> {
        self.weapon.filter(|_| self.actor.action().locks_movement())
    }

    fn describe(&mut self, id: Id, event: ActionEvent) -> Event {
        if matches!(event, ActionEvent::AttackStarted(_)) {
            self.announcer = self.weapon;
        }
        Event::Action { fighter: id, weapon: self.announcer, guard: self.setup.guard.map(|it| it.node), event }
    }
}

impl Simulation {
    /// The owner's fighter, which is made if need be.
    pub fn fighter(&mut self, owner: Id) -> &mut Fighter {
        self.fighters.entry(owner).or_default()
    }

    /// Gives a fighter another mixer, or none.
    pub fn set_mixer(&mut self, id: Id, mixer: Option<Id>, is_tree: bool) {
        let Some(fighter) = self.fighters.get_mut(&id).filter(|it| it.setup.model.mixer != mixer) else { return };
        let model = Model { mixer, is_tree, posed_layers: fighter.setup.model.posed_layers, ..Model::default() };
        let old = std::mem::replace(&mut fighter.setup.model, model).mixer;
        fighter.display.forget_mixer();
        let playback = old.and_then(|old| self.playbacks.get_mut(&old));
        playback.filter(|it| it.setup.driver == Some(id)).into_iter().for_each(Playback::release);
    }

    /// Forgets those that were missed in this step, have not come back, and have nothing left to announce.
    pub(super) fn forget_absent_fighters(&mut self, host: &dyn Host) {
        let is_gone =
            |id: &Id, it: &Fighter| it.setup.absent && it.body.is_none() && host.presence(*id) == Presence::Gone;
        self.fighters.retain(|id, fighter| !is_gone(id, fighter));
    }
}

impl Arena<'_> {
    /// Emits the signals of what fighters have done.
    pub(super) fn announce_actions(self) {
        let has_news = |it: &Fighter| it.actor.has_events() || it.locker() != it.setup.locker;
        let due: Vec<Id> = self.fight.edit(|sim| {
            if sim.local.online.is_client() {
                sim.fighters.values_mut().for_each(|it| it.setup.herald.get_or_insert_default().retell(&mut it.actor));
            }
            sim.fighters.iter().filter(|it| has_news(it.1)).map(|it| *it.0).collect()
        });
        for id in due {
            for event in self.with_fighter(id, |it| it.actor.take_events()).unwrap_or_default() {
                self.with_fighter(id, |it| it.describe(id, event)).into_iter().for_each(|it| self.host.announce(it));
            }
            let swap = |it: &mut Fighter| {
                let locker = it.locker();
                (std::mem::replace(&mut it.setup.locker, locker), locker)
            };
            if let Some((previous, locker)) = self.with_fighter(id, swap).filter(|it| it.0 != it.1) {
                for (weapon, locked) in [(previous, false), (locker, true)] {
                    weapon.inspect(|&weapon| self.host.announce(Event::MovementLocked { weapon, locked }));
                }
            }
        }
    }

    fn with_fighter<T>(self, id: Id, change: impl FnOnce(&mut Fighter) -> T) -> Option<T> {
        self.fight.edit(|sim| sim.fighters.get_mut(&id).map(change))
    }
}
