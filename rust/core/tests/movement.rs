//! Movement's rules, for a box-shaped fighter among boxes.

use glam::{Affine3A, Vec3, vec3};
use melee_core::id::Id;
use melee_core::movement::Locomotion::{Fall, Idle, Jump, Landing, Run};
use melee_core::movement::*;

const RADIUS: f32 = 0.4;
const HEIGHT: f32 = 1.8;
const GROUND: (Vec3, Vec3) = (vec3(-50.0, -1.0, -50.0), vec3(50.0, 0.0, 50.0));
const CLIFF: (Vec3, Vec3) = (vec3(-50.0, -1.0, -50.0), vec3(1.0, 0.0, 50.0));
const RULES: Rules = Rules {
    floor_max_angle: std::f32::consts::FRAC_PI_4,
    snap_length: 0.1,
    step_offset: 0.3,
    margin: 0.001,
    sole: 0.0,
    radius: RADIUS,
    on_leave: OnLeave::Keep,
};

#[derive(Clone)]
struct Boxes(Vec<(Vec3, Vec3)>);

impl Scenery for Boxes {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        let hits = self.0.iter().zip((0..).map(Id)).filter_map(|(&(low, high), body)| {
            let grown = (low - vec3(RADIUS, HEIGHT, RADIUS), high + vec3(RADIUS, 0.0, RADIUS));
            let (a, b) = ((grown.0 - from) / motion, (grown.1 - from) / motion);
            let (entries, exit) = (a.min(b), a.max(b).min_element());
            let (entry, axis) = (entries.max_element(), entries.max_position());
            let normal = Vec3::AXES[axis] * -motion[axis].signum();
            let point = (from + motion * entry + Vec3::Y * HEIGHT).clamp(low, high);
            let share = (entry - 1e-4 / motion[axis].abs()).max(0.0);
            ((0.0..1.0).contains(&entry) && entry < exit).then_some((share, SceneryContact { normal, point, body }))
        });
        let Some((share, contact)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Cast::new(motion, 1.0) };
        // Like an engine, it keeps a margin from the floor.
        let lift =
            if contact.normal == Vec3::Y { contact.point.y + RULES.margin - (from + motion * share).y } else { 0.0 };
        let mut cast = Cast::new(motion * share + Vec3::Y * lift, share);
        cast.touch(contact);
        cast
    }

    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast {
        let mut others = self.clone();
        others.0.remove(body.0 as usize);
        others.cast(from, motion)
    }

    /// Movement's rays all point down.
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<SceneryContact> {
        let tops = self.0.iter().zip((0..).map(Id)).filter_map(|(&(low, high), body)| {
            let point = from.with_y(high.y);
            let met = point.clamp(low, high) == point && (to.y..from.y).contains(&high.y);
            met.then_some(SceneryContact { normal: Vec3::Y, point, body })
        });
        tops.max_by(|a, b| a.point.y.total_cmp(&b.point.y))
    }

    fn placement(&mut self, _: Id) -> Option<FloorPlacement> {
        None
    }

    fn gives_way(&mut self, _: Id) -> bool {
        false
    }

    fn support(&mut self, body: Id, _: Vec3) -> Option<Support> {
        Some(Support {
            frame: Affine3A::from_translation(self.0[body.0 as usize].0),
            velocity: Vec3::ZERO,
            drawn: [0.0; 2],
        })
    }
}

#[derive(Clone, Default)]
struct Fighter {
    motor: Motor,
    steering: Steering,
    intent: Vec3,
    states: Vec<Locomotion>,
    jumps: u32,
}

#[derive(Clone)]
struct Yard {
    boxes: Boxes,
    fighters: Vec<Fighter>,
    delta: f32,
}

impl Yard {
    fn new(boxes: &[(Vec3, Vec3)], places: &[Vec3]) -> Self {
        let place = |at: &Vec3| {
            let mut fighter = Fighter::default();
            fighter.motor.observe(*at + Vec3::Y * RULES.margin, Vec3::NEG_Z, Vec3::ZERO);
            fighter
        };
        Self { boxes: Boxes(boxes.to_vec()), fighters: places.iter().map(place).collect(), delta: 1.0 / 60.0 }
    }

    fn solo(boxes: &[(Vec3, Vec3)]) -> Self {
        Self::new(boxes, &[Vec3::ZERO])
    }

    fn first(&mut self) -> &mut Fighter {
        &mut self.fighters[0]
    }

    fn run(&mut self, steps: usize) -> Motor {
        (0..steps).for_each(|_| self.step());
        self.fighters[0].motor
    }

