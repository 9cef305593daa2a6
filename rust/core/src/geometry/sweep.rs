//! The first touch of two moving shapes, by conservative advancement.

use glam::{Affine3A, Mat3A, Vec3};
use rustc_hash::FxHashSet;

use super::gap::{Gap, Placed, clearance, gap};
use super::{Bounds, Convex, Placement, Solid, Stroke};

/// Shapes this many metres apart are touching. It keeps them apart enough to have a normal.
const SKIN: f32 = 0.0005;
/// After a refused contact, the shapes move about this many metres before the next is offered.
const RETRY_DISTANCE: f32 = 0.05;
const MAX_RETRIES: f32 = 32.0;
const MAX_ADVANCES: usize = 64;
/// After so many refused contacts, the rest of a mesh is tried once in each cube of so many metres.
const PATIENCE: u32 = 128;
const COARSE: f32 = 0.25;
/// Metres across from which a triangle is always tried in full, since much of it may be in the open.
const LARGE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// A fraction of the step.
    pub time: f32,
    pub point: Vec3,
    /// Of unit length, out of the target.
    pub normal: Vec3,
    /// Of unit length: where the striker's touching point was going or, if it stood still, against
    /// the normal.
    pub direction: Vec3,
}

/// A striker and a target, each with its motion.
pub struct Sweep<'a> {
    pub striker: (&'a Convex, &'a Stroke),
    pub target: (&'a Solid, &'a Stroke),
}

impl Sweep<'_> {
    /// The earliest contact, from `from` to the end of the striker's stroke, that `accept` takes.
    pub fn first_contact(&self, from: f32, mut accept: impl FnMut(&Contact) -> bool) -> Option<Contact> {
        let (striker, target) = (self.striker.1, self.target.1);
        striker.bounds().grown(Vec3::splat(SKIN)).intersection(target.bounds())?;
        let (mut start, mut refusals) = (from.max(striker.start()), 0);
        while start <= striker.end() {
            let end = striker.next_key_after(start).min(target.next_key_after(start)).min(striker.end());
            let contact = self.within(start, end, &mut refusals, &mut accept);
            if contact.is_some() || end >= striker.end() {
                return contact;
            }
            start = end;
        }
        None
    }

    /// Searches a span in which both shapes move in straight lines.
    fn within(
        &self,
        start: f32,
        end: f32,
        refusals: &mut u32,
        accept: &mut impl FnMut(&Contact) -> bool,
    ) -> Option<Contact> {
        let (convex, stroke) = self.striker;
        let striker = [stroke.at(start), stroke.at(end)];
        let target = [self.target.1.at(start), self.target.1.at(end)];
        let reach = |[a, b]: &[Placement; 2], unit| a.bounds(unit).union(b.bounds(unit));
        reach(&striker, stroke.unit()).grown(Vec3::splat(SKIN)).intersection(reach(&target, self.target.1.unit()))?;

        let (mut first, mut refused): (Option<Contact>, _) = (None, FxHashSet::default());
        let region = || region(&striker, stroke.unit(), &target);
        self.target.0.parts(region, |part, frame| {
            let target = target.map(|whole| Placement { frame: whole.frame * frame, ..whole });
            let pair = ShapePair { striker: (convex, striker), target: (part, target) };
            let place = (*refusals > PATIENCE).then(|| target[0].bounds(part.bounds()));
            let small = place.filter(|it| it.half_size().max_element() < LARGE / 2.0);
            let cube = small.map(|it| (it.centre() / COARSE).floor().as_ivec3());
            if cube.is_some_and(|cube| refused.contains(&cube)) {
                return;
            }
            let mut from = 0.0;
            while let Some((weight, touch)) = pair.advance(from) {
                let time = (start + (end - start) * weight).min(end);
                if first.is_some_and(|first| first.time <= time) {
                    break;
                }
                let (striker, target) = pair.at(weight);
                let offers = touches(striker, target, touch)
                    .take(if cube.is_some() { 1 } else { usize::MAX })
                    .inspect(|_| *refusals = refusals.saturating_add(1));
                if let Some(contact) =
                    offers.map(|touch| self.contact(time, striker, &touch)).find(|contact| accept(contact))
                {
                    first = Some(contact);
                    break;
                }
                refused.extend(cube);
                if weight >= 1.0 {
                    break;
                }
                from = if cube.is_some() { 1.0 } else { (weight + pair.retry_step()).min(1.0) };
            }
        });
        first
    }

    fn contact(&self, time: f32, striker: Placed, touch: &Gap) -> Contact {
        let frame = striker.1.frame;
        let local = match striker.0 {
            Convex::Segment => {
                let axis = Vec3::from(frame.y_axis);
                Vec3::Y * ((touch.point - striker.root()).dot(axis) / axis.length_squared()).clamp(0.0, 1.0)
            }
            Convex::Point => Vec3::ZERO,
            _ => frame.inverse().transform_point3(touch.point),
        };
        let velocity = self.striker.1.velocity(if local.is_finite() { local } else { Vec3::ZERO }, time);
        let direction = if velocity.length() > SKIN { velocity.normalize() } else { -touch.normal };
        Contact { time, point: touch.point, normal: touch.normal, direction }
    }
}

