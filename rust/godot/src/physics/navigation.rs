//! Asks the navigation server by name, since the bindings leave its classes out.

use std::cell::OnceCell;

use glam::{Vec3, Vec3Swizzles};
use godot::classes::{ClassDb, Engine};
use godot::prelude::*;
use melee_core::ai::{Corner, KeepOut};

use crate::glue::{ToEngine, ToGlam, amount, string_name};
use crate::world::World;

/// `NavigationPathQueryResult3D.PATH_SEGMENT_TYPE_LINK`, which the point where a link is entered has.
const LINK: i32 = 1;
/// `NavigationPathQueryParameters3D.PATH_METADATA_INCLUDE_TYPES`.
const WITH_TYPES: i32 = 1;

pub struct Navigation {
    server: Gd<Object>,
    map: Variant,
    /// Not while the map is empty or has not been built, when a query would log an error.
    has_mesh: bool,
    /// A query and its result.
    query: OnceCell<Option<(Gd<Object>, Gd<Object>)>>,
}

impl Navigation {
    pub fn open(world: &World) -> Option<Self> {
        let (engine, name) = (Engine::singleton(), string_name("NavigationServer3D"));
        let mut server = engine.has_singleton(&name).then(|| engine.get_singleton(&name))??;
        let map = world.space()?.get_navigation_map().to_variant();
        let mut has = |method: &str| server.call(&string_name(method), std::slice::from_ref(&map)).booleanize();
        let has_mesh = has("map_get_iteration_id") && has("map_get_regions");
        Some(Self { server, map, has_mesh, query: OnceCell::new() })
    }

    pub fn path(&self, from: Vec3, to: Vec3, layers: u32) -> Option<Vec<Corner>> {
        let make = |class: &str| ClassDb::singleton().instantiate(class).try_to::<Gd<Object>>().ok();
        let make_both = || {
            let mut query = make("NavigationPathQueryParameters3D")?;
            query.set("map", &self.map);
            query.set("metadata_flags", &WITH_TYPES.to_variant());
            Some((query, make("NavigationPathQueryResult3D")?))
        };
        let (mut query, result) = self.has_mesh.then(|| self.query.get_or_init(make_both).clone())??;
        query.set("start_position", &from.engine().to_variant());
        query.set("target_position", &to.engine().to_variant());
        query.set("navigation_layers", &layers.to_variant());
        self.server.clone().call("query_path", vslice![query, result]);
        let points = result.get("path").try_to::<PackedVector3Array>().ok()?;
        let types = result.get("path_types").try_to::<PackedInt32Array>().ok()?;
        let corner = |(index, point): (usize, &Vector3)| Corner {
            point: point.glam(),
            link: points.get(index + 1).filter(|_| types.get(index) == Some(LINK)).map(ToGlam::glam),
        };
        Some(points.as_slice().iter().enumerate().map(corner).collect())
    }

    pub fn closest_point(&self, point: Vec3) -> Option<Vec3> {
        let ask = || self.server.clone().call("map_get_closest_point", vslice![self.map, point.engine()]);
        // A map with no polygons answers with the origin.
        self.has_mesh.then(ask)?.try_to::<Vector3>().ok().filter(|found| *found != Vector3::ZERO).map(ToGlam::glam)
    }

    /// The map's obstacles that have avoidance on.
    pub fn obstacles(&self) -> Option<Vec<KeepOut>> {
        let all = self.server.clone().call("map_get_obstacles", std::slice::from_ref(&self.map));
        let read = |obstacle: Variant| {
            let ask = |method: &str| self.server.clone().call(method, std::slice::from_ref(&obstacle));
            ask("obstacle_get_avoidance_enabled").booleanize().then_some(())?;
            let centre =
                Some(ask("obstacle_get_position").try_to::<Vector3>().ok()?.glam()).filter(|it| it.is_finite())?;
            let corners = ask("obstacle_get_vertices").try_to::<PackedVector3Array>().ok()?;
            let [height, radius] =
                ["obstacle_get_height", "obstacle_get_radius"].map(|it| amount(ask(it).try_to().unwrap_or_default()));
            Some(KeepOut::new(centre, height, radius, corners.as_slice().iter().map(|it| it.glam().xz()).collect()))
        };
        Some(all.try_to::<AnyArray>().ok()?.iter_shared().filter_map(read).collect())
    }
}
