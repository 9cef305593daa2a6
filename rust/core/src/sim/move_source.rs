//! Gathers a fighter's moves from its weapon, its clips and its settings, when an action may begin.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::{DodgeTuning, Fighter, Host, Simulation, WindowTuning};
use crate::action::{Actor, Clip, Move, MoveKind, MoveSource, MoveWindow, Pairing, Role, SceneTest, WindowKind};
use crate::defence::{GuardTuning, Pool};
use crate::id::{Id, Name};

pub(super) struct FighterMoves<'a> {
    id: Id,
    host: &'a dyn Host,
    sim: &'a Simulation,
    fighter: &'a Fighter,
    /// What is left of its stamina, if it has vitals.
    stamina: Cell<Option<Pool>>,
    moves: OnceCell<Vec<Move>>,
    target: OnceCell<Option<Id>>,
}

impl Simulation {
    /// Lets a fighter's actor choose among the fighter's moves.
    pub(super) fn with_moves(&mut self, index: usize, host: &dyn Host, work: impl FnOnce(&mut Actor, &FighterMoves)) {
        let mut actor = std::mem::take(&mut self.fighters[index].actor);
        let Some((&id, fighter)) = self.fighters.get_index(index) else { return };
        let source = FighterMoves {
            id,
            host,
            sim: self,
            fighter,
            stamina: Cell::new(None),
            moves: OnceCell::new(),
            target: OnceCell::new(),
        };
        work(&mut actor, &source);
        if let Some((stamina, row)) = source.stamina.get().and_then(|it| Some((it, self.vitals.get_mut(&id)?))) {
            row.vitals.stamina = stamina;
        }
        self.fighters[index].actor = actor;
    }

    /// The moves of the weapon in a fighter's hand.
    pub(super) fn moves_of(&self, id: Id, host: &dyn Host) -> Vec<Move> {
        let Some(weapon) = self.live_weapon_of(id) else { return Vec::new() };
        let windows = self.local.windows_of.get(&id).into_iter().flatten().filter_map(|id| self.windows.get(id));
        let armed: SmallVec<[_; 8]> = windows.filter(|it| self.is_armed(it)).map(|it| &it.setup.tuning).collect();
        host.moves(id, weapon, &|clip, name| WindowTuning::span_of(armed.iter().copied(), clip, name))
    }

    pub(super) fn live_weapon_of(&self, fighter: Id) -> Option<Id> {
        self.fighters.get(&fighter)?.weapon.filter(|id| self.weapons.get(id).is_some_and(|it| it.setup.live))
    }
}

impl FighterMoves<'_> {
    fn target(&self) -> Option<Id> {
        *self.target.get_or_init(|| self.sim.target_of(self.id, self.host))
    }

    /// The first of some clips that it has, or else a pause of `length`.
    fn first(&self, names: &[&Name], length: f64) -> Move {
        let clip =
            |name: &&&Name| Some(Clip { name: (**name).clone(), length: self.host.clip_length(self.id, name, true)? });
        let found = names.iter().filter(|name| !name.is_empty()).find_map(|name| clip(&name));
        Move::of(found.unwrap_or(Clip { name: Name::default(), length }))
    }

    fn dodge(&self, clip: &Name, tuning: &DodgeTuning) -> Move {
        let plain = self.first(&[clip], tuning.duration.min(10.0));
        let (start, end) = tuning.invulnerable;
        Move {
            kind: MoveKind::Dodge,
            commitment: if tuning.duration > 0.0 { tuning.duration.min(plain.clip.length) } else { plain.clip.length },
            travel: tuning.distance,
            stamina_cost: tuning.stamina_cost,
            turn_rate: f32::MAX,
            windows: vec![MoveWindow::new(WindowKind::Invulnerable, start, end)],
            ..plain
        }
    }
}

impl MoveSource for FighterMoves<'_> {
    fn moves(&self) -> &[Move] {
        self.moves.get_or_init(|| self.sim.moves_of(self.id, self.host))
    }

    fn own(&self, role: Role) -> Move {
        let body = self.fighter.body.as_ref().and_then(|body| Some((body.setup.clips.as_deref()?, &body.setup.tuning)));
        match (role, body) {
            (Role::Reaction(it), body) => {
                let plain = self.first(&body.map(|body| body.0.of_reaction(it)).unwrap_or_default(), it.length());
                let share = body.map_or(0.5, |body| body.0.waiting_point(it, &plain.clip.name));
                Move { commitment: plain.clip.length * share, ..plain }
            }
            (Role::Guard, Some((clips, _))) => self.first(&[&clips.guard], 0.0),
            (Role::Dodge, Some((clips, tuning))) => self.dodge(&clips.dodge, &tuning.dodge),
            (Role::Death, Some((clips, _))) => self.first(&[&clips.death], 0.0),
            (_, None) => self.first(&[], 0.0),
        }
    }

    fn guard(&self) -> Option<GuardTuning> {
        Some(self.fighter.setup.guard.filter(|guard| guard.enabled && guard.running)?.tuning)
    }

    fn passes(&self, test: &SceneTest) -> bool {
        self.sim.passes(self.id, test, || self.target(), self.host)
    }

    fn has_victim(&self, pairing: &Pairing) -> bool {
        self.target().is_some_and(|target| self.sim.can_pair(self.id, pairing, target, self.host))
    }

    fn spend(&self, cost: f32) -> bool {
        let Some(mut stamina) = self.stamina.get().or_else(|| Some(self.sim.vitals_of(self.id)?.stamina)) else {
            return true;
        };
        let enough = stamina.spend(cost);
        self.stamina.set(Some(stamina));
        enough
    }
}
