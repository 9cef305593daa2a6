use serde::{Deserialize, Serialize};

use super::Steering;

/// What the legs are doing. The numbers are public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locomotion {
    #[default]
    Idle = 0,
    Run = 1,
    Jump = 2,
    Fall = 3,
    Landing = 4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gait {
    pub state: Locomotion,
    /// Seconds in that state.
    pub time: f32,
}

/// How a step's motion ended.
#[derive(Clone, Copy)]
pub(super) struct StepEnd {
    pub on_floor: bool,
    pub moving: bool,
    pub rising: bool,
    pub jumped: bool,
}

impl Gait {
    pub(super) fn advance(&mut self, outcome: StepEnd, steering: &Steering, delta: f32) {
        use Locomotion::*;
        self.time += delta;
        let in_jump_clip = steering.jump_clip <= 0.0 || self.time < steering.jump_clip;
        let next = match (outcome.on_floor, self.state) {
            (false, _) if outcome.jumped => Jump,
            (false, Jump) if outcome.rising && in_jump_clip => Jump,
            (false, _) => Fall,
            (true, _) if outcome.moving => Run,
            (true, Jump | Fall) if steering.landing_clip > 0.0 => Landing,
            (true, Landing) if self.time < steering.landing_clip => Landing,
            (true, _) => Idle,
        };
        if next != self.state {
            *self = Self { state: next, time: 0.0 };
        }
    }

    pub fn is_airborne(&self) -> bool {
        matches!(self.state, Locomotion::Jump | Locomotion::Fall)
    }
}
