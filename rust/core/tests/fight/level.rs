//! A flat floor, and perhaps some walls.

use glam::{Affine3A, Vec3, vec3};
use melee_core::ai::{KeepOut, Terrain};
use melee_core::geometry::Bounds;
use melee_core::id::Id;
use melee_core::movement::{Cast, FloorPlacement, Scenery, SceneryContact, Support};

/// The box round every fighter's capsule, whose origin is at its feet.
pub const BODY: Bounds = Bounds { min: vec3(-0.4, 0.0, -0.4), max: vec3(0.4, 1.8, 0.4) };
pub const MARGIN: f32 = 0.001;
pub const FLOOR: Bounds = Bounds { min: vec3(-90.0, -1.0, -90.0), max: vec3(90.0, 0.0, 90.0) };

#[derive(Clone, Default)]
pub struct Blocks(pub Vec<(Id, Bounds)>);

/// The share of `motion` at which a point enters a box, and the normal there.
fn entry(Bounds { min, max }: Bounds, from: Vec3, motion: Vec3) -> Option<(f32, Vec3)> {
    let (a, b) = ((min - from) / motion, (max - from) / motion);
    let (entries, exit) = (a.min(b), a.max(b).min_element());
    let (share, axis) = (entries.max_element(), entries.max_position());
    ((0.0..1.0).contains(&share) && share < exit).then(|| (share, Vec3::AXES[axis] * -motion[axis].signum()))
}

impl Blocks {
    pub fn get(&self, id: Id) -> Option<Bounds> {
        self.0.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// Where a `shape` that is moved from `from` first meets a block that `stops` it, and after what share of the way.
    fn meet(&self, shape: Bounds, from: Vec3, by: Vec3, stops: impl Fn(Id) -> bool) -> Option<(f32, SceneryContact)> {
        let contacts = self.0.iter().filter(|it| stops(it.0)).filter_map(|&(body, Bounds { min, max })| {
            let (share, normal) = entry(Bounds { min: min - shape.max, max: max - shape.min }, from, by)?;
            let point = (from + by * share + Vec3::Y * shape.max.y).clamp(min, max);
            Some((share, SceneryContact { normal, point, body }))
        });
        contacts.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub fn line(&self, [from, to]: [Vec3; 2], stops: impl Fn(Id) -> bool) -> Option<SceneryContact> {
        self.meet(Bounds::within(0.0, Vec3::ZERO), from, to - from, stops).map(|it| it.1)
    }

    /// Like an engine, it stops just short of a wall and keeps a margin from the floor.
    fn slide(&self, from: Vec3, motion: Vec3, stops: impl Fn(Id) -> bool) -> Cast {
        let Some((share, contact)) = self.meet(BODY, from, motion, stops) else { return Cast::new(motion, 1.0) };
        let share = (share - 1e-4 / motion.dot(contact.normal).abs()).max(0.0);
        let lift = if contact.normal == Vec3::Y { contact.point.y + MARGIN - (from + motion * share).y } else { 0.0 };
        let mut cast = Cast::new(motion * share + Vec3::Y * lift, share);
        cast.touch(contact);
        cast
    }
}

impl Scenery for &Blocks {
    fn cast(&mut self, from: Vec3, motion: Vec3) -> Cast {
        self.slide(from, motion, |_| true)
    }

    fn cast_without(&mut self, body: Id, from: Vec3, motion: Vec3) -> Cast {
        self.slide(from, motion, |other| other != body)
    }

    fn ray(&mut self, from: Vec3, to: Vec3) -> Option<SceneryContact> {
        self.line([from, to], |_| true)
    }

    fn support(&mut self, body: Id, _: Vec3) -> Option<Support> {
        Some(Support {
            frame: Affine3A::from_translation(self.get(body)?.centre()),
            velocity: Vec3::ZERO,
            drawn: [0.0; 2],
        })
    }

    fn placement(&mut self, _: Id) -> Option<FloorPlacement> {
        None
    }

    fn gives_way(&mut self, _: Id) -> bool {
        false
    }
}

impl Terrain for &Blocks {
    fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        self.line([from, to], |_| true).map(|it| (it.point, it.normal))
    }

    fn sees(&self, from: Vec3, to: Vec3, spared: Option<Id>) -> bool {
        self.line([from, to], |it| Some(it) != spared).is_none()
    }

    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        self.meet(BODY, from, to - from, |_| true).is_none()
    }

    fn keep_outs(&self) -> &[KeepOut] {
        &[]
    }
}
