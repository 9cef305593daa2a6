//! Choosing a target, and holding it.

use glam::{Vec3, vec3};
use melee_core::id::Id;
use melee_core::lock::*;

const VIEW: Viewpoint = Viewpoint { eye: Vec3::ZERO, forward: Vec3::NEG_Z, right: Vec3::X, orthogonal: false };
fn mark(id: u64) -> Mark {
    Mark { target: Id(id), point: Id(id) }
}

fn at(id: u64, x: f32, z: f32) -> Candidate {
    Candidate { mark: mark(id), origin: vec3(x, 0.0, z), aim: vec3(x, 0.0, z) }
}

fn ids(candidates: Vec<Candidate>) -> Vec<u64> {
    candidates.iter().map(|candidate| candidate.mark.target.0).collect()
}

#[test]
fn a_round_visits_each_enemy_once_however_they_are_reordered() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut lock, mut ranked) = (Lock::default(), [0, 1, 2, 3, 4].map(mark));
        let mut visit = || {
            random.shuffle(&mut ranked);
            lock.advance(&ranked, |_| true);
            lock.mark().unwrap().target.0
        };
        for _ in 0..3 {
            let mut round = [(); 5].map(|()| visit());
            round.sort();
            assert_eq!(round, [0, 1, 2, 3, 4]);
        }
    }
}

#[test]
fn a_lock_skips_the_hidden_and_stays_with_nowhere_to_go() {
    let mut lock = Lock::default();
    for _ in 0..2 {
        lock.advance(&[mark(1), mark(2)], |mark| mark.target == Id(2));
        assert_eq!(lock.mark(), Some(mark(2)));
    }
}

#[test]
fn a_glimpse_renews_the_grace_time() {
    let mut lock = Lock::default();
    let kept = [false, false, true, false, false, false].map(|seen| lock.watch(seen, 1.0, 0.4));
    assert_eq!(kept, [true, true, true, true, true, false]);
}

#[test]
fn centre_bias_trades_distance_for_the_middle_of_the_screen() {
    let cost = |candidate: Candidate, bias| candidate.cost(Vec3::ZERO, 20.0, &VIEW, bias);
    assert!(cost(at(1, 2.0, -1.0), 0.0) < cost(at(2, 0.0, -15.0), 0.0));
    assert!(cost(at(1, 2.0, -1.0), 0.5) > cost(at(2, 0.0, -15.0), 0.5));
}

#[test]
fn sides_are_those_of_the_screen() {
    let all = [at(1, 2.0, -2.0), at(2, 4.0, -12.0), at(3, -1.0, -5.0), at(4, 1.0, 3.0)];
    assert_eq!(ids(beside(&all, Vec3::NEG_Z, &VIEW, 1.0)), [2, 1]);
    assert_eq!(ids(beside(&all, Vec3::NEG_Z, &VIEW, -1.0)), [3]);
    assert_eq!(ids(beside(&all, Vec3::NEG_Z, &Viewpoint { orthogonal: true, ..VIEW }, 1.0)), [1, 2]);
}

#[test]
fn soft_aim_prefers_who_is_in_line() {
    let all = [at(1, 1.0, -1.0), at(2, 0.0, -3.0), at(3, 0.0, -5.0), at(4, 0.0, 1.0)];
    assert_eq!(ids(SoftAim { distance: 4.0, angle: 1.0 }.rank(&all, Vec3::ZERO, Vec3::NEG_Z)), [2, 1]);
}
