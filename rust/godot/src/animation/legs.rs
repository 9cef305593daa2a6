//! Finds a skeleton's legs by its shape, and poses them from a gait's clip while the rest plays another.

use glam::{Affine3A, Quat, Vec3};
use godot::classes::{Animation, AnimationMixer, Skeleton3D};
use godot::prelude::*;
use melee_core::action::{Stride, plant_foot};
use melee_core::geometry::Pose;
use melee_core::id::Name;

use super::animation_of;
use super::tracks::{Listing, TrackedPart, bones_to};
use super::waist::{KNEE, Pivot};
use crate::glue::{NodeRef, ToGlam, look_up, string_name};

struct Leg {
    hip: i32,
    /// The knee and the ankle, if it has them.
    joints: Option<[i32; 2]>,
    /// The hip and all under it, each after its parent.
    bones: Vec<i32>,
}

pub struct Legs {
    skeleton: NodeRef<Skeleton3D>,
    /// Each bone's.
    parents: Vec<i32>,
    legs: Vec<Leg>,
    /// In the skeleton's space.
    up: Vec3,
    /// Each gait's clip, with a part for every bone.
    gaits: Vec<(Name, Gd<Animation>, Vec<TrackedPart>)>,
    /// The turns as the mixer left them, while it walks.
    straight: Vec<(i32, Quat)>,
}

impl Legs {
    /// On the skeleton that a gait moves. `soles` and `height` are the body's, in world metres. A leg that has one of the
    /// bones that are `striking` is left to the attack.
    pub fn of(mixer: &Gd<AnimationMixer>, gait: &Name, soles: f32, height: f32, striking: &[String]) -> Option<Self> {
        let listing = Listing::of(&*animation_of(mixer, &string_name(gait))?);
        let skeleton = listing.bind(mixer).into_iter().find_map(|it| look_up::<Skeleton3D>(it.1))?;
        let (place, count) = (skeleton.get_global_transform(), skeleton.get_bone_count());
        let levels: Vec<f32> =
            (0..count).map(|it| ((place * skeleton.get_bone_global_rest(it).origin).y - soles) / height).collect();
        let level = |bone: &i32| levels[*bone as usize];
        let mut order: Vec<i32> = (0..count).collect();
        order.sort_by(|a, b| level(a).total_cmp(&level(b)));
        let (trunk, mut legs) = (bones_to(&skeleton, *order.last()?), Vec::<Leg>::new());
        for foot in order.iter().take_while(|it| level(it) < KNEE) {
            let mut path = bones_to(&skeleton, *foot);
            path.retain(|bone| !trunk.contains(bone));
            let top = path.iter().map(level).fold(0.0, f32::max);
            let Some(start) = path.iter().rposition(|it| level(it) >= top * 0.85).filter(|_| top < 0.7) else {
                continue;
            };
            if legs.iter().any(|leg| path.contains(&leg.hip)) {
                continue;
            }
            let (hip, below) = (path[start], &path[start + 1..]);
            let joints = below.iter().position(|it| level(it) <= top * 0.3).and_then(|ankle| {
                let off = |it: &&i32| (level(it) * 2.0 - level(&hip) - level(&below[ankle])).abs();
                Some([*below[..ankle].iter().min_by(|a, b| off(a).total_cmp(&off(b)))?, below[ankle]])
            });
            let mut bones = vec![hip];
            let mut next = 0;
            while let Some(bone) = bones.get(next) {
                bones.extend(skeleton.get_bone_children(*bone).as_slice());
                next += 1;
            }
            legs.push(Leg { hip, joints, bones });
        }
        legs.retain(|leg| !striking.iter().any(|name| leg.bones.contains(&skeleton.find_bone(name))));
        Some(Self {
            skeleton: (&skeleton).into(),
            parents: (0..count).map(|bone| skeleton.get_bone_parent(bone)).collect(),
            legs,
            up: place.glam().inverse().transform_vector3(Vec3::Y).try_normalize()?,
            gaits: Vec::new(),
            straight: Vec::new(),
        })
    }

    /// Takes the walk back, since the next clip may have no track that does.
    pub fn straighten(&mut self) {
        self.straight.drain(..).rev().for_each(|(bone, turn)| _ = Pivot::Bone(self.skeleton, bone).turn_to(turn));
    }

    /// Lays a gait over the pose, as it is some seconds after the step.
    pub fn walk(&mut self, mixer: &Gd<AnimationMixer>, stride: &Stride, seconds: f64) -> Option<()> {
        let skeleton = self.skeleton.in_tree().filter(|it| it.get_bone_count() as usize == self.parents.len())?;
        if !self.gaits.iter().any(|it| it.0 == stride.clip) {
            let animation = animation_of(mixer, &string_name(&stride.clip))?;
            let listing = Listing::of(&animation);
            let bindings = listing.bind(mixer);
            let parts =
                (0..skeleton.get_bone_count()).map(|bone| TrackedPart::of_one_bone(&skeleton, bone, &bindings, None));
            self.gaits.push((stride.clip.clone(), animation.clone(), parts.collect()));
        }
        let (_, animation, parts) = self.gaits.iter().find(|it| it.0 == stride.clip)?;
        // A clip that has lost tracks cannot be sampled by the old ones.
        let count = animation.get_track_count();
        parts
            .iter()
            .flat_map(|it| &it.tracks)
            .all(|it| it.index < count && animation.track_get_type(it.index) == it.kind)
            .then_some(())?;
        let local = |bone: i32| parts[bone as usize].at(animation, stride.position(seconds));
        let parent = |bone: &i32| Some(self.parents[*bone as usize]).filter(|it| *it >= 0);
        let global = |bone: i32| {
            std::iter::successors(Some(bone), parent).fold(Affine3A::IDENTITY, |inner, it| local(it) * inner)
        };
        let turn_of = |frame: Affine3A| Pose::from(frame).rotation;
        for leg in &self.legs {
            let outer = parent(&leg.hip).map(|it| skeleton.get_bone_global_pose(it).glam()).unwrap_or_default();
            let (hip, mut turns) = (global(leg.hip), Vec::new());
            let bent = leg.joints.and_then(|joints| {
                let places = [hip, global(joints[0]), global(joints[1])].map(|it| Vec3::from(it.translation));
                plant_foot(places, outer.transform_point3(skeleton.get_bone_pose_position(leg.hip).glam()), self.up)
            });
            let [thigh, shin] = bent.unwrap_or_default();
            // Each joint takes back the turn of the last, and adds its own.
            turns.push((leg.hip, turn_of(outer).inverse() * thigh * turn_of(hip)));
            for (joint, change) in leg.joints.into_iter().flatten().zip([thigh.inverse() * shin, shin.inverse()]) {
                turns.push((joint, turn_of(global(parent(&joint)?)).inverse() * change * turn_of(global(joint))));
            }
            for bone in &leg.bones {
                let turn = turns.iter().find(|it| it.0 == *bone).map_or_else(|| turn_of(local(*bone)), |it| it.1);
                let before = skeleton.get_bone_pose_rotation(*bone).glam();
                if turn.is_finite() {
                    self.straight.push((*bone, before));
                    Pivot::Bone(self.skeleton, *bone)
                        .turn_to(before.slerp(turn.normalize(), stride.weight).normalize());
                }
            }
        }
        Some(())
    }
}

impl Drop for Legs {
    fn drop(&mut self) {
        self.straighten();
    }
}
