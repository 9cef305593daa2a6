//! What movement asks of a physics engine.

use glam::{Affine3A, Vec3};

use crate::id::Id;

/// Everything solid but the other fighters, as one fighter's shapes meet it.
pub trait Scenery {
    /// Frees the shapes from what they overlap at `from`, and sweeps them along `motion`.
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast;
    /// The same, as if `body` were not there.
    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast;
    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<SceneryContact>;
    /// The state of a body that is stood on at `point`. None if it is gone, or carries nobody.
    fn support(&mut self, body: Id, point: Vec3) -> Option<Support>;
    /// Where the scene has a body. The engine learns of that a step later.
    fn placement(&mut self, body: Id) -> Option<FloorPlacement>;
    /// Whether the fighter shoves this body along, and so keeps its speed against it.
    fn gives_way(&mut self, body: Id) -> bool;
    /// Speeds a body that gives way up along `way`, to `speed` metres a second, with an impulse of at most `most`.
    fn shove(&mut self, _body: Id, _way: Vec3, _speed: f32, _most: f32) {}
}

#[derive(Clone, Copy, Debug)]
pub struct FloorPlacement {
    pub frame: Affine3A,
    /// The scene too shows a move of this body only a step after it was made.
    pub delayed: bool,
}

/// Scenery that is still `lag` metres short of where a shift of the level has put it.
pub(super) struct Lagging<'a> {
    pub scenery: &'a mut dyn Scenery,
    pub lag: Vec3,
}

impl Lagging<'_> {
    fn caught_up(&self, mut cast: Cast) -> Cast {
        cast.contacts[..cast.count].iter_mut().for_each(|contact| contact.point += self.lag);
        cast
    }
}

impl Scenery for Lagging<'_> {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        let cast = self.scenery.cast(from - self.lag, motion);
        self.caught_up(cast)
    }

    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast {
        let cast = self.scenery.cast_without(body, from - self.lag, motion);
        self.caught_up(cast)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<SceneryContact> {
        let contact = self.scenery.ray(from - self.lag, to - self.lag)?;
        Some(SceneryContact { point: contact.point + self.lag, ..contact })
    }

    fn support(&mut self, body: Id, point: Vec3) -> Option<Support> {
        self.scenery.support(body, point - self.lag)
    }

    fn placement(&mut self, body: Id) -> Option<FloorPlacement> {
        self.scenery.placement(body)
    }

    fn gives_way(&mut self, body: Id) -> bool {
        self.scenery.gives_way(body)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Support {
    pub frame: Affine3A,
    /// Of its surface, at the point that was asked about.
    pub velocity: Vec3,
    /// Seconds of drawn frames since the last tick, and in the tick before: the engine moves some bodies a tick late.
    pub drawn: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SceneryContact {
    /// A unit vector out of the scenery.
    pub normal: Vec3,
    pub point: Vec3,
    pub body: Id,
}

#[derive(Clone, Copy, Debug)]
pub struct Cast {
    /// Includes the way out of any overlap.
    pub travel: Vec3,
    /// The share of the motion that was free.
    pub fraction: f32,
    contacts: [SceneryContact; Self::MAX_CONTACTS],
    count: usize,
}

impl Cast {
    pub const MAX_CONTACTS: usize = 6;

    pub fn new(travel: Vec3, fraction: f32) -> Self {
        Self { travel, fraction, contacts: Default::default(), count: 0 }
    }

    /// Adds something that is within the safe margin where the sweep ended. Of one face, the highest point is kept.
    pub fn touch(&mut self, contact: SceneryContact) {
        let same_face =
            |known: &&mut SceneryContact| known.body == contact.body && known.normal.dot(contact.normal) > 0.9999;
        if let Some(known) = self.contacts[..self.count].iter_mut().find(same_face) {
            if contact.point.y > known.point.y {
                *known = contact;
            }
        } else if self.count < Self::MAX_CONTACTS {
            self.contacts[self.count] = contact;
            self.count += 1;
        }
    }

    pub fn contacts(&self) -> impl Iterator<Item = SceneryContact> {
        self.contacts[..self.count].iter().copied()
    }

    pub fn is_blocked(&self) -> bool {
        self.fraction < 1.0
    }
}
