//! Small judgements that a trace makes.

use glam::Vec3;

/// Whether a move of `distance` metres in `delta` seconds is beyond a mover's own `speed` by more
/// than `allowance` metres.
pub fn is_teleport(distance: f32, speed: f32, delta: f32, allowance: f32) -> bool {
    !(0.0..=speed * delta + allowance).contains(&distance)
}

/// Whether a weapon can bounce off a surface: anything steeper than 45°. A blade that grazes the
/// floor swings on.
pub fn is_wall(normal: Vec3) -> bool {
    normal.y < 0.7
}

/// Whether obstacles keep a blow from `point`. It gets through if there is a clear line from the
/// attacker's `body`, or if the arm reaches round a corner to the `hilt` and the weapon from there.
pub fn is_shielded(body: Vec3, hilt: Vec3, point: Vec3, mut is_blocked: impl FnMut(Vec3, Vec3) -> bool) -> bool {
    is_blocked(body, point) && (body == hilt || is_blocked(hilt, point) || is_blocked(body, hilt))
}
