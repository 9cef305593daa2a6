//! All the running state of one fight.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::ReentrantMutex;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::lock_search::TargetPlaces;
use super::replays::Replays;
use super::{
    Board, Body, Brain, EncounterState, Event, Fighter, Hit, Host, LockState, Movers, Online, ProjectileTuning,
    Projectiles, SpawnerState, Tape, VitalsState, Weapon, WindowState,
};
use crate::defence::{Dose, Vitals};
use crate::id::{Id, Table};
use crate::movement::Crowd;
use crate::trace::{Joint, Playback};

/// A snapshot is this value, less what is skipped.
#[derive(Default, Serialize, Deserialize)]
pub struct Simulation {
    /// Seconds stepped so far.
    pub time: f64,
    pub steps: u64,
    /// By the target that they belong to.
    pub vitals: Table<VitalsState>,
    /// By their owners: one for each wielder that has a body or a guard, or has attacked with a moveset.
    pub fighters: Table<Fighter>,
    pub weapons: Table<Weapon>,
    pub windows: Table<WindowState>,
    /// By mixer.
    pub playbacks: Table<Playback>,
    pub brains: Table<Brain>,
    pub locks: Table<LockState>,
    pub spawners: Table<SpawnerState>,
    pub encounters: Table<EncounterState>,
    pub projectiles: Projectiles,
    pub board: Board,
    pub movers: Movers,
    /// The windows that are open or new, or that a playhead is near. No other costs anything.
    pub(super) awake: Vec<Id>,
    /// The weapons that have come since this tick began.
    pub(super) fresh: Vec<Id>,
    #[serde(skip)]
    pub local: Local,
}

/// What belongs to this process, or follows from the rows' setups. A restore leaves it alone.
#[derive(Default)]
pub struct Local {
    /// A script steps the fight.
    pub by_hand: bool,
    /// The screen is faster than the steps, so fighters are posed for each frame.
    pub smoothing: bool,
    /// Every layer that a weapon has targeted.
    pub target_layers: u32,
    /// The bodies whose wanted weapon has changed.
    pub rearmed: Vec<Id>,
    /// Counts the times that more has come to be wanted of any mixer.
    pub audiences: u64,
    pub tape: Tape,
    pub online: Online,
    /// The attacker and the target of a blow that is being delivered late, and that the attacker has felt already.
    pub(super) felt_by: Option<(Id, Id)>,
    /// What has yet to be announced, and the hits of walls, finishers and statuses that this step has yet to deliver.
    pub(super) news: Vec<Event>,
    pub(super) owed_hits: Vec<(Hit, Option<Dose>)>,
    /// The projectiles that this step has yet to launch: whose each is, and the node that it leaves from.
    pub(super) launches: Vec<(Id, Id, ProjectileTuning)>,
    /// It is in a step or a restore.
    pub(super) busy: bool,
    /// The start and the length of a step that has yet to trace.
    pub(super) unfinished: Option<(f64, f32)>,
    /// There has been a step since the last drawn frame.
    pub(super) stepped: bool,
    /// Seconds of drawn frames since the last step, and between the steps before.
    pub(super) drawn: [f32; 2],
    /// Who has hit whom: the window or else the attacker, and the target.
    pub(super) replays: Replays<[Option<Id>; 2]>,
    /// The brains whose reach has yet to be measured, each with the steps that it has had for that.
    pub(super) students: VecDeque<(Id, usize)>,
    /// The emptied list of an old pose, for the next. It is too large to be allocated quickly.
    pub(super) spare_joints: Cell<Vec<Joint>>,
    pub(super) crowd: Crowd,
    /// Counts the rounds of moves.
    pub(super) rounds: u64,
    /// Whether the crowd shows where everyone stands between two steps.
    pub(super) gathered: bool,
    /// The windows that serve each fighter.
    pub(super) windows_of: FxHashMap<Id, Vec<Id>>,
    /// The lock that chooses for each fighter.
    pub(super) lock_of: FxHashMap<Id, Id>,
    /// Where the owners of vitals are, for the lock searches of one phase.
    pub(super) places: OnceCell<TargetPlaces>,
}

impl Simulation {
    /// Whether the same intents must give the same fight, whatever is drawn between the steps.
    pub fn is_repeatable(&self) -> bool {
        self.local.is_repeatable()
    }

    /// Whether this step was run before, and a restore has taken it back.
    pub fn is_repeating(&self, host: &dyn Host) -> bool {
        self.local.replays.is_repeat(self.steps, host.tick())
    }

    pub fn is_busy(&self) -> bool {
        self.local.busy
    }

    /// Whether a window is open, or about to be.
    pub fn is_any_window_awake(&self) -> bool {
        !self.awake.is_empty()
    }

    pub fn vitals_of(&self, owner: Id) -> Option<Vitals> {
        Some(self.vitals.get(&owner)?.vitals)
    }

    pub fn is_dead(&self, owner: Id) -> bool {
        self.vitals.get(&owner).is_some_and(|it| it.vitals.is_dead())
    }

    pub fn body(&self, id: Id) -> Option<&Body> {
        self.fighters.get(&id)?.body.as_ref()
    }

    /// Whether a node is in the scene and not dead.
    pub fn is_living(&self, id: Id, host: &dyn Host) -> bool {
        self.vitals.get(&id).map_or_else(|| host.is_in_scene(id), |it| !it.vitals.is_dead())
    }
}

impl Local {
    pub(super) fn is_repeatable(&self) -> bool {
        self.by_hand || !matches!(self.tape, Tape::Off)
    }
}

/// A simulation that its nodes share. It is never borrowed while a script runs, and any thread may borrow it.
#[derive(Clone, Default)]
pub struct Fight(Arc<ReentrantMutex<RefCell<Simulation>>>);

impl Fight {
    pub fn read<T>(&self, look: impl FnOnce(&Simulation) -> T) -> T {
        look(&self.0.lock().borrow())
    }

    pub fn edit<T>(&self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        change(&mut self.0.lock().borrow_mut())
    }
}
