use glam::Vec3;

use super::*;

fn bearing(aim: Option<Vec3>) -> Bearing {
    Bearing {
        facing: Vec3::NEG_Z,
        intent: Vec3::ZERO,
        aim: aim.map(|offset| Aim { offset, locked: true }),
        sprinting: false,
        guard_walk: 0.5,
    }
}

#[test]
fn presses_in_the_attack_phase_start_one_attack_when_it_ends_with_no_recovery() {
    let mut fighter = Fighter::new();
    fighter.tap("light").wait(0.05).tap("light").wait(0.1).tap("light").wait(0.35);
    assert_eq!(fighter.started(), [1]);
    fighter.wait(0.01);
    assert_eq!((fighter.started(), fighter.recoveries()), (vec![1, 2], 0));
    fighter.wait(3.0);
    assert_eq!((fighter.started(), fighter.recoveries()), (vec![1, 2], 1));
}

#[test]
fn holding_the_button_is_one_press() {
    assert_eq!(Fighter::new().hold("light").wait(3.0).started(), [1]);
}

#[test]
fn press_during_recovery_starts_the_next_attack_at_once() {
    assert_eq!(Fighter::new().tap("light").wait(0.7).tap("light").wait(0.01).started(), [1, 2]);
}

#[test]
fn chain_resets_after_a_recovery_and_wraps_after_the_last_attack() {
    let mut fighter = Fighter::new();
    fighter.tap("light").wait(1.02);
    (0..4).for_each(|_| _ = fighter.tap("light").wait(0.6));
    assert_eq!(fighter.started(), [1, 1, 2, 3, 1]);
}

#[test]
fn attack_phase_roots_the_fighter_but_lets_it_turn() {
    let mut fighter = Fighter::new();
    let action = fighter.tap("light").wait(0.1).actor.action();
    let drive = action.drive(&bearing(None));
    assert_eq!((drive.walk, drive.turn_rate, action.locks_movement()), (0.0, Some(5.0), true));
}

#[test]
fn moving_skips_or_leaves_the_recovery_and_resets_the_chain() {
    for (until, recoveries) in [(0.1, 0), (0.7, 1)] {
        let mut fighter = Fighter::new();
        fighter.tap("light").wait(until).now.intent = Vec3::X;
        fighter.wait((0.51 - until).max(0.01));
        assert_eq!((fighter.phase(), fighter.recoveries()), (Phase::Free, recoveries));
        assert_eq!(fighter.tap("light").wait(0.01).started(), [1, 1]);
    }
}

#[test]
fn a_stagger_or_putting_the_weapon_away_ends_the_chain() {
    let cuts: [fn(&mut Fighter); 2] = [|fighter| _ = fighter.take(blow(1.0)), |fighter| fighter.actor.cancel_attack()];
    for cut in cuts {
        let mut fighter = Fighter::new();
        cut(fighter.tap("light").wait(0.1).tap("light"));
        assert_eq!(fighter.wait(0.42).phase(), Phase::Free);
        assert_eq!(fighter.tap("light").wait(0.01).started(), [1, 1]);
    }
}

#[test]
fn a_recovery_lock_holds_back_presses_and_walking() {
    let mut fighter = Fighter::with(vec![Move { recovery_lock_time: 0.3, ..attack(1, "light") }]);
    fighter.now.intent = Vec3::X;
    assert_eq!(fighter.tap("light").wait(0.1).tap("light").wait(0.69).phase(), Phase::Recovery);
    assert_eq!(fighter.wait(0.02).started(), [1, 1]);
}

#[test]
fn links_branch_by_input_and_a_move_starts_by_its_name() {
    let first = Move { links: vec!["move4".into()], ..attack(1, "light") };
    let mut fighter = Fighter::with(vec![
        first,
        attack(2, "light"),
        Move { link_only: true, ..attack(4, "heavy") },
        attack(3, "heavy"),
    ]);
    for input in ["heavy", "light", "heavy", "light", "light", "heavy", "move4"] {
        fighter.tap(input).wait(0.6);
    }
    assert_eq!(fighter.started(), [3, 1, 4, 1, 2, 3, 4]);
}

