//! Finds limbs by the shape of a skeleton, where its names say nothing.

use glam::{Affine3A, Vec3};

use super::mapping::Joints;
use super::{BodyJoint, BodySide, Part};
use crate::authoring::model::ModelRig;
use crate::portable::Portable;

/// How far from a limb's tip its three joints usually are, as shares of the way from there to the body's middle line.
const ARM: [f32; 3] = [0.79, 0.48, 0.2];
const LEG: [f32; 3] = [0.92, 0.55, 0.19];
/// A limb is taken to lack its last joint if that would be so far from its usual place.
const MISSING: f32 = 0.13;

/// The longest way from a bone out to the skin.
#[derive(Clone)]
struct BoneChain {
    /// Each with its metres from the tip.
    bones: Vec<(usize, f32)>,
    tip: Vec3,
}

impl BoneChain {
    fn from(rig: &ModelRig, pose: &[Affine3A], bone: usize, known: &[Option<Self>]) -> Self {
        let joint = Vec3::from(pose[bone].translation);
        let tip = rig
            .points(pose, [bone])
            .into_iter()
            .max_by(|a, b| a.distance(joint).total_cmp(&b.distance(joint)))
            .unwrap_or(joint);
        let own = Self { bones: vec![(bone, joint.distance(tip))], tip };
        let through = |inner: &Self| {
            let length = inner.length() + joint.distance(pose[inner.bones[0].0].translation.into());
            Self { bones: [(bone, length)].into_iter().chain(inner.bones.iter().copied()).collect(), tip: inner.tip }
        };
        let inner = rig.children(bone).filter_map(|child| known[child].as_ref()).map(through);
        // A twist bone leads no farther than the bone that it lies along.
        let longest = inner.max_by(|a, b| a.length().total_cmp(&b.length()));
        longest.filter(|inner| inner.length() > own.length()).unwrap_or(own)
    }

    fn length(&self) -> f32 {
        self.bones[0].1
    }

    /// The bones that lie best for a limb's joints. `inset` is the metres from its first to the body's middle line.
    fn joints(&self, usual: [f32; 3], inset: f32) -> Option<[Option<usize>; 3]> {
        let error = |joint: usize, place: Option<usize>| {
            place.map_or(MISSING, |place| self.bones[place].1 / (self.length() + inset) - usual[joint]).power(2)
        };
        let count = self.bones.len().min(12);
        let pairs = (0..count).flat_map(|upper| (upper + 1..count).map(move |lower| (upper, lower)));
        let all = pairs.flat_map(|(upper, lower)| {
            (lower + 1..count).map(Some).chain([None]).map(move |end| [Some(upper), Some(lower), end])
        });
        let total = |places: &[Option<usize>; 3]| (0..3).map(|joint| error(joint, places[joint])).sum::<f32>();
        all.min_by(|a, b| total(a).total_cmp(&total(b))).map(|places| places.map(|place| Some(self.bones[place?].0)))
    }
}

/// The two longest pairs of like chains that fork from one bone. Which of a pair is left is yet to be settled.
pub(super) fn limbs(rig: &ModelRig) -> Option<Joints> {
    let pose = rig.neutral();
    let is_bare = (0..rig.bones.len()).all(|bone| !rig.has_skin(bone));
    let mut chains: Vec<Option<BoneChain>> = vec![None; rig.bones.len()];
    for bone in (0..rig.bones.len()).rev() {
        if is_bare || rig.has_skin(bone) || rig.children(bone).any(|child| chains[child].is_some()) {
            chains[bone] = Some(BoneChain::from(rig, &pose, bone, &chains));
        }
    }
    let place = |chain: &BoneChain| Vec3::from(pose[chain.bones[0].0].translation);
    let mut pairs = Vec::<(usize, [&BoneChain; 2])>::new();
    for fork in 0..rig.bones.len() {
        let own: Vec<&BoneChain> =
            rig.children(fork).filter_map(|it| chains[it].as_ref()).filter(|it| it.bones.len() > 1).take(16).collect();
        pairs.extend(
            own.iter()
                .enumerate()
                .flat_map(|(index, one)| own[..index].iter().map(move |other| (fork, [*one, *other]))),
        );
    }
    let unlikeness = |[one, other]: [&BoneChain; 2]| {
        let fork = rig.bones[one.bones[0].0].parent.map_or(Vec3::ZERO, |fork| pose[fork].translation.into());
        let differs = |a: f32, b: f32| (a - b).abs() / one.length().max(other.length());
        differs(one.length(), other.length())
            + differs(one.tip.distance(fork), other.tip.distance(fork))
            + 4.0 * differs(place(one).distance(fork), place(other).distance(fork))
    };
    let worth = |pair: [&BoneChain; 2]| pair[0].length().min(pair[1].length()) * (1.0 - unlikeness(pair) * 2.0);
    pairs.retain(|pair| worth(pair.1) > 0.0);
    pairs.sort_by(|a, b| worth(b.1).total_cmp(&worth(a.1)));
    let first = *pairs.first()?;
    let is_apart = |one: &BoneChain, other: &BoneChain| {
        !rig.holds(one.bones[0].0, other.bones[0].0) && !rig.holds(other.bones[0].0, one.bones[0].0)
    };
    let second = *pairs.iter().find(|it| it.1.iter().all(|one| first.1.iter().all(|other| is_apart(one, other))))?;
    let is_lower = if first.0 == second.0 { first.1[0].tip.y < second.1[0].tip.y } else { first.0 < second.0 };
    let (legs, mut arms) = if is_lower { (first.1, second.1) } else { (second.1, first.1) };
    if (arms[1].tip - arms[0].tip).dot(legs[1].tip - legs[0].tip) < 0.0 {
        arms.reverse();
    }
    let mut joints = Joints::new();
    for (pair, parts, usual) in [(arms, Part::ARM, ARM), (legs, Part::LEG, LEG)] {
        for (side, chain) in BodySide::BOTH.into_iter().zip(pair) {
            let found = chain.joints(usual, place(pair[0]).distance(place(pair[1])) / 2.0)?;
            joints.extend(
                parts.into_iter().zip(found).filter_map(|(part, bone)| Some((BodyJoint::Limb(side, part), bone?))),
            );
        }
    }
    let is_other = |(joint, bone): (&BodyJoint, &usize)| {
        let is_arm = matches!(joint, BodyJoint::Limb(_, part) if Part::ARM.contains(part));
        rig.words(*bone).has("wing antenna fin tail ear mandible") || is_arm && rig.words(*bone).has("leg foot")
    };
    (!joints.iter().any(is_other)).then_some(joints)
}

/// The bone with the bulkiest skin, of those that hang from the chest and are no part of a limb.
pub(super) fn head(rig: &ModelRig, chest: usize, is_limb: impl Fn(usize) -> bool) -> Option<usize> {
    let pose = rig.neutral();
    let bulk = |bone: usize| crate::geometry::Bounds::around(rig.points(&pose, [bone])).half_size().element_product();
    let bones = rig.subtree(chest).skip(1).filter(|bone| rig.has_skin(*bone) && !is_limb(*bone));
    bones.max_by(|a, b| bulk(*a).total_cmp(&bulk(*b)))
}
