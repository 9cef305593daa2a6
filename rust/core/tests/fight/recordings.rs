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

/// `cargo xtask test-elsewhere` has the first run record into a folder, and each other platform play that back.
#[test]
fn a_fight_that_was_recorded_on_another_platform_ends_the_same() {
    let folder = std::env::var_os("MELEE_SHARED_FIGHT").map(std::path::PathBuf::from);
    // Each number is written in full, and a zero's sign means nothing.
    let ending = |scene: &Scene, hits: Vec<LoggedHit>| {
        let mut all =
            Vec::from_iter(scene.puppets.borrow().iter().map(|(id, it)| (scene.key(*id), it.frame, scene.vitals(*id))));
        all.sort_by_key(|it| it.0);
        format!("{hits:#?}\n{all:#?}").replace("-0.0,", "0.0,")
    };
    for seed in 0..10 {
        let first = brawl(seed, Numbering::Plain);
        let (bytes, hits) = record(&first, seed, 3 * STEPS);
        let shared = |kind: &str, own: Vec<u8>| {
            let Some(path) = folder.as_ref().map(|it| it.join(format!("{seed}.{kind}"))) else { return own };
            (!path.exists()).then(|| std::fs::write(&path, own).unwrap());
            std::fs::read(path).unwrap()
        };
        let (bytes, end) =
            (shared("fight", bytes), String::from_utf8(shared("txt", ending(&first, hits).into())).unwrap());
        let second = brawl(seed, Numbering::Plain);
        assert_eq!(second.arena().play(&bytes), Ok(()), "seed {seed}");
        let played = ending(&second, play(&second, seed + 1, 3 * STEPS));
        assert_eq!(played.lines().zip(end.lines()).find(|(own, theirs)| own != theirs), None, "seed {seed}");
        assert_eq!(played.len(), end.len());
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
