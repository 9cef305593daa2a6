//! What an action lets the body do, and where it carries it.

use glam::Vec3;

use super::{Action, Run};

/// Whom the fighter is after.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// From the fighter to the target.
    pub offset: Vec3,
    /// The target is held, and not merely the one that this attack began toward.
    pub locked: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub facing: Vec3,
    pub intent: Vec3,
    pub aim: Option<Aim>,
    pub sprinting: bool,
    /// The share of its speed at which the fighter walks behind its guard.
    pub guard_walk: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    /// The share of normal speed at which it may walk.
    pub walk: f32,
    /// Where to face, in place of the direction last moved.
    pub face: Option<Vec3>,
    pub strafing: bool,
    /// Radians a second, in place of the body's own.
    pub turn_rate: Option<f32>,
    /// Metres that the action carries the body in this step.
    pub displacement: Vec3,
}

impl Action {
    pub fn drive(&self, bearing: &Bearing) -> Drive {
        let toward = |aim: Aim| aim.offset.with_y(0.0).try_normalize();
        let locked = bearing.aim.filter(|aim| aim.locked).and_then(toward);
        let rooted = Drive { turn_rate: Some(0.0), ..Drive::default() };
        match self {
            Self::Free => {
                let face = locked.filter(|_| !bearing.sprinting);
                Drive { walk: 1.0, face, strafing: face.is_some(), ..Drive::default() }
            }
            Self::Guard { reaction: None, .. } => {
                Drive { walk: bearing.guard_walk, face: locked, strafing: locked.is_some(), ..Drive::default() }
            }
            Self::Attack { run, .. } => {
                // Soft aim gives way to the stick once the blade is on its way.
                let soft = bearing
                    .aim
                    .and_then(toward)
                    .filter(|_| run.from <= run.definition.strike || bearing.intent == Vec3::ZERO);
                let face = locked.or(soft);
                let offset = if face.is_some() { run.definition.aim_offset } else { 0.0 };
                let displacement = bearing.facing.rotate_y(-offset) * advance(run, bearing);
                Drive {
                    walk: run.definition.walk,
                    strafing: run.definition.walk > 0.0 && locked.is_some(),
                    face: face.map(|face| face.rotate_y(offset)),
                    turn_rate: Some(run.definition.turn_rate),
                    displacement,
                }
            }
            Self::Dodge { run, direction } => {
                let displacement = direction * run.definition.travel * run.progress(run.definition.commitment).0;
                Drive { face: Some(*direction), turn_rate: Some(run.definition.turn_rate), displacement, ..rooted }
            }
            Self::Recovery(run) | Self::Scripted { run, .. } if run.definition.walk > 0.0 => {
                Drive { walk: run.definition.walk, face: locked, strafing: locked.is_some(), ..Drive::default() }
            }
            _ => rooted,
        }
    }

    /// Whether the fighter's own controller should keep it from walking.
    pub fn locks_movement(&self) -> bool {
        !matches!(self, Self::Free | Self::Guard { .. })
            && !self.is_open()
            && self.run().is_none_or(|run| run.definition.walk == 0.0)
    }
}

/// Metres that an attack goes forward in this step. It arrives as the strike begins.
fn advance(run: &Run, bearing: &Bearing) -> f32 {
    let tuning = &run.definition;
    let (share, left) = run.progress(if tuning.strike > 0.0 { tuning.strike } else { tuning.commitment });
    match bearing.aim.filter(|_| tuning.lunge.distance > 0.0 && share > 0.0) {
        Some(aim) => {
            let gap = (aim.offset.with_y(0.0).length() - tuning.lunge.gap).max(0.0);
            let ahead = aim.offset.dot(bearing.facing) > 0.0;
            if ahead { (gap * share / left).min(tuning.lunge.distance * share) } else { 0.0 }
        }
        None => tuning.travel * share,
    }
}
