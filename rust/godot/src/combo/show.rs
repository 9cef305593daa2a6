//! The animate stage: picks each fighter's clip, and has its mixer show it.

use godot::prelude::*;
use melee_core::combo::{Action, Actor, Clip, Phase, Tilt, heading};
use melee_core::defence::Side;
use melee_core::movement::Locomotion;
use serde::{Deserialize, Serialize};

use super::fighter::Fighter;
use super::gear::Gear;
use super::posing::{Obscurity, posing};
use super::{SharedFighter, tilt};
use crate::animation::{Cue, Driver, Interrupted, Loan, SavedDriver};
use crate::movement::CombatCharacterBody;
use crate::support::{ToGlam, amount};
use crate::world::World;

/// What a fighter's mixer shows.
#[derive(Default)]
pub struct Display {
    cue: Option<Cue>,
    /// The serial of the action that the cue is for, or `None` for locomotion.
    serial: Option<u32>,
    /// The action as it was in the last step, and whether its clip had ended.
    last: (Phase, bool),
    heading: Side,
    /// For a fighter with a body. It is taken out while it runs the mixer, which may run scripts.
    driver: Option<Driver>,
    /// For a fighter without one.
    loan: Option<Loan>,
    takes: u32,
    /// With the take that it was found for.
    pub(super) obscurity: Option<(u32, Obscurity)>,
    /// The take for which the waist was last looked for.
    bent_in: Option<u32>,
    /// A locomotion clip that the mixer lacked, and its count of changes to a tree then.
    missing: Option<(StringName, u32)>,
    /// The model has gained a skeleton or a modifier.
    pub outgrown: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedDisplay {
    cue: Option<Cue>,
    serial: Option<u32>,
    last: (Phase, bool),
    heading: Side,
    takes: u32,
    driver: Option<SavedDriver>,
}

impl Display {
    pub fn save(&self) -> SavedDisplay {
        let Self { serial, last, heading, takes, .. } = *self;
        SavedDisplay {
            cue: self.cue.clone(),
            serial,
            last,
            heading,
            takes,
            driver: self.driver.as_ref().map(Driver::save),
        }
    }

    pub fn restore(&mut self, saved: SavedDisplay) {
        (self.cue, self.serial, self.last, self.heading, self.takes) =
            (saved.cue, saved.serial, saved.last, saved.heading, saved.takes);
        (self.obscurity, self.bent_in) = (None, None);
        if let Some(driver) = &mut self.driver {
            driver.restore(saved.driver);
        }
    }

    /// Whether the action is the one of the last step.
    pub fn has_shown(&self, action: &Action) -> bool {
        self.last.0 == action.phase() && self.serial == action.run().map(|run| run.serial)
    }

    /// Gives the mixer back to its user.
    pub fn hand_back(&mut self) {
        self.driver = None;
    }

    /// Where a mixer of the user's has the current attack.
    pub fn clock(&mut self, world: &World, actor: &Actor, delta: f32) -> Result<f64, Interrupted> {
        let shown = actor.action().attack().filter(|run| Some(run.serial) == self.serial);
        match (&mut self.loan, shown) {
            (Some(loan), Some(_)) => loan.clock(world, delta),
            _ => Ok(0.0),
        }
    }

    /// Whether a mixer of the user's plays on with an attack that is over.
    pub fn has_abandoned(&self, clip: &StringName) -> bool {
        self.loan.as_ref().is_some_and(|loan| loan.has_abandoned(clip))
    }

