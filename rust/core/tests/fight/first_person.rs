//! A fighter that is given a gaze.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use melee_core::action::{DODGE, Gaze, Phase};
use melee_core::id::Id;
use melee_core::sim::{Intent, Nodes};

use crate::scene::{Numbering, Scene};

/// To the left, and a little down.
const GAZE: Gaze = Gaze { yaw: FRAC_PI_2, pitch: -0.3, height: 1.6 };

fn looking_left() -> (Scene, Id) {
    let scene = Scene::new(&[], Numbering::Plain);
    let hero = scene.add(1, Vec3::ZERO, 0.0);
    scene.wait(0.1);
    scene.order(hero, Intent::Look(Some(GAZE)));
    scene.step(1.0 / 60.0);
    (scene, hero)
}

fn faces(scene: &Scene, fighter: Id, way: Vec3) -> bool {
    scene.frame(fighter).unwrap().transform_vector3(Vec3::NEG_Z).distance(way) < 1e-3
}

#[test]
fn it_faces_its_gaze_in_one_step_and_walks_and_dodges_sideways_until_that_ends() {
    let (scene, hero) = looking_left();
    assert!(faces(&scene, hero, Vec3::NEG_X));
    scene.order(hero, Intent::Walk(Vec3::Z));
    scene.tap(hero, DODGE);
    scene.wait(0.2);
    assert!(scene.phase(hero) == Phase::Dodge && faces(&scene, hero, Vec3::NEG_X));
    scene.wait(1.0);
    let place = scene.position(hero).unwrap();
    assert!(place.z > 3.0 && place.x.abs() < 1e-3 && faces(&scene, hero, Vec3::NEG_X), "{place}");
    scene.order(hero, Intent::Look(None));
    scene.wait(0.5);
    assert!(faces(&scene, hero, Vec3::Z));
}

#[test]
fn a_snapshot_has_the_gaze_and_an_unsound_one_is_refused() {
    let (scene, hero) = looking_left();
    let gaze = || scene.fight.read(|sim| sim.body(hero).unwrap().gaze());
    let saved = scene.arena().save();
    scene.order(hero, Intent::Look(None));
    assert_eq!(gaze(), None);
    assert!(scene.arena().restore(&saved).is_ok());
    scene.order(hero, Intent::Look(Some(Gaze { pitch: f32::NAN, ..GAZE })));
    assert_eq!(gaze(), Some(GAZE));
}