#[test]
fn running_air_and_counter_attacks_open_in_their_situations() {
    let special = |source, situation| Move { situation, ..attack(source, "light") };
    let mut fighter = Fighter::with(vec![
        special(2, Situation::Running),
        special(3, Situation::Air),
        special(4, Situation::Counter),
        attack(1, "light"),
    ]);
    fighter.now.sprinting = true;
    fighter.tap("light").wait(0.6).tap("light").wait(1.1).now.grounded = false;
    fighter.tap("light").wait(1.1).now = Circumstances::default();
    fighter.hold(GUARD).wait(0.05).take(blow(1.0));
    fighter.tap("light").wait(0.6).tap("light").wait(0.6);
    assert_eq!(fighter.started(), [2, 1, 3, 4, 1]);
}

#[test]
fn holding_charges_up_to_a_limit_and_tapping_does_not() {
    for (held, scale) in [(0.0, 1.0), (0.7, 2.0), (1.25, 3.0)] {
        let charge = Some(Charge { pose: 0.2, time: 1.0, damage_scale: 3.0 });
        let mut fighter = Fighter::with(vec![Move { charge, ..attack(1, "heavy") }]);
        fighter.hold("heavy").wait(held).actor.release("heavy");
        let action = fighter.wait(0.22).actor.action();
        assert!((action.damage_scale() - scale).abs() < 0.03 && action.run().unwrap().time > 0.21, "{action:?}");
    }
}

#[test]
fn a_move_needs_and_takes_its_stamina() {
    let mut fighter = Fighter::with(vec![Move { stamina_cost: 60.0, ..attack(1, "light") }]);
    fighter.tap("light").wait(0.6).tap("light").wait(0.6);
    assert_eq!((fighter.started(), fighter.gear.vitals.get().stamina.value()), (vec![1], 40.0));
}

#[test]
fn the_speeds_of_move_and_fighter_multiply() {
    let mut fighter = Fighter::with(vec![Move { speed: 2.0, ..attack(1, "light") }]);
    fighter.now.attack_speed = 2.5;
    assert_eq!(fighter.tap("light").wait(0.1).phase(), Phase::Attack);
    assert_eq!(fighter.wait(0.01).phase(), Phase::Recovery);
}

#[test]
fn guard_and_dodge_cancel_an_attack_only_in_a_cancel_window() {
    for (input, phase) in [(GUARD, Phase::Guard), (DODGE, Phase::Dodge)] {
        for (at, expected) in [(0.1, phase), (0.3, Phase::Attack)] {
            let mut fighter = Fighter::with(vec![Move {
                windows: vec![MoveWindow::new(WindowKind::Cancel, 0.0, 0.2)],
                ..attack(1, "light")
            }]);
            assert_eq!(fighter.tap("light").wait(at).hold(input).wait(0.02).phase(), expected);
        }
    }
}

#[test]
fn a_lunge_stops_short_of_its_target_and_within_its_reach_at_any_rate() {
    for (start, end) in [(2.5, 1.0), (6.0, 4.0), (0.8, 0.8)] {
        for delta in [0.004, 0.017, 0.1] {
            let mut fighter =
                Fighter::with(vec![Move { lunge: Lunge { distance: 2.0, gap: 1.0 }, ..attack(1, "light") }]);
            let mut offset = Vec3::NEG_Z * start;
            fighter.tap("light");
            for _ in 0..200 {
                fighter.step(delta);
                offset -= fighter.actor.action().drive(&bearing(Some(offset))).displacement;
            }
            assert!((offset.length() - end).abs() < 1e-3, "{offset} from {start} by {delta}");
        }
    }
}

#[test]
fn overlapping_hit_stops_last_as_long_as_the_longest() {
    let mut fighter = Fighter::new();
    fighter.tap("light").wait(0.1).actor.hit_stop(0.1);
    fighter.wait(0.02).actor.hit_stop(0.05);
    assert!((fighter.wait(0.18).actor.action().run().unwrap().time - 0.2).abs() < 1e-4);
}
