use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Part};
use melee_core::authoring::model::{AttackKind, ClipCandidate, ClipFacts, Heading, cast_attacks, cast_roles};
use melee_core::portable::Portable;

use crate::doll::{Doll, motion, path};

#[test]
fn travel_leaves_the_hips_which_keep_their_height_and_turn() {
    let figure = Doll { rolls: 5, ..Doll::default() }.figure();
    let hips = figure.joints[&BodyJoint::HIPS];
    let mut fall = motion(&figure, |time| {
        (Vec3::new(0.0, -0.75, -2.0) * time, vec![(BodyJoint::HIPS, Quat::from_rotation_x(-FRAC_PI_2 * time))])
    });
    assert_eq!(fall.hold_in_place(&figure.rig, hips, 0.2), [hips]);
    assert!(fall.travel_at(30).distance(Vec3::NEG_Z * 2.0) < 0.001);
    assert!(path(&figure, &fall, BodyJoint::HIPS)[30].distance(Vec3::Y * 0.18) < 0.001);
    let facts = ClipFacts::of(&figure.rig, &fall, hips, 1.8);
    assert!(facts.ends_lying && !facts.starts_lying && !facts.loops);
}

#[test]
fn a_gait_in_place_goes_the_way_and_the_speed_that_its_planted_foot_tells() {
    let figure = Doll::default().figure();
    let ways = [(Heading::Forward, Vec3::NEG_Z), (Heading::Back, Vec3::Z), (Heading::Left, Vec3::NEG_X)];
    for (heading, way) in ways {
        // Each leg sweeps back for half the time, and comes forward with its knee bent.
        let walk = motion(&figure, |time| {
            let leg = |side: BodySide| {
                let phase = (time + side as u8 as f32 / 2.0).fract() * 2.0;
                let turn = Quat::from_axis_angle(way.cross(Vec3::Y), 0.2 * (2.0 * (phase - 1.0).abs() - 1.0));
                let knee = Quat::from_rotation_x((phase * PI).sine().min(0.0));
                let turns = Part::LEG.into_iter().zip([turn, knee, (turn * knee).inverse()]);
                turns.map(move |(part, turn)| (BodyJoint::Limb(side, part), turn))
            };
            (Vec3::ZERO, BodySide::BOTH.into_iter().flat_map(leg).collect())
        });
        let facts = ClipFacts::of(&figure.rig, &walk, figure.joints[&BodyJoint::HIPS], 1.8);
        assert!(facts.loops && facts.heading(0.1) == Some(heading), "{facts:?}");
        assert!((facts.velocity.length() - 0.85 * 0.8).abs() < 0.03, "{facts:?}");
    }
}

fn clip(name: &str, facts: ClipFacts) -> ClipCandidate<'_> {
    ClipCandidate { name, facts: ClipFacts { length: if facts.length > 0.0 { facts.length } else { 1.0 }, ..facts } }
}

#[test]
fn what_a_clip_does_decides_its_job_where_its_name_misleads() {
    let going =
        |x, z| ClipFacts { velocity: Vec3::new(x, 0.0, z), is_steady: true, loops: true, ..ClipFacts::default() };
    let clips = [
        clip("sword and shield run (2)", going(0.0, -4.0)),
        clip("sword and shield run", going(0.0, 3.0)),
        clip("sword and shield strafe", going(1.2, 0.0)),
        clip("sword and shield strafe (2)", going(-3.5, 0.0)),
        clip("sword and shield strafe (3)", going(-1.2, 0.0)),
        clip("Take 001", going(0.0, -1.4)),
        clip("sword and shield idle", ClipFacts { stir: 0.4, ..going(0.0, 0.0) }),
        clip("sword and shield idle (4)", ClipFacts { stir: 0.02, ..going(0.0, 0.0) }),
        clip("death", ClipFacts::default()),
        clip("death from the front", ClipFacts { ends_lying: true, ..ClipFacts::default() }),
    ];
    let cast: Vec<_> = cast_roles(&clips, 1.8).into_iter().collect();
    let jobs =
        [("death", 9), ("idle", 7), ("run", 0), ("strafe_left", 4), ("strafe_right", 2), ("walk", 5), ("walk_back", 1)];
    assert_eq!(cast, jobs);
}

#[test]
fn every_attack_of_a_pack_gets_a_place() {
    let names: Vec<String> = (1..=9).map(|number| format!("sword and shield slash ({number})")).collect();
    let mut clips: Vec<_> = names.iter().map(|name| clip(name, ClipFacts::default())).collect();
    clips[4].facts.length = 3.5;
    clips[6].facts.travel = 2.0;
    clips.extend(["sword and shield block", "slash at nothing"].map(|name| clip(name, ClipFacts::default())));
    let attacks = cast_attacks(&clips, |clip| clip != 10);
    let of = |kind| Vec::from_iter(attacks.iter().filter(|it| it.kind == kind).map(|it| it.clip));
    let kinds = [AttackKind::Light, AttackKind::Heavy, AttackKind::Running, AttackKind::Branch];
    assert_eq!(kinds.map(of), [vec![0, 1, 2], vec![4], vec![6], vec![3, 5, 7, 8]]);
}
