//! Ways to walk that need no path: apart from friends, round a target, and clear of edges.

use glam::Vec3;

use super::{Figure, Senses, flat};

/// Metres ahead at which the ground is checked.
const LOOK_AHEAD: f32 = 0.6;
/// Metres off the navigation mesh that are still on it.
const SLACK: f32 = 0.1;

/// Away from friends who are too near, by up to 1.
pub fn separation(me: &Figure, target: Option<&Figure>, space: f32, senses: &impl Senses) -> Vec3 {
    let mut push = Vec3::ZERO;
    let friendly = |team| team == me.team || !senses.is_hostile(team);
    senses.census().each_near(me.position, me.radius * 2.0 + space + 0.5, friendly, |other| {
        let away = flat(me.position - other.position);
        let gap = away.length() - me.radius - other.radius;
        if space > 0.0 && gap < space && other.id != me.id && target.is_none_or(|target| target.id != other.id) {
            push += away.normalize_or_zero() * (1.0 - gap / space).min(1.0);
        }
    });
    push.clamp_length_max(1.0)
}

/// Along `direction`, and round whoever is in the way rather than back from them.
pub fn weave(direction: Vec3, push: Vec3, side: f32) -> Vec3 {
    let across = direction.cross(Vec3::Y);
    let (sideways, blocked) = (push.dot(across), (-push.dot(direction)).max(0.0));
    let side = if sideways.abs() > 0.02 { sideways.signum() } else { side };
    (direction + across * (sideways + side * blocked) * 0.8).normalize_or_zero()
}

/// Round a target that is at `offset`, keeping `distance` from it. The sign of `speed` says which way.
pub fn orbit(offset: Vec3, distance: f32, speed: f32) -> Vec3 {
    let toward = offset.normalize_or(Vec3::X);
    toward * (offset.length() - distance).clamp(-1.0, 0.5) + toward.cross(Vec3::Y) * speed
}

/// What is left of `intent` along the edge of the navigation mesh, if it would cross that.
pub fn along_edge(from: Vec3, intent: Vec3, senses: &impl Senses) -> Option<Vec3> {
    let ahead = from + intent.try_normalize()? * LOOK_AHEAD;
    let nearest = senses.footing(ahead)?;
    // One who is far from the mesh is not bound by it.
    let crosses = (SLACK..LOOK_AHEAD * 2.5).contains(&flat(nearest - ahead).length());
    crosses.then(|| (flat(nearest - from) / LOOK_AHEAD).clamp_length_max(1.0) * intent.length())
}
