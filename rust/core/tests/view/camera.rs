use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};
use melee_core::portable::Portable;
use melee_core::view::*;

const TRACKING: Tracking = Tracking { rate: 5.0, max_speed: 9.0, pitch_offset: None };
const FRAMING: Framing = Framing {
    height: 1.5,
    shoulder: 0.0,
    distance: 4.0,
    follow_rate: 16.0,
    climb_rate: 8.0,
    return_rate: 4.0,
    top_down: false,
};

/// An endless wall across +Z, of some height.
fn wall(z: f32, height: f32) -> impl FnMut(Vec3, Vec3) -> f32 {
    move |from, to| {
        let share = (z - from.z) / (to.z - from.z);
        if to.z > z && from.lerp(to, share).y < height { share } else { 1.0 }
    }
}

#[test]
fn yaw_eases_the_same_at_any_frame_rate_and_leaves_pitch() {
    for (bearing, want) in
        [(1.0_f32, 1.0 - (-2.5_f32).exponential()), (3.0, 3.0 - 1.8 * (-5.0_f32 * (0.5 - 1.2 / 9.0)).exponential())]
    {
        for frames in [1, 15, 72] {
            let to_target = vec3(-bearing.sine(), 2.0, -bearing.cosine());
            let start = Angles { yaw: 0.0, pitch: -0.3 };
            let end = (0..frames).fold(start, |view, _| TRACKING.turn(view, to_target, 0.5 / frames as f32));
            assert!((end.yaw - want).abs() < 1e-4, "{end:?} in {frames} frames, want {want}");
            assert_eq!(end.pitch, -0.3);
        }
    }
}

#[test]
fn yaw_goes_the_short_way_and_pitch_tracks_when_asked() {
    let tracking = Tracking { pitch_offset: Some(-0.2), ..TRACKING };
    let turn = |delta| tracking.turn(Angles { yaw: 3.0, pitch: 0.0 }, vec3(0.14, 1.0, 0.99), delta);
    assert!(turn(0.05).yaw > 3.0);
    assert!((turn(9.0).pitch - (PI / 4.0 - 0.2)).abs() < 1e-3);
}

#[test]
fn a_target_overhead_turns_the_view_at_a_bounded_rate() {
    let mut view = Angles::default();
    for step in -60..=60 {
        let next = TRACKING.turn(view, vec3(0.0, 3.0, step as f32 * 0.1), 0.01);
        assert!(Angles { yaw: next.yaw - view.yaw, pitch: 0.0 }.wrapped().yaw.abs() <= 0.0901);
        view = next;
    }
    for nowhere in [Vec3::ZERO, Vec3::Y, Vec3::NAN] {
        assert_eq!(TRACKING.turn(view, nowhere, 0.1), view);
    }
}

#[test]
fn a_camera_looking_straight_down_has_the_top_of_its_screen_ahead() {
    assert!((Angles::of_axes(Vec3::NEG_Y, Vec3::NEG_X).yaw - PI / 2.0).abs() < 1e-6);
    assert!(on_ground(Vec2::NEG_Y, PI / 2.0).abs_diff_eq(Vec3::NEG_X, 1e-6));
}

#[test]
fn the_camera_trails_by_the_same_at_any_frame_rate_and_cuts_on_a_teleport() {
    for rate in [30, 144] {
        let mut boom = Boom::default();
        let mut shoot = |x| boom.shoot(&FRAMING, Vec3::X * x, Angles::default(), 1.0 / rate as f32, |_, _| 1.0);
        let last = (0..=rate).map(|frame| shoot(4.0 * frame as f32 / rate as f32)).fold(0.0, |_, shot| shot.eye.x);
        assert!((last - 3.75).abs() < 1e-3, "{last} at {rate}");
        assert_eq!(shoot(50.0), Shot { eye: vec3(50.0, 1.5, 4.0), view: Angles::default(), cut: true });
    }
}

#[test]
fn the_camera_goes_along_with_a_shift_even_one_that_is_drawn_over_frames() {
    for frames in [1, 3] {
        let mut boom = Boom::default();
        let shoot = |boom: &mut Boom, x| boom.shoot(&FRAMING, Vec3::X * x, Angles::default(), 0.02, |_, _| 1.0);
        shoot(&mut boom, 0.0);
        boom.shift(Vec3::X * 3.0);
        for x in (1..=frames).map(|frame| 3.0 * frame as f32 / frames as f32) {
            assert!((shoot(&mut boom, x).eye.x - x).abs() < 1e-4);
        }
    }
}

#[test]
fn a_post_is_thin_and_a_wall_is_not_at_its_corner_or_its_end() {
    let thin = |low: Vec3, high: Vec3| {
        let inside = |point: Vec3| point.clamp(low, high) == point;
        let meets =
            |from: Vec3, to: Vec3| !inside(from) && (0..=200).any(|at| inside(from.lerp(to, at as f32 / 200.0)));
        is_thin(Vec3::ZERO, Vec3::Z, meets)
    };
    assert!(thin(vec3(-0.1, -9.0, -0.2), vec3(0.1, 9.0, 0.0)), "a post");
    assert!(thin(vec3(-9.0, -0.05, -0.1), vec3(9.0, 0.05, 0.0)), "a rail");
    assert!(!thin(vec3(-9.0, -9.0, -0.1), vec3(0.01, 0.01, 0.0)), "a corner");
    assert!(!thin(vec3(-0.1, -9.0, -9.0), vec3(0.1, 9.0, 0.0)), "an end");
}

#[test]
fn a_wall_pushes_the_camera_at_once_and_lets_it_go_gently() {
    let mut boom = Boom::default();
    let mut eye = |z| boom.shoot(&FRAMING, Vec3::ZERO, Angles::default(), 0.02, wall(z, 9.0)).eye;
    assert_eq!([eye(9.0).z, eye(2.0).z], [4.0, 2.0]);
    assert!((2.05..2.3).contains(&eye(9.0).z));
    let cramped = (0..50).fold(Vec3::ZERO, |_, _| eye(0.2));
    assert!(cramped.z <= 0.201 && cramped.y > 1.9, "it rises over the fighter's head: {cramped}");
}

#[test]
fn a_top_down_camera_tilts_over_a_wall_and_keeps_its_distance() {
    let framing = Framing { top_down: true, distance: 10.0, ..FRAMING };
    let shot = Boom::default().shoot(&framing, Vec3::ZERO, Angles { yaw: 0.0, pitch: -0.9 }, 0.02, wall(1.0, 5.5));
    assert!((shot.view.pitch + 4_f32.arctangent(1.0)).abs() < 0.01);
    assert!((shot.eye.distance(Vec3::Y * 1.5) - 10.0).abs() < 1e-3);
}

#[test]
fn shakes_add_up_to_a_limit_and_die_away() {
    let peak = |strengths: &[f32]| {
        let mut shake = Shake::default();
        strengths.iter().for_each(|strength| shake.add(*strength));
        let peak = (0..40).map(|_| shake.advance(0.3, 0.01).abs().max_element()).fold(0.0, f32::max);
        assert_eq!(shake.advance(0.3, 0.01), Vec3::ZERO);
        peak
    };
    assert!(peak(&[0.25]) > 0.1 && peak(&[50.0]) <= 1.0);
    assert_eq!(peak(&[0.25, 0.25]), peak(&[0.5]));
    assert_eq!(peak(&[-1.0, f32::NAN]), 0.0);
}
