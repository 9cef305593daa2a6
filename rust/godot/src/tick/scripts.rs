//! Carries out what the simulation has decided. Any of it may run scripts, which may free anything.

use std::cell::RefCell;

use glam::Affine3A;
use godot::classes::CharacterBody3D;
use godot::prelude::*;
use melee_core::action::ClipCue;
use melee_core::ai::Spawn;
use melee_core::id::{Id, Table};
use melee_core::sim::{BodyMove, BodyPlace, Event, Hit, HitObject, Newcomer, Scripts, Showing};

use super::colliders::ColliderCache;
use super::line::PeerLine;
use super::models::moveset_of;
use super::posing::{Unposed, show, straighten_arms};
use super::signals::announce;
use super::tactics::TacticsCache;
use crate::animation::{BorrowedMixer, hear_other_threads};
use crate::classes::{
    CombatCharacterBody, CombatCondition, CombatEncounter, CombatSpawner, FighterModels, MeleeWeapon, Mirrors, Origin,
    ScriptHit, WeaponIndex, carry, find_mixer, make_enemy, refresh_links, review_faulty_windows, set_limp,
    sort_weapons,
};
use crate::glue::{Handle, NodeRef, ToEngine, argument, in_tree, look_up};
use crate::input::Players;
use crate::view::Cameras;
use crate::view::Screens;
use crate::world::World;

impl Scripts for World {
    fn hear_players(&self, delta: f32) {
        PeerLine::begin_step(self);
        self.part::<Screens>().forget();
        self.part::<TacticsCache>().navigation.take();
        self.part::<Mirrors>().follow();
        self.part::<Cameras>().steer(self);
        self.part::<Players>().drive(self, delta);
    }

    fn refit_fighters(&self) {
        refresh_links(self);
        rearm(self, false);
        self.part::<FighterModels>().refit(self);
    }

    fn refit_windows(&self, delta: f32) {
        hear_other_threads();
        refresh_links(self);
        if delta > 0.0 {
            review_faulty_windows(self);
        }
        ColliderCache::forget(self);
    }

    fn has_own_conditions(&self) -> bool {
        CombatCondition::any_is_scripted()
    }

    fn own_conditions_met(&self, fighter: Id, weapon: Id, target: Option<Id>) -> Vec<u64> {
        let moves: Vec<_> = moveset_of(weapon).map(|it| it.bind().all().collect()).unwrap_or_default();
        let lists = moves.iter().map(|it| it.bind().conditions.clone()).collect::<Vec<_>>();
        let scripted = lists.iter().flat_map(|list| list.iter_shared().flatten()).filter(|it| it.bind().is_scripted());
        let holds = |condition: &Gd<CombatCondition>| {
            if !condition.has_method("_holds") {
                let cure = "Attach one with func _holds(fighter, target) -> bool, or choose another kind.";
                self.report_once(
                    fighter,
                    &format!("a condition of its moves is of the kind Script, but has none. {cure}"),
                );
                return false;
            }
            // The engine logs whatever goes wrong inside a script.
            condition.clone().try_call("_holds", &[argument(fighter), argument(target)]).is_ok_and(|it| it.booleanize())
        };
        scripted.collect::<Vec<_>>().into_iter().filter(holds).map(|it| it.id().0).collect()
    }

    fn announce(&self, event: Event) {
        announce(self, event);
    }

