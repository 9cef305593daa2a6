//! Finds when and where a weapon's strokes touch their candidates.

use glam::Vec3;

use super::candidates::{CandidateSearch, Candidates, TargetPart};
use super::{Collider, ColliderRole, Receiver};
use crate::geometry::{Contact, Convex, Stroke, Sweep};
use crate::id::Id;
use crate::trace::{Barrier, is_shielded, is_wall};

/// Contacts within this fraction of a step are at the same time.
pub(super) const SAME_TIME: f32 = 1e-3;

pub(super) struct Touch {
    pub contact: Contact,
    pub collider: Id,
    pub kind: TouchKind,
}

pub(super) enum TouchKind {
    Target {
        receiver: Receiver,
        damage_scale: f32,
    },
    Obstacle {
        bounces: bool,
    },
    /// Only the debug view hears of it.
    Spared(&'static str),
}

pub(super) struct ContactSearch<'a> {
    pub search: &'a CandidateSearch<'a>,
    pub strokes: &'a [(Convex, Stroke)],
    /// Where blows come from at a time, given the hilt's place.
    pub body_at: &'a dyn Fn(f32, Vec3) -> Vec3,
}

impl ContactSearch<'_> {
    pub fn hilt_at(&self, time: f32) -> Vec3 {
        let hilt = |(convex, stroke): &(Convex, Stroke)| stroke.at(time).frame.transform_point3(convex.root());
        self.strokes.first().map_or(Vec3::ZERO, hilt)
    }

    pub fn run(&self, candidates: Candidates) -> Vec<Touch> {
        let mut touches = Vec::new();
        for (id, (receiver, parts)) in candidates {
            match receiver {
                Some(receiver) => self.touch_target(id, receiver, &parts, &mut touches),
                None => self.touch_obstacle(id, &parts, &mut touches),
            }
        }
        touches
    }

    /// The first contact with any part that `accept` takes. At the same time, the part that takes
    /// most damage comes first.
    fn first<'p>(
        &self,
        parts: &'p [TargetPart],
        from: f32,
        accept: &mut dyn FnMut(&Contact) -> bool,
    ) -> Option<(Contact, &'p TargetPart)> {
        let mut first: Option<(Contact, &TargetPart)> = None;
        for part in parts {
            for ((solid, motion), (convex, stroke)) in
                part.shapes.iter().flat_map(|shape| self.strokes.iter().map(move |striker| (shape, striker)))
            {
                let Some(contact) =
                    (Sweep { striker: (convex, stroke), target: (solid, motion) }).first_contact(from, &mut *accept)
                else {
                    continue;
                };
                let beats = |(best, other): (Contact, &TargetPart)| {
                    let tied = (contact.time - best.time).abs() < SAME_TIME && part.damage_scale != other.damage_scale;
                    if tied { part.damage_scale > other.damage_scale } else { contact.time < best.time }
                };
                if first.is_none_or(beats) {
                    first = Some((contact, part));
                }
            }
        }
        first
    }

    fn touch_target(&self, id: Id, receiver: Receiver, parts: &[TargetPart], touches: &mut Vec<Touch>) {
        let count = touches.len();
        let mut reaches = |contact: &Contact| self.reaches(contact.time, contact.point, Some(id));
        let ready = self.search.eligibility.from(id).filter(|from| *from <= 1.0);
        let mut from = ready;
        while let Some((contact, part)) = from.and_then(|from| self.first(parts, from, &mut reaches)) {
            touches.push(Touch {
                contact,
                collider: part.collider,
                kind: TouchKind::Target { receiver, damage_scale: part.damage_scale },
            });
            // A target that is dodging then may be exposed again before the step is over.
            let exposed =
                self.search.sim.fighters.get(&id).and_then(|fighter| fighter.actor.exposed_from(contact.time));
            from = exposed.or_else(|| self.search.eligibility.again_after(contact.time));
        }
        if self.search.tuning().debug_draw
            && touches.len() == count
            && let Some((contact, _)) = self.first(parts, 0.0, &mut |_| true)
        {
            touches.push(Touch {
                contact,
                collider: receiver.node,
                kind: TouchKind::Spared(if ready.is_some() { "behind a wall" } else { "already hit" }),
            });
        }
    }

    fn touch_obstacle(&self, id: Id, parts: &[TargetPart], touches: &mut Vec<Touch>) {
        let bounce = self
            .search
            .tuning()
            .bounces
            .then(|| self.first(parts, 0.0, &mut |contact| self.is_on_wall(contact)))
            .flatten();
        let graze = self.search.eligibility.from(id).and_then(|from| self.first(parts, from, &mut |_| true));
        let graze = graze.filter(|(graze, _)| bounce.is_none_or(|(bounce, _)| graze.time + SAME_TIME < bounce.time));
        for (found, bounces) in [(graze, false), (bounce, true)] {
            touches.extend(found.map(|(contact, part)| Touch {
                contact,
                collider: part.collider,
                kind: TouchKind::Obstacle { bounces },
            }));
        }
    }

    /// A `target` does not shield itself.
    fn reaches(&self, time: f32, point: Vec3, target: Option<Id>) -> bool {
        let hilt = self.hilt_at(time);
        !is_shielded((self.body_at)(time, hilt), hilt, point, |from, to| self.cast(from, to, target).is_some())
    }

    /// A blade that is in a floor meets the seams between its tiles or triangles side-on, so the
    /// surface is looked at from just outside.
    fn is_on_wall(&self, contact: &Contact) -> bool {
        let (point, out) = (contact.point + Vec3::Y * 0.01, contact.normal * 0.05);
        is_wall(contact.normal)
            && self.cast(point + out, point - out, None).is_some_and(is_wall)
            && self.reaches(contact.time, contact.point + out, None)
    }

    pub fn is_blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to, None).is_some()
    }

    /// The normal of the first obstacle between two points. A line that only starts on, ends on or skims a surface
    /// is clear.
    fn cast(&self, from: Vec3, to: Vec3, target: Option<Id>) -> Option<Vec3> {
        const SLACK: f32 = 0.005;
        let (weapon, mask) = (self.search.weapon.0, self.search.tuning().obstacle_mask);
        if mask == 0 || from.distance(to) < SLACK * 4.0 {
            return None;
        }
        let (inward, lift) = ((to - from).normalize() * SLACK, Vec3::Y * SLACK);
        let stops = |it: &Collider| {
            Some(it.role.receiver.node) != target && self.shields(it) && !self.search.host.is_own(weapon, it)
        };
        self.search.host.ray(weapon, [from + inward + lift, to - inward + lift], mask, &stops)
    }

    /// Whether a body keeps a blow from what is behind it.
    fn shields(&self, collider: &Collider) -> bool {
        let ColliderRole { receiver, is_obstacle, .. } = collider.role;
        let shields = |barrier: Barrier| {
            let has_team = self.search.sim.vitals_of(receiver.node).is_some_and(|vitals| vitals.team != 0);
            (!barrier.may_fight || receiver.is_silent())
                && Barrier { may_fight: barrier.may_fight || has_team, ..barrier }.shields()
        };
        is_obstacle
            || !self.search.sim.fighters.contains_key(&receiver.node)
                && self.search.host.barrier(collider).is_some_and(shields)
    }
}
