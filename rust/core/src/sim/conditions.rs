//! Answers the conditions of moves that are about the scene.

use super::{Arena, Host, Simulation};
use crate::action::{Condition, OwnTest, Phase, SceneTest, TargetState, Test};
use crate::defence::{Reaction, Side};
use crate::id::Id;
use crate::movement::{Facing, flat};

/// How many times its own height a fighter with no lock looks for a target.
const AHEAD: f32 = 2.5;

impl Simulation {
    /// Whom a fighter aims at or has locked, or else would turn to in an attack.
    pub(super) fn target_of(&self, id: Id, host: &dyn Host) -> Option<Id> {
        let aimed = self.body(id).and_then(|body| body.aim_target).filter(|it| host.is_in_scene(*it));
        let soft = || {
            let (lock, facing) = (self.lock_of(id)?, self.fighters.get(&id)?.facing(id, host));
            self.soft_target(
                lock,
                self.body(id).map_or(facing, |body| flat(body.intent).normalize_or(facing)),
                true,
                host,
            )
        };
        let target = aimed
            .or_else(|| Some(self.lock_target_of(id)?.target))
            .or_else(soft)
            .or_else(|| self.nearest_ahead(id, host))?;
        self.owner_of(target, host).or(Some(target))
    }

    /// The target of a fighter that has no lock to choose one.
    fn nearest_ahead(&self, id: Id, host: &dyn Host) -> Option<Id> {
        let fighter = self.fighters.get(&id).filter(|_| self.lock_of(id).is_none())?;
        let (origin, facing, team) =
            (host.position(id)?, fighter.facing(id, host), self.vitals_of(id).map_or(0, |it| it.team));
        let is_hostile = |it: Id| {
            self.fighters.contains_key(&it)
                && self.vitals_of(it).is_some_and(|it| !it.is_dead() && (team == 0 || it.team != team))
        };
        let is_ahead =
            |it: Id| host.position(it).is_some_and(|it| flat(it - origin).normalize_or_zero().dot(facing) > 0.7);
        let near = self.owners_within(origin, self.stature(id, host).height * AHEAD, true, host).into_iter();
        Some(near.filter(|it| is_hostile(it.0) && is_ahead(it.0)).min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    pub(super) fn passes(&self, id: Id, test: &SceneTest, target: impl Fn() -> Option<Id>, host: &dyn Host) -> bool {
        let health = |id| self.vitals_of(id).map(|it| it.health.value() / it.health.max());
        let answer = || match test {
            SceneTest::Target(state) => self.is_in_state(target()?, *state, id, host),
            SceneTest::TargetWithin(metres) => Some(host.position(id)?.distance(host.position(target()?)?) <= *metres),
            SceneTest::TargetHealthBelow(share) => Some(health(target()?)? <= *share),
            SceneTest::OwnHealthBelow(share) => Some(health(id)? <= *share),
            SceneTest::TargetHas(status) => Some(self.vitals.get(&target()?)?.statuses.get(status)?.stacks > 0),
            SceneTest::Script(number) => Some(self.fighters.get(&id)?.setup.granted.contains(number)),
        };
        answer() == Some(true)
    }

    fn is_in_state(&self, target: Id, state: TargetState, asker: Id, host: &dyn Host) -> Option<bool> {
        let fighter = self.fighters.get(&target).filter(|_| !self.is_dead(target))?;
        let action = fighter.actor.action();
        Some(match state {
            TargetState::Staggered => action.reaction().is_some(),
            TargetState::Helpless => action.reaction()?.is_helpless(),
            TargetState::Airborne => fighter.body.as_ref()?.motor.gait.is_airborne(),
            TargetState::Down => action.reaction()? == Reaction::Knockdown,
            TargetState::Guarding => action.phase() == Phase::Guard,
            TargetState::Attacking => action.phase() == Phase::Attack,
            TargetState::Whiffing => fighter.actor.is_whiffing(),
            TargetState::FacingAway => {
                let way = flat(host.position(asker)? - host.position(target)?).try_normalize()?;
                Side::at(Facing::angle(fighter.facing(target, host), way)) == Side::Back
            }
            TargetState::Unaware => self.brains.values().find(|it| it.drives(target))?.mind.target.is_none(),
        })
    }

    /// Whether a brain may ask for a move. What can be told only when the press takes effect is left until then.
    pub(super) fn may_ask_for(&self, id: Id, conditions: &[Condition], target: Id, host: &dyn Host) -> bool {
        let answer = |test: &Test| match test {
            Test::Hands(_) | Test::Scene(SceneTest::Script(_)) => None,
            Test::Own(test) => {
                let actor = &self.fighters.get(&id)?.actor;
                (!matches!(test, OwnTest::LastAttack(_)) || actor.action().attack().is_none())
                    .then(|| actor.passes(test))
            }
            Test::Scene(test) => Some(self.passes(id, test, || Some(target), host)),
        };
        conditions.iter().all(|it| it.holds(answer))
    }
}

impl Arena<'_> {
    /// Asks the game's own conditions about each fighter that has a press waiting.
    pub(super) fn ask_conditions(self) {
        if !self.host.has_own_conditions() {
            return;
        }
        let askers: Vec<_> = self.fight.edit(|sim| {
            sim.local.places.take();
            let pressing = sim.fighters.iter().filter(|it| it.1.actor.has_press());
            pressing.filter_map(|(id, it)| Some((*id, it.weapon?, sim.target_of(*id, self.host)))).collect()
        });
        for (id, weapon, target) in askers {
            let granted = self.host.own_conditions_met(id, weapon, target);
            self.fight.edit(|sim| sim.fighters.get_mut(&id).map(|it| it.setup.granted = granted));
        }
    }
}