    fn make_hit(&self, hit: &Hit) -> Box<dyn HitObject + '_> {
        Box::new(ScriptHit::of(self, hit))
    }

    fn show(&self, showing: &Showing, delta: f32) {
        show(self, showing, delta);
    }

    fn straighten_arms(&self, fighter: Id) {
        straighten_arms(self, fighter);
    }

    fn lend(&self, fighter: Id, cue: Option<&ClipCue>, delta: f32) {
        let model = self.part::<FighterModels>().of(fighter);
        let Some(mixer) = model.mixer.get().in_tree() else { return };
        let mut borrowed = model.borrowed.take().unwrap_or_else(|| BorrowedMixer::new(self, &mixer).into());
        borrowed.show(cue, delta);
        model.borrowed.set(Some(borrowed).filter(|it| it.mixer == model.mixer.get()));
    }

    fn move_body(&self, body: Id, to: &BodyMove) {
        let Some(mut node) = (to.velocity.is_some() || to.frame.is_some() || to.leapt)
            .then(|| in_tree::<CharacterBody3D>(body))
            .flatten()
        else {
            return;
        };
        to.velocity.inspect(|velocity| node.set_velocity(velocity.engine()));
        to.frame.inspect(|frame| node.set_global_transform(frame.engine()));
        to.leapt
            .then(|| in_tree::<Node>(body))
            .flatten()
            .into_iter()
            .for_each(|mut node| node.reset_physics_interpolation());
    }

    fn spawn(&self, spawner: Id, squad: Option<(usize, usize)>) {
        make_enemy(self, NodeRef::of(spawner), squad, Origin::New);
    }

    fn respawn(&self, spawner: Id, spawn: &Spawn) {
        make_enemy(self, NodeRef::of(spawner), spawn.squad, Origin::Snapshot(spawn.serial));
    }

    fn copy_spawn(&self, newcomer: &Newcomer) -> Option<Id> {
        Some(make_enemy(self, NodeRef::of(newcomer.spawner), newcomer.squad, Origin::Server(newcomer))?.id())
    }

    fn carry(&self, weapon: Id, parent: Id, place: Option<Affine3A>) {
        let is_sound = place.is_none_or(|it| it.is_finite()) && !self.arena().host.holds(weapon, parent);
        let both = in_tree(weapon).zip(in_tree(parent)).filter(|_| is_sound);
        both.map(|(weapon, parent)| carry(weapon, parent, place.map(|it| it.engine())));
    }

    fn despawn(&self, root: Id, at_once: bool) {
        let Some(mut node) = look_up::<Node>(root) else { return };
        node.queue_free();
        node.get_parent().filter(|_| at_once).into_iter().for_each(|mut parent| parent.remove_child(&node));
    }

    fn bring_back(&self, id: Id) {
        CombatEncounter::bring_back(self, NodeRef::of(id));
        CombatSpawner::bring_back(self, NodeRef::of(id));
    }

    fn restore_body(&self, body: Id, place: &BodyPlace, cue: Option<ClipCue>, death: Option<bool>) {
        let Some(mut node) = in_tree::<CharacterBody3D>(body) else { return };
        let model = self.part::<FighterModels>().of(body);
        // Posing costs more than all the rest, and a rollback would throw the pose away.
        model.restored.set(Some(cue.into()));
        model.bent_in.take();
        self.part::<Unposed>().0.borrow_mut().insert(body, ());
        node.set_velocity(if place.velocity.is_finite() { place.velocity.engine() } else { Vector3::ZERO });
        match node.get_parent().map(|parent| parent.id()) == place.parent {
            true if place.local.is_finite() => node.set_transform(place.local.engine()),
            false if place.global.is_finite() => node.set_global_transform(place.global.engine()),
            _ => {}
        }
        death.into_iter().for_each(|dead| set_limp(NodeRef::of(body), dead));
        rearm(self, true);
    }
}

/// Sorts the weapons of each body that wants another, or has gained or lost one.
fn rearm(world: &World, is_restored: bool) {
    let mut bodies = world.fight.edit(|sim| std::mem::take(&mut sim.local.rearmed));
    bodies.append(&mut world.part::<RefCell<WeaponIndex>>().borrow_mut().rearmed);
    let bodies: Table<()> = bodies.into_iter().map(|body| (body, ())).collect();
    for id in bodies.into_keys() {
        match in_tree::<CombatCharacterBody>(id) {
            Some(body) if body.bind().membership.is_in(world) => sort_weapons(world, body, is_restored),
            Some(_) => {}
            None => _ = lend_mixer(world, id),
        }
    }
}

/// Another peer has had a fighter with no body attack with a weapon.
fn lend_mixer(world: &World, id: Id) -> Option<()> {
    let weapon = world.fight.read(|sim| sim.fighters.get(&id).filter(|it| it.body.is_none())?.weapon);
    let named = in_tree::<MeleeWeapon>(weapon?)?.bind().animation_mixer.get();
    world.part::<FighterModels>().set_mixer(world, id, find_mixer(&in_tree::<Node3D>(id)?, named));
    Some(())
}
