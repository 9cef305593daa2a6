use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::BossPhase;

use super::body::CombatCharacterBody;
use super::brain::CombatBrain;
use super::inventory::choices;
use super::moveset::CombatMoveset;
use crate::glue::{NodeRef, amount, look_up, name_of};
use crate::world::World;

/// A stage of a boss's fight, for [member CombatBrain.phases].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatPhase {
    /// It begins when the fighter is down to this share of its health. Only full health takes it back.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    pub health_ratio: f32,
    /// The weapon in hand gets these moves. Left empty, it keeps those of the phase before.
    #[export]
    pub moveset: Option<Gd<CombatMoveset>>,
    /// A clip that it opens with, which nothing interrupts.
    #[export]
    pub animation: StringName,
    /// Hits pass through during that clip.
    #[export]
    #[init(val = true)]
    pub invulnerable: bool,
}

impl CombatBrain {
    fn phases_in_order(&self) -> Vec<Gd<CombatPhase>> {
        let mut all: Vec<_> = self.phases.iter_shared().flatten().collect();
        all.sort_by(|a, b| amount(b.bind().health_ratio).total_cmp(&amount(a.bind().health_ratio)));
        all
    }

    pub(super) fn phase_tunings(&self, world: &World, brain: Id) -> Vec<BossPhase> {
        let tuning = |(index, phase): (usize, Gd<CombatPhase>)| {
            let it = phase.bind();
            it.moveset.iter().for_each(|moveset| moveset.bind().enrol_as(world, brain, &format!("phase {index}")));
            BossPhase {
                health: amount(it.health_ratio),
                clip: name_of(&it.animation),
                is_invulnerable: it.invulnerable,
            }
        };
        self.phases_in_order().into_iter().enumerate().map(tuning).collect()
    }

    /// Gives its fighter's weapon the moves that go with `count` phases having begun. It may run scripts.
    pub fn show_phase(world: &World, this: NodeRef<Self>, count: usize) -> Option<()> {
        let (id, mut node) = (this.id()?, this.get()?);
        let fighter = world.fight.read(|sim| sim.driven_by(sim.brains.get(&id)?, world.arena().host))?;
        let body = look_up::<CombatCharacterBody>(fighter)?;
        let held = body.bind().get_weapon();
        let mut weapon = held.or_else(|| choices(&body).into_iter().next())?;
        let own = node.bind().phases_in_order().into_iter().take(count).rev().find_map(|it| it.bind().moveset.clone());
        let first = node.bind_mut().first_moveset.get_or_insert_with(|| weapon.bind().moveset.clone()).clone();
        weapon.bind_mut().set_moveset(own.or(first));
        Some(())
    }
}
