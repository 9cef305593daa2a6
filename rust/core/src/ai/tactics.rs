//! Which attack suits the moment.

use serde::{Deserialize, Serialize};

use super::{Band, Combatant, Myself};
use crate::action::{Condition, Lunge, Pairing, Situation};
use crate::id::{Id, Name};
use crate::portable::Portable;

/// Metres by which a blow should go into its target, since the farthest point of a swing is seldom dead ahead.
const BITE: f32 = 0.35;
/// The share of a lunge that is kept for turning, and for a target that drifts.
const SPARE: f32 = 0.25;
/// The share of a round end of a target beyond which a blow only grazes it.
const GRAZE: f32 = 0.85;

/// An attack as a brain sees it.
#[derive(Clone, Debug, Default)]
pub struct Tactic {
    pub source: Id,
    /// What to press for it.
    pub name: Name,
    /// Metres ahead at which its blow ends, with its travel or lunge.
    pub reach: f32,
    /// Where the blow passes from a standstill, above the wielder's feet.
    pub bands: Vec<Band>,
    /// Metres that it carries the wielder whatever the target does. With a lunge it is 0.
    pub travel: f32,
    pub lunge: Lunge,
    /// Metres from the target's middle within which it is not used.
    pub min_distance: f32,
    pub weight: f32,
    pub cooldown: f32,
    /// It is used above the first share of health, up to the second.
    pub health: (f32, f32),
    pub stamina_cost: f32,
    pub situation: Situation,
    pub conditions: Vec<Condition>,
    pub pairing: Option<Box<Pairing>>,
    /// The chance that it is charged.
    pub charge_chance: f32,
    pub link_only: bool,
    /// The moves that chain from it.
    pub followers: Vec<Id>,
}

/// A target as something to strike at, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    radius: f32,
    /// The heights of the ends of its capsule's axis, above the attacker's feet.
    axis: (f32, f32),
    /// The distance at which the two bodies meet.
    touch: f32,
    /// How far the ground lets the attacker advance.
    room: f32,
}

impl Opening {
    /// `None` if the target is too far above or below for any of the tactics.
    pub fn on<'a>(
        target: &Combatant,
        me: &Myself,
        room: f32,
        tactics: impl Iterator<Item = &'a Tactic> + Clone,
    ) -> Option<Self> {
        let (feet, radius) = (target.position.y - me.combatant.position.y, target.radius);
        let round = radius.min(target.height / 2.0);
        let axis = (feet + round, feet + target.height - round);
        let exact = Self { radius, axis, touch: me.combatant.radius + radius, room };
        let is_level = feet.abs() < me.physique().storey();
        if tactics.clone().any(|tactic| tactic.range(&exact).is_some()) {
            // The top of a swing only grazes the feet of one who stands overhead.
            let is_ranged = || {
                tactics.clone().any(|tactic| tactic.reach > 2.0 * feet + tactic.lunge.distance + me.combatant.height)
            };
            return (feet < me.combatant.height || is_ranged()).then_some(exact);
        }
        // On its own floor it takes the blows that come nearest, since a swing is tilted toward its target.
        let bands = tactics.flat_map(|tactic| &tactic.bands).filter(|_| is_level);
        let miss = bands.map(|band| (band.low - axis.1).max(axis.0 - band.high)).reduce(f32::min);
        let slack = miss.unwrap_or_default().max(0.0) + me.combatant.height * 0.1;
        is_level.then_some(Self { axis: (axis.0 - slack, axis.1 + slack), ..exact })
    }
}

impl Tactic {
    /// The least and the greatest distance to a target's middle at which it lands, if it does at any.
    pub(super) fn range(&self, at: &Opening) -> Option<(f32, f32)> {
        let met = self.bands.iter().filter_map(|band| {
            let past_axis = (band.low - at.axis.1).max(at.axis.0 - band.high).max(0.0);
            let width = (past_axis < at.radius * GRAZE).then(|| (at.radius.power(2) - past_axis.power(2)).sqrt())?;
            Some((band.near, band.far, band.near - width, band.far + width))
        });
        let (near, far, first, last) = met.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2.min(b.2), a.3.max(b.3)))?;
        let bite = BITE.min((far - near.max(0.0)) / 3.0);
        let closest = at.touch + 0.05;
        if last < closest {
            return None;
        }
        let (first, last) = (first + bite, (last - bite).max(closest));
        let lunges = self.lunge.distance > 0.0;
        let advance = if lunges { self.lunge.distance } else { self.travel }.min(at.room);
        let stop = if lunges { self.lunge.gap.max(at.touch) } else { at.touch };
        let (least, most) = match stop {
            // The lunge ends before the blow can land, so it is no help.
            _ if stop > last => (first, last),
            // It would carry the blow past a target that is any nearer.
            _ if stop < first => (first + advance, last + advance),
            _ => (first, last + advance * if lunges { 1.0 - SPARE } else { 1.0 }),
        };
        Some((least.max(self.min_distance), most))
    }

    pub(super) fn fits(&self, opening: &Opening, distance: f32) -> bool {
        self.range(opening).is_some_and(|(least, most)| (least..=most).contains(&distance))
    }

    /// Whether the fighter would use it at this stage of the fight.
    pub fn is_known(&self, me: &Myself) -> bool {
        self.weight > 0.0 && self.reach > 0.0 && self.health.0 < me.health && me.health <= self.health.1
    }

    /// Whether it can begin a chain from a standing start.
    pub fn is_opener(&self) -> bool {
        !self.link_only && self.situation == Situation::Always
    }
}

/// When each move may be used again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cooldowns(Vec<(Id, f64)>);

impl Cooldowns {
    pub fn allows(&self, tactic: &Tactic, me: &Myself, now: f64) -> bool {
        tactic.is_known(me)
            && tactic.stamina_cost <= me.stamina
            && !self.0.iter().any(|(source, until)| *source == tactic.source && now < *until)
    }

    pub fn start(&mut self, tactic: &Tactic, now: f64) {
        self.0.retain(|(_, until)| now < *until);
        self.0.push((tactic.source, now + f64::from(tactic.cooldown)));
    }
}
