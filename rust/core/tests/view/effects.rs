use glam::{Quat, Vec3};
use melee_core::defence::Outcome;
use melee_core::portable::Portable;
use melee_core::view::{Cue, Edge, Jolt, Ribbon, Rung};

const TICK: f32 = 1.0 / 15.0;
const LIFE: f32 = 0.2;

/// A blade of 1 m that turns one radian a tick.
fn blade(ticks: f32) -> Edge {
    Edge { base: Vec3::ZERO, tip: Quat::from_rotation_y(ticks) * Vec3::Z }
}

fn stroke(tick: f32, from: f32, to: f32) -> Vec<(f32, Edge)> {
    (0..=10).map(|key| from + (to - from) * key as f32 / 10.0).map(|at| (at, blade(tick + at))).collect()
}

fn traced(strokes: &[Vec<(f32, Edge)>]) -> Ribbon {
    let mut ribbon = Ribbon::default();
    for stroke in strokes {
        ribbon.advance(TICK, LIFE);
        ribbon.trace(stroke);
    }
    ribbon
}

fn angles(strip: &[Rung]) -> Vec<f32> {
    strip.iter().map(|rung| rung.edge.tip.x.arctangent(rung.edge.tip.z)).collect()
}

fn assert_one_arc(strips: &[Vec<Rung>], from: f32, to: f32) {
    assert_eq!(strips.len(), 1);
    let angles = angles(&strips[0]);
    assert!((angles[0] - from).abs() < 1e-3 && (angles[angles.len() - 1] - to).abs() < 1e-3, "{angles:?}");
    assert!(angles.windows(2).all(|pair| (-1e-4..0.061).contains(&(pair[1] - pair[0]))), "{angles:?}");
    assert!(strips[0].iter().all(|rung| (rung.edge.tip.length() - 1.0).abs() < 1e-3));
}

#[test]
fn ribbon_reaches_a_blade_that_is_drawn_ahead_until_the_trace_catches_up() {
    let mut ribbon = traced(&[stroke(0.0, 0.0, 1.0)]);
    assert_one_arc(&ribbon.strips(TICK * 0.75, Some(blade(1.75)), LIFE), 0.0, 1.75);
    ribbon.advance(TICK, LIFE);
    ribbon.trace(&stroke(1.0, 0.0, 1.0));
    assert_one_arc(&ribbon.strips(0.0, Some(blade(2.0)), LIFE), 0.0, 2.0);
}

#[test]
fn ribbon_stops_at_a_blade_that_is_drawn_behind() {
    let strips = traced(&[stroke(0.0, 0.0, 1.0)]).strips(TICK * 0.4, Some(blade(0.4)), LIFE);
    assert_one_arc(&strips, 0.0, 0.4);
    assert!(strips[0].last().is_some_and(|rung| rung.age < 1e-4));
}

#[test]
fn closed_window_lets_go_of_the_blade_and_fades_between_ticks() {
    let mut ribbon = traced(&[stroke(0.0, 0.0, 0.5)]);
    let [early, late] = [0.0, 0.02].map(|ahead| ribbon.strips(ahead, Some(blade(1.5)), LIFE));
    assert_one_arc(&late, 0.0, 0.5);
    assert!((late[0][0].age - early[0][0].age - 0.02).abs() < 1e-5);
    (0..3).for_each(|_| ribbon.advance(TICK, LIFE));
    assert!(ribbon.is_idle());
}

#[test]
fn gaps_and_teleports_are_not_bridged() {
    assert_eq!(traced(&[stroke(0.0, 0.0, 0.5), stroke(1.0, 0.0, 1.0)]).strips(0.0, None, LIFE).len(), 2);
    let far = Edge { base: Vec3::X * 9.0, tip: Vec3::X * 10.0 };
    assert_one_arc(&traced(&[stroke(0.0, 0.0, 1.0)]).strips(0.01, Some(far), LIFE), 0.0, 1.0);
}

#[test]
fn overlapping_windows_draw_one_ribbon() {
    let mut ribbon = traced(&[stroke(0.0, 0.0, 0.7)]);
    ribbon.trace(&stroke(0.0, 0.3, 1.0));
    assert_one_arc(&ribbon.strips(0.0, None, LIFE), 0.0, 1.0);
}

#[test]
fn only_blows_that_meet_something_have_a_cue() {
    assert_eq!(Cue::of(Outcome::Killed), Some(Cue::Hit));
    assert_eq!([Outcome::Dodged, Outcome::SameTeam, Outcome::Vetoed].map(Cue::of), [None; 3]);
}

#[test]
fn a_crowd_of_jolts_is_as_strong_as_the_strongest() {
    let [dealt, taken] = Cue::Hit.jolts();
    assert_eq!([dealt, taken, dealt, dealt].into_iter().fold(Jolt::default(), Jolt::merge), taken);
}
