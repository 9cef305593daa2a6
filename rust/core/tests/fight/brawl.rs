//! A seeded fight with something of everything in it.

use fastrand::Rng;
use glam::{Vec3, vec3};
use melee_core::action::{DODGE, GUARD, JUMP, SHEATHE, SPRINT};
use melee_core::defence::{Blow, ReactionKind, ReactionTuning, StatusTuning};
use melee_core::geometry::Bounds;
use melee_core::id::Keys;
use melee_core::sim::{Handling, Intent, LockOrder, ProjectileTuning, TimedEvent, Weapon};

use crate::scene::{LoggedHit, Numbering, Part, Scene, TICK};

const WALL: Bounds = Bounds { min: vec3(-4.0, 0.0, -3.2), max: vec3(4.0, 3.0, -3.0) };
const PLAYERS: u64 = 3;

/// Three players and a brain, and a wave that comes from behind a wall. Far from the first player, detail falls.
pub fn brawl(seed: u64, numbering: Numbering) -> Scene {
    let (mut scene, mut rng) = (Scene::new(&[WALL], numbering), Rng::with_seed(seed));
    scene.add_encounter(Vec3::NEG_Z * 4.0, 6);
    for (team, x, z) in [(1, -0.6, 0.6), (3, 0.6, 0.6), (0, 0.6, -0.6), (1, -0.6, -0.6)] {
        scene.add(team, vec3(x, 0.0, z), rng.f32() * 6.0);
    }
    scene.give_brain(scene.fighter(PLAYERS + 1), seed);
    if seed.is_multiple_of(3) {
        scene.light_sword(scene.fighter(2));
    }
    scene.fight.edit(|sim| {
        sim.local.by_hand = seed.is_multiple_of(2);
        sim.locks.values_mut().for_each(|lock| lock.setup.tuning.locks_on_hit = rng.bool());
        sim.weapons.values_mut().for_each(|weapon| weapon.setup.tuning.bounces = rng.bool());
        let bodies = sim.fighters.values_mut().filter_map(|it| it.body.as_mut());
        bodies.for_each(|body| body.setup.tuning.detail_distance = if rng.bool() { 2.0 } else { 0.0 });
    });
    if seed % 5 < 2 {
        deepen(&mut scene, &mut rng);
    }
    scene
}

/// Adds statuses, juggles, clashes, a throw, a shot, walking attacks and a sheath.
fn deepen(scene: &mut Scene, rng: &mut Rng) {
    scene.has_tricks = true;
    let venom = StatusTuning {
        name: "venom".into(),
        build_up: 0.6,
        duration: 1.0,
        speed_scale: 0.7,
        damage_per_second: 4.0,
        ..StatusTuning::default()
    };
    scene.venom.replace(vec![venom]);
    let blow = Blow { damage: 5.0, ..Blow::default() };
    let arrow = ProjectileTuning {
        source: scene.numbering.id(7),
        speed: 9.0,
        gravity_scale: 0.3,
        radius: 0.2,
        lifetime: 1.0,
        blow,
        knockback: 0.0,
        returns: true,
    };
    scene.fight.edit(|sim| {
        for Weapon { setup, .. } in sim.weapons.values_mut() {
            (setup.tuning.can_clash, setup.tuning.clash_weight) = (true, rng.u8(1..3).into());
            setup.handling = Some(Handling { draw: "draw".into(), sheathe: "sheathe".into(), grip: 0.3 }.into());
        }
        for window in sim.windows.values_mut() {
            let kind = rng.choice(ReactionKind::ALL).unwrap();
            let reaction =
                ReactionTuning { kind, height: 0.5, hang_time: 0.1, down_time: 0.2, ..ReactionTuning::default() };
            window.setup.tuning.blow.reaction = Some(reaction);
        }
        for fighter in (1..=PLAYERS).map(|number| scene.fighter(number)) {
            let node = scene.part(fighter, Part::Tip);
            let event = TimedEvent {
                node,
                weapon: None,
                clip: "shoot".into(),
                time: 0.1,
                move_name: "".into(),
                healing: 0.0,
                status: None,
                projectile: Some(arrow),
            };
            sim.set_timed_event(fighter, node, Some(event));
        }
    });
}

pub fn mash(scene: &Scene, rng: &mut Rng) {
    let [player, other] = [(); 2].map(|()| scene.fighter(rng.u64(1..=PLAYERS)));
    let input = rng.choice(["slash", "slash", "slash", "flurry", "flurry", GUARD, DODGE, JUMP, SPRINT]).unwrap();
    if scene.has_tricks && rng.u8(..8) == 0 {
        scene.order(player, Intent::Aim(Some(other)));
        return scene.tap(player, rng.choice(["throw", "throw", "shoot", "shoot", "shoot", SHEATHE]).unwrap());
    }
    let intent = match rng.u8(..16) {
        0..5 => return scene.tap(player, input),
        5 => return scene.arena().order_lock(scene.part(player, Part::Lock), LockOrder::Next),
        6 => Intent::Press(input.into()),
        7..10 => Intent::Release(input.into()),
        10 => Intent::Walk(vec3(rng.f32() - 0.5, 0.0, rng.f32() - 0.5) * 2.0),
        11..14 => Intent::Walk(Vec3::ZERO),
        14 => Intent::Aim(rng.bool().then_some(other)),
        _ => rng.choice([Intent::Cancel, Intent::CancelAttack]).unwrap(),
    };
    scene.order(player, intent);
}

/// Some random intents, and a step of a random length.
pub fn play_step(scene: &Scene, rng: &mut Rng) {
    while rng.u8(..3) == 0 {
        mash(scene, rng);
    }
    scene.step(match rng.u8(..20) {
        0 => 0.0,
        1 => rng.f32() * 0.25,
        2..10 => rng.f32() * 0.04,
        _ => TICK,
    });
}

/// Begins the log afresh, and returns the hits of some steps.
pub fn play(scene: &Scene, seed: u64, steps: usize) -> Vec<LoggedHit> {
    let rng = &mut Rng::with_seed(seed);
    scene.log.take();
    (0..steps).for_each(|_| play_step(scene, rng));
    scene.log.take().hits
}
