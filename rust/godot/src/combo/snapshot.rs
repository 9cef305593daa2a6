//! A fighter's share of a snapshot.

use godot::prelude::*;
use melee_core::combo::{Actor, Phase};
use serde::{Deserialize, Serialize};

use super::show::SavedDisplay;
use super::{arsenal, ragdoll, show};
use crate::support::NodeRef;
use crate::trace::MeleeWeapon;
use crate::world::World;

#[derive(Serialize, Deserialize)]
pub struct SavedFighter {
    owner: NodeRef<Node3D>,
    actor: Actor,
    weapon: NodeRef<MeleeWeapon>,
    /// Each weapon that it carries, and whether that is stowed.
    carried: Vec<(NodeRef<MeleeWeapon>, bool)>,
    announcer: NodeRef<MeleeWeapon>,
    soft_target: (NodeRef<Node3D>, u32),
    anchor: NodeRef<Node3D>,
    display: SavedDisplay,
}

pub fn save(world: &World) -> Vec<SavedFighter> {
    let save = |fighter: &super::SharedFighter| {
        let fighter = fighter.borrow();
        SavedFighter {
            owner: fighter.parts.owner,
            actor: fighter.actor.clone(),
            weapon: fighter.parts.weapon,
            carried: fighter
                .carried
                .iter()
                .map(|weapon| (*weapon, weapon.get().is_some_and(|it| it.bind().is_stowed())))
                .collect(),
            announcer: fighter.announcer,
            soft_target: fighter.soft_target,
            anchor: fighter.anchor,
            display: fighter.display.save(),
        }
    };
    world.fighters.all().iter().map(save).collect()
}

pub fn restore(world: &World, all: Vec<SavedFighter>) {
    for saved in all {
        let Some(shared) = world.resident(saved.owner).map(|owner| world.fighters.of(&owner)) else { continue };
        let mut fighter = shared.borrow_mut();
        let [was_dead, dead] = [&fighter.actor, &saved.actor].map(|actor| actor.action().phase() == Phase::Dead);
        let still_carried: Vec<_> =
            saved.carried.iter().filter(|(weapon, _)| fighter.carried.contains(weapon)).collect();
        (fighter.actor, fighter.parts.weapon, fighter.announcer) = (saved.actor, saved.weapon, saved.announcer);
        (fighter.soft_target, fighter.anchor) = (saved.soft_target, saved.anchor);
        fighter.carried = saved.carried.iter().map(|(weapon, _)| *weapon).collect();
        fighter.display.restore(saved.display);
        let body = fighter.parts.body;
        drop(fighter);
        still_carried.into_iter().for_each(|(weapon, stowed)| arsenal::set_stowed(*weapon, *stowed));
        if was_dead != dead {
            ragdoll::set_limp(body, dead);
        }
        show::snap(&shared);
    }
}
