//! A fight that is recorded, and played back.

use melee_core::sim::{Event, Fault, Simulation, Tape};

use crate::brawl::{brawl, play};
use crate::scene::{LoggedHit, Numbering, Part, Scene};

const STEPS: usize = 400;

/// Records `steps` from some way into a brawl.
pub fn record(scene: &Scene, seed: u64, steps: usize) -> (Vec<u8>, Vec<LoggedHit>) {
    play(scene, seed, 60);
    scene.arena().record();
    let hits = play(scene, !seed, steps);
    (scene.arena().stop_tape().unwrap(), hits)
}

fn is_off(scene: &Scene) -> bool {
    scene.fight.read(|sim| matches!(sim.local.tape, Tape::Off))
}

#[test]
fn a_playback_gives_the_same_hits_in_another_simulation_whatever_is_pressed_meanwhile() {
    for seed in 0..30 {
        let (first, second) = (brawl(seed, Numbering::Plain), brawl(seed, Numbering::Mirrored));
        let (bytes, hits) = record(&first, seed, STEPS);
        let puppets = |scene: &Scene| {
            Vec::from_iter(scene.puppets.borrow().iter().map(|(id, it)| (scene.key(*id), it.frame, scene.vitals(*id))))
        };
        let end = puppets(&first);
        for scene in [second, first] {
            assert_eq!(scene.arena().play(&bytes), Ok(()), "seed {seed}");
            assert_eq!(play(&scene, seed + 1, STEPS), hits, "seed {seed}");
            assert!(end.iter().all(|it| puppets(&scene).contains(it)) && is_off(&scene), "seed {seed}");
        }
    }
}

#[test]
fn a_playback_says_once_that_it_has_ended_and_a_pause_does_not_use_it_up() {
    let scene = brawl(0, Numbering::Plain);
    let (bytes, _) = record(&scene, 0, 10);
    let endings = || scene.count(|event| matches!(event, Event::TapeEnded));
    scene.arena().play(&bytes).unwrap();
    (0..20).for_each(|_| scene.arena().step(0.0, true));
    (0..9).for_each(|_| scene.step(0.01));
    assert_eq!(endings(), 0);
    scene.wait(1.0);
    assert_eq!(endings(), 1);
}

#[track_caller]
fn assert_refused(scene: &Scene, bytes: &[u8], fault: Fault) {
    let before = scene.arena().save();
    assert_eq!(scene.arena().play(bytes), Err(fault));
    assert!(scene.arena().save() == before && is_off(scene));
}

#[test]
fn a_recording_of_another_format_or_kind_is_refused() {
    let scene = brawl(0, Numbering::Plain);
    let (mut bytes, _) = record(&scene, 0, 10);
    assert_refused(&scene, &scene.arena().save(), Fault::OtherKind);
    assert_refused(&scene, &bytes[..bytes.len() - 1], Fault::CutShort);
    assert_refused(&Scene { whereabouts: [0, 1], ..brawl(0, Numbering::Plain) }, &bytes, Fault::OtherScene);
    // The format follows the eight bytes of the magic.
    bytes[8] += 1;
    assert_refused(&scene, &bytes, Fault::OtherFormat);
}

#[test]
fn a_recording_is_refused_once_any_setting_has_changed() {
    let (bytes, _) = record(&brawl(0, Numbering::Plain), 0, 10);
    let changes: [fn(&mut Simulation); 8] = [
        |sim| sim.fighters[0].body.as_mut().unwrap().setup.tuning.movement.run_speed += 0.1,
        |sim| sim.fighters[0].setup.guard.as_mut().unwrap().tuning.parry_time += 0.1,
        |sim| sim.weapons[0].setup.tuning.damage_scale += 0.1,
        |sim| sim.windows[0].setup.tuning.blow.damage += 0.1,
        |sim| sim.vitals[0].setup.refills[0].0 += 0.1,
        |sim| sim.brains[0].setup.tuning.skill += 0.1,
        |sim| sim.locks[0].setup.tuning.max_distance += 0.1,
        |sim| sim.spawners[0].setup.limits.alive += 1,
    ];
    for change in changes {
        let scene = brawl(0, Numbering::Plain);
        scene.fight.edit(change);
        assert_refused(&scene, &bytes, Fault::OtherContent);
    }
    let mut scene = brawl(0, Numbering::Plain);
    scene.waves[0].counts[0] += 1;
    assert_refused(&scene, &bytes, Fault::OtherContent);
}

#[test]
fn the_debug_view_is_no_part_of_a_recordings_content() {
    let scene = brawl(0, Numbering::Plain);
    let (bytes, _) = record(&scene, 0, 10);
    scene.fight.edit(|sim| sim.weapons[&scene.part(scene.fighter(1), Part::Sword)].setup.tuning.debug_draw = true);
    assert_eq!(scene.arena().play(&bytes), Ok(()));
}
