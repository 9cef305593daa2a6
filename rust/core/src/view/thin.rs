//! Tells a post, a rail or a trunk from a wall, by rays alone. It may be part of the same mesh as the walls.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use crate::portable::Portable;

/// Metres along a spoke at which the surface is felt for. They are uneven, so that a row of bars misses some.
const SPOKE: [f32; 3] = [0.5, 0.17, 0.37];
/// Metres in front of the surface and behind it between which it is felt for.
const ABOVE: f32 = 0.25;
const BELOW: f32 = 0.4;
/// Metres of thickness beyond which nothing is thin.
const DEPTH: f32 = 0.75;

/// Whether the surface at `point` hides too little to matter. A wall fills two neighbouring spokes of a wheel laid on
/// it, even at its corner, or else is met end on. `meets` says whether a ray hits scenery.
pub fn is_thin(point: Vec3, normal: Vec3, mut meets: impl FnMut(Vec3, Vec3) -> bool) -> bool {
    let Some(normal) = normal.try_normalize() else { return false };
    let across = normal.cross(Vec3::Y).try_normalize().unwrap_or(Vec3::X);
    let mut filled = |spoke: u8| {
        let (sin, cos) = (f32::from(spoke % 8) * FRAC_PI_4).sine_cosine();
        let way = across * cos + normal.cross(across) * sin;
        SPOKE.iter().all(|metres| meets(point + way * *metres + normal * ABOVE, point + way * *metres - normal * BELOW))
    };
    let is_broad = (0..8).step_by(2).any(|spoke| filled(spoke) && (filled(spoke + 1) || filled(spoke + 7)));
    // A ray finds nothing when it starts inside, as this one does in what is thick.
    let (front, back) = (point + normal * 0.05, point - normal * DEPTH);
    !is_broad && (meets(back, front) || !meets(front, back))
}
