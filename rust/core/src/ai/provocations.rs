//! Who has struck at whom, until the victim's mind next thinks.

use serde::{Deserialize, Serialize};

use crate::id::{Id, Table};

/// Seconds after which those that nobody has asked for are forgotten, at the least.
const MEMORY: f64 = 10.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provocations {
    /// By victim: the attacker, and when.
    latest: Table<(Id, f64)>,
    swept: f64,
}

impl Provocations {
    pub fn note(&mut self, victim: Id, attacker: Id, time: f64) {
        self.latest.insert(victim, (attacker, time));
    }

    pub fn take(&mut self, victim: Id) -> Option<Id> {
        self.latest.swap_remove(&victim).map(|(attacker, _)| attacker)
    }

    pub fn forget_old(&mut self, time: f64) {
        if time > self.swept + MEMORY {
            self.latest.retain(|_, (_, when)| time < *when + MEMORY);
            self.swept = time;
        }
    }
}
