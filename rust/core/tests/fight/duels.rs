//! One rule at a time, from an intent to its last consequence.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use melee_core::action::{Action, ActionEvent, DODGE, GUARD, Phase};
use melee_core::defence::Outcome::{self, AlreadyDead, Blocked, Hit, Killed, Parried, SameTeam};
use melee_core::defence::{Reaction, Side};
use melee_core::geometry::Bounds;
use melee_core::id::Id;
use melee_core::sim::{Event, Intent, LockOrder, Nodes};

use crate::scene::{Numbering, Part, Scene};
use crate::sword::{DAMAGE, OPEN};

/// It stands between the two of a duel.
const WALL: Bounds = Bounds { min: vec3(-3.0, 0.0, -0.65), max: vec3(3.0, 3.0, -0.55) };

/// A hero and a foe, face to face and within reach.
fn duel(walls: &[Bounds]) -> (Scene, Id, Id) {
    let scene = Scene::new(walls, Numbering::Plain);
    let (hero, foe) = (scene.add(1, Vec3::ZERO, 0.0), scene.add(2, Vec3::NEG_Z * 1.2, PI));
    scene.wait(0.1);
    (scene, hero, foe)
}

fn reaction(scene: &Scene, fighter: Id) -> Option<Reaction> {
    match scene.action(fighter) {
        Action::Stagger { reaction, .. } => Some(reaction),
        Action::Guard { reaction, .. } => reaction,
        _ => None,
    }
}

fn slash_until_it_lands(scene: &Scene, fighter: Id) {
    let before = scene.outcomes().len();
    scene.tap(fighter, "slash");
    scene.wait_until(|| scene.outcomes().len() > before);
}

fn locked(scene: &Scene, fighter: Id) -> Option<Id> {
    scene.fight.read(|sim| Some(sim.locks[&scene.part(fighter, Part::Lock)].held?.target))
}

#[test]
fn a_press_swings_the_blade_which_hits_once_within_its_window() {
    let (scene, hero, foe) = duel(&[]);
    let is_open = || scene.fight.read(|sim| sim.windows[&scene.part(hero, Part::SlashWindow)].is_open());
    scene.tap(hero, "slash");
    scene.wait(OPEN.0 as f32 - 0.05);
    assert_eq!((scene.phase(hero), is_open(), scene.health(foe)), (Phase::Attack, false, 100.0));
    scene.wait_until(|| !scene.outcomes().is_empty());
    assert!(is_open());
    assert_eq!((scene.health(foe), reaction(&scene, foe)), (100.0 - DAMAGE, Some(Reaction::Hit(Side::Front))));
    scene.wait(2.0);
    assert_eq!((scene.outcomes(), is_open(), scene.health(hero)), (vec![Hit], false, 100.0));
    assert_eq!([hero, foe].map(|it| scene.phase(it)), [Phase::Free; 2]);
    assert!(scene.position(foe).unwrap().z < -1.21, "the blow shoves it");
    let log = scene.log.borrow();
    let story = log.events.iter().filter_map(|event| match event {
        Event::Action { event: ActionEvent::AttackStarted(_), .. } => Some("started"),
        Event::WindowBegan(_) => Some("opened"),
        Event::WindowEnded(_) => Some("closed"),
        Event::Action { event: ActionEvent::RecoveryStarted(_), .. } => Some("recovering"),
        Event::Action { event: ActionEvent::AttackFinished, .. } => Some("finished"),
        _ => None,
    });
    assert_eq!(story.collect::<Vec<_>>(), ["started", "opened", "closed", "recovering", "finished"]);
    assert_eq!(log.complaints, [""; 0]);
}

#[test]
fn the_blade_arrives_at_the_same_time_and_place_at_any_step_length() {
    let land = |rate: u32| {
        let (scene, hero, _) = duel(&[]);
        scene.tap(hero, "slash");
        (0..rate).for_each(|_| scene.step(1.0 / rate as f32));
        assert_eq!(scene.outcomes(), [Hit], "at {rate} steps a second");
        scene.log.borrow().hits[0]
    };
    let fine = land(240);
    for coarse in [2, 7, 30, 60].map(land) {
        assert!((coarse.time - fine.time).abs() < 1e-3, "{coarse:?} against {fine:?}");
        assert!(coarse.position.distance(fine.position) < 0.02, "{coarse:?} against {fine:?}");
    }
}

