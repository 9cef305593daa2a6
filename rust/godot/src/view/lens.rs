//! Lends a camera another field of view and near plane, and keeps its own for scripts and saves.

use godot::classes::Camera3D;
use godot::prelude::*;

const PROPERTIES: [&str; 2] = ["fov", "near"];

/// The camera's own value and the lent one, for each property.
#[derive(Clone, Copy, Default)]
pub struct Lens(Option<[[f32; 2]; 2]>);

impl Lens {
    /// The camera's own value of a property, while it has another.
    pub fn own(&self, camera: &Camera3D, property: &StringName) -> Option<f32> {
        self.0?;
        Some(self.own_values(camera)[PROPERTIES.iter().position(|name| *property == *name)?])
    }

    /// `near` is the farthest that the near plane may be.
    pub fn lend(&mut self, camera: &mut Camera3D, fov: f32, near: f32) {
        let own = self.own_values(camera);
        let lent = [fov.clamp(1.0, 179.0), own[1].min(near.max(0.001))];
        set(camera, lent);
        self.0 = Some([own, lent]);
    }

    pub fn take_back(&mut self, camera: &mut Camera3D) {
        if self.0.is_some() {
            let own = self.own_values(camera);
            set(camera, own);
            self.0 = None;
        }
    }

    /// One that a script has written since is its own now.
    fn own_values(&self, camera: &Camera3D) -> [f32; 2] {
        let now = [camera.get_fov(), camera.get_near()];
        self.0.map_or(now, |[own, lent]| [0, 1].map(|it| if now[it] == lent[it] { own[it] } else { now[it] }))
    }
}

fn set(camera: &mut Camera3D, [fov, near]: [f32; 2]) {
    if camera.get_fov() != fov {
        camera.set_fov(fov);
    }
    if camera.get_near() != near {
        camera.set_near(near);
    }
}
