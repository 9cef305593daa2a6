//! An exact trace of the detection benchmark's one scene, which shows about the least that such a trace can cost.
//!
//! It is told the clip's path and each knight's target, and takes that for a capsule that stands still. It has no rules:
//! no jumps, blends, arcs in its bounds, walls, teams, order of hits or snapshots.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Affine3A, Vec3};
use godot::classes::{
    AnimationPlayer, ClassDb, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D,
    PhysicsShapeQueryParameters3D,
};
use godot::prelude::*;
use melee_core::geometry::{Bounds, Convex, Placement, Pose, Shape, Stroke, Sweep};
use melee_core::trace::ClipPath;

/// The window and the blade of `sweep.gd`, in seconds and metres. The blade is a metre long.
const START: f64 = 0.3;
const END: f64 = 0.45;
const RADIUS: f32 = 0.03;
const TICK: f64 = 1.0 / 60.0;

#[allow(unsafe_code)]
mod entry {
    use godot::prelude::*;

    struct Library;

    #[gdextension]
    unsafe impl ExtensionLibrary for Library {}
}

fn vector(it: Vector3) -> Vec3 {
    it.to_array().into()
}

fn frame(it: Transform3D) -> Affine3A {
    let [x, y, z] = it.basis.to_cols().map(|axis| vector(axis).into());
    Affine3A::from_cols(x, y, z, vector(it.origin).into())
}

/// `None` for a node that has been freed or removed.
fn place(node: &Gd<Node3D>) -> Option<Affine3A> {
    let node = node.is_instance_valid().then(|| &**node).filter(|it| it.is_inside_tree())?;
    Some(frame(node.get_global_transform()))
}

struct Knight {
    player: Gd<AnimationPlayer>,
    /// Hears each of the player's updates, since only that tells a change of speed from a seek.
    listener: Callable,
    heard: Rc<Cell<f64>>,
    /// The clip's time at the last step, and the blade's ends if that was near the window.
    last: (f64, [Vec3; 2]),
    hand: Gd<Node3D>,
    /// It has the signals.
    tip: Gd<Node3D>,
    target: Gd<Node3D>,
    target_place: Affine3A,
    struck: Option<Rid>,
}

/// What the engine is asked with.
struct Questions {
    near: Gd<PhysicsShapeQueryParameters3D>,
    /// The ground, and one more.
    excluded: (Array<Rid>, Option<Rid>),
    ray: Gd<PhysicsRayQueryParameters3D>,
    keys: [Variant; 4],
    names: [StringName; 6],
}

#[derive(GodotClass)]
#[class(no_init)]
struct BareTrace {
    knights: Vec<Knight>,
    /// The hand's, with the times of its keys.
    path: (ClipPath, Vec<f64>),
    questions: Questions,
}

#[godot_api]
impl BareTrace {
    /// `poses` are the hand's from the clip's start, `interval` seconds apart. `near` excludes the ground.
    #[func]
    fn make(poses: Array<Transform3D>, interval: f64, near: Gd<PhysicsShapeQueryParameters3D>) -> Gd<Self> {
        let poses: Vec<Pose> = poses.iter_shared().map(|it| frame(it).into()).collect();
        let times: Vec<f64> = (0..poses.len()).map(|index| index as f64 * interval).collect();
        let pose_at = |time: f64| {
            let (index, weight) = ((time / interval) as usize, (time / interval).fract());
            poses[index].lerp(&poses[index + 1], weight as f32)
        };
        let path = (ClipPath::sample(0.0..=END + TICK * 2.0, times.clone(), 1.0, 1.0, pose_at), times);
        let ground = near.get_exclude().at(0);
        let questions = Questions {
            near,
            excluded: (array![ground, ground], None),
            ray: PhysicsRayQueryParameters3D::new_gd(),
            keys: ["rid", "shape", "radius", "height"].map(|key| key.to_variant()),
            names: ["began", "ticked", "ended", "hit_landed", "take_hit", "CombatHit"].map(StringName::from),
        };
        Gd::from_object(Self { knights: Vec::new(), path, questions })
    }

    #[func]
    fn add_knight(&mut self, mut player: Gd<AnimationPlayer>, hand: Gd<Node3D>, tip: Gd<Node3D>, target: Gd<Node3D>) {
        let heard = Rc::new(Cell::new(0.0));
        let (source, note) = (player.clone(), heard.clone());
        let listener = Callable::from_fn("hear", move |_| note.set(source.get_current_animation_position()));
        player.connect("mixer_applied", &listener);
        let (last, target_place, struck) = Default::default();
        self.knights.push(Knight { player, listener, heard, last, hand, tip, target, target_place, struck });
    }

