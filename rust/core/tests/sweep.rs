//! Seeded sweeps against brute force: parry's own shapes, measured at many instants.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use melee_core::geometry::{Contact, Convex, HeightMap, Pose, Shape, Solid, Stroke, Sweep, TriangleMesh};
use parry3d::math::Pose as Isometry;
use parry3d::query::distance;
use parry3d::shape::SharedShape;

const INSTANTS: u16 = 600;

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn vector(rng: &mut Rng, size: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| between(rng, -size, size)))
}

fn pose(rng: &mut Rng, around: Vec3) -> Pose {
    Pose { position: around + vector(rng, 1.0), rotation: Quat::from_scaled_axis(vector(rng, 2.0)), scale: Vec3::ONE }
}

/// One shape, as the core and as parry describe it. Kinds from 5 on are not convex.
fn shape(rng: &mut Rng, kind: u32) -> (Shape, SharedShape) {
    let [a, b, c] = [(); 3].map(|()| between(rng, 0.02, 0.6));
    let points: Vec<Vec3> = (0..12).map(|_| vector(rng, 0.5)).collect();
    match kind {
        0 => (Shape::sphere(a), SharedShape::ball(a)),
        1 => (Shape::capsule(a / 4.0, a / 2.0 + b * 2.0), SharedShape::capsule_y(b, a / 4.0)),
        2 => (Shape::cuboid(Vec3::new(a, b, c)), SharedShape::cuboid(a, b, c)),
        3 => (Shape::cylinder(a, b * 2.0), SharedShape::cylinder(b, a)),
        4 => (Shape::hull(points.clone()).unwrap(), SharedShape::convex_hull(&points).unwrap()),
        5 => {
            let mesh = TriangleMesh::new(points.chunks(3).map(|p| [p[0], p[1], p[2]])).unwrap();
            let faces = (0..4).map(|face| [face * 3, face * 3 + 1, face * 3 + 2]).collect();
            (Shape::new(Solid::Mesh(Arc::new(mesh))), SharedShape::trimesh(points, faces).unwrap())
        }
        6 => {
            let heights: Vec<f32> = points[..6].iter().map(|point| point.y).collect();
            let corners =
                (0..6).map(|at| Vec3::new((at % 3) as f32 - 1.0, heights[at], (at / 3) as f32 - 0.5)).collect();
            let faces = vec![[0, 1, 3], [1, 4, 3], [1, 2, 4], [2, 5, 4]];
            (
                Shape::new(Solid::HeightMap(Arc::new(HeightMap::new(3, heights).unwrap()))),
                SharedShape::trimesh(corners, faces).unwrap(),
            )
        }
        _ => (Shape::half_space(Vec3::Y, 0.0).unwrap(), SharedShape::halfspace(Vec3::Y)),
    }
}

fn stroke(shape: &Shape, [from, to]: [Pose; 2]) -> Stroke {
    Stroke::follow(shape.solid.bounds(), &[0.0, 1.0], |time| shape.placement.under(&from.lerp(&to, time).affine()))
        .unwrap()
}

fn sweep(
    striker: &Shape,
    swing: [Pose; 2],
    target: &Shape,
    dash: [Pose; 2],
    accept: impl FnMut(&Contact) -> bool,
) -> Option<Contact> {
    let Solid::Convex(convex) = &striker.solid else { panic!("a striker is convex") };
    Sweep { striker: (convex, &stroke(striker, swing)), target: (&target.solid, &stroke(target, dash)) }
        .first_contact(0.0, accept)
}

fn isometry([from, to]: [Pose; 2], time: f32, origin: Vec3) -> Isometry {
    let pose = from.lerp(&to, time);
    Isometry::from_parts(pose.position - origin, pose.rotation)
}

#[test]
fn first_contact_agrees_with_brute_force_for_every_pair_of_shapes() {
    let (mut hits, mut misses) = (0, 0);
    for seed in 0..2400 {
        let rng = &mut Rng::with_seed(u64::from(seed));
        let origin = if seed % 7 == 0 { vector(rng, 500.0) } else { Vec3::ZERO };
        let ((striker, striker_twin), (target, target_twin)) = (shape(rng, seed % 5), shape(rng, seed / 5 % 8));
        let swing = [pose(rng, origin), pose(rng, origin)];
        let start = pose(rng, origin);
        let dash = [start, if seed % 3 == 0 { pose(rng, origin) } else { start }];
        let gap = |time| {
            distance(&isometry(swing, time, origin), &*striker_twin, &isometry(dash, time, origin), &*target_twin)
                .unwrap()
                .distance
        };
        let touch = (0..=INSTANTS).map(|step| f32::from(step) / f32::from(INSTANTS)).find(|time| gap(*time) <= 0.0);

        let Some(contact) = sweep(&striker, swing, &target, dash, |_| true) else {
            misses += 1;
            assert!(
                touch.is_none_or(|_| only_grazes(&*striker_twin, swing, &*target_twin, dash, origin, 1.0)),
                "seed {seed}: missed"
            );
            continue;
        };
        hits += 1;
        assert!(gap(contact.time) < 0.004, "seed {seed}: false hit, {} m apart", gap(contact.time));
        assert!(only_grazes(&*striker_twin, swing, &*target_twin, dash, origin, contact.time), "seed {seed}: late");
        assert!(contact.normal.is_normalized() && contact.direction.is_normalized(), "seed {seed}");
        for (twin, motion) in [(&striker_twin, swing), (&target_twin, dash)] {
            let off = twin.distance_to_point(&isometry(motion, contact.time, origin), contact.point - origin, true);
            assert!(off < 0.01, "seed {seed}: the point is {off} m off a shape");
        }
    }
    assert!(hits > 500 && misses > 500, "{hits} hits and {misses} misses");
}

