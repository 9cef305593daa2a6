//! Answers the questions of brains and encounters.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use godot::prelude::*;
use melee_core::action::{Clip, Move, MoveKind};
use melee_core::ai::{Corner, KeepOut, Reach, Tactic, Terrain, Wave};
use melee_core::id::{Id, Name};
use melee_core::movement::Hull;
use melee_core::sim::{Level, Nodes};
use melee_core::sim::{Stature, Tactician};
use rustc_hash::FxHashMap;

use super::models::moveset_of;
use crate::classes::{CombatEncounter, CombatMove, Encounters, Launchers, MeleeWeapon, reach_among};
use crate::glue::{Handle, Pruned, descendants, look_up, name_of, prune};
use crate::physics::{LevelTerrain, Navigation};
use crate::world::World;

/// Seconds, at the least, after which a fighter's moves are read again. Resources give no sign when they are edited.
const FRESH: f64 = 2.0;
/// Seconds after which their reach is measured again too, which costs far more.
const MEASURED: f64 = 30.0;
/// Seconds after which the shapes of a target that the kit does not move are measured again.
const STATURE_FRESH: f64 = 1.0;

/// One fighter's attacks as a brain sees them.
#[derive(Default)]
struct Repertoire {
    /// The weapon, its moveset, and the fighter's height in centimetres.
    source: (Id, Id, i32),
    expires: f64,
    tactics: Arc<[Tactic]>,
    /// When the first of these was measured.
    measured: f64,
    reaches: FxHashMap<Id, Reach>,
}

#[derive(Default)]
pub(super) struct TacticsCache {
    repertoires: Pruned<Repertoire>,
    /// Each with when it was measured.
    statures: Pruned<(Stature, f64)>,
    /// It is opened when the first brain of a step needs it.
    pub navigation: RefCell<Option<Option<Rc<Navigation>>>>,
}

impl World {
    fn navigation(&self) -> Option<Rc<Navigation>> {
        self.part::<TacticsCache>()
            .navigation
            .borrow_mut()
            .get_or_insert_with(|| Navigation::open(self).map(Rc::new))
            .clone()
    }
}

impl Repertoire {
    fn read(
        &mut self,
        launchers: &Launchers,
        fighter: Id,
        weapon: &Gd<MeleeWeapon>,
        all: &[Gd<CombatMove>],
        stature: Stature,
    ) {
        let windows = LazyCell::new(|| look_up::<Node>(fighter).map(|it| descendants(&it)).unwrap_or_default());
        let all: Vec<_> = all.iter().map(Gd::bind).collect();
        let moves: Vec<Move> = all.iter().map(|it| it.tuning(Clip::default(), None)).collect();
        self.reaches.retain(|_, reach| reach.far > 0.0);
        let attacks = all.into_iter().zip(&moves).filter(|(_, tuning)| tuning.kind == MoveKind::Attack);
        let tactic = |(node, it): (GdRef<CombatMove>, &Move)| {
            let measure = || reach_among(weapon, &node, &windows).unwrap_or_default();
            let known = || self.reaches.entry(it.source).or_insert_with(measure).clone();
            let mut habits = node.habits();
            if habits.reach == 0.0 {
                habits.reach = launchers.range(fighter, &name_of(&node.animation)).unwrap_or_default();
            }
            Tactic::of(it, &moves, habits, (stature.height, stature.sole), known)
        };
        self.tactics = attacks.map(tactic).collect();
    }
}

impl Tactician for World {
    fn tactics(&self, fighter: Id, weapon: Id, stature: Stature) -> Arc<[Tactic]> {
        let (cache, now) = (self.part::<TacticsCache>(), self.age.get());
        let Some(moveset) = moveset_of(weapon) else { return Arc::default() };
        let (all, limit) = &mut *cache.repertoires.borrow_mut();
        prune(all, limit);
        let (source, turn) =
            ((weapon, moveset.id(), (stature.height * 100.0).round() as i32), (all.len() % 61) as f64 / 61.0);
        let known = all.entry(fighter).or_default();
        if (known.source != source || now >= known.expires)
            && let Some(node) = look_up(weapon)
        {
            if known.source != source || now >= known.measured + MEASURED {
                *known = Repertoire { source, measured: now + turn * MEASURED, ..Repertoire::default() };
            }
            let moves = moveset.bind().checked().inspect_err(|excess| self.report_once(fighter, excess));
            known.read(self.part(), fighter, &node, &moves.unwrap_or_default(), stature);
            // Fighters that came together do not all expire together.
            known.expires = now + FRESH + turn;
        }
        known.tactics.clone()
    }

    fn study(&self, fighter: Id, weapon: Id, nth: usize) -> bool {
        let is_new =
            self.part::<TacticsCache>().repertoires.borrow().0.get(&fighter).is_none_or(|it| it.source.0 != weapon);
        let Some(it) = moveset_of(weapon).filter(|_| is_new).and_then(|it| it.bind().all().nth(nth)) else {
            return false;
        };
        if let Some((weapon, fighter)) = look_up(weapon).zip(look_up::<Node>(fighter)) {
            reach_among(&weapon, &it.bind(), &descendants(&fighter));
        }
        true
    }

    fn stature(&self, target: Id) -> Stature {
        let measure = || {
            let basis = self.frame(target)?.matrix3;
            let hull = Hull::round(self.shapes_of(target), basis);
            let (usual, size) = (Stature::USUAL, [basis.x_axis.length(), basis.y_axis.length()]);
            let usual =
                || Stature::of(Hull { radius: usual.radius * size[0], height: usual.height * size[1], ..hull }, 0.0);
            Stature::of(hull, (basis * hull.base).y).or_else(usual)
        };
        let (cache, now) = (self.part::<TacticsCache>(), self.age.get());
        let (all, limit) = &mut *cache.statures.borrow_mut();
        prune(all, limit);
        let known = all.entry(target).or_insert((Stature::USUAL, f64::NEG_INFINITY));
        if now - known.1 >= STATURE_FRESH {
            *known = (measure().unwrap_or(Stature::USUAL), now);
        }
        known.0
    }

    fn path(&self, from: Vec3, to: Vec3, layers: u32) -> Vec<Corner> {
        self.navigation().and_then(|navigation| navigation.path(from, to, layers)).unwrap_or_default()
    }

    fn footing(&self, point: Vec3) -> Option<Vec3> {
        self.navigation()?.closest_point(point)
    }

    fn keep_outs(&self) -> Vec<KeepOut> {
        self.navigation().and_then(|navigation| navigation.obstacles()).unwrap_or_default()
    }

    fn terrain(&self, body: Id, sole: f32, keep_outs: Vec<KeepOut>) -> Option<Box<dyn Terrain + '_>> {
        Some(Box::new(LevelTerrain::open(self, look_up(body)?, sole, keep_outs)?))
    }

    fn nearest_encounter(&self, node: Id) -> Option<Id> {
        self.part::<Encounters>().nearest(node)
    }

    fn waves(&self, encounter: Id) -> Vec<Wave> {
        look_up::<CombatEncounter>(encounter).map(|it| it.bind().wave_tunings()).unwrap_or_default()
    }

    fn name_of(&self, spawner: Id) -> Name {
        look_up::<Node>(spawner).map(|node| name_of(&node.get_name())).unwrap_or_default()
    }
}
