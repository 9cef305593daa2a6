//! Everyone that a brain can notice, in one index for each team.

use std::cell::{Cell, Ref, RefCell};
use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::geometry::{Bounds, LooseIndex};
use crate::id::{Id, Table};

/// Metres within which the nearest is looked for first.
const NEARBY: f32 = 3.0;

/// An attack that is still in its attack phase. Times are real seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swing {
    /// Tells it from the same fighter's next one.
    pub serial: u32,
    /// The move.
    pub source: Id,
    pub age: f32,
    /// Until its first hit window opens. Negative afterwards.
    pub due: f32,
    pub facing: Vec3,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Combatant {
    pub id: Id,
    /// Of its feet.
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
    /// A blow has staggered it.
    pub reeling: bool,
    pub is_helpless: bool,
    /// It recovers from an attack that met nobody.
    pub is_whiffing: bool,
    /// From 0 for one that stands still to 1 for one that runs or fights.
    pub noise: f32,
    pub team: i32,
    pub swing: Option<Swing>,
}

/// Each team's members, by their places among the combatants.
type Teams = BTreeMap<i32, (Vec<usize>, LooseIndex)>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct TargetIndex {
    combatants: Table<Combatant>,
    /// It is brought up to date when it is first needed.
    #[serde(skip)]
    teams: RefCell<Teams>,
    #[serde(skip)]
    is_indexed: Cell<bool>,
}

impl TargetIndex {
    /// Replaces everyone.
    pub fn take(&mut self, combatants: impl IntoIterator<Item = Combatant>) {
        self.combatants.clear();
        self.combatants.extend(combatants.into_iter().filter(|it| it.position.is_finite()).map(|it| (it.id, it)));
        self.is_indexed.set(false);
    }

    pub fn get(&self, id: Id) -> Option<&Combatant> {
        self.combatants.get(&id)
    }

    fn teams(&self) -> Ref<'_, Teams> {
        if !self.is_indexed.replace(true) {
            let teams = &mut *self.teams.borrow_mut();
            teams.values_mut().for_each(|team| team.0.clear());
            self.combatants
                .values()
                .enumerate()
                .for_each(|(place, it)| teams.entry(it.team).or_default().0.push(place));
            teams.retain(|_, team| !team.0.is_empty());
            for (members, index) in teams.values_mut() {
                index.update(members.iter().map(|it| Bounds::within(0.0, self.combatants[*it].position)));
            }
        }
        self.teams.borrow()
    }

    /// Visits the members of some teams that are within `range` of a point.
    pub fn each_near<'a>(
        &'a self,
        point: Vec3,
        range: f32,
        teams: impl Fn(i32) -> bool,
        mut visit: impl FnMut(&'a Combatant),
    ) {
        for (_, (members, index)) in self.teams().iter().filter(|it| teams(*it.0)) {
            let near = index.near(Bounds::within(range, point)).into_iter();
            let near = near.map(|member| &self.combatants[members[member as usize]]);
            near.filter(|it| it.position.distance_squared(point) <= range * range).for_each(&mut visit);
        }
    }

    /// The member of some teams that is nearest to `me`, of those that are `allowed` and within `range`.
    pub fn nearest(
        &self,
        me: &Combatant,
        range: f32,
        teams: impl Fn(i32) -> bool,
        allowed: impl Fn(&Combatant) -> bool,
    ) -> Option<&Combatant> {
        let mut best: Option<(f32, &Combatant)> = None;
        let mut radius = NEARBY;
        loop {
            self.each_near(me.position, radius.min(range), &teams, |other| {
                let distance = other.position.distance_squared(me.position);
                if other.id != me.id && best.is_none_or(|(least, _)| distance < least) && allowed(other) {
                    best = Some((distance, other));
                }
            });
            if best.is_some() || radius >= range {
                return best.map(|(_, combatant)| combatant);
            }
            radius *= 2.0;
        }
    }
}
