//! Finds the owners of vitals near a point. The searches of one stage of a step share one sorted list.

use std::cell::{Cell, RefCell};

use glam::Vec3;
use godot::prelude::*;

use crate::support::{NodeRef, ToGlam, look_up};
use crate::world::World;

type Places = Vec<(Vec3, NodeRef<Node3D>)>;

#[derive(Default)]
pub struct Nearby {
    /// In order along X.
    sorted: RefCell<Option<Places>>,
    shared: Cell<bool>,
}

impl Nearby {
    /// Fighters may have moved.
    pub fn forget(&self) {
        self.sorted.take();
    }

    /// Runs a search of the step's own. One that a script asks for sees what that script has just moved.
    pub fn sharing<T>(&self, search: impl FnOnce() -> T) -> T {
        self.shared.set(true);
        scopeguard::defer!(self.shared.set(false));
        search()
    }

    /// Each with its distance.
    pub fn within(&self, world: &World, centre: Vec3, range: f32) -> Vec<(Gd<Node3D>, f32)> {
        let near = |places: &[(Vec3, NodeRef<Node3D>)]| {
            let places = places.iter().map(|(place, owner)| (owner, place.distance(centre)));
            let near = places.filter(|(_, distance)| *distance <= range);
            near.filter_map(|(owner, distance)| Some((owner.in_tree()?, distance))).collect()
        };
        if !self.shared.get() {
            return near(&places(world));
        }
        let mut sorted = self.sorted.borrow_mut();
        let sorted = sorted.get_or_insert_with(|| {
            let mut all = places(world);
            all.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
            all
        });
        let from_first = &sorted[sorted.partition_point(|(place, _)| place.x < centre.x - range)..];
        near(&from_first[..from_first.partition_point(|(place, _)| place.x <= centre.x + range)])
    }
}

fn places(world: &World) -> Places {
    let mut all = Vec::new();
    world.lives.each(|owner, _, _| {
        let owner = look_up::<Node3D>(owner).filter(|owner| owner.is_inside_tree());
        all.extend(owner.map(|owner| (owner.get_global_position().glam(), (&owner).into())));
    });
    all.retain(|(place, _)| place.is_finite());
    all
}