    fn run_until(&mut self, done: impl Fn(&Motor) -> bool) {
        assert!((0..600).any(|_| done(&self.run(1))));
    }

    fn step(&mut self) {
        let (mut crowd, mut near, mut strides) = (Crowd::default(), Neighbours::default(), Vec::new());
        for (Fighter { motor, steering, intent, .. }, id) in self.fighters.iter_mut().zip((0..).map(Id)) {
            motor.stand(&mut self.boxes, &RULES, steering.frozen, self.delta);
            let yields = !steering.frozen;
            let stride = yields.then(|| motor.plan(&Tuning::DEFAULT, steering, *intent, Vec3::Y * -9.8, self.delta));
            strides.push(stride);
            let (feet, on_floor, stride) = (motor.position, motor.is_on_floor(), stride.unwrap_or_default());
            crowd.add(
                Member { id, feet, radius: RADIUS, height: HEIGHT, layer: 1, mask: 1, stride, yields, on_floor },
                [],
            );
        }
        crowd.index();
        for ((fighter, stride), id) in self.fighters.iter_mut().zip(strides).zip((0..).map(Id)) {
            if let Some(stride) = stride {
                crowd.find_neighbours(id, stride, self.delta, &mut near);
                fighter.motor.travel(&mut self.boxes, &RULES, &near, stride, self.delta);
            }
            let events = fighter.motor.finish(&fighter.steering, self.delta);
            fighter.states.extend(events.changed.map(|(_, current)| current));
            fighter.jumps += u32::from(events.jumped);
        }
    }
}

#[track_caller]
fn assert_near(got: Vec3, want: Vec3, tolerance: f32) {
    assert!(got.distance(want) <= tolerance, "got {got}, want {want}");
}

#[test]
fn steering_chooses_the_speed() {
    let free = Steering::default();
    let strafing = Steering { strafing: true, ..free };
    for (steering, sprint, speed) in [
        (free, false, 4.5),
        (free, true, 7.0),
        (strafing, false, 3.0),
        (strafing, true, 7.0),
        (Steering { may_sprint: false, ..free }, true, 4.5),
        (Steering { walk: 0.5, ..free }, false, 2.25),
    ] {
        let mut yard = Yard::solo(&[GROUND]);
        (yard.first().steering, yard.first().intent, yard.first().motor.wants_sprint) = (steering, Vec3::X, sprint);
        assert_near(flat(yard.run(30).real_velocity), Vec3::X * speed, 0.01);
    }
}

#[test]
fn a_rooted_fighter_turns_but_does_not_walk() {
    let mut yard = Yard::solo(&[GROUND]);
    (yard.first().steering.walk, yard.first().intent) = (0.0, Vec3::X);
    let motor = yard.run(30);
    assert_near(motor.position, Vec3::ZERO, 0.002);
    assert_near(motor.facing.now, Vec3::X, 0.001);
    assert_eq!(yard.first().states, []);
}

#[test]
fn steering_sets_the_turn_rate() {
    for (rate, angle) in [(0.0, 0.0), (6.0, 0.1), (f32::INFINITY, std::f32::consts::FRAC_PI_2)] {
        let mut yard = Yard::solo(&[GROUND]);
        (yard.first().steering.turn_rate, yard.first().intent) = (Some(rate), Vec3::NEG_X);
        assert!((Facing::angle(Vec3::NEG_Z, yard.run(1).facing.now) - angle).abs() < 1e-4);
    }
}

#[test]
fn a_strafing_fighter_faces_its_target_and_does_not_spin_round_afterwards() {
    let mut yard = Yard::solo(&[GROUND]);
    (yard.first().steering.face, yard.first().intent) = (Some(vec3(0.0, 2.0, 5.0)), Vec3::X);
    yard.run(30);
    (yard.first().steering.face, yard.first().intent) = (None, Vec3::ZERO);
    let facing = yard.run(30).facing;
    assert_near(facing.now, Vec3::Z, 0.001);
    assert_eq!(facing.last_direction, Vec3::X);
}

#[test]
fn a_jump_and_a_knock_go_as_far_at_any_tick_rate() {
    for rate in [20, 60, 240] {
        let mut yard = Yard { delta: 1.0 / rate as f32, ..Yard::solo(&[GROUND]) };
        yard.first().motor.press_jump();
        yard.first().motor.knock(Vec3::X * 8.0);
        assert!((yard.run(rate / 2).position.y - 1.2).abs() < 0.005);
        assert_near(yard.run(rate).position, Vec3::X, 0.01);
    }
}

