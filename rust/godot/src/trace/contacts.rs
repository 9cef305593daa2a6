//! Finds what one weapon touches in one active stretch of a window.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::Vec3;
use godot::classes::PhysicsRayQueryParameters3D;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::geometry::{Bounds, Contact, Convex, Solid, Stroke, Sweep};
use melee_core::trace::{HitList, Passage, Strike, is_shielded, is_wall};

use super::MeleeWeapon;
use super::colliders::{Collider, Ignored};
use super::rigging::Rigging;
use super::scene::{Scene, Shapes};
use crate::defence::Receiver;
use crate::support::{NodeRef, ToEngine, ToGlam, holds, id_of};
use crate::world::World;

/// Contacts within this fraction of a step are at the same time.
pub const SAME_TIME: f32 = 1e-3;

pub struct Touch {
    pub contact: Contact,
    pub collider: NodeRef<Node>,
    pub kind: Kind,
}

pub enum Kind {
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

/// When a strike may hit whom. Times are on the window's own clock.
pub struct Eligibility<'a> {
    pub hits: &'a HitList,
    pub strike: Strike,
    pub interval: Option<f64>,
    pub step_start: f64,
    pub delta: f32,
}

impl Eligibility<'_> {
    /// The fraction of the step from which a target may be hit.
    fn from(&self, target: InstanceId) -> Option<f32> {
        let wait = self.hits.ready_at(id_of(target), self.strike, self.interval)? - self.step_start;
        Some(if wait <= 0.0 { 0.0 } else { wait as f32 / self.delta })
    }

    fn again_after(&self, time: f32) -> Option<f32> {
        Some(time + self.interval?.max(HitList::MIN_INTERVAL) as f32 / self.delta)
    }
}

pub struct Search<'a> {
    pub world: &'a World,
    pub scene: &'a RefCell<Scene>,
    pub weapon: &'a MeleeWeapon,
    pub rigging: &'a Rigging,
    pub strokes: &'a [(Convex, Stroke)],
    pub eligibility: Eligibility<'a>,
    /// Where blows come from at a time, given the hilt's place.
    pub body_at: &'a dyn Fn(f32, Vec3) -> Vec3,
    pub meets_obstacles: bool,
    /// Targets count where they were when the step began.
    pub frozen: bool,
    pub passage: Passage,
}

struct Part {
    collider: NodeRef<Node>,
    damage_scale: f32,
    shapes: Shapes,
}

