//! Finds what one weapon touches in one active stretch of a window.

use glam::Vec3;
use smallvec::SmallVec;

use super::online::Sight;
use super::{Host, Receiver, Simulation, Weapon, WeaponTuning};
use crate::action::Phase;
use crate::geometry::{Bounds, Contact, Convex, Pose, Shape, Solid, Stroke, Sweep};
use crate::id::{Id, Table};
use crate::trace::{Barrier, HitList, Passage, Strike, is_shielded, is_wall};

/// Contacts within this fraction of a step are at the same time.
pub(super) const SAME_TIME: f32 = 1e-3;

/// Metres by which a target on a remote player's screen may have been off, since that draws it between two frames.
const SCREEN_ERROR: f32 = 0.03;

/// What a sweep asks the host for.
pub struct NearQuery<'a> {
    pub weapon: Id,
    /// Metres from the hilt.
    pub reach: f32,
    /// Where the query is centred, because Jolt overlooks triangles whose backs face the centre.
    pub hilt: Vec3,
    pub mask: u32,
    /// The hilt may be inside a mesh.
    pub probe: bool,
    /// The handles of colliders that need not be reported.
    pub ignored: &'a [u64],
    /// The colliders that may be there without the engine knowing.
    pub loose: &'a [Id],
}

/// A body or an area near a sweep.
#[derive(Clone)]
pub struct Collider {
    pub node: Id,
    /// What the host knows it by. One node may have several.
    pub handle: u64,
    pub role: ColliderRole,
    /// The shapes that the query found.
    pub found: SmallVec<[i32; 4]>,
    /// Its other shapes may be near too.
    pub is_loose: bool,
}

/// What a collider is to a weapon.
#[derive(Clone, Copy)]
pub struct ColliderRole {
    pub receiver: Receiver,
    pub layer: u32,
    /// It is scenery that takes no hits.
    pub is_obstacle: bool,
    pub zone: Zone,
}

#[derive(Clone, Copy)]
pub enum Zone {
    Whole,
    /// With its factor on damage.
    Hurtbox(f32),
    /// An area on scenery, which is never hit.
    Trigger,
}

/// The colliders that cannot matter to a weapon for the rest of a strike, and so are left out of its queries.
#[derive(Default)]
pub(super) struct Ignored {
    /// What that depends on: the strike, the holder, the weapon's resets, and three of their settings.
    key: Option<(Strike, Option<Id>, u32, [bool; 3])>,
    handles: SmallVec<[u64; 4]>,
    /// The last sweep met no mesh, so the next does not begin inside one.
    clear_of_meshes: bool,
}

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

/// When a strike may hit whom. Times are on the window's own clock.
pub(super) struct Eligibility<'a> {
    pub hits: &'a HitList,
    pub strike: Strike,
    pub interval: Option<f64>,
    pub step_start: f64,
    pub delta: f32,
}

impl Eligibility<'_> {
    /// The fraction of the step from which a target may be hit.
    fn from(&self, target: Id) -> Option<f32> {
        let wait = self.hits.ready_at(target, self.strike, self.interval)? - self.step_start;
        Some(if wait <= 0.0 { 0.0 } else { wait as f32 / self.delta })
    }

    fn again_after(&self, time: f32) -> Option<f32> {
        Some(time + self.interval?.max(HitList::MIN_INTERVAL) as f32 / self.delta)
    }
}

pub(super) struct ContactSearch<'a> {
    pub sim: &'a Simulation,
    pub host: &'a dyn Host,
    pub weapon: (Id, &'a Weapon),
    pub strokes: &'a [(Convex, Stroke)],
    pub eligibility: Eligibility<'a>,
    /// Where blows come from at a time, given the hilt's place.
    pub body_at: &'a dyn Fn(f32, Vec3) -> Vec3,
    pub meets_obstacles: bool,
    /// Targets count where they were when the step began.
    pub frozen: bool,
    pub passage: Passage,
    /// Targets count where a remote player's screen showed them.
    pub sight: Option<Sight>,
}

/// One collider of a target.
struct TargetPart {
    collider: Id,
    damage_scale: f32,
    shapes: Vec<(Solid, Stroke)>,
}