#[test]
fn coyote_time_allows_one_late_jump() {
    for (late, jumps) in [(5, 1), (9, 0)] {
        let mut yard = Yard::solo(&[CLIFF]);
        yard.first().intent = Vec3::X;
        yard.run_until(|motor| !motor.is_on_floor());
        yard.run(late);
        for _ in 0..3 {
            yard.first().motor.press_jump();
            yard.run(1);
        }
        assert_eq!(yard.first().jumps, jumps);
    }
}

#[test]
fn a_press_just_before_landing_jumps_and_an_earlier_one_does_not() {
    for (height, jumps) in [(0.4, 1), (1.8, 0)] {
        let mut yard = Yard::new(&[GROUND], &[Vec3::Y * 2.0]);
        yard.run_until(|motor| motor.position.y < height);
        yard.first().motor.press_jump();
        yard.run(60);
        assert_eq!(yard.first().jumps, jumps);
    }
}

#[test]
fn steering_can_forbid_a_jump() {
    let mut yard = Yard::solo(&[GROUND]);
    yard.first().steering.may_jump = false;
    yard.first().motor.press_jump();
    assert!(yard.run(5).is_on_floor());
}

#[test]
fn jump_in_lasts_until_its_clip_ends_or_the_apex() {
    for (clip, steps) in [(0.19, 12), (2.0, 29), (0.0, 29)] {
        let mut yard = Yard::solo(&[GROUND]);
        yard.first().steering.jump_clip = clip;
        yard.first().motor.press_jump();
        assert_eq!(yard.run(steps).gait.state, Jump);
        assert_eq!(yard.run(1).gait.state, Fall);
    }
}

#[test]
fn landing_plays_out_unless_the_fighter_moves() {
    for (intent, last) in [(Vec3::ZERO, Idle), (Vec3::X, Run)] {
        let mut yard = Yard::new(&[GROUND], &[Vec3::Y]);
        yard.first().steering.landing_clip = 0.29;
        yard.run_until(Motor::is_on_floor);
        yard.first().intent = intent;
        assert_eq!(yard.run(17).gait.state, if last == Idle { Landing } else { Run });
        yard.run(1);
        assert_eq!(yard.first().states, [Fall, Landing, last]);
    }
}

#[test]
fn a_freeze_changes_nothing_but_the_time() {
    let mut yard = Yard::solo(&[GROUND]);
    yard.first().intent = Vec3::X;
    yard.first().motor.press_jump();
    let before = yard.run(10);
    let mut unfrozen = yard.clone();
    yard.first().steering.frozen = true;
    assert_eq!(yard.run(20).position, before.position);
    yard.first().steering.frozen = false;
    assert_eq!(yard.run(30), unfrozen.run(30));
}

#[test]
fn a_lunge_climbs_a_low_step_and_is_stopped_by_a_high_one_or_a_fighter() {
    for (height, other, end) in
        [(0.25, 9.0, vec3(2.0, 0.25, 0.0)), (0.35, 9.0, vec3(0.6, 0.0, 0.0)), (-0.5, 1.5, vec3(0.7, 0.0, 0.0))]
    {
        let step = (vec3(1.0, -1.0, -5.0), vec3(5.0, height, 5.0));
        let mut yard = Yard::new(&[GROUND, step], &[Vec3::ZERO, Vec3::X * other]);
        yard.first().steering = Steering { walk: 0.0, displacement: Vec3::X * 0.5, ..Steering::default() };
        assert_near(yard.run(4).position, end, 0.02);
        assert_near(yard.fighters[1].motor.position, Vec3::X * other, 0.002);
    }
}

#[test]
fn a_platform_carries_a_frozen_fighter() {
    let mut yard = Yard::solo(&[GROUND]);
    yard.run(1);
    yard.first().steering.frozen = true;
    let shift = vec3(0.1, 0.05, 0.0);
    yard.boxes.0[0] = (GROUND.0 + shift, GROUND.1 + shift);
    assert_near(yard.run(1).position, shift, 0.002);
}

fn melee(random: &mut fastrand::Rng) -> Yard {
    let places: Vec<_> = (0..25).map(|index| vec3((index % 5) as f32, 0.0, (index / 5) as f32) * 1.1).collect();
    let mut yard = Yard::new(&[GROUND, (vec3(5.0, 0.0, -9.0), vec3(6.0, 0.2, 9.0))], &places);
    for fighter in &mut yard.fighters {
        fighter.intent = vec3(2.0 + random.f32(), 0.0, 2.0 + random.f32()) - fighter.motor.position;
    }
    yard
}