impl Search<'_> {
    pub fn hilt_at(&self, time: f32) -> Vec3 {
        self.strokes
            .first()
            .map_or(Vec3::ZERO, |(convex, stroke)| stroke.at(time).frame.transform_point3(convex.root()))
    }

    /// Colliders that this strike is done with are added to `ignored`.
    pub fn run(&self, ignored: &mut Ignored) -> Vec<Touch> {
        let Ignored { rids: ignored, clear_of_meshes, .. } = ignored;
        let probe = !std::mem::replace(clear_of_meshes, true);
        let Some((_, first)) = self.strokes.first() else { return Vec::new() };
        let (traces, weapon) = (&self.world.traces, self.weapon);
        let region = self.strokes.iter().fold(Bounds::EMPTY, |all, (_, stroke)| all.union(stroke.bounds()));
        let mask = weapon.target_mask | if self.meets_obstacles { weapon.obstacle_mask } else { 0 };
        let (mut scene, hilt) = (self.scene.borrow_mut(), self.hilt_at(first.start()));
        let near = traces.colliders.borrow_mut().near(
            &mut scene.space,
            &traces.movers.borrow(),
            region,
            hilt,
            (mask, ignored),
            probe,
        );
        let mut targets: BTreeMap<InstanceId, (Option<Receiver>, Vec<Part>)> = BTreeMap::new();
        for collider in near {
            let mut ignore = || _ = (!ignored.contains(collider.rid)).then(|| ignored.push(collider.rid));
            if weapon.holder().id() == Some(collider.node.instance_id_unchecked()) {
                ignore();
                continue;
            }
            let role = scene.role(self.world, &collider, &weapon.hit_method);
            let (id, receiver, damage_scale) = if role.is_obstacle && role.layer & weapon.obstacle_mask != 0 {
                (Some(collider.node.instance_id_unchecked()).filter(|_| self.meets_obstacles), None, Some(1.0))
            } else {
                (
                    role.receiver.node.id().filter(|_| role.layer & weapon.target_mask != 0),
                    Some(&role.receiver),
                    role.damage_scale,
                )
            };
            let (Some(id), Some(damage_scale)) = (id, damage_scale) else { continue };
            if self.eligibility.from(id).is_none()
                && !weapon.debug_draw
                && (receiver.is_some() || !weapon.bounce_off_walls)
            {
                ignore();
                continue;
            }
            if self.is_own(&collider.node, &role.receiver) {
                continue;
            }
            let shapes = scene.shapes(self.world, &collider, self.passage, self.frozen);
            *clear_of_meshes &= !shapes.iter().any(|shape| matches!(shape.0, Solid::Mesh(_)));
            let part = Part { collider: (&collider.node).into(), damage_scale, shapes };
            targets.entry(id).or_insert_with(|| (receiver.cloned(), Vec::new())).1.push(part);
        }
        drop(scene);
        let mut touches = Vec::new();
        for (id, (receiver, parts)) in targets {
            match receiver {
                Some(receiver) => self.touch_target(id, &receiver, &parts, &mut touches),
                None => self.touch_obstacle(id, &parts, &mut touches),
            }
        }
        touches
    }

    /// Whether a collider is the wielder's or the weapon's, or belongs to what carries them.
    fn is_own(&self, collider: &Gd<Node>, receiver: &Receiver) -> bool {
        let Some(target) = receiver.node.get() else { return false };
        let carries = |own: &Gd<Node3D>| holds(own, collider);
        self.rigging.is_carrier(&target, self.weapon)
            || receiver.is_silent()
                && (self.weapon.holder().get().is_some_and(|own| carries(&own)) || carries(&self.weapon.base()))
    }

    /// The first contact with any part that `accept` takes. At the same time, the part that takes
    /// most damage comes first.
    fn first<'p>(
        &self,
        parts: &'p [Part],
        from: f32,
        accept: &mut dyn FnMut(&Contact) -> bool,
    ) -> Option<(Contact, &'p Part)> {
        let mut first: Option<(Contact, &Part)> = None;
        for part in parts {
            for ((solid, motion), (convex, stroke)) in
                part.shapes.iter().flat_map(|shape| self.strokes.iter().map(move |striker| (shape, striker)))
            {
                let Some(contact) =
                    (Sweep { striker: (convex, stroke), target: (solid, motion) }).first_contact(from, &mut *accept)
                else {
                    continue;
                };
                let beats = |(best, other): (Contact, &Part)| {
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

    fn touch_target(&self, id: InstanceId, receiver: &Receiver, parts: &[Part], touches: &mut Vec<Touch>) {
        let count = touches.len();
        let mut reaches = |contact: &Contact| self.reaches(contact.time, contact.point, Some(id));
        let ready = self.eligibility.from(id).filter(|from| *from <= 1.0);
        let mut from = ready;
        while let Some((contact, part)) = from.and_then(|from| self.first(parts, from, &mut reaches)) {
            touches.push(Touch {
                contact,
                collider: part.collider,
                kind: Kind::Target { receiver: receiver.clone(), damage_scale: part.damage_scale },
            });
            // A target that is dodging then may be exposed again before the step is over.
            let exposed =
                self.world.fighters.get(Some(id)).and_then(|fighter| fighter.borrow().actor.exposed_from(contact.time));
            from = exposed.or_else(|| self.eligibility.again_after(contact.time));
        }
        if self.weapon.debug_draw
            && touches.len() == count
            && let Some((contact, _)) = self.first(parts, 0.0, &mut |_| true)
        {
            touches.push(Touch {
                contact,
                collider: receiver.node,
                kind: Kind::Spared(if ready.is_some() { "behind a wall" } else { "already hit" }),
            });
        }
    }

    fn touch_obstacle(&self, id: InstanceId, parts: &[Part], touches: &mut Vec<Touch>) {
        let bounce = self
            .weapon
            .bounce_off_walls
            .then(|| self.first(parts, 0.0, &mut |contact| self.is_on_wall(contact)))
            .flatten();
        let graze = self.eligibility.from(id).and_then(|from| self.first(parts, from, &mut |_| true));
        let graze = graze.filter(|(graze, _)| bounce.is_none_or(|(bounce, _)| graze.time + SAME_TIME < bounce.time));
        for (found, bounces) in [(graze, false), (bounce, true)] {
            touches.extend(found.map(|(contact, part)| Touch {
                contact,
                collider: part.collider,
                kind: Kind::Obstacle { bounces },
            }));
        }
    }

    /// A `target` does not shield itself.
    fn reaches(&self, time: f32, point: Vec3, target: Option<InstanceId>) -> bool {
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

    /// The normal of the first obstacle between two points. A line that only starts on, ends on or
    /// skims a surface is clear.
    fn cast(&self, from: Vec3, to: Vec3, target: Option<InstanceId>) -> Option<Vec3> {
        const SLACK: f32 = 0.005;
        if self.weapon.obstacle_mask == 0 || from.distance(to) < SLACK * 4.0 {
            return None;
        }
        let (inward, lift) = ((to - from).normalize() * SLACK, Vec3::Y * SLACK);
        let mut ray =
            PhysicsRayQueryParameters3D::create((from + inward + lift).engine(), (to - inward + lift).engine())?;
        ray.set_collision_mask(self.weapon.obstacle_mask);
        let shields = |node: Gd<Node>, rid| {
            let (collider, mut scene) = (Collider { node, rid, shapes: None }, self.scene.borrow_mut());
            let role = scene.role(self.world, &collider, &self.weapon.hit_method);
            role.receiver.node.id() != target
                && scene.shields(self.world, &collider, &role)
                && !self.is_own(&collider.node, &role.receiver)
        };
        let mut passed = Array::new();
        loop {
            let result = self.scene.borrow_mut().space.intersect_ray(&ray);
            let rid = result.get("rid")?.try_to::<Rid>().ok()?;
            if result.get("collider")?.try_to().ok().is_none_or(|node| shields(node, rid)) {
                return Some(result.get("normal")?.try_to::<Vector3>().ok()?.glam());
            }
            passed.push(rid);
            ray.set_exclude(&passed);
        }
    }
}
