use glam::Vec3;

use super::*;

fn guarding() -> Fighter {
    let mut fighter = Fighter::new();
    fighter.hold(GUARD).wait(0.5);
    fighter
}

#[test]
fn a_hit_staggers_by_direction_and_knocks_back_from_the_threshold() {
    for (source, side) in
        [(Vec3::NEG_Z, Side::Front), (Vec3::Z, Side::Back), (Vec3::NEG_X, Side::Left), (Vec3::X, Side::Right)]
    {
        assert_eq!(
            Fighter::new().take(Blow { source: Some(source), ..blow(29.0) }).reaction,
            Some(Reaction::Hit(side))
        );
        assert_eq!(
            Fighter::new().take(Blow { source: Some(source), ..blow(30.0) }).reaction,
            Some(Reaction::Knockback(side))
        );
    }
    assert_eq!(Fighter::new().take(blow(0.0)).reaction, None);
}

#[test]
fn poise_resists_until_it_breaks_and_then_is_whole_again() {
    let mut fighter = Fighter::new();
    fighter.gear.vitals.get_mut().poise.set_max(25.0);
    assert_eq!([(); 4].map(|()| fighter.take(blow(1.0)).reaction.is_some()), [false, false, true, false]);
}

#[test]
fn an_armoured_move_takes_damage_and_goes_on() {
    let mut fighter =
        Fighter::with(vec![Move { windows: vec![MoveWindow::new(WindowKind::Armor, 0.0, 0.5)], ..attack(1, "light") }]);
    assert_eq!((fighter.tap("light").wait(0.2).take(blow(40.0)).dealt, fighter.phase()), (40.0, Phase::Attack));
}

#[test]
fn the_hit_that_empties_stamina_is_blocked_and_the_next_breaks_the_guard() {
    let mut fighter = guarding();
    assert_eq!(
        [(); 3].map(|()| fighter.take(blow(60.0)).outcome),
        [Outcome::Blocked, Outcome::Blocked, Outcome::GuardBroken]
    );
    assert_eq!(fighter.gear.vitals.get().health.value(), 100.0);
    assert_eq!(fighter.wait(0.1).take(blow(5.0)), Verdict { outcome: Outcome::Hit, dealt: 5.0, ..Verdict::default() });
    assert_eq!(fighter.tap("dodge").wait(0.29).phase(), Phase::Stagger);
    assert_ne!(fighter.wait(0.03).phase(), Phase::Stagger);
}

#[test]
fn the_guard_covers_only_its_arc() {
    for (degrees, outcome) in
        [(69.0f32, Outcome::Blocked), (-69.0, Outcome::Blocked), (71.0, Outcome::Hit), (180.0, Outcome::Hit)]
    {
        assert_eq!(
            guarding().take(Blow { source: Some(Vec3::NEG_Z.rotate_y(degrees.to_radians())), ..blow(5.0) }).outcome,
            outcome
        );
    }
}

#[test]
fn a_fresh_guard_parries_even_when_tapped_and_spamming_shrinks_the_window() {
    assert_eq!(Fighter::new().tap(GUARD).wait(0.15).take(blow(5.0)).outcome, Outcome::Parried);
    let spammed = |pause| Fighter::new().tap(GUARD).wait(pause).hold(GUARD).wait(0.15).take(blow(5.0)).outcome;
    assert_eq!([spammed(0.3), spammed(0.7)], [Outcome::Blocked, Outcome::Parried]);
}

#[test]
fn a_parry_that_works_is_no_spam() {
    let mut fighter = Fighter::new();
    assert_eq!(
        [(); 3].map(|()| fighter.wait(0.1).tap(GUARD).wait(0.15).take(blow(5.0)).outcome),
        [Outcome::Parried; 3]
    );
}

#[test]
fn unblockable_unparryable_and_undodgeable_are_separate() {
    use Outcome::{Blocked, Dodged, Hit, Parried};
    let flagged = [
        (Blow { unblockable: true, ..blow(5.0) }, [Hit, Parried, Dodged]),
        (Blow { unparryable: true, ..blow(5.0) }, [Blocked, Blocked, Dodged]),
        (Blow { undodgeable: true, ..blow(5.0) }, [Blocked, Parried, Hit]),
    ];
    for (blow, outcomes) in flagged {
        assert_eq!(
            [(GUARD, 0.5), (GUARD, 0.1), (DODGE, 0.1)].map(|(input, at)| Fighter::new()
                .hold(input)
                .wait(at)
                .take(blow)
                .outcome),
            outcomes
        );
    }
}

#[test]
fn a_dodge_is_invulnerable_only_within_its_window_to_a_fraction_of_a_step() {
    let mut fighter = Fighter::new();
    fighter.tap(DODGE).step(0.4);
    assert_eq!([0.1, 0.2, 0.6, 0.7].map(|at| fighter.actor.cover(at).dodging), [false, true, true, false]);
    assert!((fighter.actor.exposed_from(0.2).unwrap() - 0.625).abs() < 1e-3);
}

#[test]
fn an_uninterruptible_performance_plays_out_and_another_does_not() {
    for interruptible in [false, true] {
        let mut fighter = Fighter::new();
        fighter.actor.perform(attack(9, ""), interruptible);
        fighter.wait(0.5).take(blow(5.0));
        assert!(
            fighter
                .wait(0.6)
                .events
                .contains(&ActionEvent::Performed { clip: "move9".into(), completed: !interruptible })
        );
    }
}

#[test]
fn the_dead_do_nothing_until_they_are_revived() {
    let mut fighter = Fighter::new();
    assert_eq!(fighter.take(blow(150.0)), Verdict { outcome: Outcome::Killed, dealt: 100.0, ..Verdict::default() });
    assert_eq!(fighter.tap("light").wait(2.0).phase(), Phase::Dead);
    fighter.gear.vitals.get_mut().revive();
    assert_eq!(fighter.wait(0.01).phase(), Phase::Free);
}

#[test]
fn a_pool_recovers_after_its_delay_at_any_rate() {
    for steps in [3, 90] {
        let mut pool = Pool::full(100.0);
        pool.drain(50.0);
        (0..steps).for_each(|_| pool.recover(1.5 / steps as f32, 20.0, 0.8));
        assert!((pool.value() - 64.0).abs() < 1e-2, "{pool:?}");
    }
}

#[test]
fn a_block_halves_a_shove_a_parry_stops_it_and_a_knockback_has_a_least_speed() {
    let reactions = [Reaction::Hit(Side::Front), Reaction::Block, Reaction::Parry, Reaction::Knockback(Side::Front)];
    assert_eq!(reactions.map(|reaction| reaction.shove(4.0, 6.0)), [4.0, 2.0, 0.0, 6.0]);
    assert_eq!(Reaction::Knockback(Side::Back).shove(9.0, 6.0), 9.0);
}

#[test]
fn a_dodge_whose_clock_rests_is_perfect_for_no_longer() {
    for (owed, is_perfect) in [(0.0, true), (0.03, true), (0.1, false)] {
        let mut fighter = Fighter::with(Vec::new());
        fighter.actor.press(DODGE);
        fighter.wait(0.08);
        assert_eq!(fighter.actor.note_dodged(1.0, owed, 0.1, 1.0), is_perfect, "{owed} s behind");
    }
}
