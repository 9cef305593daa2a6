//! Tells a hand's fingers apart by where they lie.

use glam::{Affine3A, Vec3};

use super::{BodyJoint, BodySide};
use crate::authoring::model::{ModelRig, names};

/// The last three bones of each finger that has any skin.
pub(super) fn of_hand(rig: &ModelRig, pose: &[Affine3A], side: BodySide, hand: usize) -> Vec<(BodyJoint, usize)> {
    let is_bare = !rig.subtree(hand).any(|bone| rig.has_skin(bone));
    let is_finger = |bone: usize| {
        let is_end = if is_bare {
            rig.children(bone).next().is_none()
                && rig.lineage(bone).nth(3).is_some_and(|it| it != hand && rig.holds(hand, it))
        } else {
            !rig.has_skin(bone)
        };
        let is_other = |it: usize| names::is_socket(&rig.bones[it].name) || rig.words(it).has("twist ik share");
        !is_end && !rig.lineage(bone).take_while(|it| *it != hand).any(is_other)
    };
    let bones: Vec<usize> = rig.subtree(hand).skip(1).filter(|bone| is_finger(*bone)).collect();
    let tips = bones.iter().filter(|tip| !bones.iter().any(|other| other != *tip && rig.holds(**tip, *other)));
    let chain = |tip: &usize| {
        // A bone that several fingers share is the palm.
        let is_own = |bone: &usize| {
            *bone != hand && bones.iter().all(|other| !rig.holds(*bone, *other) || rig.holds(*other, *tip))
        };
        let mut chain: Vec<usize> = rig.lineage(*tip).take_while(is_own).take(3).collect();
        chain.reverse();
        chain
    };
    let mut fingers: Vec<Vec<usize>> = tips.map(chain).filter(|chain| chain.len() > 1).collect();
    let place = |bone: usize| Vec3::from(pose[bone].translation);
    let from_wrist = |finger: &Vec<usize>| place(finger[0]).distance(place(hand));
    let by_name = fingers.iter().position(|finger| rig.words(finger[0]).has("thumb"));
    let nearest = || (0..fingers.len()).min_by(|a, b| from_wrist(&fingers[*a]).total_cmp(&from_wrist(&fingers[*b])));
    let thumb = by_name.or_else(|| nearest().filter(|_| fingers.len() > 1)).map(|index| fingers.remove(index));
    let Some(thumb_tip) = thumb.as_ref().and_then(|thumb| thumb.last()).map(|tip| place(*tip)) else {
        return Vec::new();
    };
    // The knuckles lie in a row, which begins at the end that is toward the thumb.
    let ends = fingers.iter().flat_map(|one| fingers.iter().map(move |other| [place(one[0]), place(other[0])]));
    let row =
        ends.max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).map_or(Vec3::ZERO, |[one, other]| {
            let across = (other - one).reject_from_normalized((one.midpoint(other) - place(hand)).normalize_or_zero());
            if across.dot(thumb_tip - one.midpoint(other)) > 0.0 { -across } else { across }
        });
    fingers.sort_by(|a, b| place(a[0]).dot(row).total_cmp(&place(b[0]).dot(row)));
    let all = (0..5).zip(thumb.into_iter().chain(fingers));
    all.flat_map(|(finger, bones)| {
        (0..3).zip(bones).map(move |(nth, bone)| (BodyJoint::Finger(side, finger, nth), bone))
    })
    .collect()
}
