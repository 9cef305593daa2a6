//! What has to hold for a move to be on offer.

use serde::{Deserialize, Serialize};

use crate::defence::Side;
use crate::id::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub test: Test,
    pub inverted: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    /// It is skipped for a move that is asked for by its name, as a brain does.
    Hands(HandTest),
    Own(OwnTest),
    Scene(SceneTest),
}

/// How a button was pressed. Times are seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum HandTest {
    /// As the fighter faces. `None` is a stick at rest.
    Stick(Option<Side>),
    Held(f32),
    /// Since the last attack of the chain could first be followed.
    Paused(f32),
    With(Name),
}

/// What the fighter has just done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OwnTest {
    LastAttack(AttackResult),
    AfterDodge { within: f32, perfect: bool },
    Stance(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SceneTest {
    Target(TargetState),
    /// Metres between the two.
    TargetWithin(f32),
    /// These two are shares of the maximum.
    TargetHealthBelow(f32),
    OwnHealthBelow(f32),
    TargetHas(Name),
    /// The number of a condition that the game's own code answers. It means nothing in another process.
    Script(#[serde(skip)] u64),
}

/// Each is ordered after those that it takes the place of. The numbers are public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AttackResult {
    #[default]
    Missed,
    Blocked,
    Hit,
}

/// The numbers are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TargetState {
    Staggered,
    Helpless,
    Airborne,
    Down,
    Guarding,
    Attacking,
    /// From an attack that met nothing.
    Whiffing,
    FacingAway,
    Unaware,
}

impl AttackResult {
    pub const ALL: [Self; 3] = [Self::Missed, Self::Blocked, Self::Hit];
}

impl TargetState {
    pub const ALL: [Self; 9] = [
        Self::Staggered,
        Self::Helpless,
        Self::Airborne,
        Self::Down,
        Self::Guarding,
        Self::Attacking,
        Self::Whiffing,
        Self::FacingAway,
        Self::Unaware,
    ];
}

impl Condition {
    /// Whether the game's own code answers it.
    pub fn is_scripted(&self) -> bool {
        matches!(self.test, Test::Scene(SceneTest::Script(_)))
    }

    /// `answer` is `None` for a test that is skipped.
    pub fn holds(&self, answer: impl FnOnce(&Test) -> Option<bool>) -> bool {
        answer(&self.test).is_none_or(|answer| answer != self.inverted)
    }

    pub(super) fn of_hands(&self) -> Option<&HandTest> {
        if let (Test::Hands(test), false) = (&self.test, self.inverted) { Some(test) } else { None }
    }
}