/// Where the striker goes in the target's unit space, with room for the target's turning.
fn region(striker: &[Placement; 2], unit: Bounds, target: &[Placement; 2]) -> Bounds {
    const MARGIN: f32 = 0.05;
    let at = |weight| {
        let (striker, target) = (striker[0].lerp(&striker[1], weight), target[0].lerp(&target[1], weight));
        let inverse = target.frame.inverse();
        let rows = inverse.matrix3.transpose();
        let units_per_metre = Vec3::new(rows.x_axis.length(), rows.y_axis.length(), rows.z_axis.length());
        unit.transformed(&(inverse * striker.frame)).grown(units_per_metre * (striker.radius + MARGIN))
    };
    let region = at(0.0).union(at(0.5)).union(at(1.0));
    // A flat target has no inverse.
    if region.min.is_finite() && region.max.is_finite() { region } else { Bounds::UNIT }
}

/// Two convex shapes, each with its placements at the start and end of a straight move.
struct ShapePair<'a> {
    striker: (&'a Convex, [Placement; 2]),
    target: (&'a Convex, [Placement; 2]),
}

impl<'a> ShapePair<'a> {
    fn at(&self, weight: f32) -> (Placed<'a>, Placed<'a>) {
        let place = |(convex, [from, to]): &(&'a Convex, [Placement; 2])| Placed(convex, from.lerp(to, weight));
        (place(&self.striker), place(&self.target))
    }

    /// The first weight from `from` on at which they touch, with the touch unless they overlap.
    ///
    /// Across any fixed normal the clearance is concave in time, so it is at least the straight line
    /// between its two ends, and no contact can lie before that line reaches zero.
    fn advance(&self, from: f32) -> Option<(f32, Option<Gap>)> {
        let (last_striker, last_target) = self.at(1.0);
        let (mut weight, mut last_apart) = (from, from);
        let mut nearest: Option<Gap> = None;
        for _ in 0..MAX_ADVANCES {
            let (striker, target) = self.at(weight);
            let Some(gap) = gap(striker, target) else {
                if nearest.as_ref().is_none_or(|gap| gap.distance < SKIN * 10.0) {
                    return Some((weight, nearest));
                }
                // Too near to have a normal: go back a little for one.
                weight -= (weight - last_apart) * 0.1;
                continue;
            };
            if gap.distance <= SKIN {
                return Some((weight, (gap.distance > -SKIN * 10.0).then_some(gap)));
            }
            let at_end = clearance(last_striker, last_target, gap.normal);
            if at_end > SKIN || weight >= 1.0 {
                return None;
            }
            // Rounding can tilt the normal enough to close the slab. The floor keeps the search moving.
            let now = clearance(striker, target, gap.normal).max(gap.distance / 2.0).max(SKIN);
            let share = (now - SKIN / 2.0) / (now - at_end).max(f32::EPSILON);
            (last_apart, weight) = (weight, (weight + (1.0 - weight) * share).min(1.0));
            nearest = Some(gap);
        }
        nearest.filter(|gap| gap.distance < SKIN * 10.0).map(|gap| (weight, Some(gap)))
    }

    fn retry_step(&self) -> f32 {
        let travel = |(convex, [from, to]): &(&Convex, [Placement; 2])| from.distance(to, convex.bounds());
        (RETRY_DISTANCE / (travel(&self.striker) + travel(&self.target))).clamp(1.0 / MAX_RETRIES, 1.0)
    }
}

/// The places where two shapes meet, best first. A wide striker offers several, because a wall may
/// hide one part of a large target and not another.
fn touches<'a>(striker: Placed<'a>, target: Placed<'a>, touch: Option<Gap>) -> impl Iterator<Item = Gap> + 'a {
    let overlapping = touch.is_none();
    let first = touch.unwrap_or_else(|| grow(striker, target, striker.root()));
    let seeds = if overlapping { 0..27 } else { 0..0 };
    let others = seeds.filter(|seed| seed % 2 == 0).map(move |seed| {
        let direction = Vec3::new((seed % 3) as f32, (seed / 3 % 3) as f32, (seed / 9) as f32) - 1.0;
        let rim = striker.1.support(striker.0, direction) + direction.normalize_or_zero() * striker.1.radius;
        grow(striker, target, striker.root().lerp(rim, 0.7))
    });
    std::iter::once(first).chain(others)
}

/// Where overlapping shapes would have met had the striker grown from `seed`, a point inside it. For
/// a blade and its base, that is where it enters the target.
fn grow(striker: Placed, target: Placed, seed: Vec3) -> Gap {
    let speck = Placement { frame: Affine3A { matrix3: Mat3A::ZERO, translation: seed.into() }, radius: 0.0 };
    let pair = ShapePair { striker: (striker.0, [speck, striker.1]), target: (target.0, [target.1; 2]) };
    pair.advance(0.0).and_then(|(_, touch)| touch).unwrap_or_else(|| {
        let outward = gap(Placed(&Convex::Point, speck), target).map_or(seed - target.root(), |gap| gap.normal);
        Gap { distance: 0.0, normal: outward.normalize_or(Vec3::Y), point: seed }
    })
}
