//! Turns a moveset into what a brain goes by.

use glam::Vec3;

use super::{Band, Tactic, bands_of};
use crate::action::{Lunge, Move, Situation, choose};
use crate::geometry::{Convex, Stroke};

/// Where a move's hit windows go. Metres from the wielder's origin, along its front.
#[derive(Clone, Default)]
pub struct Reach {
    /// Where the blow ends, with the move's travel or lunge.
    pub far: f32,
    /// The part of that which is travel or lunge.
    pub advance: f32,
    /// Where it passes from a standstill, toward its target.
    pub bands: Vec<Band>,
}

/// A move's settings for brains.
#[derive(Clone, Copy, Default)]
pub struct MoveHabits {
    pub weight: f32,
    pub cooldown: f32,
    pub min_distance: f32,
    /// Above 0, it takes the place of the measured reach.
    pub reach: f32,
    pub health: (f32, f32),
    pub charge_chance: f32,
}

impl Reach {
    /// Of strokes from a standstill. The wielder faces `front`, which is `aim` radians to the left of its target.
    pub fn of(strokes: &[(Convex, Stroke)], front: Vec3, aim: f32) -> Option<Self> {
        let keys = strokes.iter().flat_map(|(convex, stroke)| stroke.keys().iter().map(move |key| (convex, key.1)));
        let far = keys.map(|(convex, at)| at.support(convex, front).dot(front) + at.radius).reduce(f32::max)?;
        // A pose's rounding differs with where and when it is read, and must not sway a brain that is run again.
        let round = |metres: f32| (metres * 512.0).round() / 512.0;
        let band =
            |it: Band| Band { low: round(it.low), high: round(it.high), near: round(it.near), far: round(it.far) };
        Some(Self {
            far: round(far),
            advance: 0.0,
            bands: bands_of(strokes, front.rotate_y(-aim)).into_iter().map(band).collect(),
        })
    }

    /// Of two windows of one move.
    pub fn with(self, other: Self) -> Self {
        Self {
            far: self.far.max(other.far),
            advance: self.advance.min(other.advance),
            bands: [self.bands, other.bands].concat(),
        }
    }
}

impl Tactic {
    /// One of `moves`, for a fighter of some `height` whose feet are `sole` above its origin.
    pub fn of(
        it: &Move,
        moves: &[Move],
        habits: MoveHabits,
        (height, sole): (f32, f32),
        measure: impl FnOnce() -> Reach,
    ) -> Self {
        let reach = if habits.reach > 0.0 {
            let (far, advance) = (habits.reach, it.lunge.distance.min(habits.reach / 2.0));
            Reach {
                far,
                advance,
                bands: vec![Band { low: -far / 2.0, high: height / 2.0 + far / 2.0, near: 0.0, far: far - advance }],
            }
        } else {
            let mut reach = measure();
            reach.bands.iter_mut().for_each(|band| (band.low, band.high) = (band.low - sole, band.high - sole));
            reach
        };
        // Root motion takes the place of a lunge.
        let lunges = it.lunge.distance > 0.0 && (habits.reach > 0.0 || reach.advance == it.lunge.distance);
        let linked = moves.iter().filter(|other| it.links.contains(&other.name));
        let is_alike = |other: &Move| other.conditions.is_empty() || other.conditions == it.conditions;
        let next =
            choose(moves, &it.input, Some(it), |other, _| other.situation == Situation::Always && is_alike(other));
        Self {
            source: it.source,
            name: it.name.clone(),
            reach: reach.far,
            travel: if lunges { 0.0 } else { reach.advance },
            lunge: Lunge { distance: if lunges { reach.advance } else { 0.0 }, ..it.lunge },
            bands: reach.bands,
            min_distance: habits.min_distance,
            weight: habits.weight,
            cooldown: habits.cooldown,
            health: habits.health,
            stamina_cost: it.stamina_cost,
            situation: it.situation,
            conditions: it.conditions.clone(),
            pairing: it.pairing.clone(),
            charge_chance: if it.charge.is_some() { habits.charge_chance } else { 0.0 },
            link_only: it.link_only,
            followers: linked.chain(next).map(|it| it.source).filter(|source| *source != it.source).collect(),
        }
    }
}
