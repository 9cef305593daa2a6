mod ground;

use std::cell::{Cell, RefCell};

use glam::Vec3;
use ground::Level;
use melee_core::action::Phase;
use melee_core::ai::*;
use melee_core::id::Id;

const TICK: f32 = 1.0 / 60.0;
const ONE: TurnRules = TurnRules { attackers: 1, time: 4.0 };

#[derive(Default)]
struct Field {
    targets: TargetIndex,
    tactics: Vec<Tactic>,
    path: Vec<Vec3>,
    turns: RefCell<Turns>,
    level: Option<Level>,
    attacker: Cell<Option<Id>>,
}

impl Senses for Field {
    type Tactics = Vec<Tactic>;

    fn targets(&self) -> &TargetIndex {
        &self.targets
    }
    fn is_hostile(&self, team: i32) -> bool {
        team == 1
    }
    fn locate(&self, id: Id) -> Option<Combatant> {
        self.targets.get(id).copied()
    }
    fn tactics(&self, _: Id) -> Vec<Tactic> {
        self.tactics.clone()
    }
    fn path(&self, _: Vec3, _: Vec3) -> Vec<Corner> {
        self.path.iter().copied().map(Corner::from).collect()
    }
    fn footing(&self, _: Vec3) -> Option<Vec3> {
        None
    }
    fn terrain(&self) -> Option<&dyn Terrain> {
        self.level.as_ref().map(|level| level as _)
    }
    fn take_effort(&self, wanted: u32) -> u32 {
        wanted.min(64)
    }
    fn is_aloft(&self, _: Id) -> bool {
        false
    }
    fn gravity(&self) -> f32 {
        10.0
    }
    fn dodge_distance(&self) -> f32 {
        3.0
    }
    fn take_attacker(&self) -> Option<Id> {
        self.attacker.take()
    }
    fn request_turn(&self, target: Id) -> bool {
        self.turns.borrow_mut().request(Id(0), target, ONE, 1.0)
    }
    fn offers(&self, tactic: &Tactic, _: Id) -> bool {
        tactic.conditions.is_empty()
    }
    fn release_turn(&self) {
        self.turns.borrow_mut().release(Id(0));
    }
}

fn tactic(source: u64, reach: f32) -> Tactic {
    let bands = vec![Band { low: 1.0, high: 1.3, near: 0.0, far: reach }];
    Tactic {
        source: Id(source),
        name: source.to_string().into(),
        reach,
        bands,
        weight: 1.0,
        health: (0.0, 1.0),
        ..Tactic::default()
    }
}

fn hero(distance: f32) -> Combatant {
    Combatant { id: Id(1), position: Vec3::X * distance, radius: 0.4, height: 1.8, team: 1, ..Combatant::default() }
}

fn field(hero: Combatant) -> Field {
    let mut field = Field { tactics: vec![tactic(1, 1.5), tactic(2, 3.0)], ..Field::default() };
    field.targets.take([hero]);
    field
}

fn think_as(mind: &mut Mind, field: &Field, phase: Phase, tuning: &BrainTuning) -> Orders {
    let combatant = Combatant { radius: 0.4, height: 1.8, team: 2, ..Combatant::default() };
    let me = Myself { combatant, facing: Vec3::X, phase, health: 1.0, can_guard: true, ..Myself::default() };
    mind.tick(2.0);
    mind.think(&me, tuning, 9, TICK, field).unwrap()
}

fn think(mind: &mut Mind, field: &Field) -> Orders {
    think_as(mind, field, Phase::Free, &BrainTuning::DEFAULT)
}

#[test]
fn the_grid_finds_the_same_nearest_as_a_scan() {
    let mut dice = Dice(1);
    let mut place = || Vec3::new(dice.roll() - 0.5, 0.0, dice.roll() - 0.5) * 150.0;
    let all: Vec<_> =
        (0..500).map(|id| Combatant { id: Id(id), position: place(), team: id as i32 % 3, ..hero(0.0) }).collect();
    let mut targets = TargetIndex::default();
    targets.take(all.clone());
    for (me, range) in all.iter().zip([2.0, 7.0, 1e12].into_iter().cycle()) {
        let distance = |other: &&Combatant| other.position.distance(me.position);
        let hostile = all.iter().filter(|other| other.team != me.team && distance(other) <= range);
        let scanned = hostile.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(
            targets.nearest(me, range, |team| team != me.team, |_| true).map(|it| it.id),
            scanned.map(|it| it.id)
        );
    }
}

#[test]
fn states_follow_the_distance_with_a_margin() {
    let mut mind = Mind::default();
    let steps = [(30.0, "idle"), (19.0, "seeking"), (23.0, "seeking"), (3.3, "seeking"), (3.0, "attacking")];
    for (distance, state) in steps.into_iter().chain([(3.3, "attacking"), (3.7, "seeking"), (25.0, "idle")]) {
        think(&mut mind, &field(hero(distance)));
        assert_eq!(mind.state.name(), state, "at {distance} m");
    }
}

#[test]
fn only_a_move_that_reaches_and_is_off_cooldown_is_pressed() {
    let (mut mind, mut field) = (Mind::default(), field(hero(2.5)));
    field.tactics[1].cooldown = 100.0;
    assert_eq!(think(&mut mind, &field).tap.as_deref(), Some("2"));
    for _ in 0..5 {
        let orders = think(&mut mind, &field);
        assert_eq!((orders.tap, orders.walk), (None, Vec3::X));
    }
}

