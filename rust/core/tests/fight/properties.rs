//! What holds in any fight, whatever is pressed and however long the steps are.

use std::collections::HashSet;

use fastrand::Rng;
use melee_core::action::{ActionEvent, Phase};
use melee_core::sim::{Event, Fault};

use crate::brawl::{brawl, play, play_step};
use crate::damage::HEADER;
use crate::scene::{Numbering, Scene};

const SEEDS: u64 = 40;
const STEPS: usize = 500;

#[track_caller]
fn assert_same_bytes(left: &[u8], right: &[u8], seed: u64) {
    let differing = (HEADER..left.len().min(right.len())).find(|at| left[*at] != right[*at]);
    assert!(left == right, "seed {seed}: {} and {} bytes, which part at {differing:?}", left.len(), right.len());
}

#[test]
fn no_strike_hits_a_target_twice() {
    let mut outcomes = HashSet::new();
    for seed in 0..SEEDS {
        let mut spent = HashSet::new();
        for hit in play(&brawl(seed, Numbering::Plain), seed, STEPS) {
            let is_strike = hit.strike.0 != 0 && hit.outcome.spends_strike();
            assert!(!is_strike || spent.insert((hit.strike, hit.target)), "seed {seed}: {hit:?}");
            assert_ne!(hit.attacker, hit.target, "seed {seed}");
            outcomes.insert(hit.outcome as u8);
        }
    }
    assert!(outcomes.len() >= 7, "the brawls are too tame to show much: {outcomes:?}");
}

#[test]
fn health_is_what_the_hits_have_left_and_each_life_ends_once() {
    let mut lives = 0;
    for seed in 0..SEEDS {
        let (scene, rng) = (brawl(seed, Numbering::Plain), &mut Rng::with_seed(seed));
        for _ in 0..STEPS {
            play_step(&scene, rng);
            let log = scene.log.borrow();
            for &id in scene.puppets.borrow().keys() {
                let vitals = scene.vitals(id);
                for pool in [vitals.health, vitals.stamina, vitals.poise] {
                    assert!((0.0..=pool.max()).contains(&pool.value()), "seed {seed}: {vitals:?}");
                }
                let lost: f32 = log.hits.iter().filter(|hit| hit.target == scene.key(id)).map(|hit| hit.dealt).sum();
                assert!((vitals.health.value() + lost - 100.0).abs() < 1e-3, "seed {seed}: {lost} from {vitals:?}");
                assert_eq!(
                    log.deaths.iter().filter(|it| **it == id).count(),
                    usize::from(vitals.is_dead()),
                    "seed {seed}"
                );
                assert_eq!(scene.phase(id) == Phase::Dead, vitals.is_dead(), "seed {seed}");
            }
        }
        let falls = scene.count(|it| matches!(it, Event::Action { event: ActionEvent::Changed(_, Phase::Dead), .. }));
        assert_eq!(falls, scene.log.borrow().deaths.len(), "seed {seed}");
        lives += falls;
    }
    assert!(lives as u64 > SEEDS / 2, "only {lives} died");
}

#[test]
fn every_window_that_begins_ends_before_it_begins_again() {
    for seed in 0..SEEDS {
        let (scene, rng, mut open) = (brawl(seed, Numbering::Plain), &mut Rng::with_seed(seed), HashSet::new());
        (0..STEPS).for_each(|_| play_step(&scene, rng));
        for event in scene.log.take().events {
            let is_in_order = match event {
                Event::WindowBegan(window) => open.insert(window),
                Event::WindowTicked(window) => open.contains(&window),
                Event::WindowEnded(window) => open.remove(&window),
                _ => true,
            };
            assert!(is_in_order, "seed {seed}: {event:?}");
        }
    }
}

