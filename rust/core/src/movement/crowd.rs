//! Fighters as upright cylinders. Each one's limits come from where all stood when the step began, so the
//! order in which they move does not matter.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::flat;
use crate::geometry::{Bounds, LooseIndex};
use crate::id::{Id, Table};
use crate::portable::Portable;

/// Metres of overlap that are left alone.
const SLOP: f32 = 0.002;
/// Metres a second at which overlapping fighters part.
const PARTING_SPEED: f32 = 3.0;
/// Radians between the ways out for fighters on one spot: the golden angle, which never repeats.
const FAN: f32 = 2.399_963;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Member {
    pub id: Id,
    /// The middle of its base.
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    pub layer: u32,
    pub mask: u32,
    /// What it means to move by in this step.
    pub stride: Vec3,
    /// Whether it can be pushed out of an overlap.
    pub yields: bool,
    pub on_floor: bool,
}

/// The fighters round one that is about to move.
#[derive(Default)]
pub struct Neighbours {
    pub(super) posts: Vec<Post>,
    /// Metres towards getting out of those that it overlaps.
    pub(super) push: Vec3,
}

/// Another fighter, as a circle that the mover's axis must stay out of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Post {
    pub id: Id,
    /// From where the mover starts.
    pub offset: Vec3,
    pub radius: f32,
}

impl Post {
    /// The share of `motion` that is free, and the normal met, for a mover that has come `moved` from its start.
    pub(super) fn hit(&self, moved: Vec3, motion: Vec3) -> Option<(f32, Vec3)> {
        let (away, motion) = (flat(moved - self.offset), flat(motion));
        let closing = -away.dot(motion);
        let clearance = away.length_squared() - self.radius * self.radius;
        let discriminant = closing * closing - motion.length_squared() * clearance;
        if closing <= 1e-4 * motion.length() || discriminant <= 0.0 {
            return None;
        }
        let share = (clearance / (closing + discriminant.sqrt())).max(0.0);
        (share < 1.0).then(|| Some((share, (away + motion * share).try_normalize()?)))?
    }
}

#[derive(Default)]
pub struct Crowd {
    members: Table<Member>,
    index: LooseIndex,
    /// Each member with one that it passes through.
    exceptions: FxHashSet<(Id, Id)>,
}

impl Member {
    /// Its level box, when it may go `range` metres.
    fn bounds(&self, range: f32) -> Bounds {
        Bounds::within(self.radius + range, flat(self.feet))
    }
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
        self.exceptions.clear();
    }

    pub fn add(&mut self, member: Member, passes_through: impl IntoIterator<Item = Id>) {
        self.members.insert(member.id, member);
        self.exceptions.extend(passes_through.into_iter().map(|other| (member.id, other)));
    }

    /// Files the members. Call it after the last `add`.
    pub fn index(&mut self) {
        self.index.update(self.members.values().map(|it| it.bounds(flat(it.stride).length())));
    }

    /// Records a move made between steps.
    pub fn relocate(&mut self, id: Id, feet: Vec3) {
        if let Some((index, _, member)) = self.members.get_full_mut(&id) {
            member.feet = feet;
            self.index.relocate(index, member.bounds(flat(member.stride).length()));
        }
    }

    /// Finds who matters to a member that moves by `stride` in `delta` seconds.
    pub fn find_neighbours(&self, id: Id, stride: Vec3, delta: f32, neighbours: &mut Neighbours) {
        neighbours.posts.clear();
        neighbours.push = Vec3::ZERO;
        let Some((index, _, me)) = self.members.get_full(&id) else { return };
        let range = flat(stride).length() + PARTING_SPEED * delta;
        // Summed in double precision, so that the order of the terms does not show.
        let mut push = DVec3::ZERO;
        self.index.near(me.bounds(range)).into_iter().map(|it| it as usize).for_each(|other_index| {
            let other = &self.members[other_index];
            let offset = flat(other.feet - me.feet);
            let radius = me.radius + other.radius;
            let gap = offset.length() - radius;
            if other_index == index || gap > range + flat(other.stride).length() || !self.blocks(other, me, stride) {
                return;
            }
            let towards = offset.try_normalize().unwrap_or_else(|| {
                let (sin, cos) = ((index + other_index) as f32 * FAN).sine_cosine();
                Vec3::new(cos, 0.0, sin) * if index < other_index { 1.0 } else { -1.0 }
            });
            // Two who close in on each other share the gap by their speeds.
            let (mine, theirs) = (stride.dot(towards).max(0.0), (-other.stride.dot(towards)).max(0.0));
            let ceded = if theirs > 0.0 { theirs.min(gap.max(0.0) * theirs / (mine + theirs)) } else { 0.0 };
            neighbours.posts.push(Post { id: other.id, offset, radius: radius + ceded });
            if gap < -SLOP {
                push += (towards * gap * share_of_parting(me, other, mine, theirs)).as_dvec3();
            }
        });
        neighbours.push = push.as_vec3().clamp_length_max(PARTING_SPEED * delta);
    }

    fn blocks(&self, other: &Member, me: &Member, stride: Vec3) -> bool {
        let fall = if me.on_floor { 0.0 } else { stride.y.min(0.0) };
        me.mask & other.layer != 0
            && me.feet.y + fall < other.feet.y + other.height
            && other.feet.y < me.feet.y + me.height + stride.y.max(0.0)
            && ![(me.id, other.id), (other.id, me.id)].iter().any(|pair| self.exceptions.contains(pair))
    }
}

/// How much of an overlap is `me`'s to undo. Whoever drops or walks into another gives way alone.
/// `mine` and `theirs` are the metres by which each means to come closer.
fn share_of_parting(me: &Member, other: &Member, mine: f32, theirs: f32) -> f32 {
    let mutual = other.yields && other.mask & me.layer != 0;
    match (me.on_floor, other.on_floor) {
        _ if !mutual => 1.0,
        (true, false) => 0.0,
        (false, true) => 1.0,
        _ if mine + theirs > 0.0 => mine / (mine + theirs),
        _ => 0.5,
    }
}
