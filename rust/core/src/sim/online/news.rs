//! What every client is told exactly once: what has happened, and what is so from now on.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::ai::EncounterStage;
use crate::defence::{Outcome, Statuses, Vitals};
use crate::id::{Id, Name};
use crate::net::Peer;
use crate::sim::{Event, Hit, Projectile, Receiver};

/// An enemy that the server's spawner has made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Newcomer {
    /// No other has it. One that is made again, as by restoring a snapshot, has the same spawner and serial.
    pub number: u64,
    pub spawner: Id,
    pub serial: u32,
    pub squad: Option<(usize, usize)>,
    pub name: Name,
    pub position: Vec3,
}

/// What scripts see of a hit, beyond what the rules go by.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Remarks {
    pub dealt: f32,
    pub tags: Vec<Name>,
    pub types: Vec<(Name, f32)>,
    /// The status whose damage it is.
    pub status: Name,
}

/// What seldom changes of some vitals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Constitution {
    /// Of health, stamina, poise and posture.
    pub maxima: [f32; 4],
    pub team: i32,
    pub invulnerable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct EncounterProgress {
    pub stage: EncounterStage,
    pub left: u32,
    pub has_quota: bool,
    pub wave: Option<usize>,
}

/// A [`HitEvent`](crate::sim::HitEvent) of the last hit that was told of.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum HitNews {
    Pushed,
    Guarded { guard: Id, outcome: Outcome },
    Chipped { vitals: Id, health: f32 },
    Dodged { is_perfect: bool },
    Taken { receiver: Receiver, health: f32 },
    Resolved,
    Landed,
    Clashed { is_first: bool },
}

/// The events that only the server can tell. A client works the others out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum SharedEvent {
    PostureBroken(Id),
    Escaped(Id),
    EncounterStarted(Id),
    WaveStarted(Id, usize),
    WaveCleared(Id, usize),
    EncounterCompleted(Id),
    EnemyDefeated(Id, Id),
}

#[derive(Serialize, Deserialize)]
pub(super) enum News {
    Spawned(Newcomer),
    Despawned(u64),
    /// A target that was placed in the level has been freed.
    Removed(Id),
    /// No frame has this number again.
    Forgotten(i32),
    Assigned {
        fighter: Id,
        peer: Peer,
    },
    /// The hashes of a weapon's moves when the server first met it, and when it last looked.
    Moveset {
        weapon: Id,
        hashes: [u64; 2],
    },
    Carried {
        weapon: Id,
        parent: Id,
        place: Option<Affine3A>,
    },
    Constitution(Id, Constitution),
    Health(Id, f32),
    Statuses(Id, Statuses),
    Encounter(Id, EncounterProgress),
    Projectile(Box<Projectile>),
    ProjectileGone(u32),
    Event(SharedEvent),
    Hit(Box<Hit>, Remarks),
    OfHit(HitNews),
}

impl Constitution {
    pub fn of(vitals: &Vitals) -> Self {
        let maxima = [vitals.health, vitals.stamina, vitals.poise, vitals.posture].map(|pool| pool.max());
        Self { maxima, team: vitals.team, invulnerable: vitals.invulnerable }
    }
}

impl SharedEvent {
    pub fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::PostureBroken(vitals) => Self::PostureBroken(vitals),
            Event::Escaped { brain } => Self::Escaped(brain),
            Event::EncounterStarted(encounter) => Self::EncounterStarted(encounter),
            Event::WaveStarted { encounter, wave } => Self::WaveStarted(encounter, wave),
            Event::WaveCleared { encounter, wave } => Self::WaveCleared(encounter, wave),
            Event::EncounterCompleted(encounter) => Self::EncounterCompleted(encounter),
            Event::EnemyDefeated { of, enemy } => Self::EnemyDefeated(of, enemy),
            _ => return None,
        })
    }

    pub fn event(self) -> Event {
        match self {
            Self::PostureBroken(vitals) => Event::PostureBroken(vitals),
            Self::Escaped(brain) => Event::Escaped { brain },
            Self::EncounterStarted(encounter) => Event::EncounterStarted(encounter),
            Self::WaveStarted(encounter, wave) => Event::WaveStarted { encounter, wave },
            Self::WaveCleared(encounter, wave) => Event::WaveCleared { encounter, wave },
            Self::EncounterCompleted(encounter) => Event::EncounterCompleted(encounter),
            Self::EnemyDefeated(of, enemy) => Event::EnemyDefeated { of, enemy },
        }
    }
}

impl News {
    /// The node that a lasting fact is about. The fact waits for that to be made.
    pub fn subject(&self) -> Option<Id> {
        match self {
            Self::Assigned { fighter: id, .. }
            | Self::Moveset { weapon: id, .. }
            | Self::Carried { weapon: id, .. }
            | Self::Constitution(id, _)
            | Self::Health(id, _)
            | Self::Statuses(id, _)
            | Self::Encounter(id, _) => Some(*id),
            _ => None,
        }
    }

    /// The game's own messages may name what these make, so they do not wait for the screen to reach their step.
    pub fn is_early(&self) -> bool {
        matches!(self, Self::Spawned(_) | Self::Assigned { .. } | Self::Moveset { .. })
    }
}
