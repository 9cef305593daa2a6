use crate::defence::Outcome;

/// A moment that has an effect of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Swing = 0,
    Hit = 1,
    Block = 2,
    Parry = 3,
    Break = 4,
    Wall = 5,
}

/// What one player feels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jolt {
    pub shake: f32,
    pub rumble: f32,
    /// Seconds of rumble.
    pub duration: f32,
}

impl Cue {
    pub const ALL: [Self; 6] = [Self::Swing, Self::Hit, Self::Block, Self::Parry, Self::Break, Self::Wall];

    /// `None` for a blow that met nothing.
    pub fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Hit | Outcome::Killed => Some(Self::Hit),
            Outcome::Blocked => Some(Self::Block),
            Outcome::Parried | Outcome::Clashed => Some(Self::Parry),
            Outcome::GuardBroken => Some(Self::Break),
            Outcome::Obstacle => Some(Self::Wall),
            _ => None,
        }
    }

    /// For the attacker, then for the target. Whoever comes off worse feels more.
    pub fn jolts(self) -> [Jolt; 2] {
        let (strengths, duration) = match self {
            Self::Swing => ([0.08, 0.0], 0.06),
            Self::Hit => ([0.35, 0.6], 0.14),
            Self::Block => ([0.3, 0.4], 0.1),
            Self::Parry => ([0.65, 0.5], 0.18),
            Self::Break => ([0.55, 0.85], 0.3),
            Self::Wall => ([0.35, 0.0], 0.1),
        };
        strengths.map(|strength| Jolt { shake: strength, rumble: strength, duration })
    }
}

impl Jolt {
    /// Jolts of one frame do not add up, or a swing through a crowd would throw the camera about.
    pub fn merge(self, other: Self) -> Self {
        Self {
            shake: self.shake.max(other.shake),
            rumble: self.rumble.max(other.rumble),
            duration: self.duration.max(other.duration),
        }
    }
}
