//! Finds which of the joints that carry a weapon have teleported, and when a projectile is used again.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Course, FlightLeg, Joint, Passage, RigPose, StepMotion, is_alike};

/// Metres from its owner within which a projectile is ready to be launched.
const AT_HAND: f32 = 2.5;

/// What is not swept in one step.
#[derive(Default)]
pub struct Jumps {
    /// The joints that jumped, each with the metres that it really moved besides.
    pub joints: SmallVec<[(usize, Vec3); 2]>,
    pub passage: Passage,
    /// It was put somewhere by itself, not along with the level, and whether it had been laid to rest.
    pub moved_alone: Option<bool>,
}

/// What a window remembers of a weapon's way.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Flight {
    course: Course,
    /// Where it was last swept.
    place: Option<Vec3>,
    /// The weapon's count of rests then.
    rests: u32,
}

/// What a flight needs to know of its weapon.
#[derive(Clone, Copy)]
pub struct Flier<'a> {
    pub teleport_speed: f32,
    /// How often it has been hidden, shown, paused or switched off.
    pub rests: u32,
    /// Where its owner is.
    pub owner: &'a dyn Fn() -> Option<Vec3>,
}

/// World metres that a joint has moved in its parent.
fn own_move(now: &RigPose, joint: &Joint, before: &RigPose) -> Vec3 {
    let outer = joint.parent.map(|parent| now.joints[parent].global).unwrap_or_default();
    let moved = before.find(joint).map(|earlier| joint.transform.translation - earlier.transform.translation);
    outer.transform_vector3a(moved.unwrap_or_default()).into()
}

impl Flight {
    /// The window has not been swept for a while.
    pub fn pause(&mut self) {
        self.course.last = Vec3::ZERO;
    }

    /// Whether a weapon that nobody carries has been put somewhere since `before`, within a step of `delta` seconds.
    pub fn has_jumped(&self, weapon: Flier, before: &RigPose, now: &RigPose, delta: f32) -> bool {
        let course = Course { interrupted: self.rests != weapon.rests, ..self.course };
        now.wielder.is_none() && course.is_jump(leg(weapon, before, now, delta).1, weapon.teleport_speed)
    }

    /// Judges a step of `delta` seconds. `is_shared` says whether targets have made a jump too.
    pub fn advance(
        &mut self,
        is_shared: impl Fn(Vec3) -> bool,
        weapon: Flier,
        before: Option<&RigPose>,
        now: &RigPose,
        delta: f32,
    ) -> Jumps {
        let rested = std::mem::replace(&mut self.rests, weapon.rests) != weapon.rests && self.place.is_some();
        let flown = self.course.velocity * delta;
        let start = before.map_or(now.position(now.weapon), |before| before.position(before.weapon));
        let gap = self.place.replace(now.position(now.weapon)).map(|place| start - place);
        let gap = gap.filter(|gap| gap.length() > 0.01 && !is_alike(*gap, flown));
        self.course.interrupted = rested && gap.is_none();
        let mut jumps = match (before, now.wielder) {
            (Some(before), Some(wielder)) => self.of_wielder(before, now, wielder, delta),
            (Some(before), None) => self.of_projectile(weapon, before, now, delta),
            (None, _) => Jumps::default(),
        };
        self.course.advance(jumps.passage, if before.is_some() { delta } else { 0.0 });
        if let Some(jump) = gap.or(Some(jumps.passage.jump).filter(|jump| *jump != Vec3::ZERO)) {
            if !is_shared(jump) {
                jumps.moved_alone = Some(rested);
            } else if now.wielder.is_none() {
                // The level was shifted, and it flew on meanwhile.
                let by_itself = before.is_some_and(|before| {
                    (now.position(now.weapon) - before.position(before.weapon)).distance(jumps.passage.moved) < 1e-3
                });
                let flown = if by_itself && gap.is_none() { flown } else { Vec3::ZERO };
                jumps.joints.iter_mut().for_each(|joint| joint.1 = flown);
                jumps.passage = Passage { moved: jump, jump: jump - flown };
            }
        }
        jumps
    }

    fn of_wielder(&self, before: &RigPose, now: &RigPose, wielder: usize, delta: f32) -> Jumps {
        let joint = &now.joints[wielder];
        let moved = before
            .find(joint)
            .map_or(Vec3::ZERO, |earlier| (joint.global.translation - earlier.global.translation).into());
        let stride = StepMotion {
            moved,
            known: now.carried,
            last: self.course.last,
            allowance: now.speed.max(before.speed) * delta,
        };
        let passage = Passage { moved, jump: stride.jump(Passage::default()) };
        let mut jumps = Jumps { passage, ..Jumps::default() };
        if passage.jump != Vec3::ZERO {
            let own = own_move(now, joint, before);
            let apart = (0..now.joints.len()).filter(|joint| !now.is_under(*joint, wielder));
            jumps.joints.extend(apart.map(|joint| (joint, Vec3::ZERO)));
            if (StepMotion { moved: own, last: Vec3::ZERO, ..stride }).jump(Passage::default()) == Vec3::ZERO {
                // Only what it stands in has jumped.
                jumps.passage.jump = moved - own;
            } else {
                jumps.joints.push((wielder, now.carried));
            }
        }
        jumps
    }

    fn of_projectile(&self, weapon: Flier, before: &RigPose, now: &RigPose, delta: f32) -> Jumps {
        let (joint, leg) = leg(weapon, before, now, delta);
        let mut jumps = Jumps { passage: Passage { moved: leg.moved, jump: Vec3::ZERO }, ..Jumps::default() };
        if self.course.is_jump(leg, weapon.teleport_speed) {
            jumps.passage.jump = leg.moved;
            jumps.joints.push((joint, Vec3::ZERO));
        }
        jumps
    }
}

/// The joint that has moved farthest in its parent, and that move. A turn moves none, however fast it is.
fn leg(weapon: Flier, before: &RigPose, now: &RigPose, delta: f32) -> (usize, FlightLeg) {
    let carriers =
        now.joints.iter().enumerate().filter(|(index, joint)| joint.bone.is_none() && now.is_under(now.weapon, *index));
    let moves = carriers.map(|(index, joint)| (index, own_move(now, joint, before)));
    let (joint, moved) = moves.max_by(|a, b| a.1.length().total_cmp(&b.1.length())).unwrap_or_default();
    let place = now.position(now.weapon);
    let owner = (weapon.owner)();
    let nears = |owner: &Vec3| owner.distance(place) < owner.distance(place - moved);
    let point = now.blade.map(|(base, tip)| (now.position(tip) - now.position(base)).normalize_or_zero());
    let outward =
        owner.filter(nears).is_none() && point.is_some_and(|point| point.dot(moved.normalize_or_zero()) > 0.95);
    let home = owner.filter(nears).is_some_and(|owner| owner.distance(place) < AT_HAND);
    (joint, FlightLeg { moved, delta, outward, home })
}
