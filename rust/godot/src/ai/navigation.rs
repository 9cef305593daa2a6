//! Asks the navigation server by name, since the bindings leave its classes out.

use glam::Vec3;
use godot::classes::Engine;
use godot::prelude::*;

use crate::support::{ToEngine, ToGlam};
use crate::world::World;

pub struct Navigation {
    server: Gd<Object>,
    map: Variant,
}

impl Navigation {
    /// `None` while the world's map is empty or has not been built, when a query would log an error.
    pub fn open(world: &World) -> Option<Self> {
        let (engine, name) = (Engine::singleton(), StringName::from("NavigationServer3D"));
        let mut server = engine.has_singleton(&name).then(|| engine.get_singleton(&name))??;
        let map = world.space()?.get_navigation_map().to_variant();
        let mut has = |method: &str| server.call(method, std::slice::from_ref(&map)).booleanize();
        (has("map_get_iteration_id") && has("map_get_regions")).then_some(Self { server, map })
    }

    pub fn path(&self, from: Vec3, to: Vec3, layers: u32) -> Vec<Vec3> {
        let path =
            self.server.clone().call("map_get_path", vslice![self.map, from.engine(), to.engine(), true, layers]);
        path.try_to::<PackedVector3Array>()
            .map_or(Vec::new(), |path| path.as_slice().iter().map(|it| it.glam()).collect())
    }

    pub fn closest_point(&self, point: Vec3) -> Option<Vec3> {
        let found = self.server.clone().call("map_get_closest_point", vslice![self.map, point.engine()]);
        // A map with no polygons answers with the origin.
        found.try_to::<Vector3>().ok().filter(|found| *found != Vector3::ZERO).map(ToGlam::glam)
    }
}
