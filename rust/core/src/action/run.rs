use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Move;
use crate::defence::Reaction;

/// A move in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// Boxed, since each step copies the actor that holds it.
    pub definition: Box<Move>,
    /// Tells a move from its own repeat.
    pub serial: u32,
    /// Clip seconds at the start and the end of the last step.
    pub from: f64,
    pub time: f64,
    /// Clip seconds a second in that step.
    pub rate: f64,
}

impl Run {
    pub fn is_over(&self) -> bool {
        self.has_reached(self.definition.clip.length)
    }

    /// Sums of tick lengths fall a hair short of round times.
    pub(super) fn has_reached(&self, time: f64) -> bool {
        self.time >= time - 1e-6
    }

    /// The clip time at a fraction of the last step.
    pub fn time_at(&self, fraction: f32) -> f64 {
        self.from + (self.time - self.from) * f64::from(fraction)
    }

    /// The share of the clip up to `end` that the last step covered, and the share that was left before it.
    pub(super) fn progress(&self, end: f64) -> (f32, f32) {
        let share = |time: f64| if end > 0.0 { (time / end).min(1.0) as f32 } else { 1.0 };
        (share(self.time) - share(self.from), 1.0 - share(self.from))
    }
}

/// What a fighter is doing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Action {
    #[default]
    Free,
    Attack {
        run: Run,
        /// Seconds spent charging.
        charged: f32,
        /// The button has been down ever since the move began.
        charging: bool,
    },
    Recovery(Run),
    Guard {
        run: Run,
        /// Set while a blow or a parry plays in place of the stance.
        reaction: Option<Reaction>,
    },
    Dodge {
        run: Run,
        direction: Vec3,
    },
    Stagger {
        run: Run,
        reaction: Reaction,
    },
    Scripted {
        run: Run,
        interruptible: bool,
    },
    Dead(Run),
}

/// An action without its data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Free = 0,
    Attack = 1,
    Recovery = 2,
    Guard = 3,
    Dodge = 4,
    Stagger = 5,
    Scripted = 6,
    Dead = 7,
}

macro_rules! run_of {
    ($action:expr) => {
        match $action {
            Action::Free => None,
            Action::Attack { run, .. }
            | Action::Recovery(run)
            | Action::Guard { run, .. }
            | Action::Dodge { run, .. }
            | Action::Stagger { run, .. }
            | Action::Scripted { run, .. }
            | Action::Dead(run) => Some(run),
        }
    };
}

impl Action {
    pub fn run(&self) -> Option<&Run> {
        run_of!(self)
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        run_of!(self)
    }

    /// The attack, in either of its phases.
    pub fn attack(&self) -> Option<&Run> {
        self.run().filter(|_| matches!(self.phase(), Phase::Attack | Phase::Recovery))
    }

    /// What it reels from.
    pub fn reaction(&self) -> Option<Reaction> {
        if let Self::Stagger { reaction, .. } = self { Some(*reaction) } else { None }
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self::Free => Phase::Free,
            Self::Attack { .. } => Phase::Attack,
            Self::Recovery(_) => Phase::Recovery,
            Self::Guard { .. } => Phase::Guard,
            Self::Dodge { .. } => Phase::Dodge,
            Self::Stagger { .. } => Phase::Stagger,
            Self::Scripted { .. } => Phase::Scripted,
            Self::Dead(_) => Phase::Dead,
        }
    }

    /// Whether the clip repeats for as long as the action lasts.
    pub fn loops(&self) -> bool {
        matches!(self, Self::Guard { reaction: None, .. })
    }

    /// The move's factor on damage, with its charge.
    pub fn damage_scale(&self) -> f32 {
        match self {
            Self::Attack { run, charged, .. } => {
                let bonus = run
                    .definition
                    .charge
                    .map_or(0.0, |charge| (charge.damage_scale - 1.0) * (charged / charge.time).min(1.0));
                run.definition.damage_scale * (1.0 + bonus)
            }
            Self::Recovery(run) => run.definition.damage_scale,
            _ => 1.0,
        }
    }

    /// Whether another action may begin.
    pub(super) fn is_open(&self) -> bool {
        match self {
            Self::Free => true,
            Self::Attack { run, .. } | Self::Recovery(run) | Self::Dodge { run, .. } => {
                run.is_over() || run.has_reached(run.definition.commitment + run.definition.recovery_lock_time)
            }
            Self::Guard { run, reaction } => *reaction != Some(Reaction::Block) || run.is_over(),
            Self::Stagger { run, .. } => run.is_over(),
            Self::Scripted { run, .. } => run.is_over(),
            Self::Dead(_) => false,
        }
    }
}
