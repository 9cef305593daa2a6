//! Lets only so many attack one target at a time. The others queue.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::id::{Id, Table};

/// The terms on which an attacker asks.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TurnRules {
    /// How many may attack one target at a time.
    pub attackers: usize,
    /// Seconds that a turn lasts.
    pub time: f32,
}

impl Default for TurnRules {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl TurnRules {
    pub const DEFAULT: Self = Self { attackers: 2, time: 4.0 };
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Place {
    /// For this many seconds more, unless it asks again.
    Waiting(f32),
    /// For this many seconds more, or until the attack that it is then in ends.
    Holding(f32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turns {
    /// For each target, its attackers in the order in which they first asked.
    queues: Table<SmallVec<[(Id, Place); 2]>>,
    /// For each attacker, its target.
    targets: Table<Id>,
}

impl Turns {
    /// Whether it is the attacker's turn. If not, its place is kept for `patience` seconds.
    pub fn request(&mut self, attacker: Id, target: Id, rules: TurnRules, patience: f32) -> bool {
        if self.targets.get(&attacker) != Some(&target) {
            self.release(attacker);
            self.targets.insert(attacker, target);
        }
        let queue = self.queues.entry(target).or_default();
        let index = queue.iter().position(|(id, _)| *id == attacker).unwrap_or_else(|| {
            queue.push((attacker, Place::Waiting(patience)));
            queue.len() - 1
        });
        if let Place::Waiting(_) = queue[index].1 {
            let ahead = index + queue[index..].iter().filter(|(_, place)| place.is_held()).count();
            queue[index].1 =
                if ahead < rules.attackers { Place::Holding(rules.time) } else { Place::Waiting(patience) };
        }
        queue[index].1.is_held()
    }

    pub fn release(&mut self, attacker: Id) {
        if let Some(queue) = self.targets.swap_remove(&attacker).and_then(|target| self.queues.get_mut(&target)) {
            queue.retain(|(id, _)| *id != attacker);
        }
    }

    /// Those whose turn it is to attack a target.
    pub fn holders(&self, target: Id) -> impl Iterator<Item = Id> {
        self.queues.get(&target).into_iter().flatten().filter(|(_, place)| place.is_held()).map(|(id, _)| *id)
    }

    pub fn is_held_by(&self, attacker: Id) -> bool {
        self.targets.get(&attacker).is_some_and(|target| self.holders(*target).any(|id| id == attacker))
    }

    /// Ends the turns of those who are gone, and those whose time is up but never in mid-attack.
    pub fn advance(&mut self, delta: f32, is_living: impl Fn(Id) -> bool, is_attacking: impl Fn(Id) -> bool) {
        self.queues.retain(|_, queue| {
            queue.retain_mut(|(id, place)| {
                let stays = match place {
                    Place::Waiting(left) => {
                        *left -= delta;
                        *left > 0.0
                    }
                    Place::Holding(left) => {
                        *left -= delta;
                        is_living(*id) && (*left > 0.0 || is_attacking(*id))
                    }
                };
                if !stays {
                    self.targets.swap_remove(id);
                }
                stays
            });
            !queue.is_empty()
        });
    }
}

impl Place {
    fn is_held(&self) -> bool {
        matches!(self, Self::Holding(_))
    }
}
