//! Tells what is on a screen.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::Camera3D;
use godot::prelude::*;
use melee_core::id::{Id, Table};

use crate::glue::{ToGlam, in_tree};

/// The planes round what a camera sees, each as its outward normal and its distance from the origin.
type Frustum = Vec<(Vec3, f32)>;

#[derive(Default)]
pub struct Screens {
    cameras: RefCell<Table<()>>,
    /// Of those that are current, once that has been asked in this step.
    views: RefCell<Option<Vec<Frustum>>>,
}

impl Screens {
    pub fn add(&self, camera: Id) {
        self.cameras.borrow_mut().insert(camera, ());
    }

    /// The cameras may have moved.
    pub fn forget(&self) {
        self.views.take();
    }

    /// Whether any camera may see anything within some metres of a point. `None` with no camera.
    pub fn show(&self, point: Vec3, metres: f32) -> Option<bool> {
        let mut views = self.views.borrow_mut();
        let views = views.get_or_insert_with(|| self.look());
        let is_within = |(normal, distance): &(Vec3, f32)| normal.dot(point) - distance <= metres;
        (!views.is_empty()).then(|| views.iter().any(|view| view.iter().all(is_within)))
    }

    fn look(&self) -> Vec<Frustum> {
        let mut cameras = self.cameras.borrow_mut();
        cameras.retain(|id, ()| in_tree::<Camera3D>(*id).is_some());
        let current = cameras.keys().filter_map(|id| in_tree::<Camera3D>(*id)).filter(|camera| camera.is_current());
        let plane = |plane: Plane| (plane.normal.glam(), plane.d);
        current.map(|camera| camera.get_frustum().iter_shared().map(plane).collect()).collect()
    }
}
