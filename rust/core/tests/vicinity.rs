//! A blade's vicinity against its strokes, for seeded rigs and clips.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use melee_core::geometry::{Convex, Pose, Shape, Stroke, Sweep};
use melee_core::id::Id;
use melee_core::trace::{ClipPath, Entry, Followed, Form, Jumps, RigPose, Segment, Striker, Vicinity};

const JOINTS: usize = 5;

fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * size))
}

/// A pose that is changed by up to `size` in each way, or often not at all.
fn nudged(rng: &mut Rng, pose: Pose, size: f32) -> Pose {
    let mut change = || if rng.bool() { vector(rng, size) } else { Vec3::ZERO };
    Pose {
        position: pose.position + change(),
        rotation: Quat::from_scaled_axis(change() * 2.0) * pose.rotation,
        scale: pose.scale * (change() / 2.0 + 1.0),
    }
}

/// A chain whose last two joints are the blade's ends.
fn rig(transforms: [Affine3A; JOINTS]) -> RigPose {
    let mut rig = RigPose { weapon: JOINTS - 3, blade: Some((JOINTS - 2, JOINTS - 1)), ..RigPose::default() };
    for (index, transform) in transforms.into_iter().enumerate() {
        let parent = index.checked_sub(1).map(|parent| parent.min(rig.weapon));
        rig.push((Id(index as u64), None), (index % 2 == 1).then_some(0), parent);
        rig.place(index, transform, false);
    }
    rig.measure();
    rig
}

/// One step of a blade, unless it has no vicinity.
fn swing(rng: &mut Rng) -> Option<(Vicinity, Stroke)> {
    let rests = [(); JOINTS].map(|()| nudged(rng, Pose::IDENTITY, 1.0));
    let paths = rests.map(|rest| {
        // It turns back within a step, so that its ends say little of its way.
        let (keys, size) = (rng.usize(10..200), rng.f32() * 0.1);
        let keys: Vec<Pose> = (0..=keys + 1).map(|_| nudged(rng, rest, size)).collect();
        let pose_at = |time: f64| {
            let place = time as f32 * (keys.len() - 2) as f32;
            keys[place as usize].lerp(&keys[place as usize + 1], place.fract())
        };
        (rng.u8(..4) == 0).then(|| Arc::new(ClipPath::sample(0.45..=0.55, Vec::new(), 1.0, 1.0, pose_at)))
    });
    let (from, to) = (0.5, 0.5 + (rng.f64() - 0.3) * 0.04);
    let [before, now] = [from, to].map(|time| {
        rig(std::array::from_fn(|joint| {
            let pose = paths[joint].as_ref().map_or(rests[joint], |path| path.at(time));
            let size = if rng.u8(..4) == 0 { rng.f32() * rng.f32() * 0.3 } else { 0.0 };
            nudged(rng, pose, size).affine()
        }))
    });
    let segments = [Segment { entry: Entry::Continued, from, to, begins: 0.0, ends: 1.0 }];
    let clip = Followed { paths: &paths, updates: 1.0, segments: &segments, was_shown: true, shown: true };
    let form = Form::Blade { base: JOINTS - 2, tip: JOINTS - 1, radius: 0.03 };
    let vicinity = Vicinity::of_blade(&form, &before, &now, Some(&clip))?;
    let motion = now.motion(Some(&before), &[], &Jumps::default(), Some(&clip));
    Some((vicinity, Striker::new(form, &motion, None, (1.0, 1.0)).strokes(0.0, 1.0, 0).remove(0).1))
}

#[test]
fn every_stroke_of_a_blade_lies_in_its_vicinity() {
    let mut known = 0;
    for seed in 0..1500 {
        let Some((vicinity, stroke)) = swing(&mut Rng::with_seed(seed)) else { continue };
        assert_eq!(vicinity.bounds.union(stroke.bounds()), vicinity.bounds, "seed {seed}");
        assert!(stroke.reach_from(vicinity.hilt) <= vicinity.reach, "seed {seed}");
        known += 1;
    }
    assert!(known > 400, "only {known} had a vicinity");
}

#[test]
fn a_blade_never_touches_what_it_is_sure_to_miss() {
    let (mut missed, mut touched) = (0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let Some((vicinity, stroke)) = swing(rng) else { continue };
        let size = rng.f32() * 0.3;
        let shapes = [
            Shape::sphere(size),
            Shape::capsule(size / 4.0, 1.0),
            Shape::cuboid(Vec3::new(size, 0.01, size * 9.0)),
            Shape::cylinder(size, 0.2),
        ];
        for Shape { solid, placement } in shapes {
            // It passes near the blade, at any speed, or stands there.
            let (time, way) = (rng.f32(), if rng.bool() { vector(rng, 1.0) } else { Vec3::ZERO });
            let near = stroke.at(time).frame.transform_point3(Vec3::Y * rng.f32()) + vector(rng, 0.5);
            let (turn, spin) = (vector(rng, 3.0), way * rng.f32());
            let frame = |at: f32| {
                Affine3A::from_rotation_translation(Quat::from_scaled_axis(turn + spin * at), near + way * (at - time))
            };
            let motion = Stroke::follow(solid.bounds(), &[0.0, 1.0], |at| placement.under(&frame(at))).unwrap();
            let sweep = Sweep { striker: (&Convex::Segment, &stroke), target: (&solid, &motion) };
            let (misses, touches) = (vicinity.misses(&solid, &motion), sweep.first_contact(0.0, |_| true).is_some());
            assert!(!(misses && touches), "seed {seed}");
            (missed, touched) = (missed + u32::from(misses), touched + u32::from(touches));
        }
    }
    assert!(missed > 100 && touched > 100, "{missed} missed, and {touched} touched");
}