#[test]
fn nothing_becomes_nan_or_sinks_into_the_floor() {
    for seed in 0..SEEDS / 8 {
        let (scene, rng) = (brawl(seed, Numbering::Plain), &mut Rng::with_seed(seed));
        for _ in 0..STEPS {
            play_step(&scene, rng);
            let (log, puppets) = (scene.log.take(), scene.puppets.borrow());
            let state = scene.fight.read(|sim| {
                let fighters = sim.fighters.values().map(|it| (&it.actor, it.body.as_ref().map(|body| body.motor)));
                let minds = sim.brains.values().map(|it| &it.mind);
                format!("{:?}", (Vec::from_iter(fighters), Vec::from_iter(minds), &log.hits, &log.events))
            });
            assert!(!state.contains("NaN") && log.complaints.is_empty(), "seed {seed}: {state} {:?}", log.complaints);
            assert!(puppets.values().all(|it| it.frame.is_finite() && it.frame.translation.y >= 0.0), "seed {seed}");
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_whatever_numbers_the_ids_are() {
    for seed in 0..SEEDS / 2 {
        let [first, again, mirrored] = [Numbering::Plain, Numbering::Plain, Numbering::Mirrored].map(|numbering| {
            let scene = brawl(seed, numbering);
            (play(&scene, seed, STEPS), scene.arena().save())
        });
        assert!(first == again && first == mirrored, "seed {seed}");
    }
}

/// Saves in the middle of a brawl, runs on, and does that again in the scene that `choose` gives.
fn assert_runs_on_the_same(choose: impl Fn(Scene, u64) -> Scene) {
    for seed in 0..SEEDS {
        let scene = brawl(seed, Numbering::Plain);
        scene.fight.edit(|sim| sim.local.by_hand = true);
        play(&scene, seed, Rng::with_seed(seed).usize(..STEPS));
        let middle = scene.arena().save();
        let (hits, end) = (play(&scene, !seed, STEPS / 2), scene.arena().save());
        let scene = choose(scene, seed);
        scene.fight.edit(|sim| sim.local.by_hand = true);
        assert_eq!(scene.arena().restore(&middle), Ok(()), "seed {seed}");
        assert_eq!(play(&scene, !seed, STEPS / 2), hits, "seed {seed}");
        assert_same_bytes(&scene.arena().save(), &end, seed);
    }
}

#[test]
fn a_restored_fight_runs_on_the_same() {
    assert_runs_on_the_same(|scene, _| scene);
}

#[test]
fn a_snapshot_runs_on_the_same_in_a_fresh_simulation_with_other_ids() {
    assert_runs_on_the_same(|_, seed| brawl(seed, Numbering::Mirrored));
}

#[test]
fn a_snapshot_runs_on_the_same_where_another_fight_has_been() {
    assert_runs_on_the_same(|_, seed| {
        let scene = brawl(seed, Numbering::Mirrored);
        play(&scene, seed + 1, STEPS);
        scene
    });
}

#[test]
fn a_rollback_in_every_step_changes_nothing() {
    for seed in (0..SEEDS / 4).step_by(2) {
        let [straight, rolled] = [(); 2].map(|()| brawl(seed, Numbering::Plain));
        for step in 0..STEPS as u64 {
            let before = rolled.arena().save();
            play(&rolled, !step, 2);
            assert_eq!(rolled.arena().restore(&before), Ok(()));
            assert_eq!(
                play(&rolled, seed << 32 | step, 1),
                play(&straight, seed << 32 | step, 1),
                "seed {seed}, step {step}"
            );
            assert_same_bytes(&rolled.arena().save(), &straight.arena().save(), seed);
        }
    }
}

#[test]
fn a_snapshot_of_another_world_or_scene_is_refused() {
    let bytes = brawl(0, Numbering::Plain).arena().save();
    for (whereabouts, fault) in [([1, 0], Fault::OtherWorld), ([0, 1], Fault::OtherScene)] {
        assert_eq!(Scene { whereabouts, ..brawl(0, Numbering::Plain) }.arena().restore(&bytes), Err(fault));
    }
}
