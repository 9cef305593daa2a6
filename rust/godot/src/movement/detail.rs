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
    let mut bodies = Vec::new();
    world.bodies.each(|node| {
        let (body, position) = (node.bind(), node.get_global_position().glam());
        players.extend(body.detail_focus.then_some(position));
        bodies.push((body.legs.clone(), position, amount(body.detail_distance)));
    });
    for (legs, position, detail_distance) in bodies {
        let distance = players.iter().map(|player| player.distance(position)).fold(f32::INFINITY, f32::min);
        legs.borrow_mut().pace.set_level(distance, detail_distance);
    }
}
