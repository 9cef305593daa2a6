//! Fighters as upright cylinders in a grid. Each one's limits come from where all stood when the step began, so the
//! order in which they move does not matter.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::flat;
use crate::Id;

/// Metres along a cell's side.
const CELL: f32 = 2.0;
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
    /// Sorted by id.
    members: Vec<Member>,
    /// Each member's cell and index, sorted.
    cells: Vec<((i32, i32), usize)>,
    /// Pairs that pass through each other, the lower id first, sorted.
    exceptions: Vec<(Id, Id)>,
    /// The farthest that any member reaches from where it was filed.
    reach: f32,
}

fn cell_of(point: Vec3) -> (i32, i32) {
    ((point.x / CELL).floor() as i32, (point.z / CELL).floor() as i32)
}

impl Crowd {
    pub fn clear(&mut self) {
        self.members.clear();
        self.cells.clear();
        self.exceptions.clear();
    }

    pub fn add(&mut self, member: Member, passes_through: impl IntoIterator<Item = Id>) {
        self.members.push(member);
        self.exceptions.extend(passes_through.into_iter().map(|other| (member.id.min(other), member.id.max(other))));
    }

    /// Files the members. Call it after the last `add`.
    pub fn index(&mut self) {
        self.members.sort_unstable_by_key(|member| member.id);
        self.exceptions.sort_unstable();
        self.cells.clear();
        self.cells.extend(self.members.iter().enumerate().map(|(index, member)| (cell_of(member.feet), index)));
        self.cells.sort_unstable();
        self.reach = self.members.iter().map(|member| member.radius + flat(member.stride).length()).fold(0.0, f32::max);
    }

    /// Records a move made between steps.
    pub fn relocate(&mut self, id: Id, feet: Vec3) {
        let Some(index) = self.find(id) else { return };
        let before = std::mem::replace(&mut self.members[index].feet, feet);
        if let Ok(slot) = self.cells.binary_search(&(cell_of(before), index))
            && cell_of(before) != cell_of(feet)
        {
            self.cells.remove(slot);
            let entry = (cell_of(feet), index);
            self.cells.insert(self.cells.partition_point(|other| *other < entry), entry);
        }
    }

    /// Finds who matters to a member that moves by `stride` in `delta` seconds.
    pub fn find_neighbours(&self, id: Id, stride: Vec3, delta: f32, neighbours: &mut Neighbours) {
        neighbours.posts.clear();
        neighbours.push = Vec3::ZERO;
        let Some(index) = self.find(id) else { return };
        let me = &self.members[index];
        let range = flat(stride).length() + PARTING_SPEED * delta;
        // Summed in double precision, so that the order of the terms does not show.
        let mut push = DVec3::ZERO;
        self.each_near(me.feet, me.radius + range + self.reach, |other_index| {
            let other = &self.members[other_index];
            let offset = flat(other.feet - me.feet);
            let radius = me.radius + other.radius;
            let gap = offset.length() - radius;
            if other_index == index || gap > range + flat(other.stride).length() || !self.blocks(other, me, stride) {
                return;
            }
            let towards = offset.try_normalize().unwrap_or_else(|| {
                let (sin, cos) = ((index + other_index) as f32 * FAN).sin_cos();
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

    fn find(&self, id: Id) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    fn blocks(&self, other: &Member, me: &Member, stride: Vec3) -> bool {
        let fall = if me.on_floor { 0.0 } else { stride.y.min(0.0) };
        me.mask & other.layer != 0
            && me.feet.y + fall < other.feet.y + other.height
            && other.feet.y < me.feet.y + me.height + stride.y.max(0.0)
            && self.exceptions.binary_search(&(me.id.min(other.id), me.id.max(other.id))).is_err()
    }

    fn each_near(&self, point: Vec3, range: f32, mut visit: impl FnMut(usize)) {
        let (low, high) = (cell_of(point - range), cell_of(point + range));
        if high.0.abs_diff(low.0) as usize >= self.cells.len() {
            return self.cells.iter().for_each(|(_, index)| visit(*index));
        }
        for row in low.0..=high.0 {
            let first = self.cells.partition_point(|(cell, _)| *cell < (row, low.1));
            let in_row = self.cells[first..].iter().take_while(|(cell, _)| *cell <= (row, high.1));
            in_row.for_each(|(_, index)| visit(*index));
        }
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
