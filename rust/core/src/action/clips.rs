//! The clips that a body names, and which of them shows what.

use serde::Serialize;
use smallvec::{SmallVec, smallvec};

use crate::defence::{Reaction, Side};
use crate::id::Name;
use crate::movement::{Locomotion, Motor, Tuning};

/// An empty name is a clip that the body lacks.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BodyClips {
    pub idle: Name,
    pub run: Name,
    pub walk: Name,
    pub sprint: Name,
    pub walk_back: Name,
    pub strafe_left: Name,
    pub strafe_right: Name,
    pub jump: Name,
    pub fall: Name,
    pub landing: Name,
    pub dodge: Name,
    pub guard: Name,
    pub guard_hit: Name,
    pub parry: Name,
    pub guard_break: Name,
    pub hit: Name,
    pub hit_back: Name,
    pub hit_left: Name,
    pub hit_right: Name,
    pub knockback: Name,
    pub knockback_back: Name,
    pub recoil: Name,
    pub launch: Name,
    pub knockdown: Name,
    pub get_up: Name,
    pub death: Name,
    pub speeds: GaitSpeeds,
}

/// Metres a second at which each gait's clip keeps its planted feet still, or 0 where that is not known.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct GaitSpeeds {
    pub run: f32,
    pub walk: f32,
    pub sprint: f32,
    pub walk_back: f32,
    pub strafe_left: f32,
    pub strafe_right: f32,
}

/// A clip for the legs.
#[derive(Clone, Copy)]
pub struct GaitClip<'a> {
    pub name: &'a Name,
    pub looping: bool,
    /// The ground speed at which it plays as authored, and whether that was measured.
    speed: Option<(f32, bool)>,
}

impl GaitClip<'_> {
    /// How fast it plays at a ground speed. A guess is not followed as far as a measurement.
    pub fn rate(&self, speed: f32) -> f32 {
        let Some((own, is_measured)) = self.speed else { return 1.0 };
        let most = if is_measured { 5.0 } else { 2.0 };
        (speed / own.max(0.01)).clamp(1.0 / most, most)
    }
}

impl BodyClips {
    /// The clips that can show a reaction, from the best down.
    pub fn of_reaction(&self, reaction: Reaction) -> SmallVec<[&Name; 4]> {
        let Self { hit, knockback, .. } = self;
        let directed = |side| match side {
            Side::Front => hit,
            Side::Back => &self.hit_back,
            Side::Left => &self.hit_left,
            Side::Right => &self.hit_right,
        };
        match reaction {
            Reaction::Hit(side) => smallvec![directed(side), hit],
            Reaction::Knockback(Side::Back) => smallvec![&self.knockback_back, &self.hit_back, knockback, hit],
            Reaction::Knockback(side) => smallvec![knockback, directed(side), hit],
            Reaction::Block => smallvec![&self.guard_hit],
            Reaction::Parry => smallvec![&self.parry, &self.guard_hit],
            Reaction::GuardBreak | Reaction::WallImpact | Reaction::Stun => {
                smallvec![&self.guard_break, knockback, hit]
            }
            Reaction::Launch => smallvec![&self.launch, &self.knockdown, knockback, hit],
            Reaction::Knockdown => smallvec![&self.knockdown, knockback, hit],
            Reaction::GetUp => smallvec![&self.get_up],
            Reaction::Recoil => smallvec![&self.recoil, knockback, hit],
        }
    }

    /// The share of a clip at which a reaction waits for as long as it has to.
    pub fn waiting_point(&self, reaction: Reaction, clip: &Name) -> f64 {
        match reaction {
            Reaction::Launch if *clip == self.launch => 0.99,
            Reaction::Knockdown if *clip == self.knockdown => 0.99,
            _ => 0.35,
        }
    }

    /// A fighter that `walks` goes slowly, or keeps facing a target.
    pub fn of_gait(&self, motor: &Motor, tuning: &Tuning, heading: Side, walks: bool) -> GaitClip<'_> {
        let looped = |name| GaitClip { name, looping: true, speed: None };
        let once = |name| GaitClip { name, looping: false, speed: None };
        let moving = |name, measured: f32, usual| GaitClip {
            name,
            looping: true,
            speed: Some(if measured > 0.0 { (measured, true) } else { (usual, false) }),
        };
        let (idle, fall, jump) = (looped(&self.idle), looped(&self.fall), once(&self.jump));
        let (run, walk) = (
            moving(&self.run, self.speeds.run, tuning.run_speed),
            moving(&self.walk, self.speeds.walk, tuning.strafe_speed),
        );
        let choices = match (motor.gait.state, heading) {
            (Locomotion::Idle, _) => [idle; 3],
            (Locomotion::Run, Side::Back) => {
                [moving(&self.walk_back, self.speeds.walk_back, tuning.strafe_speed), walk, run]
            }
            (Locomotion::Run, Side::Left) => {
                [moving(&self.strafe_left, self.speeds.strafe_left, tuning.strafe_speed), walk, run]
            }
            (Locomotion::Run, Side::Right) => {
                [moving(&self.strafe_right, self.speeds.strafe_right, tuning.strafe_speed), walk, run]
            }
            (Locomotion::Run, _) if motor.sprinting => {
                [moving(&self.sprint, self.speeds.sprint, tuning.sprint_speed), run, walk]
            }
            (Locomotion::Run, _) if walks => [walk, run, idle],
            (Locomotion::Run, _) => [run, walk, idle],
            (Locomotion::Jump, _) => [jump, fall, idle],
            (Locomotion::Fall, _) => [fall, jump, idle],
            (Locomotion::Landing, _) => [once(&self.landing), idle, idle],
        };
        choices.into_iter().find(|choice| !choice.name.is_empty()).unwrap_or(idle)
    }
}