#[test]
fn a_recovery_gets_no_intent() {
    let orders = think_as(&mut Mind::default(), &field(hero(9.0)), Phase::Recovery, &BrainTuning::DEFAULT);
    assert_eq!(orders, Orders { aim: Some(Id(1)), ..Orders::default() });
}

#[test]
fn a_target_behind_a_wall_is_walked_to_and_not_attacked() {
    let (mut mind, mut field) = (Mind::default(), field(hero(1.2)));
    field.path = vec![Vec3::ZERO, Vec3::Z * 5.0, Vec3::X * 1.2];
    assert_eq!(think(&mut mind, &field), Orders { walk: Vec3::Z, ..Orders::default() });
}

#[test]
fn an_attacker_is_chased_from_any_distance_but_not_for_ever() {
    let (mut mind, field) = (Mind::default(), field(hero(60.0)));
    assert_eq!(think(&mut mind, &field).walk, Vec3::ZERO);
    field.attacker.set(Some(Id(1)));
    assert_eq!(think(&mut mind, &field).walk, Vec3::X);
    mind.tick(200.0);
    assert_eq!(think(&mut mind, &field).walk, Vec3::ZERO);
}

#[test]
fn no_attack_begins_on_a_target_that_reels() {
    let taps = [true, false].map(|reeling| think(&mut Mind::default(), &field(Combatant { reeling, ..hero(1.2) })).tap);
    assert_eq!(taps.map(|tap| tap.is_some()), [false, true]);
}

#[test]
fn a_small_target_gets_the_blow_that_comes_low_enough() {
    let (mut mind, mut field) = (Mind::default(), field(Combatant { radius: 0.15, height: 0.5, ..hero(1.0) }));
    field.tactics[1].bands[0].low = 0.2;
    let taps: Vec<_> = (0..40).filter_map(|_| think(&mut mind, &field).tap).collect();
    assert!(taps.len() > 10 && taps.iter().all(|tap| tap == "2"), "{taps:?}");
}

#[test]
fn it_circles_while_another_has_the_turn() {
    let (mut mind, field) = (Mind::default(), field(hero(3.5)));
    assert!(field.turns.borrow_mut().request(Id(7), Id(1), ONE, 1.0));
    assert_eq!(think(&mut mind, &field).walk.abs(), Vec3::Z * 0.5);
    assert_eq!(mind.state, State::Circling);
}

#[test]
fn the_guard_waits_for_the_reaction_time() {
    let tuning = BrainTuning { skill: 1.0, parry_weight: 0.0, ..BrainTuning::DEFAULT };
    let mut mind = Mind::default();
    for (age, guard) in [(0.1, false), (0.2, true)] {
        let swing = Some(Swing { serial: 1, source: Id(1), age, due: 0.6 - age, facing: Vec3::NEG_X });
        assert_eq!(think_as(&mut mind, &field(Combatant { swing, ..hero(1.5) }), Phase::Free, &tuning).guard, guard);
    }
}

#[test]
fn a_restored_mind_makes_the_same_choices() {
    let (mut mind, field) = (Mind::default(), field(hero(1.2)));
    let run = |mind: &mut Mind| (0..40).map(|_| think(mind, &field).tap).collect::<Vec<_>>();
    run(&mut mind);
    let mut copy: Mind = serde_json::from_str(&serde_json::to_string(&mind).unwrap()).unwrap();
    let choices = run(&mut mind);
    assert_eq!(choices, run(&mut copy));
    assert!(["1", "2"].iter().all(|name| choices.contains(&Some((*name).into()))));
}

#[test]
fn turns_go_in_order_and_outlast_their_time_only_in_an_attack() {
    let mut turns = Turns::default();
    assert_eq!([1, 2, 3].map(|id| turns.request(Id(id), Id(9), ONE, 10.0)), [true, false, false]);
    turns.advance(5.0, |_| true, |_| true);
    assert!(turns.is_held_by(Id(1)));
    turns.advance(0.1, |_| true, |_| false);
    assert_eq!([1, 3, 2].map(|id| turns.request(Id(id), Id(9), ONE, 10.0)), [false, false, true]);
}

#[test]
fn a_spawner_keeps_to_its_limits() {
    let limits = SpawnLimits { first_delay: 1.0, interval: 1.0, alive: 1, total: 2 };
    let mut spawning = Spawning::default();
    assert!(!spawning.tick(0.5, &limits));
    for id in 0..2 {
        assert!(spawning.tick(0.5, &limits));
        spawning.alive.push(Spawn { root: Id(id), fighter: Id(id), serial: 0, squad: None });
        assert!(!spawning.tick(9.0, &limits));
        spawning.count_fallen(|_| false);
    }
    assert!(!spawning.tick(9.0, &limits));
    assert_eq!([spawning.bury(1.0, 2.0).len(), spawning.bury(1.0, 2.0).len()], [0, 2]);
}

#[test]
fn a_wave_mixes_its_squads_and_completes_the_quota_once() {
    let (waves, mut fight) = ([Wave { delay: 1.0, counts: vec![2, 1], ..Wave::default() }], Encounter::default());
    fight.start(&waves);
    assert_eq!([fight.begin_wave(0.5, &waves), fight.begin_wave(0.5, &waves)], [None, Some(0)]);
    for (id, squad) in (0..).zip([0, 1, 0]) {
        assert_eq!(fight.next_squad(&[2, 1], |_| true), Some(squad));
        fight.enemies.insert(Id(id), Some(squad));
    }
    assert_eq!((fight.next_squad(&[2, 1], |_| true), fight.left), (None, 3));
    fight.count_fallen(|_| false);
    assert_eq!([fight.clear_wave(&[2, 1]), fight.complete(), fight.complete()], [true, true, false]);
}
