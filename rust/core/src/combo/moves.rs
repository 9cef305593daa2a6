//! The tuning of one move.

use serde::{Deserialize, Serialize};

use crate::Id;
use crate::trace::Span;

/// A clip as the mixer names it. With no name, the move takes its time and shows nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub length: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveKind {
    #[default]
    Attack,
    Dodge,
    Guard,
}

/// When a move can open a chain. A later kind wins over an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Situation {
    #[default]
    Always,
    Running,
    Air,
    Counter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WindowKind {
    #[default]
    Cancel,
    Armor,
    Invulnerable,
    Parry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveWindow {
    pub kind: WindowKind,
    pub span: Span,
    /// The intents that a cancel window lets through. With none, guard and dodge.
    pub into: Vec<String>,
}

impl MoveWindow {
    pub fn new(kind: WindowKind, start: f64, end: f64) -> Self {
        Self { kind, span: Span { start, end, strikes: 1 }, into: Vec::new() }
    }
}

/// Holding the button keeps the clip at `pose` for up to `time` seconds, by when the damage has grown
/// to `damage_scale` times.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub pose: f64,
    pub time: f32,
    pub damage_scale: f32,
}

/// Closes up to `distance` metres on the target before the strike, and stays `gap` metres from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lunge {
    pub distance: f32,
    pub gap: f32,
}

/// Times are clip seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The resource that it came from, or 0.
    pub source: Id,
    pub name: String,
    pub clip: Clip,
    pub kind: MoveKind,
    pub input: String,
    pub situation: Situation,
    /// The names of the moves that may follow it, before any other.
    pub links: Vec<String>,
    /// It comes only through a link or by its name.
    pub link_only: bool,
    /// When its first hit window opens.
    pub strike: f64,
    /// When its attack phase ends.
    pub commitment: f64,
    /// How much of the recovery nothing can cancel.
    pub recovery_lock_time: f64,
    pub speed: f32,
    pub damage_scale: f32,
    pub stamina_cost: f32,
    /// Radians a second.
    pub turn_rate: f32,
    /// Radians to the left of its target that the fighter faces.
    pub aim_offset: f32,
    /// Metres that it always travels.
    pub travel: f32,
    pub lunge: Lunge,
    pub charge: Option<Charge>,
    pub windows: Vec<MoveWindow>,
}

impl Move {
    /// A move that plays a clip through and does nothing else.
    pub fn of(clip: Clip) -> Self {
        Self {
            source: 0,
            name: clip.name.clone(),
            kind: MoveKind::Attack,
            input: String::new(),
            situation: Situation::Always,
            links: Vec::new(),
            link_only: false,
            strike: 0.0,
            commitment: clip.length,
            recovery_lock_time: 0.0,
            speed: 1.0,
            damage_scale: 1.0,
            stamina_cost: 0.0,
            turn_rate: 0.0,
            aim_offset: 0.0,
            travel: 0.0,
            lunge: Lunge::default(),
            charge: None,
            windows: Vec::new(),
            clip,
        }
    }

    pub fn windows_at(&self, kind: WindowKind, time: f64) -> impl Iterator<Item = &MoveWindow> {
        self.windows.iter().filter(move |window| window.kind == kind && window.span.contains(time))
    }
}
