//! Finds limbs by their bones' names, in the habits of Mixamo, Rigify, Unreal, Biped, VRM, Character Creator and others.

use super::mapping::Joints;
use super::{BodyJoint, BodySide, Part};
use crate::authoring::model::ModelRig;
use crate::authoring::words::{LEFT, RIGHT};

/// Bones that steer a rig or smooth its skin.
const HELPERS: &str = "ik fk control ctrl pole target twist roll share mch org tweak end nub scale fake orient anchor";
const FINGERS: &str = "thumb index middle ring pinky little finger";

/// The bones of one side that have a word of `group` and none of `barred`, the likeliest first.
fn named(rig: &ModelRig, side: BodySide, group: &str, barred: &str) -> Vec<usize> {
    let rank = |bone: usize| {
        let words = rig.words(bone);
        let fits =
            words.has(if side == BodySide::Left { LEFT } else { RIGHT }) && !words.has(HELPERS) && !words.has(barred);
        Some((!rig.subtree(bone).any(|it| rig.has_skin(it)), words.rank(group).filter(|_| fits)?, bone))
    };
    let mut ranks: Vec<_> = (0..rig.bones.len()).filter_map(rank).collect();
    ranks.sort_unstable();
    ranks.into_iter().map(|it| it.2).collect()
}

pub(super) fn limbs(rig: &ModelRig) -> Joints {
    let arm = ["upperarm uparm shldr bicep arm", "forearm lowerarm lowarm elbow", "hand wrist palm"];
    let leg = ["thigh upperleg upleg leg hip", "calf shin lowerleg lowleg knee leg", "foot ankle"];
    let mut joints = Joints::new();
    for (side, (parts, [upper, lower, end])) in
        BodySide::BOTH.into_iter().flat_map(|side| [(side, (Part::ARM, arm)), (side, (Part::LEG, leg))])
    {
        let uppers = named(rig, side, upper, "forearm lowerarm lowarm lowerleg lowleg");
        let with_upper =
            |lower: usize| Some([*uppers.iter().find(|it| **it != lower && rig.holds(**it, lower))?, lower]);
        let Some([upper, lower]) = named(rig, side, lower, "upperleg upleg").into_iter().find_map(with_upper) else {
            joints.extend(uppers.first().map(|upper| (BodyJoint::Limb(side, parts[0]), *upper)));
            continue;
        };
        // A hand may be several palms side by side, and a foot may hang from the root, for a limb that was posed by IK.
        let is_alone = |bone: &usize| !rig.words(*bone).has("palm") || named(rig, side, "palm", FINGERS).len() == 1;
        let mut ends: Vec<usize> = named(rig, side, end, FINGERS).into_iter().filter(is_alone).collect();
        ends.retain(|end| *end != lower && !rig.holds(*end, lower));
        ends.sort_by_key(|end| {
            (!rig.subtree(*end).any(|it| rig.has_skin(it)), !rig.holds(lower, *end), rig.lineage(*end).count())
        });
        let found = [Some(upper), Some(lower), ends.first().copied()];
        joints
            .extend(parts.into_iter().zip(found).filter_map(|(part, bone)| Some((BodyJoint::Limb(side, part), bone?))));
    }
    joints
}

pub(super) fn head(rig: &ModelRig, chest: usize) -> Option<usize> {
    let is_head =
        |bone: &usize| rig.words(*bone).has("head") && !rig.words(*bone).has(HELPERS) && !rig.words(*bone).has("top");
    rig.subtree(chest).skip(1).find(is_head)
}
