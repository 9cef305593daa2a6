//! Small judgements that a trace makes.

use glam::Vec3;

/// What a collider is, as far as shielding goes.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    /// Metres along its own three axes.
    pub size: Vec3,
    /// It walks, or has a team.
    pub may_fight: bool,
}

impl Barrier {
    /// Whether something that moves or takes hits shields what is behind it: a door, a panel or a great block does,
    /// and a fighter or a small prop does not.
    pub fn shields(&self) -> bool {
        let mut sides = self.size.to_array();
        sides.sort_by(f32::total_cmp);
        let [thickness, width, length] = sides;
        length >= 1.5 && width >= 0.7 && thickness <= width / 2.5 || width >= 1.5 && !self.may_fight
    }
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