impl ContactSearch<'_> {
    fn tuning(&self) -> &WeaponTuning {
        &self.weapon.1.setup.tuning
    }

    pub fn hilt_at(&self, time: f32) -> Vec3 {
        let hilt = |(convex, stroke): &(Convex, Stroke)| stroke.at(time).frame.transform_point3(convex.root());
        self.strokes.first().map_or(Vec3::ZERO, hilt)
    }

    /// Colliders that this strike is done with are added to `ignored`.
    pub fn run(&self, ignored: &mut Ignored) -> Vec<Touch> {
        let (Some((_, first)), tuning, (id, weapon)) = (self.strokes.first(), self.tuning(), self.weapon) else {
            return Vec::new();
        };
        let settings = [self.eligibility.interval.is_some(), tuning.debug_draw, tuning.bounces];
        let key = Some((self.eligibility.strike, weapon.setup.holder, weapon.resets, settings));
        if ignored.key != key {
            *ignored = Ignored { key, ..Ignored::default() };
        }
        let region = self.strokes.iter().fold(Bounds::EMPTY, |all, (_, stroke)| all.union(stroke.bounds()));
        let hilt = self.hilt_at(first.start());
        let mut loose = self.sim.movers.loose_near(region);
        loose.extend(self.sight.into_iter().flat_map(|_| self.sim.seen_near(region.grown(Vec3::splat(SCREEN_ERROR)))));
        let query = NearQuery {
            weapon: id,
            reach: self.strokes.iter().map(|(_, stroke)| stroke.reach_from(hilt)).fold(0.0, f32::max),
            hilt,
            mask: tuning.target_mask | if self.meets_obstacles { tuning.obstacle_mask } else { 0 },
            probe: !std::mem::replace(&mut ignored.clear_of_meshes, true),
            ignored: &ignored.handles,
            loose: &loose,
        };
        let mut targets = Table::<(Option<Receiver>, Vec<TargetPart>)>::default();
        for collider in self.host.colliders_near(&query) {
            let is_wielder = weapon.setup.holder == Some(collider.node);
            let Some((target, receiver, damage_scale)) = self.part_of(&collider).filter(|_| !is_wielder) else {
                ignored.handles.extend(is_wielder.then_some(collider.handle));
                continue;
            };
            if self.eligibility.from(target).is_none() && !tuning.debug_draw && (receiver.is_some() || !tuning.bounces)
            {
                ignored.handles.push(collider.handle);
                continue;
            }
            let shapes = self.shapes(&collider, region, &mut ignored.clear_of_meshes);
            if !shapes.is_empty() && !self.host.is_own(id, &collider) {
                let part = TargetPart { collider: collider.node, damage_scale, shapes };
                targets.entry(target).or_insert((receiver, Vec::new())).1.push(part);
            }
        }
        let mut touches = Vec::new();
        for (id, (receiver, parts)) in targets {
            match receiver {
                Some(receiver) => self.touch_target(id, receiver, &parts, &mut touches),
                None => self.touch_obstacle(id, &parts, &mut touches),
            }
        }
        touches
    }

    /// What a collider is part of, who takes a hit on that unless it is an obstacle, and its factor on damage.
    fn part_of(&self, collider: &Collider) -> Option<(Id, Option<Receiver>, f32)> {
        let ColliderRole { receiver, layer, is_obstacle, zone } = collider.role;
        if is_obstacle && layer & self.tuning().obstacle_mask != 0 {
            return self.meets_obstacles.then_some((collider.node, None, 1.0));
        }
        let damage_scale = match zone {
            _ if layer & self.tuning().target_mask == 0 => return None,
            Zone::Trigger => return None,
            Zone::Whole if self.sim.vitals.get(&receiver.node).is_some_and(|it| it.setup.hurtboxes_only) => {
                return None;
            }
            Zone::Whole => 1.0,
            Zone::Hurtbox(_) if self.is_lowered_shield(collider) => return None,
            Zone::Hurtbox(scale) => scale,
        };
        Some((receiver.node, Some(receiver), damage_scale))
    }

    fn is_lowered_shield(&self, collider: &Collider) -> bool {
        let fighter = self.sim.fighters.get(&collider.role.receiver.node);
        fighter.is_some_and(|it| it.shield() == Some(collider.node) && it.actor.action().phase() != Phase::Guard)
    }

    /// Those of a collider's shapes that come near `region`, each with its motion over the step.
    fn shapes(&self, collider: &Collider, region: Bounds, clear_of_meshes: &mut bool) -> Vec<(Solid, Stroke)> {
        let seen = self.sight.and_then(|sight| self.sim.seen_frames(collider.node, sight));
        let followed =
            seen.or_else(|| self.sim.frames_of(collider.node, self.passage, self.eligibility.delta, self.host));
        let error = seen.map_or(0.0, |_| SCREEN_ERROR);
        let (before, now) = followed.unwrap_or_else(|| [self.host.collider_frame(collider); 2].into());
        let (now, region) = (if self.frozen { before } else { now }, region.grown(Vec3::splat(0.01 + error)));
        let shapes = self.host.shapes(collider, &|| region.swept(&before.inverse(), &now.inverse()));
        let has_mesh = shapes.iter().any(|shape| matches!(shape.solid, Solid::Mesh(_)));
        *clear_of_meshes &= !has_mesh;
        if !collider.is_loose {
            self.sim.movers.doubt_size(collider.node, has_mesh);
        }
        let stroke = |Shape { solid, placement }: Shape| {
            let unit = solid.bounds();
            let stroke = if before == now {
                let placement = Some(placement.under(&now)).filter(|it| it.bounds(unit).meets(region))?;
                Stroke::still(unit, placement)
            } else {
                placement.bounds(unit).swept(&before, &now).meets(region).then_some(())?;
                let (before, now) = (Pose::from(before), Pose::from(now));
                Stroke::follow(unit, &[0.0, 1.0], |time| placement.under(&before.lerp(&now, time).affine()))
            };
            Some((solid, stroke.map(|it| if seen.is_some() { it.thickened(error) } else { it })?))
        };
        shapes.into_iter().filter_map(stroke).collect()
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
        let ready = self.eligibility.from(id).filter(|from| *from <= 1.0);
        let mut from = ready;
        while let Some((contact, part)) = from.and_then(|from| self.first(parts, from, &mut reaches)) {
            touches.push(Touch {
                contact,
                collider: part.collider,
                kind: TouchKind::Target { receiver, damage_scale: part.damage_scale },
            });
            // A target that is dodging then may be exposed again before the step is over.
            let exposed = self.sim.fighters.get(&id).and_then(|fighter| fighter.actor.exposed_from(contact.time));
            from = exposed.or_else(|| self.eligibility.again_after(contact.time));
        }
        if self.tuning().debug_draw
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
        let bounce =
            self.tuning().bounces.then(|| self.first(parts, 0.0, &mut |contact| self.is_on_wall(contact))).flatten();
        let graze = self.eligibility.from(id).and_then(|from| self.first(parts, from, &mut |_| true));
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
        let (weapon, mask) = (self.weapon.0, self.tuning().obstacle_mask);
        if mask == 0 || from.distance(to) < SLACK * 4.0 {
            return None;
        }
        let (inward, lift) = ((to - from).normalize() * SLACK, Vec3::Y * SLACK);
        let stops =
            |it: &Collider| Some(it.role.receiver.node) != target && self.shields(it) && !self.host.is_own(weapon, it);
        self.host.ray(weapon, [from + inward + lift, to - inward + lift], mask, &stops)
    }

    /// Whether a body keeps a blow from what is behind it.
    fn shields(&self, collider: &Collider) -> bool {
        let ColliderRole { receiver, is_obstacle, .. } = collider.role;
        let shields = |barrier: Barrier| {
            let has_team = self.sim.vitals_of(receiver.node).is_some_and(|vitals| vitals.team != 0);
            (!barrier.may_fight || receiver.is_silent())
                && Barrier { may_fight: barrier.may_fight || has_team, ..barrier }.shields()
        };
        is_obstacle
            || !self.sim.fighters.contains_key(&receiver.node) && self.host.barrier(collider).is_some_and(shields)
    }
}
