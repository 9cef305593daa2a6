//! Each fighter's attacks as a brain sees them, kept between thoughts.

use std::cell::{LazyCell, RefCell};
use std::rc::Rc;

use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Band, Tactic};
use melee_core::combo::{Clip, Lunge, Move, MoveKind, Situation, choose};
use rustc_hash::FxHashMap;

use super::{figures, node_of};
use crate::combo::CombatMoveset;
use crate::support::{NodeRef, amount, descendants};
use crate::trace::{MeleeWeapon, reach};
use crate::world::World;

/// Seconds, at the least, after which the moves are read again. Resources give no sign when they are edited.
const FRESH: f64 = 2.0;

/// Seconds after which their reach is measured again too, which costs far more.
const MEASURED: f64 = 30.0;

struct Repertoire {
    /// With the fighter's height in centimetres.
    source: (NodeRef<MeleeWeapon>, NodeRef<CombatMoveset>, i32),
    expires: f64,
    measured: f64,
    tactics: Rc<[Tactic]>,
}

#[derive(Default)]
pub struct Repertoires(RefCell<FxHashMap<Id, Repertoire>>);

impl Repertoires {
    pub fn of(&self, world: &World, id: Id, height: f32) -> Rc<[Tactic]> {
        let held = || {
            let owner = node_of(id)?;
            let weapon = world.fighters.get(Some(owner.instance_id()))?.borrow().parts.weapon.in_tree()?;
            let moveset = weapon.bind().live_moveset()?;
            Some((owner, weapon, moveset))
        };
        let Some((owner, weapon, moveset)) = held() else { return Rc::default() };
        let source = ((&weapon).into(), (&moveset).into(), (height * 100.0).round() as i32);
        let mut all = self.0.borrow_mut();
        if let Some(known) = all.get(&id).filter(|known| known.source == source && world.time() < known.expires) {
            return known.tactics.clone();
        }
        if all.len() == all.capacity() {
            all.retain(|id, _| node_of(*id).is_some());
        }
        if let Some((excess, fighter)) = moveset.bind().excess().zip(world.fighters.get(Some(owner.instance_id()))) {
            fighter.borrow().complaint.borrow_mut().raise(owner.upcast_ref(), &excess);
        }
        let recent = all.get(&id).filter(|known| known.source == source && world.time() < known.measured + MEASURED);
        let measured = recent.map_or(world.time(), |known| known.measured);
        let tactics = read(world, &owner, &weapon, &moveset.bind(), height, recent.map_or(&[], |known| &known.tactics));
        // Fighters that came together do not all expire together.
        let expires = world.time() + FRESH + (id % 61) as f64 / 61.0;
        all.insert(id, Repertoire { source, expires, measured, tactics: tactics.clone() });
        tactics
    }
}

fn read(
    world: &World,
    owner: &Gd<Node3D>,
    weapon: &Gd<MeleeWeapon>,
    moveset: &CombatMoveset,
    height: f32,
    known: &[Tactic],
) -> Rc<[Tactic]> {
    let windows = LazyCell::new(|| descendants(owner.upcast_ref()));
    let moves: Vec<Move> = moveset.all().map(|it| it.bind().tuning(Clip::default(), &[])).collect();
    let attacks = moveset.all().zip(&moves).filter(|(_, tuning)| tuning.kind == MoveKind::Attack);
    let tactic = |(it, tuning): (Gd<crate::combo::CombatMove>, &Move)| {
        let it = it.bind();
        let reach = if it.ai_reach > 0.0 {
            let (far, advance) = (amount(it.ai_reach), tuning.lunge.distance.min(amount(it.ai_reach) / 2.0));
            let band = Band { low: -far / 2.0, high: height / 2.0 + far / 2.0, near: 0.0, far: far - advance };
            reach::Reach { far, advance, bands: vec![band] }
        } else if let Some(known) = known.iter().find(|known| known.source == tuning.source && known.reach > 0.0) {
            reach::Reach { far: known.reach, advance: known.travel + known.lunge.distance, bands: known.bands.clone() }
        } else {
            let mut reach = reach::reach_among(weapon, &it, &windows).unwrap_or_default();
            let sole = figures::stature(world, owner.instance_id()).sole;
            reach.bands.iter_mut().for_each(|band| (band.low, band.high) = (band.low - sole, band.high - sole));
            reach
        };
        // Root motion takes the place of a lunge.
        let lunges = tuning.lunge.distance > 0.0 && (it.ai_reach > 0.0 || reach.advance == tuning.lunge.distance);
        let linked = moves.iter().filter(|other| tuning.links.contains(&other.name));
        let next = choose(&moves, &tuning.input, Some(tuning), |situation| situation == Situation::Always);
        Tactic {
            source: tuning.source,
            name: tuning.name.clone(),
            reach: reach.far,
            travel: if lunges { 0.0 } else { reach.advance },
            lunge: Lunge { distance: if lunges { reach.advance } else { 0.0 }, ..tuning.lunge },
            bands: reach.bands,
            min_distance: amount(it.ai_min_distance),
            weight: amount(it.ai_weight),
            cooldown: amount(it.ai_cooldown),
            health: (amount(it.ai_min_health_ratio), amount(it.ai_max_health_ratio)),
            stamina_cost: tuning.stamina_cost,
            situation: tuning.situation,
            link_only: tuning.link_only,
            followers: linked.chain(next).map(|it| it.source).filter(|it| *it != tuning.source).collect(),
        }
    };
    attacks.map(tactic).collect()
}