/// Whether the shapes overlap by less than 3 mm at every instant before `until`.
fn only_grazes(
    a: &dyn parry3d::shape::Shape,
    swing: [Pose; 2],
    b: &dyn parry3d::shape::Shape,
    dash: [Pose; 2],
    origin: Vec3,
    until: f32,
) -> bool {
    (0..=INSTANTS).map(|step| f32::from(step) / f32::from(INSTANTS)).take_while(|time| *time < until).all(|time| {
        let contact =
            parry3d::query::contact(&isometry(dash, time, origin), b, &isometry(swing, time, origin), a, 0.0).unwrap();
        contact.is_none_or(|contact| contact.dist > -0.003)
    })
}

fn at(position: Vec3) -> [Pose; 2] {
    [Pose { position, ..Pose::IDENTITY }; 2]
}

#[test]
fn a_cone_holds_exactly_the_points_within_its_angle_distance_and_height() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..5000 {
        let (angle, point) = (between(rng, 0.1, std::f32::consts::TAU), vector(rng, 2.5));
        let flat = point.with_y(0.0);
        let margins =
            [(angle / 2.0 - flat.angle_between(Vec3::NEG_Z)) * flat.length(), 2.0 - flat.length(), 1.5 - point.y.abs()];
        if margins.iter().all(|margin| margin.abs() > 0.005) {
            let parts = Shape::cone(angle, 2.0, 3.0);
            let hit = parts
                .iter()
                .any(|part| sweep(part, at(Vec3::ZERO), &Shape::sphere(0.001), at(point), |_| true).is_some());
            assert_eq!(hit, margins.iter().all(|margin| *margin > 0.0), "{point} in {angle}");
        }
    }
}

#[test]
fn a_blade_already_inside_reports_where_it_enters() {
    let blade = Shape::segment(Vec3::ZERO, Vec3::X * 2.0, 0.01);
    let contact = sweep(&blade, at(Vec3::ZERO), &Shape::cuboid(Vec3::splat(0.5)), at(Vec3::X * 1.5), |_| true).unwrap();
    assert!(contact.point.distance(Vec3::X) < 0.002 && contact.normal.distance(Vec3::NEG_X) < 0.01, "{contact:?}");
}

#[test]
fn a_refused_contact_gives_way_to_a_later_one() {
    let swing = [at(Vec3::X * -2.0)[0], at(Vec3::X * 2.0)[0]];
    let contact =
        sweep(&Shape::sphere(0.1), swing, &Shape::cuboid(Vec3::ONE), at(Vec3::ZERO), |contact| contact.point.x > 0.0);
    assert!((contact.unwrap().time - 0.5).abs() < 0.05);
}

#[test]
fn motion_that_is_not_finite_makes_no_stroke() {
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        let placement = Shape::sphere(1.0).placement.under(&Affine3A::from_translation(Vec3::splat(bad)));
        assert!(Stroke::still(Convex::Point.bounds(), placement).is_none());
    }
}

#[test]
fn a_hidden_mesh_is_not_tried_triangle_by_triangle_and_its_open_corner_is_found() {
    let corner = |index: u16| Vec3::new(f32::from(index % 100), f32::from(index / 100), 0.0) * 0.02;
    let triangles = (0..10_000).map(corner).map(|at| [at, at + Vec3::X * 0.02, at + Vec3::Y * 0.02]);
    let mesh = Shape::new(Solid::Mesh(Arc::new(TriangleMesh::new(triangles).unwrap())));
    let blast = |time: f32| Shape::sphere(1.0 + 4.0 * time).under(&Affine3A::from_translation(Vec3::Z * 2.0)).placement;
    let (striker, target) = (
        Stroke::follow(Convex::Point.bounds(), &[0.0, 1.0], blast).unwrap(),
        Stroke::still(mesh.solid.bounds(), mesh.placement).unwrap(),
    );
    let sweep = Sweep { striker: (&Convex::Point, &striker), target: (&mesh.solid, &target) };
    let mut offers = 0;
    let refuse = |_: &Contact| {
        offers += 1;
        false
    };
    assert_eq!(sweep.first_contact(0.0, refuse), None);
    assert!(offers < 1000, "{offers}");
    assert!(sweep.first_contact(0.0, |contact| contact.point.x > 1.5 && contact.point.y > 1.5).is_some());
}
