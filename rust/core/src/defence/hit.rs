/// What the rules need to know of a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Blow {
    pub damage: f32,
    /// The attacker's team. Team 0 is nobody's teammate.
    pub team: i32,
    pub friendly_fire: bool,
}

/// What became of a hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    #[default]
    Pending = 0,
    Hit = 1,
    Killed = 2,
    SameTeam = 3,
    Invulnerable = 4,
    AlreadyDead = 5,
    Vetoed = 6,
    Obstacle = 7,
    NoTarget = 8,
}

impl Outcome {
    /// Whether the target took the hit.
    pub fn landed(self) -> bool {
        matches!(self, Self::Hit | Self::Killed)
    }

    /// Whether the strike is done with this target. A blade that is still inside a target when its
    /// invulnerability ends hits it then.
    pub fn spends_strike(self) -> bool {
        !matches!(self, Self::Invulnerable | Self::Pending)
    }
}
