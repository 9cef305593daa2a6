//! The tuning of one move.

use serde::{Deserialize, Serialize};

use super::{Condition, SceneTest, TargetState, Test};
use crate::defence::{Line, ReactionTuning};
use crate::id::{Id, Name};
use crate::trace::Span;

/// A clip as the mixer names it. With no name, the move takes its time and shows nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub name: Name,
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
    pub into: Vec<Name>,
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

/// The victim's part in a finisher or a throw. Metres, clip seconds and radians.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pairing {
    pub victim_clip: Name,
    /// Between the two, at most when it begins, and as the clips have it.
    pub reach: f32,
    pub distance: f32,
    /// How far the victim is turned from facing its attacker.
    pub victim_turn: f32,
    /// The time and the damage of each, in order.
    pub blows: Vec<(f64, f32)>,
    /// Its victim may be lying on the ground.
    pub takes_downed: bool,
    /// The last of them kills.
    pub is_lethal: bool,
    /// With this the last lets the victim go, at a speed.
    pub throw: Option<(ReactionTuning, f32)>,
}

/// Times are clip seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The resource that it came from, if any.
    pub source: Id,
    pub name: Name,
    pub clip: Clip,
    pub kind: MoveKind,
    pub input: Name,
    pub situation: Situation,
    pub conditions: Vec<Condition>,
    /// The stance that it puts the fighter in, unless that is empty.
    pub stance: Name,
    /// Where an attack lands, or what a guard covers.
    pub line: Line,
    /// The names of the moves that may follow it, before any other.
    pub links: Vec<Name>,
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
    /// The share of its speed at which the fighter can walk meanwhile.
    pub walk: f32,
    /// Metres that it always travels.
    pub travel: f32,
    pub lunge: Lunge,
    /// When it takes off, and the metres that it rises.
    pub leap: Option<(f64, f32)>,
    pub pairing: Option<Box<Pairing>>,
    pub charge: Option<Charge>,
    pub windows: Vec<MoveWindow>,
}

impl Move {
    /// A move that plays a clip through and does nothing else.
    pub fn of(clip: Clip) -> Self {
        Self {
            source: Id::default(),
            name: clip.name.clone(),
            kind: MoveKind::Attack,
            input: Name::default(),
            situation: Situation::Always,
            conditions: Vec::new(),
            stance: Name::default(),
            line: Line::Any,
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
            walk: 0.0,
            travel: 0.0,
            lunge: Lunge::default(),
            leap: None,
            pairing: None,
            charge: None,
            windows: Vec::new(),
            clip,
        }
    }

    /// Sets when it strikes and how long it commits. `hits` is from the start of its first hit window to the end of its
    /// last, which an `attack_duration` above 0 overrules. An `armored` move cannot be interrupted for that long.
    pub fn timed(mut self, hits: Option<(f64, f64)>, attack_duration: f64, armored: bool) -> Self {
        let within = |time: f64| time.max(0.0).min(self.clip.length);
        let end = if attack_duration > 0.0 { attack_duration } else { hits.map_or(self.clip.length, |hits| hits.1) };
        let last_blow = self.pairing.as_ref().and_then(|it| it.blows.last()).map_or(0.0, |blow| blow.0 + 1e-3);
        let end = end.max(last_blow);
        let is_down = |it: &Condition| !it.inverted && it.test == Test::Scene(SceneTest::Target(TargetState::Down));
        self.pairing.iter_mut().for_each(|it| it.takes_downed = self.conditions.iter().any(is_down));
        (self.strike, self.commitment) = (within(hits.map_or(0.0, |hits| hits.0)), within(end));
        self.recovery_lock_time = within(self.recovery_lock_time);
        self.charge = self.charge.filter(|it| it.time > 0.0).map(|it| Charge { pose: within(it.pose), ..it });
        self.windows.extend(armored.then(|| MoveWindow::new(WindowKind::Armor, 0.0, self.commitment)));
        self
    }

    pub fn windows_at(&self, kind: WindowKind, time: f64) -> impl Iterator<Item = &MoveWindow> {
        self.windows.iter().filter(move |window| window.kind == kind && window.span.contains(time))
    }
}