    #[func]
    fn remove_knights(&mut self) {
        self.knights.drain(..).for_each(|mut it| it.player.disconnect("mixer_applied", &it.listener));
    }

    #[func]
    fn step(&mut self, mut space: Gd<PhysicsDirectSpaceState3D>) {
        // A target may cross a blade between two queries.
        self.knights.iter_mut().for_each(|it| it.target_place = place(&it.target).unwrap_or_default());
        let space = &mut *space;
        for knight in &mut self.knights {
            knight.step(space, &mut self.questions, &self.path);
        }
    }
}

impl Knight {
    fn step(&mut self, space: &mut PhysicsDirectSpaceState3D, ask: &mut Questions, path: &(ClipPath, Vec<f64>)) {
        let (time, (last, before)) = (self.heard.get(), self.last);
        self.last.0 = time;
        let Some(tip) = (START - TICK < time && time < END + TICK).then(|| place(&self.tip)).flatten() else { return };
        let hand = (frame(self.hand.get_transform()), tip * Affine3A::from_translation(Vec3::NEG_Y));
        let now = [hand.1.translation.into(), tip.translation.into()];
        self.last.1 = now;
        if time <= START {
            self.struck = None;
            return;
        }
        let found = ask.find(space, before[0], self.struck);
        let [began, ticked, ended, hit_landed, take_hit, class] = &ask.names;
        if last <= START {
            self.tip.emit_signal(began, &[]);
        }
        let region = Bounds::around(before.into_iter().chain(now)).grown(Vec3::splat(RADIUS));
        let near = found.map(|(body, shape)| (body, shape.under(&self.target_place)));
        if let Some((body, shape)) = near.filter(|(_, it)| it.placement.bounds(it.solid.bounds()).meets(region))
            && let Some(point) = touch(path, [last, time], hand.1 * hand.0.inverse(), &shape)
        {
            // A wall may be in between.
            ask.ray.set_from(Vector3::from_array(now[0].into()));
            ask.ray.set_to(Vector3::from_array(point.into()));
            space.intersect_ray(&ask.ray);
            let hit = [ClassDb::singleton().instantiate(class)];
            self.target.call(take_hit, &hit);
            self.tip.emit_signal(hit_landed, &hit);
            self.struck = Some(body);
        }
        self.tip.emit_signal(ticked, &[]);
        if time >= END {
            self.tip.emit_signal(ended, &[]);
        }
    }
}

impl Questions {
    /// The first body near a hilt, other than one that was `struck`, and its capsule.
    fn find(&mut self, space: &mut PhysicsDirectSpaceState3D, hilt: Vec3, struck: Option<Rid>) -> Option<(Rid, Shape)> {
        let (near, (bodies, other)) = (&mut *self.near, &mut self.excluded);
        if std::mem::replace(other, struck) != struck {
            bodies.set(1, struck.unwrap_or_else(|| bodies.at(0)));
            near.set_exclude(&*bodies);
        }
        near.set_transform(Transform3D::new(Basis::IDENTITY, Vector3::from_array(hilt.into())));
        let (found, [rid, shape, radius, height]) = (space.intersect_shape(&self.near).get(0)?, &self.keys);
        let (body, index) = (found.get_or_nil(rid).to(), found.get_or_nil(shape).to());
        // A shape gives no sign when it is moved or replaced.
        let server = &*PhysicsServer3D::singleton();
        let size: VarDictionary = server.shape_get_data(server.body_get_shape(body, index)).to();
        let capsule = Shape::capsule(size.get_or_nil(radius).to(), size.get_or_nil(height).to());
        Some((body, capsule.under(&frame(server.body_get_shape_transform(body, index)))))
    }
}

/// Where the blade first touches a shape between two clip times, on a skeleton that is at `outer`.
fn touch((path, times): &(ClipPath, Vec<f64>), [from, to]: [f64; 2], outer: Affine3A, shape: &Shape) -> Option<Vec3> {
    let between = times.iter().filter(|time| from < **time && **time < to).map(|time| (time - from) / (to - from));
    let knots: Vec<f32> = [0.0].into_iter().chain(between).chain([1.0]).map(|knot| knot as f32).collect();
    let stroke = Stroke::follow(Convex::Segment.bounds(), &knots, |weight| {
        let hand = path.at(from + (to - from) * f64::from(weight)).affine();
        let [base, tip] = [Vec3::ZERO, Vec3::Y].map(|end| outer.transform_point3(hand.transform_point3(end)));
        Placement::capsule(base, tip, RADIUS)
    })?;
    let still = Stroke::still(shape.solid.bounds(), shape.placement)?;
    let sweep = Sweep { striker: (&Convex::Segment, &stroke), target: (&shape.solid, &still) };
    Some(sweep.first_contact(0.0, |_| true)?.point)
}