#[test]
fn each_strike_of_a_window_hits() {
    let (scene, hero, _) = duel(&[]);
    scene.tap(hero, "flurry");
    scene.wait(1.5);
    assert_eq!(scene.log.borrow().hits.iter().map(|hit| hit.strike.2).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn enough_hits_kill_and_the_dead_neither_act_nor_die_again() {
    let (scene, hero, foe) = duel(&[]);
    for _ in 0..5 {
        slash_until_it_lands(&scene, hero);
        scene.wait(1.0);
    }
    scene.tap(foe, "slash");
    scene.wait(1.0);
    assert_eq!(scene.outcomes(), [Hit, Hit, Hit, Killed, AlreadyDead]);
    assert_eq!((scene.phase(foe), scene.health(foe), &scene.log.borrow().deaths), (Phase::Dead, 0.0, &vec![foe]));
}

#[test]
fn one_that_is_revived_gets_up_and_can_die_again() {
    let (scene, hero, foe) = duel(&[]);
    for _ in 0..2 {
        scene.fight.edit(|sim| sim.vitals[&foe].vitals.health.set(1.0));
        scene.wait(1.0);
        assert_eq!(scene.phase(foe), Phase::Free);
        slash_until_it_lands(&scene, hero);
    }
    assert_eq!((scene.outcomes(), &scene.log.borrow().deaths), (vec![Killed; 2], &vec![foe; 2]));
}

#[test]
fn a_fighter_with_no_body_attacks_on_the_games_own_mixer() {
    let scene = Scene::new(&[], Numbering::Plain);
    let (hero, foe) = (scene.add_without_body(1, Vec3::ZERO, 0.0), scene.add(2, Vec3::NEG_Z * 1.2, PI));
    for _ in 0..2 {
        scene.tap(hero, "slash");
        scene.wait(1.0);
    }
    assert_eq!((scene.health(foe), scene.phase(hero)), (100.0 - 2.0 * DAMAGE, Phase::Free));
}

#[test]
fn a_window_that_is_open_by_hand_hurts_at_its_interval_until_it_is_closed() {
    let scene = Scene::new(&[], Numbering::Plain);
    let (hero, foe) = (scene.add(1, Vec3::ZERO, 0.0), scene.add(2, Vec3::NEG_X, 0.0));
    scene.light_sword(hero);
    scene.wait(2.5);
    scene.arena().close_window(scene.part(hero, Part::FlameWindow));
    scene.wait(2.5);
    let times = Vec::from_iter(scene.log.borrow().hits.iter().map(|hit| (hit.time * 10.0).round() / 10.0));
    assert_eq!((times, scene.health(foe)), (vec![0.0, 1.0, 2.0], 94.0));
}

#[test]
fn a_hit_cuts_off_the_swing_that_began_later() {
    let (scene, hero, foe) = duel(&[]);
    scene.tap(hero, "slash");
    scene.wait(0.05);
    scene.tap(foe, "slash");
    scene.wait(1.5);
    assert_eq!([hero, foe].map(|it| scene.health(it)), [100.0, 100.0 - DAMAGE]);
}

#[test]
fn a_held_guard_blocks_at_the_cost_of_stamina() {
    let (scene, hero, foe) = duel(&[]);
    scene.order(foe, Intent::Press(GUARD.into()));
    slash_until_it_lands(&scene, hero);
    assert_eq!((scene.outcomes(), reaction(&scene, foe)), (vec![Blocked], Some(Reaction::Block)));
    assert_eq!((scene.health(foe), scene.vitals(foe).stamina.value()), (100.0, 100.0 - DAMAGE));
    scene.wait(2.0);
    assert_eq!((scene.outcomes(), scene.phase(foe)), (vec![Blocked], Phase::Guard));
    assert!(scene.vitals(foe).stamina.is_full());
}

#[test]
fn a_guard_does_not_cover_the_back() {
    let scene = Scene::new(&[], Numbering::Plain);
    let (hero, foe) = (scene.add(1, Vec3::ZERO, 0.0), scene.add(2, Vec3::NEG_Z * 1.2, 0.0));
    scene.order(foe, Intent::Press(GUARD.into()));
    slash_until_it_lands(&scene, hero);
    assert_eq!((scene.outcomes(), reaction(&scene, foe)), (vec![Hit], Some(Reaction::Hit(Side::Back))));
}

#[test]
fn a_guard_that_is_raised_just_in_time_parries_and_the_attacker_recoils() {
    let (scene, hero, foe) = duel(&[]);
    scene.tap(hero, "slash");
    scene.wait(OPEN.0 as f32);
    scene.tap(foe, GUARD);
    scene.wait_until(|| !scene.outcomes().is_empty());
    assert_eq!([hero, foe].map(|it| reaction(&scene, it)), [Some(Reaction::Recoil), Some(Reaction::Parry)]);
    scene.wait(1.5);
    assert_eq!((scene.outcomes(), scene.health(foe)), (vec![Parried], 100.0));
}

#[test]
fn a_dodge_passes_through_the_blade() {
    let (scene, hero, foe) = duel(&[]);
    scene.tap(hero, "slash");
    scene.wait(0.2);
    scene.tap(foe, DODGE);
    scene.wait(1.0);
    assert!(scene.outcomes().contains(&Outcome::Dodged));
    assert_eq!(scene.health(foe), 100.0);
}

#[test]
fn a_teammate_is_spared() {
    let (scene, hero, foe) = duel(&[]);
    scene.fight.edit(|sim| sim.vitals[&foe].vitals.team = 1);
    slash_until_it_lands(&scene, hero);
    assert_eq!((scene.outcomes(), scene.health(foe)), (vec![SameTeam], 100.0));
}

#[test]
fn a_wall_shields_what_is_behind_it() {
    let (scene, hero, foe) = duel(&[WALL]);
    scene.tap(hero, "slash");
    scene.wait(1.0);
    assert_eq!((scene.outcomes(), scene.health(foe)), (vec![], 100.0));
    assert_eq!(scene.log.borrow().walls_met, [scene.blocks.0[1].0]);
}

#[test]
fn a_blade_that_bounces_makes_its_wielder_recoil() {
    let (scene, hero, _) = duel(&[WALL]);
    scene.fight.edit(|sim| sim.weapons[&scene.part(hero, Part::Sword)].setup.tuning.bounces = true);
    scene.tap(hero, "slash");
    scene.wait(OPEN.1 as f32);
    assert_eq!(reaction(&scene, hero), Some(Reaction::Recoil));
}

#[test]
fn a_brain_closes_in_and_kills_in_the_open_and_round_a_wall() {
    for walls in [&[][..], &[WALL]] {
        let scene = Scene::new(walls, Numbering::Plain);
        let (hero, foe) = (scene.add(1, Vec3::Z * 3.0, 0.0), scene.add(2, Vec3::NEG_Z * 8.0, 0.0));
        scene.give_brain(foe, 1);
        scene.wait_until(|| scene.phase(hero) == Phase::Dead);
        assert!(scene.position(foe).unwrap().distance(scene.position(hero).unwrap()) < 2.5);
        assert_eq!(scene.count(|it| matches!(it, Event::TargetChanged { current, .. } if *current == Some(hero))), 1);
        assert_eq!(scene.health(foe), 100.0);
    }
}

#[test]
fn a_lock_takes_an_enemy_in_sight_turns_the_attack_and_moves_on_when_that_dies() {
    let scene = Scene::new(&[WALL], Numbering::Plain);
    let hero = scene.add(1, Vec3::ZERO, 0.0);
    let [_friend, _hidden] = [(1, Vec3::X), (2, Vec3::NEG_Z * 1.1)].map(|(team, place)| scene.add(team, place, 0.0));
    let [near, far] = [1.3, 6.0].map(|z| scene.add(2, Vec3::Z * z, 0.0));
    scene.arena().order_lock(scene.part(hero, Part::Lock), LockOrder::Next);
    assert_eq!(locked(&scene, hero), Some(near));
    scene.fight.edit(|sim| sim.vitals[&near].vitals.health.set(DAMAGE));
    scene.wait(0.5);
    scene.tap(hero, "slash");
    scene.wait(1.0);
    assert_eq!((scene.phase(near), locked(&scene, hero)), (Phase::Dead, Some(far)));
    assert_eq!(scene.count(|event| matches!(event, Event::LockTargetChanged { .. })), 2);
}

#[test]
fn a_hit_locks_both_sides_on_if_they_ask_for_that() {
    let (scene, hero, foe) = duel(&[]);
    scene.fight.edit(|sim| sim.locks.values_mut().for_each(|lock| lock.setup.tuning.locks_on_hit = true));
    slash_until_it_lands(&scene, hero);
    assert_eq!([hero, foe].map(|it| locked(&scene, it)), [Some(foe), Some(hero)]);
}

#[test]
fn an_encounter_is_completed_once_when_its_wave_has_fallen() {
    let mut scene = Scene::new(&[], Numbering::Plain);
    scene.add_encounter(Vec3::NEG_Z * 5.0, 3);
    let hero = scene.add(1, Vec3::ZERO, 0.0);
    scene.fight.edit(|sim| sim.vitals[&hero].vitals.invulnerable = true);
    scene.give_brain(hero, 1);
    let completions = || scene.count(|event| matches!(event, Event::EncounterCompleted(_)));
    scene.wait_until(|| completions() > 0);
    scene.wait(2.0);
    assert_eq!((completions(), scene.log.borrow().deaths.len(), scene.puppets.borrow().len()), (1, 3, 1));
}
