//! One blow, on its way from a blade or a script to its target.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Host, Remarks};
use crate::defence::{Blow, Dose, Outcome, Payload, Vitals};
use crate::id::Id;

/// Times are seconds, and no amount is negative.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Hit {
    pub attacker: Option<Id>,
    pub target: Option<Id>,
    pub collider: Option<Id>,
    pub weapon: Option<Id>,
    pub window: Option<Id>,
    /// What was shot or thrown, in place of a window.
    pub projectile: Option<Id>,
    /// The move that the attacker was in.
    pub attack: Option<Id>,
    pub position: Vec3,
    pub normal: Vec3,
    pub direction: Vec3,
    pub time: f64,
    /// `None` for a window that was opened by hand.
    pub clip_time: Option<f64>,
    pub strike_index: u32,
    /// Its `source` is not filled in.
    pub blow: Blow,
    pub knockback: f32,
    pub hit_stop_time: f32,
    /// The attacker struck with its own body, or a weapon in its hand.
    pub direct: bool,
    pub is_critical: bool,
    /// It is the damage of a status.
    pub is_dose: bool,
    pub outcome: Outcome,
}

/// Who takes a hit, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receiver {
    pub node: Id,
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Way {
    /// With the vitals' own id.
    Vitals(Id),
    /// A method of its script.
    Method,
    /// Only the weapon's signal tells of the hit.
    Silent,
}

#[derive(Clone, Copy, Debug)]
pub enum HitEvent {
    /// It is about to meet vitals that show a health of the game's own, which may have changed.
    Neared {
        vitals: Id,
    },
    /// Scripts may change it, or veto it.
    Proposed,
    /// It pushes the rigid body that it touched. This one runs no script.
    Pushed,
    /// A guard has taken it.
    Guarded {
        guard: Id,
        outcome: Outcome,
    },
    /// A guard has let some of it through.
    Chipped {
        vitals: Id,
        before: Vitals,
        after: Vitals,
    },
    /// It comes once for each strike.
    Dodged {
        fighter: Id,
        is_perfect: bool,
    },
    Taken {
        receiver: Receiver,
        before: Vitals,
        after: Vitals,
    },
    /// It is not `new` if a restore has taken it back before, so that its effects have been seen.
    Resolved {
        new: bool,
    },
    Landed {
        weapon: Id,
    },
    MetObstacle {
        weapon: Id,
        new: bool,
    },
    /// Only one of its two sides is `new`.
    Clashed {
        weapon: Id,
        new: bool,
    },
    /// A client expects it, and the server has yet to confirm it.
    Foreseen,
    /// Hits kept causing hits, so it was dropped.
    RanAway {
        target: Id,
    },
}

/// A hit as scripts see it, and may change it.
pub trait HitObject {
    fn read(&self) -> Hit;
    fn remarks(&self) -> Remarks;
    /// It is a copy of the server's.
    fn set_remarks(&self, remarks: &Remarks);
    /// It is about to be proposed.
    fn aim_at(&self, target: Id, team: i32);
    /// It is the damage of a status.
    fn mark_as(&self, dose: &Dose);
    /// With the resistances of some vitals.
    fn payload(&self, vitals: Option<Id>) -> Payload;
    /// Hands damage to the game's own health, which some vitals mirror, and returns what is left. It may run scripts.
    fn wound(&self, vitals: Id, damage: f32, is_lethal: bool) -> Option<f32>;
    fn settle(&self, outcome: Outcome, dealt: f32);
    /// It may run scripts.
    fn announce(&self, event: HitEvent);
    fn exists(&self, node: Id) -> bool;
    /// Vitals that are in no fight, which are replaced if `with` is given.
    fn loose_vitals(&self, vitals: Id, with: Option<Vitals>) -> Option<Vitals>;
}

impl Receiver {
    pub fn is_silent(&self) -> bool {
        self.way == Way::Silent
    }
}

impl Hit {
    /// From the target toward where it came from: a direct attacker, or else back along its way. `None` for one from
    /// nowhere, which cannot be guarded against.
    pub(super) fn source(&self, host: &dyn Host) -> Option<Vec3> {
        let attacker = self.attacker.filter(|it| Some(*it) != self.target && host.exists(*it));
        let offset = attacker.and_then(|it| Some(host.position(it)? - host.position(self.target?)?));
        let along = (-self.direction).try_normalize();
        let source = if self.direct { offset.or(along) } else { along.or(offset) };
        (self.direction != Vec3::ZERO || attacker.is_some())
            .then(|| source.filter(|it| it.is_finite()).unwrap_or_default())
    }
}
