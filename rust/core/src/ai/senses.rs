//! What a mind is given to think with.

use glam::Vec3;

use super::{Census, Figure, Tactic};
use crate::Id;
use crate::combo::Phase;

/// A brain's tuning, in metres and seconds.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    pub think_interval: f32,
    pub chase_distance: f32,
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

impl Temper {
    pub const DEFAULT: Self = Self {
        think_interval: 0.1,
        chase_distance: 20.0,
        attack_distance: 0.0,
        leave_margin: 0.5,
        circle_distance: 3.5,
        circle_speed_scale: 0.5,
        flee_distance: 25.0,
        personal_space: 0.6,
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

/// The fighter that a mind drives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Myself {
    pub figure: Figure,
    pub facing: Vec3,
    pub phase: Phase,
    /// Metres a second at which it runs.
    pub speed: f32,
    /// As a share of the maximum.
    pub health: f32,
    pub stamina: f32,
    pub can_guard: bool,
    pub can_dodge: bool,
    pub can_counter: bool,
}

pub trait Senses {
    type Tactics: AsRef<[Tactic]>;

    fn census(&self) -> &Census;
    fn is_hostile(&self, team: i32) -> bool;
    /// A target that a script chose, and that the census may lack. `None` once it is dead or gone.
    fn locate(&self, id: Id) -> Option<Figure>;
    /// The attacks of a fighter.
    fn tactics(&self, fighter: Id) -> Self::Tactics;
    /// The way over the navigation mesh, with both its ends. Empty with no mesh.
    fn path(&self, from: Vec3, to: Vec3) -> Vec<Vec3>;
    /// The nearest point of the navigation mesh.
    fn footing(&self, point: Vec3) -> Option<Vec3>;
    /// Asks to attack `target`, and says whether it may.
    fn request_turn(&self, target: Id) -> bool;
    fn release_turn(&self);
}
