//! Sets each body's detail level from its distance to the nearest player.

use glam::Vec3;

use crate::support::{ToGlam, amount};
use crate::world::World;

/// Steps between two looks.
const INTERVAL: u64 = 8;

pub fn set_detail(world: &World) {
    if !world.steps().is_multiple_of(INTERVAL) {
        return;
    }
    let mut players: Vec<Vec3> =
        world.targeting.played().iter().map(|node| node.get_global_position().glam()).collect();
    world.bodies.each(|node| players.extend(node.bind().detail_focus.then(|| node.get_global_position().glam())));
    world.bodies.each(|mut node| {
        let position = node.get_global_position().glam();
        let distance = players.iter().map(|player| player.distance(position)).fold(f32::INFINITY, f32::min);
        let body = &mut *node.bind_mut();
        body.pace.set_level(distance, amount(body.detail_distance));
    });
}
