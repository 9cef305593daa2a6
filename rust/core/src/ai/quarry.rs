//! Whom a brain goes after: the nearest that it can get to, or whoever hurt it from afar.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::senses::Moment;
use super::{Combatant, Senses};
use crate::id::Id;

/// A target is kept up to this many times the chase distance.
const LOYALTY: f32 = 1.2;
/// Another hostile takes the target's place at this share of its distance.
const TEMPTATION: f32 = 0.7;
/// Seconds for which an attacker is chased, beyond twice the time that the run to it takes.
const GRUDGE: f32 = 6.0;
/// Seconds for which a hostile that could not be reached is passed over, unless it moves by some metres.
const SHUN: (f64, f32) = (20.0, 2.0);
const MAX_SHUNNED: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Quarry {
    /// Who last attacked it, and until when that matters.
    grudge: Option<(Id, f64)>,
    /// Those that it found no way to, where they stood, and until when that holds.
    shunned: Vec<(Id, Vec3, f64)>,
}

impl Quarry {
    pub fn shun(&mut self, target: &Combatant, clock: f64) {
        if !self.shuns(target.id) {
            self.shunned.truncate(MAX_SHUNNED - 1);
            self.shunned.insert(0, (target.id, target.position, clock + SHUN.0));
        }
    }

    pub fn forgive(&mut self, target: Id) {
        self.shunned.retain(|shunned| shunned.0 != target);
    }

    pub fn forgive_all(&mut self) {
        self.shunned.clear();
    }

    fn shuns(&self, id: Id) -> bool {
        self.shunned.iter().any(|shunned| shunned.0 == id)
    }

    /// `last` is the target so far, which is kept if it is `committed` to.
    pub fn choose(
        &mut self,
        last: Option<Id>,
        committed: bool,
        range: f32,
        now: &Moment<impl Senses>,
    ) -> Option<Combatant> {
        let Moment { me, senses, clock, .. } = *now;
        let targets = senses.targets();
        let hostile = |id: Id| targets.get(id).filter(|it| senses.is_hostile(it.team) && id != me.combatant.id);
        let distance = |combatant: &Combatant| combatant.position.distance(me.combatant.position);
        if let Some(attacker) = senses.take_attacker().and_then(hostile) {
            let lasts = GRUDGE + 2.0 * distance(attacker) / me.legs.speed.max(1.0);
            self.grudge = Some((attacker.id, clock + f64::from(lasts)));
        }
        self.grudge.take_if(|(_, until)| clock > *until);
        self.shunned.retain(|(id, place, until)| {
            clock < *until && targets.get(*id).is_some_and(|it| it.position.distance(*place) < SHUN.1)
        });
        let kept = last.and_then(hostile).filter(|kept| distance(kept) <= range * LOYALTY);
        if kept.is_some() && committed {
            return kept.copied();
        }
        let attacker = self.grudge.and_then(|(id, _)| hostile(id));
        let best = |allowed: &dyn Fn(&Combatant) -> bool| {
            let kept = kept.filter(|kept| allowed(kept));
            let range = kept.map_or(range, |kept| distance(kept) * TEMPTATION);
            let is_noticed = |it: &Combatant| allowed(it) && now.notices(it);
            let nearest = targets.nearest(&me.combatant, range, |team| senses.is_hostile(team), is_noticed);
            nearest.or(kept).or(attacker.filter(|attacker| allowed(attacker)))
        };
        best(&|it| !self.shuns(it.id)).or_else(|| (!self.shunned.is_empty()).then(|| best(&|_| true))?).copied()
    }
}