    /// Makes `clip` the cue, from its start if it is not the cue already.
    fn select(
        &mut self,
        clip: &Clip,
        action: &Action,
        serial: Option<u32>,
        looping: bool,
        blend: impl FnOnce() -> f32,
    ) -> &mut Cue {
        let same = self.serial == serial
            && (serial.is_some() || self.cue.as_ref().is_some_and(|cue| cue.clip == clip.name.as_str()));
        self.takes = self.takes.wrapping_add(u32::from(!same || self.cue.is_none()));
        let take = self.takes;
        let angle = self.cue.take_if(|_| !same).map_or(0.0, |last| last.tilt.at(last.time));
        let tilt = || Tilt::new(angle, action.attack().map(|run| &run.tuning));
        self.serial = serial;
        self.cue.get_or_insert_with(|| Cue::new(clip, take, looping, amount(blend()).into(), tilt()))
    }
}

pub fn animate(world: &World, delta: f32, fighters: &[SharedFighter]) {
    for fighter in fighters.iter().filter(|fighter| !fighter.borrow().departed) {
        let parts = fighter.borrow().parts;
        if fighter.borrow().body_runs() {
            fighter.borrow_mut().actor.settle();
            choose(world, &mut fighter.borrow_mut());
            drive(world, fighter, delta);
        } else if parts.body.id().is_none() && parts.owner.running().is_some() {
            fighter.borrow_mut().actor.settle();
            lend(world, fighter);
        }
    }
}

/// A frame is about to be drawn. On a screen that is faster than physics, it is `ahead` seconds past the last tick.
pub fn draw(world: &World, ahead: Option<f64>) {
    for shared in world.fighters.all().iter() {
        let mut fighter = shared.borrow_mut();
        let near = fighter.legs.as_ref().is_some_and(|legs| legs.borrow().pace.level() == 0);
        let (runs, moves) = (fighter.body_runs(), near && !fighter.actor.is_stopped());
        let display = &mut fighter.display;
        let may_pose = runs && display.driver.as_mut().is_some_and(|driver| driver.skeletons.begin_frame());
        let Some(ahead) = ahead.filter(|_| may_pose && moves) else { continue };
        let Some((cue, mut driver)) = display.cue.clone().and_then(|cue| Some((cue, display.driver.take()?))) else {
            continue;
        };
        drop(fighter);
        driver.preview(&cue, ahead);
        shared.borrow_mut().display.driver = Some(driver);
    }
}

fn choose(world: &World, fighter: &mut Fighter) {
    let (handle, wanted_tilt) = (fighter.parts.body, tilt::wanted(world, fighter));
    let unchanged = fighter.is_resting() && fighter.display.has_shown(fighter.actor.action());
    let (action, display) = (fighter.actor.action(), &mut fighter.display);
    let last = std::mem::replace(&mut display.last, (action.phase(), action.run().is_some_and(|run| run.is_over())));
    if let Some(run) = action.run().filter(|run| !run.tuning.clip.name.is_empty()) {
        let time = |body: &CombatCharacterBody| {
            if action.loops() { body.locomotion_blend_time } else { body.action_blend_in_time }
        };
        let blend = || handle.get().map_or(0.0, |node| time(&node.bind()));
        let cue = display.select(&run.tuning.clip, action, Some(run.serial), action.loops(), blend);
        cue.tilt.to = wanted_tilt.unwrap_or(cue.tilt.to);
        (cue.from, cue.time, cue.rate) = (run.from, run.time, run.rate);
        return;
    }
    // With no clip of its own, death holds the pose and a guard that is hit stays a guard.
    if action.phase() == Phase::Dead || action.phase() == Phase::Guard && !action.loops() {
        if let Some(cue) = &mut display.cue {
            (cue.from, cue.rate) = (cue.time, 0.0);
        }
        return;
    }
    if let Some(cue) = display.cue.as_mut().filter(|_| unchanged) {
        return cue.play(fighter.actor.delta());
    }
    let Some(node) = handle.get() else { return };
    let body = node.bind();
    let legs = body.legs.borrow();
    let velocity = legs.motor.velocity.with_y(0.0);
    display.heading =
        if legs.steering.strafing { heading(display.heading, body.facing(), velocity) } else { Side::Front };
    let (name, looping, natural_speed) = locomotion_clip(&body, display.heading, velocity.length());
    let blend = match last {
        (Phase::Free, _) => body.locomotion_blend_time,
        (Phase::Recovery, false) => body.walk_off_blend_time,
        _ => body.action_blend_out_time,
    };
    let current = display.cue.as_ref().is_some_and(|cue| display.serial.is_none() && cue.clip == *name);
    if !current {
        // Looking for a state walks a tree's whole graph.
        let mixer = fighter.parts.mixer.get().filter(|mixer| !name.is_empty() && !mixer.has_animation(name));
        let missing = mixer.map(|mixer| (name.clone(), world.observers.watch(&mixer).borrow().graph()));
        let is_missing = missing.is_some() && missing == display.missing;
        let Some(clip) =
            (!is_missing).then(|| Gear::new(world, fighter.parts, &fighter.complaint).clip(name)).flatten()
        else {
            (display.cue, display.serial, display.missing) = (None, None, missing);
            return;
        };
        display.select(&clip, action, None, looping, || blend);
    }
    if let Some(cue) = &mut display.cue {
        cue.rate = natural_speed.map_or(1.0, |natural| (velocity.length() / natural.max(0.01)).clamp(0.5, 2.0)).into();
        cue.play(fighter.actor.delta());
    }
}

/// The clip, whether it loops, and the ground speed at which it plays as authored.
fn locomotion_clip(body: &CombatCharacterBody, heading: Side, speed: f32) -> (&StringName, bool, Option<f32>) {
    let (idle, fall) = ((&body.idle_animation, true, None), (&body.fall_animation, true, None));
    let moving = |name, speed| (name, true, Some(amount(speed)));
    let (run, walk) = (moving(&body.run_animation, body.run_speed), moving(&body.walk_animation, body.strafe_speed));
    let legs = body.legs.borrow();
    let choices = match (legs.motor.gait.state, heading) {
        (Locomotion::Idle, _) => [idle; 3],
        (Locomotion::Run, Side::Back) => [moving(&body.walk_back_animation, body.strafe_speed), walk, run],
        (Locomotion::Run, Side::Left) => [moving(&body.strafe_left_animation, body.strafe_speed), walk, run],
        (Locomotion::Run, Side::Right) => [moving(&body.strafe_right_animation, body.strafe_speed), walk, run],
        (Locomotion::Run, _) if body.is_sprinting() => [moving(&body.sprint_animation, body.sprint_speed), run, walk],
        (Locomotion::Run, _)
            if speed < body.strafe_speed * 1.1 && body.move_intent.glam().length() < 0.6 || legs.steering.strafing =>
        {
            [walk, run, idle]
        }
        (Locomotion::Run, _) => [run, walk, idle],
        (Locomotion::Jump, _) => [(&body.jump_animation, false, None), fall, idle],
        (Locomotion::Fall, _) => [fall, (&body.jump_animation, false, None), idle],
        (Locomotion::Landing, _) => [(&body.landing_animation, false, None), idle, idle],
    };
    choices.into_iter().find(|choice| !choice.0.is_empty()).unwrap_or(idle)
}

fn drive(world: &World, shared: &SharedFighter, delta: f32) {
    let mut fighter = shared.borrow_mut();
    let (mixer, cue, uses_root_motion) = (fighter.parts.mixer, fighter.display.cue.clone(), fighter.uses_root_motion);
    let driver = fighter.display.driver.take();
    drop(fighter);
    // A mixer is left to its user until the body has a clip to show on it.
    let take_over = || Some(Driver::take_over(world, &cue.as_ref().and(mixer.in_tree())?));
    let Some(mut driver) = driver.filter(|driver| driver.mixer == mixer).or_else(take_over) else { return };
    if std::mem::take(&mut shared.borrow_mut().display.outgrown) {
        driver.survey();
    }
    if uses_root_motion {
        driver.extract_root_motion(cue.as_ref());
    }
    if let Some(cue) = cue {
        let mut fighter = shared.borrow_mut();
        // The waist of the last swing stays until that is straight again.
        if cue.tilt.to != 0.0 && fighter.display.bent_in.replace(cue.take) != Some(cue.take) {
            driver.waist = None;
            driver.waist = tilt::waist(world, &fighter);
        }
        driver.note(&cue, delta);
        let posing = posing(world, &mut fighter, &driver, &cue);
        drop(fighter);
        driver.show(&cue, posing, delta);
    } else {
        driver.rest();
    }
    shared.borrow_mut().display.driver = Some(driver);
}

/// Shows a fighter as a restore has left it. It may run scripts.
pub fn snap(fighter: &SharedFighter) {
    let cue = fighter.borrow().display.cue.clone();
    let Some(mut driver) = fighter.borrow_mut().display.driver.take() else { return };
    cue.inspect(|cue| driver.snap(cue));
    fighter.borrow_mut().display.driver = Some(driver);
}

fn lend(world: &World, fighter: &SharedFighter) {
    let (mixer, cue, loan, delta) = {
        let fighter = &mut *fighter.borrow_mut();
        let display = &mut fighter.display;
        let cue = fighter.actor.action().attack().map(|run| {
            let cue = display.select(&run.tuning.clip, fighter.actor.action(), Some(run.serial), false, || 0.05);
            cue.rate = run.rate;
            cue.clone()
        });
        (fighter.parts.mixer.in_tree(), cue, display.loan.take(), fighter.actor.delta())
    };
    let Some(mixer) = mixer else { return };
    let mut loan = loan.filter(|loan| loan.mixer == (&mixer).into()).unwrap_or_else(|| Loan::new(&mixer));
    loan.show(world, cue.as_ref(), delta);
    fighter.borrow_mut().display.loan = Some(loan);
}
