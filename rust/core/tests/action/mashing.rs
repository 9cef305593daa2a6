use fastrand::Rng;
use glam::Vec3;

use super::*;

const INPUTS: [&str; 6] = ["light", "heavy", GUARD, DODGE, "move2", "unknown"];

fn random_move(rng: &mut Rng, source: u64) -> Move {
    let kinds = [WindowKind::Cancel, WindowKind::Armor, WindowKind::Invulnerable, WindowKind::Parry];
    Move {
        kind: [MoveKind::Attack, MoveKind::Attack, MoveKind::Dodge, MoveKind::Guard][rng.usize(0..4)],
        situation: [Situation::Always, Situation::Always, Situation::Running, Situation::Air, Situation::Counter]
            [rng.usize(0..5)],
        links: vec![format!("move{}", rng.u8(0..8)).into()],
        commitment: rng.f64() * 1.5,
        recovery_lock_time: rng.f64(),
        speed: 0.5 + rng.f32() * 3.0,
        stamina_cost: rng.f32() * 20.0,
        charge: rng.bool().then(|| Charge { pose: rng.f64() * 1.2, time: 0.01 + rng.f32(), damage_scale: 2.0 }),
        windows: vec![MoveWindow::new(kinds[rng.usize(0..4)], rng.f64() / 2.0, rng.f64())],
        ..attack(source, INPUTS[rng.usize(0..4)])
    }
}

#[test]
fn no_sequence_of_intents_and_hits_leaves_a_fighter_stuck() {
    let mut rests = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let mut fighter = Fighter::with((1..=rng.u64(0..7)).map(|source| random_move(rng, source)).collect());
        for _ in 0..400 {
            match rng.u8(0..16) {
                0..4 => fighter.actor.press(INPUTS[rng.usize(0..6)]),
                4..7 => fighter.actor.release(INPUTS[rng.usize(0..6)]),
                7 => {
                    _ = fighter.take(Blow {
                        source: Some(Vec3::X.rotate_y(rng.f32() * 7.0)),
                        unblockable: rng.bool(),
                        ..blow(rng.f32() * 40.0)
                    })
                }
                8 => fighter.actor.hit_stop(rng.f32() * 0.2),
                9 => {
                    (fighter.now.intent, fighter.now.grounded, fighter.now.sprinting) =
                        (Vec3::X * f32::from(rng.u8(0..2)), rng.bool(), rng.bool())
                }
                10 if rng.u8(0..4) == 0 => _ = fighter.actor.perform(attack(9, ""), rng.bool()),
                11 if rng.u8(0..4) == 0 => fighter.actor.cancel(),
                12 => fighter.gear.vitals.get_mut().revive(),
                _ => {}
            }
            let delta = [0.0, 0.004, 0.017, 0.1][rng.usize(0..4)];
            rests += u32::from(rests_as_it_steps(&fighter));
            fighter.step(delta);
        }
        INPUTS.iter().for_each(|input| fighter.actor.release(input));
        fighter.gear.vitals.get_mut().revive();
        assert_eq!(fighter.wait(5.0).phase(), Phase::Free, "seed {seed}");

        let edges = fighter
            .events
            .iter()
            .filter(|event| matches!(event, ActionEvent::AttackStarted(_) | ActionEvent::AttackFinished));
        let edges: Vec<bool> = edges.map(|event| *event == ActionEvent::AttackFinished).collect();
        assert!(edges.chunks(2).all(|pair| pair == [false, true]), "seed {seed}: an attack did not start and end once");
    }
    assert!(rests > 10_000, "only {rests} steps could be rested through");
}

/// Whether the fighter may rest through three steps. A blow meanwhile has to find it, and making them up has to
/// leave it, as taking each one would.
fn rests_as_it_steps(fighter: &Fighter) -> bool {
    const TICK: f32 = 1.0 / 64.0;
    let (mut rested, mut stepped) = (fighter.actor.clone(), fighter.actor.clone());
    let now = Circumstances { dead: fighter.gear.vitals.get().is_dead(), intent: Vec3::ZERO, ..fighter.now };
    let may_rest = rested.is_calm(now.dead) && rested.lull() > 3.0 * TICK;
    if may_rest {
        for _ in 0..3 {
            stepped.step(TICK, &now, &fighter.gear);
            assert_eq!([0.1, 0.9].map(|at| rested.cover(at)), [0.1, 0.9].map(|at| stepped.cover(at)), "{rested:?}");
        }
        rested.step_late(3.0 * TICK, TICK, &now, &fighter.gear);
        stepped.step(TICK, &now, &fighter.gear);
        let [late, prompt] = [&rested, &stepped].map(|it| it.action().run().map_or(0.0, |run| run.time));
        assert!((late - prompt).abs() < 1e-6, "{rested:?} is not {stepped:?}");
        assert_eq!((rested.action().phase(), rested.cover(1.0)), (stepped.action().phase(), stepped.cover(1.0)));
        assert_eq!(rested.note_dodged(0.5, 0.0, 0.1, 1.0), stepped.note_dodged(0.5, 0.0, 0.1, 1.0), "{rested:?}");
        assert_eq!(rested.take_events(), stepped.take_events());
    }
    may_rest
}
