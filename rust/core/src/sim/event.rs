use super::PeerEvent;
use crate::action::ActionEvent;
use crate::ai::State;
use crate::defence::Vitals;
use crate::id::{Id, Name};
use crate::movement::MotorEvents;

/// Something that scripts are told of. A [`HitEvent`](super::HitEvent) is the same for a hit.
#[derive(Clone, Debug)]
pub enum Event {
    /// `weapon` is the one that began the attack.
    Action {
        fighter: Id,
        weapon: Option<Id>,
        guard: Option<Id>,
        event: ActionEvent,
    },
    MovementLocked {
        weapon: Id,
        locked: bool,
    },
    Moved {
        body: Id,
        events: MotorEvents,
    },
    HealthChanged {
        vitals: Id,
        before: Vitals,
        after: Vitals,
    },
    /// The server has changed them, and no hit did.
    VitalsTold {
        vitals: Id,
        before: Vitals,
        after: Vitals,
    },
    StaminaChanged {
        vitals: Id,
        stamina: f32,
        max: f32,
    },
    PostureChanged {
        vitals: Id,
        posture: f32,
        max: f32,
    },
    PostureBroken(Id),
    /// A status has set in or ended, or has gained a stack.
    StatusChanged {
        vitals: Id,
        status: Name,
        before: u32,
        stacks: u32,
    },
    /// A clip has come to a timed event.
    Timed(Id),
    /// A clip has begun that has one.
    Approached(Id),
    /// `phase` is how many have begun.
    PhaseChanged {
        brain: Id,
        phase: usize,
        is_restored: bool,
    },
    WindowBegan(Id),
    WeaponBegan {
        weapon: Id,
        window: Id,
    },
    WindowTicked(Id),
    WindowEnded(Id),
    /// The weapons have been swept, and their hits are about to apply.
    Swept {
        delta: f32,
    },
    StateChanged {
        brain: Id,
        previous: State,
        current: State,
    },
    StateTicked {
        brain: Id,
        state: State,
        delta: f32,
    },
    TargetChanged {
        brain: Id,
        previous: Option<Id>,
        current: Option<Id>,
    },
    Escaped {
        brain: Id,
    },
    EncounterStarted(Id),
    WaveStarted {
        encounter: Id,
        wave: usize,
    },
    WaveCleared {
        encounter: Id,
        wave: usize,
    },
    EnemiesLeftChanged {
        encounter: Id,
        left: u32,
    },
    EncounterCompleted(Id),
    /// `of` is an encounter or a spawner.
    EnemyDefeated {
        of: Id,
        enemy: Id,
    },
    /// A lock may have changed. It comes before the two that say how.
    LockSettled(Id),
    LockTargetChanged {
        lock: Id,
        previous: Option<Id>,
        current: Option<Id>,
    },
    LockPointChanged {
        lock: Id,
        previous: Option<Id>,
        current: Option<Id>,
    },
    Peer(PeerEvent),
    /// A recording has been played to its end.
    TapeEnded,
    /// The step is over.
    Stepped {
        delta: f32,
    },
}