fn move_boxes(yard: &mut Yard, by: Vec3) {
    yard.boxes.0.iter_mut().for_each(|(low, high)| (*low, *high) = (*low + by, *high + by));
}

#[test]
fn a_jump_on_a_moving_deck_is_the_jump_on_a_still_one() {
    let jump = |velocity: Vec3, intent: Vec3| {
        let mut yard = Yard::solo(&[GROUND]);
        yard.run(2);
        for step in 0..90 {
            move_boxes(&mut yard, velocity / 60.0);
            yard.first().intent = if (10..40).contains(&step) { intent } else { Vec3::ZERO };
            if step == 5 {
                yard.first().motor.press_jump();
            }
            yard.step();
        }
        (yard.first().motor.position - velocity * 1.5, yard.first().states.clone())
    };
    for intent in [Vec3::ZERO, Vec3::X, Vec3::NEG_X] {
        for velocity in [Vec3::X * 20.0, vec3(3.0, 7.0, 0.0), Vec3::NEG_Y * 7.0] {
            let (still, moving) = (jump(Vec3::ZERO, intent), jump(velocity, intent));
            assert_near(moving.0, still.0, 0.01);
            assert_eq!(moving.1, still.1);
        }
    }
}

#[test]
fn a_shift_of_the_level_is_no_motion_and_no_ride() {
    let mut yard = Yard::solo(&[GROUND]);
    let (before, by) = (yard.run(5), vec3(-256.0, 10.0, 0.0));
    move_boxes(&mut yard, by);
    yard.first().motor.observe(before.position + by, before.facing.now, before.velocity);
    let after = yard.run(1);
    assert_eq!(
        (after.position_delta, after.platform.map(|platform| platform.velocity)),
        (Vec3::ZERO, Some(Vec3::ZERO))
    );
    assert_near(yard.run(20).position, before.position + by, 0.002);
}

#[test]
fn travel_that_keeps_its_footing_stops_at_a_cliff_even_in_a_leap() {
    for (keeps_footing, lift, falls) in [(true, 0.0, false), (true, 0.08, false), (false, 0.0, true)] {
        let mut yard = Yard::solo(&[CLIFF]);
        yard.run(2);
        yard.first().steering =
            Steering { walk: 0.0, displacement: vec3(0.1, lift, 0.0), keeps_footing, ..Steering::default() };
        yard.run(25);
        yard.first().steering = Steering::default();
        let end = yard.run(90).position;
        assert_eq!(end.y < -1.0, falls, "{end}");
        assert!(falls || (0.85..=1.0).contains(&end.x), "{end}");
    }
}

#[test]
fn an_anchor_beyond_a_wall_holds_a_fighter_against_it() {
    let mut yard = Yard::solo(&[GROUND, (vec3(1.0, 0.0, -5.0), vec3(1.1, 3.0, 5.0))]);
    let mut motor = yard.run(2);
    motor.hold_at(&mut yard.boxes, &RULES, vec3(3.0, 0.5, 1.0), Some(Vec3::X));
    assert_near(motor.position, vec3(0.6, 0.5, 1.0), 0.005);
    assert_eq!((motor.facing.now, motor.is_on_floor()), (Vec3::X, false));
}

#[test]
fn the_order_of_a_crowd_does_not_matter_and_it_never_overlaps_much() {
    let mut yard = melee(&mut fastrand::Rng::with_seed(1));
    let mut reversed = yard.clone();
    reversed.fighters.reverse();
    for _ in 0..60 {
        yard.step();
        reversed.step();
        for (index, (a, b)) in yard.fighters.iter().zip(reversed.fighters.iter().rev()).enumerate() {
            assert_eq!(a.motor, b.motor);
            for other in &yard.fighters[..index] {
                assert!(flat(other.motor.position - a.motor.position).length() > 2.0 * RADIUS - 0.06);
            }
        }
    }
}

#[test]
fn restoring_the_motors_repeats_a_run_exactly() {
    let mut yard = melee(&mut fastrand::Rng::with_seed(2));
    yard.fighters.iter_mut().step_by(3).for_each(|fighter| fighter.motor.press_jump());
    let motors = |yard: &Yard| yard.fighters.iter().map(|fighter| fighter.motor).collect::<Vec<_>>();
    yard.run(20);
    let saved = motors(&yard);
    yard.run(100);
    let first = motors(&yard);
    yard.fighters.iter_mut().zip(saved).for_each(|(fighter, motor)| fighter.motor = motor);
    yard.run(100);
    assert_eq!(motors(&yard), first);
}
