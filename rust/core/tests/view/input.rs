use glam::Vec2;
use melee_core::view::*;

#[test]
fn a_tap_between_ticks_lasts_one_tick() {
    let mut buttons = Buttons::default();
    [true, false].into_iter().for_each(|down| buttons.set(&'a', down));
    assert_eq!(
        [(); 3].map(|()| buttons.tick()),
        [vec![ButtonChange::Press('a')], vec![ButtonChange::Release('a')], vec![]]
    );
}

#[test]
fn holding_is_one_press_and_a_quick_second_press_is_heard() {
    let mut buttons = Buttons::default();
    buttons.set(&'a', true);
    assert_eq!(buttons.tick(), [ButtonChange::Press('a')]);
    buttons.set(&'a', true);
    assert_eq!(buttons.tick(), []);
    [false, true].into_iter().for_each(|down| buttons.set(&'a', down));
    assert_eq!(buttons.tick(), [ButtonChange::Release('a'), ButtonChange::Press('a')]);
    buttons.set(&'b', true);
    buttons.release_all();
    assert_eq!(buttons.tick(), [ButtonChange::Release('a')]);
}

#[test]
fn a_stick_starts_from_the_dead_zone_and_flicks_once_a_push() {
    assert_eq!(past_dead_zone(Vec2::X * 0.19, 0.2), Vec2::ZERO);
    assert!((past_dead_zone(Vec2::X * 0.6, 0.2).x - 0.5).abs() < 1e-6);
    assert!((past_dead_zone(Vec2::ONE, 0.2).length() - 1.0).abs() < 1e-6);
    let mut flick = Flick::default();
    let flicks = [0.5, 0.9, 0.6, 1.0, 0.1, 0.8, -0.8].map(|tilt| flick.stick(tilt).unwrap_or(0.0));
    assert_eq!(flicks, [0.0, 1.0, 0.0, 0.0, 0.0, 1.0, -1.0]);
}

#[test]
fn a_mouse_flicks_only_when_it_is_quick() {
    let flicks = |speed: f32| {
        let mut flick = Flick::default();
        (0..60).filter_map(|_| flick.mouse(speed / 60.0, 1.0 / 60.0)).collect::<Vec<_>>()
    };
    assert_eq!([flicks(3.0), flicks(-20.0)], [vec![], vec![-1.0]]);
}
