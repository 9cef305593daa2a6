//! Finds free ground for a new enemy.

use glam::Vec3;

use super::terrain::{HOVER, Scout};
use super::{Dice, Physique, Terrain};

/// The places tried within the radius, and then in ever wider rings.
const TRIES: (u8, u8) = (16, 48);
/// The body radii by which each of those rings is wider than the last.
const WIDENING: f32 = 0.4;
/// Metres below a spawner within which there is ground to fall to.
const DEPTH: f32 = 100.0;

/// What lies under a place, from the best down.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Site {
    /// The spawner's own, with nothing to climb or to cross on the way.
    Joined,
    Level,
    Deep,
    LevelOutside,
    DeepOutside,
    /// As in a level that has no floor.
    Missing,
}

/// Where the feet of a new body go: within `radius` of `centre` if there is room, or else close by. `origin` is the
/// height of its origin above its feet.
pub fn free_place(
    centre: Vec3,
    radius: f32,
    body: Physique,
    origin: f32,
    terrain: &dyn Terrain,
    dice: &mut Dice,
    is_free: impl Fn(Vec3) -> bool,
) -> Option<Vec3> {
    let scout = Scout { terrain, body, goal: None };
    let step = body.step + HOVER;
    let base = scout.floor(centre, step, body.height).or_else(|| scout.floor(centre, body.height / 2.0, 0.0));
    let hover = Vec3::Y * base.map_or(0.0, |base| (centre.y - origin - base.y).max(0.0));
    let mut best: Option<(Site, Vec3)> = None;
    for attempt in 0..TRIES.0 + TRIES.1 {
        let extra = f32::from((attempt + 1).saturating_sub(TRIES.0)) * WIDENING * body.radius;
        let offset = dice.scatter(radius);
        let offset = if extra > 0.0 {
            offset.normalize_or(dice.scatter(1.0).normalize_or_zero()) * (radius + extra)
        } else {
            offset
        };
        let (start, outside) = (base.unwrap_or(centre), extra > 0.0);
        let aloft = centre + offset - Vec3::Y * origin;
        let joined = base.and_then(|base| scout.follow(base, offset, f32::INFINITY).ok());
        let level = || scout.floor(start + offset, step, if base.is_some() { step } else { body.height });
        let (ground, place) = match joined.map(|it| (true, it)).or_else(|| Some((false, level()?))) {
            Some((true, place)) => (Site::Joined, place + hover),
            Some((false, place)) => (if outside { Site::LevelOutside } else { Site::Level }, place + hover),
            None if base.is_some() => continue,
            None if scout.floor(centre + offset, 0.0, DEPTH).is_none() => (Site::Missing, aloft),
            None => (if outside { Site::DeepOutside } else { Site::Deep }, aloft),
        };
        let barred = || terrain.keep_outs().iter().any(|it| it.bars(Vec3::MAX, place, Some(centre), &body));
        // Within the radius, ground behind a wall is better than none.
        let hidden = !scout.sees(start, place, None);
        let ground = match ground {
            Site::Joined | Site::Level if hidden && !outside => Site::DeepOutside,
            _ if hidden => continue,
            ground => ground,
        };
        let is_edge = |way: Vec3| scout.drop_within(place - hover, way * body.radius, f32::INFINITY).is_some();
        let stands = joined.is_some() || matches!(ground, Site::Level | Site::LevelOutside);
        let teeters = || stands && [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().any(is_edge);
        if best.is_some_and(|(known, _)| known <= ground) || barred() || offset != Vec3::ZERO && teeters() {
            continue;
        }
        // On a slope, a body that stands on its middle has its side in the ground.
        let lifted = place + Vec3::Y * (body.radius * body.slope).min(step);
        let free = is_free(place + Vec3::Y * HOVER).then_some(place).or_else(|| is_free(lifted).then_some(lifted));
        best = free.map(|place| (ground, place)).or(best);
        if free.is_some() && ground == if base.is_some() { Site::Joined } else { Site::Level } {
            break;
        }
    }
    best.map(|(_, place)| place)
}
