//! What a mind is given to think with.

use glam::Vec3;
use serde::Serialize;

use super::terrain::Scout;
use super::{Combatant, Corner, Dice, Physique, Tactic, TargetIndex, Terrain, flat};
use crate::action::Phase;
use crate::id::Id;
use crate::portable::Portable;

/// A brain's tuning, in metres and seconds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BrainTuning {
    pub think_interval: f32,
    pub chase_distance: f32,
    /// The full angle in which it notices a new target, in radians. With less than a whole turn, walls hide one too.
    pub view_angle: f32,
    /// At which it hears the loudest.
    pub hearing_distance: f32,
    /// It attacks at once a target that has missed.
    pub punishes: bool,
    /// At 0 it is the longest reach of the moves.
    pub attack_distance: f32,
    /// How far beyond the attack distance a target must go to have left it.
    pub leave_margin: f32,
    pub circle_distance: f32,
    /// The share of strafing speed at which it circles.
    pub circle_speed_scale: f32,
    pub flee_distance: f32,
    /// The gap that it likes between its body and a friend's.
    pub personal_space: f32,
    /// Whether it looks for a way round what stops it.
    pub navigates: bool,
    pub aggressive: bool,
    /// The mean pause after an attack.
    pub attack_pause: f32,
    pub max_chain: u32,
    /// The chance of answering an attack.
    pub skill: f32,
    pub reaction_time: f32,
    pub guard_weight: f32,
    pub parry_weight: f32,
    pub dodge_weight: f32,
}

impl Default for BrainTuning {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl BrainTuning {
    pub const DEFAULT: Self = Self {
        think_interval: 0.1,
        chase_distance: 20.0,
        view_angle: std::f32::consts::TAU,
        hearing_distance: 8.0,
        punishes: false,
        attack_distance: 0.0,
        leave_margin: 0.5,
        circle_distance: 3.5,
        circle_speed_scale: 0.5,
        flee_distance: 25.0,
        personal_space: 0.6,
        navigates: true,
        aggressive: true,
        attack_pause: 0.8,
        max_chain: 1,
        skill: 0.25,
        reaction_time: 0.2,
        guard_weight: 2.0,
        parry_weight: 0.5,
        dodge_weight: 1.0,
    };
}

/// How a body gets about, and how it is moving now. Metres and seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footwork {
    /// At a run.
    pub speed: f32,
    pub braking: f32,
    /// As in [`Physique`].
    pub step: f32,
    pub slope: f32,
    pub can_jump: bool,
    pub grounded: bool,
    /// Its own, and that of the floor under it.
    pub velocity: Vec3,
    pub drift: Vec3,
    /// The normal of what its last move ran into.
    pub wall: Option<Vec3>,
    /// Seconds that it has rested through, for which it will walk as it is told now.
    pub lag: f32,
}

/// The fighter that a mind drives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Myself {
    pub combatant: Combatant,
    pub facing: Vec3,
    pub phase: Phase,
    pub legs: Footwork,
    /// As a share of the maximum.
    pub health: f32,
    pub stamina: f32,
    pub can_guard: bool,
    pub can_dodge: bool,
    pub can_counter: bool,
    /// It has yet to strike, in an attack that lets it walk.
    pub winds_up_walking: bool,
}

impl Myself {
    pub(super) fn physique(&self) -> Physique {
        Physique {
            radius: self.combatant.radius,
            height: self.combatant.height,
            step: self.legs.step,
            slope: self.legs.slope,
        }
    }
}

/// One thought's view of the world.
pub(super) struct Moment<'a, S> {
    pub me: &'a Myself,
    pub tuning: &'a BrainTuning,
    pub senses: &'a S,
    pub dice: Dice,
    /// The mind's own.
    pub clock: f64,
}

impl<'a, S: Senses> Moment<'a, S> {
    /// Whether it sees or hears one that it has not been after.
    pub fn notices(&self, other: &Combatant) -> bool {
        let (me, tuning) = (&self.me.combatant, self.tuning);
        let offset = other.position - me.position;
        let sees = || {
            let [eye, chest] = [(me, 0.9), (other, 0.7)].map(|(it, share)| it.position + Vec3::Y * it.height * share);
            flat(offset).normalize_or_zero().dot(self.me.facing) >= (tuning.view_angle / 2.0).cosine()
                && self.senses.terrain().is_none_or(|terrain| terrain.sees(eye, chest, Some(other.id)))
        };
        tuning.view_angle >= std::f32::consts::TAU - 1e-3
            || offset.length() < tuning.hearing_distance * other.noise
            || sees()
    }

    /// `None` in the air, where the ground makes no difference.
    pub fn scout(&self, goal: Option<Vec3>) -> Option<Scout<'a>> {
        let terrain = self.me.legs.grounded.then(|| self.senses.terrain())??;
        Some(Scout { terrain, body: self.me.physique(), goal })
    }
}

pub trait Senses {
    type Tactics: AsRef<[Tactic]>;

    fn targets(&self) -> &TargetIndex;
    fn is_hostile(&self, team: i32) -> bool;
    /// A target that a script chose, and that the index may lack. `None` once it is dead or gone.
    fn locate(&self, id: Id) -> Option<Combatant>;
    /// The attacks of a fighter.
    fn tactics(&self, fighter: Id) -> Self::Tactics;
    /// Whether an attack's conditions hold against a target, as far as can be told beforehand.
    fn offers(&self, tactic: &Tactic, target: Id) -> bool;
    /// The way over the navigation mesh, with both its ends. Empty with no mesh.
    fn path(&self, from: Vec3, to: Vec3) -> Vec<Corner>;
    /// The nearest point of the navigation mesh.
    fn footing(&self, point: Vec3) -> Option<Vec3>;
    /// `None` while the level cannot be asked.
    fn terrain(&self) -> Option<&dyn Terrain>;
    /// Up to `wanted` of the tries that all searches share in a step.
    fn take_effort(&self, wanted: u32) -> u32;
    /// Whether a body is in the air or about to take off, and will come down.
    fn is_aloft(&self, id: Id) -> bool;
    /// Metres a second, each second, at which the body falls.
    fn gravity(&self) -> f32;
    fn dodge_distance(&self) -> f32;
    /// Who has struck at the body since this was last asked.
    fn take_attacker(&self) -> Option<Id>;
    /// Asks to attack `target`, and says whether it may.
    fn request_turn(&self, target: Id) -> bool;
    fn release_turn(&self);
}
